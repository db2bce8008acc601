//! What is carried, and how much of it gets through.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::content::schema::{Bands, GoodsDef, LogisticsRules, is_default};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Good {
    /// Ammunition.
    Supply,
    Fuel,
    Replacements,
}

impl Good {
    pub const ALL: [Self; 3] = [Self::Supply, Self::Fuel, Self::Replacements];
}

/// Amounts in hundredths of a point of ammunition, fuel and strength.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Goods {
    #[serde(skip_serializing_if = "is_default")]
    pub supply: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub fuel: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub replacements: u64,
}

impl Goods {
    /// One whole point.
    pub const POINT: u64 = 100;

    pub fn from_fn(amount: impl FnMut(Good) -> u64) -> Self {
        let [supply, fuel, replacements] = Good::ALL.map(amount);
        Self { supply, fuel, replacements }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn plus(self, other: Self) -> Self {
        Self::from_fn(|good| self[good].saturating_add(other[good]))
    }

    /// Subtracts each good, but not below 0.
    pub fn minus(self, other: Self) -> Self {
        Self::from_fn(|good| self[good].saturating_sub(other[good]))
    }

    pub fn covers(self, other: Self) -> bool {
        other.minus(self).is_empty()
    }

    /// An amount in points, as in "7.92" or "12".
    pub fn points(amount: u64) -> String {
        let whole = amount / Self::POINT;
        let hundredths = amount % Self::POINT;
        if hundredths == 0 {
            return whole.to_string();
        }
        format!("{whole}.{hundredths:02}").trim_end_matches('0').to_owned()
    }
}

/// As in "3.5 supply, 20 fuel".
impl fmt::Display for Goods {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let held = Good::ALL.into_iter().filter(|&good| self[good] > 0);
        let parts: Vec<String> = held.map(|good| format!("{} {good}", Self::points(self[good]))).collect();
        f.pad(&if parts.is_empty() { "nothing".into() } else { parts.join(", ") })
    }
}

impl From<GoodsDef> for Goods {
    fn from(def: GoodsDef) -> Self {
        Self::from_fn(|good| u64::from([def.supply, def.fuel, def.replacements][good as usize]) * Self::POINT)
    }
}

impl Index<Good> for Goods {
    type Output = u64;

    fn index(&self, good: Good) -> &u64 {
        [&self.supply, &self.fuel, &self.replacements][good as usize]
    }
}

impl IndexMut<Good> for Goods {
    fn index_mut(&mut self, good: Good) -> &mut u64 {
        match good {
            Good::Supply => &mut self.supply,
            Good::Fuel => &mut self.fuel,
            Good::Replacements => &mut self.replacements,
        }
    }
}

/// From best to worst. Beyond the last is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum SupplyBand {
    Close,
    Normal,
    Extended,
}

/// How well a headquarters is linked to a store, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum LinkQuality {
    Normal,
    Limited,
    Restricted,
}

impl SupplyBand {
    pub fn at(points: u32, bands: Bands) -> Option<Self> {
        let reaches = [(Self::Close, bands.close), (Self::Normal, bands.normal), (Self::Extended, bands.extended)];
        reaches.into_iter().find(|&(_, reach)| points <= reach.into()).map(|(band, _)| band)
    }

    pub fn percent(self, rules: &LogisticsRules) -> u8 {
        let share = &rules.band_share;
        [share.close, share.normal, share.extended][self as usize]
    }

    /// The link of a headquarters that stands in this band of a store.
    pub fn quality(self) -> LinkQuality {
        [LinkQuality::Normal, LinkQuality::Limited, LinkQuality::Restricted][self as usize]
    }
}

impl LinkQuality {
    pub fn percent(self, rules: &LogisticsRules) -> u8 {
        let share = &rules.link_share;
        [share.close, share.normal, share.extended][self as usize]
    }
}

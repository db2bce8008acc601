//! Picks two armies of mixed classes, equal in number and in value.

use std::cmp::Reverse;

use super::matchup::NationEquipment;
use crate::content::UnitType;
use crate::content::schema::{Class, Domain, Trait};
use crate::dice::Dice;

/// Each class's share of an army, in percent.
const CLASS_SHARES: [(Class, i32); 12] = [
    (Class::Infantry, 33),
    (Class::Tank, 21),
    (Class::Artillery, 13),
    (Class::AntiTank, 6),
    (Class::Recon, 5),
    (Class::Fighter, 6),
    (Class::TacticalBomber, 5),
    (Class::AirDefence, 5),
    (Class::AntiAircraft, 2),
    (Class::LevelBomber, 2),
    (Class::Launcher, 1),
    (Class::Cavalry, 1),
];

/// The most by which the armies' values may differ, in percent.
const TOLERANCE: u64 = 2;

#[derive(Clone, Copy)]
pub struct GeneratedUnit<'a> {
    pub kind: &'a UnitType,
    pub transport: Option<&'a UnitType>,
}

impl GeneratedUnit<'_> {
    pub fn flies(&self) -> bool {
        self.kind.class.domain() == Domain::Air
    }

    /// Its price on foot, and with its transport.
    fn prices(&self) -> [i64; 2] {
        [self.kind.cost, self.kind.cost + self.transport.map_or(0, |transport| transport.cost)].map(i64::from)
    }
}

impl<'a> NationEquipment<'a> {
    fn types_of(&self, class: Class) -> Vec<&'a UnitType> {
        self.types.iter().copied().filter(|kind| kind.is(class)).collect()
    }

    fn pick_unit(&self, class: Class, dice: &mut Dice) -> Option<GeneratedUnit<'a>> {
        let types = self.types_of(class);
        // Picking again makes specialists rarer than ordinary troops.
        let is_special = |kind: &UnitType| kind.has(Trait::Bridging) || kind.has(Trait::Paradrop);
        let first = *dice.pick(&types)?;
        let kind = if is_special(first) { *dice.pick(&types)? } else { first };
        let rides = kind.has(Trait::OrganicTransport) && (kind.movement < 3 || dice.percent(40u8));
        let transport = if rides { dice.pick(&self.types_of(Class::LandTransport)).copied() } else { None };
        Some(GeneratedUnit { kind, transport })
    }

    /// Picks an army with at most `aircraft` aircraft. The classes are spread evenly through the list.
    pub fn pick_army(&self, units: usize, mut aircraft: usize, dice: &mut Dice) -> Vec<GeneratedUnit<'a>> {
        // Weighted round robin: each class is credited its share at every pick, and the one owed most is picked.
        let mut arms: Vec<(Class, i32, i32)> = CLASS_SHARES
            .iter()
            .filter(|(class, _)| !self.types_of(*class).is_empty())
            .map(|&(class, share)| (class, share, 0))
            .collect();
        let mut army = Vec::new();
        while army.len() < units {
            arms.retain(|(class, ..)| aircraft > 0 || class.domain() != Domain::Air);
            let total: i32 = arms.iter().map(|(_, share, _)| share).sum();
            for (_, share, owed) in &mut arms {
                *owed += *share;
            }
            let most_owed = arms.iter_mut().min_by_key(|(_, _, owed)| Reverse(*owed));
            let (class, _, owed) = most_owed.expect("every nation's equipment includes infantry");
            *owed -= total;
            aircraft -= usize::from(class.domain() == Domain::Air);
            army.extend(self.pick_unit(*class, dice));
        }
        army
    }
}

pub fn army_value(army: &[GeneratedUnit]) -> u64 {
    army.iter().map(|unit| unit.prices()[1] as u64).sum()
}

/// Swaps units until the armies are worth the same, both with and without their transports. Returns whether they came
/// close enough. A unit is swapped for one of another class only as a last resort.
pub fn balance<'a>(
    armies: &mut [Vec<GeneratedUnit<'a>>; 2],
    arsenals: &[NationEquipment<'a>; 2],
    dice: &mut Dice,
) -> bool {
    let units = armies[0].len();
    // For each side, its value without and with transports.
    let totals = |army: &Vec<GeneratedUnit>| [0, 1].map(|i| army.iter().map(|unit| unit.prices()[i]).sum::<i64>());
    let mut worth = armies.each_ref().map(totals);
    let gap = |[ours, theirs]: [[i64; 2]; 2]| [0, 1].map(|i| ours[i].abs_diff(theirs[i]));
    let within = |worth: [[i64; 2]; 2], percent: u64| {
        (0..2).all(|i| gap(worth)[i] * 100 <= percent * worth[0][i].min(worth[1][i]) as u64)
    };
    let error = |worth| gap(worth).map(|gap| gap * gap).iter().sum::<u64>();
    let strict_rounds = 300 + 6 * units;
    for round in 0..3 * strict_rounds {
        if within(worth, if round < strict_rounds { TOLERANCE / 2 } else { TOLERANCE }) {
            return true;
        }
        let side = round % 2;
        let slot = dice.below(units as u32) as usize;
        let old = armies[side][slot];
        let may_change_class = round >= strict_rounds && dice.percent(30u8);
        let class = match old.kind.class {
            // The first unit stays infantry, so that there is always some.
            Class::Infantry if may_change_class && slot > 0 => Class::Tank,
            Class::Tank if may_change_class => Class::Infantry,
            class => class,
        };
        let Some(new) = arsenals[side].pick_unit(class, dice) else { continue };
        let mut after = worth;
        after[side] = [0, 1].map(|i| worth[side][i] - old.prices()[i] + new.prices()[i]);
        if error(after) < error(worth) {
            armies[side][slot] = new;
            worth = after;
        }
    }
    within(worth, TOLERANCE)
}

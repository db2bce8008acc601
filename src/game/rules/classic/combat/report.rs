//! The report of a classic attack.

use serde::{Deserialize, Serialize};

use crate::content::schema::is_default;
use crate::game::UnitId;
use crate::game::rules::classic::FirstToFire;
use crate::grid::Hex;

/// One attack, with every volley in the order fired.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fight {
    /// Hidden from a side that has not spotted it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attacker: Option<UnitId>,
    pub defender: UnitId,
    pub hex: Hex,
    /// The attacker ran into the defender unawares.
    #[serde(default, skip_serializing_if = "is_default")]
    pub surprise: bool,
    /// Support fire stopped the attack.
    #[serde(default, skip_serializing_if = "is_default")]
    pub broken_up: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub evaded: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rugged: bool,
    /// Who fired first, if it came to that.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lead: Option<FirstToFire>,
    pub volleys: Vec<Volley>,
    /// The defender's points that stay suppressed afterwards.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pinned: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Volley {
    pub role: VolleyRole,
    /// Hidden from a side that has not spotted it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub firer: Option<UnitId>,
    pub target: UnitId,
    /// Each strength point's roll, with the modifier added.
    pub rolls: Vec<i16>,
    /// Points lost and points newly suppressed.
    pub killed: u8,
    pub suppressed: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum VolleyRole {
    Support,
    Interception,
    Attack,
    Reply,
}

impl Fight {
    /// The strength points that `unit` lost.
    pub fn losses(&self, unit: UnitId) -> u8 {
        self.volleys
            .iter()
            .filter(|volley| volley.target == unit)
            .fold(0, |sum, volley| sum.saturating_add(volley.killed))
    }
}

use serde::{Deserialize, Serialize};

use super::{AssaultResult, ConditionUpdate, Fraction, Hour, Reorganisation};
use crate::content::schema::{Id, is_default};
use crate::content::{CommanderId, FormationId};
use crate::game::{Side, State, Turn, UnitId};
use crate::grid::Hex;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum CommandEvent {
    /// A new, empty formation with a vacant post. Its id comes from `State::next_formation`.
    Formed {
        formation: FormationId,
        name: String,
        nation: Id,
        #[serde(default, skip_serializing_if = "is_default")]
        parent: Option<FormationId>,
    },
    /// The formation is no more. What was in it goes to the formation above, and its commander is free.
    Dissolved {
        formation: FormationId,
    },
    /// The unit joins a formation, or is in none.
    Assigned {
        unit: UnitId,
        #[serde(default, skip_serializing_if = "is_default")]
        formation: Option<FormationId>,
    },
    /// The formation goes under another, or stands alone.
    Subordinated {
        formation: FormationId,
        #[serde(default, skip_serializing_if = "is_default")]
        parent: Option<FormationId>,
    },
    /// The commander takes this post, and leaves any other vacant. Without one, this post is vacant.
    Appointed {
        formation: FormationId,
        #[serde(default, skip_serializing_if = "is_default")]
        commander: Option<CommanderId>,
    },
    Renamed {
        formation: FormationId,
        name: String,
    },

    /// The change waits for the side's next half-turn.
    ReformOrdered {
        side: Side,
        reform: Reorganisation,
    },
    /// The side's waiting changes are dropped, or else the events that follow make them.
    ReformsCleared {
        side: Side,
        countermanded: bool,
    },
    /// Rest restores these units.
    Recovered {
        side: Side,
        units: Vec<ConditionUpdate>,
    },
    /// Changing formation tires these units.
    Wearied {
        side: Side,
        units: Vec<ConditionUpdate>,
    },
    /// These units keep together on their standing march.
    ColumnFormed {
        side: Side,
        units: Vec<UnitId>,
    },
    /// Whether these units join the defence of others.
    AidSet {
        side: Side,
        units: Vec<UnitId>,
        aid: bool,
    },

    /// `side` opens a battle for the hex. The situation is against it after a rugged defence or an ambush.
    AssaultBegan {
        hex: Hex,
        side: Side,
        #[serde(default, skip_serializing_if = "is_default")]
        situation: Fraction,
        #[serde(default, skip_serializing_if = "is_default")]
        ambush: bool,
    },
    /// Units join the battle for the hex. `formations` were ordered in as such.
    Committed {
        hex: Hex,
        side: Side,
        units: Vec<ConditionUpdate>,
        #[serde(default, skip_serializing_if = "is_default")]
        formations: Vec<FormationId>,
    },
    /// Units leave the battle for the hex.
    Disengaged {
        hex: Hex,
        side: Side,
        units: Vec<UnitId>,
    },
    HourFought {
        hex: Hex,
        hour: std::sync::Arc<Hour>,
    },
    AssaultEnded {
        hex: Hex,
        verdict: AssaultResult,
    },
    /// These beaten units cannot start an assault up to this turn.
    Shaken {
        side: Side,
        units: Vec<UnitId>,
        until: Turn,
    },
}

impl CommandEvent {
    /// The unit that it changes, if it concerns just one.
    pub(crate) fn subject(&self) -> Option<UnitId> {
        match *self {
            Self::Assigned { unit, .. } => Some(unit),
            _ => None,
        }
    }

    /// The units whose condition, chain of command or readiness to help it changes, all of which spotting shows.
    pub(crate) fn units_changed(&self, state: &State) -> Vec<UnitId> {
        match self {
            Self::Recovered { units, .. } | Self::Wearied { units, .. } => units.iter().map(|it| it.unit).collect(),
            Self::AidSet { units, .. } => units.clone(),
            Self::Assigned { unit, .. } => vec![*unit],
            Self::HourFought { hour, .. } => hour.units.iter().map(|it| it.unit).collect(),
            Self::Dissolved { .. } | Self::Subordinated { .. } | Self::Appointed { .. } => {
                state.units().map(|unit| unit.id).collect()
            }
            Self::Formed { .. }
            | Self::Renamed { .. }
            | Self::ReformOrdered { .. }
            | Self::ReformsCleared { .. }
            | Self::ColumnFormed { .. }
            | Self::AssaultBegan { .. }
            | Self::Committed { .. }
            | Self::Disengaged { .. }
            | Self::AssaultEnded { .. }
            | Self::Shaken { .. } => Vec::new(),
        }
    }

    /// Whether it tells its side something, and so bars undo.
    pub(crate) fn teaches(&self) -> bool {
        matches!(self, Self::AssaultBegan { .. } | Self::Committed { .. } | Self::Disengaged { .. })
    }

    /// The event as `side` sees it, if at all. `state` is the truth just before it.
    pub(crate) fn as_seen_by(&self, side: Side, state: &State) -> Option<Self> {
        let whose = match *self {
            Self::Formed { ref nation, .. } => {
                state.scenario.side_of(state.scenario.catalog.nation_named(nation.as_str())?)?
            }
            Self::Dissolved { formation }
            | Self::Subordinated { formation, .. }
            | Self::Appointed { formation, .. }
            | Self::Renamed { formation, .. } => state.formation(formation)?.side,
            Self::Assigned { unit, .. } => state.unit(unit)?.side,
            Self::ReformOrdered { side, .. }
            | Self::ReformsCleared { side, .. }
            | Self::Recovered { side, .. }
            | Self::ColumnFormed { side, .. }
            | Self::AidSet { side, .. }
            | Self::Shaken { side, .. } => side,
            Self::Wearied { side: whose, ref units } if whose != side => {
                let units: Vec<ConditionUpdate> =
                    units.iter().copied().filter(|it| state.battle_of(it.unit).is_some()).collect();
                return (!units.is_empty()).then_some(Self::Wearied { side: whose, units });
            }
            Self::Wearied { .. } => side,
            // Both sides are in a battle, and all who fight in it are spotted.
            Self::AssaultBegan { .. }
            | Self::Committed { .. }
            | Self::Disengaged { .. }
            | Self::HourFought { .. }
            | Self::AssaultEnded { .. } => side,
        };
        (whose == side).then(|| self.clone())
    }
}

impl From<CommandEvent> for crate::game::Event {
    fn from(event: CommandEvent) -> Self {
        Self::Command(event)
    }
}

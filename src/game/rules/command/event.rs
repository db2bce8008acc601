//! The events of command, and who sees them.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use serde::{Deserialize, Serialize};

use super::{AssaultResult, ConditionUpdate, Fraction, Hour, Reorganisation};
use crate::content::schema::{DefenceOrder, Id, is_default};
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
    /// The formation is removed. Its members go to the formation above, and its commander has no post.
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
    /// The side's pending reorganisations are cleared. Unless they were countermanded, the events that follow carry
    /// them out.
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

    /// These units are given a standing order for defence.
    DefenceOrdered {
        side: Side,
        units: Vec<UnitId>,
        defence: DefenceOrder,
    },
    /// The commander leaves any post vacant and sets out for a new one, which he takes as this turn opens.
    CommanderSetOut {
        formation: FormationId,
        commander: CommanderId,
        arrives: Turn,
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
    /// Units join the battle for the hex. `formations` were sent in as a whole.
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
    /// The unit that the event changes, if there is exactly one.
    pub(in crate::game) fn subject(&self) -> Option<UnitId> {
        if let Self::Assigned { unit, .. } = *self { Some(unit) } else { None }
    }

    /// The units whose condition, chain of command or orders for defence the event changes. Spotting shows them all.
    pub(in crate::game) fn units_changed(&self, state: &State) -> Vec<UnitId> {
        match self {
            Self::Recovered { units, .. } | Self::Wearied { units, .. } => {
                units.iter().map(|update| update.unit).collect()
            }
            Self::AidSet { units, .. } | Self::DefenceOrdered { units, .. } => units.clone(),
            Self::Assigned { unit, .. } => vec![*unit],
            Self::HourFought { hour, .. } => hour.units.iter().map(|update| update.unit).collect(),
            Self::Dissolved { .. }
            | Self::Subordinated { .. }
            | Self::Appointed { .. }
            | Self::CommanderSetOut { .. } => state.units().map(|unit| unit.id).collect(),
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

    /// Whether an order that caused this event may still be undone.
    pub(in crate::game) fn allows_undo(&self) -> bool {
        match self {
            // Joining or leaving a battle shows who is in it, or where there is room to fall back.
            Self::AssaultBegan { .. } | Self::Committed { .. } | Self::Disengaged { .. } | Self::HourFought { .. } => {
                false
            }
            Self::Formed { .. }
            | Self::Dissolved { .. }
            | Self::Assigned { .. }
            | Self::Subordinated { .. }
            | Self::Appointed { .. }
            | Self::Renamed { .. }
            | Self::ReformOrdered { .. }
            | Self::ReformsCleared { .. }
            | Self::Recovered { .. }
            | Self::Wearied { .. }
            | Self::ColumnFormed { .. }
            | Self::AidSet { .. }
            | Self::AssaultEnded { .. }
            | Self::DefenceOrdered { .. }
            | Self::CommanderSetOut { .. }
            | Self::Shaken { .. } => true,
        }
    }

    /// The event as `side` sees it, if it does. `truth` is the state just before the event.
    pub(in crate::game) fn as_seen_by(&self, side: Side, truth: &State) -> Option<Self> {
        let is_seen = match *self {
            Self::Formed { ref nation, .. } => {
                let nation = truth.scenario.catalog.nation_named(nation.as_str())?;
                truth.scenario.side_of(nation) == Some(side)
            }
            Self::Dissolved { formation }
            | Self::Subordinated { formation, .. }
            | Self::Appointed { formation, .. }
            | Self::CommanderSetOut { formation, .. }
            | Self::Renamed { formation, .. } => truth.formation(formation)?.side == side,
            Self::Assigned { unit, .. } => truth.belongs_to(unit, side),
            Self::ReformOrdered { side: owner, .. }
            | Self::ReformsCleared { side: owner, .. }
            | Self::Recovered { side: owner, .. }
            | Self::ColumnFormed { side: owner, .. }
            | Self::AidSet { side: owner, .. }
            | Self::DefenceOrdered { side: owner, .. }
            | Self::Shaken { side: owner, .. } => owner == side,
            // The enemy sees the change only in those units that are in a battle.
            Self::Wearied { side: owner, ref units } if owner != side => {
                let mut units = units.clone();
                units.retain(|update| truth.battle_of(update.unit).is_some());
                return if units.is_empty() { None } else { Some(Self::Wearied { side: owner, units }) };
            }
            Self::Wearied { .. } => true,
            // Both sides take part in a battle, and every unit in it is spotted.
            Self::AssaultBegan { .. }
            | Self::Committed { .. }
            | Self::Disengaged { .. }
            | Self::HourFought { .. }
            | Self::AssaultEnded { .. } => true,
        };
        is_seen.then(|| self.clone())
    }
}

impl From<CommandEvent> for crate::game::Event {
    fn from(event: CommandEvent) -> Self {
        Self::Command(event)
    }
}

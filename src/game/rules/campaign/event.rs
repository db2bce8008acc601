//! The events of campaigns and of a scenario's messages, and who sees them.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use serde::{Deserialize, Serialize};

use super::{CoreFormation, Posting, UnitResult, Veteran};
use crate::content::schema::{Id, Verdict, is_default};
use crate::game::{Prestige, Side, State, Turn, UnitId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum CampaignEvent {
    /// The campaign comes to one of its steps.
    Reached {
        step: Id,
    },
    /// The player makes a choice, counted from 1, and is left with this much prestige.
    Chose {
        choice: u8,
        prestige: Prestige,
    },
    /// These units join the core.
    Enlisted {
        units: Vec<Veteran>,
    },
    /// Every unit that is still in the core is disbanded.
    CoreDisbanded {},
    /// Where the core will stand in the battle that begins next, and the side's prestige in it.
    Mustered {
        postings: Vec<Posting>,
        prestige: Prestige,
    },
    /// The battle's result is recorded. `prestige` is the side's total, including the award.
    Debriefed {
        verdict: Verdict,
        prestige: Prestige,
        #[serde(default, skip_serializing_if = "is_default")]
        returns: Vec<UnitResult>,
        #[serde(default, skip_serializing_if = "is_default")]
        formations: Vec<CoreFormation>,
    },
    CampaignEnded {
        verdict: Verdict,
    },
    Named {
        unit: UnitId,
        name: String,
    },
    /// One of the scenario's messages reaches its side.
    Signalled {
        side: Side,
        message: Id,
    },
    /// A unit that was due with no hex to arrive on can be deployed.
    JoinedReserve {
        unit: UnitId,
    },
    /// A unit that awaited a message is now due on this turn.
    Summoned {
        unit: UnitId,
        turn: Turn,
    },
}

impl CampaignEvent {
    /// Whether an order that caused this event may still be undone.
    pub(in crate::game) fn allows_undo(&self) -> bool {
        match self {
            Self::Named { .. } => true,
            Self::Reached { .. }
            | Self::Chose { .. }
            | Self::Enlisted { .. }
            | Self::CoreDisbanded {}
            | Self::Mustered { .. }
            | Self::Debriefed { .. }
            | Self::CampaignEnded { .. }
            | Self::Signalled { .. }
            | Self::JoinedReserve { .. }
            | Self::Summoned { .. } => false,
        }
    }

    /// The event as `side` sees it, if it does. `truth` is the state just before the event.
    pub(in crate::game) fn as_seen_by(&self, side: Side, truth: &State) -> Option<Self> {
        let is_seen = match *self {
            Self::Named { unit, .. } | Self::Summoned { unit, .. } | Self::JoinedReserve { unit } => {
                truth.belongs_to(unit, side)
            }
            Self::Signalled { side: addressee, .. } => addressee == side,
            // What happens between battles is public.
            Self::Reached { .. }
            | Self::Chose { .. }
            | Self::Enlisted { .. }
            | Self::CoreDisbanded {}
            | Self::Mustered { .. }
            | Self::Debriefed { .. }
            | Self::CampaignEnded { .. } => true,
        };
        is_seen.then(|| self.clone())
    }
}

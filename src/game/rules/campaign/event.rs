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
    /// The player takes a course, counted from 1, and is left with this much.
    Chose {
        choice: u8,
        prestige: Prestige,
    },
    /// These units go on the end of the core's roll.
    Enlisted {
        units: Vec<Veteran>,
    },
    /// Every unit that is still in the core is disbanded.
    CoreDisbanded {},
    /// Where the core will stand in the battle that begins next, and with what purse.
    Mustered {
        postings: Vec<Posting>,
        prestige: Prestige,
    },
    /// The battle is entered in the records. `prestige` is the purse, with the award.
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
    /// Whether it tells its side something, and so bars undo.
    pub(crate) fn teaches(&self) -> bool {
        !matches!(self, Self::Named { .. })
    }

    /// Whether `side` sees it. `state` is the truth just before it.
    pub(crate) fn is_seen_by(&self, side: Side, state: &State) -> bool {
        match *self {
            Self::Named { unit, .. } | Self::Summoned { unit, .. } | Self::JoinedReserve { unit } => {
                state.unit(unit).is_some_and(|it| it.side == side)
            }
            Self::Signalled { side: whose, .. } => whose == side,
            _ => true,
        }
    }
}

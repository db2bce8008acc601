//! The library's small value types.

use std::fmt;
use std::str::FromStr;

use super::Error;
use crate::content::schema::Grade;
use crate::game::rules::campaign::CampaignStage;
use crate::{game, grid};

/// One of the two sides, in the order that the scenario lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// Side 0 in JSON and in saves.
    First,
    /// Side 1.
    Second,
}

impl Side {
    /// The other side.
    pub fn enemy(self) -> Self {
        Self::of(self.inner().enemy())
    }

    pub(super) fn of(side: game::Side) -> Self {
        [Self::First, Self::Second][side]
    }

    pub(super) fn inner(self) -> game::Side {
        game::Side::BOTH[self as usize]
    }
}

/// The number by which orders name a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId(pub u32);

impl fmt::Display for UnitId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A hex, which parses from and prints as `column,row`. Hexes are flat-topped, and odd columns sit half a hex lower.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hex(pub(super) grid::Hex);

impl Hex {
    /// Both count from 0 at the top left.
    pub fn new(column: i16, row: i16) -> Self {
        Self(grid::Hex::new(column, row))
    }

    /// From 0 at the left.
    pub fn column(self) -> i16 {
        self.0.col
    }

    /// From 0 at the top.
    pub fn row(self) -> i16 {
        self.0.row
    }

    /// The number of steps between two hexes, ignoring terrain.
    pub fn distance(self, other: Self) -> u32 {
        self.0.distance(other.0)
    }

    /// Clockwise from the north. Some may be off the map.
    pub fn neighbours(self) -> [Self; 6] {
        self.0.neighbours().map(Self)
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Hex {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Hex {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(Self).map_err(Error::new)
    }
}

/// What a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// The side to move arranges its army with `deploy`, and `end` accepts it.
    Deployment,
    /// The side to move gives its orders, and then `end`.
    Battle,
    /// A campaign's battle is over, and `end` goes on.
    Debriefing,
    /// A campaign waits for `choose`.
    Choice,
    /// No order is accepted any more.
    Over,
}

impl Phase {
    pub(super) fn of(state: &game::State) -> Self {
        match state.campaign().map(|progress| progress.stage()) {
            _ if state.is_over() => Self::Over,
            Some(CampaignStage::Debriefing) => Self::Debriefing,
            Some(CampaignStage::Choice) => Self::Choice,
            _ if state.phase == game::Phase::Battle => Self::Battle,
            _ => Self::Deployment,
        }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome(pub(super) game::Outcome);

impl Outcome {
    /// `None` is a draw.
    pub fn winner(&self) -> Option<Side> {
        self.0.winner.map(Side::of)
    }

    /// Whether it was a major victory, and not a minor one or a draw.
    pub fn is_major(&self) -> bool {
        self.0.winner.is_some() && self.0.grade == Grade::Major
    }
}

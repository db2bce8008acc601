//! The ids and owners of a scenario's formations and commanders.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{NationId, Side};

/// The number by which orders name a formation, as `f3`. A scenario's formations count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FormationId(pub u32);

/// The number by which orders name a commander, as `c3`. A scenario's commanders count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CommanderId(pub u32);

impl FormationId {
    pub(super) fn from_index(index: usize) -> Self {
        Self(index as u32 + 1)
    }
}

impl fmt::Display for FormationId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("f{}", self.0))
    }
}

impl fmt::Display for CommanderId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("c{}", self.0))
    }
}

/// The nation and side of each formation and commander, in the scenario's order. One with no owner takes no part.
#[derive(Clone, Debug, Default)]
pub struct CommandOwners {
    pub formations: Vec<Option<(NationId, Side)>>,
    pub commanders: Vec<Option<(NationId, Side)>>,
}

/// The limit on the layers of an order of battle, for every nation.
pub const MAX_COMMAND_DEPTH: usize = 12;

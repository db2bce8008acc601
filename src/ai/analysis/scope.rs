//! Which units a computer player may give orders to.

use std::collections::BTreeSet;

use crate::game::{Unit, UnitId};

/// The units that the general gives orders to. A person can hand it a part of their army.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The whole side. The general also buys units and ends the turn.
    Army,
    Units(BTreeSet<UnitId>),
}

impl Scope {
    /// A unit that is asleep or on a march keeps that order, unless it has been handed over by its id.
    pub fn covers(&self, unit: &Unit) -> bool {
        match self {
            Self::Army => unit.standing_order.is_none(),
            Self::Units(units) => units.contains(&unit.id),
        }
    }
}

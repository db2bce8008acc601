//! What a side knew at the start of its half-turn. A computer player plans from this, so a fresh player that takes over
//! after any order makes the same plan.

use crate::game::{Side, Sighting, State, Unit, UnitId};
use crate::grid::Hex;

#[derive(Debug, PartialEq, Eq)]
pub struct TurnStart {
    /// Its own units on the map.
    pub units: Vec<Unit>,
    /// Those of them that the scenario has given orders to.
    pub ordered: Vec<UnitId>,
    pub sightings: Vec<Sighting>,
    /// Each place and its owner, in order of hex.
    pub place_owners: Vec<(Hex, Option<Side>)>,
    /// The length of `State::losses`.
    pub loss_count: usize,
    /// The whole of its view, for a player that searches ahead from here.
    pub state: State,
    pub orders_given: u32,
}

impl TurnStart {
    pub(in crate::game) fn of(view: &State, side: Side, orders_given: u32) -> Self {
        Self {
            units: view.units_on_map(side).map(|(unit, _)| unit.clone()).collect(),
            ordered: view
                .units_on_map(side)
                .map(|(unit, _)| unit.id)
                .filter(|&id| view.computer_orders(id).is_some())
                .collect(),
            sightings: view.sightings().cloned().collect(),
            place_owners: view.places.iter().map(|(&hex, place)| (hex, place.side())).collect(),
            loss_count: view.losses.len(),
            state: view.clone(),
            orders_given,
        }
    }
}

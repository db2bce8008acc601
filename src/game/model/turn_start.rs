//! What a side knew as its half-turn opened. A plan made from this alone can be made again after any order.

use crate::game::{Side, Sighting, Unit, View};
use crate::grid::Hex;

#[derive(Debug, PartialEq, Eq)]
pub struct TurnStart {
    /// Its own units on the map.
    pub units: Vec<Unit>,
    pub sightings: Vec<Sighting>,
    /// Each place and its owner, in order of hex.
    pub place_owners: Vec<(Hex, Option<Side>)>,
    /// How many of `State::losses` there had been.
    pub loss_count: usize,
}

impl TurnStart {
    pub(crate) fn of(view: &View) -> Self {
        Self {
            units: view.units_on_map(view.side()).map(|(unit, _)| unit.clone()).collect(),
            sightings: view.sightings().cloned().collect(),
            place_owners: view.places.iter().map(|(&hex, place)| (hex, place.side())).collect(),
            loss_count: view.losses.len(),
        }
    }
}

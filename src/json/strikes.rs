//! Weapons, garrisons and the nations' records, as JSON.

use std::borrow::Cow;

use serde::Serialize;

use crate::content::schema::Id;
use crate::game::rules::strikes::{self, Arsenal, NationRecord};
use crate::game::{Side, State, UnitId};
use crate::grid::Hex;

#[derive(Serialize)]
pub struct NationJson<'a> {
    id: &'a Id,
    side: Side,
    /// Null with the strikes system off.
    pledge: Option<u8>,
    #[serde(flatten)]
    record: Cow<'a, NationRecord>,
}

#[derive(Serialize)]
pub struct StrikesJson<'a> {
    /// The units that have weapons, and the stores that are damaged.
    units: Vec<ArmedUnitJson<'a>>,
    /// The places that have a garrison or damage.
    places: Vec<GarrisonJson<'a>>,
}

#[derive(Serialize)]
struct ArmedUnitJson<'a> {
    id: UnitId,
    #[serde(flatten)]
    arsenal: Cow<'a, Arsenal>,
    store_damage: u8,
}

#[derive(Serialize)]
struct GarrisonJson<'a> {
    hex: Hex,
    name: &'a str,
    damage: u8,
    closed: bool,
    #[serde(flatten)]
    garrison: Cow<'a, Arsenal>,
}

pub fn nations(state: &State) -> Vec<NationJson<'_>> {
    let of = |side| {
        state.records(side).map(move |(nation, record)| NationJson {
            id: state.scenario.catalog.nation(nation).0,
            side,
            pledge: strikes::is_on(state).then(|| strikes::pledge(state, nation)),
            record,
        })
    };
    Side::BOTH.into_iter().flat_map(of).collect()
}

impl<'a> StrikesJson<'a> {
    pub fn of(state: &'a State) -> Option<Self> {
        let units = state.units().map(|unit| ArmedUnitJson {
            id: unit.id,
            arsenal: state.arsenal(unit),
            store_damage: state.store_damage(unit.id),
        });
        let places = state.places.iter().map(|(&hex, place)| GarrisonJson {
            hex,
            name: &place.name,
            damage: place.damage,
            closed: strikes::is_closed(state, hex),
            garrison: state.garrison(hex).map_or_else(Cow::default, Cow::Borrowed),
        });
        strikes::is_on(state).then(|| Self {
            units: units.filter(|it| !it.arsenal.weapons.is_empty() || it.store_damage > 0).collect(),
            places: places.filter(|it| !it.garrison.weapons.is_empty() || it.damage > 0).collect(),
        })
    }
}

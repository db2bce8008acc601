//! Places an imported scenario's units. Every unit is kept, and anything that our rules would refuse is corrected.

use std::collections::BTreeSet;

use super::data::ImportedData;
use super::map::ImportedMap;
use super::notes::{FileLocation, ImportNote, ImportNotes};
use crate::content::schema::{Class, Domain, Trait, UnitDef, UnitTypeDef};
use crate::grid::Hex;

const MAX_UNITS: usize = 20_000;
/// How many hexes a unit may be moved to find it room.
const MAX_DISPLACEMENT: u32 = 6;

pub fn place_units(
    mut units: Vec<(FileLocation, UnitDef)>,
    imported_map: &ImportedMap,
    data: &mut ImportedData,
    notes: &mut ImportNotes,
) -> Result<Vec<UnitDef>, ImportNote> {
    if let Some((at, _)) = units.get(MAX_UNITS) {
        return Err(at.note("a scenario may have at most 20,000 units"));
    }
    for (at, unit) in &mut units {
        check_transports(at, unit, data, notes);
    }

    let size = imported_map.size();
    let mover = |unit: &UnitDef| -> &UnitTypeDef { &data.unit_types[unit.embarked.as_ref().unwrap_or(&unit.kind)] };
    let roads = imported_map.road_hexes();
    let mut taken = BTreeSet::new();
    let mut displaced = Vec::new();
    for (at, unit) in &mut units {
        let Some(hex) = unit.hex else { continue };
        let kind = mover(unit);
        let Some(terrain) = imported_map.terrain.get(hex).filter(|terrain| !data.is_edge(terrain)) else {
            displaced.push((at, unit, hex, "is outside the area of play"));
            continue;
        };
        if unit.arrives.is_none() && !taken.insert((hex, kind.class.layer())) {
            displaced.push((at, unit, hex, "shares its hex with another"));
        } else if !data.can_enter(kind, terrain) && !roads.contains(&hex) {
            let ground = &data.terrain(terrain).name;
            notes.warn(at, format!("{} stands at {hex} on {ground}, which it could not enter; it is kept", kind.name));
        }
    }
    // Displaced units are placed last, so that none takes the hex of a correctly placed unit.
    for (at, unit, hex, why) in displaced {
        let kind = mover(unit);
        let near = Hex::new(hex.col.clamp(0, size.width as i16 - 1), hex.row.clamp(0, size.height as i16 - 1));
        let free = |&hex: &Hex| {
            data.can_enter(kind, &imported_map.terrain[hex]) && !taken.contains(&(hex, kind.class.layer()))
        };
        unit.hex = size.within(near, MAX_DISPLACEMENT).filter(free).min_by_key(|&hex| (hex.distance(near), hex));
        let remedy = if let Some(hex) = unit.hex {
            taken.insert((hex, kind.class.layer()));
            format!("it is moved to {hex}")
        } else {
            unit.arrives = None;
            "it waits in reserve".into()
        };
        notes.warn(at, format!("{} at {hex} {why}; {remedy}", kind.name));
    }
    Ok(units.into_iter().map(|(_, unit)| unit).collect())
}

/// Splits the prestige of each turn into `income`, which is paid every turn, and `income_by_turn`, the rest.
pub fn split_income(amounts: &[u16]) -> (u16, Vec<u16>) {
    let steady = amounts.iter().copied().min().unwrap_or(0);
    let last = amounts.iter().rposition(|&amount| amount > steady).map_or(0, |index| index + 1);
    (steady, amounts[..last].iter().map(|amount| amount - steady).collect())
}

pub fn can_carry(carrier: &UnitTypeDef, passenger: &UnitTypeDef, classes: &[Class]) -> bool {
    passenger.class.domain() == Domain::Land && classes.contains(&carrier.class)
}

fn check_transports(at: &FileLocation, unit: &mut UnitDef, data: &mut ImportedData, notes: &mut ImportNotes) {
    let kind = &data.unit_types[&unit.kind];
    for (slot, classes) in [
        (&mut unit.transport, &[Class::LandTransport][..]),
        (&mut unit.embarked, &[Class::SeaTransport, Class::AirTransport]),
    ] {
        if let Some(id) = slot.take_if(|id| !can_carry(&data.unit_types[&*id], kind, classes)) {
            let carrier = &data.unit_types[&id].name;
            notes.warn(at, format!("{} cannot be carried by {carrier}; it is kept without it", kind.name));
        }
    }
    if unit.transport.is_some() && !kind.traits.contains(&Trait::OrganicTransport) {
        data.unit_types[&unit.kind].traits.push(Trait::OrganicTransport);
        notes.omit("the ban on buying a transport, for unit types that a scenario gives one");
    }
}

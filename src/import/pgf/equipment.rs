//! `equipment.pgeqp`: one row for each unit type.

use std::collections::HashMap;
use std::path::Path;

use super::table::{self, PgfRow};
use crate::content::schema::{AttackValues, Class, Defence, Id, Month, Target, Trait, UnitTypeDef};
use crate::import::data::{ImportedData, MAX_UNIT_TYPES, blank_unit_type};
use crate::import::notes::{FileLocation, ImportNote, ImportNotes};
use crate::import::text;

const COLUMNS: usize = 33;

pub const CLASSES: [Class; 18] = {
    use Class::*;
    [
        Infantry,
        Tank,
        Recon,
        AntiTank,
        Artillery,
        AntiAircraft,
        AirDefence,
        Fortification,
        Fighter,
        TacticalBomber,
        LevelBomber,
        Submarine,
        Destroyer,
        CapitalShip,
        Carrier,
        LandTransport,
        AirTransport,
        SeaTransport,
    ]
};

const MOVEMENT: [&str; 11] = [
    "tracked",
    "half_tracked",
    "wheeled",
    "leg",
    "towed",
    "air",
    "naval",
    "all_terrain",
    "amphibious_tracked",
    "amphibious_all_terrain",
    "mountain",
];

/// The nations of the stock flags, from flag 1.
const NATIONS: [&str; 24] = [
    "Austria",
    "Belgium",
    "Bulgaria",
    "Luxembourg",
    "Denmark",
    "Finland",
    "France",
    "Germany",
    "Greece",
    "United States",
    "Hungary",
    "Turkey",
    "Italy",
    "Netherlands",
    "Norway",
    "Poland",
    "Portugal",
    "Romania",
    "Spain",
    "Soviet Union",
    "Sweden",
    "Switzerland",
    "United Kingdom",
    "Yugoslavia",
];

const TRAITS: [(usize, Trait); 6] = [
    (25, Trait::IgnoresEntrenchment),
    (26, Trait::OrganicTransport),
    (27, Trait::SeaTransport),
    (28, Trait::AirTransport),
    (29, Trait::Paradrop),
    (30, Trait::Bridging),
];

/// The new id for each of PGF's unit type numbers and flags.
#[derive(Default)]
pub struct PgfEquipment {
    types: HashMap<i64, Id>,
    nations: HashMap<u8, Id>,
}

impl PgfEquipment {
    pub fn read(path: &Path, data: &mut ImportedData, notes: &mut ImportNotes) -> Result<Self, ImportNote> {
        let mut equipment = Self::default();
        for row in table::rows(path)? {
            if row.fields.len() < COLUMNS {
                let found = row.fields.len();
                let message = format!("a unit type has {COLUMNS} fields separated by tabs, but this row has {found}");
                return Err(row.at.note(message));
            }
            if row.fields.len() > COLUMNS {
                notes.warn(&row.at, format!("this row has more than {COLUMNS} fields; the rest are ignored"));
            }
            match row.number(0, "the id")? {
                0 => notes.omit("unit type 0, which stands for no unit"),
                number if equipment.types.contains_key(&number) => {
                    notes.warn(&row.at, format!("unit type {number} is listed twice; the first is kept"));
                }
                _ if equipment.types.len() == MAX_UNIT_TYPES => {
                    return Err(row.at.note("there may be at most 20,000 unit types"));
                }
                number => {
                    let flag = row.clamped_number(32, "the flag", -1..=255i16, notes)?;
                    let nation = if flag > 0 { Some(equipment.nation(flag as u8, data)) } else { None };
                    let def = unit_type(&row, nation, notes)?;
                    equipment.types.insert(number, data.add_unit_type(&number.to_string(), def));
                }
            }
        }
        if equipment.types.is_empty() {
            return Err(FileLocation::file(path).note("there is no unit type in this file"));
        }
        Ok(equipment)
    }

    pub fn nation(&mut self, flag: u8, data: &mut ImportedData) -> Id {
        let add = || {
            let stock = usize::from(flag).checked_sub(1).and_then(|index| NATIONS.get(index));
            let name = stock.map_or(format!("Nation {flag}"), |name| name.to_string());
            data.add_nation(&name, &name)
        };
        self.nations.entry(flag).or_insert_with(add).clone()
    }

    /// The unit type whose number is in a column, or `None` if the column is empty or 0.
    pub fn unit_type(&self, row: &PgfRow, column: usize) -> Result<Option<Id>, ImportNote> {
        let number = row.optional_number(column, "a unit type")?.unwrap_or(0);
        if number == 0 {
            return Ok(None);
        }
        match self.types.get(&number) {
            Some(id) => Ok(Some(id.clone())),
            None => Err(row.at.note(format!("there is no unit type {number}"))),
        }
    }
}

fn unit_type(row: &PgfRow, nation: Option<Id>, notes: &mut ImportNotes) -> Result<UnitTypeDef, ImportNote> {
    let class = row.pick(2, "the class", &CLASSES)?;
    let special = row.clamped_number(24, "the bomber special", 0..=100, notes)?;
    let mut traits = Vec::new();
    for (column, gives) in TRAITS {
        if row.clamped_number(column, &format!("the mark for {gives}"), 0..=1u8, notes)? == 1 {
            traits.push(gives);
        }
    }
    if row.clamped_number(31, "the mark for a jet", 0..=1u8, notes)? == 1 {
        notes.omit("the mark of a jet aircraft, which only picks a sound");
    }
    let mut rating = |column, what| row.clamped_number(column, what, 0..=99, notes);
    Ok(UnitTypeDef {
        name: text::or_else(text::name(row.text(1)), "Unnamed"),
        class,
        nation,
        attack: AttackValues {
            soft: rating(3, "the soft attack")?,
            hard: rating(4, "the hard attack")?,
            air: rating(5, "the air attack")?,
            naval: rating(6, "the naval attack")?,
        },
        defence: Defence {
            ground: rating(7, "the ground defence")?,
            air: rating(8, "the air defence")?,
            close: rating(9, "the close defence")?,
        },
        movement_type: text::id(row.pick(10, "the movement type", &MOVEMENT)?),
        initiative: rating(11, "the initiative")?,
        movement: rating(15, "the movement")?,
        range: row.clamped_number(12, "the range", 0..=30, notes)?,
        spotting: row.clamped_number(13, "the spotting", 1..=30, notes)?,
        target: row.pick(14, "the target type", &[Target::Soft, Target::Hard, Target::Air, Target::Naval])?,
        fuel: row.clamped_number(16, "the fuel", 0..=9999, notes)?,
        ammo: row.clamped_number(17, "the ammunition", 0..=999, notes)?,
        cost: row.clamped_number(18, "the cost", 0..=100_000, notes)?,
        from: Some(Month { month: row.clamped_number(21, "the month", 1..=12, notes)?, year: year(row, 22, notes)? }),
        until: Some(year(row, 23, notes)?),

        bombing: if class == Class::LevelBomber { special } else { 0 },
        traits,
        return_fire_only: if class == Class::TacticalBomber && special == 1 { vec![Target::Air] } else { Vec::new() },
        ..blank_unit_type()
    })
}

/// PGF stores a year as its difference from 1900.
pub fn year(row: &PgfRow, column: usize, notes: &mut ImportNotes) -> Result<i16, ImportNote> {
    Ok(1900 + row.clamped_number(column, "a year, less 1900,", -1800..=999i16, notes)?)
}

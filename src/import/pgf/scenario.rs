//! A `.pgscn` file: eleven sections, from general data to units.

use std::collections::BTreeMap;
use std::path::Path;

use indexmap::IndexMap;

use super::equipment::{CLASSES, PgfEquipment, year};
use super::map::{self, PgfMap};
use super::table::{self, PgfRow};
use crate::content::schema::{
    Class, Date, Id, PlaceDef, PoolDef, Rules, ScenarioDef, SideDef, Stance, UnitDef, VictoryDef, WeatherDef,
};
use crate::grid::Hex;
use crate::import::data::{BUILTIN, ImportedData};
use crate::import::folder::{self, ImportFolder};
use crate::import::map::is_on_border;
use crate::import::notes::{FileLocation, ImportNote, ImportNotes};
use crate::import::{text, units};
use crate::sort::StableSort;

pub const SIDES: [&str; 2] = ["Axis", "Allies"];
const ZONES: [&str; 4] = ["desert", "mediterranean", "western_europe", "eastern_europe"];

/// The section of keys and values.
struct GeneralSection {
    file: FileLocation,
    rows: Vec<PgfRow>,
}

impl GeneralSection {
    /// A key's row, if it has a value.
    fn get(&self, key: &str) -> Option<&PgfRow> {
        self.rows.iter().find(|row| row.text(0).eq_ignore_ascii_case(key) && !row.text(1).is_empty())
    }

    fn require(&self, key: &str) -> Result<&PgfRow, ImportNote> {
        let at = self.rows.first().map_or(&self.file, |row| &row.at);
        self.get(key).ok_or_else(|| at.note(format!("the general data lacks `{key}`, followed by a tab and its value")))
    }

    fn text(&self, key: &str) -> &str {
        self.get(key).map_or("", |row| row.text(1))
    }

    fn optional_u8(&self, key: &str, most: u8, notes: &mut ImportNotes) -> Result<Option<u8>, ImportNote> {
        self.get(key).map(|row| row.clamped_number(1, &format!("`{key}`"), 0..=most, notes)).transpose()
    }

    fn date(&self, notes: &mut ImportNotes) -> Result<Date, ImportNote> {
        let month = self.require("Month")?.number(1, "`Month`")?;
        let day = self.require("Day")?;
        let written =
            format!("{:04}-{month:02}-{:02}", year(self.require("Year")?, 1, notes)?, day.number(1, "`Day`")?);
        written.parse().map_err(|_| day.at.note(format!("there is no such day as {written}")))
    }

    fn rules(&self, purchasable: &[PgfRow], notes: &mut ImportNotes) -> Result<Rules, ImportNote> {
        let mut rules = BUILTIN.rules.clone();
        if let Some(row) = self.get("Max Unit Strength") {
            rules.reinforcement.max_strength = row.clamped_number(1, "`Max Unit Strength`", 10..=20, notes)?;
        }
        if let Some(row) = self.get("Max Unit Experience") {
            rules.experience.cap = row.clamped_number(1, "`Max Unit Experience`", 0..=u16::MAX, notes)?;
        }
        let mut sold = BTreeMap::new();
        for row in purchasable {
            sold.insert(row.pick(0, "the class", &CLASSES)?, row.pick(1, "the mark for sale", &[false, true])?);
        }
        for (class, rules) in rules.classes.iter_mut().filter(|(class, _)| CLASSES.contains(class)) {
            rules.for_sale = sold.get(class) == Some(&true);
        }
        Ok(rules)
    }
}

struct PgfScenarioReader<'a> {
    map: PgfMap,
    equipment: &'a mut PgfEquipment,
    data: &'a mut ImportedData,
    notes: &'a mut ImportNotes,
    sides: [SideDef; 2],
    places: BTreeMap<Hex, PlaceDef>,
}

pub fn read(
    path: &Path,
    folder: &ImportFolder,
    names: &[String],
    equipment: &mut PgfEquipment,
    data: &mut ImportedData,
    notes: &mut ImportNotes,
) -> Result<(ScenarioDef, Rules), ImportNote> {
    let [_, general, sides, nations, income, supply, objectives, victory, deployment, purchasable, units] =
        table::sections(path)?;
    let general = GeneralSection { file: FileLocation::file(path), rows: general };
    let turns = general.require("Turns")?.clamped_number(1, "`Turns`", 1..=999, notes)?;
    let set = general.require("SET file")?;
    let set_path = folder.find(set.text(1)).map_err(|message| set.at.note(message))?;
    let map = map::read(&set_path, folder, names, data, notes)?;

    let mut reader =
        PgfScenarioReader { map, equipment, data, notes, sides: Default::default(), places: BTreeMap::new() };
    reader.sides(&sides, &general.file)?;
    reader.income(&income, turns)?;
    for row in &nations {
        let flag = row.clamped_number(0, "the flag", 0..=255, reader.notes)?;
        reader.add_nation_to_side(flag, row.pick(1, "the side", &[0, 1])?, &row.at);
    }
    if let Some(side) = reader.sides.iter().find(|side| side.nations.is_empty()) {
        let at = nations.first().map_or(&general.file, |row| &row.at);
        return Err(at.note(format!("no nation is listed for the {}", side.name)));
    }
    let units = units.iter().map(|row| reader.unit(row)).collect::<Result<Vec<_>, _>>()?;
    reader.places(&objectives, &supply)?;
    let victory = reader.victory(&victory, turns)?;
    reader.deployment(&deployment, &units)?;

    let PgfScenarioReader { map: PgfMap { mut imported_map, .. }, sides, places, .. } = reader;
    let size = imported_map.size();
    // The border is closed unless the scenario has a unit or a place on it.
    let mut used = units.iter().filter_map(|(_, unit)| unit.hex).chain(places.keys().copied());
    if !used.any(|hex| size.contains(hex) && is_on_border(size, hex)) {
        imported_map.close_border(data);
    }
    let places: Vec<PlaceDef> = places.into_values().collect();
    let days_per_turn = general.optional_u8("Days per Turn", 255, notes)?.unwrap_or(0);
    let zone = general.get("Weather Zone").map(|row| row.pick(1, "`Weather Zone`", &ZONES)).transpose()?;
    let def = ScenarioDef {
        systems: Vec::new(),
        name: text::or_else(text::title(general.text("Name")), &text::name(&folder::stem(path))),
        description: text::prose(general.text("Description")),
        authors: String::new(),
        date: general.date(notes)?,
        turns,
        days_per_turn,
        turns_per_day: match general.optional_u8("Turns per Day", 255, notes)? {
            Some(turns) if days_per_turn == 0 => turns,
            _ => 0,
        },
        first: (general.optional_u8("Allies Move First", 1, notes)? == Some(1)).then(|| text::id(SIDES[1])),
        stacking: None,
        scale: None,
        bridges: false,
        bridges_down: Vec::new(),
        steady_dice: false,
        victory,
        units: units::place_units(units, &imported_map, data, notes)?,
        map: imported_map.to_def(data, &places),
        places,
        weather: WeatherDef {
            zone: zone.map(text::id),
            storm: general.optional_u8("Current Weather", 1, notes)? == Some(0),
            fixed: Vec::new(),
        },
        sides: SIDES.map(text::id).into_iter().zip(sides).collect(),
        formations: IndexMap::new(),
        commanders: IndexMap::new(),
        difficulty: Default::default(),
        for_sale: None,
        areas: IndexMap::new(),
        orders: IndexMap::new(),
        objectives: IndexMap::new(),
        events: IndexMap::new(),
        messages: IndexMap::new(),
        lesson: None,
    };
    Ok((def, general.rules(&purchasable, notes)?))
}

/// Reads the tests in three columns from `first`: turns remaining, objectives and hexes. Returns `None` if they cannot
/// be met.
pub fn read_victory_tests(
    row: &PgfRow,
    first: usize,
    turns: u16,
    notes: &mut ImportNotes,
) -> Result<Option<VictoryDef>, ImportNote> {
    let mut condition = VictoryDef::default();
    let remaining = row.clamped_number(first, "the turns remaining", -1..=999i16, notes)?;
    if remaining >= 0 {
        condition.objectives =
            row.clamped_number(first + 1, "the number of objectives", -1..=9999i16, notes)?.max(0) as u16;
        condition.hold = row.hexes(first + 2)?;
    }
    if remaining > turns as i16 {
        notes.warn(&row.at, format!("there are never {remaining} turns left, so this condition is left out"));
        return Ok(None);
    }
    if remaining > 0 {
        // The current turn counts as one of those remaining.
        condition.by_turn = Some(turns + 1 - remaining as u16);
        condition.all_objectives = condition.objectives == 0;
    }
    Ok(Some(condition))
}

impl PgfScenarioReader<'_> {
    fn sides(&mut self, rows: &[PgfRow], file: &FileLocation) -> Result<(), ImportNote> {
        let listed = rows.iter().map(|row| row.pick(0, "the side", &[0, 1])).collect::<Result<Vec<usize>, _>>()?;
        if listed != [0, 1] && listed != [1, 0] {
            return Err(rows.first().map_or(file, |row| &row.at).note("the sides need a row each, 0 and 1"));
        }
        for (row, side) in rows.iter().zip(listed) {
            self.sides[side] = SideDef {
                name: SIDES[side].into(),
                prestige: row.clamped_number(1, "the prestige", 0..=1_000_000, self.notes)?,
                core_limit: row.clamped_number(2, "the core limit", 0..=u16::MAX, self.notes)?,
                auxiliary_limit: Some(row.clamped_number(3, "the auxiliary limit", 0..=u16::MAX, self.notes)?),
                stance: row.pick(4, "the stance", &[Stance::Defend, Stance::Attack])?,
                sea_transports: self.pool(row, 6, Class::SeaTransport)?,
                air_transports: self.pool(row, 8, Class::AirTransport)?,
                new_unit_experience: row.clamped_number(10, "the experience of new units", 0..=u16::MAX, self.notes)?,
                ..Default::default()
            };
        }
        Ok(())
    }

    fn pool(&mut self, row: &PgfRow, column: usize, class: Class) -> Result<Option<PoolDef>, ImportNote> {
        let count = row.clamped_number(column, "the number of transports", 0..=u16::MAX, self.notes)?;
        let kind = self.equipment.unit_type(row, column + 1)?.filter(|id| self.data.unit_types[id].class == class);
        if kind.is_none() && count > 0 {
            self.notes.warn(&row.at, format!("{count} transports are not of class {class}; they are left out"));
        }
        Ok(kind.map(|kind| PoolDef { kind, count }))
    }

    fn income(&mut self, rows: &[PgfRow], turns: u16) -> Result<(), ImportNote> {
        for (side, def) in self.sides.iter_mut().enumerate() {
            let mut amounts = vec![0; turns.into()];
            for row in rows {
                let turn = usize::try_from(row.number(0, "the turn")?).ok().and_then(|turn| turn.checked_sub(1));
                if let Some(amount) = turn.and_then(|turn| amounts.get_mut(turn)) {
                    *amount = row.clamped_number(1 + side, "the prestige", 0..=u16::MAX, self.notes)?;
                }
            }
            (def.income, def.income_by_turn) = units::split_income(&amounts);
        }
        Ok(())
    }

    /// Returns the nation for a flag, and adds it to this side. PGF lets both sides use one flag, but a nation of ours
    /// has only one side.
    fn add_nation_to_side(&mut self, flag: u8, side: usize, at: &FileLocation) -> Id {
        let nation = self.equipment.nation(flag, self.data);
        if self.sides[1 - side].nations.contains(&nation) {
            let stand_in = self.sides[side].nations.first().cloned();
            let message = format!("flag {flag} belongs to the other side; the first of the {} is used", SIDES[side]);
            self.notes.warn(at, message);
            return stand_in.unwrap_or(nation);
        }
        if !self.sides[side].nations.contains(&nation) {
            self.sides[side].nations.push(nation.clone());
        }
        nation
    }

    fn unit(&mut self, row: &PgfRow) -> Result<(FileLocation, UnitDef), ImportNote> {
        let hex = row.hex(0)?;
        let kind = self.equipment.unit_type(row, 1)?.ok_or_else(|| row.at.note("this unit has no type"))?;
        let transport = self.equipment.unit_type(row, 2)?;
        let flag = row.clamped_number(5, "the flag", 0..=255, self.notes)?;
        let nation = self.add_nation_to_side(flag, row.pick(4, "the side", &[0, 1])?, &row.at);
        let types = &self.data.unit_types;
        let lorry =
            transport.as_ref().filter(|&id| units::can_carry(&types[id], &types[&kind], &[Class::LandTransport]));
        let tank = types[lorry.unwrap_or(&kind)].fuel;
        let magazine = types[&kind].ammo;
        let mut stock = |column, what, full: u16| -> Result<_, ImportNote> {
            let listed = row.optional_number(column, what)?.filter(|&amount| amount < full.into());
            Ok(listed.map(|amount| self.notes.clamp(&row.at, what, amount, 0..=full)))
        };
        let unit = UnitDef {
            fuel: stock(9, "the fuel", tank)?,
            ammo: stock(10, "the ammunition", magazine)?,
            nation: Some(nation),
            strength: Some(row.clamped_number(6, "the strength", 1..=20, self.notes)?).filter(|&points| points != 10),
            experience: row.clamped_number(7, "the experience", 0..=u16::MAX, self.notes)?,
            entrenchment: row.clamped_number(8, "the entrenchment", 0..=40, self.notes)?,
            embarked: self.equipment.unit_type(row, 3)?,
            core: row.clamped_number(11, "the auxiliary mark", 0..=1u8, self.notes)? == 0,
            transport,
            ..UnitDef::new(kind, hex)
        };
        Ok((row.at.clone(), unit))
    }

    /// The place on a hex, which is added if there is none.
    fn place(&mut self, hex: Hex, at: &FileLocation) -> Result<&mut PlaceDef, ImportNote> {
        if !self.map.imported_map.size().contains(hex) {
            return Err(at.note(format!("{hex} is off the map")));
        }
        let name = self.map.imported_map.name(hex);
        Ok(self.places.entry(hex).or_insert_with(|| PlaceDef { hex, name: name.into(), ..Default::default() }))
    }

    fn places(&mut self, objectives: &[PgfRow], supply: &[PgfRow]) -> Result<(), ImportNote> {
        let at = self.map.at.clone();
        for flag in std::mem::take(&mut self.map.flags) {
            self.place(flag.hex, &at)?.nation = flag.side.map(|side| self.add_nation_to_side(flag.nation, side, &at));
        }
        for row in objectives {
            self.place(row.hex(0)?, &row.at)?.objective = true;
        }
        let usual = &BUILTIN.rules.prestige;
        for row in supply {
            let award = row.clamped_number(1, "the prestige", 0..=u16::MAX, self.notes)?;
            let place = self.place(row.hex(0)?, &row.at)?;
            let usual = if place.objective { usual.capture_objective } else { usual.capture };
            place.prestige = (award != usual).then_some(award);
        }
        Ok(())
    }

    fn victory(&mut self, rows: &[PgfRow], turns: u16) -> Result<Vec<VictoryDef>, ImportNote> {
        let mut conditions = Vec::new();
        for row in rows {
            let side = match row.text(0).to_lowercase() {
                label if label.starts_with("axis") => SIDES[0],
                label if label.starts_with("allie") => SIDES[1],
                _ => return Err(row.at.note("a victory condition starts with AXIS VICTORY or ALLIED VICTORY")),
            };
            let Some(condition) = read_victory_tests(row, 1, turns, self.notes)? else { continue };
            for &hex in &condition.hold {
                self.place(hex, &row.at)?;
            }
            conditions.push(VictoryDef { side: Some(text::id(side)), ..condition });
        }
        // Our conditions are tried in order, so one with no tests goes last.
        conditions.stable_sort_by_key(|condition| {
            !condition.all_objectives && condition.objectives == 0 && condition.hold.is_empty()
        });
        Ok(conditions)
    }

    /// The file does not say which side the deployment hexes belong to, so they go to the side with the nearest unit.
    fn deployment(&mut self, rows: &[PgfRow], units: &[(FileLocation, UnitDef)]) -> Result<(), ImportNote> {
        let mut hexes = Vec::new();
        for row in rows {
            match row.hex(0)? {
                hex if self.map.imported_map.size().contains(hex) => hexes.push(hex),
                hex => self.notes.warn(&row.at, format!("the deployment hex {hex} is off the map; it is left out")),
            }
        }
        let mut allied = false;
        if let Some(&first) = hexes.first()
            && let Some((_, nearest)) = units.iter().min_by_key(|(_, unit)| unit.hex.map(|hex| hex.distance(first)))
        {
            allied = nearest.nation.as_ref().is_some_and(|id| self.sides[1].nations.contains(id));
        }
        self.sides[usize::from(allied)].deployment = hexes;
        Ok(())
    }
}

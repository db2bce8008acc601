//! A scenario file: its players, flags, units and weather.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::syntax::LGeneralNode;
use super::{DataSet, victory};
use crate::content::schema::{
    Class, Date, Domain, FixedWeather, Ground, Id, PlaceDef, PoolDef, ScenarioDef, SideDef, Sky, Stance, UnitDef,
    WeatherDef,
};
use crate::grid::Hex;
use crate::import::data::ImportedData;
use crate::import::map::{self, ImportedMap};
use crate::import::notes::{FileLocation, ImportNote, ImportNotes};
use crate::import::{ImportOptions, text, units};

struct LGeneralScenarioReader<'a> {
    root: &'a LGeneralNode,
    imported_map: &'a ImportedMap,
    set: &'a DataSet,
    data: &'a ImportedData,
    notes: &'a mut ImportNotes,
    turns: u16,
    /// The nations that belong to a player.
    belligerents: BTreeSet<Id>,
}

/// The scenario, and the label of each of its victory conditions.
pub fn read(
    root: &LGeneralNode,
    imported_map: &ImportedMap,
    set: &DataSet,
    data: &mut ImportedData,
    options: &ImportOptions,
    notes: &mut ImportNotes,
) -> Result<(ScenarioDef, Vec<String>), ImportNote> {
    let turns = notes.clamp(&root.require("turns")?.at, "`turns`", root.required_number("turns")?, 1..=999);
    let date = date(root.require("date")?)?;
    let mut reader =
        LGeneralScenarioReader { root, imported_map, set, data, notes, turns, belligerents: BTreeSet::new() };
    let sides = reader.sides()?;
    let places = reader.places()?;
    let weather = reader.weather();
    // A scenario that gives nobody any prestige was written for LGeneral with purchases off.
    let has_prestige = |side: &SideDef| side.prestige > 0 || side.income > 0 || !side.income_by_turn.is_empty();
    let has_purchases = !options.no_purchases && sides.values().any(has_prestige);
    let mut units = Vec::new();
    for unit in &root.require("units")?.children {
        if has_purchases && unit.get("delay").is_some() {
            reader.notes.omit("delayed units, which LGeneral drops when purchases are on; --no-purchases keeps them");
        } else {
            units.push(reader.unit(unit)?);
        }
    }
    let units = units::place_units(units, imported_map, data, notes)?;
    for (key, what) in [
        ("deployfields", "the optional set-up turn; units start where the scenario puts them"),
        ("messages", "messages shown as a turn starts"),
    ] {
        if !root.section(key).is_empty() {
            notes.omit(what);
        }
    }
    let days_per_turn = root.clamped_number("days_per_turn", 0..=255, notes);
    let mut def = ScenarioDef {
        systems: Vec::new(),
        name: text::or_else(text::title(&root.prose("name")), "Untitled"),
        description: root.prose("desc"),
        authors: root.prose("authors"),
        date,
        turns,
        days_per_turn,
        turns_per_day: if days_per_turn == 0 { root.clamped_number("turns_per_day", 0..=255, notes) } else { 0 },
        first: None,
        stacking: None,
        scale: None,
        bridges: false,
        bridges_down: Vec::new(),
        steady_dice: false,
        victory: Vec::new(),
        map: imported_map.to_def(data, &places),
        places,
        units,
        weather,
        sides,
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
    let (conditions, labels) = victory::read(root, &def, imported_map.size(), notes)?.into_iter().unzip();
    def.victory = conditions;
    Ok((def, labels))
}

fn date(entry: &LGeneralNode) -> Result<Date, ImportNote> {
    let parts: Vec<&str> = entry.value().split('.').map(str::trim).collect();
    let date = if let [day, month, year] = parts[..] { format!("{year}-{month}-{day}").parse().ok() } else { None };
    let written = text::name(entry.value());
    date.ok_or_else(|| entry.at.note(format!("`{written}` is not a date: write day.month.year, such as 28.07.1914")))
}

pub fn position(node: &LGeneralNode) -> Result<Hex, ImportNote> {
    Ok(map::hex(node.required_number("x")?, node.required_number("y")?))
}

impl LGeneralScenarioReader<'_> {
    fn sides(&mut self) -> Result<IndexMap<Id, SideDef>, ImportNote> {
        let players = self.root.require("players")?;
        if players.children.len() != 2 {
            return Err(players.at.note(format!("a scenario must have two players, not {}", players.children.len())));
        }
        let mut sides = IndexMap::new();
        for player in &players.children {
            let id = text::unused_id(&player.name, 2, |id| sides.contains_key(id));
            sides.insert(id, self.side(player)?);
        }
        Ok(sides)
    }

    fn side(&mut self, player: &LGeneralNode) -> Result<SideDef, ImportNote> {
        const KEYS: &str = "name nations allied_players unit_limit core_unit_limit orientation control strategy \
            prestige ai_module transporters";
        for entry in player.children.iter().filter(|entry| KEYS.split(' ').all(|key| key != entry.name)) {
            self.notes
                .warn(&entry.at, format!("`{}` is no key of a player; it is ignored, as in LGeneral", entry.name));
        }
        let listed = player.require("nations")?;
        let mut nations = Vec::new();
        for name in &listed.values {
            match self.set.nations.get(name) {
                Some(id) if self.belligerents.insert(id.clone()) => nations.push(id.clone()),
                _ => {
                    self.notes.warn(&listed.at, format!("the nation `{}` is unknown or listed twice", text::name(name)))
                }
            }
        }
        if nations.is_empty() {
            return Err(listed.at.note(format!("the player `{}` has no nation", player.name)));
        }

        // The first amount is the starting prestige. Part of it is paid as the first turn's income.
        let mut amounts = Vec::new();
        if let Some(list) = player.get("prestige") {
            for written in list.values.iter().take(self.turns.into()) {
                let amount = list.number(written, self.notes);
                amounts.push(self.notes.clamp(&list.at, "`prestige`", amount, 0..=u16::MAX));
            }
        }
        amounts.resize(self.turns.into(), 0);
        let purse = amounts[0];
        amounts[0] = amounts.iter().copied().min().unwrap_or(0);
        let prestige = (purse - amounts[0]).into();
        let (income, income_by_turn) = units::split_income(&amounts);

        let limit = player.clamped_number("unit_limit", 0..=u16::MAX, self.notes);
        let core_limit = player.clamped_number("core_unit_limit", 0..=u16::MAX, self.notes);
        Ok(SideDef {
            name: player.title(),
            nations,
            stance: if player.text("strategy").starts_with('-') { Stance::Defend } else { Stance::Attack },
            prestige,
            income,
            income_by_turn,
            core_limit,
            auxiliary_limit: (limit > 0).then_some(limit.saturating_sub(core_limit)),
            sea_transports: self.pool(player, "sea", Class::SeaTransport),
            air_transports: self.pool(player, "air", Class::AirTransport),
            ..Default::default()
        })
    }

    fn pool(&mut self, player: &LGeneralNode, key: &str, class: Class) -> Option<PoolDef> {
        let pool = player.get("transporters")?.get(key)?;
        let kind = self.set.unit_types.get(pool.text("unit")).filter(|&id| self.data.unit_types[id].class == class);
        if kind.is_none() {
            self.notes.warn(&pool.at, format!("this is no {key} transport, so the player has none"));
        }
        Some(PoolDef { kind: kind?.clone(), count: pool.clamped_number("count", 0..=u16::MAX, self.notes) })
    }

    fn places(&mut self) -> Result<Vec<PlaceDef>, ImportNote> {
        let mut places = Vec::new();
        let mut seen = BTreeSet::new();
        for flag in &self.root.require("flags")?.children {
            let hex = position(flag)?;
            let objective = flag.clamped_number("obj", 0..=1u8, self.notes) == 1;
            let mut warn = |what: &str| self.notes.warn(&flag.at, format!("the flag at {hex} {what}"));
            if !self.imported_map.size().contains(hex) || !seen.insert(hex) {
                warn("is off the map, or on the hex of another; it is left out");
                continue;
            }
            match self.set.nations.get(flag.text("nation")) {
                Some(nation) if self.belligerents.contains(nation) => {
                    if map::is_on_border(self.imported_map.size(), hex) {
                        warn("is on the edge of the map, where no unit can take it");
                    }
                    let name = self.imported_map.name(hex).into();
                    let nation = Some(nation.clone());
                    places.push(PlaceDef { hex, name, nation, objective, ..Default::default() });
                }
                Some(_) if objective => warn("is a neutral objective, which nobody can take; it is left out"),
                Some(_) => self.notes.omit("the flags of neutral towns, which nobody can take; their names stay"),
                None => {
                    warn(&format!("is of the unknown nation `{}`; it is left out", text::name(flag.text("nation"))))
                }
            }
        }
        Ok(places)
    }

    fn weather(&mut self) -> WeatherDef {
        let kinds = &self.set.terrain_file.weather;
        let list = self.root.get("weather").unwrap_or(self.root);
        let of_turn = |turn: usize| {
            let Some(name) = list.values.get(turn) else { return kinds[0] };
            kinds.get(name).copied().unwrap_or_else(|| {
                self.notes.warn(&list.at, format!("`{}` is no kind of weather; the first is used", text::name(name)));
                kinds[0]
            })
        };
        let mut fixed: Vec<FixedWeather> = (0..self.turns.into()).map(of_turn).collect();
        if fixed.iter().all(|turn| turn.sky == Sky::Clear && turn.ground == Some(Ground::Dry)) {
            fixed.clear();
        }
        WeatherDef { fixed, ..Default::default() }
    }

    fn unit_type(&self, entry: &LGeneralNode) -> Result<Id, ImportNote> {
        let unknown = || entry.at.note(format!("there is no unit type `{}`", text::name(entry.value())));
        self.set.unit_types.get(entry.value()).cloned().ok_or_else(unknown)
    }

    fn unit(&mut self, node: &LGeneralNode) -> Result<(FileLocation, UnitDef), ImportNote> {
        let kind = self.unit_type(node.require("id")?)?;
        let owner = node.require("nation")?;
        let nation = self.set.nations.get(owner.value()).filter(|&nation| self.belligerents.contains(nation));
        let nation =
            nation.ok_or_else(|| owner.at.note(format!("no player has the nation `{}`", text::name(owner.value()))))?;
        let delay = node.clamped_number("delay", 0..=998u16, self.notes);
        // The player places a delayed unit, whatever position it is given.
        let hex = if node.get("delay").is_some() { None } else { Some(position(node)?) };
        let core = node.clamped_number("core", 0..=255u8, self.notes);
        let mut carrier = None;
        if let Some(entry) = node.get("trsp")
            && !["", "none"].contains(&entry.value())
        {
            match self.unit_type(entry) {
                Ok(id) => carrier = Some(id),
                Err(error) => self.notes.warn(&entry.at, error.message + "; the unit walks"),
            }
        }
        let by_land = carrier.as_ref().is_some_and(|id| self.data.unit_types[id].class.domain() == Domain::Land);
        let (transport, embarked) = if by_land { (carrier, None) } else { (None, carrier) };
        let given = |key| Some(node.text(key)).filter(|value| !value.is_empty());
        let unit = UnitDef {
            hex,
            nation: Some(nation.clone()),
            name: given("name").map(text::name),
            strength: given("str")
                .map(|_| node.clamped_number("str", 1..=20, self.notes))
                .filter(|&points| points != 10),
            experience: 100 * node.clamped_number("exp", 0..=5u16, self.notes),
            entrenchment: node.clamped_number("entr", 0..=40, self.notes),
            transport,
            embarked,
            core: core != 0,
            keeps_post: core > 1,
            arrives: (delay > 0).then_some(delay + 1),
            tag: given("tag").map(text::id),
            ..UnitDef::new(kind, Hex::default())
        };
        Ok((node.at.clone(), unit))
    }
}

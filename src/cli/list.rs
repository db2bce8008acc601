//! `salient list`.

use serde::Serialize;
use serde_json::{Value, json};

use super::table::{comma_list, table};
use super::{CliError, GlobalOptions, output};
use crate::content::schema::{Id, System};
use crate::content::{Catalog, Scenario, Terrain, UnitType};
use crate::player::Player;
use crate::save;
use crate::store::Home;

/// List the scenarios, campaigns, lessons, unit types, terrain or saved games
#[derive(clap::Args)]
pub struct ListArgs {
    what: ListKind,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ListKind {
    Scenarios,
    Campaigns,
    Lessons,
    Units,
    Terrain,
    Saves,
}

#[derive(Serialize)]
struct ScenarioRow<'a> {
    id: &'a Id,
    name: &'a str,
    description: &'a str,
    systems: Vec<System>,
    date: String,
    turns: u16,
    width: u16,
    height: u16,
    sides: Vec<&'a str>,
    units: usize,
}

#[derive(Serialize)]
struct SaveRow {
    file: String,
    scenario: String,
    turn: u16,
    turns: u16,
    players: [Player; 2],
    over: bool,
}

pub fn run(args: ListArgs, options: &GlobalOptions) -> Result<(), CliError> {
    match args.what {
        ListKind::Scenarios => scenarios(options),
        ListKind::Campaigns => super::campaign::list(options),
        ListKind::Lessons => super::tutorial::list(options),
        ListKind::Units => units(&options.library()?.catalog()?, options),
        ListKind::Terrain => terrain(&options.library()?.catalog()?, options),
        ListKind::Saves => saves(options),
    }
}

impl<'a> ScenarioRow<'a> {
    fn of(scenario: &'a Scenario) -> Self {
        let further = scenario.systems.iter().copied().filter(|&system| system != System::Classic);
        Self {
            id: &scenario.id,
            name: &scenario.name,
            description: &scenario.description,
            systems: std::iter::once(System::Classic).chain(further).collect(),
            date: scenario.date.to_string(),
            turns: scenario.turns,
            width: scenario.map.size().width,
            height: scenario.map.size().height,
            sides: scenario.sides.values().map(|side| side.name.as_str()).collect(),
            units: scenario.units.len(),
        }
    }
}

/// Lists the scenarios that load, and then fails if any did not.
fn scenarios(options: &GlobalOptions) -> Result<(), CliError> {
    let library = options.library()?;
    library.catalog()?;
    let load = |id: &Id| library.scenario(id.as_str()).inspect_err(|problems| output::note(problems)).ok();
    let scenarios: Vec<_> = library.scenario_ids().filter_map(load).collect();
    let battles: Vec<_> = scenarios.iter().map(|scenario| ScenarioRow::of(scenario)).collect();
    let row = |ScenarioRow { id, name, systems, date, turns, width, height, units, .. }: &ScenarioRow| {
        let map = format!("{width}x{height}");
        let systems = comma_list(systems);
        [id.to_string(), name.to_string(), date.clone(), turns.to_string(), map, units.to_string(), systems]
    };
    let headings = ["id", "name", "date", ">turns", ">map", ">units", "systems"];
    options.report(&battles, |battles| table(headings, battles.iter().map(row)))?;
    match library.scenario_ids().count() - scenarios.len() {
        0 => Ok(()),
        faulty => Err(format!("failed: {faulty} of the scenarios could not be loaded").into()),
    }
}

/// An entry's JSON: the keys that its data file sets, over the defaults in `always` that scripts rely on.
fn described(mut always: Value, def: &impl Serialize) -> Value {
    if let (Some(always), Ok(Value::Object(keys))) = (always.as_object_mut(), serde_json::to_value(def)) {
        always.extend(keys);
    }
    always
}

fn units(catalog: &Catalog, options: &GlobalOptions) -> Result<(), CliError> {
    let kinds = || catalog.listed_types().map(|kind| &**kind);
    let entry = |kind: &UnitType| {
        described(json!({ "id": kind.id, "name": "", "nation": null, "range": 0, "fuel": 0, "traits": [] }), &**kind)
    };
    let row = |kind: &UnitType| {
        let attack = kind.attack;
        let defence = kind.defence;
        [
            kind.id.to_string(),
            kind.name.clone(),
            kind.class.to_string(),
            comma_list(&kind.nation),
            kind.cost.to_string(),
            kind.initiative.to_string(),
            format!("{}/{}/{}/{}", attack.soft, attack.hard, attack.air, attack.naval),
            format!("{}/{}/{}", defence.ground, defence.air, defence.close),
            kind.movement.to_string(),
        ]
    };
    let headings = ["id", "name", "class", "nation", ">cost", ">init", "attack", "defence", ">move"];
    let key = "\nAttack is soft/hard/air/naval, and defence is ground/air/close.";
    let entries: Vec<Value> = kinds().map(entry).collect();
    options.report(&entries, |_| table(headings, kinds().map(row)) + key)
}

fn terrain(catalog: &Catalog, options: &GlobalOptions) -> Result<(), CliError> {
    let all = || catalog.terrains().map(|(_, terrain)| terrain);
    let entry = |terrain: &Terrain| {
        let always = json!({ "id": terrain.id, "name": "", "entrenchment": 0, "initiative_cap": null, "features": [] });
        described(always, &**terrain)
    };
    let row = |terrain: &Terrain| {
        let id = terrain.id.to_string();
        let name = terrain.name.clone();
        let dug = terrain.entrenchment.to_string();
        [id, name, comma_list(terrain.symbol), dug, comma_list(terrain.initiative_cap), comma_list(&terrain.features)]
    };
    let headings = ["id", "name", "symbol", ">dug in", ">initiative cap", "features"];
    let entries: Vec<Value> = all().map(entry).collect();
    options.report(&entries, |_| table(headings, all().map(row)))
}

fn saves(options: &GlobalOptions) -> Result<(), CliError> {
    options.refuse_mods_for_save()?;
    let home = Home::locate()?;
    let saves = home.list_saves().into_iter().filter_map(|(path, _)| {
        let save::SaveSummary { scenario, turn, turns, players, over, .. } =
            save::summarise(&path).inspect_err(|problems| output::note(problems)).ok()?;
        Some(SaveRow { file: path.display().to_string(), scenario, turn, turns, players, over })
    });
    let row = |SaveRow { file, scenario, turn, turns, players, over }: &SaveRow| {
        let progress = if *over { "over".into() } else { format!("{turn} of {turns}") };
        [scenario.clone(), progress, comma_list(players), file.clone()]
    };
    options.report(&saves.collect::<Vec<_>>(), |saves| {
        if saves.is_empty() {
            return format!("There are no saved games in {}", home.saves().display());
        }
        table(["scenario", "turn", "players", "file"], saves.iter().map(row))
    })
}

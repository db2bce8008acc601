//! Strikes by real orders, on a strip of ground with weapons of round figures.

mod bridges;
mod costs;
mod damage;
mod federation;
mod firing;
mod garrisons;
pub mod invariants;
mod knowledge;
mod munitions;
mod properties;
mod refusals;

use std::sync::Arc;

use super::*;
use crate::content::Scenario;
use crate::content::schema::Id;
use crate::game::testing::{merge_tables, scenario};
use crate::game::{Event, Game, Refusal, Side, Strength, UnitId};
use crate::grid::Hex;

/// A German airfield on 0,0 and city on 0,1; a French city on 9,0, airfield on 11,0 and port on 9,1; and the sea.
const GRID: &str = "A........C.A\nC........P..\n~~~~~~~~~~~~";

const DATA: &str = r#"
systems = ["strikes"]
sides.axis.prestige = 1000
sides.allies = { prestige = 1000, nations = ["france", "britain", "usa", "poland"] }
rules.strikes.place_structure = 1000

[ammunition]
missile = { name = "missiles", cost = 100 }
shell = { name = "shells", cost = 50 }

[weapons]
launcher = { name = "launchers", class = "battery", range = 10, ammunition = "missile", hit = { place = 12 }, damage = 1, crew = { soldiers = 8, officers = 4 }, interceptable = true }
sure = { name = "sure shots", class = "battery", range = 10, ammunition = "missile", hit = { place = 100, troops = 100, ship = 100, battery = 100 }, damage = 10, interceptable = true }
bomber = { name = "bombers", class = "aircraft", range = 10, ammunition = "shell", rounds = 2, hit = { place = 50 }, damage = 1, crew = { soldiers = 4 } }
fighter = { name = "fighters", class = "aircraft", range = 3, ammunition = "shell", hit = { aircraft = 10 } }
counter = { name = "batteries", class = "battery", range = 10, ammunition = "shell", hit = { battery = 12 }, crew = { soldiers = 4 } }
flak = { name = "flak guns", class = "troops", range = 1, ammunition = "shell", hit = { aircraft = 100 }, cost = 3, crew = { soldiers = 4 } }
shield = { name = "interceptors", class = "armour", range = 1, ammunition = "shell", hit = { missile = 100 } }

[unit_types]
rockets = { name = "Rockets", class = "launcher", nation = "germany", cost = 240, target = "soft", spotting = 30, movement = 2, movement_type = "wheeled", fuel = 20, ammo = 4, men = 400 }
wing = { name = "Wing", class = "fighter", nation = "germany", cost = 240, target = "air", spotting = 1, movement = 2, movement_type = "air", fuel = 90, ammo = 4 }
foot = { name = "Foot", class = "infantry", nation = "france", cost = 48, target = "soft", spotting = 1, movement = 9, movement_type = "leg", ammo = 4, men = 800, attack.soft = 9, structure = 200, traits = ["sea_transport"] }
"#;

/// One battle. Each unit is given a type of its own, numbered as it is.
#[derive(Default)]
struct StrikeScenario {
    units: Vec<String>,
    types: String,
    city: String,
    more: toml::Table,
}

fn range() -> StrikeScenario {
    StrikeScenario::default()
}

impl StrikeScenario {
    /// `unit` is `NATION BASE HEX [KEYS]`, and `keys` are laid over the base type.
    fn unit(mut self, unit: &str, keys: &str) -> Self {
        let [nation, base, hex, more @ ..] = &unit.splitn(4, ' ').collect::<Vec<_>>()[..] else { panic!("{unit}") };
        let id = self.units.len() + 1;
        let comma = |keys: &str| if keys.is_empty() { "".into() } else { format!(", {keys}") };
        self.units.push(format!("{{ type = 't{id}', nation = '{nation}', hex = '{hex}'{} }}", comma(&more.concat())));
        self.types += &format!("unit_types.t{id} = {{ based_on = '{base}'{} }}\n", comma(keys));
        self
    }

    /// German launchers on 1,0 that see the whole map.
    fn rockets(self, weapons: &str) -> Self {
        self.unit("germany rockets 1,0", &format!("weapons = {{ {weapons} }}"))
    }

    fn bombers(self, count: u32) -> Self {
        self.unit("germany wing 1,0", &format!("weapons.bomber = {count}"))
    }

    /// Further keys of the French city.
    fn city(self, keys: &str) -> Self {
        Self { city: format!(", {keys}"), ..self }
    }

    fn with(self, toml: &str) -> Self {
        Self { more: merge_tables(self.more, toml.parse().unwrap()), ..self }
    }

    fn scenario(self) -> Arc<Scenario> {
        // The last unit keeps France in the war.
        let range = self.unit("france foot 11,1", "");
        let text = format!(
            "units = [{}]\nplaces = [{{ hex = '9,0', name = 'Lille', nation = 'france'{} }}, \
             {{ hex = '11,0', nation = 'france' }}, {{ hex = '9,1', nation = 'france' }}, \
             {{ hex = '0,0', nation = 'germany' }}, {{ hex = '0,1', name = 'Bonn', nation = 'germany' }}]\n{}",
            range.units.join(", "),
            range.city,
            range.types
        );
        scenario(
            GRID,
            &merge_tables(merge_tables(DATA.parse().unwrap(), text.parse().unwrap()), range.more).to_string(),
        )
    }

    fn game(self) -> Game {
        Game::started(&self.scenario(), 1)
    }

    /// The first strike of many games.
    fn trials(self, order: &str, count: u64) -> Vec<Strike> {
        let scenario = self.scenario();
        (0..count).map(|seed| Game::started(&scenario, seed).strike(order)).collect()
    }
}

fn report_in(events: &[Event]) -> Strike {
    let report = events.iter().find_map(|event| match event {
        Event::Strikes(StrikesEvent::Struck(strike)) => Some((**strike).clone()),
        _ => None,
    });
    report.expect("there was no strike")
}

impl Game {
    #[track_caller]
    fn strike(&mut self, order: &str) -> Strike {
        report_in(&self.play(order))
    }

    fn record(&self, nation: &str) -> NationRecord {
        record_in(self.state(), nation)
    }

    fn arsenal(&self, unit: u32) -> Arsenal {
        self.state().arsenal(self.unit_by_number(unit)).into_owned()
    }

    fn prestige(&self, side: Side) -> u32 {
        self.state().sides[side].prestige.0
    }
}

fn record_in(state: &State, nation: &str) -> NationRecord {
    let wanted = state.scenario.catalog.nation_named(nation).unwrap();
    let mut all = Side::BOTH.into_iter().flat_map(|side| state.records(side));
    all.find(|(nation, _)| *nation == wanted).unwrap().1.into_owned()
}

fn id(text: &str) -> Id {
    text.parse().unwrap()
}

fn hex(text: &str) -> Hex {
    text.parse().unwrap()
}

fn shots(strike: &Strike) -> Vec<u32> {
    strike.rounds.iter().map(|round| round.shots).collect()
}

/// Holds a count of successes to within four standard deviations of what `chance` should give.
#[track_caller]
fn assert_rate(successes: u32, tries: u32, chance: f64) {
    let expected = f64::from(tries) * chance;
    let deviation = (f64::from(tries) * chance * (1.0 - chance)).sqrt();
    assert!(tries >= 200, "{tries} tries show nothing");
    assert!((f64::from(successes) - expected).abs() <= 4.0 * deviation, "{successes} of {tries} is not {chance}");
}

fn total(strikes: &[Strike], figure: impl Fn(&StrikeRound) -> u32 + Copy) -> u32 {
    strikes.iter().map(|strike| strike.sum(figure)).sum()
}

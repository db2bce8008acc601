//! Logistics, through real orders. Most maps are one row long, so that a path's length is a difference of columns.

mod airlift;
mod control;
mod deliveries;
pub mod invariants;
mod isolation;
mod links;
mod loading;
mod lost_headquarters;
mod pockets;
mod properties;
mod upkeep;

use std::sync::Arc;

use super::{Goods, LogisticsEvent, SupplyNetwork, SupplyReport};
use crate::content::{Library, Scenario, SourceFile};
use crate::game::{Event, Game, Side, UnitId, testing};
use crate::grid::Hex;

const AXIS: Side = Side::First;
const ALLIES: Side = Side::Second;
/// Both sides pass.
const TURN: &str = "end; end";

/// `foot` asks for at most 12 supply, and `tank` for 2 supply and 20 fuel. Each sees one hex.
const TYPES: &str = "
[unit_types]
foot = { name = 'Foot', class = 'infantry', nation = 'germany', cost = 120, target = 'soft', attack.soft = 5, defence.ground = 5, spotting = 1, movement = 6, movement_type = 'leg', ammo = 24, quality = 4 }
tank = { based_on = 'foot', class = 'tank', movement_type = 'tracked', fuel = 40, ammo = 4 }
zealots = { based_on = 'foot', traits = ['fanatic'] }
paras = { based_on = 'foot', traits = ['paradrop'] }
diehards = { based_on = 'foot', traits = ['never_surrenders'] }
foe = { based_on = 'foot', nation = 'france', movement = 20, traits = ['never_surrenders'] }
hq = { based_on = 'division_hq', nation = 'germany', spotting = 1, fuel = 0 }
depot = { based_on = 'supply_depot', nation = 'germany' }
dump = { based_on = 'fuel_dump', nation = 'germany' }
head = { based_on = 'supply_head', nation = 'germany' }
";

/// Units are written as "TYPE HEX" and any further keys, and separated by `;`. The Axis draw on the west edge.
fn scenario(grid: &str, units: &str, more: &str) -> Arc<Scenario> {
    let unit = |text: &str| {
        let mut words = text.trim().splitn(3, ' ');
        let kind = words.next().unwrap();
        let hex = words.next().unwrap();
        format!(
            "{{ type = '{kind}', hex = '{hex}'{} }}",
            words.next().map_or(String::new(), |keys| format!(", {keys}"))
        )
    };
    let units = units.split(';').map(unit).collect::<Vec<_>>().join(", ");
    let edges = if more.contains("axis.edges") { "" } else { "sides.axis.edges = ['west']" };
    testing::scenario(grid, &format!("systems = ['logistics']\nunits = [{units}]\n{edges}\n{more}\n{TYPES}"))
}

fn field(grid: &str, units: &str, more: &str) -> Game {
    Game::started(&scenario(grid, units, more), 1)
}

/// A row of 30 clear hexes, with the only enemy out of the way on an island beyond it.
fn row(units: &str, more: &str) -> Game {
    field(&format!("{}~~.", ".".repeat(30)), &format!("{units}; foe 32,0"), more)
}

fn plain(width: usize, height: usize) -> String {
    format!("{}\n", ".".repeat(width)).repeat(height)
}

fn hex(text: &str) -> Hex {
    text.parse().unwrap()
}

fn supply(hundredths: u64) -> Goods {
    Goods { supply: hundredths, ..Goods::default() }
}

impl Game {
    fn chain(&self, unit: u32) -> SupplyReport {
        SupplyNetwork::of(self.view(AXIS), AXIS).report(self.unit_by_number(unit)).unwrap()
    }

    fn account(&self, unit: u32) -> &super::SupplyAccount {
        self.state().account(self.unit_by_number(unit))
    }

    fn ammo(&self, unit: u32) -> u16 {
        self.unit_by_number(unit).stocks.ammo
    }

    fn pass(&mut self, turns: usize) -> Vec<Event> {
        (0..turns).flat_map(|_| self.play(TURN)).collect()
    }
}

fn withheld(unit: u32, reason: super::DeliveryProblem) -> Event {
    Event::Logistics(LogisticsEvent::Withheld { unit: UnitId(unit), reason })
}

#[test]
fn the_manuals_scenario_loads_and_starts_in_supply() {
    let manual = include_str!("../../../../../docs/rules/logistics.md");
    let text = manual.split("```toml").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let source = SourceFile::new("manual.toml", text.to_owned());
    let scenario = Library::builtin().scenario_from("manual".parse().unwrap(), &source);
    assert_eq!(super::isolated_at_start(&scenario.unwrap_or_else(|problems| panic!("{problems}"))), []);
}

#[test]
fn faulty_keys_are_named() {
    for (units, more, message) in [
        ("{ type = 'foot', hex = '0,0', headquarters = 'none' }", "", "friendly headquarters with the tag"),
        ("{ type = 'foot', hex = '0,0', stock.fuel = 1 }", "", "`foot` is not a store"),
        ("{ type = 'depot', hex = '0,0', stock.fuel = 1 }", "", "a depot holds no fuel"),
        ("{ type = 'dump', hex = '0,0', stock.fuel = 601 }", "", "601 is more fuel than this store holds"),
        ("{ type = 'hq', hex = '0,0', bands = { close = 5, normal = 4, extended = 9 } }", "", "out of order"),
        ("", "sides.axis.beaches = ['9,9']", "9,9 is off the map"),
        ("", "map.railways = ['0,0 9,9']", "9,9 is off the map"),
        ("", "sides.axis.trains = { count = 1, type = 'foot' }", "`foot` is of class infantry"),
        ("", "rules.logistics.wagons = 'carts'", "carts"),
    ] {
        let text = format!(
            "name = 'Test'\ndate = 1940-06-01\nturns = 9\nsystems = ['logistics']\nunits = [{units}]\nmap.grid = '...'\n\
             sides.axis.name = 'Axis'\nsides.axis.nations = ['germany']\n\
             sides.allies = {{ name = 'Allies', nations = ['france'] }}\n{more}\n{TYPES}"
        );
        let source = SourceFile::new("test.toml", text);
        let loaded = Library::builtin().scenario_from("test".parse().unwrap(), &source);
        let problems = loaded.map(drop).expect_err(message).to_string();
        assert!(problems.contains(message) && problems.contains("test.toml"), "{problems}");
    }
}

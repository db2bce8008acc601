//! The navy, through real orders. The passage between the two ports is ten hexes, which a steamer makes in two turns.

mod damage;
pub mod invariants;
mod orders;
mod properties;
mod repair;
mod supply;
mod transfers;

use std::sync::Arc;

use super::{MissionId, MissionStage, NavalMission, NavyEvent, NavyRefusal, Timetable};
use crate::content::{Library, Scenario};
use crate::game::{Event, Game, Position, Refusal, Side, Strength, Turn, UnitId, testing};
use crate::grid::Hex;

const AXIS: Side = Side::First;

/// Home is 2,2 and Away is 13,2.
const SEA: &str = "
...~~~~~~~~~~...
...~~~~~~~~~~...
..P~~~~~~~~~~P..
...~~~~~~~~~~...
...~~~~~~~~~~...
...~~~~~~~~~~...
...~~~~~~~~~~...";

/// Every roll kills, so a raider takes as many points as it has.
const USUAL: &str = "
systems = ['navy']
stacking = 20
places = [{ hex = '2,2', name = 'Home', nation = 'germany' }, { hex = '13,2', name = 'Away', nation = 'germany' }]
rules.fire = { normal = { suppress = 0, kill = 0 }, suppressive = { suppress = 0, kill = 0 }, floor = 0 }
[unit_types]
foot = { name = 'Foot', class = 'infantry', nation = 'germany', cost = 120, target = 'soft', attack.soft = 5, spotting = 1, movement = 3, movement_type = 'leg', ammo = 24, men = 500 }
horse = { based_on = 'foot', class = 'cavalry' }
guns = { based_on = 'foot', class = 'artillery', movement = 1 }
armour = { based_on = 'foot', name = 'Armour', class = 'tank' }
foe = { based_on = 'foot', nation = 'france', movement = 9 }
steamer = { name = 'Steamer', class = 'sea_transport', nation = 'germany', cost = 60, target = 'naval', spotting = 3, movement = 5, movement_type = 'naval', displacement = 3000 }
liner = { based_on = 'steamer', displacement = 9000 }
tender = { based_on = 'steamer', class = 'repair_ship' }
escort = { based_on = 'steamer', name = 'Escort', class = 'destroyer', attack = { naval = 9, soft = 4 }, defence.ground = 6, initiative = 5, movement = 8, ammo = 6 }
heavy = { based_on = 'escort', displacement = 3001 }
raider = { based_on = 'escort', nation = 'france', class = 'capital_ship', range = 20, spotting = 20, ammo = 99 }
depot = { based_on = 'supply_depot', nation = 'germany' }
head = { based_on = 'supply_head', nation = 'germany' }
";

/// Units are written as "[COUNT] TYPE HEX" and any further keys, and separated by `;`. An idle enemy comes last.
fn scenario(units: &str, more: &str) -> Arc<Scenario> {
    let entries = |text: &str| {
        let counted = text.trim().split_once(' ').and_then(|(count, rest)| Some((count.parse().ok()?, rest)));
        let (count, text) = counted.unwrap_or((1, text.trim()));
        let mut words = text.splitn(3, ' ');
        let kind = words.next().unwrap();
        let hex = words.next().unwrap();
        let keys = words.next().map_or(String::new(), |keys| format!(", {keys}"));
        format!("{{ type = '{kind}', hex = '{hex}'{keys} }},").repeat(count)
    };
    let units: String = units.split(';').chain(["foe 15,6"]).map(entries).collect();
    let tables = testing::merge_tables(format!("units = [{units}]\n{USUAL}").parse().unwrap(), more.parse().unwrap());
    testing::scenario(SEA, &tables.to_string())
}

fn sea(units: &str, more: &str) -> Game {
    Game::started(&scenario(units, more), 1)
}

/// Rules under which every hit draws this effect, however often.
fn only(effect: &str) -> String {
    let table = &Library::builtin().catalog().unwrap().rules.damage.effects;
    let weights =
        table.keys().map(|id| format!("rules.damage.effects.{id}.weight = {}\n", u8::from(id.as_str() == effect)));
    weights.collect()
}

fn hex(text: &str) -> Hex {
    text.parse().unwrap()
}

fn ids(ids: impl IntoIterator<Item = u32>) -> Vec<UnitId> {
    ids.into_iter().map(UnitId).collect()
}

fn naval(events: Vec<Event>) -> impl Iterator<Item = NavyEvent> {
    events.into_iter().filter_map(|event| if let Event::Navy(event) = event { Some(event) } else { None })
}

impl Game {
    fn wait(&mut self, turns: usize) -> Vec<Event> {
        (0..turns).flat_map(|_| self.play("end; end")).collect()
    }

    fn voyage(&self) -> &NavalMission {
        self.state().mission(AXIS, MissionId(1)).unwrap()
    }

    fn timetable(&self) -> Timetable {
        Timetable::of(self.view(AXIS), AXIS, self.voyage())
    }

    fn deck(&self, ship: u32) -> Vec<UnitId> {
        self.state().units().filter(|unit| unit.position == Position::Aboard(UnitId(ship))).map(|it| it.id).collect()
    }

    fn lies(&self, unit: u32) -> Hex {
        self.unit_by_number(unit).hex().unwrap()
    }

    fn effects(&self, ship: u32) -> Vec<&str> {
        self.state().ship_condition(UnitId(ship)).hits.iter().map(|hit| hit.effect.as_str()).collect()
    }

    /// In the enemy's half-turn, a raider fires at a ship.
    fn raid(&mut self, raider: u32, ship: u32) -> Vec<Event> {
        self.play(&format!("attack {raider} {}", self.lies(ship)))
    }

    #[track_caller]
    fn forbids(&mut self, order: &str, words: &str) {
        let refusal = self.refusal(order).to_string();
        assert!(refusal.contains(words), "`{order}`: {refusal}");
    }
}

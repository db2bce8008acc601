//! Generated battles with random areas, events, bonus objectives and orders added.

use std::sync::Arc;

use super::samples::{generated, generated_text};
use crate::content::{Library, Scenario, SourceFile};
use crate::dice::Dice;
use crate::grid::Hex;

const EVENTS: u32 = 12;
const AREAS: u32 = 3;

/// In these, `SIDE`, `TAG`, `AREA`, `PLACE`, `OWNER`, `EARLIER` and `N` stand for random values, and `ID` for the
/// event's own.
const TESTS: [&str; 9] = [
    "turn = { from = N }",
    "turn = N, moving = 'SIDE'",
    "units = { side = 'SIDE', in = 'AREA' }",
    "units = { tag = 'TAG', in = 'AREA', at_most = 0 }",
    "sighted = { side = 'SIDE' }",
    "attacked = { tag = 'TAG' }",
    "lost = { side = 'SIDE', percent = N0 }",
    "after = 'EARLIER', delay = N",
    "any = [{ turn = N }, { not = { sky = 'clear' } }]",
];
const MODIFIERS: [&str; 4] = ["", "", ", chance = 60", ", every = N"];
const ORDERS: [&str; 6] = [
    "wait = true",
    "hold = 'AREA'",
    "attack = 'AREA'",
    "attack = 'AREA', via = 'AREA'",
    "retreat = 'AREA'",
    "land = 'AREA', attack = 'AREA'",
];
const ACTIONS: [&str; 16] = [
    "say = { to = 'SIDE', text = 'News.' }",
    "prestige = { SIDE = -N0 }",
    "objective = { add = 'bonus' }",
    "change = { terrain = 'swamp', in = 'AREA' }",
    "change = { terrain = 'forest', in = 'AREA' }",
    "change = { owner = 'OWNER', in = 'PLACE' }",
    "change = { sky = 'rain', turns = N }",
    "change = { unit = 'TAG', lose = N, entrenchment = N, ammo = N }",
    "change = { unit = 'TAG', strength = N, experience = N00, fuel = N }",
    "change = { last_turn = 1N }",
    "withdraw = 'TAG'",
    "order = { units = 'TAG', ORDERS }",
    "arrive = 'TAG'",
    "arrive = { tag = 'TAG', at = 'AREA', delay = 1 }",
    "reveal = { to = 'SIDE', area = 'AREA', tag = 'TAG' }",
    "ask = { to = 'SIDE', text = '?', choices = [{ id = 'ID_a', text = 'A', cost = 9 }, { id = 'ID_b', text = 'B' }] }",
];

pub fn generated_with_events(number: u64) -> Arc<Scenario> {
    let plain = generated(number);
    let dice = &mut Dice::new(!number);
    let mut file: toml::Table = generated_text(number).parse().unwrap();

    let mut tags = Vec::new();
    for (unit, placement) in file["units"].as_array_mut().unwrap().iter_mut().zip(&plain.placements) {
        let tag = format!("group_{}_{}", placement.side as u8, dice.below(3));
        unit.as_table_mut().unwrap().insert("tag".into(), tag.clone().into());
        tags.push(tag);
    }
    let sides: Vec<String> = plain.sides.keys().map(ToString::to_string).collect();
    let fill = |template: &str, dice: &mut Dice| {
        let text = template.replace("ORDERS", dice.pick(&ORDERS).unwrap());
        let text = text.replace("SIDE", dice.pick(&sides).unwrap()).replace("TAG", dice.pick(&tags).unwrap());
        let text = text.replace("PLACE", &dice.pick(&plain.places).unwrap().hex.to_string());
        let text = text.replace("OWNER", plain.sides[dice.below(2) as usize].nations[0].as_str());
        text.replace("AREA", &format!("area_{}", dice.below(AREAS))).replace('N', &(1 + dice.below(3)).to_string())
    };

    let hexes: Vec<Hex> = plain.map.size().hexes().collect();
    let mut lines = Vec::new();
    for area in 0..AREAS {
        lines.push(format!("areas.area_{area} = {{ around = '{}', radius = 1 }}", dice.pick(&hexes).unwrap()));
    }
    lines.push(fill("orders.TAG = { ORDERS }", dice));
    lines.push(fill("objectives.bonus = { side = 'SIDE', text = 'Go', prestige = 9, when.lost.tag = 'TAG' }", dice));
    lines.push("events.event_0.when.turn = 1".into());
    for event in 1..EVENTS {
        let test = dice.pick(&TESTS).unwrap().replace("EARLIER", &format!("event_{}", dice.below(event)));
        let modifier = *dice.pick(&MODIFIERS).unwrap();
        let action = dice.pick(&ACTIONS).unwrap().replace("'ID", &format!("'choice_{event}"));
        let judge = if dice.chance(1, 3) { "judge = 'truth', " } else { "" };
        lines.push(fill(&format!("events.event_{event} = {{ when = {{ {test}{modifier} }}, {judge}{action} }}"), dice));
    }
    file.extend(lines.join("\n").parse::<toml::Table>().unwrap());

    let source = SourceFile::new("skirmish.toml", file.to_string());
    Library::builtin().scenario_from(plain.id.clone(), &source).unwrap_or_else(|problems| panic!("{problems}"))
}

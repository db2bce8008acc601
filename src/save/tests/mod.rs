mod campaign;
mod command;
mod damage;
mod files;
mod games;

use super::layout::SaveLayout;
use super::read::from_bytes as open;
use super::*;
use crate::ai::new_bot;
use crate::game::testing::{self, assert_same};

/// It defines its own nations, which keeps the built-in unit types out of the save. They are slow to read.
const SKIRMISH: &str = r#"
turns = 6
description = """A briefing may quote a save:
[[log]]
done = true
"""
nations = { red = { name = "Red" }, blue = { name = "Blue" } }
sides.axis = { nations = ["red"], prestige = 300 }
sides.allies = { nations = ["blue"], prestige = 300 }
unit_types.red_foot = { based_on = "german_infantry", nation = "red" }
unit_types.blue_foot = { based_on = "french_infantry", nation = "blue" }
places = [
  { hex = "0,1", name = "Chémery", nation = "red", objective = true },
  { hex = "8,1", nation = "blue", objective = true },
]
units = [
  { type = "panzer_4d", nation = "red", hex = "2,1" },
  { type = "red_foot", hex = "1,2", transport = "opel_blitz" },
  { type = "lefh_18", nation = "red", hex = "1,1" },
  { type = "ju_87b", nation = "red", hex = "1,0" },
  { type = "blue_foot", hex = "3,1" },
  { type = "somua_s35", nation = "blue", hex = "7,2" },
  { type = "french_75", nation = "blue", hex = "7,1" },
  { type = "ms_406", nation = "blue", hex = "8,0", arrives = 2 },
]
"#;

fn skirmish(seed: u64, players: [Player; 2]) -> Record {
    Record::begin(
        testing::scenario(".........\nC...f...C\n....r....\n.........", SKIRMISH),
        SaveHeader { seed, players },
    )
}

/// Gives orders, separated by `;`.
#[track_caller]
fn give(record: &mut Record, orders: &str) {
    for order in orders.split(';') {
        record.give(&order.parse().unwrap()).unwrap_or_else(|refusal| panic!("`{order}`: {refusal}"));
    }
}

/// A short game with a fight, a move and a purchase in it.
fn scripted() -> Record {
    let mut record = skirmish(7, [Player::Human, Player::Greedy]);
    give(&mut record, "attack 1 3,1; move 2 1,3; buy red_foot 0,1; end; skip 6; end; sleep 3");
    record
}

/// Lets new computer players play on until the game is over or has this many orders.
fn play_on(record: &mut Record, orders: usize) {
    let SaveHeader { seed, players } = record.header;
    let mut bots = players.map(|player| new_bot(player, seed).unwrap());
    while !record.game.state().is_over() && record.orders() < orders {
        let side = record.game.state().active;
        let order = bots[side].order(record.game.view(side));
        record.give(&order).unwrap_or_else(|refusal| panic!("`{order}`: {refusal}"));
    }
}

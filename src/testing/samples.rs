//! Battles of every kind, and games in the middle of them.

use std::sync::{Arc, LazyLock, OnceLock};

use crate::ai::new_bot;
use crate::content::schema::System;
use crate::content::{Catalog, Library, Scenario, SourceFile, War};
use crate::dice::Dice;
use crate::generate::{self, GeneratorOptions};
use crate::grid::Size;
use crate::player::Player;
use crate::save::{Record, SaveHeader};

const SYSTEMS: [System; 4] = [System::Logistics, System::Command, System::Navy, System::Strikes];

/// The file of a small scenario. Any sixteen numbers in a row give every combination of systems.
pub fn generated_text(number: u64) -> String {
    static CATALOG: LazyLock<Catalog> = LazyLock::new(|| Library::builtin().catalog().unwrap());
    let systems = (0..).zip(SYSTEMS).filter(|(bit, _)| number >> bit & 1 == 1).map(|(_, system)| system).collect();
    let dice = &mut Dice::new(number);
    let attempt = |growth: u16| {
        let size = Size { width: growth + dice.below(8) as u16, height: growth - 2 + dice.below(4) as u16 };
        let recipe =
            GeneratorOptions { size, units: 4 + dice.below(7), seed: number, mirror: dice.chance(1, 4), systems };
        generate::scenario(&CATALOG, &recipe).ok()
    };
    let document = (8..40).find_map(attempt).expect("some map has room").document();
    format!("bridges = {}\n{document}", !number.is_multiple_of(3))
}

pub fn generated(number: u64) -> Arc<Scenario> {
    let source = SourceFile::new("skirmish.toml", generated_text(number));
    Library::builtin().scenario_from("skirmish".parse().unwrap(), &source).unwrap()
}

/// The built-in scenarios and campaigns, in turn.
pub fn built_in(number: u64) -> War {
    static WARS: LazyLock<Vec<(String, OnceLock<War>)>> = LazyLock::new(|| {
        let library = Library::builtin();
        let ids = library.scenario_ids().cloned().chain(library.campaign_summaries().map(|summary| summary.id));
        ids.map(|id| (id.to_string(), OnceLock::new())).collect()
    });
    let (id, war) = &WARS[number as usize % WARS.len()];
    war.get_or_init(|| Library::builtin().war(id).unwrap()).clone()
}

/// Lets computer players give this many orders. Returns how many were refused.
pub fn play_on(record: &mut Record, players: [Player; 2], orders: u32) -> usize {
    let mut commanders = players.map(|player| new_bot(player, record.header().seed).unwrap());
    let mut refused = 0;
    for _ in 0..orders {
        let side = record.game().state().active;
        let game = record.game();
        if game.state().is_over() {
            break;
        }
        let order = commanders[side].order(game.view(side));
        if record.give(&order).is_err() {
            refused += 1;
            drop(record.give(&crate::game::Order::End));
        }
    }
    refused
}

/// A game between these players, after a random number of orders below `most_orders`.
pub fn game_in_progress(war: impl Into<War>, players: [Player; 2], most_orders: u32, dice: &mut Dice) -> Record {
    let mut record = Record::begin(war, SaveHeader { seed: dice.below(1000).into(), players });
    let stand_ins = [(); 2].map(|()| *dice.pick(&[Player::Greedy, Player::Random]).unwrap());
    assert_eq!(play_on(&mut record, stand_ins, dice.below(most_orders)), 0, "an order was refused");
    record
}

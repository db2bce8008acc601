//! What must hold of the navy after any order.

use std::collections::BTreeMap;

use crate::game::rules::navy::{self, Tonnes};
use crate::game::{Game, Position, Side, UnitId};

pub fn check(game: &Game) {
    let state = game.state();
    let mut decks = BTreeMap::<UnitId, Vec<Tonnes>>::new();
    for unit in state.units() {
        if let Position::Aboard(ship) = unit.position {
            assert!(state.unit(ship).is_some_and(|ship| ship.side == unit.side), "{unit:?} has no ship under it");
            decks.entry(ship).or_default().push(navy::weight(state, unit));
        }
    }
    for (ship, weights) in decks {
        let lift = navy::lift(state, state.unit(ship).unwrap());
        assert!(weights.into_iter().sum::<Tonnes>() <= lift, "ship {ship} is overloaded");
    }
    for (side, view) in Side::BOTH.map(|side| (side, game.view(side))) {
        assert_eq!(view.missions(side), state.missions(side));
        assert!(view.missions(side.enemy()).is_empty(), "the enemy's missions are known");
    }
}

//! What must hold of the classic rules after any order.

use std::collections::BTreeMap;

use crate::content::schema::{Class, Layer};
use crate::game::rules::classic::spotting;
use crate::game::rules::command;
use crate::game::{Contact, Game, Phase, Side, State, Unit, View};
use crate::grid::Hex;

pub fn check(game: &Game) {
    assert_sound(game.state());
    for side in Side::BOTH {
        assert_faithful(game.view(side), game.state());
    }
}

fn assert_sound(state: &State) {
    let mut stacks: BTreeMap<(Hex, Layer), Vec<&Unit>> = BTreeMap::new();
    for unit in state.units() {
        let full = unit.capacity();
        let rules = state.rules();
        assert!((1..=15).contains(&unit.strength_points()), "{unit:?}");
        assert!(unit.suppressed <= unit.strength_points(), "{unit:?}");
        assert!(unit.stocks.fuel <= full.fuel && unit.stocks.ammo <= full.ammo, "{unit:?}");
        assert!(unit.experience.0 <= rules.experience.cap, "{unit:?}");
        assert!(unit.entrenchment.level <= rules.class(unit.kind.class).entrenchment_cap.unwrap_or(9), "{unit:?}");
        if let Some(hex) = unit.hex() {
            stacks.entry((hex, unit.layer())).or_default().push(unit);
        }
    }
    for ((hex, layer), stack) in stacks {
        assert!(stack.len() <= state.scenario.stacking_limit(), "{hex} is overstacked");
        assert!(stack.iter().all(|unit| unit.side == stack[0].side), "enemies share {hex}");
        let indexed = state.stack(hex, layer).map(|unit| unit.id);
        assert!(indexed.eq(stack.iter().map(|unit| unit.id)), "the index of {hex} is stale");
    }
    let mut ids: Vec<_> = state.units().map(|unit| unit.id).chain(state.losses.iter().map(|loss| loss.unit)).collect();
    ids.sort_unstable();
    assert!(ids.windows(2).all(|pair| pair[0] != pair[1]), "a unit is lost twice, or is lost and in play");
    let bought: u32 = state.sides.iter().map(|side| side.bought).sum();
    assert_eq!(ids.len(), state.scenario.placements.len() + bought as usize, "a unit is unaccounted for");
}

/// A view is the truth with the unknown left out.
fn assert_faithful(view: &View, truth: &State) {
    let side = view.side();
    assert_eq!((view.turn, view.date, view.phase, view.active), (truth.turn, truth.date, truth.phase, truth.active));
    assert_eq!((view.weather.sky, view.weather.ground), (truth.weather.sky, truth.weather.ground));
    assert_eq!((&view.places, &view.sides[side]), (&truth.places, &truth.sides[side]));
    assert_eq!(view.sides[side.enemy()], Default::default());
    assert!(view.units().all(|unit| truth.unit(unit.id).is_some()), "a ghost is in view");
    for unit in truth.units() {
        let seen = view.unit(unit.id);
        let watched = unit.hex().filter(|&hex| view.sees(hex));
        if unit.side == side {
            assert_eq!(seen, Some(unit));
            let mut sight =
                unit.hex().into_iter().flat_map(|hex| truth.size().within(hex, spotting::range(truth, unit).into()));
            // A ship that is mended as the battle ends has no half-turn in which to see further.
            let is_fighting = truth.phase == Phase::Battle && truth.outcome.is_none();
            assert!(!is_fighting || sight.all(|hex| view.sees(hex)), "{unit:?} has not looked");
        } else if let Some(seen) = seen {
            let contact = |unit: &Unit, state: &State| unit.hex().map(|hex| Contact::of(unit, hex, state));
            assert!(watched.is_some(), "{unit:?} is seen in the fog");
            assert_eq!(contact(seen, view), contact(unit, truth));
            assert_eq!((&seen.name, seen.standing_order), (&None, None));
            // Stocks show only when they are about to run out.
            assert!(seen.stocks.fuel == seen.capacity().fuel || seen.stocks.fuel == 0, "{seen:?}");
            let low = command::ammo_spent_before_last_turn(truth, unit);
            assert!(seen.stocks.ammo == seen.capacity().ammo || seen.stocks.ammo <= low, "{seen:?}");
        } else {
            assert!(watched.is_none() || unit.class() == Class::Submarine, "{unit:?} is overlooked");
        }
    }
}

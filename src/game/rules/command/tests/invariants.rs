//! What must hold of command after any order.

use crate::content::schema::Domain;
use crate::game::rules::command::HexBattle;
use crate::game::{Contact, Game, Side, State, Unit, View};

/// `opening` is the battle as it was set out.
pub fn check(game: &Game, opening: &State) {
    assert_sound(game.state());
    for side in Side::BOTH {
        assert_faithful(game.view(side), game.state(), opening);
    }
}

fn assert_sound(state: &State) {
    for (unit, hex) in Side::BOTH.into_iter().flat_map(|side| state.units_on_map(side)) {
        assert!(unit.strength.0 > 0 && state.has_room(hex, unit.layer(), unit), "{unit:?}");
        assert_eq!(
            state.formation_and_parents(unit.formation).next().map(|it| it.side),
            unit.formation.map(|_| unit.side)
        );
        let battles = state.battles().filter(|battle| battle.engaged(unit.side).any(|one| one.unit == unit.id));
        assert!(battles.count() <= 1, "{unit:?} is in two battles");
        let is_assaulted = unit.domain() == Domain::Land && state.battle_at(hex).is_some();
        assert!(
            !is_assaulted || state.battle_of(unit.id).is_some(),
            "{unit:?} takes no part in the battle for its hex"
        );
    }
    for battle in state.battles().filter(|_| !state.is_over()) {
        assert!(battle.attackers().next().is_some() && battle.holders().next().is_some(), "{battle:?}");
        for one in battle.participants.iter().filter(|one| one.present) {
            let unit = state.unit(one.unit).unwrap();
            assert!(unit.hex() == Some(one.hex) && (unit.side != state.active || (unit.moved && unit.fired)));
        }
    }
}

/// A view holds the truth of its own army and of every battle, and of the enemy's army what it began with or has spotted.
fn assert_faithful(view: &View, truth: &State, opening: &State) {
    let side = view.side();
    assert!(
        view.formations(side).eq(truth.formations(side))
            && view.pending_reorganisations(side) == truth.pending_reorganisations(side)
    );
    assert!(view.pending_reorganisations(side.enemy()).is_empty());
    for known in view.formations(side.enemy()) {
        let name = opening.formation(known.id).map_or("New formation", |formation| &formation.name);
        assert_eq!(&*known.name, name, "the enemy's names for its formations are known");
    }
    for unit in truth.units() {
        let id = unit.id;
        let engaged = truth.battle_of(unit.id).is_some();
        if unit.side == side {
            assert_eq!((view.unit(id), view.column_of(id)), (Some(unit), truth.column_of(id)));
            assert_eq!((view.is_shaken(id), view.gives_aid(id)), (truth.is_shaken(id), truth.gives_aid(id)));
        } else {
            let contact = |unit: &Unit, state: &State| unit.hex().map(|hex| Contact::of(unit, hex, state));
            assert!(view.unit(id).map_or(!engaged, |seen| contact(seen, view) == contact(unit, truth)), "{unit:?}");
            assert!(!view.is_shaken(id) && view.column_of(id).is_none() && !view.is_recruit(id));
        }
        assert!(view.unit_condition(id) == truth.unit_condition(id) || view.unit(id).is_none(), "{unit:?}");
    }
    assert_eq!(view.battles().count(), truth.battles().count());
    for (seen, real) in view.battles().zip(truth.battles()) {
        let roll = |battle: &HexBattle| {
            battle.participants.iter().map(|one| (one.unit, one.present, one.lost)).collect::<Vec<_>>()
        };
        assert_eq!((roll(seen), &seen.hours), (roll(real), &real.hours));
        assert_eq!(seen.ordered, real.ordered);
    }
}

//! What must hold of strikes after any order.

use std::collections::BTreeMap;

use crate::content::schema::Id;
use crate::game::rules::strikes::{Arsenal, Strike, StrikesEvent, report};
use crate::game::{Event, Game, Side, State};

pub fn check(game: &Game, events: &[Event]) {
    for event in events {
        if let Event::Strikes(StrikesEvent::Struck(strike)) = event {
            assert_sound(strike);
        }
    }
    let truth = game.state();
    let [counted, booked] = holdings(truth);
    assert_eq!(counted, booked);
    for (side, view) in Side::BOTH.map(|side| (side, game.view(side))) {
        assert!(view.records(side).eq(truth.records(side)) && view.places == truth.places);
        assert!(
            view.strikes.arsenals[side] == truth.strikes.arsenals[side]
                && view.strikes.arsenals[side.enemy()].is_empty()
        );
        for ((_, seen), (_, real)) in view.records(side.enemy()).zip(truth.records(side.enemy())) {
            assert!(seen.units_lost <= real.units_lost && seen.weapons.values().all(|it| it.issued == 0));
        }
    }
}

/// What each nation holds by its units and garrisons, and by its record.
fn holdings(state: &State) -> [BTreeMap<(Id, &'static str, Id), u64>; 2] {
    let mut counted = BTreeMap::new();
    let mut booked = BTreeMap::new();
    let name = |nation| state.scenario.catalog.nation(nation).0.clone();
    let units = state.units().map(|unit| (unit.nation, state.arsenal(unit).into_owned()));
    let garrisons =
        state.places.iter().filter_map(|(&hex, place)| Some((place.owner?.1, state.garrison(hex)?.clone())));
    for (nation, Arsenal { weapons, rounds }) in units.chain(garrisons) {
        for (head, counts) in [("weapons", weapons), ("rounds", rounds)] {
            for (id, count) in counts.into_iter().filter(|&(_, count)| count > 0) {
                *counted.entry((name(nation), head, id)).or_default() += u64::from(count);
            }
        }
    }
    for (nation, record) in Side::BOTH.into_iter().flat_map(|side| state.records(side)) {
        for (head, tallies) in [("weapons", &record.weapons), ("rounds", &record.ammunition)] {
            let held = tallies.iter().map(|(id, it)| (id, it.issued - it.spent - it.lost - it.withdrawn));
            booked
                .extend(held.filter(|&(_, held)| held > 0).map(|(id, held)| ((name(nation), head, id.clone()), held)));
        }
    }
    [counted, booked]
}

fn assert_sound(strike: &Strike) {
    let sum = |attacking, figure: fn(&report::WeaponReport) -> u32| {
        strike.forces_of(attacking).map(|force| force.sum(figure)).sum::<u32>()
    };
    assert_eq!(
        (sum(true, |it| it.shots), sum(true, |it| it.hits)),
        (strike.sum(|it| it.shots), strike.sum(|it| it.hits))
    );
    assert_eq!(sum(false, |it| it.hits), strike.sum(|it| it.kills + it.stopped));
    assert!(strike.forces.iter().flat_map(|force| &force.weapons).all(|it| it.shots <= it.count), "{strike:?}");
}

//! What must hold after any order, in games of random ones. The computer's own games are in `ai::tests`.

use std::collections::BTreeMap;

use super::*;
use crate::dice::Dice;
use crate::game::rules::classic::combat;
use crate::game::rules::classic::movement::Reach;
use crate::game::testing::InvariantChecker;
use crate::game::{Order, Unit, View};

/// Both sides armed with a little of everything, close enough to fight.
fn crowd(systems: &str) -> Arc<Scenario> {
    let mixed = "weapons = { launcher = 7, sure = 3, counter = 5 }";
    let range = range().unit("germany rockets 1,0", mixed).unit("germany rockets 0,1 strength = 4, ammo = 2", mixed);
    let range = range
        .unit("germany wing 1,0", "weapons = { bomber = 9, fighter = 4 }")
        .unit("germany wing 0,0", "weapons.fighter = 11");
    let range = range
        .unit("germany foot 8,1", "weapons.flak = 2")
        .unit("germany supply_depot 2,1", "")
        .unit("germany bismarck 5,2", "");
    let range = range.unit("france rockets 10,1", mixed).unit("poland foot 7,0", "weapons = { flak = 3, shield = 6 }");
    let range = range
        .unit("britain wing 10,0", "weapons.fighter = 13")
        .unit("usa wing 9,1 strength = 12", "weapons = { bomber = 7, fighter = 7 }");
    let range = range
        .unit("france supply_depot 10,0", "")
        .unit("britain tribal 8,2", "")
        .unit("france foot 7,2 embarked = 'troopship'", "weapons.counter = 3");
    let data = "turns = 7\nweapons.flak.hit.aircraft = 30\nweapons.shield.hit.missile = 60\nweapons.bomber.hit.aircraft = 10\n\
                unit_types.rockets.weapons.launcher = 5\nunit_types.wing.attack.air = 6\nrules.strikes.place_structure = 60";
    range.city("garrison = { flak = 4, shield = 9, counter = 6 }").with(data).with(systems).scenario()
}

/// An order that has a fair chance of being legal.
fn any_order(view: &View, dice: &mut Dice) -> Order {
    let own: Vec<&Unit> = view.units().filter(|unit| unit.side == view.side()).collect();
    let Some(&unit) = dice.pick(&own) else { return Order::End };
    let place = **dice.pick(&view.places.keys().collect::<Vec<_>>()).unwrap();
    let id = unit.id;
    let strikes = targets(view, unit).collect::<Vec<_>>();
    let text = match dice.below(40) {
        0..14 if !strikes.is_empty() => {
            let aim = dice.pick(&strikes).unwrap().aim();
            let weapons = Vec::new();
            return Order::Strikes(StrikesOrder::Strike { unit: id, aim, weapons });
        }
        0..20 => {
            let target = dice.pick(&combat::targets(view, unit).collect::<Vec<_>>()).and_then(|it| it.hex());
            format!("attack {id} {}", target.unwrap_or(place))
        }
        20..26 => format!("move {id} {}", dice.pick(Reach::of(view, unit).destinations()).unwrap_or(&place)),
        26 => format!("move {id} {place}"),
        27 => "move 5 9,0".into(),
        28..32 => format!("{} {id}", dice.pick(&["replace", "resupply"]).unwrap()),
        32 => "upgrade 2 rockets".into(),
        33 => format!("buy rockets {place}"),
        34 | 35 => format!("garrison {place} flak 3"),
        36 | 37 => format!("restock {place}"),
        38 if dice.chance(1, 3) => format!("disband {id}"),
        _ => "end".into(),
    };
    text.parse().unwrap()
}

#[test]
fn weapons_and_ammunition_balance_across_all_nations_records() {
    let systems = ["", "systems = ['strikes', 'logistics', 'navy', 'command']\nrules.isolation.grace = 0"];
    let scenarios = systems.map(crowd);
    let mut kinds = BTreeMap::<&str, u32>::new();
    for seed in 0..24 {
        let scenario = &scenarios[usize::from(seed % 4 == 3)];
        let mut game = Game::started(scenario, seed);
        let mut dice = Dice::stream(seed, 1);
        let mut replayed = game.clone();
        let mut fired = 0;
        let mut inspector = InvariantChecker::default();
        while !game.state().is_over() {
            let Ok(report) = game.give(&any_order(game.view(game.state().active), &mut dice)) else { continue };
            for event in &report.entry.events {
                *kinds.entry(event.kind()).or_default() += 1;
                if let Event::Strikes(StrikesEvent::Struck(strike)) = event {
                    fired += strike.forces.iter().map(|force| u64::from(force.sum(|it| it.spent))).sum::<u64>();
                    assert_eq!(serde_json::from_value::<Event>(serde_json::to_value(event).unwrap()).unwrap(), *event);
                }
            }
            inspector.check(&game, &report.entry.events);
            let truth = game.state();
            let records = || Side::BOTH.into_iter().flat_map(|side| truth.records(side));
            assert_eq!(
                records().map(|(_, it)| it.ammunition.values().map(|it| it.spent).sum::<u64>()).sum::<u64>(),
                fired
            );
            replayed.replay(&report.entry).unwrap();
        }
        assert!(replayed.state() == game.state());
    }
    for kind in "struck fought removed reinforced resupplied upgraded bought captured garrisoned store_burnt".split(' ')
    {
        assert!(kinds.get(kind).is_some_and(|&count| count >= 3), "too few `{kind}` to show anything: {kinds:?}");
    }
}

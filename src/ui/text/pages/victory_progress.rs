//! How far a side has got towards a victory condition, by what the viewer knows.

use crate::content::schema::{Id, Measure, VictoryDef};
use crate::game::rules::{logistics, victory};
use crate::game::{Fate, Side, UnitId, View};
use crate::grid::Hex;
use crate::ui::text::scenario_events::conditions;

/// One phrase for each of the condition's tests, as in "2 of 3 objectives".
pub fn phrases(view: &View, condition: &VictoryDef, side: Side) -> Vec<String> {
    let mut phrases = places(view, condition, side);
    // Losses of the enemy that the viewer did not see are not counted.
    let seen = |owner: Side| if view.knows(owner) { "" } else { " as far as seen" };
    let is_lost = |unit| fate(view, unit).is_some_and(Fate::is_loss);
    if let Some(test) = &condition.destroy {
        let count = count_tagged(view, side.enemy(), &test.tag, test.count, is_lost);
        phrases.push(format!("{count} destroyed{}", seen(side.enemy())));
    }
    if let Some(test) = &condition.preserve {
        let count = count_tagged(view, side, &test.tag, test.count, |unit| !is_lost(unit));
        phrases.push(format!("{count} in being{}", seen(side)));
    }
    if let Some(test) = &condition.damage {
        let percent = victory::percent_destroyed(view, side.enemy(), &test.tag);
        phrases.push(format!("{percent}% of {}% taken{}", test.percent, seen(side.enemy())));
    }
    if let Some(test) = &condition.exit {
        let count = count_tagged(view, side, &test.tag, test.count, |unit| fate(view, unit) == Some(Fate::Exited));
        phrases.push(format!("{count} off the map{}", seen(side)));
    }
    match condition.most {
        Some(Measure::Objectives) => {
            let held = view.objectives_held(side);
            phrases.push(format!("{held} objectives to {}", view.objectives_held(side.enemy())));
        }
        Some(Measure::Value) => phrases.push(format!("your army is worth {}", victory::army_value(view, view.side()))),
        None => {}
    }
    if let Some(test) = &condition.when {
        phrases.extend(conditions::progress(view, test));
    }
    phrases
}

fn places(view: &View, condition: &VictoryDef, side: Side) -> Vec<String> {
    // The enemy's supply is not known, so its places count by their flags.
    let knows_supply = condition.in_supply && view.knows(side);
    let in_supply = knows_supply.then(|| logistics::in_supply(view, side));
    let counts = |hex: Hex| view.owner(hex) == Some(side) && in_supply.as_ref().is_none_or(|supplied| supplied(hex));
    let proviso = if condition.in_supply && !knows_supply { " if in supply" } else { "" };

    let mut phrases = Vec::new();
    let wanted = if condition.all_objectives { view.objectives().count() } else { condition.objectives.into() };
    if wanted > 0 {
        let held = view.objectives().filter(|&(hex, _)| counts(hex)).count();
        phrases.push(format!("{held} of {wanted} objectives{proviso}"));
    }
    if !condition.hold.is_empty() {
        let held = condition.hold.iter().filter(|&&hex| counts(hex)).count();
        phrases.push(format!("{held} of {} held{proviso}", condition.hold.len()));
    }
    phrases
}

fn fate(view: &View, unit: UnitId) -> Option<Fate> {
    view.losses.iter().find(|loss| loss.unit == unit).map(|loss| loss.fate)
}

/// As in "1 of 3": how many of a side's tagged units pass the test, and how many must.
fn count_tagged(view: &View, side: Side, tag: &Id, wanted: Option<u16>, test: impl Fn(UnitId) -> bool) -> String {
    let units: Vec<UnitId> = victory::tagged_units(view, side, tag).collect();
    let passed = units.iter().filter(|&&unit| test(unit)).count();
    format!("{passed} of {}", wanted.map_or(units.len(), usize::from))
}

//! Why an event fired, for the replay and for `salient log`.

use super::conditions;
use crate::content::schema::Id;
use crate::game::rules::scenario_events::FiringCause;
use crate::game::{State, UnitId};
use crate::ui::text::words;

/// Sentences that give the event's test, who judged it, the units that met it and its roll.
pub fn explain(state: &State, id: &Id, cause: &FiringCause) -> Vec<String> {
    let Some(event) = state.scenario.all_events.get(id) else { return Vec::new() };
    if cause.forced {
        return vec!["A script fired it.".into()];
    }
    let test = &event.def.when;
    let mut sentences = vec![format!("It fired because {}.", conditions::describe(state, test))];
    if let Some(alternative) = cause.any.and_then(|number| test.any.get(usize::from(number).wrapping_sub(1))) {
        sentences.push(format!("Of the alternatives, {}.", conditions::describe(state, alternative)));
    }
    if !cause.units.is_empty() {
        let units = cause.units.iter().map(|&unit| format!("{} (#{unit})", unit_title(state, unit)));
        sentences.push(format!("It counted {}.", words::list(units.collect())));
    }
    if let Some((roll, chance)) = cause.roll.zip(test.chance) {
        sentences.push(format!("Its chance was {chance}%, and it rolled {roll}."));
    }
    let judges: Vec<String> = event.judges.iter().map(|&side| words::side(state, side).to_owned()).collect();
    if judges.is_empty() {
        sentences.push("It was judged on the true position.".into());
    } else {
        sentences.push(format!("It was judged on what was known to {}.", words::list(judges)));
    }
    sentences
}

fn unit_title(state: &State, id: UnitId) -> &str {
    match state.losses.iter().find(|loss| loss.unit == id) {
        Some(loss) => &loss.title,
        None => words::unit(state, id),
    }
}

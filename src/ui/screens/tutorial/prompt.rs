//! What a lesson tells the player now, and where it points. It must suit whatever they have done instead of the step.

use super::progress::LessonStep;
use crate::content::schema::{Verb, Window};
use crate::game::Unit;
use crate::game::rules::classic::combat;
use crate::game::rules::strikes;
use crate::grid::Hex;
use crate::ui::screens::battle::{Foreground, UiSnapshot};

pub const PLAYBACK: &str = "The turn is being played out. {skip} skips ahead.";

pub fn text(step: LessonStep, snapshot: &UiSnapshot, can_undo: bool) -> String {
    let window = snapshot.window();
    let mut cues = step.step.cues.iter().filter(|cue| cue.when.screen == window);
    let cue = cues.rfind(|cue| step.meets(&cue.when, Some(snapshot))).map(|cue| &cue.text);
    let is_asked_for = step.step.until.as_ref().is_some_and(|test| test.screen == window);
    match (snapshot.foreground, cue) {
        (Foreground::Briefing, _) => {
            "A lesson tells you here what to do, a step at a time, and you are free to try anything else. Above is \
             the briefing, with which every battle opens. Press {confirm} to go to the map."
        }
        (Foreground::EndTurn, _) => {
            "The game asks before it ends a turn in which something is left undone. That does no harm in a lesson: \
             {confirm} ends the turn, and {back} goes back to it."
        }
        (Foreground::Playback, _) => PLAYBACK,
        (Foreground::Map, _) => {
            return why_blocked(step, can_undo).unwrap_or_else(|| cue.unwrap_or(&step.step.text).clone());
        }
        (Foreground::Window(_), Some(cue)) => cue,
        (Foreground::Window(_), None) if is_asked_for => {
            return format!("{} {{back}} closes this screen.", step.step.text);
        }
        (Foreground::Window(Window::Placing), None) => {
            "Choose a lit hex for the unit and press {confirm}, or {back} to cancel."
        }
        (Foreground::Window(_) | Foreground::Other, _) => "The lesson waits for you on the map. {back} goes back.",
    }
    .into()
}

/// Why the step's unit cannot do what is asked in this turn, and what the player can do about it.
fn why_blocked(step: LessonStep, can_undo: bool) -> Option<String> {
    let unit = step.unit()?;
    let until = step.step.until.as_ref()?;
    let view = step.view;
    let can_attack = || match step.target() {
        Some(target) => combat::check_attack(view, unit, target).is_ok(),
        None => combat::targets(view, unit).next().is_some(),
    };
    let is_aiming = until.screen == Some(Window::Odds) || until.order == Some(Verb::Attack);
    let is_striking = until.screen == Some(Window::Strike) || until.order == Some(Verb::Strike);
    let is_moving = matches!(until.order, Some(Verb::Move | Verb::Goto | Verb::March))
        || (until.within.is_some() && view.mission_of(unit).is_none());
    let why = match until.order {
        _ if unit.hex().is_none() => return None,
        _ if (is_aiming || is_striking) && unit.fired => "has already attacked in this turn",
        _ if is_aiming && unit.moved && !can_attack() => "has moved, and cannot make this attack in this turn",
        _ if is_striking && unit.moved && strikes::targets(view, unit).next().is_none() => {
            "has moved, and cannot strike in this turn"
        }
        _ if is_moving && unit.moved => "has made its move for this turn, and is not there yet",
        Some(Verb::Replace | Verb::Resupply | Verb::Upgrade) if unit.has_acted() => "has already acted in this turn",
        _ => return None,
    };
    let undo = if can_undo { "Press {undo} to take back your last order, or " } else { "Press " };
    Some(format!("{} {why}. {undo}{{end_turn}} to end the turn: the step will wait.", unit.title()))
}

/// The step's unit until it is selected, and then the step's target hex.
pub fn pointer(step: LessonStep, snapshot: &UiSnapshot) -> Option<Hex> {
    let unit = step.unit().filter(|unit| step.target_hex().is_none() || !snapshot.selected.contains(&unit.id));
    let unit = unit.filter(|unit| snapshot.foreground == Foreground::Map && step.view.mission_of(unit).is_none());
    unit.and_then(Unit::hex).or(step.target_hex())
}

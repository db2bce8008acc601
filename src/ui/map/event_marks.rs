//! The marks that events leave on the map as they are played back.

use super::MapOverlay;
use crate::game::rules::command::CommandEvent;
use crate::game::rules::strikes::{Strike, StrikesEvent};
use crate::game::{Event, Fight, View};
use crate::grid::Hex;
use crate::ui::kit::theme::Tint;
use crate::ui::text::strikes::StrikeSummary;

/// Marks where an event happens, given the view before it. Returns the hex to look at, if it is worth a look.
pub fn mark_event(marks: &mut MapOverlay, view: &View, event: &Event) -> Option<Hex> {
    match event {
        Event::Sighted { contact, trail, .. } if trail.is_empty() => {
            let is_new_or_reinforced = view.unit(contact.unit).is_none_or(|known| contact.toe > known.strength);
            is_new_or_reinforced.then_some(contact.hex)
        }
        Event::Sighted { trail: path, .. } | Event::Moved { path, .. } => {
            marks.tints.extend(path.iter().map(|&hex| (hex, Tint::Path)));
            path.last().copied()
        }
        Event::Fought(fight) => mark_fight(marks, view, fight),
        Event::Strikes(StrikesEvent::Struck(strike)) => {
            mark_strike(marks, view, strike);
            Some(strike.hex)
        }
        Event::Command(
            CommandEvent::Committed { hex, .. }
            | CommandEvent::HourFought { hex, .. }
            | CommandEvent::AssaultEnded { hex, .. },
        ) => {
            marks.tints.insert(*hex, Tint::Target);
            Some(*hex)
        }
        Event::Captured { hex, .. } | Event::Bombed { hex, .. } => Some(*hex),
        _ => None,
    }
}

fn mark_fight(marks: &mut MapOverlay, view: &View, fight: &Fight) -> Option<Hex> {
    // An aircraft shares its target's hex. The defender comes last, so that its loss is the one shown there.
    for unit in fight.attacker.into_iter().chain([fight.defender]).filter_map(|id| view.unit(id)) {
        let lost = fight.losses(unit.id);
        mark_hit(marks, unit.hex()?, (lost > 0).then(|| format!("-{lost}")));
    }
    Some(fight.hex)
}

fn mark_strike(marks: &mut MapOverlay, view: &View, strike: &Strike) {
    if let Some(from) = strike.forces.first().and_then(|force| view.unit(force.unit?)?.hex()) {
        marks.tints.extend(from.line_to(strike.hex).into_iter().map(|hex| (hex, Tint::Path)));
    }
    let harm = StrikeSummary::of(view, strike).harm();
    mark_hit(marks, strike.hex, (harm > 0).then(|| format!("{harm}%")));
}

/// Tints a hex that was attacked, and replaces any label on it.
fn mark_hit(marks: &mut MapOverlay, hex: Hex, label: Option<String>) {
    marks.tints.insert(hex, Tint::Target);
    marks.flashes.retain(|(other, _)| *other != hex);
    marks.flashes.extend(label.map(|label| (hex, label)));
}

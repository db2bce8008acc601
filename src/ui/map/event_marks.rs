//! The marks that events leave on the map as they are played back.

use super::{MapEffect, MapNote, MapOverlay};
use crate::content::schema::Layer;
use crate::game::rules::command::CommandEvent;
use crate::game::rules::strikes::{Strike, StrikesEvent};
use crate::game::{Event, Fate, Fight, View, VolleyRole};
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
    for unit in fight.attacker.into_iter().chain([fight.defender]).filter_map(|id| view.unit(id)) {
        let lost = fight.losses(unit.id);
        mark_hit(marks, unit.hex()?, unit.layer(), (lost > 0).then(|| format!("-{lost}")));
    }
    Some(fight.hex)
}

fn mark_strike(marks: &mut MapOverlay, view: &View, strike: &Strike) {
    if let Some(from) = strike.forces.first().and_then(|force| view.unit(force.unit?)?.hex()) {
        marks.tints.extend(from.line_to(strike.hex).into_iter().map(|hex| (hex, Tint::Path)));
    }
    let harm = StrikeSummary::of(view, strike).harm();
    mark_hit(marks, strike.hex, Layer::Surface, (harm > 0).then(|| format!("{harm}%")));
}

/// Tints a hex that was attacked, and replaces any note on that layer of it.
fn mark_hit(marks: &mut MapOverlay, hex: Hex, layer: Layer, label: Option<String>) {
    marks.tints.insert(hex, Tint::Target);
    marks.notes.retain(|note| (note.hex, note.layer) != (hex, layer));
    marks.notes.extend(label.map(|label| MapNote { layer, ..MapNote::new(hex, label) }));
}

/// The animations of an event, given the view before it.
pub fn effects_of(view: &View, event: &Event) -> Vec<MapEffect> {
    let place_of = |id| view.unit(id).and_then(|unit| Some((unit.hex()?, unit.layer())));
    let mut effects = Vec::new();
    match *event {
        Event::Fought(ref fight) => {
            let [attacker, defender] = [fight.attacker, Some(fight.defender)].map(|id| place_of(id?));
            for volley in &fight.volleys {
                let target = if volley.role == VolleyRole::Attack { defender } else { attacker };
                if let Some(((from, _), (to, _))) = volley.firer.and_then(place_of).zip(target) {
                    effects.push(MapEffect::Shot { from, to });
                }
            }
            let hurt = fight.attacker.into_iter().chain([fight.defender]).filter(|&id| fight.losses(id) > 0);
            effects.extend(hurt.filter_map(place_of).map(|(hex, layer)| MapEffect::Hit(hex, layer)));
        }
        Event::Strikes(StrikesEvent::Struck(ref strike)) => {
            let origin = strike.forces.first().and_then(|force| place_of(force.unit?));
            effects.extend(origin.map(|(from, _)| MapEffect::Shot { from, to: strike.hex }));
            effects.push(MapEffect::Hit(strike.hex, Layer::Surface));
        }
        Event::Bombed { hex, .. } | Event::Command(CommandEvent::HourFought { hex, .. }) => {
            effects.push(MapEffect::Hit(hex, Layer::Surface));
        }
        Event::Retreated { unit, hex: to } => {
            effects.extend(place_of(unit).map(|(from, _)| MapEffect::Retreat { from, to }))
        }
        Event::Removed { unit, fate: Fate::Destroyed | Fate::Surrendered | Fate::Crashed } => {
            effects.extend(place_of(unit).map(|(hex, layer)| MapEffect::Kill(hex, layer)));
        }
        Event::Captured { hex, ref nation, .. } => {
            let nation = view.scenario.catalog.nation_named(nation.as_str());
            let side = nation.and_then(|nation| view.scenario.side_of(nation));
            effects.extend(side.map(|side| MapEffect::Capture(hex, side)));
        }
        _ => {}
    }
    effects
}

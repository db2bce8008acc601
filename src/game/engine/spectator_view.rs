//! What a spectator of a game in progress is shown.
//!
//! A spectator may be one of the players under another name, so they are shown only what each side already knows.
//! That rules out the units that a side has merely spotted: their owner would learn that they are being watched.

use std::collections::BTreeSet;

use crate::content::schema::Class;
use crate::game::model::unit_index::UnitIndex;
use crate::game::{Game, Phase, Side, State, Unit, UnitId, View};

impl Game {
    /// The ground, the owners of places, and the units that are next to an enemy.
    ///
    /// It must be taken as a half-turn begins. Both sides have then just spotted, and every unit sees at least one
    /// hex, so each side knows that the other sees these units.
    pub(crate) fn spectator_view(&self) -> View {
        let views = Side::BOTH.map(|side| self.view(side));
        let mut state = public_state(views);
        let in_contact = views.map(units_in_contact);
        for &id in in_contact[0].intersection(&in_contact[1]) {
            // A unit's enemy does not know its stocks or its orders, so it is shown as its enemy sees it.
            let as_enemy = views.iter().find_map(|view| view.unit(id).filter(|unit| unit.side != view.side()));
            if let Some(unit) = as_enemy {
                state.unit_index.insert(Unit { formation: None, ..unit.clone() });
            }
        }
        View::omniscient(state)
    }
}

/// The state with no units, and with nothing that belongs to one side.
fn public_state([first, second]: [&View; 2]) -> State {
    let opening = State::new(first.scenario.clone());
    let mut places = opening.places;
    for (hex, place) in &mut places {
        if let (Some(one), Some(other)) = (first.places.get(hex), second.places.get(hex)) {
            place.owner = one.owner;
            if one.objective == other.objective {
                place.objective = one.objective;
            }
        }
    }
    // Every field is listed, so that a new one is not shown by accident.
    State {
        scenario: opening.scenario,
        board: opening.board,
        intel: opening.intel,
        places,
        turn: first.turn,
        date: first.date,
        weather: first.weather,
        last_turn: first.last_turn,
        phase: first.phase,
        active: first.active,
        outcome: first.outcome,
        resigned: first.resigned,
        fixed_weather: None,
        sides: Default::default(),
        losses: Vec::new(),
        last_hit_by: Default::default(),
        unit_index: UnitIndex::new(first.size()),
        logistics: Default::default(),
        command: Default::default(),
        navy: Default::default(),
        strikes: Default::default(),
        scenario_events: Default::default(),
        campaign: Default::default(),
        viewer: None,
    }
}

/// The units of both sides that this view shows on or next to the hex of an enemy. A submarine may be there unseen, so
/// it counts for nothing.
pub(crate) fn units_in_contact(view: &View) -> BTreeSet<UnitId> {
    let mut in_contact = BTreeSet::new();
    if view.phase != Phase::Battle {
        return in_contact;
    }
    let is_in_plain_sight = |unit: &Unit| unit.class() != Class::Submarine;
    for (unit, hex) in view.units_on_map(view.side()).filter(|(unit, _)| is_in_plain_sight(unit)) {
        for near in view.size().within(hex, 1) {
            for enemy in view.units_at(near).filter(|other| other.side != unit.side && is_in_plain_sight(other)) {
                in_contact.extend([unit.id, enemy.id]);
            }
        }
    }
    in_contact
}

//! The enemies that are out of sight and may still be where they were last seen.

use crate::content::UnitType;
use crate::content::schema::{Class, Domain};
use crate::game::{Sighting, State, Unit};

/// The type that the unit moved and fought as when it was seen.
fn last_seen_type<'a>(state: &'a State, sighting: &Sighting) -> Option<&'a UnitType> {
    let contact = &sighting.contact;
    let mount = if contact.mounted { contact.transport.as_ref() } else { None };
    let id = contact.embarked.as_ref().or(mount).unwrap_or(&contact.kind);
    state.scenario.catalog.unit_type(id.as_str()).map(|kind| &**kind)
}

impl State {
    /// In a view, the enemies that were lost from sight recently and whose hex has not been seen to be empty since.
    /// One that cannot move is never forgotten.
    pub fn remembered_enemies(&self) -> impl Iterator<Item = &Sighting> {
        self.sightings().filter(|sighting| self.may_still_be_there(sighting))
    }

    fn may_still_be_there(&self, sighting: &Sighting) -> bool {
        let Some(lost) = sighting.lost else { return false };
        let Some(kind) = last_seen_type(self, sighting) else { return false };
        let is_recent = self.turn <= lost.after(self.rules().spotting.memory);
        // A submarine may be hidden on a hex that is seen.
        if kind.class == Class::Submarine {
            return is_recent;
        }
        let is_gone = sighting.hex_seen_empty || self.sees(sighting.contact.hex);
        let is_immobile = kind.movement == 0 && sighting.contact.transport.is_none();
        !is_gone && (is_recent || is_immobile)
    }

    /// The remembered enemies that would ambush a unit which ran into them. Ships in port give way to land units.
    pub fn possible_ambushers(&self, mover: &Unit) -> impl Iterator<Item = &Sighting> {
        let layer = mover.layer();
        let drives_out_ships = mover.domain() == Domain::Land;
        self.remembered_enemies().filter(move |sighting| {
            let Some(kind) = last_seen_type(self, sighting) else { return false };
            kind.class.layer() == layer && !(drives_out_ships && kind.class.domain() == Domain::Sea)
        })
    }
}

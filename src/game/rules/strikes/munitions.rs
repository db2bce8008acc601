//! Scarce munitions, such as missiles. A side has only so many, and its units refill from that stock alone.

use super::arsenal::{add, share};
use super::{Arsenal, Counts, StrikesEvent};
use crate::content::schema::Id;
use crate::game::model::validate::ensure;
use crate::game::{ApplyError, Event, Side, Sim, State, Strength, Unit, UnitId};

/// The scarce rounds that the unit has room for. Magazines fill in step with its ordinary ammunition, so a unit that
/// is cut off gets none.
fn room(state: &State, unit: &Unit) -> Counts {
    let catalog = &state.scenario.catalog.weapon_catalog;
    let held = state.arsenal(unit);
    let mut room = Counts::new();
    for (id, most) in Arsenal::full(catalog, &unit.kind).rounds {
        if catalog.is_scarce(&id) {
            let due = share(most, unit.stocks.ammo.min(unit.kind.ammo), unit.kind.ammo);
            let due = share(due, unit.strength.0.min(Strength::FULL.0), Strength::FULL.0);
            room.insert(id.clone(), due.saturating_sub(held.held(&id)));
        }
    }
    room
}

/// At the end of a half-turn, the side's units refill their scarce magazines for as long as its stock lasts.
pub(in crate::game) fn rearm_from_stock(sim: &mut Sim, side: Side) {
    let armed = sim.state.units_on_map(side).filter(|(unit, _)| !unit.kind.weapons.is_empty());
    let armed: Vec<UnitId> = armed.map(|(unit, _)| unit.id).collect();
    for unit in armed {
        let mut rounds = room(&sim.state, sim.unit(unit));
        for (id, count) in &mut rounds {
            *count = sim.state.munitions_in_stock(side, id).min(*count);
        }
        rounds.retain(|_, count| *count > 0);
        if !rounds.is_empty() {
            sim.emit(Event::Strikes(StrikesEvent::Rearmed { unit, rounds }));
        }
    }
}

impl State {
    /// The scarce rounds of one kind that the side has not yet given to its units. A view knows only its own side's.
    pub fn munitions_in_stock(&self, side: Side, ammunition: &Id) -> u32 {
        self.strikes.munitions[side].get(ammunition).copied().unwrap_or(0)
    }

    pub(super) fn apply_rearming(&mut self, id: UnitId, rounds: &Counts) -> Result<(), ApplyError> {
        let unit = self.existing_unit(id)?;
        let side = unit.side;
        let nation = unit.nation;
        let mut arsenal = self.arsenal(unit).into_owned();
        for (ammunition, &count) in rounds {
            let in_stock = self.munitions_in_stock(side, ammunition);
            ensure(count <= in_stock, || format!("side {side} does not have {count} of `{ammunition}`"))?;
            self.strikes.munitions[side].insert(ammunition.clone(), in_stock - count);
            add(&mut arsenal.rounds, ammunition, count);
        }
        self.check_arsenal(&arsenal)?;
        self.strikes.record(side, nation).issue(&Arsenal { weapons: Counts::new(), rounds: rounds.clone() });
        self.strikes.arsenals[side].insert(id, arsenal);
        Ok(())
    }
}

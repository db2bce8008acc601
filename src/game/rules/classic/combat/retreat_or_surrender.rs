//! Whether a defender is beaten in an attack, and whether it then retreats or surrenders.
//!
//! A unit can also surrender when it is cut off (`logistics/isolation.rs`), when it loses an assault
//! (`command/assault_end.rs`), and when it is a ship caught in port (`classic/ships_in_port.rs`).

use super::Engagement;
use super::grades::PlacedUnit;
use super::sequence::FightState;
use crate::content::schema::{Cost, Layer, Trait};
use crate::game::rules::classic::{forced_moves, movement};
use crate::game::{Event, Fate, PaymentReason, Sim, State, Unit};
use crate::grid::{Direction, Hex};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retreat {
    To(Hex),
    Surrender,
}

/// Where a beaten defender would go. `None` if it has nowhere to go and never surrenders.
pub(super) fn choose(state: &State, from: PlacedUnit, at: PlacedUnit) -> Option<Retreat> {
    let attacker = from.unit;
    let defender = at.unit;
    // In a forecast the attacker may not yet stand where it will attack from.
    let vacated = |hex| state.stack(hex, Layer::Surface).all(|unit| unit.id == attacker.id);
    let has_room = |hex| Some(hex) != attacker.hex() && (vacated(hex) || state.has_room(hex, Layer::Surface, defender));
    let open = Direction::ALL.into_iter().filter_map(|direction| {
        let passable = movement::step_cost(state, defender.stats(), defender.side, at.hex, direction) != Cost::Barred;
        let hex = at.hex.neighbour(direction);
        (passable && defender.stats().movement > 0 && has_room(hex)).then_some(hex)
    });
    // Of the three hexes farthest from the attacker, the one straight behind is best.
    let behind = from.hex.direction_to(at.hex).map(|direction| at.hex.neighbour(direction));
    let preference = |&hex: &Hex| {
        let is_plain = !forced_moves::is_place_or_exit(state, defender, hex);
        (is_plain, hex.distance(from.hex), Some(hex) == behind, hex)
    };
    match open.max_by_key(preference) {
        Some(hex) => Some(Retreat::To(hex)),
        None if defender.kind.has(Trait::NeverSurrenders) => None,
        None => Some(Retreat::Surrender),
    }
}

impl FightState {
    /// What the defender is forced to do when the fight is over.
    pub fn retreat(&self, engagement: &Engagement) -> Option<Retreat> {
        let beaten = self.lead.is_some() && self.defender.strength.0 > 0 && self.defender.active().0 == 0;
        if beaten && self.attacker.active().0 > 0 { engagement.retreat } else { None }
    }
}

/// Removes the destroyed, and moves or removes a beaten defender. The units are as they were before the fight.
pub(super) fn remove_or_retreat(
    sim: &mut Sim,
    engagement: &Engagement,
    fight_state: &FightState,
    attacker: &Unit,
    defender: &Unit,
) {
    for (unit, left) in [(defender, fight_state.defender), (attacker, fight_state.attacker)] {
        if left.strength.0 == 0 {
            eliminate(sim, unit, Fate::Destroyed);
        }
    }
    match fight_state.retreat(engagement) {
        Some(Retreat::To(hex)) => forced_moves::retreat(sim, defender.id, hex),
        Some(Retreat::Surrender) => eliminate(sim, defender, Fate::Surrendered),
        None => {}
    }
}

/// Removes a unit and pays its enemy. One that never surrenders is destroyed instead.
pub(in crate::game) fn eliminate(sim: &mut Sim, victim: &Unit, fate: Fate) {
    let refuses_surrender = fate == Fate::Surrendered && victim.kind.has(Trait::NeverSurrenders);
    let fate = if refuses_surrender { Fate::Destroyed } else { fate };
    let rules = sim.state.rules();
    let bounty = victim.kind.cost * (u32::from(victim.stars(rules)) + 1) / u32::from(rules.prestige.kill_divisor);
    sim.emit(Event::Removed { unit: victim.id, fate });
    if bounty > 0 {
        sim.emit(Event::Paid { side: victim.side.enemy(), prestige: bounty as i32, reason: PaymentReason::Kill });
    }
}

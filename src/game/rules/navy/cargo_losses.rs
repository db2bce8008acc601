//! What becomes of troops and stock when their ship is hit or sunk.

use std::collections::BTreeSet;

use super::{MissionId, NavyEvent, ShippedGroup};
use crate::content::FormationId;
use crate::game::rules::classic::combat;
use crate::game::rules::command::CommandEvent;
use crate::game::rules::logistics::Goods;
use crate::game::{Event, Fate, Side, Sim, State, Strength, Unit};

/// The cargo loses the same fraction as the ship has lost of its strength `before`.
pub(super) fn share_losses(sim: &mut Sim, ship: &Unit, before: Strength) {
    let left = |amount: u64| amount * u64::from(ship.strength.0) / u64::from(before.0);
    for unit in sim.state.cargo(ship).into_iter().cloned().collect::<Vec<_>>() {
        match Strength(left(unit.strength.0.into()) as u16) {
            Strength(0) => combat::eliminate(sim, &unit, Fate::Destroyed),
            toe => sim.emit(NavyEvent::Drowned { unit: unit.id, toe }.into()),
        }
    }
    let freight = sim.state.ship_condition(ship.id).freight;
    let goods = freight.minus(Goods::from_fn(|good| left(freight[good])));
    if !goods.is_empty() {
        sim.emit(NavyEvent::FreightLost { ship: ship.id, goods }.into());
    }
}

/// Troops share the fate of a ship that has left play.
pub(super) fn remove_troops_of_lost_ships(sim: &mut Sim) {
    for side in Side::BOTH {
        for index in 0..sim.state.missions(side).len() {
            let state = &sim.state;
            let mission = &sim.state.missions(side)[index];
            let afloat = mission.sailing.afloat(state).into_iter().filter(|&(_, ship)| state.unit(ship).is_none());
            let doomed: Vec<_> = afloat.map(|(unit, ship)| (unit.clone(), ship)).collect();
            let formations: BTreeSet<_> =
                doomed.iter().flat_map(|(unit, _)| formations_led_from(state, &mission.parts, unit)).collect();
            let id = mission.id;
            for (unit, ship) in doomed {
                match sim.state.losses.iter().rfind(|loss| loss.unit == ship).map(|loss| loss.fate) {
                    Some(fate @ (Fate::Exited | Fate::Withdrawn)) => sim.emit(Event::Removed { unit: unit.id, fate }),
                    fate => combat::eliminate(sim, &unit, fate.unwrap_or(Fate::Destroyed)),
                }
            }
            for formation in formations {
                reform_formation(sim, side, id, formation);
            }
        }
    }
}

/// The formations that the unit's group stands for, which must re-form if that group is lost.
fn formations_led_from(state: &State, parts: &[ShippedGroup], unit: &Unit) -> Vec<FormationId> {
    let part = parts.iter().rfind(|part| part.units.contains(&unit.id)).filter(|part| part.own);
    let chain: Vec<FormationId> = state.formation_and_parents(unit.formation).map(|formation| formation.id).collect();
    let top = part.and_then(|part| chain.iter().position(|&id| Some(id) == part.formation));
    top.map_or(Vec::new(), |top| chain[..=top].to_vec())
}

/// Re-forms a formation around its largest surviving group. If that group had landed as a separate formation, it
/// rejoins.
fn reform_formation(sim: &mut Sim, side: Side, mission: MissionId, formation: FormationId) {
    let state = &sim.state;
    let members = |part: &ShippedGroup| part.units.iter().filter_map(|&id| state.unit(id)).collect::<Vec<_>>();
    let parts = state.mission(side, mission).into_iter().flat_map(|mission| &mission.parts);
    let related = parts.filter(|part| state.formation_and_parents(part.formation).any(|above| above.id == formation));
    let largest =
        related.min_by_key(|part| std::cmp::Reverse(members(part).iter().map(|unit| unit.men()).sum::<u32>()));
    let Some((part, &unit)) = largest.and_then(|part| Some((part, part.units.first()?))) else { return };

    let mut events: Vec<Event> = vec![NavyEvent::FormationRallied { formation, unit }.into()];
    let apart = state.mission(side, mission).is_some_and(|mission| mission.sailing.apart);
    let strays: Vec<&Unit> =
        members(part).into_iter().filter(|unit| apart && !state.is_under(unit, formation)).collect();
    events.extend(strays.iter().map(|unit| CommandEvent::Assigned { unit: unit.id, formation: part.formation }.into()));
    let groups: BTreeSet<FormationId> = strays.iter().filter_map(|unit| unit.formation).collect();
    sim.emit_all(events);
    for formation in groups {
        if sim.state.units_under(formation).next().is_none() {
            sim.emit(CommandEvent::Dissolved { formation }.into());
        }
    }
}

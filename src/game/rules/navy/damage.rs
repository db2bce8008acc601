//! The effects that go with a ship's loss of strength.

use super::{NavyEvent, cargo_losses};
use crate::content::schema::{EffectDef, Id, RatingPenalty};
use crate::dice::Dice;
use crate::game::rules::classic::combat;
use crate::game::{Fate, Side, Sim, State, Unit, UnitId};

/// The effects that a ship suffers from, the oldest first. A view knows them of spotted enemies too.
pub fn damage_effects<'a>(state: &'a State, ship: &Unit) -> impl Iterator<Item = &'a Id> + use<'a> {
    let own = state.ship_condition(ship.id).hits.iter().map(|hit| &hit.effect);
    let seen = state.visible_state(ship.id).into_iter().flat_map(|seen| &seen.damage);
    own.chain(seen)
}

fn effects<'a>(state: &'a State, ship: &Unit) -> impl Iterator<Item = &'a EffectDef> + use<'a> {
    damage_effects(state, ship).filter_map(|id| state.rules().damage.effects.get(id))
}

pub(super) fn can_suffer(ship: &Unit, effect: &EffectDef) -> bool {
    effect.classes.is_empty() || effect.classes.contains(&ship.kind.class)
}

/// The sum of the penalties of a ship's damage effects.
pub fn handicap(state: &State, ship: &Unit) -> RatingPenalty {
    effects(state, ship).fold(RatingPenalty::default(), |sum, EffectDef { costs, .. }| RatingPenalty {
        movement: sum.movement.saturating_add(costs.movement),
        attack: sum.attack.saturating_add(costs.attack),
        naval_attack: sum.naval_attack.saturating_add(costs.naval_attack),
        defence: sum.defence.saturating_add(costs.defence),
        initiative: sum.initiative.saturating_add(costs.initiative),
        spotting: sum.spotting.saturating_add(costs.spotting),
    })
}

/// A unit's movement points, less what damage has cost it.
pub fn speed(state: &State, unit: &Unit) -> u8 {
    let listed = unit.stats().movement;
    listed.saturating_sub(handicap(state, unit).movement).max(state.rules().damage.least_movement.min(listed))
}

/// In percent.
pub fn flooding(state: &State, ship: &Unit) -> u32 {
    effects(state, ship).map(|effect| u32::from(effect.flooding)).sum()
}

/// Rolls an effect for each lost strength point, from those that the ship can still suffer.
fn draw(state: &State, ship: &Unit, points: u8, dice: &mut Dice) -> Vec<Id> {
    let mut drawn: Vec<Id> = Vec::new();
    for _ in 0..points {
        let suffered = state.ship_condition(ship.id).hits.iter().map(|hit| &hit.effect).chain(&drawn);
        let open = state.rules().damage.effects.iter().filter(|&(id, effect)| {
            can_suffer(ship, effect)
                && effect.most.is_none_or(|most| suffered.clone().filter(|&other| other == id).count() < most.into())
        });
        let lots: Vec<&Id> = open.flat_map(|(id, effect)| std::iter::repeat_n(id, effect.weight.into())).collect();
        drawn.extend(dice.pick(&lots).map(|&id| id.clone()));
    }
    drawn
}

/// Rolls damage effects for each ship whose strength has changed since the last check, whatever changed it.
pub(super) fn roll_new_damage(sim: &mut Sim) {
    let state = &sim.state;
    let ships = state
        .navy
        .ships
        .iter()
        .filter_map(|(&id, condition)| Some((state.unit(id)?, condition.strength_at_last_check)));
    let changed = ships.filter(|(ship, before)| ship.strength != *before).map(|(ship, before)| (ship.clone(), before));
    for (ship, before) in changed.collect::<Vec<_>>() {
        let effects = draw(&sim.state, &ship, before.points().saturating_sub(ship.strength_points()), &mut sim.dice);
        sim.emit(NavyEvent::ShipDamaged { ship: ship.id, toe: ship.strength, effects }.into());
        if flooding(&sim.state, &ship) >= 100 {
            combat::eliminate(sim, &ship, Fate::Destroyed);
        } else if ship.strength < before {
            cargo_losses::share_losses(sim, &ship, before);
        }
    }
}

/// Ends the effects on a side's ships that need no repair.
pub(super) fn end_temporary_effects(sim: &mut Sim, side: Side) {
    let state = &sim.state;
    let table = &sim.state.rules().damage.effects;
    let trimmed = |ship: UnitId| {
        let is_temporary = |id: &Id| table.get(id).is_some_and(|effect| effect.repair.is_none());
        let effects: Vec<Id> =
            state.ship_condition(ship).hits.iter().map(|hit| hit.effect.clone()).filter(is_temporary).collect();
        (!effects.is_empty()).then(|| NavyEvent::ShipTrimmed { ship, effects }.into())
    };
    let own = state.navy.ships.iter().filter(|(_, condition)| condition.side == side);
    sim.emit_all(own.filter_map(|(&ship, _)| trimmed(ship)).collect::<Vec<_>>());
}

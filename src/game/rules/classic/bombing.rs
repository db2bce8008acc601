//! The bombing of places, and what level bombers do to a unit besides their volley.

use super::spotting;
use crate::content::schema::{Class, Feature, Layer};
use crate::game::engine::refusal::require;
use crate::game::{Event, PaymentReason, Prestige, Refusal, Sim, State, Stocks, Unit, UnitId};
use crate::grid::Hex;

/// A bomber's effect in percent, when this many of its strength points get through.
pub fn effect(state: &State, bomber: &Unit, points: u8) -> u8 {
    let rules = state.rules();
    let power =
        u32::from(bomber.kind.bombing) + u32::from(rules.fire.bombing_per_star) * u32::from(bomber.stars(rules));
    (power * u32::from(points) / 10).min(100) as u8
}

/// What is left of a bombed unit's stocks.
pub(super) fn stocks_after_bombing(stocks: Stocks, effect: u8) -> Stocks {
    let left = |held: u16| held - (u32::from(held) * u32::from(effect) / 100) as u16;
    Stocks { fuel: left(stocks.fuel), ammo: left(stocks.ammo) }
}

pub(in crate::game) fn check(state: &State, unit: &Unit, hex: Hex) -> Result<(), Refusal> {
    require(unit.class() == Class::LevelBomber, Refusal::NotABomber)?;
    require(!unit.fired, Refusal::AlreadyFired)?;
    require(unit.stocks.ammo > 0, Refusal::NoAmmo)?;
    require(!state.weather.sky.is_precipitation(), Refusal::Grounded)?;
    let enemy = unit.side.enemy();
    let objective = state.places.get(&hex).is_some_and(|place| place.objective && place.side() == Some(enemy));
    require(
        objective || state.owns(enemy, hex, Feature::City) || state.owns(enemy, hex, Feature::Airfield),
        Refusal::NothingToBomb,
    )?;
    require(state.enemy_at(hex, Layer::Surface, unit.side).is_none(), Refusal::Garrisoned)
}

pub(in crate::game) fn bomb(sim: &mut Sim, id: UnitId) {
    spotting::reveal(sim, id);
    let state = &sim.state;
    let unit = sim.unit(id).clone();
    let hex = unit.hex().expect("a bomber is on the map");
    let owner = unit.side.enemy();
    let effect = effect(state, &unit, unit.strength_points());
    let objective = state.places[&hex].objective;
    // The lock is counted in the owner's half-turns. The first side has already had this turn's, so it waits one turn
    // more.
    let opens =
        state.turn.after(state.rules().reinforcement.lock_turns).after(u8::from(owner == state.scenario.first_side()));
    let prestige_penalty = Prestige(effect.into()).min(state.sides[owner].prestige);

    let wrecked = !objective && sim.dice.percent(effect);
    sim.emit(Event::Bombed { hex, effect, wrecked, opens });
    if objective {
        sim.emit(Event::charged(owner, prestige_penalty, PaymentReason::Bombing));
    }
    sim.emit(Event::expended(id, Stocks { ammo: unit.stocks.ammo - 1, ..unit.stocks }));
    sim.emit(Event::fired(&unit));
}

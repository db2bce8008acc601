//! Who may fire at whom.

use crate::content::schema::{Class, Layer, Target, Trait};
use crate::game::engine::refusal::require;
use crate::game::rules::interactions;
use crate::game::{Refusal, State, Unit};
use crate::grid::Hex;

/// How far a unit's fire carries against a layer. 0 is its own hex alone.
pub fn reach(firer: &Unit, layer: Layer) -> u32 {
    let range = u32::from(firer.stats().range);
    match (firer.layer(), layer) {
        (Layer::Air, Layer::Surface) => 0,
        (Layer::Air, Layer::Air) => 1,
        (Layer::Surface, Layer::Air) => range,
        (Layer::Surface, Layer::Surface) => range.max(1),
    }
}

/// Whether `firer` has the means to hurt `target`, at whatever distance.
pub(super) fn check_weapon(state: &State, firer: &Unit, target: &Unit) -> Result<(), Refusal> {
    let stats = firer.stats();
    let kind = target.stats().target;
    let armed = stats.attack.against(kind) > 0 && (firer.class() != Class::Submarine || kind == Target::Naval);
    require(armed, Refusal::NoWeapon(kind))?;
    let hunts = state.rules().class(stats.class).hunts_submarines || stats.has(Trait::HuntsSubmarines);
    require(target.class() != Class::Submarine || hunts, Refusal::Submerged)?;
    require(firer.stocks.ammo > 0, Refusal::NoAmmo)?;
    let involves_aircraft = firer.layer() == Layer::Air || target.layer() == Layer::Air;
    require(!(involves_aircraft && state.weather.sky.is_precipitation()), Refusal::Grounded)
}

pub(super) fn can_reply(state: &State, defender: &Unit, attacker: &Unit, distance: u32) -> bool {
    let guns = defender.class().is_artillery() || attacker.class().is_artillery();
    check_weapon(state, defender, attacker).is_ok()
        && distance <= reach(defender, attacker.layer())
        && !(guns && distance > 1)
}

pub(in crate::game) fn check_ready(state: &State, unit: &Unit) -> Result<(), Refusal> {
    require(!unit.fired, Refusal::AlreadyFired)?;
    require(!unit.is_carried(), Refusal::Carried)?;
    require(!unit.moved_before_firing(state.rules()), Refusal::MovedFirst)
}

/// Whether `attacker`, in its current position, may start a fight with `target`.
pub fn check_attack(state: &State, attacker: &Unit, target: &Unit) -> Result<(), Refusal> {
    check_ready(state, attacker)?;
    check_weapon(state, attacker, target)?;
    let kind = target.stats().target;
    require(!attacker.stats().only_returns_fire(state.rules(), kind), Refusal::ReturnFireOnly(kind))?;
    let from = attacker.hex().ok_or(Refusal::OffMap(attacker.id))?;
    let distance = from.distance(target.hex().ok_or(Refusal::OffMap(target.id))?);
    let reach = reach(attacker, target.layer());
    interactions::check_needs_no_assault(state, attacker, target, distance)?;
    require(distance <= reach, if reach == 0 { Refusal::NotOverhead } else { Refusal::OutOfRange { distance, reach } })
}

/// Every enemy that `attacker` could attack from where it is.
pub fn targets<'a>(state: &'a State, attacker: &'a Unit) -> impl Iterator<Item = &'a Unit> {
    let from = if check_ready(state, attacker).is_ok() { attacker.hex() } else { None };
    let near = from.into_iter().flat_map(move |from| {
        [Layer::Surface, Layer::Air].into_iter().flat_map(move |layer| {
            from.within(reach(attacker, layer)).filter_map(move |hex| state.opponent_at(hex, layer, attacker))
        })
    });
    near.filter(move |target| check_attack(state, attacker, target).is_ok())
}

/// The unit that an order to attack `hex` means.
pub(in crate::game) fn choose_target<'a>(
    state: &'a State,
    attacker: &Unit,
    hex: Hex,
    air: bool,
) -> Result<&'a Unit, Refusal> {
    let layers: &[Layer] = if air { &[Layer::Air] } else { &[Layer::Surface, Layer::Air] };
    let mut first_refusal = None;
    for &layer in layers {
        let Some(enemy) = state.opponent_at(hex, layer, attacker) else { continue };
        match check_attack(state, attacker, enemy) {
            Ok(()) => return Ok(enemy),
            Err(refusal) => first_refusal = first_refusal.or(Some(refusal)),
        }
    }
    Err(first_refusal.unwrap_or(Refusal::NoTarget(hex)))
}

//! A unit's logistics values. Each comes from the unit's entry in the scenario, or else its type, or else the rules.

use strum::VariantArray;

use super::{Good, Goods};
use crate::content::schema::{Bands, Carrier, Class, Domain, Priority, StoreRole, System, UnitDef};
use crate::game::{State, Strength, Unit};

/// How many units of `Strength` one unit of `Goods::replacements` is worth.
pub(super) const STRENGTH_STEP: u16 = Strength::POINT / Goods::POINT as u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StoreStats {
    pub role: StoreRole,
    pub maximum: Goods,
    pub rate: Goods,
}

impl StoreStats {
    pub fn holds(&self, good: Good) -> bool {
        self.role == StoreRole::SupplyHead || (self.role == StoreRole::Dump) == (good == Good::Fuel)
    }
}

pub fn is_on(state: &State) -> bool {
    state.scenario.has(System::Logistics)
}

/// Whether logistics, not the classic rules, supplies the unit as it now travels.
pub fn is_served(state: &State, unit: &Unit) -> bool {
    is_on(state) && unit.domain() == Domain::Land
}

pub(super) fn is_headquarters(unit: &Unit) -> bool {
    unit.kind.is(Class::Headquarters)
}

fn scenario_value<T>(state: &State, unit: &Unit, key: impl Fn(&UnitDef) -> Option<T>) -> Option<T> {
    key(&state.placement(unit.id)?.def)
}

pub fn store(state: &State, unit: &Unit) -> Option<StoreStats> {
    let usual = unit.kind.store?;
    let maximum = scenario_value(state, unit, |def| def.maximum).unwrap_or(usual.maximum);
    let rate = scenario_value(state, unit, |def| def.rate).or(usual.rate).unwrap_or(maximum);
    let store = StoreStats { role: usual.role, maximum: maximum.into(), rate: rate.into() };
    let maximum = Goods::from_fn(|good| if store.holds(good) { store.maximum[good] } else { 0 });
    Some(StoreStats { maximum, ..store })
}

pub fn bands(state: &State, unit: &Unit) -> Bands {
    scenario_value(state, unit, |def| def.bands).or(unit.kind.bands).unwrap_or(state.rules().logistics.bands)
}

/// What carries the supplies of a headquarters or store.
pub fn carrier(state: &State, unit: &Unit) -> Carrier {
    let side = state.scenario.side(unit.side);
    let pooled = |carrier: &Carrier| side.pool(*carrier).is_some_and(|pool| pool.count > 0);
    let usual = [Carrier::Trucks].iter().chain(Carrier::VARIANTS).copied().find(pooled);
    scenario_value(state, unit, |def| def.convoys).or(unit.kind.convoys).or(usual).unwrap_or(Carrier::Trucks)
}

/// Troop quality, from 1 to 10.
pub fn quality(state: &State, unit: &Unit) -> u8 {
    scenario_value(state, unit, |def| def.quality).or(unit.kind.quality).unwrap_or(state.rules().isolation.quality)
}

/// What the unit needs to be at full strength and supply. Strength is rounded up to whole points.
pub(super) fn shortfall(unit: &Unit) -> Goods {
    let full = unit.capacity();
    let held = unit.stocks;
    let strength = Strength(Strength::FULL.0.saturating_sub(unit.strength.0)).points().into();
    let points = [full.ammo.saturating_sub(held.ammo), full.fuel.saturating_sub(held.fuel), strength];
    Goods::from_fn(|good| u64::from(points[good as usize]) * Goods::POINT)
}

/// What the unit would ask for if supply were planned now.
pub fn demand(state: &State, unit: &Unit) -> Goods {
    let rules = &state.rules().logistics;
    let account = state.account(unit);
    let lacks = shortfall(unit);
    if account.priority == Priority::Off {
        return Goods::default();
    }
    let share = |capacity: u16| u64::from(capacity) * Goods::POINT * u64::from(rules.most_asked) / 100;
    let strength = account.request.map_or(0, |_| u64::from(rules.most_replacements) * Goods::POINT);
    let most = Goods { supply: share(unit.capacity().ammo), fuel: share(unit.capacity().fuel), replacements: strength };
    Goods::from_fn(|good| lacks[good].min(most[good]))
}

//! Aircraft: where they refuel, and where they fly.

use super::goals;
use crate::ai::analysis::distances::{GoalRoute, RouteMode};
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::TacticalRole;
use crate::ai::analysis::weights;
use crate::content::schema::{Class, Feature, Layer};
use crate::game::Unit;
use crate::game::rules::classic::movement::{self, Reach};
use crate::grid::Hex;

/// The airfields and carriers where one aircraft can refuel.
pub struct AirBases {
    /// Each base, with the distance from which an aircraft can use it.
    bases: Vec<(Hex, u32)>,
    /// The bases that should still be held next turn, or all of them if none is safe.
    safe: Vec<(Hex, u32)>,
}

impl AirBases {
    /// Only this many bases are considered, the nearest first.
    const KEPT: usize = 6;

    pub fn of(overview: &BattleOverview, unit: &Unit, here: Hex) -> Self {
        let rules = overview.view.rules();
        let airfields = goals::owned_places(overview, Feature::Airfield).into_iter();
        let mut bases: Vec<_> = airfields.map(|(hex, _)| (hex, rules.supply.base_reach.into())).collect();
        if rules.class(unit.class()).carrier_based {
            let carriers = overview.army.iter().filter(|ship| ship.class() == Class::Carrier).filter_map(|it| it.hex());
            // A carrier has room for one aircraft, so one that is in use does not count.
            bases.extend(carriers.filter(|&hex| overview.view.has_room(hex, Layer::Air, unit)).map(|hex| (hex, 0)));
        }
        bases.sort_unstable_by_key(|&(hex, _)| (hex.distance(here), hex));
        bases.truncate(Self::KEPT);
        let mut safe = bases.clone();
        safe.retain(|&(hex, _)| overview.friends_on(hex, unit).next().is_some() || !overview.is_threatened(hex));
        Self { safe: if safe.is_empty() { bases.clone() } else { safe }, bases }
    }

    fn distance(&self, from: Hex) -> Option<u32> {
        self.safe.iter().map(|&(hex, reach)| hex.distance(from).saturating_sub(reach)).min()
    }

    pub fn can_refuel_at(&self, hex: Hex) -> bool {
        self.bases.iter().any(|&(base, reach)| base.distance(hex) <= reach)
    }

    /// What ending the turn on `hex` is worth for the aircraft's fuel and ammunition.
    pub fn worth(&self, overview: &BattleOverview, unit: &Unit, reach: &Reach, hex: Hex) -> f64 {
        let view = overview.view;
        let Some(home) = self.distance(hex) else { return 0.0 };
        let blocked = || view.enemies_around(hex, Layer::Air, unit.side) >= view.rules().supply.blocking_enemies;
        if self.can_refuel_at(hex) && !blocked() {
            let full = unit.capacity();
            let missing = |held: u16, full: u16| f64::from(full.saturating_sub(held)) / f64::from(full.max(1));
            return weights::AT_BASE * missing(unit.stocks.fuel, full.fuel).max(missing(unit.stocks.ammo, full.ammo));
        }
        if !unit.burns_fuel() {
            return 0.0;
        }
        let needed = home + weights::FUEL_RESERVE;
        if u32::from(unit.stocks.fuel) >= needed + u32::from(unit.stats().movement) {
            return 0.0;
        }
        let idle = || unit.stocks.fuel - movement::fuel_burnt(view, unit, 0);
        let left = reach.unit_after_move(view, hex).map_or_else(idle, |unit| unit.stocks.fuel);
        -weights::FUEL_SHORT * f64::from(needed.saturating_sub(left.into()))
    }
}

/// The route to a base, if the aircraft needs repairs, fuel or ammunition, or the weather keeps it from attacking.
pub fn route_to_base(overview: &BattleOverview, unit: &Unit, here: Hex) -> Option<GoalRoute> {
    let view = overview.view;
    if unit.strength_points() <= weights::BADLY_DAMAGED && overview.prestige() >= unit.kind.cost / 10 {
        let mut airfields = goals::owned_places(overview, Feature::Airfield);
        airfields.retain(|&(hex, _)| view.has_room(hex, Layer::Air, unit));
        if let Some(route) = goals::best_route(overview, RouteMode::Flying, here, airfields) {
            return Some(route);
        }
    }

    let bases = AirBases::of(overview, unit, here);
    let fuel_needed = bases.distance(here).unwrap_or(0) + u32::from(unit.stats().movement) + weights::FUEL_RESERVE;
    let needs_fuel = unit.burns_fuel() && u32::from(unit.stocks.fuel) < fuel_needed.min(unit.capacity().fuel.into());
    let needs_ammo = unit.stocks.ammo == 0 && unit.capacity().ammo > 0;
    let must_land = needs_fuel || needs_ammo || view.weather.sky.is_precipitation();
    if !must_land {
        return None;
    }
    let goals = bases.bases.iter().map(|&(hex, _)| (hex, 0)).collect();
    goals::best_route(overview, RouteMode::Flying, here, goals)
}

/// The route to the first of these that applies: a base that it needs, an assigned goal, a target, or the front.
pub fn aircraft_route(overview: &BattleOverview, unit: &Unit, here: Hex) -> Option<GoalRoute> {
    let fly_to = |goals| goals::best_route(overview, RouteMode::Flying, here, goals);
    if let Some(route) = route_to_base(overview, unit, here) {
        return Some(route);
    }
    if let Some(route) = fly_to(goals::assigned_goals(overview, unit)) {
        return Some(route);
    }

    if let Some(route) = route_to_enemy_airlift(overview, unit, here) {
        return Some(route);
    }
    let layer = if TacticalRole::of(unit) == TacticalRole::Fighter { Layer::Air } else { Layer::Surface };
    let mut targets = Vec::new();
    for &(enemy, hex) in &overview.enemies {
        if enemy.layer() == layer && overview.would_attack(unit, enemy) {
            targets.push((hex, 0));
        }
    }
    fly_to(targets).or_else(|| fly_to(goals::unit_goals(overview, unit, here)))
}

/// A fighter's route to where the enemy's transports land.
pub fn route_to_enemy_airlift(overview: &BattleOverview, unit: &Unit, here: Hex) -> Option<GoalRoute> {
    if TacticalRole::of(unit) != TacticalRole::Fighter {
        return None;
    }
    let goals = overview.view.enemy_airlifts(overview.side).map(|hex| (hex, 0)).collect();
    goals::best_route(overview, RouteMode::Flying, here, goals)
}

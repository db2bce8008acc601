//! Aircraft: finding work, and getting home.

use super::goals;
use crate::ai::analysis::distances::{GoalRoute, RouteMode};
use crate::ai::analysis::role::TacticalRole;
use crate::ai::analysis::situation::Situation;
use crate::ai::analysis::weights;
use crate::content::schema::{Class, Feature, Layer};
use crate::game::Unit;
use crate::game::rules::classic::movement::{self, Reach};
use crate::grid::Hex;

/// Where one aircraft can refuel.
pub struct AirBases {
    /// Each base, and how near to it is near enough.
    bases: Vec<(Hex, u32)>,
    /// Those that should still be there next turn, or all if none is safe.
    safe: Vec<(Hex, u32)>,
}

impl AirBases {
    /// The nearest are enough to plan a move by.
    const KEPT: usize = 6;

    pub fn of(situation: &Situation, unit: &Unit, here: Hex) -> Self {
        let rules = situation.view.rules();
        let airfields = goals::owned_places(situation, Feature::Airfield).into_iter();
        let mut bases: Vec<_> = airfields.map(|(hex, _)| (hex, rules.supply.base_reach.into())).collect();
        if rules.class(unit.class()).carrier_based {
            let carriers =
                situation.army.iter().filter(|ship| ship.class() == Class::Carrier).filter_map(|it| it.hex());
            // A deck has room for one, so another's is no refuge.
            bases.extend(carriers.filter(|&hex| situation.view.has_room(hex, Layer::Air, unit)).map(|hex| (hex, 0)));
        }
        bases.sort_unstable_by_key(|&(hex, _)| (hex.distance(here), hex));
        bases.truncate(Self::KEPT);
        let mut safe = bases.clone();
        safe.retain(|&(hex, _)| situation.friends_on(hex, unit).next().is_some() || !situation.is_threatened(hex));
        Self { safe: if safe.is_empty() { bases.clone() } else { safe }, bases }
    }

    fn distance(&self, from: Hex) -> Option<u32> {
        self.safe.iter().map(|&(hex, reach)| hex.distance(from).saturating_sub(reach)).min()
    }

    pub fn can_refuel_at(&self, hex: Hex) -> bool {
        self.bases.iter().any(|&(base, reach)| base.distance(hex) <= reach)
    }

    /// What ending the turn on `hex` is worth for the sake of fuel and ammunition.
    pub fn worth(&self, situation: &Situation, unit: &Unit, reach: &Reach, hex: Hex) -> f64 {
        let view = situation.view;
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

/// The way to a base, for an aircraft that must go there.
pub fn route_to_base(situation: &Situation, unit: &Unit, here: Hex) -> Option<GoalRoute> {
    let towards = |goals| goals::best_route(situation, RouteMode::Flying, here, goals);
    let bases = AirBases::of(situation, unit, here);
    let sortie = bases.distance(here).unwrap_or(0) + u32::from(unit.stats().movement) + weights::FUEL_RESERVE;
    let dry = unit.burns_fuel() && u32::from(unit.stocks.fuel) < sortie.min(unit.capacity().fuel.into());
    let mauled = unit.strength_points() <= weights::BADLY_DAMAGED && situation.prestige() >= unit.kind.cost / 10;
    let mut airfields = if mauled { goals::owned_places(situation, Feature::Airfield) } else { Vec::new() };
    airfields.retain(|&(hex, _)| situation.view.has_room(hex, Layer::Air, unit));
    let grounded = dry || unit.stocks.ammo == 0 || situation.view.weather.sky.is_precipitation();
    towards(airfields).or_else(|| towards(bases.bases.iter().filter(|_| grounded).map(|&(hex, _)| (hex, 0)).collect()))
}

/// Home if it must, else to the nearest prey, else to the front.
pub fn aircraft_route(situation: &Situation, unit: &Unit, here: Hex) -> Option<GoalRoute> {
    let towards = |goals| goals::best_route(situation, RouteMode::Flying, here, goals);

    let layer = if TacticalRole::of(unit) == TacticalRole::Fighter { Layer::Air } else { Layer::Surface };
    let prey =
        situation.enemies.iter().filter(|(enemy, _)| enemy.layer() == layer && situation.would_attack(unit, enemy));
    route_to_base(situation, unit, here)
        .or_else(|| towards(goals::exits(situation, unit)))
        .or_else(|| towards(prey.map(|&(_, hex)| (hex, 0)).collect()))
        .or_else(|| towards(goals::unit_goals(situation, unit, here)))
}

//! Troops that travel by sea or air: embarking, the journey, and disembarking.

use super::directives::{Directive, DirectiveKind};
use super::goals;
use super::hex_value::HexAppraiser;
use crate::ai::analysis::distances::{GoalRoute, RouteMode};
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::{best, weights};
use crate::content::schema::{Feature, Layer, Trait};
use crate::game::rules::classic::movement;
use crate::game::rules::navy;
use crate::game::{Order, Unit};
use crate::grid::Hex;

/// The route to a port or airfield where a unit that cannot walk to any goal could embark for one.
pub fn route_to_embark(overview: &BattleOverview, unit: &Unit, here: Hex) -> Option<GoalRoute> {
    let side = overview.view.scenario.side(overview.side);
    let mut places = super::navy::embarkation_ports(overview);
    let can_fly = side.air_transports.is_some() && unit.kind.has(Trait::AirTransport) && unit.transport.is_none();
    if can_fly && flight_route(overview, unit, here).is_some() {
        places.extend(goals::owned_places(overview, Feature::Airfield));
    }
    places.extend(pool_ship_harbours(overview, unit, here));
    goals::overland_route(overview, unit, here, places)
}

/// The side's ports and cities from which a ship of its transport pool could take the unit to a goal.
fn pool_ship_harbours(overview: &BattleOverview, unit: &Unit, here: Hex) -> Vec<goals::RankedGoal> {
    let view = overview.view;
    if !unit.kind.has(Trait::SeaTransport) || navy::is_on(view) {
        return Vec::new();
    }
    let Some(pool) = &view.scenario.side(overview.side).sea_transports else { return Vec::new() };
    let Some(ship) = view.scenario.catalog.unit_type(pool.kind.as_str()) else { return Vec::new() };

    let destinations = goals::unit_goals(overview, unit, here);
    let mode = RouteMode::Afloat(ship, Some(&unit.kind));
    let can_sail_from = |hex| {
        movement::can_stand(view, ship, hex) && goals::best_route(overview, mode, hex, destinations.clone()).is_some()
    };
    // With no ship free, the penalty makes an airfield the better choice.
    let penalty = if view.sides[overview.side].sea_transports == 0 { weights::TO_WAIT } else { 0 };

    let mut places = goals::owned_places(overview, Feature::Port);
    places.extend(goals::owned_places(overview, Feature::City));
    places.retain(|&(hex, _)| view.size().around(hex).any(can_sail_from));
    places.into_iter().map(|(hex, _)| (hex, penalty)).collect()
}

/// The order to embark, for a unit that has reached the end of `route_to_embark`.
pub fn embark(overview: &BattleOverview, unit: &Unit, here: Hex) -> Option<Order> {
    let order = Order::Embark { unit: unit.id };
    let stranded = overview.view.check(&order).is_ok() && goals::march_route(overview, unit, here).is_none();
    (stranded && route_to_embark(overview, unit, here)?.goal == here).then_some(order)
}

/// The route of a unit that is aboard a ship or an aircraft.
pub fn passenger_route(overview: &BattleOverview, unit: &Unit, here: Hex) -> Option<GoalRoute> {
    match unit.layer() {
        Layer::Air => flight_route(overview, unit, here),
        Layer::Surface => {
            let travel = RouteMode::Afloat(unit.stats(), Some(&unit.kind));
            goals::best_route(overview, travel, here, goals::unit_goals(overview, unit, here))
        }
    }
}

/// Paratroops fly to the goal itself. Other units fly to a free airfield from which they can walk to a goal.
fn flight_route(overview: &BattleOverview, unit: &Unit, here: Hex) -> Option<GoalRoute> {
    let view = overview.view;
    let has_landing_zone = Directive::of(overview, unit).is_some_and(|it| it.kind == DirectiveKind::Land);
    let goals = if unit.kind.has(Trait::Paradrop) || has_landing_zone {
        goals::unit_goals(overview, unit, here)
    } else {
        let airfields = goals::owned_places(overview, Feature::Airfield).into_iter().map(|(hex, _)| hex);
        let free = airfields.filter(|&hex| view.has_room(hex, Layer::Surface, unit));
        free.filter_map(|hex| Some((hex, goals::march_route(overview, unit, hex)?.length))).collect()
    };
    goals::best_route(overview, RouteMode::Flying, here, goals)
}

/// What it is worth to a loaded ship to stop on `hex`, for the landing that it could make from there.
pub fn beach_worth(overview: &BattleOverview, unit: &Unit, route: &GoalRoute, hex: Hex) -> f64 {
    let view = overview.view;
    let open = |shore| movement::can_stand(view, &unit.kind, shore) && view.enemy_troops_at(shore, unit.side).is_none();
    let on_course = unit.layer() == Layer::Surface && route.remaining(hex) < route.length + weights::LANDING_SLACK;
    let walk = |shore| overview.distances.route(view, RouteMode::Overland(&unit.kind), shore, route.goal);
    let leads_on = |shore| route.remaining(shore) < route.remaining(hex) && walk(shore).is_some();
    f64::from(on_course && view.size().around(hex).any(|shore| open(shore) && leads_on(shore))) * weights::BEACH
}

/// The best order to land or jump, if the unit's transport has brought it near enough to its goal.
pub fn disembark(overview: &BattleOverview, unit: &Unit, here: Hex) -> Option<Order> {
    unit.embarked.as_ref()?;
    let view = overview.view;
    let route = passenger_route(overview, unit, here)?;
    let directive = Directive::of(overview, unit);
    if directive.as_ref().is_some_and(|it| it.kind == DirectiveKind::Wait) {
        return None;
    }
    let landing_zone = directive.filter(|it| it.kind == DirectiveKind::Land);
    let options = view.size().within(here, 1).filter_map(|hex| {
        let land = Order::Land { unit: unit.id, hex };
        let (order, is_near_enough) = match unit.layer() {
            Layer::Surface => (land, route.remaining(hex) < route.length + weights::LANDING_SLACK),
            Layer::Air if unit.kind.has(Trait::Paradrop) => {
                (Order::Jump { unit: unit.id, hex }, route.remaining(hex) <= weights::DROP_ZONE)
            }
            Layer::Air => (land, hex == route.goal),
        };
        let is_near_enough = landing_zone.as_ref().map_or(is_near_enough, |zone| zone.is_landing_site(hex));
        if !is_near_enough || view.check(&order).is_err() {
            return None;
        }

        let march = goals::march_route(overview, unit, hex)?;
        let turns = f64::from(march.length) / f64::from(unit.kind.movement.max(1));
        let mut ashore = Unit { embarked: None, ..unit.clone() };
        ashore.relocate(hex);
        let hex_worth = HexAppraiser::new(overview, &ashore, here, None).worth(hex, false);
        Some((hex_worth - overview.stance_weights.progress * turns, order))
    });
    best(options).map(|(_, order)| order)
}

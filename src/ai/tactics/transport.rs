//! Troops that travel by sea or air: boarding, the passage and getting off.

use super::goals;
use super::hex_value::HexAppraiser;
use crate::ai::analysis::distances::{GoalRoute, RouteMode};
use crate::ai::analysis::situation::Situation;
use crate::ai::analysis::{best, weights};
use crate::content::schema::{Feature, Layer, Trait};
use crate::game::rules::classic::movement;
use crate::game::{Order, Unit};
use crate::grid::Hex;

/// The way to a place where a unit that cannot walk to any goal could board for one.
pub fn route_to_embark(situation: &Situation, unit: &Unit, here: Hex) -> Option<GoalRoute> {
    let view = situation.view;
    let def = situation.view.scenario.side(situation.side);
    let mut places = super::navy::embarkation_ports(situation);
    let flies = def.air_transports.is_some() && unit.kind.has(Trait::AirTransport) && unit.transport.is_none();
    if flies && flight_route(situation, unit, here).is_some() {
        places.extend(goals::owned_places(situation, Feature::Airfield));
    }
    let ship = def.sea_transports.as_ref().and_then(|pool| view.scenario.catalog.unit_type(pool.kind.as_str()));
    if let Some(ship) = ship.filter(|_| unit.kind.has(Trait::SeaTransport) && !crate::game::rules::navy::is_on(view)) {
        let towns = goals::owned_places(situation, Feature::City);
        let goals = goals::unit_goals(situation, unit, here);
        let sails = |hex| goals::best_route(situation, RouteMode::Afloat(ship, Some(&unit.kind)), hex, goals.clone());
        let harbours = goals::owned_places(situation, Feature::Port).into_iter().chain(towns).filter(|&(hex, _)| {
            view.size().around(hex).any(|next| movement::can_stand(view, ship, next) && sails(next).is_some())
        });
        // Without a free ship, an aircraft is the better hope.
        let wait = if view.sides[situation.side].sea_transports == 0 { weights::TO_WAIT } else { 0 };
        places.extend(harbours.map(|(hex, _)| (hex, wait)));
    }
    goals::overland_route(situation, unit, here, places)
}

/// Boards a unit that has come to such a place.
pub fn embark(situation: &Situation, unit: &Unit, here: Hex) -> Option<Order> {
    let order = Order::Embark { unit: unit.id };
    let stranded = situation.view.check(&order).is_ok() && goals::march_route(situation, unit, here).is_none();
    (stranded && route_to_embark(situation, unit, here)?.goal == here).then_some(order)
}

/// The way for a unit that is aboard.
pub fn passenger_route(situation: &Situation, unit: &Unit, here: Hex) -> Option<GoalRoute> {
    match unit.layer() {
        Layer::Air => flight_route(situation, unit, here),
        Layer::Surface => {
            let travel = RouteMode::Afloat(unit.stats(), Some(&unit.kind));
            goals::best_route(situation, travel, here, goals::unit_goals(situation, unit, here))
        }
    }
}

/// Paratroops fly to the goal itself, and others to a free airfield from which they can walk to one.
fn flight_route(situation: &Situation, unit: &Unit, here: Hex) -> Option<GoalRoute> {
    let view = situation.view;
    let goals = if unit.kind.has(Trait::Paradrop) {
        goals::unit_goals(situation, unit, here)
    } else {
        let airfields = goals::owned_places(situation, Feature::Airfield).into_iter().map(|(hex, _)| hex);
        let free = airfields.filter(|&hex| view.has_room(hex, Layer::Surface, unit));
        free.filter_map(|hex| Some((hex, goals::march_route(situation, unit, hex)?.length))).collect()
    };
    goals::best_route(situation, RouteMode::Flying, here, goals)
}

/// What it is worth to a loaded ship to lie on `hex`, for the landing that it could make from there.
pub fn beach_worth(situation: &Situation, unit: &Unit, route: &GoalRoute, hex: Hex) -> f64 {
    let view = situation.view;
    let open = |shore| movement::can_stand(view, &unit.kind, shore) && view.enemy_troops_at(shore, unit.side).is_none();
    let on_course = unit.layer() == Layer::Surface && route.remaining(hex) < route.length + weights::LANDING_SLACK;
    let walk = |shore| situation.distances.route(view, RouteMode::Overland(&unit.kind), shore, route.goal);
    let leads_on = |shore| route.remaining(shore) < route.remaining(hex) && walk(shore).is_some();
    f64::from(on_course && view.size().around(hex).any(|shore| open(shore) && leads_on(shore))) * weights::BEACH
}

/// Gets a passenger off, if its transport has brought it near enough.
pub fn disembark(situation: &Situation, unit: &Unit, here: Hex) -> Option<Order> {
    let view = situation.view;
    let id = unit.id;
    let route = unit.embarked.as_ref().and_then(|_| passenger_route(situation, unit, here));
    let offers = view.size().within(here, 1).filter_map(|hex| {
        let route = route.as_ref()?;
        let (order, near_enough) = match unit.layer() {
            Layer::Surface => {
                (Order::Land { unit: id, hex }, route.remaining(hex) < route.length + weights::LANDING_SLACK)
            }
            Layer::Air if unit.kind.has(Trait::Paradrop) => {
                (Order::Jump { unit: id, hex }, route.remaining(hex) <= weights::DROP_ZONE)
            }
            Layer::Air => (Order::Land { unit: id, hex }, hex == route.goal),
        };
        if !near_enough || view.check(&order).is_err() {
            return None;
        }
        let march = goals::march_route(situation, unit, hex)?;
        let mut ashore = Unit { embarked: None, ..unit.clone() };
        ashore.relocate(hex);
        let turns = f64::from(march.length) / f64::from(unit.kind.movement.max(1));
        let worth = HexAppraiser::new(situation, &ashore, here, None).worth(hex, false)
            - situation.stance_weights.progress * turns;
        Some((worth, order))
    });
    best(offers).map(|(_, order)| order)
}

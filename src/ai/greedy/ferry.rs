//! Troops that travel by sea or air: boarding, the passage and getting off.

use super::ground::Appraisal;
use super::situation::Situation;
use super::{best, goals, weights};
use crate::ai::atlas::{Travel, Way};
use crate::content::schema::{Feature, Layer, Trait};
use crate::game::classic::movement;
use crate::game::{Order, Unit};
use crate::grid::Hex;

/// The way to a place where a unit that cannot walk to any goal could board for one.
pub fn way_to_embark(situation: &Situation, unit: &Unit, here: Hex) -> Option<Way> {
    let (view, def) = (situation.view, situation.view.scenario.side(situation.side));
    let mut places = super::navy::quays(situation);
    let flies = def.air_transports.is_some() && unit.kind.has(Trait::AirTransport) && unit.transport.is_none();
    if flies && flight(situation, unit, here).is_some() {
        places.extend(goals::owned(situation, Feature::Airfield));
    }
    let ship = def.sea_transports.as_ref().and_then(|pool| view.scenario.catalog.unit_type(pool.kind.as_str()));
    if let Some(ship) = ship.filter(|_| unit.kind.has(Trait::SeaTransport) && !crate::game::navy::is_on(view)) {
        let (towns, goals) = (goals::owned(situation, Feature::City), goals::of(situation, unit, here));
        let sails = |hex| goals::nearest(situation, Travel::Afloat(ship, Some(&unit.kind)), hex, goals.clone());
        let harbours = goals::owned(situation, Feature::Port).into_iter().chain(towns).filter(|&(hex, _)| {
            view.size().around(hex).any(|next| movement::can_stand(view, ship, next) && sails(next).is_some())
        });
        // Without a free ship, an aircraft is the better hope.
        let wait = if view.sides[situation.side].sea_transports == 0 { weights::TO_WAIT } else { 0 };
        places.extend(harbours.map(|(hex, _)| (hex, wait)));
    }
    goals::overland(situation, unit, here, places)
}

/// Boards a unit that has come to such a place.
pub fn embark(situation: &Situation, unit: &Unit, here: Hex) -> Option<Order> {
    let order = Order::Embark { unit: unit.id };
    let stranded = situation.view.check(&order).is_ok() && goals::march(situation, unit, here).is_none();
    (stranded && way_to_embark(situation, unit, here)?.goal == here).then_some(order)
}

/// The way for a unit that is aboard.
pub fn passage(situation: &Situation, unit: &Unit, here: Hex) -> Option<Way> {
    match unit.layer() {
        Layer::Air => flight(situation, unit, here),
        Layer::Surface => {
            let travel = Travel::Afloat(unit.stats(), Some(&unit.kind));
            goals::nearest(situation, travel, here, goals::of(situation, unit, here))
        }
    }
}

/// Paratroops fly to the goal itself, and others to a free airfield from which they can walk to one.
fn flight(situation: &Situation, unit: &Unit, here: Hex) -> Option<Way> {
    let view = situation.view;
    let goals = if unit.kind.has(Trait::Paradrop) {
        goals::of(situation, unit, here)
    } else {
        let airfields = goals::owned(situation, Feature::Airfield).into_iter().map(|(hex, _)| hex);
        let free = airfields.filter(|&hex| view.has_room(hex, Layer::Surface, unit));
        free.filter_map(|hex| Some((hex, goals::march(situation, unit, hex)?.length))).collect()
    };
    goals::nearest(situation, Travel::Flying, here, goals)
}

/// What it is worth to a loaded ship to lie on `hex`, for the landing that it could make from there.
pub fn beach(situation: &Situation, unit: &Unit, way: &Way, hex: Hex) -> f64 {
    let view = situation.view;
    let open = |shore| movement::can_stand(view, &unit.kind, shore) && view.enemy_troops_at(shore, unit.side).is_none();
    let on_course = unit.layer() == Layer::Surface && way.left(hex) < way.length + weights::LANDING_SLACK;
    let walk = |shore| situation.atlas.way(view, Travel::Overland(&unit.kind), shore, way.goal);
    let leads_on = |shore| way.left(shore) < way.left(hex) && walk(shore).is_some();
    f64::from(on_course && view.size().around(hex).any(|shore| open(shore) && leads_on(shore))) * weights::BEACH
}

/// Gets a passenger off, if its transport has brought it near enough.
pub fn alight(situation: &Situation, unit: &Unit, here: Hex) -> Option<Order> {
    let (view, id) = (situation.view, unit.id);
    let way = unit.embarked.as_ref().and_then(|_| passage(situation, unit, here));
    let offers = view.size().within(here, 1).filter_map(|hex| {
        let way = way.as_ref()?;
        let (order, near_enough) = match unit.layer() {
            Layer::Surface => (Order::Land { unit: id, hex }, way.left(hex) < way.length + weights::LANDING_SLACK),
            Layer::Air if unit.kind.has(Trait::Paradrop) => {
                (Order::Jump { unit: id, hex }, way.left(hex) <= weights::DROP_ZONE)
            }
            Layer::Air => (Order::Land { unit: id, hex }, hex == way.goal),
        };
        if !near_enough || view.check(&order).is_err() {
            return None;
        }
        let march = goals::march(situation, unit, hex)?;
        let mut ashore = Unit { embarked: None, ..unit.clone() };
        ashore.relocate(hex);
        let turns = f64::from(march.length) / f64::from(unit.kind.movement.max(1));
        let worth = Appraisal::new(situation, &ashore, here, None).of(hex, false) - situation.temper.progress * turns;
        Some((worth, order))
    });
    best(offers).map(|(_, order)| order)
}

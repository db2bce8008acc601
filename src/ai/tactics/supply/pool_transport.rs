//! Long moves through the rear on the side's pools of trucks and trains.

use super::supply_range::SupplyRange;
use crate::ai::analysis::distances::GoalRoute;
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::ai::analysis::weights;
use crate::ai::tactics::directives;
use crate::ai::tactics::goals;
use crate::content::schema::{Carrier, Domain};
use crate::game::rules::classic::movement;
use crate::game::rules::logistics::{self, LogisticsOrder};
use crate::game::{Order, Unit};
use crate::grid::Hex;
use crate::sort::StableSort;

/// Moves a loaded unit on while that is safe and faster than its own movement, and then unloads it.
pub fn ride_or_unload(overview: &BattleOverview, unit: &Unit, here: Hex) -> Option<Order> {
    let unloaded = Unit { embarked: None, ..unit.clone() };
    if let Some(route) = goals::unit_route(overview, &unloaded, here)
        && let Some((progress, to)) = best_leg(overview, unit, here, &route)
        && progress > speed(&unloaded).into()
    {
        return Some(Order::Move { unit: unit.id, to });
    }
    overview.if_legal(Order::Logistics(LogisticsOrder::Unload { unit: unit.id }))
}

/// Loads a unit that has far to go, if the pool can spare the capacity.
pub fn load(overview: &BattleOverview, unit: &Unit, here: Hex, route: Option<&GoalRoute>) -> Option<Order> {
    let view = overview.view;
    let route = route?;
    if route.length < weights::LONG_MARCH || !logistics::is_served(view, unit) {
        return None;
    }
    // A unit that has just unloaded is marked as disturbed, and must not load again.
    if view.account(unit).disturbed || TacticalRole::of(unit) == TacticalRole::Rear || !is_quiet(overview, here) {
        return None;
    }

    for carrier in [Carrier::Trains, Carrier::Trucks] {
        let Some(vehicle) = view.scenario.carrier(overview.side, carrier) else { continue };
        let order = Order::Logistics(LogisticsOrder::Load { unit: unit.id, carrier });
        if vehicle.movement <= speed(unit) || view.check(&order).is_err() || !can_spare(overview, carrier) {
            continue;
        }
        let loaded = Unit { embarked: Some(vehicle.clone()), ..unit.clone() };
        if let Some((progress, _)) = best_leg(overview, &loaded, here, route)
            && progress * 100 >= u32::from(speed(unit).max(1)) * weights::MIN_LOADED_SPEED_PERCENT
        {
            return Some(order);
        }
    }
    None
}

/// Whether the pool could load one more unit and still give a convoy to each unit that needs one.
fn can_spare(overview: &BattleOverview, carrier: Carrier) -> bool {
    let view = overview.view;
    let rules = &overview.view.rules().logistics;
    let used = overview.network().headquarters().any(|(it, _)| logistics::carrier(view, it) == carrier);
    let wants = |unit: &Unit| view.account(unit).convoy.is_none() && !logistics::demand(view, unit).is_empty();
    let waiting = overview.troops().filter(|(unit, _)| used && wants(unit)).count() as u32;
    let needed = u32::from(rules.load_points) + waiting * u32::from(rules.convoy_points);
    view.pools(overview.side)[carrier as usize].free() >= needed
}

/// Whether the side holds a hex that is far from the enemy's places, ground and last known units.
fn is_quiet(overview: &BattleOverview, hex: Hex) -> bool {
    let view = overview.view;
    let enemy = Some(overview.side.enemy());
    let recently_lost =
        view.sightings().filter(|it| it.lost.is_some_and(|lost| view.turn.0 <= lost.0 + weights::MEMORY_TURNS));
    let seen = overview.enemies.iter().filter(|(enemy, _)| enemy.domain() != Domain::Sea).map(|&(_, at)| at);
    view.holder(hex) == Some(overview.side)
        && seen.chain(recently_lost.map(|it| it.contact.hex)).all(|at| at.distance(hex) > weights::SAFE_DISTANCE)
        && hex.within(weights::THREAT_DISTANCE).all(|near| view.owner(near) != enemy)
        && view.size().within(hex, weights::BEHIND).all(|near| view.holder(near) != enemy)
}

/// The best safe move for a loaded unit: the movement points of the route that it covers, and the hex.
fn best_leg(overview: &BattleOverview, loaded: &Unit, here: Hex, route: &GoalRoute) -> Option<(u32, Hex)> {
    let view = overview.view;
    let reach = directives::permitted_reach(overview, loaded);
    let supply_range = SupplyRange::of(overview, loaded, here, None);
    let supplied = |hex| supply_range.share(hex).is_some() || supply_range.share(here).is_none();
    let mut stops: Vec<Hex> =
        reach.destinations().iter().copied().filter(|&hex| route.remaining(hex) < route.length).collect();
    stops.stable_sort_by_key(|&hex| route.remaining(hex));
    let safe = |hex| {
        let is_held = |path: &[Hex]| path.iter().all(|&on| view.holder(on) == Some(overview.side));
        is_quiet(overview, hex) && reach.route(view, hex).is_some_and(|leg| is_held(&leg.path))
    };
    let stop =
        stops.into_iter().find(|&hex| movement::can_stand(view, &loaded.kind, hex) && supplied(hex) && safe(hex))?;
    Some((route.length - route.remaining(stop), stop))
}

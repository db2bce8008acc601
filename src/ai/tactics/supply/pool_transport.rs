//! Long marches through the rear, on the trucks and trains of the pools.

use super::supply_range::SupplyRange;
use crate::ai::analysis::distances::GoalRoute;
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::ai::analysis::situation::Situation;
use crate::ai::analysis::weights;
use crate::ai::tactics::goals;
use crate::content::schema::{Carrier, Domain};
use crate::game::rules::classic::movement::{self, Reach};
use crate::game::rules::logistics;
use crate::game::{Order, Unit};
use crate::grid::Hex;

/// Takes a loaded unit on while that is safe and quicker than its own pace, and then sets it down.
pub fn ride_or_unload(situation: &Situation, unit: &Unit, here: Hex) -> Option<Order> {
    let view = situation.view;
    let afoot = Unit { embarked: None, ..unit.clone() };
    let leg = goals::unit_route(situation, &afoot, here).and_then(|route| best_leg(situation, unit, here, &route));
    let onward = leg.filter(|&(gain, _)| gain > speed(&afoot).into()).map(|(_, to)| Order::Move { unit: unit.id, to });
    onward.or(Some(Order::Unload { unit: unit.id }).filter(|order| view.check(order).is_ok()))
}

/// Loads a unit that has far to go, if a point can be spared.
pub fn load(situation: &Situation, unit: &Unit, here: Hex, route: Option<&GoalRoute>) -> Option<Order> {
    let view = situation.view;
    let route = route.filter(|route| route.length >= weights::LONG_MARCH && logistics::is_served(view, unit))?;
    // One that has just got off does not get on again.
    if view.account(unit).disturbed || TacticalRole::of(unit) == TacticalRole::Rear || !is_quiet(situation, here) {
        return None;
    }
    [Carrier::Trains, Carrier::Trucks].into_iter().find_map(|carrier| {
        let kind = view.scenario.carrier(situation.side, carrier).filter(|kind| kind.movement > speed(unit))?;
        let order = Order::Load { unit: unit.id, carrier };
        view.check(&order).ok().filter(|_| can_spare(situation, carrier))?;
        let (gain, _) = best_leg(situation, &Unit { embarked: Some(kind.clone()), ..unit.clone() }, here, route)?;
        (gain * 100 >= u32::from(speed(unit).max(1)) * weights::MIN_LOADED_SPEED_PERCENT).then_some(order)
    })
}

/// Whether a point would still be left for each unit that wants a convoy from this pool.
fn can_spare(situation: &Situation, carrier: Carrier) -> bool {
    let view = situation.view;
    let rules = &situation.view.rules().logistics;
    let used = situation.network().headquarters().any(|(it, _)| logistics::carrier(view, it) == carrier);
    let wants = |unit: &Unit| view.account(unit).convoy.is_none() && !logistics::demand(view, unit).is_empty();
    let waiting = situation.troops().filter(|(unit, _)| used && wants(unit)).count() as u32;
    let needed = u32::from(rules.load_points) + waiting * u32::from(rules.convoy_points);
    view.pools(situation.side)[carrier as usize].free() >= needed
}

/// Whether a hex is its side's, and well away from the enemy's places and from where his troops were last seen.
fn is_quiet(situation: &Situation, hex: Hex) -> bool {
    let view = situation.view;
    let enemy = Some(situation.side.enemy());
    let lately =
        view.sightings().filter(|it| it.lost.is_some_and(|lost| view.turn.0 <= lost.0 + weights::MEMORY_TURNS));
    let seen = situation.enemies.iter().filter(|(enemy, _)| enemy.domain() != Domain::Sea).map(|&(_, at)| at);
    view.holder(hex) == Some(situation.side)
        && seen.chain(lately.map(|it| it.contact.hex)).all(|at| at.distance(hex) > weights::SAFE_DISTANCE)
        && hex.within(weights::THREAT_DISTANCE).all(|near| view.owner(near) != enemy)
        && view.size().within(hex, weights::BEHIND).all(|near| view.holder(near) != enemy)
}

/// The best move for a loaded unit, with the movement points of its march that it saves.
fn best_leg(situation: &Situation, loaded: &Unit, here: Hex, way: &GoalRoute) -> Option<(u32, Hex)> {
    let view = situation.view;
    let reach = Reach::of(situation.view, loaded);
    let supply_range = SupplyRange::of(situation, loaded, here, None);
    let supplied = |hex| supply_range.share(hex).is_some() || supply_range.share(here).is_none();
    let mut stops: Vec<Hex> =
        reach.destinations().iter().copied().filter(|&hex| way.remaining(hex) < way.length).collect();
    stops.sort_by_key(|&hex| way.remaining(hex));
    let safe = |hex| {
        let ours = |path: &[Hex]| path.iter().all(|&on| view.holder(on) == Some(situation.side));
        is_quiet(situation, hex) && reach.route(view, hex).is_some_and(|route| ours(&route.path))
    };
    let stop =
        stops.into_iter().find(|&hex| movement::can_stand(view, &loaded.kind, hex) && supplied(hex) && safe(hex))?;
    Some((way.length - way.remaining(stop), stop))
}

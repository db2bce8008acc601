//! Where a stack ends its half-turn.

use super::group::{self, UnitGroup};
use super::stack_goals::{StackGoals, men_within};
use super::weights;
use crate::ai::analysis::danger::Danger;
use crate::ai::analysis::distances::{GoalRoute, RouteMode};
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::ai::analysis::{best, weights as shared_weights};
use crate::ai::tactics::directives::AllowedStops;
use crate::ai::tactics::supply::{SupplyScorer, admin_orders};
use crate::ai::tactics::{goals, upkeep};
use crate::content::schema::{Domain, Feature, Ground};
use crate::game::rules::classic::movement::Reach;
use crate::game::rules::command::{CommandOrder, MarchColumn, UnitOrFormation};
use crate::game::{Order, Unit, UnitId, View};
use crate::grid::Hex;

/// The hexes that all of a group can reach together.
pub fn reachable_hexes(view: &View, group: &UnitGroup) -> Vec<Hex> {
    let members: Vec<UnitOrFormation> = group.units.iter().map(|unit| UnitOrFormation::Unit(unit.id)).collect();
    MarchColumn::of(view, &members).map_or(Vec::new(), |column| column.leg(view, group.hex).destinations)
}

/// The order that moves the whole group to `to`, if it is legal.
pub fn march_order(overview: &BattleOverview, group: &UnitGroup, to: Hex) -> Option<Order> {
    if let [unit] = group.units[..] {
        return overview.if_legal(Order::Move { unit: unit.id, to });
    }
    let view = overview.view;
    let units = group.units.iter().map(|unit| unit.id).collect::<Vec<UnitId>>();
    let marches = |unit: &Unit| {
        unit.hex().is_some() && unit.domain() == Domain::Land && speed(unit) > 0 && view.battle_of(unit.id).is_none()
    };
    overview.if_legal(CommandOrder::March { members: group::shortest_member_list(view, &units, &marches), goal: to })
}

/// The order for a unit whose stack stays where it is.
pub fn rest_order(overview: &BattleOverview, unit: &Unit, here: Hex) -> Order {
    best(upkeep::rest_options(overview, unit, here)).map_or(Order::Skip { unit: unit.id }, |(_, order)| order)
}

fn stack_route(overview: &BattleOverview, forces: &StackGoals, group: &UnitGroup) -> Option<GoalRoute> {
    // A unit that moves differently from the leader is probably the one that needs a road, so the route is planned for
    // it.
    let leader = group.leader();
    let most_limited = group.units.iter().find(|it| it.kind.moves_as != leader.kind.moves_as).unwrap_or(&leader);
    goals::best_route(overview, RouteMode::Overland(&most_limited.kind), group.hex, forces.goals())
}

/// Whether `hex` is beside the group's goal or nearer to it than the group is. It is true of any hex if the group has
/// nowhere to go.
pub fn is_on_the_way(overview: &BattleOverview, group: &UnitGroup, hex: Hex) -> bool {
    let route = stack_route(overview, &StackGoals::of(overview, group), group);
    route.is_none_or(|route| route.goal.distance(hex) <= 1 || route.length == 0 || route.remaining(hex) < route.length)
}

/// The group's march, or an order for `unit` to rest. `None` if the group has moved, or can reach no goal.
pub fn stack_order(overview: &BattleOverview, group: &UnitGroup, unit: &Unit) -> Option<Order> {
    if !group.can_march() {
        return None;
    }
    let view = overview.view;
    let here = group.hex;
    let leader = group.leader();
    let forces = StackGoals::of(overview, group);
    let route = stack_route(overview, &forces, group)?;
    let reach = Reach::of(view, leader);
    let danger = Danger::around(overview, leader, here);
    let supply_scorer = TacticalRole::of(leader).is_line().then(|| SupplyScorer::of(overview, leader, here).0);
    let slowest = group.units.iter().map(|it| speed(it)).min().unwrap_or(0);
    let worth = |hex: Hex| {
        let progress = (f64::from(route.length) - f64::from(route.remaining(hex))) / f64::from(slowest.max(2));
        let ambush = reach.route(view, hex).map_or(0.0, |leg| danger.ambush_cost(&leg.path));
        let supply = supply_scorer.as_ref().map_or(0.0, |scorer| scorer.worth(&reach, hex));
        weights::MARCH_PROGRESS * progress + hex_worth(overview, &forces, group, hex, route.goal) + supply - ambush
    };

    let rest_gain: f64 = group.units.iter().filter_map(|it| admin_orders::rest_gain(overview, it)).sum();
    let staying = worth(here) + rest_gain / group.units.len() as f64 + shared_weights::MOVE_COST;
    let allowed = AllowedStops::of(overview, leader);
    let moves =
        reachable_hexes(view, group).into_iter().filter(|&hex| allowed.contains(hex)).map(|hex| (worth(hex), hex));
    if let Some((moving, to)) = best(moves)
        && moving > staying
        && let Some(order) = march_order(overview, group, to)
    {
        return Some(order);
    }
    Some(rest_order(overview, unit, here))
}

/// The worth of a hex's place, cover and friendly units, less the risk of being defeated there.
fn hex_worth(overview: &BattleOverview, forces: &StackGoals, group: &UnitGroup, hex: Hex, goal: Hex) -> f64 {
    let view = overview.view;
    let leader = group.leader();
    let terrain = view.terrain(hex);
    let entrenchment = if hex == group.hex { leader.entrenchment.level } else { 0 };
    let cover = f64::from(entrenchment.max(terrain.entrenchment));
    let is_prize = overview.is_objective(hex) && view.owner(hex) != Some(overview.side) && view.sees(hex);
    let prize =
        if overview.stands_on_untaken(leader, hex) { -shared_weights::OBJECTIVE } else { shared_weights::OBJECTIVE };
    let is_in_river = terrain.has(Feature::River) && view.weather.ground != Ground::Frozen;

    let men_on_hex = men_within(&forces.friends, hex, 0);
    let men_near = men_within(&forces.friends, hex, weights::SUPPORT_DISTANCE);
    let defence = (forces.men + men_on_hex) * (1.0 + weights::ENTRENCHMENT_BONUS * cover)
        + weights::NEARBY_FRIEND_SHARE * (men_near - men_on_hex);
    let threats = forces.enemies.iter().filter(|it| it.is_recent && it.hex.distance(hex) <= it.reach);
    let threat: f64 = threats.map(|it| if it.dug_in { weights::DUG_IN_ENEMY_SHARE * it.men } else { it.men }).sum();
    let risk = (threat / defence.max(1.0) - weights::RISKY_ODDS) / (weights::OUTMATCHED_ODDS - weights::RISKY_ODDS);
    let holds = hex == goal && view.owner(hex) == Some(overview.side) && threat > 0.0;

    // Cover counts in proportion to the threat.
    (threat / defence.max(1.0)).min(1.0) * overview.stance_weights.trench * cover
        + f64::from(is_prize && forces.men > 0.0) * prize
        + f64::from(holds && overview.is_holding()) * weights::OUTMATCHED_COST
        + f64::from(men_on_hex > 0.0) * weights::CLOSING_UP
        - f64::from(is_in_river) * weights::HALT_IN_RIVER
        - weights::OUTMATCHED_COST * risk.clamp(0.0, 1.0)
}

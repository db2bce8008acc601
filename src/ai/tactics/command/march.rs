//! Where a stack ends its half-turn. It goes as one, by its formations' names where it is the whole of them.

use super::group::{self, UnitGroup};
use super::stack_goals::{StackGoals, men_within};
use super::weights;
use crate::ai::analysis::danger::Danger;
use crate::ai::analysis::distances::{GoalRoute, RouteMode};
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::ai::analysis::situation::Situation;
use crate::ai::analysis::{best, weights as shared_weights};
use crate::ai::tactics::supply::{SupplyScorer, admin_orders};
use crate::ai::tactics::{goals, upkeep};
use crate::content::schema::{Domain, Feature, Ground};
use crate::game::rules::classic::movement::Reach;
use crate::game::rules::command::{CommandOrder, MarchColumn, UnitOrFormation};
use crate::game::{Order, Unit, UnitId, View};
use crate::grid::Hex;

/// The hexes that all of a body can reach together.
pub fn reachable_hexes(view: &View, group: &UnitGroup) -> Vec<Hex> {
    let members: Vec<UnitOrFormation> = group.units.iter().map(|unit| UnitOrFormation::Unit(unit.id)).collect();
    MarchColumn::of(view, &members).map_or(Vec::new(), |column| column.leg(view, group.hex).destinations)
}

pub fn march_order(situation: &Situation, group: &UnitGroup, to: Hex) -> Option<Order> {
    if let [unit] = group.units[..] {
        return situation.if_legal(Order::Move { unit: unit.id, to });
    }
    let view = situation.view;
    let units = group.units.iter().map(|unit| unit.id).collect::<Vec<UnitId>>();
    let marches = |unit: &Unit| {
        unit.hex().is_some() && unit.domain() == Domain::Land && speed(unit) > 0 && view.battle_of(unit.id).is_none()
    };
    situation.if_legal(CommandOrder::March { members: group::shortest_member_list(view, &units, &marches), goal: to })
}

/// What a unit does while its stack stays where it is.
pub fn rest_order(situation: &Situation, unit: &Unit, here: Hex) -> Order {
    best(upkeep::rest_options(situation, unit, here)).map_or(Order::Skip { unit: unit.id }, |(_, order)| order)
}

fn stack_route(situation: &Situation, forces: &StackGoals, group: &UnitGroup) -> Option<GoalRoute> {
    // Whoever travels differently from the rest is likely to be the one who needs a road.
    let leader = group.leader();
    let fussiest = group.units.iter().find(|it| it.kind.moves_as != leader.kind.moves_as).unwrap_or(&leader);
    goals::best_route(situation, RouteMode::Overland(&fussiest.kind), group.hex, forces.goals())
}

/// Whether a hex is at the body's goal or nearer to it, or the body has nowhere to go.
pub fn is_on_the_way(situation: &Situation, group: &UnitGroup, hex: Hex) -> bool {
    let route = stack_route(situation, &StackGoals::of(situation, group), group);
    route.is_none_or(|route| route.goal.distance(hex) <= 1 || route.length == 0 || route.remaining(hex) < route.length)
}

/// The body's march, or an order for `unit` to stay. `None` if it has moved, or has no goal that it can walk to.
pub fn stack_order(situation: &Situation, group: &UnitGroup, unit: &Unit) -> Option<Order> {
    let view = situation.view;
    let here = group.hex;
    let leader = group.leader();
    if !group.can_march() {
        return None;
    }
    let forces = StackGoals::of(situation, group);
    let way = stack_route(situation, &forces, group)?;
    let reach = Reach::of(view, leader);
    let danger = Danger::around(situation, leader, here);
    let supply_scorer = TacticalRole::of(leader).is_line().then(|| SupplyScorer::of(situation, leader, here).0);
    let stride = f64::from(group.units.iter().map(|it| speed(it)).min().unwrap_or(0).max(2));

    let worth = |hex: Hex| {
        let progress = (f64::from(way.length) - f64::from(way.remaining(hex))) / stride;
        let ambush = reach.route(view, hex).map_or(0.0, |route| danger.ambush_cost(&route.path));
        let supply = supply_scorer.as_ref().map_or(0.0, |supply_scorer| supply_scorer.worth(&reach, hex));
        weights::MARCH_PROGRESS * progress + hex_worth(situation, &forces, group, hex, way.goal) + supply - ambush
    };
    let refit: f64 = group.units.iter().filter_map(|it| admin_orders::rest_gain(situation, it)).sum();
    let stay = worth(here) + refit / group.units.len() as f64 + shared_weights::MOVE_COST;
    let to =
        best(reachable_hexes(view, group).into_iter().map(|hex| (worth(hex), hex))).filter(|&(worth, _)| worth > stay);
    Some(to.and_then(|(_, to)| march_order(situation, group, to)).unwrap_or_else(|| rest_order(situation, unit, here)))
}

/// A hex's flag, cover and company, less the chance of being beaten there.
fn hex_worth(situation: &Situation, forces: &StackGoals, group: &UnitGroup, hex: Hex, goal: Hex) -> f64 {
    let view = situation.view;
    let leader = group.leader();
    let terrain = view.terrain(hex);
    let dug = if hex == group.hex { leader.entrenchment.level } else { 0 };
    let cover = f64::from(dug.max(terrain.entrenchment));
    let is_prize = situation.is_objective(hex) && view.owner(hex) != Some(situation.side) && view.sees(hex);
    let prize =
        if situation.stands_on_untaken(leader, hex) { -shared_weights::OBJECTIVE } else { shared_weights::OBJECTIVE };
    let wades = terrain.has(Feature::River) && view.weather.ground != Ground::Frozen;

    let with = men_within(&forces.friends, hex, 0);
    let near = men_within(&forces.friends, hex, weights::SUPPORT_DISTANCE);
    let defence = (forces.men + with) * (1.0 + weights::ENTRENCHMENT_BONUS * cover)
        + weights::NEARBY_FRIEND_SHARE * (near - with);
    let threats = forces.enemies.iter().filter(|it| it.is_recent && it.hex.distance(hex) <= it.reach);
    let threat: f64 = threats.map(|it| if it.dug_in { weights::DUG_IN_ENEMY_SHARE * it.men } else { it.men }).sum();
    let peril = (threat / defence.max(1.0) - weights::RISKY_ODDS) / (weights::OUTMATCHED_ODDS - weights::RISKY_ODDS);
    let holds = hex == goal && view.owner(hex) == Some(situation.side) && threat > 0.0;

    // Trenches are worth as much as there is to keep out.
    (threat / defence.max(1.0)).min(1.0) * situation.stance_weights.trench * cover
        + f64::from(is_prize && forces.men > 0.0) * prize
        + f64::from(holds && situation.is_holding()) * weights::OUTMATCHED_COST
        + f64::from(with > 0.0) * weights::CLOSING_UP
        - f64::from(wades) * weights::HALT_IN_RIVER
        - weights::OUTMATCHED_COST * peril.clamp(0.0, 1.0)
}

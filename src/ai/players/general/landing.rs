//! Troops in the landing craft of the classic rules: which beach each sails to, and when it lands.

use super::advice::{Advice, AdviceReason};
use super::hex_score::HexScorer;
use super::sector::{Sector, SectorUnit};
use crate::ai::analysis::best;
use crate::ai::analysis::distances::{self, GoalRoute, RouteMode};
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::TacticalRole;
use crate::ai::tactics::goals;
use crate::content::schema::{Domain, Layer};
use crate::game::rules::classic::movement;
use crate::game::rules::logistics;
use crate::game::{Order, Strength, Unit, View};
use crate::grid::{Hex, Paths};

/// It compares the beaches that are within this many turns of sailing.
const LOOKAHEAD_TURNS: u32 = 4;
/// If the best of those beaches adds more movement points than this to the route, it sails on.
const MAX_DETOUR: u32 = 12;
/// The share that counts of a friendly unit in the way, while the craft is still more than a turn away.
const MAY_LEAVE_FACTOR: f64 = 1.0 / 3.0;
/// Multiplies the cost of landing beside the enemy, for a gun.
const OPPOSED_GUN_FACTOR: f64 = 4.0;

/// The hex where the craft stops, and the hex that the troops land on.
struct LandingSite {
    berth: Hex,
    shore: Hex,
    /// The movement points from there to the goal.
    march: u32,
}

/// Whether a unit is at sea and chooses its own beach. With logistics it does not: the shared tactics keep the troops
/// together, so that they can be supplied.
pub fn is_afloat(view: &View, unit: &Unit) -> bool {
    unit.embarked.is_some() && unit.domain() == Domain::Sea && unit.stats().movement > 0 && !logistics::is_on(view)
}

fn sea_route(overview: &BattleOverview, unit: &Unit, from: Hex, goal: Hex) -> Option<GoalRoute> {
    overview.distances.route(overview.view, RouteMode::Afloat(unit.stats(), Some(&unit.kind)), from, goal)
}

/// About how long it would take to sail, land and march to a goal.
pub fn turns_to_goal(overview: &BattleOverview, unit: &Unit, from: Hex, goal: Hex) -> Option<f64> {
    Some(1.0 + f64::from(sea_route(overview, unit, from, goal)?.length) / f64::from(unit.stats().movement))
}

/// The order for a unit in a landing craft, if it has a task.
pub fn next_order<'a>(sector: &'a Sector<'a>, friend: &'a SectorUnit<'a>) -> Option<Advice> {
    let overview = sector.overview;
    let unit = friend.unit;
    if !is_afloat(sector.view, unit) || !goals::assigned_goals(overview, unit).is_empty() {
        return None;
    }
    let route = sea_route(overview, unit, friend.hex, sector.plan.tasks.get(&unit.id)?.goal)?;
    let speed = u32::from(friend.profile.kind.movement);
    let sailing = sailing_costs(sector, friend, friend.hex, LOOKAHEAD_TURNS * speed);
    let site = choose_landing_site(sector, friend, &sailing, route.goal).filter(|site| {
        let marching = site.march * distances::ASHORE_COST_FACTOR;
        sailing.cost(site.berth).is_some_and(|sailing| sailing + marching <= route.length + MAX_DETOUR)
    });

    let order = match site {
        Some(site) if site.berth == friend.hex => overview.if_legal(Order::Land { unit: unit.id, hex: site.shore }),
        Some(site) => {
            let to_berth = sailing_costs(sector, friend, site.berth, (LOOKAHEAD_TURNS + 1) * speed);
            sail(sector, friend, |hex| to_berth.cost(hex))
        }
        None => sail(sector, friend, |hex| Some(route.remaining(hex))),
    };
    let order = order.unwrap_or(Order::Skip { unit: unit.id });
    Some(Advice { order, reason: AdviceReason::Beach { goal: route.goal } })
}

/// The move that best trades danger against the movement points that are `left` to sail.
fn sail<'a>(sector: &'a Sector<'a>, friend: &'a SectorUnit<'a>, left: impl Fn(Hex) -> Option<u32>) -> Option<Order> {
    let scorer = HexScorer::new(sector, friend);
    let haste = f64::from(sector.weights.landing.haste) * sector.plan.urgency;
    let worth = |hex: Hex| {
        // This is the mean of the exact and the rounded-up number of turns, so that both count.
        let turns = f64::from(left(hex)?) / f64::from(friend.profile.kind.movement);
        Some((-haste * turns.midpoint(turns.ceil()) - scorer.danger(hex, &friend.profile, None), hex))
    };
    let (_, to) = best(scorer.candidate_hexes().filter_map(worth))?;
    (to != friend.hex).then_some(Order::Move { unit: friend.unit.id, to })
}

/// The site from which the unit would reach its goal soonest, allowing for other craft and for defenders.
fn choose_landing_site(sector: &Sector, friend: &SectorUnit, sailing: &Paths, goal: Hex) -> Option<LandingSite> {
    let view = sector.view;
    let unit = friend.unit;
    let others: Vec<&SectorUnit> =
        sector.friends.iter().filter(|it| !it.profile.flies() && it.unit.id != unit.id).collect();
    let mut sites = Vec::new();
    for &berth in sailing.reached() {
        for shore in view.size().within(berth, 1) {
            if movement::can_stand(view, &unit.kind, shore)
                && view.enemy_troops_at(shore, unit.side).is_none()
                && let Some(route) = goals::overland_route(sector.overview, unit, shore, vec![(goal, 0)])
            {
                let site = LandingSite { berth, shore, march: route.length };
                sites.push((-site_cost(sector, friend, &others, sailing, &site), site));
            }
        }
    }
    best(sites).map(|(_, site)| site)
}

/// Roughly the turns that it takes to reach the goal through a site. `others` are the other friends on the surface.
fn site_cost(sector: &Sector, friend: &SectorUnit, others: &[&SectorUnit], sailing: &Paths, site: &LandingSite) -> f64 {
    let &LandingSite { berth, shore, march } = site;
    let kind = &friend.unit.kind;
    let speed = u32::from(friend.profile.kind.movement);
    let sailing_turns = sailing.cost(berth).unwrap_or(0).div_ceil(speed);

    let queue_distance = friend.hex.distance(shore).min(speed + 2);
    let craft = others.iter().filter(|it| it.role == TacticalRole::Passenger);
    let craft_ahead = craft.filter(|it| it.hex.distance(shore) < queue_distance).count();
    let blockers = others.iter().filter(|it| it.hex == berth || it.hex == shore).count();
    let blocker_factor = if sailing_turns > 1 { MAY_LEAVE_FACTOR } else { 1.0 };

    let defenders =
        sector.enemies.iter().filter(|it| it.profile.on_land() && it.profile.armed && it.hex.distance(shore) <= 1);
    let defender_points: f64 = defenders.map(|it| it.certainty * it.profile.strength).sum();
    let defender_units = defender_points / f64::from(Strength::FULL.points());
    let defender_factor = if kind.class.is_artillery() { OPPOSED_GUN_FACTOR } else { 1.0 };

    let weights = &sector.weights.landing;
    weights.sail.share() * f64::from(sailing_turns)
        + weights.march.share() * f64::from(march) / f64::from(kind.movement.max(2))
        + weights.queue.share() * craft_ahead as f64
        + weights.blocked.share() * blockers as f64 * blocker_factor
        + weights.opposed.share() * defender_units * defender_factor
}

/// The cost of sailing from a hex to the hexes around it, avoiding the enemy's ships.
fn sailing_costs(sector: &Sector, friend: &SectorUnit, from: Hex, budget: u32) -> Paths {
    let view = sector.view;
    Paths::search(view.size(), &[from], budget, |step| {
        if view.enemy_at(step.to, Layer::Surface, friend.unit.side).is_none()
            && let Some(cost) = distances::forward_step_cost(view, friend.profile.kind, step)
        {
            return Some(cost);
        }
        // Troops that have just embarked are still in their town, which no ship could enter.
        if step.to == friend.hex { Some(1) } else { None }
    })
}

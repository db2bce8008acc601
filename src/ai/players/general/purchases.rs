//! What the general buys: first a guard for an objective in danger, and then the class that its army lacks most.
//! Within a class it takes the type that does best against the enemies that it has seen.

use std::sync::Arc;

use super::advice::{Advice, AdviceReason};
use super::hex_score::FRONT_DISTANCE;
use super::plan::TurnPlan;
use super::quick_combat::{CombatProfile, SupportFire};
use super::refit;
use super::tasks::{FIT_STRENGTH, TaskKind, turns_left};
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::TacticalRole;
use crate::ai::tactics::deployment::{self, TypeAndTransport};
use crate::ai::tactics::goals;
use crate::content::UnitType;
use crate::content::schema::{Class, Domain, Feature, Layer, Target};
use crate::game::rules::classic::combat::FightTerrain;
use crate::game::rules::classic::purchase;
use crate::game::rules::navy;
use crate::game::{Order, Strength, Unit};
use crate::grid::Hex;
use crate::sort::StableSort;

/// Types are judged against at most this many of the enemies that have been seen.
const ENEMY_SAMPLE_SIZE: usize = 24;
/// It tries to buy in this many classes, the scarcest first, and otherwise saves its prestige.
const CLASSES_TRIED: usize = 2;
/// An empty objective this near to the enemy could be taken by a raid.
const RAID_DISTANCE: u32 = 8;

pub fn next_order(overview: &BattleOverview, plan: &TurnPlan) -> Option<Advice> {
    let view = overview.view;
    let can_buy = purchase::vacancy(view, overview.side).is_ok()
        && purchase::on_sale(view, overview.side).any(|kind| kind.cost <= overview.prestige());
    if !can_buy {
        return None;
    }
    let enemies = sample_enemies(overview, plan);
    if let Some(order) = guard_empty_objective(overview, plan, &enemies) {
        return Some(Advice { order, reason: AdviceReason::EmptyObjective });
    }
    if let Some(order) = guard_against_landing(overview, plan, &enemies) {
        return Some(Advice { order, reason: AdviceReason::EmptyObjective });
    }
    let order = buy_scarcest_class(overview, plan, &enemies)?;
    Some(Advice { order, reason: AdviceReason::Purchase })
}

/// A sample of the enemy's known units. While few are known, the side's own units stand in for the rest.
fn sample_enemies<'a>(overview: &BattleOverview<'a>, plan: &'a TurnPlan) -> Vec<CombatProfile<'a>> {
    let view = overview.view;
    let turn_start = &plan.turn_start;
    let seen = turn_start.sightings.iter().filter_map(|it| view.scenario.catalog.unit_type(it.contact.kind.as_str()));
    let mut kinds: Vec<&Arc<UnitType>> = seen.collect();
    if kinds.len() < ENEMY_SAMPLE_SIZE / 4 {
        kinds.extend(turn_start.units.iter().map(|unit| &unit.kind));
    }
    let step = kinds.len().div_ceil(ENEMY_SAMPLE_SIZE).max(1);
    kinds.into_iter().step_by(step).map(|kind| CombatProfile::new(view.rules(), kind, Strength::FULL, 0)).collect()
}

/// Buys infantry on an empty objective that the enemy could soon walk into.
fn guard_empty_objective(overview: &BattleOverview, plan: &TurnPlan, enemies: &[CombatProfile]) -> Option<Order> {
    let view = overview.view;
    let is_ending = turns_left(view) <= 2;
    let offers = ranked_offers(overview, Class::Infantry, enemies, overview.prestige());
    for hex in overview.objectives() {
        if view.owner(hex) != Some(overview.side) || view.stack(hex, Layer::Surface).next().is_some() {
            continue;
        }
        if !(is_ending || overview.is_threatened(hex) || plan.distance_to_front(hex) <= RAID_DISTANCE) {
            continue;
        }
        for (kind, _) in &offers {
            if let Some(order) = overview.if_legal(Order::Buy { model: kind.id.clone(), hex, transport: None }) {
                return Some(order);
            }
        }
    }
    None
}

/// Buys infantry at an objective that has too few fit units, since help by sea would come too late.
fn guard_against_landing(overview: &BattleOverview, plan: &TurnPlan, enemies: &[CombatProfile]) -> Option<Order> {
    let view = overview.view;
    if !plan.chooses_landings {
        return None;
    }
    for objective in overview.objectives() {
        if view.owner(objective) != Some(overview.side) || !needs_guards(overview, objective) {
            continue;
        }
        for (kind, _) in ranked_offers(overview, Class::Infantry, enemies, overview.prestige()) {
            for hex in view.size().within(objective, 1) {
                if let Some(order) = overview.if_legal(Order::Buy { model: kind.id.clone(), hex, transport: None }) {
                    return Some(order);
                }
            }
        }
    }
    None
}

fn needs_guards(overview: &BattleOverview, objective: Hex) -> bool {
    let is_line = |unit: &Unit| TacticalRole::of(unit).is_line();
    let is_guard = |unit: &Unit| {
        let is_near = unit.hex().is_some_and(|hex| hex.distance(objective) <= FRONT_DISTANCE / 2);
        is_near && is_line(unit) && unit.strength_points() > FIT_STRENGTH
    };
    let guards = overview.army.iter().filter(|unit| is_guard(unit)).count();

    let mut near_enemies = overview.enemies.iter().filter(|(_, hex)| hex.distance(objective) <= FRONT_DISTANCE);
    let attackers = near_enemies.clone().filter(|(enemy, _)| is_line(enemy)).count();
    let is_captured = !overview.view.owned_at_start(overview.side, objective);
    let expects_landing = is_captured || near_enemies.any(|(enemy, _)| navy::is_transport(enemy));
    let weights = &overview.view.rules().general.sea;
    let is_outnumbered = (guards as f64) < attackers as f64 * weights.relief.share();
    is_outnumbered || (expects_landing && guards < weights.guards.into())
}

fn buy_scarcest_class(overview: &BattleOverview, plan: &TurnPlan, enemies: &[CombatProfile]) -> Option<Order> {
    let view = overview.view;
    let mut classes = wanted_classes(overview, plan, enemies);
    let mut budget = overview.prestige();
    // In the last turn there is nothing to save for.
    if turns_left(view) != 1 {
        let replacements: u32 = overview.army.iter().map(|unit| refit::replacement_price(view, unit)).sum();
        let reserve_share = view.rules().general.buying.reserve.share();
        let reserve = (f64::from(replacements) + f64::from(plan.replacement_reserve)) * reserve_share;
        budget = budget.saturating_sub(reserve as u32);
        classes.truncate(if plan.chooses_landings { view.rules().general.sea.choices.into() } else { CLASSES_TRIED });
    }
    classes
        .into_iter()
        .find_map(|class| deployment::buy_first(overview, ranked_offers(overview, class, enemies, budget)))
}

/// The classes on sale that the army wants more of, the most wanted first.
fn wanted_classes(overview: &BattleOverview, plan: &TurnPlan, enemies: &[CombatProfile]) -> Vec<Class> {
    let view = overview.view;
    let weights = &view.rules().general.buying;
    let enemy_share = |target| {
        let count = enemies.iter().filter(|enemy| enemy.kind.target == target).count();
        count as f64 / enemies.len().max(1) as f64
    };
    let enemy_armour = 2.0 * enemy_share(Target::Hard);
    let enemy_air = (8.0 * enemy_share(Target::Air)).max(weights.enemy_air.share());

    let is_stranded = is_army_stranded(overview, plan);
    let has_airfield = !goals::owned_places(overview, Feature::Airfield).is_empty();
    let aircraft = f64::from(has_airfield) * if is_stranded { weights.overseas.share() } else { 1.0 };
    // More troops on a quiet shore would change nothing, but aircraft can reach the enemy's ships.
    let has_time_to_save = turns_left(view) > view.rules().general.sea.saving_turns.into();
    let only_aircraft = is_stranded && plan.chooses_landings && aircraft > 0.0 && has_time_to_save;
    let bombers = if only_aircraft { view.rules().general.sea.bombers.share() } else { 1.0 };

    let mut wanted = Vec::new();
    for (class, weight, factor) in [
        (Class::Infantry, weights.infantry, 1.0),
        (Class::Tank, weights.tanks, 1.0),
        (Class::Artillery, weights.artillery, 1.0),
        (Class::AntiTank, weights.anti_tank, enemy_armour),
        (Class::Recon, weights.recon, 1.0),
        (Class::TacticalBomber, weights.bombers, aircraft * bombers),
        (Class::Fighter, weights.fighters, aircraft * enemy_air),
        (Class::AirDefence, weights.flak, enemy_air),
    ] {
        if only_aircraft && class.domain() != Domain::Air {
            continue;
        }
        let owned = overview.army.iter().filter(|unit| unit.kind.is(class)).count();
        let need = f64::from(weight) * factor / (owned as f64 + 1.5);
        if need > 0.0 && purchase::on_sale(view, overview.side).any(|kind| kind.is(class)) {
            wanted.push((need, class));
        }
    }
    wanted.stable_sort_by(|a, b| b.0.total_cmp(&a.0));
    wanted.into_iter().map(|(_, class)| class).collect()
}

/// Whether the sea keeps most of the side's land units from the fighting.
fn is_army_stranded(overview: &BattleOverview, plan: &TurnPlan) -> bool {
    if !navy::is_on(overview.view) {
        return false;
    }
    if plan.chooses_landings {
        let quiet = overview.view.rules().general.sea.quiet.into();
        return plan.tasks.values().all(|task| plan.distance_to_front(task.goal) >= quiet);
    }
    let troops = plan.turn_start.units.iter().filter(|unit| unit.domain() == Domain::Land).count();
    let busy = plan.tasks.values().filter(|task| task.kind != TaskKind::Garrison).count();
    2 * busy < troops
}

/// The types of a class that it can afford, the best value first. Types that are much worse than the best on sale
/// are left out, so that it saves up instead.
fn ranked_offers<'a>(
    overview: &BattleOverview<'a>,
    class: Class,
    enemies: &[CombatProfile],
    budget: u32,
) -> Vec<TypeAndTransport<'a>> {
    let view = overview.view;
    let kinds = purchase::on_sale(view, overview.side).filter(|kind| kind.is(class));
    let mut offers: Vec<TypeAndTransport> =
        kinds.filter_map(|kind| deployment::with_transport(overview, kind)).collect();
    for (kind, transport) in &mut offers {
        if kind.movement > 1 && !view.rules().general.buying.trucks {
            *transport = None;
        }
    }
    let price = |&(kind, transport): &TypeAndTransport| purchase::price(kind, transport.map(Arc::as_ref)).0;
    let mean_price = offers.iter().map(|offer| f64::from(price(offer))).sum::<f64>() / offers.len().max(1) as f64;

    // When `thrift` is 0, every type counts as costing the mean price, and so the strongest wins.
    let thrift = view.rules().general.buying.thrift.share().min(1.0);
    let mut scored = Vec::new();
    for offer in offers {
        let cost = (thrift * f64::from(price(&offer)) + (1.0 - thrift) * mean_price).max(1.0);
        // An army of one type has all its weaknesses in one place.
        let owned = overview.army.iter().filter(|unit| unit.kind.id == offer.0.id).count();
        let sameness = 1.0 + owned as f64 * view.rules().general.buying.variety.share();
        scored.push((combat_value(overview, offer.0, enemies) / cost / sameness, offer));
    }
    scored.stable_sort_by(|a, b| b.0.total_cmp(&a.0));
    let min_value = scored.first().map_or(0.0, |(value, _)| 0.7 * value);
    scored.retain(|(value, offer)| *value >= min_value && price(offer) <= budget);
    scored.into_iter().map(|(_, offer)| offer).collect()
}

/// The harm that a type does to `enemies`, scaled by its range and speed, and by the harm that it takes.
fn combat_value(overview: &BattleOverview, kind: &UnitType, enemies: &[CombatProfile]) -> f64 {
    let rules = overview.view.rules();
    let own = CombatProfile::new(rules, kind, Strength::FULL, 0);
    let kills = |attacker: &CombatProfile, target: &CombatProfile| {
        if !attacker.would_attack(target) {
            return 0.0;
        }
        let range = attacker.range(target);
        attacker.attack_result(rules, target, FightTerrain::default(), range, SupportFire::default()).dealt
    };
    let dealt: f64 = enemies.iter().map(|enemy| kills(&own, enemy) * enemy.worth).sum();
    let taken: f64 = enemies.iter().map(|enemy| 1.0 + kills(enemy, &own)).sum();
    let reach = if kind.class.domain() == Domain::Land { 4.0 + f64::from(kind.range) } else { 1.0 };
    let weights = &rules.general.buying;
    let speed = libm::pow(6.0 + f64::from(kind.movement), weights.speed.share());
    (1.0 + dealt) * reach * speed / libm::pow(taken.max(1.0), weights.toughness.share())
}

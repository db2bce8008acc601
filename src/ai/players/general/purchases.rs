//! Purchases: a garrison for an open door, and otherwise the arm that it is shortest of, in the type that does best
//! against what it has seen.

use std::sync::Arc;

use super::advice::{Advice, AdviceReason};
use super::hex_score::FRONT_DISTANCE;
use super::plan::TurnPlan;
use super::quick_combat::{CombatProfile, FightTerrain, SupportFire};
use super::refit;
use super::tasks::{FIT_STRENGTH, TaskKind, UnitTask, turns_left};
use crate::ai::analysis::best;
use crate::ai::analysis::role::TacticalRole;
use crate::ai::analysis::situation::Situation;
use crate::ai::tactics::{deployment, goals};
use crate::content::UnitType;
use crate::content::schema::{Class, Domain, Feature, Target, Trait};
use crate::game::rules::classic::purchase;
use crate::game::rules::navy;
use crate::game::{Order, Strength, Unit};
use crate::grid::Hex;

/// At most so many of the enemies that it has seen stand for the rest.
const ENEMY_SAMPLE_SIZE: usize = 24;
/// It buys for one of the so many arms that it is shortest of, or else saves.
const CLASSES_TRIED: usize = 2;
/// An empty objective so near to the enemy is open to a raid.
const RAID_DISTANCE: u32 = 8;
/// The fit units that it wants by an objective that is open to a landing.
const LANDING_GUARD_UNITS: usize = 2;
/// With no more turns left than this, it is too late to save up for aircraft.
const MIN_TURNS_TO_SAVE: u16 = 6;

type TypeAndTransport<'a> = (&'a Arc<UnitType>, Option<&'a Arc<UnitType>>);

pub fn next_order(situation: &Situation, plan: &TurnPlan) -> Option<Advice> {
    let view = situation.view;
    let side = situation.side;
    purchase::vacancy(view, side).ok()?;
    purchase::on_sale(view, side).find(|kind| kind.cost <= situation.prestige())?;
    let enemies = sample_enemies(situation, plan);
    garrison_empty_objective(situation, plan, &enemies)
        .or_else(|| guard_against_landing(situation, plan, &enemies))
        .or_else(|| buy_scarcest_class(situation, plan, &enemies))
}

/// The enemy's army as far as it is known, and until then its own.
fn sample_enemies<'a>(situation: &Situation<'a>, plan: &'a TurnPlan) -> Vec<CombatProfile<'a>> {
    let view = situation.view;
    let turn_start = &plan.turn_start;
    let seen = turn_start.sightings.iter().filter_map(|it| view.scenario.catalog.unit_type(it.contact.kind.as_str()));
    let mut kinds: Vec<&Arc<UnitType>> = seen.collect();
    if kinds.len() < ENEMY_SAMPLE_SIZE / 4 {
        kinds.extend(turn_start.units.iter().map(|unit| &unit.kind));
    }
    let step = kinds.len().div_ceil(ENEMY_SAMPLE_SIZE).max(1);
    kinds.into_iter().step_by(step).map(|kind| CombatProfile::new(view.rules(), kind, Strength::FULL, 0)).collect()
}

/// Buys infantry on an empty objective that the enemy is about to walk into.
fn garrison_empty_objective(situation: &Situation, plan: &TurnPlan, enemies: &[CombatProfile]) -> Option<Advice> {
    let view = situation.view;
    let side = situation.side;
    let closing = turns_left(view) <= 2;
    let mut doors = situation.objectives().filter(|&hex| {
        view.owner(hex) == Some(side)
            && view.stack(hex, crate::content::schema::Layer::Surface).next().is_none()
            && (closing || situation.is_threatened(hex) || plan.distance_to_front(hex) <= RAID_DISTANCE)
    });
    let offers = ranked_offers(situation, Class::Infantry, enemies, situation.prestige());
    doors.find_map(|hex| {
        let mut orders = offers.iter().map(|(kind, _)| Order::Buy { model: kind.id.clone(), hex, transport: None });
        Some(Advice { order: orders.find(|order| view.check(order).is_ok())?, reason: AdviceReason::EmptyObjective })
    })
}

/// Across the sea help comes late, so it raises infantry on the spot for an objective that is short of fit troops.
fn guard_against_landing(situation: &Situation, plan: &TurnPlan, enemies: &[CombatProfile]) -> Option<Advice> {
    let view = situation.view;
    let side = situation.side;
    let short = |&hex: &Hex| {
        let near = |unit: &&&Unit| {
            TacticalRole::of(unit).is_line() && unit.hex().is_some_and(|at| at.distance(hex) <= FRONT_DISTANCE / 2)
        };
        let fit = situation.army.iter().filter(near).filter(|unit| unit.strength_points() > FIT_STRENGTH).count();
        let foes = situation
            .enemies
            .iter()
            .filter(|(it, at)| TacticalRole::of(it).is_line() && at.distance(hex) <= FRONT_DISTANCE)
            .count();
        let convoy =
            situation.enemies.iter().any(|(it, at)| navy::is_transport(it) && at.distance(hex) <= FRONT_DISTANCE);
        let island = !view.owned_at_start(side, hex);
        fit < foes.max(if convoy || island { LANDING_GUARD_UNITS } else { 0 })
    };
    let posts = situation.objectives().filter(|&hex| plan.chooses_landings && view.owner(hex) == Some(side));
    posts.filter(short).find_map(|post| {
        let offers = ranked_offers(situation, Class::Infantry, enemies, situation.prestige());
        let mut orders = offers.iter().flat_map(|(kind, _)| {
            view.size().within(post, 1).map(|hex| Order::Buy { model: kind.id.clone(), hex, transport: None })
        });
        Some(Advice { order: orders.find(|order| view.check(order).is_ok())?, reason: AdviceReason::EmptyObjective })
    })
}

fn buy_scarcest_class(situation: &Situation, plan: &TurnPlan, enemies: &[CombatProfile]) -> Option<Advice> {
    let view = situation.view;
    let side = situation.side;
    let weights = &situation.view.rules().general.buying;
    let owed: u32 = situation.army.iter().map(|unit| refit::replacement_price(view, unit)).sum();
    let last = turns_left(view) == 1;
    let reserve =
        if last { 0.0 } else { (f64::from(owed) + f64::from(plan.replacement_reserve)) * weights.reserve.share() };
    let budget = situation.prestige().saturating_sub(reserve as u32);

    let share =
        |target| enemies.iter().filter(|it| it.kind.target == target).count() as f64 / enemies.len().max(1) as f64;
    let armour = 2.0 * share(Target::Hard);
    let air = 8.0 * share(Target::Air);
    let troops = plan.turn_start.units.iter().filter(|unit| unit.domain() == Domain::Land).count();
    let is_busy = |task: &&UnitTask| {
        if plan.chooses_landings {
            plan.distance_to_front(task.goal) <= FRONT_DISTANCE / 2
        } else {
            task.kind != TaskKind::Garrison
        }
    };
    let busy = plan.tasks.values().filter(is_busy).count();
    let stranded = navy::is_on(view) && if plan.chooses_landings { busy == 0 } else { 2 * busy < troops };
    let overseas = if stranded { weights.overseas.share() } else { 1.0 };
    let flying = overseas * f64::from(!goals::owned_places(situation, Feature::Airfield).is_empty());
    // More troops on a quiet shore decide nothing, and aircraft can get at the enemy's ships.
    let saves = stranded && plan.chooses_landings && flying > 0.0 && turns_left(view) > MIN_TURNS_TO_SAVE;
    let bombing = if saves { view.rules().general.sea.bombers.share() } else { 1.0 };
    let profile = [
        (Class::Infantry, weights.infantry, 1.0),
        (Class::Tank, weights.tanks, 1.0),
        (Class::Artillery, weights.artillery, 1.0),
        (Class::AntiTank, weights.anti_tank, armour),
        (Class::Recon, weights.recon, 1.0),
        (Class::TacticalBomber, weights.bombers, flying * bombing),
        (Class::Fighter, weights.fighters, flying * air),
        (Class::AirDefence, weights.flak, air),
    ];
    let wants = profile.into_iter().map(|(class, share, call)| {
        let count = situation.army.iter().filter(|unit| unit.kind.is(class)).count();
        (f64::from(share) * call / (count as f64 + 1.5), class)
    });
    let on_sale = |class| purchase::on_sale(view, side).any(|kind| kind.is(class));
    let mut wants: Vec<_> = wants.filter(|&(want, class)| want > 0.0 && on_sale(class)).collect();
    wants.retain(|(_, class)| !saves || class.domain() == Domain::Air);
    wants.sort_by(|a, b| b.0.total_cmp(&a.0));
    wants.into_iter().take(if last { profile.len() } else { CLASSES_TRIED }).find_map(|(_, class)| {
        let mut nations = Vec::new();
        ranked_offers(situation, class, enemies, budget).into_iter().find_map(|(kind, transport)| {
            // Types of one class and nation share their sites.
            (!nations.contains(&kind.sold_to)).then(|| nations.push(kind.sold_to))?;
            let hex = deployment::best_site(situation, &purchase::new_unit(view, side, kind)?)?;
            let order = Order::Buy { model: kind.id.clone(), hex, transport: transport.map(|it| it.id.clone()) };
            view.check(&order).is_ok().then_some(Advice { order, reason: AdviceReason::Purchase })
        })
    })
}

/// The types of a class that it can afford, the best buy first. It saves up rather than take a much worse one.
fn ranked_offers<'a>(
    situation: &Situation<'a>,
    class: Class,
    enemies: &[CombatProfile],
    budget: u32,
) -> Vec<TypeAndTransport<'a>> {
    let view = situation.view;
    let side = situation.side;
    let thrift = view.rules().general.buying.thrift.share().min(1.0);
    let offers = purchase::on_sale(view, side).filter(|kind| kind.is(class) && !kind.has(Trait::Bridging));
    let offers: Vec<TypeAndTransport> = offers.filter_map(|kind| deployment::with_transport(situation, kind)).collect();
    let price = |&(kind, transport): &TypeAndTransport| purchase::price(kind, transport.map(Arc::as_ref)).0;
    let mean = offers.iter().map(|it| f64::from(price(it))).sum::<f64>() / offers.len().max(1) as f64;
    let burden = |outfit: &TypeAndTransport| (thrift * f64::from(price(outfit)) + (1.0 - thrift) * mean).max(1.0);
    let mut offers: Vec<_> =
        offers.into_iter().map(|it| (combat_value(situation, it.0, enemies) / burden(&it), it)).collect();
    let standard = best(offers.iter().map(|&(merit, _)| (merit, ()))).map_or(0.0, |(merit, ())| 0.7 * merit);
    offers.retain(|(merit, outfit)| *merit >= standard && price(outfit) <= budget);
    offers.sort_by(|a, b| b.0.total_cmp(&a.0));
    offers.into_iter().map(|(_, outfit)| outfit).collect()
}

/// The harm that a type does to the enemy's army, times the root of how long it lasts against it.
fn combat_value(situation: &Situation, kind: &UnitType, enemies: &[CombatProfile]) -> f64 {
    let rules = situation.view.rules();
    let profile = CombatProfile::new(rules, kind, Strength::FULL, 0);
    let result = |attacker: &CombatProfile, target: &CombatProfile| {
        let result = || {
            attacker.attack_result(
                rules,
                target,
                FightTerrain::default(),
                attacker.range(target),
                SupportFire::default(),
            )
        };
        if attacker.would_attack(target) { result().dealt } else { 0.0 }
    };
    let dealt: f64 = enemies.iter().map(|enemy| result(&profile, enemy) * enemy.worth).sum();
    let taken: f64 = enemies.iter().map(|enemy| 1.0 + result(enemy, &profile)).sum();
    let reach = if kind.class.domain() == Domain::Land { 4.0 + f64::from(kind.range) } else { 1.0 };
    (1.0 + dealt) * reach * (6.0 + f64::from(kind.movement)) / taken.max(1.0).sqrt()
}

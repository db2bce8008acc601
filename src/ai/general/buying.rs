//! Purchases: a garrison for an open door, and otherwise the arm that it is shortest of, in the type that does best
//! against what it has seen.

use std::sync::Arc;

use super::arms::{Arms, Barrage, Site};
use super::footing::FRONT;
use super::plan::Plan;
use super::reason::{Advice, Reason};
use super::refit;
use super::tasks::{FIT, Mission, Task, turns_left};
use crate::ai::best;
use crate::ai::greedy::role::Role;
use crate::ai::greedy::situation::Situation;
use crate::ai::greedy::{goals, muster};
use crate::content::UnitType;
use crate::content::schema::{Class, Domain, Feature, Target, Trait};
use crate::game::classic::purchase;
use crate::game::{Order, Toe, Unit, navy};
use crate::grid::Hex;

/// At most so many of the enemies that it has seen stand for the rest.
const SAMPLE: usize = 24;
/// It buys for one of the so many arms that it is shortest of, or else saves.
const ARMS_TRIED: usize = 2;
/// An empty objective so near to the enemy is open to a raid.
const RAID: u32 = 8;
/// The fit units that it wants by an objective that is open to a landing.
const GUARD: usize = 2;
/// With no more turns left than this, it is too late to save up for aircraft.
const TOO_LATE: u16 = 6;

type Outfit<'a> = (&'a Arc<UnitType>, Option<&'a Arc<UnitType>>);

pub fn next(situation: &Situation, plan: &Plan) -> Option<Advice> {
    let (view, side) = (situation.view, situation.side);
    purchase::vacancy(view, side).ok()?;
    purchase::on_sale(view, side).find(|kind| kind.cost <= situation.purse())?;
    let enemies = sample(situation, plan);
    plug(situation, plan, &enemies)
        .or_else(|| bolster(situation, plan, &enemies))
        .or_else(|| reinforce(situation, plan, &enemies))
}

/// The enemy's army as far as it is known, and until then its own.
fn sample<'a>(situation: &Situation<'a>, plan: &'a Plan) -> Vec<Arms<'a>> {
    let (view, dawn) = (situation.view, &plan.dawn);
    let seen = dawn.sightings.iter().filter_map(|it| view.scenario.catalog.unit_type(it.contact.kind.as_str()));
    let mut kinds: Vec<&Arc<UnitType>> = seen.collect();
    if kinds.len() < SAMPLE / 4 {
        kinds.extend(dawn.army.iter().map(|unit| &unit.kind));
    }
    let step = kinds.len().div_ceil(SAMPLE).max(1);
    kinds.into_iter().step_by(step).map(|kind| Arms::new(view.rules(), kind, Toe::FULL, 0)).collect()
}

/// Buys infantry on an empty objective that the enemy is about to walk into.
fn plug(situation: &Situation, plan: &Plan, enemies: &[Arms]) -> Option<Advice> {
    let (view, side) = (situation.view, situation.side);
    let closing = turns_left(view) <= 2;
    let mut doors = situation.objectives().filter(|&hex| {
        view.owner(hex) == Some(side)
            && view.stack(hex, crate::content::schema::Layer::Surface).next().is_none()
            && (closing || situation.is_threatened(hex) || plan.gap(hex) <= RAID)
    });
    let offers = ranked(situation, Class::Infantry, enemies, situation.purse());
    doors.find_map(|hex| {
        let mut orders = offers.iter().map(|(kind, _)| Order::Buy { model: kind.id.clone(), hex, transport: None });
        Some(Advice { order: orders.find(|order| view.check(order).is_ok())?, reason: Reason::Plug })
    })
}

/// Across the sea help comes late, so it raises infantry on the spot for an objective that is short of fit troops.
fn bolster(situation: &Situation, plan: &Plan, enemies: &[Arms]) -> Option<Advice> {
    let (view, side) = (situation.view, situation.side);
    let short = |&hex: &Hex| {
        let near =
            |unit: &&&Unit| Role::of(unit).is_line() && unit.hex().is_some_and(|at| at.distance(hex) <= FRONT / 2);
        let fit = situation.army.iter().filter(near).filter(|unit| unit.strength() > FIT).count();
        let foes =
            situation.enemies.iter().filter(|(it, at)| Role::of(it).is_line() && at.distance(hex) <= FRONT).count();
        let convoy = situation.enemies.iter().any(|(it, at)| navy::is_transport(it) && at.distance(hex) <= FRONT);
        let island = !view.began_as(side, hex);
        fit < foes.max(if convoy || island { GUARD } else { 0 })
    };
    let posts = situation.objectives().filter(|&hex| plan.waits && view.owner(hex) == Some(side));
    posts.filter(short).find_map(|post| {
        let offers = ranked(situation, Class::Infantry, enemies, situation.purse());
        let mut orders = offers.iter().flat_map(|(kind, _)| {
            view.size().within(post, 1).map(|hex| Order::Buy { model: kind.id.clone(), hex, transport: None })
        });
        Some(Advice { order: orders.find(|order| view.check(order).is_ok())?, reason: Reason::Plug })
    })
}

fn reinforce(situation: &Situation, plan: &Plan, enemies: &[Arms]) -> Option<Advice> {
    let (view, side, weights) = (situation.view, situation.side, &situation.view.rules().general.buying);
    let owed: u32 = situation.army.iter().map(|unit| refit::bill(view, unit)).sum();
    let last = turns_left(view) == 1;
    let reserve = if last { 0.0 } else { (f64::from(owed) + f64::from(plan.wear)) * weights.reserve.share() };
    let budget = situation.purse().saturating_sub(reserve as u32);

    let share =
        |target| enemies.iter().filter(|it| it.kind.target == target).count() as f64 / enemies.len().max(1) as f64;
    let (armour, air) = (2.0 * share(Target::Hard), 8.0 * share(Target::Air));
    let troops = plan.dawn.army.iter().filter(|unit| unit.domain() == Domain::Land).count();
    let is_busy =
        |task: &&Task| if plan.waits { plan.gap(task.goal) <= FRONT / 2 } else { task.mission != Mission::Garrison };
    let busy = plan.tasks.values().filter(is_busy).count();
    let stranded = navy::is_on(view) && if plan.waits { busy == 0 } else { 2 * busy < troops };
    let overseas = if stranded { weights.overseas.share() } else { 1.0 };
    let flying = overseas * f64::from(!goals::owned(situation, Feature::Airfield).is_empty());
    // More troops on a quiet shore decide nothing, and aircraft can get at the enemy's ships.
    let saves = stranded && plan.waits && flying > 0.0 && turns_left(view) > TOO_LATE;
    let bombing = if saves { view.rules().general.sea.bombers.share() } else { 1.0 };
    let arms = [
        (Class::Infantry, weights.infantry, 1.0),
        (Class::Tank, weights.tanks, 1.0),
        (Class::Artillery, weights.artillery, 1.0),
        (Class::AntiTank, weights.anti_tank, armour),
        (Class::Recon, weights.recon, 1.0),
        (Class::TacticalBomber, weights.bombers, flying * bombing),
        (Class::Fighter, weights.fighters, flying * air),
        (Class::AirDefence, weights.flak, air),
    ];
    let wants = arms.into_iter().map(|(class, share, call)| {
        let count = situation.army.iter().filter(|unit| unit.kind.is(class)).count();
        (f64::from(share) * call / (count as f64 + 1.5), class)
    });
    let on_sale = |class| purchase::on_sale(view, side).any(|kind| kind.is(class));
    let mut wants: Vec<_> = wants.filter(|&(want, class)| want > 0.0 && on_sale(class)).collect();
    wants.retain(|(_, class)| !saves || class.domain() == Domain::Air);
    wants.sort_by(|a, b| b.0.total_cmp(&a.0));
    wants.into_iter().take(if last { arms.len() } else { ARMS_TRIED }).find_map(|(_, class)| {
        let mut nations = Vec::new();
        ranked(situation, class, enemies, budget).into_iter().find_map(|(kind, transport)| {
            // Types of one class and nation share their sites.
            (!nations.contains(&kind.sold_to)).then(|| nations.push(kind.sold_to))?;
            let hex = muster::site(situation, &purchase::recruit(view, side, kind)?)?;
            let order = Order::Buy { model: kind.id.clone(), hex, transport: transport.map(|it| it.id.clone()) };
            view.check(&order).is_ok().then_some(Advice { order, reason: Reason::Purchase })
        })
    })
}

/// The types of a class that it can afford, the best buy first. It saves up rather than take a much worse one.
fn ranked<'a>(situation: &Situation<'a>, class: Class, enemies: &[Arms], budget: u32) -> Vec<Outfit<'a>> {
    let (view, side) = (situation.view, situation.side);
    let thrift = view.rules().general.buying.thrift.share().min(1.0);
    let offers = purchase::on_sale(view, side).filter(|kind| kind.is(class) && !kind.has(Trait::Bridging));
    let offers: Vec<Outfit> = offers.filter_map(|kind| muster::outfit(situation, kind)).collect();
    let price = |&(kind, transport): &Outfit| purchase::price(kind, transport.map(Arc::as_ref)).0;
    let mean = offers.iter().map(|it| f64::from(price(it))).sum::<f64>() / offers.len().max(1) as f64;
    let burden = |outfit: &Outfit| (thrift * f64::from(price(outfit)) + (1.0 - thrift) * mean).max(1.0);
    let mut offers: Vec<_> = offers.into_iter().map(|it| (power(situation, it.0, enemies) / burden(&it), it)).collect();
    let standard = best(offers.iter().map(|&(merit, _)| (merit, ()))).map_or(0.0, |(merit, ())| 0.7 * merit);
    offers.retain(|(merit, outfit)| *merit >= standard && price(outfit) <= budget);
    offers.sort_by(|a, b| b.0.total_cmp(&a.0));
    offers.into_iter().map(|(_, outfit)| outfit).collect()
}

/// The harm that a type does to the enemy's army, times the root of how long it lasts against it.
fn power(situation: &Situation, kind: &UnitType, enemies: &[Arms]) -> f64 {
    let rules = situation.view.rules();
    let arms = Arms::new(rules, kind, Toe::FULL, 0);
    let blow = |attacker: &Arms, target: &Arms| {
        let blow = || attacker.blow(rules, target, Site::default(), attacker.range(target), Barrage::default());
        if attacker.preys_on(target) { blow().dealt } else { 0.0 }
    };
    let dealt: f64 = enemies.iter().map(|enemy| blow(&arms, enemy) * enemy.worth).sum();
    let taken: f64 = enemies.iter().map(|enemy| 1.0 + blow(enemy, &arms)).sum();
    let reach = if kind.class.domain() == Domain::Land { 4.0 + f64::from(kind.range) } else { 1.0 };
    (1.0 + dealt) * reach * (6.0 + f64::from(kind.movement)) / taken.max(1.0).sqrt()
}

//! The strikes system: choosing what to strike, and arming garrisons against the enemy's strikes.

use std::collections::BTreeSet;

use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::TacticalRole;
use crate::ai::analysis::{best, weights};
use crate::content::schema::{Class, Domain, Feature, Id, WeaponDef};
use crate::game::rules::classic::supply;
use crate::game::rules::strikes::{
    self, StrikeEstimate, StrikeRole, StrikeSetup, StrikeTarget, StrikesOrder, garrison,
};
use crate::game::rules::{logistics, navy};
use crate::game::{Order, Strength, Unit};
use crate::grid::Hex;
use crate::sort::StableSort;

/// Only this many targets are simulated, the most promising first.
const TARGETS_TRIED: usize = 8;
/// How many times the strike on each of them is simulated.
const TRIALS: u32 = 8;
/// A strike must gain more than this to be worth its ammunition.
const MIN_GAIN: f64 = 3.0;
/// A strike that uses up scarce munitions must gain this much more.
const SCARCE_SALVO: f64 = 10.0;
/// Multiplies the worth of a store, since other units depend on its stock.
const STORE_FACTOR: f64 = 2.0;
/// Multiplies the worth of a transport, which may have troops aboard.
const TRANSPORT_FACTOR: f64 = 3.0;
/// The worth of closing an airfield or a port.
const BASE: f64 = 25.0;
/// Added to that for each enemy that is seen to use it.
const BASE_USER: f64 = 35.0;
/// The worth of destroying one weapon of a garrison.
const GARRISON_GUN: f64 = 2.0;
/// A launcher that reaches farther than this stays where it has targets.
const LONG_RANGE: u32 = 4;
/// A place that has been hit is given weapons up to its limit divided by this.
const GARRISON_LIMIT_DIVISOR: u32 = 2;
/// How many weapons are bought in one order.
const GARRISON_PURCHASE: u16 = 4;
/// The prestige that buying weapons for a garrison must leave.
const PRESTIGE_RESERVE: u32 = 120;

/// The worth of destroying a unit, or of closing a place.
fn target_worth(overview: &BattleOverview, target: &StrikeTarget) -> f64 {
    let view = overview.view;
    if let Some(unit) = &target.unit {
        let weight = match unit.class() {
            Class::Store if logistics::is_on(view) => STORE_FACTOR,
            Class::SeaTransport => TRANSPORT_FACTOR,
            _ if unit.domain() == Domain::Land && overview.is_objective(target.hex) => weights::HOLDER,
            _ => 1.0,
        };
        let stock = if unit.class() == Class::Store { overview.intentions.store_worth } else { 0.0 };
        return overview.worth(unit) * weight + stock;
    }
    if target.is_bridge {
        return super::bridges::worth_of_dropping(overview, target.hex);
    }
    let base = |domain: Domain, in_use: bool| {
        let users = overview.enemies.iter().filter(|(it, hex)| it.domain() == domain && hex.distance(target.hex) <= 1);
        let worth = if in_use { BASE } else { 0.0 } + BASE_USER * users.count() as f64;
        if view.terrain(target.hex).has(supply::facility(domain)) { worth } else { 0.0 }
    };
    base(Domain::Air, true) + base(Domain::Sea, navy::is_on(view))
}

fn strike_gain(overview: &BattleOverview, unit: &Unit, target: &StrikeTarget) -> Option<f64> {
    let view = overview.view;
    let rules = &overview.view.rules().strikes;
    let estimate = StrikeEstimate::of(&StrikeSetup::planned(view, unit, target, &[]).ok()?, TRIALS);
    let harm = match (&target.unit, view.places.get(&target.hex)) {
        (None, Some(place)) if target.is_place() => {
            // Damage is useful only up to what keeps the place closed for a turn or two.
            let enough = f64::from(rules.closes_at) + 2.0 * f64::from(rules.mending);
            let useful = (100.0 * estimate.harm()).min(enough - f64::from(place.damage)).max(0.0);
            let prestige_penalty =
                if place.objective { 100.0 * estimate.harm() * f64::from(rules.objective_fine) } else { 0.0 };
            let fine_worth = overview.intentions.fine_share * prestige_penalty;
            target_worth(overview, target) * useful / f64::from(rules.closes_at) + fine_worth
        }
        _ => target_worth(overview, target) * (estimate.harm() + weights::DESTRUCTION * estimate.destruction()),
    };
    let guns =
        estimate.mean(|strike| strike.force(StrikeRole::Garrison).map_or(0, |force| force.sum(|fire| fire.lost)));
    let loss = overview.worth(unit) * estimate.own_loss() * overview.stance_weights.losses;
    let unpaid = (estimate.prestige_penalty() - f64::from(overview.prestige())).max(0.0);
    let fine = estimate.prestige_penalty() - unpaid * (1.0 - overview.intentions.unpaid_fine_share);
    Some(harm + GARRISON_GUN * guns - loss - fine - worth_of_keeping_salvo(overview, unit))
}

/// What the unit gives up by firing now, if it has fewer scarce salvoes than there are turns left to fire them in.
fn worth_of_keeping_salvo(overview: &BattleOverview, unit: &Unit) -> f64 {
    let view = overview.view;
    let catalog = &view.scenario.catalog.weapon_catalog;
    let arsenal = view.arsenal(unit);
    let turns_left = u32::from(view.last_turn.saturating_sub(view.turn.0));
    for (id, &count) in &arsenal.weapons {
        let Some(weapon) = catalog.weapons.get(id) else { continue };
        let rounds = arsenal.held(&weapon.ammunition) + view.munitions_in_stock(unit.side, &weapon.ammunition);
        let salvo = count * weapon.rounds_per_shot();
        if catalog.is_scarce(&weapon.ammunition) && rounds > 0 && rounds < salvo * turns_left {
            return SCARCE_SALVO + overview.intentions.salvo_worth;
        }
    }
    0.0
}

/// The best strike that a unit can make from where it is, if any is worth making.
pub fn best_strike(overview: &BattleOverview, unit: &Unit) -> Option<(f64, Order)> {
    let view = overview.view;
    if !overview.intentions.uses.strikes {
        return None;
    }
    let promise = |target: &StrikeTarget| {
        let own = unit.kind.weapons.keys().filter_map(|id| view.scenario.catalog.weapon_catalog.weapons.get(id));
        let chance = own.map(|weapon| target.chance(view, weapon)).max().unwrap_or(0);
        let weakness =
            target.unit.as_ref().map_or(1.0, |it| 2.0 - f64::from(it.strength.0) / f64::from(Strength::FULL.0));
        (target_worth(overview, target) + BASE) * f64::from(chance) * weakness
    };
    let mut targets: Vec<(f64, StrikeTarget)> = strikes::targets(view, unit)
        .filter(|target| !target.is_bridge || target_worth(overview, target) > 0.0)
        .filter(|target| !target.unit.as_ref().is_some_and(|unit| overview.spares(unit)))
        .map(|target| (promise(&target), target))
        .collect();
    targets.stable_sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut tried = Vec::new();
    for (_, target) in targets.iter().take(TARGETS_TRIED) {
        if let Some(gain) = strike_gain(overview, unit, target) {
            tried.push((gain, target.aim()));
        }
    }
    let (gain, aim) = best(tried).filter(|&(gain, _)| gain > MIN_GAIN)?;
    Some((gain, Order::Strikes(StrikesOrder::Strike { unit: unit.id, aim, weapons: Vec::new() })))
}

/// Whether a unit that has fired should stay where it is: a bomber at its base, or a long-range launcher with no enemy
/// near.
pub fn should_stay(overview: &BattleOverview, unit: &Unit, here: Hex) -> bool {
    if !unit.fired {
        return false;
    }
    let Some(reach) = strikes::reach(overview.view, unit) else { return false };
    match TacticalRole::of(unit) {
        TacticalRole::Bomber => supply::is_at_base(overview.view, unit, here),
        TacticalRole::Gun => reach > LONG_RANGE && !overview.is_threatened(here),
        _ => false,
    }
}

/// The weapons that the enemy has been seen to use or to have, and that can hit a place.
fn known_enemy_weapons<'a>(overview: &BattleOverview<'a>) -> Vec<&'a WeaponDef> {
    let view = overview.view;
    let used =
        view.records(overview.side.enemy()).flat_map(|(_, record)| Vec::from_iter(record.weapons.keys().cloned()));
    let seen = overview.enemies.iter().flat_map(|(enemy, _)| enemy.kind.weapons.keys().cloned());
    let known: BTreeSet<Id> = used.chain(seen).collect();
    let weapons = known.iter().filter_map(|id| view.scenario.catalog.weapon_catalog.weapons.get(id));
    weapons.filter(|weapon| weapon.hit.place > 0).collect()
}

/// Buys the weapon that best counters the enemy's known weapons. A kind that the garrison has already counts for less.
fn garrison_purchase(overview: &BattleOverview, hex: Hex) -> Option<StrikesOrder> {
    let view = overview.view;
    let threats = known_enemy_weapons(overview);
    let held = view.garrison(hex);
    if held.map_or(0, |held| held.total()) * (GARRISON_LIMIT_DIVISOR - 1) >= garrison::room(view, hex) {
        return None;
    }
    let offers = garrison::on_sale(view, hex).filter_map(|(id, weapon)| {
        let answer = |threat: &&WeaponDef| match threat {
            _ if threat.flies() => weapon.hit.aircraft,
            _ if threat.interceptable => weapon.hit.missile,
            _ => 0,
        };
        let chance: f64 = threats.iter().map(answer).map(f64::from).sum();
        let price = garrison::purchase_price(view, id, GARRISON_PURCHASE).0;
        let crowd = 1.0 + f64::from(held.map_or(0, |held| held.count(id))) / f64::from(GARRISON_PURCHASE);
        (chance > 0.0 && price + PRESTIGE_RESERVE <= overview.prestige())
            .then(|| (chance / f64::from(price) / crowd, id))
    });
    Some(StrikesOrder::Garrison { hex, weapon: best(offers)?.1.clone(), count: GARRISON_PURCHASE })
}

/// Restocks every garrison that has fired, and then arms the bases and objectives that have been hit.
pub fn garrison_order(overview: &BattleOverview) -> Option<Order> {
    let view = overview.view;
    if !strikes::is_on(view) {
        return None;
    }
    let own_places = || view.places.iter().filter(|(_, place)| place.side() == Some(overview.side));
    for (&hex, _) in own_places() {
        if let Some(order) = overview.if_legal(Order::Strikes(StrikesOrder::Restock { hex })) {
            return Some(order);
        }
    }
    for (&hex, place) in own_places() {
        let terrain = view.terrain(hex);
        let matters = overview.is_objective(hex) || terrain.has(Feature::Airfield) || terrain.has(Feature::Port);
        if place.damage > 0
            && matters
            && let Some(purchase) = garrison_purchase(overview, hex)
            && let Some(order) = overview.if_legal(Order::Strikes(purchase))
        {
            return Some(order);
        }
    }
    None
}

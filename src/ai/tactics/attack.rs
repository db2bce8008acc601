//! What an attack is worth, and which attack to make.

use crate::ai::analysis::fight_estimate::FightEstimate;
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::{best, weights};
use crate::content::schema::{Class, Domain, Feature, Layer};
use crate::game::rules::classic::bombing;
use crate::game::rules::classic::combat::{self, AttackForecast, Engagement};
use crate::game::{Order, Strength, Unit};
use crate::grid::Hex;

pub fn attack_order(unit: &Unit, target: &Unit) -> Option<Order> {
    Some(Order::Attack { unit: unit.id, hex: target.hex()?, air: target.layer() == Layer::Air })
}

/// The best attack, bombing or strike that a unit can make from where it is, with its gain.
pub fn best_attack(overview: &BattleOverview, unit: &Unit) -> Option<(f64, Order)> {
    let here = unit.hex()?;
    let attacks = combat::targets(overview.view, unit).filter_map(|target| {
        let gain = attack_gain(overview, unit, target)?;
        Some((gain, attack_order(unit, target)?))
    });
    let bombing = bombing_gain(overview, unit, here).and_then(|gain| {
        let order = overview.if_legal(Order::Bomb { unit: unit.id })?;
        Some((gain, order))
    });
    let strike = super::strikes::best_strike(overview, unit);
    best(attacks.chain(bombing).chain(strike))
}

/// The unit's best attack from where it is, or the order to skip it.
pub fn attack_or_skip(overview: &BattleOverview, unit: &Unit) -> Order {
    match best_attack(overview, unit) {
        Some((_, order)) => order,
        None => Order::Skip { unit: unit.id },
    }
}

/// The expected gain from an attack, if it can be made and is worth making.
pub fn attack_gain(overview: &BattleOverview, unit: &Unit, target: &Unit) -> Option<f64> {
    let mut net = 0.0;
    for case in AttackForecast::of(overview.view, unit, target).ok()?.cases() {
        let defender = case.engagement.defender.id;
        let hit = if defender == target.id { target } else { overview.view.unit(defender)? };
        net += case.chance * net_gain(overview, unit, hit, &case.engagement);
    }
    if net > weights::MIN_GAIN { Some(net) } else { None }
}

/// The expected gain from the fight with one particular target.
fn net_gain(overview: &BattleOverview, unit: &Unit, target: &Unit, fight: &Engagement) -> f64 {
    let odds = FightEstimate::of(fight);
    let harm = |unit: &Unit, points: f64, destroyed: f64| {
        overview.worth(unit) * (points / f64::from(Strength::FULL.points()) + destroyed * weights::DESTRUCTION)
    };
    let captives = odds.surrender * (f64::from(target.strength_points()) - odds.defender_losses);
    let gone = odds.defender_destroyed + odds.surrender;
    let mut gain = harm(target, odds.defender_losses + captives, gone);
    if target.entrenchment.level > 0 {
        gain += weights::SAPPING;
    }
    if unit.class() == Class::LevelBomber {
        gain += weights::PINNING * f64::from(bombing::effect(overview.view, unit, unit.strength_points()));
    }
    if target.domain() == Domain::Land && overview.is_objective(fight.hex) {
        gain = gain * weights::HOLDER + weights::EVICTION * (gone + odds.retreat);
    }
    let loss = harm(unit, odds.attacker_losses, odds.attacker_destroyed) * overview.stance_weights.losses;
    gain - loss
}

/// The gain from bombing the place on a hex, or `None` if the unit could not or the place does not matter.
pub fn bombing_gain(overview: &BattleOverview, unit: &Unit, hex: Hex) -> Option<f64> {
    let view = overview.view;
    let enemy = overview.side.enemy();
    let armed = unit.class() == Class::LevelBomber && !unit.fired && unit.stocks.ammo > 0;
    if !armed || view.weather.sky.is_precipitation() || view.enemy_at(hex, Layer::Surface, unit.side).is_some() {
        return None;
    }
    let place = view.places.get(&hex).filter(|place| place.side() == Some(enemy))?;
    let worthwhile = place.objective || [Feature::City, Feature::Airfield].iter().any(|&it| view.terrain(hex).has(it));
    worthwhile.then(|| weights::BOMBING * f64::from(bombing::effect(view, unit, unit.strength_points())))
}

//! What a unit can gain by staying where it is for a half-turn. Replacements cost far less than the strength that they
//! restore is worth, so the general takes a badly damaged unit out of the fight to refit.

use super::hex_score::HexScorer;
use super::plan::TurnPlan;
use super::quick_combat::{full_worth, strength_points};
use super::sector::{Sector, SectorUnit};
use super::tasks::{TaskKind, turns_left};
use super::threat::STEADY_STRENGTH;
use crate::ai::analysis::best;
use crate::ai::tactics::upkeep;
use crate::content::schema::Layer;
use crate::game::rules::classic::{purchase, supply};
use crate::game::rules::logistics::{self, Goods};
use crate::game::{Event, Order, Refusal, Stocks, Strength, Unit, View};
use crate::grid::Hex;

/// Units this near to the enemy are expected to take losses.
const ENGAGED_DISTANCE: u32 = 3;
/// Prestige is kept back for the losses of this many turns.
const TURNS_PROVIDED_FOR: u16 = 5;
/// The turns that it takes to withdraw a unit and restore its strength.
const TURNS_TO_REFIT: u16 = 2;

/// A way to rest: its gain over merely staying, and its order if it needs one.
pub type RestOption = (f64, Option<Order>);

/// The price of regular replacements for all that a unit has lost.
pub fn replacement_price(view: &View, unit: &Unit) -> u32 {
    let rules = &view.rules().prestige;
    let missing = u32::from(Strength::FULL.points().saturating_sub(unit.strength_points()));
    unit.kind.cost * missing / u32::from(rules.point_divisor) / u32::from(rules.regular_divisor)
}

/// The price of the replacements that the next turns will need, beyond what the side's income will pay for.
pub fn replacement_reserve(view: &View, plan: &TurnPlan) -> u32 {
    let rules = &view.rules().prestige;
    let engaged = plan
        .turn_start
        .units
        .iter()
        .filter(|unit| unit.hex().is_some_and(|hex| plan.distance_to_front(hex) <= ENGAGED_DISTANCE));
    let point = engaged.map(|unit| f64::from(unit.kind.cost)).sum::<f64>() / f64::from(rules.point_divisor);
    let each_turn = point / f64::from(rules.regular_divisor) * view.rules().general.buying.wear.share();
    let shortfall = each_turn - f64::from(view.scenario.side(view.side()).income_on(view.turn.after(1).0));
    (shortfall * f64::from(turns_left(view).saturating_sub(TURNS_TO_REFIT).min(TURNS_PROVIDED_FOR))) as u32
}

/// Whether there is enough time and prestige to restore the unit and bring it back to the fight.
pub fn can_refit(sector: &Sector, friend: &SectorUnit) -> bool {
    let turns = if logistics::is_served(sector.view, friend.unit) { 5 } else { TURNS_TO_REFIT };
    turns_left(sector.view) > turns && sector.overview.prestige() >= replacement_price(sector.view, friend.unit) / 2
}

/// Whether a badly damaged unit should break contact before it refits, because an enemy beside it would kill its
/// replacements at little cost. The holder of an objective stays, and so does a unit with nowhere to go.
pub fn should_withdraw(scorer: &HexScorer) -> bool {
    let sector = scorer.sector;
    let friend = scorer.friend;
    let is_badly_damaged = friend.profile.on_land() && friend.profile.strength <= STEADY_STRENGTH;
    if !is_badly_damaged || sector.overview.is_objective(friend.hex) || !can_refit(sector, friend) {
        return false;
    }
    let mut restored = friend.profile;
    restored.strength = strength_points(Strength::FULL);
    scorer.threats.worst_exchange(&restored) >= sector.weights.danger.mauled.into()
        && scorer.reach.destinations().iter().any(|&hex| is_out_of_contact(sector, hex))
}

/// What a hex is worth to a unit that `should_withdraw`, for the replacements that it can take there next turn.
pub fn withdrawal_worth(sector: &Sector, friend: &SectorUnit, hex: Hex) -> f64 {
    if !is_out_of_contact(sector, hex) {
        return 0.0;
    }
    let missing = strength_points(Strength::FULL) - friend.profile.strength;
    sector.harm(&friend.profile, missing, 0.0) * sector.weights.ground.withdrawal.share()
}

fn is_out_of_contact(sector: &Sector, hex: Hex) -> bool {
    !sector.enemies.iter().any(|foe| foe.is_in_contact_with(hex))
}

/// The best way for the unit to rest in this half-turn.
pub fn best_rest(scorer: &HexScorer) -> Option<RestOption> {
    let friend = scorer.friend;
    if friend.unit.has_acted() || scorer.is_withdrawing {
        return None;
    }
    let supplies = resupply_gain(scorer.sector, friend);
    // A unit that does nothing resupplies without an order. Replacements and upgrades bring supplies too.
    let idle = supplies.map(|gain| (gain, None));
    let with_supplies = |(gain, order): RestOption| (gain + supplies.unwrap_or(0.0), order);
    let replacements = replacements(scorer).map(with_supplies);
    let upgrade = upkeep::upgrade(scorer.sector.overview, friend.unit, friend.hex);
    let weight = scorer.sector.weights.buying.upgrade.share();
    let upgrade = upgrade.map(|(gain, order)| with_supplies((gain * weight, Some(order))));
    let improvement = improvement(scorer).map(with_supplies);
    best([idle, replacements, upgrade, improvement].into_iter().flatten())
}

/// The prestige that is left when the replacements of the sector, and those of the next turns, are paid for.
fn spare_prestige(sector: &Sector) -> u32 {
    let owed: u32 = sector.friends.iter().map(|it| replacement_price(sector.view, it.unit)).sum();
    sector.overview.prestige().saturating_sub(owed).saturating_sub(sector.plan.replacement_reserve)
}

/// Whether prestige can buy the side no more units, in this battle or in a later one of a campaign.
pub fn buys_no_more(view: &View) -> bool {
    let side = view.side();
    let is_full = matches!(purchase::vacancy(view, side), Err(Refusal::ArmyFull));
    let has_core = view.units().any(|unit| unit.side == side && unit.core);
    let saves_for_later = view.campaign().is_some() && has_core;
    !saves_for_later && (is_full || purchase::on_sale(view, side).next().is_none())
}

/// An upgrade or an over-strength point, bought with prestige that has no other use. It gains the worth that it adds.
fn improvement(scorer: &HexScorer) -> Option<RestOption> {
    let sector = scorer.sector;
    let friend = scorer.friend;
    if !sector.plan.buys_no_more || turns_left(sector.view) <= 1 {
        return None;
    }
    let view = sector.view;
    let unit = friend.unit;
    let is_attacking = scorer.task.is_some_and(|task| task.kind == TaskKind::Take);
    if is_attacking && sector.plan.distance_to_front(friend.hex) < sector.weights.buying.lull.into() {
        return None;
    }
    let mut options = Vec::new();
    if unit.strength >= Strength::FULL {
        let point = friend.profile.worth / f64::from(Strength::FULL.points());
        options.push((point, Order::Replace { unit: unit.id, elite: true }));
    }
    for kind in purchase::upgrades_for(view, unit).filter(|kind| upkeep::keeps_abilities(unit, kind)) {
        let added_worth = full_worth(view.rules(), kind, unit.stars(view.rules())) - friend.profile.worth;
        options.push((added_worth, Order::Upgrade { unit: unit.id, to: kind.id.clone(), transport: None }));
    }
    let spare = i64::from(spare_prestige(sector));
    let is_payment_too_large =
        |event: &Event| matches!(*event, Event::Paid { prestige, .. } if -i64::from(prestige) > spare);
    options.retain(|(gain, order)| {
        *gain > 0.0 && view.preview(order).is_ok_and(|events| !events.iter().any(is_payment_too_large))
    });
    let (gain, order) = best(options)?;
    Some((gain * sector.weights.buying.upgrade.share(), Some(order)))
}

fn resupply_gain(sector: &Sector, friend: &SectorUnit) -> Option<f64> {
    let unit = friend.unit;
    if unit.layer() != Layer::Surface {
        return None;
    }
    let after = supply::resupplied(sector.view, unit, friend.hex).ok()?;
    let full = unit.capacity();
    let shortage = |stocks: Stocks| upkeep::shortage(stocks.ammo, full.ammo) + upkeep::shortage(stocks.fuel, full.fuel);
    Some((shortage(unit.stocks) - shortage(after)) * sector.weights.ground.supply.share() * friend.profile.worth)
}

fn replacements(scorer: &HexScorer) -> Option<RestOption> {
    let sector = scorer.sector;
    let friend = scorer.friend;
    let view = sector.view;
    let unit = friend.unit;
    if unit.strength >= Strength::FULL {
        return None;
    }
    let (added, order) = if logistics::is_served(view, unit) {
        let due = view.allotment(unit)?.due.replacements;
        let joins = due > 0 && !view.account(unit).disturbed && sector.overview.prestige() >= unit.kind.cost / 10;
        if !joins {
            return None;
        }
        (due as f64 / Goods::POINT as f64, None)
    } else {
        let price = replacement_price(view, unit) * u32::from(sector.rules.prestige.regular_divisor);
        // With nothing else to buy, any experience is worth keeping.
        let min_experience = if sector.plan.buys_no_more { 1 } else { sector.weights.buying.veteran };
        let elite = unit.experience.0 >= min_experience && spare_prestige(sector) >= price;
        let order = Order::Replace { unit: unit.id, elite };
        let added = view.preview(&order).ok()?.into_iter().find_map(|event| match event {
            Event::Reinforced { toe, .. } => Some(strength_points(toe) - strength_points(unit.strength)),
            _ => None,
        });
        (added?, Some(order))
    };
    let mut restored = friend.profile;
    restored.strength += added;
    let safer = scorer.danger(friend.hex, &friend.profile, None) - scorer.danger(friend.hex, &restored, None);
    // A small loss counts for less, since it can be replaced later together with others.
    let need = (1.5 - friend.profile.strength / f64::from(Strength::FULL.points())).min(1.0);

    // Points that the enemy will kill again at once are only worth having where the hex must be held.
    let must_hold = sector.overview.is_objective(friend.hex);
    let doomed = if must_hold { 0.0 } else { scorer.threats.losses_at(friend.hex, &restored).min(added) };
    let destroyed = if must_hold { 0.0 } else { scorer.threats.chance_of_destruction(friend.hex, &restored, None) };
    let kept = (added - doomed * (1.0 - sector.weights.ground.feeding.share())) * (1.0 - destroyed);
    // Such points only put the danger off, and leave the unit where it is for the same attack next turn.
    let safer = safer.max(0.0) * (1.0 - doomed / added);
    let gain = sector.harm(&friend.profile, kept, 0.0) * sector.weights.ground.refit.share() * need;
    Some((gain + safer, order))
}

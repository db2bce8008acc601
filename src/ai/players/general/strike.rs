//! Attacks of the strikes system: those that a unit can make from where it is, and those that it must move for.

use std::collections::BTreeMap;

use super::advice::{Advice, AdviceReason};
use super::hex_score::HexScorer;
use super::navy_orders::chooses_landings;
use super::plan::current_worth;
use super::sector::{Sector, SectorUnit};
use crate::ai::analysis::best;
use crate::ai::analysis::intentions::{Intentions, NO_INTENTIONS};
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::tactics::strikes::best_strike;
use crate::content::schema::Class;
use crate::game::Order;
use crate::game::rules::{logistics, strikes};
use crate::grid::Hex;
use crate::sort::StableSort;

/// It considers moving to strike at most this many enemies, the most valuable first.
const TARGETS_TRIED: usize = 3;
/// Larger than any hex's score, so that a hex in range is chosen if there is one.
const IN_RANGE_BONUS: f64 = 1e6;
/// A scarce salvo is expected to destroy this share of a store, if one is found in time.
const SALVO_ON_STORE: f64 = 0.05;

/// What the enemy's stores are worth as targets. It supposes that they feed an army like its own, from as many stores.
pub fn intentions(overview: &BattleOverview) -> Intentions {
    let view = overview.view;
    let weights = &view.rules().general;
    let stores = overview.army.iter().filter(|unit| unit.kind.is(Class::Store)).count();
    let mut store_worth = 0.0;
    if logistics::is_on(view) && stores > 0 {
        let army: f64 = overview.troops().map(|(unit, _)| current_worth(view, unit)).sum();
        store_worth = weights.attack.stores.share() * army / stores as f64;
    }
    let salvo_worth = if super::hunt::knows_of_a_store(view) { 0.0 } else { SALVO_ON_STORE * store_worth };
    // Across a strait, a fine can keep the enemy from buying the aircraft that would decide the battle.
    let fine_share = if chooses_landings(view) { weights.sea.fines.share() } else { NO_INTENTIONS.fine_share };
    Intentions {
        stack_goals: BTreeMap::new(),
        landing_delays: BTreeMap::new(),
        loading_order: BTreeMap::new(),
        store_worth,
        salvo_worth,
        fine_share,
        unpaid_fine_share: weights.attack.unpaid_fine.share(),
        supply_clients: NO_INTENTIONS.supply_clients,
        uses: weights.uses.clone(),
    }
}

/// A strike from where the unit is, if it has one that gains more than `otherwise`.
pub fn strike_from_here(sector: &Sector, friend: &SectorUnit, otherwise: f64) -> Option<Advice> {
    let (gain, order) = best_strike(sector.overview, friend.unit)?;
    (gain > otherwise && sector.view.check(&order).is_ok()).then_some(Advice { order, reason: AdviceReason::Strike })
}

/// The best hex to move to and strike from, with the worth of the hex and the strike together.
pub fn best_approach(scorer: &HexScorer) -> Option<(f64, Hex)> {
    let sector = scorer.sector;
    let friend = scorer.friend;
    if friend.profile.fires_first || strikes::check_ready(sector.view, friend.unit).is_err() {
        return None;
    }
    let range = strikes::reach(sector.view, friend.unit)?;
    let after_a_move = range + 1..=range + u32::from(friend.profile.kind.movement);
    let in_sight = sector.enemies.iter().filter(|foe| foe.unit.is_some() && !foe.profile.flies());
    let mut targets: Vec<_> = in_sight.filter(|foe| after_a_move.contains(&foe.hex.distance(friend.hex))).collect();
    targets.stable_sort_by(|a, b| b.profile.worth.total_cmp(&a.profile.worth));

    best(targets.into_iter().take(TARGETS_TRIED).filter_map(|foe| {
        let is_in_range = |hex: Hex| hex.distance(foe.hex) <= range;
        let (worth, position) = scorer.best_hex(|hex| f64::from(is_in_range(hex)) * IN_RANGE_BONUS);
        if !is_in_range(position) {
            return None;
        }
        let moved = scorer.reach.unit_after_move(sector.view, position)?;
        let (gain, _) = best_strike(sector.overview, &moved)?;
        Some((worth - IN_RANGE_BONUS + gain, position))
    }))
}

/// The strike of a unit that has moved. A unit with no strike to make is skipped, so that it is not asked again.
pub fn strike_after_move(sector: &Sector) -> Option<Advice> {
    let view = sector.view;
    if !strikes::is_on(view) {
        return None;
    }
    let friend = sector.friends.iter().find(|it| {
        let has_moved = it.is_member && it.unit.moved && !it.unit.skipped && !it.engaged;
        has_moved && strikes::reach(view, it.unit).is_some() && strikes::check_ready(view, it.unit).is_ok()
    })?;
    let skip = Advice::fallback(Order::Skip { unit: friend.unit.id });
    Some(strike_from_here(sector, friend, 0.0).unwrap_or(skip))
}

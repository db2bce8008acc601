//! Strikes from afar: those that a unit can make where it is, and those that it must move for.

use super::advice::{Advice, AdviceReason};
use super::hex_score::HexScorer;
use super::sector::{Sector, SectorUnit};
use crate::ai::analysis::best;
use crate::ai::tactics::strikes::best_strike;
use crate::game::Order;
use crate::game::rules::strikes;
use crate::grid::Hex;

/// It tries a move against each of so many enemies, the dearest first.
const TARGETS_TRIED: usize = 3;
/// More than any hex is worth, so that one in range is chosen if there is any.
const IN_RANGE_BONUS: f64 = 1e6;

/// A strike from where the unit is, if it has one that gains more than `otherwise`.
pub fn strike_from_here(sector: &Sector, friend: &SectorUnit, otherwise: f64) -> Option<Advice> {
    let (gain, order) = best_strike(sector.situation, friend.unit)?;
    (gain > otherwise && sector.view.check(&order).is_ok()).then_some(Advice { order, reason: AdviceReason::Strike })
}

/// The best hex to move to and strike from, with the worth of the hex and the strike together.
pub fn best_approach(scorer: &HexScorer) -> Option<(f64, Hex)> {
    let sector = scorer.sector;
    let friend = scorer.friend;
    let ready = !friend.profile.fires_first && strikes::check_ready(sector.view, friend.unit).is_ok();
    let range = strikes::reach(sector.view, friend.unit).filter(|_| ready)?;
    let horizon = range + u32::from(friend.profile.kind.movement);
    let targets = sector.enemies.iter().filter(|foe| foe.unit.is_some() && !foe.profile.flies());
    let mut targets: Vec<_> =
        targets.filter(|foe| (range + 1..=horizon).contains(&foe.hex.distance(friend.hex))).collect();
    targets.sort_by(|a, b| b.profile.worth.total_cmp(&a.profile.worth));
    best(targets.into_iter().take(TARGETS_TRIED).filter_map(|foe| {
        let bears = |hex: Hex| hex.distance(foe.hex) <= range;
        let (worth, post) = scorer.best_hex(|hex| f64::from(bears(hex)) * IN_RANGE_BONUS);
        let (gain, _) =
            best_strike(sector.situation, &scorer.reach.unit_after_move(sector.view, post).filter(|_| bears(post))?)?;
        Some((worth - IN_RANGE_BONUS + gain, post))
    }))
}

/// The strike of a unit that has moved. One that has none to make is skipped, so that it is not asked again.
pub fn strike_after_move(sector: &Sector) -> Option<Advice> {
    let arrived = sector.friends.iter().filter(|_| strikes::is_on(sector.view)).find(|it| {
        let poised = it.is_member && it.unit.moved && !it.unit.skipped && !it.engaged;
        poised && strikes::reach(sector.view, it.unit).is_some() && strikes::check_ready(sector.view, it.unit).is_ok()
    })?;
    let skip = Advice { order: Order::Skip { unit: arrived.unit.id }, reason: AdviceReason::Fallback };
    strike_from_here(sector, arrived, 0.0).or(Some(skip))
}

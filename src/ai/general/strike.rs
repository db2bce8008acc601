//! Strikes from afar: those that a unit can make where it is, and those that it must move for.

use super::field::{Field, Friend};
use super::footing::Footing;
use super::reason::{Advice, Reason};
use crate::ai::best;
use crate::ai::greedy::strikes::best_strike;
use crate::game::{Order, strikes};
use crate::grid::Hex;

/// It tries a move against each of so many enemies, the dearest first.
const MARKS: usize = 3;
/// More than any hex is worth, so that one in range is chosen if there is any.
const IN_RANGE: f64 = 1e6;

/// A strike from where the unit is, if it has one that gains more than `otherwise`.
pub fn now(field: &Field, friend: &Friend, otherwise: f64) -> Option<Advice> {
    let (gain, order) = best_strike(field.situation, friend.unit)?;
    (gain > otherwise && field.view.check(&order).is_ok()).then_some(Advice { order, reason: Reason::Strike })
}

/// The best hex to move to and strike from, with the worth of the hex and the strike together.
pub fn approach(footing: &Footing) -> Option<(f64, Hex)> {
    let (field, friend) = (footing.field, footing.friend);
    let ready = !friend.arms.fires_first && strikes::check_ready(field.view, friend.unit).is_ok();
    let range = strikes::reach(field.view, friend.unit).filter(|_| ready)?;
    let horizon = range + u32::from(friend.arms.kind.movement);
    let marks = field.foes.iter().filter(|foe| foe.unit.is_some() && !foe.arms.flies());
    let mut marks: Vec<_> = marks.filter(|foe| (range + 1..=horizon).contains(&foe.hex.distance(friend.hex))).collect();
    marks.sort_by(|a, b| b.arms.worth.total_cmp(&a.arms.worth));
    best(marks.into_iter().take(MARKS).filter_map(|foe| {
        let bears = |hex: Hex| hex.distance(foe.hex) <= range;
        let (worth, post) = footing.best(|hex| f64::from(bears(hex)) * IN_RANGE);
        let (gain, _) =
            best_strike(field.situation, &footing.reach.arrived(field.view, post).filter(|_| bears(post))?)?;
        Some((worth - IN_RANGE + gain, post))
    }))
}

/// The strike of a unit that has moved. One that has none to make is skipped, so that it is not asked again.
pub fn follow_through(field: &Field) -> Option<Advice> {
    let arrived = field.friends.iter().filter(|_| strikes::is_on(field.view)).find(|it| {
        let poised = it.member && it.unit.moved && !it.unit.skipped && !it.engaged;
        poised && strikes::reach(field.view, it.unit).is_some() && strikes::check_ready(field.view, it.unit).is_ok()
    })?;
    let skip = Advice { order: Order::Skip { unit: arrived.unit.id }, reason: Reason::Drill };
    now(field, arrived, 0.0).or(Some(skip))
}

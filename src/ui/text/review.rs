//! A battle's review in words, for its screen and for the command line.

use super::{orders, words};
use crate::game::{Order, Side};
use crate::review::{BattleReview, CostlyOrder, LuckyOrder};

/// As in "Hammer: move to 3,4, attack Sedan".
pub fn mistake(found: &CostlyOrder) -> String {
    orders::describe_all(&found.view, &found.orders)
}

/// The points of its chance that the side lost, as in "-12%".
pub fn cost(found: &CostlyOrder) -> String {
    format!("-{:.0}%", (100.0 * found.cost).max(1.0))
}

pub fn better(found: &CostlyOrder) -> String {
    if found.orders == [Order::End] {
        return format!("Better: play on. {}. {}", orders::describe(&found.view, &found.better), found.reason);
    }
    format!("Better: {}. {}", orders::deed(&found.view, &found.better), found.reason)
}

/// How the dice ran for one side over the whole battle.
pub fn luck(review: &BattleReview, side: Side) -> String {
    let (dealt, expected) = (review.dice.dealt[side], review.dice.expected[side]);
    let name = words::side(&review.view, side);
    format!(
        "{name}: killed {dealt:.0} points, and would kill {expected:.0} with average dice ({:+.0}).",
        dealt.round() - expected.round()
    )
}

pub fn swing(found: &LuckyOrder) -> String {
    let (side, points) = found.favour();
    let what = match found.order {
        Order::End => "The fighting as the half-turn ended".into(),
        _ => orders::describe(&found.view, &found.order),
    };
    format!("{what} ({points:+.0} to {})", words::side(&found.view, side))
}

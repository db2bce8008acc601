//! What a unit can gain by spending its half-turn where it is. Replacements cost far less than the points are worth,
//! so a mauled unit is taken out of the fight and filled up.

use super::arms::points;
use super::field::{Field, Friend};
use super::footing::Footing;
use super::plan::Plan;
use super::tasks::turns_left;
use crate::ai::greedy::upkeep;
use crate::content::schema::Layer;
use crate::game::classic::supply;
use crate::game::logistics::{self, Goods};
use crate::game::{Event, Order, Toe, Unit, View};

/// Units so near to the enemy will take losses, and it provides for those of so many turns.
const ENGAGED: u32 = 3;
const FORESIGHT: u16 = 5;
/// The turns that it takes to pull a unit out and fill it up.
const TO_MEND: u16 = 2;

/// An offer to rest: its gain over merely staying, and its order if it needs one.
pub type Rest = (f64, Option<Order>);

/// The price of regular replacements for all that a unit has lost.
pub fn bill(view: &View, unit: &Unit) -> u32 {
    let rules = &view.rules().prestige;
    let missing = u32::from(Toe::FULL.points().saturating_sub(unit.strength()));
    unit.kind.cost * missing / u32::from(rules.point_divisor) / u32::from(rules.regular_divisor)
}

/// The price of the replacements that the coming turns' fighting will call for, beyond what its income will pay.
pub fn wear(view: &View, plan: &Plan) -> u32 {
    let rules = &view.rules().prestige;
    let engaged = plan.dawn.army.iter().filter(|unit| unit.hex().is_some_and(|hex| plan.gap(hex) <= ENGAGED));
    let point = engaged.map(|unit| f64::from(unit.kind.cost)).sum::<f64>() / f64::from(rules.point_divisor);
    let each_turn = point / f64::from(rules.regular_divisor) * view.rules().general.buying.wear.share();
    let shortfall = each_turn - f64::from(view.scenario.side(view.side()).income_on(view.turn.after(1).0));
    (shortfall * f64::from(turns_left(view).saturating_sub(TO_MEND).min(FORESIGHT))) as u32
}

/// Whether there is the time and the prestige to bring it back to the fight.
pub fn can_mend(field: &Field, friend: &Friend) -> bool {
    let turns = if logistics::is_served(field.view, friend.unit) { 5 } else { TO_MEND };
    turns_left(field.view) > turns && field.situation.purse() >= bill(field.view, friend.unit) / 2
}

/// The best use of a half-turn's rest.
pub fn rest(footing: &Footing) -> Option<Rest> {
    let (field, friend) = (footing.field, footing.friend);
    let (view, unit) = (field.view, friend.unit);
    if unit.has_acted() {
        return None;
    }
    let stocks = supply::resupplied(view, (unit, friend.hex)).ok().filter(|_| unit.layer() == Layer::Surface);
    let stocks = stocks.map(|after| {
        let (held, full) = (unit.stocks, unit.capacity());
        let want =
            |stocks: crate::game::Stocks| upkeep::want(stocks.ammo, full.ammo) + upkeep::want(stocks.fuel, full.fuel);
        (want(held) - want(after)) * field.weights.ground.supply.share() * friend.arms.worth
    });
    let stocked = |(gain, order): Rest| (gain + stocks.unwrap_or(0.0), order);
    let upgrade = upkeep::upgrade(field.situation, unit, friend.hex).map(|(gain, order)| (gain, Some(order)));
    // A unit that does nothing resupplies by itself.
    let offers = [stocks.map(|gain| (gain, None)), replacements(footing).map(stocked), upgrade.map(stocked)];
    crate::ai::best(offers.into_iter().flatten())
}

fn replacements(footing: &Footing) -> Option<Rest> {
    let (field, friend) = (footing.field, footing.friend);
    let (view, unit) = (field.view, friend.unit);
    if unit.toe >= Toe::FULL {
        return None;
    }
    let (added, order) = if logistics::is_served(view, unit) {
        let due = view.allotment(unit)?.due.replacements;
        let joins = due > 0 && !view.account(unit).stirred && field.situation.purse() >= unit.kind.cost / 10;
        (joins.then_some(due as f64 / Goods::POINT as f64)?, None)
    } else {
        let price = bill(view, unit) * u32::from(field.rules.prestige.regular_divisor);
        let owed: u32 = field.friends.iter().map(|it| bill(view, it.unit)).sum();
        let elite = unit.experience.0 >= field.weights.buying.veteran
            && field.situation.purse() >= (price + owed).saturating_add(field.plan.wear);
        let order = Order::Replace { unit: unit.id, elite };
        let added = view.preview(&order).ok()?.into_iter().find_map(|event| match event {
            Event::Reinforced { toe, .. } => Some(points(toe) - points(unit.toe)),
            _ => None,
        });
        (added?, Some(order))
    };
    let mut mended = friend.arms;
    mended.strength += added;
    let safer = footing.danger(friend.hex, &friend.arms, None) - footing.danger(friend.hex, &mended, None);
    // A point or two can wait until there are more to make good at once.
    let need = (1.5 - friend.arms.strength / f64::from(Toe::FULL.points())).min(1.0);
    Some((field.harm(&friend.arms, added, 0.0) * field.weights.ground.refit.share() * need + safer.max(0.0), order))
}

//! What the greedy player buys.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::weights;
use crate::ai::tactics::supply::new_headquarters;
use crate::ai::tactics::{deployment, goals};
use crate::content::schema::{Class, Domain, Feature};
use crate::game::Order;
use crate::game::rules::classic::purchase;
use crate::sort::StableSort;

/// Buys the dearest type that it can afford in the class that its army lacks most, or else saves up for it.
pub fn next_order(overview: &BattleOverview) -> Option<Order> {
    let view = overview.view;
    let side = overview.side;
    purchase::vacancy(view, side).ok()?;

    if let Some(order) = new_headquarters::wanted(overview) {
        return overview.if_legal(order);
    }
    // An empty objective with an enemy near needs any infantry at once, whatever it costs.
    let is_urgent = overview
        .objectives()
        .any(|hex| view.owner(hex) == Some(side) && view.units_at(hex).next().is_none() && overview.is_threatened(hex));
    let reserve = (overview.army.len() as u32 * weights::RESERVE_PER_UNIT).min(weights::RESERVE_MOST);
    let budget = overview.prestige().saturating_sub(if is_urgent { 0 } else { reserve });

    let on_sale = |class| purchase::on_sale(view, side).filter(move |kind| kind.is(class));
    let classes = scarcest_classes(overview, is_urgent).filter(|&class| on_sale(class).next().is_some());
    classes.take(weights::CLASSES_TRIED).find_map(|class| {
        let mut offers: Vec<_> = on_sale(class).filter_map(|kind| deployment::with_transport(overview, kind)).collect();
        // It takes price as the measure of quality, and saves up rather than buy a poor type.
        let highest_price = offers.iter().map(|(kind, _)| kind.cost).max()?;
        offers.retain(|(kind, transport)| {
            let is_good_enough = is_urgent || kind.cost * 100 >= highest_price * weights::MIN_PRICE_PERCENT;
            is_good_enough && purchase::price(kind, transport.map(Arc::as_ref)).0 <= budget
        });
        offers.stable_sort_by_key(|(kind, _)| Reverse(kind.cost));
        deployment::buy_first(overview, offers)
    })
}

/// The classes of its ideal army, starting with the one that is farthest below its share.
fn scarcest_classes(overview: &BattleOverview, infantry_first: bool) -> impl Iterator<Item = Class> {
    let has_airfield = !goals::owned_places(overview, Feature::Airfield).is_empty();
    let mut shares = overview.stance_weights.army_mix.to_vec();
    shares.retain(|(class, _)| class.domain() != Domain::Air || has_airfield);
    shares.stable_sort_by_key(|&(class, share)| {
        let owned = overview.army.iter().filter(|unit| unit.kind.is(class)).count() as u32;
        let comes_first = infantry_first && class == Class::Infantry;
        (!comes_first, (2 * owned + 1) * 1000 / share)
    });
    shares.into_iter().map(|(class, _)| class)
}

//! Bringing units on to the map: reserves and purchases.

use std::sync::Arc;

use super::goals;
use super::hex_value::HexAppraiser;
use crate::ai::analysis::role::TacticalRole;
use crate::ai::analysis::situation::Situation;
use crate::ai::analysis::weights;
use crate::ai::best;
use crate::content::UnitType;
use crate::content::schema::{Class, Domain, Feature, Stance, Trait};
use crate::dice::Dice;
use crate::game::rules::classic::purchase;
use crate::game::{Order, Position, Unit};
use crate::grid::Hex;

/// The nearest so many sites to a goal are compared in full.
const SITES_COMPARED: usize = 12;

fn reserves<'a>(situation: &Situation<'a>) -> Vec<&'a Unit> {
    let mut reserves: Vec<&Unit> =
        situation.army.iter().copied().filter(|it| it.position == Position::Reserve).collect();
    reserves.sort_by_key(|unit| TacticalRole::of(unit));
    reserves
}

/// Places a reserve before the battle.
pub fn deploy_before_battle(situation: &Situation, dice: &mut Dice) -> Option<Order> {
    // A site with a hidden enemy on it looks free however often it is tried. So once there have been more
    // orders than placings the choice is left to chance, and in the end given up.
    let orders = situation.view.orders_given() as usize;
    let army = situation.army.len();
    let reserves = reserves(situation);
    if orders <= army - reserves.len() {
        return deploy_reserve(situation);
    }
    let mut placings = reserves.into_iter().filter(|_| orders < SITES_COMPARED * army).filter_map(|unit| {
        Some(Order::Deploy { unit: unit.id, hex: *dice.pick(&purchase::sites(situation.view, unit))? })
    });
    placings.next()
}

pub fn deploy_reserve(situation: &Situation) -> Option<Order> {
    reserves(situation)
        .into_iter()
        .find_map(|unit| Some(Order::Deploy { unit: unit.id, hex: best_site(situation, unit)? }))
}

/// The best hex on which to bring a unit in.
pub fn best_site(situation: &Situation, unit: &Unit) -> Option<Hex> {
    let mut sites = purchase::sites(situation.view, unit);
    let mut goals = goals::unit_goals(situation, unit, *sites.first()?);
    if situation.stance == Stance::Defend {
        let pressed = |&hex: &Hex| situation.view.owner(hex) == Some(situation.side) && situation.is_threatened(hex);
        goals.extend(situation.objectives().filter(pressed).map(|hex| (hex, weights::TO_RELIEVE)));
    }
    let remoteness = |site: Hex| goals.iter().map(|&(hex, rank)| hex.distance(site) + rank).min().unwrap_or(0);
    sites.sort_by_cached_key(|&site| remoteness(site));
    let scored = sites.into_iter().take(SITES_COMPARED).map(|site| {
        let mut placed = unit.clone();
        placed.relocate(site);
        let cut_off = unit.domain() == Domain::Land && goals::march_route(situation, unit, site).is_none();
        let hexes = f64::from(remoteness(site) + u32::from(cut_off) * weights::TO_WAIT);
        (HexAppraiser::new(situation, &placed, site, None).worth(site, false) - weights::FORWARD * hexes, site)
    });
    best(scored).map(|(_, site)| site)
}

/// Buys for the class that the army is most short of, or saves up for it.
pub fn buy(situation: &Situation) -> Option<Order> {
    let view = situation.view;
    let side = situation.side;
    purchase::vacancy(view, side).ok()?;
    let open_door = situation.objectives().any(|hex| {
        view.owner(hex) == Some(side) && view.units_at(hex).next().is_none() && situation.is_threatened(hex)
    });
    let reserve = (situation.army.len() as u32 * weights::RESERVE_PER_UNIT).min(weights::RESERVE_MOST);
    let budget = situation.prestige().saturating_sub(if open_door { 0 } else { reserve });

    let mut wants = situation.stance_weights.army_mix.to_vec();
    let has_airfield = !goals::owned_places(situation, Feature::Airfield).is_empty();
    wants.retain(|(class, _)| class.domain() != Domain::Air || has_airfield);
    wants.sort_by_cached_key(|&(class, share)| {
        let count = situation.army.iter().filter(|unit| unit.kind.is(class)).count() as u32;
        (!(open_door && class == Class::Infantry), (2 * count + 1) * 1000 / share)
    });
    let on_sale = |class| purchase::on_sale(view, side).filter(move |kind| kind.is(class));
    let wanted = wants.into_iter().map(|(class, _)| class).filter(|&class| on_sale(class).next().is_some());
    wanted.take(weights::CLASSES_TRIED).find_map(|class| {
        let mut offers: Vec<_> = on_sale(class).filter_map(|kind| with_transport(situation, kind)).collect();
        // Price is the measure of quality, and it does not fill the ranks with the worst.
        let dearest = offers.iter().map(|(kind, _)| kind.cost).max()?;
        offers.retain(|(kind, transport)| {
            purchase::price(kind, transport.map(Arc::as_ref)).0 <= budget
                && (open_door || kind.cost * 100 >= dearest * weights::MIN_PRICE_PERCENT)
        });
        offers.sort_by_key(|(kind, _)| std::cmp::Reverse(kind.cost));
        let mut nations = Vec::new();
        offers.into_iter().find_map(|(kind, transport)| {
            // Types of one class and nation share their sites.
            (!nations.contains(&kind.sold_to)).then(|| nations.push(kind.sold_to))?;
            let hex = best_site(situation, &purchase::new_unit(view, side, kind)?)?;
            let order = Order::Buy { model: kind.id.clone(), hex, transport: transport.map(|it| it.id.clone()) };
            view.check(&order).is_ok().then_some(order)
        })
    })
}

/// A type with the transport that it needs, unless it is a specialist or could not get about.
pub fn with_transport<'a>(
    situation: &Situation<'a>,
    kind: &'a Arc<UnitType>,
) -> Option<(&'a Arc<UnitType>, Option<&'a Arc<UnitType>>)> {
    let attacks = situation.stance == Stance::Attack;
    let transport = purchase::transports_for(situation.view, situation.side, kind).min_by_key(|it| it.cost);
    let transport = transport.filter(|_| attacks || kind.movement == 0);
    let specialist = kind.has(Trait::Bridging) || kind.has(Trait::Paradrop);
    (!specialist && (kind.movement > 0 || transport.is_some())).then_some((kind, transport))
}

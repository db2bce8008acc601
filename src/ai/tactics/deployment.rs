//! Bringing units on to the map: reserves and purchases.

use std::sync::Arc;

use super::goals;
use super::hex_value::HexAppraiser;
use crate::ai::analysis::role::TacticalRole;
use crate::ai::analysis::situation::Situation;
use crate::ai::analysis::{best, weights};
use crate::content::UnitType;
use crate::content::schema::{Domain, Stance, Trait};
use crate::dice::Dice;
use crate::game::rules::classic::purchase;
use crate::game::{Order, Position, Unit};
use crate::grid::Hex;

/// The nearest so many sites to a goal are compared in full.
const SITES_COMPARED: usize = 12;

/// A type to buy, and the transport to buy with it.
pub type TypeAndTransport<'a> = (&'a Arc<UnitType>, Option<&'a Arc<UnitType>>);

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

/// The order to buy the first of `offers` that can be placed. They must all be of one class.
pub fn buy_first(situation: &Situation, offers: Vec<TypeAndTransport>) -> Option<Order> {
    let mut nations_tried = Vec::new();
    offers.into_iter().find_map(|(kind, transport)| {
        // Types of one class and nation have the same sites, so if one cannot be placed, none can.
        if nations_tried.contains(&kind.sold_to) {
            return None;
        }
        nations_tried.push(kind.sold_to);
        let hex = best_site(situation, &purchase::new_unit(situation.view, situation.side, kind)?)?;
        situation.if_legal(Order::Buy { model: kind.id.clone(), hex, transport: transport.map(|it| it.id.clone()) })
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

//! Where to put reserves and new units on the map.

use std::sync::Arc;

use super::goals;
use super::hex_value::HexAppraiser;
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::TacticalRole;
use crate::ai::analysis::{best, weights};
use crate::content::UnitType;
use crate::content::schema::{Domain, Stance, Trait};
use crate::dice::Dice;
use crate::game::rules::classic::purchase;
use crate::game::{Order, Position, Unit};
use crate::grid::Hex;
use crate::sort::StableSort;

/// Only this many sites are scored in full, those nearest to a goal first.
const SITES_COMPARED: usize = 12;

/// A type to buy, and the transport to buy with it.
pub type TypeAndTransport<'a> = (&'a Arc<UnitType>, Option<&'a Arc<UnitType>>);

fn reserves<'a>(overview: &BattleOverview<'a>) -> Vec<&'a Unit> {
    let mut reserves: Vec<&Unit> =
        overview.army.iter().copied().filter(|it| it.position == Position::Reserve).collect();
    reserves.stable_sort_by_key(|unit| TacticalRole::of(unit));
    reserves
}

/// Deploys the next reserve in the deployment phase.
pub fn deploy_before_battle(overview: &BattleOverview, dice: &mut Dice) -> Option<Order> {
    let orders = overview.view.orders_given() as usize;
    let army = overview.army.len();
    let reserves = reserves(overview);
    if orders <= army - reserves.len() {
        return deploy_reserve(overview);
    }

    // There have been more orders than deployments, so a hidden enemy has blocked one. Its hex still looks free,
    // and would be chosen again. So the site is picked at random, and after enough tries the player gives up.
    if orders >= SITES_COMPARED * army {
        return None;
    }
    for unit in reserves {
        if let Some(&hex) = dice.pick(&purchase::sites(overview.view, unit)) {
            return Some(Order::Deploy { unit: unit.id, hex });
        }
    }
    None
}

/// Deploys the first reserve that has a site.
pub fn deploy_reserve(overview: &BattleOverview) -> Option<Order> {
    reserves(overview)
        .into_iter()
        .find_map(|unit| Some(Order::Deploy { unit: unit.id, hex: best_site(overview, unit)? }))
}

/// The best hex on which to put a reserve or a new unit.
pub fn best_site(overview: &BattleOverview, unit: &Unit) -> Option<Hex> {
    let mut sites = purchase::sites(overview.view, unit);
    let mut goals = goals::unit_goals(overview, unit, *sites.first()?);
    if overview.stance == Stance::Defend {
        let pressed = |&hex: &Hex| overview.view.owner(hex) == Some(overview.side) && overview.is_threatened(hex);
        goals.extend(overview.objectives().filter(pressed).map(|hex| (hex, weights::TO_RELIEVE)));
    }
    let distance_to_goal = |site: Hex| goals.iter().map(|&(hex, rank)| hex.distance(site) + rank).min().unwrap_or(0);
    sites.stable_sort_by_key(|&site| distance_to_goal(site));
    let scored = sites.into_iter().take(SITES_COMPARED).map(|site| {
        let mut placed = unit.clone();
        placed.relocate(site);
        let cut_off = unit.domain() == Domain::Land && goals::march_route(overview, unit, site).is_none();
        let hexes = f64::from(distance_to_goal(site) + u32::from(cut_off) * weights::TO_WAIT);
        (HexAppraiser::new(overview, &placed, site, None).worth(site, false) - weights::FORWARD * hexes, site)
    });
    best(scored).map(|(_, site)| site)
}

/// The order to buy the first of `offers` that can be placed. They must all be of one class.
pub fn buy_first(overview: &BattleOverview, offers: Vec<TypeAndTransport>) -> Option<Order> {
    let mut nations_tried = Vec::new();
    offers.into_iter().find_map(|(kind, transport)| {
        // Types of one class and nation have the same sites, so if one cannot be placed, none can.
        if nations_tried.contains(&kind.sold_to) {
            return None;
        }
        nations_tried.push(kind.sold_to);
        let hex = best_site(overview, &purchase::new_unit(overview.view, overview.side, kind)?)?;
        overview.if_legal(Order::Buy { model: kind.id.clone(), hex, transport: transport.map(|it| it.id.clone()) })
    })
}

/// A type to buy, with the transport that it needs. `None` for a specialist, and for a type that could not move.
pub fn with_transport<'a>(
    overview: &BattleOverview<'a>,
    kind: &'a Arc<UnitType>,
) -> Option<(&'a Arc<UnitType>, Option<&'a Arc<UnitType>>)> {
    if kind.has(Trait::Bridging) || kind.has(Trait::Paradrop) {
        return None;
    }
    let mut transport = None;
    if overview.stance == Stance::Attack || kind.movement == 0 {
        transport = purchase::transports_for(overview.view, overview.side, kind).min_by_key(|it| it.cost);
    }
    if kind.movement == 0 && transport.is_none() {
        return None;
    }
    Some((kind, transport))
}

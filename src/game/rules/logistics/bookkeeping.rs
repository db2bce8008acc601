//! What other events imply for logistics. See `engine/bookkeeping.rs`.

use super::apply::set_holder;
use super::state::SideLogistics;
use super::{Good, Goods, hex_control, unit_stats};
use crate::content::schema::Domain;
use crate::game::{Contact, Event, Fate, Side, State, UnitId};
use crate::grid::Hex;

pub(in crate::game) fn before_event(state: &mut State, event: &Event) {
    if !unit_stats::is_on(state) {
        return;
    }
    match *event {
        Event::Sighted { side, ref contact, ref trail } => believe_enemy_holds_trail(state, side, contact, trail),
        Event::Retreated { unit, .. } => {
            let is_known = state.unit(unit).is_some_and(|unit| state.knows(unit.side));
            if is_known && let Ok(account) = state.account_mut(unit) {
                account.disturbed = true;
            }
        }
        Event::Removed { unit, fate } => close_account(state, unit, fate),
        _ => {}
    }
}

/// A side that sees an enemy land unit believes that the enemy holds its hex, and each hex that it was seen to cross.
fn believe_enemy_holds_trail(state: &mut State, side: Side, contact: &Contact, trail: &[Hex]) {
    let travels_as = contact.embarked.as_ref().unwrap_or(&contact.kind);
    let kind = state.scenario.catalog.unit_type(travels_as.as_str());
    if kind.is_none_or(|kind| kind.class.domain() != Domain::Land) {
        return;
    }
    let mut entered: Vec<Hex> = trail.iter().copied().chain([contact.hex]).collect();
    entered.retain(|&hex| state.size().contains(hex) && hex_control::is_ground(state, hex));
    set_holder(&mut state.logistics.sides[side].believed_control, &entered, Some(side.enemy()));
}

/// A removed store's goods are lost with it, and so are the trucks or the train that a lost unit was on.
fn close_account(state: &mut State, unit: UnitId, fate: Fate) {
    let load_points = state.rules().logistics.load_points.into();
    let Ok(logistics) = state.side_logistics_mut(unit) else { return };
    return_allotment(logistics, unit);
    let account = logistics.accounts.remove(&unit).unwrap_or_default();
    logistics.ledger.lost = logistics.ledger.lost.plus(account.stock).plus(account.reserved);
    if let Some(carrier) = account.loaded
        && !matches!(fate, Fate::Disbanded | Fate::Withdrawn)
    {
        let pool = &mut logistics.pools[carrier as usize];
        *pool = pool.saturating_sub(load_points);
    }
    logistics.stop_waiting(unit);
    remove_references(logistics, unit);
}

/// Puts what was reserved for the unit back into its stores' stock.
fn return_allotment(logistics: &mut SideLogistics, unit: UnitId) {
    let Some(allotment) = logistics.allotments.remove(&unit) else { return };
    for good in Good::ALL {
        let Some(store) = allotment.store(good) else { continue };
        let store = logistics.account_mut(store);
        let unclaimed = allotment.due[good].min(store.reserved[good]);
        store.stock[good] += unclaimed;
        store.reserved[good] -= unclaimed;
    }
}

/// Stops other units from drawing on a store or headquarters that has been removed.
fn remove_references(logistics: &mut SideLogistics, unit: UnitId) {
    for allotment in logistics.allotments.values_mut() {
        allotment.due =
            Goods::from_fn(|good| if allotment.store(good) == Some(unit) { 0 } else { allotment.due[good] });
        allotment.depot.take_if(|&mut id| id == unit);
        allotment.dump.take_if(|&mut id| id == unit);
    }
    for account in logistics.accounts.values_mut() {
        account.headquarters.take_if(|&mut id| id == unit);
        account.convoy.take_if(|convoy| convoy.headquarters == unit);
    }
}

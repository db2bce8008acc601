//! Stock that is carried by sea, and the fuel and ammunition that ships take on in port.

use super::{MissionDelay, MissionOrders, NavyEvent, Tonnes, lift, repair};
use crate::content::schema::Feature;
use crate::game::rules::logistics::{self, Good, Goods};
use crate::game::{Event, Side, Sim, State, Stocks, Unit, UnitId};

fn weight(state: &State, goods: Goods) -> Tonnes {
    let rates = state.rules().navy.freight;
    let tonnes = |good| [rates.supply, rates.fuel, rates.replacements][good as usize];
    Good::ALL.into_iter().map(|good| Tonnes(goods[good] * Tonnes::whole(tonnes(good).into()).0 / Goods::POINT)).sum()
}

fn total(goods: impl Iterator<Item = Goods>) -> Goods {
    goods.fold(Goods::default(), Goods::plus)
}

fn least(one: Goods, other: Goods) -> Goods {
    Goods::from_fn(|good| one[good].min(other[good]))
}

fn share(amount: u64, part: u64, whole: u64) -> u64 {
    (u128::from(amount) * u128::from(part)).checked_div(whole.into()).unwrap_or(0) as u64
}

fn maximum(state: &State, store: &Unit) -> Goods {
    logistics::store(state, store).map(|store| store.maximum).unwrap_or_default()
}

/// The depots of the port that a supply mission loads at, and of the one that it delivers to.
pub(super) fn depots<'a>(state: &'a State, side: Side, sailing: &MissionOrders) -> [Vec<&'a Unit>; 2] {
    let home = sailing.assembly();
    let away = sailing.destination();
    [logistics::depots(state, side, home, Some(away)), logistics::depots(state, side, away, Some(home))]
}

/// What each transport would load now. Together they take as much as the destination's depots can hold and the home
/// depots have.
pub(super) fn consignments(state: &State, side: Side, sailing: &MissionOrders) -> Vec<(UnitId, Goods)> {
    let [home, away] = depots(state, side, sailing);
    let wanted = total(away.iter().map(|store| maximum(state, store))).minus(sailing.freight(state));
    let goods = least(wanted, total(home.iter().map(|store| state.account(store).stock)));
    let free = |ship: &Unit| lift(state, ship).0.saturating_sub(weight(state, state.ship_condition(ship.id).freight).0);
    let transports = sailing.transports(state);
    let mut left = goods;
    let mut room = transports.iter().map(|ship| free(ship)).sum::<u64>().max(weight(state, goods).0);
    let consign = |ship: &Unit| {
        let taken = Goods::from_fn(|good| share(left[good], free(ship), room));
        left = left.minus(taken);
        room -= free(ship);
        (ship.id, taken)
    };
    transports.into_iter().map(consign).collect()
}

/// Loads the fleet from the nearest stores first, or says why it has nothing to sail with.
pub(super) fn load(sim: &mut Sim, side: Side, sailing: &MissionOrders) -> Result<(), MissionDelay> {
    let [home, away] =
        depots(&sim.state, side, sailing).map(|stores| Vec::from_iter(stores.iter().map(|store| store.id)));
    for (ship, mut wanted) in consignments(&sim.state, side, sailing) {
        for &store in &home {
            let goods = least(wanted, sim.state.account(sim.unit(store)).stock);
            if !goods.is_empty() {
                sim.emit(NavyEvent::Freighted { ship, store, goods }.into());
            }
            wanted = wanted.minus(goods);
        }
    }
    if !sailing.freight(&sim.state).is_empty() {
        return Ok(());
    }
    Err(if home.is_empty() || away.is_empty() { MissionDelay::NoDepot } else { MissionDelay::NoStock })
}

/// Lands a ship's stock in the destination's depots, filling the nearest first. False if there are none.
pub(super) fn discharge(sim: &mut Sim, sailing: &MissionOrders, ship: &Unit) -> bool {
    let state = &sim.state;
    let [_, stores] = depots(&sim.state, ship.side, sailing);
    let room =
        |store: &Unit| maximum(state, store).minus(state.account(store).stock.plus(state.account(store).reserved));
    let mut left = state.ship_condition(ship.id).freight;
    let mut events = Vec::new();
    for store in &stores {
        let goods = least(left, room(store));
        left = left.minus(goods);
        if !goods.is_empty() {
            events.push(NavyEvent::Discharged { ship: ship.id, store: store.id, goods }.into());
        }
    }
    let reached = !stores.is_empty();
    sim.emit_all(events);
    reached
}

/// The loss of whatever stock these ships still carry, when no mission is left to land it.
pub(super) fn lose_freight(state: &State, ships: impl IntoIterator<Item = UnitId>) -> Vec<Event> {
    let holds = ships.into_iter().map(|ship| (ship, state.ship_condition(ship).freight));
    holds
        .filter(|(_, goods)| !goods.is_empty())
        .map(|(ship, goods)| NavyEvent::FreightLost { ship, goods }.into())
        .collect()
}

/// Fills a ship that is in or beside a friendly port. With logistics, its ammunition comes from the port's depots.
pub(super) fn refill(sim: &mut Sim, id: UnitId) {
    let Some((ship, hex)) = sim.state.unit(id).and_then(|ship| Some((ship.clone(), ship.hex()?))) else { return };
    let state = &sim.state;
    let full = ship.capacity();
    let mut near = state.size().within(hex, state.rules().supply.base_reach.into());
    let Some(port) = near.find(|&near| ship.stocks != full && state.owns(ship.side, near, Feature::Port)) else {
        return;
    };

    let free = Stocks { ammo: if logistics::is_on(state) { ship.stocks.ammo } else { full.ammo }, ..full };
    let mut wanted = full.ammo.saturating_sub(free.ammo);
    let mut events = Vec::new();
    if free != ship.stocks {
        events.push(Event::resupplied(id, free));
    }
    let depots = if wanted > 0 { logistics::depots(state, ship.side, port, None) } else { Vec::new() };
    for store in depots {
        let rounds = (state.account(store).stock.supply / Goods::POINT).min(wanted.into()) as u16;
        if rounds > 0 {
            events.push(NavyEvent::ShipRearmed { ship: id, store: store.id, rounds }.into());
        }
        wanted -= rounds;
    }
    sim.emit_all(events);
}

pub(super) fn refill_idle(sim: &mut Sim, side: Side) {
    let idle = repair::ships(&sim.state, side).filter(|(ship, _)| !ship.has_acted());
    let idle: Vec<UnitId> = idle.map(|(ship, _)| ship.id).collect();
    for ship in idle {
        refill(sim, ship);
    }
}

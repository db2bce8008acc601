//! Where a headquarters or a mobile store should stand: near the units that it supplies, linked to the rear, and safe.

use std::sync::Arc;

use super::{band_share, supply_paths};
use crate::ai::analysis::distances::GoalRoute;
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::ai::analysis::supply::is_hub;
use crate::ai::analysis::weights;
use crate::ai::tactics::goals;
use crate::content::schema::Class;
use crate::game::rules::logistics::{self, Good, StoreStats, SupplyBand};
use crate::game::{Unit, View};
use crate::grid::{Hex, Paths};

/// A store that a headquarters might draw on.
struct SupplyingStore<'a> {
    unit: &'a Unit,
    store: StoreStats,
    paths: Arc<Paths>,
}

pub struct HubPlacement<'a> {
    overview: &'a BattleOverview<'a>,
    hub: &'a Unit,
    /// The units that it supplies: the hex of each, and the supply paths from that hex.
    clients: Vec<(Hex, Arc<Paths>)>,
    /// Empty for a store.
    suppliers: Vec<SupplyingStore<'a>>,
    /// The hexes where the enemy is known or likely to be, each with its distance from the nearest friendly unit of the
    /// line.
    front: Vec<(Hex, u32)>,
}

/// The share of its supplies that reaches a headquarters `points` movement points from a store.
fn link_share(view: &View, store: &Unit, points: u32) -> Option<f64> {
    let band = SupplyBand::at(points, logistics::bands(view, store))?;
    Some(f64::from(band.quality().percent(&view.rules().logistics)) / 100.0)
}

impl<'a> HubPlacement<'a> {
    pub fn of(overview: &'a BattleOverview, hub: &'a Unit, here: Hex) -> Self {
        let view = overview.view;
        let network = overview.network();
        let budget = |unit| u32::from(logistics::bands(view, unit).extended) + u32::from(speed(unit));
        let clients = clients(overview, hub, here).into_iter();
        let clients = clients.map(|hex| (hex, supply_paths(overview, hub, hex, budget(hub)))).collect();

        let mut suppliers = Vec::new();
        if hub.kind.is(Class::Headquarters) {
            for (unit, store) in network.stores() {
                let Some(hex) = unit.hex() else { continue };
                let has_supplies = network.is_linked(unit) || !network.held(unit).is_empty();
                if has_supplies && hex.distance(here) <= budget(unit) + u32::from(speed(hub)) {
                    suppliers.push(SupplyingStore {
                        unit,
                        store,
                        paths: supply_paths(overview, unit, hex, budget(unit)),
                    });
                }
            }
        }

        let enemy_places = view.places.iter().filter(|(_, place)| place.side() == Some(overview.side.enemy()));
        let unseen_places = enemy_places.map(|(&hex, _)| hex).filter(|&hex| !view.sees(hex));
        let enemy_fighters = overview.enemy_troops().filter(|(enemy, _)| !is_hub(view, enemy)).map(|(_, hex)| hex);
        let mut front = Vec::new();
        for hex in unseen_places.chain(enemy_fighters) {
            if hex.distance(here) > weights::SAFE_DISTANCE + u32::from(speed(hub)) {
                continue;
            }
            let line = overview.troops().filter(|(unit, _)| TacticalRole::of(unit).is_line());
            if let Some(distance) = line.map(|(_, friend)| friend.distance(hex)).min() {
                front.push((hex, distance));
            }
        }
        Self { overview, hub, clients, suppliers, front }
    }

    /// The route to a store for a headquarters that has none, and otherwise to its clients if they are out of range.
    pub fn route(&self, here: Hex) -> Option<GoalRoute> {
        let overview = self.overview;
        let network = self.overview.network();
        if self.hub.kind.is(Class::Headquarters) && !network.is_supplied_headquarters(self.hub.id) {
            let linked = network.stores().filter(|(store, _)| network.is_linked(store));
            let stores = linked.filter_map(|(store, _)| Some((store.hex()?, 0))).collect();
            if let Some(route) = goals::overland_route(overview, self.hub, here, stores) {
                return Some(route);
            }
        }
        let hexes = || self.clients.iter().map(|&(hex, _)| hex);
        let middle = hexes().min_by_key(|hex| hexes().map(|other| other.distance(*hex)).sum::<u32>())?;
        let route = goals::overland_route(overview, self.hub, here, vec![(middle, 0)])?;
        (route.length > logistics::bands(overview.view, self.hub).extended.into()).then_some(route)
    }

    pub fn worth(&self, hex: Hex) -> f64 {
        let overview = self.overview;
        let view = self.overview.view;
        let link = if self.hub.kind.is(Class::Headquarters) {
            self.link(hex)
        } else {
            overview.network().is_connected_to_source(hex).then_some(1.0)
        };
        let ahead = |&(enemy, line): &(Hex, u32)| {
            (line + weights::BEHIND).min(weights::SAFE_DISTANCE).saturating_sub(enemy.distance(hex))
        };
        let in_reach = overview.enemy_troops().any(|(enemy, at)| {
            let gap = at.distance(hex);
            let screens = |near: Hex| near.distance(at) < gap && near.distance(hex) < gap;
            TacticalRole::of(enemy).is_line()
                && gap <= u32::from(speed(enemy)) + 1
                && !overview.troops().any(|(friend, near)| TacticalRole::of(friend).is_line() && screens(near))
        });
        // Places are needed for garrisons and for new units.
        let in_the_way = view.places.contains_key(&hex);
        weights::SERVICE * self.service(hex, link.unwrap_or(0.0))
            - f64::from(link.is_none()) * weights::UNLINKED
            - f64::from(self.front.iter().map(ahead).max().unwrap_or(0)) * weights::AHEAD
            - f64::from(in_reach) * weights::UNSCREENED
            - f64::from(view.holder(hex) == Some(overview.side.enemy())) * weights::AHEAD
            - f64::from(in_the_way) * weights::IN_THE_WAY
    }

    /// The mean share that a headquarters would get from its depot and its dump, or `None` with neither in reach.
    fn link(&self, hex: Hex) -> Option<f64> {
        let view = self.overview.view;
        let best = |good| {
            let shares = self.suppliers.iter().filter(|it| it.store.holds(good)).filter_map(|it| {
                // A store that has not moved yet will probably come nearer, but the link must hold even if it does not.
                let points = it.paths.cost(hex).filter(|&points| link_share(view, it.unit, points).is_some())?;
                let follows = if it.unit.moved || it.unit.skipped { 0 } else { speed(it.unit) / 2 };
                link_share(view, it.unit, points.saturating_sub(follows.into()))
            });
            shares.reduce(f64::max)
        };
        let depot = best(Good::Supply);
        let dump = best(Good::Fuel);
        depot.or(dump).map(|_| (depot.unwrap_or(0.0) + dump.unwrap_or(0.0)) / 2.0)
    }

    /// How well the clients would be supplied, on average. A client scores 1 for being in range, and up to 1 more for
    /// its share.
    fn service(&self, hex: Hex, link: f64) -> f64 {
        let view = self.overview.view;
        let hub = self.hub;
        let bands = logistics::bands(view, hub);
        let serve = |(client, paths): &(Hex, Arc<Paths>)| {
            let beyond = u32::from(bands.extended) + u32::from(speed(hub)) + 1;
            let points = paths.cost(hex).unwrap_or(beyond.max(client.distance(hex)));
            let share =
                if hub.kind.is(Class::Store) { link_share(view, hub, points) } else { band_share(view, hub, points) };
            share.map_or(0.0, |share| 1.0 + share.min(link))
                - weights::HAULAGE * f64::from(points.saturating_sub(bands.close.into()))
        };
        self.clients.iter().map(serve).sum::<f64>() / self.clients.len().max(1) as f64
    }
}

/// The hexes of the units that a hub should stay near. A store serves headquarters if the side has any, and otherwise
/// a hub serves troops. Each unit belongs to the nearest mobile hub of a kind. A hub with no clients takes the nearest.
fn clients(overview: &BattleOverview, hub: &Unit, here: Hex) -> Vec<Hex> {
    let view = overview.view;
    let serves_headquarters = hub.kind.is(Class::Store) && overview.network().headquarters().next().is_some();
    let could_serve =
        |unit: &Unit| if serves_headquarters { unit.kind.is(Class::Headquarters) } else { !is_hub(view, unit) };
    let hub_kind = |unit: &Unit| (unit.kind.class, unit.kind.store.map(|store| store.role));
    let peers: Vec<_> =
        overview.troops().filter(|&(peer, _)| hub_kind(peer) == hub_kind(hub) && speed(peer) > 0).collect();
    let is_client = |unit: &Unit, hex: Hex| {
        if hub.kind.is(Class::Headquarters)
            && let Some(attached_to) = view.account(unit).headquarters
        {
            return attached_to == hub.id;
        }
        let nearest = peers.iter().min_by_key(|(_, at)| at.distance(hex));
        nearest.is_some_and(|(peer, _)| peer.id == hub.id)
    };

    let candidates = overview.troops().filter(|(unit, _)| could_serve(unit));
    let clients: Vec<Hex> =
        candidates.clone().filter(|&(unit, hex)| is_client(unit, hex)).map(|(_, hex)| hex).collect();
    if clients.is_empty() {
        let nearest = candidates.map(|(_, hex)| hex).min_by_key(|hex| hex.distance(here));
        return Vec::from_iter(nearest);
    }
    clients.iter().copied().step_by(clients.len().div_ceil(overview.intentions.supply_clients)).collect()
}

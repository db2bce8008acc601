//! Where a headquarters or a mobile store should stand: near those whom it serves, linked to the rear, and safe.

use super::{band_share, supply_paths};
use crate::ai::analysis::distances::GoalRoute;
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::ai::analysis::situation::Situation;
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
    paths: Paths,
}

pub struct HubPlacement<'a> {
    situation: &'a Situation<'a>,
    hub: &'a Unit,
    /// Those whom it serves, each with the paths from it.
    clients: Vec<(Hex, Paths)>,
    /// Empty for a store.
    suppliers: Vec<SupplyingStore<'a>>,
    /// Where the enemy is known or likely to be, each with how near to it the line has come.
    front: Vec<(Hex, u32)>,
}

/// The share that gets through to a headquarters so many points from a store.
fn link_share(view: &View, store: &Unit, points: u32) -> Option<f64> {
    let band = SupplyBand::at(points, logistics::bands(view, store))?;
    Some(f64::from(band.quality().percent(&view.rules().logistics)) / 100.0)
}

impl<'a> HubPlacement<'a> {
    pub fn of(situation: &'a Situation, hub: &'a Unit, here: Hex) -> Self {
        let view = situation.view;
        let network = situation.network();
        let budget = |hub| u32::from(logistics::bands(view, hub).extended) + u32::from(speed(hub));
        let clients =
            clients(situation, hub, here).into_iter().map(|hex| (hex, supply_paths(situation, hub, hex, budget(hub))));
        let suppliers = network.stores().filter(|_| hub.kind.is(Class::Headquarters)).filter_map(|(unit, store)| {
            let hex = unit.hex().filter(|_| network.is_linked(unit) || !network.held(unit).is_empty())?;
            let near = hex.distance(here) <= budget(unit) + u32::from(speed(hub));
            near.then(|| SupplyingStore { unit, store, paths: supply_paths(situation, unit, hex, budget(unit)) })
        });

        let theirs = view.places.iter().filter(|(_, place)| place.side() == Some(situation.side.enemy()));
        let fighters = situation.enemy_troops().filter(|(enemy, _)| !is_hub(view, enemy)).map(|(_, hex)| hex);
        let near = |hex: &Hex| hex.distance(here) <= weights::SAFE_DISTANCE + u32::from(speed(hub));
        let line = situation.troops().filter(|(unit, _)| TacticalRole::of(unit).is_line());
        let front = (theirs.map(|(&hex, _)| hex).filter(|&hex| !view.sees(hex)).chain(fighters).filter(near))
            .filter_map(|hex| Some((hex, line.clone().map(|(_, friend)| friend.distance(hex)).min()?)));
        Self { situation, hub, clients: clients.collect(), suppliers: suppliers.collect(), front: front.collect() }
    }

    /// The way to a store for a headquarters that has none, and otherwise to clients that are far off.
    pub fn route(&self, here: Hex) -> Option<GoalRoute> {
        let situation = self.situation;
        let network = self.situation.network();
        if self.hub.kind.is(Class::Headquarters) && !network.is_supplied_headquarters(self.hub.id) {
            let linked = network.stores().filter(|(store, _)| network.is_linked(store));
            let stores = linked.filter_map(|(store, _)| Some((store.hex()?, 0))).collect();
            if let Some(route) = goals::overland_route(situation, self.hub, here, stores) {
                return Some(route);
            }
        }
        let hexes = || self.clients.iter().map(|&(hex, _)| hex);
        let middle = hexes().min_by_key(|hex| hexes().map(|other| other.distance(*hex)).sum::<u32>())?;
        let route = goals::overland_route(situation, self.hub, here, vec![(middle, 0)])?;
        (route.length > logistics::bands(situation.view, self.hub).extended.into()).then_some(route)
    }

    pub fn worth(&self, hex: Hex) -> f64 {
        let situation = self.situation;
        let view = self.situation.view;
        let link = if self.hub.kind.is(Class::Headquarters) {
            self.link(hex)
        } else {
            situation.network().is_connected_to_source(hex).then_some(1.0)
        };
        let ahead = |&(enemy, line): &(Hex, u32)| {
            (line + weights::BEHIND).min(weights::SAFE_DISTANCE).saturating_sub(enemy.distance(hex))
        };
        let in_reach = situation.enemy_troops().any(|(enemy, at)| {
            let gap = at.distance(hex);
            let screens = |near: Hex| near.distance(at) < gap && near.distance(hex) < gap;
            TacticalRole::of(enemy).is_line()
                && gap <= u32::from(speed(enemy)) + 1
                && !situation.troops().any(|(friend, near)| TacticalRole::of(friend).is_line() && screens(near))
        });
        // A flag is for troops to hold, and for new units to come on at.
        let in_the_way = view.places.contains_key(&hex);
        weights::SERVICE * self.service(hex, link.unwrap_or(0.0))
            - f64::from(link.is_none()) * weights::UNLINKED
            - f64::from(self.front.iter().map(ahead).max().unwrap_or(0)) * weights::AHEAD
            - f64::from(in_reach) * weights::UNSCREENED
            - f64::from(view.holder(hex) == Some(situation.side.enemy())) * weights::AHEAD
            - f64::from(in_the_way) * weights::IN_THE_WAY
    }

    /// The mean share that a headquarters would get from its depot and its dump, or `None` with neither in reach.
    fn link(&self, hex: Hex) -> Option<f64> {
        let view = self.situation.view;
        let best = |good| {
            let shares = self.suppliers.iter().filter(|it| it.store.holds(good)).filter_map(|it| {
                // A store that has yet to move will close up, but the link must hold even if it cannot.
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

    /// How well its clients would be served, on average. Merely being in reach counts for as much as a full share.
    fn service(&self, hex: Hex, link: f64) -> f64 {
        let view = self.situation.view;
        let hub = self.hub;
        let bands = logistics::bands(view, hub);
        let serve = |(client, paths): &(Hex, Paths)| {
            let beyond = u32::from(bands.extended) + u32::from(speed(hub)) + 1;
            let points = paths.cost(hex).unwrap_or(beyond.max(client.distance(hex)));
            let share = if hub.kind.is(Class::Store) { link_share } else { band_share }(view, hub, points);
            share.map_or(0.0, |share| 1.0 + share.min(link))
                - weights::HAULAGE * f64::from(points.saturating_sub(bands.close.into()))
        };
        self.clients.iter().map(serve).sum::<f64>() / self.clients.len().max(1) as f64
    }
}

/// A headquarters serves troops, and a store serves headquarters if there are any. Each looks after those to which it
/// is the nearest of its kind that can move, or else the nearest of all.
fn clients(situation: &Situation, hub: &Unit, here: Hex) -> Vec<Hex> {
    let view = situation.view;
    let staffed = hub.kind.is(Class::Store) && situation.network().headquarters().next().is_some();
    let wanted = |unit: &Unit| if staffed { unit.kind.is(Class::Headquarters) } else { !is_hub(view, unit) };
    let job = |unit: &Unit| (unit.kind.class, unit.kind.store.map(|store| store.role));
    let peers: Vec<_> = situation.troops().filter(|&(peer, _)| job(peer) == job(hub) && speed(peer) > 0).collect();
    let is_mine = |&(unit, hex): &(&Unit, Hex)| {
        let chosen = view.account(unit).headquarters.filter(|_| hub.kind.is(Class::Headquarters));
        let nearest = || peers.iter().min_by_key(|(_, at)| at.distance(hex)).map(|(peer, _)| peer.id);
        chosen.or_else(nearest) == Some(hub.id)
    };
    let all = situation.troops().filter(|(unit, _)| wanted(unit));
    let mine: Vec<Hex> = all.clone().filter(is_mine).map(|(_, hex)| hex).collect();
    if mine.is_empty() {
        return Vec::from_iter(all.map(|(_, hex)| hex).min_by_key(|hex| hex.distance(here)));
    }
    mine.iter().copied().step_by(mine.len().div_ceil(weights::MAX_CLIENTS)).collect()
}

//! Traces one side's supply links: from sources to stores, from stores to headquarters, and from headquarters to units.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use super::hex_control::land_units;
use super::path_cost::{EnemyHandling, Obstacle, PathCosts, whole_path};
use super::unit_stats::{self, is_headquarters};
use super::{Good, Goods, LinkQuality, StoreStats, SupplyBand};
use crate::content::schema::{Carrier, Feature, Layer, StoreRole};
use crate::game::rules::interactions;
use crate::game::{Side, State, Unit, UnitId};
use crate::grid::{Grid, Hex, Paths};

/// Where a store's stock comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SupplySource {
    /// Each of these three holds the path from the source to the store.
    Edge(Vec<Hex>),
    Beach(Vec<Hex>),
    Port(Vec<Hex>),
    /// A supply head needs no path, only a sky without rain or snow.
    Weather,
}

impl SupplySource {
    pub fn path(&self) -> &[Hex] {
        match self {
            Self::Edge(path) | Self::Beach(path) | Self::Port(path) => path,
            Self::Weather => &[],
        }
    }
}

/// The link from a store to a headquarters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OperationalLink {
    pub store: UnitId,
    pub quality: LinkQuality,
    pub points: u32,
    pub path: Vec<Hex>,
}

/// The link from a headquarters to a unit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TacticalLink {
    pub headquarters: UnitId,
    pub carrier: Carrier,
    pub band: SupplyBand,
    pub points: u32,
    /// Both ends included. It passes the unit's waypoints, unless no such path is open and in range.
    pub path: Vec<Hex>,
}

impl TacticalLink {
    /// A unit on the hex of its headquarters needs none.
    pub fn needs_convoy(&self) -> bool {
        self.path.len() > 1
    }
}

/// A store near enough for a unit to fetch from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FallbackLink {
    pub store: UnitId,
    pub path: Vec<Hex>,
}

/// How a unit is supplied.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SupplyLine {
    Headquarters { tactical: TacticalLink, depot: Option<OperationalLink>, dump: Option<OperationalLink> },
    Fallback { depot: Option<FallbackLink>, dump: Option<FallbackLink> },
}

impl SupplyLine {
    /// The store that a good comes from, and the percentage of what is asked that gets through.
    pub fn share(&self, state: &State, good: Good) -> Option<(UnitId, u8)> {
        let rules = &state.rules().logistics;
        match self {
            Self::Headquarters { tactical, depot, dump } => {
                let link = if good == Good::Fuel { dump.as_ref()? } else { depot.as_ref()? };
                Some((link.store, tactical.band.percent(rules).min(link.quality.percent(rules))))
            }
            Self::Fallback { depot, dump } => {
                let link = if good == Good::Fuel { dump.as_ref()? } else { depot.as_ref()? };
                Some((link.store, rules.fallback_share))
            }
        }
    }

    /// What gets through of what is asked, if the stores have enough.
    pub fn yields(&self, state: &State, asked: Goods) -> Goods {
        Goods::from_fn(|good| self.share(state, good).map_or(0, |(_, percent)| asked[good] * u64::from(percent) / 100))
    }

    pub fn tactical(&self) -> Option<&TacticalLink> {
        match self {
            Self::Headquarters { tactical, .. } => Some(tactical),
            Self::Fallback { .. } => None,
        }
    }
}

/// A side's supply links. Built on a view, they are what that side believes. Building one is slow, and asking it is
/// fast.
pub struct SupplyNetwork<'a> {
    pub(super) costs: PathCosts<'a>,
    pub(super) traced: NetworkCache,
}

/// The results of a network's searches. They are valid until the state changes.
#[derive(Default)]
pub struct NetworkCache {
    /// While a network is in use, its `costs` have them.
    obstacles: Option<Grid<Option<Obstacle>>>,
    /// Outward from the sources, with the enemy heeded and ignored.
    paths_from_sources: [OnceCell<Paths>; 2],
    /// Outward from each headquarters and store.
    reaches: BTreeMap<UnitId, Paths>,
    /// Each headquarters' depot and dump.
    links: BTreeMap<UnitId, [Option<OperationalLink>; 2]>,
    /// Every store that reaches each headquarters, with the band that the headquarters is in.
    pub(super) stores_behind: BTreeMap<UnitId, Vec<(SupplyBand, UnitId)>>,
    /// The headquarters that reach a store with stock or a strategic link.
    supplied_headquarters: BTreeSet<UnitId>,
    /// The best headquarters that reaches each unit.
    nearest: BTreeMap<UnitId, UnitId>,
}

impl<'a> SupplyNetwork<'a> {
    /// Calls `ask` with the network, reusing the searches in `kept`. That must be empty, or come from this state and
    /// side.
    pub fn with_cache<T>(
        state: &'a State,
        side: Side,
        kept: &mut Option<NetworkCache>,
        ask: impl FnOnce(&Self) -> T,
    ) -> T {
        let network = Self::resume(state, side, kept.take());
        let answer = ask(&network);
        *kept = Some(network.into_cache());
        answer
    }

    /// The network with the searches in `kept`, or else a new one. If the state has changed since they were made, its
    /// answers are out of date.
    pub fn resume(state: &'a State, side: Side, kept: Option<NetworkCache>) -> Self {
        let Some(mut traced) = kept else { return Self::of(state, side) };
        let costs = match traced.obstacles.take() {
            Some(obstacles) => PathCosts::with_obstacles(state, side, obstacles),
            None => PathCosts::new(state, side),
        };
        Self { costs, traced }
    }

    pub fn into_cache(self) -> NetworkCache {
        NetworkCache { obstacles: Some(self.costs.obstacles), ..self.traced }
    }

    pub fn of(state: &'a State, side: Side) -> Self {
        let mut network = Self::strategic_only(state, side);
        let reach = |(unit, hex)| {
            let budget = unit_stats::bands(state, unit).extended.into();
            (
                unit.id,
                network.costs.paths_by_carrier(unit_stats::carrier(state, unit), hex, budget, EnemyHandling::Heeded),
            )
        };
        let hubs = land_units(state, side).filter(|(unit, _)| is_headquarters(unit) || unit.kind.store.is_some());
        network.traced.reaches = hubs.map(reach).collect();
        network.link_headquarters();
        network.attach_units();
        network
    }

    /// A network that has traced nothing yet, and can answer only questions about strategic links.
    pub(super) fn strategic_only(state: &'a State, side: Side) -> Self {
        Self { costs: PathCosts::new(state, side), traced: NetworkCache::default() }
    }

    pub fn state(&self) -> &'a State {
        self.costs.state
    }

    /// The side's headquarters on the map.
    pub fn headquarters(&self) -> impl Iterator<Item = (&'a Unit, Hex)> + use<'a> {
        land_units(self.state(), self.costs.side).filter(|(unit, _)| is_headquarters(unit))
    }

    /// The side's depots, dumps and supply heads on the map.
    pub fn stores(&self) -> impl Iterator<Item = (&'a Unit, StoreStats)> + use<'a> {
        let state = self.state();
        land_units(state, self.costs.side).filter_map(move |(unit, _)| Some((unit, unit_stats::store(state, unit)?)))
    }

    /// The side's units within the bands of a headquarters or store, each with its band and its distance.
    fn served_by(&self, hub: &Unit) -> Vec<(&'a Unit, SupplyBand, u32)> {
        let state = self.state();
        let paths = &self.traced.reaches[&hub.id];
        let bands = unit_stats::bands(self.state(), hub);
        let units = paths.reached().iter().flat_map(|&hex| state.stack(hex, Layer::Surface));
        let placed = |unit: &'a Unit| {
            let points = paths.cost(unit.hex()?)?;
            Some((unit, SupplyBand::at(points, bands)?, points))
        };
        units.filter(|unit| unit.side == hub.side && unit_stats::is_served(state, unit)).filter_map(placed).collect()
    }

    fn link_headquarters(&mut self) {
        let mut best = BTreeMap::new();
        for (unit, store) in self.stores() {
            let held = self.held(unit);
            let linked = self.is_linked(unit);
            let stocked = [held.supply + held.replacements > 0, held.fuel > 0];
            for (served, band, points) in self.served_by(unit).into_iter().filter(|(unit, ..)| is_headquarters(unit)) {
                self.traced.stores_behind.entry(served.id).or_default().push((band, unit.id));
                if linked || !held.is_empty() {
                    self.traced.supplied_headquarters.insert(served.id);
                }
                for (slot, good) in [Good::Supply, Good::Fuel].into_iter().enumerate() {
                    if !store.holds(good) {
                        continue;
                    }
                    let rank = (!stocked[slot], band, !linked, points, unit.id);
                    let known = best.entry((served.id, slot)).or_insert(rank);
                    *known = rank.min(*known);
                }
            }
        }
        for ((headquarters, slot), (.., store)) in best {
            let link = self.operational(store, headquarters);
            self.traced.links.entry(headquarters).or_default()[slot] = link;
        }
    }

    fn attach_units(&mut self) {
        let mut best = BTreeMap::new();
        for (headquarters, _) in self.headquarters() {
            for (unit, band, points) in self.served_by(headquarters) {
                let rank = (!self.is_supplied_headquarters(headquarters.id), band, points, headquarters.id);
                let known = best.entry(unit.id).or_insert(rank);
                *known = rank.min(*known);
            }
        }
        self.traced.nearest = best.into_iter().map(|(unit, (.., headquarters))| (unit, headquarters)).collect();
    }

    /// A store's stock, with what is reserved.
    pub fn held(&self, store: &Unit) -> Goods {
        let account = self.state().account(store);
        account.stock.plus(account.reserved)
    }

    /// The edge hexes, beaches and ports that the side's supplies come from, open or not. Overseas they are the ports
    /// that supply missions run to, which link a store but add nothing to it by themselves.
    pub fn sources(&self) -> Vec<Hex> {
        let state = self.state();
        let side = self.costs.side;
        let ports = state.places.keys().copied().filter(|&hex| state.owns(side, hex, Feature::Port));
        let home = state
            .side_logistics(side)
            .sources
            .iter()
            .copied()
            .chain(ports)
            .filter(|&hex| !state.is_overseas(side, hex));
        home.chain(interactions::ports_supplied_by_sea(state, side).filter(|&hex| state.is_overseas(side, hex)))
            .collect()
    }

    pub(super) fn paths_from_sources(&self, enemy: EnemyHandling) -> &Paths {
        self.traced.paths_from_sources[enemy as usize]
            .get_or_init(|| self.costs.paths_by_hexes(&self.sources(), u32::MAX - 1, enemy))
    }

    /// Whether an open path leads from a source to the hex.
    pub fn is_connected_to_source(&self, hex: Hex) -> bool {
        self.paths_from_sources(EnemyHandling::Heeded).cost(hex).is_some()
    }

    /// Whether it is a store with a strategic link, or one that needs none.
    pub fn is_linked(&self, store: &Unit) -> bool {
        store
            .kind
            .store
            .and(store.hex())
            .is_some_and(|hex| self.fills_itself(store) || self.is_connected_to_source(hex))
    }

    /// Whether it is a supply head, and not overseas.
    pub(super) fn fills_itself(&self, store: &Unit) -> bool {
        let at_home = store.hex().is_some_and(|hex| !self.state().is_overseas(store.side, hex));
        at_home && store.kind.store.is_some_and(|def| def.role == StoreRole::SupplyHead)
    }

    /// A store's strategic link.
    pub fn strategic(&self, store: &Unit) -> Option<SupplySource> {
        store.kind.store?;
        if self.fills_itself(store) {
            return Some(SupplySource::Weather);
        }
        let state = self.state();
        let path = whole_path(self.paths_from_sources(EnemyHandling::Heeded), store.hex()?)?;
        Some(if state.owns(store.side, path[0], Feature::Port) {
            SupplySource::Port(path)
        } else if state.scenario.side(store.side).beaches.contains(&path[0]) {
            SupplySource::Beach(path)
        } else {
            SupplySource::Edge(path)
        })
    }

    /// The band of a headquarters or store that a hex is in.
    pub fn band(&self, hub: UnitId, hex: Hex) -> Option<SupplyBand> {
        SupplyBand::at(
            self.traced.reaches.get(&hub)?.cost(hex)?,
            unit_stats::bands(self.state(), self.state().unit(hub)?),
        )
    }

    /// Every hex in the bands of a headquarters or store.
    pub fn bands(&self, hub: UnitId) -> BTreeMap<Hex, SupplyBand> {
        let hexes = self.traced.reaches.get(&hub).map_or(&[][..], Paths::reached);
        hexes.iter().filter_map(|&hex| Some((hex, self.band(hub, hex)?))).collect()
    }

    /// The link that one store gives a headquarters, whether or not it is the best.
    pub fn operational(&self, store: UnitId, headquarters: UnitId) -> Option<OperationalLink> {
        let paths = self.traced.reaches.get(&store)?;
        let hex = self.state().unit(headquarters)?.hex()?;
        let quality = self.band(store, hex)?.quality();
        Some(OperationalLink { store, quality, points: paths.cost(hex)?, path: whole_path(paths, hex)? })
    }

    /// A headquarters' links to its best depot and its best dump.
    pub fn links(&self, headquarters: UnitId) -> [Option<&OperationalLink>; 2] {
        [0, 1].map(|slot| self.traced.links.get(&headquarters)?[slot].as_ref())
    }

    /// Whether a headquarters reaches a store that has stock or a strategic link.
    pub fn is_supplied_headquarters(&self, headquarters: UnitId) -> bool {
        self.traced.supplied_headquarters.contains(&headquarters)
    }

    /// The unit's own headquarters: the one chosen for it, itself, or the best that reaches it. While the chosen one
    /// cannot supply it and another can, the other does.
    pub fn headquarters_of(&self, unit: &Unit) -> Option<UnitId> {
        let chosen = self.state().account(unit).headquarters.filter(|id| self.traced.reaches.contains_key(id));
        let usual = if is_headquarters(unit) { Some(unit.id) } else { self.traced.nearest.get(&unit.id).copied() };
        let Some(chosen) = chosen else { return usual };
        if !self.supplies(chosen, unit) && usual.is_some_and(|other| self.supplies(other, unit)) {
            return usual;
        }
        Some(chosen)
    }

    /// Whether a headquarters has a store behind it, and reaches the unit.
    fn supplies(&self, headquarters: UnitId, unit: &Unit) -> bool {
        self.is_supplied_headquarters(headquarters)
            && unit.hex().is_some_and(|hex| self.band(headquarters, hex).is_some())
    }

    /// The link along a path from a headquarters, if that is open and in range.
    fn along(&self, headquarters: &Unit, path: Vec<Hex>) -> Option<TacticalLink> {
        let carrier = unit_stats::carrier(self.state(), headquarters);
        let points = self.costs.length(carrier, &path)?;
        let band = SupplyBand::at(points, unit_stats::bands(self.state(), headquarters))?;
        Some(TacticalLink { headquarters: headquarters.id, carrier, band, points, path })
    }

    fn by_waypoints(&self, headquarters: &Unit, waypoints: &[Hex], goal: Hex) -> Option<TacticalLink> {
        let state = self.state();
        let mut path = vec![headquarters.hex()?];
        let mut left = unit_stats::bands(state, headquarters).extended.into();
        for &stop in waypoints.iter().chain([&goal]) {
            let leg = self.costs.paths_by_carrier(
                unit_stats::carrier(state, headquarters),
                *path.last()?,
                left,
                EnemyHandling::Heeded,
            );
            left -= leg.cost(stop)?;
            path.extend(leg.path_to(stop)?);
        }
        self.along(headquarters, path)
    }

    /// The link that the unit would have from its headquarters by these waypoints.
    pub fn routed(&self, unit: &Unit, waypoints: &[Hex]) -> Option<TacticalLink> {
        self.by_waypoints(self.state().unit(self.headquarters_of(unit)?)?, waypoints, unit.hex()?)
    }

    /// The way from a headquarters to a unit. A convoy keeps its path while no other gives a better band.
    pub fn tactical(&self, headquarters: UnitId, unit: &Unit) -> Option<TacticalLink> {
        let sender = self.state().unit(headquarters)?;
        let account = self.state().account(unit);
        let hex = unit.hex()?;
        let fresh = self.along(sender, whole_path(self.traced.reaches.get(&headquarters)?, hex)?)?;
        let other = if account.waypoints.is_empty() {
            let same_ends = |path: &&Vec<Hex>| (path.first(), path.last()) == (fresh.path.first(), Some(&hex));
            let kept = account.convoy.as_ref().map(|convoy| &convoy.path).filter(same_ends);
            kept.and_then(|path| self.along(sender, path.clone())).filter(|kept| kept.band <= fresh.band)
        } else {
            self.by_waypoints(sender, &account.waypoints, hex)
        };
        Some(other.unwrap_or(fresh))
    }

    /// The stores near enough to fetch from, stocked or not, the nearest first.
    pub(super) fn stores_in_fallback_range(&self, unit: &Unit) -> Vec<(&'a Unit, FallbackLink)> {
        let state = self.state();
        let reach = self.state().rules().logistics.fallback_reach.into();
        let Some(hex) = unit.hex() else { return Vec::new() };
        let paths = self.costs.paths_by_hexes(&[hex], reach, EnemyHandling::Heeded);
        let near = paths.reached().iter().flat_map(|&hex| state.stack(hex, Layer::Surface));
        let stores = near.filter(|store| store.side == unit.side && self.traced.reaches.contains_key(&store.id));
        let fetch = |store: &'a Unit| {
            let path = whole_path(&paths, store.hex()?)?.into_iter().rev().collect();
            Some((store, FallbackLink { store: store.id, path }))
        };
        stores.filter(|store| store.kind.store.is_some()).filter_map(fetch).collect()
    }

    /// What the unit can fetch for itself.
    pub fn fallback(&self, unit: &Unit) -> Option<SupplyLine> {
        let near = self.stores_in_fallback_range(unit);
        let with = |good: Good| near.iter().find(|(store, _)| self.held(store)[good] > 0).map(|(_, way)| way.clone());
        let depot = with(Good::Supply).or_else(|| with(Good::Replacements));
        let dump = with(Good::Fuel);
        (depot.is_some() || dump.is_some()).then_some(SupplyLine::Fallback { depot, dump })
    }

    /// How the unit is supplied, given a free convoy.
    pub fn line(&self, unit: &Unit) -> Option<SupplyLine> {
        let headquarters = self.headquarters_of(unit).filter(|&id| self.is_supplied_headquarters(id));
        let Some(tactical) = headquarters.and_then(|id| self.tactical(id, unit)) else { return self.fallback(unit) };
        let [depot, dump] = self.links(tactical.headquarters).map(Option::<&OperationalLink>::cloned);
        Some(SupplyLine::Headquarters { tactical, depot, dump })
    }

    /// Whether the unit has a line through a headquarters.
    pub fn is_attached(&self, unit: &Unit) -> bool {
        self.headquarters_of(unit).is_some_and(|headquarters| self.supplies(headquarters, unit))
    }

    /// Whether the unit would be isolated if the half-turn ended now.
    pub fn is_cut_off(&self, unit: &Unit) -> bool {
        let needs_a_line = unit.hex().is_some() && unit_stats::is_served(self.state(), unit);
        needs_a_line && !self.is_attached(unit) && !self.is_linked(unit) && self.fallback(unit).is_none()
    }
}

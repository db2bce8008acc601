//! The ground that a battle is fought on: terrain, roads, railways and bridges.

use std::collections::BTreeMap;

use crate::content::{Map, Scenario, TerrainId};
use crate::grid::{Direction, Grid, Hex, Size};

/// The ground as it is in this position. `Scenario::map` only says how the battle began.
///
/// A bridge is a road or railway through a river hex. While it is down the hex has neither, and is plain river.
///
/// States share their board through an `Arc`, and a change copies it first. A cache of anything that depends on the
/// ground keeps a clone of the `Arc`, and is valid for as long as `State::has_board` is true of that clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    terrain: Grid<TerrainId>,
    /// One bit for each direction in which a road leaves the hex.
    roads: Grid<u8>,
    railways: Grid<u8>,
    /// The bridges that are down, each with the turns of work that it still needs.
    bridges_down: BTreeMap<Hex, u8>,
}

fn bit(direction: Direction) -> u8 {
    1 << direction as u8
}

impl Board {
    pub(in crate::game) fn from_map(map: &Map) -> Self {
        Self {
            terrain: map.terrain.clone(),
            roads: map.roads.clone(),
            railways: map.railways.clone(),
            bridges_down: BTreeMap::new(),
        }
    }

    pub fn size(&self) -> Size {
        self.terrain.size()
    }

    pub fn terrain(&self, hex: Hex) -> TerrainId {
        self.terrain[hex]
    }

    pub fn road_leads(&self, hex: Hex, direction: Direction) -> bool {
        self.roads[hex] & bit(direction) != 0
    }

    pub fn has_road(&self, hex: Hex) -> bool {
        self.roads[hex] != 0
    }

    pub fn railway_leads(&self, hex: Hex, direction: Direction) -> bool {
        self.railways[hex] & bit(direction) != 0
    }

    pub fn has_railway(&self, hex: Hex) -> bool {
        self.railways[hex] != 0
    }

    /// The turns of work that the bridge on a hex needs. It is 0 unless a bridge there is down.
    pub fn repairs_needed(&self, hex: Hex) -> u8 {
        self.bridges_down.get(&hex).copied().unwrap_or(0)
    }

    pub fn bridges_down(&self) -> impl Iterator<Item = Hex> {
        self.bridges_down.keys().copied()
    }

    /// Drops the bridge on a hex, or with no repairs needed puts it up again. The scenario has the roads as they
    /// were built.
    pub(in crate::game) fn set_bridge(&mut self, hex: Hex, repairs_needed: u8, scenario: &Scenario) {
        if repairs_needed == 0 {
            self.bridges_down.remove(&hex);
        } else {
            self.bridges_down.insert(hex, repairs_needed);
        }
        for near in self.size().within(hex, 1) {
            let open = self.open_directions(near);
            self.roads[near] = scenario.map.roads[near] & open;
            self.railways[near] = scenario.map.railways[near] & open;
        }
    }

    /// One bit for each direction from the hex in which no bridge is down.
    fn open_directions(&self, hex: Hex) -> u8 {
        let mut open = 0;
        for direction in Direction::ALL {
            if self.repairs_needed(hex) == 0 && self.repairs_needed(hex.neighbour(direction)) == 0 {
                open |= bit(direction);
            }
        }
        open
    }

    pub fn set_terrain(&mut self, hex: Hex, terrain: TerrainId) {
        self.terrain[hex] = terrain;
    }
}

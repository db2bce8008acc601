//! The ground that a battle is fought on: terrain, roads, railways and bridges.

use crate::content::{Map, TerrainId};
use crate::grid::{Direction, Grid, Hex, Size};

/// The ground as it is in this position. `Scenario::map` only says how the battle began.
///
/// A bridge is a road or railway through a river hex, so taking the road out of that hex takes the bridge with it.
///
/// States share their board through an `Arc`, and a change copies it first. A cache of anything that depends on the
/// ground keeps a clone of the `Arc`, and is valid for as long as `State::has_board` is true of that clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    terrain: Grid<TerrainId>,
    /// One bit for each direction in which a road leaves the hex.
    roads: Grid<u8>,
    railways: Grid<u8>,
}

fn bit(direction: Direction) -> u8 {
    1 << direction as u8
}

impl Board {
    pub(in crate::game) fn from_map(map: &Map) -> Self {
        Self { terrain: map.terrain.clone(), roads: map.roads.clone(), railways: map.railways.clone() }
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
}

/// No rule changes the ground, so only tests use these. A rule that does calls them when its event is applied.
#[cfg(test)]
impl Board {
    pub fn set_terrain(&mut self, hex: Hex, terrain: TerrainId) {
        self.terrain[hex] = terrain;
    }

    /// Removes every road and railway into a hex. On a river this destroys the bridge.
    pub fn remove_roads(&mut self, hex: Hex) {
        for network in [&mut self.roads, &mut self.railways] {
            network[hex] = 0;
            for direction in Direction::ALL {
                if let Some(exits) = network.get_mut(hex.neighbour(direction)) {
                    *exits &= !bit(direction.opposite());
                }
            }
        }
    }
}

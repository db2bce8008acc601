//! Another game's map, while it is being converted.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};

use super::data::{BUILTIN, ImportedData};
use super::notes::{FileLocation, ImportNote};
use super::roads::{self, RoadLink};
use super::{labels, text};
use crate::content::MAX_SIDE;
use crate::content::schema::{Id, MapDef, PlaceDef};
use crate::grid::{Grid, Hex, Size};

pub struct ImportedMap {
    pub terrain: Grid<Id>,
    /// Empty where the source's name only repeats the terrain.
    names: Grid<String>,
    pub roads: Vec<RoadLink>,
}

pub fn size(at: &FileLocation, width: i64, height: i64) -> Result<Size, ImportNote> {
    if [width, height].iter().all(|side| (3..=MAX_SIDE as i64).contains(side)) {
        Ok(Size { width: width as u16, height: height as u16 })
    } else {
        Err(at.note(format!("the map is {width} x {height}; each side must be 3 to {MAX_SIDE} hexes")))
    }
}

/// The position of a hex in a list that runs row by row.
pub fn index(size: Size, hex: Hex) -> usize {
    hex.row as usize * usize::from(size.width) + hex.col as usize
}

/// The hex at another game's coordinates. Coordinates too large for a `Hex` give one that is off every map.
pub fn hex(col: i64, row: i64) -> Hex {
    Hex::new(col.clamp(-9999, 9999) as i16, row.clamp(-9999, 9999) as i16)
}

pub fn is_on_border(size: Size, hex: Hex) -> bool {
    hex.col == 0 || hex.row == 0 || hex.col == size.width as i16 - 1 || hex.row == size.height as i16 - 1
}

impl ImportedMap {
    pub fn new<'a>(terrain: Grid<Id>, data: &ImportedData, label: impl Fn(Hex) -> &'a str) -> Self {
        let names = Grid::from_fn(terrain.size(), |hex| {
            let name = text::name(label(hex));
            let filler = labels::is_filler(&name) || name.eq_ignore_ascii_case(&data.terrain(&terrain[hex]).name);
            if filler { String::new() } else { name }
        });
        Self { terrain, names, roads: Vec::new() }
    }

    pub fn size(&self) -> Size {
        self.terrain.size()
    }

    pub fn name(&self, hex: Hex) -> &str {
        &self.names[hex]
    }

    pub fn road_hexes(&self) -> BTreeSet<Hex> {
        self.roads.iter().flat_map(|&(from, to)| [from, to]).collect()
    }

    /// Makes the outermost hexes impassable. They stay on the map, so that coordinates match those of the source.
    pub fn close_border(&mut self, data: &mut ImportedData) {
        let size = self.size();
        for hex in size.hexes().filter(|&hex| is_on_border(size, hex)) {
            self.terrain[hex] = data.edge_terrain(data.terrain(&self.terrain[hex]).look);
        }
        // A road would make the hex passable again.
        self.roads.retain(|&(from, to)| !is_on_border(size, from) && !is_on_border(size, to));
    }

    pub fn to_def(&self, data: &ImportedData, places: &[PlaceDef]) -> MapDef {
        let legend = self.legend(data);
        let size = self.size();
        let row = |row| (0..size.width as i16).map(|col| legend[&self.terrain[Hex::new(col, row)]]).collect::<String>();
        MapDef {
            grid: (0..size.height as i16).map(|index| row(index) + "\n").collect(),
            roads: roads::routes(&self.roads),
            railways: Vec::new(),
            labels: labels::choose(self, data, places),
            legend,
        }
    }

    /// Gives each terrain a symbol: that of the built-in terrain with the same look, if it is free.
    fn legend(&self, data: &ImportedData) -> IndexMap<Id, char> {
        let mut used: IndexSet<&Id> = self.terrain.iter().map(|(_, id)| id).collect();
        used.sort_by_key(|id| (data.is_edge(id), data.terrain.get_index_of(*id), *id));
        let mut legend = IndexMap::new();
        for id in used {
            let def = data.terrain(id);
            let mut preferred = Vec::new();
            if data.is_edge(id) {
                preferred.extend("0123456789!$%&*:;?".chars());
            } else {
                let alike = BUILTIN.terrain.values().find(|builtin| builtin.look == def.look);
                preferred.extend(def.symbol);
                preferred.extend(alike.and_then(|builtin| builtin.symbol));
                preferred.extend("=+#^@".chars());
            }
            let mut choices = preferred.into_iter().chain('\u{100}'..);
            let symbol = choices.find(|symbol| legend.values().all(|taken| taken != symbol));
            legend.insert(id.clone(), symbol.expect("there are more letters than terrains"));
        }
        legend
    }
}

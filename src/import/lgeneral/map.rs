//! A map file: a terrain character and a label for every hex.

use super::syntax::LGeneralNode;
use super::terrain::TerrainFile;
use crate::content::schema::Feature;
use crate::grid::{Grid, Hex};
use crate::import::data::ImportedData;
use crate::import::map::{self, ImportedMap};
use crate::import::notes::{ImportNote, ImportNotes};
use crate::import::roads::{self, RoadKind};

pub fn read(
    map: &LGeneralNode,
    tiles: &TerrainFile,
    data: &mut ImportedData,
    notes: &mut ImportNotes,
) -> Result<ImportedMap, ImportNote> {
    let size = map::size(&map.require("width")?.at, map.required_number("width")?, map.required_number("height")?)?;
    let listed = map.require("tiles")?;
    let mismatch = |list: &LGeneralNode| {
        format!("`{}` lists {} hexes, but the map has {}", list.name, list.values.len(), size.area())
    };
    if listed.values.len() != size.area() {
        return Err(listed.at.note(mismatch(listed)));
    }
    let mut names = map.list("names");
    if let Some(list) = map.get("names").filter(|list| list.values.len() != size.area()) {
        notes.warn(&list.at, mismatch(list) + "; the names are left out");
        names = &[];
    }

    let cells = Grid::from_fn(size, |hex| {
        let symbol = listed.values[map::index(size, hex)].chars().next().unwrap_or(' ');
        tiles.terrain.get(&symbol).unwrap_or_else(|| {
            notes.warn(&listed.at, format!("{symbol:?} at {hex} is no terrain; the first one is used"));
            &tiles.terrain[0]
        })
    });
    let label = |hex| names.get(map::index(size, hex)).map_or("", String::as_str);
    let mut imported_map = ImportedMap::new(Grid::from_fn(size, |hex| cells[hex].0.clone()), data, label);
    let road_kind = |hex| if map::is_on_border(size, hex) { RoadKind::None } else { cells[hex].1 };
    imported_map.roads = roads::join(&Grid::from_fn(size, road_kind));

    // Most bridges are plain road hexes, marked as bridges only by their picture and by having the river's name. They
    // keep the road's rules but get the river's look, so that the river is not drawn with a gap.
    if let Some(crossing) = &tiles.road_bridge {
        let terrain = |hex: Hex| data.terrain(&cells[hex].0);
        let bridges = |hex: Hex| {
            let names_it = |near| terrain(near).features.contains(&Feature::River) && label(near) == label(hex);
            !label(hex).is_empty() && size.around(hex).any(names_it)
        };
        let is_road = |hex: Hex| cells[hex].1 == RoadKind::Road && terrain(hex).cost == data.terrain(crossing).cost;
        for hex in size.hexes().filter(|&hex| is_road(hex) && bridges(hex)) {
            imported_map.terrain[hex] = crossing.clone();
        }
    }
    imported_map.close_border(data);
    Ok(imported_map)
}

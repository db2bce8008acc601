//! PGF's binary maps: the `.set` file, its `.stm` of terrain codes, and the shared list of names.

use std::path::Path;

use super::FROM_DEFAULT;
use crate::content::schema::Look;
use crate::grid::{Direction, Grid, Hex};
use crate::import::data::ImportedData;
use crate::import::folder::{self, ImportFolder};
use crate::import::map::{self, ImportedMap};
use crate::import::notes::{FileLocation, ImportNote, ImportNotes};
use crate::import::text;

const HEADER: usize = 123;
const BYTES_A_HEX: usize = 7;
const TERRAIN_PATH: usize = 41;
const LAST_COLUMN: usize = 101;
const LAST_ROW: usize = 103;
/// The length of a string, in the header and in the list of names.
const RECORD: usize = 20;
/// In the order of `Direction::ALL`.
const ROAD_BITS: [u8; 6] = [0x01, 0x02, 0x08, 0x10, 0x20, 0x80];
const NEUTRAL: u8 = 3;

pub struct PgfMap {
    pub at: FileLocation,
    pub imported_map: ImportedMap,
    /// The hexes that have a nation's flag and are not neutral.
    pub flags: Vec<OwnerFlag>,
}

pub struct OwnerFlag {
    pub hex: Hex,
    pub nation: u8,
    /// 0 or 1, unless neither side controls it.
    pub side: Option<usize>,
}

fn read_u16(bytes: &[u8], offset: usize) -> u16 {
    u16::from_le_bytes([bytes[offset], bytes[offset + 1]])
}

fn read_string(record: &[u8]) -> String {
    text::name(&text::decode(record.split(|&byte| byte == 0).next().unwrap_or_default()))
}

/// Reads the place names in `mapnames.str`. A missing file is only a warning.
pub fn names(folder: &ImportFolder, notes: &mut ImportNotes) -> Vec<String> {
    let path = folder.find("mapnames.str").map_err(|message| format!("{message}; {FROM_DEFAULT}"));
    match path.and_then(|path| folder::read(&path).map_err(|error| format!("mapnames.str: {}", error.message))) {
        Ok(bytes) if bytes.len() >= 2 => {
            bytes[2..].chunks(RECORD).take(read_u16(&bytes, 0).into()).map(read_string).collect()
        }
        failed => {
            let why = failed.err().unwrap_or("mapnames.str is empty".into());
            notes.warn(&FileLocation::file(&folder.path), format!("places have no names: {why}"));
            Vec::new()
        }
    }
}

fn terrain(code: u16) -> Option<&'static str> {
    Some(match code {
        0..=3 => "clear",
        4..=6 => "coast",
        7 => "ocean",
        8 => "harbour",
        9..=11 => "river",
        12..=18 | 31 | 32 => "mountain",
        19 => "airfield",
        20 => "swamp",
        21 => "city",
        22 => "rough",
        23 => "forest",
        24 | 30 | 38 => "desert",
        25 | 26 | 33 => "fortification",
        27 | 28 => "bocage",
        29 | 37 => "port",
        34 => "rough_desert",
        35 | 36 => "escarpment",
        _ => return None,
    })
}

pub fn read(
    path: &Path,
    folder: &ImportFolder,
    names: &[String],
    data: &ImportedData,
    notes: &mut ImportNotes,
) -> Result<PgfMap, ImportNote> {
    let at = FileLocation::file(path);
    let set = folder::read(path)?;
    let too_short = |at: &FileLocation, bytes: &[u8], needed| {
        at.note(format!("the file has {} bytes, but needs {needed}", bytes.len()))
    };
    if set.len() < HEADER {
        return Err(too_short(&at, &set, HEADER));
    }
    let size = map::size(&at, i64::from(read_u16(&set, LAST_COLUMN)) + 1, i64::from(read_u16(&set, LAST_ROW)) + 1)?;
    let area = size.area();
    if set.len() < HEADER + BYTES_A_HEX * area {
        return Err(too_short(&at, &set, HEADER + BYTES_A_HEX * area));
    }
    // The header has a path on the 1994 game's disk, of which only the file name is of use.
    let written = read_string(&set[TERRAIN_PATH..][..RECORD]);
    let file_name = written.rsplit(['\\', '/']).next().unwrap_or_default();
    let stm = match folder.find(file_name) {
        Ok(named) if named.is_file() => named,
        _ => folder.find(&format!("{}.stm", folder::stem(path))).map_err(|message| at.note(message))?,
    };
    let stm_at = FileLocation::file(&stm);
    let codes = folder::read(&stm)?;
    if codes.len() < 2 * area {
        return Err(too_short(&stm_at, &codes, 2 * area));
    }

    let index = |hex| map::index(size, hex);
    let layer = |number: usize, hex| set[HEADER + number * area + index(hex)];
    let roads = |hex| layer(2, hex);
    let nation = |hex| layer(3, hex);
    let side = |hex| layer(4, hex);
    let ground = Grid::from_fn(size, |hex| {
        let code = read_u16(&codes, 2 * index(hex));
        let known = terrain(code).unwrap_or_else(|| {
            notes.warn(&stm_at, format!("{code} at {hex} is no terrain code; the hex is clear"));
            "clear"
        });
        text::id(if side(hex) == NEUTRAL { "neutral" } else { known })
    });
    let label = |hex| names.get(usize::from(read_u16(&set, HEADER + 2 * index(hex)))).map_or("", String::as_str);
    let mut imported_map = ImportedMap::new(ground, data, label);

    // Our roads run both ways and make any terrain passable, so a road drawn from one end only is dropped if it leads
    // to sea.
    let look = |hex: Hex| data.terrain(&imported_map.terrain[hex]).look;
    let leaves = |hex, direction: Direction| roads(hex) & ROAD_BITS[direction as usize] != 0;
    let mut links = Vec::new();
    for (from, direction) in size.hexes().flat_map(|hex| Direction::ALL.map(|direction| (hex, direction))) {
        let to = from.neighbour(direction);
        if leaves(from, direction) && size.contains(to) && side(from) != NEUTRAL && side(to) != NEUTRAL {
            let dry = [from, to].iter().all(|&hex| !matches!(look(hex), Look::Sea | Look::Shallows));
            if dry || leaves(to, direction.opposite()) {
                links.push((from, to));
            }
        }
    }
    imported_map.roads = links;

    let flagged = size.hexes().filter(|&hex| nation(hex) != 0 && side(hex) != NEUTRAL);
    let flag = |hex| OwnerFlag { hex, nation: nation(hex), side: Some(side(hex).into()).filter(|&side| side < 2) };
    Ok(PgfMap { at, imported_map, flags: flagged.map(flag).collect() })
}

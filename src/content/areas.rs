//! A scenario's named areas, as sets of hexes.

use std::borrow::Cow;

use indexmap::IndexMap;

use super::load::tree::TomlNode;
use super::map::check_on_map;
use super::schema::{AreaDef, Id, Location};
use super::{Diagnostic, Diagnostics, Scenario};
use crate::grid::{Hex, Size};

/// The limit on the hexes of all of a scenario's areas together.
const MAX_AREA_HEXES: usize = 1_000_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Area {
    /// Sorted, and each only once.
    hexes: Vec<Hex>,
}

impl Area {
    pub fn of_hexes(hexes: impl IntoIterator<Item = Hex>) -> Self {
        let mut hexes: Vec<Hex> = hexes.into_iter().collect();
        hexes.sort_unstable();
        hexes.dedup();
        Self { hexes }
    }

    /// The hexes of the area's circle and rectangle that are on the map.
    pub fn of_shapes(def: &AreaDef, size: Size) -> Self {
        let mut hexes = Vec::new();
        if let Some(centre) = def.around {
            hexes.extend(size.within(centre, def.radius.into()));
        }
        if let Some((from, to)) = def.from.zip(def.to).filter(|&(from, to)| size.contains(from) && size.contains(to)) {
            for col in from.col.min(to.col)..=from.col.max(to.col) {
                hexes.extend((from.row.min(to.row)..=from.row.max(to.row)).map(|row| Hex::new(col, row)));
            }
        }
        Self::of_hexes(hexes)
    }

    fn from_def(def: &AreaDef, size: Size) -> Self {
        let left_out = Self::of_hexes(def.except.iter().copied());
        let hexes = Self::of_shapes(def, size).hexes.into_iter().chain(def.hexes.iter().copied());
        Self::of_hexes(hexes.filter(|&hex| size.contains(hex) && !left_out.contains(hex)))
    }

    pub fn hexes(&self) -> &[Hex] {
        &self.hexes
    }

    pub fn contains(&self, hex: Hex) -> bool {
        self.hexes.binary_search(&hex).is_ok()
    }

    /// Whether the hex is in the area, or at most `distance` from it.
    pub fn is_within(&self, hex: Hex, distance: u32) -> bool {
        hex.within(distance).any(|near| self.contains(near))
    }

    /// The hexes in order of distance from the area's middle.
    pub fn middle_first(&self) -> Vec<Hex> {
        let count = self.hexes.len().max(1) as i64;
        let mean = |part: fn(&Hex) -> i16| {
            (self.hexes.iter().map(|hex| i64::from(part(hex))).sum::<i64>() + count / 2) / count
        };
        let middle = Hex::new(mean(|hex| hex.col) as i16, mean(|hex| hex.row) as i16);
        let mut hexes = self.hexes.clone();
        hexes.sort_unstable_by_key(|&hex| (hex.distance(middle), hex));
        hexes
    }
}

/// Builds and checks the areas of a scenario. `table` is their node in its tree.
pub(super) fn build(
    defs: &IndexMap<Id, AreaDef>,
    size: Size,
    table: &TomlNode,
    diagnostics: &mut Diagnostics,
) -> IndexMap<Id, Area> {
    let mut areas = IndexMap::new();
    let mut total = 0;
    for (id, def) in defs {
        let at = table.at(id.as_str());
        let is_sound = check(def, size, at, diagnostics);
        let area = Area::from_def(def, size);
        if is_sound && area.hexes.is_empty() {
            let diagnostic = Diagnostic::warning(&at.key, format!("the area `{id}` has no hexes"));
            diagnostics.push(diagnostic.remedy("give it `around` and `radius`, `from` and `to`, or `hexes`"));
        }
        total += area.hexes.len();
        if total > MAX_AREA_HEXES {
            let diagnostic = Diagnostic::error(&at.key, format!("the areas have over {MAX_AREA_HEXES} hexes in all"));
            diagnostics.push(diagnostic.remedy("use fewer areas, or smaller ones"));
            break;
        }
        areas.insert(id.clone(), area);
    }
    areas
}

/// Returns whether the area has no error.
fn check(def: &AreaDef, size: Size, at: &TomlNode, diagnostics: &mut Diagnostics) -> bool {
    let mut is_sound = !at.entries().any(|(_, value)| value.is_invalid());
    for (key, hex) in [("around", def.around), ("from", def.from), ("to", def.to)] {
        is_sound &= hex.is_none_or(|hex| check_on_map(size, hex, at.at(key), diagnostics));
    }
    for (key, hexes) in [("hexes", &def.hexes), ("except", &def.except)] {
        for (index, &hex) in hexes.iter().enumerate() {
            is_sound &= check_on_map(size, hex, at.at(key).item(index), diagnostics);
        }
    }
    for (key, partner) in [("radius", "around"), ("from", "to"), ("to", "from")] {
        if at.get(key).is_some() && at.get(partner).is_none() {
            let diagnostic = Diagnostic::error(&at.at(key).key, format!("`{key}` means nothing without `{partner}`"));
            diagnostics.push(diagnostic.remedy(format!("add `{partner}`, with a hex")));
            is_sound = false;
        }
    }
    is_sound
}

impl Scenario {
    /// The hexes that a location stands for. An unknown area has none.
    pub fn area(&self, location: &Location) -> Cow<'_, Area> {
        match location {
            Location::Hex(hex) => Cow::Owned(Area { hexes: vec![*hex] }),
            Location::Area(id) => self.area_hexes.get(id).map_or_else(Cow::default, Cow::Borrowed),
        }
    }

    /// What players see an area called.
    pub fn area_name(&self, id: &Id) -> String {
        match self.areas.get(id) {
            Some(def) if !def.name.is_empty() => def.name.clone(),
            _ => id.in_words(),
        }
    }
}

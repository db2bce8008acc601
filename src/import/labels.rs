//! Chooses a map's labels. Both games name every hex, but each river, sea or town should be labelled once.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::data::ImportedData;
use super::map::{ImportedMap, is_on_border};
use crate::content::schema::{LabelDef, Look, PlaceDef};
use crate::grid::Hex;

/// Names that only repeat what the terrain shows.
const FILLER: &str = "aerodrome,airfield,bocage,bridge,city,clear,coast,desert,escarpment,farm land,fields,forest,\
    fortification,harbor,harbour,lake,marsh,mountain,no man's land,ocean,pasture,port,river,road,rough,rough desert,\
    sea,swamp,town,trenches,village";

/// Words that mark the name of a natural feature.
const FEATURES: &str = "bay,canal,channel,desert,forest,gulf,heights,hills,island,lake,marsh,marshes,mount,mountains,\
    mt,mts,pass,plain,ridge,river,sea,strait,valley,wood,woods";

/// A patch of this many hexes gets a label even if its name is found elsewhere too.
const LARGE_PATCH: usize = 30;

pub fn is_filler(name: &str) -> bool {
    FILLER.split(',').any(|filler| filler.eq_ignore_ascii_case(name))
}

fn names_a_feature(name: &str) -> bool {
    name.split([' ', '.']).any(|word| FEATURES.split(',').any(|feature| feature.eq_ignore_ascii_case(word)))
}

/// The largest group of touching hexes.
fn largest_patch(hexes: &[Hex]) -> Vec<Hex> {
    let mut left: BTreeSet<Hex> = hexes.iter().copied().collect();
    let patches = std::iter::from_fn(|| {
        let mut patch = vec![left.pop_first()?];
        let mut done = 0;
        while let Some(&hex) = patch.get(done) {
            patch.extend(hex.neighbours().into_iter().filter(|next| left.remove(next)));
            done += 1;
        }
        Some(patch)
    });
    patches.max_by_key(Vec::len).unwrap_or_default()
}

fn middle(hexes: &[Hex]) -> Option<Hex> {
    let mean =
        |part: fn(&Hex) -> i16| hexes.iter().map(|hex| i64::from(part(hex))).sum::<i64>() / hexes.len().max(1) as i64;
    let centre = Hex::new(mean(|hex| hex.col) as i16, mean(|hex| hex.row) as i16);
    hexes.iter().copied().min_by_key(|hex| hex.distance(centre))
}

pub fn choose(imported_map: &ImportedMap, data: &ImportedData, places: &[PlaceDef]) -> Vec<LabelDef> {
    let size = imported_map.size();
    let look = |hex: Hex| data.terrain(&imported_map.terrain[hex]).look;
    let taken: BTreeSet<Hex> = places.iter().map(|place| place.hex).collect();
    let mut shown: BTreeSet<&str> = places.iter().map(|place| place.name.as_str()).collect();
    let roads = imported_map.road_hexes();
    let mut areas: IndexMap<&str, Vec<Hex>> = IndexMap::new();
    let mut labels = Vec::new();
    let needs_label =
        |&hex: &Hex| !imported_map.name(hex).is_empty() && !is_on_border(size, hex) && !taken.contains(&hex);
    for hex in size.hexes().filter(needs_label) {
        if !matches!(look(hex), Look::City | Look::Port | Look::Airfield) {
            areas.entry(imported_map.name(hex)).or_default().push(hex);
        } else if shown.insert(imported_map.name(hex)) {
            labels.push(LabelDef { hex, name: imported_map.name(hex).into() });
        }
    }
    for (name, hexes) in areas.into_iter().filter(|(name, _)| !shown.contains(name)) {
        let patch = largest_patch(&hexes);
        let Some(hex) = middle(&patch) else { continue };
        // A map that was drawn over an older one has leftover names. These are scattered, or on roads or minor terrain.
        let landmark = matches!(look(hex), Look::Mountain | Look::Sea | Look::Shallows | Look::Plain);
        let whole = patch.len() * 2 > hexes.len() && !patch.iter().any(|hex| roads.contains(hex));
        if names_a_feature(name) || (landmark && (whole || patch.len() >= LARGE_PATCH)) {
            labels.push(LabelDef { hex, name: name.into() });
        }
    }
    labels
}

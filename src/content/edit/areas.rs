//! Edits to a scenario's areas. An area keeps its circle and its rectangle, and only its single hexes change.

use super::toml_patch::{PathSegment, TomlPatch};
use crate::content::schema::{AreaDef, Id};
use crate::content::{Area, Scenario, write};
use crate::grid::Hex;

/// Puts `painted` inside the area, or outside it.
pub fn paint(patch: &mut TomlPatch, scenario: &Scenario, id: &Id, painted: &[Hex], is_inside: bool) -> Option<()> {
    let blank = AreaDef::default();
    let old = scenario.areas.get(id).unwrap_or(&blank);
    if !scenario.areas.contains_key(id) {
        patch.add_table("areas", id.as_str())?;
    }
    let shapes = Area::of_shapes(old, scenario.map.size());
    let painted = Area::of_hexes(painted.iter().copied());
    let path = [PathSegment::Key("areas"), PathSegment::Key(id.as_str())];
    for (key, old_list, is_list_of_members) in [("hexes", &old.hexes, true), ("except", &old.except, false)] {
        // A painted hex is listed only if the shapes alone would put it on the wrong side.
        let belongs_in_list = |hex: Hex| is_inside == is_list_of_members && shapes.contains(hex) != is_inside;
        let mut list = old_list.clone();
        list.retain(|&hex| !painted.contains(hex) || belongs_in_list(hex));
        let listed = Area::of_hexes(list.iter().copied());
        list.extend(painted.hexes().iter().filter(|&&hex| belongs_in_list(hex) && !listed.contains(hex)));
        if list.is_empty() && !old_list.is_empty() {
            patch.unset(&path, key)?;
        } else if list != *old_list {
            patch.set(&path, key, &write::inline(&list))?;
        }
    }
    Some(())
}

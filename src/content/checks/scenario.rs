//! The checker that all of a scenario's checks share, and the checks of its places and victory conditions.

use std::collections::{BTreeMap, BTreeSet};

use crate::content::catalog::IdLookup;
use crate::content::load::tree::TomlNode;
use crate::content::map::check_on_map;
use crate::content::schema::{Id, ScenarioDef, VictoryDef};
use crate::content::{Catalog, Diagnostic, Map, NationId, Side};
use crate::grid::Hex;

/// Checks a scenario against its game data, and reports each error at the value that causes it.
///
/// Each rule system adds its checks in a file of its own.
pub(in crate::content) struct ScenarioChecker<'a, 'b> {
    pub def: &'a ScenarioDef,
    /// The tree that `def` was read from.
    pub tree: &'a TomlNode,
    pub catalog: &'a Catalog,
    /// `None` if the map failed to load. Hexes are then not checked.
    pub map: Option<&'a Map>,
    pub lookup: &'a mut IdLookup<'b>,
    pub sides: BTreeMap<NationId, Side>,
    /// Whether both sides and all their nations were read without an error.
    pub sides_are_valid: bool,
    /// Nations already reported as being on neither side, so that each is reported once.
    pub reported_neutrals: BTreeSet<NationId>,
}

impl ScenarioChecker<'_, '_> {
    pub fn error(&mut self, at: &TomlNode, message: String, remedy: impl Into<String>) {
        self.lookup.diagnostics.push(Diagnostic::error(&at.span, message).remedy(remedy));
    }

    pub fn warn(&mut self, at: &TomlNode, message: String, remedy: impl Into<String>) {
        self.lookup.diagnostics.push(Diagnostic::warning(&at.span, message).remedy(remedy));
    }

    /// Returns whether the hex is on the map, and reports it if not.
    pub fn check_on_map(&mut self, hex: Hex, at: &TomlNode) -> bool {
        self.map.is_none_or(|map| check_on_map(map.size(), hex, at, self.lookup.diagnostics))
    }

    /// Checks the scenario's places, and returns their hexes.
    pub fn check_places(&mut self) -> BTreeSet<Hex> {
        let mut taken = BTreeSet::new();
        for (index, place) in self.def.places.iter().enumerate() {
            let at = self.tree.at("places").item(index);
            let is_on_map = self.check_on_map(place.hex, at.at("hex"));
            let is_repeat = !taken.insert(place.hex);
            if is_on_map && is_repeat {
                let diagnostic =
                    Diagnostic::error(&at.at("hex").span, format!("there are two places on {}", place.hex));
                self.lookup.diagnostics.push(diagnostic.remedy("move or remove one"));
            }
            if let Some(nation) = &place.nation {
                self.nation_and_side(nation, at.at("nation"));
            }
        }
        taken
    }

    /// Checks that a condition's sides, hexes and tags exist.
    pub fn check_victory(
        &mut self,
        condition: &VictoryDef,
        at: &TomlNode,
        places: &BTreeSet<Hex>,
        tags: &BTreeSet<&str>,
    ) {
        for (index, &hex) in condition.exit.iter().flat_map(|exit| &exit.hexes).enumerate() {
            self.check_on_map(hex, at.at("exit").at("hexes").item(index));
        }
        let def = self.def;
        let diagnostics = &mut *self.lookup.diagnostics;
        let untested =
            VictoryDef { side: None, grade: condition.grade, by_turn: condition.by_turn, ..Default::default() };
        if let Some(side) = &condition.side {
            IdLookup { tree: self.tree, diagnostics }.find(&def.sides, "sides", side, at.at("side"));
        } else if *condition != untested && at.get("side").is_none() {
            let diagnostic = Diagnostic::error(&at.span, "this condition has tests but no side to pass them");
            diagnostics.push(diagnostic.remedy("add `side`"));
        }
        for (index, &hex) in condition.hold.iter().enumerate() {
            if !places.contains(&hex) && !diagnostics.was_skipped("places") {
                let diagnostic =
                    Diagnostic::error(&at.at("hold").item(index).span, format!("there is no place on {hex} to hold"));
                diagnostics.push(diagnostic.remedy("add one to `places`"));
            }
        }
        for (key, tag) in tagged_tests(condition).filter(|(_, tag)| !tags.contains(tag.as_str())) {
            diagnostics.report_unknown(
                &at.at(key).at("tag").span,
                "unit with the tag",
                tag.as_str(),
                tags.iter().copied(),
            );
        }
    }
}

/// The key and tag of each of a condition's tests that names a tag.
pub(super) fn tagged_tests(condition: &VictoryDef) -> impl Iterator<Item = (&'static str, &Id)> {
    let tests = [
        ("destroy", condition.destroy.as_ref().map(|test| &test.tag)),
        ("preserve", condition.preserve.as_ref().map(|test| &test.tag)),
        ("damage", condition.damage.as_ref().map(|test| &test.tag)),
        ("exit", condition.exit.as_ref().map(|test| &test.tag)),
    ];
    tests.into_iter().filter_map(|(key, tag)| Some((key, tag?)))
}

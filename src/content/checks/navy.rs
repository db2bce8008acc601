//! Checks a scenario's keys for the `navy` system.

use super::scenario::ScenarioChecker;
use crate::content::Placement;
use crate::content::load::tree::TomlNode;
use crate::content::schema::{Class, Cost, Domain, Feature, Ground, System};
use crate::grid::Hex;

impl ScenarioChecker<'_, '_> {
    pub fn check_navy(&mut self, placements: &[Placement]) {
        let def = self.def;
        let at = self.tree;
        let navy_is_off = !def.has(System::Navy) && !at.has_invalid("systems");
        for (id, side) in &def.sides {
            let at = at.at("sides").at(id.as_str());
            for (index, &hex) in side.overseas.iter().enumerate() {
                let at = at.at("overseas").item(index);
                if self.check_on_map(hex, at) && self.is_water(hex) {
                    self.error(at, format!("{hex} is at sea"), "name any hex of the land that is overseas");
                }
            }
            self.warn_if_navy_is_off(navy_is_off && !side.overseas.is_empty(), at.at("overseas"));
            if def.has(System::Navy) && side.sea_transports.is_some() {
                let remedy = "remove it, and give the side ships of the class `sea_transport`";
                self.warn(at.at("sea_transports"), "with `navy`, missions replace this pool".into(), remedy);
            }
        }
        for (index, place) in def.places.iter().enumerate().filter(|(_, place)| place.yard > 0) {
            let at = at.at("places").item(index).at("yard");
            self.warn_if_navy_is_off(navy_is_off, at);
            let Some(map) = self.map else { continue };
            if !map.size().within(place.hex, 1).any(|hex| self.is_water(hex)) {
                self.warn(at, "no ship can come to this yard".into(), "put it on the coast");
            }
        }
        // If a unit was dropped because of an error, the indices of `placements` do not match those of the file.
        if placements.len() == def.units.len() {
            for (index, unit) in placements.iter().enumerate().filter(|(_, unit)| !unit.def.damage.is_empty()) {
                let at = at.at("units").item(index).at("damage");
                self.warn_if_navy_is_off(navy_is_off, at);
                self.check_ship_damage(unit, at);
            }
        }
        if def.has(System::Navy) {
            self.check_naval_rules();
        }
    }

    fn warn_if_navy_is_off(&mut self, navy_is_off: bool, at: &TomlNode) {
        if navy_is_off {
            self.warn(at, "without the `navy` system this does nothing".into(), "add `navy` to `systems`");
        }
    }

    /// Whether any ship of the catalog could enter the hex, other than as a port.
    fn is_water(&self, hex: Hex) -> bool {
        let Some(&id) = self.map.and_then(|map| map.terrain.get(hex)) else { return false };
        let terrain = self.catalog.terrain(id);
        let mut ships = self.catalog.unit_types().filter(|kind| kind.class.domain() == Domain::Sea);
        !terrain.has(Feature::Port) && ships.any(|kind| terrain.costs(kind.moves_as).on(Ground::Dry) != Cost::Barred)
    }

    fn check_ship_damage(&mut self, Placement { def, kind, .. }: &Placement, at: &TomlNode) {
        if kind.class.domain() != Domain::Sea {
            return self.error(at, format!("`{}` is not a ship", kind.id), "remove `damage`");
        }
        let effects = &self.catalog.rules.damage.effects;
        let mut flooding = 0;
        for (index, id) in def.damage.iter().enumerate() {
            match effects.get(id) {
                Some(effect) => flooding += u32::from(effect.flooding),
                None => {
                    let known = effects.keys().map(|id| id.as_str());
                    self.lookup.diagnostics.report_unknown(&at.item(index).span, "damage effect", id.as_str(), known);
                }
            }
        }
        if flooding >= 100 {
            self.error(at, format!("with {flooding}% flooding this ship has sunk"), "keep it under 100%");
        }
    }

    fn check_naval_rules(&mut self) {
        let rules = &self.catalog.rules;
        let at = self.lookup.tree.at("rules");
        for (id, effect) in &rules.damage.effects {
            let at = at.at("damage").at("effects").at(id.as_str()).at("classes");
            for (index, &class) in effect.classes.iter().enumerate() {
                self.check_class_domain(Domain::Sea, class, at.item(index));
            }
        }
        for &class in rules.navy.displacement.keys() {
            self.check_class_domain(Domain::Sea, class, at.at("navy").at("displacement").at(&class.to_string()));
        }
        for &class in rules.navy.bulk.keys() {
            self.check_class_domain(Domain::Land, class, at.at("navy").at("bulk").at(&class.to_string()));
        }
    }

    fn check_class_domain(&mut self, domain: Domain, class: Class, at: &TomlNode) {
        if class.domain() != domain {
            let what = if domain == Domain::Sea { "ship" } else { "land unit" };
            self.warn(at, format!("`{class}` is not a class of {what}"), "remove it");
        }
    }
}

//! Checks a scenario's keys for the `logistics` system.

use std::collections::BTreeMap;

use strum::VariantArray;

use super::data_warnings::check_band_order;
use super::scenario::ScenarioChecker;
use crate::content::Placement;
use crate::content::load::tree::TomlNode;
use crate::content::schema::{Bands, Carrier, Class, GoodsDef, StoreDef, StoreRole, System};

impl ScenarioChecker<'_, '_> {
    pub fn check_logistics(&mut self, placements: &[Placement]) {
        let def = self.def;
        let at = self.tree;
        for (index, condition) in def.victory.iter().enumerate() {
            if condition.in_supply && !def.has(System::Logistics) && at.get("systems").is_none() {
                let at = at.at("victory").item(index).at("in_supply");
                self.warn(at, "without logistics every place is in supply".into(), "add `systems = [\"logistics\"]`");
            }
        }
        for (id, side) in &def.sides {
            let at = at.at("sides").at(id.as_str());
            for (index, &hex) in side.beaches.iter().enumerate() {
                self.check_on_map(hex, at.at("beaches").item(index));
            }
            for (index, line) in side.front.iter().enumerate() {
                // One error is enough for a line that leaves the map.
                for &hex in &line.0 {
                    if !self.check_on_map(hex, at.at("front").item(index)) {
                        break;
                    }
                }
            }
            for &carrier in Carrier::VARIANTS {
                let kind = side.pool(carrier).and_then(|pool| pool.kind.as_ref());
                self.find_transport(kind, at.at(&carrier.to_string()).at("type"), &[Class::LandTransport]);
            }
        }
        if !def.has(System::Logistics) {
            for (index, unit) in def.units.iter().enumerate() {
                let at = at.at("units").item(index).at("bands");
                if let Some(diagnostic) = unit.bands.and_then(|bands| check_band_order(bands, at)) {
                    self.lookup.diagnostics.push(diagnostic.as_warning());
                }
            }
            return;
        }

        self.check_supply_data(placements);
        // If a unit was dropped because of an error, the indices of `placements` do not match those of the file.
        if placements.len() == def.units.len() {
            self.check_supply_of_units(placements);
        }
    }

    /// Checks the logistics rules, and the unit types that the scenario uses.
    fn check_supply_data(&mut self, placements: &[Placement]) {
        let data = self.lookup.tree;
        let rules = &self.catalog.rules.logistics;
        let rules_at = data.at("rules").at("logistics");
        self.check_bands(Some(rules.bands), rules_at.at("bands"));
        for (key, kind) in [("wagons", &rules.wagons), ("trucks", &rules.trucks), ("trains", &rules.trains)] {
            self.find_transport(Some(kind), rules_at.at(key), &[Class::LandTransport]);
        }
        let kinds: BTreeMap<_, _> = placements.iter().map(|unit| (&unit.kind.id, &unit.kind)).collect();
        for (id, kind) in kinds {
            let at = data.at("unit_types").at(id.as_str());
            self.check_bands(kind.bands, at.at("bands"));
            let Some(store) = kind.store else { continue };
            if kind.class != Class::Store {
                self.error(at.at("store"), format!("`{id}` is of class {}", kind.class), "make its class `store`");
            } else if store.role == StoreRole::SupplyHead && kind.movement > 0 {
                self.error(at.at("movement"), "a supply head never moves".into(), "set `movement` to 0");
            }
            self.check_goods(store.role, Some(store.maximum), at.at("store").at("maximum"));
        }
    }

    fn check_supply_of_units(&mut self, placements: &[Placement]) {
        let headquarters = placements.iter().filter(|unit| unit.kind.is(Class::Headquarters));
        let tags: Vec<_> = headquarters.filter_map(|unit| Some((unit.side, unit.def.tag.as_ref()?))).collect();
        for (index, unit) in placements.iter().enumerate() {
            let at = self.tree.at("units").item(index);
            self.check_bands(unit.def.bands, at.at("bands"));
            self.check_store(unit, at);
            if let Some(tag) = &unit.def.headquarters
                && !tags.contains(&(unit.side, tag))
            {
                let own = tags.iter().filter(|(side, _)| *side == unit.side).map(|(_, tag)| tag.as_str());
                let span = &at.at("headquarters").span;
                self.lookup.diagnostics.report_unknown(span, "friendly headquarters with the tag", tag.as_str(), own);
            }
        }
    }

    fn check_bands(&mut self, bands: Option<Bands>, at: &TomlNode) {
        if let Some(diagnostic) = bands.and_then(|bands| check_band_order(bands, at)) {
            self.lookup.diagnostics.push(diagnostic);
        }
    }

    fn check_goods(&mut self, role: StoreRole, goods: Option<GoodsDef>, at: &TomlNode) {
        let goods = goods.unwrap_or_default();
        let foreign = match role {
            StoreRole::Depot => vec![("fuel", goods.fuel)],
            StoreRole::Dump => vec![("supply", goods.supply), ("replacements", goods.replacements)],
            StoreRole::SupplyHead => Vec::new(),
        };
        for (key, _) in foreign.into_iter().filter(|&(_, amount)| amount > 0) {
            self.error(at.at(key), format!("a {role} holds no {key}"), "remove it, or use a supply head");
        }
    }

    fn check_store(&mut self, Placement { def, kind, .. }: &Placement, at: &TomlNode) {
        for (key, goods) in [("stock", def.stock), ("maximum", def.maximum), ("rate", def.rate)] {
            match kind.store {
                Some(store) => self.check_goods(store.role, goods, at.at(key)),
                None if goods.is_some() => {
                    self.error(at.at(key), format!("`{}` is not a store", kind.id), format!("remove `{key}`"));
                }
                None => {}
            }
        }
        let Some((StoreDef { role, maximum, .. }, stock)) = kind.store.zip(def.stock) else { return };
        let most = def.maximum.unwrap_or(maximum);
        for (key, held, most, kept) in [
            ("supply", stock.supply, most.supply, role != StoreRole::Dump),
            ("fuel", stock.fuel, most.fuel, role != StoreRole::Depot),
            ("replacements", stock.replacements, most.replacements, role != StoreRole::Dump),
        ] {
            if kept && held > most {
                let remedy = format!("use at most {most}, or raise `maximum`");
                self.error(at.at("stock").at(key), format!("{held} is more {key} than this store holds"), remedy);
            }
        }
    }
}

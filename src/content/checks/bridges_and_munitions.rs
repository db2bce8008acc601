//! Checks a scenario's keys for bridges and scarce munitions.

use super::scenario::ScenarioChecker;
use crate::content::schema::Id;

impl ScenarioChecker<'_, '_> {
    pub fn check_bridges(&mut self) {
        let Some(map) = self.map else { return };
        let def = self.def;
        let at = self.tree;
        for (index, &hex) in def.bridges_down.iter().enumerate() {
            let entry = at.at("bridges_down").item(index);
            if !self.check_on_map(hex, entry) {
                continue;
            }
            if !map.has_bridge(hex, self.catalog) {
                self.error(
                    entry,
                    format!("there is no bridge on {hex}"),
                    "name a river hex that a road or railway crosses",
                );
            } else if !def.bridges {
                self.error(
                    entry,
                    "a bridge cannot be down in a battle without `bridges`".into(),
                    "add `bridges = true`",
                );
            }
        }
    }

    pub fn check_munitions(&mut self) {
        let weapons = &self.catalog.weapon_catalog;
        for (id, side) in &self.def.sides {
            let at = self.tree.at("sides").at(id.as_str()).at("munitions");
            for ammunition in side.munitions.keys() {
                let entry = at.at(ammunition.as_str());
                if !weapons.ammunition.contains_key(ammunition) {
                    let known = weapons.ammunition.keys().map(Id::as_str);
                    self.lookup.diagnostics.report_unknown(&entry.key, "ammunition", ammunition.as_str(), known);
                } else if !weapons.is_scarce(ammunition) {
                    let remedy = format!("add `scarce = true` to `ammunition.{ammunition}`");
                    self.warn(entry, format!("`{ammunition}` is not scarce, so resupply never runs out of it"), remedy);
                }
            }
        }
    }
}

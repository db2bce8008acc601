//! Checks weapons, ammunition, and a scenario's keys for the `strikes` system.

use indexmap::IndexMap;

use super::scenario::ScenarioChecker;
use crate::content::catalog::IdLookup;
use crate::content::load::tree::TomlNode;
use crate::content::schema::{CountsById, Domain, HitChances, Id, NationDef, System, UnitTypeDef};
use crate::content::{Diagnostic, WeaponCatalog};

/// The most kinds of weapon in one unit type or garrison. The strike screen has a digit for each.
const MAX_WEAPON_KINDS: usize = 9;

fn report(lookup: &mut IdLookup, at: &TomlNode, message: String, remedy: &str) {
    lookup.diagnostics.push(Diagnostic::error(&at.span, message).remedy(remedy));
}

impl WeaponCatalog {
    pub(crate) fn check(
        &self,
        unit_types: &IndexMap<Id, UnitTypeDef>,
        nations: &IndexMap<Id, NationDef>,
        lookup: &mut IdLookup,
    ) {
        let tree = lookup.tree;
        for (id, weapon) in &self.weapons {
            let at = tree.at("weapons").at(id.as_str());
            lookup.find(&self.ammunition, "ammunition", &weapon.ammunition, at.at("ammunition"));
            for (index, nation) in weapon.nations.iter().enumerate() {
                lookup.find(nations, "nations", nation, at.at("nations").item(index));
            }
            let HitChances { ship, submarine, place, .. } = weapon.hit;
            if weapon.hit == HitChances::default() && at.at("hit").entries().all(|(_, chance)| !chance.is_invalid()) {
                let diagnostic = Diagnostic::warning(&at.at("hit").span, format!("`{id}` can hit nothing"));
                lookup.diagnostics.push(diagnostic.remedy("give it a chance, such as `hit = { place = 40 }`"));
            } else if weapon.damage == 0 && ship.max(submarine).max(place) > 0 && !at.has_invalid("damage") {
                let diagnostic =
                    Diagnostic::warning(&at.at("hit").span, format!("`{id}` does no damage to what it hits"));
                lookup.diagnostics.push(diagnostic.remedy("give it a `damage`"));
            }
            if weapon.flies() && weapon.cost.is_some() {
                report(lookup, at.at("cost"), "a garrison cannot have aircraft".into(), "remove `cost`");
            }
        }
        for (id, kind) in unit_types {
            let at = tree.at("unit_types").at(id.as_str());
            let flying = kind.class.domain() == Domain::Air && kind.structure.is_none();
            let hint = (!flying).then_some("give them to an aircraft's unit type that has no `structure`");
            self.check_weapon_counts(
                &kind.weapons,
                at.at("weapons"),
                &kind.magazines,
                at.at("magazines"),
                hint,
                lookup,
            );
        }
    }

    /// Checks a list of weapons and its rounds. `no_aircraft_remedy` is given if the list may hold no aircraft.
    pub(super) fn check_weapon_counts(
        &self,
        weapons: &CountsById,
        at: &TomlNode,
        rounds: &CountsById,
        rounds_at: &TomlNode,
        no_aircraft_remedy: Option<&str>,
        lookup: &mut IdLookup,
    ) {
        if weapons.len() > MAX_WEAPON_KINDS {
            let message = format!("these are {} kinds of weapon, and the most is {MAX_WEAPON_KINDS}", weapons.len());
            report(lookup, at, message, "merge some, or spread them over more units");
        }
        let mut all_known = true;
        for (id, &count) in weapons {
            let at = at.at(id.as_str()).key_node();
            let Some(index) = lookup.find(&self.weapons, "weapons", id, &at) else {
                all_known = false;
                continue;
            };
            if let Some(remedy) = no_aircraft_remedy
                && self.weapons[index].flies()
                && count > 0
            {
                report(lookup, &at, format!("`{id}` are aircraft"), remedy);
            }
        }
        for id in rounds.keys() {
            let at = rounds_at.at(id.as_str()).key_node();
            let fired = weapons.keys().filter_map(|id| self.weapons.get(id)).any(|weapon| weapon.ammunition == *id);
            if lookup.find(&self.ammunition, "ammunition", id, &at).is_some() && all_known && !fired {
                let diagnostic = Diagnostic::warning(&at.span, format!("none of these weapons fires `{id}`"));
                lookup.diagnostics.push(diagnostic.remedy("remove it, or add a weapon that does"));
            }
        }
    }
}

impl ScenarioChecker<'_, '_> {
    pub fn check_strikes(&mut self, placements: &[crate::content::Placement]) {
        let def = self.def;
        let at = self.tree;
        let data = self.lookup.tree;
        let strikes_are_off = !def.has(System::Strikes) && !at.has_invalid("systems");
        let switch_on = "add \"strikes\" to `systems`";
        for (index, place) in def.places.iter().enumerate() {
            let at = at.at("places").item(index);
            let garrison_at = at.at("garrison");
            self.catalog.weapon_catalog.check_weapon_counts(
                &place.garrison,
                garrison_at,
                &place.magazines,
                at.at("magazines"),
                Some("a garrison cannot have them: base an air unit here"),
                self.lookup,
            );
            if place.garrison.is_empty() {
                continue;
            }
            if at.get("nation").is_none() {
                self.error(garrison_at, "a garrison needs an owner".into(), "give the place a `nation`");
            } else if strikes_are_off {
                self.warn(garrison_at, "a garrison acts only in strikes".into(), switch_on);
            }
        }
        for (id, side) in &def.sides {
            let at = at.at("sides").at(id.as_str());
            for (nation, &percent) in &side.pledges {
                let entry = at.at("pledges").at(nation.as_str());
                if !side.nations.contains(nation) && !at.has_invalid("nations") {
                    let own = side.nations.iter().map(Id::as_str);
                    self.lookup.diagnostics.report_unknown(
                        &entry.key,
                        "nation of this side called",
                        nation.as_str(),
                        own,
                    );
                } else if percent > 100 {
                    self.error(entry, format!("{percent} is out of range for a pledge"), "use at most 100");
                } else if strikes_are_off {
                    self.warn(at.at("pledges"), "pledges count only in strikes".into(), switch_on);
                }
            }
        }
        if !def.has(System::Strikes) {
            return;
        }
        for kind in placements.iter().map(|unit| &unit.kind) {
            let at = data.at("unit_types").at(kind.id.as_str());
            // `data_warnings` has already reported a type that also has attack values.
            let has_only_weapons = kind.is_armed() && kind.attack == Default::default();
            if kind.ammo == 0 && has_only_weapons && !at.has_invalid("ammo") {
                self.warn(at.at("ammo"), format!("`{}` can never fire its weapons", kind.id), "give it some `ammo`");
            }
        }
    }
}

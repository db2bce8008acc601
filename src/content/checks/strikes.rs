//! Weapons and ammunition, and checks of the keys for the `strikes` system.

use indexmap::IndexMap;

use super::units::ScenarioChecker;
use crate::content::catalog::IdLookup;
use crate::content::load::tree::{TomlNode, TomlValue};
use crate::content::schema::{
    AmmunitionDef, CatalogDef, CountsById, Domain, HitChances, Id, NationDef, System, UnitTypeDef, WeaponDef,
};
use crate::content::{Diagnostic, Scenario};

/// The most kinds of weapon in one unit type or garrison. The strike screen has a digit for each.
const MAX_WEAPON_KINDS: usize = 9;

/// The weapons and ammunition of a catalog.
#[derive(Clone, Debug)]
pub struct WeaponCatalog {
    pub weapons: IndexMap<Id, WeaponDef>,
    pub ammunition: IndexMap<Id, AmmunitionDef>,
}

/// Where an entry's key is written, for a fault in the key and not its value.
fn key_of(entry: &TomlNode) -> TomlNode {
    TomlNode { span: entry.key.clone(), ..entry.with_value(TomlValue::Invalid) }
}

fn report(lookup: &mut IdLookup, at: &TomlNode, message: String, remedy: &str) {
    lookup.diagnostics.push(Diagnostic::error(&at.span, message).remedy(remedy));
}

impl WeaponCatalog {
    pub fn weapon_name<'a>(&'a self, id: &'a Id) -> &'a str {
        self.weapons.get(id).map_or(id.as_str(), |weapon| &weapon.name)
    }

    pub fn ammunition_name<'a>(&'a self, id: &'a Id) -> &'a str {
        self.ammunition.get(id).map_or(id.as_str(), |rounds| &rounds.name)
    }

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
                (&kind.weapons, at.at("weapons")),
                (&kind.magazines, at.at("magazines")),
                hint,
                lookup,
            );
        }
    }

    /// Checks a list of weapons and its rounds. `grounded` is the remedy if it may hold no aircraft.
    fn check_weapon_counts(
        &self,
        (weapons, at): (&CountsById, &TomlNode),
        (rounds, rounds_at): (&CountsById, &TomlNode),
        grounded: Option<&str>,
        lookup: &mut IdLookup,
    ) {
        if weapons.len() > MAX_WEAPON_KINDS {
            let message = format!("these are {} kinds of weapon, and the most is {MAX_WEAPON_KINDS}", weapons.len());
            report(lookup, at, message, "merge some, or spread them over more units");
        }
        let mut all_known = true;
        for (id, &count) in weapons {
            let at = key_of(at.at(id.as_str()));
            match (lookup.find(&self.weapons, "weapons", id, &at), grounded) {
                (Some(index), Some(remedy)) if self.weapons[index].flies() && count > 0 => {
                    report(lookup, &at, format!("`{id}` are aircraft"), remedy)
                }
                (found, _) => all_known &= found.is_some(),
            }
        }
        for id in rounds.keys() {
            let at = key_of(rounds_at.at(id.as_str()));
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
        let forgotten = !def.has(System::Strikes) && !at.has_invalid("systems");
        let switch_on = "add \"strikes\" to `systems`";
        for (index, place) in def.places.iter().enumerate() {
            let at = at.at("places").item(index);
            let weapons = (&place.garrison, at.at("garrison"));
            let rounds = (&place.magazines, at.at("magazines"));
            let grounded = Some("a garrison cannot have them: base an air unit here");
            self.catalog.armoury.check_weapon_counts(weapons, rounds, grounded, self.lookup);
            match place.garrison.is_empty() {
                false if at.get("nation").is_none() => {
                    self.error(at.at("garrison"), "a garrison needs an owner".into(), "give the place a `nation`")
                }
                false if forgotten => self.warn(at.at("garrison"), "a garrison acts only in strikes".into(), switch_on),
                _ => {}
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
                } else if forgotten {
                    self.warn(at.at("pledges"), "pledges count only in strikes".into(), switch_on);
                }
            }
        }
        for kind in placements.iter().map(|unit| &unit.kind).filter(|_| def.has(System::Strikes)) {
            let at = data.at("unit_types").at(kind.id.as_str());
            // A type that has attack values too has been warned of with the game data.
            let has_only_weapons = kind.is_armed() && kind.attack == Default::default();
            if kind.ammo == 0 && has_only_weapons && !at.has_invalid("ammo") {
                self.warn(at.at("ammo"), format!("`{}` can never fire its weapons", kind.id), "give it some `ammo`");
            }
        }
    }
}

impl Scenario {
    /// Leaves out of `data` the weapons and ammunition that this battle cannot come to use.
    pub(crate) fn without_unused_weapons(&self, mut data: CatalogDef) -> CatalogDef {
        let striking = self.has(System::Strikes);
        for kind in data.unit_types.values_mut().filter(|_| !striking) {
            (kind.weapons, kind.magazines, kind.structure) = Default::default();
        }
        let of_types = data.unit_types.values().map(|kind| (&kind.weapons, &kind.magazines));
        let held: Vec<_> =
            self.places.iter().map(|place| (&place.garrison, &place.magazines)).chain(of_types).collect();
        data.weapons.retain(|id, weapon| {
            (striking && weapon.cost.is_some()) || held.iter().any(|(weapons, _)| weapons.contains_key(id))
        });
        data.ammunition.retain(|id, _| {
            data.weapons.values().any(|weapon| weapon.ammunition == *id)
                || held.iter().any(|(_, rounds)| rounds.contains_key(id))
        });
        data
    }
}

//! The weapons and ammunition that strikes are fought with.

use indexmap::IndexMap;

use super::Scenario;
use super::schema::{AmmunitionDef, CatalogDef, Id, System, WeaponDef};

/// The weapons and ammunition of a catalog.
#[derive(Clone, Debug)]
pub struct WeaponCatalog {
    pub weapons: IndexMap<Id, WeaponDef>,
    pub ammunition: IndexMap<Id, AmmunitionDef>,
}

impl WeaponCatalog {
    pub fn weapon_name<'a>(&'a self, id: &'a Id) -> &'a str {
        self.weapons.get(id).map_or(id.as_str(), |weapon| &weapon.name)
    }

    /// Whether units refill this ammunition only from their side's stock.
    pub fn is_scarce(&self, id: &Id) -> bool {
        self.ammunition.get(id).is_some_and(|ammunition| ammunition.scarce)
    }

    pub fn ammunition_name<'a>(&'a self, id: &'a Id) -> &'a str {
        self.ammunition.get(id).map_or(id.as_str(), |rounds| &rounds.name)
    }
}

impl Scenario {
    /// Removes from `data` the weapons and ammunition that this battle can never use.
    pub(crate) fn without_unused_weapons(&self, mut data: CatalogDef) -> CatalogDef {
        let striking = self.has(System::Strikes);
        if !striking {
            for kind in data.unit_types.values_mut() {
                kind.weapons.clear();
                kind.magazines.clear();
                kind.structure = None;
            }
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

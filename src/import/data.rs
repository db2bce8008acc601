//! The terrain, nations and unit types of an import, under ids that do not clash with the built-in ones.

use std::sync::LazyLock;

use indexmap::IndexMap;

use super::text;
use crate::content::Library;
use crate::content::schema::{
    CatalogDef, Class, Cost, Ground, Id, Look, MovementDef, NationDef, Target, TerrainDef, UnitTypeDef,
};

pub const MAX_UNIT_TYPES: usize = 20_000;

pub static BUILTIN: LazyLock<CatalogDef> = LazyLock::new(|| Library::builtin_catalog().to_def(|_| true));

#[derive(Default)]
pub struct ImportedData {
    pub prefix: String,
    pub movement: IndexMap<Id, MovementDef>,
    pub terrain: IndexMap<Id, TerrainDef>,
    pub nations: IndexMap<Id, NationDef>,
    pub unit_types: IndexMap<Id, UnitTypeDef>,
    edges: Vec<(Look, Id)>,
}

fn add<T>(table: &mut IndexMap<Id, T>, builtin: &IndexMap<Id, T>, prefix: &str, name: &str, def: T) -> Id {
    let taken = |id: &Id| table.contains_key(id) || builtin.contains_key(id);
    let id = text::unused_id(&format!("{prefix}_{}", text::slug(name, 44)), table.len(), taken);
    table.insert(id.clone(), def);
    id
}

impl ImportedData {
    /// Empty data whose ids start with `wanted`, with a number added if one of the `others` has that prefix.
    pub fn new(wanted: &str, others: &[Self]) -> Self {
        // With no underscore in a prefix, two sets cannot make the same id.
        let word = text::id(&text::slug(wanted, 12).replace('_', "")).to_string();
        let mut choices = std::iter::once(word.clone()).chain((2..).map(|n| format!("{word}{n}")));
        let prefix = choices.find(|prefix| others.iter().all(|other| other.prefix != *prefix));
        Self { prefix: prefix.unwrap_or_default(), ..Self::default() }
    }

    pub fn add_movement(&mut self, name: &str, def: MovementDef) -> Id {
        add(&mut self.movement, &BUILTIN.movement, &self.prefix, name, def)
    }

    pub fn add_terrain(&mut self, def: TerrainDef) -> Id {
        add(&mut self.terrain, &BUILTIN.terrain, &self.prefix, &def.name.clone(), def)
    }

    pub fn add_nation(&mut self, id: &str, name: &str) -> Id {
        let def = NationDef { name: text::name(name), adjective: None, colour: None, command_depth: None };
        add(&mut self.nations, &BUILTIN.nations, &self.prefix, id, def)
    }

    /// Names repeat in both games, so the type's number in the source is part of its id.
    pub fn add_unit_type(&mut self, number: &str, def: UnitTypeDef) -> Id {
        let name = format!("{}_{}", text::slug(&def.name, 32), text::slug(number, 10));
        add(&mut self.unit_types, &BUILTIN.unit_types, &self.prefix, &name, def)
    }

    /// One of these terrains, or a built-in one.
    pub fn terrain(&self, id: &Id) -> &TerrainDef {
        self.terrain.get(id).unwrap_or_else(|| &BUILTIN.terrain[id])
    }

    /// The id of an impassable terrain with this look, which is added if there is none yet.
    pub fn edge_terrain(&mut self, look: Look) -> Id {
        if let Some((_, id)) = self.edges.iter().find(|(known, _)| *known == look) {
            return id.clone();
        }
        let def = TerrainDef { name: "Map edge".into(), look, ..BUILTIN.terrain["neutral"].clone() };
        let name = format!("edge_{look}");
        let id = add(&mut self.terrain, &BUILTIN.terrain, &self.prefix, &name, TerrainDef { symbol: None, ..def });
        self.edges.push((look, id.clone()));
        id
    }

    pub fn is_edge(&self, terrain: &Id) -> bool {
        self.edges.iter().any(|(_, id)| id == terrain)
    }

    pub fn can_enter(&self, kind: &UnitTypeDef, terrain: &Id) -> bool {
        let costs = &self.terrain(terrain).cost;
        let like = || costs.get(BUILTIN.movement.get(&kind.movement_type)?.like.as_ref()?);
        costs.get(&kind.movement_type).or_else(like).is_some_and(|costs| costs.on(Ground::Dry) != Cost::Barred)
    }
}

/// A unit type with default values, for the keys that the other game does not have.
pub fn blank_unit_type() -> UnitTypeDef {
    UnitTypeDef {
        based_on: None,
        name: String::new(),
        description: String::new(),
        counter: None,
        symbol: None,
        hidden: false,
        class: Class::Infantry,
        nation: None,
        cost: 0,
        target: Target::Soft,
        attack: Default::default(),
        defence: Default::default(),
        initiative: 0,
        range: 0,
        spotting: 1,
        movement: 0,
        movement_type: text::id("leg"),
        fuel: 0,
        ammo: 0,
        men: 0,
        displacement: None,
        bombing: 0,
        quality: None,
        bands: None,
        convoys: None,
        store: None,
        weapons: Default::default(),
        magazines: Default::default(),
        structure: None,
        traits: Vec::new(),
        return_fire_only: Vec::new(),
        from: None,
        until: None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unlucky_prefix_does_not_override_built_in_data() {
        let mut data = ImportedData::new("rough", &[]);
        assert_eq!(data.add_terrain(BUILTIN.terrain["desert"].clone()).as_str(), "rough_desert_2");
        assert_eq!(ImportedData::new("Rou-gh", &[data]).prefix, "rough2");
    }
}

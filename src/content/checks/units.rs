//! A scenario's sides, formations and units.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::content::catalog::IdLookup;
use crate::content::load::tree::TomlNode;
use crate::content::map::check_on_map;
use crate::content::schema::{Class, Cost, Domain, Ground, Id, PoolDef, ScenarioDef, Trait, UnitDef};
use crate::content::{Catalog, Diagnostic, FormationId, Map, NationId, Side, UnitType};
use crate::grid::Hex;

/// A unit of the scenario, with its references resolved.
#[derive(Clone, Debug)]
pub struct Placement {
    pub def: UnitDef,
    pub side: Side,
    pub nation: NationId,
    pub kind: Arc<UnitType>,
    pub transport: Option<Arc<UnitType>>,
    pub embarked: Option<Arc<UnitType>>,
    pub formation: Option<FormationId>,
}

pub(crate) struct ScenarioChecker<'a, 'b> {
    pub def: &'a ScenarioDef,
    pub tree: &'a TomlNode,
    pub catalog: &'a Catalog,
    /// Without one, hexes go unchecked.
    pub map: Option<&'a Map>,
    pub lookup: &'a mut IdLookup<'b>,
    pub sides: BTreeMap<NationId, Side>,
    /// Every nation that the sides were meant to list is in `sides`.
    pub sides_are_valid: bool,
    /// Nations that have been reported as on neither side.
    pub reported_neutrals: BTreeSet<NationId>,
}

impl ScenarioChecker<'_, '_> {
    pub fn error(&mut self, at: &TomlNode, message: String, remedy: impl Into<String>) {
        self.lookup.diagnostics.push(Diagnostic::error(&at.span, message).remedy(remedy));
    }

    pub fn warn(&mut self, at: &TomlNode, message: String, remedy: impl Into<String>) {
        self.lookup.diagnostics.push(Diagnostic::warning(&at.span, message).remedy(remedy));
    }

    /// Reports a hex that is off the map.
    pub fn check_on_map(&mut self, hex: Hex, at: &TomlNode) -> bool {
        self.map.is_none_or(|map| check_on_map(map.size(), hex, at, self.lookup.diagnostics))
    }

    /// Assigns the nations to their sides, and checks what else the sides name.
    pub fn sides(&mut self) {
        let at = self.tree.at("sides");
        let count = self.def.sides.len();
        self.sides_are_valid = count == 2 && !self.lookup.diagnostics.was_skipped("nations");
        if !at.is_invalid()
            && at.entries().count() != 2
            && (count > 2 || !self.lookup.diagnostics.was_skipped("nations"))
        {
            let span = at.entries().nth(2).map_or(&at.key, |(_, third)| &third.key);
            let diagnostic = Diagnostic::error(span, format!("a scenario has two sides, not {}", at.entries().count()));
            self.lookup
                .diagnostics
                .push(diagnostic.remedy("give two [sides.ID] tables; allies share one side's `nations`"));
        }
        for (side, (id, def)) in Side::BOTH.into_iter().zip(&self.def.sides) {
            let at = self.tree.at("sides").at(id.as_str());
            self.sides_are_valid &= !at.has_invalid("nations");
            for (index, id) in def.nations.iter().enumerate() {
                let at = at.at("nations").item(index);
                let nation = self.catalog.find_nation(self.lookup, id, at);
                self.sides_are_valid &= nation.is_some();
                if nation.is_some_and(|nation| self.sides.insert(nation, side).is_some()) {
                    self.sides_are_valid = false;
                    self.error(at, format!("`{id}` is listed twice"), "a nation fights on one side only");
                }
            }
            for (key, pool, class) in [
                ("sea_transports", &def.sea_transports, Class::SeaTransport),
                ("air_transports", &def.air_transports, Class::AirTransport),
            ] {
                self.find_transport(pool.as_ref().map(|PoolDef { kind, .. }| kind), at.at(key).at("type"), &[class]);
            }
            for (index, &hex) in def.deployment.iter().enumerate() {
                self.check_on_map(hex, at.at("deployment").item(index));
            }
        }
    }

    /// The nation and its side. A nation that is on neither is reported.
    pub fn nation_and_side(&mut self, id: &Id, at: &TomlNode) -> Option<(NationId, Side)> {
        let nation = self.catalog.find_nation(self.lookup, id, at)?;
        let side = self.sides.get(&nation).copied();
        if side.is_none() && self.sides_are_valid && self.reported_neutrals.insert(nation) {
            self.error(
                at,
                format!("`{id}` is on neither side"),
                "add it to a side's `nations`, or set another `nation`",
            );
        }
        Some((nation, side?))
    }

    pub fn find_transport(&mut self, id: Option<&Id>, at: &TomlNode, classes: &[Class]) -> Option<Arc<UnitType>> {
        let kind = self.catalog.find_type(self.lookup, id?, at)?;
        if !classes.contains(&kind.class) {
            let wanted: Vec<String> = classes.iter().map(Class::to_string).collect();
            self.error(
                at,
                format!("`{}` is of class {}", kind.id, kind.class),
                format!("name a {}", wanted.join(" or ")),
            );
        }
        Some(kind)
    }

    fn find_formation(&mut self, id: Option<&Id>, at: &TomlNode) -> Option<FormationId> {
        IdLookup { tree: self.tree, diagnostics: self.lookup.diagnostics }
            .find(&self.def.formations, "formations", id?, at)
            .map(FormationId::from_index)
    }

    pub fn resolve_units(&mut self) -> Vec<Placement> {
        let limit = self.def.stacking.unwrap_or(if self.tree.has_invalid("stacking") { u8::MAX } else { 1 });
        let mut stacks = BTreeMap::new();
        let mut units = Vec::new();
        for (index, def) in self.def.units.iter().enumerate() {
            let at = self.tree.at("units").item(index);
            let Some(unit) = self.resolve_unit(def, at) else { continue };
            if let Some(hex) = def.hex.filter(|_| {
                at.get("arrives").or(at.get("awaits")).is_none()
                    && (unit.embarked.is_some() || at.get("embarked").is_none())
            }) {
                let layer = unit.embarked.as_ref().unwrap_or(&unit.kind).class.layer();
                let (side, count) = stacks.entry((hex, layer)).or_insert((unit.side, 0u32));
                *count += 1;
                if *side != unit.side {
                    self.error(at.at("hex"), format!("both sides have a unit on {hex}"), "move one of them");
                } else if *count > limit.into() {
                    self.error(
                        at.at("hex"),
                        format!("{hex} is overstacked: the limit is {limit}"),
                        "move a unit, or raise `stacking`",
                    );
                }
            }
            units.push(unit);
        }
        units
    }

    /// Warns of a unit that starts aboard something that it could not have boarded.
    fn check_passenger(&mut self, kind: &UnitType, has_transport: bool, carrier: &UnitType, at: &TomlNode) {
        let permit = match carrier.class {
            Class::AirTransport => Trait::AirTransport,
            Class::SeaTransport => Trait::SeaTransport,
            _ => return,
        };
        let message = format!("`{}` starts aboard `{}`, which it could not board", kind.id, carrier.id);
        if !kind.has(permit) {
            self.warn(at, message, format!("remove `embarked`, or give its type the trait `{permit}`"));
        } else if has_transport && permit == Trait::AirTransport {
            self.warn(at, message, "a unit with a land transport cannot fly: remove `transport` or `embarked`");
        }
    }

    fn resolve_unit(&mut self, def: &UnitDef, at: &TomlNode) -> Option<Placement> {
        let kind = self.catalog.find_type(self.lookup, &def.kind, at.at("type"));
        let transport = self.find_transport(def.transport.as_ref(), at.at("transport"), &[Class::LandTransport]);
        let embarked =
            self.find_transport(def.embarked.as_ref(), at.at("embarked"), &[Class::SeaTransport, Class::AirTransport]);
        let formation = self.find_formation(def.formation.as_ref(), at.at("formation"));
        let placed = def.hex.filter(|&hex| self.check_on_map(hex, at.at("hex")));
        let kind = kind?;

        if kind.class.domain() != Domain::Land && (transport.is_some() || embarked.is_some() || formation.is_some()) {
            self.error(
                at,
                format!("`{}` is not a land unit", kind.id),
                "remove `transport`, `embarked` and `formation`",
            );
        } else if transport.is_some() && !kind.has(Trait::OrganicTransport) {
            let message = format!("`{}` could not buy a transport, but keeps this one", kind.id);
            self.warn(at.at("transport"), message, "give its type the trait `organic_transport`");
        }
        if let Some(carrier) = embarked.as_ref().filter(|_| kind.class.domain() == Domain::Land) {
            self.check_passenger(&kind, transport.is_some(), carrier, at.at("embarked"));
        }
        let rules = &self.catalog.rules;
        let type_at = self.lookup.tree.at("unit_types").at(kind.id.as_str());
        let tank = transport
            .as_ref()
            .map_or(if at.get("transport").is_some() { u16::MAX } else { kind.fuel }, |truck| truck.fuel);
        for (key, value, most) in [
            ("strength", def.strength.map(u16::from), rules.reinforcement.max_strength.into()),
            ("experience", Some(def.experience), rules.experience.cap),
            ("fuel", def.fuel, tank),
            ("ammo", def.ammo, kind.ammo),
        ] {
            if let Some(value) = value.filter(|&value| value > most && !type_at.has_invalid(key)) {
                self.error(
                    at.at(key),
                    format!("{value} is out of range for this unit's `{key}`"),
                    format!("use at most {most}"),
                );
            }
        }
        if def.arrives.is_some_and(|turn| turn > self.def.turns) {
            let message = format!("this unit arrives after the last turn, which is {}", self.def.turns);
            self.warn(at.at("arrives"), message, "bring it on sooner, or raise `turns`");
        }
        if let (Some(hex), Some(map)) =
            (placed.filter(|_| embarked.is_some() || at.get("embarked").is_none()), self.map)
        {
            let terrain = self.catalog.terrain(map.terrain[hex]);
            let mover = embarked.as_ref().unwrap_or(&kind);
            if terrain.costs(mover.moves_as).on(Ground::Dry) == Cost::Barred
                && !(map.has_road(hex) && self.catalog.road_costs(mover.moves_as).is_some())
            {
                let message = format!("`{}` stands on {} at {hex}, which it could not enter", mover.id, terrain.id);
                self.warn(at.at("hex"), message, "move it, or change the terrain");
            }
        }
        let own = kind.nation.as_ref().filter(|_| kind.sold_to.is_some() && !at.has_invalid("nation"));
        let Some(nation) = def.nation.as_ref().or(own) else {
            if at.get("nation").is_none() && type_at.get("nation").is_none() {
                self.error(at, format!("`{}` has no nation of its own", kind.id), "give this unit a `nation`");
            }
            return None;
        };
        let (nation, side) = self.nation_and_side(nation, at.at("nation"))?;
        Some(Placement { def: def.clone(), side, nation, kind, transport, embarked, formation })
    }
}

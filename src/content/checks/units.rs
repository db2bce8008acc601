//! Resolves and checks a scenario's sides and units.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::scenario::ScenarioChecker;

use crate::content::catalog::IdLookup;
use crate::content::load::tree::TomlNode;
use crate::content::schema::{Class, Cost, Domain, Ground, Id, PoolDef, Trait, UnitDef};
use crate::content::{Diagnostic, FormationId, NationId, Placement, Side, UnitType};
use crate::grid::Hex;

impl ScenarioChecker<'_, '_> {
    /// Assigns the nations to their sides, and checks the sides' transports and deployment hexes.
    pub fn resolve_sides(&mut self) {
        let at = self.tree.at("sides");
        let count = self.def.sides.len();
        let nations_were_skipped = self.lookup.diagnostics.was_skipped("nations");
        self.sides_are_valid = count == 2 && !nations_were_skipped;
        let written_count = at.entries().count();
        if !at.is_invalid() && written_count != 2 && (count > 2 || !nations_were_skipped) {
            let span = at.entries().nth(2).map_or(&at.key, |(_, third)| &third.key);
            let diagnostic = Diagnostic::error(span, format!("a scenario has two sides, not {written_count}"));
            self.lookup
                .diagnostics
                .push(diagnostic.remedy("give two [sides.ID] tables; allies share one side's `nations`"));
        }
        for (side, (id, def)) in Side::BOTH.into_iter().zip(&self.def.sides) {
            let at = self.tree.at("sides").at(id.as_str());
            self.sides_are_valid &= !at.has_invalid("nations");
            for (index, id) in def.nations.iter().enumerate() {
                let at = at.at("nations").item(index);
                let Some(nation) = self.catalog.find_nation(self.lookup, id, at) else {
                    self.sides_are_valid = false;
                    continue;
                };
                if self.sides.insert(nation, side).is_some() {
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

    /// Checks the lists of what is on sale. Each type must belong to a nation of a side that the list is for.
    pub fn check_for_sale(&mut self) {
        let mut lists = vec![(None, &self.def.for_sale, self.tree.at("for_sale"))];
        for (side, (id, def)) in Side::BOTH.into_iter().zip(&self.def.sides) {
            lists.push((Some(side), &def.for_sale, self.tree.at("sides").at(id.as_str()).at("for_sale")));
        }
        for (buyer, list, at) in lists {
            for (index, id) in list.iter().flatten().enumerate() {
                let at = at.item(index);
                let Some(kind) = self.catalog.find_type(self.lookup, id, at) else { continue };
                let side = kind.sold_to.and_then(|nation| self.sides.get(&nation).copied());
                let has_buyer = side.is_some() && (buyer.is_none() || buyer == side);
                if self.sides_are_valid && !has_buyer {
                    let remedy = "give the type the `nation` that buys it, or base a new type on it";
                    self.error(at, format!("`{id}` is not of a nation that could buy it here"), remedy);
                } else if !self.catalog.rules.class(kind.class).for_sale {
                    let remedy = format!("set `for_sale = true` in [rules.classes.{}]", kind.class);
                    self.warn(at, format!("no unit of the class {} can be bought", kind.class), remedy);
                }
            }
        }
    }

    /// Looks up a nation and its side. Reports a nation that is on neither side.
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

    /// Looks up a transport's unit type, and reports it if it is not of one of `classes`.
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
        let mut lookup = IdLookup { tree: self.tree, diagnostics: self.lookup.diagnostics };
        let index = lookup.find(&self.def.formations, "formations", id?, at)?;
        Some(FormationId::from_index(index))
    }

    /// Resolves the scenario's units. A unit whose type or nation has an error is left out.
    pub fn resolve_units(&mut self) -> Vec<Placement> {
        let default_limit = if self.tree.has_invalid("stacking") { u8::MAX } else { 1 };
        let limit = self.def.stacking.unwrap_or(default_limit);
        let mut stacks = BTreeMap::new();
        let mut units = Vec::new();
        for (index, def) in self.def.units.iter().enumerate() {
            let at = self.tree.at("units").item(index);
            let Some(unit) = self.resolve_unit(def, at) else { continue };
            let arrives_later = at.get("arrives").is_some() || at.get("awaits").is_some() || def.awaits.is_some();
            let has_invalid_carrier = unit.embarked.is_none() && at.get("embarked").is_some();
            if let Some(hex) = def.hex
                && !arrives_later
                && !has_invalid_carrier
            {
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
        if let Some(carrier) = &embarked
            && kind.class.domain() == Domain::Land
        {
            self.check_passenger(&kind, transport.is_some(), carrier, at.at("embarked"));
        }
        self.check_starting_values(def, &kind, transport.as_deref(), at);
        if def.arrives.is_some_and(|turn| turn > self.def.longest_battle()) {
            let message = format!("this unit arrives after the last turn, which is {}", self.def.turns);
            self.warn(at.at("arrives"), message, "bring it on sooner, or raise `turns`");
        }
        let has_invalid_carrier = embarked.is_none() && at.get("embarked").is_some();
        if let Some(hex) = placed
            && !has_invalid_carrier
        {
            self.check_can_stand(embarked.as_ref().unwrap_or(&kind), hex, at.at("hex"));
        }
        let nation = match (&def.nation, &kind.nation) {
            (Some(nation), _) => nation,
            (None, Some(nation)) if kind.sold_to.is_some() && !at.has_invalid("nation") => nation,
            _ => {
                let type_at = self.lookup.tree.at("unit_types").at(kind.id.as_str());
                if at.get("nation").is_none() && type_at.get("nation").is_none() {
                    self.error(at, format!("`{}` has no nation of its own", kind.id), "give this unit a `nation`");
                }
                return None;
            }
        };
        let (nation, side) = self.nation_and_side(nation, at.at("nation"))?;
        Some(Placement { def: def.clone(), side, nation, kind, transport, embarked, formation })
    }

    /// Reports strength, experience, fuel or ammunition above the most that the unit can have.
    fn check_starting_values(&mut self, def: &UnitDef, kind: &UnitType, transport: Option<&UnitType>, at: &TomlNode) {
        let rules = &self.catalog.rules;
        let type_at = self.lookup.tree.at("unit_types").at(kind.id.as_str());
        let max_fuel = match transport {
            Some(transport) => transport.fuel,
            // The transport has an error, so its fuel capacity is unknown.
            None if at.get("transport").is_some() => u16::MAX,
            None => kind.fuel,
        };
        for (key, value, max) in [
            ("strength", def.strength.map(u16::from), rules.reinforcement.max_strength.into()),
            ("experience", Some(def.experience), rules.experience.cap),
            ("fuel", def.fuel, max_fuel),
            ("ammo", def.ammo, kind.ammo),
        ] {
            if let Some(value) = value
                && value > max
                && !type_at.has_invalid(key)
            {
                let message = format!("{value} is out of range for this unit's `{key}`");
                self.error(at.at(key), message, format!("use at most {max}"));
            }
        }
    }

    /// Warns of a unit that starts on terrain that it could not enter.
    fn check_can_stand(&mut self, kind: &UnitType, hex: Hex, at: &TomlNode) {
        let Some(map) = self.map else { return };
        let terrain = self.catalog.terrain(map.terrain[hex]);
        let is_barred = terrain.costs(kind.moves_as).on(Ground::Dry) == Cost::Barred;
        let can_use_road = map.has_road(hex) && self.catalog.road_costs(kind.moves_as).is_some();
        if is_barred && !can_use_road {
            let message = format!("`{}` stands on {} at {hex}, which it could not enter", kind.id, terrain.id);
            self.warn(at, message, "move it, or change the terrain");
        }
    }
}

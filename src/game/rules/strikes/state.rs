//! The part of the state that belongs to strikes.
//!
//! Casualties are counted in every game. Weapons and ammunition are counted only if the system is on.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::Counts;
use super::arsenal::counts;
use super::bookkeeping::UnitSnapshot;
use super::{Arsenal, NationRecord, garrison};
use crate::content::NationId;
use crate::game::{Side, State, Unit, UnitId};
use crate::grid::Hex;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StrikesState {
    /// The arsenal of each unit that has weapons. A view has only its own side's.
    pub(super) arsenals: [BTreeMap<UnitId, Arsenal>; 2],
    /// Each place's garrison. A view has the enemy's as last seen, with full magazines unless they were seen to be low.
    pub(super) garrisons: BTreeMap<Hex, Arsenal>,
    /// The scarce rounds that each side has not yet given to its units. A view has only its own side's.
    pub(super) munitions: [Counts; 2],
    /// The damage of each store that has any.
    pub(super) store_damage: BTreeMap<UnitId, u8>,
    /// Each nation's record. A view has only as much of the enemy's as it saw happen.
    pub(super) records: [BTreeMap<NationId, NationRecord>; 2],
    /// The enemy's garrisons as each side believes them to be at the start. Only `opening_state_for` reads it.
    garrisons_believed_at_start: [BTreeMap<Hex, Arsenal>; 2],
}

impl StrikesState {
    pub(in crate::game) fn opening(state: &State) -> Self {
        let mut books = Self::default();
        if !super::is_on(state) {
            return books;
        }
        books.munitions = Side::BOTH.map(|side| counts(&state.scenario.side(side).munitions));
        for unit in state.units().filter(|unit| !unit.kind.weapons.is_empty()) {
            let arsenal = state.pro_rata(&UnitSnapshot::of(unit));
            books.record(unit.side, unit.nation).issue(&arsenal);
            books.arsenals[unit.side].insert(unit.id, arsenal);
        }
        for def in state.scenario.places.iter().filter(|def| !def.garrison.is_empty()) {
            let Some((side, nation)) = state.places.get(&def.hex).and_then(|place| place.owner) else { continue };
            let mut weapons = counts(&def.garrison);
            weapons.retain(|_, count| *count > 0);
            let mut arsenal = Arsenal { rounds: garrison::capacity(state, &weapons), weapons };
            books.garrisons_believed_at_start[side.enemy()].insert(def.hex, arsenal.clone());
            arsenal.rounds.extend(counts(&def.magazines));
            books.record(side, nation).issue(&arsenal);
            books.garrisons.insert(def.hex, arsenal);
        }
        books
    }

    /// What `side` knows of this at the start of a battle: its own weapons, and the enemy's garrisons but not their
    /// rounds.
    pub(in crate::game) fn opening_state_for(&self, side: Side) -> Self {
        let mut known = Self { garrisons: self.garrisons.clone(), ..Self::default() };
        known.garrisons.extend(self.garrisons_believed_at_start[side].clone());
        known.arsenals[side] = self.arsenals[side].clone();
        known.munitions[side] = self.munitions[side].clone();
        known.records[side] = self.records[side].clone();
        known
    }

    /// Fills in what `view` leaves out. A spotted unit has the weapons and rounds that it shows.
    pub(in crate::game) fn guess_enemy(&mut self, view: &State, enemy: Side) {
        for (unit, _) in view.units_on_map(enemy) {
            let arsenal = view.arsenal(unit);
            if !arsenal.weapons.is_empty() {
                self.arsenals[enemy].insert(unit.id, arsenal.into_owned());
            }
        }
    }

    /// Adds this system's facts to the digest. There are none if it is off.
    pub(in crate::game) fn digest(&self, add: &mut impl FnMut(std::fmt::Arguments)) {
        for arsenal in self.arsenals.iter().flat_map(BTreeMap::values).chain(self.garrisons.values()) {
            for (id, count) in arsenal.weapons.iter().chain(&arsenal.rounds) {
                add(format_args!("{id} {count};"));
            }
        }
        for (unit, damage) in self.store_damage.iter() {
            add(format_args!("{unit} {damage};"));
        }
    }

    pub(super) fn record(&mut self, side: Side, nation: NationId) -> &mut NationRecord {
        self.records[side].entry(nation).or_default()
    }
}

impl State {
    /// A unit's weapons and rounds. An enemy's in a view are as last seen, with full magazines unless they were low.
    pub fn arsenal(&self, unit: &Unit) -> Cow<'_, Arsenal> {
        if let Some(seen) = super::spotted_arsenal::as_seen(self, unit) {
            return Cow::Owned(seen);
        }
        let known = self.strikes.arsenals[unit.side].get(&unit.id);
        known.map_or_else(|| Cow::Owned(self.pro_rata(&UnitSnapshot::of(unit))), Cow::Borrowed)
    }

    /// The arsenal that a unit's type, strength and ammunition imply.
    pub(super) fn pro_rata(&self, unit: &UnitSnapshot) -> Arsenal {
        if !super::is_on(self) {
            return Arsenal::default();
        }
        Arsenal::pro_rata(&self.scenario.catalog.weapon_catalog, &unit.kind, unit.strength, unit.ammo)
    }

    /// A place's garrison: in a view, the enemy's as it was last known.
    pub fn garrison(&self, hex: Hex) -> Option<&Arsenal> {
        self.strikes.garrisons.get(&hex)
    }

    /// In percent. A view knows only its own side's.
    pub fn store_damage(&self, store: UnitId) -> u8 {
        self.strikes.store_damage.get(&store).copied().unwrap_or(0)
    }

    /// The record of each of a side's nations, as the scenario lists them.
    pub fn records(&self, side: Side) -> impl Iterator<Item = (NationId, Cow<'_, NationRecord>)> {
        let nations = self.scenario.side(side).nations.iter();
        nations.filter_map(|id| self.scenario.catalog.nation_named(id.as_str())).map(move |nation| {
            (nation, self.strikes.records[side].get(&nation).map_or_else(Cow::default, Cow::Borrowed))
        })
    }
}

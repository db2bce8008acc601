//! The part of the position that belongs to strikes, and how it follows all else that happens.
//!
//! Casualties are counted in every game. Weapons and ammunition are counted only with strikes on.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::arsenal::counts;
use super::casualties::{TallyColumn, shortfall};
use super::{Arsenal, Casualties, NationRecord, garrison, targeting};
use crate::content::{NationId, UnitType};
use crate::game::{Event, Fate, Side, State, Strength, Unit, UnitId};
use crate::grid::Hex;

const LOST: TallyColumn = |tally| &mut tally.lost;
const WITHDRAWN: TallyColumn = |tally| &mut tally.withdrawn;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StrikesState {
    /// Of the units that have weapons. A view has only its own side's.
    pub(super) arsenals: [BTreeMap<UnitId, Arsenal>; 2],
    /// A view has the enemy's as it last knew them, with full magazines unless they were seen to be low.
    pub(super) garrisons: BTreeMap<Hex, Arsenal>,
    /// The damage of each store that has any.
    pub(super) store_damage: BTreeMap<UnitId, u8>,
    /// A view has the enemy's as far as it saw them.
    pub(super) records: [BTreeMap<NationId, NationRecord>; 2],
    /// The enemy's garrisons as each side believes them at the start. Only `narrow_to` reads it.
    garrisons_believed_at_start: [BTreeMap<Hex, Arsenal>; 2],
}

/// What of a unit its arsenal and its nation's record depend on.
pub(crate) struct UnitSnapshot {
    kind: Arc<UnitType>,
    strength: Strength,
    ammo: u16,
}

impl UnitSnapshot {
    pub fn of(unit: &Unit) -> Self {
        Self { kind: unit.kind.clone(), strength: unit.strength, ammo: unit.stocks.ammo }
    }
}

impl StrikesState {
    pub(crate) fn opening(state: &State) -> Self {
        let mut books = Self::default();
        if !super::is_on(state) {
            return books;
        }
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

    /// Forgets all that `side` does not know.
    pub(crate) fn narrow_to(&mut self, side: Side) {
        (self.arsenals[side.enemy()], self.records[side.enemy()]) = Default::default();
        self.garrisons.append(&mut std::mem::take(&mut self.garrisons_believed_at_start)[side]);
    }

    /// Adds its facts to the digest; none if the system is off.
    pub(crate) fn digest(&self, add: &mut impl FnMut(std::fmt::Arguments)) {
        for arsenal in self.arsenals.iter().flat_map(BTreeMap::values).chain(self.garrisons.values()) {
            arsenal.weapons.iter().chain(&arsenal.rounds).for_each(|(id, count)| add(format_args!("{id} {count};")));
        }
        self.store_damage.iter().for_each(|(unit, damage)| add(format_args!("{unit} {damage};")));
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

    fn pro_rata(&self, UnitSnapshot { kind, strength: toe, ammo }: &UnitSnapshot) -> Arsenal {
        match super::is_on(self) {
            true => Arsenal::pro_rata(&self.scenario.catalog.armoury, kind, *toe, *ammo),
            false => Arsenal::default(),
        }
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

    /// Follows any change to a unit, just after it is made: losses, replacements, supplies and new equipment.
    pub(crate) fn follow_for_strikes(&mut self, id: UnitId, before: &UnitSnapshot) {
        let changed = |unit: &&Unit| {
            unit.strength != before.strength || unit.stocks.ammo > before.ammo || unit.kind != before.kind
        };
        if let Some(unit) = self.unit(id).filter(changed).cloned() {
            self.update_arsenal_and_record(&unit, before, None);
        }
    }

    /// Brings a unit's arsenal and its nation's record from `before` to how it now is, or to its `fate`.
    fn update_arsenal_and_record(&mut self, unit: &Unit, before: &UnitSnapshot, fate: Option<Fate>) {
        let scenario = self.scenario.clone();
        let privy = self.knows(unit.side);
        let held = self.strikes.arsenals[unit.side].remove(&unit.id).unwrap_or_else(|| self.pro_rata(before));
        let full =
            self.pro_rata(&UnitSnapshot { kind: unit.kind.clone(), strength: Strength::FULL, ammo: unit.kind.ammo });
        let mut now = held.clone();
        let left = if fate.is_some() { Strength(0) } else { unit.strength };
        if fate.is_some() {
            now = Arsenal::default();
        } else if unit.kind != before.kind {
            now = self.pro_rata(&UnitSnapshot::of(unit));
        } else {
            now.follow_strength(&full, before.strength, unit.strength);
            now.refill(&full, unit.stocks.ammo.saturating_sub(before.ammo), unit.kind.ammo.saturating_sub(before.ammo));
        }

        let withdrawn = matches!(fate, Some(Fate::Disbanded | Fate::Exited)) || unit.kind != before.kind;
        let casualties = match super::is_on(self) && !targeting::is_hull(unit) {
            true => Casualties::of_crews(&scenario, &shortfall(&held.weapons, &now.weapons)),
            false => Casualties::of_men(&scenario, &unit.kind, Strength(before.strength.0.saturating_sub(left.0))),
        };
        let record = self.strikes.record(unit.side, unit.nation);
        if !privy {
            // Of an enemy only the loss of weapons can be seen.
            now.rounds.clone_from(&held.rounds);
        }
        record.record_change(&held, &now, if withdrawn { WITHDRAWN } else { LOST });
        record.units_lost += u32::from(fate.is_some() && !withdrawn);
        record.add_casualties(match fate {
            _ if withdrawn => Casualties::default(),
            Some(Fate::Surrendered) => Casualties { prisoners: casualties.military().total(), ..Default::default() },
            _ => casualties,
        });
        if privy && !now.weapons.is_empty() {
            self.strikes.arsenals[unit.side].insert(unit.id, now);
        }
    }

    /// Follows any event, just before it is applied.
    pub(crate) fn note_for_strikes(&mut self, event: &Event) {
        match *event {
            Event::Removed { unit, fate } => {
                self.strikes.store_damage.remove(&unit);
                if let Some(unit) = self.unit(unit).cloned() {
                    self.update_arsenal_and_record(&unit, &UnitSnapshot::of(&unit), Some(fate));
                }
            }
            // A view learns of some of the enemy's losses only by looking.
            Event::Sighted { side, ref contact, .. } if self.viewer.is_some() => {
                let weakened = |known: &&Unit| known.side != side && contact.toe < known.strength;
                if let Some(known) = self.unit(contact.unit).filter(weakened).cloned() {
                    self.update_arsenal_and_record(
                        &Unit { strength: contact.toe, ..known.clone() },
                        &UnitSnapshot::of(&known),
                        None,
                    );
                }
            }
            Event::Bought { side, unit, ref model, ref nation, .. } if super::is_on(self) => {
                let catalog = &self.scenario.catalog;
                let kind = catalog.unit_type(model.as_str()).filter(|kind| !kind.weapons.is_empty());
                if let Some((kind, nation)) = kind.zip(catalog.nation_named(nation.as_str())) {
                    let arsenal = Arsenal::full(&catalog.armoury, kind);
                    self.strikes.record(side, nation).issue(&arsenal);
                    self.strikes.arsenals[side].insert(unit, arsenal);
                }
            }
            Event::Captured { hex, .. } | Event::Bombed { hex, wrecked: true, .. } => self.capture_garrison(hex),
            _ => {}
        }
    }

    /// A garrison goes with its place, and its crews are taken.
    fn capture_garrison(&mut self, hex: Hex) {
        let owner = self.places.get(&hex).and_then(|place| place.owner);
        let Some((mut held, (side, nation))) = self.strikes.garrisons.remove(&hex).zip(owner) else { return };
        if !self.knows(side) {
            held.rounds.clear();
        }
        let prisoners = Casualties::of_crews(&self.scenario, &held.weapons).military().total();
        let record = self.strikes.record(side, nation);
        record.record_change(&held, &Arsenal::default(), LOST);
        record.add_casualties(Casualties { prisoners, ..Default::default() });
    }
}

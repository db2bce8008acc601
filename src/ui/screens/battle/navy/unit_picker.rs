//! A list in the side panel from which troops or ships are marked.

use std::collections::BTreeSet;

use crate::content::FormationId;
use crate::content::schema::Domain;
use crate::game::rules::navy::{self, MissionId, Tonnes};
use crate::game::{Unit, UnitId, View};
use crate::grid::{Hex, Paths};
use crate::sort::StableSort;
use crate::ui::Key;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::{ListCursor, toggle};
use crate::ui::text::words;

/// A whole formation starts marked if all of it is within this distance of the unit that the player pointed at.
const GATHERED_RADIUS: u32 = 6;

/// A unit, or a formation with all its units.
struct MissionPickerEntry {
    name: String,
    depth: usize,
    units: Vec<UnitId>,
    is_formation: bool,
    note: String,
}

#[derive(Default)]
pub struct MissionUnitPicker {
    entries: Vec<MissionPickerEntry>,
    cursor: ListCursor,
    pub marked: BTreeSet<UnitId>,
}

/// The side's units on the map that no other mission has.
fn unassigned_units(view: &View, mission: Option<MissionId>) -> impl Iterator<Item = (&Unit, Hex)> {
    view.units_on_map(view.side())
        .filter(move |(unit, _)| view.mission_of(unit).is_none_or(|other| Some(other.id) == mission))
}

impl MissionUnitPicker {
    /// The units that can be shipped, under their formations. Only those on the same landmass as the troops nearest to
    /// `hex` are listed.
    pub fn troops(view: &View, mission: Option<MissionId>, hex: Hex) -> Self {
        let mobile =
            |unit: &&Unit| unit.domain() == Domain::Land && (unit.kind.movement > 0 || unit.transport.is_some());
        let mut troops: Vec<&Unit> = unassigned_units(view, mission).map(|(unit, _)| unit).filter(mobile).collect();
        if let Some(nearest) = troops.iter().filter_map(|unit| unit.hex()).min_by_key(|nearest| nearest.distance(hex)) {
            let ship = view.units().find(|ship| navy::is_transport(ship));
            let is_land =
                |hex| view.size().contains(hex) && !ship.is_some_and(|ship| navy::is_water(view, &ship.kind, hex));
            let land = Paths::search(view.size(), &[nearest], u32::MAX - 1, |step| is_land(step.to).then_some(1));
            troops.retain(|unit| unit.hex().is_some_and(|hex| land.cost(hex).is_some()));
        }
        let mut picker = Self::default();
        picker.add_entries(view, &troops, None, 0);
        picker
    }

    fn add_entries(&mut self, view: &View, troops: &[&Unit], formation: Option<FormationId>, depth: usize) {
        let entry = |name: &str, units: &[&Unit], is_formation| {
            let note = units.iter().map(|unit| navy::weight(view, unit)).sum::<Tonnes>().count().to_string();
            MissionPickerEntry {
                name: name.into(),
                depth,
                units: units.iter().map(|unit| unit.id).collect(),
                is_formation,
                note,
            }
        };
        for below in view.formations(view.side()).filter(|below| below.parent == formation) {
            let members: Vec<&Unit> = troops.iter().copied().filter(|unit| view.is_under(unit, below.id)).collect();
            if !members.is_empty() {
                self.entries.push(entry(&below.name, &members, true));
                self.add_entries(view, &members, Some(below.id), depth + 1);
            }
        }
        let own = troops.iter().filter(|unit| unit.formation == formation);
        self.entries.extend(own.map(|&unit| entry(unit.title(), &[unit], false)));
    }

    /// Transports and then the others, the nearest to `port` first.
    pub fn ships(view: &View, mission: Option<MissionId>, port: Hex) -> Self {
        let mut ships: Vec<(&Unit, Hex)> =
            unassigned_units(view, mission).filter(|(unit, _)| navy::is_ship(view, unit)).collect();
        ships.stable_sort_by_key(|(ship, hex)| (!navy::is_transport(ship), hex.distance(port)));
        let entry = |(ship, _): (&Unit, Hex)| {
            let lift = navy::is_transport(ship).then(|| navy::lift(view, ship).count().to_string());
            let note = lift.unwrap_or_else(|| words::counter(view.rules(), &ship.kind).into());
            MissionPickerEntry { name: ship.title().into(), depth: 0, units: vec![ship.id], is_formation: false, note }
        };
        Self { entries: ships.into_iter().map(entry).collect(), ..Self::default() }
    }

    /// Every unit in the list, in its order.
    pub fn units(&self) -> impl Iterator<Item = UnitId> {
        self.entries.iter().filter(|entry| !entry.is_formation).map(|entry| entry.units[0])
    }

    /// Starts from the `wanted` unit, or else the one nearest to `hex`. Marks its largest formation that lies wholly
    /// within `GATHERED_RADIUS` of it, or else only that unit.
    pub fn mark_around(&mut self, view: &View, hex: Hex, wanted: Option<UnitId>) {
        let at = |id: UnitId| view.unit(id).and_then(Unit::hex).unwrap_or(hex);
        let wanted_then_nearest = |&id: &UnitId| (Some(id) != wanted, at(id).distance(hex));
        let Some(nearest) = self.units().min_by_key(wanted_then_nearest) else { return };
        let gathered = |entry: &MissionPickerEntry| {
            entry.units.contains(&nearest)
                && entry.units.iter().all(|&id| at(id).distance(at(nearest)) <= GATHERED_RADIUS)
        };
        self.cursor.0 = self.entries.iter().position(gathered).unwrap_or(0);
        self.marked = self.entries[self.cursor.0].units.iter().copied().collect();
    }

    pub fn handle_key(&mut self, key: Key) {
        match self.entries.get(self.cursor.0).map(|entry| &entry.units) {
            Some(units) if key == Key::Char(' ') => toggle(&mut self.marked, units),
            _ => self.cursor.handle_key(key, self.entries.len()),
        }
    }

    /// Moves the list's cursor to a unit on a hex, if it has one there.
    pub fn point(&mut self, view: &View, hex: Hex) {
        let is_there = |entry: &MissionPickerEntry| {
            !entry.is_formation && view.unit(entry.units[0]).and_then(Unit::hex) == Some(hex)
        };
        if let Some(index) = self.entries.iter().position(is_there) {
            self.cursor.0 = index;
        }
    }

    /// The unit that the list points at, or the first of the formation.
    pub fn pointed<'a>(&self, view: &'a View) -> Option<&'a Unit> {
        view.unit(*self.entries.get(self.cursor.0)?.units.first()?)
    }

    pub fn chosen<'a>(&self, view: &'a View) -> Vec<&'a Unit> {
        self.marked.iter().filter_map(|&id| view.unit(id)).collect()
    }

    /// As many lines as fit, around the cursor.
    pub fn write(&self, page: &mut Page, height: usize) {
        let first = self.cursor.0.saturating_sub(height / 2).min(self.entries.len().saturating_sub(height));
        for (index, entry) in self.entries.iter().enumerate().skip(first).take(height) {
            let (mark, colour) = match entry.units.iter().filter(|id| self.marked.contains(id)).count() {
                0 => ("□", theme::FAINT),
                all if all == entry.units.len() => ("■", theme::GOOD),
                _ => ("▪", theme::ACCENT),
            };
            let left = Row::new().coloured(format!("{}{mark} ", " ".repeat(entry.depth.min(5))), colour);
            let mut line = Page::new(page.width() - 1);
            let name = if entry.is_formation { left.bold(&entry.name, theme::TEXT) } else { left.text(&entry.name) };
            line.left_and_right(name, Row::new().faint(&entry.note));
            page.row(line.rows()[0].clone().list_item(index == self.cursor.0));
        }
    }
}

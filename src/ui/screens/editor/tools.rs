//! What keys do on the map.

use std::collections::BTreeSet;

use super::popup::{EditorPopup, EditorPrompt};
use super::{EditorRequest, EditorScreen, picker};
use crate::content::edit::{EntryList, EntryRef, EntryValue, ScenarioEdit};
use crate::content::schema::{Id, Waypoints};
use crate::content::{Placement, Scenario};
use crate::grid::Hex;
use crate::ui::Key;
use crate::ui::kit::widgets::TextInput;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum EditorTool {
    #[default]
    Look,
    /// While it is down, the brush paints wherever the cursor goes.
    Brush { terrain: Id, down: bool },
    /// From this hex to the cursor.
    Road(Hex),
    /// Carries a unit.
    Move(usize),
    /// Sets down units with these settings.
    Copy(Vec<EntryValue>, String),
}

pub fn title(unit: &Placement) -> &str {
    unit.def.name.as_deref().unwrap_or(&unit.kind.name)
}

pub fn remove(scenario: &Scenario, entry: EntryRef) -> EditorRequest {
    let what = match entry {
        EntryRef(EntryList::Units, index) => title(&scenario.placements[index]).into(),
        EntryRef(EntryList::Places, index) => format!("the place on {}", scenario.places[index].hex),
    };
    EditorRequest::Edit(ScenarioEdit::Remove(entry), format!("Removed {what}"))
}

pub fn add_unit(settings: &[EntryValue], name: &str, hex: Hex) -> EditorRequest {
    let mut settings = settings.to_vec();
    settings.insert(1, EntryValue::Hex(Some(hex)));
    EditorRequest::Edit(ScenarioEdit::Add(EntryList::Units, settings), format!("Added {name} on {hex}"))
}

fn settings_of(unit: &Placement) -> Vec<EntryValue> {
    let def = unit.def.clone();
    vec![
        EntryValue::Type(def.kind),
        EntryValue::Nation(def.nation),
        EntryValue::Strength(def.strength.map(u16::from)),
        EntryValue::Experience(def.experience),
        EntryValue::Entrenchment(def.entrenchment.into()),
        EntryValue::Transport(def.transport),
        EntryValue::Embarked(def.embarked),
        EntryValue::Arrives(def.arrives),
    ]
}

/// The hexes of one terrain that join up with `start`.
fn patch_around(scenario: &Scenario, start: Hex) -> Vec<Hex> {
    let terrain = &scenario.map.terrain;
    let mut found = BTreeSet::from([start]);
    let mut waiting = vec![start];
    while let Some(hex) = waiting.pop() {
        waiting
            .extend(terrain.size().around(hex).filter(|&next| terrain[next] == terrain[start] && found.insert(next)));
    }
    found.into_iter().collect()
}

fn paint(scenario: &Scenario, hexes: Vec<Hex>, terrain: &Id) -> Option<EditorRequest> {
    let terrain = scenario.catalog.terrain_named(terrain.as_str())?;
    let place = if let [hex] = hexes[..] { hex.to_string() } else { format!("{} hexes", hexes.len()) };
    let description = format!("Painted {} on {place}", scenario.catalog.terrain(terrain).name);
    Some(EditorRequest::Edit(ScenarioEdit::Paint(hexes, terrain), description))
}

impl EditorScreen {
    pub(super) fn handle_map_key(&mut self, key: Key, scenario: &Scenario) -> Option<EditorRequest> {
        let here = self.map_view.cursor;
        if self.map_view.handle_key(key, scenario.map.size()) {
            let size = scenario.map.size();
            let there = self.map_view.cursor;
            self.chosen = self.chosen.filter(|_| here == there);
            let EditorTool::Brush { terrain, down: true } = &self.tool else { return None };
            let stroke: Vec<Hex> = here.line_to(there).into_iter().skip(1).filter(|&hex| size.contains(hex)).collect();
            return paint(scenario, stroke, terrain);
        }
        match (key, &mut self.tool) {
            (Key::Esc, _) => (self.tool, self.chosen) = (EditorTool::Look, None),
            (Key::Char('g'), _) => self.popups.push(EditorPopup::Prompt(EditorPrompt::GoTo, TextInput::default())),
            (Key::Char('l'), _) => self.popups.push(EditorPopup::Picker(picker::units(scenario))),
            (Key::Tab, _) => {
                let current = self.unit(scenario);
                self.chosen = self.units_here(scenario).map(|(index, _)| index).find(|&index| Some(index) > current);
            }
            (Key::Char('t' | 'r' | 'p' | 'a' | 'm' | 'c' | 'x') | Key::Enter, _) if self.problems.has_errors() => {
                self.warn("This is the last good map: mend the errors in the file before editing it.");
            }
            (Key::Char('t'), _) => self.popups.push(EditorPopup::Picker(picker::terrain(scenario, here))),
            (Key::Char('r'), _) | (Key::Char(' '), EditorTool::Road(_)) => self.tool = EditorTool::Road(here),
            (Key::Char('a'), _) => self.popups.push(EditorPopup::Picker(picker::new_unit(scenario, here))),
            (Key::Char('p'), _) => return self.open_place(scenario),

            (Key::Enter, EditorTool::Brush { terrain, .. }) => return paint(scenario, vec![here], terrain),
            (Key::Char('f'), EditorTool::Brush { terrain, .. }) => {
                return paint(scenario, patch_around(scenario, here), terrain);
            }
            (Key::Char('c'), EditorTool::Brush { terrain, .. }) => *terrain = scenario.terrain(here).id.clone(),
            (Key::Char(' '), EditorTool::Brush { terrain, down }) => {
                *down = !*down;
                return paint(scenario, vec![here], terrain).filter(|_| *down);
            }

            (Key::Enter, EditorTool::Road(start)) => {
                let start = std::mem::replace(start, here);
                return Some(EditorRequest::Edit(
                    ScenarioEdit::AddRoad(start, here),
                    format!("Laid a road from {start} to {here}"),
                ));
            }
            (Key::Char('x'), EditorTool::Road(start)) => {
                let start = std::mem::replace(start, here);
                return self.erase_road(scenario, start);
            }

            (Key::Enter, &mut EditorTool::Move(unit)) => {
                let edit = ScenarioEdit::Set(EntryRef(EntryList::Units, unit), vec![EntryValue::Hex(Some(here))]);
                return Some(EditorRequest::Edit(
                    edit,
                    format!("Moved {} to {here}", title(&scenario.placements[unit])),
                ));
            }
            (Key::Enter, EditorTool::Copy(settings, name)) => return Some(add_unit(settings, name, here)),
            (Key::Enter | Key::Char('m' | 'c' | 'x'), EditorTool::Look) => return self.act_on_hex(key, scenario),
            _ => {}
        }
        None
    }

    fn act_on_hex(&mut self, key: Key, scenario: &Scenario) -> Option<EditorRequest> {
        let unit = self.unit(scenario);
        let entry = unit.map(|unit| EntryRef(EntryList::Units, unit));
        match (key, unit, entry.or(self.place(scenario).map(|place| EntryRef(EntryList::Places, place)))) {
            (Key::Char('m'), Some(unit), _) => self.tool = EditorTool::Move(unit),
            (Key::Char('c'), Some(unit), _) => {
                let unit = &scenario.placements[unit];
                self.tool = EditorTool::Copy(settings_of(unit), unit.kind.name.clone());
            }
            (Key::Char('x'), _, Some(entry)) => return Some(remove(scenario, entry)),
            (Key::Enter, _, Some(entry)) => self.open_card(entry),
            _ => self.inform("There is no unit here: a adds one, p makes a place, t paints, r lays roads."),
        }
        None
    }

    fn open_place(&mut self, scenario: &Scenario) -> Option<EditorRequest> {
        let hex = self.map_view.cursor;
        let place = self.place(scenario);
        self.tool = EditorTool::Look;
        place.into_iter().for_each(|place| self.open_card(EntryRef(EntryList::Places, place)));
        let edit = ScenarioEdit::Add(EntryList::Places, vec![EntryValue::Hex(Some(hex))]);
        place.is_none().then(|| EditorRequest::Edit(edit, format!("Made a place on {hex}")))
    }

    /// Erases along the line from `start` to the cursor, or all round the cursor if they are one hex.
    fn erase_road(&mut self, scenario: &Scenario, start: Hex) -> Option<EditorRequest> {
        let here = self.map_view.cursor;
        let map = &scenario.map;
        let (mut links, place): (Vec<_>, _) = match start == here {
            true => (here.neighbours().map(|next| (here, next)).into(), format!("on {here}")),
            false => (Waypoints(vec![start, here]).links().collect(), format!("from {start} to {here}")),
        };
        links.retain(|&(a, b)| map.size().contains(a) && a.direction_to(b).is_some_and(|way| map.road_leads(a, way)));
        if links.is_empty() {
            self.inform(format!("There is no road {place}."));
            return None;
        }
        Some(EditorRequest::Edit(ScenarioEdit::RemoveRoad(links), format!("Erased the road {place}")))
    }
}

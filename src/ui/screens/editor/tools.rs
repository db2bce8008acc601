//! The editor's tools, and what keys do on its map.

use std::collections::BTreeSet;

use super::prompt::{EditorPrompt, PromptDialog};
use super::properties::{self, PropertiesScreen};
use super::{EditorRequest, EditorState, EditorTransition, picker};
use crate::content::edit::{EntryList, EntryRef, EntryValue, RouteKind, ScenarioEdit};
use crate::content::schema::{Id, Waypoints};
use crate::content::{Placement, Scenario};
use crate::grid::Hex;
use crate::ui::kit::screen::Transition;
use crate::ui::{Key, Keymap};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum EditorTool {
    #[default]
    Look,
    /// While it is down, the brush paints wherever the cursor goes.
    Brush { terrain: Id, down: bool },
    /// From this hex to the cursor.
    Route(RouteKind, Hex),
    /// Puts hexes into this area or takes them out. While it is down, it adds wherever the cursor goes.
    Area { id: Id, down: bool },
    /// Moves the unit with this index.
    Move(usize),
    /// Adds units with these settings, and this type name.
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

/// The keys for a copy of a unit: all but its name and its hex.
fn settings_of(scenario: &Scenario, index: usize) -> Vec<EntryValue> {
    let def = scenario.placements[index].def.clone();
    let mut settings = vec![
        EntryValue::Type(def.kind),
        EntryValue::Nation(def.nation),
        EntryValue::Strength(def.strength.map(u16::from)),
        EntryValue::Experience(def.experience),
        EntryValue::Entrenchment(def.entrenchment.into()),
        EntryValue::Transport(def.transport),
        EntryValue::Embarked(def.embarked),
        EntryValue::Arrives(def.arrives),
    ];
    let entry = EntryRef(EntryList::Units, index);
    settings.extend(properties::further_keys(EntryList::Units).map(|key| key.copied(scenario, entry)));
    settings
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
    let place = hexes_in_words(&hexes);
    let description = format!("Painted {} on {place}", scenario.catalog.terrain(terrain).name);
    Some(EditorRequest::Edit(ScenarioEdit::Paint(hexes, terrain), description))
}

fn hexes_in_words(hexes: &[Hex]) -> String {
    if let [hex] = hexes { hex.to_string() } else { format!("{} hexes", hexes.len()) }
}

pub fn add_to_area(id: &Id, hexes: Vec<Hex>) -> EditorRequest {
    let description = format!("Added {} to {id}", hexes_in_words(&hexes));
    EditorRequest::Edit(ScenarioEdit::AddToArea(id.clone(), hexes), description)
}

impl EditorState {
    pub(super) fn handle_map_key(&mut self, key: Key, scenario: &Scenario, keymap: &Keymap) -> EditorTransition {
        let here = self.map_view.cursor;
        if self.map_view.handle_key(key, scenario.map.size(), keymap) {
            return Transition::maybe_request(self.after_cursor_move(scenario, here));
        }
        let is_editing_key =
            matches!(key, Key::Char('t' | 'r' | 'w' | 'n' | 'A' | 'W' | 'p' | 'a' | 'm' | 'c' | 'x') | Key::Enter);
        if is_editing_key && self.problems.has_errors() {
            self.warn("This is the last good map: mend the errors in the file before editing it.");
            return Transition::stay();
        }
        match key {
            Key::Esc => self.put_tool_down(),
            Key::Tab => {
                let current = self.unit(scenario);
                self.chosen = self.units_here(scenario).map(|(index, _)| index).find(|&index| Some(index) > current);
            }
            Key::Char('r') => self.tool = EditorTool::Route(RouteKind::Road, here),
            Key::Char('w') => self.tool = EditorTool::Route(RouteKind::Railway, here),
            Key::Char('n') => {
                let label = (**scenario).map.labels.iter().find(|label| label.hex == here);
                return PromptDialog::open(
                    EditorPrompt::Label(here),
                    label.map(|label| label.name.clone()).unwrap_or_default(),
                );
            }
            Key::Char('W') => {
                let size = scenario.map.size();
                return PromptDialog::open(EditorPrompt::MapSize, format!("{}x{}", size.width, size.height));
            }
            Key::Char('A') => return Transition::open(picker::areas(scenario, here)),
            Key::Char('g') => return PromptDialog::open(EditorPrompt::GoTo, String::new()),
            Key::Char('l') => return Transition::open(picker::units(scenario)),
            Key::Char('t') => return Transition::open(picker::terrain(scenario, here)),
            Key::Char('a') => return Transition::open(picker::new_unit(scenario, here)),
            Key::Char('p') => return self.open_place(scenario),
            Key::Enter | Key::Char('m' | 'c' | 'x') if self.tool == EditorTool::Look => {
                return self.act_on_hex(key, scenario);
            }
            _ => return Transition::maybe_request(self.use_tool(key, scenario)),
        }
        Transition::stay()
    }

    /// A brush that is down paints the line that the cursor has moved along.
    fn after_cursor_move(&mut self, scenario: &Scenario, from: Hex) -> Option<EditorRequest> {
        let to = self.map_view.cursor;
        if to != from {
            self.chosen = None;
        }
        let line = from.line_to(to).into_iter().skip(1).filter(|&hex| scenario.map.size().contains(hex));
        match &self.tool {
            EditorTool::Brush { terrain, down: true } => paint(scenario, line.collect(), terrain),
            EditorTool::Area { id, down: true } => Some(add_to_area(id, line.collect())),
            _ => None,
        }
    }

    fn use_tool(&mut self, key: Key, scenario: &Scenario) -> Option<EditorRequest> {
        let here = self.map_view.cursor;
        match (&mut self.tool, key) {
            (EditorTool::Brush { terrain, .. }, Key::Enter) => paint(scenario, vec![here], terrain),
            (EditorTool::Brush { terrain, .. }, Key::Char('f')) => {
                paint(scenario, patch_around(scenario, here), terrain)
            }
            (EditorTool::Brush { terrain, .. }, Key::Char('c')) => {
                *terrain = scenario.terrain(here).id.clone();
                None
            }
            (EditorTool::Brush { terrain, down }, Key::Char(' ')) => {
                *down = !*down;
                if *down { paint(scenario, vec![here], terrain) } else { None }
            }
            (EditorTool::Area { id, .. }, Key::Enter) => Some(add_to_area(id, vec![here])),
            (EditorTool::Area { id, .. }, Key::Char('f')) => Some(add_to_area(id, patch_around(scenario, here))),
            (EditorTool::Area { id, down }, Key::Char(' ')) => {
                *down = !*down;
                if *down { Some(add_to_area(id, vec![here])) } else { None }
            }
            (EditorTool::Area { id, .. }, Key::Char('x')) => {
                let edit = ScenarioEdit::RemoveFromArea(id.clone(), vec![here]);
                Some(EditorRequest::Edit(edit, format!("Took {here} out of {id}")))
            }
            (EditorTool::Route(_, start), Key::Char(' ')) => {
                *start = here;
                None
            }
            (EditorTool::Route(kind, start), Key::Enter) => {
                let start = std::mem::replace(start, here);
                let edit = ScenarioEdit::AddRoute(*kind, start, here);
                Some(EditorRequest::Edit(edit, format!("Laid a {kind} from {start} to {here}")))
            }
            (&mut EditorTool::Route(kind, start), Key::Char('x')) => {
                self.tool = EditorTool::Route(kind, here);
                self.erase_route(scenario, kind, start)
            }
            (&mut EditorTool::Move(unit), Key::Enter) => {
                let edit = ScenarioEdit::Set(EntryRef(EntryList::Units, unit), vec![EntryValue::Hex(Some(here))]);
                Some(EditorRequest::Edit(edit, format!("Moved {} to {here}", title(&scenario.placements[unit]))))
            }
            (EditorTool::Copy(settings, name), Key::Enter) => Some(add_unit(settings, name, here)),
            _ => None,
        }
    }

    /// Moves, copies, removes or opens the unit under the cursor. Without a unit, it removes or opens the place.
    fn act_on_hex(&mut self, key: Key, scenario: &Scenario) -> EditorTransition {
        let unit = self.unit(scenario);
        let entry = match unit {
            Some(unit) => Some(EntryRef(EntryList::Units, unit)),
            None => self.place(scenario).map(|place| EntryRef(EntryList::Places, place)),
        };
        match (key, unit, entry) {
            (Key::Char('m'), Some(unit), _) => self.tool = EditorTool::Move(unit),
            (Key::Char('c'), Some(unit), _) => {
                self.tool = EditorTool::Copy(settings_of(scenario, unit), scenario.placements[unit].kind.name.clone());
            }
            (Key::Char('x'), _, Some(entry)) => return Transition::request(remove(scenario, entry)),
            (Key::Enter, _, Some(entry)) => return Transition::open(PropertiesScreen::new(entry)),
            _ => self.inform("There is no unit here: a adds one, p makes a place, t paints, r lays roads."),
        }
        Transition::stay()
    }

    /// Opens the place under the cursor, or makes one.
    fn open_place(&mut self, scenario: &Scenario) -> EditorTransition {
        self.tool = EditorTool::Look;
        if let Some(place) = self.place(scenario) {
            return Transition::open(PropertiesScreen::new(EntryRef(EntryList::Places, place)));
        }
        let hex = self.map_view.cursor;
        let edit = ScenarioEdit::Add(EntryList::Places, vec![EntryValue::Hex(Some(hex))]);
        Transition::request(EditorRequest::Edit(edit, format!("Made a place on {hex}")))
    }

    /// Erases along the line from `start` to the cursor, or all around the cursor if they are the same hex.
    fn erase_route(&mut self, scenario: &Scenario, kind: RouteKind, start: Hex) -> Option<EditorRequest> {
        let here = self.map_view.cursor;
        let (mut links, place): (Vec<_>, _) = if start == here {
            (here.neighbours().map(|next| (here, next)).into(), format!("on {here}"))
        } else {
            (Waypoints(vec![start, here]).links().collect(), format!("from {start} to {here}"))
        };
        links.retain(|&(from, to)| kind.joins(scenario, from, to));
        if links.is_empty() {
            self.inform(format!("There is no {kind} {place}."));
            return None;
        }
        Some(EditorRequest::Edit(ScenarioEdit::RemoveRoute(kind, links), format!("Erased the {kind} {place}")))
    }
}

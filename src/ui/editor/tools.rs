//! What keys do on the map.

use std::collections::BTreeSet;

use super::popup::{Popup, Prompt};
use super::{Editor, Request, picker};
use crate::content::edit::{Edit, Entry, List, Setting};
use crate::content::schema::{Id, Route};
use crate::content::{Placement, Scenario};
use crate::grid::Hex;
use crate::ui::Key;
use crate::ui::widgets::Field;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Look,
    /// While it is down, the brush paints wherever the cursor goes.
    Brush { terrain: Id, down: bool },
    /// From this hex to the cursor.
    Road(Hex),
    /// Carries a unit.
    Move(usize),
    /// Sets down units with these settings.
    Copy(Vec<Setting>, String),
}

pub fn title(unit: &Placement) -> &str {
    unit.def.name.as_deref().unwrap_or(&unit.kind.name)
}

pub fn remove(scenario: &Scenario, entry: Entry) -> Request {
    let what = match entry {
        Entry(List::Units, index) => title(&scenario.placements[index]).into(),
        Entry(List::Places, index) => format!("the place on {}", scenario.places[index].hex),
    };
    Request::Edit(Edit::Remove(entry), format!("Removed {what}"))
}

pub fn add_unit(settings: &[Setting], name: &str, hex: Hex) -> Request {
    let mut settings = settings.to_vec();
    settings.insert(1, Setting::Hex(Some(hex)));
    Request::Edit(Edit::Add(List::Units, settings), format!("Added {name} on {hex}"))
}

fn likeness(unit: &Placement) -> Vec<Setting> {
    let def = unit.def.clone();
    vec![
        Setting::Type(def.kind),
        Setting::Nation(def.nation),
        Setting::Strength(def.strength.map(u16::from)),
        Setting::Experience(def.experience),
        Setting::Entrenchment(def.entrenchment.into()),
        Setting::Transport(def.transport),
        Setting::Embarked(def.embarked),
        Setting::Arrives(def.arrives),
    ]
}

/// The hexes of one terrain that join up with `start`.
fn patch_around(scenario: &Scenario, start: Hex) -> Vec<Hex> {
    let (terrain, mut found, mut waiting) = (&scenario.map.terrain, BTreeSet::from([start]), vec![start]);
    while let Some(hex) = waiting.pop() {
        waiting
            .extend(terrain.size().around(hex).filter(|&next| terrain[next] == terrain[start] && found.insert(next)));
    }
    found.into_iter().collect()
}

fn paint(scenario: &Scenario, hexes: Vec<Hex>, terrain: &Id) -> Option<Request> {
    let terrain = scenario.catalog.terrain_named(terrain.as_str())?;
    let place = if let [hex] = hexes[..] { hex.to_string() } else { format!("{} hexes", hexes.len()) };
    let deed = format!("Painted {} on {place}", scenario.catalog.terrain(terrain).name);
    Some(Request::Edit(Edit::Paint(hexes, terrain), deed))
}

impl Editor {
    pub(super) fn work(&mut self, key: Key, scenario: &Scenario) -> Option<Request> {
        let here = self.board.cursor;
        if self.board.steer(key, scenario.map.size()) {
            let (size, there) = (scenario.map.size(), self.board.cursor);
            self.chosen = self.chosen.filter(|_| here == there);
            let Tool::Brush { terrain, down: true } = &self.tool else { return None };
            let stroke: Vec<Hex> = here.line_to(there).into_iter().skip(1).filter(|&hex| size.contains(hex)).collect();
            return paint(scenario, stroke, terrain);
        }
        match (key, &mut self.tool) {
            (Key::Esc, _) => (self.tool, self.chosen) = (Tool::Look, None),
            (Key::Char('g'), _) => self.popups.push(Popup::Prompt(Prompt::GoTo, Field::default())),
            (Key::Char('l'), _) => self.popups.push(Popup::Picker(picker::units(scenario))),
            (Key::Tab, _) => {
                let current = self.unit(scenario);
                self.chosen = self.units_here(scenario).map(|(index, _)| index).find(|&index| Some(index) > current);
            }
            (Key::Char('t' | 'r' | 'p' | 'a' | 'm' | 'c' | 'x') | Key::Enter, _) if self.problems.has_errors() => {
                self.warn("This is the last good map: mend the errors in the file before editing it.");
            }
            (Key::Char('t'), _) => self.popups.push(Popup::Picker(picker::terrain(scenario, here))),
            (Key::Char('r'), _) | (Key::Char(' '), Tool::Road(_)) => self.tool = Tool::Road(here),
            (Key::Char('a'), _) => self.popups.push(Popup::Picker(picker::new_unit(scenario, here))),
            (Key::Char('p'), _) => return self.open_place(scenario),

            (Key::Enter, Tool::Brush { terrain, .. }) => return paint(scenario, vec![here], terrain),
            (Key::Char('f'), Tool::Brush { terrain, .. }) => {
                return paint(scenario, patch_around(scenario, here), terrain);
            }
            (Key::Char('c'), Tool::Brush { terrain, .. }) => *terrain = scenario.terrain(here).id.clone(),
            (Key::Char(' '), Tool::Brush { terrain, down }) => {
                *down = !*down;
                return paint(scenario, vec![here], terrain).filter(|_| *down);
            }

            (Key::Enter, Tool::Road(start)) => {
                let start = std::mem::replace(start, here);
                return Some(Request::Edit(Edit::LayRoad(start, here), format!("Laid a road from {start} to {here}")));
            }
            (Key::Char('x'), Tool::Road(start)) => {
                let start = std::mem::replace(start, here);
                return self.lift_road(scenario, start);
            }

            (Key::Enter, &mut Tool::Move(unit)) => {
                let edit = Edit::Set(Entry(List::Units, unit), vec![Setting::Hex(Some(here))]);
                return Some(Request::Edit(edit, format!("Moved {} to {here}", title(&scenario.placements[unit]))));
            }
            (Key::Enter, Tool::Copy(settings, name)) => return Some(add_unit(settings, name, here)),
            (Key::Enter | Key::Char('m' | 'c' | 'x'), Tool::Look) => return self.act_on_hex(key, scenario),
            _ => {}
        }
        None
    }

    fn act_on_hex(&mut self, key: Key, scenario: &Scenario) -> Option<Request> {
        let unit = self.unit(scenario);
        let entry = unit.map(|unit| Entry(List::Units, unit));
        match (key, unit, entry.or(self.place(scenario).map(|place| Entry(List::Places, place)))) {
            (Key::Char('m'), Some(unit), _) => self.tool = Tool::Move(unit),
            (Key::Char('c'), Some(unit), _) => {
                let unit = &scenario.placements[unit];
                self.tool = Tool::Copy(likeness(unit), unit.kind.name.clone());
            }
            (Key::Char('x'), _, Some(entry)) => return Some(remove(scenario, entry)),
            (Key::Enter, _, Some(entry)) => self.open_card(entry),
            _ => self.say("There is no unit here: a adds one, p makes a place, t paints, r lays roads."),
        }
        None
    }

    fn open_place(&mut self, scenario: &Scenario) -> Option<Request> {
        let (hex, place) = (self.board.cursor, self.place(scenario));
        self.tool = Tool::Look;
        place.into_iter().for_each(|place| self.open_card(Entry(List::Places, place)));
        let edit = Edit::Add(List::Places, vec![Setting::Hex(Some(hex))]);
        place.is_none().then(|| Request::Edit(edit, format!("Made a place on {hex}")))
    }

    /// Erases along the line from `start` to the cursor, or all round the cursor if they are one hex.
    fn lift_road(&mut self, scenario: &Scenario, start: Hex) -> Option<Request> {
        let (here, map) = (self.board.cursor, &scenario.map);
        let (mut links, place): (Vec<_>, _) = match start == here {
            true => (here.neighbours().map(|next| (here, next)).into(), format!("on {here}")),
            false => (Route(vec![start, here]).links().collect(), format!("from {start} to {here}")),
        };
        links.retain(|&(a, b)| map.size().contains(a) && a.direction_to(b).is_some_and(|way| map.road_leads(a, way)));
        if links.is_empty() {
            self.say(format!("There is no road {place}."));
            return None;
        }
        Some(Request::Edit(Edit::LiftRoad(links), format!("Erased the road {place}")))
    }
}

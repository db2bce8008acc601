//! The properties of a unit or a place, with a line for each that can be changed.

use super::prompt::{EditorPrompt, PromptDialog};
use super::{EditorRequest, EditorState, EditorTransition, picker, tools};
use crate::content::edit::{EntryKey, EntryList, EntryRef, EntryValue, ScenarioEdit};
use crate::content::schema::{Domain, Id};
use crate::content::{Scenario, UnitType};
use crate::game::Strength;
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::screen::{Backdrop, Screen, Transition};
use crate::ui::kit::widgets::ListCursor;
use crate::ui::{Canvas, Key, UiContext};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Property {
    Type,
    Name,
    Nation,
    Owner,
    Objective,
    Strength,
    Experience,
    Entrenchment,
    Transport,
    Aboard,
    Arrives,
    Hex,
    /// A key that is typed as in the file.
    Further(EntryKey),
}

#[derive(Clone, Copy)]
pub struct PropertiesScreen {
    pub entry: EntryRef,
    pub cursor: ListCursor,
    /// The second page is on show, with the keys that the first lacks.
    shows_further_keys: bool,
}

/// The keys that no other `Property` stands for.
pub fn further_keys(list: EntryList) -> impl Iterator<Item = EntryKey> {
    const FIRST_PAGE: [&str; 11] = [
        "type",
        "name",
        "nation",
        "objective",
        "strength",
        "experience",
        "entrenchment",
        "transport",
        "embarked",
        "arrives",
        "hex",
    ];
    EntryKey::all(list).filter(|key| !FIRST_PAGE.contains(&key.name))
}

pub fn nation_name<'a>(scenario: &'a Scenario, id: &Id) -> &'a str {
    scenario.catalog.nation_named(id.as_str()).map_or("", |nation| &scenario.catalog.nation(nation).1.name)
}

pub fn set(entry: EntryRef, property: Property, settings: Vec<EntryValue>, value: &str) -> EditorRequest {
    EditorRequest::Edit(ScenarioEdit::Set(entry, settings), format!("{}: {value}", property.title()))
}

impl Property {
    pub fn title(self) -> String {
        if let Self::Further(key) = self { key.name.into() } else { self.to_string() }
    }

    fn is_flag(self) -> bool {
        self == Self::Objective || matches!(self, Self::Further(key) if key.is_flag())
    }

    /// What it means to leave it blank.
    pub fn blank(self) -> &'static str {
        match self {
            Self::Arrives => "at the start",
            Self::Hex => "in reserve",
            Self::Owner => "nobody",
            Self::Strength => "full",
            Self::Further(_) => "left out",
            _ => "none",
        }
    }

    /// The request for a value that was typed, or what is wrong with it.
    pub fn typed(self, entry: EntryRef, text: &str) -> Result<EditorRequest, String> {
        let given = Some(text.trim()).filter(|text| !text.is_empty());
        let number = || given.map(str::parse).transpose().map_err(|_| format!("{self} is a whole number."));
        let settings = match self {
            Self::Strength => {
                vec![EntryValue::Strength(number()?.filter(|&points| points != u16::from(Strength::FULL.points())))]
            }
            Self::Experience => vec![EntryValue::Experience(number()?.unwrap_or(0))],
            Self::Entrenchment => vec![EntryValue::Entrenchment(number()?.unwrap_or(0))],
            Self::Arrives => vec![EntryValue::Arrives(number()?.filter(|&turn| turn > 0))],
            Self::Objective => vec![EntryValue::Objective(given == Some("yes"))],
            Self::Hex if given.is_none() => vec![EntryValue::Hex(None), EntryValue::Arrives(None)],
            Self::Hex => vec![EntryValue::Hex(Some(text.parse()?))],
            Self::Further(key) => vec![key.typed(text)],
            _ => vec![EntryValue::Name(text.trim().into())],
        };
        Ok(set(entry, self, settings, given.unwrap_or(self.blank())))
    }

    /// The value one step up or down from `value`. `None` if the property does not go by steps.
    pub fn stepped(self, value: &str, up: bool) -> Option<String> {
        let step = match self {
            Self::Objective => return Some(if value == "yes" { "no" } else { "yes" }.into()),
            Self::Further(key) if key.is_flag() => return Some(if value.is_empty() { "true" } else { "" }.into()),
            Self::Strength | Self::Entrenchment | Self::Arrives => 1,
            Self::Experience => 50,
            _ => return None,
        };
        Some(value.parse().unwrap_or(0u16).saturating_add_signed(if up { step } else { -step }).to_string())
    }
}

impl PropertiesScreen {
    /// Each property, with its value as it would be typed.
    pub fn properties(self, scenario: &Scenario) -> Vec<(Property, String)> {
        if self.shows_further_keys {
            return further_keys(self.entry.0)
                .map(|key| (Property::Further(key), key.text(scenario, self.entry)))
                .collect();
        }
        let EntryRef(EntryList::Units, index) = self.entry else {
            let place = &scenario.places[self.entry.1];
            return vec![
                (Property::Name, place.name.clone()),
                (Property::Owner, place.nation.as_ref().map_or("", |id| nation_name(scenario, id)).into()),
                (Property::Objective, if place.objective { "yes" } else { "no" }.into()),
            ];
        };
        let unit = &scenario.placements[index];
        let def = &scenario.units[index];
        let name = |kind: Option<&UnitType>| kind.map(|kind| kind.name.clone()).unwrap_or_default();
        let nation = format!("{} ({})", scenario.catalog.nation(unit.nation).1.name, scenario.side(unit.side).name);
        let mut properties = vec![
            (Property::Type, unit.kind.name.clone()),
            (Property::Name, def.name.clone().unwrap_or_default()),
            (Property::Nation, nation),
            (Property::Strength, def.strength.unwrap_or(Strength::FULL.points()).to_string()),
            (Property::Experience, def.experience.to_string()),
            (Property::Entrenchment, def.entrenchment.to_string()),
            (Property::Transport, name(unit.transport.as_deref())),
            (Property::Aboard, name(unit.embarked.as_deref())),
            (Property::Arrives, def.arrives.map(|turn| turn.to_string()).unwrap_or_default()),
            (Property::Hex, def.hex.map(String::from).unwrap_or_default()),
        ];
        let rides = unit.kind.class.domain() == Domain::Land;
        properties.retain(|(property, _)| rides || !matches!(property, Property::Transport | Property::Aboard));
        properties
    }

    pub fn chosen(self, scenario: &Scenario) -> (Property, String) {
        let mut properties = self.properties(scenario);
        properties.swap_remove(self.cursor.0.min(properties.len() - 1))
    }

    pub fn new(entry: EntryRef) -> Self {
        Self { entry, cursor: ListCursor(0), shows_further_keys: false }
    }

    /// Requests the next value up or down, if the property goes by steps.
    fn step(self, property: Property, value: &str, up: bool) -> EditorTransition {
        let stepped = property.stepped(value, up);
        Transition::maybe_request(stepped.and_then(|text| property.typed(self.entry, &text).ok()))
    }

    /// Opens the list of the property's choices, or else a prompt for its value.
    fn ask_for_value(self, scenario: &Scenario, property: Property, value: String) -> EditorTransition {
        if let Some(picker) = picker::options(scenario, self.entry, property) {
            return Transition::open(picker);
        }
        // A number is quicker to type again than to edit.
        let text = if matches!(property, Property::Name | Property::Hex | Property::Further(_)) {
            value
        } else {
            String::new()
        };
        PromptDialog::open(EditorPrompt::Value(self.entry, property), text)
    }
}

impl Screen<EditorState> for PropertiesScreen {
    fn handle_key(&mut self, key: Key, state: &mut EditorState, _: &UiContext) -> EditorTransition {
        let Some(scenario) = state.scenario() else { return Transition::close() };
        let (property, value) = self.chosen(&scenario);
        match key {
            Key::Esc => Transition::close(),
            Key::Char('x') => Transition::request(tools::remove(&scenario, self.entry)),
            Key::Left | Key::Right => self.step(property, &value, key == Key::Right),
            Key::Tab => {
                *self = Self { shows_further_keys: !self.shows_further_keys, ..Self::new(self.entry) };
                Transition::stay()
            }
            Key::Enter if property.is_flag() => self.step(property, &value, true),
            Key::Enter => self.ask_for_value(&scenario, property, value),
            _ => {
                self.cursor.handle_key(key, self.properties(&scenario).len());
                Transition::stay()
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut EditorState) {
        let Some(view) = &state.view else { return };
        let scenario = &*view.scenario;
        let mut page = Page::new(44);
        let (chosen, _) = self.chosen(scenario);
        for (property, value) in self.properties(scenario) {
            let row = Row::new().faint(format!("{:<14}", property.title()));
            let row = match property {
                _ if value.is_empty() => row.faint(property.blank()),
                Property::Arrives => row.text(format!("on turn {value}")),
                _ => row.text(fit(&value, 29)),
            };
            page.row(row.list_item(property == chosen));
        }
        let title = match self.entry {
            EntryRef(EntryList::Units, index) => format!("Unit {}", index + 1),
            EntryRef(EntryList::Places, index) => format!("The place on {}", scenario.places[index].hex),
        };
        canvas.dialog(&title, &page);
        let mut hints = vec![("↑↓", "choose"), ("Enter", "change")];
        hints.extend(chosen.stepped("", true).map(|_| ("←→", "step")));
        hints.push(("Tab", if self.shows_further_keys { "main keys" } else { "more keys" }));
        hints.extend([("x", "remove"), ("Esc", "done")]);
        canvas.hints(&hints);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Previous
    }
}

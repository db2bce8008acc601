//! Whatever lies over the map and takes the keys.

use super::picker::{self, PickerItem, SearchPicker};
use super::properties::{PropertiesScreen, Property};
use super::tools::{self, EditorTool};
use super::{EditorRequest, EditorScreen, help};
use crate::content::edit::EntryRef;
use crate::content::{Diagnostics, Scenario};
use crate::grid::Hex;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::{ListCursor, Scroll, TextInput};
use crate::ui::{Canvas, Input, Key};

pub enum EditorPopup {
    Help(Scroll),
    Problems(Scroll),
    Question(EditorQuestion),
    Prompt(EditorPrompt, TextInput),
    Picker(SearchPicker),
    Card(PropertiesScreen),
}

#[derive(Clone, Copy)]
pub enum EditorQuestion {
    Leave,
    Conflict,
}

#[derive(Clone, Copy)]
pub enum EditorPrompt {
    FileName { leave: bool },
    GoTo,
    Value(EntryRef, Property),
}

impl EditorQuestion {
    /// Its title, its text, and each answer's key and meaning.
    fn wording(self) -> (&'static str, &'static str, &'static [(&'static str, &'static str)]) {
        match self {
            Self::Leave => (
                "Unsaved edits",
                "Your edits are not in the file yet.",
                &[("s", "save and leave"), ("d", "discard them and leave"), ("Esc", "stay")],
            ),
            Self::Conflict => (
                "The file has changed on disk",
                "Something else saved it while you had edits here. Undo takes back either of the first two answers.",
                &[("o", "overwrite it"), ("r", "reload it"), ("S", "save under another name"), ("Esc", "decide later")],
            ),
        }
    }
}

impl EditorPopup {
    /// Whether it still makes sense once the scenario has changed under it.
    pub fn is_about_the_file(&self) -> bool {
        matches!(
            self,
            Self::Help(_) | Self::Problems(_) | Self::Question(_) | Self::Prompt(EditorPrompt::FileName { .. }, _)
        )
    }

    pub fn fills_screen(&self) -> bool {
        matches!(self, Self::Help(_) | Self::Problems(_) | Self::Picker(_))
    }

    pub fn draw(&mut self, canvas: &mut Canvas, scenario: Option<&Scenario>, problems: &Diagnostics) {
        match self {
            Self::Help(scroll) => scroll.draw(canvas, "Editor help", help::write),
            Self::Problems(scroll) => scroll.draw(canvas, "Problems", |page| help::write_problems(page, problems)),
            Self::Picker(picker) => picker.draw(canvas),
            Self::Card(card) => scenario.into_iter().for_each(|scenario| card.draw(canvas, scenario)),
            Self::Question(question) => {
                let mut page = Page::new(50);
                let (title, text, answers) = question.wording();
                page.text(text);
                page.gap();
                for (key, meaning) in answers {
                    page.row(Row::new().coloured(*key, theme::ACCENT).pad_to(5).text(*meaning));
                }
                canvas.dialog(title, &page);
                canvas.hints(answers);
            }
            Self::Prompt(prompt, field) => {
                let (title, note): (String, String) = match prompt {
                    EditorPrompt::FileName { .. } => ("Save as".into(), "A new file's name, or its path.".into()),
                    EditorPrompt::GoTo => ("Go to".into(), "A hex, as column,row.".into()),
                    EditorPrompt::Value(_, line) => (line.to_string(), format!("Blank means {}.", line.blank())),
                };

                let row = field.row(74);
                let mut page = Page::new((row.width() as u16).max(34));
                page.row(row);
                page.note(note);
                canvas.dialog(&title, &page);
                canvas.hints(&[("Enter", "accept"), ("Ctrl-U", "clear"), ("Esc", "back")]);
            }
        }
    }
}

impl EditorScreen {
    pub(super) fn open_card(&mut self, entry: EntryRef) {
        self.popups.push(EditorPopup::Card(PropertiesScreen { entry, choice: ListCursor(0) }));
    }

    pub(super) fn ask_for_file_name(&mut self, leave: bool) {
        self.popups.push(EditorPopup::Prompt(
            EditorPrompt::FileName { leave },
            TextInput::new(format!("my_{}", self.file_status.file)),
        ));
    }

    /// Gives input to a popup that has been taken off the top, and puts it back unless it is done.
    pub(super) fn answer(&mut self, mut popup: EditorPopup, input: &Input) -> Option<EditorRequest> {
        let key = input.key();
        match (&mut popup, key) {
            (_, Some(Key::Esc)) => return None,
            (EditorPopup::Help(scroll) | EditorPopup::Problems(scroll), Some(key)) => {
                scroll.handle_key(key).then_some(())?
            }
            (EditorPopup::Question(EditorQuestion::Leave), Some(Key::Char('s'))) => return self.save(true),
            (EditorPopup::Question(EditorQuestion::Leave), Some(Key::Char('d'))) => {
                return Some(EditorRequest::Leave { discard: true });
            }
            (EditorPopup::Question(EditorQuestion::Conflict), Some(Key::Char('o'))) => {
                return Some(EditorRequest::Save { overwrite: true, leave: false });
            }
            (EditorPopup::Question(EditorQuestion::Conflict), Some(Key::Char('r'))) => {
                return Some(EditorRequest::Reload);
            }
            (EditorPopup::Question(EditorQuestion::Conflict), Some(Key::Char('S'))) => {
                self.ask_for_file_name(false);
                return None;
            }
            (EditorPopup::Prompt(prompt, field), Some(Key::Enter)) => match self.accept(*prompt, field.text().trim()) {
                Ok(request) => return request,
                Err(reason) => self.warn(reason),
            },
            (EditorPopup::Prompt(_, field), _) => field.edit(input),
            (EditorPopup::Picker(picker), Some(Key::Enter)) => {
                if let Some(pick) = picker.chosen() {
                    return self.take(pick);
                }
            }
            (EditorPopup::Picker(picker), _) => picker.handle(input),
            (EditorPopup::Card(card), Some(key)) => return self.fill_in(*card, key),
            _ => {}
        }
        self.popups.push(popup);
        None
    }

    fn accept(&mut self, prompt: EditorPrompt, text: &str) -> Result<Option<EditorRequest>, String> {
        match prompt {
            EditorPrompt::FileName { .. } if text.is_empty() => Err("Type a name for the file.".into()),
            EditorPrompt::FileName { leave } => Ok(Some(EditorRequest::SaveAs { name: text.into(), leave })),
            EditorPrompt::Value(entry, line) => line.typed(entry, text).map(Some),
            EditorPrompt::GoTo => {
                let hex: Hex = text.parse()?;
                self.view.as_ref().filter(|view| view.size().contains(hex)).ok_or(format!("{hex} is off the map."))?;
                (self.map_view.cursor, self.chosen) = (hex, None);
                Ok(None)
            }
        }
    }

    fn take(&mut self, pick: PickerItem) -> Option<EditorRequest> {
        let scenario = self.scenario()?;
        self.tool = EditorTool::Look;
        match pick {
            PickerItem::Request(request) => return Some(request),
            PickerItem::Terrain(terrain) => self.tool = EditorTool::Brush { terrain, down: false },
            PickerItem::Unit(index) => {
                self.chosen = Some(index);
                self.map_view.cursor = scenario.units[index].hex.unwrap_or(self.map_view.cursor);
            }
        }
        None
    }

    fn fill_in(&mut self, mut card: PropertiesScreen, key: Key) -> Option<EditorRequest> {
        let scenario = self.scenario()?;
        let entry = card.entry;
        let (line, value) = card.chosen(&scenario);
        card.choice.handle_key(key, card.properties(&scenario).len());
        self.popups.push(EditorPopup::Card(card));
        match key {
            Key::Char('x') => return Some(tools::remove(&scenario, entry)),
            Key::Left | Key::Right => return line.typed(entry, &line.stepped(&value, key == Key::Right)?).ok(),
            Key::Enter if line == Property::Objective => return line.typed(entry, &line.stepped(&value, true)?).ok(),
            Key::Enter => {
                // A number is quicker typed afresh than mended.
                let start =
                    TextInput::new(if matches!(line, Property::Name | Property::Hex) { value } else { String::new() });
                let options = picker::options(&scenario, entry, line);
                self.popups.push(
                    options.map_or(EditorPopup::Prompt(EditorPrompt::Value(entry, line), start), EditorPopup::Picker),
                );
            }
            _ => {}
        }
        None
    }
}

//! Whatever lies over the map and takes the keys.

use super::card::{Card, Line};
use super::picker::{self, Pick, Picker};
use super::tools::{self, Tool};
use super::{Editor, Request, help};
use crate::content::edit::Entry;
use crate::content::{Problems, Scenario};
use crate::grid::Hex;
use crate::ui::page::{Page, Row};
use crate::ui::widgets::{Choice, Field, Scroll};
use crate::ui::{Input, Key, Screen, theme};

pub enum Popup {
    Help(Scroll),
    Problems(Scroll),
    Question(Question),
    Prompt(Prompt, Field),
    Picker(Picker),
    Card(Card),
}

#[derive(Clone, Copy)]
pub enum Question {
    Leave,
    Conflict,
}

#[derive(Clone, Copy)]
pub enum Prompt {
    FileName { leave: bool },
    GoTo,
    Value(Entry, Line),
}

impl Question {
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

impl Popup {
    /// Whether it still makes sense once the scenario has changed under it.
    pub fn is_about_the_file(&self) -> bool {
        matches!(self, Self::Help(_) | Self::Problems(_) | Self::Question(_) | Self::Prompt(Prompt::FileName { .. }, _))
    }

    pub fn fills_screen(&self) -> bool {
        matches!(self, Self::Help(_) | Self::Problems(_) | Self::Picker(_))
    }

    pub fn draw(&mut self, screen: &mut Screen, scenario: Option<&Scenario>, problems: &Problems) {
        match self {
            Self::Help(scroll) => scroll.draw(screen, "Editor help", help::write),
            Self::Problems(scroll) => scroll.draw(screen, "Problems", |page| help::problems(page, problems)),
            Self::Picker(picker) => picker.draw(screen),
            Self::Card(card) => scenario.into_iter().for_each(|scenario| card.draw(screen, scenario)),
            Self::Question(question) => {
                let (mut page, (title, text, answers)) = (Page::new(50), question.wording());
                page.text(text);
                page.gap();
                for (key, meaning) in answers {
                    page.row(Row::new().ink(*key, theme::ACCENT).tab(5).text(*meaning));
                }
                screen.dialog(title, &page);
                screen.hints(answers);
            }
            Self::Prompt(prompt, field) => {
                let (title, note): (String, String) = match prompt {
                    Prompt::FileName { .. } => ("Save as".into(), "A new file's name, or its path.".into()),
                    Prompt::GoTo => ("Go to".into(), "A hex, as column,row.".into()),
                    Prompt::Value(_, line) => (line.to_string(), format!("Blank means {}.", line.blank())),
                };

                let row = field.row(74);
                let mut page = Page::new((row.width() as u16).max(34));
                page.row(row);
                page.note(note);
                screen.dialog(&title, &page);
                screen.hints(&[("Enter", "accept"), ("Ctrl-U", "clear"), ("Esc", "back")]);
            }
        }
    }
}

impl Editor {
    pub(super) fn open_card(&mut self, entry: Entry) {
        self.popups.push(Popup::Card(Card { entry, choice: Choice(0) }));
    }

    pub(super) fn ask_for_file_name(&mut self, leave: bool) {
        self.popups.push(Popup::Prompt(Prompt::FileName { leave }, Field::new(format!("my_{}", self.standing.file))));
    }

    /// Gives input to a popup that has been taken off the top, and puts it back unless it is done.
    pub(super) fn answer(&mut self, mut popup: Popup, input: &Input) -> Option<Request> {
        let key = input.key();
        match (&mut popup, key) {
            (_, Some(Key::Esc)) => return None,
            (Popup::Help(scroll) | Popup::Problems(scroll), Some(key)) => scroll.steer(key).then_some(())?,
            (Popup::Question(Question::Leave), Some(Key::Char('s'))) => return self.save(true),
            (Popup::Question(Question::Leave), Some(Key::Char('d'))) => return Some(Request::Leave { discard: true }),
            (Popup::Question(Question::Conflict), Some(Key::Char('o'))) => {
                return Some(Request::Save { overwrite: true, leave: false });
            }
            (Popup::Question(Question::Conflict), Some(Key::Char('r'))) => return Some(Request::Reload),
            (Popup::Question(Question::Conflict), Some(Key::Char('S'))) => {
                self.ask_for_file_name(false);
                return None;
            }
            (Popup::Prompt(prompt, field), Some(Key::Enter)) => match self.accept(*prompt, field.text().trim()) {
                Ok(request) => return request,
                Err(reason) => self.warn(reason),
            },
            (Popup::Prompt(_, field), _) => field.edit(input),
            (Popup::Picker(picker), Some(Key::Enter)) => {
                if let Some(pick) = picker.chosen() {
                    return self.take(pick);
                }
            }
            (Popup::Picker(picker), _) => picker.handle(input),
            (Popup::Card(card), Some(key)) => return self.fill_in(*card, key),
            _ => {}
        }
        self.popups.push(popup);
        None
    }

    fn accept(&mut self, prompt: Prompt, text: &str) -> Result<Option<Request>, String> {
        match prompt {
            Prompt::FileName { .. } if text.is_empty() => Err("Type a name for the file.".into()),
            Prompt::FileName { leave } => Ok(Some(Request::SaveAs { name: text.into(), leave })),
            Prompt::Value(entry, line) => line.typed(entry, text).map(Some),
            Prompt::GoTo => {
                let hex: Hex = text.parse()?;
                self.view.as_ref().filter(|view| view.size().contains(hex)).ok_or(format!("{hex} is off the map."))?;
                (self.board.cursor, self.chosen) = (hex, None);
                Ok(None)
            }
        }
    }

    fn take(&mut self, pick: Pick) -> Option<Request> {
        let scenario = self.scenario()?;
        self.tool = Tool::Look;
        match pick {
            Pick::Request(request) => return Some(request),
            Pick::Terrain(terrain) => self.tool = Tool::Brush { terrain, down: false },
            Pick::Unit(index) => {
                self.chosen = Some(index);
                self.board.cursor = scenario.units[index].hex.unwrap_or(self.board.cursor);
            }
        }
        None
    }

    fn fill_in(&mut self, mut card: Card, key: Key) -> Option<Request> {
        let scenario = self.scenario()?;
        let (entry, (line, value)) = (card.entry, card.chosen(&scenario));
        card.choice.steer(key, card.lines(&scenario).len());
        self.popups.push(Popup::Card(card));
        match key {
            Key::Char('x') => return Some(tools::remove(&scenario, entry)),
            Key::Left | Key::Right => return line.typed(entry, &line.stepped(&value, key == Key::Right)?).ok(),
            Key::Enter if line == Line::Objective => return line.typed(entry, &line.stepped(&value, true)?).ok(),
            Key::Enter => {
                // A number is quicker typed afresh than mended.
                let start = Field::new(if matches!(line, Line::Name | Line::Hex) { value } else { String::new() });
                let options = picker::options(&scenario, entry, line);
                self.popups.push(options.map_or(Popup::Prompt(Prompt::Value(entry, line), start), Popup::Picker));
            }
            _ => {}
        }
        None
    }
}

//! The dialog in which a name, a hex, a size or a property's value is typed.

use super::properties::Property;
use super::tools::{self, EditorTool};
use super::{EditorRequest, EditorState, EditorTransition};
use crate::content::edit::{EntryRef, Resizing, ScenarioEdit};
use crate::grid::Hex;
use crate::ui::kit::page::Page;
use crate::ui::kit::screen::{Backdrop, Screen, Transition};
use crate::ui::kit::text_input::TextInput;
use crate::ui::{Canvas, Key, UiContext};

const SIZE_NOTE: &str = "Columns and rows, as in 30x20. The right and bottom edges move. \
    To grow on the other edges, write 30x20 left 2 top 1; a negative number cuts there.";

#[derive(Clone, Copy)]
pub enum EditorPrompt {
    FileName { leave: bool },
    GoTo,
    Label(Hex),
    MapSize,
    AreaId,
    Value(EntryRef, Property),
}

pub struct PromptDialog {
    prompt: EditorPrompt,
    input: TextInput,
}

impl PromptDialog {
    pub fn open(prompt: EditorPrompt, text: String) -> EditorTransition {
        Transition::open(Self { prompt, input: TextInput::new(text) })
    }

    /// Whether it stops making sense when the scenario changes.
    pub fn is_about_scenario(&self) -> bool {
        !matches!(self.prompt, EditorPrompt::FileName { .. })
    }

    /// Acts on the text, or says what is wrong with it.
    fn accept(&self, state: &mut EditorState) -> Result<Option<EditorRequest>, String> {
        let text = self.input.text().trim();
        match self.prompt {
            EditorPrompt::FileName { .. } if text.is_empty() => Err("Type a name for the file.".into()),
            EditorPrompt::FileName { leave } => Ok(Some(EditorRequest::SaveAs { name: text.into(), leave })),
            EditorPrompt::Value(entry, property) => property.typed(entry, text).map(Some),
            EditorPrompt::Label(hex) => {
                let description =
                    if text.is_empty() { format!("Removed the label on {hex}") } else { format!("Labelled {hex}") };
                Ok(Some(EditorRequest::Edit(ScenarioEdit::Label(hex, text.into()), description)))
            }
            EditorPrompt::MapSize => {
                let resizing: Resizing = text.parse()?;
                let description = format!("Made the map {}x{}", resizing.size.width, resizing.size.height);
                Ok(Some(EditorRequest::Edit(ScenarioEdit::Resize(resizing), description)))
            }
            EditorPrompt::AreaId => {
                let id = text.replace(' ', "_").parse()?;
                let request = tools::add_to_area(&id, vec![state.map_view.cursor]);
                state.tool = EditorTool::Area { id, down: false };
                Ok(Some(request))
            }
            EditorPrompt::GoTo => {
                let hex: Hex = text.parse()?;
                if !state.view.as_ref().is_some_and(|view| view.size().contains(hex)) {
                    return Err(format!("{hex} is off the map."));
                }
                state.map_view.cursor = hex;
                state.chosen = None;
                Ok(None)
            }
        }
    }
}

impl Screen<EditorState> for PromptDialog {
    fn handle_key(&mut self, key: Key, state: &mut EditorState, _: &UiContext) -> EditorTransition {
        match key {
            Key::Esc => return Transition::close(),
            Key::Enter => match self.accept(state) {
                Ok(request) => return Transition::maybe_request(request).and_close(),
                Err(reason) => state.warn(reason),
            },
            _ => self.input.handle_key(key),
        }
        Transition::stay()
    }

    fn handle_paste(&mut self, text: &str, _: &mut EditorState) {
        self.input.paste(text);
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &mut EditorState) {
        let (title, note): (String, String) = match self.prompt {
            EditorPrompt::FileName { .. } => ("Save as".into(), "A new file's name, or its path.".into()),
            EditorPrompt::GoTo => ("Go to".into(), "A hex, as column,row.".into()),
            EditorPrompt::Label(hex) => {
                (format!("Label on {hex}"), "A name for a river, hill or wood. Blank means none.".into())
            }
            EditorPrompt::MapSize => ("Size of the map".into(), SIZE_NOTE.into()),
            EditorPrompt::AreaId => ("New area".into(), "Its id, such as west_bank.".into()),
            EditorPrompt::Value(_, Property::Further(key)) => {
                (key.name.into(), format!("{} Blank leaves it out.", key.description()))
            }
            EditorPrompt::Value(_, property) => (property.title(), format!("Blank means {}.", property.blank())),
        };
        let row = self.input.row(74);
        let mut page = Page::new((row.width() as u16).max(if note.len() > 34 { 54 } else { 34 }));
        page.row(row);
        page.note(note);
        canvas.dialog(&title, &page);
        canvas.hints(&[("Enter", "accept"), ("Ctrl-U", "clear"), ("Esc", "back")]);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Previous
    }
}

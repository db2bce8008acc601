//! The editor's questions about the file.

use super::{EditorRequest, EditorState, EditorTransition};
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::screen::{Backdrop, Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::{Canvas, Key, UiContext};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EditorQuestion {
    /// Leaving with unsaved edits.
    Leave,
    /// Saving when the file has changed on disk.
    Conflict,
}

impl EditorQuestion {
    fn title_and_text(self) -> (&'static str, &'static str) {
        match self {
            Self::Leave => ("Unsaved edits", "Your edits are not in the file yet."),
            Self::Conflict => (
                "The file has changed on disk",
                "Something else saved it while you had edits here. Undo takes back either of the first two answers.",
            ),
        }
    }

    /// Each answer's key and meaning.
    fn answers(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Leave => &[("s", "save and leave"), ("d", "discard them and leave"), ("Esc", "stay")],
            Self::Conflict => {
                &[("o", "overwrite it"), ("r", "reload it"), ("S", "save under another name"), ("Esc", "decide later")]
            }
        }
    }
}

impl Screen<EditorState> for EditorQuestion {
    fn handle_key(&mut self, key: Key, state: &mut EditorState, _: &UiContext) -> EditorTransition {
        let answer = match (*self, key) {
            (_, Key::Esc) => Transition::stay(),
            (Self::Leave, Key::Char('s')) => state.save(true),
            (Self::Leave, Key::Char('d')) => Transition::request(EditorRequest::Leave { discard: true }),
            (Self::Conflict, Key::Char('o')) => {
                Transition::request(EditorRequest::Save { overwrite: true, leave: false })
            }
            (Self::Conflict, Key::Char('r')) => Transition::request(EditorRequest::Reload),
            (Self::Conflict, Key::Char('S')) => state.ask_for_file_name(false),
            _ => return Transition::stay(),
        };
        answer.and_close()
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &mut EditorState) {
        let (title, text) = self.title_and_text();
        let mut page = Page::new(50);
        page.text(text);
        page.gap();
        for (key, meaning) in self.answers() {
            page.row(Row::new().coloured(*key, theme::ACCENT).pad_to(5).text(*meaning));
        }
        canvas.dialog(title, &page);
        canvas.hints(self.answers());
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Previous
    }
}

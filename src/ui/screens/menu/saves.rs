//! The list of saved games.

use std::cell::LazyCell;
use std::path::PathBuf;
use std::time::Duration;

use super::{MenuContents, MenuRequest, MenuTransition, browser};
use crate::save::SaveSummary;
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::ListCursor;
use crate::ui::text::words;
use crate::ui::{Canvas, Key, UiContext};

pub struct SavedGame {
    pub path: PathBuf,
    pub age: Duration,
    /// It is read only when it is shown, so that a folder of many saves does not hold the menu up.
    pub summary: LazyCell<SummaryResult, Box<dyn FnOnce() -> SummaryResult>>,
}

/// What a save holds, or why it cannot be read.
type SummaryResult = Result<SaveSummary, String>;

impl SavedGame {
    pub(super) fn progress(&self) -> String {
        match &*self.summary {
            Ok(summary) if summary.over => format!("{}, finished", summary.scenario),
            Ok(summary) => format!("{}, turn {} of {}", summary.scenario, summary.turn, summary.turns),
            Err(_) => "unreadable: Enter says why".into(),
        }
    }

    fn row(&self) -> Row {
        let age = words::age(self.age);
        let players = self.summary.as_ref().map_or(String::new(), |summary| {
            if summary.edited { "edited".into() } else { format!("{} v {}", summary.players[0], summary.players[1]) }
        });
        let name = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let colour = if self.summary.is_ok() { theme::TEXT } else { theme::BAD };
        Row::new()
            .bold(format!(" {} ", fit(&name, 18)), colour)
            .coloured(fit(&self.progress(), 27), colour)
            .faint(format!(" {players:<16}{age}"))
    }
}

#[derive(Default)]
pub struct SavesScreen {
    cursor: ListCursor,
}

impl Screen<MenuContents> for SavesScreen {
    fn handle_key(&mut self, key: Key, contents: &mut MenuContents, _: &UiContext) -> MenuTransition {
        let path = contents.saves.get(self.cursor.0).map(|save| save.path.clone());
        match key {
            Key::Esc => Transition::close(),
            Key::Enter => Transition::maybe_request(path.map(MenuRequest::Load)),
            Key::Char('r') => Transition::maybe_request(path.map(MenuRequest::Replay)),
            _ => {
                self.cursor.handle_key(key, contents.saves.len());
                Transition::stay()
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, contents: &mut MenuContents) {
        let (list, footer) = browser::split_off_footer(canvas.titled_page("Load", &Row::new()), 2);
        // Making a save's row reads its file, so only the rows on the screen are made.
        let rows_per_page = usize::from(list.height).max(1);
        let is_shown = |index| index / rows_per_page == self.cursor.0 / rows_per_page;
        let rows = contents
            .saves
            .iter()
            .enumerate()
            .map(|(index, save)| if is_shown(index) { save.row() } else { Row::new() });
        self.cursor.draw(canvas, list, rows);

        let mut page = Page::new(footer.width);
        match contents.saves.get(self.cursor.0) {
            Some(save) => page.note(save.path.display().to_string()),
            None => page.note("No games yet. A game is saved as it is played."),
        }
        canvas.page(if contents.saves.is_empty() { list } else { footer }, page.rows());
        canvas.hints(&[("↑↓", "choose"), ("Enter", "continue"), ("r", "replay"), ("Esc", "back")]);
    }
}

//! The lists of saved games and of mods.

use std::cell::LazyCell;
use std::path::PathBuf;
use std::time::Duration;

use ratatui::layout::Rect;

use super::MenuContents;
use crate::save::SaveSummary;
use crate::ui::Canvas;
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::ListCursor;
use crate::ui::text::words;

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

/// The room for a list that leaves `foot` lines beneath it, and those lines.
fn split(area: Rect, foot: u16) -> (Rect, Rect) {
    (
        Rect { y: area.y + 1, height: area.height - 1 - foot, ..area },
        Rect { y: area.bottom() - foot, height: foot, ..area },
    )
}

pub(super) fn draw_saves(canvas: &mut Canvas, contents: &MenuContents, choice: ListCursor) {
    let (list, foot) = split(canvas.titled_page("Load", &Row::new()), 2);
    let page_of = |index: usize| index / usize::from(list.height).max(1);
    let row =
        |(index, save): (usize, &SavedGame)| if page_of(index) == page_of(choice.0) { save.row() } else { Row::new() };
    choice.draw(canvas, list, contents.saves.iter().enumerate().map(row));
    let mut page = Page::new(foot.width);
    page.note(
        contents
            .saves
            .get(choice.0)
            .map_or("No games yet. A game is saved as it is played.".into(), |save| save.path.display().to_string()),
    );
    canvas.page(if contents.saves.is_empty() { list } else { foot }, page.rows());
    canvas.hints(&[("↑↓", "choose"), ("Enter", "continue"), ("r", "replay"), ("Esc", "back")]);
}

pub(super) fn draw_mods(canvas: &mut Canvas, contents: &MenuContents, choice: ListCursor) {
    let (list, foot) = split(canvas.titled_page("Mods", &Row::new()), 10);
    let rows = contents.mods.iter().map(|(installed, on)| {
        Row::new()
            .coloured(if *on { " [x] " } else { " [ ] " }, theme::ACCENT)
            .text(fit(&installed.about.name, 40))
            .faint(&installed.id)
    });
    choice.draw(canvas, list, rows);
    let mut page = Page::new(foot.width);
    page.note(format!("Mods are the folders in {}, and `salient new mod` starts one.", contents.mods_folder.display()));
    if let Some((installed, _)) = contents.mods.get(choice.0) {
        page.heading(&installed.about.name);
        [&installed.about.authors, &installed.about.licence]
            .into_iter()
            .filter(|line| !line.is_empty())
            .for_each(|line| page.note(line));
        page.text(&installed.about.description);
        page.wrap(installed.diagnostics.to_string(), theme::BAD, "");
    }
    canvas.page(if contents.mods.is_empty() { list } else { foot }, page.rows());
    canvas.hints(&[("↑↓", "choose"), ("Space", "on or off"), ("Esc", "back")]);
}

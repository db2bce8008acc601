//! The table of ratings, and the latest results.

use super::{LobbyData, LobbyState, LobbyTransition};
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::screen::Screen;
use crate::ui::kit::theme;
use crate::ui::kit::widgets::Scroll;
use crate::ui::{Canvas, Key, UiContext};

#[derive(Default)]
pub struct StandingsScreen {
    scroll: Scroll,
}

impl Screen<LobbyState> for StandingsScreen {
    fn handle_key(&mut self, key: Key, _: &mut LobbyState, _: &UiContext) -> LobbyTransition {
        self.scroll.scroll_or_close(key)
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut LobbyState) {
        self.scroll.draw(canvas, "Results", |page| {
            page.row(Row::new());
            write_table(page, &state.data);
            write_results(page, &state.data);
        });
    }
}

fn write_table(page: &mut Page, data: &LobbyData) {
    if data.standings.is_empty() {
        page.text("No rated game has been finished yet.");
    } else {
        page.row(Row::new().faint(format!("{:6}{:18}Rating   Won Drawn  Lost", "", "Player")));
    }
    for standing in &data.standings {
        let colour = if standing.name == data.name { theme::ACCENT } else { theme::TEXT };
        let row = Row::new().faint(format!("{:>4}  ", standing.place)).bold(fit(&standing.name, 18), colour);
        let row = row.coloured(format!("{:>6}", standing.rating), colour);
        page.row(row.text(format!("{:>6}{:>6}{:>6}", standing.won, standing.drawn, standing.lost)));
    }
    page.gap();
    page.note(
        "A game between two people is rated unless it has a handicap or hints. Everyone starts at 1500. A win over an \
         equal is worth 16, and up to 32 over a stronger player.",
    );
}

fn write_results(page: &mut Page, data: &LobbyData) {
    if !data.results.is_empty() {
        page.heading("Latest results");
    }
    for past in &data.results {
        let row = Row::new().faint(format!("{:>4}  ", past.game.0)).text(fit(&past.battle, 18));
        let row = row.text(past.result.between(&past.players));
        page.row(match past.points {
            Some(points) => row.faint(format!("  ±{points}")),
            None => row.faint("  not rated"),
        });
    }
}

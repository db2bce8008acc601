//! The list of other people's games that may be watched.

use super::{GameId, LobbyRequest, LobbyState, LobbyTransition, WatchListing};
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::ListCursor;
use crate::ui::screens::menu::browser;
use crate::ui::{Canvas, Key, UiContext};

#[derive(Default)]
pub struct WatchListScreen {
    /// The game itself and not its row, since the list changes.
    chosen: Option<GameId>,
}

impl WatchListScreen {
    fn cursor(&self, games: &[WatchListing]) -> ListCursor {
        ListCursor(games.iter().position(|game| Some(game.id) == self.chosen).unwrap_or(0))
    }
}

impl Screen<LobbyState> for WatchListScreen {
    fn handle_key(&mut self, key: Key, state: &mut LobbyState, _: &UiContext) -> LobbyTransition {
        let games = &state.data.watchable;
        let mut cursor = self.cursor(games);
        cursor.handle_key(key, games.len());
        self.chosen = games.get(cursor.0).map(|game| game.id);
        match key {
            Key::Esc => Transition::close(),
            Key::Enter => Transition::maybe_request(self.chosen.map(LobbyRequest::Watch)),
            _ => Transition::stay(),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut LobbyState) {
        let games = &state.data.watchable;
        let area = canvas.titled_page("Watch", &Row::new());
        let (list, footer) = browser::split_off_footer(area, 3);
        if games.is_empty() {
            canvas.row(list, &Row::new().text("There is nothing to watch yet."));
        } else {
            self.cursor(games).draw(canvas, list, games.iter().map(row));
        }
        let mut page = Page::new(footer.width);
        page.rule("");
        page.note(
            "A finished game between two people opens as a replay, with nothing hidden. A live one is here if both \
             allow it, and shows only what both know.",
        );
        canvas.page(footer, page.rows());
        canvas.hints(&[("↑↓", "choose"), ("Enter", "watch"), ("Esc", "back")]);
    }
}

fn row(game: &WatchListing) -> Row {
    let row = Row::new().faint(format!("{:>4} ", game.id.0)).bold(fit(&game.battle, 18), theme::TEXT);
    match game.result {
        Some(result) => row.text(result.between(&game.players)),
        None => {
            let row = row.text(format!("{} v {}  ", game.players[0], game.players[1]));
            row.coloured(format!("live, turn {}/{}", game.turn, game.turns), theme::GOOD)
        }
    }
}

//! The lobby's page of help.

use super::data::LobbyData;
use super::{LobbyState, LobbyTransition};
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::screen::Screen;
use crate::ui::kit::theme;
use crate::ui::kit::widgets::Scroll;
use crate::ui::screens::reference;
use crate::ui::{Canvas, Key, UiContext};

#[derive(Default)]
pub struct LobbyHelpScreen {
    scroll: Scroll,
}

impl Screen<LobbyState> for LobbyHelpScreen {
    fn handle_key(&mut self, key: Key, state: &mut LobbyState, context: &UiContext) -> LobbyTransition {
        state.open_reference(key, &context.keymap).unwrap_or_else(|| self.scroll.scroll_or_close(key))
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut LobbyState) {
        self.scroll.draw(canvas, "The lobby", |page| write_help(page, &state.data));
        reference::draw_hints(canvas);
    }
}

fn write_help(page: &mut Page, LobbyData { ssh, .. }: &LobbyData) {
    page.heading("Playing a friend");
    page.text(
        "Choose New battle, and as the opponent either a name or anyone. If you are both at the map, each sees the \
         other's moves as they are made. If not, the game waits, and on your return it plays back what your units saw.",
    );
    page.heading("Clocks");
    page.text(
        "A clock gives each player so long for a turn. When it runs out, the other may claim the win, or go on \
         waiting. It stops while the server is down.",
    );
    page.heading("Fair play");
    page.text(
        "The server keeps the dice and the fog, and sends you only what your side has spotted. Each order is saved \
         before you see its result, so you can leave at any moment. The replay and the save open when the game is over.",
    );
    page.heading("Keys");
    for (key, meaning) in [
        ("Enter", "open, join or go on with a game"),
        ("r", "watch the replay of a finished game"),
        ("x", "resign, decline, withdraw or remove"),
        ("a", "offer a draw, claim a win, abort, ask for a rematch, allow spectators"),
        ("Q", "talk to your opponent, here or at the map"),
        ("c", "talk to everyone"),
        ("w", "watch other people's games"),
        ("s", "standings and results"),
        ("k", "link the key of another computer, or drop a lost one"),
        ("t", "take the lessons"),
        ("n", "change your name"),
        (",", "colours, keys and other settings"),
        ("q", "leave the map for the lobby, or the lobby for good"),
    ] {
        page.row(Row::new().coloured(key, theme::ACCENT).pad_to(7).text(meaning));
    }
    page.heading("From your shell");
    page.row(
        Row::new().coloured(format!("{ssh} games"), theme::ACCENT).faint("  lists your games; --json is for scripts"),
    );
    page.row(Row::new().coloured(format!("{ssh} save N > FILE"), theme::ACCENT).faint("  fetches a finished one"));
}

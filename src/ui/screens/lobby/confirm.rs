//! The questions that the lobby asks before something that cannot be taken back.

use super::data::{GameListing, GameStatus};
use super::{LobbyRequest, LobbyState, LobbyTransition};
use crate::ui::kit::page::Page;
use crate::ui::kit::screen::{Backdrop, Screen, Transition};
use crate::ui::{Canvas, Key, UiContext};

pub struct ConfirmDialog {
    title: &'static str,
    question: String,
    request: LobbyRequest,
}

impl ConfirmDialog {
    pub fn drop_key(fingerprint: &str) -> Self {
        let question = format!("Drop the key {fingerprint}? Anyone who is using it is disconnected.");
        Self { title: "Drop a key", question, request: LobbyRequest::DropKey(fingerprint.into()) }
    }

    /// Declining, withdrawing, resigning or removing, as the game's status allows. `None` for an offer to anyone.
    pub fn give_up(game: &GameListing) -> Option<Self> {
        let GameListing { id, battle, opponent, .. } = game;
        Some(match game.status {
            GameStatus::Open => return None,
            GameStatus::Invited => Self {
                title: "Decline",
                question: format!("Turn down {opponent}'s game of {battle}?"),
                request: LobbyRequest::Decline(*id),
            },
            GameStatus::Unanswered => Self {
                title: "Withdraw",
                question: format!("Withdraw game {id}, {battle}?"),
                request: LobbyRequest::Remove(*id),
            },
            GameStatus::YourMove | GameStatus::TheirMove => Self {
                title: "Resign",
                question: format!("Resign game {id}, {battle}? It ends at once, as your defeat."),
                request: LobbyRequest::Resign(*id),
            },
            GameStatus::Over(_) => Self {
                title: "Remove",
                question: format!("Remove game {id}, {battle}? You can then neither watch it nor fetch its save."),
                request: LobbyRequest::Remove(*id),
            },
        })
    }
}

impl Screen<LobbyState> for ConfirmDialog {
    fn handle_key(&mut self, key: Key, _: &mut LobbyState, _: &UiContext) -> LobbyTransition {
        match key {
            Key::Enter => Transition::request(self.request.clone()).and_close(),
            Key::Esc => Transition::close(),
            _ => Transition::stay(),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &mut LobbyState) {
        let mut page = Page::new(54);
        page.text(&self.question);
        canvas.dialog(self.title, &page);
        canvas.hints(&[("Enter", "confirm"), ("Esc", "back")]);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Root
    }
}

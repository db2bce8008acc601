//! What a player may do about a game apart from playing it, and the menu of those things.

use super::{GameId, GameListing, LobbyRequest, LobbyState, LobbyTransition};
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::screen::{Backdrop, Screen, Transition};
use crate::ui::kit::widgets::ListCursor;
use crate::ui::{Canvas, Key, UiContext};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameAction {
    ClaimWin,
    AcceptDraw,
    DeclineDraw,
    OfferDraw,
    Abort,
    Rematch,
    AllowSpectators,
    BarSpectators,
}

impl GameAction {
    pub fn label(self) -> &'static str {
        match self {
            Self::ClaimWin => "Claim the win on time",
            Self::AcceptDraw => "Accept the draw",
            Self::DeclineDraw => "Decline the draw",
            Self::OfferDraw => "Offer a draw",
            Self::Abort => "Abort the game",
            Self::Rematch => "Ask for a rematch",
            Self::AllowSpectators => "Allow spectators",
            Self::BarSpectators => "Stop allowing spectators",
        }
    }

    fn explanation(self) -> &'static str {
        match self {
            Self::ClaimWin => "Your opponent's time has run out. They may play on until you claim.",
            Self::AcceptDraw => "The game ends at once, as a draw.",
            Self::DeclineDraw => "Play goes on. Ending your turn declines it too.",
            Self::OfferDraw => "The offer stands until your opponent next ends a turn.",
            Self::Abort => "The game ends with no result, and so does the other game of a pair.",
            Self::Rematch => "The same battle on the same terms, with the sides swapped.",
            Self::AllowSpectators => "If you both do, others can watch. They see only what both of you know.",
            Self::BarSpectators => "Anyone who is watching goes back to the lobby.",
        }
    }
}

/// The lobby and the map both open it. It keeps the actions that it opened with, so that a choice cannot change
/// under the cursor. The server refuses one that has lapsed.
pub struct GameActionsMenu {
    game: GameId,
    summary: Vec<String>,
    actions: Vec<GameAction>,
    cursor: ListCursor,
}

pub enum GameActionsReply {
    Stay,
    Close,
    Chosen(GameAction),
}

impl GameActionsMenu {
    pub fn new(game: &GameListing) -> Self {
        let mut summary = Vec::new();
        if game.has_human_opponent() {
            summary.push(game.terms.summary(game.side));
        }
        summary.extend(game.help_taken_in_words());
        Self { game: game.id, summary, actions: game.actions.clone(), cursor: ListCursor(0) }
    }

    pub fn handle(&mut self, key: Key) -> GameActionsReply {
        match (key, self.actions.get(self.cursor.0)) {
            (Key::Enter, Some(&action)) => GameActionsReply::Chosen(action),
            (Key::Enter | Key::Esc, _) => GameActionsReply::Close,
            _ => {
                self.cursor.handle_key(key, self.actions.len());
                GameActionsReply::Stay
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let mut page = Page::new(72);
        for line in &self.summary {
            page.text(line);
        }
        page.gap();
        for (index, action) in self.actions.iter().enumerate() {
            page.row(Row::new().text(format!(" {}", action.label())).list_item(index == self.cursor.0));
        }
        page.gap();
        match self.actions.get(self.cursor.0) {
            Some(action) => page.note(action.explanation()),
            None => page.note("There is nothing to offer or claim in this game now."),
        }
        canvas.dialog(&format!("Game {}", self.game), &page);
        canvas.hints(&[("↑↓", "choose"), ("Enter", "confirm"), ("Esc", "back")]);
    }
}

impl Screen<LobbyState> for GameActionsMenu {
    fn handle_key(&mut self, key: Key, _: &mut LobbyState, _: &UiContext) -> LobbyTransition {
        match self.handle(key) {
            GameActionsReply::Stay => Transition::stay(),
            GameActionsReply::Close => Transition::close(),
            GameActionsReply::Chosen(action) => Transition::request(LobbyRequest::Act(self.game, action)).and_close(),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &mut LobbyState) {
        Self::draw(self, canvas);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Root
    }
}

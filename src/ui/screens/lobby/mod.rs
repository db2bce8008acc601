//! A server's lobby: a player's games, those open to them, and the screens that lead to a new one.

mod chat;
mod confirm;
mod data;
mod help;
mod list;
mod new_game;
mod player_name;

use self::chat::LobbyChatDialog;
use self::list::LobbyListScreen;
use self::new_game::NewOnlineGameScreen;
use super::menu::WarChooser;
use crate::content::{Library, War};
use crate::game::Side;
use crate::ui::kit::notice::NoticeDialog;
use crate::ui::kit::screen::{ScreenStack, SharedState, Transition};
use crate::ui::{Canvas, Input, Key, Keymap, UiContext};

pub use self::chat::ChatBox;
pub use self::data::{ChatMessage, GameId, GameListing, GameResult, GameStatus, LobbyData, Opponent};
pub use self::player_name::{MAX_NAME_WIDTH, PlayerNameScreen};

#[derive(Clone)]
pub enum LobbyRequest {
    Begin { war: War, side: Side, opponent: Opponent },
    Join(GameId),
    Decline(GameId),
    Enter(GameId),
    Replay(GameId),
    Resign(GameId),
    Remove(GameId),
    MarkChatRead(GameId),
    SendChat(GameId, String),
    Rename,
    Settings,
    Quit,
}

struct LobbyState {
    library: Library,
    /// Skirmishes are generated from this. A lobby begins at most one game, so no two games share it.
    secret: u64,
    data: LobbyData,
    /// The item itself and not its row, since other players' actions change the list.
    chosen: LobbyItem,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LobbyItem {
    NewBattle,
    Skirmish,
    Campaign,
    Listed(GameId),
}

impl SharedState for LobbyState {
    type Request = LobbyRequest;
}

type LobbyTransition = Transition<LobbyState>;

impl WarChooser for LobbyState {
    fn library(&self) -> &Library {
        &self.library
    }

    fn set_up(&self, war: War) -> LobbyTransition {
        Transition::open(NewOnlineGameScreen::new(war, &self.data.others))
    }
}

impl LobbyState {
    fn items(&self) -> Vec<LobbyItem> {
        let mut items = vec![LobbyItem::NewBattle, LobbyItem::Skirmish, LobbyItem::Campaign];
        items.extend(self.data.games.iter().map(|game| LobbyItem::Listed(game.id)));
        items
    }

    fn game(&self, id: GameId) -> Option<&GameListing> {
        self.data.games.iter().find(|game| game.id == id)
    }

    fn chosen_game(&self) -> Option<&GameListing> {
        let LobbyItem::Listed(id) = self.chosen else { return None };
        self.game(id)
    }

    /// Opens the manual or the encyclopedia, if the key is for one of them.
    fn open_reference(&self, key: Key, keymap: &Keymap) -> Option<LobbyTransition> {
        let opened = super::reference::open_for_key(key, &self.library, keymap)?;
        Some(opened.unwrap_or_else(|error| Transition::open(NoticeDialog(error))))
    }
}

pub struct LobbyScreen {
    state: LobbyState,
    stack: ScreenStack<LobbyState>,
}

impl LobbyScreen {
    pub fn new(library: Library, secret: u64, data: LobbyData) -> Self {
        let chosen = match data.games.first() {
            Some(game) if game.status.needs_attention() => LobbyItem::Listed(game.id),
            _ => LobbyItem::NewBattle,
        };
        Self { state: LobbyState { library, secret, data, chosen }, stack: ScreenStack::new(LobbyListScreen) }
    }

    /// Takes the server's latest list. The chat of a game that has gone is closed.
    pub fn set_data(&mut self, data: LobbyData) {
        self.state.data = data;
        if !self.state.items().contains(&self.state.chosen) {
            self.state.chosen = LobbyItem::NewBattle;
        }
        let is_orphaned = |chat: &LobbyChatDialog| self.state.game(chat.game).is_none();
        self.stack.retain(|screen| !screen.downcast_ref().is_some_and(is_orphaned));
    }

    /// Goes back to the list, with this game chosen if it is there.
    pub fn select_game(&mut self, game: GameId) {
        self.stack.clear();
        if self.state.game(game).is_some() {
            self.state.chosen = LobbyItem::Listed(game);
        }
    }

    pub fn notify(&mut self, text: String) {
        self.stack.push(NoticeDialog(text));
    }

    pub fn handle(&mut self, input: &Input, context: &UiContext) -> Option<LobbyRequest> {
        self.stack.handle(input, &mut self.state, context)
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        self.stack.draw(canvas, &mut self.state);
    }
}

//! A server's lobby: a player's games, those open to them, and the screens that lead to a new one.

mod chat;
mod confirm;
mod data;
mod game_actions;
mod game_result;
mod game_summary;
mod help;
mod list;
mod new_game;
mod offer;
mod player_name;
mod spectator;
mod ssh_keys;
mod standings;
mod terms;
mod watch_list;

use std::sync::Arc;

use self::chat::GameChatDialog;
use self::list::LobbyListScreen;
use self::new_game::NewOnlineGameScreen;
use self::offer::OfferScreen;
use self::watch_list::WatchListScreen;
use super::menu::WarChooser;
use super::menu::lessons::LessonChooser;
use crate::content::schema::Id;
use crate::content::{Library, War};
use crate::game::Side;
use crate::ui::kit::notice::NoticeDialog;
use crate::ui::kit::screen::{ScreenStack, SharedState, Transition};
use crate::ui::{Canvas, Input, Key, Keymap, UiContext};

pub use self::chat::ChatBox;
pub use self::data::{
    ChatLine, ChatMessage, GameId, GameListing, GameStatus, KeyListing, LobbyData, Opponent, PastResult, Standing,
    WatchListing,
};
pub use self::game_actions::{GameAction, GameActionsMenu, GameActionsReply};
pub use self::game_result::GameResult;
pub use self::player_name::{MAX_NAME_WIDTH, PlayerNameScreen};
pub use self::spectator::SpectatorScreen;
pub use self::terms::{GameTerms, TurnLimit, clock_reading};

#[derive(Clone)]
pub enum LobbyRequest {
    Begin {
        war: War,
        side: Side,
        opponent: Opponent,
        terms: GameTerms,
    },
    /// Asks for the war of a game on offer, which `show_offer` takes.
    ViewOffer(GameId),
    Join(GameId),
    Decline(GameId),
    Enter(GameId),
    Replay(GameId),
    Resign(GameId),
    Remove(GameId),
    MarkChatRead(GameId),
    SendChat(GameId, String),
    Act(GameId, GameAction),
    Watch(GameId),
    SayInLobby(String),
    Lesson(Id),
    MakeLinkCode,
    /// With the key's fingerprint.
    DropKey(String),
    Rename,
    Settings,
    Quit,
}

struct LobbyState {
    library: Arc<Library>,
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

impl LessonChooser for LobbyState {
    fn begin_lesson(id: Id) -> LobbyRequest {
        LobbyRequest::Lesson(id)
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
    pub fn new(library: Arc<Library>, secret: u64, data: LobbyData) -> Self {
        let chosen = match data.games.first() {
            Some(game) if game.status.needs_attention() => LobbyItem::Listed(game.id),
            _ => LobbyItem::NewBattle,
        };
        Self { state: LobbyState { library, secret, data, chosen }, stack: ScreenStack::new(LobbyListScreen) }
    }

    /// Takes the server's latest list. The chat of a game that has gone is closed.
    pub fn set_data(&mut self, library: Arc<Library>, data: LobbyData) {
        self.state.library = library;
        self.state.data = data;
        if !self.state.items().contains(&self.state.chosen) {
            self.state.chosen = LobbyItem::NewBattle;
        }
        let is_orphaned = |chat: &GameChatDialog| self.state.game(chat.game).is_none();
        self.stack.retain(|screen| !screen.downcast_ref().is_some_and(is_orphaned));
    }

    /// Goes back to the list, with this game chosen if it is there.
    pub fn select_game(&mut self, game: GameId) {
        self.stack.clear();
        if self.state.game(game).is_some() {
            self.state.chosen = LobbyItem::Listed(game);
        }
    }

    pub fn show_offer(&mut self, game: GameListing, war: War) {
        self.stack.push(OfferScreen::new(game, war));
    }

    pub fn open_watch_list(&mut self) {
        self.stack.push(WatchListScreen::default());
    }

    /// Opens the choice of an opponent for this war.
    pub fn open_setup(&mut self, war: War) {
        self.stack.apply(self.state.set_up(war));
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

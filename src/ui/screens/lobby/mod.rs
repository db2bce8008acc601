//! A server's lobby: a player's games, those open to them, and the screens that lead to a new one.

mod chat;
mod list;
mod listing;
mod new_game;
mod player_name;

pub use chat::ChatScreen;
pub use listing::{ChatMessage, GameId, GameListing, GameResult, GameStatus, LobbyData, Opponent};
pub use player_name::{MAX_NAME_WIDTH, PlayerNameScreen};

use super::menu::{CampaignList, ScenarioList};
use super::reference::Reference;
use crate::content::{Library, War};
use crate::game::Side;
use crate::ui::kit::widgets::{ListCursor, Scroll};
use crate::ui::{Input, Key};
use new_game::NewOnlineGameScreen;

pub enum LobbyRequest {
    Begin {
        war: War,
        side: Side,
        opponent: Opponent,
    },
    Join(GameId),
    Decline(GameId),
    Enter(GameId),
    Replay(GameId),
    Resign(GameId),
    Remove(GameId),
    /// The game's talk is on the screen.
    MarkChatRead(GameId),
    SendChat(GameId, String),
    Rename,
    Settings,
    Quit,
}

pub struct LobbyScreen {
    library: Library,
    /// Skirmishes are made from this. A lobby begins at most one game, so no two games share it.
    secret: u64,
    data: LobbyData,
    /// Kept by what it is and not by its row, since the list changes under the player's hand.
    chosen: LobbyItem,
    /// The screens opened from the list, the one on show last.
    open: Vec<LobbyPopup>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LobbyItem {
    NewBattle,
    Skirmish,
    Campaign,
    Hosted(GameId),
}

enum LobbyPopup {
    Picker(Box<ScenarioList>),
    Campaigns(CampaignList),
    Terms(Box<NewOnlineGameScreen>),
    Talk(GameId, ChatScreen),
    /// Something that cannot be taken back: a title, a question, and the request.
    Question(&'static str, String, LobbyRequest),
    Notice(String),
    Help(Scroll),
    Reference(Reference),
}

impl LobbyScreen {
    pub fn new(library: Library, secret: u64, data: LobbyData) -> Self {
        let pressing = data.games.first().filter(|game| game.status.needs_attention());
        let chosen = pressing.map_or(LobbyItem::NewBattle, |game| LobbyItem::Hosted(game.id));
        Self { library, secret, data, chosen, open: Vec::new() }
    }

    pub fn set_data(&mut self, data: LobbyData) {
        self.data = data;
        if !self.items().contains(&self.chosen) {
            self.chosen = LobbyItem::NewBattle;
        }
        let games = &self.data.games;
        self.open.retain(|sheet| !matches!(sheet, LobbyPopup::Talk(id, _) if games.iter().all(|game| game.id != *id)));
    }

    /// Goes back to the list, with this game chosen if it is there.
    pub fn select_game(&mut self, game: GameId) {
        self.open.clear();
        self.chosen = self.game(game).map_or(self.chosen, |_| LobbyItem::Hosted(game));
    }

    pub fn notify(&mut self, text: String) {
        self.open.push(LobbyPopup::Notice(text));
    }

    fn items(&self) -> Vec<LobbyItem> {
        let games = self.data.games.iter().map(|game| LobbyItem::Hosted(game.id));
        [LobbyItem::NewBattle, LobbyItem::Skirmish, LobbyItem::Campaign].into_iter().chain(games).collect()
    }

    fn game(&self, id: GameId) -> Option<&GameListing> {
        self.data.games.iter().find(|game| game.id == id)
    }

    fn chosen_game(&self) -> Option<&GameListing> {
        self.data.games.iter().find(|game| LobbyItem::Hosted(game.id) == self.chosen)
    }

    pub fn handle(&mut self, input: &Input) -> Option<LobbyRequest> {
        if let (Some(LobbyPopup::Talk(game, talk)), false) = (self.open.last_mut(), *input == Input::Key(Key::Esc)) {
            return talk.handle(input).map(|text| LobbyRequest::SendChat(*game, text));
        }
        if let Some(LobbyPopup::Reference(work)) = self.open.last_mut() {
            let stays = work.handle(input);
            self.open.pop_if(|_| !stays);
            return None;
        }
        let Input::Key(key) = *input else { return None };
        if let None | Some(LobbyPopup::Help(_)) = self.open.last()
            && let Some(work) = Reference::asked_by(key, &self.library)
        {
            self.open.push(work.map_or_else(LobbyPopup::Notice, LobbyPopup::Reference));
            return None;
        }
        match (self.open.last_mut(), key) {
            (None, _) => return self.command(key),
            (Some(LobbyPopup::Picker(picker)), Key::Enter) => {
                let terms = NewOnlineGameScreen::new(picker.scenario()?.into(), &self.data.others);
                self.open.push(LobbyPopup::Terms(Box::new(terms)));
            }
            (Some(LobbyPopup::Campaigns(list)), Key::Enter) => {
                let terms = NewOnlineGameScreen::new(list.campaign()?.into(), &self.data.others);
                self.open.push(LobbyPopup::Terms(Box::new(terms)));
            }
            (Some(LobbyPopup::Terms(terms)), Key::Enter) => return Some(terms.request()),
            (Some(_), Key::Enter | Key::Esc) => match (self.open.pop()?, key) {
                (LobbyPopup::Question(_, _, request), Key::Enter) => return Some(request),
                (LobbyPopup::Talk(game, _), _) => return Some(LobbyRequest::MarkChatRead(game)),
                _ => {}
            },
            (Some(LobbyPopup::Picker(picker)), _) => picker.handle_key(key, &self.library),
            (Some(LobbyPopup::Campaigns(list)), _) => list.handle_key(key, &self.library),
            (Some(LobbyPopup::Terms(terms)), _) => terms.handle_key(key),
            (Some(LobbyPopup::Help(scroll)), _) => drop(scroll.handle_key(key)),
            (Some(_), _) => {}
        }
        None
    }

    fn command(&mut self, key: Key) -> Option<LobbyRequest> {
        let sheet = match (key, self.chosen_game()) {
            (Key::Char('q'), _) => return Some(LobbyRequest::Quit),
            (Key::Char('n'), _) => return Some(LobbyRequest::Rename),
            (Key::Char(','), _) => return Some(LobbyRequest::Settings),
            (Key::Char('?'), _) => LobbyPopup::Help(Scroll::default()),
            (Key::Enter, None) if self.chosen == LobbyItem::Skirmish => {
                LobbyPopup::Picker(Box::new(ScenarioList::concealed_skirmish(&self.library, self.secret)))
            }
            (Key::Enter, None) if self.chosen == LobbyItem::Campaign => {
                LobbyPopup::Campaigns(CampaignList::new(&self.library))
            }
            (Key::Enter, None) => LobbyPopup::Picker(Box::new(ScenarioList::scenarios(&self.library))),
            (Key::Enter, Some(game)) => match game.status {
                GameStatus::Open | GameStatus::Invited => joining(game),
                GameStatus::Unanswered => LobbyPopup::Notice("The game begins when the other side is taken.".into()),
                GameStatus::Over(GameResult::Resigned(_)) => return Some(LobbyRequest::Replay(game.id)),
                _ => return Some(LobbyRequest::Enter(game.id)),
            },
            (Key::Char('r'), Some(game)) if !game.status.is_offer() => return Some(LobbyRequest::Replay(game.id)),
            (Key::Char('x'), Some(game)) => giving_up(game)?,
            (Key::Char('Q'), Some(game)) if game.has_human_opponent() => {
                LobbyPopup::Talk(game.id, ChatScreen::default())
            }
            _ => {
                let items = self.items();
                let mut choice = ListCursor(items.iter().position(|&item| item == self.chosen)?);
                choice.handle_key(key, items.len());
                self.chosen = items[choice.0];
                return None;
            }
        };
        self.open.push(sheet);
        None
    }
}

fn joining(game: &GameListing) -> LobbyPopup {
    let question = format!("Take the {} against {} in {}?", game.armies[game.side], game.opponent, game.battle);
    LobbyPopup::Question("Join", question, LobbyRequest::Join(game.id))
}

fn giving_up(GameListing { id, status, battle, opponent, .. }: &GameListing) -> Option<LobbyPopup> {
    let (title, question, request) = match status {
        GameStatus::Open => return None,
        GameStatus::Invited => {
            ("Decline", format!("Turn down {opponent}'s game of {battle}?"), LobbyRequest::Decline(*id))
        }
        GameStatus::Unanswered => ("Withdraw", format!("Withdraw game {id}, {battle}?"), LobbyRequest::Remove(*id)),
        GameStatus::YourMove | GameStatus::TheirMove => (
            "Resign",
            format!("Resign game {id}, {battle}? It ends at once, as your defeat."),
            LobbyRequest::Resign(*id),
        ),
        GameStatus::Over(_) => {
            let question = format!("Remove game {id}, {battle}? You can then neither watch it nor fetch its save.");
            ("Remove", question, LobbyRequest::Remove(*id))
        }
    };
    Some(LobbyPopup::Question(title, question, request))
}

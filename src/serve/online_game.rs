//! One player's side of a hosted game. Their screen is given what their side has seen, and nothing else.

use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use super::hosted_game::{GameUpdate, HostedGame, JoinedGame, SideToken};
use super::mailbox::Mailbox;
use crate::app::controller::{BattleController, GameHost, GiveResult, UndoResult};
use crate::game::{Order, Side};
use crate::ui::screens::battle::{BattleExit, BattleScreen, OnlineStatus};
use crate::ui::screens::lobby::{ChatBox, GameId, Opponent};
use crate::ui::{Canvas, Input, Key, UiContext};

pub struct OnlineGame {
    controller: BattleController,
    host: ServerHost,
    updates: Receiver<GameUpdate>,
    /// The other player's name, unless that is the computer.
    opponent: Option<String>,
    is_opponent_present: bool,
}

/// The hosted game, as the controller of one side uses it. Dropping it gives up the side.
struct ServerHost {
    game: Arc<HostedGame>,
    token: SideToken,
    /// How many entries of the save the screen has been given.
    received: usize,
    /// How many of them the player has seen. The rest are played back when they next open the game.
    shown: usize,
    chat: Option<ChatBox>,
}

/// What has come of the updates from the game.
#[derive(Default)]
pub struct UpdateResult {
    /// The screen may need to be drawn again.
    pub has_changed: bool,
    /// Why the player must go back to the lobby, if they must.
    pub dismissal: Option<String>,
}

impl ServerHost {
    /// Notes that this entry and later ones have been undone.
    fn forget_from(&mut self, entry: usize) {
        self.received = entry;
        self.shown = self.shown.min(entry);
    }
}

impl GameHost for ServerHost {
    fn give(&mut self, order: &Order) -> GiveResult {
        let result = self.game.give(self.token, order);
        if let GiveResult::Accepted(entry) = &result {
            self.received = entry.number + 1;
        }
        result
    }

    fn undo(&mut self) -> UndoResult {
        let Some(entry) = self.game.undo(self.token) else { return UndoResult::Refused };
        self.forget_from(entry.number);
        UndoResult::Undone(Box::new(entry))
    }

    fn save_as(&mut self, _: &str, screen: &mut BattleScreen) {
        screen.warn("the server keeps the save");
    }

    fn open_chat(&mut self) {
        self.chat = Some(ChatBox::default());
    }

    /// The server has saved every order.
    fn may_leave(&mut self, _: &mut BattleScreen) -> bool {
        true
    }
}

impl Drop for ServerHost {
    fn drop(&mut self) {
        self.game.leave(self.token, self.shown);
    }
}

impl OnlineGame {
    pub fn join(game: Arc<HostedGame>, side: Side, opponent: Opponent, mailbox: &Arc<Mailbox>) -> Result<Self, String> {
        let JoinedGame { token, mut battle, updates, entries } = game.join(side, mailbox)?;
        if battle.has_step() {
            battle.alert(
                "The other side has played while you were away. Here is what your units saw of it; Space skips ahead."
                    .into(),
            );
        }
        let opponent = match opponent {
            Opponent::Player(name) => Some(name),
            Opponent::Computer(_) | Opponent::Anyone => None,
        };
        let host = ServerHost { game, token, received: entries, shown: 0, chat: None };
        let mut online =
            Self { controller: BattleController::new(battle), host, updates, opponent, is_opponent_present: false };
        online.refresh_status();
        Ok(online)
    }

    pub fn id(&self) -> GameId {
        self.host.game.id
    }

    pub fn receive_updates(&mut self) -> UpdateResult {
        let mut result = UpdateResult::default();
        let screen = &mut self.controller.screen;
        while let Ok(update) = self.updates.try_recv() {
            // An entry changes the screen only when it is played back.
            result.has_changed |= !matches!(update, GameUpdate::Seen(_));
            match update {
                GameUpdate::Seen(entry) => {
                    self.host.received = entry.number + 1;
                    entry.send_to(screen);
                }
                GameUpdate::Undone(entry, view) => {
                    self.host.forget_from(entry);
                    screen.rewind(entry, &view);
                }
                GameUpdate::OpponentPresent(is_present) => {
                    self.is_opponent_present = is_present;
                    screen.show_opponent_status();
                }
                GameUpdate::Chat(text) => {
                    screen.inform(format!("{}: {text}", self.opponent.as_deref().unwrap_or_default()))
                }
                GameUpdate::Dismissed(reason) => result.dismissal = Some(reason),
            }
        }
        self.refresh_status();
        result
    }

    /// Says which game the bell rang for, unless it is this one.
    pub fn announce_waiting_game(&mut self, game: GameId) {
        if game != self.id() {
            self.controller.screen.inform(format!("Game {game} is waiting for you in the lobby."));
        }
    }

    /// Notes how much the player has seen, and tells the screen about the opponent.
    fn refresh_status(&mut self) {
        let screen = &mut self.controller.screen;
        if screen.is_idle() {
            self.host.shown = self.host.received;
        }
        let unread = self.host.game.read_meta(|meta| meta.chairs[self.host.token.side].unread);
        screen.set_online_status(OnlineStatus {
            opponent: self.opponent.clone(),
            is_present: self.is_opponent_present,
            unread,
        });
    }

    pub fn handle(&mut self, input: &Input, context: &UiContext) -> Option<BattleExit> {
        if self.host.chat.is_some() {
            self.handle_chat(input);
        } else if let Some(exit) = self.controller.handle(input, &mut self.host, context) {
            return Some(exit);
        }
        self.refresh_status();
        None
    }

    fn handle_chat(&mut self, input: &Input) {
        let host = &mut self.host;
        if *input == Input::Key(Key::Esc) {
            host.game.mark_chat_read(host.token.side);
            host.chat = None;
        } else if let Some(text) = host.chat.as_mut().and_then(|chat| chat.handle(input))
            && let Err(error) = host.game.send_chat(host.token.side, text)
        {
            host.chat = None;
            self.controller.screen.alert(error);
        }
    }

    /// The game is paused while the chat is open.
    pub fn next_tick(&self) -> Option<Duration> {
        (self.host.chat.is_none() && self.controller.has_work()).then(|| self.controller.delay())
    }

    pub fn tick(&mut self) {
        if self.host.chat.is_some() {
            return;
        }
        if !self.controller.give_autoplay_order(&mut self.host) {
            self.controller.play_step(false);
        }
        self.refresh_status();
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        self.controller.screen.draw(canvas);
        if let Some(chat) = &mut self.host.chat
            && let Some(opponent) = &self.opponent
        {
            let messages = self.host.game.read_meta(|meta| meta.talk.clone());
            chat.draw(canvas, &messages, self.host.token.side, opponent);
        }
    }
}

//! One player's side of a hosted game. Their screen is given what their side has seen, and nothing else.

use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use super::effect_limiter::EffectPermit;
use super::hosted_game::{GameUpdate, HostedGame, JoinedGame, SideToken};
use super::mailbox::Mailbox;
use crate::app::controller::{BattleController, GameHost, GiveResult, UndoResult};
use crate::game::{Order, Side};
use crate::ui::screens::battle::{BattleExit, BattleScreen, HelpTaken, OnlineStatus};
use crate::ui::screens::lobby::{
    ChatBox, GameAction, GameActionsMenu, GameActionsReply, GameId, GameListing, Opponent, clock_reading,
};
use crate::ui::{Canvas, Input, Key, UiContext};

/// The least time between two frames of playback. Orders that come faster are shown together.
const PLAYBACK_GAP: Duration = Duration::from_millis(200);
/// How long playback runs before input is read again.
const SLICE: Duration = Duration::from_millis(5);

pub struct OnlineGame {
    controller: BattleController,
    host: ServerHost,
    updates: Receiver<GameUpdate>,
    /// The other player's name, unless that is the computer.
    opponent: Option<String>,
    is_opponent_present: bool,
    actions: Option<GameActionsMenu>,
    /// Held while an effect plays.
    effect_permit: Option<EffectPermit>,
    /// When playback may go on, after it last caught up with the game.
    playback_resumes: Instant,
}

/// What the player asks for that is not the game's to carry out.
pub enum OnlineGameExit {
    Battle(BattleExit),
    Action(GameAction),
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
        let mut online = Self {
            controller: BattleController::new(battle),
            host,
            updates,
            opponent,
            is_opponent_present: false,
            actions: None,
            effect_permit: None,
            playback_resumes: Instant::now(),
        };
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
        result.has_changed |= self.refresh_status();
        result
    }

    /// Whether the screen shows the game's news itself: on the line under the map, or as the result.
    pub fn shows_its_news(&self) -> bool {
        let is_map_in_front = !self.controller.screen.has_popup() && self.actions.is_none();
        is_map_in_front || self.host.game.read_meta(|meta| meta.verdict.is_some())
    }

    pub fn open_actions(&mut self, listing: &GameListing) {
        self.actions = Some(GameActionsMenu::new(listing));
    }

    pub fn alert(&mut self, text: String) {
        self.controller.screen.alert(text);
    }

    /// Notes how much the player has seen, and tells the screen about the opponent and the clock. Returns true if
    /// what it tells has changed.
    fn refresh_status(&mut self) -> bool {
        let screen = &mut self.controller.screen;
        if screen.is_idle() {
            self.host.shown = self.host.received;
        }
        let side = self.host.token.side;
        let clock = self.host.game.time_left().map(clock_reading);
        let status = self.host.game.read_meta(|meta| OnlineStatus {
            opponent: self.opponent.clone(),
            is_present: self.is_opponent_present,
            unread: meta.chairs[side].unread,
            clock,
            has_draw_offer: meta.draw_offer == Some(side.enemy()),
            forbids_hints: !meta.terms.hints,
            is_lesson: false,
        });
        screen.set_online_status(status)
    }

    pub fn handle(&mut self, input: &Input, context: &UiContext) -> Option<OnlineGameExit> {
        let mut exit = None;
        if self.host.chat.is_some() {
            self.handle_chat(input);
        } else if self.actions.is_some() {
            exit = self.handle_actions(input).map(OnlineGameExit::Action);
        } else {
            exit = self.controller.handle(input, &mut self.host, context).map(OnlineGameExit::Battle);
            self.record_help_taken();
            self.limit_effects();
        }
        self.refresh_status();
        exit
    }

    /// It is recorded before the player sees the hint. If it cannot be, they do not see it.
    fn record_help_taken(&mut self) {
        let screen = &mut self.controller.screen;
        let taken = screen.take_help_taken();
        if self.opponent.is_some()
            && taken != HelpTaken::default()
            && let Err(error) = self.host.game.add_help_taken(self.host.token.side, taken)
        {
            screen.warn(error);
        }
    }

    fn handle_actions(&mut self, input: &Input) -> Option<GameAction> {
        let Input::Key(key) = input else { return None };
        let chosen = match self.actions.as_mut()?.handle(*key) {
            GameActionsReply::Stay => return None,
            GameActionsReply::Close => None,
            GameActionsReply::Chosen(action) => Some(action),
        };
        self.actions = None;
        chosen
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
        if self.host.chat.is_some() || !self.controller.has_work() {
            return None;
        }
        let screen = &self.controller.screen;
        let mut delay = self.controller.delay();
        if screen.has_playback() && !screen.is_animating() {
            delay = delay.max(self.playback_resumes.saturating_duration_since(Instant::now()));
        }
        Some(delay)
    }

    pub fn tick(&mut self) {
        if self.host.chat.is_some() {
            return;
        }
        if !self.controller.give_autoplay_order(&mut self.host) {
            self.play_until_worth_watching();
        }
        self.limit_effects();
        self.refresh_status();
    }

    /// Each tick costs a frame, so it takes all the steps that have nothing to show.
    fn play_until_worth_watching(&mut self) {
        let deadline = Instant::now() + SLICE;
        let had_playback = self.controller.screen.has_playback();
        loop {
            let is_worth_watching = self.controller.play_step(false);
            let screen = &self.controller.screen;
            if had_playback && !screen.has_playback() {
                self.playback_resumes = Instant::now() + PLAYBACK_GAP;
            }
            let must_pause = is_worth_watching && !self.controller.delay().is_zero();
            if must_pause || !screen.has_playback() || !screen.has_step() || Instant::now() >= deadline {
                return;
            }
        }
    }

    fn limit_effects(&mut self) {
        let screen = &mut self.controller.screen;
        if !screen.is_animating() {
            self.effect_permit = None;
        } else if self.effect_permit.is_none() {
            self.effect_permit = self.host.game.shared.effects.admit();
            if self.effect_permit.is_none() {
                screen.skip_effects();
            }
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        self.controller.screen.draw(canvas);
        if let Some(chat) = &mut self.host.chat
            && let Some(opponent) = &self.opponent
        {
            let messages = self.host.game.read_meta(|meta| meta.talk.clone());
            chat.draw(canvas, &messages, self.host.token.side, opponent);
        }
        if let Some(actions) = &self.actions {
            actions.draw(canvas);
        }
    }
}

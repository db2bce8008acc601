//! What the server keeps about a game beside its save: who plays it, and enough to list it without loading it.

use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::clock::RunningTime;
use super::players::PlayerId;
use crate::game::{Side, State};
use crate::player::Player;
use crate::ui::screens::battle::HelpTaken;
use crate::ui::screens::lobby::{ChatMessage, GameId, GameResult, GameTerms};

/// Older messages are dropped.
pub const MAX_CHAT_MESSAGES: usize = 100;
/// A player is short of time when no more than this part of it is left.
const SHORT_OF_TIME_DIVISOR: u32 = 4;

/// Format 1 lacks the keys that have a default.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameMeta {
    pub battle: String,
    pub turn: u16,
    pub turns: u16,
    pub to_move: Side,
    /// When the move last changed hands, in seconds since 1970.
    moved: u64,
    /// The length in bytes of the save that this describes. After a crash the save may be longer.
    pub length: u64,
    pub verdict: Option<GameResult>,
    #[serde(default)]
    pub terms: GameTerms,
    /// If two people play it, its result is listed and others may watch it. Games of format 1 were promised to be private, and stay so.
    #[serde(default)]
    pub public: bool,
    /// Nobody has given an order yet.
    #[serde(default)]
    pub unstarted: bool,
    /// When the side to move got the move.
    #[serde(default)]
    pub turn_began: RunningTime,
    #[serde(default)]
    pub warned: ClockWarning,
    /// The side whose offer of a draw stands.
    pub draw_offer: Option<Side>,
    pub paired_with: Option<GameId>,
    #[serde(default)]
    pub rematch_asked: bool,
    pub chairs: [PlayerSlot; 2],
    #[serde(default)]
    pub talk: Vec<ChatMessage>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayerSlot {
    /// The name of the side.
    pub army: String,
    pub holder: SlotHolder,
    /// How many of the save's entries its player has been shown.
    pub shown: usize,
    /// How many chat messages they have not read.
    pub unread: usize,
    /// They have taken the finished game off their list.
    pub removed: bool,
    /// They have accepted the game, or opened its map or that of its pair since it was accepted.
    #[serde(default)]
    pub arrived: bool,
    /// They have offered a draw in this half-turn, which they may do once.
    #[serde(default)]
    pub offered_draw: bool,
    #[serde(default)]
    pub allows_spectators: bool,
    #[serde(default)]
    pub help_taken: HelpTaken,
}

/// What the side to move has been told of its clock in this half-turn.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ClockWarning {
    #[default]
    None,
    ShortOfTime,
    OutOfTime,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SlotHolder {
    Player(PlayerId),
    Computer(Player),
    Anyone,
    Invited(PlayerId),
}

impl SlotHolder {
    /// The player who has the side, or is invited to take it.
    pub fn person(self) -> Option<PlayerId> {
        match self {
            Self::Player(player) | Self::Invited(player) => Some(player),
            Self::Computer(_) | Self::Anyone => None,
        }
    }
}

fn since_1970() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

fn title(state: &State) -> String {
    format!("{}{}", state.scenario.name, if state.campaign().is_some() { " (campaign)" } else { "" })
}

/// `None` while the game goes on, as it does between a campaign's battles.
fn result_of(state: &State) -> Option<GameResult> {
    if !state.is_over() {
        return None;
    }
    Some(state.outcome?.winner.map_or(GameResult::Draw, GameResult::Won))
}

impl GameMeta {
    pub fn new(state: &State, holders: [SlotHolder; 2], terms: GameTerms) -> Self {
        let slot = |side| {
            let army = state.scenario.side(side).name.clone();
            PlayerSlot {
                army,
                holder: holders[side],
                shown: 0,
                unread: 0,
                removed: false,
                arrived: false,
                offered_draw: false,
                allows_spectators: false,
                help_taken: HelpTaken::default(),
            }
        };
        Self {
            battle: title(state),
            turn: state.turn.0,
            turns: state.last_turn,
            to_move: state.active,
            moved: since_1970().as_secs(),
            length: 0,
            verdict: None,
            terms,
            public: true,
            unstarted: true,
            turn_began: RunningTime::default(),
            warned: ClockWarning::None,
            draw_offer: None,
            paired_with: None,
            rematch_asked: false,
            chairs: Side::BOTH.map(slot),
            talk: Vec::new(),
        }
    }

    /// For a game that has just got its second player.
    pub fn begin_play(&mut self, now: RunningTime) {
        self.unstarted = true;
        self.turn_began = now;
        self.touch();
    }

    pub fn finish(&mut self, result: GameResult) {
        self.verdict = Some(result);
        self.draw_offer = None;
        self.touch();
    }

    /// Copies how the game stands from its state. Returns true if the lobby would show a change.
    pub fn update(&mut self, state: &State, now: RunningTime) -> bool {
        // A result that a player or the host brings about is recorded here first, and stands whatever the state says.
        let verdict = self.verdict.or(result_of(state));
        if self.turn == state.turn.0 && self.to_move == state.active && self.verdict == verdict {
            return false;
        }
        // A player who ends their turn has turned down an offer that they had.
        if verdict.is_some() || self.draw_offer == Some(self.to_move.enemy()) {
            self.draw_offer = None;
        }
        self.turn_began = now;
        self.warned = ClockWarning::None;
        self.turn = state.turn.0;
        self.to_move = state.active;
        self.verdict = verdict;
        self.battle = title(state);
        self.turns = state.last_turn;
        for side in Side::BOTH {
            self.chairs[side].army.clone_from(&state.scenario.side(side).name);
            self.chairs[side].offered_draw = false;
        }
        self.touch();
        true
    }

    fn touch(&mut self) {
        self.moved = since_1970().as_secs();
    }

    pub fn age(&self) -> Duration {
        since_1970().saturating_sub(Duration::from_secs(self.moved))
    }

    /// What the side to move has left, if a clock is running.
    pub fn time_left(&self, now: RunningTime) -> Option<Duration> {
        let limit = self.terms.clock.filter(|_| self.is_being_played())?;
        Some(limit.duration().saturating_sub(now.since(self.turn_began)))
    }

    /// The warning that the side to move should have, and has not had.
    pub fn warning_due(&self, now: RunningTime) -> Option<ClockWarning> {
        let left = self.time_left(now)?;
        let warning = if left.is_zero() {
            ClockWarning::OutOfTime
        } else if left <= self.terms.clock?.duration() / SHORT_OF_TIME_DIVISOR {
            ClockWarning::ShortOfTime
        } else {
            ClockWarning::None
        };
        (warning > self.warned).then_some(warning)
    }

    /// As in "Game 3 is over: the Germans resigned." `None` while it goes on.
    pub fn ending_in_words(&self, game: GameId) -> Option<String> {
        Some(format!("Game {game} is over: {}.", self.verdict?.in_words(&self.armies())))
    }

    pub fn armies(&self) -> [String; 2] {
        self.chairs.each_ref().map(|slot| slot.army.clone())
    }

    /// The person who has taken each side.
    pub fn players(&self) -> [Option<PlayerId>; 2] {
        self.chairs.each_ref().map(|slot| match slot.holder {
            SlotHolder::Player(player) => Some(player),
            _ => None,
        })
    }

    pub fn is_between_people(&self) -> bool {
        self.players().iter().all(Option::is_some)
    }

    pub fn is_being_played(&self) -> bool {
        self.verdict.is_none() && self.open_side().is_none()
    }

    pub fn is_watchable(&self) -> bool {
        match self.verdict {
            Some(result) => self.public && result.counts() && self.is_between_people(),
            None => self.is_between_people() && self.chairs.iter().all(|slot| slot.allows_spectators),
        }
    }

    /// The player's side, if the game is on their list.
    pub fn side_of(&self, player: PlayerId) -> Option<Side> {
        let is_theirs = |slot: &PlayerSlot| slot.holder == SlotHolder::Player(player) && !slot.removed;
        Side::BOTH.into_iter().find(|&side| is_theirs(&self.chairs[side]))
    }

    /// The side that is on offer.
    pub fn open_side(&self) -> Option<Side> {
        if self.verdict.is_some() {
            return None;
        }
        Side::BOTH
            .into_iter()
            .find(|&side| matches!(self.chairs[side].holder, SlotHolder::Anyone | SlotHolder::Invited(_)))
    }

    /// The side that the player could take.
    pub fn side_offered_to(&self, player: PlayerId) -> Option<Side> {
        if self.side_of(player).is_some() || self.is_abandoned() {
            return None;
        }
        let side = self.open_side()?;
        let holder = self.chairs[side].holder;
        (holder == SlotHolder::Anyone || holder == SlotHolder::Invited(player)).then_some(side)
    }

    /// The player who has the move, if the game is being played between two people.
    pub fn awaited_player(&self) -> Option<PlayerId> {
        match (self.verdict, self.chairs[self.to_move].holder, self.chairs[self.to_move.enemy()].holder) {
            (None, SlotHolder::Player(player), SlotHolder::Player(_)) => Some(player),
            _ => None,
        }
    }

    pub fn awaits_computer(&self) -> bool {
        self.verdict.is_none() && matches!(self.chairs[self.to_move].holder, SlotHolder::Computer(_))
    }

    /// Whether the game shows in the player's lobby.
    pub fn is_listed_for(&self, player: PlayerId) -> bool {
        self.side_of(player).or(self.side_offered_to(player)).is_some()
    }

    /// Whether it is on nobody's list.
    pub fn is_abandoned(&self) -> bool {
        self.chairs.iter().all(|slot| slot.removed || !matches!(slot.holder, SlotHolder::Player(_)))
    }

    pub fn add_chat_message(&mut self, message: ChatMessage) {
        let unread = &mut self.chairs[message.side.enemy()].unread;
        *unread = unread.saturating_add(1).min(MAX_CHAT_MESSAGES);
        self.chairs[message.side].unread = 0;
        self.talk.push(message);
        self.talk.drain(..self.talk.len().saturating_sub(MAX_CHAT_MESSAGES));
    }
}

//! What the server keeps about a game beside its save: who plays it, and enough to list it without loading it.

use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::players::PlayerId;
use crate::game::{Side, State};
use crate::player::Player;
use crate::ui::screens::lobby::{ChatMessage, GameResult};

/// Older messages are dropped.
pub const MAX_CHAT_MESSAGES: usize = 100;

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
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SlotHolder {
    Player(PlayerId),
    Computer(Player),
    Anyone,
    Invited(PlayerId),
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
    pub fn new(state: &State, holders: [SlotHolder; 2]) -> Self {
        let slot = |side| {
            let army = state.scenario.side(side).name.clone();
            PlayerSlot { army, holder: holders[side], shown: 0, unread: 0, removed: false }
        };
        Self {
            battle: title(state),
            turn: state.turn.0,
            turns: state.last_turn,
            to_move: state.active,
            moved: since_1970().as_secs(),
            length: 0,
            verdict: None,
            chairs: Side::BOTH.map(slot),
            talk: Vec::new(),
        }
    }

    /// Copies how the game stands from its state. Returns true if the lobby would show a change.
    pub fn update(&mut self, state: &State) -> bool {
        // A resignation is recorded here first, and stands whatever the state says.
        let verdict = self.verdict.or(result_of(state));
        if self.turn == state.turn.0 && self.to_move == state.active && self.verdict == verdict {
            return false;
        }
        self.turn = state.turn.0;
        self.to_move = state.active;
        self.verdict = verdict;
        self.battle = title(state);
        self.turns = state.last_turn;
        for side in Side::BOTH {
            self.chairs[side].army.clone_from(&state.scenario.side(side).name);
        }
        self.touch();
        true
    }

    pub fn touch(&mut self) {
        self.moved = since_1970().as_secs();
    }

    pub fn age(&self) -> Duration {
        since_1970().saturating_sub(Duration::from_secs(self.moved))
    }

    /// The player's side, if the game is on their list.
    pub fn side_of(&self, player: PlayerId) -> Option<Side> {
        let is_theirs = |slot: &PlayerSlot| slot.holder == SlotHolder::Player(player) && !slot.removed;
        Side::BOTH.into_iter().find(|&side| is_theirs(&self.chairs[side]))
    }

    /// The side that nobody has taken yet.
    pub fn open_side(&self) -> Option<Side> {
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

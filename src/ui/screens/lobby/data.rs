//! What a server tells one player of its games, and the words for it.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::Side;
use crate::player::Player;

/// All that a lobby shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LobbyData {
    pub name: String,
    /// The other players, each with whether they are connected. Connected players come first.
    pub others: Vec<(String, bool)>,
    /// In order of `GameStatus::rank`.
    pub games: Vec<GameListing>,
    /// The `ssh` command that reaches the server.
    pub ssh: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GameId(pub u32);

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct GameListing {
    pub id: GameId,
    pub status: GameStatus,
    pub battle: String,
    pub turn: u16,
    pub turns: u16,
    /// The side that the player has, or would have.
    pub side: Side,
    pub armies: [String; 2],
    pub opponent: Opponent,
    /// Whether the opponent is connected.
    pub online: bool,
    /// The time since the move last changed hands.
    pub age: Duration,
    pub chat: Vec<ChatMessage>,
    pub unread: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameStatus {
    YourMove,
    Invited,
    Open,
    TheirMove,
    /// The player has opened it, and nobody has joined.
    Unanswered,
    Over(GameResult),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GameResult {
    Won(Side),
    Draw,
    Resigned(Side),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opponent {
    Computer(Player),
    Anyone,
    Player(String),
}

/// Something that one player has said to the other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChatMessage {
    pub side: Side,
    pub text: String,
}

impl fmt::Display for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Computer(computer) => write!(f, "computer: {computer}"),
            Self::Anyone => f.write_str("anyone"),
            Self::Player(name) => f.write_str(name),
        }
    }
}

impl GameStatus {
    /// Its place in the list, and the heading there.
    pub fn rank(self) -> (u8, &'static str) {
        match self {
            Self::YourMove => (0, "Your move"),
            Self::Invited => (1, "Invitations"),
            Self::Open => (2, "Open to join"),
            Self::TheirMove | Self::Unanswered => (3, "Waiting"),
            Self::Over(_) => (4, "Finished"),
        }
    }

    pub fn needs_attention(self) -> bool {
        matches!(self, Self::YourMove | Self::Invited)
    }

    pub fn is_offer(self) -> bool {
        matches!(self, Self::Invited | Self::Open)
    }
}

impl GameListing {
    pub fn progress(&self) -> String {
        match self.status {
            GameStatus::YourMove | GameStatus::TheirMove => format!("turn {}/{}", self.turn, self.turns),
            GameStatus::Invited | GameStatus::Open => format!("{} turns", self.turns),
            GameStatus::Unanswered => "not joined".into(),
            GameStatus::Over(GameResult::Draw) => "drawn".into(),
            GameStatus::Over(GameResult::Resigned(side)) if side == self.side => "resigned".into(),
            GameStatus::Over(GameResult::Won(side)) if side != self.side => "lost".into(),
            GameStatus::Over(_) => "won".into(),
        }
    }

    /// Whether there is a person on the other side.
    pub fn has_human_opponent(&self) -> bool {
        matches!(self.opponent, Opponent::Player(_)) && !self.status.is_offer() && self.status != GameStatus::Unanswered
    }
}

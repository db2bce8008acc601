//! What a server tells one player of its games, and the words for it.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{GameAction, GameResult, GameTerms};
use crate::content::schema::Id;
use crate::game::Side;
use crate::player::Player;
use crate::ui::screens::battle::HelpTaken;
use crate::ui::text::words;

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
    /// The host's message of the day. It may be empty.
    pub motd: String,
    /// The lobby's chat, oldest first.
    pub chat: Vec<ChatLine>,
    pub standings: Vec<Standing>,
    /// Newest first.
    pub results: Vec<PastResult>,
    pub watchable: Vec<WatchListing>,
    pub keys: Vec<KeyListing>,
    /// The code that links another key, while the player has one that is good.
    pub link_code: Option<String>,
    pub finished_lessons: Vec<Id>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChatLine {
    pub speaker: String,
    pub text: String,
}

/// A line of the table of ratings.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub place: usize,
    pub name: String,
    pub rating: i32,
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PastResult {
    pub game: GameId,
    pub battle: String,
    pub players: [String; 2],
    pub result: GameResult,
    /// The rating that changed hands, if the game was rated.
    pub points: Option<u32>,
}

/// A game of two other people that may be watched.
#[derive(Clone, Debug, PartialEq)]
pub struct WatchListing {
    pub id: GameId,
    pub battle: String,
    pub players: [String; 2],
    pub turn: u16,
    pub turns: u16,
    /// `None` while it is being played.
    pub result: Option<GameResult>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct KeyListing {
    pub fingerprint: String,
    /// This connection logged in with it.
    pub is_in_use: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
    pub terms: GameTerms,
    /// What the side to move has left, if a clock is running.
    pub time_left: Option<Duration>,
    /// The side whose offer of a draw stands.
    pub draw_offer: Option<Side>,
    pub help_taken: [HelpTaken; 2],
    /// What the player may do about it now.
    pub actions: Vec<GameAction>,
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
            GameStatus::Over(result) => result.for_side(self.side).into(),
        }
    }

    /// How much each player has used the general. `None` if neither has.
    pub fn help_taken_in_words(&self) -> Option<String> {
        if self.help_taken == [HelpTaken::default(); 2] {
            return None;
        }
        let counts = |side: Side| {
            let HelpTaken { hints, hand_overs } = self.help_taken[side];
            format!("{} and {}", words::count(hints as usize, "hint"), words::count(hand_overs as usize, "hand-over"))
        };
        Some(format!("You took {}; {} took {}.", counts(self.side), self.opponent, counts(self.side.enemy())))
    }

    /// Whether there is a person on the other side.
    pub fn has_human_opponent(&self) -> bool {
        let was_never_joined = matches!(self.status, GameStatus::Unanswered | GameStatus::Over(GameResult::Declined));
        matches!(self.opponent, Opponent::Player(_)) && !self.status.is_offer() && !was_never_joined
    }
}

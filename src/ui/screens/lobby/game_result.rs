//! How a hosted game ended, and the words for it.

use serde::{Deserialize, Serialize};

use crate::game::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GameResult {
    Won(Side),
    Draw,
    Resigned(Side),
    /// This side's clock ran out, and its opponent claimed the win.
    OutOfTime(Side),
    AgreedDraw,
    /// The server's host gave the win to this side.
    Awarded(Side),
    AwardedDraw,
    Aborted,
    Declined,
}

impl GameResult {
    pub fn winner(self) -> Option<Side> {
        match self {
            Self::Won(side) | Self::Awarded(side) => Some(side),
            Self::Resigned(side) | Self::OutOfTime(side) => Some(side.enemy()),
            Self::Draw | Self::AgreedDraw | Self::AwardedDraw | Self::Aborted | Self::Declined => None,
        }
    }

    /// Whether the rules ended the game, and not a player or the host.
    pub fn is_played_out(self) -> bool {
        matches!(self, Self::Won(_) | Self::Draw)
    }

    /// Whether it is a win or a draw.
    pub fn counts(self) -> bool {
        !matches!(self, Self::Aborted | Self::Declined)
    }

    /// As in "the Germans resigned".
    pub fn in_words(self, armies: &[String; 2]) -> String {
        match self {
            Self::Won(side) => format!("the {} won", armies[side]),
            Self::Draw => "the battle was drawn".into(),
            Self::Resigned(side) => format!("the {} resigned", armies[side]),
            Self::OutOfTime(side) => format!("the {} ran out of time", armies[side]),
            Self::AgreedDraw => "a draw was agreed".into(),
            Self::Awarded(side) => format!("the host gave the win to the {}", armies[side]),
            Self::AwardedDraw => "the host called it a draw".into(),
            Self::Aborted => "it was aborted".into(),
            Self::Declined => "the offer was declined".into(),
        }
    }

    /// In a word, for the player of a side.
    pub fn for_side(self, own: Side) -> &'static str {
        match (self, self.winner()) {
            (Self::Aborted, _) => "aborted",
            (Self::Declined, _) => "declined",
            (_, None) => "drawn",
            (_, Some(winner)) if winner == own => "won",
            (Self::Resigned(_), _) => "resigned",
            _ => "lost",
        }
    }

    /// As in "Ada beat Bob on time". `players` are in the order of their sides.
    pub fn between(self, players: &[String; 2]) -> String {
        let how = match self {
            Self::OutOfTime(_) => " on time",
            Self::Awarded(_) | Self::AwardedDraw => " by the host's ruling",
            _ => "",
        };
        match self.winner() {
            Some(side) => format!("{} beat {}{how}", players[side], players[side.enemy()]),
            None => format!("{} drew with {}{how}", players[0], players[1]),
        }
    }
}

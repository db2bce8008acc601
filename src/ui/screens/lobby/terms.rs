//! The terms on which a game is offered, and the words for them.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::content::War;
use crate::game::Side;
use crate::ui::text::words;

const MINUTES_IN_DAY: u32 = 24 * 60;

/// The default is that of a game against the computer, and of every game in a folder of format 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameTerms {
    #[serde(rename = "minutes_a_turn")]
    pub clock: Option<TurnLimit>,
    /// For each side, in percent of its prestige.
    pub handicaps: [i16; 2],
    pub steady_dice: bool,
    /// Accepting it begins a second game too, with the sides swapped.
    pub pair: bool,
    /// The general may give hints, and play for a player.
    pub hints: bool,
}

/// The minutes that a player has for each turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TurnLimit(pub u32);

impl Default for GameTerms {
    fn default() -> Self {
        Self { clock: None, handicaps: [0; 2], steady_dice: false, pair: false, hints: true }
    }
}

impl GameTerms {
    /// Whether the result of a game between two people on these terms changes their ratings.
    pub fn is_rated(&self) -> bool {
        !self.hints && self.handicaps == [0; 2]
    }

    pub fn game_count(&self) -> usize {
        if self.pair { 2 } else { 1 }
    }

    pub fn apply_to(&self, war: &War) -> War {
        let war = war.handicapped(self.handicaps);
        if self.steady_dice { war.with_steady_dice() } else { war }
    }

    /// The terms and the war for a game with the sides swapped. `war` is as it is played on these terms.
    /// A handicap goes with its player, where the other side can take one.
    pub fn with_sides_swapped(&self, war: &War) -> (Self, War) {
        let mut swapped = *self;
        for side in Side::BOTH {
            swapped.handicaps[side] = if war.allows_handicap(side) { self.handicaps[side.enemy()] } else { 0 };
        }
        let changes = Side::BOTH.map(|side| swapped.handicaps[side] - self.handicaps[side]);
        (swapped, war.handicapped(changes))
    }

    pub fn clock_in_words(&self) -> String {
        match self.clock {
            Some(limit) => format!("{limit} a turn"),
            None => "none".into(),
        }
    }

    pub fn games_in_words(&self) -> &'static str {
        if self.pair { "a pair, sides swapped" } else { "one" }
    }

    pub fn hints_in_words(&self) -> &'static str {
        if self.hints { "on for both" } else { "off" }
    }

    /// As the player of `own` reads it.
    pub fn handicap_in_words(&self, own: Side) -> String {
        match (self.handicaps[own], self.handicaps[own.enemy()]) {
            (0, 0) => "none".into(),
            (0, percent) => format!("they get {percent:+}% prestige"),
            (percent, _) => format!("you get {percent:+}% prestige"),
        }
    }

    /// The terms in one line, for a game between two people.
    pub fn summary(&self, own: Side) -> String {
        let mut parts = vec![if self.clock.is_some() { self.clock_in_words() } else { "No clock".into() }];
        if self.handicaps != [0; 2] {
            parts.push(self.handicap_in_words(own));
        }
        if self.steady_dice {
            parts.push("steady dice".into());
        }
        if self.pair {
            parts.push("one of a pair".into());
        }
        parts.push(if self.hints { "hints on" } else { "no hints" }.into());
        parts.push(if self.is_rated() { "rated" } else { "not rated" }.into());
        parts.join(", ") + "."
    }
}

impl TurnLimit {
    pub const fn days(days: u32) -> Self {
        Self(days * MINUTES_IN_DAY)
    }

    pub fn duration(self) -> Duration {
        Duration::from_secs(u64::from(self.0) * 60)
    }
}

impl fmt::Display for TurnLimit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.0.is_multiple_of(MINUTES_IN_DAY) {
            f.write_str(&words::count((self.0 / MINUTES_IN_DAY) as usize, "day"))
        } else {
            f.write_str(&words::count(self.0 as usize, "minute"))
        }
    }
}

/// The time that is left on a clock, as in `2d05h`, `5h07m` and `9:32`.
pub fn clock_reading(left: Duration) -> String {
    let seconds = left.as_secs();
    let minutes = seconds / 60;
    let hours = minutes / 60;
    if hours >= 24 {
        format!("{}d{:02}h", hours / 24, hours % 24)
    } else if hours >= 1 {
        format!("{hours}h{:02}m", minutes % 60)
    } else {
        format!("{minutes}:{:02}", seconds % 60)
    }
}

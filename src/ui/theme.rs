//! Colours by what they mean. A screen names an `Ink`; the player's theme and terminal decide how it looks.

mod file;
mod palette;
#[cfg(test)]
mod tests;
mod tone;

pub use file::{BUILT_IN, Theme};
pub use tone::{Tone, legible};

use crate::content::schema::Look;
use crate::game::Side;

/// An entry in a theme's `[colours]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
enum Role {
    Paper,
    Bar,
    Chosen,
    Text,
    Faint,
    Rule,
    Accent,
    Good,
    Bad,
    White,
    Black,
    Nobody,
    Road,
    River,
    CloseBand,
    NormalBand,
    ExtendedBand,
    FirstCounter,
    FirstSpent,
    FirstAircraft,
    FirstText,
    SecondCounter,
    SecondSpent,
    SecondAircraft,
    SecondText,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink(Hue);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Hue {
    Role(Role),
    Shaded(Role),
    Over(Role, Wash),
    River(Wash),
    Ground(Look, u8, Wash),
    Markings(Look, Wash),
    Outline(Look, Wash),
}

const fn role(role: Role) -> Ink {
    Ink(Hue::Role(role))
}

pub const PAPER: Ink = role(Role::Paper);
pub const BAR: Ink = role(Role::Bar);
pub const CHOSEN: Ink = role(Role::Chosen);
pub const TEXT: Ink = role(Role::Text);
pub const FAINT: Ink = role(Role::Faint);
pub const RULE: Ink = role(Role::Rule);
pub const ACCENT: Ink = role(Role::Accent);
pub const LINK: Ink = role(Role::FirstText);
pub const GOOD: Ink = role(Role::Good);
pub const BAD: Ink = role(Role::Bad);
pub const WHITE: Ink = role(Role::White);
pub const BLACK: Ink = role(Role::Black);
pub const NOBODY: Ink = role(Role::Nobody);
pub const ROAD: Ink = role(Role::Road);
pub const RIVER: Ink = Ink(Hue::River(Wash::Plain));
pub const CLOSE_BAND: Ink = role(Role::CloseBand);
pub const NORMAL_BAND: Ink = role(Role::NormalBand);
pub const EXTENDED_BAND: Ink = role(Role::ExtendedBand);

/// A side's colours.
pub struct Livery {
    pub counter: Ink,
    /// A counter that has nothing left to do.
    pub spent: Ink,
    pub aircraft: Ink,
    pub text: Ink,
}

pub fn livery(side: Side) -> Livery {
    let [counter, spent, aircraft, text] = match side {
        Side::First => [Role::FirstCounter, Role::FirstSpent, Role::FirstAircraft, Role::FirstText],
        Side::Second => [Role::SecondCounter, Role::SecondSpent, Role::SecondAircraft, Role::SecondText],
    }
    .map(role);
    Livery { counter, spent, aircraft, text }
}

/// What is laid over a hex's own colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wash {
    Plain,
    Fog,
    /// In range, or a legal site.
    Reach,
    /// In range only aboard its own transport.
    Ride,
    Path,
    /// So many spotted enemies can attack it next turn.
    Threat(u8),
    Target,
    /// Ground that a side controls.
    Held(Side),
    /// In range, dark enough for the supply bands to show on.
    DimReach,
    /// Where supplies come from.
    Source,
    Cursor,
}

/// An entry in a theme's `[washes]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
enum Tint {
    Fog,
    FogOnWater,
    Reach,
    ReachOnWater,
    DimReach,
    Ride,
    Path,
    Threat,
    Threats,
    Target,
    FirstHeld,
    SecondHeld,
    Source,
    Cursor,
}

/// How a wash changes the brightness of a hex, and so what can be read on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Light {
    Dark,
    Even,
    Lit,
}

impl Wash {
    /// Its entry in a theme, its light, and what stands for it where colour cannot.
    /// The mark of a lit wash fills the hex, and that of another stands in its corner.
    fn style(self) -> (Option<Tint>, Light, &'static str) {
        let (tint, light, mark) = match self {
            Self::Plain => return (None, Light::Even, ""),
            Self::Fog => (Tint::Fog, Light::Dark, ""),
            Self::Reach => (Tint::Reach, Light::Lit, "░"),
            Self::DimReach => (Tint::DimReach, Light::Lit, "░"),
            Self::Ride => (Tint::Ride, Light::Lit, "="),
            Self::Path => (Tint::Path, Light::Lit, "o"),
            Self::Threat(1) => (Tint::Threat, Light::Even, "!"),
            Self::Threat(_) => (Tint::Threats, Light::Even, "!!"),
            Self::Target => (Tint::Target, Light::Lit, ""),
            Self::Held(Side::First) => (Tint::FirstHeld, Light::Dark, "+"),
            Self::Held(Side::Second) => (Tint::SecondHeld, Light::Dark, "x"),
            Self::Source => (Tint::Source, Light::Even, "$"),
            Self::Cursor => (Tint::Cursor, Light::Lit, ""),
        };
        (Some(tint), light, mark)
    }

    pub fn light(self) -> Light {
        self.style().1
    }

    pub fn mark(self) -> &'static str {
        self.style().2
    }

    /// What takes the place of the left and right of a hex's outline.
    pub fn brackets(self) -> Option<[char; 2]> {
        match self {
            Self::Cursor => Some(['[', ']']),
            Self::Target => Some(['>', '<']),
            _ => None,
        }
    }
}

impl Ink {
    /// A counter's lower line, which keeps counters in a column apart.
    pub fn shaded(self) -> Self {
        if let Hue::Role(role) = self.0 { Self(Hue::Shaded(role)) } else { self }
    }

    /// The ground of a hex, in one of the three shades that keep neighbours apart.
    pub fn ground(look: Look, shade: usize, wash: Wash) -> Self {
        Self(Hue::Ground(look, shade as u8 % 3, wash))
    }

    pub fn markings(look: Look, wash: Wash) -> Self {
        Self(Hue::Markings(look, wash))
    }

    pub fn outline(look: Look, wash: Wash) -> Self {
        Self(Hue::Outline(look, wash))
    }

    /// A road or the like, adjusted to stay legible on a washed hex.
    pub fn over(self, wash: Wash) -> Self {
        if let Hue::Role(role) = self.0 { Self(Hue::Over(role, wash)) } else { self }
    }

    pub fn river(wash: Wash) -> Self {
        Self(Hue::River(wash))
    }

    /// The wash, if this is the ground of a hex.
    pub fn wash(self) -> Option<Wash> {
        if let Hue::Ground(.., wash) = self.0 { Some(wash) } else { None }
    }

    /// What a line in this ink is drawn with where there is no colour to tell it by.
    pub fn mark(self) -> Option<char> {
        match self.0 {
            Hue::Role(Role::CloseBand) => Some('1'),
            Hue::Role(Role::NormalBand) => Some('2'),
            Hue::Role(Role::ExtendedBand) => Some('3'),
            _ => None,
        }
    }
}

//! Numbers that must not be mistaken for one another.

use std::fmt;

use serde::{Deserialize, Serialize};

macro_rules! quantity {
    ($(#[$doc:meta])* $name:ident($inner:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub $inner);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

quantity! {
    /// The number by which orders name a unit. A scenario's units count from 1.
    UnitId(u32)
}

quantity! {
    /// A turn, counted from 1. Each side moves once in it.
    Turn(u16)
}

quantity! {
    /// What units and replacements are paid for with.
    Prestige(u32)
}

quantity! {
    /// Experience points, which make stars.
    Experience(u16)
}

quantity! {
    /// A unit's strength, in hundredths of a percent of full strength.
    ///
    /// Saves call it `toe`, for "table of organisation and equipment", and so do the fields that they hold.
    Strength(u16)
}

impl Turn {
    /// The arrival turn of a unit that waits for a message.
    pub const NEVER: Self = Self(u16::MAX);

    pub fn after(self, turns: u8) -> Self {
        Self(self.0.saturating_add(turns.into()))
    }
}

impl Strength {
    /// One classic strength point.
    pub const POINT: u16 = 1000;
    pub const FULL: Self = Self(10 * Self::POINT);
    /// More than any rules allow.
    pub const LIMIT: Self = Self(20 * Self::POINT);

    pub fn of_points(points: u8) -> Self {
        Self(u16::from(points).saturating_mul(Self::POINT))
    }

    /// Whole strength points, rounded up.
    pub fn points(self) -> u8 {
        self.0.div_ceil(Self::POINT) as u8
    }

    pub fn minus_points(self, points: u8) -> Self {
        Self(self.0.saturating_sub(Self::of_points(points).0))
    }

    /// Scales an amount that a unit at full strength has, such as its men, to this strength.
    pub fn share_of(self, full: u32) -> u32 {
        (u64::from(full) * u64::from(self.0) / u64::from(Self::FULL.0)) as u32
    }
}

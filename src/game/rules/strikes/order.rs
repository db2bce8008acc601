//! The orders of strikes, and their text form.

use std::fmt;

use crate::content::schema::Id;
use crate::game::UnitId;
use crate::game::engine::order::{OrderSyntax, OrderWords};
use crate::grid::Hex;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StrikesOrder {
    /// With no weapons named, all that can hurt the target take part.
    Strike {
        unit: UnitId,
        aim: StrikeAim,
        weapons: Vec<Id>,
    },
    /// Buys weapons for a place, with their ammunition.
    Garrison {
        hex: Hex,
        weapon: Id,
        count: u16,
    },
    Restock {
        hex: Hex,
    },
}

/// What a strike is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StrikeAim {
    /// The enemy's place there, or else its strongest unit.
    Hex(Hex),
    Unit(UnitId),
    Bridge(Hex),
}

impl StrikesOrder {
    pub const SYNTAX: &[OrderSyntax] = &[
        ("strike UNIT TARGET [WEAPON...]", "strike a hex, an enemy's number, or bridge HEX"),
        ("garrison HEX WEAPON COUNT", "buy weapons to guard a place"),
        ("restock HEX", "fill a garrison's magazines"),
    ];

    /// Reads the words after `verb`. Returns `None` if the verb is not one of this system's.
    pub(in crate::game) fn parse(verb: &str, words: &mut OrderWords) -> Result<Option<Self>, String> {
        Ok(Some(match verb {
            "strike" => Self::Strike {
                unit: words.unit()?,
                aim: parse_aim(words)?,
                weapons: (&mut words.0).map(str::parse).collect::<Result<_, _>>()?,
            },
            "garrison" => Self::Garrison {
                hex: words.hex()?,
                weapon: words.optional_id()?.ok_or("the weapon is missing")?,
                count: {
                    let word = words.0.next().ok_or("the number of weapons is missing")?;
                    let count = word.parse().ok().filter(|&count| count > 0);
                    count.ok_or_else(|| format!("{word:?} is not a number of weapons"))?
                },
            },
            "restock" => Self::Restock { hex: words.hex()? },
            _ => return Ok(None),
        }))
    }

    /// The unit whose sleep or go-to it cancels.
    pub(in crate::game) fn unit(&self) -> Option<UnitId> {
        match *self {
            Self::Strike { unit, .. } => Some(unit),
            Self::Garrison { .. } | Self::Restock { .. } => None,
        }
    }
}

fn parse_aim(words: &mut OrderWords) -> Result<StrikeAim, String> {
    if words.flag("bridge") {
        return Ok(StrikeAim::Bridge(words.hex()?));
    }
    if words.peek().ok_or("the target is missing")?.contains(',') {
        return Ok(StrikeAim::Hex(words.hex()?));
    }
    Ok(StrikeAim::Unit(words.unit()?))
}

impl fmt::Display for StrikesOrder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Strike { unit, aim, weapons } => {
                match aim {
                    StrikeAim::Hex(hex) => write!(f, "strike {unit} {hex}")?,
                    StrikeAim::Bridge(hex) => write!(f, "strike {unit} bridge {hex}")?,
                    StrikeAim::Unit(target) => write!(f, "strike {unit} {target}")?,
                }
                weapons.iter().try_for_each(|weapon| write!(f, " {weapon}"))
            }
            Self::Garrison { hex, weapon, count } => write!(f, "garrison {hex} {weapon} {count}"),
            Self::Restock { hex } => write!(f, "restock {hex}"),
        }
    }
}

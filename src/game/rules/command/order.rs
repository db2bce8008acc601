//! The orders of command, and their text form.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::content::schema::DefenceOrder;
use crate::content::{CommanderId, FormationId};
use crate::game::UnitId;
use crate::game::engine::order::{OrderSyntax, OrderWords};
use crate::grid::Hex;

/// A unit, written `12`, or a formation with all that is in it, written `f3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum UnitOrFormation {
    Formation(FormationId),
    Unit(UnitId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CommandOrder {
    /// Opens a battle for an adjacent hex, or joins the side's own assault on it.
    Assault {
        members: Vec<UnitOrFormation>,
        hex: Hex,
    },
    /// Sends reserves into the open battle for a hex.
    Commit {
        members: Vec<UnitOrFormation>,
        hex: Hex,
    },
    /// Takes these out of the battle for a hex; with none, everyone.
    Withdraw {
        members: Vec<UnitOrFormation>,
        hex: Hex,
    },
    /// Moves them together, now and at the end of each half-turn.
    March {
        members: Vec<UnitOrFormation>,
        goal: Hex,
    },
    /// Sets whether they join a neighbour's defence without being ordered to.
    Aid {
        members: Vec<UnitOrFormation>,
        aid: bool,
    },
    /// Gives them a standing order for when they, or friends near them, are assaulted.
    Defend {
        members: Vec<UnitOrFormation>,
        defence: DefenceOrder,
    },
    /// Makes a new formation of them, under the lowest that holds them all.
    Form {
        members: Vec<UnitOrFormation>,
        commander: Option<CommanderId>,
    },
    /// Moves them into a formation, or out of all.
    Assign {
        members: Vec<UnitOrFormation>,
        to: Option<FormationId>,
    },
    Dissolve {
        formation: FormationId,
    },
    Appoint {
        formation: FormationId,
        commander: Option<CommanderId>,
    },
    Rename {
        formation: FormationId,
        name: String,
    },
    /// Drops all changes of organisation that have yet to take effect.
    Countermand,
}

const LONGEST_NAME: usize = 30;

fn numbered(word: &str, prefix: char, noun: &str) -> Result<u32, String> {
    let number = word.strip_prefix(prefix).and_then(|digits| digits.parse().ok());
    number.ok_or_else(|| format!("{word:?} is not a {noun}, such as {prefix}3"))
}

fn formation(word: Option<&str>) -> Result<FormationId, String> {
    numbered(word.ok_or("the formation is missing")?, 'f', "formation").map(FormationId)
}

fn commander(word: Option<&str>) -> Result<CommanderId, String> {
    numbered(word.ok_or("the commander is missing")?, 'c', "commander").map(CommanderId)
}

fn unless_none<T>(word: Option<&str>, read: fn(Option<&str>) -> Result<T, String>) -> Result<Option<T>, String> {
    if word == Some("none") { Ok(None) } else { read(word).map(Some) }
}

fn members(words: &[&str]) -> Result<Vec<UnitOrFormation>, String> {
    if words.is_empty() {
        return Err("the units or formations are missing".into());
    }
    words.iter().map(|word| word.parse()).collect()
}

fn defence(word: Option<&str>) -> Result<DefenceOrder, String> {
    word.and_then(|word| word.parse().ok()).ok_or("it must end in hold, delay, reserve or normal".into())
}

fn hex(word: Option<&str>) -> Result<Hex, String> {
    word.ok_or("the hex is missing")?.parse()
}

/// Orders are read in lower case, so this restores the capitals of a name.
fn name(words: &[&str]) -> Result<String, String> {
    let name = words.iter().map(|word| capitalised(word)).collect::<Vec<_>>().join(" ");
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || " -'.".contains(c));
    if !is_plain || !(1..=LONGEST_NAME).contains(&name.chars().count()) {
        return Err(format!("a name is up to {LONGEST_NAME} letters, digits and spaces"));
    }
    Ok(name)
}

/// The word with a capital first letter, or all in capitals if it is a Roman numeral.
fn capitalised(word: &str) -> String {
    if word.chars().all(|c| "ivx".contains(c)) {
        return word.to_ascii_uppercase();
    }
    let mut letters = word.chars();
    let first = letters.next().map(|c| c.to_ascii_uppercase());
    first.into_iter().chain(letters).collect()
}

impl FromStr for UnitOrFormation {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let unit = || word.trim_start_matches('#').parse().map(|number| Self::Unit(UnitId(number)));
        (formation(Some(word)).map(Self::Formation).or_else(|_| unit()))
            .map_err(|_| format!("{word:?} is neither a unit's number nor a formation, such as f3"))
    }
}

impl fmt::Display for UnitOrFormation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Formation(id) => id.fmt(f),
            Self::Unit(id) => id.fmt(f),
        }
    }
}

impl TryFrom<String> for UnitOrFormation {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<UnitOrFormation> for String {
    fn from(member: UnitOrFormation) -> Self {
        member.to_string()
    }
}

impl CommandOrder {
    pub const SYNTAX: &[OrderSyntax] = &[
        ("assault WHO... HEX", "open a battle; WHO is a unit, or a formation such as f3"),
        ("commit WHO... HEX", "send reserves into the battle there"),
        ("withdraw [WHO...] HEX", "leave the battle there"),
        ("march WHO... HEX", "march together, at the slowest pace"),
        ("aid WHO... on|off", "whether to join a neighbour's defence"),
        ("defend WHO... HOW", "if assaulted: hold, delay, reserve or normal"),
        ("form WHO... [COMMANDER]", "make a new formation; a commander is written c3"),
        ("assign WHO... FORMATION|none", "move into a formation, or out of all"),
        ("dissolve FORMATION", "hand its parts to the formation above"),
        ("appoint FORMATION COMMANDER|none", "move a commander to this post"),
        ("rename FORMATION NAME", "give a formation another name"),
        ("countermand", "drop the changes of organisation that are waiting"),
    ];

    /// Reads the words after `verb`. Returns `None` if the verb is not one of this system's.
    pub(in crate::game) fn parse(verb: &str, words: &mut OrderWords) -> Result<Option<Self>, String> {
        let all: Vec<&str> = words.0.clone().collect();
        let (last, before) = all.split_last().map_or((None, &all[..]), |(last, before)| (Some(*last), before));
        let order = match verb {
            "assault" => Self::Assault { hex: hex(last)?, members: members(before)? },
            "commit" => Self::Commit { hex: hex(last)?, members: members(before)? },
            "withdraw" if before.is_empty() => Self::Withdraw { hex: hex(last)?, members: Vec::new() },
            "withdraw" => Self::Withdraw { hex: hex(last)?, members: members(before)? },
            "march" => Self::March { goal: hex(last)?, members: members(before)? },
            "aid" if matches!(last, Some("on" | "off")) => {
                Self::Aid { members: members(before)?, aid: last == Some("on") }
            }
            "aid" => return Err("it must end in on or off".into()),
            "defend" => Self::Defend { defence: defence(last)?, members: members(before)? },
            "form" if last.is_some_and(|word| word.starts_with('c')) => {
                Self::Form { members: members(before)?, commander: Some(commander(last)?) }
            }
            "form" => Self::Form { members: members(&all)?, commander: None },
            "assign" => Self::Assign { to: unless_none(last, formation)?, members: members(before)? },
            "rename" => Self::Rename { formation: formation(all.first().copied())?, name: name(&all[1..])? },
            "dissolve" => return Ok(Some(Self::Dissolve { formation: formation(words.0.next())? })),
            "appoint" => {
                let formation = formation(words.0.next())?;
                return Ok(Some(Self::Appoint { formation, commander: unless_none(words.0.next(), commander)? }));
            }
            "countermand" => return Ok(Some(Self::Countermand)),
            _ => return Ok(None),
        };
        // These orders have used every word.
        *words = OrderWords("".split_whitespace());
        Ok(Some(order))
    }

    /// Whether it only changes the organisation or standing instructions, as may be done before the first turn.
    pub fn is_administrative(&self) -> bool {
        !matches!(self, Self::Assault { .. } | Self::Commit { .. } | Self::Withdraw { .. } | Self::March { .. })
    }
}

impl fmt::Display for CommandOrder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let list = |members: &[UnitOrFormation]| members.iter().map(|member| format!(" {member}")).collect::<String>();
        let or_none = |word: Option<String>| word.unwrap_or("none".into());
        match self {
            Self::Assault { members, hex } => write!(f, "assault{} {hex}", list(members)),
            Self::Commit { members, hex } => write!(f, "commit{} {hex}", list(members)),
            Self::Withdraw { members, hex } => write!(f, "withdraw{} {hex}", list(members)),
            Self::March { members, goal } => write!(f, "march{} {goal}", list(members)),
            Self::Aid { members, aid } => write!(f, "aid{} {}", list(members), if *aid { "on" } else { "off" }),
            Self::Defend { members, defence } => write!(f, "defend{} {defence}", list(members)),
            Self::Form { members, commander: None } => write!(f, "form{}", list(members)),
            Self::Form { members, commander: Some(commander) } => write!(f, "form{} {commander}", list(members)),
            Self::Assign { members, to } => {
                write!(f, "assign{} {}", list(members), or_none(to.map(|id| id.to_string())))
            }
            Self::Dissolve { formation } => write!(f, "dissolve {formation}"),
            Self::Appoint { formation, commander } => {
                write!(f, "appoint {formation} {}", or_none(commander.map(|id| id.to_string())))
            }
            Self::Rename { formation, name } => write!(f, "rename {formation} {name}"),
            Self::Countermand => write!(f, "countermand"),
        }
    }
}

impl From<CommandOrder> for crate::game::Order {
    fn from(order: CommandOrder) -> Self {
        Self::Command(order)
    }
}

//! The orders of the navy, and their text form.

use std::fmt;

use super::{MissionId, ThreatResponse};
use crate::content::FormationId;
use crate::content::schema::Priority;
use crate::game::UnitId;
use crate::game::engine::order::{OrderSyntax, OrderWords};
use crate::grid::Hex;

/// No list of units is longer, since no scenario has more.
const MAX_UNITS: usize = 20_000;

/// One entry in a list of troops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TroopSelection {
    Unit(UnitId),
    /// Every unit of the formation that can get to the assembly point.
    Formation(FormationId),
}

/// A change to a mission's orders. Each field that is `None` stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Amendment {
    pub troops: Option<Vec<TroopSelection>>,
    pub fleet: Option<Vec<UnitId>>,
    pub waypoints: Option<Vec<Hex>>,
    pub conduct: Option<ThreatResponse>,
    pub apart: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NavyOrder {
    Transfer {
        troops: Vec<TroopSelection>,
        fleet: Vec<UnitId>,
        waypoints: Vec<Hex>,
        conduct: ThreatResponse,
        apart: bool,
    },
    Supply {
        fleet: Vec<UnitId>,
        waypoints: Vec<Hex>,
        conduct: ThreatResponse,
    },
    Amend(MissionId, Amendment),
    Cancel(MissionId),
    /// Sets a ship's place in the dockyard's queue.
    Repair {
        ship: UnitId,
        priority: Priority,
    },
}

impl NavyOrder {
    pub const SYNTAX: &[OrderSyntax] = &[
        ("transfer TROOPS SHIPS HEX...", "ship troops, as in 3,5-9,f2; [evade|halt] [apart]"),
        ("supply SHIPS HEX...", "carry stock between ports; [evade|halt]"),
        ("mission N CHANGE...", "troops, ships, route, press, evade, halt, apart"),
        ("cancel N", "call a mission off"),
        ("repair SHIP LEVEL", "in the dockyard: high, normal, low or off"),
    ];

    /// Reads the words after `verb`. Returns `None` if the verb is not one of this system's.
    pub(in crate::game) fn parse(verb: &str, words: &mut OrderWords) -> Result<Option<Self>, String> {
        Ok(Some(match verb {
            "transfer" => Self::Transfer {
                troops: troops(words, "troops")?,
                fleet: ships(words)?,
                waypoints: hexes(words)?,
                conduct: conduct(words).unwrap_or_default(),
                apart: words.flag("apart"),
            },
            "supply" => Self::Supply {
                fleet: ships(words)?,
                waypoints: hexes(words)?,
                conduct: conduct(words).unwrap_or_default(),
            },
            "mission" => Self::Amend(mission(words)?, amendment(words)?),
            "cancel" => Self::Cancel(mission(words)?),
            "repair" => Self::Repair { ship: words.unit()?, priority: words.priority()? },
            _ => return Ok(None),
        }))
    }
}

fn mission(words: &mut OrderWords) -> Result<MissionId, String> {
    let word = words.0.next().ok_or("the mission's number is missing")?;
    word.parse().map(MissionId).map_err(|_| format!("{word:?} is not a mission's number"))
}

fn conduct(words: &mut OrderWords) -> Option<ThreatResponse> {
    let conduct = words.peek()?.parse().ok()?;
    words.0.next();
    Some(conduct)
}

/// As in `3,5-9,f2`, or `none`.
fn troops(words: &mut OrderWords, what: &str) -> Result<Vec<TroopSelection>, String> {
    let word = words.0.next().ok_or(format!("the {what} are missing"))?;
    let mut list = Vec::new();
    if word == "none" {
        return Ok(list);
    }
    for item in word.split(',') {
        let number =
            |text: &str| text.parse::<u32>().map_err(|_| format!("{item:?} is not a unit, range or formation"));
        if let Some(id) = item.strip_prefix('f') {
            list.push(TroopSelection::Formation(FormationId(number(id)?)));
            continue;
        }
        let (first, last) = item.split_once('-').unwrap_or((item, item));
        let range = number(first)?..=number(last)?;
        if range.is_empty() || (range.end() - range.start()) as usize + list.len() >= MAX_UNITS {
            return Err(format!("{item:?} is not a possible range of units"));
        }
        list.extend(range.map(|id| TroopSelection::Unit(UnitId(id))));
    }
    Ok(list)
}

fn ships(words: &mut OrderWords) -> Result<Vec<UnitId>, String> {
    let ship =
        |item| if let TroopSelection::Unit(id) = item { Ok(id) } else { Err("a formation has no ships".to_owned()) };
    troops(words, "ships")?.into_iter().map(ship).collect()
}

fn hexes(words: &mut OrderWords) -> Result<Vec<Hex>, String> {
    let mut hexes = vec![words.hex()?];
    while words.peek().is_some_and(|word| !word.starts_with(char::is_alphabetic)) {
        hexes.push(words.hex()?);
    }
    Ok(hexes)
}

fn amendment(words: &mut OrderWords) -> Result<Amendment, String> {
    let mut change = Amendment::default();
    while let Some(word) = words.0.next() {
        match word {
            "troops" => change.troops = Some(troops(words, "troops")?),
            "ships" => change.fleet = Some(ships(words)?),
            "route" => change.waypoints = Some(hexes(words)?),
            "apart" | "rejoin" => change.apart = Some(word == "apart"),
            _ => {
                let unknown = |_| format!("{word:?} is not troops, ships, route, press, evade, halt, apart or rejoin");
                change.conduct = Some(word.parse().map_err(unknown)?);
            }
        }
    }
    if change == Amendment::default() { Err("the change is missing".into()) } else { Ok(change) }
}

/// Writes a list in the form that `troops` reads, with consecutive units as a range.
fn list(items: impl IntoIterator<Item = TroopSelection>) -> String {
    let items: Vec<TroopSelection> = items.into_iter().collect();
    let follows = |a: &TroopSelection, b: &TroopSelection| matches!((a, b), (TroopSelection::Unit(a), TroopSelection::Unit(b)) if a.0.checked_add(1) == Some(b.0));
    let name = |item: &TroopSelection| match item {
        TroopSelection::Unit(id) => id.to_string(),
        TroopSelection::Formation(id) => format!("f{}", id.0),
    };
    let run = |run: &[TroopSelection]| match run {
        [first, .., last] => format!("{}-{}", name(first), name(last)),
        _ => run.iter().map(name).collect(),
    };
    if items.is_empty() { "none".into() } else { items.chunk_by(follows).map(run).collect::<Vec<_>>().join(",") }
}

impl fmt::Display for NavyOrder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ships = |fleet: &[UnitId]| list(fleet.iter().copied().map(TroopSelection::Unit));
        let route = |waypoints: &[Hex]| waypoints.iter().map(Hex::to_string).collect::<Vec<_>>().join(" ");
        let unusual =
            |conduct| if conduct == ThreatResponse::default() { String::new() } else { format!(" {conduct}") };
        match self {
            Self::Transfer { troops, fleet, waypoints, conduct, apart } => {
                let troops = list(troops.iter().copied());
                let apart = if *apart { " apart" } else { "" };
                write!(f, "transfer {troops} {} {}{}{apart}", ships(fleet), route(waypoints), unusual(*conduct))
            }
            Self::Supply { fleet, waypoints, conduct } => {
                write!(f, "supply {} {}{}", ships(fleet), route(waypoints), unusual(*conduct))
            }
            Self::Amend(mission, Amendment { troops, fleet, waypoints, conduct, apart }) => {
                let changes = [
                    troops.as_ref().map(|troops| format!(" troops {}", list(troops.iter().copied()))),
                    fleet.as_ref().map(|fleet| format!(" ships {}", ships(fleet))),
                    waypoints.as_ref().map(|waypoints| format!(" route {}", route(waypoints))),
                    conduct.map(|conduct| format!(" {conduct}")),
                    apart.map(|apart| if apart { " apart" } else { " rejoin" }.to_owned()),
                ];
                write!(f, "mission {mission}{}", changes.into_iter().flatten().collect::<String>())
            }
            Self::Cancel(mission) => write!(f, "cancel {mission}"),
            Self::Repair { ship, priority } => write!(f, "repair {ship} {priority}"),
        }
    }
}

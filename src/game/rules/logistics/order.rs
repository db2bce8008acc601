//! The orders of logistics, and their text form.

use std::fmt;

use super::ReplacementRequest;
use crate::content::schema::{Carrier, Priority};
use crate::game::engine::order::{OrderSyntax, OrderWords};
use crate::game::{Order, UnitId};
use crate::grid::Hex;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LogisticsOrder {
    /// Names the headquarters that supplies a unit. With none, the nearest does.
    Attach {
        unit: UnitId,
        headquarters: Option<UnitId>,
    },
    Prioritise {
        unit: UnitId,
        priority: Priority,
    },
    /// Makes or withdraws a standing request for replacements.
    Request {
        unit: UnitId,
        request: Option<ReplacementRequest>,
    },
    /// Sets the waypoints of a unit's convoy. With none, the convoy finds its own way.
    Convoy {
        unit: UnitId,
        waypoints: Vec<Hex>,
    },
    /// Puts a unit on trucks or a train from the pool.
    Load {
        unit: UnitId,
        carrier: Carrier,
    },
    Unload {
        unit: UnitId,
    },
    /// Sets how many transport aircraft fly supply to a hex each turn. With no number, all that are free join in.
    Airlift {
        hex: Hex,
        aircraft: Option<u16>,
    },
}

impl LogisticsOrder {
    pub const SYNTAX: &[OrderSyntax] = &[
        ("attach UNIT [HQ]", "draw on this HQ, or on the nearest"),
        ("priority UNIT LEVEL", "for supply: high, normal, low or off"),
        ("request UNIT KIND", "replacements: regular, elite or none"),
        ("convoy UNIT [HEX...]", "set its convoy's waypoints"),
        ("load UNIT [train]", "board pool trucks, or a train"),
        ("unload UNIT", "leave pool trucks or a train"),
        ("airlift HEX [AIRCRAFT]", "fly supply there each turn; 0 ends it"),
    ];

    /// Reads the words after `verb`. Returns `None` if the verb is not one of this system's.
    pub(in crate::game) fn parse(verb: &str, words: &mut OrderWords) -> Result<Option<Self>, String> {
        let order = match verb {
            "attach" => Self::Attach { unit: words.unit()?, headquarters: words.optional_unit()? },
            "priority" => Self::Prioritise { unit: words.unit()?, priority: words.priority()? },
            "request" => Self::Request { unit: words.unit()?, request: parse_request(words)? },
            "convoy" => Self::Convoy { unit: words.unit()?, waypoints: parse_waypoints(words)? },
            "load" => Self::Load { unit: words.unit()?, carrier: parse_carrier(words)? },
            "unload" => Self::Unload { unit: words.unit()? },
            "airlift" => Self::Airlift { hex: words.hex()?, aircraft: parse_aircraft(words)? },
            _ => return Ok(None),
        };
        Ok(Some(order))
    }

    /// The unit that is given the order.
    pub(in crate::game) fn unit(&self) -> Option<UnitId> {
        match *self {
            Self::Attach { unit, .. }
            | Self::Prioritise { unit, .. }
            | Self::Request { unit, .. }
            | Self::Convoy { unit, .. }
            | Self::Load { unit, .. }
            | Self::Unload { unit } => Some(unit),
            Self::Airlift { .. } => None,
        }
    }

    /// Whether the order only changes how the unit is supplied, and does not make it do anything.
    pub(in crate::game) fn is_administrative(&self) -> bool {
        !matches!(self, Self::Load { .. } | Self::Unload { .. })
    }
}

fn parse_request(words: &mut OrderWords) -> Result<Option<ReplacementRequest>, String> {
    match words.0.next().ok_or("the kind of replacements is missing")? {
        "regular" => Ok(Some(ReplacementRequest::Regular)),
        "elite" => Ok(Some(ReplacementRequest::Elite)),
        "none" => Ok(None),
        word => Err(format!("{word:?} is not regular, elite or none")),
    }
}

fn parse_waypoints(words: &mut OrderWords) -> Result<Vec<Hex>, String> {
    words.0.by_ref().map(str::parse).collect()
}

fn parse_aircraft(words: &mut OrderWords) -> Result<Option<u16>, String> {
    let Some(word) = words.0.next() else { return Ok(None) };
    word.parse().map(Some).map_err(|_| format!("{word:?} is not a number of aircraft"))
}

fn parse_carrier(words: &mut OrderWords) -> Result<Carrier, String> {
    match words.0.next() {
        None | Some("truck") => Ok(Carrier::Trucks),
        Some("train") => Ok(Carrier::Trains),
        Some(word) => word.parse().map_err(|_| format!("{word:?} is neither trucks nor a train")),
    }
}

impl fmt::Display for LogisticsOrder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Attach { unit, headquarters: Some(headquarters) } => write!(f, "attach {unit} {headquarters}"),
            Self::Attach { unit, headquarters: None } => write!(f, "attach {unit}"),
            Self::Prioritise { unit, priority } => write!(f, "priority {unit} {priority}"),
            Self::Request { unit, request: Some(request) } => write!(f, "request {unit} {request}"),
            Self::Request { unit, request: None } => write!(f, "request {unit} none"),
            Self::Convoy { unit, waypoints } => {
                write!(f, "convoy {unit}")?;
                for hex in waypoints {
                    write!(f, " {hex}")?;
                }
                Ok(())
            }
            Self::Load { unit, carrier: Carrier::Trucks } => write!(f, "load {unit}"),
            Self::Load { unit, carrier: Carrier::Trains } => write!(f, "load {unit} train"),
            Self::Load { unit, carrier } => write!(f, "load {unit} {carrier}"),
            Self::Unload { unit } => write!(f, "unload {unit}"),
            Self::Airlift { hex, aircraft: Some(aircraft) } => write!(f, "airlift {hex} {aircraft}"),
            Self::Airlift { hex, aircraft: None } => write!(f, "airlift {hex}"),
        }
    }
}

impl From<LogisticsOrder> for Order {
    fn from(order: LogisticsOrder) -> Self {
        Self::Logistics(order)
    }
}

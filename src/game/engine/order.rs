//! Orders, and the text form that scripts, saves and the prompt share.

use std::fmt;
use std::str::{FromStr, SplitWhitespace};

use crate::content::closest;
use crate::content::schema::{Carrier, Id, Priority};
use crate::game::rules::campaign::CampaignOrder;
use crate::game::rules::command::CommandOrder;
use crate::game::rules::logistics::ReplacementRequest;
use crate::game::rules::navy::NavyOrder;
use crate::game::rules::strikes::StrikesOrder;
use crate::game::{Side, UnitId};
use crate::grid::Hex;

/// Something that the side to move does. It parses from and prints as its text form.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// Opens the battle. Every game's log begins with it.
    Start,
    Move {
        unit: UnitId,
        to: Hex,
    },
    /// Attacks the surface unit on a hex, or the aircraft if `air` or if only that can be hit.
    Attack {
        unit: UnitId,
        hex: Hex,
        air: bool,
    },
    /// A level bomber bombs the place beneath it.
    Bomb {
        unit: UnitId,
    },
    Resupply {
        unit: UnitId,
    },
    /// Elite replacements for a full unit are an over-strength point.
    Replace {
        unit: UnitId,
        elite: bool,
    },
    Upgrade {
        unit: UnitId,
        to: Id,
        transport: Option<Id>,
    },
    Buy {
        model: Id,
        hex: Hex,
        transport: Option<Id>,
    },
    Disband {
        unit: UnitId,
    },
    Deploy {
        unit: UnitId,
        hex: Hex,
    },
    Mount {
        unit: UnitId,
    },
    Dismount {
        unit: UnitId,
    },
    Embark {
        unit: UnitId,
    },
    Land {
        unit: UnitId,
        hex: Hex,
    },
    Jump {
        unit: UnitId,
        hex: Hex,
    },
    /// Moves towards a hex now and at the end of each half-turn.
    GoTo {
        unit: UnitId,
        goal: Hex,
    },
    Sleep {
        unit: UnitId,
    },
    /// Cancels sleep or a go-to.
    Wake {
        unit: UnitId,
    },
    /// Passes a unit over for this half-turn, which does not count as acting.
    Skip {
        unit: UnitId,
    },
    /// Names the headquarters that supplies a unit, or leaves it to the nearest.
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
    /// Sets the waypoints of a unit's convoy; with none it finds its own way.
    Convoy {
        unit: UnitId,
        waypoints: Vec<Hex>,
    },
    /// Puts a unit on trucks or a train of the pool.
    Load {
        unit: UnitId,
        carrier: Carrier,
    },
    Unload {
        unit: UnitId,
    },
    Command(CommandOrder),
    Navy(NavyOrder),
    Strikes(StrikesOrder),
    Campaign(CampaignOrder),
    /// Only a script can make one.
    Edit(super::edit::ScriptEdit),
    /// A side gives up the whole game, whoever has the move. Only a server or a script can give it.
    Resign(Side),
    End,
}

/// How an order is written, and what it does.
pub type OrderSyntax = (&'static str, &'static str);

impl Order {
    /// The orders of the classic rules and of logistics.
    pub(crate) const SYNTAX: &[OrderSyntax] = &[
        ("move UNIT HEX", "move by the cheapest path"),
        ("attack UNIT HEX [air]", "attack the unit there, or its aircraft"),
        ("bomb UNIT", "bomb the place beneath a level bomber"),
        ("resupply UNIT", "take on fuel and ammunition"),
        ("replace UNIT [elite]", "take replacements, or over-strength"),
        ("upgrade UNIT TYPE [TRANSPORT]", "re-equip within the class"),
        ("buy TYPE HEX [TRANSPORT]", "raise a new unit"),
        ("disband UNIT", "give a unit up"),
        ("deploy UNIT HEX", "bring a reserve on to the map"),
        ("mount UNIT", "board its own transport"),
        ("dismount UNIT", "leave its own transport"),
        ("embark UNIT", "board a ship or aircraft"),
        ("land UNIT HEX", "leave a ship or aircraft"),
        ("jump UNIT HEX", "drop by parachute"),
        ("goto UNIT HEX", "march over several turns"),
        ("sleep UNIT", "rest until an enemy comes near"),
        ("wake UNIT", "cancel sleep or a go-to"),
        ("skip UNIT", "do nothing this turn"),
        ("attach UNIT [HQ]", "draw on this HQ, or on the nearest"),
        ("priority UNIT LEVEL", "for supply: high, normal, low or off"),
        ("request UNIT KIND", "replacements: regular, elite or none"),
        ("convoy UNIT [HEX...]", "set its convoy's waypoints"),
        ("load UNIT [train]", "board pool trucks, or a train"),
        ("unload UNIT", "leave pool trucks or a train"),
        ("end", "end the half-turn"),
    ];

    /// The orders of every system.
    pub(crate) fn all_syntax() -> impl Iterator<Item = OrderSyntax> {
        [Self::SYNTAX, CommandOrder::SYNTAX, NavyOrder::SYNTAX, StrikesOrder::SYNTAX, CampaignOrder::SYNTAX]
            .into_iter()
            .flatten()
            .copied()
    }

    /// The unit that is given the order.
    pub fn unit(&self) -> Option<UnitId> {
        match *self {
            Self::Start | Self::Buy { .. } | Self::Campaign(_) | Self::Edit(_) | Self::Resign(_) | Self::End => None,
            // These are given to groups, and see to their members' standing orders themselves.
            Self::Command(_) | Self::Navy(_) => None,
            Self::Strikes(ref order) => order.unit(),

            Self::Move { unit, .. }
            | Self::Attack { unit, .. }
            | Self::Bomb { unit }
            | Self::Resupply { unit }
            | Self::Replace { unit, .. }
            | Self::Upgrade { unit, .. }
            | Self::Disband { unit }
            | Self::Deploy { unit, .. }
            | Self::Mount { unit }
            | Self::Dismount { unit }
            | Self::Embark { unit }
            | Self::Land { unit, .. }
            | Self::Jump { unit, .. }
            | Self::GoTo { unit, .. }
            | Self::Sleep { unit }
            | Self::Wake { unit }
            | Self::Attach { unit, .. }
            | Self::Prioritise { unit, .. }
            | Self::Request { unit, .. }
            | Self::Convoy { unit, .. }
            | Self::Load { unit, .. }
            | Self::Unload { unit }
            | Self::Skip { unit } => Some(unit),
        }
    }

    /// Whether it does not by itself cancel its unit's sleep or go-to.
    pub(crate) fn keeps_standing_order(&self) -> bool {
        let is_paperwork =
            matches!(self, Self::Attach { .. } | Self::Prioritise { .. } | Self::Request { .. } | Self::Convoy { .. });
        is_paperwork || matches!(self, Self::Skip { .. } | Self::Wake { .. })
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let with = |transport: &Option<Id>| transport.as_ref().map_or(String::new(), |id| format!(" {id}"));
        match self {
            Self::Start => write!(f, "start"),
            Self::Move { unit, to } => write!(f, "move {unit} {to}"),
            Self::Attack { unit, hex, air } => write!(f, "attack {unit} {hex}{}", if *air { " air" } else { "" }),
            Self::Bomb { unit } => write!(f, "bomb {unit}"),
            Self::Resupply { unit } => write!(f, "resupply {unit}"),
            Self::Replace { unit, elite } => write!(f, "replace {unit}{}", if *elite { " elite" } else { "" }),
            Self::Upgrade { unit, to, transport } => write!(f, "upgrade {unit} {to}{}", with(transport)),
            Self::Buy { model, hex, transport } => write!(f, "buy {model} {hex}{}", with(transport)),
            Self::Disband { unit } => write!(f, "disband {unit}"),
            Self::Deploy { unit, hex } => write!(f, "deploy {unit} {hex}"),
            Self::Mount { unit } => write!(f, "mount {unit}"),
            Self::Dismount { unit } => write!(f, "dismount {unit}"),
            Self::Embark { unit } => write!(f, "embark {unit}"),
            Self::Land { unit, hex } => write!(f, "land {unit} {hex}"),
            Self::Jump { unit, hex } => write!(f, "jump {unit} {hex}"),
            Self::GoTo { unit, goal } => write!(f, "goto {unit} {goal}"),
            Self::Sleep { unit } => write!(f, "sleep {unit}"),
            Self::Wake { unit } => write!(f, "wake {unit}"),
            Self::Skip { unit } => write!(f, "skip {unit}"),
            Self::Attach { unit, headquarters: Some(headquarters) } => write!(f, "attach {unit} {headquarters}"),
            Self::Attach { unit, headquarters: None } => write!(f, "attach {unit}"),
            Self::Prioritise { unit, priority } => write!(f, "priority {unit} {priority}"),
            Self::Request { unit, request: Some(request) } => write!(f, "request {unit} {request}"),
            Self::Request { unit, request: None } => write!(f, "request {unit} none"),
            Self::Convoy { unit, waypoints } => {
                write!(f, "convoy {unit}")?;
                waypoints.iter().try_for_each(|hex| write!(f, " {hex}"))
            }
            Self::Load { unit, carrier: Carrier::Trucks } => write!(f, "load {unit}"),
            Self::Load { unit, carrier: Carrier::Trains } => write!(f, "load {unit} train"),
            Self::Load { unit, carrier } => write!(f, "load {unit} {carrier}"),
            Self::Unload { unit } => write!(f, "unload {unit}"),
            Self::Command(order) => order.fmt(f),
            Self::Navy(order) => order.fmt(f),
            Self::Strikes(order) => order.fmt(f),
            Self::Campaign(order) => order.fmt(f),
            Self::Edit(edit) => edit.fmt(f),
            Self::Resign(side) => write!(f, "resign {}", u8::from(*side)),
            Self::End => write!(f, "end"),
        }
    }
}

/// The words of an order after its verb.
pub(crate) struct OrderWords<'a>(pub SplitWhitespace<'a>);

impl OrderWords<'_> {
    pub fn unit(&mut self) -> Result<UnitId, String> {
        let word = self.0.next().ok_or("the unit's number is missing")?;
        word.trim_start_matches('#').parse().map(UnitId).map_err(|_| format!("{word:?} is not a unit's number"))
    }

    pub fn hex(&mut self) -> Result<Hex, String> {
        self.0.next().ok_or("the hex is missing")?.parse()
    }

    pub fn id(&mut self) -> Result<Id, String> {
        self.optional_id()?.ok_or("the unit type is missing".into())
    }

    pub fn optional_id(&mut self) -> Result<Option<Id>, String> {
        self.0.next().map(str::parse).transpose()
    }

    pub fn optional_unit(&mut self) -> Result<Option<UnitId>, String> {
        self.0.clone().next().map(|_| self.unit()).transpose()
    }

    pub fn priority(&mut self) -> Result<Priority, String> {
        let word = self.0.next().ok_or("the priority is missing")?;
        word.parse().map_err(|_| format!("{word:?} is not high, normal, low or off"))
    }

    fn request(&mut self) -> Result<Option<ReplacementRequest>, String> {
        match self.0.next().ok_or("the kind of replacements is missing")? {
            "regular" => Ok(Some(ReplacementRequest::Regular)),
            "elite" => Ok(Some(ReplacementRequest::Elite)),
            "none" => Ok(None),
            word => Err(format!("{word:?} is not regular, elite or none")),
        }
    }

    fn carrier(&mut self) -> Result<Carrier, String> {
        match self.0.next() {
            None | Some("truck") => Ok(Carrier::Trucks),
            Some("train") => Ok(Carrier::Trains),
            Some(word) => word.parse().map_err(|_| format!("{word:?} is neither trucks nor a train")),
        }
    }

    pub fn flag(&mut self, name: &str) -> bool {
        self.0.clone().next() == Some(name) && self.0.next().is_some()
    }

    fn order(&mut self, verb: &str) -> Result<Option<Order>, String> {
        let order = match verb {
            "start" => Order::Start,
            "move" => Order::Move { unit: self.unit()?, to: self.hex()? },
            "attack" => Order::Attack { unit: self.unit()?, hex: self.hex()?, air: self.flag("air") },
            "bomb" => Order::Bomb { unit: self.unit()? },
            "resupply" => Order::Resupply { unit: self.unit()? },
            "replace" => Order::Replace { unit: self.unit()?, elite: self.flag("elite") },
            "upgrade" => Order::Upgrade { unit: self.unit()?, to: self.id()?, transport: self.optional_id()? },
            "buy" => Order::Buy { model: self.id()?, hex: self.hex()?, transport: self.optional_id()? },
            "disband" => Order::Disband { unit: self.unit()? },
            "deploy" => Order::Deploy { unit: self.unit()?, hex: self.hex()? },
            "mount" => Order::Mount { unit: self.unit()? },
            "dismount" => Order::Dismount { unit: self.unit()? },
            "embark" => Order::Embark { unit: self.unit()? },
            "land" => Order::Land { unit: self.unit()?, hex: self.hex()? },
            "jump" => Order::Jump { unit: self.unit()?, hex: self.hex()? },
            "goto" => Order::GoTo { unit: self.unit()?, goal: self.hex()? },
            "sleep" => Order::Sleep { unit: self.unit()? },
            "wake" => Order::Wake { unit: self.unit()? },
            "skip" => Order::Skip { unit: self.unit()? },
            "attach" => Order::Attach { unit: self.unit()?, headquarters: self.optional_unit()? },
            "priority" => Order::Prioritise { unit: self.unit()?, priority: self.priority()? },
            "request" => Order::Request { unit: self.unit()?, request: self.request()? },
            "convoy" => Order::Convoy {
                unit: self.unit()?,
                waypoints: (&mut self.0).map(str::parse).collect::<Result<_, _>>()?,
            },
            "load" => Order::Load { unit: self.unit()?, carrier: self.carrier()? },
            "unload" => Order::Unload { unit: self.unit()? },
            "end" => Order::End,
            _ => {
                if let Some(order) = CommandOrder::parse(verb, self)? {
                    Order::Command(order)
                } else if let Some(order) = NavyOrder::parse(verb, self)? {
                    Order::Navy(order)
                } else if let Some(order) = StrikesOrder::parse(verb, self)? {
                    Order::Strikes(order)
                } else {
                    return Ok(None);
                }
            }
        };
        self.0.next().map_or(Ok(Some(order)), |extra| Err(format!("{extra:?} does not belong here")))
    }
}

impl FromStr for Order {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some(order) = CampaignOrder::parse(text) {
            return order.map(Self::Campaign);
        }
        let text = text.to_lowercase().split(',').map(str::trim).collect::<Vec<_>>().join(",");
        let mut words = OrderWords(text.split_whitespace());
        let verb = words.0.next().ok_or("the order is empty")?;
        if let Some(edit) = super::edit::ScriptEdit::parse(verb, &mut words) {
            return edit.map(Self::Edit);
        }
        if verb == "resign" {
            return match (words.0.next(), words.0.next()) {
                (Some("0"), None) => Ok(Self::Resign(Side::First)),
                (Some("1"), None) => Ok(Self::Resign(Side::Second)),
                _ => Err("on a server, resign from the lobby; in a script, write `resign 0` or `resign 1`".into()),
            };
        }
        let verb_of = |form: &'static str| form.split(' ').next().unwrap_or(form);
        let forms = || Self::all_syntax().map(|(form, _)| form);
        match words.order(verb) {
            Ok(Some(order)) => Ok(order),
            Ok(None) => Err(match closest(verb, forms().map(verb_of)) {
                Some(near) => format!("there is no order {verb:?}: did you mean `{near}`?"),
                None => {
                    format!("there is no order {verb:?}: use {}", forms().map(verb_of).collect::<Vec<_>>().join(", "))
                }
            }),
            Err(cause) => {
                Err(format!("{cause} (write `{}`)", forms().find(|form| verb_of(form) == verb).unwrap_or(verb)))
            }
        }
    }
}

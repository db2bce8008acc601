//! Orders, and the text form that scripts, saves and the prompt share.
//!
//! The orders of the classic rules are here. Each other system has an enum in its own `order.rs`.

use std::fmt;
use std::str::{FromStr, SplitWhitespace};

use crate::content::closest;
use crate::content::schema::{Id, Priority, System};
use crate::game::rules::campaign::CampaignOrder;
use crate::game::rules::command::CommandOrder;
use crate::game::rules::logistics::LogisticsOrder;
use crate::game::rules::navy::NavyOrder;
use crate::game::rules::strikes::StrikesOrder;
use crate::game::{Side, UnitId};
use crate::grid::Hex;

/// Something that the side to move does. It parses from and prints as its text form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    /// Starts the battle. It is the first entry of every save.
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
    /// Troops on or beside a bridge blow it, or a bomber above it bombs it.
    Blow {
        unit: UnitId,
        hex: Hex,
    },
    /// Engineers work for a turn on a bridge that is down.
    Rebuild {
        unit: UnitId,
        hex: Hex,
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
    /// Skips a unit for this half-turn, which does not count as acting.
    Skip {
        unit: UnitId,
    },
    /// Takes a choice, counted from 1, that one of the scenario's events has put to the side.
    Answer(u8),
    Logistics(LogisticsOrder),
    Command(CommandOrder),
    Navy(NavyOrder),
    Strikes(StrikesOrder),
    Campaign(CampaignOrder),
    /// Only a script can give one.
    Edit(super::edit::ScriptEdit),
    /// A side gives up the whole game, whoever has the move. Only a server or a script can give it.
    Resign(Side),
    End,
}

/// How an order is written, and what it does.
pub type OrderSyntax = (&'static str, &'static str);

const END_SYNTAX: OrderSyntax = ("end", "end the half-turn");

impl Order {
    /// The orders of the classic rules, apart from `end`.
    pub(crate) const SYNTAX: &[OrderSyntax] = &[
        ("move UNIT HEX", "move by the cheapest path"),
        ("attack UNIT HEX [air]", "attack the unit there, or its aircraft"),
        ("bomb UNIT", "bomb the place beneath a level bomber"),
        ("blow UNIT HEX", "blow or bomb the bridge there"),
        ("rebuild UNIT HEX", "work on the fallen bridge there"),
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
        ("answer NUMBER", "take a choice that you are offered"),
    ];

    /// The orders of every system, in the order in which help lists them.
    pub(crate) fn all_syntax() -> impl Iterator<Item = OrderSyntax> {
        Self::syntax_by_system().map(|(_, syntax)| syntax)
    }

    /// Like `all_syntax`, each with the system that it needs.
    pub(crate) fn syntax_by_system() -> impl Iterator<Item = (System, OrderSyntax)> {
        let lists = [
            (System::Classic, Self::SYNTAX),
            (System::Logistics, LogisticsOrder::SYNTAX),
            (System::Classic, &[END_SYNTAX]),
            (System::Command, CommandOrder::SYNTAX),
            (System::Navy, NavyOrder::SYNTAX),
            (System::Strikes, StrikesOrder::SYNTAX),
            (System::Classic, CampaignOrder::SYNTAX),
        ];
        lists.into_iter().flat_map(|(system, list)| list.iter().map(move |&syntax| (system, syntax)))
    }

    /// The unit that is given the order.
    pub fn unit(&self) -> Option<UnitId> {
        match *self {
            Self::Start
            | Self::Buy { .. }
            | Self::Answer(_)
            | Self::Campaign(_)
            | Self::Edit(_)
            | Self::Resign(_)
            | Self::End => None,
            // These are given to groups, and their rules cancel the members' standing orders.
            Self::Command(_) | Self::Navy(_) => None,
            Self::Logistics(ref order) => order.unit(),
            Self::Strikes(ref order) => order.unit(),

            Self::Move { unit, .. }
            | Self::Attack { unit, .. }
            | Self::Bomb { unit }
            | Self::Blow { unit, .. }
            | Self::Rebuild { unit, .. }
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
            | Self::Skip { unit } => Some(unit),
        }
    }

    /// Whether the unit's sleep or go-to stays in force. Any other order to a unit cancels it.
    pub(in crate::game) fn keeps_standing_order(&self) -> bool {
        match self {
            // `wake` cancels it through its own event.
            Self::Skip { .. } | Self::Wake { .. } => true,
            Self::Logistics(order) => order.is_administrative(),
            _ => false,
        }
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
            Self::Blow { unit, hex } => write!(f, "blow {unit} {hex}"),
            Self::Rebuild { unit, hex } => write!(f, "rebuild {unit} {hex}"),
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
            Self::Answer(choice) => write!(f, "answer {choice}"),
            Self::Logistics(order) => order.fmt(f),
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
pub(in crate::game) struct OrderWords<'a>(pub SplitWhitespace<'a>);

impl OrderWords<'_> {
    pub fn unit(&mut self) -> Result<UnitId, String> {
        let word = self.0.next().ok_or("the unit's number is missing")?;
        word.trim_start_matches('#').parse().map(UnitId).map_err(|_| format!("{word:?} is not a unit's number"))
    }

    fn choice(&mut self) -> Result<u8, String> {
        let word = self.0.next().ok_or("the choice's number is missing")?;
        word.parse().map_err(|_| format!("{word:?} is not a choice's number"))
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
        if self.peek().is_none() {
            return Ok(None);
        }
        self.unit().map(Some)
    }

    pub fn priority(&mut self) -> Result<Priority, String> {
        let word = self.0.next().ok_or("the priority is missing")?;
        word.parse().map_err(|_| format!("{word:?} is not high, normal, low or off"))
    }

    /// The next word, without taking it.
    pub fn peek(&self) -> Option<&str> {
        self.0.clone().next()
    }

    /// Takes the next word if it is `name`, and returns whether it did.
    pub fn flag(&mut self, name: &str) -> bool {
        let is_present = self.peek() == Some(name);
        if is_present {
            self.0.next();
        }
        is_present
    }

    fn order(&mut self, verb: &str) -> Result<Option<Order>, String> {
        let order = match verb {
            "start" => Order::Start,
            "move" => Order::Move { unit: self.unit()?, to: self.hex()? },
            "attack" => Order::Attack { unit: self.unit()?, hex: self.hex()?, air: self.flag("air") },
            "bomb" => Order::Bomb { unit: self.unit()? },
            "blow" => Order::Blow { unit: self.unit()?, hex: self.hex()? },
            "rebuild" => Order::Rebuild { unit: self.unit()?, hex: self.hex()? },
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
            "answer" => Order::Answer(self.choice()?),
            "end" => Order::End,
            _ => return self.system_order(verb),
        };
        Ok(Some(order))
    }

    fn system_order(&mut self, verb: &str) -> Result<Option<Order>, String> {
        if let Some(order) = LogisticsOrder::parse(verb, self)? {
            return Ok(Some(Order::Logistics(order)));
        }
        if let Some(order) = CommandOrder::parse(verb, self)? {
            return Ok(Some(Order::Command(order)));
        }
        if let Some(order) = NavyOrder::parse(verb, self)? {
            return Ok(Some(Order::Navy(order)));
        }
        Ok(StrikesOrder::parse(verb, self)?.map(Order::Strikes))
    }

    /// Fails if any word is left.
    pub fn finish(&mut self) -> Result<(), String> {
        match self.0.next() {
            Some(extra) => Err(format!("{extra:?} does not belong here")),
            None => Ok(()),
        }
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
        let with_syntax = |cause: String| {
            let syntax = Self::all_syntax().map(|(syntax, _)| syntax).find(|syntax| verb_of(syntax) == verb);
            format!("{cause} (write `{}`)", syntax.unwrap_or(verb))
        };
        let order = words.order(verb).map_err(with_syntax)?.ok_or_else(|| unknown_verb(verb))?;
        words.finish().map_err(with_syntax)?;
        Ok(order)
    }
}

fn verb_of(syntax: &str) -> &str {
    syntax.split(' ').next().unwrap_or(syntax)
}

fn unknown_verb(verb: &str) -> String {
    let verbs: Vec<&str> = Order::all_syntax().map(|(syntax, _)| verb_of(syntax)).collect();
    match closest(verb, verbs.iter().copied()) {
        Some(near) => format!("there is no order {verb:?}: did you mean `{near}`?"),
        None => format!("there is no order {verb:?}: use {}", verbs.join(", ")),
    }
}

//! The orders of campaigns, and their text form.

use std::fmt;

use crate::game::UnitId;
use crate::game::engine::order::{OrderSyntax, OrderWords};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CampaignOrder {
    /// Takes one of the choices on offer, counted from 1.
    Choose(u8),
    Name {
        unit: UnitId,
        name: String,
    },
}

impl CampaignOrder {
    pub const SYNTAX: &[OrderSyntax] =
        &[("choose NUMBER", "take a course between battles"), ("name UNIT TEXT", "give a core unit a new name")];

    /// Reads a whole order as it was typed, since a name keeps its capitals. `None` if it is not one of these.
    pub(in crate::game) fn parse(text: &str) -> Option<Result<Self, String>> {
        let mut words = OrderWords(text.split_whitespace());
        let verb = words.0.next()?.to_lowercase();
        let (form, _) = Self::SYNTAX.iter().find(|(form, _)| form.split(' ').next() == Some(&verb))?;
        let order = match verb.as_str() {
            "name" => words.unit().and_then(|unit| match words.0.collect::<Vec<_>>().join(" ") {
                name if name.is_empty() => Err("the name is missing".into()),
                name => Ok(Self::Name { unit, name }),
            }),
            _ => match words.0.collect::<Vec<_>>()[..] {
                [word] => word.parse().map(Self::Choose).map_err(|_| format!("{word:?} is not a choice's number")),
                _ => Err("it takes one number".into()),
            },
        };
        Some(order.map_err(|cause| format!("{cause} (write `{form}`)")))
    }
}

impl fmt::Display for CampaignOrder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Choose(choice) => write!(f, "choose {choice}"),
            Self::Name { unit, name } => write!(f, "name {unit} {name}"),
        }
    }
}

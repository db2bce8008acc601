//! The command system as text: formations, stacks and assaults.

pub mod chart;
pub mod log;
pub mod outline;
pub mod stack;

use crate::content::schema::DefenceOrder;
use crate::game::rules::command::{self, CommandPost, Fraction, UnitOrFormation};
use crate::game::{State, Unit, UnitId};
use crate::ui::kit::theme::{self, ColourRole};

pub fn men_of<'a>(state: &State, units: impl IntoIterator<Item = &'a Unit>) -> u64 {
    units.into_iter().map(|unit| u64::from(command::men(state, unit))).sum()
}

pub fn name(state: &State, member: UnitOrFormation) -> &str {
    match member {
        UnitOrFormation::Formation(id) => state.formation(id).map_or("", |formation| &formation.name),
        UnitOrFormation::Unit(id) => state.unit(id).map_or("", Unit::title),
    }
}

/// The name and grade of the commander who holds a post.
pub fn commander_and_grade(state: &State, post: CommandPost) -> (&str, String) {
    match post {
        CommandPost::Held(id) => match state.commander(id) {
            Some((def, _)) => (&def.name, def.ability.to_string()),
            None => ("", String::new()),
        },
        CommandPost::Unknown => ("unknown officer", String::new()),
        CommandPost::Vacant => ("vacant", String::new()),
    }
}

pub fn penalty_colour(penalty: Fraction) -> ColourRole {
    match penalty.percent() {
        ..30 => theme::GOOD,
        30..100 => theme::TEXT,
        _ => theme::BAD,
    }
}

pub fn unit_members(units: impl IntoIterator<Item = UnitId>) -> Vec<UnitOrFormation> {
    units.into_iter().map(UnitOrFormation::Unit).collect()
}

/// The name of the lowest formation that holds over two thirds of these units' men, and whether any are outside it.
fn main_formation_name<'a>(state: &'a State, units: &[&'a Unit]) -> (&'a str, bool) {
    if let [unit] = units {
        return (unit.title(), false);
    }
    let hierarchy = command::ChainOfCommand::of(state, units, &[]);
    let all = men_of(state, units.iter().copied());
    let bulk = hierarchy.layers.iter().rfind(|layer| 3 * u64::from(layer.men) > 2 * all);
    bulk.or(hierarchy.layers.get(hierarchy.leader))
        .map_or(("", false), |layer| (name(state, layer.head), u64::from(layer.men) < all))
}

pub fn group_title<'a>(state: &'a State, units: &[&'a Unit]) -> String {
    let (name, others) = main_formation_name(state, units);
    format!("{name}{}", if others { " and others" } else { "" })
}

pub fn defence_order_name(order: DefenceOrder) -> &'static str {
    match order {
        DefenceOrder::Normal => "Defend as usual",
        DefenceOrder::Hold => "Hold at all costs",
        DefenceOrder::Delay => "Delay, then fall back",
        DefenceOrder::Reserve => "Stand in reserve",
    }
}

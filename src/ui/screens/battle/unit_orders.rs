//! The orders that a unit takes by key or from its menu, and what each would come to.

use crate::content::schema::{Carrier, Class, Domain, Priority, Trait};
use crate::game::rules::classic::{bombing, purchase};
use crate::game::rules::logistics::{self, ReplacementRequest};
use crate::game::{Event, Order, Phase, Refusal, Strength, Unit, View};
use crate::grid::Hex;
use crate::ui::kit::action::Action;

/// The order that an action means for this unit, and its name.
pub fn order_for(view: &View, action: Action, unit: &Unit, cursor: Hex) -> Option<(Order, &'static str)> {
    let id = unit.id;
    let account = view.account(unit);
    let served = logistics::is_served(view, unit);
    let request = |request, name| match account.request == Some(request) {
        true => (Order::Request { unit: id, request: None }, "Stop replacements"),
        false => (Order::Request { unit: id, request: Some(request) }, name),
    };
    Some(match action {
        Action::Replace if served => request(ReplacementRequest::Regular, "Ask for new men"),
        Action::ReplaceElite if served && (unit.strength < Strength::FULL || account.request.is_some()) => {
            request(ReplacementRequest::Elite, "Ask for elite ones")
        }
        Action::Priority => {
            let priority = match account.priority {
                Priority::Normal => Priority::High,
                Priority::High => Priority::Low,
                Priority::Low => Priority::Off,
                Priority::Off => Priority::Normal,
            };
            (Order::Prioritise { unit: id, priority }, "Supply priority")
        }
        Action::Attach => {
            match view.units_at(cursor).find(|other| other.kind.is(Class::Headquarters) && other.side == unit.side) {
                Some(headquarters) => {
                    (Order::Attach { unit: id, headquarters: Some(headquarters.id) }, "Attach to this HQ")
                }
                None => (Order::Attach { unit: id, headquarters: None }, "Use the nearest HQ"),
            }
        }
        Action::Waypoint if unit.hex() == Some(cursor) => {
            (Order::Convoy { unit: id, waypoints: Vec::new() }, "Clear waypoints")
        }
        Action::Waypoint => {
            (Order::Convoy { unit: id, waypoints: [&account.waypoints[..], &[cursor]].concat() }, "Convoy by cursor")
        }
        Action::Load if account.loaded.is_some() != view.waiting(unit).is_some() => {
            (Order::Unload { unit: id }, "Unload")
        }
        Action::Load => (Order::Load { unit: id, carrier: Carrier::Trucks }, "Load on pool trucks"),
        Action::Entrain => (Order::Load { unit: id, carrier: Carrier::Trains }, "Load on a train"),
        Action::Skip => (Order::Skip { unit: id }, "Skip this turn"),
        Action::GoTo => (Order::GoTo { unit: id, goal: cursor }, "Go to the cursor"),
        Action::Sleep if unit.standing_order.is_some() => (Order::Wake { unit: id }, "Wake, or halt"),
        Action::Sleep => (Order::Sleep { unit: id }, "Sleep"),
        Action::Resupply => (Order::Resupply { unit: id }, "Resupply"),
        Action::Replace => (Order::Replace { unit: id, elite: false }, "Replacements"),
        Action::ReplaceElite if unit.strength >= Strength::FULL => {
            (Order::Replace { unit: id, elite: true }, "Over-strength")
        }
        Action::ReplaceElite => (Order::Replace { unit: id, elite: true }, "Elite replacements"),
        Action::Mount if unit.mounted => (Order::Dismount { unit: id }, "Dismount"),
        Action::Mount => (Order::Mount { unit: id }, "Mount"),
        Action::Embark => (Order::Embark { unit: id }, "Board ship or plane"),
        Action::Land => (Order::Land { unit: id, hex: cursor }, "Disembark at cursor"),
        Action::Jump => (Order::Jump { unit: id, hex: cursor }, "Jump on the cursor"),
        Action::Bomb => (Order::Bomb { unit: id }, "Bomb this place"),
        Action::Disband => (Order::Disband { unit: id }, "Disband"),
        _ => return None,
    })
}

/// The actions worth listing for this unit.
pub fn menu(view: &View, unit: &Unit) -> Vec<Action> {
    let aboard = unit.embarked.is_some();
    let served = logistics::is_served(view, unit);
    let offers = [
        (Action::Land, aboard),
        (Action::Jump, aboard && unit.kind.has(Trait::Paradrop)),
        (Action::Bomb, unit.class() == Class::LevelBomber),
        (Action::Strike, crate::game::rules::strikes::reach(view, unit).is_some()),
        (Action::Skip, true),
        (Action::Resupply, !served),
        (Action::Replace, true),
        (Action::ReplaceElite, true),
        (Action::Mount, unit.transport.is_some() && !aboard),
        (Action::Embark, unit.domain() == Domain::Land),
        (Action::GoTo, true),
        (Action::Sleep, true),
        (Action::Priority, served),
        (Action::Attach, served),
        (Action::Waypoint, served),
        (Action::Load, served),
        (Action::Entrain, served),
        (Action::Upgrade, true),
        (Action::Disband, true),
    ];
    offers.into_iter().filter(|(_, offered)| *offered).map(|(action, _)| action).collect()
}

/// What a player would not guess of an action that can be taken.
pub fn caveat(view: &View, action: Action, unit: &Unit, cursor: Hex) -> &'static str {
    let is_beset = unit.hex().is_some_and(|hex| view.enemies_around(hex, unit.layer(), unit.side) > 0);
    match order_for(view, action, unit, cursor) {
        Some((Order::Replace { .. } | Order::Resupply { .. }, _)) if view.phase == Phase::Battle => match is_beset {
            true => "This takes its whole turn, and enemies next to it let less through.",
            false => "This takes its whole turn.",
        },
        _ => "",
    }
}

/// An action's name, and what it would do or why it cannot.
pub fn preview(view: &View, action: Action, unit: &Unit, cursor: Hex) -> (&'static str, Result<String, Refusal>) {
    if action == Action::Strike {
        return ("Strike", crate::ui::text::strikes::weapons::preview_strike(view, unit));
    }
    let Some((order, name)) = order_for(view, action, unit, cursor) else {
        return ("Upgrade", purchase::check_upgrade_site(view, unit).map(|()| "choose new equipment".into()));
    };
    let effect = |event: &Event| match *event {
        Event::Reinforced { toe, experience, .. } if experience < unit.experience => {
            Some(format!("to {}, experience {} to {experience}", toe.points(), unit.experience))
        }
        Event::Reinforced { toe, .. } => Some(format!("to {}", toe.points())),
        Event::Prioritised { priority, .. } => Some(format!("from {} to {priority}", view.account(unit).priority)),
        Event::Requested { request: Some(_), .. } => Some("paid for as they come, in turns that it rests".into()),
        Event::Waited { order: Some(_), .. } => Some("it will have to wait".into()),
        Event::Paid { prestige, .. } => Some(format!("{} prestige", -prestige)),
        Event::Resupplied { fuel: 0, ammo, .. } if action == Action::Resupply => Some(format!("ammo to {ammo}")),
        Event::Resupplied { fuel, ammo, .. } if action == Action::Resupply => {
            Some(format!("ammo to {ammo}, fuel to {fuel}"))
        }
        _ => None,
    };
    let outcome = view.preview(&order).map(|events| match action {
        Action::Skip => "it still digs in and resupplies".into(),
        Action::GoTo => format!("march on {cursor}"),
        Action::Sleep if unit.standing_order.is_none() => "until an enemy comes next to it".into(),
        Action::Jump => format!("{}% to drift a hex", view.rules().movement.paradrop_drift),
        Action::Bomb => format!("{}% effect", bombing::effect(view, unit, unit.strength_points())),
        Action::Disband => "no refund".into(),
        _ => events.iter().filter_map(effect).collect::<Vec<_>>().join(", "),
    });
    (name, outcome)
}

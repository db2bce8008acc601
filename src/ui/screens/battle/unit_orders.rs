//! The orders that a unit takes by key or from its menu, and what each would do.

use strum::VariantArray;

use crate::content::schema::{Carrier, Class, Domain, Priority, Trait};
use crate::game::rules::classic::{bombing, bridges, purchase};
use crate::game::rules::command;
use crate::game::rules::logistics::{self, LogisticsEvent, LogisticsOrder, ReplacementRequest};
use crate::game::rules::strikes;
use crate::game::{Event, Order, Phase, Refusal, Strength, Unit, View};
use crate::grid::Hex;
use crate::ui::kit::action::Action;
use crate::ui::text::command::defence_order_name;
use crate::ui::text::strikes::weapons::preview_strike;
use crate::ui::text::words;

/// The actions that apply to one unit, in the order of its menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum UnitAction {
    Land,
    Jump,
    Bomb,
    Bridge,
    Strike,
    Skip,
    Resupply,
    Replace,
    ReplaceElite,
    Mount,
    Embark,
    GoTo,
    Sleep,
    Defence,
    Priority,
    Attach,
    Waypoint,
    Load,
    Entrain,
    Upgrade,
    Disband,
}

/// An order with its name in the menu.
#[derive(Clone)]
pub struct NamedOrder {
    pub order: Order,
    pub name: &'static str,
}

impl UnitAction {
    /// The action whose key does this.
    pub fn key_action(self) -> Action {
        match self {
            Self::Land => Action::Land,
            Self::Jump => Action::Jump,
            Self::Bomb => Action::Bomb,
            Self::Bridge => Action::Bridge,
            Self::Strike => Action::Strike,
            Self::Skip => Action::Skip,
            Self::Resupply => Action::Resupply,
            Self::Replace => Action::Replace,
            Self::ReplaceElite => Action::ReplaceElite,
            Self::Mount => Action::Mount,
            Self::Embark => Action::Embark,
            Self::GoTo => Action::GoTo,
            Self::Sleep => Action::Sleep,
            Self::Defence => Action::Defence,
            Self::Priority => Action::Priority,
            Self::Attach => Action::Attach,
            Self::Waypoint => Action::Waypoint,
            Self::Load => Action::Load,
            Self::Entrain => Action::Entrain,
            Self::Upgrade => Action::Upgrade,
            Self::Disband => Action::Disband,
        }
    }

    /// The actions worth listing in the unit's menu.
    pub fn offered_to(view: &View, unit: &Unit) -> Vec<Self> {
        Self::VARIANTS.iter().copied().filter(|action| action.is_offered(view, unit)).collect()
    }

    fn is_offered(self, view: &View, unit: &Unit) -> bool {
        let is_aboard = unit.embarked.is_some();
        match self {
            Self::Land => is_aboard,
            Self::Jump => is_aboard && unit.kind.has(Trait::Paradrop),
            Self::Bomb => unit.class() == Class::LevelBomber,
            Self::Bridge => bridge_in_reach(view, unit, None).is_some(),
            Self::Strike => strikes::reach(view, unit).is_some(),
            Self::Resupply => !logistics::is_served(view, unit),
            Self::Mount => unit.transport.is_some() && !is_aboard,
            Self::Embark => {
                let can_be_carried = unit.kind.has(Trait::SeaTransport) || unit.kind.has(Trait::AirTransport);
                unit.domain() == Domain::Land && can_be_carried
            }
            Self::Defence => command::is_on(view) && command::is_combatant(view, unit),
            Self::Priority | Self::Attach | Self::Waypoint | Self::Load | Self::Entrain => {
                logistics::is_served(view, unit)
            }
            Self::Skip
            | Self::Replace
            | Self::ReplaceElite
            | Self::GoTo
            | Self::Sleep
            | Self::Upgrade
            | Self::Disband => true,
        }
    }

    /// The order that this stands for. `None` for the actions that open a screen instead.
    pub fn order(self, view: &View, unit: &Unit, cursor: Hex) -> Option<NamedOrder> {
        let id = unit.id;
        let account = view.account(unit);
        let is_served = logistics::is_served(view, unit);
        let is_at_full_strength = unit.strength >= Strength::FULL;
        let toggle_request = |request, name| {
            if account.request == Some(request) {
                (Order::Logistics(LogisticsOrder::Request { unit: id, request: None }), "Stop replacements")
            } else {
                (Order::Logistics(LogisticsOrder::Request { unit: id, request: Some(request) }), name)
            }
        };
        let (order, name) = match self {
            Self::Strike | Self::Defence | Self::Upgrade => return None,
            Self::Land => (Order::Land { unit: id, hex: cursor }, "Disembark at cursor"),
            Self::Jump => (Order::Jump { unit: id, hex: cursor }, "Jump on the cursor"),
            Self::Bomb => (Order::Bomb { unit: id }, "Bomb this place"),
            Self::Bridge => {
                let hex = bridge_in_reach(view, unit, Some(cursor)).unwrap_or(cursor);
                if view.board.repairs_needed(hex) > 0 {
                    (Order::Rebuild { unit: id, hex }, "Rebuild the bridge")
                } else if unit.domain() == Domain::Air {
                    (Order::Blow { unit: id, hex }, "Bomb the bridge")
                } else {
                    (Order::Blow { unit: id, hex }, "Blow the bridge")
                }
            }
            Self::Skip => (Order::Skip { unit: id }, "Skip this turn"),
            Self::Resupply => (Order::Resupply { unit: id }, "Resupply"),
            Self::Replace if is_served => toggle_request(ReplacementRequest::Regular, "Ask for new men"),
            Self::Replace => (Order::Replace { unit: id, elite: false }, "Replacements"),
            Self::ReplaceElite if is_served && (!is_at_full_strength || account.request.is_some()) => {
                toggle_request(ReplacementRequest::Elite, "Ask for elite ones")
            }
            Self::ReplaceElite if is_at_full_strength => (Order::Replace { unit: id, elite: true }, "Over-strength"),
            Self::ReplaceElite => (Order::Replace { unit: id, elite: true }, "Elite replacements"),
            Self::Mount if unit.mounted => (Order::Dismount { unit: id }, "Dismount"),
            Self::Mount => (Order::Mount { unit: id }, "Mount"),
            Self::Embark => (Order::Embark { unit: id }, "Board ship or plane"),
            Self::GoTo => (Order::GoTo { unit: id, goal: cursor }, "Go to the cursor"),
            Self::Sleep if unit.standing_order.is_some() => (Order::Wake { unit: id }, "Wake, or halt"),
            Self::Sleep => (Order::Sleep { unit: id }, "Sleep"),
            Self::Priority => (
                Order::Logistics(LogisticsOrder::Prioritise { unit: id, priority: next_priority(account.priority) }),
                "Supply priority",
            ),
            Self::Attach => {
                let is_own_headquarters = |other: &&Unit| other.kind.is(Class::Headquarters) && other.side == unit.side;
                let headquarters = view.units_at(cursor).find(is_own_headquarters).map(|other| other.id);
                let name = if headquarters.is_some() { "Attach to this HQ" } else { "Use the nearest HQ" };
                (Order::Logistics(LogisticsOrder::Attach { unit: id, headquarters }), name)
            }
            Self::Waypoint if unit.hex() == Some(cursor) => {
                (Order::Logistics(LogisticsOrder::Convoy { unit: id, waypoints: Vec::new() }), "Clear waypoints")
            }
            Self::Waypoint => {
                let mut waypoints = account.waypoints.clone();
                waypoints.push(cursor);
                (Order::Logistics(LogisticsOrder::Convoy { unit: id, waypoints }), "Convoy by cursor")
            }
            Self::Load if account.loaded.is_some() != view.waiting(unit).is_some() => {
                (Order::Logistics(LogisticsOrder::Unload { unit: id }), "Unload")
            }
            Self::Load => {
                (Order::Logistics(LogisticsOrder::Load { unit: id, carrier: Carrier::Trucks }), "Load on pool trucks")
            }
            Self::Entrain => {
                (Order::Logistics(LogisticsOrder::Load { unit: id, carrier: Carrier::Trains }), "Load on a train")
            }
            Self::Disband => (Order::Disband { unit: id }, "Disband"),
        };
        Some(NamedOrder { order, name })
    }

    /// A side effect that a player would not guess.
    pub fn caveat(self, view: &View, unit: &Unit, cursor: Hex) -> &'static str {
        let order = self.order(view, unit, cursor).map(|named| named.order);
        if view.phase != Phase::Battle || !matches!(order, Some(Order::Replace { .. } | Order::Resupply { .. })) {
            return "";
        }
        if unit.hex().is_some_and(|hex| view.enemies_around(hex, unit.layer(), unit.side) > 0) {
            "This takes its whole turn, and enemies next to it let less through."
        } else {
            "This takes its whole turn."
        }
    }

    /// Its name in the menu, and what it would do or why it cannot.
    pub fn preview(self, view: &View, unit: &Unit, cursor: Hex) -> (&'static str, Result<String, Refusal>) {
        match self.order(view, unit, cursor) {
            Some(NamedOrder { order, name }) => {
                (name, view.preview(&order).map(|events| self.describe_effect(view, unit, cursor, &events)))
            }
            None if self == Self::Strike => ("Strike", preview_strike(view, unit)),
            None if self == Self::Defence => {
                let current = defence_order_name(view.defence_order(unit.id)).to_lowercase();
                ("If assaulted", Ok(format!("now: {current}")))
            }
            None => ("Upgrade", purchase::check_upgrade_site(view, unit).map(|()| "choose new equipment".into())),
        }
    }

    fn describe_effect(self, view: &View, unit: &Unit, cursor: Hex, events: &[Event]) -> String {
        match self {
            Self::Skip => "it still digs in and resupplies".into(),
            Self::GoTo => format!("march on {cursor}"),
            Self::Sleep if unit.standing_order.is_none() => "until an enemy comes next to it".into(),
            Self::Jump => format!("{}% to drift a hex", view.rules().movement.paradrop_drift),
            Self::Bomb => format!("{}% effect", bombing::effect(view, unit, unit.strength_points())),
            Self::Bridge => describe_bridge_work(view, unit, cursor),
            Self::Disband => "no refund".into(),
            _ => {
                let effects: Vec<String> =
                    events.iter().filter_map(|event| self.describe_event(view, unit, event)).collect();
                effects.join(", ")
            }
        }
    }

    fn describe_event(self, view: &View, unit: &Unit, event: &Event) -> Option<String> {
        Some(match *event {
            Event::Reinforced { toe, experience, .. } if experience < unit.experience => {
                format!("to {}, experience {} to {experience}", toe.points(), unit.experience)
            }
            Event::Reinforced { toe, .. } => format!("to {}", toe.points()),
            Event::Logistics(LogisticsEvent::Prioritised { priority, .. }) => {
                format!("from {} to {priority}", view.account(unit).priority)
            }
            Event::Logistics(LogisticsEvent::Requested { request: Some(_), .. }) => {
                "paid for as they come, in turns that it rests".into()
            }
            Event::Logistics(LogisticsEvent::Waited { order: Some(_), .. }) => "it will have to wait".into(),
            Event::Paid { prestige, .. } => format!("{} prestige", -prestige),
            Event::Resupplied { fuel: 0, ammo, .. } if self == Self::Resupply => format!("ammo to {ammo}"),
            Event::Resupplied { fuel, ammo, .. } if self == Self::Resupply => format!("ammo to {ammo}, fuel to {fuel}"),
            _ => return None,
        })
    }
}

/// The bridge that the unit is on or beside. Of several, it is the one under the cursor, or else the nearest.
fn bridge_in_reach(view: &View, unit: &Unit, cursor: Option<Hex>) -> Option<Hex> {
    let from = unit.hex()?;
    let reach = if unit.domain() == Domain::Air { 0 } else { 1 };
    let near = from.within(reach).filter(|&hex| view.scenario.bridges && view.scenario.has_bridge(hex));
    near.min_by_key(|&hex| (Some(hex) != cursor, hex.distance(from), hex))
}

fn describe_bridge_work(view: &View, unit: &Unit, cursor: Hex) -> String {
    let Some(hex) = bridge_in_reach(view, unit, Some(cursor)) else { return String::new() };
    match bridges::chance_to_destroy(view, unit, hex) {
        Ok(chance) => format!("{chance}% to drop the one on {hex}"),
        Err(_) => format!("{hex} needs {} of work", words::count(view.board.repairs_needed(hex).into(), "turn")),
    }
}

fn next_priority(priority: Priority) -> Priority {
    match priority {
        Priority::Normal => Priority::High,
        Priority::High => Priority::Low,
        Priority::Low => Priority::Off,
        Priority::Off => Priority::Normal,
    }
}

//! Decides whether an order is legal. A game runs this on the player's view, so a refusal reveals nothing hidden.
//!
//! The orders of the classic rules are checked here. Each other system has a `check.rs` of its own.

use super::refusal::{on_map, require};
use crate::content::schema::{Id, Layer};
use crate::game::rules::campaign::{self, CampaignRefusal};
use crate::game::rules::classic::{
    bombing, bridges, combat, movement, purchase, replacements, standing_orders, supply, transport,
};
use crate::game::rules::{command, logistics, navy, scenario_events, strikes};
use crate::game::{Event, Fate, Order, Phase, Refusal, StandingOrder, State, Unit, UnitId};
use crate::grid::Hex;

/// A legal order, worked out as far as the view allows. `execute.rs` carries it out.
pub(in crate::game) enum CheckedOrder {
    Start,
    End,
    /// The order's events, when neither dice nor hidden units can change them.
    Certain(Vec<Event>),
    Edit(Vec<Event>),
    /// A script fires one of the scenario's events.
    Fire(Id),
    /// A unit appears in a layer of a hex, unless a hidden enemy is there.
    Entry {
        unit: UnitId,
        hex: Hex,
        layer: Layer,
        events: Vec<Event>,
    },
    /// A passenger gets off, unless hidden enemy troops are on the hex.
    Landing {
        unit: UnitId,
        hex: Hex,
        events: Vec<Event>,
    },
    Move(movement::MoveRoute),
    GoTo {
        unit: UnitId,
        goal: Hex,
    },
    Attack {
        attacker: UnitId,
        defender: UnitId,
    },
    Bomb {
        unit: UnitId,
    },
    Blow {
        unit: UnitId,
        hex: Hex,
    },
    Rebuild {
        unit: UnitId,
        hex: Hex,
    },
    Jump {
        unit: UnitId,
        hex: Hex,
    },
    Command(command::CheckedCommandOrder),
    Strikes(strikes::CheckedStrike),
    Campaign(campaign::CheckedTransition),
}

/// Checks an order of `view.own_side()`.
pub(in crate::game) fn check_order(view: &State, order: &Order) -> Result<CheckedOrder, Refusal> {
    require(!view.is_over(), Refusal::GameOver)?;
    require(view.active == view.own_side(), Refusal::NotYourTurn)?;
    if let Some(checked) = campaign::check(view, order)? {
        return Ok(checked);
    }
    check_phase(view, order)?;
    command::check_not_engaged(view, order)?;
    navy::check_not_forbidden(view, order)?;
    check_own_rule(view, order)
}

fn check_phase(view: &State, order: &Order) -> Result<(), Refusal> {
    match view.phase {
        Phase::Setup => require(*order == Order::Start, Refusal::NotStarted),
        Phase::Deployment => require(is_allowed_in_deployment(view, order), Refusal::Deploying),
        Phase::Battle => Ok(()),
    }
}

fn is_allowed_in_deployment(view: &State, order: &Order) -> bool {
    match order {
        Order::Deploy { .. } | Order::Upgrade { .. } | Order::Disband { .. } | Order::End => true,
        Order::Command(order) => order.is_administrative(),
        Order::Buy { .. } => campaign::is_refitting(view, view.own_side()),
        _ => false,
    }
}

fn check_own_rule(view: &State, order: &Order) -> Result<CheckedOrder, Refusal> {
    let certain = |event| CheckedOrder::Certain(vec![event]);
    match *order {
        Order::Start => {
            require(view.phase == Phase::Setup, Refusal::AlreadyStarted)?;
            Ok(CheckedOrder::Start)
        }
        Order::End => Ok(CheckedOrder::End),
        Order::Move { unit, to } => {
            let (unit, _) = view.own_unit_on_map(unit)?;
            movement::route(view, unit, on_map(view, to)?).map(CheckedOrder::Move)
        }
        Order::Attack { unit, hex, air } => {
            let (attacker, _) = view.own_unit_on_map(unit)?;
            let defender = combat::choose_target(view, attacker, on_map(view, hex)?, air)?;
            Ok(CheckedOrder::Attack { attacker: unit, defender: defender.id })
        }
        Order::Bomb { unit } => {
            let (bomber, hex) = view.own_unit_on_map(unit)?;
            bombing::check(view, bomber, hex)?;
            Ok(CheckedOrder::Bomb { unit })
        }
        Order::Blow { unit, hex } => {
            bridges::chance_to_destroy(view, view.own_unit_on_map(unit)?.0, on_map(view, hex)?)?;
            Ok(CheckedOrder::Blow { unit, hex })
        }
        Order::Rebuild { unit, hex } => {
            bridges::check_rebuild(view, view.own_unit_on_map(unit)?.0, on_map(view, hex)?)?;
            Ok(CheckedOrder::Rebuild { unit, hex })
        }
        Order::Resupply { unit } => {
            let (unit, hex) = view.own_unit_on_map(unit)?;
            supply::check_order(view, unit, hex).map(CheckedOrder::Certain)
        }
        Order::Replace { unit, elite } => {
            let (unit, hex) = view.own_unit_on_map(unit)?;
            replacements::check_order(view, unit, hex, elite).map(CheckedOrder::Certain)
        }
        Order::Upgrade { unit, ref to, ref transport } => {
            purchase::upgrade(view, view.own_unit(unit)?, to, transport.as_ref()).map(CheckedOrder::Certain)
        }
        Order::Buy { ref model, hex, ref transport } => {
            purchase::buy(view, model, transport.as_ref(), on_map(view, hex)?)
        }
        Order::Deploy { unit, hex } => purchase::deploy(view, view.own_unit(unit)?, on_map(view, hex)?),
        Order::Disband { unit } => {
            require(!view.own_unit(unit)?.has_acted(), Refusal::AlreadyActed)?;
            Ok(certain(Event::Removed { unit, fate: Fate::Disbanded }))
        }
        Order::Mount { unit } => transport::mount(view.own_unit_on_map(unit)?.0, true).map(certain),
        Order::Dismount { unit } => transport::mount(view.own_unit_on_map(unit)?.0, false).map(certain),
        Order::Embark { unit } => {
            let (unit, hex) = view.own_unit_on_map(unit)?;
            transport::embark(view, unit, hex)
        }
        Order::Land { unit, hex } => {
            let (unit, from) = view.own_unit_on_map(unit)?;
            transport::land(view, unit, from, on_map(view, hex)?)
        }
        Order::Jump { unit, hex } => {
            let (paratroops, from) = view.own_unit_on_map(unit)?;
            transport::check_jump(view, paratroops, from, on_map(view, hex)?)?;
            Ok(CheckedOrder::Jump { unit, hex })
        }
        Order::GoTo { unit, goal } => {
            let (marcher, from) = view.own_unit_on_map(unit)?;
            standing_orders::check(view, marcher, from, on_map(view, goal)?)?;
            Ok(CheckedOrder::GoTo { unit, goal })
        }
        Order::Sleep { unit } => change_standing_order(view, unit, Some(StandingOrder::Sleep)).map(certain),
        Order::Wake { unit } => change_standing_order(view, unit, None).map(certain),
        Order::Skip { unit } => {
            require(!view.own_unit(unit)?.skipped, Refusal::NoChange)?;
            Ok(certain(Event::Skipped { unit }))
        }
        Order::Answer(choice) => {
            scenario_events::check_answer(view, view.own_side(), choice).map(CheckedOrder::Certain)
        }
        Order::Logistics(ref order) => logistics::check(view, order).map(CheckedOrder::Certain),
        Order::Command(ref order) => command::check(view, order),
        Order::Navy(ref order) => navy::check(view, order),
        Order::Strikes(ref order) => strikes::check(view, order),
        // `campaign::check` has already taken every campaign order that can be given.
        Order::Campaign(_) => Err(CampaignRefusal::NoChoice.into()),
        Order::Edit(_) | Order::Resign(_) => Err(Refusal::OnlyInScripts),
    }
}

fn change_standing_order(view: &State, id: UnitId, standing: Option<StandingOrder>) -> Result<Event, Refusal> {
    let (unit, _) = view.own_unit_on_map(id)?;
    require(unit.standing_order != standing, Refusal::NoChange)?;
    Ok(Event::Instructed { unit: id, standing })
}

impl State {
    /// A unit that an order names. An enemy's is refused in the same way as one that does not exist.
    pub(in crate::game) fn own_unit(&self, id: UnitId) -> Result<&Unit, Refusal> {
        self.unit(id).filter(|unit| unit.side == self.own_side()).ok_or(Refusal::NoSuchUnit(id))
    }

    pub(in crate::game) fn own_unit_on_map(&self, id: UnitId) -> Result<(&Unit, Hex), Refusal> {
        let unit = self.own_unit(id)?;
        let hex = unit.hex().ok_or(Refusal::OffMap(id))?;
        Ok((unit, hex))
    }
}

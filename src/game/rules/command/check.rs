//! Checks the orders of command, on the player's view.

use super::{
    CommandEvent, CommandOrder, Lineup, MarchColumn, UnitOrFormation, assault, assault_end, column, defence_orders,
    participants, reorganise,
};
use crate::content::{CommanderId, FormationId};
use crate::game::engine::check::CheckedOrder;
use crate::game::engine::refusal::{on_map, require};
use crate::game::{Order, Refusal, Sim, State, UnitId};
use crate::grid::Hex;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CommandRefusal {
    #[error("this battle is played without command")]
    Off,
    #[error("you have no formation {0}")]
    NoSuchFormation(FormationId),
    #[error("you have no commander {0}")]
    NoSuchCommander(CommanderId),
    #[error("only land units belong to formations and fight assaults")]
    NotLand,
    #[error("no unit of {0} can do that")]
    Nobody(String),

    #[error("it is in the battle for {0}, and must withdraw first")]
    Engaged(Hex),
    #[error("here, adjacent land units fight only by assault")]
    OnlyByAssault,
    #[error("it fights only to defend itself")]
    NonCombatant,
    #[error("it was beaten lately, and cannot start an assault this turn")]
    Shaken,
    #[error("it is not next to {0}")]
    NotBeside(Hex),
    #[error("guns cannot assault by themselves")]
    GunsAlone,
    #[error("those troops are assaulting {0}: commit reserves to that battle instead")]
    Assaulting(Hex),
    #[error("there is no open battle for {0}")]
    NoBattle(Hex),
    #[error("it is not in the battle for {0}")]
    NotEngaged(Hex),
    #[error("it has only just gone in")]
    JustCommitted,
    #[error("it has nowhere to fall back to")]
    NoWayOut,
    #[error("they can get no nearer to {0} together")]
    NoWayTogether(Hex),

    #[error("a formation cannot be put under itself")]
    UnderItself,
    #[error("{nation} may have only {limit} layers of formations")]
    TooDeep { nation: String, limit: usize },
    #[error("that would change nothing")]
    NoChange,
}

/// A legal order whose outcome depends on dice or on hidden units.
pub enum CheckedCommandOrder {
    Engage { hex: Hex, units: Vec<UnitId>, formations: Vec<FormationId> },
    Withdraw { hex: Hex, units: Vec<UnitId> },
    March { units: Vec<UnitId>, goal: Hex },
}

/// Refuses an order that would make a unit in a battle do anything else.
pub fn check_not_engaged(view: &State, order: &Order) -> Result<(), Refusal> {
    if let Some(unit) = order.unit()
        && !order.keeps_standing_order()
        && view.own_unit(unit).is_ok()
        && let Some(battle) = view.battle_of(unit)
    {
        return Err(CommandRefusal::Engaged(battle.hex).into());
    }
    Ok(())
}

pub(in crate::game) fn check(view: &State, order: &CommandOrder) -> Result<CheckedOrder, Refusal> {
    require(super::is_on(view), CommandRefusal::Off.into())?;

    let plan = match *order {
        CommandOrder::Assault { ref members, hex } | CommandOrder::Commit { ref members, hex } => {
            let opens = matches!(order, CommandOrder::Assault { .. });
            require(view.battle_at(on_map(view, hex)?).is_some() || opens, CommandRefusal::NoBattle(hex).into())?;
            let Lineup { joining: units, .. } = Lineup::ordered(view, members, hex)?;
            CheckedCommandOrder::Engage { hex, units, formations: participants::formations_among(members) }
        }
        CommandOrder::Withdraw { ref members, hex } => {
            CheckedCommandOrder::Withdraw { hex, units: withdrawing_units(view, members, on_map(view, hex)?)? }
        }
        CommandOrder::March { ref members, goal } => {
            let column = MarchColumn::of(view, members)?;
            column.check(view, on_map(view, goal)?)?;
            CheckedCommandOrder::March { units: column.units().collect(), goal }
        }
        CommandOrder::Aid { ref members, aid } => {
            let changes = |unit: &_| {
                participants::check_land(unit)?;
                require(view.gives_aid(unit.id) != aid, Refusal::NoChange)
            };
            let units = participants::select_units(view, members, changes)?.iter().map(|unit| unit.id).collect();
            return Ok(CheckedOrder::Certain(vec![CommandEvent::AidSet { side: view.own_side(), units, aid }.into()]));
        }
        CommandOrder::Defend { ref members, defence } => {
            return Ok(CheckedOrder::Certain(vec![defence_orders::check(view, members, defence)?.into()]));
        }
        _ => {
            return Ok(CheckedOrder::Certain(
                reorganise::check_order(view, order)?.into_iter().map(Into::into).collect(),
            ));
        }
    };
    Ok(CheckedOrder::Command(plan))
}

fn withdrawing_units(view: &State, members: &[UnitOrFormation], hex: Hex) -> Result<Vec<UnitId>, Refusal> {
    let battle = view.battle_at(hex).ok_or(CommandRefusal::NoBattle(hex))?;
    let can_leave = |unit: &crate::game::Unit| {
        let participant = battle
            .engaged(view.own_side())
            .find(|participant| participant.unit == unit.id)
            .ok_or(CommandRefusal::NotEngaged(hex))?;
        require(!participant.newly_joined, CommandRefusal::JustCommitted.into())?;
        let trapped = participant.hex == hex && assault_end::retreat_hexes(view, unit, hex).is_empty();
        require(!trapped, CommandRefusal::NoWayOut.into())
    };
    if !members.is_empty() {
        return Ok(participants::select_units(view, members, can_leave)?.iter().map(|unit| unit.id).collect());
    }
    // With no members named, all that can leave do. The order is refused only if none can.
    let mut able = Vec::new();
    let mut first_refusal = None;
    for participant in battle.engaged(view.own_side()) {
        match view.own_unit(participant.unit).and_then(can_leave) {
            Ok(()) => able.push(participant.unit),
            Err(refusal) => first_refusal = first_refusal.or(Some(refusal)),
        }
    }
    match first_refusal {
        Some(refusal) if able.is_empty() => Err(refusal),
        _ => Ok(able),
    }
}

pub fn execute(sim: &mut Sim, plan: CheckedCommandOrder) {
    match plan {
        CheckedCommandOrder::Engage { hex, units, formations } => assault::engage(sim, hex, &units, formations, false),
        CheckedCommandOrder::Withdraw { hex, units } => assault_end::withdraw(sim, hex, units),
        CheckedCommandOrder::March { units, goal } => column::start_march(sim, &units, goal),
    }
}

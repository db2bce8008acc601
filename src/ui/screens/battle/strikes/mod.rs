//! The screens of strikes: planning one, its report, and garrisons.

mod garrisons;
mod planner;
mod report;
mod target_map;

use self::garrisons::GarrisonsScreen;
pub use self::planner::StrikeScreen;
pub use self::report::StrikeReportScreen;
use super::BattleTransition;
use super::keys::refuse;
use super::state::BattleState;
use crate::game::rules::strikes::{self, StrikesRefusal};
use crate::game::{Phase, Refusal};
use crate::ui::kit::screen::Transition;

pub fn open_planner(state: &mut BattleState) -> BattleTransition {
    if !strikes::is_on(&state.view) {
        return refuse(state, StrikesRefusal::NoStrikes);
    }
    if !state.is_my_move() {
        return Transition::stay();
    }
    if state.view.phase != Phase::Battle {
        return refuse(state, Refusal::Deploying);
    }
    let Some(unit) = state.selected_or_pointed_unit() else {
        return refuse(state, "cannot strike: select a unit first");
    };
    match StrikeScreen::open(&state.view, unit, state.cursor()) {
        Ok(screen) => Transition::open(screen),
        Err(reason) => refuse(state, format!("cannot strike: {reason}")),
    }
}

pub fn open_garrisons(state: &mut BattleState) -> BattleTransition {
    if !strikes::is_on(&state.view) {
        return refuse(state, StrikesRefusal::NoStrikes);
    }
    match GarrisonsScreen::open(&state.view, state.cursor()) {
        Some(screen) => Transition::open(screen),
        None => refuse(state, "you hold no place"),
    }
}

//! The navy's screens: planning a mission, the list of missions and the dockyard.

mod detail_pane;
mod dockyard;
mod mission_setup;
mod missions;
mod unit_picker;

use self::dockyard::DockyardScreen;
pub use self::mission_setup::MissionSetupScreen;
use self::missions::MissionsScreen;
use super::BattleTransition;
use super::keys::{self, refuse};
use super::state::BattleState;
use crate::game::rules::navy::{self, MissionKind, MissionOrders, NavyRefusal, ThreatResponse};
use crate::game::{Order, View};
use crate::ui::kit::action::Action;
use crate::ui::kit::screen::Transition;
use crate::ui::kit::widgets::next_in_cycle;
use crate::ui::map::{LegendSign, MapOverlay};
use crate::ui::text::words;
use crate::ui::{Key, Keymap};

/// The ways that a fleet can respond to a threat, in the order that Left and Right go through them.
const THREAT_RESPONSES: [ThreatResponse; 3] = [ThreatResponse::Press, ThreatResponse::Evade, ThreatResponse::Halt];

pub enum NavyPage {
    Setup(MissionKind),
    Missions,
    Dockyard,
}

/// Opens one of the screens on the selected unit, or else on the one under the cursor.
pub fn open(state: &mut BattleState, page: NavyPage) -> BattleTransition {
    let view = &state.view;
    if !navy::is_on(view) {
        return refuse(state, NavyRefusal::NoNavy);
    }
    let pointed = view.units_at(state.cursor()).find(|unit| unit.side == view.side());
    let unit = state.selected_unit().or(pointed);
    match page {
        NavyPage::Missions => Transition::open(MissionsScreen::at(view, unit)),
        NavyPage::Dockyard => Transition::open(DockyardScreen::at(view, unit)),
        NavyPage::Setup(kind) => match MissionSetupScreen::new(view, &state.map_view, kind, unit) {
            Ok(screen) => Transition::open(screen),
            Err(reason) => refuse(state, reason),
        },
    }
}

/// Handles the keys that the missions and the dockyard have in common. The screen's `own` action closes it, and the
/// key of another of the navy's screens goes to that. `None` for any other key.
fn handle_shared_key(state: &mut BattleState, key: Key, own: Action, keymap: &Keymap) -> Option<BattleTransition> {
    match keymap.action(key)? {
        action if action == own || action == Action::Back => Some(Transition::close()),
        action @ (Action::Transfer | Action::SupplyRun | Action::Missions | Action::Dockyard) => {
            Some(keys::perform(state, action, keymap).and_close())
        }
        _ => None,
    }
}

/// Gives an order from a screen that stays open. If it is refused, `warning` says why.
fn try_order(state: &BattleState, order: Order, warning: &mut Option<String>) -> BattleTransition {
    match state.view.check(&order) {
        Err(refusal) => {
            *warning = Some(words::capitalised(&refusal.to_string()));
            Transition::stay()
        }
        Ok(()) if state.is_my_move() => Transition::give(order),
        Ok(()) => Transition::stay(),
    }
}

/// Adds the routes of the side's running missions to the map.
pub fn add_mission_routes(overlay: &mut MapOverlay, view: &View) {
    for mission in view.missions(view.side()) {
        if mission.is_running() {
            add_route(overlay, &mission.sailing);
        }
    }
    if view.missions(view.side()).iter().any(|mission| mission.is_running()) {
        overlay.explain(LegendSign::Convoy, "a fleet's route");
    }
}

fn add_route(overlay: &mut MapOverlay, orders: &MissionOrders) {
    let mut route = vec![orders.assembly()];
    route.extend(&orders.lane);
    route.push(orders.destination());
    overlay.add_convoy(&route);
}

/// The option before `current` for Left, or after it for Right. `None` for any other key.
fn cycled<T: Copy + PartialEq>(options: &[T], current: T, key: Key) -> Option<T> {
    match key {
        Key::Left | Key::Right => next_in_cycle(options, Some(current), key == Key::Left),
        _ => None,
    }
}

//! The question before a turn ends with units idle, or with losses that the player could still avoid.

use super::BattleTransition;
use super::question::{self, QuestionDialog};
use super::selection::idle_units;
use super::state::BattleState;
use crate::content::schema::Domain;
use crate::game::rules::classic::{movement, supply};
use crate::game::rules::logistics::{self, SupplyNetwork};
use crate::game::{Order, Phase, Unit, UnitId, View};
use crate::grid::Hex;
use crate::ui::kit::action::Action;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::screen::{Backdrop, Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::text::logistics::rations;
use crate::ui::text::{panel, words};
use crate::ui::{Canvas, Key, UiContext};

const MAX_WARNINGS_SHOWN: usize = 6;
const MAX_IDLE_UNITS_SHOWN: usize = 8;

/// Ends the turn, or asks first if there is a reason to.
pub fn end_turn(view: &View) -> BattleTransition {
    if question::current(view).is_some() {
        Transition::open(QuestionDialog::default())
    } else if idle_units(view).is_empty() && warnings(view).is_empty() {
        Transition::give(Order::End)
    } else {
        Transition::open(EndTurnDialog)
    }
}

/// Whether the unit is an aircraft that could not reach any base from `hex` with this much fuel.
pub fn is_stranded(view: &View, unit: &Unit, hex: Hex, fuel: u16) -> bool {
    if unit.domain() != Domain::Air || !unit.burns_fuel() {
        return false;
    }
    let size = view.size();
    let range = fuel.min(size.width + size.height);
    !size.within(hex, range.into()).any(|near| supply::is_at_base(view, unit, near))
}

/// What ending the turn now would cost, unit by unit.
fn warnings(view: &View) -> Vec<(UnitId, String)> {
    let mut warnings = Vec::new();
    if view.phase != Phase::Battle {
        return warnings;
    }
    let network = logistics::is_on(view).then(|| SupplyNetwork::of(view, view.side()));
    if let Some(network) = &network {
        let units = rations::about_to_go_hungry(view, &network.ration_outlook());
        if let Some(&first) = units.first() {
            warnings.push((first, rations::describe_coming_hunger(view, &units)));
        }
    }
    for (unit, hex) in view.units_on_map(view.side()) {
        let is_cut_off = |network: &SupplyNetwork| logistics::is_served(view, unit) && network.is_cut_off(unit);
        if must_fly_home(view, unit, hex) {
            warnings.push((unit.id, format!("{} must fly home now, or it will crash.", unit.title())));
        } else if view.account(unit).isolated.is_none() && network.as_ref().is_some_and(is_cut_off) {
            warnings.push((unit.id, format!("{} will be isolated.", unit.title())));
        }
    }
    warnings
}

/// Whether an aircraft can reach a base in this turn, but could not after waiting for one.
fn must_fly_home(view: &View, unit: &Unit, hex: Hex) -> bool {
    let fuel = unit.stocks.fuel;
    let fuel_after_waiting = fuel - movement::fuel_burnt(view, unit, 0);
    !unit.moved && !is_stranded(view, unit, hex, fuel) && is_stranded(view, unit, hex, fuel_after_waiting)
}

pub struct EndTurnDialog;

impl Screen<BattleState> for EndTurnDialog {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, context: &UiContext) -> BattleTransition {
        match (key, context.keymap.action(key)) {
            (Key::Esc, _) => Transition::close(),
            (Key::Enter, _) | (_, Some(Action::EndTurn)) => Transition::give(Order::End).and_close(),
            (_, Some(Action::NextUnit)) => {
                let mut units = idle_units(&state.view);
                units.extend(warnings(&state.view).into_iter().map(|(unit, _)| unit));
                state.select(units.first().copied());
                Transition::close()
            }
            _ => Transition::stay(),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        let view = &state.view;
        let mut page = Page::new(54);
        for (_, warning) in warnings(view).into_iter().take(MAX_WARNINGS_SHOWN) {
            page.wrap(warning, theme::BAD, "  ");
        }
        let idle = idle_units(view);
        if !idle.is_empty() {
            page.text(format!("{} could still act:", words::count(idle.len(), "unit")));
        }
        for unit in idle.iter().take(MAX_IDLE_UNITS_SHOWN).filter_map(|&id| view.unit(id)) {
            let name = Row::new().coloured(format!("  {}", unit.title()), theme::side_colours(unit.side).text);
            let status = if unit.moved { "can still attack".into() } else { panel::status(unit) };
            page.left_and_right(name, Row::new().faint(status));
        }
        if idle.len() > MAX_IDLE_UNITS_SHOWN {
            page.note(format!("  and {} more", idle.len() - MAX_IDLE_UNITS_SHOWN));
        }
        canvas.dialog("End the turn?", &page);
        let next_unit = canvas.keymap().key_name(Action::NextUnit);
        canvas.hints(&[("Enter", "end the turn"), (&next_unit, "go to the first"), ("Esc", "back")]);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Root
    }
}

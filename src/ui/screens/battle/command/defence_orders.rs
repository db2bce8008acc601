//! The dialog that gives the selected units a standing order for defence.

use strum::VariantArray;

use super::super::BattleTransition;
use super::super::state::BattleState;
use super::unit_members;
use crate::content::schema::{DefenceOrder, Window};
use crate::game::View;
use crate::game::rules::command::{self, CommandOrder};
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::screen::{Backdrop, Screen, Transition};
use crate::ui::kit::widgets::ListCursor;
use crate::ui::text::command::{defence_order_name, group_title};
use crate::ui::text::words;
use crate::ui::{Canvas, Key, UiContext};

pub struct DefenceOrdersDialog {
    cursor: ListCursor,
}

impl DefenceOrdersDialog {
    pub fn new(state: &BattleState) -> Self {
        let current = state.selection.unit.map(|unit| state.view.defence_order(unit)).unwrap_or_default();
        Self { cursor: ListCursor(current as usize) }
    }

    fn confirm(&self, state: &BattleState) -> BattleTransition {
        let defence = DefenceOrder::VARIANTS[self.cursor.0];
        let mut units = state.selection.unit_ids(&state.view);
        units.retain(|&unit| state.view.defence_order(unit) != defence);
        if units.is_empty() {
            return Transition::close();
        }
        Transition::give(CommandOrder::Defend { members: unit_members(units), defence }).and_close()
    }
}

fn explain(view: &View, order: DefenceOrder) -> String {
    let rules = &view.rules().command.defence;
    match order {
        DefenceOrder::Normal => "They fight until the battle is decided.".into(),
        DefenceOrder::Hold => format!(
            "They never break, and give ground slowly enough for reserves to come. Their losses are {}% of the usual.",
            rules.hold_losses
        ),
        DefenceOrder::Delay => format!(
            "Their losses are {}% of the usual. They hold the enemy up for a turn, and then leave in good order \
                 if they are losing.",
            rules.delay_losses
        ),
        DefenceOrder::Reserve => {
            let reach = usize::from(rules.reserve_reach) + usize::from(!command::is_strategic(view));
            let reach = if reach == 1 { "on the next hex".into() } else { format!("within {reach} hexes") };
            format!(
                "They join at once when a friend {reach} is assaulted. That takes their next turn if the battle goes on."
            )
        }
    }
}

impl Screen<BattleState> for DefenceOrdersDialog {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, _: &UiContext) -> BattleTransition {
        match key {
            Key::Esc => return Transition::close(),
            Key::Enter => return self.confirm(state),
            _ => self.cursor.handle_key(key, DefenceOrder::VARIANTS.len()),
        }
        Transition::stay()
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        let view = &state.view;
        let units = state.selected_units();
        let mut page = Page::new(54);
        for (index, &order) in DefenceOrder::VARIANTS.iter().enumerate() {
            let count = units.iter().filter(|unit| view.defence_order(unit.id) == order).count();
            let now = if count == 0 { String::new() } else { format!("now: {}", words::count(count, "unit")) };
            page.row(Row::new().text(fit(defence_order_name(order), 24)).faint(now).list_item(index == self.cursor.0));
        }
        page.gap();
        page.note(explain(view, DefenceOrder::VARIANTS[self.cursor.0]));
        // The dialog keeps its height as the explanation changes.
        while page.rows().len() < DefenceOrder::VARIANTS.len() + 4 {
            page.row(Row::new());
        }
        canvas.dialog(&format!("If assaulted: {}", group_title(view, &units)), &page);
        canvas.hints(&[("↑↓", "choose"), ("Enter", "confirm"), ("Esc", "back")]);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Root
    }

    fn window(&self) -> Option<Window> {
        Some(Window::Defence)
    }
}

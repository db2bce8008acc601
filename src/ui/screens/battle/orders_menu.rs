//! The menu of the selected unit's orders, each with its effect or the reason that it is refused.

use super::state::BattleState;
use super::unit_orders::UnitAction;
use super::{BattleTransition, keys};
use crate::content::schema::Window;
use crate::game::Refusal;
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::screen::{Backdrop, Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::ListCursor;
use crate::ui::text::words;
use crate::ui::{Canvas, Key, UiContext};

#[derive(Default)]
pub struct OrdersMenu {
    cursor: ListCursor,
}

/// The reason up to its first semicolon or colon, if that fits beside the order. The footnote has all of it.
fn short_reason(refusal: &Refusal) -> String {
    const ROOM: usize = 49;
    let reason = refusal.to_string();
    let first_clause = reason.split([';', ':']).next().unwrap_or_default();
    let fitting = [&reason[..], first_clause].into_iter().find(|text| text.chars().count() <= ROOM);
    fitting.unwrap_or("not now: point at it for the reason").into()
}

impl Screen<BattleState> for OrdersMenu {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, context: &UiContext) -> BattleTransition {
        let Some(unit) = state.selected_unit() else { return Transition::close() };
        let offered = UnitAction::offered_to(&state.view, unit);
        let chosen = match key {
            Key::Esc => return Transition::close(),
            Key::Enter => offered.get(self.cursor.0),
            _ => offered.iter().find(|action| Some(action.key_action()) == context.keymap.action(key)),
        };
        match chosen {
            Some(action) => keys::perform(state, action.key_action(), &context.keymap).and_close(),
            None => {
                self.cursor.handle_key(key, offered.len());
                Transition::stay()
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        let Some(unit) = state.selected_unit() else { return };
        let view = &state.view;
        let mut page = Page::new(76);
        let mut footnote = Row::new();
        for (index, action) in UnitAction::offered_to(view, unit).into_iter().enumerate() {
            let (name, effect) = action.preview(view, unit, state.cursor());
            let is_chosen = index == self.cursor.0;
            if is_chosen {
                footnote = match &effect {
                    Ok(_) => Row::new().faint(action.caveat(view, unit, state.cursor())),
                    Err(refusal) => Row::new().coloured(words::sentence(refusal), theme::BAD),
                };
            }
            let row = Row::new().coloured(fit(&canvas.keymap().key_name(action.key_action()), 6), theme::ACCENT);
            let row = match effect {
                Ok(effect) => row.text(fit(name, 20)).coloured(effect, theme::GOOD),
                Err(refusal) => row.faint(fit(name, 20)).faint(short_reason(&refusal)),
            };
            page.row(row.list_item(is_chosen));
        }
        page.extend(footnote.wrapped(page.width().into()));
        canvas.dialog(unit.title(), &page);
        canvas.hints(&[("↑↓", "choose"), ("Enter", "confirm"), ("Esc", "back")]);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Root
    }

    fn window(&self) -> Option<Window> {
        Some(Window::Orders)
    }
}

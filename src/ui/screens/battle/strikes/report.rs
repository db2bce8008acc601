//! The report that opens after a strike of the player's.

use crate::content::schema::Window;
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::widgets::Scroll;
use crate::ui::screens::battle::BattleTransition;
use crate::ui::screens::battle::newspaper_and_losses::handle_shared_key;
use crate::ui::screens::battle::state::BattleState;
use crate::ui::text::strikes::report;
use crate::ui::{Canvas, Key, UiContext};

#[derive(Default)]
pub struct StrikeReportScreen {
    scroll: Scroll,
}

impl Screen<BattleState> for StrikeReportScreen {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, context: &UiContext) -> BattleTransition {
        if key == Key::Enter {
            return Transition::close();
        }
        if let Some(transition) = handle_shared_key(state, key, None, &context.keymap) {
            return transition;
        }
        self.scroll.handle_key(key);
        Transition::stay()
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        if let Some(strike) = state.journal.newspaper.latest_strike() {
            self.scroll.draw(canvas, &report::title(strike), |page| report::write(page, &state.view, strike));
        }
    }

    fn window(&self) -> Option<Window> {
        Some(Window::StrikeReport)
    }
}

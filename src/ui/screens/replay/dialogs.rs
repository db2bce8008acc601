//! The replay's dialogs: going to an order or a turn, and taking the game over.

use super::{ReplayRequest, ReplayState, ReplayTransition};
use crate::game::Turn;
use crate::ui::kit::page::Page;
use crate::ui::kit::screen::{Backdrop, Screen, Transition};
use crate::ui::kit::text_input::TextInput;
use crate::ui::text::words;
use crate::ui::{Canvas, Key, UiContext};

#[derive(Default)]
pub struct GoToOrderDialog {
    input: TextInput,
}

/// `120` is an order, and `t5` or `turn 5` a turn.
fn parse_destination(text: &str) -> Option<ReplayRequest> {
    let text = text.trim().to_lowercase();
    match text.strip_prefix("turn").or(text.strip_prefix('t')) {
        Some(turn) => {
            let number = turn.trim().parse().ok()?;
            Some(ReplayRequest::Turn(Turn(number)))
        }
        None => Some(ReplayRequest::Order(text.parse().ok()?)),
    }
}

impl Screen<ReplayState> for GoToOrderDialog {
    fn handle_key(&mut self, key: Key, _: &mut ReplayState, _: &UiContext) -> ReplayTransition {
        match key {
            Key::Esc => return Transition::close(),
            Key::Enter => {
                if let Some(request) = parse_destination(self.input.text()) {
                    return Transition::request(request).and_close();
                }
            }
            _ => self.input.handle_key(key),
        }
        Transition::stay()
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &mut ReplayState) {
        let mut page = Page::new(50);
        page.row(self.input.row(page.width().into()));
        page.note("An order's number, or t and a turn's, as in t5.");
        canvas.dialog("Go to", &page);
        canvas.hints(&[("Enter", "go"), ("Esc", "back")]);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Root
    }
}

pub struct TakeOverDialog;

impl Screen<ReplayState> for TakeOverDialog {
    fn handle_key(&mut self, key: Key, _: &mut ReplayState, _: &UiContext) -> ReplayTransition {
        match key {
            Key::Esc => Transition::close(),
            Key::Enter => Transition::request(ReplayRequest::TakeOver).and_close(),
            _ => Transition::stay(),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut ReplayState) {
        let view = &state.step.after;
        let side = words::side(view, view.side());
        let mut page = Page::new(50);
        page.text(format!("Play on from here as {side}, in a new save? This one stays as it is."));
        canvas.dialog("Take over", &page);
        canvas.hints(&[("Enter", "take over"), ("Esc", "back")]);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Root
    }
}

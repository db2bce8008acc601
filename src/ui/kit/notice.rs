//! A dialog with a message that the player must dismiss.

use super::canvas::Canvas;
use super::context::UiContext;
use super::input::Key;
use super::page::Page;
use super::screen::{Backdrop, Screen, SharedState, Transition};

pub struct NoticeDialog(pub String);

impl<S: SharedState> Screen<S> for NoticeDialog {
    fn handle_key(&mut self, key: Key, _: &mut S, _: &UiContext) -> Transition<S> {
        match key {
            Key::Enter | Key::Esc => Transition::close(),
            _ => Transition::stay(),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &mut S) {
        let mut page = Page::new(54);
        page.text(&self.0);
        canvas.dialog("Notice", &page);
        canvas.hints(&[("Enter", "go on")]);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Root
    }
}

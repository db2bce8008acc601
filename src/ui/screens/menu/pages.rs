//! The menu's pages of text: the help, and the explanation of an error.

use super::{MenuContents, MenuTransition};
use crate::content::Library;
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::widgets::Scroll;
use crate::ui::screens::help_topics::HelpTopics;
use crate::ui::screens::{help, reference};
use crate::ui::{Canvas, Key, UiContext};

pub struct HelpScreen {
    scroll: Scroll,
    topics: HelpTopics,
}

impl HelpScreen {
    pub fn new(library: &Library) -> Self {
        Self { scroll: Scroll::default(), topics: HelpTopics::of_library(library) }
    }
}

impl Screen<MenuContents> for HelpScreen {
    fn handle_key(&mut self, key: Key, contents: &mut MenuContents, context: &UiContext) -> MenuTransition {
        if let Some(opened) = reference::open_for_key(key, &contents.library, &context.keymap) {
            return opened.unwrap_or_else(ErrorScreen::open);
        }
        self.scroll.scroll_or_close(key)
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &mut MenuContents) {
        help::draw(canvas, &mut self.scroll, &self.topics);
    }
}

pub struct ErrorScreen {
    text: String,
    scroll: Scroll,
}

impl ErrorScreen {
    pub fn new(text: String) -> Self {
        Self { text, scroll: Scroll::default() }
    }

    pub fn open(text: String) -> MenuTransition {
        Transition::open(Self::new(text))
    }
}

impl Screen<MenuContents> for ErrorScreen {
    fn handle_key(&mut self, key: Key, _: &mut MenuContents, _: &UiContext) -> MenuTransition {
        self.scroll.scroll_or_close(key)
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &mut MenuContents) {
        self.scroll.draw(canvas, "That did not work", |page| page.text(&self.text));
    }
}

//! The layout of the missions and the dockyard: a short list, above a pane about the chosen item.

use ratatui::layout::Rect;

use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::theme;
use crate::ui::{Canvas, Key};

/// The lower part of the screen, which PgUp and PgDn scroll.
#[derive(Clone, Copy, Default)]
pub struct DetailPane {
    first_line: usize,
}

impl DetailPane {
    /// Returns false for a key that does not scroll it.
    pub fn handle_key(&mut self, key: Key) -> bool {
        const STEP: usize = 8;
        match key {
            Key::PageDown => self.first_line += STEP,
            Key::PageUp => self.first_line = self.first_line.saturating_sub(STEP),
            _ => return false,
        }
        true
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, write: impl FnOnce(&mut Page)) {
        let mut page = Page::new(area.width.min(110));
        write(&mut page);
        let hidden = page.rows().len().saturating_sub(area.height.into());
        self.first_line = self.first_line.min(hidden);
        canvas.page(area, &page.rows()[self.first_line..]);
        if self.first_line < hidden {
            let last = Rect { y: area.bottom() - 1, height: 1, ..area };
            canvas.fill(last, theme::BACKGROUND);
            canvas.row(last, &Row::new().coloured("▼ PgDn", theme::ACCENT).faint(" for more"));
        }
    }
}

/// Splits an area into a line of headings, a list that takes up to a third of it, and the pane.
pub fn split(area: Rect, items: usize) -> [Rect; 3] {
    let list_height = (items as u16).clamp(1, area.height / 3);
    let headings = Rect { height: 1, ..area };
    let list = Rect { y: area.y + 1, height: list_height, ..area };
    let pane = Rect { y: list.bottom() + 1, height: area.height - list_height - 2, ..area };
    [headings, list, pane]
}

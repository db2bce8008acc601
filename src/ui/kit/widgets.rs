//! The cursor of a list, and the scroll position of a page.

use std::collections::BTreeSet;

use ratatui::layout::Rect;

use super::page::{Page, Row};
use super::screen::{SharedState, Transition};
use super::theme;
use crate::ui::{Canvas, Key};

const PAGE_STEP: usize = 10;

/// Which item of a list is chosen.
#[derive(Clone, Copy, Debug, Default)]
pub struct ListCursor(pub usize);

impl ListCursor {
    /// Moves up or down a list of `count` items.
    pub fn handle_key(&mut self, key: Key, count: usize) {
        let last = count.saturating_sub(1);
        self.0 = match key {
            Key::Up => self.0.checked_sub(1).unwrap_or(last),
            Key::Down if self.0 >= last => 0,
            Key::Down => self.0 + 1,
            Key::PageUp => self.0.saturating_sub(PAGE_STEP),
            Key::PageDown => self.0 + PAGE_STEP,
            Key::Home => 0,
            Key::End => last,
            _ => self.0,
        }
        .min(last);
    }

    /// Cycles through `count` options with Left and Right. Returns false for any other key.
    pub fn cycle(&mut self, key: Key, count: usize) -> bool {
        match key {
            Key::Left => self.handle_key(Key::Up, count),
            Key::Right => self.handle_key(Key::Down, count),
            _ => return false,
        }
        true
    }

    /// Stays within a list that may have grown shorter.
    pub fn keep_within(&mut self, count: usize) {
        self.0 = self.0.min(count.saturating_sub(1));
    }

    /// Draws the screenful of a list that holds the chosen item.
    pub fn draw(self, canvas: &mut Canvas, area: Rect, rows: impl Iterator<Item = Row>) {
        let height = usize::from(area.height).max(1);
        let mut shown: Vec<Row> = rows
            .enumerate()
            .skip(self.0 / height * height)
            .take(height + 1)
            .map(|(index, row)| row.list_item(index == self.0))
            .collect();
        let more = shown.len() > height;
        shown.truncate(height);
        canvas.page(area, &shown);
        draw_arrows(canvas, area, self.0 >= height, more);
    }
}

/// Shows, just right of a list, whether there is more of it above and below.
pub fn draw_arrows(canvas: &mut Canvas, list: Rect, more_above: bool, more_below: bool) {
    let mut draw = |y, arrow| canvas.row(Rect::new(list.right(), y, 1, 1), &Row::new().coloured(arrow, theme::ACCENT));
    if more_above {
        draw(list.y, "▲");
    }
    if more_below {
        draw(list.bottom().saturating_sub(1), "▼");
    }
}

/// The item after or before `current`, wrapping round. It is the first item if `current` is not among them.
pub fn next_in_cycle<T: Copy + PartialEq>(items: &[T], current: Option<T>, backwards: bool) -> Option<T> {
    let Some(index) = items.iter().position(|&item| Some(item) == current) else { return items.first().copied() };
    let step = if backwards { items.len() - 1 } else { 1 };
    Some(items[(index + step) % items.len()])
}

/// The first of some sorted items beyond `current`, wrapping round. `current` need not be among them.
pub fn next_sorted<T: Copy + Ord>(sorted: &[T], current: Option<T>, backwards: bool) -> Option<T> {
    if backwards {
        sorted.iter().rfind(|&&item| Some(item) < current).or(sorted.last()).copied()
    } else {
        sorted.iter().find(|&&item| Some(item) > current).or(sorted.first()).copied()
    }
}

/// Ticks some items, or clears them if all are ticked.
pub fn toggle<T: Clone + Ord>(ticked: &mut BTreeSet<T>, items: &[T]) {
    if items.iter().all(|item| ticked.contains(item)) {
        ticked.retain(|item| !items.contains(item));
    } else {
        ticked.extend(items.iter().cloned());
    }
}

/// How far a page is scrolled.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scroll(usize);

impl Scroll {
    pub const END: Self = Self(usize::MAX);

    /// Returns false for a key that does not scroll.
    pub fn handle_key(&mut self, key: Key) -> bool {
        self.0 = match key {
            Key::Up => self.0.saturating_sub(1),
            Key::Down => self.0.saturating_add(1),
            Key::PageUp => self.0.saturating_sub(2 * PAGE_STEP),
            Key::PageDown | Key::Char(' ') => self.0.saturating_add(2 * PAGE_STEP),
            Key::Home => 0,
            Key::End => usize::MAX,
            _ => return false,
        };
        true
    }

    /// Fills the canvas with a page that `write` lays out.
    pub fn draw(&mut self, canvas: &mut Canvas, title: &str, write: impl FnOnce(&mut Page)) {
        const MAX_WIDTH: u16 = 110;
        self.draw_with_width(canvas, title, (canvas.area().width - 2).min(MAX_WIDTH), write);
    }

    /// Like `draw`, for a page that leaves room on its right.
    pub fn draw_with_width(&mut self, canvas: &mut Canvas, title: &str, width: u16, write: impl FnOnce(&mut Page)) {
        let mut page = Page::new(width);
        write(&mut page);
        let total = page.rows().len();
        let height = usize::from(canvas.area().height - 2);
        self.0 = self.0.min(total.saturating_sub(height));
        let end = self.0 + height;

        let mut position = Row::new();
        let mut hints = Vec::new();
        if total > height {
            position = position.faint(format!("lines {}-{end} of {total}", self.0 + 1));
            hints.push(("↑↓ PgUp PgDn", if end < total { "scroll for more" } else { "scroll" }));
        }
        hints.push(("Esc", "back"));
        let area = canvas.titled_page(title, &position);
        canvas.page(area, &page.rows()[self.0..end.min(total)]);
        canvas.hints(&hints);
    }

    /// Draws a dialog of this width, or a whole page if the text is too long for one.
    pub fn draw_dialog_or_page(&mut self, canvas: &mut Canvas, title: &str, width: u16, write: impl Fn(&mut Page)) {
        const FRAME_AND_BARS: u16 = 6;
        let mut dialog = Page::new(width);
        write(&mut dialog);
        if dialog.rows().len() <= usize::from(canvas.area().height - FRAME_AND_BARS) {
            canvas.dialog(title, &dialog);
        } else {
            self.draw(canvas, title, write);
        }
    }

    /// The key handling of a page that Enter and Esc close.
    pub fn scroll_or_close<S: SharedState>(&mut self, key: Key) -> Transition<S> {
        if matches!(key, Key::Enter | Key::Esc) {
            return Transition::close();
        }
        self.handle_key(key);
        Transition::stay()
    }

    /// The key handling of a page that closes on any key that does not scroll it.
    pub fn scroll_or_dismiss<S: SharedState>(&mut self, key: Key) -> Transition<S> {
        if self.handle_key(key) { Transition::stay() } else { Transition::close() }
    }
}

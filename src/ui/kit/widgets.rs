//! The state of lists and scrolling pages.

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
    /// Follows a key up or down a list of `count`.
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

    /// Follows Left and Right round `count` options. False for any other key.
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
        draw_arrows(canvas, area, [self.0 >= height, more]);
    }
}

/// Shows, just right of a list, whether there is more of it above and below.
pub fn draw_arrows(canvas: &mut Canvas, list: Rect, [above, below]: [bool; 2]) {
    for (y, arrow, shows) in [(list.y, "▲", above), (list.bottom().saturating_sub(1), "▼", below)] {
        if shows {
            canvas.row(Rect::new(list.right(), y, 1, 1), &Row::new().coloured(arrow, theme::ACCENT));
        }
    }
}

/// The item after `current`, going round; the first if that is not among them.
pub fn next_in_cycle<T: Copy + PartialEq>(items: &[T], current: Option<T>, backwards: bool) -> Option<T> {
    let step = if backwards { items.len().saturating_sub(1) } else { 1 };
    let index = items.iter().position(|&item| Some(item) == current).map_or(0, |index| (index + step) % items.len());
    items.get(index).copied()
}

/// The next of some sorted items beyond `current`, which need not be among them, going round.
pub fn next_sorted<T: Copy + Ord>(sorted: &[T], current: Option<T>, backwards: bool) -> Option<T> {
    match backwards {
        true => sorted.iter().rfind(|&&item| Some(item) < current).or(sorted.last()),
        false => sorted.iter().find(|&&item| Some(item) > current).or(sorted.first()),
    }
    .copied()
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

    /// False for a key that does not scroll.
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

    /// Fills the screen with a page that `write` lays out.
    pub fn draw(&mut self, canvas: &mut Canvas, title: &str, write: impl FnOnce(&mut Page)) {
        const WIDEST: u16 = 110;
        let mut page = Page::new((canvas.area().width - 2).min(WIDEST));
        write(&mut page);
        let rows = page.rows();
        let height = usize::from(canvas.area().height - 2);
        self.0 = self.0.min(rows.len().saturating_sub(height));
        let scrolls = rows.len() > height;
        let position = format!("lines {}-{} of {}", self.0 + 1, self.0 + height, rows.len());
        let area = canvas.titled_page(title, &if scrolls { Row::new().faint(position) } else { Row::new() });
        canvas.page(area, &rows[self.0..]);
        let more = if self.0 + height < rows.len() { "scroll for more" } else { "scroll" };
        canvas.hints(&[("↑↓ PgUp PgDn", more), ("Esc", "back")][usize::from(!scrolls)..]);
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

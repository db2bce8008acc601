//! The newspaper screen: choosing an issue and a page, and scrolling.

use crate::game::View;
use crate::ui::kit::widgets::{ListCursor, Scroll};
use crate::ui::text::newspaper::facts::NewsFact;
use crate::ui::text::newspaper::{Newspaper, WarStatus, layout};
use crate::ui::{Canvas, Key};

/// The issue and page that the player is reading.
pub struct NewspaperScreen {
    issue: usize,
    /// The front page is 0, and each strike has one after it.
    page: ListCursor,
    scroll: Scroll,
}

impl NewspaperScreen {
    /// Opens the last finished issue, or the current one if it has fighting to report. Returns `None` before the first
    /// turn.
    pub fn open(newspaper: &Newspaper) -> Option<Self> {
        let latest = newspaper.issues.len().checked_sub(1)?;
        let has_news = newspaper.issues[latest]
            .facts()
            .any(|fact| !matches!(fact, NewsFact::Brief(_) | NewsFact::Sighting(_) | NewsFact::NewUnit(_)));
        let issue = if has_news { latest } else { latest.saturating_sub(1) };
        Some(Self { issue, page: ListCursor(0), scroll: Scroll::default() })
    }

    pub fn handle_key(&mut self, key: Key, newspaper: &Newspaper) {
        let pages = 1 + newspaper.issues.get(self.issue).map_or(0, |issue| issue.strikes().count());
        match key {
            Key::Left if self.issue > 0 => {
                self.issue -= 1;
                self.page = ListCursor(0);
            }
            Key::Right if self.issue + 1 < newspaper.issues.len() => {
                self.issue += 1;
                self.page = ListCursor(0);
            }
            Key::Tab | Key::Char('n') => self.page.handle_key(Key::Down, pages),
            Key::BackTab | Key::Char('N') => self.page.handle_key(Key::Up, pages),
            Key::Char(digit @ '1'..='9') => self.page = ListCursor((digit as usize - '1' as usize).min(pages - 1)),
            _ => {
                self.scroll.handle_key(key);
                return;
            }
        }
        self.scroll = Scroll::default();
    }

    pub fn draw(&mut self, canvas: &mut Canvas, view: &View, newspaper: &Newspaper) {
        let Some(issue) = newspaper.issues.get(self.issue) else { return };
        let next = newspaper.issues.get(self.issue + 1);
        let pages = 1 + issue.strikes().count();
        let place = if pages > 1 { format!(", page {} of {pages}", self.page.0 + 1) } else { String::new() };
        let title = format!("{}, turn {} of {}{place}", layout::title(view.side()), issue.turn, view.last_turn);
        self.scroll.draw(canvas, &title, |page| {
            match self.page.0.checked_sub(1).and_then(|index| issue.strikes().nth(index)) {
                Some(dispatch) => layout::inside_page(page, view, dispatch),
                None => {
                    let closing = next.map_or_else(|| WarStatus::of(view), |next| next.opening.clone());
                    let before = self.issue.checked_sub(1).map(|index| &newspaper.issues[index]);
                    layout::front_page(page, view, issue, before, &closing, next.is_some() || view.is_over());
                }
            }
        });
        let hints = [
            ("↑↓", "scroll", true),
            ("←", "earlier issue", self.issue > 0),
            ("→", "later issue", next.is_some()),
            ("Tab 1-9", "page", pages > 1),
            ("Esc", "back", true),
        ];
        canvas.hints(
            &hints.into_iter().filter(|hint| hint.2).map(|(key, meaning, _)| (key, meaning)).collect::<Vec<_>>(),
        );
    }
}

//! The manual in the game: the README and `docs/`, to read, follow and search.

mod book;
mod chapter;
mod layout;
mod lists;
mod reader;
#[cfg(test)]
mod tests;

use self::book::{Book, ManualPosition};
use self::lists::{ContentsList, ManualSearch};
use self::reader::ChapterReader;
use crate::ui::kit::page::Row;
use crate::ui::kit::screen::{Screen, SharedState, Transition};
use crate::ui::{Canvas, Key, UiContext};

/// How many pages Esc can go back through.
const MAX_HISTORY: usize = 32;

pub struct ManualScreen {
    book: &'static Book,
    /// The screens that Esc leads back through, the one on show last.
    history: Vec<ManualPage>,
    search: ManualSearch,
    /// The hit that was last gone to, until the page is scrolled.
    hit: Option<usize>,
    /// A link that leads out of the manual, until the next key.
    external_link: Option<&'static str>,
    /// The width and height that a page had when one was last drawn.
    size: (usize, usize),
}

enum ManualPage {
    Contents(ContentsList),
    Search,
    Page(ChapterReader),
}

impl ManualScreen {
    pub fn new() -> Self {
        let search = ManualSearch::default();
        let history = vec![ManualPage::Contents(ContentsList::default())];
        Self { book: Book::built_in(), history, search, hit: None, external_link: None, size: (78, 22) }
    }

    fn open(&mut self, position: ManualPosition) {
        if self.history.len() >= MAX_HISTORY {
            self.history.remove(1);
        }
        self.history.push(ManualPage::Page(ChapterReader::at(self.book, position, self.size)));
        self.hit = None;
    }

    fn read(&mut self, key: Key) {
        let Some(ManualPage::Page(reader)) = self.history.last_mut() else { return };
        let hits = &self.search.hits;
        match key {
            Key::Char('c') => self.history = vec![ManualPage::Contents(ContentsList::at(reader.chapter))],
            Key::Char(key @ ('n' | 'N')) if !hits.is_empty() => {
                let ahead = hits.partition_point(|hit| hit.position() < reader.position());
                let next = match key {
                    'n' => self.hit.map_or(ahead, |hit| hit + 1),
                    _ => self.hit.unwrap_or(ahead) + hits.len() - 1,
                };
                self.go_to_hit(next % hits.len());
            }
            Key::Enter => {
                let Some(link) = reader.link() else { return reader.handle_key(Key::Tab) };
                match self.book.resolve_link(&self.book.chapters[reader.chapter], link) {
                    Some(position) => self.open(position),
                    None => self.external_link = Some(link),
                }
            }
            _ => {
                reader.handle_key(key);
                self.hit = None;
            }
        }
    }

    fn go_to_hit(&mut self, hit: usize) {
        let Some(ManualPage::Page(reader)) = self.history.last_mut() else { return };
        let position = self.search.hits[hit].position();
        if reader.chapter != position.chapter {
            *reader = ChapterReader::at(self.book, ManualPosition { byte: 0, ..position }, self.size);
        }
        reader.reveal(position.byte);
        self.hit = Some(hit);
    }

    /// Opens the section that holds a hit, and scrolls to the hit.
    fn open_hit(&mut self, hit: usize) {
        let ManualPosition { chapter, byte } = self.search.hits[hit].position();
        let page = &self.book.chapters[chapter];
        self.open(ManualPosition { chapter, byte: page.sections[page.section_at(byte)].start });
        self.go_to_hit(hit);
    }

    fn start_search(&mut self) {
        self.history.retain(|page| !matches!(page, ManualPage::Search));
        self.history.push(ManualPage::Search);
        self.search = ManualSearch::default();
        self.hit = None;
    }
}

impl<S: SharedState> Screen<S> for ManualScreen {
    fn handle_key(&mut self, key: Key, _: &mut S, _: &UiContext) -> Transition<S> {
        self.external_link = None;
        match (self.history.last_mut(), key) {
            (_, Key::Esc) => {
                self.history.pop();
                self.hit = None;
            }
            (Some(ManualPage::Search), _) => {
                if let Some(hit) = self.search.handle_key(key, self.book) {
                    self.open_hit(hit);
                }
            }
            (_, Key::Char('q')) => self.history.clear(),
            (_, Key::Char('/')) => self.start_search(),
            (Some(ManualPage::Contents(contents)), _) => {
                if let Some(position) = contents.handle_key(key, self.book) {
                    self.open(position);
                }
            }
            _ => self.read(key),
        }
        if self.history.is_empty() { Transition::close() } else { Transition::stay() }
    }

    fn handle_paste(&mut self, text: &str, _: &mut S) {
        if matches!(self.history.last(), Some(ManualPage::Search)) {
            self.search.paste(text, self.book);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &mut S) {
        let hits = &self.search.hits;
        match self.history.last_mut() {
            Some(ManualPage::Contents(contents)) => contents.draw(canvas, self.book),
            Some(ManualPage::Search) => self.search.draw(canvas, self.book),
            Some(ManualPage::Page(reader)) => {
                reader.draw(canvas, hits, self.hit.map(|hit| &hits[hit]));
                self.size = reader.size;
                if let Some(external_link) = self.external_link {
                    let row = Row::new().faint("That is outside the manual: ").text(external_link);
                    return canvas.bar(canvas.area().bottom() - 1, &row, &Row::new());
                }
                let hints = [
                    (!hits.is_empty()).then_some(("n N", "next match")),
                    Some(("↑↓ Space", "scroll")),
                    reader.link().map(|_| ("Enter", "follow")),
                    reader.has_links().then_some(("Tab", "link")),
                    Some(("/", "search")),
                    Some(("c", "contents")),
                    Some(("←→", "section")),
                    Some(("q", "close")),
                    Some(("Esc", "back")),
                ];
                canvas.hints(&hints.into_iter().flatten().collect::<Vec<_>>());
            }
            None => {}
        }
    }
}

//! The manual in the game: the README and `docs/`, to read, follow and search.

mod book;
mod chapter;
mod lists;
mod reader;
#[cfg(test)]
mod tests;
mod typeset;

use self::book::{Book, Place};
use self::lists::{Contents, Search};
use self::reader::Reader;
use super::page::Row;
use super::{Input, Key, Screen};

/// How many steps Esc can retrace.
const LONGEST_TRAIL: usize = 32;

pub struct Manual {
    book: &'static Book,
    /// The screens that Esc leads back through, the one on show last.
    trail: Vec<Leaf>,
    search: Search,
    /// The hit that was last gone to, until the page is scrolled.
    hit: Option<usize>,
    /// A link that leads out of the manual, until the next key.
    address: Option<&'static str>,
    /// The room that a page had when one was last drawn.
    size: (usize, usize),
}

enum Leaf {
    Contents(Contents),
    Search,
    Page(Reader),
}

impl Manual {
    pub fn new() -> Self {
        let (search, trail) = (Search::default(), vec![Leaf::Contents(Contents::default())]);
        Self { book: Book::built_in(), trail, search, hit: None, address: None, size: (78, 22) }
    }

    /// False when the reader leaves.
    pub fn handle(&mut self, input: &Input) -> bool {
        self.address = None;
        match (self.trail.last_mut(), input) {
            (_, Input::Key(Key::Esc)) => {
                self.trail.pop();
                self.hit = None;
            }
            (Some(Leaf::Search), _) => {
                if let Some(hit) = self.search.steer(input, self.book) {
                    let Place { chapter, byte } = self.search.hits[hit].place();
                    let page = &self.book.chapters[chapter];
                    self.open(Place { chapter, byte: page.sections[page.section_at(byte)].start });
                    self.go_to_hit(hit);
                }
            }
            (_, Input::Key(Key::Char('q'))) => self.trail.clear(),
            (_, Input::Key(Key::Char('/'))) => {
                self.trail.retain(|leaf| !matches!(leaf, Leaf::Search));
                (self.search, self.hit) = (Search::default(), None);
                self.trail.push(Leaf::Search);
            }
            (Some(Leaf::Contents(contents)), &Input::Key(key)) => {
                contents.steer(key, self.book).into_iter().for_each(|place| self.open(place))
            }
            (_, &Input::Key(key)) => self.read(key),
            (_, Input::Paste(_)) => {}
        }
        !self.trail.is_empty()
    }

    fn open(&mut self, place: Place) {
        if self.trail.len() >= LONGEST_TRAIL {
            self.trail.remove(1);
        }
        self.trail.push(Leaf::Page(Reader::at(self.book, place, self.size)));
        self.hit = None;
    }

    fn read(&mut self, key: Key) {
        let Some(Leaf::Page(reader)) = self.trail.last_mut() else { return };
        let hits = &self.search.hits;
        match key {
            Key::Char('c') => self.trail = vec![Leaf::Contents(Contents::at(reader.chapter))],
            Key::Char(key @ ('n' | 'N')) if !hits.is_empty() => {
                let ahead = hits.partition_point(|hit| hit.place() < reader.place());
                let next = match key {
                    'n' => self.hit.map_or(ahead, |hit| hit + 1),
                    _ => self.hit.unwrap_or(ahead) + hits.len() - 1,
                };
                self.go_to_hit(next % hits.len());
            }
            Key::Enter => {
                let Some(link) = reader.link() else { return reader.steer(Key::Tab) };
                match self.book.follow(&self.book.chapters[reader.chapter], link) {
                    Some(place) => self.open(place),
                    None => self.address = Some(link),
                }
            }
            _ => {
                reader.steer(key);
                self.hit = None;
            }
        }
    }

    fn go_to_hit(&mut self, hit: usize) {
        let (Some(Leaf::Page(reader)), place) = (self.trail.last_mut(), self.search.hits[hit].place()) else { return };
        if reader.chapter != place.chapter {
            *reader = Reader::at(self.book, Place { byte: 0, ..place }, self.size);
        }
        reader.reveal(place.byte);
        self.hit = Some(hit);
    }

    pub fn draw(&mut self, screen: &mut Screen) {
        let hits = &self.search.hits;
        match self.trail.last_mut() {
            Some(Leaf::Contents(contents)) => contents.draw(screen, self.book),
            Some(Leaf::Search) => self.search.draw(screen, self.book),
            Some(Leaf::Page(reader)) => {
                reader.draw(screen, hits, self.hit.map(|hit| &hits[hit]));
                self.size = reader.size;
                if let Some(address) = self.address {
                    let row = Row::new().faint("That is outside the manual: ").text(address);
                    return screen.bar(screen.area().bottom() - 1, &row, &Row::new());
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
                screen.hints(&hints.into_iter().flatten().collect::<Vec<_>>());
            }
            None => {}
        }
    }
}

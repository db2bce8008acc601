//! A chapter on the screen: scrolled, with a link in hand and the matches of a search lit.

use ratatui::layout::Rect;

use super::book::{Book, Hit, Place};
use super::chapter::{Chapter, Face, Span};
use super::typeset::{Line, Piece, typeset};
use crate::ui::page::{Row, fit};
use crate::ui::spots::Spot;
use crate::ui::widgets::beyond;
use crate::ui::{Key, Screen, theme};

/// Longer lines are hard to read.
const WIDEST: u16 = 104;
const MARGIN_NOTES: u16 = 28;

pub struct Reader {
    book: &'static Book,
    pub chapter: usize,
    lines: Vec<Line>,
    /// The room that it had when it was last drawn.
    pub size: (usize, usize),
    top: usize,
    link: Option<usize>,
}

impl Reader {
    pub fn at(book: &'static Book, place: Place, size: (usize, usize)) -> Self {
        let lines = typeset(&book.chapters[place.chapter], size.0);
        let mut reader = Self { book, chapter: place.chapter, lines, size, top: 0, link: None };
        reader.top = reader.line_of(place.byte);
        reader
    }

    fn page(&self) -> &'static Chapter {
        &self.book.chapters[self.chapter]
    }

    /// The cells of a table run side by side, so lines are not quite in the order of their bytes.
    fn line_of(&self, byte: usize) -> usize {
        let line_with = |test: &dyn Fn(&Span) -> bool| self.lines.iter().position(|line| line.spans().any(test));
        line_with(&|span| span.bytes.contains(&byte)).or_else(|| line_with(&|span| span.bytes.end > byte)).unwrap_or(0)
    }

    /// The first words on the screen.
    pub fn place(&self) -> Place {
        let first = self.lines.iter().skip(self.top).flat_map(Line::spans).next();
        Place { chapter: self.chapter, byte: first.map_or(0, |span| span.bytes.start) }
    }

    /// Scrolls, if it must, to have a byte on the screen with a little of what leads up to it.
    pub fn reveal(&mut self, byte: usize) {
        let line = self.line_of(byte);
        if !(self.top..self.top + self.size.1).contains(&line) {
            self.top = line.saturating_sub(self.size.1 / 4);
        }
    }

    fn shown(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().skip(self.top).take(self.size.1)
    }

    fn links_shown(&self) -> Vec<usize> {
        let mut links: Vec<usize> = self.shown().flat_map(Line::spans).filter_map(|span| span.link).collect();
        links.sort_unstable();
        links.dedup();
        links
    }

    /// Where the link in hand leads, as written.
    pub fn link(&self) -> Option<&'static str> {
        self.link.filter(|link| self.links_shown().contains(link)).map(|link| self.page().links[link].as_str())
    }

    pub fn has_links(&self) -> bool {
        !self.links_shown().is_empty()
    }

    pub fn steer(&mut self, key: Key) {
        // A heading near the end may have been put at the top, and scrolling on from there must not jump back.
        let (leap, last) = (self.size.1.saturating_sub(2), self.lines.len().saturating_sub(self.size.1).max(self.top));
        let mut headings = self.page().sections.iter().map(|section| self.line_of(section.start));
        self.top = match key {
            Key::Up => self.top.saturating_sub(1),
            Key::Down => last.min(self.top + 1),
            Key::PageUp => self.top.saturating_sub(leap),
            Key::PageDown | Key::Char(' ') => last.min(self.top + leap),
            Key::Home => 0,
            Key::End => last,
            Key::Left => headings.rfind(|&line| line < self.top).unwrap_or(0),
            Key::Right => headings.find(|&line| line > self.top).unwrap_or(self.top),
            Key::Tab | Key::BackTab => {
                self.link = beyond(&self.links_shown(), self.link, key == Key::BackTab);
                self.top
            }
            _ => self.top,
        };
    }

    /// `hits` are those of all chapters, in order.
    pub fn draw(&mut self, screen: &mut Screen, hits: &[Hit], current: Option<&Hit>) {
        let whole = screen.area();
        let notes = if whole.width >= 80 + MARGIN_NOTES + 4 { MARGIN_NOTES + 2 } else { 0 };
        let size = (usize::from((whole.width - 2 - notes).min(WIDEST)), usize::from(whole.height - 2));
        if size != self.size {
            *self = Self { link: self.link, ..Self::at(self.book, self.place(), size) };
            current.iter().for_each(|hit| self.reveal(hit.bytes.start));
        }
        let (page, read) = (self.page(), (self.top + size.1).min(self.lines.len()));
        let section = page.section_at(self.place().byte);
        let mut title = format!("Manual › {}", page.title());
        title.extend((section > 0).then(|| format!(" › {}", page.sections[section].title)));
        let progress = match current.and_then(|current| hits.iter().position(|hit| hit == current)) {
            Some(index) => format!("match {} of {}", index + 1, hits.len()),
            None => format!("{}%", read * 100 / self.lines.len().max(1)),
        };
        let area = screen.sheet(fit(&title, usize::from(whole.width) - 24).trim_end(), &Row::new().faint(progress));
        if notes > 0 {
            self.draw_sections(screen, Rect { width: MARGIN_NOTES, ..area }, section);
        }

        let hits: Vec<&Hit> = hits.iter().filter(|hit| hit.chapter == self.chapter).collect();
        let (links, bare) = (self.links_shown(), screen.appearance().is_colourless());
        let text = Rect { x: area.x + notes, width: size.0 as u16, ..area };
        for (line, at) in self.shown().zip(text.rows()) {
            let mut row = Row::new();
            for piece in &line.pieces {
                let before = row.width() as u16;
                row = match piece {
                    Piece::Trim(trim, face) => dress(row, trim, *face),
                    Piece::Words(span) => self.write(row, span, (&hits, current), bare),
                };
                if let Piece::Words(Span { link: Some(link), .. }) = piece {
                    let area = Rect { x: at.x + before, width: row.width() as u16 - before, ..at };
                    screen.spot(area, Spot::Keys(self.keys_to(*link, &links)));
                }
            }
            screen.row(at, &row);
        }
    }

    /// The keys that follow one of the links on the screen.
    fn keys_to(&self, link: usize, links: &[usize]) -> Vec<Key> {
        let next = links.iter().position(|&link| Some(link) > self.link).unwrap_or(0);
        let wanted = links.iter().position(|&other| other == link).unwrap_or(0);
        let tabs = (wanted + links.len() - next) % links.len() + 1;
        std::iter::repeat_n(Key::Tab, tabs).chain([Key::Enter]).collect()
    }

    fn write(&self, mut row: Row, span: &Span, (hits, current): (&[&Hit], Option<&Hit>), bare: bool) -> Row {
        let text = &self.page().text;
        let unlit = |row: Row, words: &str| match span.link {
            Some(_) if span.link == self.link => row.badge(words, theme::BLACK, theme::ACCENT),
            Some(_) if bare => row.bold(words, theme::ACCENT),
            Some(_) => row.ink(words, theme::LINK),
            None => dress(row, words, span.face),
        };
        let mut from = span.bytes.start;
        for &hit in hits.iter().filter(|hit| hit.bytes.start < span.bytes.end && hit.bytes.end > span.bytes.start) {
            let lit = hit.bytes.start.max(from)..hit.bytes.end.min(span.bytes.end);
            row = unlit(row, &text[from..lit.start]);
            from = lit.end;
            row = match current == Some(hit) {
                true => row.badge(&text[lit], theme::BLACK, theme::ACCENT),
                false => row.badge(&text[lit], theme::WHITE, theme::CHOSEN),
            };
        }
        unlit(row, &text[from..span.bytes.end])
    }

    fn draw_sections(&self, screen: &mut Screen, area: Rect, current: usize) {
        let (sections, height) = (&self.page().sections, usize::from(area.height));
        let first = current.saturating_sub(height / 2).min(sections.len().saturating_sub(height));
        for ((number, section), line) in sections.iter().enumerate().skip(first).zip(area.rows()) {
            let indent = "  ".repeat(section.level.saturating_sub(2));
            let title = fit(&format!("{indent}{}", section.title), usize::from(area.width) - 3);
            let row = if number == current { Row::new().bold(title, theme::ACCENT) } else { Row::new().faint(title) };
            screen.row(line, &row);
            let mut keys = vec![Key::Home];
            keys.extend(std::iter::repeat_n(Key::Right, number));
            screen.spot(line, Spot::Keys(keys));
        }
        (area.y..area.bottom()).for_each(|y| screen.cell(area.right() - 1, y, '│', theme::RULE, theme::PAPER));
    }
}

fn dress(row: Row, words: &str, face: Face) -> Row {
    match face {
        Face::Plain => row.text(words),
        Face::Strong => row.bold(words, theme::WHITE),
        Face::Code => row.ink(words, theme::GOOD),
        Face::Heading => row.bold(words, theme::ACCENT),
        Face::Faint => row.faint(words),
        Face::Rule => row.ink(words, theme::RULE),
    }
}

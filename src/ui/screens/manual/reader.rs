//! A chapter on the screen, with its scroll position, its chosen link, and highlighted search matches.

use ratatui::layout::Rect;

use super::book::{Book, ManualPosition, SearchHit};
use super::chapter::{Chapter, TextSpan, TextStyle};
use super::layout::{LayoutLine, LinePiece, lay_out};
use crate::ui::kit::click_targets::ClickTarget;
use crate::ui::kit::page::{Row, fit};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::next_sorted;
use crate::ui::{Canvas, Key};

/// Longer lines are hard to read.
const MAX_WIDTH: u16 = 104;
const SECTION_LIST_WIDTH: u16 = 28;

pub struct ChapterReader {
    book: &'static Book,
    pub chapter: usize,
    lines: Vec<LayoutLine>,
    /// The width and height that it had when it was last drawn.
    pub size: (usize, usize),
    top: usize,
    link: Option<usize>,
}

impl ChapterReader {
    pub fn at(book: &'static Book, place: ManualPosition, size: (usize, usize)) -> Self {
        let lines = lay_out(&book.chapters[place.chapter], size.0);
        let mut reader = Self { book, chapter: place.chapter, lines, size, top: 0, link: None };
        reader.top = reader.line_of(place.byte);
        reader
    }

    fn page(&self) -> &'static Chapter {
        &self.book.chapters[self.chapter]
    }

    /// The cells of a table run side by side, so lines are not quite in the order of their bytes.
    fn line_of(&self, byte: usize) -> usize {
        let line_with = |test: &dyn Fn(&TextSpan) -> bool| self.lines.iter().position(|line| line.spans().any(test));
        line_with(&|span| span.bytes.contains(&byte)).or_else(|| line_with(&|span| span.bytes.end > byte)).unwrap_or(0)
    }

    /// The position of the first words on the screen.
    pub fn position(&self) -> ManualPosition {
        let first = self.lines.iter().skip(self.top).flat_map(LayoutLine::spans).next();
        ManualPosition { chapter: self.chapter, byte: first.map_or(0, |span| span.bytes.start) }
    }

    /// Scrolls if needed, so that a byte is on the screen with a little of the text before it.
    pub fn reveal(&mut self, byte: usize) {
        let line = self.line_of(byte);
        if !(self.top..self.top + self.size.1).contains(&line) {
            self.top = line.saturating_sub(self.size.1 / 4);
        }
    }

    fn shown(&self) -> impl Iterator<Item = &LayoutLine> {
        self.lines.iter().skip(self.top).take(self.size.1)
    }

    fn links_shown(&self) -> Vec<usize> {
        let mut links: Vec<usize> = self.shown().flat_map(LayoutLine::spans).filter_map(|span| span.link).collect();
        links.sort_unstable();
        links.dedup();
        links
    }

    /// The chosen link's destination, as written.
    pub fn link(&self) -> Option<&'static str> {
        self.link.filter(|link| self.links_shown().contains(link)).map(|link| self.page().links[link].as_str())
    }

    pub fn has_links(&self) -> bool {
        !self.links_shown().is_empty()
    }

    pub fn handle_key(&mut self, key: Key) {
        // A heading near the end may have been put at the top, and scrolling on from there must not jump back.
        let page_step = self.size.1.saturating_sub(2);
        let last = self.lines.len().saturating_sub(self.size.1).max(self.top);
        let mut headings = self.page().sections.iter().map(|section| self.line_of(section.start));
        self.top = match key {
            Key::Up => self.top.saturating_sub(1),
            Key::Down => last.min(self.top + 1),
            Key::PageUp => self.top.saturating_sub(page_step),
            Key::PageDown | Key::Char(' ') => last.min(self.top + page_step),
            Key::Home => 0,
            Key::End => last,
            Key::Left => headings.rfind(|&line| line < self.top).unwrap_or(0),
            Key::Right => headings.find(|&line| line > self.top).unwrap_or(self.top),
            Key::Tab | Key::BackTab => {
                self.link = next_sorted(&self.links_shown(), self.link, key == Key::BackTab);
                self.top
            }
            _ => self.top,
        };
    }

    /// `hits` are those of all chapters, in order.
    pub fn draw(&mut self, canvas: &mut Canvas, hits: &[SearchHit], current: Option<&SearchHit>) {
        let whole = canvas.area();
        let sidebar = if whole.width >= 80 + SECTION_LIST_WIDTH + 4 { SECTION_LIST_WIDTH + 2 } else { 0 };
        let size = (usize::from((whole.width - 2 - sidebar).min(MAX_WIDTH)), usize::from(whole.height - 2));
        if size != self.size {
            *self = Self { link: self.link, ..Self::at(self.book, self.position(), size) };
            if let Some(hit) = current {
                self.reveal(hit.bytes.start);
            }
        }
        let page = self.page();
        let read = (self.top + size.1).min(self.lines.len());
        let section = page.section_at(self.position().byte);
        let mut title = format!("Manual › {}", page.title());
        if section > 0 {
            title += &format!(" › {}", page.sections[section].title);
        }
        let progress = match current.and_then(|current| hits.iter().position(|hit| hit == current)) {
            Some(index) => format!("match {} of {}", index + 1, hits.len()),
            None => format!("{}%", read * 100 / self.lines.len().max(1)),
        };
        let area =
            canvas.titled_page(fit(&title, usize::from(whole.width) - 24).trim_end(), &Row::new().faint(progress));
        if sidebar > 0 {
            self.draw_sections(canvas, Rect { width: SECTION_LIST_WIDTH, ..area }, section);
        }

        let text_area = Rect { x: area.x + sidebar, width: size.0 as u16, ..area };
        self.draw_text(canvas, text_area, hits, current);
    }

    fn draw_text(&self, canvas: &mut Canvas, area: Rect, hits: &[SearchHit], current: Option<&SearchHit>) {
        let hits: Vec<&SearchHit> = hits.iter().filter(|hit| hit.chapter == self.chapter).collect();
        let links = self.links_shown();
        let is_colourless = canvas.appearance().is_colourless();
        for (line, at) in self.shown().zip(area.rows()) {
            let mut row = Row::new();
            for piece in &line.pieces {
                let before = row.width() as u16;
                row = match piece {
                    LinePiece::Decoration(text, style) => styled(row, text, *style),
                    LinePiece::Words(span) => self.write(row, span, &hits, current, is_colourless),
                };
                if let LinePiece::Words(TextSpan { link: Some(link), .. }) = piece {
                    let area = Rect { x: at.x + before, width: row.width() as u16 - before, ..at };
                    canvas.add_click_target(area, ClickTarget::Keys(self.keys_to(*link, &links)));
                }
            }
            canvas.row(at, &row);
        }
    }

    /// The keys that follow one of the links on the screen.
    fn keys_to(&self, link: usize, links: &[usize]) -> Vec<Key> {
        let next = links.iter().position(|&link| Some(link) > self.link).unwrap_or(0);
        let wanted = links.iter().position(|&other| other == link).unwrap_or(0);
        let tabs = (wanted + links.len() - next) % links.len() + 1;
        std::iter::repeat_n(Key::Tab, tabs).chain([Key::Enter]).collect()
    }

    fn write(
        &self,
        mut row: Row,
        span: &TextSpan,
        hits: &[&SearchHit],
        current: Option<&SearchHit>,
        is_colourless: bool,
    ) -> Row {
        let text = &self.page().text;
        let write_plain = |row: Row, words: &str| match span.link {
            Some(_) if span.link == self.link => row.badge(words, theme::BLACK, theme::ACCENT),
            Some(_) if is_colourless => row.bold(words, theme::ACCENT),
            Some(_) => row.coloured(words, theme::LINK),
            None => styled(row, words, span.style),
        };
        let mut from = span.bytes.start;
        for &hit in hits.iter().filter(|hit| hit.bytes.start < span.bytes.end && hit.bytes.end > span.bytes.start) {
            let matched = hit.bytes.start.max(from)..hit.bytes.end.min(span.bytes.end);
            row = write_plain(row, &text[from..matched.start]);
            from = matched.end;
            row = if current == Some(hit) {
                row.badge(&text[matched], theme::BLACK, theme::ACCENT)
            } else {
                row.badge(&text[matched], theme::WHITE, theme::CHOSEN)
            };
        }
        write_plain(row, &text[from..span.bytes.end])
    }

    fn draw_sections(&self, canvas: &mut Canvas, area: Rect, current: usize) {
        let sections = &self.page().sections;
        let height = usize::from(area.height);
        let first = current.saturating_sub(height / 2).min(sections.len().saturating_sub(height));
        let shown = sections.iter().enumerate().skip(first);
        for ((number, section), line) in shown.zip(area.rows()) {
            let indent = "  ".repeat(section.level.saturating_sub(2));
            let title = fit(&format!("{indent}{}", section.title), usize::from(area.width) - 3);
            let row = if number == current { Row::new().bold(title, theme::ACCENT) } else { Row::new().faint(title) };
            canvas.row(line, &row);
            let mut keys = vec![Key::Home];
            keys.extend(std::iter::repeat_n(Key::Right, number));
            canvas.add_click_target(line, ClickTarget::Keys(keys));
        }
        for y in area.y..area.bottom() {
            canvas.cell(area.right() - 1, y, '│', theme::RULE, theme::BACKGROUND);
        }
    }
}

fn styled(row: Row, words: &str, style: TextStyle) -> Row {
    match style {
        TextStyle::Plain => row.text(words),
        TextStyle::Strong => row.bold(words, theme::WHITE),
        TextStyle::Code => row.coloured(words, theme::GOOD),
        TextStyle::Heading => row.bold(words, theme::ACCENT),
        TextStyle::Faint => row.faint(words),
        TextStyle::Rule => row.coloured(words, theme::RULE),
    }
}

//! The two ways into the manual: its contents, and the sections that a search has found.

use ratatui::layout::Rect;

use super::book::{Book, ManualPosition, SearchHit};
use super::chapter::Chapter;
use crate::sort::StableSort;
use crate::ui::kit::page::{Page, Row, fit, fit_name};
use crate::ui::kit::text_input::TextInput;
use crate::ui::kit::theme;
use crate::ui::kit::widgets::ListCursor;
use crate::ui::text::words;
use crate::ui::{Canvas, Key};

#[derive(Default)]
pub struct ContentsList {
    chapter: ListCursor,
    /// Set while the chapter's sections are being chosen from.
    section: Option<ListCursor>,
}

impl ContentsList {
    pub fn at(chapter: usize) -> Self {
        Self { chapter: ListCursor(chapter), section: None }
    }

    /// Returns the position that Enter has chosen.
    pub fn handle_key(&mut self, key: Key, book: &Book) -> Option<ManualPosition> {
        let sections = &book.chapters[self.chapter.0].sections;
        match (key, &mut self.section) {
            (Key::Enter, section) => {
                let byte = sections[section.map_or(0, |section| section.0)].start;
                return Some(ManualPosition { chapter: self.chapter.0, byte });
            }
            (Key::Right | Key::Tab, None) => self.section = Some(ListCursor(0)),
            (Key::Left | Key::Tab | Key::BackTab, _) => self.section = None,
            (_, Some(section)) => section.handle_key(key, sections.len()),
            (_, None) => self.chapter.handle_key(key, book.chapters.len()),
        }
        None
    }

    pub fn draw(&self, canvas: &mut Canvas, book: &Book) {
        const LIST_WIDTH: u16 = 44;
        let area = canvas.titled_page("Manual", &Row::new().faint(words::count(book.chapters.len(), "page")));
        let pages = book.chapters.iter().zip(&book.readers).enumerate().map(|(number, (chapter, readers))| {
            let is_first = number == 0 || book.readers[number - 1] != *readers;
            Row::new().faint(fit(if is_first { readers } else { "" }, 11)).text(fit_name(chapter.title(), 32))
        });
        self.chapter.draw(canvas, Rect { width: LIST_WIDTH, ..area }, pages);

        let side = Rect { x: area.x + LIST_WIDTH + 2, width: (area.width - LIST_WIDTH - 2).min(70), ..area };
        self.draw_chapter(canvas, side, &book.chapters[self.chapter.0]);
        let across = if self.section.is_some() { ("←", "pages") } else { ("→", "sections") };
        canvas.hints(&[("↑↓", "choose"), across, ("Enter", "read"), ("/", "search"), ("Esc", "back")]);
    }

    /// The chapter's first sentence, if it takes no more than a third of the height, and then its sections.
    fn draw_chapter(&self, canvas: &mut Canvas, side: Rect, chapter: &Chapter) {
        let mut summary = Page::new(side.width);
        summary.note(chapter.first_sentence());
        let lines = summary.rows().len();
        let is_shown = lines > 0 && lines <= usize::from(side.height) / 3;
        let summary_height = if is_shown { lines as u16 + 1 } else { 0 };
        canvas.page(Rect { height: summary_height, ..side }, summary.rows());

        let list = Rect { y: side.y + summary_height, height: side.height - summary_height, ..side };
        let sections = chapter.sections.iter().map(|section| {
            let title = fit(&("  ".repeat(section.level - 1) + &section.title), usize::from(side.width) - 1);
            if section.level == 1 { Row::new().bold(title, theme::ACCENT) } else { Row::new().text(title) }
        });
        match self.section {
            Some(section) => {
                canvas.clear_click_targets();
                section.draw(canvas, list, sections)
            }
            None => canvas.page(list, &sections.map(|row| Row::new().text(" ").then(row)).collect::<Vec<_>>()),
        }
    }
}

#[derive(Default)]
pub struct ManualSearch {
    query: TextInput,
    /// In the order of the book.
    pub hits: Vec<SearchHit>,
    /// For each section with hits, the index of its first and their number. Sections with a hit in the heading come
    /// first.
    sections: Vec<(usize, usize)>,
    cursor: ListCursor,
}

impl ManualSearch {
    fn run(&mut self, book: &Book) {
        self.hits = book.search(self.query.text());
        self.cursor = ListCursor(0);
        let section = |hit: &SearchHit| (hit.chapter, book.chapters[hit.chapter].section_at(hit.bytes.start));
        let mut next = 0;
        let group = |hits: &[SearchHit]| {
            next += hits.len();
            (next - hits.len(), hits.len())
        };
        self.sections = self.hits.chunk_by(|a, b| section(a) == section(b)).map(group).collect();
        let is_in_heading = |hit: &SearchHit| {
            let heading = &book.chapters[hit.chapter].sections[section(hit).1];
            hit.bytes.start < heading.start + heading.title.len()
        };
        self.sections.stable_sort_by_key(|&(first, _)| !is_in_heading(&self.hits[first]));
    }

    pub fn draw(&self, canvas: &mut Canvas, book: &Book) {
        let count_text = format!("{} in {}", self.hits.len(), words::count(self.sections.len(), "section"));
        let area = canvas
            .titled_page("Manual › Search", &Row::new().faint(if self.hits.is_empty() { "" } else { &count_text }));
        let list = self.query.draw_search(canvas, area);
        if self.hits.is_empty() {
            let is_short = self.query.text().trim().len() < 2;
            let advice = if is_short { " Type a word or a phrase." } else { " No section has those words." };
            canvas.row(list, &Row::new().faint(advice));
        }
        let width = usize::from(area.width) - 1;
        let heading = (width * 2 / 5).min(50);
        let context = width - heading - 1;
        let rows = self.sections.iter().map(|&(first, count)| {
            let hit = &self.hits[first];
            let chapter = &book.chapters[hit.chapter];
            let page = chapter.short_name();
            let section = &chapter.sections[chapter.section_at(hit.bytes.start)];
            let count = if count > 1 { format!(" ×{count}") } else { String::new() };
            let name = match section.start {
                0 => format!("{page}{count}"),
                _ => format!("{} › {}{count}", fit(&page, heading / 2).trim_end(), section.title),
            };
            Row::new().text(fit(&name, heading) + " ").then(excerpt(&chapter.text, hit, context))
        });
        self.cursor.draw(canvas, list, rows);
        canvas.hints(&[("a-z", "search"), ("↑↓", "choose"), ("Enter", "read"), ("Esc", "back")]);
    }

    /// Returns the number of the hit that Enter has chosen.
    pub fn handle_key(&mut self, key: Key, book: &Book) -> Option<usize> {
        if key == Key::Enter {
            return self.sections.get(self.cursor.0).map(|&(hit, _)| hit);
        }
        if TextInput::is_editing_key(key) {
            self.query.handle_key(key);
            self.run(book);
        } else {
            self.cursor.handle_key(key, self.sections.len());
        }
        None
    }

    pub fn paste(&mut self, text: &str, book: &Book) {
        self.query.paste(text);
        self.run(book);
    }
}

/// A hit with the words round it.
fn excerpt(text: &str, hit: &SearchHit, width: usize) -> Row {
    let before = text[..hit.bytes.start].rsplit('\n').next().unwrap_or_default();
    let start = before.ceil_char_boundary(before.len().saturating_sub(width / 3));
    let before = match before[start..].split_once(' ') {
        _ if start == 0 => before.to_owned(),
        words => format!("…{}", words.map_or(&before[start..], |(_, rest)| rest)),
    };
    let row = Row::new().faint(before).bold(&text[hit.bytes.clone()], theme::ACCENT);
    let after: String = text[hit.bytes.end..].chars().take(width).collect();
    let room = width.saturating_sub(row.width());
    row.faint(fit(&after.replace('\n', "  "), room))
}

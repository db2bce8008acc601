//! Coloured text, laid out to a width.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::theme::{self, ColourRole};

#[derive(Clone, Debug, PartialEq)]
pub struct TextRun {
    pub text: String,
    pub colour: ColourRole,
    pub background: Option<ColourRole>,
    pub bold: bool,
}

/// One line of text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    runs: Vec<TextRun>,
    /// The background of the whole line.
    pub background: Option<ColourRole>,
    /// `Some` for an item of a list, and true for the chosen one.
    pub is_chosen: Option<bool>,
    /// It shows a text box, so letters that are typed go there.
    pub has_text_box: bool,
}

impl Row {
    pub fn new() -> Self {
        Self::default()
    }

    fn with_run(
        mut self,
        text: impl Into<String>,
        colour: ColourRole,
        background: Option<ColourRole>,
        bold: bool,
    ) -> Self {
        self.runs.push(TextRun { text: text.into(), colour, background, bold });
        self
    }

    pub fn coloured(self, text: impl Into<String>, colour: ColourRole) -> Self {
        self.with_run(text, colour, None, false)
    }

    pub fn text(self, text: impl Into<String>) -> Self {
        self.coloured(text, theme::TEXT)
    }

    pub fn faint(self, text: impl Into<String>) -> Self {
        self.coloured(text, theme::FAINT)
    }

    pub fn bold(self, text: impl Into<String>, colour: ColourRole) -> Self {
        self.with_run(text, colour, None, true)
    }

    pub fn badge(self, text: impl Into<String>, colour: ColourRole, background: ColourRole) -> Self {
        self.with_run(text, colour, Some(background), true)
    }

    /// Adds what Enter would do.
    pub fn enter_hint(self, what: impl std::fmt::Display) -> Self {
        self.bold("Enter", theme::ACCENT).coloured(format!(": {what}"), theme::ACCENT)
    }

    pub fn then(mut self, rest: Self) -> Self {
        self.runs.extend(rest.runs);
        self.has_text_box |= rest.has_text_box;
        self
    }

    /// Pads it with spaces up to a column.
    pub fn pad_to(self, column: usize) -> Self {
        let gap = column.saturating_sub(self.width());
        self.text(" ".repeat(gap))
    }

    /// Cut to `width` columns, with an ellipsis if anything is lost.
    pub fn truncated(mut self, width: usize) -> Self {
        for run in self.runs.iter_mut().rev() {
            run.text.truncate(run.text.trim_end().len());
            if !run.text.is_empty() {
                break;
            }
        }
        if self.width() > width {
            let mut room = width;
            self.runs.retain_mut(|run| {
                let left = room;
                room = room.saturating_sub(run.text.width());
                if room == 0 {
                    run.text = fit(&format!("{} ", run.text), left);
                }
                left > 0
            });
        }
        self
    }

    /// Broken between words into lines of at most `width` columns.
    pub fn wrapped(&self, width: usize) -> Vec<Self> {
        if self.width() <= width {
            return vec![self.clone()];
        }
        let mut lines = Vec::new();
        let mut line = Self::new();
        for run in &self.runs {
            for word in run.text.split_inclusive(' ') {
                if line.width() + word.trim_end().width() > width {
                    lines.push(std::mem::take(&mut line));
                }
                line = line.with_run(word, run.colour, run.background, run.bold);
            }
        }
        lines.push(line);
        lines
    }

    /// Makes it an item of a list. The chosen item has a pointer and is highlighted.
    pub fn list_item(self, chosen: bool) -> Self {
        let row = Self::new().bold(if chosen { "▸" } else { " " }, theme::ACCENT).then(self);
        Self { background: chosen.then_some(theme::CHOSEN), is_chosen: Some(chosen), ..row }
    }

    pub fn runs(&self) -> &[TextRun] {
        &self.runs
    }

    pub fn width(&self) -> usize {
        self.runs.iter().map(|run| run.text.width()).sum()
    }
}

/// `text` padded or cut to exactly `width` columns.
pub fn fit(text: &str, width: usize) -> String {
    if text.width() <= width {
        return format!("{text}{}", " ".repeat(width - text.width()));
    }
    let mut kept = String::new();
    let mut room = width.saturating_sub(1);
    for glyph in text.graphemes(true) {
        if glyph.width() > room {
            break;
        }
        room -= glyph.width();
        kept += glyph;
    }
    format!("{kept}…{}", " ".repeat(room))
}

/// Like `fit`, for a name. Its longest words are abbreviated first, so that it keeps its numbers and its ending.
pub fn fit_name(name: &str, width: usize) -> String {
    /// With its full stop.
    const SHORTEST_ABBREVIATION: usize = 4;
    // Half of a name's letters are the least that it can be known by.
    if name.width() <= width || name.width() > 2 * width {
        return fit(name, width);
    }
    let mut parts: Vec<String> = name.split_word_bounds().map(String::from).collect();
    while parts.iter().map(|part| part.width()).sum::<usize>() > width {
        let words = parts.iter_mut().filter(|part| part.starts_with(char::is_alphabetic));
        let Some(longest) = words.max_by_key(|word| word.width()).filter(|word| word.width() > SHORTEST_ABBREVIATION)
        else {
            return fit(name, width);
        };
        let letters: Vec<&str> = longest.graphemes(true).collect();
        *longest = letters[..letters.len().saturating_sub(2)].concat() + ".";
    }
    fit(&parts.concat(), width)
}

/// The space between pages that are set side by side.
const GUTTER: u16 = 3;

pub struct Page {
    width: u16,
    rows: Vec<Row>,
}

impl Page {
    pub fn new(width: u16) -> Self {
        Self { width, rows: Vec::new() }
    }

    pub fn width(&self) -> u16 {
        self.width
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn row(&mut self, row: Row) {
        self.rows.push(row);
    }

    /// A blank line, unless the page is empty or already ends in one.
    pub fn gap(&mut self) {
        if self.rows.last().is_some_and(|row| row.width() > 0) {
            self.row(Row::new());
        }
    }

    pub fn heading(&mut self, text: &str) {
        self.gap();
        self.rule(text);
    }

    /// A heading with no space above it.
    pub fn rule(&mut self, text: &str) {
        let text = fit_name(text, text.width().min(self.width.into()));
        let line = "─".repeat(usize::from(self.width).saturating_sub(text.width() + 1));
        let gap = if text.is_empty() { '─' } else { ' ' };
        self.row(Row::new().bold(text, theme::FAINT).coloured(format!("{gap}{line}"), theme::RULE));
    }

    pub fn text(&mut self, text: impl AsRef<str>) {
        self.wrap(text, theme::TEXT, "");
    }

    pub fn note(&mut self, text: impl AsRef<str>) {
        self.wrap(text, theme::FAINT, "");
    }

    /// Wraps text, with `indent` before each line after the first.
    pub fn wrap(&mut self, text: impl AsRef<str>, colour: ColourRole, indent: &str) {
        let options = textwrap::Options::new(usize::from(self.width).max(4)).subsequent_indent(indent);
        let lines = textwrap::wrap(text.as_ref(), options);
        self.rows.extend(lines.into_iter().map(|line| Row::new().coloured(line, colour)));
    }

    /// Text after a label, wrapped in a column of its own.
    pub fn labelled(&mut self, mut label: Row, text: impl AsRef<str>, colour: ColourRole) {
        let column = label.width();
        let mut wrapped = Self::new(self.width.saturating_sub(column as u16));
        wrapped.wrap(text, colour, "");
        self.rows.extend(wrapped.rows.into_iter().map(|row| std::mem::take(&mut label).pad_to(column).then(row)));
    }

    /// Text at each end of a line. The left is abbreviated if they would meet.
    pub fn left_and_right(&mut self, mut left: Row, right: Row) {
        let column = usize::from(self.width).saturating_sub(right.width());
        let excess = (left.width() + usize::from(right.width() > 0)).saturating_sub(column);
        if excess > 0
            && let Some(last) = left.runs.last_mut()
        {
            last.text = fit_name(&last.text, last.text.width().saturating_sub(excess));
        }
        self.row(left.pad_to(column).then(right));
    }

    pub fn pair(&mut self, label: impl Into<String>, value: impl Into<String>) {
        self.left_and_right(Row::new().faint(label), Row::new().text(value));
    }

    /// Sets pages side by side.
    pub fn columns(&mut self, pages: &[Self]) {
        let height = pages.iter().map(|page| page.rows.len()).max().unwrap_or(0);
        for line in 0..height {
            let mut row = Row::new();
            let mut column = 0;
            for page in pages {
                row = row.pad_to(column).then(page.rows.get(line).cloned().unwrap_or_default());
                column += usize::from(page.width + GUTTER);
            }
            self.row(row);
        }
    }

    /// An empty page as wide as one of `count` columns of this.
    pub fn column(&self, count: u16) -> Self {
        Self::new(self.width.saturating_sub(GUTTER * (count - 1)) / count)
    }

    /// If it has more than `height` lines, the last that fits gives way to `pointer`, which says where the rest is.
    pub fn limit_to(&mut self, height: usize, pointer: Row) {
        if self.rows.len() > height {
            self.rows.truncate(height.saturating_sub(1));
            self.rows.push(pointer);
        }
    }

    pub fn extend(&mut self, rows: impl IntoIterator<Item = Row>) {
        self.rows.extend(rows);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_cut_with_an_ellipsis_only_if_words_are_lost() {
        let cut = |width| {
            let row = Row::new().text("ab ").faint("cd ").truncated(width);
            row.runs().iter().map(|run| run.text.as_str()).collect::<String>()
        };
        assert_eq!([9, 5, 4, 3, 2, 0].map(cut), ["ab cd", "ab cd", "ab …", "ab…", "a…", ""]);
    }

    #[test]
    fn a_name_is_abbreviated_before_it_is_cut() {
        let fitted = [21, 18, 17, 16].map(|width| fit_name("12th Guards Tank Army", width));
        assert_eq!(fitted, ["12th Guards Tank Army", "12th Guards Tank …", "12th Guards Tank…", "12th Guards Tan…"]);
        assert_eq!(fit_name("12th Guards Tank Army", 19), "12th Gua. Tank Army");
        assert_eq!(fit_name("332. Infanterie-Div", 16), "332. Infant.-Div");
        // These three signs make one letter, which is six cells wide.
        assert_eq!(fit_name("\u{1100}\u{1100}\u{1100}", 5).width(), 5);
    }

    #[test]
    fn a_row_wraps_between_words_and_keeps_its_colours() {
        let lines = Row::new().text("one two ").faint("three four").wrapped(9);
        let words = |line: &Row| line.runs().iter().map(|run| run.text.as_str()).collect::<String>();
        assert_eq!(lines.iter().map(words).collect::<Vec<_>>(), ["one two ", "three ", "four"]);
        assert_eq!(lines[2].runs()[0].colour, theme::FAINT);
    }
}

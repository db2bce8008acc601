//! Lays a chapter out in lines of a width.

use std::ops::Range;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::chapter::{Chapter, MarkdownBlock, Phrase, TextSpan, TextStyle};

const GUTTER: usize = 2;
/// A column of a table is never made narrower than its longest word, unless that is longer than this.
const MAX_WORD_WIDTH: usize = 28;
/// A column of sentences that would be narrower than this cannot be read, so its table becomes a list.
const MIN_PROSE_WIDTH: usize = 18;

#[derive(Clone, Debug, Default)]
pub struct LayoutLine {
    pub pieces: Vec<LinePiece>,
    width: usize,
}

#[derive(Clone, Debug)]
pub enum LinePiece {
    Words(TextSpan),
    /// Spaces, rules and bullets, which are not part of the text.
    Decoration(String, TextStyle),
}

impl LayoutLine {
    fn decoration(mut self, text: impl Into<String>, style: TextStyle) -> Self {
        let text = text.into();
        self.width += text.width();
        self.pieces.push(LinePiece::Decoration(text, style));
        self
    }

    fn pad_to(self, column: usize) -> Self {
        let gap = column.saturating_sub(self.width);
        self.decoration(" ".repeat(gap), TextStyle::Plain)
    }

    fn then(mut self, rest: Self) -> Self {
        self.pieces.extend(rest.pieces);
        Self { width: self.width + rest.width, ..self }
    }

    pub fn spans(&self) -> impl Iterator<Item = &TextSpan> {
        self.pieces.iter().filter_map(|piece| if let LinePiece::Words(span) = piece { Some(span) } else { None })
    }
}

pub fn lay_out(chapter: &Chapter, width: usize) -> Vec<LayoutLine> {
    let layout = ChapterLayout { chapter };
    let mut lines = Vec::new();
    let mut in_list = false;
    for block in &chapter.blocks {
        let is_item = matches!(block, MarkdownBlock::Paragraph { marker, .. } if !marker.is_empty());
        let is_next_item = std::mem::replace(&mut in_list, is_item) && is_item;
        if !lines.is_empty() && !is_next_item {
            lines.push(LayoutLine::default());
        }
        match block {
            MarkdownBlock::Heading(level, phrase) => {
                let mut heading = layout.wrap(&with_style(phrase, TextStyle::Heading), width);
                let rule = if *level == 1 { "═" } else { "─" };
                if *level <= 2
                    && let Some(last) = heading.pop()
                {
                    let rest = width.saturating_sub(last.width + 1);
                    heading.push(last.decoration(format!(" {}", rule.repeat(rest)), TextStyle::Rule));
                }
                lines.extend(heading);
            }
            MarkdownBlock::Paragraph { indent, marker, phrase } => {
                let lead = LayoutLine::default()
                    .pad_to(indent.saturating_sub(marker.width()))
                    .decoration(marker, TextStyle::Faint);
                lines.extend(indent_lines(lead, *indent, layout.wrap(phrase, width.saturating_sub(*indent))));
            }
            MarkdownBlock::Code { indent, lines: code } => {
                let margin = |mark| LayoutLine::default().pad_to(*indent).decoration(mark, TextStyle::Rule);
                for span in code {
                    let wrapped = layout.wrap(std::slice::from_ref(span), width.saturating_sub(indent + 4));
                    let marks = std::iter::once("│ ").chain(std::iter::repeat("│ … "));
                    lines.extend(marks.zip(wrapped).map(|(mark, line)| margin(mark).then(line)));
                }
            }
            MarkdownBlock::Table(rows) => lines.extend(match layout.column_widths(rows, width) {
                Some(widths) => layout.grid(rows, &widths),
                None => layout.records(rows, width),
            }),
        }
    }
    lines
}

fn with_style(phrase: &[TextSpan], style: TextStyle) -> Phrase {
    phrase.iter().map(|span| TextSpan { style, ..span.clone() }).collect()
}

/// Indents lines, with `lead` in the margin of the first.
fn indent_lines(mut lead: LayoutLine, indent: usize, lines: Vec<LayoutLine>) -> impl Iterator<Item = LayoutLine> {
    lines.into_iter().map(move |line| std::mem::take(&mut lead).pad_to(indent).then(line))
}

struct ChapterLayout<'a> {
    chapter: &'a Chapter,
}

impl ChapterLayout<'_> {
    /// Wraps a phrase into one or more lines. Spaces are kept, except at a break.
    fn wrap(&self, phrase: &[TextSpan], width: usize) -> Vec<LayoutLine> {
        let text = &self.chapter.text;
        let mut lines = Vec::new();
        let mut start = phrase.first().map_or(0, |span| span.bytes.start);
        let mut rest = self.chapter.words(phrase);
        loop {
            let line = rest[..break_in(rest, width.max(4))].trim_end();
            let part = |span: &TextSpan| {
                let bytes: Range<usize> = span.bytes.start.max(start)..span.bytes.end.min(start + line.len());
                (!bytes.is_empty()).then(|| LinePiece::Words(TextSpan { bytes, ..span.clone() }))
            };
            lines.push(LayoutLine { pieces: phrase.iter().filter_map(part).collect(), width: line.width() });
            let end = start + rest.len();
            rest = text[start + line.len()..end].trim_start();
            start = end - rest.len();
            if rest.is_empty() {
                return lines;
            }
        }
    }

    /// `None` if the table cannot be read at this width.
    fn column_widths(&self, rows: &[Vec<Phrase>], width: usize) -> Option<Vec<usize>> {
        let count = rows.first()?.len();
        let cells =
            |column: usize| rows.iter().filter_map(move |row| row.get(column)).map(|cell| self.chapter.words(cell));
        let measure = |column| {
            let word = cells(column).flat_map(str::split_whitespace).map(str::width).max().unwrap_or(0);
            let widest = cells(column).map(str::width).max();
            let total_width = cells(column).map(str::width).sum::<usize>();
            (word.clamp(1, MAX_WORD_WIDTH), (widest.unwrap_or(0), total_width))
        };
        let (mut widths, texts): (Vec<usize>, Vec<_>) = (0..count).map(measure).unzip();
        let spare = width.checked_sub(widths.iter().sum::<usize>() + GUTTER * count.saturating_sub(1))?;
        for _ in 0..spare {
            // Each spare cell goes to the column in which it saves the most lines.
            let wrapping = (0..count).filter(|&column| widths[column] < texts[column].0);
            let neediest = wrapping.max_by_key(|&column| texts[column].1 * 10_000 / widths[column].pow(2));
            if let Some(column) = neediest {
                widths[column] += 1;
            }
        }
        let is_cramped = |(&width, &(_, total_width)): (&usize, &(usize, usize))| {
            width < MIN_PROSE_WIDTH && total_width > 2 * MIN_PROSE_WIDTH * rows.len()
        };
        (!widths.iter().zip(&texts).any(is_cramped)).then_some(widths)
    }

    fn grid(&self, rows: &[Vec<Phrase>], widths: &[usize]) -> Vec<LayoutLine> {
        let across = |cell: &dyn Fn(usize) -> LayoutLine| {
            let mut line = LayoutLine::default();
            let mut start = 0;
            for (column, width) in widths.iter().enumerate() {
                line = line.pad_to(start).then(cell(column));
                start += width + GUTTER;
            }
            line
        };
        let mut lines = Vec::new();
        for (number, row) in rows.iter().enumerate() {
            let set = |(cell, &width): (&Phrase, &usize)| match number {
                0 => self.wrap(&with_style(cell, TextStyle::Faint), width),
                _ => self.wrap(cell, width),
            };
            let cells: Vec<Vec<LayoutLine>> = row.iter().zip(widths).map(set).collect();
            for line in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
                lines.push(across(&|column| {
                    cells.get(column).and_then(|lines| lines.get(line)).cloned().unwrap_or_default()
                }));
            }
            if number == 0 {
                lines.push(across(&|column| {
                    LayoutLine::default().decoration("─".repeat(widths[column]), TextStyle::Rule)
                }));
            }
        }
        lines
    }

    /// Each row as a short list of its cells, under their headings.
    fn records(&self, rows: &[Vec<Phrase>], width: usize) -> Vec<LayoutLine> {
        let Some((headings, rows)) = rows.split_first() else { return Vec::new() };
        let widest = headings.iter().map(|heading| self.chapter.words(heading).width()).max().unwrap_or(0);
        let indent = widest.min(width / 3) + GUTTER;
        let mut lines = Vec::new();
        for row in rows {
            lines.push(LayoutLine::default().decoration("╌".repeat(width), TextStyle::Rule));
            for (heading, cell) in headings.iter().zip(row).filter(|(_, cell)| !cell.is_empty()) {
                let mut label = self.wrap(&with_style(heading, TextStyle::Faint), indent - GUTTER).into_iter();
                let mut value = self.wrap(cell, width.saturating_sub(indent)).into_iter();
                for _ in 0..label.len().max(value.len()) {
                    let left = label.next().unwrap_or_default();
                    let right = value.next().unwrap_or_default();
                    lines.push(left.pad_to(indent).then(right));
                }
            }
        }
        lines
    }
}

/// How many bytes go on a line. It breaks at a space if it can, then after `.`, `_` or `/`, and otherwise at the width.
fn break_in(text: &str, width: usize) -> usize {
    let mut used = 0;
    let overflow = text.char_indices().find(|&(_, glyph)| {
        used += glyph.width().unwrap_or(0);
        used > width
    });
    let Some((end, glyph)) = overflow else { return text.len() };
    let fits = &text[..end];
    let space = if glyph == ' ' { Some(end) } else { fits.rfind(' ') };
    if let Some(at) = space
        && !fits[..at].trim().is_empty()
    {
        return at;
    }
    fits.rfind(['.', '_', '/']).map_or(end, |at| at + 1)
}

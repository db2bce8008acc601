//! Changes to TOML that touch only the bytes concerned, and never drop a comment.
//!
//! `toml_edit` is used only to find byte ranges. Letting it write the file would change the line ends.

use std::ops::Range;

use toml_edit::{Document, Item, Table, Value};
use toml_parser::lexer::TokenKind;

use crate::sort::StableSort;

const BLANKS: [char; 2] = [' ', '\t'];

#[derive(Clone, Copy)]
pub enum PathSegment<'a> {
    /// A key, matched in any letter case.
    Key(&'a str),
    Item(usize),
}

pub struct TomlPatch {
    pub text: String,
    line_end: &'static str,
}

/// The byte ranges of a value and its parts.
struct ValueLayout {
    span: Range<usize>,
    style: ValueStyle,
    /// A list's items, or each `key = value` of a table.
    parts: Vec<Range<usize>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ValueStyle {
    /// Between brackets or braces, or a plain value.
    Inline,
    /// Under `[heading]` or `[[headings]]`.
    Headed,
    /// A table that appears only as a prefix of dotted keys.
    Dotted,
}

fn find<'a>(root: &'a Item, path: &[PathSegment]) -> Option<&'a Item> {
    path.iter().try_fold(root, |item, step| match *step {
        PathSegment::Key(key) => Some(item.as_table_like()?.iter().find(|(name, _)| name.eq_ignore_ascii_case(key))?.1),
        PathSegment::Item(index) => item.get(index),
    })
}

/// The range of each `key = value` of a table, in the order that they are written.
fn pairs(item: &Item) -> Vec<Range<usize>> {
    let Some(table) = item.as_table_like() else { return Vec::new() };
    let mut pairs = Vec::new();
    for (keys, value) in table.get_values() {
        let Some(key) = keys.last().and_then(|key| key.span()) else { continue };
        let Some(value) = value.span() else { continue };
        pairs.push(key.start..value.end);
    }
    pairs.stable_sort_by_key(|pair| pair.start);
    pairs
}

impl TomlPatch {
    pub fn new(text: &str) -> Self {
        let windows = text.matches("\r\n").count() * 2 > text.matches('\n').count();
        Self { text: text.into(), line_end: if windows { "\r\n" } else { "\n" } }
    }

    fn layout(&self, path: &[PathSegment]) -> Option<ValueLayout> {
        let document = Document::parse(self.text.as_str()).ok()?;
        let item = find(document.as_item(), path)?;
        let (style, parts) = match item {
            _ if item.as_table_like().is_some_and(|table| table.is_dotted()) => (ValueStyle::Dotted, Vec::new()),
            Item::Table(_) => (ValueStyle::Headed, pairs(item)),
            Item::ArrayOfTables(tables) => (ValueStyle::Headed, tables.iter().filter_map(Table::span).collect()),
            Item::Value(Value::Array(items)) => (ValueStyle::Inline, items.iter().filter_map(Value::span).collect()),
            _ => (ValueStyle::Inline, pairs(item)),
        };
        Some(ValueLayout { span: item.span().unwrap_or_default(), style, parts })
    }

    pub fn has(&self, path: &[PathSegment]) -> bool {
        self.layout(path).is_some()
    }

    pub fn span(&self, path: &[PathSegment]) -> Option<Range<usize>> {
        Some(self.layout(path)?.span)
    }

    /// Sets a key of a table. `value` is TOML text.
    pub fn set(&mut self, table: &[PathSegment], key: &str, value: &str) -> Option<()> {
        match self.span(&[table, &[PathSegment::Key(key)]].concat()) {
            Some(span) => self.text.replace_range(span, value),
            None => self.add_pair(table, &format!("{key} = {value}"))?,
        }
        Some(())
    }

    fn add_pair(&mut self, table: &[PathSegment], pair: &str) -> Option<()> {
        let layout = self.layout(table)?;
        match (layout.style, table.split_last()) {
            (ValueStyle::Dotted, Some((PathSegment::Key(name), parent))) => {
                self.add_pair(parent, &format!("{name}.{pair}"))?
            }
            (ValueStyle::Inline, _) if layout.parts.is_empty() => {
                self.text.insert_str(layout.span.start + 1, &format!(" {pair} "));
            }
            (ValueStyle::Inline, _) => self.append(&layout, pair),
            _ if table.is_empty() && layout.parts.is_empty() => {
                self.text.insert_str(0, &[pair, self.line_end].concat())
            }
            _ => self.add_line(layout.parts.last().unwrap_or(&layout.span), pair),
        }
        Some(())
    }

    /// Adds an empty table under a key of a top-level table, which is created if it is missing.
    pub fn add_table(&mut self, parent: &str, key: &str) -> Option<()> {
        let path = [PathSegment::Key(parent)];
        let end = self.line_end;
        match self.layout(&path) {
            None => self.text += &format!("{end}[{parent}]{end}{key} = {{}}{end}"),
            // Its other entries have headings of their own.
            Some(layout) if layout.style == ValueStyle::Headed && layout.parts.is_empty() => {
                self.text += &format!("{end}[{parent}.{key}]{end}")
            }
            Some(_) => self.add_pair(&path, &format!("{key} = {{}}"))?,
        }
        Some(())
    }

    /// The line end that the text uses.
    pub fn line_end(&self) -> &'static str {
        self.line_end
    }

    /// Takes a key out of a table, if it is there.
    pub fn unset(&mut self, table: &[PathSegment], key: &str) -> Option<()> {
        let layout = self.layout(table)?;
        let value = self.span(&[table, &[PathSegment::Key(key)]].concat());
        let Some(value) = value else { return Some(()) };
        match layout.parts.into_iter().find(|pair| pair.end == value.end) {
            Some(pair) if layout.style == ValueStyle::Inline => self.cut_item(pair),
            Some(pair) => self.cut(pair),
            None => {}
        }
        Some(())
    }

    /// Appends an item to the list under a key of a table. The list is created if it is missing.
    pub fn push(&mut self, table: &[PathSegment], key: &str, item: &str) -> Option<()> {
        let end = self.line_end;
        let Some(list) = self.layout(&[table, &[PathSegment::Key(key)]].concat()) else {
            return self.add_pair(table, &format!("{key} = [{end}  {item},{end}]"));
        };
        let opening = list.span.start..list.span.start + 1;
        if !list.parts.is_empty() {
            self.append(&list, item);
        } else if self.text[list.span.clone()].contains('\n') {
            self.add_line(&opening, &format!("  {item},"));
        } else {
            self.text.replace_range(list.span, &format!("[{end}  {item},{end}]"));
        }
        Some(())
    }

    /// Appends a table to a list, in the same style as the list's other tables.
    pub fn push_table(&mut self, table: &[PathSegment], key: &str, pairs: &[(&str, String)]) -> Option<()> {
        let pairs: Vec<String> = pairs.iter().map(|(key, value)| format!("{key} = {value}")).collect();
        let path = [table, &[PathSegment::Key(key)]].concat();
        let Some(list) = self.layout(&path).filter(|list| list.style == ValueStyle::Headed) else {
            return self.push(table, key, &format!("{{ {} }}", pairs.join(", ")));
        };
        let last = self.layout(&[&path[..], &[PathSegment::Item(list.parts.len().checked_sub(1)?)]].concat())?;
        let heading = self.heading(&last)?;
        let last_pair = last.parts.last()?;
        let mut lines = vec![String::new(), format!("{}{}", self.indent(heading.start), &self.text[heading])];
        lines.extend(pairs.iter().map(|pair| format!("{}{pair}", self.indent(last_pair.start))));
        let block = format!("{}{}", self.line_end, lines.join(self.line_end));
        self.text.insert_str(self.end_of_line(last_pair.end), &block);
        Some(())
    }

    /// Takes an item out of a list.
    pub fn remove(&mut self, list: &[PathSegment], index: usize) -> Option<()> {
        let item = self.layout(&[list, &[PathSegment::Item(index)]].concat())?;
        if item.style == ValueStyle::Inline {
            self.cut_item(item.span);
            return Some(());
        }
        let heading = self.heading(&item)?;
        let start = self.start_of_line(heading.start);
        for pair in item.parts.into_iter().rev() {
            self.cut(pair);
        }
        self.cut(heading);
        // Avoid leaving two blank lines where the table was.
        let gap = self.start_of_line(start.saturating_sub(1))..start;
        if self.text[gap.clone()].trim().is_empty() && self.text[start..self.end_of_line(start)].trim().is_empty() {
            self.text.replace_range(gap, "");
        }
        Some(())
    }

    /// Replaces one item of a list with any number of items.
    pub fn replace_item(&mut self, list: &[PathSegment], index: usize, items: &[String]) -> Option<()> {
        if items.is_empty() {
            return self.remove(list, index);
        }
        let span = self.span(&[list, &[PathSegment::Item(index)]].concat())?;
        let own_line = format!(",{}{}", self.line_end, self.indent(span.start));
        let items = items.join(if self.is_first_on_line(span.start) { &own_line } else { ", " });
        self.text.replace_range(span, &items);
        Some(())
    }

    fn heading(&self, table: &ValueLayout) -> Option<Range<usize>> {
        let start = table.span.start;
        let length = self.text[start..].find("]]")? + 2;
        Some(start..start + length)
    }

    fn start_of_line(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    /// The offset just before the line end.
    fn end_of_line(&self, at: usize) -> usize {
        at + self.text[at..].lines().next().unwrap_or_default().len()
    }

    fn indent(&self, at: usize) -> &str {
        let line = &self.text[self.start_of_line(at)..];
        &line[..line.len() - line.trim_start_matches(BLANKS).len()]
    }

    fn is_first_on_line(&self, at: usize) -> bool {
        self.start_of_line(at) + self.indent(at).len() == at
    }

    /// Adds a line below `above`, with the same indentation.
    fn add_line(&mut self, above: &Range<usize>, line: &str) {
        let line = format!("{}{}{line}", self.line_end, self.indent(above.start));
        self.text.insert_str(self.end_of_line(above.end), &line);
    }

    /// The offset of the comma after an item that ends at `end`, if there is one.
    fn comma_after(&self, end: usize) -> Option<usize> {
        let mut tokens = toml_parser::Source::new(&self.text[end..]).lex();
        let next = tokens
            .find(|token| !matches!(token.kind(), TokenKind::Whitespace | TokenKind::Newline | TokenKind::Comment))?;
        (next.kind() == TokenKind::Comma).then(|| end + next.span().start())
    }

    /// Appends an item to an inline list or table. It gets its own line if the last item has one.
    fn append(&mut self, layout: &ValueLayout, item: &str) {
        let Some(last) = layout.parts.last() else { return };
        let comma = self.comma_after(last.end);
        let end = comma.unwrap_or(last.end);
        if !self.is_first_on_line(last.start) || self.end_of_line(end) >= layout.span.end {
            return self.text.insert_str(last.end, &format!(", {item}"));
        }
        self.add_line(&(last.start..end), &format!("{item}{}", if comma.is_some() { "," } else { "" }));
        if comma.is_none() {
            self.text.insert(last.end, ',');
        }
    }

    /// Removes an item from an inline list or table, with one comma.
    fn cut_item(&mut self, item: Range<usize>) {
        let before = self.text[..item.start].trim_end_matches(BLANKS);
        let comma_before = before.strip_suffix(',').map(str::len);
        match (comma_before, self.comma_after(item.end)) {
            (Some(comma), _) => self.cut(comma..item.end),
            (None, Some(comma)) => {
                let rest = self.text[comma + 1..].trim_start_matches(BLANKS);
                self.cut(item.start..self.text.len() - rest.len());
            }
            (None, None) => self.cut(item),
        }
    }

    /// Removes a range of text but keeps its comments, and then removes its line if that is left blank.
    fn cut(&mut self, stretch: Range<usize>) {
        let at = stretch.start;
        let old = &self.text[stretch.clone()];
        let comments = toml_parser::Source::new(old).lex().filter(|token| token.kind() == TokenKind::Comment);
        let mut kept = String::new();
        for comment in comments {
            kept += &old[comment.span().start()..comment.span().end()];
            kept += self.line_end;
            kept += self.indent(at);
        }
        let rest = &self.text[stretch.end..];
        let blanks = if self.is_first_on_line(at) { rest.len() - rest.trim_start_matches(BLANKS).len() } else { 0 };
        self.text.replace_range(at..stretch.end + blanks, &kept);
        let at = at + kept.len();
        let line = self.start_of_line(at)..self.text[at..].find('\n').map_or(self.text.len(), |end| at + end + 1);
        if self.text[line.clone()].trim().is_empty() {
            self.text.replace_range(line, "");
        }
    }
}

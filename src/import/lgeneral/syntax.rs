//! Parses LGeneral's two syntaxes, compact and braces, into the same tree.

use std::iter::Peekable;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::Chars;

use crate::import::notes::{FileLocation, FormatInteger, ImportNote, ImportNotes};
use crate::import::{folder, text};

const MAX_DEPTH: usize = 32;

/// An entry with values or a section with children. Names repeat, and their order matters.
#[derive(Debug)]
pub struct LGeneralNode {
    pub name: String,
    pub at: FileLocation,
    pub values: Vec<String>,
    pub children: Vec<LGeneralNode>,
}

impl LGeneralNode {
    pub fn read(path: &Path) -> Result<Self, ImportNote> {
        Self::parse(&folder::read_text(path)?, FileLocation::file(path))
    }

    fn parse(text: &str, file: FileLocation) -> Result<Self, ImportNote> {
        let mut tree = NodeBuilder { root: Self::new("", file.clone(), Vec::new()), open: Vec::new() };
        if text.trim_start().starts_with('@') {
            parse_compact(text, &file, &mut tree)?
        } else {
            parse_braces(text, &file, &mut tree)?
        }
        match tree.open.last() {
            Some(section) => Err(section.at.note(format!("the section `{}` is never closed", section.name))),
            None => Ok(tree.root),
        }
    }

    fn new(name: &str, at: FileLocation, values: Vec<String>) -> Self {
        Self { name: text::name(name), at, values, children: Vec::new() }
    }

    pub fn get(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn require(&self, name: &str) -> Result<&Self, ImportNote> {
        let owner = if self.name.is_empty() { "the file".into() } else { format!("`{}`", self.name) };
        self.get(name).ok_or_else(|| self.at.note(format!("{owner} lacks `{name}`")))
    }

    /// The children of a section, which may be missing.
    pub fn section(&self, name: &str) -> &[Self] {
        self.get(name).map_or(&[], |section| &section.children)
    }

    pub fn list(&self, name: &str) -> &[String] {
        self.get(name).map_or(&[], |entry| &entry.values)
    }

    pub fn value(&self) -> &str {
        self.values.first().map_or("", String::as_str)
    }

    /// An entry's first value; empty if there is none.
    pub fn text(&self, name: &str) -> &str {
        self.get(name).map_or("", Self::value)
    }

    /// An entry as text. Degree signs and ampersands, which split a value into a list, become spaces.
    pub fn prose(&self, name: &str) -> String {
        text::prose(&self.list(name).join(" "))
    }

    /// The section's `name` entry, or else its id.
    pub fn title(&self) -> String {
        text::or_else(text::name(&self.prose("name")), &self.name)
    }

    /// The number in an entry. It is an error if the entry is missing or not a number.
    pub fn required_number(&self, name: &str) -> Result<i64, ImportNote> {
        let entry = self.require(name)?;
        entry.value().parse().map_err(|_| entry.at.note(not_a_number(name, entry.value())))
    }

    /// One of this entry's values as a number. As in LGeneral, anything else counts as 0.
    pub fn number(&self, value: &str, notes: &mut ImportNotes) -> i64 {
        value.parse().unwrap_or_else(|_| {
            notes.warn(&self.at, not_a_number(&self.name, value) + "; 0 is used");
            0
        })
    }

    /// The number in an entry, clamped to `range`. A missing entry gives the start of the range.
    pub fn clamped_number<T: FormatInteger>(&self, name: &str, range: RangeInclusive<T>, notes: &mut ImportNotes) -> T {
        let Some(entry) = self.get(name).filter(|entry| !entry.values.is_empty()) else { return *range.start() };
        let value = entry.number(entry.value(), notes);
        notes.clamp(&entry.at, &format!("`{name}`"), value, range)
    }
}

fn not_a_number(name: &str, value: &str) -> String {
    format!("`{name}` must be a whole number, not `{}`", text::name(value))
}

struct NodeBuilder {
    root: LGeneralNode,
    /// The sections that are not yet closed, outermost first.
    open: Vec<LGeneralNode>,
}

impl NodeBuilder {
    fn add(&mut self, node: LGeneralNode) {
        self.open.last_mut().unwrap_or(&mut self.root).children.push(node);
    }

    fn open(&mut self, name: &str, at: FileLocation) -> Result<(), ImportNote> {
        if self.open.len() == MAX_DEPTH {
            return Err(at.note(format!("sections are nested more than {MAX_DEPTH} deep")));
        }
        self.open.push(LGeneralNode::new(name, at, Vec::new()));
        Ok(())
    }

    fn close(&mut self, at: &FileLocation) -> Result<(), ImportNote> {
        let section = self.open.pop().ok_or_else(|| at.note("this closes a section, but none is open"))?;
        self.add(section);
        Ok(())
    }
}

fn parse_compact(text: &str, file: &FileLocation, tree: &mut NodeBuilder) -> Result<(), ImportNote> {
    // By depth: one line written with `=` makes `&` the list separator for the rest of its section.
    let mut separators = ['°'; MAX_DEPTH + 1];
    for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()).skip(1) {
        let at = file.line(index + 1);
        let line = line.trim_start();
        if let Some(name) = line.strip_prefix('<') {
            tree.open(name, at)?;
            separators[tree.open.len()] = '°';
        } else if line.starts_with('>') {
            tree.close(&at)?;
        } else {
            let separator = &mut separators[tree.open.len()];
            let (name, list) = if let Some(entry) = line.split_once('»') {
                entry
            } else if let Some(entry) = line.split_once('=') {
                *separator = '&';
                entry
            } else {
                return Err(at.note("expected `key»value`, `<section` or `>`"));
            };
            let values =
                list.trim_end().split(*separator).filter(|item| !item.is_empty()).map(|item| item.trim().into());
            tree.add(LGeneralNode::new(name, at, values.collect()));
        }
    }
    Ok(())
}

enum BraceToken {
    Word(String),
    Sign(char),
    End,
}

struct BraceLexer<'a> {
    chars: Peekable<Chars<'a>>,
    file: &'a FileLocation,
    line: usize,
}

impl BraceLexer<'_> {
    fn step(&mut self) -> Option<char> {
        let c = self.chars.next()?;
        if c == '\n' {
            self.line += 1;
        }
        Some(c)
    }

    fn token(&mut self) -> Result<(BraceToken, FileLocation), ImportNote> {
        let bare = |c: &char| c.is_ascii_alphanumeric() || !c.is_ascii() || "$/@_.:~-%#^".contains(*c);
        loop {
            let at = self.file.line(self.line);
            let token = match self.step() {
                None => BraceToken::End,
                Some(c) if c.is_whitespace() => continue,
                Some('[') => {
                    self.comment().ok_or_else(|| at.note("this comment is never closed with `]`"))?;
                    continue;
                }
                Some('"') => BraceToken::Word(self.quoted().ok_or_else(|| at.note("this quotation is never closed"))?),
                Some(c) if bare(&c) => BraceToken::Word(
                    std::iter::once(c).chain(std::iter::from_fn(|| self.chars.next_if(bare))).collect(),
                ),
                Some(c) if "=(){}".contains(c) => BraceToken::Sign(c),
                Some(c) => return Err(at.note(format!("{c:?} can only be written within quotes"))),
            };
            return Ok((token, at));
        }
    }

    fn comment(&mut self) -> Option<()> {
        let mut depth = 1;
        while depth > 0 {
            match self.step()? {
                '[' => depth += 1,
                ']' => depth -= 1,
                _ => {}
            }
        }
        Some(())
    }

    fn quoted(&mut self) -> Option<String> {
        let mut word = String::new();
        loop {
            match self.step()? {
                '"' => return Some(word.trim().into()),
                '\\' => word.extend(self.chars.next_if_eq(&'"')),
                c => word.push(c),
            }
        }
    }

    /// What follows an equals sign.
    fn values(&mut self) -> Result<Vec<String>, ImportNote> {
        match self.token()? {
            (BraceToken::Word(word), _) => Ok(vec![word]),
            (BraceToken::Sign('('), at) => {
                let mut words = Vec::new();
                loop {
                    match self.token()?.0 {
                        BraceToken::Word(word) => words.push(word),
                        BraceToken::Sign(')') => return Ok(words),
                        _ => return Err(at.note("this list is never closed with `)`")),
                    }
                }
            }
            (_, at) => Err(at.note("expected a value after `=`")),
        }
    }
}

fn parse_braces(text: &str, file: &FileLocation, tree: &mut NodeBuilder) -> Result<(), ImportNote> {
    let mut scanner = BraceLexer { chars: text.chars().peekable(), file, line: 1 };
    loop {
        match scanner.token()? {
            (BraceToken::End, _) => return Ok(()),
            (BraceToken::Sign('}'), at) => tree.close(&at)?,
            (BraceToken::Sign(sign), at) => return Err(at.note(format!("expected a name, not `{sign}`"))),
            (BraceToken::Word(name), at) => match scanner.token()?.0 {
                BraceToken::Sign('{') => tree.open(&name, at)?,
                BraceToken::Sign('=') => tree.add(LGeneralNode::new(&name, at, scanner.values()?)),
                _ => return Err(at.note(format!("expected `=` or `{{` after `{}`", text::name(&name)))),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<LGeneralNode, ImportNote> {
        LGeneralNode::parse(text, FileLocation::file(Path::new("file")))
    }

    fn outline(node: &LGeneralNode) -> String {
        format!("{}{:?}{{{}}}", node.name, node.values, node.children.iter().map(outline).collect::<String>())
    }

    #[test]
    fn both_syntaxes_give_the_same_tree() {
        let expected = r#"[]{sky["fair", "rain"]{}none[]{}flags[]{flag[]{at["4,7"]{}}flag[]{}}say["a \"b\""]{}}"#;
        for text in [
            "@\nsky»fair°°rain\nnone»\n<flags  \n<flag\nat»4,7\n>\n<flag\n>\n>\nsay»a \"b\"\n",
            "sky = (fair\nrain) [a [nested] remark] none=() flags { flag { at = \"4,7\" } flag{} } say = \"a \\\"b\\\"\"",
        ] {
            assert_eq!(outline(&parse(text).unwrap()), expected);
        }
    }

    #[test]
    fn an_equals_sign_changes_the_separator_for_its_own_section() {
        let root = parse("@\na»1&2\nb=1&2\n<inner\nc»1°2\n>\nd»1&2\n").unwrap();
        let lengths =
            [root.list("a"), root.list("b"), root.get("inner").unwrap().list("c"), root.list("d")].map(<[_]>::len);
        assert_eq!(lengths, [1, 2, 2, 2]);
    }

    #[test]
    fn errors_name_their_line() {
        for (text, line, message) in [
            ("@\na»1\njunk\n", 3, "expected `key»value`"),
            ("@\na»1\n>\n", 3, "none is open"),
            ("@\n<a\nb»1\n", 2, "`a` is never closed"),
            ("a = \"x\ny\"\nb = 1,2", 3, "within quotes"),
            ("\na = \"x\n\n", 2, "quotation is never closed"),
            ("\n[ [ ]\n", 2, "comment is never closed"),
            ("\na = (1 2\nb = 3", 2, "list is never closed"),
            (&"a {\n".repeat(100_000), 33, "nested more than 32"),
            (&format!("@\n{}", "<a\n".repeat(100_000)), 34, "nested more than 32"),
        ] {
            let error = parse(text).unwrap_err();
            assert!(error.line == Some(line) && error.message.contains(message), "{error:?}");
        }
    }
}

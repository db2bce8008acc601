//! One page of Markdown, as plain text and a list of blocks.

use std::ops::Range;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

pub struct Chapter {
    /// From the root of the source, as in `docs/rules/classic.md`.
    pub path: &'static str,
    /// All its text, with a newline after each block and table cell. Everything else refers to byte ranges of this.
    pub text: String,
    pub blocks: Vec<MarkdownBlock>,
    /// The first is the page itself, under its title.
    pub sections: Vec<ChapterSection>,
    /// Where each link leads, as written.
    pub links: Vec<String>,
}

pub struct ChapterSection {
    pub title: String,
    pub anchor: String,
    pub level: usize,
    pub start: usize,
}

pub enum MarkdownBlock {
    Heading(usize, Phrase),
    /// `marker` is the bullet or number, if it opens an item of a list.
    Paragraph {
        indent: usize,
        marker: String,
        phrase: Phrase,
    },
    Code {
        indent: usize,
        lines: Vec<TextSpan>,
    },
    /// The first row holds the headings.
    Table(Vec<Vec<Phrase>>),
}

pub type Phrase = Vec<TextSpan>;

#[derive(Clone, Debug)]
pub struct TextSpan {
    pub bytes: Range<usize>,
    pub style: TextStyle,
    pub link: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextStyle {
    Plain,
    Strong,
    Code,
    Heading,
    Faint,
    Rule,
}

impl Chapter {
    pub fn parse(path: &'static str, markdown: &str) -> Self {
        let sections = vec![ChapterSection { title: path.into(), anchor: String::new(), level: 1, start: 0 }];
        let chapter = Self { path, text: String::new(), blocks: Vec::new(), sections, links: Vec::new() };
        let (phrase, styles, link, lists, marker, table) = Default::default();
        let mut parser = MarkdownParser { chapter, phrase, styles, link, lists, marker, table, is_picture: false };
        for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
            parser.handle_event(event);
        }
        parser.chapter
    }

    pub fn title(&self) -> &str {
        &self.sections[0].title
    }

    /// Its file's name, in words.
    pub fn short_name(&self) -> String {
        let file = self.path.rsplit('/').next().unwrap_or_default();
        crate::ui::text::words::capitalised(&file.trim_end_matches(".md").replace(['-', '_'], " "))
    }

    pub fn words(&self, phrase: &[TextSpan]) -> &str {
        phrase.first().zip(phrase.last()).map_or("", |(first, last)| &self.text[first.bytes.start..last.bytes.end])
    }

    /// Its first sentence.
    pub fn first_sentence(&self) -> &str {
        let words = |block: &MarkdownBlock| match block {
            MarkdownBlock::Paragraph { phrase, .. } => Some(self.words(phrase)),
            _ => None,
        };
        self.blocks
            .iter()
            .take(2)
            .find_map(words)
            .and_then(|text| text.split_inclusive(". ").next())
            .unwrap_or_default()
    }

    /// The number of the section that holds a byte.
    pub fn section_at(&self, byte: usize) -> usize {
        self.sections.partition_point(|section| section.start <= byte) - 1
    }

    /// The anchor by which links name a heading. As on GitHub, repeated headings are numbered from 1.
    fn anchor(&self, title: &str) -> String {
        let kept = title.chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
        let slug = kept.collect::<String>().to_lowercase().replace(' ', "-");
        let mut names = std::iter::once(slug.clone()).chain((1..).map(|number| format!("{slug}-{number}")));
        names.find(|name| self.sections.iter().all(|section| section.anchor != *name)).unwrap_or_default()
    }
}

struct MarkdownParser {
    chapter: Chapter,
    phrase: Phrase,
    styles: Vec<TextStyle>,
    link: Option<usize>,
    /// The open lists, each with its next number if it has numbers, and the width of its marker.
    lists: Vec<(Option<u64>, usize)>,
    marker: String,
    table: Vec<Vec<Phrase>>,
    is_picture: bool,
}

impl MarkdownParser {
    fn handle_event(&mut self, event: Event) {
        let style = self.styles.last().copied().unwrap_or(TextStyle::Plain);
        match event {
            Event::Start(tag) => self.open(tag),
            Event::End(tag) => self.close(tag),
            _ if self.is_picture => {}
            Event::Text(text) | Event::InlineHtml(text) => self.write(&text, style),
            Event::Code(text) => self.write(&text, TextStyle::Code),
            Event::SoftBreak | Event::HardBreak => self.write(" ", style),
            _ => {}
        }
    }

    fn write(&mut self, words: &str, style: TextStyle) {
        let start = self.chapter.text.len();
        self.chapter.text += words;
        self.phrase.push(TextSpan { bytes: start..self.chapter.text.len(), style, link: self.link });
    }

    fn finish_phrase(&mut self) -> Phrase {
        self.chapter.text.push('\n');
        std::mem::take(&mut self.phrase)
    }

    fn indent(&self) -> usize {
        self.lists.iter().map(|(_, width)| width).sum()
    }

    fn finish_paragraph(&mut self) {
        if !self.phrase.is_empty() {
            let marker = std::mem::take(&mut self.marker);
            let phrase = self.finish_phrase();
            self.chapter.blocks.push(MarkdownBlock::Paragraph { indent: self.indent(), marker, phrase });
        }
    }

    fn open(&mut self, tag: Tag) {
        match tag {
            Tag::Strong | Tag::Emphasis => self.styles.push(TextStyle::Strong),
            Tag::Link { dest_url, .. } => {
                self.link = Some(self.chapter.links.len());
                self.chapter.links.push(dest_url.into_string());
            }
            Tag::Image { dest_url, .. } => {
                self.is_picture = true;
                self.chapter.links.push(dest_url.into_string());
            }
            Tag::TableHead | Tag::TableRow => self.table.push(Vec::new()),
            Tag::Item => {
                let Some((number, width)) = self.lists.last_mut() else { return };
                self.marker = number.map_or("· ".into(), |number| format!("{number}. "));
                *number = number.map(|number| number + 1);
                *width = self.marker.chars().count();
            }
            // The text of an item in a tight list has no paragraph round it, and ends where another block begins.
            Tag::List(first) => {
                self.finish_paragraph();
                self.lists.push((first, 0));
            }
            _ => self.finish_paragraph(),
        }
    }

    fn close(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong | TagEnd::Emphasis => {
                self.styles.pop();
            }
            TagEnd::Link => self.link = None,
            TagEnd::Image => self.is_picture = false,
            TagEnd::Paragraph | TagEnd::Item => self.finish_paragraph(),
            TagEnd::List(_) => {
                self.lists.pop();
            }
            TagEnd::Heading(level) => self.finish_heading(level),
            TagEnd::CodeBlock => {
                let phrase = self.finish_phrase();
                let mut start = phrase.first().map_or(0, |span| span.bytes.start);
                let line = |line: &str| {
                    let bytes = start..start + line.trim_end().len();
                    start += line.len();
                    TextSpan { bytes, style: TextStyle::Code, link: None }
                };
                let lines = self.chapter.words(&phrase).split_inclusive('\n').map(line).collect();
                self.chapter.blocks.push(MarkdownBlock::Code { indent: self.indent(), lines });
            }
            TagEnd::TableCell => {
                let cell = self.finish_phrase();
                if let Some(row) = self.table.last_mut() {
                    row.push(cell);
                }
            }
            TagEnd::Table => self.chapter.blocks.push(MarkdownBlock::Table(std::mem::take(&mut self.table))),
            _ => {}
        }
    }

    fn finish_heading(&mut self, level: HeadingLevel) {
        let phrase = self.finish_phrase();
        let chapter = &mut self.chapter;
        let level = level as usize;
        let Some(first) = phrase.first() else { return };
        let title = chapter.words(&phrase).to_owned();
        let section = ChapterSection { anchor: chapter.anchor(&title), title, level, start: first.bytes.start };
        if section.start == 0 {
            chapter.sections.clear();
        }
        chapter.sections.push(section);
        chapter.blocks.push(MarkdownBlock::Heading(level, phrase));
    }
}

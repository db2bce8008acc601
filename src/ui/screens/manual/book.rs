//! All the pages: their order, where their links lead, and searching them.

use std::ops::Range;
use std::sync::LazyLock;

use super::chapter::{Chapter, MarkdownBlock};
use crate::sort::StableSort;

/// Each page's path and text. `build.rs` lists them.
const PAGES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/manual.rs"));
const README: &str = "README.md";

pub struct Book {
    pub chapters: Vec<Chapter>,
    /// The audience of each chapter, as the README's table of pages names it.
    pub readers: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ManualPosition {
    pub chapter: usize,
    pub byte: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchHit {
    pub chapter: usize,
    pub bytes: Range<usize>,
}

impl SearchHit {
    pub fn position(&self) -> ManualPosition {
        ManualPosition { chapter: self.chapter, byte: self.bytes.start }
    }
}

/// The file that a link on a page names, from the root of the source, and its anchor.
pub fn destination<'a>(page: &str, link: &'a str) -> (String, &'a str) {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let mut path: Vec<&str> = page.split('/').collect();
    if !file.is_empty() {
        path.pop();
    }
    for step in file.split('/').filter(|step| !["", "."].contains(step)) {
        if step != ".." || path.pop().is_none() {
            path.push(step);
        }
    }
    (path.join("/"), anchor)
}

impl Book {
    pub fn built_in() -> &'static Self {
        static BOOK: LazyLock<Book> = LazyLock::new(|| Book::of(PAGES));
        &BOOK
    }

    /// The README's table of pages gives the order. Any that it leaves out come last.
    pub fn of(pages: &[(&'static str, &str)]) -> Self {
        let mut chapters: Vec<_> = pages.iter().map(|&(path, text)| Chapter::parse(path, text)).collect();
        let listed = chapters.iter().find(|chapter| chapter.path == README).map(listing).unwrap_or_default();
        let rank = |chapter: &Chapter| listed.iter().position(|(path, _)| path == chapter.path);
        chapters.stable_sort_by_key(|chapter| rank(chapter).unwrap_or(usize::MAX));
        let readers = |chapter| rank(chapter).map_or("More".into(), |rank| listed[rank].1.clone());
        Self { readers: chapters.iter().map(readers).collect(), chapters }
    }

    /// `None` if the link leads out of the manual.
    pub fn resolve_link(&self, from: &Chapter, link: &str) -> Option<ManualPosition> {
        let (path, anchor) = destination(from.path, link);
        let chapter = self.chapters.iter().position(|chapter| chapter.path == path)?;
        let sections = &self.chapters[chapter].sections;
        let section = sections.iter().find(|section| anchor.is_empty() || section.anchor == anchor)?;
        Some(ManualPosition { chapter, byte: section.start })
    }

    /// Finds the query as a phrase. If it occurs nowhere, finds its separate words in the sections that have them all.
    pub fn search(&self, query: &str) -> Vec<SearchHit> {
        let query = query.to_ascii_lowercase();
        let words: Vec<&str> = query.split_whitespace().collect();
        // A single letter would match almost every line.
        if words.concat().len() < 2 {
            return Vec::new();
        }
        let exact = self.find_all(&[&words.join(" ")]);
        if exact.is_empty() && words.len() > 1 { self.find_all(&words) } else { exact }
    }

    fn find_all(&self, terms: &[&str]) -> Vec<SearchHit> {
        let mut hits = Vec::new();
        for (number, chapter) in self.chapters.iter().enumerate() {
            let text = chapter.text.to_ascii_lowercase();
            let ends = chapter.sections.iter().skip(1).map(|next| next.start).chain([text.len()]);
            for (start, end) in chapter.sections.iter().map(|section| section.start).zip(ends) {
                let section = &text[start..end];
                let found = terms.iter().flat_map(|term| section.match_indices(term));
                let hit = |(at, term): (usize, &str)| SearchHit {
                    chapter: number,
                    bytes: start + at..start + at + term.len(),
                };
                if terms.iter().all(|term| section.contains(term)) {
                    hits.extend(found.map(hit));
                }
            }
        }
        hits.stable_sort_by_key(SearchHit::position);
        hits.dedup_by(|next, kept| next.chapter == kept.chapter && next.bytes.start < kept.bytes.end);
        hits
    }
}

/// Each page that a table links to, with the first cell of its row.
fn listing(readme: &Chapter) -> Vec<(String, String)> {
    let tables =
        readme.blocks.iter().filter_map(|block| if let MarkdownBlock::Table(rows) = block { Some(rows) } else { None });
    let rows = tables.flatten().filter_map(|row| row.split_first());
    let listed = rows.flat_map(|(readers, cells)| {
        let links = cells.iter().flatten().filter_map(|span| span.link);
        links.map(|link| (destination(README, &readme.links[link]).0, readme.words(readers).to_owned()))
    });
    listed.collect()
}

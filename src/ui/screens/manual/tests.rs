use std::path::Path;

use unicode_width::UnicodeWidthStr;

use super::book::{Book, destination};
use super::chapter::Chapter;
use super::layout::{LayoutLine, LinePiece, lay_out};

fn text_of(chapter: &Chapter, line: &LayoutLine) -> String {
    let pieces = line.pieces.iter().map(|piece| match piece {
        LinePiece::Words(span) => &chapter.text[span.bytes.clone()],
        LinePiece::Decoration(text, _) => text.as_str(),
    });
    pieces.collect::<String>().trim_end().into()
}

fn set(markdown: &str, width: usize) -> Vec<String> {
    let chapter = Chapter::parse("page.md", markdown);
    lay_out(&chapter, width).iter().map(|line| text_of(&chapter, line)).collect()
}

/// Links to a page must find their heading, and others their file.
fn broken_links(book: &Book) -> Vec<String> {
    let leads_somewhere = |chapter: &Chapter, link: &str| match destination(chapter.path, link) {
        _ if link.starts_with("https://") => true,
        (path, _) if path.ends_with(".md") => book.resolve_link(chapter, link).is_some(),
        (path, _) => Path::new(env!("CARGO_MANIFEST_DIR")).join(path).exists(),
    };
    let links = book.chapters.iter().flat_map(|chapter| chapter.links.iter().map(move |link| (chapter, link)));
    links
        .filter(|(chapter, link)| !leads_somewhere(chapter, link))
        .map(|(at, to)| format!("{}: {to}", at.path))
        .collect()
}

/// The path of each page, from the root of the source.
fn pages_in_docs() -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = walkdir::WalkDir::new(root.join("docs")).into_iter().map(|file| file.unwrap().into_path());
    let paths = files.map(|file| file.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/"));
    paths.filter(|path| path.ends_with(".md")).collect()
}

#[test]
fn every_link_and_anchor_in_the_docs_and_the_readme_resolves() {
    let mut pages = vec![("README.md", include_str!("../../../../README.md"))];
    for path in pages_in_docs() {
        let text = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(&path)).unwrap();
        pages.push((path.leak(), text.leak()));
    }
    assert_eq!(broken_links(&Book::of(&pages)), [""; 0]);
}

#[test]
fn a_broken_link_is_found_and_anchors_are_named_as_on_the_web() {
    let page = "# A\n## What's `new`?\n## Twice\n## Twice\n[1](#whats-new) [2](a.md#twice-1) [3](../README.md#top) \
        [4](#twice-2) [5](b.md) ![6](none.png) [7](../Cargo.toml) [8](../../README.md)";
    let book = Book::of(&[("docs/a.md", page), ("README.md", "# Top\n[1](docs/a.md#twice)")]);
    let broken = ["#twice-2", "b.md", "none.png", "../../README.md"].map(|link| format!("docs/a.md: {link}"));
    assert_eq!(broken_links(&book), broken);
}

#[test]
fn every_page_but_those_for_developers_is_in_the_manual() {
    let pages = pages_in_docs();
    assert!(pages.len() > 10);
    for path in pages {
        let is_in_manual = Book::built_in().chapters.iter().any(|chapter| chapter.path == path);
        assert_eq!(is_in_manual, !path.starts_with("docs/dev/"), "{path}");
    }
}

#[test]
fn the_readme_orders_the_pages_and_those_that_it_leaves_out_come_last() {
    let readme = "# Top\n\n| For | Pages |\n|---|---|\n| Players | [c](docs/c.md), [b](docs/b.md) |";
    let book = Book::of(&[("docs/a.md", "# A"), ("docs/b.md", "# B"), ("docs/c.md", "# C"), ("README.md", readme)]);
    assert_eq!(book.chapters.iter().map(Chapter::title).collect::<Vec<_>>(), ["C", "B", "A", "Top"]);
    assert_eq!(book.readers, ["Players", "Players", "More", "More"]);
}

#[test]
fn no_page_is_wider_than_the_screen_or_loses_a_letter() {
    for (chapter, width) in Book::built_in().chapters.iter().flat_map(|chapter| [(chapter, 78), (chapter, 104)]) {
        let mut is_shown = vec![false; chapter.text.len()];
        for line in lay_out(chapter, width) {
            assert!(text_of(chapter, &line).width() <= width, "{}: {}", chapter.path, text_of(chapter, &line));
            for span in line.spans() {
                is_shown[span.bytes.clone()].fill(true);
            }
        }
        let lost = chapter.text.char_indices().find(|&(at, glyph)| !is_shown[at] && !glyph.is_whitespace());
        assert_eq!(lost, None, "{}", chapter.path);
    }
}

#[test]
fn lists_hang_and_code_keeps_its_spaces() {
    let markdown = "## Go\n\n1. one two **three** four\n   - in\n2. five\n\n```\n  a  b\n\nlong line of code here\n```";
    let lines = ["Go ───────────────", "", "1. one two three", "   four", "   · in", "2. five", ""];
    assert_eq!(set(markdown, 18), [&lines[..], &["│   a  b", "│", "│ long line of", "│ … code here"]].concat());
}

#[test]
fn a_table_wraps_within_its_columns_or_else_becomes_a_list() {
    let table = "| Key | Does |\n|---|---|\n| `n` | selects the next unit |";
    assert_eq!(set(table, 17), ["Key  Does", "───  ────────────", "n    selects the", "     next unit"]);
    let wide = "| A | B | C |\n|---|---|---|\n| infantry | cavalry | artillery |";
    assert_eq!(set(wide, 17)[1..], ["A  infantry", "B  cavalry", "C  artillery"]);
}

#[test]
fn a_phrase_is_found_across_lines_and_faces_and_failing_that_its_words_in_one_section() {
    let book = Book::of(&[("a.md", "# A\nA **Rugged**\ndefence.\n## B\nFuel for aircraft."), ("b.md", "Fuel.")]);
    let found = |query| {
        book.search(query).iter().map(|hit| &book.chapters[hit.chapter].text[hit.bytes.clone()]).collect::<Vec<_>>()
    };
    assert_eq!(found("rugged  DEFENCE"), ["Rugged defence"]);
    assert_eq!(found("aircraft fuel"), ["Fuel", "aircraft"]);
    assert_eq!(found("fuel"), ["Fuel", "Fuel"]);
    assert!(found("rugged fuel").is_empty() && found("f").is_empty());
}

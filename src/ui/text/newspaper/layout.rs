//! Lays out a page: the masthead, the lead story across the top, and the rest in columns.

use std::cmp::Reverse;

use unicode_width::UnicodeWidthStr;

use super::{NewsStory, NewspaperIssue, WarStatus, captures_and_losses, columns, front_line, strikes};
use crate::game::{Side, View};
use crate::sort::StableSort;
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::theme::{self, ColourRole};
use crate::ui::text::strikes::{StrikeSummary, report};
use crate::ui::text::words;

/// Any stories beyond this many get only their headlines.
const MAX_STORIES: usize = 9;
const MIN_COLUMN_WIDTH: u16 = 33;

/// Each side's title, and the same in large letters.
const TITLES: [(&str, [&str; 3]); 2] = [
    ("The Courier", ["█▀▀ █▀█ █ █ █▀▄ █ █▀▀ █▀▄", "█   █ █ █ █ █▀▄ █ █▀  █▀▄", "▀▀▀ ▀▀▀ ▀▀▀ ▀ ▀ ▀ ▀▀▀ ▀ ▀"]),
    ("The Herald", ["█ █ █▀▀ █▀▄ ▄▀▄ █   █▀▄", "█▀█ █▀  █▀▄ █▀█ █   █ █", "▀ ▀ ▀▀▀ ▀ ▀ ▀ ▀ ▀▀▀ ▀▀ "]),
];

pub fn title(side: Side) -> &'static str {
    TITLES[side].0
}

fn centred(page: &mut Page, row: Row) {
    let margin = usize::from(page.width()).saturating_sub(row.width()) / 2;
    page.row(Row::new().pad_to(margin).then(row));
}

fn line(page: &mut Page, stroke: &str) {
    page.row(Row::new().coloured(stroke.repeat(page.width().into()), theme::RULE));
}

impl NewsStory {
    fn colour(&self) -> ColourRole {
        match self.is_good_news {
            Some(true) => theme::GOOD,
            Some(false) => theme::BAD,
            None => theme::ACCENT,
        }
    }

    fn write_headline(&self, page: &mut Page, spaced: bool) {
        let capitals = self.headline.trim().to_uppercase();
        let wide = capitals.chars().map(String::from).collect::<Vec<_>>().join(" ");
        let text = if spaced && wide.width() <= page.width().into() { wide } else { capitals };
        for line in textwrap::wrap(&text, usize::from(page.width())) {
            centred(page, Row::new().bold(line, self.colour()));
        }
    }

    fn write_body(&self, page: &mut Page) {
        for text in self.paragraphs.iter().filter(|text| !text.is_empty()) {
            page.text(format!("  {text}"));
        }
    }
}

fn masthead(page: &mut Page, view: &View, issue: &NewspaperIssue, is_final: bool) {
    let letters = TITLES[view.side()].1;
    let width = usize::from(page.width());
    let margin = (width - letters[0].width()) / 2 - 2;
    let edition = if is_final { "Late final" } else { "Early edition" };
    let left = [format!("No. {}", issue.turn), issue.date.in_words(), edition.into()];
    let weather = words::weather(issue.weather);
    let right = [words::side(view, view.side()).into(), weather, "Passed by the censor".into()];
    for ((left, letters), right) in left.iter().zip(letters).zip(right) {
        let row = Row::new().faint(fit(left, margin)).pad_to(margin + 2).bold(letters, theme::WHITE);
        page.left_and_right(row.text(""), Row::new().faint(fit(&right, margin).trim_end()));
    }
    line(page, "═");
}

/// Writes blocks in order into `count` columns, as even in height as whole blocks allow, with a line between them.
fn write_columns(page: &mut Page, blocks: &[Page], count: usize) {
    let width = blocks.first().map_or(0, Page::width);
    let deal = |height: usize| {
        let mut columns: Vec<Vec<Row>> = vec![Vec::new()];
        for block in blocks {
            let last = columns.last_mut().expect("there is a first column");
            if last.is_empty() {
                last.extend_from_slice(block.rows());
            } else if last.len() + 1 + block.rows().len() <= height {
                last.push(Row::new().pad_to(usize::from(width / 2).saturating_sub(3)).coloured("──────", theme::RULE));
                last.extend_from_slice(block.rows());
            } else {
                columns.push(block.rows().to_vec());
            }
        }
        columns
    };
    let least = blocks.iter().map(|block| block.rows().len()).sum::<usize>() / count;
    let columns = (least..).map(deal).find(|columns| columns.len() <= count).unwrap_or_default();
    for index in 0..columns.iter().map(Vec::len).max().unwrap_or(0) {
        let mut row = Row::new();
        for (number, column) in columns.iter().enumerate() {
            if number > 0 {
                let start = number * (usize::from(width) + 3);
                row = row.pad_to(start - 3).coloured(" │ ", theme::RULE);
            }
            row = row.then(column.get(index).cloned().unwrap_or_default());
        }
        page.row(row);
    }
}

/// `before` is the previous issue. `closing` is the state of the war at the end of this one, and `is_final` is whether
/// its turn is over.
pub fn front_page(
    page: &mut Page,
    view: &View,
    issue: &NewspaperIssue,
    before: Option<&NewspaperIssue>,
    closing: &WarStatus,
    is_final: bool,
) {
    let mut stories = captures_and_losses::stories(view, issue);
    stories.extend(strikes::stories(view, issue));
    stories.extend(front_line::stories(view, issue));
    stories.extend(super::assaults::stories(view, issue, &closing.battles));
    stories.stable_sort_by_key(|story| Reverse(story.importance));
    let lead = if stories.is_empty() { columns::quiet_day(view, issue, closing) } else { stories.remove(0) };
    if stories.len() > MAX_STORIES {
        let headlines: Vec<String> = stories.drain(MAX_STORIES..).map(|story| format!("{}.", story.headline)).collect();
        stories.push(NewsStory::column("Elsewhere", vec![headlines.join(" ")]));
    }
    stories.extend(columns::briefs(view, issue));
    stories.push(columns::weather(view, issue, before));

    masthead(page, view, issue, is_final);
    lead.write_headline(page, true);
    let mut body = Page::new(page.width().min(84) - 8);
    body.text(lead.paragraphs.join(" "));
    for row in body.rows() {
        centred(page, row.clone());
    }
    line(page, "─");

    let count = ((page.width() + 3) / (MIN_COLUMN_WIDTH + 3)).max(1);
    let block = |story: &NewsStory| {
        let mut block = page.column(count);
        story.write_headline(&mut block, false);
        story.write_body(&mut block);
        block
    };
    let mut blocks: Vec<Page> = stories.iter().map(block).collect();
    let mut cost = block(&NewsStory::column("The cost", Vec::new()));
    columns::write_casualties(&mut cost, view, &issue.opening, closing);
    blocks.push(cost);
    write_columns(page, &blocks, count.into());
}

pub fn inside_page(page: &mut Page, view: &View, strike: &StrikeSummary) {
    let story = NewsStory::column(report::title(strike), Vec::new());
    NewsStory { is_good_news: Some(strike.is_good_news(view)), ..story }.write_headline(page, false);
    report::write(page, view, strike);
}

//! The editor's pages of text: its keys, and the scenario's problems.

use super::{EditorState, EditorTransition};
use crate::content::{Diagnostic, Diagnostics, Severity};
use crate::sort::StableSort;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::screen::Screen;
use crate::ui::kit::theme::{self, ColourRole};
use crate::ui::kit::widgets::Scroll;
use crate::ui::{Canvas, Key, UiContext};

type KeyGroup = (&'static str, &'static [(&'static str, &'static str)]);

const KEYS: [[KeyGroup; 4]; 2] = [
    [
        (
            "Looking",
            &[
                ("←↑↓→", "move; also 1-9, PgUp, Home..."),
                ("g z", "go to a hex; zoom"),
                ("l", "list all units, reserves too"),
                ("e", "all errors and warnings"),
            ],
        ),
        (
            "Units and places",
            &[
                ("a p", "add a unit; make or edit a place"),
                ("Enter", "edit the unit, or else the place"),
                ("m c x", "move it; copy it; remove it"),
                ("Tab", "the next unit on this hex"),
            ],
        ),
        ("Marks", &[("T3 T?", "arrives on turn 3; by an event"), ("red", "a problem concerns this hex")]),
        ("The file", &[("u U", "undo; redo"), ("s S", "save; save as"), ("R q", "reload; leave")]),
    ],
    [
        (
            "Terrain: t picks a brush",
            &[
                ("Enter", "paint this hex"),
                ("Space", "paint as you move, or stop"),
                ("f", "fill the patch under the cursor"),
                ("c", "copy this hex to the brush"),
            ],
        ),
        (
            "Roads and railways: r, w",
            &[
                ("Enter", "lay one along the line"),
                ("x", "erase along it, or on one hex"),
                ("Space", "start again from here"),
            ],
        ),
        ("Areas: A picks one", &[("Enter", "add this hex; also Space, f"), ("x", "take this hex out")]),
        ("The map", &[("n W", "label this hex; resize")]),
    ],
];

#[derive(Default)]
pub struct EditorHelpScreen {
    scroll: Scroll,
}

impl Screen<EditorState> for EditorHelpScreen {
    fn handle_key(&mut self, key: Key, _: &mut EditorState, _: &UiContext) -> EditorTransition {
        self.scroll.scroll_or_dismiss(key)
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &mut EditorState) {
        self.scroll.draw(canvas, "Editor help", write);
    }
}

#[derive(Default)]
pub struct DiagnosticsScreen {
    scroll: Scroll,
}

impl Screen<EditorState> for DiagnosticsScreen {
    fn handle_key(&mut self, key: Key, _: &mut EditorState, _: &UiContext) -> EditorTransition {
        self.scroll.scroll_or_dismiss(key)
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut EditorState) {
        self.scroll.draw(canvas, "Problems", |page| write_problems(page, &state.problems));
    }
}

pub fn write(page: &mut Page) {
    page.text("The map follows the file: save it, or its mod, in any text editor. Edits made here reach the file when you press s, with its comments and layout kept.");
    page.gap();
    let columns = KEYS.map(|groups| {
        let mut column = page.column(2);
        for (heading, keys) in groups {
            column.heading(heading);
            for (key, meaning) in keys {
                column.row(Row::new().coloured(*key, theme::ACCENT).pad_to(6).text(*meaning))
            }
        }
        column
    });
    page.columns(&columns);
}

pub fn severity_colour(problem: &Diagnostic) -> ColourRole {
    if problem.severity == Severity::Error { theme::BAD } else { theme::ACCENT }
}

/// Errors first.
pub fn in_order(problems: &Diagnostics) -> Vec<&Diagnostic> {
    let mut all: Vec<&Diagnostic> = problems.iter().collect();
    all.stable_sort_by_key(|problem| problem.severity);
    all
}

/// A diagnostic as `salient check` prints it. A long source line is scrolled sideways so that its marks are in sight.
pub fn write_problem(page: &mut Page, problem: &Diagnostic) {
    let text = problem.to_string();
    let mut lines = text.lines();
    page.wrap(lines.next().unwrap_or_default(), severity_colour(problem), "  ");
    let excerpt: Vec<(&str, &str)> = lines.take(2).filter_map(|line| line.split_once('|')).collect();
    if problem.line().is_some()
        && let [(number, source), (gutter, marks)] = excerpt[..]
    {
        let room = usize::from(page.width()).saturating_sub(number.len() + 1);
        let skipped = marks.len().saturating_sub(room).min(marks.len() - marks.trim_start().len());
        let visible_source: String = source.chars().skip(skipped).collect();
        page.row(Row::new().faint(format!("{number}|")).text(visible_source));
        page.row(Row::new().faint(format!("{gutter}|")).coloured(&marks[skipped..], severity_colour(problem)));
    }
    if let Some(remedy) = &problem.remedy {
        page.wrap(format!("  help: {remedy}"), theme::GOOD, "    ");
    }
}

pub fn write_problems(page: &mut Page, problems: &Diagnostics) {
    for problem in in_order(problems) {
        write_problem(page, problem);
        page.gap();
    }
    match problems.omitted_count() {
        0 if problems.is_empty() => page.note("There are no errors and no warnings."),
        0 => {}
        more => page.note(format!("{more} more are not shown.")),
    }
}

//! The large word over the result of a battle.

use crate::content::schema::Grade;
use crate::game::{Outcome, View};
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::theme;
use crate::ui::{Appearance, Charset};

const VICTORY: [&str; 3] = [
    "█   █  ▀█▀  ▄▀▀▀▀  ▀▀█▀▀  ▄▀▀▀▄  █▀▀▀▄  ▀▄ ▄▀",
    "▀▄ ▄▀   █   █        █    █   █  █▀▀█     █  ",
    "  ▀    ▀▀▀   ▀▀▀▀    ▀     ▀▀▀   ▀   ▀    ▀  ",
];
const DEFEAT: [&str; 3] = [
    "█▀▀▀▄  █▀▀▀▀  █▀▀▀▀  █▀▀▀▀  ▄▀▀▀▄  ▀▀█▀▀",
    "█   █  █▀▀▀   █▀▀▀   █▀▀▀   █▀▀▀█    █  ",
    "▀▀▀▀   ▀▀▀▀▀  ▀      ▀▀▀▀▀  ▀   ▀    ▀  ",
];
const DRAW: [&str; 3] = ["█▀▀▀▄  █▀▀▀▄  ▄▀▀▀▄  █   █", "█   █  █▀▀█   █▀▀▀█  █ █ █", "▀▀▀▀   ▀   ▀  ▀   ▀   ▀ ▀ "];

/// Four lines across the page, for the viewer's side. A victory is in gold on that side's colour, between stars.
pub fn write(page: &mut Page, view: &View, outcome: Outcome, appearance: &Appearance) {
    let (letters, word, colour, background) = match outcome.winner {
        Some(side) if side == view.side() => {
            (VICTORY, "V I C T O R Y", theme::ACCENT, theme::side_colours(side).counter)
        }
        Some(_) => (DEFEAT, "D E F E A T", theme::BAD, theme::BAR),
        None => (DRAW, "D R A W", theme::TEXT, theme::BAR),
    };
    let stars = match (outcome.winner == Some(view.side()), outcome.grade) {
        (false, _) => "",
        (true, Grade::Major) => "★ ★ ★",
        (true, _) => "★",
    };
    let width = usize::from(page.width());
    let lines = if appearance.charset == Charset::Ascii {
        ["", word, "", ""]
    } else {
        ["", letters[0], letters[1], letters[2]]
    };
    for (index, line) in lines.into_iter().enumerate() {
        let beside = if index == 1 { stars } else { "" };
        let text = format!("{beside:>5}    {line}    {beside:<5}");
        page.row(Row::new().badge(format!("{text:^width$}"), colour, background));
    }
}

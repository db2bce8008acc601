//! The situation of a battle, hour by hour, as a chart.

use crate::game::rules::command::{Fraction, HexBattle};
use crate::game::{Side, View};
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::theme;

/// The columns before the first bar.
const MARGIN: usize = 10;

/// Bars rise when the viewer is winning. Each is `rows` high at most, in steps of half a row.
pub fn write(page: &mut Page, view: &View, battle: &HexBattle, rows: i32) {
    let rules = &view.rules().command.battle;
    let side = view.side();
    let span = usize::from(rules.most_hours).max(battle.hours.len());
    let room = usize::from(page.width()).saturating_sub(MARGIN + 1);
    let pitch = (room / (span + 1)).clamp(1, 4);
    let sign = if battle.attacker == side { 1 } else { -1 };
    let height = |Fraction(situation)| {
        let halves = (situation.abs() * 2 * rows + Fraction::WHOLE.0 / 2) / Fraction::WHOLE.0;
        sign * situation.signum() * halves.max(1)
    };
    let situations = std::iter::once(battle.opening).chain(battle.hours.iter().map(|hour| hour.situation));
    let bars: Vec<i32> = situations.map(height).collect();

    let line = |label: &str, level: i32, leader: Side, half: &str| {
        let start = Row::new().faint(format!("{label:>8} ")).coloured("│", theme::RULE);
        bars.iter().fold(start, |row, bar| {
            let glyph = [" ", half, "█"][(bar * level.signum() - 2 * (level.abs() - 1)).clamp(0, 2) as usize];
            row.coloured(format!("{:<pitch$}", glyph.repeat((pitch - 1).max(1))), theme::side_colours(leader).text)
        })
    };
    for level in (1..=rows).rev() {
        page.row(line(if level == rows { "you win" } else { "" }, level, side, "▄"));
    }
    let mut axis = Row::new().faint(format!("{:>8} ", "hour")).coloured("┼", theme::RULE);
    for hour in (0..=span).step_by(rules.hours_per_turn.into()) {
        let gap = (MARGIN + hour * pitch).saturating_sub(axis.width());
        axis = axis.coloured("─".repeat(gap), theme::RULE).faint(hour.to_string());
    }
    page.row(axis);
    for level in 1..=rows {
        page.row(line(if level == rows { "you lose" } else { "" }, -level, side.enemy(), "▀"));
    }
}

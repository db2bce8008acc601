//! The rounds of a strike: the attack's shots above a line and the defence's below it, and their figures.

use crate::game::rules::strikes::{Strike, StrikeRound};
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::theme::{self, ColourRole};

const LABEL_WIDTH: usize = 9;
/// Columns for a round, the last three of them its bar.
const PITCH: usize = 4;
const BAR: u32 = 3;
const ROUNDS_PER_CHART: usize = 16;

type RoundFigure = fn(&StrikeRound) -> u32;

/// A number in four columns at most, or in three if it can be.
fn short(number: u32) -> String {
    match number {
        0 => "·".into(),
        1..1000 => number.to_string(),
        _ => format!("{}k", number / 1000),
    }
}

/// The scale of one half of the chart.
struct BarScale {
    rows: u32,
    /// How many shots one mark stands for. Either this or `marks` is 1.
    shots: u32,
    /// How many marks one shot takes.
    marks: u32,
}

impl BarScale {
    fn to_fit(most: u32, rows: u32) -> Self {
        // A few shots get whole rows each, and two rows if there is room.
        let marks = if most <= rows { BAR * (rows / most.max(1)).min(2) } else { 1 };
        let shots = most.div_ceil(rows * BAR).max(1);
        Self { rows: (most.div_ceil(shots) * marks).div_ceil(BAR), shots, marks }
    }

    /// The rows of bars, nearest the line first. `parts` gives a round's hits, stopped shots and all shots.
    fn bars(&self, rounds: &[StrikeRound], colour: ColourRole, parts: impl Fn(&StrikeRound) -> [u32; 3]) -> Vec<Row> {
        let marks = |shots: u32| shots.div_ceil(self.shots).saturating_mul(self.marks);
        let cell = |row: Row, round: &StrikeRound, index: u32| match parts(round) {
            [hits, ..] if index < marks(hits) => row.coloured("█", colour),
            [hits, stopped, _] if index < marks(hits.saturating_add(stopped)) => row.coloured("x", theme::ACCENT),
            [.., shots] if index < marks(shots) => row.faint("░"),
            _ => row.text(" "),
        };
        let line = |level| {
            let mut row = Row::new();
            for round in rounds {
                row = row.text(" ");
                for index in 0..BAR {
                    row = cell(row, round, level * BAR + index);
                }
            }
            row
        };
        (0..self.rows).map(line).collect()
    }
}

pub fn write(page: &mut Page, strike: &Strike) {
    let [attack, defence] = [strike.side, strike.side.enemy()].map(|side| theme::side_colours(side).text);
    let most = |figure: RoundFigure| strike.rounds.iter().map(figure).max().unwrap_or(0);
    let above = BarScale::to_fit(most(|round| round.shots), 4);
    let below = BarScale::to_fit(most(|round| round.replies), 2);
    let label = |text: &str, colour| Row::new().coloured(text, colour).pad_to(LABEL_WIDTH);

    for (chunk, rounds) in strike.rounds.chunks(ROUNDS_PER_CHART).enumerate() {
        let half = |page: &mut Page, scale: &BarScale, name, colour, bars: Vec<Row>| {
            let unit = if scale.shots > 1 { format!("░={}", short(scale.shots)) } else { String::new() };
            for (index, bar) in bars.into_iter().enumerate() {
                let left = [label(name, colour), label(&unit, theme::FAINT)].into_iter().nth(index);
                page.row(left.unwrap_or_else(|| label("", colour)).then(bar));
            }
        };
        let rising = above.bars(rounds, attack, |round| [round.hits, round.stopped, round.shots]);
        half(page, &above, "Attack", attack, rising.into_iter().rev().collect());
        let numbers = (1..=rounds.len()).map(|round| format!("{:>PITCH$}", chunk * ROUNDS_PER_CHART + round));
        let mut axis = label("Round", theme::FAINT)
            .text(numbers.collect::<String>())
            .pad_to(LABEL_WIDTH + PITCH * ROUNDS_PER_CHART)
            .text("  all");
        axis.background = Some(theme::BAR);
        page.row(axis);
        half(page, &below, "Defence", defence, below.bars(rounds, defence, |round| [round.kills, 0, round.replies]));

        page.gap();
        write_figures(page, strike, rounds);
    }
}

/// The table under the chart. A line that is all zeros for the whole strike is left out, unless it is the attack's.
fn write_figures(page: &mut Page, strike: &Strike, rounds: &[StrikeRound]) {
    let attack = theme::side_colours(strike.side).text;
    let defence = theme::side_colours(strike.side.enemy()).text;
    let occurs = |figure: RoundFigure| strike.rounds.iter().any(|round| figure(round) > 0);
    let mut write_line = |name: &str, colour, figure: RoundFigure, with_total: bool| {
        let cells: String = rounds.iter().map(|round| format!("{:>PITCH$}", short(figure(round)))).collect();
        let total = if with_total { format!("{:>5}", short(strike.sum(figure))) } else { String::new() };
        let row = Row::new().coloured(name, colour).pad_to(LABEL_WIDTH).coloured(cells, colour);
        page.row(row.pad_to(LABEL_WIDTH + PITCH * ROUNDS_PER_CHART).bold(total, colour));
    };
    if occurs(|round| round.replies) {
        write_line("░ replies", defence, |round| round.replies, true);
        write_line("█ hits", defence, |round| round.kills, true);
    }
    write_line("░ shots", attack, |round| round.shots, true);
    if occurs(|round| round.stopped) {
        write_line("x stopped", theme::ACCENT, |round| round.stopped, true);
    }
    write_line("█ hits", attack, |round| round.hits, true);
    write_line("attackers", theme::FAINT, |round| round.attackers, false);
    if occurs(|round| round.defenders) {
        write_line("defenders", theme::FAINT, |round| round.defenders, false);
    }
}

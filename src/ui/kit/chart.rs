//! A chart of one figure for both sides.

use ratatui::layout::Rect;

use super::page::Row;
use super::theme;
use crate::game::Side;
use crate::ui::{Canvas, Charset};

pub struct SideChart<'a> {
    pub title: &'a str,
    /// Both sides' figures at each moment.
    pub points: Vec<[u64; 2]>,
    /// The label of each moment.
    pub labels: &'a [String],
    pub style: ChartStyle<'a>,
    /// The moment whose figures are shown in the title.
    pub marked: usize,
}

#[derive(Clone, Copy)]
pub enum ChartStyle<'a> {
    /// Lines that slope from one moment to the next.
    Slopes,
    /// Two figures that add up to 100, for these named sides. One line shows the first, in the colour of the higher.
    Percentages([&'a str; 2]),
    /// Lines that move in steps, on a scale up to this value.
    Steps(u64),
    /// A row of bars for each of these named sides. It suits a figure that jumps about, whose lines would tangle.
    Bars([&'a str; 2]),
}

/// In less room than this, no chart is drawn.
const MIN_HEIGHT: u16 = 7;

const EIGHTHS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// Horizontal, vertical, and then the corners: left to up, left to down, up to right, down to right.
type ChartGlyphs = [char; 6];
const THIN: ChartGlyphs = ['─', '│', '╯', '╮', '╰', '╭'];
const HEAVY: ChartGlyphs = ['━', '┃', '┛', '┓', '┗', '┏'];
const DOUBLE: ChartGlyphs = ['═', '║', '╝', '╗', '╚', '╔'];

fn line_glyphs(canvas: &Canvas, side: Side) -> ChartGlyphs {
    match (canvas.appearance().charset, canvas.appearance().is_colourless()) {
        (Charset::Ascii, _) => [['#'; 6], ['o'; 6]][side],
        (_, true) => [THIN, DOUBLE][side],
        _ => HEAVY,
    }
}

/// A short piece of a side's line, for a legend.
pub fn line_sample(canvas: &Canvas, side: Side) -> String {
    line_glyphs(canvas, side)[0].to_string().repeat(2)
}

/// The smallest round number that is at least `value`, for the top of a scale.
fn round_up(value: u64) -> u64 {
    let power_of_ten = 10u64.pow(value.max(10).ilog10());
    let mut step = if value < 20 { 2 } else { power_of_ten };
    if value / step < 3 {
        step = (step / 5).max(2);
    }
    value.max(1).div_ceil(step) * step
}

/// A figure on the scale at the left of a plot.
fn draw_tick(canvas: &mut Canvas, plot: Rect, y: u16, figure: u64) {
    let label = Row::new().faint(figure.to_string()).coloured("┤", theme::RULE);
    let width = label.width() as u16;
    canvas.row(Rect::new(plot.x - width, y, width, 1), &label);
}

impl SideChart<'_> {
    /// `area` includes one line for the title and two for the turns.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let Some(figures) = self.points.get(self.marked) else { return };
        if area.height < MIN_HEIGHT {
            return;
        }
        let top = match self.style {
            ChartStyle::Steps(top) => top.max(1),
            ChartStyle::Percentages(_) => 100,
            _ => round_up(self.points.iter().flatten().copied().max().unwrap_or(0)),
        };
        let margin = top.to_string().len() as u16 + 1;
        let plot = Rect::new(area.x + margin, area.y + 1, area.width.saturating_sub(margin).max(2), area.height - 3);

        let figure = |side: Side| {
            let text = match self.style {
                ChartStyle::Percentages(names) => {
                    format!("{} {}%", names[side], figures[side])
                }
                _ => figures[side].to_string(),
            };
            Row::new().bold(text, theme::side_colours(side).text)
        };
        let figures = figure(Side::First).faint(" : ").then(figure(Side::Second));
        let title = Row::new().bold(self.title, theme::TEXT).text(" ");
        canvas.row(area, &title.pad_to(usize::from(area.width).saturating_sub(figures.width())).then(figures));

        for y in plot.y..plot.bottom() {
            canvas.cell(plot.x - 1, y, '│', theme::RULE, theme::BACKGROUND);
        }
        self.draw_turns(canvas, plot, area.width.saturating_sub(5).max(2));
        match self.style {
            ChartStyle::Bars(names) => self.draw_bars(canvas, plot, top, names),
            _ => self.draw_lines(canvas, plot, top),
        }
    }

    /// Both strips have the same scale, and each has its side's name over it.
    fn draw_bars(&self, canvas: &mut Canvas, plot: Rect, top: u64, names: [&str; 2]) {
        let rows = plot.height / 2 - 1;
        for (side, floor) in Side::BOTH.into_iter().zip([plot.bottom() - rows - 2, plot.bottom() - 1]) {
            let colour = theme::side_colours(side).text;
            let name = Row::new().coloured(names[side], colour).truncated(plot.width.into());
            canvas.row(Rect { y: floor - rows, ..plot }, &name);
            draw_tick(canvas, plot, floor, 0);
            draw_tick(canvas, plot, floor + 1 - rows, top);
            let plain = (canvas.appearance().charset == Charset::Ascii).then(|| line_glyphs(canvas, side)[0]);
            for x in 0..plot.width {
                let eighths = (self.figure_at(x, plot.width, side) * 8 * u64::from(rows)).div_ceil(top) as u16;
                for row in 0..eighths.div_ceil(8) {
                    let glyph = match ((eighths - 8 * row).min(8), plain) {
                        (filled, None) => EIGHTHS[usize::from(filled) - 1],
                        (..4, Some(_)) => '_',
                        (_, Some(glyph)) => glyph,
                    };
                    canvas.cell(plot.x + x, floor - row, glyph, colour, theme::BACKGROUND);
                }
            }
        }
    }

    fn draw_lines(&self, canvas: &mut Canvas, plot: Rect, top: u64) {
        let steps = u64::from(plot.height - 1);
        let line_of = |figure: u64| plot.bottom() - 1 - ((figure.min(top) * steps + top / 2) / top) as u16;
        let ticks = if top <= steps.min(10) { (0..=top).collect() } else { vec![top / 2, 0, top] };
        for figure in ticks {
            draw_tick(canvas, plot, line_of(figure), figure);
        }
        let mut sides = &Side::BOTH[..];
        if let ChartStyle::Percentages(names) = self.style {
            sides = &[Side::First];
            for (side, y) in Side::BOTH.into_iter().zip([plot.y, plot.bottom() - 1]) {
                let label = Row::new().coloured(format!("  {} winning", names[side]), theme::side_colours(side).text);
                canvas.row(Rect { x: plot.x + 1, y, width: plot.width - 1, height: 1 }, &label);
            }
        }
        for &side in sides {
            let lines: Vec<u16> = (0..plot.width).map(|x| line_of(self.figure_at(x, plot.width, side))).collect();
            let other = |x| line_of(self.figure_at(x, plot.width, side.enemy()));
            let [level, upright, up, down, from_above, from_below] = line_glyphs(canvas, side);
            for (x, &y) in (0..).zip(&lines) {
                let is_behind = sides.len() == 1 && self.figure_at(x, plot.width, side) < top / 2;
                let colour = theme::side_colours(if is_behind { side.enemy() } else { side }).text;
                let before = lines[usize::from(x).saturating_sub(1)];
                let mut put = |y, glyph| canvas.cell(plot.x + x, y, glyph, colour, theme::BACKGROUND);
                if y != before {
                    for y in y.min(before) + 1..y.max(before) {
                        put(y, upright);
                    }
                    put(before, if y < before { up } else { down });
                    put(y, if y < before { from_below } else { from_above });
                } else if side == Side::First || other(x) != y || x % 2 == 1 {
                    // Where the two lines coincide, they alternate.
                    put(y, level);
                }
            }
        }
    }

    fn column_of(&self, moment: usize, width: u16) -> u16 {
        (moment * usize::from(width - 1) / (self.points.len() - 1).max(1)) as u16
    }

    fn figure_at(&self, x: u16, width: u16, side: Side) -> u64 {
        let moment = (0..self.points.len()).rfind(|&moment| self.column_of(moment, width) <= x).unwrap_or(0);
        let figure = self.points[moment][side];
        let Some(next) = self.points.get(moment + 1) else { return figure };
        let [from, to] = [moment, moment + 1].map(|moment| self.column_of(moment, width));
        if !matches!(self.style, ChartStyle::Slopes | ChartStyle::Percentages(_)) {
            return if x - from > to - x { next[side] } else { figure };
        }
        (figure * u64::from(to - x) + next[side] * u64::from(x - from)) / u64::from(to - from)
    }

    /// The labels are spaced as for a plot of the `usual` width, so that charts side by side have the same ones.
    fn draw_turns(&self, canvas: &mut Canvas, plot: Rect, usual: u16) {
        let axis = Row::new().coloured(format!("└{}", "─".repeat(plot.width.into())), theme::RULE);
        canvas.row(Rect::new(plot.x - 1, plot.bottom(), plot.width + 1, 1), &axis);
        let marked = plot.x + self.column_of(self.marked, plot.width);
        if self.marked + 1 < self.points.len() {
            for y in plot.y..plot.bottom() {
                canvas.cell(marked, y, '·', theme::FAINT, theme::BACKGROUND);
            }
        }
        canvas.cell(marked, plot.bottom(), '▲', theme::ACCENT, theme::BACKGROUND);

        // The last label is placed first, and the others are spaced evenly in the room that it leaves.
        let Some((last, earlier)) = self.labels.split_last() else { return };
        let end = usize::from(plot.width).saturating_sub(last.len());
        let stride =
            [1, 2, 5, 10, 20, 50].into_iter().find(|&stride| self.column_of(stride, usual) >= 4).unwrap_or(200);
        let mut row = Row::new();
        for (moment, label) in earlier.iter().enumerate() {
            // A chart of percentages has two moments for each turn, and the first has the label.
            let is_due = match self.style {
                ChartStyle::Percentages(_) => moment % stride.next_multiple_of(2) == 0,
                _ => moment == 0 || (moment + 1) % stride == 0,
            };
            if !is_due {
                continue;
            }
            let column = usize::from(self.column_of(moment, plot.width));
            if column + label.len() < end && (moment == 0 || column > row.width()) {
                row = row.pad_to(column).faint(label);
            }
        }
        canvas.row(Rect { y: plot.bottom() + 1, height: 1, ..plot }, &row.pad_to(end).faint(last));
    }
}

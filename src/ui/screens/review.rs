//! The review of a battle: a chart of each side's chance, the orders that cost most, and the dice.

use ratatui::layout::Rect;

use crate::game::Side;
use crate::review::BattleReview;
use crate::ui::kit::chart::{ChartStyle, SideChart};
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::ListCursor;
use crate::ui::text::{review as text, words};
use crate::ui::{Canvas, Key};

const MAX_WIDTH: u16 = 120;
const MIN_CHART_HEIGHT: u16 = 8;
const MAX_CHART_HEIGHT: u16 = 24;
/// The lines that are kept for the chosen order's explanation.
const EXPLANATION_HEIGHT: usize = 2;

pub enum ReviewRequest {
    /// To the replay, after this many orders.
    Replay(usize),
    Leave,
}

#[derive(Default)]
pub struct ReviewScreen {
    /// The chart is item 0. The mistakes follow, and then the swings of the dice.
    cursor: ListCursor,
    /// The half-turn that the chart marks.
    marked: usize,
}

/// The entry of each order that is listed.
fn listed_entries(review: &BattleReview) -> Vec<usize> {
    let mistakes = review.mistakes.iter().map(|found| found.entry);
    mistakes.chain(review.dice.swings.iter().map(|found| found.entry)).collect()
}

impl ReviewScreen {
    pub fn handle_key(&mut self, key: Key, review: &BattleReview) -> Option<ReviewRequest> {
        let entries = listed_entries(review);
        match key {
            Key::Esc => return Some(ReviewRequest::Leave),
            Key::Enter => {
                let listed = self.cursor.0.checked_sub(1).and_then(|index| entries.get(index).copied());
                let marked = review.half_turns.get(self.marked).map_or(*review.entries.end(), |it| it.entry);
                return Some(ReviewRequest::Replay(listed.unwrap_or(marked)));
            }
            Key::Left | Key::Right => {
                let last = review.half_turns.len().saturating_sub(usize::from(review.result().is_none()));
                self.marked =
                    if key == Key::Left { self.marked.saturating_sub(1) } else { (self.marked + 1).min(last) };
                self.cursor.0 = 0;
            }
            _ => {
                self.cursor.handle_key(key, 1 + entries.len());
                if let Some(&entry) = self.cursor.0.checked_sub(1).and_then(|index| entries.get(index)) {
                    self.marked = review.half_turns.iter().rposition(|it| it.entry < entry).unwrap_or(0);
                }
            }
        }
        None
    }

    /// `progress` is the share of the work that is done, until all of it is.
    pub fn draw(&self, canvas: &mut Canvas, review: &BattleReview, progress: Option<f64>) {
        canvas.use_colours_of(&review.view.scenario);
        let whole = canvas.titled_page("Review", &Row::new().faint(review.view.scenario.name.as_str()));
        let width = whole.width.min(MAX_WIDTH);
        let area = Rect { x: whole.x + (whole.width - width) / 2, width, ..whole };

        let mut page = Page::new(width);
        self.write_mistakes(&mut page, review, progress);
        self.write_dice(&mut page, review);
        let rows = page.rows();
        let chart_height = area.height.saturating_sub(rows.len() as u16).clamp(MIN_CHART_HEIGHT, MAX_CHART_HEIGHT);
        self.draw_chart(canvas, Rect { height: chart_height, ..area }, review);

        // With two sides' mistakes on a small screen, the list scrolls to show its end once the cursor is among the
        // dice.
        let room = usize::from(area.height - chart_height);
        let hidden = if self.cursor.0 > review.mistakes.len() { rows.len().saturating_sub(room) } else { 0 };
        canvas.page(Rect { y: area.y + chart_height, height: room as u16, ..area }, &rows[hidden..]);
        canvas.hints(&[
            ("↑↓", "choose"),
            ("←→", "read the chart"),
            ("Enter", "watch it in the replay"),
            ("Esc", "back"),
        ]);
    }

    fn draw_chart(&self, canvas: &mut Canvas, area: Rect, review: &BattleReview) {
        let chances = review.half_turns.iter().map(|half_turn| half_turn.chance).chain(review.result());
        let percents = chances.map(|chance| (100.0 * chance).round() as u64);
        let mut labels: Vec<String> = review.half_turns.iter().map(|half_turn| half_turn.turn.to_string()).collect();
        labels.extend(review.result().map(|_| "end".into()));

        let name = |side| words::side(&review.view, side);
        let moment = match review.half_turns.get(self.marked) {
            Some(half_turn) => format!("turn {}, {} to move", half_turn.turn, name(half_turn.side)),
            None => "at the end".into(),
        };
        let chart = SideChart {
            title: &format!("Chance of winning, {moment}"),
            points: percents.map(|percent| [percent, 100 - percent]).collect(),
            labels: &labels,
            style: ChartStyle::Percentages([name(Side::First), name(Side::Second)]),
            marked: self.marked,
        };
        chart.draw(canvas, area);
    }

    fn write_mistakes(&self, page: &mut Page, review: &BattleReview, progress: Option<f64>) {
        page.rule("The orders that cost most");
        for (index, found) in review.mistakes.iter().enumerate() {
            let colour = theme::side_colours(found.side).text;
            let row = Row::new().coloured(format!(" Turn {:<3}", found.turn.0), colour);
            let row = row.coloured(format!("{:>5}  ", text::cost(found)), theme::BAD).text(text::mistake(found));
            page.row(row.list_item(self.cursor.0 == 1 + index));
        }

        let mut explanation = Page::new(page.width());
        let chosen = review.mistakes.get(self.cursor.0.wrapping_sub(1));
        match (chosen, progress) {
            (Some(found), _) => explanation.wrap(text::better(found), theme::ACCENT, ""),
            (None, Some(done)) => {
                explanation.note(format!("The general is trying other orders: {:.0}%.", 100.0 * done))
            }
            (None, None) if review.mistakes.is_empty() => explanation.note("The general found no order to improve on."),
            (None, None) => explanation.note("Choose one to see a better order."),
        }
        let padding = EXPLANATION_HEIGHT.saturating_sub(explanation.rows().len());
        page.extend(explanation.rows().iter().cloned().chain(vec![Row::new(); padding]));
    }

    fn write_dice(&self, page: &mut Page, review: &BattleReview) {
        page.rule("The dice");
        for side in Side::BOTH {
            page.row(Row::new().coloured(text::luck(review, side), theme::side_colours(side).text));
        }
        for (index, found) in review.dice.swings.iter().enumerate() {
            let row = Row::new().faint(format!(" Turn {:<3} ", found.turn.0)).text(text::swing(found));
            page.row(row.list_item(self.cursor.0 == 1 + review.mistakes.len() + index));
        }
    }
}

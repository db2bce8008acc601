//! The close of a battle: its result, charts of how it went, and the way into the replay.

use ratatui::layout::Rect;

use super::popup::BattlePopup;
use super::{BattleRequest, BattleScreen};
use crate::game::Side;
use crate::save::{BattleStats, SideStats, TurnStats};
use crate::ui::kit::chart::{ChartStyle, SideChart, line_sample};
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::ListCursor;
use crate::ui::text::words;
use crate::ui::{Canvas, Key};

type StatGetter = fn(&SideStats) -> u64;

/// The tally and the ways on, under the charts.
const FOOT: u16 = 4;
const WAYS: u16 = 34;

#[derive(Default)]
pub struct ResultScreen {
    choice: ListCursor,
    /// How many turns before the end the charts are being read.
    turns_back: usize,
}

impl BattleScreen {
    /// Takes the course of a battle that is over, for its closing screen.
    pub fn add_stats(&mut self, stats: BattleStats) {
        self.stats.push(stats);
    }

    fn course(&self) -> Option<&BattleStats> {
        self.stats.iter().rfind(|stats| stats.battle == self.view.scenario.id)
    }

    /// The reading that the charts mark, with its number.
    fn marked(&self, closing: &ResultScreen) -> Option<(usize, &TurnStats)> {
        self.course()?.samples.iter().enumerate().rev().nth(closing.turns_back)
    }

    fn ways(&self, closing: &ResultScreen) -> Vec<(String, Option<BattleRequest>)> {
        let back = if self.beneath.is_empty() { "Look at the field" } else { "Go back" };
        let replay = match self.marked(closing) {
            Some((_, &TurnStats { turn: Some(turn), entry, .. })) => {
                (format!("Watch the replay from turn {turn}"), entry)
            }
            _ => ("Watch the replay".into(), self.course().map_or(0, |stats| stats.first_entry)),
        };
        // A server keeps the replay shut until the whole game is over.
        let replay = Some((replay.0, Some(BattleRequest::Replay(replay.1))))
            .filter(|_| self.online.is_none() || self.view.is_over());
        let leave = (self.reworded("Main menu").into(), Some(BattleRequest::MainMenu));
        [(back.into(), None)].into_iter().chain(replay).chain([leave]).collect()
    }

    pub(super) fn answer_closing(&mut self, mut closing: ResultScreen, key: Key) -> Option<BattleRequest> {
        let mut ways = self.ways(&closing);
        let mut request = None;
        let earliest = self.course().map_or(0, |stats| stats.samples.len().saturating_sub(1));
        match key {
            Key::Esc => return None,
            Key::Enter => request = Some(ways.swap_remove(closing.choice.0.min(ways.len() - 1)).1?),
            Key::Left => closing.turns_back = earliest.min(closing.turns_back + 1),
            Key::Right => closing.turns_back = closing.turns_back.saturating_sub(1),
            _ => closing.choice.handle_key(key, ways.len()),
        }
        self.popup = Some(BattlePopup::Outcome(closing));
        request
    }

    pub(super) fn draw_closing(&self, closing: &ResultScreen, canvas: &mut Canvas) {
        let view = &self.view;
        let when =
            format!("{}, turn {} of {}", fit(&view.scenario.name, 36).trim_end(), view.turn, view.scenario.turns);
        let whole = canvas.titled_page("The battle is over", &Row::new().faint(when));
        let width = whole.width.min(180);
        let height = whole.height.min(34);
        let area = Rect::new(whole.x + (whole.width - width) / 2, whole.y + (whole.height - height) / 2, width, height);

        let mut head = Page::new(width);
        head.row(Row::new());
        // After a resignation between battles, the last battle's outcome is not the game's.
        let stats = self.course().filter(|_| view.resigned.is_none());
        if let Some(outcome) = stats.map_or(view.outcome, |stats| stats.outcome) {
            let result = format!(" {} ", words::result(view, outcome.winner, outcome.grade));
            let background = outcome.winner.map_or(theme::CHOSEN, |winner| theme::side_colours(winner).counter);
            head.row(Row::new().badge(result, theme::WHITE, background));
            head.text(words::outcome_cause(view, outcome));
        }
        let told = head.rows().len().min(6) as u16;
        canvas.page(Rect { height: told, ..area }, head.rows());

        let foot = Rect { y: area.bottom() - FOOT, height: FOOT, ..area };
        if let Some((stats, (marked, reading))) = self.course().zip(self.marked(closing)) {
            self.draw_charts(
                canvas,
                Rect { y: area.y + told + 1, height: height - told - FOOT - 2, ..area },
                stats,
                marked,
            );
            let tally = self.tally(canvas, reading);
            canvas.page(foot, &tally);
        }
        let ways = self.ways(closing).into_iter().map(|(name, _)| Row::new().text(format!(" {name}")));
        closing.choice.draw(canvas, Rect { x: foot.right() - WAYS, width: WAYS, ..foot }, ways);
        canvas.hints(&[("↑↓", "choose"), ("Enter", "confirm"), ("←→", "read the charts by turn"), ("Esc", "back")]);
    }

    fn draw_charts(&self, canvas: &mut Canvas, area: Rect, stats: &BattleStats, marked: usize) {
        let readings = stats.samples.iter();
        let labels: Vec<_> = readings.clone().map(|it| it.turn.map_or("end".into(), |turn| turn.to_string())).collect();
        let objectives = self.view.objectives().count() as u64;
        let mut figures: Vec<(&str, StatGetter, _)> = vec![("Strength", |it| it.strength, ChartStyle::Slopes)];
        if objectives > 0 {
            figures.push(("Objectives", |it| it.objectives, ChartStyle::Steps(objectives)));
        }
        figures.push((
            "Prestige",
            |it| it.prestige,
            ChartStyle::Bars(Side::BOTH.map(|side| words::side(&self.view, side))),
        ));
        let gutter = if area.width >= 110 { 5 } else { 3 };
        let pitch = (area.width + gutter) / figures.len() as u16;
        for ((title, figure, style), index) in figures.into_iter().zip(0..) {
            let points = readings.clone().map(|reading| reading.sides.each_ref().map(figure)).collect();
            let chart = SideChart { title, points, labels: &labels, style, marked };
            chart.draw(canvas, Rect { x: area.x + index * pitch, width: pitch - gutter, ..area });
        }
    }

    /// The key to the charts, with each side's losses so far.
    fn tally(&self, canvas: &Canvas, reading: &TurnStats) -> Vec<Row> {
        let when = reading.turn.map_or("At the end".into(), |turn| format!("As turn {turn} opened"));
        let line = |side: Side| {
            let SideStats { units_lost, price_lost, .. } = reading.sides[side];
            let name = format!("{} {}", line_sample(canvas, side), fit(words::side(&self.view, side), 15));
            Row::new().coloured(name, theme::side_colours(side).text).text(format!("{units_lost:>11}{price_lost:>13}"))
        };
        vec![Row::new().faint(format!("{when:<19}Units lost  Their price")), line(Side::First), line(Side::Second)]
    }
}

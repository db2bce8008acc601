//! The close of a battle: its result, charts of how it went, and the way into the replay.

use ratatui::layout::Rect;

use super::popup::Popup;
use super::{Desk, Request};
use crate::game::Side;
use crate::record::{Course, Reading, Standing};
use crate::ui::chart::{Chart, Style, swatch};
use crate::ui::page::{Page, Row, fit};
use crate::ui::widgets::Choice;
use crate::ui::{Key, Screen, theme, words};

type Figure = fn(&Standing) -> u64;

/// The tally and the ways on, under the charts.
const FOOT: u16 = 4;
const WAYS: u16 = 34;

#[derive(Default)]
pub struct Closing {
    choice: Choice,
    /// How many turns before the end the charts are being read.
    back: usize,
}

impl Desk {
    /// Takes the course of a battle that is over, for its closing screen.
    pub fn learn(&mut self, course: Course) {
        self.courses.push(course);
    }

    fn course(&self) -> Option<&Course> {
        self.courses.iter().rfind(|course| course.battle == self.view.scenario.id)
    }

    /// The reading that the charts mark, with its number.
    fn marked(&self, closing: &Closing) -> Option<(usize, &Reading)> {
        self.course()?.readings.iter().enumerate().rev().nth(closing.back)
    }

    fn ways(&self, closing: &Closing) -> Vec<(String, Option<Request>)> {
        let back = if self.beneath.is_empty() { "Look at the field" } else { "Go back" };
        let replay = match self.marked(closing) {
            Some((_, &Reading { turn: Some(turn), entry, .. })) => {
                (format!("Watch the replay from turn {turn}"), entry)
            }
            _ => ("Watch the replay".into(), self.course().map_or(0, |course| course.first_entry)),
        };
        // A server keeps the replay shut until the whole game is over.
        let replay =
            Some((replay.0, Some(Request::Replay(replay.1)))).filter(|_| self.company.is_none() || self.view.is_over());
        let leave = (self.reworded("Main menu").into(), Some(Request::MainMenu));
        [(back.into(), None)].into_iter().chain(replay).chain([leave]).collect()
    }

    pub(super) fn answer_closing(&mut self, mut closing: Closing, key: Key) -> Option<Request> {
        let (mut ways, mut request) = (self.ways(&closing), None);
        let earliest = self.course().map_or(0, |course| course.readings.len().saturating_sub(1));
        match key {
            Key::Esc => return None,
            Key::Enter => request = Some(ways.swap_remove(closing.choice.0.min(ways.len() - 1)).1?),
            Key::Left => closing.back = earliest.min(closing.back + 1),
            Key::Right => closing.back = closing.back.saturating_sub(1),
            _ => closing.choice.steer(key, ways.len()),
        }
        self.popup = Some(Popup::Outcome(closing));
        request
    }

    pub(super) fn draw_closing(&self, closing: &Closing, screen: &mut Screen) {
        let view = &self.view;
        let when =
            format!("{}, turn {} of {}", fit(&view.scenario.name, 36).trim_end(), view.turn, view.scenario.turns);
        let whole = screen.sheet("The battle is over", &Row::new().faint(when));
        let (width, height) = (whole.width.min(180), whole.height.min(34));
        let area = Rect::new(whole.x + (whole.width - width) / 2, whole.y + (whole.height - height) / 2, width, height);

        let mut head = Page::new(width);
        head.row(Row::new());
        // After a resignation between battles, the last battle's outcome is not the game's.
        let course = self.course().filter(|_| view.resigned.is_none());
        if let Some(outcome) = course.map_or(view.outcome, |course| course.outcome) {
            let result = format!(" {} ", words::result(view, outcome.winner, outcome.grade));
            let paper = outcome.winner.map_or(theme::CHOSEN, |winner| theme::livery(winner).counter);
            head.row(Row::new().badge(result, theme::WHITE, paper));
            head.text(words::cause(view, outcome));
        }
        let told = head.rows().len().min(6) as u16;
        screen.page(Rect { height: told, ..area }, head.rows());

        let foot = Rect { y: area.bottom() - FOOT, height: FOOT, ..area };
        if let Some((course, (marked, reading))) = self.course().zip(self.marked(closing)) {
            self.draw_charts(
                screen,
                Rect { y: area.y + told + 1, height: height - told - FOOT - 2, ..area },
                course,
                marked,
            );
            let tally = self.tally(screen, reading);
            screen.page(foot, &tally);
        }
        let ways = self.ways(closing).into_iter().map(|(name, _)| Row::new().text(format!(" {name}")));
        closing.choice.draw(screen, Rect { x: foot.right() - WAYS, width: WAYS, ..foot }, ways);
        screen.hints(&[("↑↓", "choose"), ("Enter", "confirm"), ("←→", "read the charts by turn"), ("Esc", "back")]);
    }

    fn draw_charts(&self, screen: &mut Screen, area: Rect, course: &Course, marked: usize) {
        let readings = course.readings.iter();
        let labels: Vec<_> = readings.clone().map(|it| it.turn.map_or("end".into(), |turn| turn.to_string())).collect();
        let objectives = self.view.objectives().count() as u64;
        let mut figures: Vec<(&str, Figure, _)> = vec![("Strength", |it| it.strength, Style::Slopes)];
        if objectives > 0 {
            figures.push(("Objectives", |it| it.objectives, Style::Steps(objectives)));
        }
        figures.push(("Prestige", |it| it.prestige, Style::Bars(Side::BOTH.map(|side| words::side(&self.view, side)))));
        let gutter = if area.width >= 110 { 5 } else { 3 };
        let pitch = (area.width + gutter) / figures.len() as u16;
        for ((title, figure, style), index) in figures.into_iter().zip(0..) {
            let points = readings.clone().map(|reading| reading.sides.each_ref().map(figure)).collect();
            let chart = Chart { title, points, labels: &labels, style, marked };
            chart.draw(screen, Rect { x: area.x + index * pitch, width: pitch - gutter, ..area });
        }
    }

    /// The key to the charts, with each side's losses so far.
    fn tally(&self, screen: &Screen, reading: &Reading) -> Vec<Row> {
        let when = reading.turn.map_or("At the end".into(), |turn| format!("As turn {turn} opened"));
        let line = |side: Side| {
            let Standing { units_lost, price_lost, .. } = reading.sides[side];
            let name = format!("{} {}", swatch(screen, side), fit(words::side(&self.view, side), 15));
            Row::new().ink(name, theme::livery(side).text).text(format!("{units_lost:>11}{price_lost:>13}"))
        };
        vec![Row::new().faint(format!("{when:<19}Units lost  Their price")), line(Side::First), line(Side::Second)]
    }
}

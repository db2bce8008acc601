//! The screen that ends a battle: its result, charts of how it went, and the way to the replay.

use ratatui::layout::Rect;

use super::state::BattleState;
use super::{BattleExit, BattleTransition, online_status};
use crate::game::rules::scenario_events::ObjectiveStatus;
use crate::game::{Side, View};
use crate::save::{BattleStats, SideStats, TurnStats};
use crate::ui::kit::chart::{ChartStyle, SideChart, line_sample};
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::ListCursor;
use crate::ui::text::{banner, words};
use crate::ui::{Appearance, Canvas, Key, UiContext};

/// The height of the losses and the options, under the charts.
const FOOTER_HEIGHT: u16 = 4;
const OPTIONS_WIDTH: u16 = 34;

pub struct ResultScreen {
    cursor: ListCursor,
    /// How many turns before the end the charts are marked.
    turns_back: usize,
    /// Closing it leads to another popup, and not to the map.
    is_over_popup: bool,
}

/// A line of the list of options. One without an exit closes the screen.
struct ResultOption {
    label: String,
    exit: Option<BattleExit>,
}

impl ResultScreen {
    pub fn new(is_over_popup: bool) -> Self {
        Self { cursor: ListCursor::default(), turns_back: 0, is_over_popup }
    }

    /// The sample that the charts mark, with its index.
    fn marked<'a>(&self, stats: &'a BattleStats) -> Option<(usize, &'a TurnStats)> {
        stats.samples.iter().enumerate().rev().nth(self.turns_back)
    }

    fn options(&self, state: &BattleState) -> Vec<ResultOption> {
        let close = if self.is_over_popup { "Go back" } else { "Look at the field" };
        let mut options = vec![ResultOption { label: close.into(), exit: None }];
        // A server shows no replay until the whole game is over.
        if state.online.is_none() || state.view.is_over() {
            let stats = state.journal.stats_of(&state.view);
            options.push(self.replay_option(stats));
            let review = BattleExit::Review(stats.map_or(0, |stats| stats.first_entry));
            options.push(ResultOption { label: "Review the battle".into(), exit: Some(review) });
        }
        options.push(ResultOption { label: online_status::menu_name(state).into(), exit: Some(BattleExit::Menu) });
        options
    }

    fn replay_option(&self, stats: Option<&BattleStats>) -> ResultOption {
        if let Some((_, sample)) = stats.and_then(|stats| self.marked(stats))
            && let Some(turn) = sample.turn
        {
            let label = format!("Watch the replay from turn {turn}");
            return ResultOption { label, exit: Some(BattleExit::Replay(sample.entry)) };
        }
        let first_entry = stats.map_or(0, |stats| stats.first_entry);
        ResultOption { label: "Watch the replay".into(), exit: Some(BattleExit::Replay(first_entry)) }
    }
}

impl Screen<BattleState> for ResultScreen {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, _: &UiContext) -> BattleTransition {
        let options = self.options(state);
        match key {
            Key::Esc => return Transition::close(),
            Key::Enter => {
                self.cursor.keep_within(options.len());
                return options[self.cursor.0].exit.map_or_else(Transition::close, Transition::exit);
            }
            Key::Left => {
                let samples = state.journal.stats_of(&state.view).map_or(0, |stats| stats.samples.len());
                self.turns_back = (self.turns_back + 1).min(samples.saturating_sub(1));
            }
            Key::Right => self.turns_back = self.turns_back.saturating_sub(1),
            _ => self.cursor.handle_key(key, options.len()),
        }
        Transition::stay()
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        let view = &state.view;
        let stats = state.journal.stats_of(view);
        let name = fit(&view.scenario.name, 36);
        let when = format!("{}, turn {} of {}", name.trim_end(), view.turn, view.last_turn);
        let whole = canvas.titled_page("The battle is over", &Row::new().faint(when));
        let width = whole.width.min(180);
        let height = whole.height.min(34);
        let area = Rect::new(whole.x + (whole.width - width) / 2, whole.y + (whole.height - height) / 2, width, height);

        let mut header = Page::new(width);
        write_outcome(&mut header, view, stats, canvas.appearance());
        let header_height = header.rows().len().min(9) as u16;
        canvas.page(Rect { height: header_height, ..area }, header.rows());

        let footer = Rect { y: area.bottom() - FOOTER_HEIGHT, height: FOOTER_HEIGHT, ..area };
        if let Some(stats) = stats
            && let Some((marked, sample)) = self.marked(stats)
        {
            let charts =
                Rect { y: area.y + header_height + 1, height: height - header_height - FOOTER_HEIGHT - 2, ..area };
            draw_charts(canvas, charts, view, stats, marked);
            let losses = loss_rows(canvas, view, sample);
            canvas.page(footer, &losses);
        }
        let options = self.options(state).into_iter().map(|option| Row::new().text(format!(" {}", option.label)));
        self.cursor.draw(canvas, Rect { x: footer.right() - OPTIONS_WIDTH, width: OPTIONS_WIDTH, ..footer }, options);
        canvas.hints(&[("↑↓", "choose"), ("Enter", "confirm"), ("←→", "read the charts by turn"), ("Esc", "back")]);
    }
}

fn write_outcome(page: &mut Page, view: &View, stats: Option<&BattleStats>, appearance: &Appearance) {
    // After a resignation between battles, the last battle's outcome is not the game's.
    let outcome = match stats {
        Some(stats) if view.resigned.is_none() => stats.outcome,
        _ => view.outcome,
    };
    let Some(outcome) = outcome else { return };
    banner::write(page, view, outcome, appearance);
    let result = Row::new().bold(format!("{}. ", words::result(view, outcome.winner, outcome.grade)), theme::ACCENT);
    page.extend(result.text(words::outcome_cause(view, outcome)).wrapped(page.width().into()));
    let statuses: Vec<ObjectiveStatus> = view.bonus_objectives(view.side()).map(|(.., status)| status).collect();
    if !statuses.is_empty() {
        let completed = statuses.iter().filter(|&&status| status == ObjectiveStatus::Completed).count();
        page.note(format!("You completed {completed} of {}.", words::count(statuses.len(), "bonus objective")));
    }
}

fn draw_charts(canvas: &mut Canvas, area: Rect, view: &View, stats: &BattleStats, marked: usize) {
    let label = |sample: &TurnStats| sample.turn.map_or("end".into(), |turn| turn.to_string());
    let labels: Vec<String> = stats.samples.iter().map(label).collect();
    let chart = |title, style, figure: fn(&SideStats) -> u64| {
        let points = stats.samples.iter().map(|sample| sample.sides.each_ref().map(figure)).collect();
        SideChart { title, points, labels: &labels, style, marked }
    };

    let mut charts = vec![chart("Strength", ChartStyle::Slopes, |side| side.strength)];
    let objectives = view.objectives().count() as u64;
    if objectives > 0 {
        charts.push(chart("Objectives", ChartStyle::Steps(objectives), |side| side.objectives));
    }
    let side_names = Side::BOTH.map(|side| words::side(view, side));
    charts.push(chart("Prestige", ChartStyle::Bars(side_names), |side| side.prestige));

    let gutter = if area.width >= 110 { 5 } else { 3 };
    let pitch = (area.width + gutter) / charts.len() as u16;
    for (index, chart) in (0..).zip(&charts) {
        chart.draw(canvas, Rect { x: area.x + index * pitch, width: pitch - gutter, ..area });
    }
}

/// The key to the charts, with each side's losses so far.
fn loss_rows(canvas: &Canvas, view: &View, sample: &TurnStats) -> Vec<Row> {
    let when = sample.turn.map_or("At the end".into(), |turn| format!("As turn {turn} opened"));
    let mut rows = vec![Row::new().faint(format!("{when:<19}Units lost  Their price"))];
    for side in Side::BOTH {
        let SideStats { units_lost, price_lost, .. } = sample.sides[side];
        let name = format!("{} {}", line_sample(canvas, side), fit(words::side(view, side), 15));
        let row = Row::new().coloured(name, theme::side_colours(side).text);
        rows.push(row.text(format!("{units_lost:>11}{price_lost:>13}")));
    }
    rows
}

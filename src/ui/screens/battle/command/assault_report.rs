//! How each assault stands or ended: its units, and its fighting hour by hour.

use super::assault::{AssaultScreen, available_units};
use super::assault_estimate::write_estimate;
use super::may_order;
use super::unit_picker::UnitPickerScreen;
use crate::content::schema::Window;
use crate::game::rules::command::{AssaultEstimate, Fraction, HexBattle, Hour, Lineup, Participant, SubCombat};
use crate::game::{Side, View};
use crate::grid::Hex;
use crate::ui::kit::action::Action;
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::theme::{self, ColourRole};
use crate::ui::kit::widgets::{ListCursor, Scroll};
use crate::ui::screens::battle::BattleTransition;
use crate::ui::screens::battle::state::BattleState;
use crate::ui::text::command::{chart, log};
use crate::ui::text::words::{self, thousands};
use crate::ui::{Canvas, Key, UiContext};

#[derive(Default)]
pub struct AssaultReportScreen {
    choice: ListCursor,
    scroll: Scroll,
}

/// The open battles, then those that have ended, the latest first.
fn battles(view: &View) -> impl Iterator<Item = &HexBattle> {
    view.battles().chain(view.finished_battles())
}

impl AssaultReportScreen {
    /// Opens on the latest battle for or from the hex, or else on the first. `None` if there has been no battle.
    pub fn near(view: &View, hex: Hex) -> Option<Self> {
        let here = |battle: &HexBattle| {
            battle.hex == hex || battle.participants.iter().any(|participant| participant.hex == hex)
        };
        let choice = ListCursor(battles(view).position(here).unwrap_or(0));
        battles(view).next().map(|_| Self { choice, ..Default::default() })
    }

    fn battle<'a>(&self, view: &'a View) -> Option<&'a HexBattle> {
        battles(view).nth(self.choice.0)
    }

    pub fn open_battle<'a>(&self, view: &'a View) -> Option<&'a HexBattle> {
        self.battle(view).filter(|battle| battle.verdict.is_none())
    }

    /// The chosen battle, if it is open and the player can give orders about it.
    fn commandable_battle<'a>(&self, view: &'a View) -> Option<&'a HexBattle> {
        if may_order(view) { self.open_battle(view) } else { None }
    }
}

fn write_situation(page: &mut Page, view: &View, battle: &HexBattle, estimate: Option<AssaultEstimate>) {
    let opening = match (battle.ambush, battle.opening.0 < 0) {
        (true, _) => ", ambushed",
        (false, true) => ", against a rugged defence",
        (false, false) => "",
    };
    let attacker = words::side(view, battle.attacker);
    let hours = words::count(battle.hours.len(), "hour");
    page.note(format!("Begun by {attacker} on turn {}{opening}. {hours} fought.", battle.began));
    match battle.verdict {
        Some(verdict) => {
            let colour = if battle.winner() == Some(view.side()) { theme::GOOD } else { theme::BAD };
            page.row(Row::new().bold(log::describe_ending(view, battle, verdict), colour));
        }
        None => {
            page.row(
                Row::new().bold(
                    words::capitalised(&log::describe_situation(view, battle, battle.situation())),
                    theme::ACCENT,
                ),
            );
            if let Some(it) = estimate {
                write_estimate(page, view, &Lineup::of_battle(view, battle), it);
            }
        }
    }
}

/// A side's units, each with its men, losses, suppression, morale and fatigue.
fn unit_table(mut page: Page, view: &View, battle: &HexBattle, side: Side) -> Page {
    let head = Row::new().bold(words::side(view, side), theme::side_colours(side).text);
    page.left_and_right(head, Row::new().faint("men lost sup mor fat"));
    let waited = |participant: &Participant| {
        battle
            .hours
            .last()
            .is_some_and(|hour| hour.units.iter().any(|entry| entry.unit == participant.unit && entry.waited))
    };
    let gauge = |share: Fraction, severity: i32| {
        Row::new().coloured(format!("{:>4}", share.percent()), severity_colour(severity))
    };
    let own = || battle.participants.iter().filter(|participant| participant.side == side);
    for participant in own() {
        let state = participant.condition;
        let figures = Row::new().text(format!("{:>5}", participant.men)).faint(format!("{:>5}", participant.lost));
        let figures = match (participant.present, participant.men) {
            (false, 0) => figures.coloured(format!("{:>12}", "destroyed"), theme::BAD),
            (false, _) => figures.faint(format!("{:>12}", "has left")),
            _ => (figures.then(gauge(state.suppression, state.suppression.percent())))
                .then(gauge(state.morale, 100 - state.morale.percent()))
                .then(gauge(state.fatigue, state.fatigue.percent())),
        };
        let title = fit(&format!("{}{}", if waited(participant) { "waiting: " } else { "" }, participant.title), 60);
        page.left_and_right(
            Row::new().coloured(
                title.trim_end(),
                if participant.present && !waited(participant) { theme::TEXT } else { theme::FAINT },
            ),
            figures,
        );
    }
    let men: u64 = battle.engaged(side).map(|participant| u64::from(participant.men)).sum();
    page.left_and_right(
        Row::new().faint("in all"),
        Row::new().bold(format!("{men:>5}{:>5}{:12}", battle.losses(side), ""), theme::TEXT),
    );
    page
}

/// The colour of a figure that is this many percent away from its best.
fn severity_colour(severity: i32) -> ColourRole {
    match severity {
        ..=0 => theme::FAINT,
        1..50 => theme::TEXT,
        50.. => theme::BAD,
    }
}

fn write_hour(page: &mut Page, battle: &HexBattle, number: usize, hour: &Hour, side: Side) {
    let attacking = battle.attacker == side;
    let [first, second] = hour.luck;
    let (situation, own, theirs) =
        if attacking { (hour.situation, first, second) } else { (Fraction(-hour.situation.0), second, first) };
    page.heading(&format!("Hour {number}: situation {:+}, luck {own} against {theirs}", situation.percent()));
    for fight in &hour.sub_combats {
        let [Some(initiator), Some(target)] = fight.units.map(|unit| battle.participant(unit)) else { continue };
        let colour = if fight.push.is_some() { theme::side_colours(initiator.side).text } else { theme::FAINT };
        page.wrap(describe_sub_combat(fight, initiator, target, initiator.side == battle.attacker), colour, "  ");
    }
}

fn describe_sub_combat(fight: &SubCombat, initiator: &Participant, target: &Participant, by_attacker: bool) -> String {
    let [sent, met] = fight.men.map(thousands);
    let [lost, killed] = fight.lost;
    let who = &initiator.title;
    let whom = &target.title;
    let gain = |push: Fraction| format!("{:+.1}", 100.0 * push.fraction());
    if initiator.is_gun {
        let result = fight.push.map_or("they stand it".into(), |push| format!("they give ground ({})", gain(push)));
        return format!("{who} shells {met} of {whom}, killing {killed}: {result}.");
    }
    let result = fight.push.map_or("held".into(), |push| format!("breaks in ({})", gain(push)));
    let verb = if by_attacker { "attacks" } else { "counterattacks" };
    format!("{who} {verb} {whom}, {sent} v {met}: {result}; kills {killed}, loses {lost}.")
}

impl Screen<BattleState> for AssaultReportScreen {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, context: &UiContext) -> BattleTransition {
        let view = &state.view;
        if matches!(key, Key::Esc | Key::Enter) || context.keymap.action(key) == Some(Action::Battles) {
            return Transition::close();
        }
        match (key, self.commandable_battle(view)) {
            (Key::Char('w'), Some(battle)) => return Transition::replace(UnitPickerScreen::withdrawal(view, battle)),
            (Key::Char('r'), Some(battle)) if !available_units(view, battle.hex).is_empty() => {
                return Transition::replace(AssaultScreen::new(view, battle.hex, &[]));
            }
            (Key::Left | Key::Right, _) => {
                self.choice.cycle(key, battles(view).count());
                self.scroll = Scroll::default();
            }
            _ => {
                self.scroll.handle_key(key);
            }
        }
        Transition::stay()
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        let view = &state.view;
        let estimate = state.estimator.estimate();
        let Some(battle) = self.battle(view) else { return };
        let count = battles(view).count();
        let which = if count > 1 { format!(" ({} of {count})", self.choice.0 + 1) } else { String::new() };
        let title = format!("Battle for {}{which}", words::place(view, battle.hex));
        let rows = if canvas.area().height >= 36 { 5 } else { 3 };
        self.scroll.draw(canvas, &title, |page| {
            write_situation(page, view, battle, estimate);
            chart::write(page, view, battle, rows);
            let columns = [view.side(), view.side().enemy()].map(|side| unit_table(page.column(2), view, battle, side));
            page.columns(&columns);
            page.note("sup, mor, fat: suppression, morale and fatigue, out of 100.");
            for (index, hour) in battle.hours.iter().enumerate().rev() {
                write_hour(page, battle, index + 1, hour, view.side());
            }
        });
        let open = self.commandable_battle(view);
        let mut hints = Vec::new();
        if count > 1 {
            hints.push(("←→", "other battles"));
        }
        hints.push(("↑↓", "hour by hour"));
        if let Some(battle) = open {
            if !available_units(view, battle.hex).is_empty() {
                hints.push(("r", "reserves"));
            }
            hints.push(("w", "withdraw"));
        }
        hints.push(("Enter", "to the map"));
        canvas.hints(&hints);
    }

    fn window(&self) -> Option<Window> {
        Some(Window::Battle)
    }
}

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
    cursor: ListCursor,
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
        let cursor = ListCursor(battles(view).position(here).unwrap_or(0));
        let has_battles = battles(view).next().is_some();
        has_battles.then(|| Self { cursor, ..Default::default() })
    }

    fn battle<'a>(&self, view: &'a View) -> Option<&'a HexBattle> {
        battles(view).nth(self.cursor.0)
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
            let situation = log::describe_situation(view, battle, battle.situation());
            page.row(Row::new().bold(words::capitalised(&situation), theme::ACCENT));
            if let Some(estimate) = estimate {
                write_estimate(page, view, &Lineup::of_battle(view, battle), estimate);
            }
        }
    }
}

/// A side's units, each with its men, losses, suppression, morale and fatigue.
fn unit_table(mut page: Page, view: &View, battle: &HexBattle, side: Side) -> Page {
    let head = Row::new().bold(words::side(view, side), theme::side_colours(side).text);
    page.left_and_right(head, Row::new().faint("men lost sup mor fat"));
    for participant in battle.participants.iter().filter(|participant| participant.side == side) {
        page.left_and_right(participant_title(battle, participant), participant_figures(participant));
    }
    let men: u64 = battle.engaged(side).map(|participant| u64::from(participant.men)).sum();
    let totals = format!("{men:>5}{:>5}{:12}", battle.losses(side), "");
    page.left_and_right(Row::new().faint("in all"), Row::new().bold(totals, theme::TEXT));
    page
}

/// A unit's name. It is faint if the unit has left the battle, or waited during the last hour.
fn participant_title(battle: &HexBattle, participant: &Participant) -> Row {
    let waited_in = |hour: &Hour| hour.units.iter().any(|entry| entry.unit == participant.unit && entry.waited);
    let is_waiting = battle.hours.last().is_some_and(|hour| waited_in(hour));
    let prefix = if is_waiting { "waiting: " } else { "" };
    let title = fit(&format!("{prefix}{}", participant.title), 60);
    let colour = if participant.present && !is_waiting { theme::TEXT } else { theme::FAINT };
    Row::new().coloured(title.trim_end(), colour)
}

fn participant_figures(participant: &Participant) -> Row {
    let row = Row::new().text(format!("{:>5}", participant.men)).faint(format!("{:>5}", participant.lost));
    if !participant.present && participant.men == 0 {
        return row.coloured(format!("{:>12}", "destroyed"), theme::BAD);
    }
    if !participant.present {
        return row.faint(format!("{:>12}", "has left"));
    }
    let suppression = participant.condition.suppression.percent();
    let morale = participant.condition.morale.percent();
    let fatigue = participant.condition.fatigue.percent();
    row.coloured(format!("{suppression:>4}"), severity_colour(suppression))
        .coloured(format!("{morale:>4}"), severity_colour(100 - morale))
        .coloured(format!("{fatigue:>4}"), severity_colour(fatigue))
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
                self.cursor.cycle(key, battles(view).count());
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
        let which = if count > 1 { format!(" ({} of {count})", self.cursor.0 + 1) } else { String::new() };
        let title = format!("Battle for {}{which}", words::place(view, battle.hex));
        let rows = if canvas.area().height >= 36 { 5 } else { 3 };
        self.scroll.draw(canvas, &title, |page| {
            write_situation(page, view, battle, estimate);
            chart::write(page, view, battle, rows);
            // Side by side in a narrow window, the tables would leave no room for the names.
            let count = if page.width() >= 100 { 2 } else { 1 };
            let tables =
                [view.side(), view.side().enemy()].map(|side| unit_table(page.column(count), view, battle, side));
            for side_by_side in tables.chunks(count.into()) {
                page.columns(side_by_side);
            }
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

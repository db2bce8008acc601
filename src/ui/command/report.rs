//! The battle screen: how each battle stands or ended, its units, and its sub-combats in plain words.

use super::assault::write_estimate;
use super::{Assault, Pick, Reply, Sheet, chart, may_order, news, reserves, thousands};
use crate::game::command::{Battle, Estimate, Hour, Lineup, Participant, Share, SubCombat};
use crate::game::{Side, View};
use crate::grid::Hex;
use crate::ui::keymap::Action;
use crate::ui::page::{Page, Row, fit};
use crate::ui::widgets::{Choice, Scroll};
use crate::ui::{Key, Screen, theme, words};

#[derive(Default)]
pub struct Report {
    choice: Choice,
    scroll: Scroll,
}

/// The open battles, then those that have ended, the latest first.
fn battles(view: &View) -> impl Iterator<Item = &Battle> {
    view.battles().chain(view.finished_battles())
}

impl Report {
    /// Opens on the latest battle for or from the hex, or else on the first. `None` if there has been no battle.
    pub fn near(view: &View, hex: Hex) -> Option<Self> {
        let here = |battle: &Battle| battle.hex == hex || battle.participants.iter().any(|one| one.hex == hex);
        let choice = Choice(battles(view).position(here).unwrap_or(0));
        battles(view).next().map(|_| Self { choice, ..Default::default() })
    }

    fn battle<'a>(&self, view: &'a View) -> Option<&'a Battle> {
        battles(view).nth(self.choice.0)
    }

    pub(super) fn open_battle<'a>(&self, view: &'a View) -> Option<&'a Battle> {
        self.battle(view).filter(|battle| battle.verdict.is_none())
    }

    pub(super) fn answer(mut self, key: Key, view: &View) -> Reply {
        match (key, self.open_battle(view).filter(|_| may_order(view))) {
            (Key::Esc | Key::Enter, _) => return Reply::default(),
            _ if Action::of(key) == Some(Action::Battles) => return Reply::default(),
            (Key::Char('w'), Some(battle)) => return Sheet::Pick(Pick::withdrawal(view, battle)).into(),
            (Key::Char('r'), Some(battle)) if !reserves(view, battle.hex).is_empty() => {
                return Sheet::Assault(Assault::new(view, battle.hex, &[])).into();
            }
            _ if self.choice.turn(key, battles(view).count()) => self.scroll = Scroll::default(),
            _ => _ = self.scroll.steer(key),
        }
        Sheet::Report(self).into()
    }

    pub(super) fn draw(&mut self, screen: &mut Screen, view: &View, estimate: Option<Estimate>) {
        let (Some(battle), count) = (self.battle(view), battles(view).count()) else { return };
        let which = if count > 1 { format!(" ({} of {count})", self.choice.0 + 1) } else { String::new() };
        let title = format!("Battle for {}{which}", words::place(view, battle.hex));
        let rows = if screen.area().height >= 36 { 5 } else { 3 };
        self.scroll.draw(screen, &title, |page| {
            write_standing(page, view, battle, estimate);
            chart::write(page, view, battle, rows);
            let columns = [view.side(), view.side().enemy()].map(|side| roll(page.column(2), view, battle, side));
            page.columns(&columns);
            page.note("sup, mor, fat: suppression, morale and fatigue, out of 100.");
            battle
                .hours
                .iter()
                .enumerate()
                .rev()
                .for_each(|(index, hour)| write_hour(page, battle, index + 1, hour, view.side()));
        });
        let open = self.open_battle(view).filter(|_| may_order(view));
        let hints = [
            (count > 1).then_some(("←→", "other battles")),
            Some(("↑↓", "hour by hour")),
            open.filter(|battle| !reserves(view, battle.hex).is_empty()).map(|_| ("r", "reserves")),
            open.map(|_| ("w", "withdraw")),
            Some(("Enter", "to the map")),
        ];
        screen.hints(&hints.into_iter().flatten().collect::<Vec<_>>());
    }
}

fn write_standing(page: &mut Page, view: &View, battle: &Battle, estimate: Option<Estimate>) {
    let opening = match (battle.ambush, battle.opening.0 < 0) {
        (true, _) => ", ambushed",
        (false, true) => ", against a rugged defence",
        (false, false) => "",
    };
    let (attacker, hours) = (words::side(view, battle.attacker), words::count(battle.hours.len(), "hour"));
    page.note(format!("Begun by {attacker} on turn {}{opening}. {hours} fought.", battle.began));
    match battle.verdict {
        Some(verdict) => {
            let ink = if battle.winner() == Some(view.side()) { theme::GOOD } else { theme::BAD };
            page.row(Row::new().bold(news::ending(view, battle, verdict), ink));
        }
        None => {
            page.row(Row::new().bold(words::capital(&news::fortunes(view, battle, battle.situation())), theme::ACCENT));
            estimate.into_iter().for_each(|it| write_estimate(page, view, &Lineup::of_battle(view, battle), it));
        }
    }
}

/// A side's units, each with its men, losses, suppression, morale and fatigue.
fn roll(mut page: Page, view: &View, battle: &Battle, side: Side) -> Page {
    let head = Row::new().bold(words::side(view, side), theme::livery(side).text);
    page.ends(head, Row::new().faint("men lost sup mor fat"));
    let waited = |one: &Participant| {
        battle.hours.last().is_some_and(|hour| hour.units.iter().any(|it| it.unit == one.unit && it.waited))
    };
    let gauge = |share: Share, ill: i32| {
        Row::new().ink(
            format!("{:>4}", share.percent()),
            [theme::FAINT, theme::TEXT, theme::BAD][usize::from(ill > 0) + usize::from(ill >= 50)],
        )
    };
    let own = || battle.participants.iter().filter(|one| one.side == side);
    for one in own() {
        let (state, figures) =
            (one.condition, Row::new().text(format!("{:>5}", one.men)).faint(format!("{:>5}", one.lost)));
        let figures = match (one.present, one.men) {
            (false, 0) => figures.ink(format!("{:>12}", "destroyed"), theme::BAD),
            (false, _) => figures.faint(format!("{:>12}", "has left")),
            _ => (figures.then(gauge(state.suppression, state.suppression.percent())))
                .then(gauge(state.morale, 100 - state.morale.percent()))
                .then(gauge(state.fatigue, state.fatigue.percent())),
        };
        let title = fit(&format!("{}{}", if waited(one) { "waiting: " } else { "" }, one.title), 60);
        page.ends(
            Row::new().ink(title.trim_end(), if one.present && !waited(one) { theme::TEXT } else { theme::FAINT }),
            figures,
        );
    }
    let men: u64 = battle.engaged(side).map(|one| u64::from(one.men)).sum();
    page.ends(
        Row::new().faint("in all"),
        Row::new().bold(format!("{men:>5}{:>5}{:12}", battle.losses(side), ""), theme::TEXT),
    );
    page
}

fn write_hour(page: &mut Page, battle: &Battle, number: usize, hour: &Hour, side: Side) {
    let (attacking, [first, second]) = (battle.attacker == side, hour.luck);
    let (situation, own, theirs) =
        if attacking { (hour.situation, first, second) } else { (Share(-hour.situation.0), second, first) };
    page.heading(&format!("Hour {number}: situation {:+}, luck {own} against {theirs}", situation.percent()));
    for fight in &hour.sub_combats {
        let [Some(initiator), Some(target)] = fight.units.map(|unit| battle.participant(unit)) else { continue };
        let ink = if fight.push.is_some() { theme::livery(initiator.side).text } else { theme::FAINT };
        page.wrap(tell(fight, initiator, target, initiator.side == battle.attacker), ink, "  ");
    }
}

fn tell(fight: &SubCombat, initiator: &Participant, target: &Participant, by_attacker: bool) -> String {
    let ([sent, met], [lost, killed]) = (fight.men.map(thousands), fight.lost);
    let (who, whom) = (&initiator.title, &target.title);
    let gain = |push: Share| format!("{:+.1}", 100.0 * push.fraction());
    if initiator.is_gun {
        let result = fight.push.map_or("they stand it".into(), |push| format!("they give ground ({})", gain(push)));
        return format!("{who} shells {met} of {whom}, killing {killed}: {result}.");
    }
    let result = fight.push.map_or("held".into(), |push| format!("breaks in ({})", gain(push)));
    let verb = if by_attacker { "attacks" } else { "counterattacks" };
    format!("{who} {verb} {whom}, {sent} v {met}: {result}; kills {killed}, loses {lost}.")
}

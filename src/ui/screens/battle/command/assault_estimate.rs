//! An assault's estimate in words, for its screen, its report and the side panel.

use super::estimator::TRIALS;
use crate::content::schema::DefenceOrder;
use crate::game::rules::command::{self, AssaultEstimate, Lineup};
use crate::game::rules::logistics;
use crate::game::{Unit, View};
use crate::grid::Hex;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::theme;
use crate::ui::text::command::men_of;
use crate::ui::text::words::{self, thousands};

/// The chance that the viewer's side wins, with its margin of error.
fn win_chance(view: &View, lineup: &Lineup, estimate: AssaultEstimate) -> Row {
    let is_attacking = lineup.attacker == view.side();
    let chance = if is_attacking { estimate.win_chance() } else { 1.0 - estimate.win_chance() };
    let colour = match chance {
        0.7.. => theme::GOOD,
        0.4.. => theme::ACCENT,
        _ => theme::BAD,
    };
    let margin = (100.0 * estimate.margin()).ceil();
    Row::new().bold(format!("{:.0}%", 100.0 * chance), colour).faint(format!(" ±{margin:.0}"))
}

/// The men that each side can expect to lose, the viewer's first.
fn expected_losses(view: &View, lineup: &Lineup, estimate: AssaultEstimate) -> [u64; 2] {
    let [attackers, defenders] = estimate.losses().map(|men| men.round() as u64);
    if lineup.attacker == view.side() { [attackers, defenders] } else { [defenders, attackers] }
}

fn goal(view: &View, lineup: &Lineup) -> &'static str {
    if lineup.attacker == view.side() { "take it" } else { "hold it" }
}

pub(super) fn write_estimate(page: &mut Page, view: &View, lineup: &Lineup, estimate: AssaultEstimate) {
    if estimate.trials == 0 {
        return page.note("Fighting trial battles...");
    }
    let chance = win_chance(view, lineup, estimate);
    let [own, theirs] = expected_losses(view, lineup, estimate);
    let mut headline = chance.text(format!(" to {}", goal(view, lineup)));
    if estimate.carried_at_once > 0 {
        headline = headline
            .faint(format!("; {:.0}% that it falls within a turn", 100.0 * estimate.share(estimate.carried_at_once)));
    }
    let count = if estimate.trials < TRIALS { format!("{} of {TRIALS}", estimate.trials) } else { TRIALS.to_string() };
    page.left_and_right(headline, Row::new().faint(format!("{count} trials")));
    let turns = estimate.hours().round() / f64::from(view.rules().command.battle.hours_per_turn);
    let hours = words::count(estimate.hours().round() as usize, if lineup.hours > 0 { "more hour" } else { "hour" });
    let turns = words::count(turns.ceil() as usize, "turn");
    let own = thousands(own);
    let theirs = thousands(theirs);
    page.text(format!("About {hours}, or {turns}. You lose about {own} men, the enemy {theirs}."));
}

/// The estimate, for the side panel.
pub fn write_assault_brief(page: &mut Page, view: &View, lineup: &Lineup, estimate: Option<AssaultEstimate>) {
    let sides = [view.side(), view.side().enemy()];
    let versus = |pair: [String; 2]| pair.join(" v ");
    page.rule("Assault");
    page.pair("men", versus(sides.map(|side| thousands(men_of(view, lineup.of(side))))));
    if let Some(arms) = mean_arms(view, lineup) {
        page.pair("arms", versus(arms.map(|percent| format!("{percent}%"))));
    }
    page.pair("penalty", versus(sides.map(|side| lineup.hierarchy(view, side).mean_penalty().to_string())));
    if let Some(estimate) = estimate.filter(|estimate| estimate.trials > 0) {
        let chance = win_chance(view, lineup, estimate);
        let losses = expected_losses(view, lineup, estimate);
        page.left_and_right(Row::new().faint(goal(view, lineup)), chance);
        page.pair("hours", format!("{:.0}", estimate.hours()));
        page.pair("losses", versus(losses.map(thousands)));
    }
}

/// The arms of the two sides' front lines against each other, the viewer's first. Each pair of units counts by its men.
fn mean_arms(view: &View, lineup: &Lineup) -> Option<[u64; 2]> {
    let in_line = |unit: &&Unit| !command::is_gun(unit) || unit.hex() == Some(lineup.hex);
    let [attackers, defenders] = &lineup.units;
    let mut sums = [0; 2];
    let mut total_weight = 0;
    for attacker in attackers.iter().filter(in_line) {
        for defender in defenders.iter().filter(in_line) {
            let weight = u64::from(command::men(view, attacker)) * u64::from(command::men(view, defender));
            for (sum, arms) in sums.iter_mut().zip(lineup.arms(view, attacker, defender)) {
                *sum += weight * arms as u64;
            }
            total_weight += weight;
        }
    }
    if lineup.attacker != view.side() {
        sums.reverse();
    }
    Some([sums[0].checked_div(total_weight)?, sums[1].checked_div(total_weight)?])
}

fn describe_arms(view: &View, lineup: &Lineup) -> Option<String> {
    let [own, theirs] = mean_arms(view, lineup)?;
    Some(format!("Arms {own}% against their {theirs}%."))
}

/// What will weigh on the assault, and what the estimate leaves out.
pub fn write_circumstances(page: &mut Page, view: &View, lineup: &Lineup) {
    let [attackers, defenders] = &lineup.units;
    let own = lineup.of(view.side());
    let enemies = lineup.of(view.side().enemy());
    let mut notes = Vec::new();

    let engaged = own.len() - lineup.joining.len();
    if engaged > 0 {
        notes.push(format!("Counts your {} in it already.", words::count(engaged, "unit")));
    }
    let on_hex = defenders.iter().filter(|unit| unit.hex() == Some(lineup.hex));
    if let Some(level @ 1..) = on_hex.map(|unit| unit.entrenchment.level).max() {
        notes.push(format!("Dug in {level}."));
    }
    notes.extend(describe_arms(view, lineup));
    match lineup.defence_order(view) {
        DefenceOrder::Hold => notes.push("The defenders hold at all costs.".into()),
        DefenceOrder::Delay => notes.push("The defenders delay, and may leave.".into()),
        DefenceOrder::Normal | DefenceOrder::Reserve => {}
    }
    if lineup.rugged_chance > 0 {
        notes.push(format!("Rugged defence {}%.", lineup.rugged_chance));
    }
    let is_crowded = |&from: &Hex| {
        let troops = attackers.iter().filter(|unit| unit.hex() == Some(from) && !command::is_gun(unit));
        men_of(view, troops) > lineup.frontage(view, from).into()
    };
    if let Some(from) = view.size().within(lineup.hex, 1).find(is_crowded) {
        notes.push(format!("Only {} men at a time can attack from {from}.", thousands(lineup.frontage(view, from))));
    }

    let mut note_count = |units: &[Unit], text: &str, test: &dyn Fn(&Unit) -> bool| {
        let count = units.iter().filter(|unit| test(unit)).count();
        if count > 0 {
            notes.push(format!("{count} {text}."));
        }
    };
    note_count(defenders, "trapped if it falls", &|unit| {
        unit.hex() == Some(lineup.hex) && lineup.is_trapped(view, unit)
    });
    note_count(own, "of yours out of ammunition", &|unit| unit.stocks.ammo == 0);
    note_count(own, "of yours hungry", &|unit| logistics::is_hungry(view, unit));
    note_count(own, "of yours tired", &|unit| view.unit_condition(unit.id).fatigue.percent() >= 25);
    note_count(enemies, "of theirs isolated", &|unit| logistics::isolated_since(view, unit).is_some());
    note_count(enemies, "of theirs hungry", &|unit| logistics::is_hungry(view, unit));
    note_count(enemies, "of theirs out of ammunition", &|unit| unit.stocks.ammo == 0);

    if !notes.is_empty() {
        page.wrap(notes.join(" "), theme::ACCENT, "");
    }
    page.note("This leaves out unseen units, and any later reserves, supplies or attrition.");
}

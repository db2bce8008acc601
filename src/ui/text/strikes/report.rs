//! The full report of a strike, as the strike screen and the newspaper both print it.

use super::{StrikeSummary, cell, chart};
use crate::game::View;
use crate::game::rules::strikes::{StrikeForce, StrikeRole};
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::theme;
use crate::ui::text::words;

const NAME_WIDTH: usize = 32;

pub fn title(summary: &StrikeSummary) -> String {
    format!("Strike on {} by {}", summary.target, summary.attacker())
}

pub fn write(page: &mut Page, view: &View, summary: &StrikeSummary) {
    let strike = &summary.strike;

    page.wrap(summary.result(view), if summary.is_good_news(view) { theme::GOOD } else { theme::BAD }, "");
    let fined = summary.fine.0 > 0 && strike.side == view.side();
    let fine = fined.then(|| format!("They cost us {} prestige.", summary.fine));
    let sentences: Vec<String> = summary.ending().into_iter().chain(summary.casualties()).chain(fine).collect();
    page.text(if sentences.is_empty() { "Nobody was hurt.".into() } else { sentences.join(" ") });
    page.gap();
    chart::write(page, strike);

    page.gap();
    let heads = ["engaged", "lost", "shots", "hits"].map(|head| format!("{head:>7}")).concat();
    page.row(Row::new().pad_to(NAME_WIDTH - 2).faint(heads).faint("  ammunition"));
    for (force, name) in strike.forces.iter().zip(&summary.names) {
        write_force(page, view, summary, force, name);
    }
    let catalog = &view.scenario.catalog;
    let absent = strike.absent.iter().filter_map(|id| catalog.nation_named(id.as_str()));
    let absent: Vec<String> = absent.map(|nation| words::nation(view, nation).to_owned()).collect();
    if !absent.is_empty() {
        page.note(format!("{} had a wing in range, and did not send it.", words::list(absent)));
    }
}

fn write_force(page: &mut Page, view: &View, summary: &StrikeSummary, force: &StrikeForce, name: &str) {
    let weapon_catalog = &view.scenario.catalog.weapon_catalog;
    let striker = summary.strike.side;
    let side = if force.part == StrikeRole::Attacker { striker } else { striker.enemy() };
    let nation =
        view.scenario.catalog.nation_named(force.nation.as_str()).map_or("", |nation| words::nation(view, nation));
    let part = match force.part {
        StrikeRole::Attacker => "attacking",
        StrikeRole::Target => "the target",
        StrikeRole::Garrison => "on guard",
        StrikeRole::Cover => "covering",
        StrikeRole::Wing => "scrambled",
        StrikeRole::Ally => "allied wing",
    };
    let loss = (force.loss.0 > 0).then(|| format!("-{}%", force.loss.0.div_ceil(100)));
    let hurt = Some(force.casualties.military()).filter(|toll| toll.total() > 0).map(super::casualties);
    page.left_and_right(
        Row::new().bold(name, theme::side_colours(side).text).faint(format!("  {nation}, {part}")),
        Row::new().text(loss.into_iter().chain(hurt).collect::<Vec<_>>().join(", ")),
    );
    for fire in &force.weapons {
        let cells = [fire.count, fire.lost, fire.shots, fire.hits];
        let cells = cells.map(|figure| cell(figure, 7)).concat();
        let rounds = match weapon_catalog.weapons.get(&fire.weapon) {
            _ if fire.idle => "took no part".into(),
            Some(weapon) if fire.spent > 0 => {
                format!("{} {}", words::thousands(fire.spent), weapon_catalog.ammunition_name(&weapon.ammunition))
            }
            _ => String::new(),
        };
        let row = Row::new()
            .text(fit(&format!("  {}", weapon_catalog.weapon_name(&fire.weapon)), NAME_WIDTH - 2))
            .text(cells);
        let room = usize::from(page.width()).saturating_sub(NAME_WIDTH + 28);
        page.row(row.faint(format!("  {}", fit(&rounds, room))));
    }
}

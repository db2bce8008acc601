//! The full report of a strike, as the strike screen and the newspaper both print it.

use super::{Dispatch, cell, chart};
use crate::game::View;
use crate::game::strikes::{Force, Part};
use crate::ui::page::{Page, Row, fit};
use crate::ui::{theme, words};

const NAME: usize = 32;

pub fn title(dispatch: &Dispatch) -> String {
    format!("Strike on {} by {}", dispatch.target, dispatch.attacker())
}

pub fn write(page: &mut Page, view: &View, dispatch: &Dispatch) {
    let strike = &dispatch.strike;

    page.wrap(dispatch.result(view), if dispatch.pleases(view) { theme::GOOD } else { theme::BAD }, "");
    let fined = dispatch.fine.0 > 0 && strike.side == view.side();
    let fine = fined.then(|| format!("They cost us {} prestige.", dispatch.fine));
    let sentences: Vec<String> = dispatch.ending().into_iter().chain(dispatch.casualties()).chain(fine).collect();
    page.text(if sentences.is_empty() { "Nobody was hurt.".into() } else { sentences.join(" ") });
    page.gap();
    chart::write(page, strike);

    page.gap();
    let heads = ["engaged", "lost", "shots", "hits"].map(|head| format!("{head:>7}")).concat();
    page.row(Row::new().tab(NAME - 2).faint(heads).faint("  ammunition"));
    for (force, name) in strike.forces.iter().zip(&dispatch.names) {
        write_force(page, view, dispatch, (force, name));
    }
    let catalog = &view.scenario.catalog;
    let absent = strike.absent.iter().filter_map(|id| catalog.nation_named(id.as_str()));
    let absent: Vec<String> = absent.map(|nation| words::nation(view, nation).to_owned()).collect();
    if !absent.is_empty() {
        page.note(format!("{} had a wing in range, and did not send it.", words::list(absent)));
    }
}

fn write_force(page: &mut Page, view: &View, dispatch: &Dispatch, (force, name): (&Force, &String)) {
    let (armoury, striker) = (&view.scenario.catalog.armoury, dispatch.strike.side);
    let side = if force.part == Part::Attacker { striker } else { striker.enemy() };
    let nation = view.scenario.catalog.nation_named(force.nation.as_str()).map_or("", |it| words::nation(view, it));
    let part = match force.part {
        Part::Attacker => "attacking",
        Part::Target => "the target",
        Part::Garrison => "on guard",
        Part::Cover => "covering",
        Part::Wing => "scrambled",
        Part::Ally => "allied wing",
    };
    let loss = (force.loss.0 > 0).then(|| format!("-{}%", force.loss.0.div_ceil(100)));
    let hurt = Some(force.casualties.military()).filter(|toll| toll.total() > 0).map(super::toll);
    page.ends(
        Row::new().bold(name, theme::livery(side).text).faint(format!("  {nation}, {part}")),
        Row::new().text(loss.into_iter().chain(hurt).collect::<Vec<_>>().join(", ")),
    );
    for fire in &force.weapons {
        let cells = [fire.count, fire.lost, fire.shots, fire.hits];
        let cells = cells.map(|it| cell(it, 7)).concat();
        let rounds = match armoury.weapons.get(&fire.weapon) {
            _ if fire.idle => "took no part".into(),
            Some(weapon) if fire.spent > 0 => {
                format!("{} {}", words::thousands(fire.spent), armoury.ammunition_name(&weapon.ammunition))
            }
            _ => String::new(),
        };
        let row = Row::new().text(fit(&format!("  {}", armoury.weapon_name(&fire.weapon)), NAME - 2)).text(cells);
        page.row(row.faint(format!("  {}", fit(&rounds, usize::from(page.width()).saturating_sub(NAME + 28)))));
    }
}

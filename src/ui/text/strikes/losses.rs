//! The losses screen: each nation's record.

use std::collections::BTreeMap;

use super::cell;
use crate::content::schema::Id;
use crate::game::rules::strikes::{self, EquipmentTally, NationRecord};
use crate::game::{Fate, LostUnit, Side, View};
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::theme;
use crate::ui::text::words;

fn cells<const N: usize>(numbers: [u64; N], width: usize) -> String {
    numbers.map(|number| cell(number, width)).concat()
}

pub fn write(page: &mut Page, view: &View) {
    let sides = [view.side(), view.side().enemy()];
    page.row(Row::new().pad_to(16).faint("── soldiers ──  ── officers ──  ─ civilians ──"));
    let heads = ["dead", "wounded", "dead", "wounded", "dead", "wounded", "taken", "units"];
    let headings = heads.map(|head| format!("{head:>8}")).concat();
    page.row(Row::new().pad_to(14).faint(headings));
    for side in sides {
        for (nation, record) in view.records(side) {
            let toll = record.casualties;
            let [soldiers, officers, civilians] = [toll.soldiers, toll.officers, toll.civilians];
            let numbers = [
                soldiers.dead,
                soldiers.wounded,
                officers.dead,
                officers.wounded,
                civilians.dead,
                civilians.wounded,
                toll.prisoners,
                record.units_lost,
            ];
            let name = Row::new().bold(fit(words::nation(view, nation), 14), theme::side_colours(side).text);
            page.row(name.text(cells(numbers.map(u64::from), 8)));
        }
    }
    if !view.knows(sides[1]) {
        page.note("The enemy's figures are only those that we have seen.");
    }
    for side in sides {
        write_units(page, view, side);
        for (nation, record) in view.records(side) {
            if record.weapons.is_empty() && record.ammunition.is_empty() {
                continue;
            }
            let federated = view.knows(side) && view.scenario.side(side).nations.len() > 1;
            let pledge = federated.then(|| format!(", pledging {}%", strikes::pledge(view, nation)));
            page.heading(&format!("{}{}", words::nation(view, nation), pledge.unwrap_or_default()));
            write_stocks(page, view, &record, view.knows(side));
        }
    }
}

fn write_units(page: &mut Page, view: &View, side: Side) {
    let lost: Vec<&LostUnit> = view
        .losses
        .iter()
        .filter(|loss| loss.side == side && loss.fate.is_loss() && loss.fate != Fate::Disbanded)
        .collect();
    if !lost.is_empty() {
        page.heading(&format!("Units lost: {}", words::side(view, side)));
    }
    for loss in lost {
        let when = Row::new().faint(format!("turn {:<4}", loss.turn.0));
        let what = if *loss.title == *loss.kind.name {
            loss.title.to_string()
        } else {
            format!("{} ({})", loss.title, loss.kind.name)
        };
        let how = match (loss.fate, &loss.killer) {
            (Fate::Surrendered, Some(killer)) => format!("surrendered to {}", killer.title),
            (Fate::Surrendered, None) => "surrendered".into(),
            (Fate::Crashed, _) => "crashed".into(),
            (_, Some(killer)) => format!("destroyed by {}", killer.title),
            (_, None) => "destroyed".into(),
        };
        page.labelled(when, format!("{what}, {how}"), theme::TEXT);
    }
}

/// Weapons beside ammunition. What the enemy still holds is not known.
fn write_stocks(page: &mut Page, view: &View, record: &NationRecord, known: bool) {
    let weapon_catalog = &view.scenario.catalog.weapon_catalog;
    let held = |tally: &EquipmentTally| tally.issued.saturating_sub(tally.spent + tally.lost + tally.withdrawn);
    let table = |head: &str,
                 heads: &str,
                 tallies: &BTreeMap<Id, EquipmentTally>,
                 line: &dyn Fn(&Id, &EquipmentTally) -> (String, String)| {
        let mut column = page.column(2);
        column.left_and_right(Row::new().faint(head), Row::new().faint(heads));
        for (id, tally) in tallies.iter().filter(|(_, tally)| **tally != EquipmentTally::default()) {
            let (name, numbers) = line(id, tally);
            column.left_and_right(Row::new().text(name), Row::new().text(numbers));
        }
        column
    };
    let weapon_line = |id: &Id, tally: &EquipmentTally| {
        let numbers = if known { cells([tally.lost, held(tally)], 7) } else { cells([tally.lost], 7) };
        (weapon_catalog.weapon_name(id).into(), numbers)
    };
    let ammunition_line = |id: &Id, tally: &EquipmentTally| {
        let numbers = if known { cells([tally.spent, tally.lost, held(tally)], 7) } else { cells([tally.spent], 7) };
        (weapon_catalog.ammunition_name(id).into(), numbers)
    };
    let weapon_headings = if known { "lost   held" } else { "lost" };
    let ammunition_headings = if known { "spent   lost   held" } else { "spent" };
    let weapons = table("Weapons", weapon_headings, &record.weapons, &weapon_line);
    let rounds = table("Ammunition", ammunition_headings, &record.ammunition, &ammunition_line);
    page.columns(&[weapons, rounds]);
}

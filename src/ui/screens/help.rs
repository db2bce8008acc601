//! The keys, and how to read the map.

use strum::VariantArray;

use super::reference;
use crate::content::schema::Class;
use crate::ui::kit::action::GROUPS;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::theme::{self, Tint};
use crate::ui::kit::widgets::Scroll;
use crate::ui::text::words::{self, ClassNames};
use crate::ui::{Canvas, Keymap, map};

fn entry(page: &mut Page, key: &str, meaning: &str) {
    page.row(Row::new().coloured(key, theme::ACCENT).text(" ").pad_to(6).text(meaning));
}

fn legend(page: &mut Page, halves: [&[(&str, &str)]; 2]) {
    let column = |marks: &[(&str, &str)]| {
        let mut column = page.column(2);
        for (mark, meaning) in marks {
            entry(&mut column, mark, meaning);
        }
        column
    };
    let columns = halves.map(column);
    page.columns(&columns);
}

pub fn draw(canvas: &mut Canvas, scroll: &mut Scroll) {
    let keymap = canvas.keymap();
    scroll.draw(canvas, "Help", |page| write(page, keymap));
    reference::draw_hints(canvas);
}

fn write(page: &mut Page, keymap: &Keymap) {
    page.text("Enter on a unit selects it; Enter on a lit hex moves it, and on an enemy attacks. The game saves itself after every order.");
    page.gap();
    let mut columns = [page.column(2), page.column(2)];
    for &(heading, bindings) in GROUPS {
        let column = &mut columns[usize::from(columns[1].rows().len() < columns[0].rows().len())];
        column.heading(heading);
        for binding in bindings {
            entry(column, &keymap.key_name(binding.action), binding.meaning);
        }
    }
    let column = &mut columns[usize::from(columns[1].rows().len() < columns[0].rows().len())];
    column.heading("On any screen");
    for (key, meaning) in [
        ("click", "point; again, confirm"),
        ("drag", "move the map; also the wheel"),
        ("F3", "classes as letters or icons"),
        ("^L", "draw the screen afresh"),
        ("^Z", "suspend"),
        ("^C", "leave, with the game saved"),
    ] {
        entry(column, key, meaning);
    }
    page.columns(&columns);

    page.heading("Reading a counter");
    page.text("Class and strength; at close zoom also * for stars of experience and e3 for entrenchment. A dull counter in lower case has nothing left to do.");
    page.gap();
    let marks = [
        ("^", "an aircraft"),
        ("=", "mounted in its own transport"),
        ("~", "aboard a ship"),
        ("! # H", "low; isolated; hungry"),
        ("][", "a bridge that is down"),
        (map::ENEMY, "an enemy, on an outline map"),
    ];
    let more = [
        ("z", "asleep"),
        (">", "going to a far hex"),
        ("inf?", "last seen here"),
        ("★ ·", "objective, place: owner's colour"),
        ("☆", "no colour: an objective to take"),
    ];
    legend(page, [&marks, &more]);

    page.heading("Reading a stack");
    page.text("Where a hex may hold several units, the side panel lists them all. With command, land troops share one counter, which shows their formation and their men.");
    page.gap();
    let marks = [
        ("INF3", "three units, infantry on top"),
        ("+F10", "several aircraft"),
        ("9BDE", "troops of the 9th Brigade"),
        ("9BD+", "and of other formations"),
    ];
    let more = [
        ("4.2k", "4,200 men"),
        ("4.2>", "all on the march; also ! #"),
        ("╳", "a hex that is fought for"),
        ("→ ↑", "troops in that battle"),
    ];
    legend(page, [&marks, &more]);

    page.heading("Hexes");
    for (tint, meaning) in [
        (Tint::Fog, "not in sight"),
        (Tint::Reach, "the selected unit can move here"),
        (Tint::Ride, "it can get here only mounted, and then cannot attack"),
        (Tint::Target, "it can attack this"),
        (Tint::Threat(1), "one spotted enemy could attack here next turn"),
        (Tint::Threat(2), "several could"),
    ] {
        page.row(map::swatch(tint, 4).pad_to(6).text(meaning));
    }

    page.heading("Classes");
    let mut columns = [page.column(3), page.column(3), page.column(3)];
    for (index, &class) in Class::VARIANTS.iter().enumerate() {
        let ClassNames { name, code, short_code } = words::class(class);
        columns[index * 3 / Class::VARIANTS.len()].row(
            Row::new().coloured(format!("{code:<4}{short_code:<3}{:<3}", map::icon(class)), theme::ACCENT).text(name),
        );
    }
    page.columns(&columns);

    page.heading("Typed orders");
    page.note("UNIT is the number after # in the panel, and HEX is column,row.");
    for (form, meaning) in crate::game::Order::all_syntax() {
        page.labelled(Row::new().coloured(form, theme::ACCENT).text(" ").pad_to(32), meaning, theme::TEXT);
    }
}

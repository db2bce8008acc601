//! The title screen.

use ratatui::layout::Rect;

use super::{Item, Menu};
use crate::ui::page::{Page, Row, fit};
use crate::ui::{Charset, Screen, theme};

const NAME: [&str; 3] = [
    "▄▀▀▀▀  ▄▀▀▀▄  █      ▀█▀  █▀▀▀▀  █▄  █  ▀▀█▀▀",
    " ▀▀▀▄  █▀▀▀█  █       █   █▀▀▀   █ ▀▄█    █  ",
    "▀▀▀▀   ▀   ▀  ▀▀▀▀▀  ▀▀▀  ▀▀▀▀▀  ▀   ▀    ▀  ",
];

const PLAIN_NAME: [&str; 5] = [
    " ####   ###   #      ###  #####  #   #  #####",
    "#      #   #  #       #   #      ##  #    #",
    " ###   #####  #       #   ####   # # #    #",
    "    #  #   #  #       #   #      #  ##    #",
    "####   #   #  #####  ###  #####  #   #    #",
];

pub(super) fn draw(screen: &mut Screen, menu: &Menu) {
    let mut page = Page::new(47);
    let name = if screen.appearance().charset == Charset::Ascii { &PLAIN_NAME[..] } else { &NAME };
    name.iter().for_each(|line| page.row(Row::new().ink(format!(" {line}"), theme::ACCENT)));
    page.row(Row::new().faint("        a hex wargame for the terminal"));
    page.gap();
    let on = menu.shelf.mods.iter().filter(|(_, on)| *on).count();
    for (index, item) in menu.items().into_iter().enumerate() {
        let (name, aside) = match item {
            Item::Continue => ("Continue", menu.unfinished().map(|save| save.progress()).unwrap_or_default()),
            Item::Tutorial if menu.shelf.learnt.is_empty() => ("Tutorial", "new here? Start with this".into()),
            Item::Tutorial => {
                let (done, all) = (menu.shelf.learnt.len(), menu.shelf.library.lesson_ids().count());
                ("Tutorial", format!("{done} of {all} lessons done"))
            }
            Item::NewBattle => ("New battle", "on real ground".into()),
            Item::Campaign => ("Campaign", "one army through a war".into()),
            Item::Skirmish => ("Skirmish", "on a random map".into()),
            Item::Load => ("Load", format!("{} saved", menu.shelf.saves.len())),
            Item::Mods => ("Mods", format!("{on} of {} on", menu.shelf.mods.len())),
            Item::Settings => ("Settings", "colours, keys, mouse".into()),
            Item::Manual => ("Manual", "the guide and the rules".into()),
            Item::Equipment => ("Equipment", "every type of unit".into()),
            Item::Help => ("Help", "keys and map symbols".into()),
            Item::Quit => ("Quit", String::new()),
        };
        page.row(Row::new().text(format!(" {name:<14}")).faint(fit(&aside, 30)).choice(index == menu.choice.0));
    }

    let area = screen.area();
    crate::ui::map::draw_backdrop(screen, Rect { height: area.height - 1, ..area });
    let (width, height) = (page.width() + 6, page.rows().len() as u16 + 2);
    let plate = Rect::new((area.width - width) / 2, (area.height - 1 - height) / 2, width, height);
    screen.fill(plate, theme::PAPER);
    if screen.appearance().is_outlined() {
        screen.frame(plate);
    }
    screen.page(Rect::new(plate.x + 3, plate.y + 1, page.width(), height - 2), page.rows());
    screen.hints(&[("↑↓", "choose"), ("Enter", "open"), ("?", "help"), ("q", "quit")]);
}

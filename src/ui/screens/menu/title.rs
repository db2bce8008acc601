//! The title screen.

use ratatui::layout::Rect;

use super::{MenuItem, MenuScreen};
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::theme;
use crate::ui::{Canvas, Charset};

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

pub(super) fn draw(canvas: &mut Canvas, menu: &MenuScreen) {
    let mut page = Page::new(47);
    let name = if canvas.appearance().charset == Charset::Ascii { &PLAIN_NAME[..] } else { &NAME };
    name.iter().for_each(|line| page.row(Row::new().coloured(format!(" {line}"), theme::ACCENT)));
    page.row(Row::new().faint("        a hex wargame for the terminal"));
    page.gap();
    let on = menu.contents.mods.iter().filter(|(_, on)| *on).count();
    for (index, item) in menu.items().into_iter().enumerate() {
        let (name, aside) = match item {
            MenuItem::Continue => ("Continue", menu.unfinished().map(|save| save.progress()).unwrap_or_default()),
            MenuItem::Tutorial if menu.contents.finished_lessons.is_empty() => {
                ("Tutorial", "new here? Start with this".into())
            }
            MenuItem::Tutorial => {
                let done = menu.contents.finished_lessons.len();
                let all = menu.contents.library.lesson_ids().count();
                ("Tutorial", format!("{done} of {all} lessons done"))
            }
            MenuItem::NewBattle => ("New battle", "on real ground".into()),
            MenuItem::Campaign => ("Campaign", "one army through a war".into()),
            MenuItem::Skirmish => ("Skirmish", "on a random map".into()),
            MenuItem::Load => ("Load", format!("{} saved", menu.contents.saves.len())),
            MenuItem::Mods => ("Mods", format!("{on} of {} on", menu.contents.mods.len())),
            MenuItem::Settings => ("Settings", "colours, keys, mouse".into()),
            MenuItem::Manual => ("Manual", "the guide and the rules".into()),
            MenuItem::Equipment => ("Equipment", "every type of unit".into()),
            MenuItem::Help => ("Help", "keys and map symbols".into()),
            MenuItem::Quit => ("Quit", String::new()),
        };
        page.row(Row::new().text(format!(" {name:<14}")).faint(fit(&aside, 30)).list_item(index == menu.choice.0));
    }

    let area = canvas.area();
    crate::ui::map::draw_backdrop(canvas, Rect { height: area.height - 1, ..area });
    let width = page.width() + 6;
    let height = page.rows().len() as u16 + 2;
    let plate = Rect::new((area.width - width) / 2, (area.height - 1 - height) / 2, width, height);
    canvas.fill(plate, theme::BACKGROUND);
    if canvas.appearance().is_outlined() {
        canvas.frame(plate);
    }
    canvas.page(Rect::new(plate.x + 3, plate.y + 1, page.width(), height - 2), page.rows());
    canvas.hints(&[("↑↓", "choose"), ("Enter", "open"), ("?", "help"), ("q", "quit")]);
}

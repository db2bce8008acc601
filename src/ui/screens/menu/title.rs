//! The title screen.

use ratatui::layout::Rect;
use strum::VariantArray;

use super::campaigns::CampaignList;
use super::lessons::LessonListScreen;
use super::mods::ModsScreen;
use super::pages::{ErrorScreen, HelpScreen};
use super::saves::{SavedGame, SavesScreen};
use super::scenarios::ScenarioList;
use super::skirmish::SkirmishScreen;
use super::{MenuContents, MenuRequest, MenuTransition};
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::ListCursor;
use crate::ui::screens::manual::ManualScreen;
use crate::ui::screens::reference;
use crate::ui::{Canvas, Charset, Key, UiContext, map};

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

pub struct TitleScreen {
    cursor: ListCursor,
}

#[derive(Clone, Copy, PartialEq, Eq, VariantArray)]
enum MenuItem {
    Continue,
    Tutorial,
    NewBattle,
    Campaign,
    Skirmish,
    Load,
    Mods,
    Settings,
    Manual,
    Equipment,
    Help,
    Quit,
}

fn items(contents: &MenuContents) -> Vec<MenuItem> {
    let mut items = MenuItem::VARIANTS.to_vec();
    let library = &contents.library;
    items.retain(|item| match item {
        MenuItem::Continue => contents.unfinished_game().is_some(),
        MenuItem::Tutorial => library.lesson_ids().next().is_some(),
        MenuItem::Campaign => library.campaign_ids().next().is_some(),
        // The generator's armies are made of the built-in types.
        MenuItem::Skirmish => !library.hides_stock(),
        _ => true,
    });
    items
}

impl MenuItem {
    /// Its name, and the note beside it.
    fn labels(self, contents: &MenuContents) -> (&'static str, String) {
        match self {
            Self::Continue => ("Continue", contents.unfinished_game().map(SavedGame::progress).unwrap_or_default()),
            Self::Tutorial if contents.finished_lessons.is_empty() => ("Tutorial", "new here? Start with this".into()),
            Self::Tutorial => {
                let total = contents.library.lesson_ids().count();
                ("Tutorial", format!("{} of {total} lessons done", contents.finished_lessons.len()))
            }
            Self::NewBattle => ("New battle", "on real ground".into()),
            Self::Campaign => ("Campaign", "one army through a war".into()),
            Self::Skirmish => ("Skirmish", "random, or any real place".into()),
            Self::Load => ("Load", format!("{} saved", contents.saves.len())),
            Self::Mods => {
                let on = contents.mods.iter().filter(|(_, is_on)| *is_on).count();
                ("Mods", format!("{on} of {} on", contents.mods.len()))
            }
            Self::Settings => ("Settings", "colours, keys, mouse".into()),
            Self::Manual => ("Manual", "the guide and the rules".into()),
            Self::Equipment => ("Equipment", "every type of unit".into()),
            Self::Help => ("Help", "keys and map symbols".into()),
            Self::Quit => ("Quit", String::new()),
        }
    }

    fn open(self, contents: &MenuContents) -> MenuTransition {
        let library = &contents.library;
        match self {
            Self::Continue => {
                Transition::maybe_request(contents.unfinished_game().map(|save| MenuRequest::Load(save.path.clone())))
            }
            Self::Tutorial => Transition::open(LessonListScreen::new(&contents.library, &contents.finished_lessons)),
            Self::NewBattle => Transition::open(ScenarioList::new(library)),
            Self::Campaign => Transition::open(CampaignList::new(library)),
            Self::Skirmish => Transition::open(SkirmishScreen::new(library, contents.seed)),
            Self::Load => Transition::open(SavesScreen::default()),
            Self::Mods => Transition::open(ModsScreen::default()),
            Self::Settings => Transition::request(MenuRequest::Settings),
            Self::Manual => Transition::open(ManualScreen::new()),
            Self::Equipment => reference::open_equipment(library).unwrap_or_else(ErrorScreen::open),
            Self::Help => Transition::open(HelpScreen::new(library)),
            Self::Quit => Transition::request(MenuRequest::Quit),
        }
    }
}

impl TitleScreen {
    /// It starts on the game to continue. Without one, a newcomer starts on the tutorial, and others on a new battle.
    pub fn new(contents: &MenuContents) -> Self {
        let has_lessons_left = contents.finished_lessons.len() < contents.library.lesson_ids().count();
        let is_newcomer = contents.saves.is_empty() && has_lessons_left;
        let new_battle = items(contents).iter().position(|&item| item == MenuItem::NewBattle).unwrap_or(0);
        let first = if contents.unfinished_game().is_some() || is_newcomer { 0 } else { new_battle };
        Self { cursor: ListCursor(first) }
    }
}

impl Screen<MenuContents> for TitleScreen {
    fn handle_key(&mut self, key: Key, contents: &mut MenuContents, context: &UiContext) -> MenuTransition {
        if let Some(opened) = reference::open_for_key(key, &contents.library, &context.keymap) {
            return opened.unwrap_or_else(ErrorScreen::open);
        }
        let items = items(contents);
        match key {
            Key::Enter => items.get(self.cursor.0).map_or_else(Transition::stay, |item| item.open(contents)),
            Key::Char(',') => MenuItem::Settings.open(contents),
            Key::Char('?') | Key::Function(1) => MenuItem::Help.open(contents),
            Key::Char('q') => MenuItem::Quit.open(contents),
            _ => {
                self.cursor.handle_key(key, items.len());
                Transition::stay()
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, contents: &mut MenuContents) {
        // Switching a mod on can shorten the list.
        self.cursor.keep_within(items(contents).len());
        let mut page = Page::new(47);
        let logo = if canvas.appearance().charset == Charset::Ascii { &PLAIN_NAME[..] } else { &NAME };
        for line in logo {
            page.row(Row::new().coloured(format!(" {line}"), theme::ACCENT));
        }
        page.row(Row::new().faint("        a hex wargame for the terminal"));
        page.gap();
        for (index, item) in items(contents).into_iter().enumerate() {
            let (name, note) = item.labels(contents);
            let row = Row::new().text(format!(" {name:<14}")).faint(fit(&note, 30));
            page.row(row.list_item(index == self.cursor.0));
        }

        let area = canvas.area();
        map::draw_backdrop(canvas, Rect { height: area.height - 1, ..area });
        let width = page.width() + 6;
        let height = page.rows().len() as u16 + 2;
        let panel = Rect::new((area.width - width) / 2, (area.height - 1 - height) / 2, width, height);
        canvas.fill(panel, theme::BACKGROUND);
        if canvas.appearance().is_outlined() {
            canvas.frame(panel);
        }
        canvas.page(Rect::new(panel.x + 3, panel.y + 1, page.width(), height - 2), page.rows());
        canvas.hints(&[("↑↓", "choose"), ("Enter", "open"), ("?", "help"), ("q", "quit")]);
    }
}

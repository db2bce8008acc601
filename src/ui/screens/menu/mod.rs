//! The main menu, and the screens that lead from it to a game.

mod browser;
mod campaigns;
mod lessons;
mod saves;
mod scenarios;
mod setup;
mod title;

use std::path::PathBuf;

pub use saves::SavedGame;

use super::help;
use super::reference::Reference;
use crate::content::schema::Id;
use crate::content::{InstalledMod, Library, War};
use crate::player::Player;
use crate::ui::kit::page::Page;
use crate::ui::kit::widgets::{ListCursor, Scroll};
use crate::ui::{Canvas, Input, Key};
pub(super) use campaigns::CampaignList;
use lessons::LessonListScreen;
pub(super) use scenarios::ScenarioList;
use setup::GameSetupScreen;
#[cfg(feature = "serve")]
pub(super) use setup::{side_name, write_overview};

pub enum MenuRequest {
    Begin {
        war: War,
        players: [Player; 2],
    },
    Lesson(Id),
    Load(PathBuf),
    Replay(PathBuf),
    /// Turn the mod in this folder on or off.
    ToggleMod(PathBuf),
    Settings,
    Quit,
}

/// All that the menu offers, as read from the disk.
pub struct MenuContents {
    pub library: Library,
    /// The lessons that are finished.
    pub finished_lessons: Vec<Id>,
    /// Newest first.
    pub saves: Vec<SavedGame>,
    /// Each with whether it is on.
    pub mods: Vec<(InstalledMod, bool)>,
    pub mods_folder: PathBuf,
    /// For the first random map.
    pub seed: u64,
}

pub struct MenuScreen {
    contents: MenuContents,
    choice: ListCursor,
    /// The screens opened from the title, the one on show last.
    open: Vec<MenuPopup>,
}

enum MenuPopup {
    Picker(Box<ScenarioList>),
    Campaigns(CampaignList),
    Lessons(Box<LessonListScreen>),
    Setup(Box<GameSetupScreen>),
    Saves(ListCursor),
    Mods(ListCursor),
    Help(Scroll),
    Reference(Reference),
    Trouble(String, Scroll),
}

impl MenuPopup {
    fn of(work: Result<Reference, String>) -> Self {
        work.map_or_else(|error| Self::Trouble(error, Scroll::default()), Self::Reference)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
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

impl MenuScreen {
    pub fn new(contents: MenuContents) -> Self {
        let mut menu = Self { contents, choice: ListCursor(0), open: Vec::new() };
        // The tutorial is the first thing offered only to those who have yet to finish it or play anything else.
        let is_pupil = menu.contents.saves.is_empty()
            && menu.contents.finished_lessons.len() < menu.contents.library.lesson_ids().count();
        menu.choice.0 = usize::from(menu.unfinished().is_none() && !is_pupil);
        menu
    }

    /// Goes straight to choosing sides for a battle or campaign.
    pub fn open_setup(&mut self, war: War) {
        self.open.push(MenuPopup::Setup(Box::new(GameSetupScreen::new(war))));
    }

    pub fn set_contents(&mut self, contents: MenuContents) {
        self.contents = contents;
    }

    /// Explains why a request failed.
    pub fn show_error(&mut self, text: String) {
        self.open.push(MenuPopup::Trouble(text, Scroll::default()));
    }

    fn unfinished(&self) -> Option<&SavedGame> {
        self.contents.saves.iter().find(|save| save.summary.as_ref().is_ok_and(|summary| !summary.over))
    }

    fn items(&self) -> Vec<MenuItem> {
        let always = [
            MenuItem::Tutorial,
            MenuItem::NewBattle,
            MenuItem::Campaign,
            MenuItem::Skirmish,
            MenuItem::Load,
            MenuItem::Mods,
            MenuItem::Settings,
            MenuItem::Manual,
            MenuItem::Equipment,
            MenuItem::Help,
            MenuItem::Quit,
        ];
        self.unfinished().map(|_| MenuItem::Continue).into_iter().chain(always).collect()
    }

    pub fn handle(&mut self, key: Key) -> Option<MenuRequest> {
        if let None | Some(MenuPopup::Help(_)) = self.open.last()
            && let Some(work) = Reference::asked_by(key, &self.contents.library)
        {
            self.open.push(MenuPopup::of(work));
            return None;
        }
        let contents = &self.contents;
        let mut opened = None;
        match (self.open.last_mut(), key) {
            (Some(MenuPopup::Reference(work)), _) => {
                let stays = work.handle(&Input::Key(key));
                self.open.pop_if(|_| !stays);
            }
            (Some(_), Key::Esc) | (Some(MenuPopup::Help(_) | MenuPopup::Trouble(..)), Key::Enter) => {
                drop(self.open.pop())
            }
            (Some(MenuPopup::Help(scroll) | MenuPopup::Trouble(_, scroll)), _) => drop(scroll.handle_key(key)),
            (Some(MenuPopup::Picker(picker)), Key::Enter) => {
                opened =
                    picker.scenario().map(|scenario| MenuPopup::Setup(Box::new(GameSetupScreen::new(scenario.into()))))
            }
            (Some(MenuPopup::Picker(picker)), _) => picker.handle_key(key, &contents.library),
            (Some(MenuPopup::Campaigns(list)), Key::Enter) => {
                opened =
                    list.campaign().map(|campaign| MenuPopup::Setup(Box::new(GameSetupScreen::new(campaign.into()))))
            }
            (Some(MenuPopup::Campaigns(list)), _) => list.handle_key(key, &contents.library),
            (Some(MenuPopup::Lessons(list)), Key::Enter) => return list.chosen().map(MenuRequest::Lesson),
            (Some(MenuPopup::Lessons(list)), _) => list.handle_key(key, contents),
            (Some(MenuPopup::Setup(setup)), Key::Enter) => return Some(setup.request()),
            (Some(MenuPopup::Setup(setup)), _) => setup.handle_key(key),
            (Some(MenuPopup::Saves(choice)), Key::Enter) => {
                return Some(MenuRequest::Load(contents.saves.get(choice.0)?.path.clone()));
            }
            (Some(MenuPopup::Saves(choice)), Key::Char('r')) => {
                return Some(MenuRequest::Replay(contents.saves.get(choice.0)?.path.clone()));
            }
            (Some(MenuPopup::Saves(choice)), _) => choice.handle_key(key, contents.saves.len()),
            (Some(MenuPopup::Mods(choice)), Key::Enter | Key::Char(' ')) => {
                return Some(MenuRequest::ToggleMod(contents.mods.get(choice.0)?.0.folder.clone()));
            }
            (Some(MenuPopup::Mods(choice)), _) => choice.handle_key(key, contents.mods.len()),
            (None, Key::Enter) => return self.choose(*self.items().get(self.choice.0)?),
            (None, Key::Char(',')) => return self.choose(MenuItem::Settings),
            (None, Key::Char('?') | Key::Function(1)) => return self.choose(MenuItem::Help),
            (None, Key::Char('q')) => return Some(MenuRequest::Quit),
            (None, _) => self.choice.handle_key(key, self.items().len()),
        }
        self.open.extend(opened);
        None
    }

    fn choose(&mut self, item: MenuItem) -> Option<MenuRequest> {
        self.open.push(match item {
            MenuItem::Continue => return Some(MenuRequest::Load(self.unfinished()?.path.clone())),
            MenuItem::Settings => return Some(MenuRequest::Settings),
            MenuItem::Quit => return Some(MenuRequest::Quit),
            MenuItem::Tutorial => MenuPopup::Lessons(Box::new(LessonListScreen::new(&self.contents))),
            MenuItem::NewBattle => MenuPopup::Picker(Box::new(ScenarioList::scenarios(&self.contents.library))),
            MenuItem::Campaign => MenuPopup::Campaigns(CampaignList::new(&self.contents.library)),
            MenuItem::Skirmish => {
                MenuPopup::Picker(Box::new(ScenarioList::skirmish(&self.contents.library, self.contents.seed)))
            }
            MenuItem::Load => MenuPopup::Saves(ListCursor(0)),
            MenuItem::Mods => MenuPopup::Mods(ListCursor(0)),
            MenuItem::Manual => MenuPopup::Reference(Reference::manual()),
            MenuItem::Equipment => MenuPopup::of(Reference::equipment(&self.contents.library)),
            MenuItem::Help => MenuPopup::Help(Scroll::default()),
        });
        None
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        match self.open.last_mut() {
            Some(MenuPopup::Picker(picker)) => picker.draw(canvas),
            Some(MenuPopup::Campaigns(list)) => list.draw(canvas),
            Some(MenuPopup::Lessons(list)) => list.draw(canvas),
            Some(MenuPopup::Setup(setup)) => setup.draw(canvas),
            Some(MenuPopup::Saves(choice)) => saves::draw_saves(canvas, &self.contents, *choice),
            Some(MenuPopup::Mods(choice)) => saves::draw_mods(canvas, &self.contents, *choice),
            Some(MenuPopup::Help(scroll)) => help::draw(canvas, scroll),
            Some(MenuPopup::Reference(work)) => work.draw(canvas),
            Some(MenuPopup::Trouble(text, scroll)) => {
                scroll.draw(canvas, "That did not work", |page: &mut Page| page.text(text))
            }
            None => title::draw(canvas, self),
        }
    }
}

//! The main menu, and the screens that lead from it to a game.

mod browser;
mod campaigns;
mod lessons;
mod lists;
mod picker;
mod setup;
mod title;

use std::path::PathBuf;

pub use lists::SavedGame;

pub(super) use self::campaigns::Campaigns;
use self::lessons::Lessons;
pub(super) use self::picker::Picker;
use self::setup::Setup;
#[cfg(feature = "serve")]
pub(super) use self::setup::{side_name, write_terms};
use super::page::Page;
use super::pages::help;
use super::reference::Reference;
use super::widgets::{Choice, Scroll};
use super::{Input, Key, Screen};
use crate::ai::Player;
use crate::content::schema::Id;
use crate::content::{InstalledMod, Library, War};

pub enum Request {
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
pub struct Shelf {
    pub library: Library,
    /// The lessons that are finished.
    pub learnt: Vec<Id>,
    /// Newest first.
    pub saves: Vec<SavedGame>,
    /// Each with whether it is on.
    pub mods: Vec<(InstalledMod, bool)>,
    pub mods_folder: PathBuf,
    /// For the first random map.
    pub seed: u64,
}

pub struct Menu {
    shelf: Shelf,
    choice: Choice,
    /// The screens opened from the title, the one on show last.
    open: Vec<Sheet>,
}

enum Sheet {
    Picker(Box<Picker>),
    Campaigns(Campaigns),
    Lessons(Box<Lessons>),
    Setup(Box<Setup>),
    Saves(Choice),
    Mods(Choice),
    Help(Scroll),
    Reference(Reference),
    Trouble(String, Scroll),
}

impl Sheet {
    fn of(work: Result<Reference, String>) -> Self {
        work.map_or_else(|trouble| Self::Trouble(trouble, Scroll::default()), Self::Reference)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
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

impl Menu {
    pub fn new(shelf: Shelf) -> Self {
        let mut menu = Self { shelf, choice: Choice(0), open: Vec::new() };
        // The tutorial is the first thing offered only to those who have yet to finish it or play anything else.
        let is_pupil = menu.shelf.saves.is_empty() && menu.shelf.learnt.len() < menu.shelf.library.lesson_ids().count();
        menu.choice.0 = usize::from(menu.unfinished().is_none() && !is_pupil);
        menu
    }

    /// Goes straight to choosing sides for a battle or campaign.
    pub fn propose(&mut self, war: War) {
        self.open.push(Sheet::Setup(Box::new(Setup::new(war))));
    }

    pub fn restock(&mut self, shelf: Shelf) {
        self.shelf = shelf;
    }

    /// Explains why a request failed.
    pub fn trouble(&mut self, text: String) {
        self.open.push(Sheet::Trouble(text, Scroll::default()));
    }

    fn unfinished(&self) -> Option<&SavedGame> {
        self.shelf.saves.iter().find(|save| save.summary.as_ref().is_ok_and(|summary| !summary.over))
    }

    fn items(&self) -> Vec<Item> {
        let always = [
            Item::Tutorial,
            Item::NewBattle,
            Item::Campaign,
            Item::Skirmish,
            Item::Load,
            Item::Mods,
            Item::Settings,
            Item::Manual,
            Item::Equipment,
            Item::Help,
            Item::Quit,
        ];
        self.unfinished().map(|_| Item::Continue).into_iter().chain(always).collect()
    }

    pub fn handle(&mut self, key: Key) -> Option<Request> {
        if let None | Some(Sheet::Help(_)) = self.open.last()
            && let Some(work) = Reference::asked_by(key, &self.shelf.library)
        {
            self.open.push(Sheet::of(work));
            return None;
        }
        let shelf = &self.shelf;
        let mut opened = None;
        match (self.open.last_mut(), key) {
            (Some(Sheet::Reference(work)), _) => {
                let stays = work.handle(&Input::Key(key));
                self.open.pop_if(|_| !stays);
            }
            (Some(_), Key::Esc) | (Some(Sheet::Help(_) | Sheet::Trouble(..)), Key::Enter) => drop(self.open.pop()),
            (Some(Sheet::Help(scroll) | Sheet::Trouble(_, scroll)), _) => drop(scroll.steer(key)),
            (Some(Sheet::Picker(picker)), Key::Enter) => {
                opened = picker.scenario().map(|scenario| Sheet::Setup(Box::new(Setup::new(scenario.into()))))
            }
            (Some(Sheet::Picker(picker)), _) => picker.steer(key, &shelf.library),
            (Some(Sheet::Campaigns(list)), Key::Enter) => {
                opened = list.campaign().map(|campaign| Sheet::Setup(Box::new(Setup::new(campaign.into()))))
            }
            (Some(Sheet::Campaigns(list)), _) => list.steer(key, &shelf.library),
            (Some(Sheet::Lessons(list)), Key::Enter) => return list.chosen().map(Request::Lesson),
            (Some(Sheet::Lessons(list)), _) => list.steer(key, shelf),
            (Some(Sheet::Setup(setup)), Key::Enter) => return Some(setup.request()),
            (Some(Sheet::Setup(setup)), _) => setup.steer(key),
            (Some(Sheet::Saves(choice)), Key::Enter) => {
                return Some(Request::Load(shelf.saves.get(choice.0)?.path.clone()));
            }
            (Some(Sheet::Saves(choice)), Key::Char('r')) => {
                return Some(Request::Replay(shelf.saves.get(choice.0)?.path.clone()));
            }
            (Some(Sheet::Saves(choice)), _) => choice.steer(key, shelf.saves.len()),
            (Some(Sheet::Mods(choice)), Key::Enter | Key::Char(' ')) => {
                return Some(Request::ToggleMod(shelf.mods.get(choice.0)?.0.folder.clone()));
            }
            (Some(Sheet::Mods(choice)), _) => choice.steer(key, shelf.mods.len()),
            (None, Key::Enter) => return self.choose(*self.items().get(self.choice.0)?),
            (None, Key::Char(',')) => return self.choose(Item::Settings),
            (None, Key::Char('?') | Key::Function(1)) => return self.choose(Item::Help),
            (None, Key::Char('q')) => return Some(Request::Quit),
            (None, _) => self.choice.steer(key, self.items().len()),
        }
        self.open.extend(opened);
        None
    }

    fn choose(&mut self, item: Item) -> Option<Request> {
        self.open.push(match item {
            Item::Continue => return Some(Request::Load(self.unfinished()?.path.clone())),
            Item::Settings => return Some(Request::Settings),
            Item::Quit => return Some(Request::Quit),
            Item::Tutorial => Sheet::Lessons(Box::new(Lessons::new(&self.shelf))),
            Item::NewBattle => Sheet::Picker(Box::new(Picker::scenarios(&self.shelf.library))),
            Item::Campaign => Sheet::Campaigns(Campaigns::new(&self.shelf.library)),
            Item::Skirmish => Sheet::Picker(Box::new(Picker::skirmish(&self.shelf.library, self.shelf.seed))),
            Item::Load => Sheet::Saves(Choice(0)),
            Item::Mods => Sheet::Mods(Choice(0)),
            Item::Manual => Sheet::Reference(Reference::manual()),
            Item::Equipment => Sheet::of(Reference::equipment(&self.shelf.library)),
            Item::Help => Sheet::Help(Scroll::default()),
        });
        None
    }

    pub fn draw(&mut self, screen: &mut Screen) {
        match self.open.last_mut() {
            Some(Sheet::Picker(picker)) => picker.draw(screen),
            Some(Sheet::Campaigns(list)) => list.draw(screen),
            Some(Sheet::Lessons(list)) => list.draw(screen),
            Some(Sheet::Setup(setup)) => setup.draw(screen),
            Some(Sheet::Saves(choice)) => lists::draw_saves(screen, &self.shelf, *choice),
            Some(Sheet::Mods(choice)) => lists::draw_mods(screen, &self.shelf, *choice),
            Some(Sheet::Help(scroll)) => help::draw(screen, scroll),
            Some(Sheet::Reference(work)) => work.draw(screen),
            Some(Sheet::Trouble(text, scroll)) => {
                scroll.draw(screen, "That did not work", |page: &mut Page| page.text(text))
            }
            None => title::draw(screen, self),
        }
    }
}

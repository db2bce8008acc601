//! The main menu, and the screens that lead from it to a game.

pub(super) mod browser;
pub(super) mod campaigns;
pub(super) mod lessons;
mod mods;
mod pages;
mod place_prompt;
mod saves;
pub(super) mod scenarios;
pub(super) mod setup;
pub(super) mod skirmish;
mod title;

use std::path::PathBuf;

use self::lessons::LessonChooser;
use self::pages::ErrorScreen;
use self::saves::SavesScreen;
use self::setup::GameSetupScreen;
use self::title::TitleScreen;
use crate::content::schema::Id;
use crate::content::{InstalledMod, Library, War};
use crate::player::Player;
use crate::ui::kit::screen::{ScreenStack, SharedState, Transition};
use crate::ui::{Canvas, Input, Key, UiContext};

pub use self::saves::SavedGame;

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
    pub finished_lessons: Vec<Id>,
    /// Newest first.
    pub saves: Vec<SavedGame>,
    /// Each with whether it is on.
    pub mods: Vec<(InstalledMod, bool)>,
    pub mods_folder: PathBuf,
    /// The seed of the first random map.
    pub seed: u64,
}

impl SharedState for MenuContents {
    type Request = MenuRequest;
}

type MenuTransition = Transition<MenuContents>;

impl MenuContents {
    /// Whether the player has saved nothing but lessons. A lesson's save is named after it.
    fn is_first_game(&self) -> bool {
        self.saves.iter().all(|save| {
            let name = save.path.file_name().unwrap_or_default().to_string_lossy();
            self.library.lesson_ids().any(|id| name.starts_with(id.as_str()))
        })
    }

    /// The newest save whose game is not over.
    fn unfinished_game(&self) -> Option<&SavedGame> {
        self.saves.iter().find(|save| save.summary.as_ref().is_ok_and(|summary| !summary.over))
    }
}

impl WarChooser for MenuContents {
    fn library(&self) -> &Library {
        &self.library
    }

    fn set_up(&self, war: War) -> MenuTransition {
        Transition::open(GameSetupScreen::new(war, self.is_first_game()))
    }
}

impl LessonChooser for MenuContents {
    fn begin_lesson(id: Id) -> MenuRequest {
        MenuRequest::Lesson(id)
    }
}

/// The state behind the lists of scenarios and campaigns. The menu and a server's lobby both use those lists.
pub trait WarChooser: SharedState + Sized {
    fn library(&self) -> &Library;

    /// Opens the screen on which the players of the chosen scenario or campaign are chosen.
    fn set_up(&self, war: War) -> Transition<Self>;
}

pub struct MenuScreen {
    contents: MenuContents,
    stack: ScreenStack<MenuContents>,
}

impl MenuScreen {
    pub fn new(contents: MenuContents) -> Self {
        Self { stack: ScreenStack::new(TitleScreen::new(&contents)), contents }
    }

    /// Goes straight to choosing sides for a battle or campaign.
    pub fn open_setup(&mut self, war: War) {
        self.stack.push(GameSetupScreen::new(war, self.contents.is_first_game()));
    }

    pub fn open_saves(&mut self) {
        self.stack.push(SavesScreen::default());
    }

    pub fn set_contents(&mut self, contents: MenuContents) {
        self.contents = contents;
    }

    /// Explains why a request failed.
    pub fn show_error(&mut self, text: String) {
        self.stack.push(ErrorScreen::new(text));
    }

    pub fn handle_key(&mut self, key: Key, context: &UiContext) -> Option<MenuRequest> {
        self.stack.handle(&Input::Key(key), &mut self.contents, context)
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        self.stack.draw(canvas, &mut self.contents);
    }
}

//! One player's program, independent of any terminal. It turns input into orders, saves their events, and draws frames.

mod ai_task;
mod animation_frames;
mod autosave;
pub mod chosen_mods;
pub mod controller;
pub mod editor;
mod lesson;
mod local_game;
mod local_host;
mod pacing;
mod preferences;
mod profile;
mod replay;
pub mod restore;
mod review;
mod shell;
mod start_game;
#[cfg(test)]
mod tests;
#[cfg(feature = "serve")]
mod unsaved_lesson;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use self::local_game::{GameExit, LocalGame};
use self::start_game::{begin, begin_lesson, continue_in_new_save, is_autosave, resume};
use crate::content::{Scenario, War};
use crate::dice::Dice;
use crate::save::{self, LoadedSave, Record, SaveHeader};
use crate::store::IfExists;
use crate::ui::screens::battle::BattleExit;
use crate::ui::screens::menu::{self, MenuScreen};
use crate::ui::screens::tutorial::LessonExit;
use crate::ui::{Canvas, Input, Key, UiContext};

pub use animation_frames::for_each_frame;
pub use preferences::Preferences;
pub use profile::Profile;
pub use replay::{ReplayController, view_of};
pub use shell::Shell;
#[cfg(feature = "serve")]
pub use unsaved_lesson::{UnsavedLesson, UnsavedLessonExit};

/// Something that a terminal can run.
pub trait Program {
    fn handle(&mut self, input: &Input, context: &UiContext);

    /// How soon it has something to do by itself. `None` while it only waits for input.
    fn next_tick(&self) -> Option<Duration>;

    fn tick(&mut self);

    fn draw(&mut self, canvas: &mut Canvas);

    /// A line of news, which the `Shell` draws over any screen.
    fn banner(&self) -> Option<String> {
        None
    }

    /// Whether the last input asked for the settings screen, which the `Shell` shows over any program.
    fn wants_settings(&mut self) -> bool {
        false
    }

    fn is_finished(&self) -> bool;
}

pub struct App {
    profile: Profile,
    stage: AppStage,
    /// What to print after the terminal has been restored.
    exit_message: Option<String>,
    wants_settings: bool,
}

enum AppStage {
    Menu(Box<MenuScreen>),
    Battle(Box<LocalGame>),
    /// With the stage to go back to. `None` goes to the menu.
    Replay(Box<ReplayController>, Option<Box<AppStage>>),
    Finished,
}

impl From<LocalGame> for AppStage {
    fn from(game: LocalGame) -> Self {
        Self::Battle(Box::new(game))
    }
}

type AppError = Box<dyn std::error::Error>;

impl App {
    fn at(stage: AppStage, profile: Profile) -> Self {
        Self { profile, stage, exit_message: None, wants_settings: false }
    }

    pub fn menu(profile: Profile) -> Self {
        let mut app = Self::at(AppStage::Finished, profile);
        app.open_menu();
        app
    }

    /// A new game, saved in `save` or else in the player's own folder.
    pub fn play(
        profile: Profile,
        war: impl Into<War>,
        header: SaveHeader,
        save: Option<(PathBuf, IfExists)>,
    ) -> Result<Self, AppError> {
        Ok(Self::at(begin(&profile, war.into(), header, save)?.into(), profile))
    }

    pub fn lesson(profile: Profile, lesson: Arc<Scenario>) -> Self {
        Self::at(begin_lesson(&profile, lesson).into(), profile)
    }

    pub fn load(profile: Profile, save: &Path) -> Result<Self, AppError> {
        Ok(Self::at(resume(&profile, save)?.into(), profile))
    }

    pub fn replay(profile: Profile, record: Record, notice: Option<String>) -> Self {
        let replay = ReplayController::new(record).with_take_over().with_notice(notice);
        Self::at(AppStage::Replay(Box::new(replay), Some(Box::new(AppStage::Finished))), profile)
    }

    pub fn exit_message(&self) -> Option<String> {
        match &self.stage {
            AppStage::Battle(game) => Some(game.exit_message()),
            _ => self.exit_message.clone(),
        }
    }

    fn set_stage(&mut self, stage: AppStage) {
        if let AppStage::Battle(game) = &mut self.stage {
            game.retry_save();
        }
        self.exit_message = self.exit_message();
        self.stage = stage;
    }

    fn take_over(&mut self, record: Record) {
        self.set_stage(continue_in_new_save(&self.profile, record, None).into());
    }

    /// Shows what went wrong, in the menu.
    fn show_error(&mut self, error: &AppError) {
        if !matches!(self.stage, AppStage::Menu(_)) {
            self.open_menu();
        }
        if let AppStage::Menu(menu) = &mut self.stage {
            menu.show_error(error.to_string());
        }
    }

    /// Leaves a lesson by its own menu.
    fn leave_lesson(&mut self, exit: LessonExit) -> Result<(), AppError> {
        let AppStage::Battle(game) = &self.stage else { return Ok(()) };
        let lesson = game.record().game().state().scenario.clone();
        // The menu's Continue should not lead back to a lesson that is finished or abandoned, so its autosave is
        // removed.
        let is_done_with = game.is_lesson_finished() || exit == LessonExit::Again;
        let autosave = game.path().filter(|save| is_autosave(&self.profile.home, save)).map(Path::to_owned);
        self.set_stage(AppStage::Finished);
        if is_done_with
            && let Some(save) = autosave
            && std::fs::remove_file(save).is_ok()
        {
            self.exit_message = None;
        }
        match exit {
            LessonExit::Again => self.set_stage(begin_lesson(&self.profile, lesson).into()),
            LessonExit::Lesson(id) => self.handle_menu_request(menu::MenuRequest::Lesson(id))?,
            LessonExit::MainMenu => self.open_menu(),
            LessonExit::War(id) => {
                let mut menu = MenuScreen::new(self.profile.menu_contents());
                menu.open_setup(self.profile.library.war(id.as_str())?);
                self.set_stage(AppStage::Menu(Box::new(menu)));
            }
        }
        Ok(())
    }

    fn open_menu(&mut self) {
        // The game is closed first, so that the menu finds its save unlocked and up to date.
        self.set_stage(AppStage::Finished);
        let mut menu = MenuScreen::new(self.profile.menu_contents());
        if let Some(error) = self.profile.forget_mods_left_off() {
            menu.show_error(error);
        }
        self.set_stage(AppStage::Menu(Box::new(menu)));
    }

    fn handle_menu_request(&mut self, request: menu::MenuRequest) -> Result<(), AppError> {
        let stage = match request {
            menu::MenuRequest::Begin { war, players } => {
                begin(&self.profile, war, SaveHeader { seed: Dice::fresh_seed(), players }, None)?.into()
            }
            menu::MenuRequest::Lesson(id) => {
                begin_lesson(&self.profile, self.profile.library.lesson(id.as_str())?).into()
            }
            menu::MenuRequest::Load(path) => resume(&self.profile, &path)?.into(),
            menu::MenuRequest::Replay(path) => {
                let LoadedSave { record, notice, .. } = save::load(&path)?;
                AppStage::Replay(Box::new(ReplayController::new(record).with_take_over().with_notice(notice)), None)
            }
            menu::MenuRequest::Settings => {
                self.wants_settings = true;
                return Ok(());
            }
            menu::MenuRequest::Quit => AppStage::Finished,
            menu::MenuRequest::ToggleMod(folder) => {
                self.profile.toggle_mod(folder)?;
                if let AppStage::Menu(menu) = &mut self.stage {
                    menu.set_contents(self.profile.menu_contents());
                }
                let remembered = self.profile.remember_mods();
                return remembered.map_err(|cause| format!("This choice lasts only until you leave: {cause}").into());
            }
        };
        self.set_stage(stage);
        Ok(())
    }

    fn leave_battle(&mut self, exit: GameExit) {
        match exit {
            GameExit::Battle(BattleExit::Quit) => self.set_stage(AppStage::Finished),
            GameExit::Battle(BattleExit::Settings) => self.wants_settings = true,
            GameExit::Battle(BattleExit::Menu) => self.open_menu(),
            // Only a game on a server offers them.
            GameExit::Battle(BattleExit::Actions) => {}
            GameExit::Battle(BattleExit::Load) => {
                self.open_menu();
                if let AppStage::Menu(menu) = &mut self.stage {
                    menu.open_saves();
                }
            }
            GameExit::Battle(BattleExit::Restart) => self.restart_battle(),
            GameExit::Battle(BattleExit::Concede) => {
                if let AppStage::Battle(game) = &mut self.stage {
                    game.concede();
                }
            }
            GameExit::Battle(BattleExit::Replay(orders)) => self.open_replay_of_battle(|replay| replay.go_to(orders)),
            GameExit::Battle(BattleExit::Review(entry)) => {
                self.open_replay_of_battle(|replay| replay.begin_with_review(entry))
            }
            GameExit::Lesson(exit) => {
                if let Err(error) = self.leave_lesson(exit) {
                    self.show_error(&error);
                }
            }
        }
    }

    /// In a campaign, the earlier battles stand.
    fn restart_battle(&mut self) {
        let AppStage::Battle(game) = &self.stage else { return };
        let record = game.record();
        let opening = record.entries().iter().rposition(replay::begins_battle).unwrap_or(0);
        self.take_over(record.up_to(opening));
    }

    /// Opens the replay of the game that is being played. Leaving the replay goes back to the game.
    fn open_replay_of_battle(&mut self, prepare: impl FnOnce(&mut ReplayController)) {
        let AppStage::Battle(game) = &self.stage else { return };
        let mut replay = ReplayController::new(game.record().clone()).with_take_over();
        prepare(&mut replay);
        self.exit_message = Some(game.exit_message());
        let battle = std::mem::replace(&mut self.stage, AppStage::Finished);
        self.set_stage(AppStage::Replay(Box::new(replay), Some(Box::new(battle))));
    }
}

impl Program for App {
    fn handle(&mut self, input: &Input, context: &UiContext) {
        match (&mut self.stage, input) {
            (_, Input::Key(Key::Ctrl('c'))) => self.set_stage(AppStage::Finished),
            (AppStage::Battle(game), _) => {
                if let Some(exit) = game.handle(input, context) {
                    self.leave_battle(exit);
                }
            }
            (AppStage::Menu(menu), Input::Key(key)) => {
                if let Some(request) = menu.handle_key(*key, context)
                    && let Err(error) = self.handle_menu_request(request)
                {
                    self.show_error(&error);
                }
            }
            (AppStage::Replay(replay, previous), Input::Key(key)) => {
                let stays_open = replay.handle(*key, context);
                if let Some(record) = replay.take_game() {
                    self.take_over(record);
                } else if !stays_open {
                    match previous.take() {
                        Some(stage) => self.set_stage(*stage),
                        None => self.open_menu(),
                    }
                }
            }
            (_, Input::Paste(_)) | (AppStage::Finished, _) => {}
        }
    }

    fn next_tick(&self) -> Option<Duration> {
        match &self.stage {
            AppStage::Battle(game) => game.next_tick(),
            AppStage::Replay(replay, _) => replay.next_tick(),
            _ => None,
        }
    }

    fn tick(&mut self) {
        match &mut self.stage {
            AppStage::Battle(game) => game.tick(),
            AppStage::Replay(replay, _) => replay.tick(),
            _ => {}
        }
    }

    fn wants_settings(&mut self) -> bool {
        std::mem::take(&mut self.wants_settings)
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        match &mut self.stage {
            AppStage::Menu(menu) => menu.draw(canvas),
            AppStage::Battle(game) => game.draw(canvas),
            AppStage::Replay(replay, _) => replay.draw(canvas),
            AppStage::Finished => {}
        }
    }

    fn is_finished(&self) -> bool {
        matches!(self.stage, AppStage::Finished)
    }
}

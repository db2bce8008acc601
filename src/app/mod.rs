//! One player's program, tied to no terminal: input becomes orders, orders events, events a save and a frame.

mod autosave;
mod chosen_mods;
mod lesson;
mod opening;
mod preferences;
mod premises;
pub mod preview;
mod replay;
pub mod seating;
mod session;
mod shell;
#[cfg(test)]
mod tests;
mod thought;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use self::opening::{begin, begin_lesson, carry_on, is_autosave, resume};
pub use self::preferences::Preferences;
pub use self::premises::Premises;
pub use self::replay::Replay;
use self::session::{Exit, Session};
pub use self::shell::Shell;
use crate::content::{Scenario, War};
use crate::dice::Dice;
use crate::record::{self, Header, Loaded, Record};
use crate::store::IfExists;
use crate::ui::lesson::Onward;
use crate::ui::menu::{self, Menu};
use crate::ui::{Input, Key, Screen};

/// Something that a terminal can run.
pub trait Program {
    fn handle(&mut self, input: &Input);

    /// How soon it has something to do by itself. `None` while it only waits for input.
    fn next_tick(&self) -> Option<Duration>;

    fn tick(&mut self);

    fn draw(&mut self, screen: &mut Screen);

    /// Whether the last input asked for the settings screen, which the `Shell` shows over any program.
    fn wants_settings(&mut self) -> bool {
        false
    }

    fn is_finished(&self) -> bool;
}

pub struct App {
    premises: Premises,
    stage: Stage,
    /// Something to print once the screen is gone.
    farewell: Option<String>,
    wants_settings: bool,
}

enum Stage {
    Menu(Box<Menu>),
    Battle(Box<Session>),
    /// With the stage that leaving it leads to, unless that is the menu.
    Replay(Box<Replay>, Option<Box<Stage>>),
    Finished,
}

impl From<Session> for Stage {
    fn from(session: Session) -> Self {
        Self::Battle(Box::new(session))
    }
}

type Trouble = Box<dyn std::error::Error>;

impl App {
    fn at(stage: Stage, premises: Premises) -> Self {
        Self { premises, stage, farewell: None, wants_settings: false }
    }

    pub fn menu(premises: Premises) -> Self {
        let mut app = Self::at(Stage::Finished, premises);
        app.open_menu();
        app
    }

    /// A new game, saved in `save` or else in the player's own folder.
    pub fn play(
        premises: Premises,
        war: impl Into<War>,
        header: Header,
        save: Option<(PathBuf, IfExists)>,
    ) -> Result<Self, Trouble> {
        Ok(Self::at(begin(&premises, war.into(), header, save)?.into(), premises))
    }

    pub fn lesson(premises: Premises, lesson: Arc<Scenario>) -> Self {
        Self::at(begin_lesson(&premises, lesson).into(), premises)
    }

    pub fn load(premises: Premises, save: &Path) -> Result<Self, Trouble> {
        Ok(Self::at(resume(&premises, save)?.into(), premises))
    }

    pub fn replay(premises: Premises, record: Record, notice: Option<String>) -> Self {
        let replay = Replay::new(record).with_take_over().with_notice(notice);
        Self::at(Stage::Replay(Box::new(replay), Some(Box::new(Stage::Finished))), premises)
    }

    pub fn farewell(&self) -> Option<String> {
        match &self.stage {
            Stage::Battle(session) => Some(session.farewell()),
            _ => self.farewell.clone(),
        }
    }

    fn go(&mut self, stage: Stage) {
        if let Stage::Battle(session) = &mut self.stage {
            session.catch_up();
        }
        self.farewell = self.farewell();
        self.stage = stage;
    }

    fn take_over(&mut self, record: Record) {
        self.go(carry_on(&self.premises, record, None).into());
    }

    /// Shows what went wrong, in the menu.
    fn explain(&mut self, trouble: &Trouble) {
        if !matches!(self.stage, Stage::Menu(_)) {
            self.open_menu();
        }
        if let Stage::Menu(menu) = &mut self.stage {
            menu.trouble(trouble.to_string());
        }
    }

    /// Leaves a lesson by its own menu.
    fn go_onward(&mut self, onward: Onward) -> Result<(), Trouble> {
        let Stage::Battle(session) = &self.stage else { return Ok(()) };
        let lesson = session.record().game().state().scenario.clone();
        let own = session.path().filter(|save| is_autosave(&self.premises.home, save));
        // Continue should not lead back to a lesson that is done with. If the save cannot go, that is all the harm.
        let spent = own.filter(|_| session.is_learnt() || onward == Onward::Again).map(Path::to_owned);
        self.go(Stage::Finished);
        if spent.is_some_and(|save| std::fs::remove_file(save).is_ok()) {
            self.farewell = None;
        }
        match onward {
            Onward::Again => self.go(begin_lesson(&self.premises, lesson).into()),
            Onward::Lesson(id) => self.serve(menu::Request::Lesson(id))?,
            Onward::MainMenu => self.open_menu(),
            Onward::War(id) => {
                let mut menu = Menu::new(self.premises.shelf());
                menu.propose(self.premises.library.war(id.as_str())?);
                self.go(Stage::Menu(Box::new(menu)));
            }
        }
        Ok(())
    }

    fn open_menu(&mut self) {
        // The save is closed first, so that the menu finds it unlocked and up to date.
        self.go(Stage::Finished);
        let mut menu = Menu::new(self.premises.shelf());
        if let Some(trouble) = self.premises.forget_mods_left_off() {
            menu.trouble(trouble);
        }
        self.go(Stage::Menu(Box::new(menu)));
    }

    fn serve(&mut self, request: menu::Request) -> Result<(), Trouble> {
        let stage = match request {
            menu::Request::Begin { war, players } => {
                begin(&self.premises, war, Header { seed: Dice::fresh_seed(), players }, None)?.into()
            }
            menu::Request::Lesson(id) => {
                begin_lesson(&self.premises, self.premises.library.lesson(id.as_str())?).into()
            }
            menu::Request::Load(path) => resume(&self.premises, &path)?.into(),
            menu::Request::Replay(path) => {
                let Loaded { record, notice, .. } = record::load(&path)?;
                Stage::Replay(Box::new(Replay::new(record).with_take_over().with_notice(notice)), None)
            }
            menu::Request::Settings => {
                self.wants_settings = true;
                return Ok(());
            }
            menu::Request::Quit => Stage::Finished,
            menu::Request::ToggleMod(folder) => {
                self.premises.toggle_mod(folder)?;
                if let Stage::Menu(menu) = &mut self.stage {
                    menu.restock(self.premises.shelf());
                }
                let remembered = self.premises.remember_mods();
                return remembered.map_err(|cause| format!("This choice lasts only until you leave: {cause}").into());
            }
        };
        self.go(stage);
        Ok(())
    }
}

impl Program for App {
    fn handle(&mut self, input: &Input) {
        match (&mut self.stage, input) {
            (_, Input::Key(Key::Ctrl('c'))) => self.go(Stage::Finished),
            (Stage::Battle(session), _) => match session.handle(input, &self.premises.home) {
                None => {}
                Some(Exit::Quit) => self.go(Stage::Finished),
                Some(Exit::Settings) => self.wants_settings = true,
                Some(Exit::Menu) => self.open_menu(),
                Some(Exit::Onward(onward)) => self.go_onward(onward).unwrap_or_else(|trouble| self.explain(&trouble)),
                Some(Exit::Replay(orders)) => {
                    let mut replay = Replay::new(session.record().clone()).with_take_over();
                    replay.go_to(orders);
                    self.farewell = Some(session.farewell());
                    let battle = std::mem::replace(&mut self.stage, Stage::Finished);
                    self.go(Stage::Replay(Box::new(replay), Some(Box::new(battle))));
                }
            },
            (Stage::Menu(menu), Input::Key(key)) => {
                if let Some(request) = menu.handle(*key) {
                    self.serve(request).unwrap_or_else(|trouble| self.explain(&trouble));
                }
            }
            (Stage::Replay(replay, behind), Input::Key(key)) => {
                if replay.handle(*key) {
                    replay.take_game().into_iter().for_each(|record| self.take_over(record));
                } else if let Some(stage) = behind.take() {
                    self.go(*stage);
                } else {
                    self.open_menu();
                }
            }
            (_, Input::Paste(_)) | (Stage::Finished, _) => {}
        }
    }

    fn next_tick(&self) -> Option<Duration> {
        match &self.stage {
            Stage::Battle(session) => session.next_tick(),
            Stage::Replay(replay, _) => replay.next_tick(),
            _ => None,
        }
    }

    fn tick(&mut self) {
        match &mut self.stage {
            Stage::Battle(session) => session.tick(),
            Stage::Replay(replay, _) => replay.tick(),
            _ => {}
        }
    }

    fn wants_settings(&mut self) -> bool {
        std::mem::take(&mut self.wants_settings)
    }

    fn draw(&mut self, screen: &mut Screen) {
        match &mut self.stage {
            Stage::Menu(menu) => menu.draw(screen),
            Stage::Battle(session) => session.draw(screen),
            Stage::Replay(replay, _) => replay.draw(screen),
            Stage::Finished => {}
        }
    }

    fn is_finished(&self) -> bool {
        matches!(self.stage, Stage::Finished)
    }
}

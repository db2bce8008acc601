//! One player's program, tied to no terminal: input becomes orders, orders events, events a save and a frame.

mod autosave;
mod course;
mod preferences;
pub mod preview;
mod replay;
pub mod seating;
mod session;
mod shelf;
mod shell;
#[cfg(test)]
mod tests;
mod thought;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use self::autosave::Autosave;
pub use self::preferences::Preferences;
pub use self::replay::Replay;
use self::session::{Exit, Session};
pub use self::shelf::Premises;
pub use self::shell::Shell;
use crate::content::{Scenario, War};
use crate::dice::Dice;
use crate::record::{self, Header, Loaded, Record, SaveFile};
use crate::store;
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

type Trouble = Box<dyn std::error::Error>;

impl App {
    fn at(stage: Stage, premises: Premises) -> Self {
        Self { premises, stage, farewell: None, wants_settings: false }
    }

    pub fn menu(premises: Premises) -> Self {
        Self::at(Stage::Menu(Box::new(Menu::new(premises.shelf()))), premises)
    }

    /// A new game, saved in `save` or else in the player's own folder.
    pub fn play(
        premises: Premises,
        war: impl Into<War>,
        header: Header,
        save: Option<PathBuf>,
    ) -> Result<Self, Trouble> {
        Ok(Self::at(begin(&premises, war.into(), header, save)?, premises))
    }

    pub fn lesson(premises: Premises, lesson: Arc<Scenario>) -> Result<Self, Trouble> {
        Self::play(premises, lesson, course::header(), None)
    }

    pub fn load(premises: Premises, save: &Path) -> Result<Self, Trouble> {
        Ok(Self::at(resume(&premises, save)?, premises))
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
        self.go(carry_on(&self.premises, record, None));
    }

    /// Goes to the menu with what went wrong, if anything did.
    fn explain(&mut self, result: Result<(), Trouble>) {
        if let Err(trouble) = result {
            self.open_menu();
            if let Stage::Menu(menu) = &mut self.stage {
                menu.trouble(trouble.to_string());
            }
        }
    }

    /// Leaves a lesson by its own menu.
    fn go_onward(&mut self, onward: Onward) -> Result<(), Trouble> {
        let Stage::Battle(session) = &self.stage else { return Ok(()) };
        let (lesson, saves) = (session.record().game().state().scenario.clone(), self.premises.home.saves());
        let own = session.path().filter(|save| save.parent() == Some(&saves) && is_autosave(save, session.record()));
        // Continue should not lead back to a lesson that is done with. If the save cannot go, that is all the harm.
        let spent = own.filter(|_| session.is_learnt() || onward == Onward::Again).map(Path::to_owned);
        self.go(Stage::Finished);
        if spent.is_some_and(|save| std::fs::remove_file(save).is_ok()) {
            self.farewell = None;
        }
        match onward {
            Onward::Again => self.go(begin(&self.premises, lesson.into(), course::header(), None)?),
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
        self.go(Stage::Menu(Box::new(Menu::new(self.premises.shelf()))));
    }

    fn serve(&mut self, request: menu::Request) -> Result<(), Trouble> {
        let stage = match request {
            menu::Request::Begin { war, players } => {
                begin(&self.premises, war, Header { seed: Dice::fresh_seed(), players }, None)?
            }
            menu::Request::Lesson(id) => {
                begin(&self.premises, self.premises.library.lesson(id.as_str())?.into(), course::header(), None)?
            }
            menu::Request::Load(path) => resume_own(&self.premises, &path)?,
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
                return Ok(());
            }
        };
        self.go(stage);
        Ok(())
    }
}

fn begin(premises: &Premises, war: War, header: Header, save: Option<PathBuf>) -> Result<Stage, Trouble> {
    let record = Record::begin(war, header);
    let Some(path) = save else { return Ok(carry_on(premises, record, None)) };
    let file = SaveFile::create(&path, &record)?;
    Ok(Stage::Battle(Box::new(Session::new(record, file, None).tutored(premises))))
}

fn resume(premises: &Premises, path: &Path) -> Result<Stage, Trouble> {
    if store::is_read_only(path) {
        let Loaded { record, notice, .. } = record::load(path)?;
        let copied = format!("{} is read-only, so play goes on in a new save.", path.display());
        return Ok(carry_on(
            premises,
            record,
            Some(notice.map_or(copied.clone(), |notice| format!("{notice}. {copied}"))),
        ));
    }
    let (file, loaded) = SaveFile::open(path)?;
    Ok(Stage::Battle(Box::new(Session::new(loaded.record, file, loaded.notice).tutored(premises))))
}

/// Whether a save has a name that the game gave it.
fn is_autosave(path: &Path, record: &Record) -> bool {
    let (stem, battle) = (path.file_stem().unwrap_or_default().to_string_lossy(), record.game().war().id().clone());
    stem.rsplit_once('-').is_some_and(|(name, number)| name == battle.as_str() && number.parse::<u32>().is_ok())
}

/// A save that the player named is a position to come back to, so play goes on in a fresh autosave.
fn resume_own(premises: &Premises, path: &Path) -> Result<Stage, Trouble> {
    let Loaded { record, notice, .. } = record::load(path)?;
    if is_autosave(path, &record) || record.game().state().is_over() {
        return resume(premises, path);
    }
    Ok(carry_on(premises, record, notice))
}

/// Plays on in a fresh autosave.
fn carry_on(premises: &Premises, record: Record, notice: Option<String>) -> Stage {
    let autosave = Autosave::fresh(&premises.home, &record);
    Stage::Battle(Box::new(Session::new(record, autosave, notice).tutored(premises)))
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
                Some(Exit::Onward(onward)) => {
                    let gone = self.go_onward(onward);
                    self.explain(gone);
                }
                Some(Exit::Replay(orders)) => {
                    let mut replay = Replay::new(session.record().clone()).with_take_over();
                    replay.go_to(orders);
                    self.farewell = Some(session.farewell());
                    let battle = std::mem::replace(&mut self.stage, Stage::Finished);
                    self.go(Stage::Replay(Box::new(replay), Some(Box::new(battle))));
                }
            },
            (Stage::Menu(menu), Input::Key(key)) => {
                let served = menu.handle(*key).map_or(Ok(()), |request| self.serve(request));
                if let (Err(trouble), Stage::Menu(menu)) = (served, &mut self.stage) {
                    menu.trouble(trouble.to_string());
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

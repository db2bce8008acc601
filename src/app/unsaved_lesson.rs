//! A lesson that is taken on a server. It writes no save, and remembers only that it was finished.

use std::sync::Arc;
use std::time::Duration;

use super::autosave::Autosave;
use super::local_game::{GameExit, LocalGame};
use super::{Profile, lesson};
use crate::content::{Scenario, War};
use crate::save::Record;
use crate::ui::screens::battle::BattleExit;
use crate::ui::screens::tutorial::LessonExit;
use crate::ui::{Canvas, Input, UiContext};

/// Some orders cost nothing, and each takes the server's memory.
const MAX_ORDERS: usize = 5000;

pub struct UnsavedLesson {
    profile: Profile,
    game: LocalGame,
}

pub enum UnsavedLessonExit {
    /// Back to the lobby, perhaps with a reason.
    Leave(Option<String>),
    /// To the set-up of a game that the lesson suggests.
    War(War),
    Settings,
    Quit,
}

impl UnsavedLesson {
    pub fn begin(profile: Profile, id: &str) -> Result<Self, String> {
        let game = begin_game(&profile, find_lesson(&profile, id)?);
        Ok(Self { profile, game })
    }

    pub fn handle(&mut self, input: &Input, context: &UiContext) -> Option<UnsavedLessonExit> {
        if self.game.record().orders() >= MAX_ORDERS {
            return Some(UnsavedLessonExit::Leave(Some(format!("A lesson here may have {MAX_ORDERS} orders."))));
        }
        let next = match self.game.handle(input, context)? {
            GameExit::Battle(BattleExit::Settings) => return Some(UnsavedLessonExit::Settings),
            GameExit::Battle(BattleExit::Quit) => return Some(UnsavedLessonExit::Quit),
            GameExit::Battle(_) | GameExit::Lesson(LessonExit::MainMenu) => {
                return Some(UnsavedLessonExit::Leave(None));
            }
            GameExit::Lesson(LessonExit::War(id)) => {
                let war = self.profile.library.war(id.as_str());
                return Some(war.map_or(UnsavedLessonExit::Leave(None), UnsavedLessonExit::War));
            }
            GameExit::Lesson(LessonExit::Again) => Ok(self.game.record().game().state().scenario.clone()),
            GameExit::Lesson(LessonExit::Lesson(id)) => find_lesson(&self.profile, id.as_str()),
        };
        match next {
            Ok(scenario) => self.game = begin_game(&self.profile, scenario),
            Err(reason) => return Some(UnsavedLessonExit::Leave(Some(reason))),
        }
        None
    }

    pub fn next_tick(&self) -> Option<Duration> {
        self.game.next_tick()
    }

    pub fn tick(&mut self) {
        self.game.tick();
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        self.game.draw(canvas);
    }
}

fn find_lesson(profile: &Profile, id: &str) -> Result<Arc<Scenario>, String> {
    profile.library.lesson(id).map_err(|_| format!("The lesson `{id}` does not load. Tell the server's host."))
}

fn begin_game(profile: &Profile, scenario: Arc<Scenario>) -> LocalGame {
    let record = Record::begin(scenario, lesson::header());
    LocalGame::new(record, Autosave::off(&profile.home), None).with_lesson(profile).on_a_server()
}

//! A game that is a lesson: how it begins, what follows it, and remembering that it is finished.

use super::Profile;
use crate::content::schema::Id;
use crate::content::{Library, Side};
use crate::dice::Dice;
use crate::player::Player;
use crate::save::{Record, SaveHeader};
use crate::store::Home;
use crate::ui::screens::battle::BattleScreen;
use crate::ui::screens::tutorial::{LessonExit, TutorialOverlay};

/// A lesson that is being taken.
pub struct ActiveLesson {
    pub overlay: TutorialOverlay,
    home: Home,
    /// The player's folder records that it is finished.
    is_recorded_finished: bool,
}

/// The header of a lesson's save. The opponent is the simple greedy player.
pub fn header() -> SaveHeader {
    SaveHeader { seed: Dice::fresh_seed(), players: [Player::Human, Player::Greedy] }
}

fn next_options(library: &Library, lesson: &Id, then: &[Id]) -> Vec<(String, LessonExit)> {
    let next = library.lesson_summaries().skip_while(|summary| summary.id != *lesson).nth(1);
    let next = next.map(|next| (format!("Next lesson: {}", next.name), LessonExit::Lesson(next.id)));
    let war = |id: &Id| {
        let war = library.war(id.as_str()).ok()?;
        let name = match &war.campaign {
            Some(campaign) => format!("Begin a campaign: {}", campaign.name),
            None => format!("Fight a battle: {}", war.battles.first()?.name),
        };
        Some((name, LessonExit::War(id.clone())))
    };
    next.into_iter().chain(then.iter().filter_map(war)).collect()
}

impl ActiveLesson {
    /// The lesson of a game, at the step that its orders have reached. `None` unless it is a lesson, with a person on
    /// the first side only.
    pub fn of(record: &Record, profile: &Profile) -> Option<Self> {
        let scenario = &record.game().state().scenario;
        let library = &profile.library;
        let is_solo = Side::BOTH.map(|side| record.header().is_human(side)) == [true, false];
        if !is_solo || record.game().war().campaign.is_some() {
            return None;
        }
        let lesson = scenario.lesson.as_ref()?;
        let title = match library.lesson_ids().position(|id| *id == scenario.id) {
            Some(index) => format!("Lesson {}: {}", index + 1, scenario.name),
            None => scenario.name.clone(),
        };
        let mut overlay =
            TutorialOverlay::new(scenario.clone(), title, next_options(library, &scenario.id, &lesson.then))?;
        let mut game = record.opening();
        for (index, entry) in record.entries().iter().enumerate() {
            let own = (index > 0 && game.state().active == Side::First).then_some(&entry.order);
            record.reapply(index, &mut game);
            overlay.record_entry(index, own, game.view(Side::First));
        }
        Some(Self { overlay, home: profile.home.clone(), is_recorded_finished: false })
    }

    /// Brings the lesson up to date with the screen, and records it once it is finished.
    pub fn update(&mut self, record: &Record, battle: &mut BattleScreen) {
        self.overlay.update(battle);
        let view = record.game().view(Side::First);
        if !self.is_recorded_finished && self.overlay.is_finished(view) {
            self.is_recorded_finished = true;
            if let Err(error) = self.home.note_finished(view.scenario.id.as_str()) {
                battle.alert(format!("The lesson is finished, but that cannot be remembered: {error}."));
            }
        }
    }
}

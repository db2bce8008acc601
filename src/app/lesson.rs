//! A game that is a lesson: how it begins, what follows it, and remembering that it is finished.

use super::Premises;
use crate::ai::Player;
use crate::content::schema::Id;
use crate::content::{Library, Side};
use crate::dice::Dice;
use crate::record::{Header, Record};
use crate::store::Home;
use crate::ui::battle::Desk;
use crate::ui::lesson::{Onward, Tutor};

/// A lesson that is being taken.
pub struct Lesson {
    pub tutor: Tutor,
    home: Home,
    /// Its finishing has been written down.
    is_noted: bool,
}

/// How a lesson begins. Its opponent, once that plays, is a simple one.
pub fn header() -> Header {
    Header { seed: Dice::fresh_seed(), players: [Player::Human, Player::Greedy] }
}

fn sequels(library: &Library, lesson: &Id, then: &[Id]) -> Vec<(String, Onward)> {
    let next = library.lesson_summaries().skip_while(|summary| summary.id != *lesson).nth(1);
    let next = next.map(|next| (format!("Next lesson: {}", next.name), Onward::Lesson(next.id)));
    let war = |id: &Id| {
        let war = library.war(id.as_str()).ok()?;
        let name = match &war.campaign {
            Some(campaign) => format!("Begin a campaign: {}", campaign.name),
            None => format!("Fight a battle: {}", war.battles.first()?.name),
        };
        Some((name, Onward::War(id.clone())))
    };
    next.into_iter().chain(then.iter().filter_map(war)).collect()
}

impl Lesson {
    /// Brought up to date with a game, if that is a lesson with a person on its first side only.
    pub fn of(record: &Record, premises: &Premises) -> Option<Self> {
        let (scenario, library) = (&record.game().state().scenario, &premises.library);
        let is_solo = Side::BOTH.map(|side| record.header().is_human(side)) == [true, false];
        let lesson = scenario.lesson.as_ref().filter(|_| is_solo && record.game().war().campaign.is_none())?;
        let title = match library.lesson_ids().position(|id| *id == scenario.id) {
            Some(index) => format!("Lesson {}: {}", index + 1, scenario.name),
            None => scenario.name.clone(),
        };
        let mut tutor = Tutor::new(scenario.clone(), title, sequels(library, &scenario.id, &lesson.then))?;
        let mut game = record.opening();
        for (index, entry) in record.entries().iter().enumerate() {
            let own = (index > 0 && game.state().active == Side::First).then_some(&entry.order);
            record.reapply(index, &mut game);
            tutor.follow(index, own, game.view(Side::First));
        }
        Some(Self { tutor, home: premises.home.clone(), is_noted: false })
    }

    /// Catches up with the screen, and remembers a lesson that is finished.
    pub fn watch(&mut self, record: &Record, desk: &mut Desk) {
        self.tutor.watch(desk);
        let view = record.game().view(Side::First);
        if !self.is_noted && self.tutor.is_finished(view) {
            self.is_noted = true;
            if let Err(error) = self.home.note_finished(view.scenario.id.as_str()) {
                desk.alert(format!("The lesson is finished, but that cannot be remembered: {error}."));
            }
        }
    }
}

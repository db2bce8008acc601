//! A game being played: its record and save file, the computer players, and a desk for each person.

use std::time::{Duration, Instant};

use super::Premises;
use super::autosave::Autosave;
use super::lesson::Lesson;
use super::seating::{self, Pace};
use super::thought::Thought;
use crate::ai::{Commander, Player};
use crate::game::{Order, Refusal, Seen, Side};
use crate::record::{Record, SaveFile};
use crate::store::Home;
use crate::ui::battle::{Desk, Request};
use crate::ui::lesson::{Answer, Onward};
use crate::ui::{Input, Key, Screen, handover};

/// How long the computer is waited for before input is read again. It does not affect what it decides.
const SLICE: Duration = Duration::from_millis(15);

pub struct Session {
    record: Record,
    autosave: Autosave,
    /// One that is thinking is away in `thought`.
    commanders: [Option<Box<dyn Commander>>; 2],
    thought: Option<Thought>,
    desks: [Desk; 2],
    /// Whose desk is on the screen, or is about to be.
    seated: Side,
    /// The screen is blank until the next player takes over.
    handing_over: bool,
    pace: Pace,
    lesson: Option<Lesson>,
    warned: Warned,
}

/// What the player has been told of a save that cannot be written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Warned {
    No,
    OfFailure,
    /// When the game had so many entries.
    OfLeaving(usize),
}

pub enum Exit {
    Menu,
    Replay(usize),
    /// To the settings screen, and then back to the battle.
    Settings,
    /// By a lesson's own menu.
    Onward(Onward),
    Quit,
}

impl Session {
    pub fn new(record: Record, autosave: Autosave, notice: Option<String>) -> Self {
        let (game, mut desks) = (record.game(), seating::desks(&record, Side::BOTH, usize::MAX));
        let (players, seated) = (record.header().players, record.next_human().unwrap_or(Side::First));
        notice.into_iter().for_each(|notice| desks[seated].alert(notice));
        let mut session = Self {
            commanders: players.map(|player| player.commander(record.header().seed)),
            handing_over: players == [Player::Human; 2] && !game.state().is_over(),
            record,
            autosave,
            desks,
            seated,
            thought: None,
            pace: Pace::default(),
            lesson: None,
            warned: Warned::No,
        };
        session.tell_of_saving();
        session
    }

    /// Leads the player through the game, if it is a lesson.
    pub fn tutored(self, premises: &Premises) -> Self {
        let mut session = Self { lesson: Lesson::of(&self.record, premises), ..self };
        session.watch();
        session
    }

    fn watch(&mut self) {
        self.lesson.iter_mut().for_each(|lesson| lesson.watch(&self.record, &mut self.desks[self.seated]));
    }

    /// Tells the player something that needs no answer.
    pub fn inform(&mut self, news: String) {
        self.desks[self.seated].inform(news);
    }

    pub fn path(&self) -> Option<&std::path::Path> {
        self.autosave.path()
    }

    /// Whether it is a lesson that has nothing more to teach.
    pub fn is_learnt(&self) -> bool {
        self.lesson.as_ref().is_some_and(|lesson| lesson.tutor.is_finished(self.record.game().view(self.seated)))
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn farewell(&self) -> String {
        match (self.autosave.path(), self.autosave.failure()) {
            (Some(path), None) => format!("The game is saved in {}", path.display()),
            (Some(_), Some(error)) => format!("The last orders were not saved: {error}"),
            (None, error) => format!("The game was not saved: {}", error.unwrap_or_default()),
        }
    }

    /// Saves what the disk has refused so far, if it will take it now.
    pub fn catch_up(&mut self) {
        self.autosave.catch_up(&self.record);
    }

    /// The side to move, unless the game is over.
    fn to_move(&self) -> Option<Side> {
        Some(self.record.game().state()).filter(|state| !state.is_over()).map(|state| state.active)
    }

    fn is_human(&self, side: Side) -> bool {
        self.record.header().is_human(side)
    }

    /// Whether the person at the screen has the move.
    fn may_order(&self) -> bool {
        self.to_move() == Some(self.seated) && self.is_human(self.seated)
    }

    pub fn handle(&mut self, input: &Input, home: &Home) -> Option<Exit> {
        let exit = match self.lesson.as_mut().map(|lesson| lesson.tutor.handle(input, &mut self.desks[self.seated])) {
            Some(Answer::Go(onward)) => Some(Exit::Onward(onward)),
            Some(Answer::Taken) => None,
            Some(Answer::Pass) | None => self.attend(input, home),
        };
        self.watch();
        exit
    }

    fn attend(&mut self, input: &Input, home: &Home) -> Option<Exit> {
        if self.handing_over {
            self.handing_over = *input != Input::Key(Key::Enter);
            return (*input == Input::Key(Key::Esc)).then_some(Exit::Menu);
        }
        let mut request = self.desks[self.seated].handle(input);
        while let Some(asked) = request.take() {
            match asked {
                Request::Give(_) | Request::Undo if !self.may_order() => {}
                Request::Give(order) => request = self.obey(&order),
                Request::Undo => self.undo(),
                Request::Talk => {}
                Request::SaveAs(name) => self.save_as(&name, home),
                Request::Replay(_) | Request::MainMenu | Request::Quit if !self.may_leave() => {}
                Request::Replay(orders) => return Some(Exit::Replay(orders)),
                Request::Settings => return Some(Exit::Settings),
                Request::MainMenu => return Some(Exit::Menu),
                Request::Quit => return Some(Exit::Quit),
            }
        }
        self.tell_of_saving();
        None
    }

    /// Carries out the seated player's order, and gives the one that is to follow it, if any.
    fn obey(&mut self, order: &Order) -> Option<Request> {
        let given = self.give(order);
        let desk = &mut self.desks[self.seated];
        if let Err(refusal) = given {
            desk.warn(refusal);
            return None;
        }
        desk.beat(false);
        desk.accepted(order);
        let follow_up = desk.follow_up();
        if let Some(next) = self.to_move().filter(|&next| next != self.seated && self.is_human(next)) {
            (self.seated, self.handing_over) = (next, true);
        }
        follow_up
    }

    /// The order is saved before anything of it is shown.
    fn give(&mut self, order: &Order) -> Result<(), Refusal> {
        let is_own = self.to_move() == Some(self.seated);
        let seen: Seen = self.record.give(order)?;
        self.autosave.follow(&self.record);
        if let Some(lesson) = &mut self.lesson {
            lesson.tutor.follow(self.record.orders(), is_own.then_some(order), self.record.game().view(self.seated));
        }
        for (side, events) in Side::BOTH.into_iter().zip(seen) {
            if side == self.seated || self.is_human(side) {
                self.desks[side].receive(self.record.entries().len() - 1, events);
                self.record.just_ended().into_iter().for_each(|course| self.desks[side].learn(course.clone()));
            }
        }
        Ok(())
    }

    /// It comes after all else, so that no other popup takes its place.
    fn tell_of_saving(&mut self) {
        let desk = &mut self.desks[self.seated];
        if let Some(path) = self.autosave.take_new_path() {
            let name = path.file_name().unwrap_or_default().display();
            desk.alert(format!(
                "Another file has taken the place of this game's save. It goes on among your saves, as {name}"
            ));
        }
        match (self.autosave.failure(), self.warned) {
            (Some(error), Warned::No) => {
                desk.alert(format!(
                    "The game cannot be saved: {error}. You can play on. It is tried again as you play, and when you leave."
                ));
                self.warned = Warned::OfFailure;
            }
            (None, Warned::OfFailure | Warned::OfLeaving(_)) => {
                desk.alert("The game is being saved again, and nothing was lost.".into());
                self.warned = Warned::No;
            }
            _ => {}
        }
    }

    /// To leave orders unsaved, the player must ask twice.
    fn may_leave(&mut self) -> bool {
        self.catch_up();
        let now = Warned::OfLeaving(self.record.entries().len());
        let Some(error) = self.autosave.failure().filter(|_| self.warned != now) else { return true };
        self.desks[self.seated]
            .alert(format!("The game is still not saved: {error}. If you leave again, what is unsaved is lost."));
        self.warned = now;
        false
    }

    fn undo(&mut self) {
        let Some(order) = self.record.undo() else { return self.desks[self.seated].refuse_undo() };
        self.lesson.iter_mut().for_each(|lesson| lesson.tutor.rewind(self.record.entries().len()));
        for side in Side::BOTH {
            self.desks[side].undo(self.record.entries().len(), self.record.game().view(side), &order);
        }
        self.autosave.follow(&self.record);
    }

    pub(super) fn save_as(&mut self, name: &str, home: &Home) {
        let written = home.save_named(name).and_then(|path| {
            if path.exists() {
                return Err("there is a save of that name already: choose another".into());
            }
            SaveFile::create_copy(&path, &self.record).map_err(|error| error.to_string())?;
            Ok(path)
        });
        // Continue takes the newest save, which should be this game and not its copy. Either would do, though.
        if let Some(Ok(file)) = self.autosave.path().map(std::fs::File::open) {
            let _ = file.set_modified(std::time::SystemTime::now());
        }
        match written {
            Ok(copy) => self.desks[self.seated].inform(format!("Saved as {}", copy.display())),
            Err(cause) => self.desks[self.seated].alert(format!("Not saved: {cause}.")),
        }
    }

    /// The computer that has orders to give. It waits for the screen, so that a popup pauses the game.
    fn thinker(&self) -> Option<Side> {
        self.to_move().filter(|&side| !self.is_human(side) && self.desks[self.seated].is_idle())
    }

    pub fn next_tick(&self) -> Option<Duration> {
        let desk = &self.desks[self.seated];
        let is_paused = self.handing_over || self.lesson.as_ref().is_some_and(|lesson| lesson.tutor.is_asking());
        (!is_paused && (desk.has_beat() || desk.is_delegating() || self.thinker().is_some()))
            .then(|| self.pace.wait(desk))
    }

    pub fn tick(&mut self) {
        self.advance();
        self.watch();
        self.tell_of_saving();
    }

    fn advance(&mut self) {
        if let Some(order) = self.desks[self.seated].delegated_order() {
            if self.may_order() {
                self.obey(&order);
            }
            return self.pace.dwell_on(&order);
        }
        let (deadline, spectating) = (Instant::now() + SLICE, !self.is_human(self.seated));
        while self.next_tick().is_some() {
            if let Some(side) = self.thinker() {
                self.think(side, deadline);
            }
            if self.pace.beat(&mut self.desks[self.seated], spectating) || Instant::now() >= deadline {
                break;
            }
        }
    }

    /// Gives the computer's next order, if it has one by the deadline. If not, it thinks on.
    fn think(&mut self, side: Side, deadline: Instant) {
        if self.lesson.as_ref().is_some_and(|lesson| lesson.tutor.holds_enemy()) {
            return self.give(&Order::End).expect("the side to move may always end its turn");
        }
        if let Some(commander) = self.commanders[side].take() {
            self.thought = Some(Thought::begin(commander, self.record.game().view(side).clone()));
        }
        let patience = deadline.saturating_duration_since(Instant::now());
        let Some((commander, order)) = self.thought.as_ref().and_then(|thought| thought.await_order(patience)) else {
            return;
        };
        (self.commanders[side], self.thought) = (Some(commander), None);
        // A computer that asks the impossible forfeits its turn rather than stalling the game.
        self.give(&order).or_else(|_| self.give(&Order::End)).expect("the side to move may always end its turn");
    }

    pub fn draw(&mut self, screen: &mut Screen) {
        if self.handing_over {
            return handover::draw(screen, self.seated, &self.record.game().state().scenario.side(self.seated).name);
        }
        match &self.lesson {
            Some(lesson) => lesson.tutor.draw(screen, &mut self.desks[self.seated], self.record.can_undo()),
            None => self.desks[self.seated].draw(screen),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{self, Receiver};

    use super::*;
    use crate::game::{View, testing};
    use crate::record::Header;

    /// Thinks until it is told what to do.
    struct Ponderer(Receiver<Order>);

    impl Commander for Ponderer {
        fn order(&mut self, _: &View) -> Order {
            self.0.recv().unwrap()
        }
    }

    #[test]
    fn keys_are_answered_while_the_computer_thinks_over_one_order() {
        let units = "units = [{ type = 'german_infantry', hex = '0,0' }, { type = 'french_infantry', hex = '7,0' }]";
        let header = Header { seed: 1, players: [Player::Human, Player::Greedy] };
        let (mut record, folder) =
            (Record::begin(testing::scenario("........", units), header), tempfile::tempdir().unwrap());
        record.give(&Order::End).unwrap();
        let file = SaveFile::create(&folder.path().join("game.toml"), &record).unwrap();
        let mut session = Session::new(record, Autosave::in_file(&Home::at(folder.path()), file), None);
        let (tell, told) = mpsc::channel();
        session.commanders[Side::Second] = Some(Box::new(Ponderer(told)));

        session.tick();
        assert!(session.thought.is_some());
        let exit = session.handle(&Input::Key(Key::Char('q')), &Home::at(folder.path()));
        assert!(matches!(exit, Some(Exit::Menu)));
        tell.send(Order::End).unwrap();
        while session.next_tick().is_some() {
            session.tick();
        }
        assert_eq!(session.record.orders(), 2);
    }
}

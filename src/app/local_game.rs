//! A game being played: its record and save file, the computer players, and a desk for each person.

use std::time::{Duration, Instant};

use super::Profile;
use super::ai_task::AiTask;
use super::autosave::Autosave;
use super::lesson::ActiveLesson;
use super::restore::{self, Pacing};
use crate::ai::driver::{BotOrder, Driver};
use crate::ai::new_bot;
use crate::game::{Order, Refusal, SeenEvents, Side};
use crate::player::Player;
use crate::save::{Record, SaveFile};
use crate::store::Home;
use crate::ui::screens::battle::{BattleRequest, BattleScreen};
use crate::ui::screens::handover;
use crate::ui::screens::tutorial::{LessonExit, TutorialReply};
use crate::ui::{Canvas, Input, Key};

/// How long the computer is waited for before input is read again. It does not affect what it decides.
const SLICE: Duration = Duration::from_millis(15);

pub struct LocalGame {
    record: Record,
    autosave: Autosave,
    /// One that is thinking is away in `thought`.
    bots: [Option<Driver>; 2],
    /// Whether the player has been told of a fault of the computer's. It is likely to recur, so they are told once.
    has_reported_fault: bool,
    ai_task: Option<AiTask>,
    desks: [BattleScreen; 2],
    /// Whose desk is on the screen, or is about to be.
    seated: Side,
    /// The screen is blank until the next player takes over.
    handing_over: bool,
    pace: Pacing,
    lesson: Option<ActiveLesson>,
    warned: SaveWarning,
}

/// What the player has been told of a save that cannot be written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SaveWarning {
    No,
    OfFailure,
    /// When the game had so many entries.
    OfLeaving(usize),
}

pub enum GameExit {
    Menu,
    Replay(usize),
    /// To the settings screen, and then back to the battle.
    Settings,
    /// By a lesson's own menu.
    Onward(LessonExit),
    Quit,
}

impl LocalGame {
    pub fn new(record: Record, autosave: Autosave, notice: Option<String>) -> Self {
        let game = record.game();
        let mut battles = restore::battle_screens(&record, Side::BOTH, usize::MAX);
        let players = record.header().players;
        let seated = record.next_human().unwrap_or(Side::First);
        notice.into_iter().for_each(|notice| battles[seated].alert(notice));
        let mut session = Self {
            bots: players.map(|player| new_bot(player, record.header().seed).map(Driver::new)),
            has_reported_fault: false,
            handing_over: players == [Player::Human; 2] && !game.state().is_over(),
            record,
            autosave,
            desks: battles,
            seated,
            ai_task: None,
            pace: Pacing::default(),
            lesson: None,
            warned: SaveWarning::No,
        };
        session.tell_of_saving();
        session
    }

    /// Leads the player through the game, if it is a lesson.
    pub fn with_lesson(self, profile: &Profile) -> Self {
        let mut session = Self { lesson: ActiveLesson::of(&self.record, profile), ..self };
        session.watch();
        session
    }

    fn watch(&mut self) {
        self.lesson.iter_mut().for_each(|lesson| lesson.update(&self.record, &mut self.desks[self.seated]));
    }

    /// Tells the player something that needs no answer.
    pub fn inform(&mut self, news: String) {
        self.desks[self.seated].inform(news);
    }

    pub fn path(&self) -> Option<&std::path::Path> {
        self.autosave.path()
    }

    /// Whether it is a lesson that has nothing more to teach.
    pub fn is_lesson_finished(&self) -> bool {
        self.lesson.as_ref().is_some_and(|lesson| lesson.overlay.is_finished(self.record.game().view(self.seated)))
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn exit_message(&self) -> String {
        match (self.autosave.path(), self.autosave.failure()) {
            (Some(path), None) => format!("The game is saved in {}", path.display()),
            (Some(_), Some(error)) => format!("The last orders were not saved: {error}"),
            (None, error) => format!("The game was not saved: {}", error.unwrap_or_default()),
        }
    }

    /// Saves what the disk has refused so far, if it will take it now.
    pub fn retry_save(&mut self) {
        self.autosave.retry(&self.record);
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

    pub fn handle(&mut self, input: &Input, home: &Home) -> Option<GameExit> {
        let exit = match self.lesson.as_mut().map(|lesson| lesson.overlay.handle(input, &mut self.desks[self.seated])) {
            Some(TutorialReply::Go(onward)) => Some(GameExit::Onward(onward)),
            Some(TutorialReply::Taken) => None,
            Some(TutorialReply::Pass) | None => self.attend(input, home),
        };
        self.watch();
        exit
    }

    fn attend(&mut self, input: &Input, home: &Home) -> Option<GameExit> {
        if self.handing_over {
            self.handing_over = *input != Input::Key(Key::Enter);
            return (*input == Input::Key(Key::Esc)).then_some(GameExit::Menu);
        }
        let mut request = self.desks[self.seated].handle(input);
        while let Some(asked) = request.take() {
            match asked {
                BattleRequest::Give(_) | BattleRequest::Undo if !self.may_order() => {}
                BattleRequest::Give(order) => request = self.obey(&order),
                BattleRequest::Undo => self.undo(),
                BattleRequest::Talk => {}
                BattleRequest::SaveAs(name) => self.save_as(&name, home),
                BattleRequest::Replay(_) | BattleRequest::MainMenu | BattleRequest::Quit if !self.may_leave() => {}
                BattleRequest::Replay(orders) => return Some(GameExit::Replay(orders)),
                BattleRequest::Settings => return Some(GameExit::Settings),
                BattleRequest::MainMenu => return Some(GameExit::Menu),
                BattleRequest::Quit => return Some(GameExit::Quit),
            }
        }
        self.tell_of_saving();
        None
    }

    /// Carries out the seated player's order, and gives the one that is to follow it, if any.
    fn obey(&mut self, order: &Order) -> Option<BattleRequest> {
        let given = self.give(order);
        let battle = &mut self.desks[self.seated];
        if let Err(refusal) = given {
            battle.warn(refusal);
            return None;
        }
        battle.play_step(false);
        battle.accepted(order);
        let follow_up = battle.follow_up();
        if let Some(next) = self.to_move().filter(|&next| next != self.seated && self.is_human(next)) {
            (self.seated, self.handing_over) = (next, true);
        }
        follow_up
    }

    /// The order is saved before anything of it is shown.
    fn give(&mut self, order: &Order) -> Result<(), Refusal> {
        let is_own = self.to_move() == Some(self.seated);
        let seen: SeenEvents = self.record.give(order)?;
        self.autosave.save_change(&self.record);
        if let Some(lesson) = &mut self.lesson {
            lesson.overlay.record_entry(
                self.record.orders(),
                is_own.then_some(order),
                self.record.game().view(self.seated),
            );
        }
        for (side, events) in Side::BOTH.into_iter().zip(seen) {
            if side == self.seated || self.is_human(side) {
                self.desks[side].receive(self.record.entries().len() - 1, events);
                self.record.just_ended().into_iter().for_each(|course| self.desks[side].add_stats(course.clone()));
            }
        }
        Ok(())
    }

    /// It comes after all else, so that no other popup takes its place.
    fn tell_of_saving(&mut self) {
        let battle = &mut self.desks[self.seated];
        if let Some(path) = self.autosave.take_new_path() {
            let name = path.file_name().unwrap_or_default().display();
            battle.alert(format!(
                "Another file has taken the place of this game's save. It goes on among your saves, as {name}"
            ));
        }
        match (self.autosave.failure(), self.warned) {
            (Some(error), SaveWarning::No) => {
                battle.alert(format!(
                    "The game cannot be saved: {error}. You can play on. It is tried again as you play, and when you leave."
                ));
                self.warned = SaveWarning::OfFailure;
            }
            (None, SaveWarning::OfFailure | SaveWarning::OfLeaving(_)) => {
                battle.alert("The game is being saved again, and nothing was lost.".into());
                self.warned = SaveWarning::No;
            }
            _ => {}
        }
    }

    /// To leave orders unsaved, the player must ask twice.
    fn may_leave(&mut self) -> bool {
        self.retry_save();
        let now = SaveWarning::OfLeaving(self.record.entries().len());
        let Some(error) = self.autosave.failure().filter(|_| self.warned != now) else { return true };
        self.desks[self.seated]
            .alert(format!("The game is still not saved: {error}. If you leave again, what is unsaved is lost."));
        self.warned = now;
        false
    }

    fn undo(&mut self) {
        let Some(order) = self.record.undo() else { return self.desks[self.seated].refuse_undo() };
        self.lesson.iter_mut().for_each(|lesson| lesson.overlay.rewind(self.record.entries().len()));
        for side in Side::BOTH {
            self.desks[side].undo(self.record.entries().len(), self.record.game().view(side), &order);
        }
        self.autosave.save_change(&self.record);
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
        let battle = &self.desks[self.seated];
        let is_paused = self.handing_over || self.lesson.as_ref().is_some_and(|lesson| lesson.overlay.is_menu_open());
        (!is_paused && (battle.has_step() || battle.has_autoplay_order() || self.thinker().is_some()))
            .then(|| self.pace.wait(battle))
    }

    pub fn tick(&mut self) {
        self.advance();
        self.watch();
        self.tell_of_saving();
    }

    fn advance(&mut self) {
        if let Some(order) = self.desks[self.seated].next_autoplay_order() {
            if self.may_order() {
                self.obey(&order);
            }
            return self.pace.dwell_on(&order);
        }
        let deadline = Instant::now() + SLICE;
        let spectating = !self.is_human(self.seated);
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
        if self.lesson.as_ref().is_some_and(|lesson| lesson.overlay.is_enemy_passive()) {
            return self.give(&Order::End).expect("the side to move may always end its turn");
        }
        if let Some(driver) = self.bots[side].take() {
            self.ai_task = Some(AiTask::begin(driver, self.record.game().view(side).clone()));
        }
        let timeout = deadline.saturating_duration_since(Instant::now());
        let Some((driver, BotOrder { order, fault })) =
            self.ai_task.as_ref().and_then(|thought| thought.await_order(timeout))
        else {
            return;
        };
        (self.bots[side], self.ai_task) = (Some(driver), None);
        self.give(&order).expect("the driver gives only legal orders");
        // The fault is not described, since a refused order could show what the fog hides.
        if fault.is_some() && !std::mem::replace(&mut self.has_reported_fault, true) {
            self.desks[self.seated]
                .alert("The computer player met a fault, so its turn was ended. You can play on.".into());
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        if self.handing_over {
            return handover::draw(canvas, self.seated, &self.record.game().state().scenario.side(self.seated).name);
        }
        match &self.lesson {
            Some(lesson) => lesson.overlay.draw(canvas, &mut self.desks[self.seated], self.record.can_undo()),
            None => self.desks[self.seated].draw(canvas),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{self, Receiver};

    use super::*;
    use crate::ai::Bot;
    use crate::game::{View, testing};
    use crate::save::SaveHeader;

    /// Thinks until it is told what to do.
    struct WaitingBot(Receiver<Order>);

    impl Bot for WaitingBot {
        fn order(&mut self, _: &View) -> Order {
            self.0.recv().unwrap()
        }
    }

    #[test]
    fn keys_are_answered_while_the_computer_thinks_over_one_order() {
        let units = "units = [{ type = 'german_infantry', hex = '0,0' }, { type = 'french_infantry', hex = '7,0' }]";
        let header = SaveHeader { seed: 1, players: [Player::Human, Player::Greedy] };
        let mut record = Record::begin(testing::scenario("........", units), header);
        let folder = tempfile::tempdir().unwrap();
        record.give(&Order::End).unwrap();
        let file = SaveFile::create(&folder.path().join("game.toml"), &record).unwrap();
        let mut session = LocalGame::new(record, Autosave::in_file(&Home::at(folder.path()), file), None);
        let (tell, told) = mpsc::channel();
        session.bots[Side::Second] = Some(Driver::new(Box::new(WaitingBot(told))));

        session.tick();
        assert!(session.ai_task.is_some());
        let exit = session.handle(&Input::Key(Key::Char('q')), &Home::at(folder.path()));
        assert!(matches!(exit, Some(GameExit::Menu)));
        tell.send(Order::End).unwrap();
        while session.next_tick().is_some() {
            session.tick();
        }
        assert_eq!(session.record.orders(), 2);
    }

    struct PanickingBot;

    impl Bot for PanickingBot {
        fn order(&mut self, _: &View) -> Order {
            panic!("as the test intends")
        }
    }

    /// Puts its unit to sleep and wakes it, for ever.
    struct EndlessBot;

    impl Bot for EndlessBot {
        fn order(&mut self, view: &View) -> Order {
            ["sleep 2", "wake 2"][view.orders_given() as usize % 2].parse().unwrap()
        }
    }

    /// Loads a save in which the computer is to move, lets `bot` play for it, and returns the number of orders saved.
    fn load_and_play(bot: impl Bot + 'static) -> usize {
        let units = "units = [{ type = 'german_infantry', hex = '0,0' }, { type = 'french_infantry', hex = '7,0' }]";
        let header = SaveHeader { seed: 1, players: [Player::Human, Player::Greedy] };
        let mut record = Record::begin(testing::scenario("........", units), header);
        record.give(&Order::End).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let path = folder.path().join("game.toml");
        SaveFile::create(&path, &record).unwrap();

        let (file, loaded) = SaveFile::open(&path).unwrap();
        let mut game = LocalGame::new(loaded.record, Autosave::in_file(&home, file), None);
        game.bots[Side::Second] = Some(Driver::new(Box::new(bot)));
        while game.next_tick().is_some() {
            game.tick();
        }
        assert!(game.has_reported_fault && game.may_order());
        crate::save::load(&path).unwrap().record.orders()
    }

    #[test]
    fn a_loaded_game_goes_on_if_the_computer_panics() {
        assert_eq!(load_and_play(PanickingBot), 2);
    }

    #[test]
    fn a_loaded_game_goes_on_if_the_computer_never_ends_its_turn() {
        assert_eq!(load_and_play(EndlessBot), 1 + 1020 + 1);
    }
}

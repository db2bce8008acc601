//! A game on this machine: one or two people at the keyboard, and any computer players.

use std::path::Path;
use std::time::{Duration, Instant};

use super::ai_task::AiTask;
use super::autosave::Autosave;
use super::controller::BattleController;
use super::lesson::ActiveLesson;
use super::local_host::LocalHost;
use super::{Profile, restore};
use crate::ai::driver::{BotOrder, Driver};
use crate::ai::new_bot;
use crate::game::{Order, Side};
use crate::player::Player;
use crate::save::Record;
use crate::ui::screens::battle::BattleExit;
use crate::ui::screens::handover;
use crate::ui::screens::tutorial::{LessonExit, TutorialOverlay, TutorialReply};
use crate::ui::{Canvas, Input, Key, UiContext};

/// How long the computer is waited for before input is read again. It does not affect what it decides.
const SLICE: Duration = Duration::from_millis(15);

pub struct LocalGame {
    controller: BattleController,
    host: LocalHost,
    /// A computer player is taken out of here while it thinks in `ai_task`.
    bots: [Option<Driver>; 2],
    /// A fault of the computer's is likely to recur, so the player is told only once.
    has_reported_fault: bool,
    ai_task: Option<AiTask>,
    /// The map is hidden until the next player takes the keyboard.
    is_handing_over: bool,
}

pub enum GameExit {
    Battle(BattleExit),
    Lesson(LessonExit),
}

impl LocalGame {
    pub fn new(record: Record, autosave: Autosave, notice: Option<String>) -> Self {
        let side = record.next_human().unwrap_or(Side::First);
        let [mut screen, hidden_screen] = restore::battle_screens(&record, [side, side.enemy()], usize::MAX);
        if let Some(notice) = notice {
            screen.alert(notice);
        }
        let header = record.header();
        let bots = header.players.map(|player| new_bot(player, header.seed).map(Driver::new));
        let is_handing_over = header.players == [Player::Human; 2] && !record.game().state().is_over();
        let mut host = LocalHost::new(record, autosave, side, hidden_screen);
        host.report_save_status(&mut screen);
        Self {
            controller: BattleController::new(screen),
            host,
            bots,
            has_reported_fault: false,
            ai_task: None,
            is_handing_over,
        }
    }

    /// Leads the player through the game, if it is a lesson.
    pub fn with_lesson(mut self, profile: &Profile) -> Self {
        self.host.lesson = ActiveLesson::of(&self.host.record, profile);
        self.update_lesson();
        self
    }

    /// For a lesson that leads back to a server's lobby, and has no save.
    #[cfg(feature = "serve")]
    pub fn on_a_server(mut self) -> Self {
        use crate::ui::screens::battle::OnlineStatus;
        self.controller.screen.set_online_status(OnlineStatus { is_lesson: true, ..OnlineStatus::default() });
        self
    }

    fn update_lesson(&mut self) {
        if let Some(lesson) = &mut self.host.lesson {
            lesson.update(&self.host.record, &mut self.controller.screen);
        }
    }

    fn tutorial(&self) -> Option<&TutorialOverlay> {
        self.host.lesson.as_ref().map(|lesson| &lesson.overlay)
    }

    pub fn is_lesson_finished(&self) -> bool {
        self.tutorial().is_some_and(|tutorial| tutorial.is_finished(self.host.shown_view()))
    }

    /// Writes on the line under the map.
    pub fn inform(&mut self, text: String) {
        self.controller.screen.inform(text);
    }

    pub fn path(&self) -> Option<&Path> {
        self.host.autosave.path()
    }

    pub fn record(&self) -> &Record {
        &self.host.record
    }

    /// What to print when the program ends.
    pub fn exit_message(&self) -> String {
        match (self.path(), self.host.autosave.failure()) {
            (Some(path), None) => format!("The game is saved in {}", path.display()),
            (Some(_), Some(error)) => format!("The last orders were not saved: {error}"),
            (None, error) => format!("The game was not saved: {}", error.unwrap_or_default()),
        }
    }

    /// Ends the game as a loss for the side on the screen.
    pub fn concede(&mut self) {
        let screen = &mut self.controller.screen;
        match self.host.resign() {
            Ok(entry) => {
                entry.send_to(screen);
                screen.catch_up();
            }
            Err(refusal) => screen.warn(refusal),
        }
        self.host.report_save_status(screen);
    }

    pub fn retry_save(&mut self) {
        self.host.retry_save();
    }

    #[cfg(test)]
    pub fn save_as(&mut self, name: &str) {
        use super::controller::GameHost;
        self.host.save_as(name, &mut self.controller.screen);
    }

    pub fn handle(&mut self, input: &Input, context: &UiContext) -> Option<GameExit> {
        let reply = match &mut self.host.lesson {
            Some(lesson) => lesson.overlay.handle(input, &mut self.controller.screen, context),
            None => TutorialReply::Pass,
        };
        let exit = match reply {
            TutorialReply::Go(exit) => Some(GameExit::Lesson(exit)),
            TutorialReply::Taken => None,
            TutorialReply::Pass => self.handle_battle_input(input, context).map(GameExit::Battle),
        };
        self.update_lesson();
        exit
    }

    fn handle_battle_input(&mut self, input: &Input, context: &UiContext) -> Option<BattleExit> {
        if self.is_handing_over {
            match input {
                Input::Key(Key::Enter) => self.is_handing_over = false,
                Input::Key(Key::Esc) => return Some(BattleExit::Menu),
                _ => {}
            }
            return None;
        }
        let exit = self.controller.handle(input, &mut self.host, context);
        if exit.is_none() {
            self.hand_over_if_due();
            self.host.report_save_status(&mut self.controller.screen);
        }
        exit
    }

    /// Swaps the screens when the other person at the keyboard has the move.
    fn hand_over_if_due(&mut self) {
        let other = self.host.shown_side.enemy();
        if self.host.side_to_move() == Some(other) && self.host.is_human(other) {
            std::mem::swap(&mut self.controller.screen, &mut self.host.hidden_screen);
            self.host.shown_side = other;
            self.is_handing_over = true;
        }
    }

    /// The side of a computer player that has orders to give. It waits for the screen, so a popup pauses the game.
    fn computer_to_move(&self) -> Option<Side> {
        let side = self.host.side_to_move()?;
        (!self.host.is_human(side) && self.controller.screen.is_idle()).then_some(side)
    }

    pub fn next_tick(&self) -> Option<Duration> {
        if self.is_handing_over || self.tutorial().is_some_and(TutorialOverlay::is_menu_open) {
            return None;
        }
        let has_work = self.controller.has_work() || self.computer_to_move().is_some();
        has_work.then(|| self.controller.delay())
    }

    pub fn tick(&mut self) {
        if self.controller.give_autoplay_order(&mut self.host) {
            self.hand_over_if_due();
        } else {
            self.play_computer_and_playback();
        }
        self.update_lesson();
        self.host.report_save_status(&mut self.controller.screen);
    }

    /// Lets the computer play until there is something to watch, or it is time to read input again.
    fn play_computer_and_playback(&mut self) {
        let deadline = Instant::now() + SLICE;
        let is_spectator = !self.host.is_human(self.host.shown_side);
        while self.next_tick().is_some() {
            if let Some(side) = self.computer_to_move() {
                self.give_computer_order(side, deadline);
            }
            if self.controller.play_step(is_spectator) || Instant::now() >= deadline {
                break;
            }
        }
    }

    /// Gives the computer's next order, if it has one by the deadline. If not, it goes on thinking.
    fn give_computer_order(&mut self, side: Side, deadline: Instant) {
        let Some(BotOrder { order, fault }) = self.await_computer_order(side, deadline) else { return };
        let entry = self.host.give_for_side_to_move(&order).expect("the driver gives only legal orders");
        let screen = &mut self.controller.screen;
        entry.send_to(screen);
        if fault.is_some() && !self.has_reported_fault {
            self.has_reported_fault = true;
            // The fault is not described, since a refused order could show what the fog hides.
            screen.alert("The computer player met a fault, so its turn was ended. You can play on.".into());
        }
    }

    fn await_computer_order(&mut self, side: Side, deadline: Instant) -> Option<BotOrder> {
        if self.tutorial().is_some_and(TutorialOverlay::is_enemy_passive) {
            return Some(BotOrder { order: Order::End, fault: None });
        }
        if let Some(driver) = self.bots[side].take() {
            self.ai_task = Some(AiTask::begin(driver, self.host.record.game().view(side).clone()));
        }
        let timeout = deadline.saturating_duration_since(Instant::now());
        let (driver, order) = self.ai_task.as_ref()?.await_order(timeout)?;
        self.bots[side] = Some(driver);
        self.ai_task = None;
        Some(order)
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let LocalHost { record, lesson, shown_side, .. } = &self.host;
        if self.is_handing_over {
            handover::draw(canvas, &record.game().state().scenario, *shown_side);
        } else if let Some(lesson) = lesson {
            lesson.overlay.draw(canvas, &mut self.controller.screen, record.can_undo());
        } else {
            self.controller.screen.draw(canvas);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{self, Receiver};

    use super::*;
    use crate::ai::Bot;
    use crate::game::{View, testing};
    use crate::save::{SaveFile, SaveHeader};
    use crate::store::Home;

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
        let exit = session.handle(&Input::Key(Key::Char('q')), &UiContext::for_test());
        assert!(matches!(exit, Some(GameExit::Battle(BattleExit::Menu))));
        tell.send(Order::End).unwrap();
        while session.next_tick().is_some() {
            session.tick();
        }
        assert_eq!(session.record().orders(), 2);
    }

    struct AlwaysPanickingBot;

    impl Bot for AlwaysPanickingBot {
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
        assert!(game.has_reported_fault && game.host.side_to_move() == Some(Side::First));
        crate::save::load(&path).unwrap().record.orders()
    }

    #[test]
    fn a_loaded_game_goes_on_if_the_computer_panics() {
        assert_eq!(load_and_play(AlwaysPanickingBot), 2);
    }

    #[test]
    fn a_loaded_game_goes_on_if_the_computer_never_ends_its_turn() {
        assert_eq!(load_and_play(EndlessBot), 1 + 1020 + 1);
    }
}

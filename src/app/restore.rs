//! What local and hosted games share: bringing a desk up to date with a record, and the pace of playback.

use std::time::{Duration, Instant};

use crate::game::{Order, Side};
use crate::save::Record;
use crate::ui::screens::battle::BattleScreen;

/// How long each enemy order that was seen stays on the screen.
const STEP_DURATION: Duration = Duration::from_millis(650);

/// A desk for each of `sides`, whose players have been shown so many entries. The rest is left to play back.
pub fn battle_screens<const N: usize>(record: &Record, sides: [Side; N], shown: usize) -> [BattleScreen; N] {
    let mut game = record.opening();
    let mut battles = sides.map(|side| BattleScreen::new(game.view(side).clone()));
    let mut missed = Vec::new();
    for index in 0..record.entries().len() {
        let giver = game.state().active;
        missed.push((index, record.reapply(index, &mut game)));
        // Whoever gave an order had seen all that came before it.
        if index < shown.max(1) || sides.contains(&giver) {
            for (index, mut seen) in missed.drain(..) {
                for (battle, side) in battles.iter_mut().zip(sides) {
                    battle.receive(index, std::mem::take(&mut seen[side]));
                    battle.catch_up();
                }
            }
        }
    }
    for (battle, side) in battles.iter_mut().zip(sides) {
        record.battle_stats().for_each(|course| battle.add_stats(course.clone()));
        battle.open(game.view(side).orders_given() == 0 && !game.state().is_over());
        missed.iter_mut().for_each(|(index, seen)| battle.receive(*index, std::mem::take(&mut seen[side])));
    }
    battles
}

/// When the beat on the screen has been seen for long enough.
#[derive(Default)]
pub struct Pacing(Option<Instant>);

impl Pacing {
    /// How long until the next beat may be shown.
    pub fn wait(&self, battle: &BattleScreen) -> Duration {
        let until = self.0.filter(|_| !battle.is_skipping());
        until.map_or(Duration::ZERO, |until| until.saturating_duration_since(Instant::now()))
    }

    /// Dwells on an order that the general has given for the player, if there was anything to see.
    pub fn dwell_on(&mut self, order: &Order) {
        let idle = matches!(order, Order::Skip { .. } | Order::Request { .. } | Order::Prioritise { .. } | Order::End);
        self.0 = (!idle).then(|| Instant::now() + STEP_DURATION);
    }

    /// Shows the next beat, if there is one. True if it is to be dwelt on.
    pub fn beat(&mut self, battle: &mut BattleScreen, watch_own: bool) -> bool {
        self.0 = (battle.has_step() && battle.play_step(watch_own)).then(|| Instant::now() + STEP_DURATION);
        self.0.is_some()
    }
}

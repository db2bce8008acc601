//! What local and hosted games share: bringing a desk up to date with a record, and the pace of playback.

use std::time::{Duration, Instant};

use crate::game::{Order, Side};
use crate::record::Record;
use crate::ui::battle::Desk;

/// How long each enemy order that was seen stays on the screen.
const BEAT: Duration = Duration::from_millis(650);

/// A desk for each of `sides`, whose players have been shown so many entries. The rest is left to play back.
pub fn desks<const N: usize>(record: &Record, sides: [Side; N], shown: usize) -> [Desk; N] {
    let mut game = record.opening();
    let mut desks = sides.map(|side| Desk::new(game.view(side).clone()));
    let mut missed = Vec::new();
    for index in 0..record.entries().len() {
        let giver = game.state().active;
        missed.push((index, record.reapply(index, &mut game)));
        // Whoever gave an order had seen all that came before it.
        if index < shown.max(1) || sides.contains(&giver) {
            for (index, mut seen) in missed.drain(..) {
                for (desk, side) in desks.iter_mut().zip(sides) {
                    desk.receive(index, std::mem::take(&mut seen[side]));
                    desk.catch_up();
                }
            }
        }
    }
    for (desk, side) in desks.iter_mut().zip(sides) {
        record.courses().for_each(|course| desk.learn(course.clone()));
        desk.open(game.view(side).orders_given() == 0 && !game.state().is_over());
        missed.iter_mut().for_each(|(index, seen)| desk.receive(*index, std::mem::take(&mut seen[side])));
    }
    desks
}

/// When the beat on the screen has been seen for long enough.
#[derive(Default)]
pub struct Pace(Option<Instant>);

impl Pace {
    /// How long until the next beat may be shown.
    pub fn wait(&self, desk: &Desk) -> Duration {
        let until = self.0.filter(|_| !desk.is_hurried());
        until.map_or(Duration::ZERO, |until| until.saturating_duration_since(Instant::now()))
    }

    /// Dwells on an order that the general has given for the player, if there was anything to see.
    pub fn dwell_on(&mut self, order: &Order) {
        let idle = matches!(order, Order::Skip { .. } | Order::Request { .. } | Order::Prioritise { .. } | Order::End);
        self.0 = (!idle).then(|| Instant::now() + BEAT);
    }

    /// Shows the next beat, if there is one. True if it is to be dwelt on.
    pub fn beat(&mut self, desk: &mut Desk, watch_own: bool) -> bool {
        self.0 = (desk.has_beat() && desk.beat(watch_own)).then(|| Instant::now() + BEAT);
        self.0.is_some()
    }
}

//! The review of one battle of a recorded game, which is worked out while it is on the screen.

use crate::review::{self, Reviewer};
use crate::save::Record;
use crate::ui::screens::review::{ReviewRequest, ReviewScreen};
use crate::ui::{Canvas, Key};

pub struct ReviewController {
    reviewer: Reviewer,
    screen: ReviewScreen,
}

impl ReviewController {
    /// The review of the battle that includes an entry, or else of the one before it. `kept` is used again if it is of
    /// that battle. `None` if no battle has begun by then.
    pub fn at(record: &Record, entry: usize, kept: Option<Self>) -> Option<Self> {
        let battle = review::battles_in(record).into_iter().rfind(|battle| *battle.start() <= entry)?;
        if let Some(kept) = kept
            && kept.reviewer.review.entries == battle
        {
            return Some(kept);
        }
        let reviewer = Reviewer::new(record, battle, review::sides_to_review(record));
        Some(Self { reviewer, screen: ReviewScreen::default() })
    }

    pub fn handle(&mut self, key: Key) -> Option<ReviewRequest> {
        self.screen.handle_key(key, &self.reviewer.review)
    }

    pub fn has_work(&self) -> bool {
        !self.reviewer.is_finished()
    }

    pub fn work(&mut self, record: &Record) {
        self.reviewer.step(record);
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        self.screen.draw(canvas, &self.reviewer.review, self.has_work().then(|| self.reviewer.progress()));
    }
}

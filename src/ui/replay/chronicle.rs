//! The log of a whole recorded game, to search and to jump from.

use crate::ui::log::{Kind, Line};
use crate::ui::page::{Row, fit};
use crate::ui::widgets::{Choice, Field};
use crate::ui::{Input, Key, Log, Screen, words};

pub struct Chronicle {
    log: Log,
    sought: Field,
    choice: Choice,
}

impl Chronicle {
    pub fn new(log: Log) -> Self {
        Self { log, sought: Field::default(), choice: Choice(0) }
    }

    /// With nothing typed, the news; otherwise every line that has all the words, dice and moves included.
    fn found(&self) -> Vec<&Line> {
        let sought = self.sought.text().to_lowercase();
        let has_all = |text: String| sought.split_whitespace().all(|word| text.contains(word));
        let wanted = |line: &&Line| match sought.trim() {
            "" => line.kind != Kind::Detail,
            _ => has_all(line.text.to_lowercase()),
        };
        self.log.lines().iter().filter(wanted).collect()
    }

    /// Points at the first line from this order on.
    pub fn turn_to(&mut self, order: usize) {
        let found = self.found();
        self.choice = Choice(found.partition_point(|line| line.entry < order).min(found.len().saturating_sub(1)));
    }

    /// The nearest order after or before `now` that has a match.
    pub fn next_match(&self, now: usize, forwards: bool) -> Option<usize> {
        let mut orders = self.found().into_iter().map(|line| line.entry);
        if forwards { orders.find(|&order| order > now) } else { orders.rfind(|&order| order < now) }
    }

    /// Gives the order that Enter has chosen.
    pub fn steer(&mut self, key: Key) -> Option<usize> {
        match key {
            Key::Enter => return self.found().get(self.choice.0).map(|line| line.entry),
            _ if Field::takes(&Input::Key(key)) => {
                self.sought.edit(&Input::Key(key));
                self.choice = Choice(0);
            }
            _ => self.choice.steer(key, self.found().len()),
        }
        None
    }

    pub fn draw(&self, screen: &mut Screen) {
        let found = self.found();
        let area = screen.sheet("Log of the game", &Row::new().faint(words::count(found.len(), "line")));
        let list = self.sought.draw_search(screen, area);
        let room = usize::from(area.width).saturating_sub(9);
        let row = |line: &&Line| Row::new().faint(format!("{:>6} ", line.entry)).ink(fit(&line.text, room), line.ink);
        self.choice.draw(screen, list, found.iter().map(row));
        screen.hints(&[("a-z", "search"), ("↑↓", "choose"), ("Enter", "go to that order"), ("Esc", "back")]);
    }
}

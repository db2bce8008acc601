//! Each side's newspaper: an issue a turn, written from the events that the side saw and nothing else.
//!
//! `facts` takes notes as events come. When an issue is opened, `front_line`, `assaults`, `fortunes`, `raids` and
//! `columns` write them up as stories, and `layout` sets the page.

mod assaults;
mod columns;
mod facts;
mod fortunes;
mod front_line;
mod layout;
mod prose;
mod raids;
mod reader;

pub use reader::Reader;

use self::facts::Fact;
use super::strikes::Dispatch;
use super::words;
use crate::content::schema::Date;
use crate::game::classic::Weather;
use crate::game::strikes::Casualties;
use crate::game::{Event, Phase, Side, Turn, View};

#[derive(Clone, Debug, Default)]
pub struct Paper {
    issues: Vec<Issue>,
}

#[derive(Clone, Debug)]
struct Issue {
    turn: Turn,
    date: Date,
    weather: Weather,
    outlook: String,
    /// How the war stood as the turn opened.
    opening: Standing,
    /// Each with the entry of the save that it came from, so that an undo can take it back.
    facts: Vec<(usize, Fact)>,
}

/// By side.
#[derive(Clone, Debug)]
struct Standing {
    casualties: [Casualties; 2],
    objectives: [usize; 2],
    /// The battles that are still being fought.
    battles: Vec<assaults::Assault>,
}

/// A piece for the front page.
struct Story {
    /// The heaviest leads.
    weight: u32,
    headline: String,
    /// Whether it is good news, if it is either.
    cheer: Option<bool>,
    paragraphs: Vec<String>,
}

impl Story {
    /// A piece that is neither good news nor bad, and does not compete for the lead.
    fn column(headline: impl Into<String>, paragraphs: Vec<String>) -> Self {
        Self { weight: 0, headline: headline.into(), cheer: None, paragraphs }
    }
}

impl Standing {
    fn of(view: &View) -> Self {
        let sum = |side| view.records(side).fold(Casualties::default(), |sum, (_, record)| sum.plus(record.casualties));
        Self {
            casualties: Side::BOTH.map(sum),
            objectives: Side::BOTH.map(|side| view.objectives_held(side)),
            battles: view.battles().map(|battle| assaults::Assault::of(view, battle, None)).collect(),
        }
    }
}

impl Issue {
    fn facts(&self) -> impl Iterator<Item = &Fact> + Clone {
        self.facts.iter().map(|(_, fact)| fact)
    }

    /// In the order of their pages, from the second.
    fn strikes(&self) -> impl Iterator<Item = &Dispatch> {
        self.facts().filter_map(|fact| match fact {
            Fact::Strike(dispatch) => Some(&**dispatch),
            _ => None,
        })
    }
}

impl Paper {
    /// Takes note of an event. `view` is as it stands before it.
    pub fn follow(&mut self, view: &View, entry: usize, event: &Event) {
        match *event {
            Event::BattleBegan { .. } => self.issues.clear(),
            Event::HalfTurnBegan { phase: Phase::Battle, .. }
                if self.issues.last().is_none_or(|it| it.turn != view.turn) =>
            {
                self.issues.push(Issue {
                    turn: view.turn,
                    date: view.date,
                    weather: view.weather,
                    outlook: words::outlook(view),
                    opening: Standing::of(view),
                    facts: Vec::new(),
                })
            }
            _ => {
                if let Some(issue) = self.issues.last_mut() {
                    issue.facts.extend(Fact::of(view, event).map(|fact| (entry, fact)));
                }
            }
        }
    }

    pub fn forget_from(&mut self, entry: usize) {
        self.issues.iter_mut().for_each(|issue| issue.facts.retain(|&(from, _)| from < entry));
    }

    pub fn latest_strike(&self) -> Option<&Dispatch> {
        self.issues.last()?.strikes().last()
    }
}

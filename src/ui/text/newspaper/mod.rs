//! Each side's newspaper: one issue a turn, written only from the events that the side saw.
//!
//! `facts` records events as they come. When an issue is opened, `front_line`, `assaults`, `captures_and_losses`, `strikes` and
//! `columns` turn those facts into stories, and `layout` arranges them on the page.

mod assaults;
mod captures_and_losses;
mod columns;
pub mod facts;
mod front_line;
pub mod layout;
mod prose;
mod strikes;

use self::facts::NewsFact;
use super::strikes::StrikeSummary;
use super::words;
use crate::content::schema::Date;
use crate::game::rules::classic::Weather;
use crate::game::rules::strikes::Casualties;
use crate::game::{Event, Phase, Side, Turn, View};

#[derive(Clone, Debug, Default)]
pub struct Newspaper {
    pub(crate) issues: Vec<NewspaperIssue>,
}

#[derive(Clone, Debug)]
pub(crate) struct NewspaperIssue {
    pub(crate) turn: Turn,
    date: Date,
    weather: Weather,
    outlook: String,
    /// The state of the war at the start of the turn.
    pub(crate) opening: WarStatus,
    /// Each fact with the index of the save entry that it came from, so that an undo can remove it.
    facts: Vec<(usize, NewsFact)>,
}

/// Casualties and objectives held, for each side, and the assaults in progress.
#[derive(Clone, Debug)]
pub(crate) struct WarStatus {
    casualties: [Casualties; 2],
    objectives: [usize; 2],
    /// The battles that are still being fought.
    battles: Vec<assaults::AssaultSummary>,
}

/// A piece for the front page.
struct NewsStory {
    /// The most important story is the lead.
    importance: u32,
    headline: String,
    /// `None` if it is neither good news nor bad.
    is_good_news: Option<bool>,
    paragraphs: Vec<String>,
}

impl NewsStory {
    /// A piece that is neither good news nor bad, and does not compete for the lead.
    fn column(headline: impl Into<String>, paragraphs: Vec<String>) -> Self {
        Self { importance: 0, headline: headline.into(), is_good_news: None, paragraphs }
    }
}

impl WarStatus {
    pub(crate) fn of(view: &View) -> Self {
        let sum = |side| view.records(side).fold(Casualties::default(), |sum, (_, record)| sum.plus(record.casualties));
        Self {
            casualties: Side::BOTH.map(sum),
            objectives: Side::BOTH.map(|side| view.objectives_held(side)),
            battles: view.battles().map(|battle| assaults::AssaultSummary::new(view, battle, None)).collect(),
        }
    }
}

impl NewspaperIssue {
    pub(crate) fn facts(&self) -> impl Iterator<Item = &NewsFact> + Clone {
        self.facts.iter().map(|(_, fact)| fact)
    }

    /// In the order of their pages, from the second.
    pub(crate) fn strikes(&self) -> impl Iterator<Item = &StrikeSummary> {
        self.facts().filter_map(|fact| match fact {
            NewsFact::Strike(strike) => Some(&**strike),
            _ => None,
        })
    }
}

impl Newspaper {
    /// Records an event. `view` is the view before the event is applied.
    pub fn note_event(&mut self, view: &View, entry: usize, event: &Event) {
        match *event {
            Event::BattleBegan { .. } => self.issues.clear(),
            Event::HalfTurnBegan { phase: Phase::Battle, .. }
                if self.issues.last().is_none_or(|issue| issue.turn != view.turn) =>
            {
                self.issues.push(NewspaperIssue {
                    turn: view.turn,
                    date: view.date,
                    weather: view.weather,
                    outlook: words::outlook(view),
                    opening: WarStatus::of(view),
                    facts: Vec::new(),
                })
            }
            _ => {
                if let Some(issue) = self.issues.last_mut() {
                    issue.facts.extend(NewsFact::from_event(view, event).map(|fact| (entry, fact)));
                }
            }
        }
    }

    pub fn forget_from(&mut self, entry: usize) {
        for issue in &mut self.issues {
            issue.facts.retain(|&(from, _)| from < entry);
        }
    }

    pub fn latest_strike(&self) -> Option<&StrikeSummary> {
        self.issues.last()?.strikes().last()
    }
}

//! What the player can look back on: the log, the newspaper, and the statistics of finished battles.

use crate::game::{Event, View};
use crate::save::BattleStats;
use crate::ui::BattleLog;
use crate::ui::kit::page::Row;
use crate::ui::kit::theme;
use crate::ui::text::log::{LogKind, LogLine};
use crate::ui::text::newspaper::Newspaper;
use crate::ui::text::words;

#[derive(Default)]
pub struct Journal {
    pub log: BattleLog,
    pub newspaper: Newspaper,
    stats: Vec<BattleStats>,
    /// How many lines of the log the supply reports have covered.
    supply_reported: usize,
}

impl Journal {
    /// Records an event, and applies it to the view.
    pub fn record_and_apply(&mut self, view: &mut View, entry: usize, event: &Event) {
        self.newspaper.note_event(view, entry, event);
        self.log.record_and_apply(view, entry, event);
    }

    /// Forgets this entry of the save and later ones.
    pub fn forget_from(&mut self, entry: usize) {
        self.log.forget_from(entry);
        self.newspaper.forget_from(entry);
    }

    pub fn add_stats(&mut self, stats: BattleStats) {
        self.stats.push(stats);
    }

    /// The statistics of the view's battle, once it is over.
    pub fn stats_of(&self, view: &View) -> Option<&BattleStats> {
        self.stats.iter().rfind(|stats| stats.battle == view.scenario.id)
    }

    /// Marks the whole log as reported, and returns the first line that was not.
    pub fn mark_supply_reported(&mut self) -> usize {
        std::mem::replace(&mut self.supply_reported, self.log.lines().len())
    }

    /// The log's lines about supply, from line `first` on.
    pub fn supply_news(&self, first: usize) -> impl Iterator<Item = &LogLine> {
        self.log.lines().iter().skip(first).filter(|line| line.kind == LogKind::Supply)
    }

    /// One line that sums up the log from line `first` on. If a turn opens there, it also names the `lost_units`.
    pub fn headline(&self, first: usize, lost_units: Vec<String>) -> Option<Row> {
        let losses = match lost_units.len() {
            0 => String::new(),
            1 | 2 => format!("You lost {}. ", words::list(lost_units)),
            many => format!("You lost {many} units. "),
        };
        let lines = &self.log.lines()[first..];
        let last_heading = lines.iter().rposition(|line| line.kind == LogKind::Heading);
        let lines = &lines[last_heading.unwrap_or(0)..];

        let mut headline = Row::new();
        for line in lines {
            headline = match line.kind {
                LogKind::Heading => {
                    headline.bold(format!("{} to move. ", line.text), theme::ACCENT).bold(&losses, theme::BAD)
                }
                LogKind::Detail => headline,
                // The supply report shows these as a turn opens.
                LogKind::Supply if last_heading.is_some() => headline,
                LogKind::Supply | LogKind::News => headline.coloured(format!("{} ", line.text), line.colour),
            };
        }
        if headline.runs().is_empty() {
            return lines.first().map(|line| Row::new().text(&line.text));
        }
        Some(headline)
    }
}

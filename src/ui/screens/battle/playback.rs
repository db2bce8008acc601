//! Showing events: the player's own at once, and the enemy's a beat at a time.

use super::BattleScreen;
use super::popup::{BattlePopup, InfoPage};
use crate::game::{Event, Fate, View};
use crate::grid::Hex;
use crate::ui::kit::page::Row;
use crate::ui::kit::theme::{self, Tint};
use crate::ui::map::MapOverlay;
use crate::ui::text::log::{LogKind, LogLine};
use crate::ui::text::words;

/// Marks on the map where an event happens, given the view before it. Gives the hex to look at, if it is worth a look.
pub(crate) fn mark_event(marks: &mut MapOverlay, view: &View, event: &Event) -> Option<Hex> {
    match event {
        Event::Sighted { contact, trail, .. } if trail.is_empty() => {
            Some(contact.hex).filter(|_| view.unit(contact.unit).is_none_or(|known| contact.toe > known.strength))
        }
        Event::Sighted { trail: path, .. } | Event::Moved { path, .. } => {
            marks.tints.extend(path.iter().map(|&hex| (hex, Tint::Path)));
            path.last().copied()
        }
        Event::Fought(fight) => {
            for unit in fight.attacker.into_iter().chain([fight.defender]).filter_map(|id| view.unit(id)) {
                let hex = unit.hex()?;
                let lost = fight.losses(unit.id);
                marks.tints.insert(hex, Tint::Target);
                // An aircraft over its target shares the hex, and the target's loss is the news.
                marks.flashes.retain(|(other, _)| *other != hex);
                marks.flashes.extend((lost > 0).then(|| (hex, format!("-{lost}"))));
            }
            Some(fight.hex)
        }
        Event::Strikes(crate::game::rules::strikes::StrikesEvent::Struck(strike)) => {
            Some(crate::ui::text::strikes::log::mark(marks, view, strike))
        }
        Event::Command(event) => crate::ui::text::command::log::mark(marks, event),
        Event::Captured { hex, .. } | Event::Bombed { hex, .. } => Some(*hex),
        _ => None,
    }
}

impl BattleScreen {
    /// Queues events as this side saw them.
    pub fn receive(&mut self, entry: usize, events: Vec<Event>) {
        self.pending.extend(events.into_iter().map(|event| (entry, event)));
    }

    /// Whether the enemy's turn is on the screen.
    pub(super) fn is_watching(&self) -> bool {
        !self.pending.is_empty() || (self.view.active != self.view.side() && !self.view.is_over())
    }

    /// Whether there is something to show, and nothing in front of the map.
    pub fn has_step(&self) -> bool {
        (!self.pending.is_empty() && self.popup.is_none()) || self.is_estimating()
    }

    /// Whether all has been shown, and nothing is in front of the map.
    pub fn is_idle(&self) -> bool {
        self.pending.is_empty() && self.popup.is_none()
    }

    pub(super) fn hurry(&mut self) {
        self.hurried = true;
    }

    pub fn is_skipping(&self) -> bool {
        self.hurried
    }

    fn follow(&mut self, entry: usize, event: &Event) {
        self.log.record_and_apply(&mut self.view, entry, event);
        self.focus.supply.tracing.take();
    }

    /// Takes in all that is waiting without showing it.
    pub fn catch_up(&mut self) {
        while let Some((entry, event)) = self.pending.pop_front() {
            self.newspaper.note_event(&self.view, entry, &event);
            self.follow(entry, &event);
            self.follow_campaign(&event);
        }
        self.popup = self.closing();
    }

    /// Shows waiting events up to the end of the next order worth watching. True if there was one to dwell on.
    /// With `watch_own`, the side's own orders are dwelt on too, as when the computer gives them.
    pub fn play_step(&mut self, watch_own: bool) -> bool {
        if self.is_estimating() {
            self.fight_trials();
            return false;
        }
        let mut marks = MapOverlay::default();
        let mut sight = None;
        let told = self.log.lines().len();
        let mut opened = false;
        let mut messages = Vec::new();
        let mut is_new = false;
        while let Some((entry, event)) = self.pending.pop_front() {
            let watching = self.note_battle(&event)
                || watch_own
                || self.advisor.is_playing()
                || self.view.active != self.view.side();
            if watching || matches!(event, Event::Fought(_)) {
                sight = mark_event(&mut marks, &self.view, &event).filter(|_| watching && !self.hurried).or(sight);
            }
            self.note_loss(&event);
            self.newspaper.note_event(&self.view, entry, &event);
            self.follow(entry, &event);
            messages.extend(crate::ui::text::campaign::message(&self.view, &event).map(String::from));
            if self.follow_campaign(&event) {
                (marks, sight, is_new) = (MapOverlay::default(), None, true);
                self.fallen.clear();
            }
            match event {
                Event::HalfTurnBegan { side, .. } if side == self.view.side() => {
                    (marks, opened) = (MapOverlay::default(), true);
                    self.take_turn();
                }
                Event::Strikes(_) if !watching => self.report_strike(&event),
                Event::BattleEnded { .. } => self.popup = Some(BattlePopup::Outcome(Default::default())),
                _ => {}
            }
            // The change of turn is a beat of its own, so that the last blow is seen before it.
            let ends = |(next, event): &(usize, Event)| *next != entry || matches!(event, Event::HalfTurnBegan { .. });
            if sight.is_some() && self.pending.front().is_none_or(ends) {
                break;
            }
        }
        let fallen = if opened { std::mem::take(&mut self.fallen) } else { Vec::new() };
        self.message = self.headline(told, fallen).or(self.message.take());
        if opened && !watch_own {
            self.report_supply();
            self.report_battles();
        }
        if is_new {
            self.brief();
        } else {
            self.deliver(messages);
        }
        if let Some(hex) = sight {
            self.map_view.cursor = hex;
        }
        if sight.is_some() || self.is_my_move() {
            self.marks = marks;
        }
        self.refresh();
        sight.is_some()
    }

    /// Keeps the name of a unit that is lost while the player only watches, since the log soon scrolls past it.
    fn note_loss(&mut self, event: &Event) {
        let Event::Removed { fate, .. } = *event else { return };
        let side = self.view.side();
        let unit = event.subject().and_then(|id| self.view.unit(id));
        if fate == Fate::Crashed || (self.view.active != side && matches!(fate, Fate::Destroyed | Fate::Surrendered)) {
            self.fallen.extend(unit.filter(|unit| unit.side == side).map(|unit| unit.title().to_owned()));
        }
    }

    /// One line for what the log has gained since it had `told` lines, with the units lost before the turn that it opens.
    fn headline(&self, told: usize, fallen: Vec<String>) -> Option<Row> {
        let toll = match fallen.len() {
            0 => String::new(),
            1 | 2 => format!("You lost {}. ", words::list(fallen)),
            many => format!("You lost {many} units. "),
        };
        let lines = &self.log.lines()[told..];
        let lines = &lines[lines.iter().rposition(|line| line.kind == LogKind::Heading).unwrap_or(0)..];
        // As a turn opens, the supply report tells its own news.
        let opens = lines.first().is_some_and(|line| line.kind == LogKind::Heading);
        let news = lines
            .iter()
            .filter(|line| line.kind != LogKind::Detail && !(opens && line.kind == LogKind::Supply))
            .map(|line| match line.kind {
                LogKind::Heading => {
                    Row::new().bold(format!("{} to move. ", line.text), theme::ACCENT).bold(&toll, theme::BAD)
                }
                _ => Row::new().coloured(format!("{} ", line.text), line.colour),
            });
        news.reduce(Row::then).or(lines.first().map(|line| Row::new().text(&line.text)))
    }

    pub(super) fn supply_news(&self, from: usize) -> impl Iterator<Item = &LogLine> {
        self.log.lines().iter().skip(from).filter(|line| line.kind == LogKind::Supply)
    }

    /// Opens the turn with what has been cut, lost or mended since the last.
    fn report_supply(&mut self) {
        let from = std::mem::replace(&mut self.reported, self.log.lines().len());
        let in_peril =
            self.view.units_on_map(self.view.side()).any(|(unit, _)| self.view.account(unit).isolated.is_some());
        if self.popup.is_none() && (in_peril || self.supply_news(from).next().is_some()) {
            self.popup = Some(BattlePopup::reading(InfoPage::SupplyReport(from)));
        }
    }

    fn take_turn(&mut self) {
        (self.hurried, self.selected, self.aim, self.message) = (false, None, None, None);
        if let Some(nearest) = self
            .view
            .units_on_map(self.view.side())
            .map(|(_, hex)| hex)
            .min_by_key(|hex| hex.distance(self.map_view.cursor))
        {
            self.map_view.cursor = nearest;
        }
    }
}

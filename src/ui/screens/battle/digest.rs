//! The news with which a turn opens: losses, captures, cut supply and arrivals, each with its hex.

use std::cmp::Reverse;

use super::BattleTransition;
use super::enemy_turn::EnemyTurn;
use super::keys::inform;
use super::state::BattleState;
use crate::game::rules::logistics::LogisticsEvent;
use crate::game::{Event, Unit, View};
use crate::grid::Hex;
use crate::sort::StableSort;
use crate::ui::Keymap;
use crate::ui::kit::action::Action;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::screen::Transition;
use crate::ui::kit::theme::{self, ColourRole};
use crate::ui::kit::widgets::next_in_cycle;
use crate::ui::map::MapNote;
use crate::ui::text::words;

/// In the order that they are listed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum DigestKind {
    PlaceLost,
    UnitLost,
    SupplyCut,
    PlaceTaken,
    EnemyDestroyed,
    Arrival,
    /// So many points of strength.
    Damage(Reverse<u8>),
}

struct DigestItem {
    kind: DigestKind,
    hex: Hex,
    name: String,
    /// How many more units of the same stack it happened to.
    others: usize,
}

#[derive(Default)]
pub struct TurnDigest {
    items: Vec<DigestItem>,
    /// The item that the cursor was last taken to.
    chosen: Option<usize>,
    /// It is in the side panel, until the next key that is not for it.
    pub is_shown: bool,
}

impl DigestItem {
    fn text(&self) -> String {
        let name = if self.others > 0 { format!("{} and {} more", self.name, self.others) } else { self.name.clone() };
        match self.kind {
            DigestKind::PlaceLost => format!("{name} has fallen"),
            DigestKind::UnitLost => format!("Lost: {name}"),
            DigestKind::SupplyCut => format!("Supply cut: {name}"),
            DigestKind::PlaceTaken => format!("{name} is ours"),
            DigestKind::EnemyDestroyed => format!("Destroyed: {name}"),
            DigestKind::Arrival => format!("Arrived: {name}"),
            DigestKind::Damage(points) => format!("{name} -{}", points.0),
        }
    }

    fn colour(&self) -> ColourRole {
        match self.kind {
            DigestKind::PlaceLost | DigestKind::UnitLost | DigestKind::SupplyCut => theme::BAD,
            DigestKind::PlaceTaken | DigestKind::EnemyDestroyed | DigestKind::Arrival => theme::GOOD,
            DigestKind::Damage(_) => theme::TEXT,
        }
    }
}

impl TurnDigest {
    pub fn of(turn: &EnemyTurn) -> Self {
        let mut digest = Self::default();
        let mut view = turn.start.clone();
        let mut survivors = Vec::new();
        for (_, event) in &turn.events {
            match *event {
                Event::Removed { unit, fate } if fate.is_loss() => {
                    let is_own = view.unit(unit).is_some_and(|unit| unit.side == view.side());
                    digest.add_unit(
                        if is_own { DigestKind::UnitLost } else { DigestKind::EnemyDestroyed },
                        view.unit(unit),
                    );
                }
                Event::Captured { hex, .. } => {
                    let was_own = view.places.get(&hex).is_some_and(|place| place.side() == Some(view.side()));
                    let is_lost = was_own || view.active != view.side();
                    digest.add(
                        if is_lost { DigestKind::PlaceLost } else { DigestKind::PlaceTaken },
                        hex,
                        words::place(&view, hex),
                    );
                }
                Event::Placed { unit, .. } => survivors.push((DigestKind::Arrival, unit)),
                Event::Logistics(LogisticsEvent::Cut { unit, .. } | LogisticsEvent::Isolated { unit }) => {
                    survivors.push((DigestKind::SupplyCut, unit));
                }
                _ => {}
            }
            view.apply(event).expect("the screen's view has taken the same events");
        }

        // These lead to where the unit is now.
        survivors.sort_unstable();
        survivors.dedup();
        for (kind, id) in survivors {
            digest.add_unit(kind, view.unit(id).filter(|unit| unit.side == view.side()));
        }
        digest.add_damage(&turn.start, &view);
        digest.items.stable_sort_by_key(|item| item.kind);
        digest.is_shown = !digest.items.is_empty();
        digest
    }

    fn add_damage(&mut self, before: &View, after: &View) {
        for (unit, _) in after.units_on_map(after.side()) {
            let lost = before
                .unit(unit.id)
                .map_or(0, |earlier| earlier.strength_points().saturating_sub(unit.strength_points()));
            if lost > 0 {
                self.add_unit(DigestKind::Damage(Reverse(lost)), Some(unit));
            }
        }
    }

    fn add_unit(&mut self, kind: DigestKind, unit: Option<&Unit>) {
        if let Some(unit) = unit
            && let Some(hex) = unit.hex()
        {
            self.add(kind, hex, unit.title().into());
        }
    }

    fn add(&mut self, kind: DigestKind, hex: Hex, name: String) {
        match self.items.iter_mut().find(|item| (item.kind, item.hex) == (kind, hex)) {
            Some(item) => item.others += 1,
            None => self.items.push(DigestItem { kind, hex, name, others: 0 }),
        }
    }

    /// A note on each hex where a unit was lost, since nothing else is left there to see.
    pub fn notes(&self, view: &View) -> impl Iterator<Item = MapNote> {
        let losses = self.items.iter().filter(|item| item.kind == DigestKind::UnitLost);
        let in_the_open = losses.filter(|item| view.units_at(item.hex).next().is_none());
        in_the_open.map(|item| MapNote { background: theme::BAD, ..MapNote::new(item.hex, "lost") })
    }

    /// Writes as many items as fit in `height` lines, the chosen one among them.
    pub fn write(&self, page: &mut Page, height: usize, keymap: &Keymap) {
        let entries: Vec<Page> = (0..self.items.len()).map(|index| self.entry(index, page.width())).collect();
        let room = height.saturating_sub(page.rows().len() + 4);
        let lines = |entries: &[Page]| entries.iter().map(|entry| entry.rows().len()).sum::<usize>();
        let chosen = self.chosen.unwrap_or(0);
        let first = (0..chosen).find(|&first| lines(&entries[first..=chosen]) <= room).unwrap_or(chosen);
        let end = (first..entries.len()).find(|&last| lines(&entries[first..=last]) > room).unwrap_or(entries.len());

        page.rule("Since your last turn");
        for entry in &entries[first..end] {
            page.extend(entry.rows().iter().cloned());
        }
        if end < entries.len() {
            page.note(format!("  and {} more", entries.len() - end));
        }
        for (action, meaning) in [(Action::NextNews, "goes to each in turn"), (Action::Rewatch, "watches it again")] {
            page.row(Row::new().coloured(keymap.key_name(action), theme::ACCENT).faint(format!(" {meaning}")));
        }
    }

    fn entry(&self, index: usize, width: u16) -> Page {
        let item = &self.items[index];
        let bullet =
            if self.chosen == Some(index) { Row::new().bold("▸ ", theme::ACCENT) } else { Row::new().faint("· ") };
        let mut page = Page::new(width);
        page.labelled(bullet, item.text(), item.colour());
        page
    }
}

/// Takes the cursor to the hex of the next item, or of the one before.
pub fn go_to_next(state: &mut BattleState, backwards: bool) -> BattleTransition {
    let digest = &mut state.digest;
    let indices: Vec<usize> = (0..digest.items.len()).collect();
    digest.chosen = next_in_cycle(&indices, digest.chosen, backwards);
    let Some(item) = digest.chosen.map(|index| &digest.items[index]) else {
        return inform(state, "Nothing of note has happened since your last turn.");
    };
    digest.is_shown = true;
    state.message = Some(Row::new().coloured(format!("{}, at {}.", item.text(), item.hex), item.colour()));
    state.map_view.cursor = item.hex;
    state.selection.clear();
    Transition::stay()
}

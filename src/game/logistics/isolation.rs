//! Being cut off: grace, attrition and surrender.

use std::collections::BTreeSet;

use super::control::troops;
use super::planning::stopped;
use super::{Line, Network, profile};
use crate::content::schema::Trait;
use crate::game::classic::combat;
use crate::game::{Event, Fate, Game, Side, State, Toe, Turn, Unit, UnitId, turn};

/// Hundredths of a percent, in which chances of surrender are exact.
const CERTAIN: u32 = 10_000;

/// What an isolated unit faces if it stays as and where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Peril {
    pub since: Turn,
    /// How many more of its half-turns end safely, counting one in progress.
    pub grace: u16,
    /// The turn of its next check, to which the chances apply.
    pub check: Turn,
    /// In percent.
    pub attrition: u8,
    /// In hundredths of a percent: if attrition spares it, and if attrition strikes.
    pub surrender: [u32; 2],
}

impl Peril {
    /// The chance, from 0 to 1, that it surrenders at that check.
    pub fn chance_of_surrender(&self) -> f64 {
        let (struck, [spared, worn]) = (f64::from(self.attrition) / 100.0, self.surrender.map(f64::from));
        ((1.0 - struck) * spared + struck * worn) / f64::from(CERTAIN)
    }
}

/// The turn on which the unit was flagged as isolated. A view knows it of spotted enemies too.
pub fn isolated_since(state: &State, unit: &Unit) -> Option<Turn> {
    match state.visible_state(unit.id) {
        Some(seen) => seen.isolated,
        None => state.account(unit).isolated,
    }
}

/// The first turn on which an isolated unit is past its grace, and so fights worse.
pub fn weakened_from(state: &State, unit: &Unit) -> Option<Turn> {
    if !profile::is_served(state, unit) {
        return None;
    }
    Some(isolated_since(state, unit)?.after(state.rules().isolation.grace).after(1))
}

pub fn is_weakened(state: &State, unit: &Unit) -> bool {
    weakened_from(state, unit).is_some_and(|from| state.turn >= from)
}

fn worn(state: &State, toe: Toe) -> Toe {
    Toe(toe.0.saturating_sub(Toe::FULL.0 / 100 * u16::from(state.rules().isolation.attrition_loss)))
}

fn surrender(state: &State, unit: &Unit, toe: Toe) -> u32 {
    let (rules, quality) = (&state.rules().isolation, u32::from(profile::quality(state, unit)));
    if unit.kind.has(Trait::NeverSurrenders) {
        return 0;
    }
    if u32::from(toe.0) < u32::from(rules.collapse).saturating_sub(quality) * 100 {
        return CERTAIN;
    }
    let fanatic = unit.kind.has(Trait::Fanatic) || unit.kind.has(Trait::Paradrop);
    let resolve = if fanatic { rules.fanatic_resolve } else { rules.resolve };
    CERTAIN.saturating_sub(u32::from(resolve) * quality * 100 + u32::from(toe.0))
}

/// `None` unless the unit has been flagged as isolated.
pub fn peril(state: &State, unit: &Unit) -> Option<Peril> {
    let (rules, since, hex) = (&state.rules().isolation, state.account(unit).isolated?, unit.hex()?);
    let next_end = turn::next_end(state, unit.side);
    let check = next_end.max(since.after(rules.grace).after(1));
    let modifier = u32::from(state.terrain(hex).attrition.unwrap_or(1));
    let attrition = (u32::from(rules.attrition_chance) * u32::from(check.0 - since.0) * modifier).min(100) as u8;
    let surrender = [unit.toe, worn(state, unit.toe)].map(|toe| surrender(state, unit, toe));
    Some(Peril { since, grace: check.0 - next_end.0, check, attrition, surrender })
}

/// Where the line that the side believes in is really cut, so that no unit is isolated without a reason shown.
fn disillusion(believed: &Network, truth: &Network, unit: &Unit) -> Vec<Event> {
    let stop = |to, path: &[_]| stopped(&truth.country, to, path);
    let rear = |store: UnitId| stop(store, believed.strategic(believed.state().unit(store)?)?.path());
    match believed.line(unit) {
        Some(Line::Headquarters { tactical, depot, dump }) => match stop(unit.id, &tactical.path) {
            Some(report) => vec![report],
            None => ([depot, dump].into_iter().flatten())
                .filter_map(|link| stop(tactical.headquarters, &link.path).or_else(|| rear(link.store)))
                .collect(),
        },
        Some(Line::Fallback { depot, dump }) => {
            [depot, dump].into_iter().flatten().filter_map(|way| stop(unit.id, &way.path)).collect()
        }
        None => rear(unit.id).into_iter().collect(),
    }
}

/// Flags and relieves units by the truth.
fn flag(game: &Game, side: Side) -> Vec<Event> {
    let (state, truth) = (&game.state, Network::of(&game.state, side));
    let (mut believed, mut events) = (None, Vec::new());
    let mut reported: BTreeSet<_> =
        state.books(side).stops.iter().filter(|stop| *stop.1 == state.turn).map(|stop| *stop.0).collect();
    for (unit, _) in state.fielded(side) {
        let (flagged, cut_off) = (state.account(unit).isolated.is_some(), truth.is_cut_off(unit));
        if cut_off {
            let believed = believed.get_or_insert_with(|| Network::of(game.view(side), side));
            let is_news = |report: &Event| matches!(report, Event::Stopped { hex, .. } if reported.insert(*hex));
            events.extend(disillusion(believed, &truth, unit).into_iter().filter(is_news));
        }
        match (flagged, cut_off) {
            (false, true) => events.push(Event::Isolated { unit: unit.id }),
            (true, false) => events.push(Event::Relieved { unit: unit.id }),
            _ => {}
        }
    }
    events
}

pub(super) fn check(game: &mut Game, side: Side) {
    game.emit_all(flag(game, side));
    let at_risk = troops(&game.state, side).filter_map(|(unit, _)| Some((unit.clone(), peril(&game.state, unit)?)));
    for (unit, peril) in at_risk.filter(|(_, peril)| peril.grace == 0).collect::<Vec<_>>() {
        let struck = game.dice.percent(peril.attrition);
        if struck {
            game.emit(Event::Withered { unit: unit.id, toe: worn(&game.state, unit.toe) });
        }
        if game.dice.chance(peril.surrender[usize::from(struck)], CERTAIN) {
            combat::eliminate(game, &unit, Fate::Surrendered);
        } else if game.unit(unit.id).toe == Toe(0) {
            combat::eliminate(game, &unit, Fate::Destroyed);
        }
    }
}

//! Finds where and why a supply line is broken.

use serde::{Deserialize, Serialize};

use super::path_cost::{EnemyHandling, whole_path};
use super::{Obstacle, SupplyNetwork, unit_stats};
use crate::content::schema::is_default;
use crate::game::{Unit, UnitId};
use crate::grid::Hex;
use crate::sort::StableSort;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum LinkKind {
    /// From a source to a store.
    Strategic,
    /// From a store to a headquarters.
    Operational,
    /// From a headquarters to a unit.
    Tactical,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BreakCause {
    /// The side has no source, store or headquarters for this link.
    Missing,
    /// Even without the enemy no path would reach.
    OutOfRange,
    /// The enemy controls this hex.
    Held(Hex),
    /// This hex is in an enemy's zone of control.
    Zone(Hex),
    /// A convoy was stopped on this hex lately.
    Reported(Hex),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LineBreak {
    pub link: LinkKind,
    /// The store or headquarters at the link's rear end.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from: Option<UnitId>,
    /// The store, headquarters or unit that it fails to reach.
    pub to: UnitId,
    pub cause: BreakCause,
}

impl BreakCause {
    pub(super) fn at(hex: Hex, obstacle: Obstacle) -> Self {
        match obstacle {
            Obstacle::Held => Self::Held(hex),
            Obstacle::Zone => Self::Zone(hex),
            Obstacle::Reported => Self::Reported(hex),
        }
    }

    pub fn hex(self) -> Option<Hex> {
        match self {
            Self::Held(hex) | Self::Zone(hex) | Self::Reported(hex) => Some(hex),
            Self::Missing | Self::OutOfRange => None,
        }
    }
}

/// As in "the path from headquarters 2 to unit 5 is cut at 7,3, which the enemy holds".
impl std::fmt::Display for LineBreak {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (rear, front) = match self.link {
            LinkKind::Strategic => ("source of supply", "store"),
            LinkKind::Operational => ("store", "headquarters"),
            LinkKind::Tactical => ("headquarters", "unit"),
        };
        let from = self.from.map_or("the rear".into(), |id| format!("{rear} {id}"));
        let to = format!("{front} {}", self.to);
        match self.cause {
            BreakCause::Missing => write!(f, "there is no {rear} for {to}"),
            BreakCause::OutOfRange => write!(f, "{to} is out of reach of {from}"),
            BreakCause::Held(hex) => write!(f, "the path from {from} to {to} is cut at {hex}, which the enemy holds"),
            BreakCause::Zone(hex) => write!(f, "the path from {from} to {to} is cut at {hex}, next to an enemy"),
            BreakCause::Reported(hex) => {
                write!(f, "the path from {from} to {to} is cut at {hex}, where a convoy was stopped")
            }
        }
    }
}

impl SupplyNetwork<'_> {
    /// The first obstacle on `path`, which is the path that would be used if there were no enemy.
    fn break_cause(&self, path: Option<Vec<Hex>>) -> BreakCause {
        match path.and_then(|path| self.costs.first_obstacle(&path)) {
            Some((hex, obstacle)) => BreakCause::at(hex, obstacle),
            None => BreakCause::OutOfRange,
        }
    }

    /// Why none of these headquarters or stores reaches `to`. It names the nearest that would if there were no enemy,
    /// or else the nearest of all.
    fn break_from_hubs<'u>(
        &self,
        link: LinkKind,
        hubs: impl Iterator<Item = &'u Unit>,
        to: &Unit,
    ) -> Option<LineBreak> {
        let state = self.state();
        let goal = to.hex()?;
        let mut hubs: Vec<(&Unit, Hex)> = hubs.filter_map(|hub| Some((hub, hub.hex()?))).collect();
        hubs.stable_sort_by_key(|(hub, hex)| (hex.distance(goal), hub.id));
        for &(hub, hex) in &hubs {
            let reach = unit_stats::bands(state, hub).extended.into();
            if hex.distance(goal) > reach {
                continue;
            }
            let paths =
                self.costs.paths_by_carrier(unit_stats::carrier(state, hub), hex, reach, EnemyHandling::Ignored);
            if let Some(path) = whole_path(&paths, goal) {
                return Some(LineBreak { link, from: Some(hub.id), to: to.id, cause: self.break_cause(Some(path)) });
            }
        }
        let from = hubs.first().map(|(hub, _)| hub.id);
        let cause = if from.is_some() { BreakCause::OutOfRange } else { BreakCause::Missing };
        Some(LineBreak { link, from, to: to.id, cause })
    }

    /// Why a store has no strategic link.
    pub fn strategic_break(&self, store: &Unit) -> Option<LineBreak> {
        if store.kind.store.is_none() || self.is_linked(store) {
            return None;
        }
        let hex = store.hex()?;
        let paths = self.paths_from_sources(EnemyHandling::Ignored);
        let cause =
            if paths.reached().is_empty() { BreakCause::Missing } else { self.break_cause(whole_path(paths, hex)) };
        Some(LineBreak { link: LinkKind::Strategic, from: None, to: store.id, cause })
    }

    /// Why a headquarters has no link to a store that holds `good`.
    pub fn operational_break(&self, headquarters: &Unit, good: super::Good) -> Option<LineBreak> {
        if self.links(headquarters.id)[usize::from(good == super::Good::Fuel)].is_some() {
            return None;
        }
        let stores = self.stores().filter(|(_, store)| store.holds(good)).map(|(unit, _)| unit);
        self.break_from_hubs(LinkKind::Operational, stores, headquarters)
    }

    /// Why nothing reaches a unit through a headquarters. It may still have a fallback.
    pub fn line_break(&self, unit: &Unit) -> Option<LineBreak> {
        let Some(headquarters) = self.headquarters_of(unit).and_then(|id| self.state().unit(id)) else {
            return self.break_from_hubs(LinkKind::Tactical, self.headquarters().map(|(hub, _)| hub), unit);
        };
        if self.band(headquarters.id, unit.hex()?).is_none() {
            return self.break_from_hubs(LinkKind::Tactical, std::iter::once(headquarters), unit);
        }
        if self.is_supplied_headquarters(headquarters.id) {
            return None;
        }
        // Any store that it reaches is empty and cut off.
        match self.links(headquarters.id).into_iter().flatten().next() {
            Some(link) => self.strategic_break(self.state().unit(link.store)?),
            None => self.break_from_hubs(LinkKind::Operational, self.stores().map(|(store, _)| store), headquarters),
        }
    }
}

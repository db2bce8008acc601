//! Weights, and which units go on which ship.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt;

use serde::Serialize;

use super::ShippedGroup;
use crate::content::FormationId;
use crate::content::schema::Class;
use crate::game::{State, Unit, UnitId};
use crate::sort::StableSort;

/// A weight, kept in kilograms so that half a tonne is not lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tonnes(pub(super) u64);

impl Tonnes {
    pub fn whole(tonnes: u32) -> Self {
        Self(u64::from(tonnes) * 1000)
    }

    /// Rounded up.
    pub fn count(self) -> u64 {
        self.0.div_ceil(1000)
    }
}

impl std::iter::Sum for Tonnes {
    fn sum<I: Iterator<Item = Self>>(weights: I) -> Self {
        Self(weights.map(|weight| weight.0).sum())
    }
}

/// As in "1,200 t".
impl fmt::Display for Tonnes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let digits = self.count().to_string();
        let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
        f.pad(&format!("{} t", groups.join(",")))
    }
}

impl Serialize for Tonnes {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.count().serialize(serializer)
    }
}

/// What one ship takes on one trip.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ShipLoad {
    pub ship: UnitId,
    pub weight: Tonnes,
    pub parts: Vec<ShippedGroup>,
}

impl ShipLoad {
    pub fn units(&self) -> impl Iterator<Item = UnitId> {
        self.parts.iter().flat_map(|part| &part.units).copied()
    }
}

pub fn is_transport(unit: &Unit) -> bool {
    unit.kind.is(Class::SeaTransport)
}

/// In tonnes.
pub fn displacement(state: &State, ship: &Unit) -> u32 {
    let usual = || state.rules().navy.displacement.get(&ship.kind.class).copied();
    ship.kind.displacement.or_else(usual).unwrap_or(0)
}

/// The weight that a ship can carry. It is 0 unless the ship is a transport.
pub fn lift(state: &State, ship: &Unit) -> Tonnes {
    let tonnes = if is_transport(ship) { displacement(state, ship) } else { 0 };
    Tonnes(Tonnes::whole(tonnes).0 * u64::from(state.rules().navy.lift) / 100)
}

pub fn weight(state: &State, unit: &Unit) -> Tonnes {
    let rules = &state.rules().navy;
    let men = unit.strength.share_of(if unit.kind.men == 0 { rules.men } else { unit.kind.men });
    Tonnes(u64::from(men) * u64::from(rules.man) * u64::from(rules.bulk.get(&unit.kind.class).copied().unwrap_or(1)))
}

/// The formations that a unit is in, from the top.
fn formations_from_top(state: &State, unit: &Unit) -> Vec<FormationId> {
    let mut chain: Vec<FormationId> =
        state.formation_and_parents(unit.formation).map(|formation| formation.id).collect();
    chain.reverse();
    chain
}

/// Troops that are being shipped, a trip at a time.
pub(super) struct Manifest<'a> {
    state: &'a State,
    /// The largest first, so that every trip takes at least the first unit that can be lifted at all.
    transports: Vec<&'a Unit>,
    /// Depth first, with a formation's own units, such as its headquarters, after the formations under it.
    waiting: Vec<&'a Unit>,
    shipped: BTreeSet<UnitId>,
}

impl<'a> Manifest<'a> {
    pub fn new(
        state: &'a State,
        mut transports: Vec<&'a Unit>,
        mut waiting: Vec<&'a Unit>,
        earlier: &[ShippedGroup],
    ) -> Self {
        transports.stable_sort_by_key(|ship| (Reverse(lift(state, ship)), ship.id));
        let last = FormationId(u32::MAX);
        waiting.stable_sort_by_key(|unit| ([formations_from_top(state, unit), vec![last]].concat(), unit.id));
        let mut shipped: BTreeSet<UnitId> = earlier.iter().flat_map(|part| &part.units).copied().collect();
        shipped.retain(|&id| waiting.iter().all(|unit| unit.id != id));
        Self { state, transports, waiting, shipped }
    }

    /// The units that have not been loaded yet. After the last trip, those are the ones that no ship can lift.
    pub fn waiting(&self) -> &[&'a Unit] {
        &self.waiting
    }

    /// Fills one ship after another. A unit that fits neither this ship nor the next waits for another trip.
    pub fn trip(&mut self) -> Vec<ShipLoad> {
        let state = self.state;
        let mut decks = vec![(Tonnes(0), Vec::new()); self.transports.len()];
        let mut filling = 0;
        self.waiting.retain(|&unit| {
            let weight = weight(state, unit).0;
            let fits = |&deck: &usize| decks[deck].0.0 + weight <= lift(state, self.transports[deck]).0;
            let Some(deck) = (filling..decks.len()).take(2).find(fits) else { return true };
            filling = deck;
            decks[deck].0.0 += weight;
            decks[deck].1.push(unit);
            false
        });
        let ships: Vec<UnitId> = self.transports.iter().map(|ship| ship.id).collect();
        let laden = ships.into_iter().zip(decks).filter(|(_, (_, units))| !units.is_empty());
        laden.map(|(ship, (weight, units))| ShipLoad { ship, weight, parts: self.parts(&units) }).collect()
    }

    /// Groups a ship's units. The ship that takes the last of a formation carries the formation itself, and earlier
    /// ones carry temporary groups.
    fn parts(&mut self, units: &[&Unit]) -> Vec<ShippedGroup> {
        self.shipped.extend(units.iter().map(|unit| unit.id));
        let is_aboard = |id: &FormationId| self.state.units_under(*id).all(|unit| self.shipped.contains(&unit.id));
        let mut parts: Vec<ShippedGroup> = Vec::new();
        for unit in units {
            let whole = formations_from_top(self.state, unit).into_iter().find(is_aboard);
            let formation = whole.or(unit.formation);
            let own = whole.is_some();
            match parts.iter_mut().find(|part| (part.formation, part.own) == (formation, own)) {
                Some(part) => part.units.push(unit.id),
                None => parts.push(ShippedGroup { formation, own, units: vec![unit.id] }),
            }
        }
        parts
    }
}

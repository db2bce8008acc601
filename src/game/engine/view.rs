//! What one side knows: a state with the unknown left out, kept up by the events that the side saw.

use std::ops::Deref;
use std::sync::Arc;

use crate::game::model::intel::Intel;
use crate::game::model::state::SideState;
use crate::game::{ApplyError, Event, Fight, Phase, Side, Sighting, State, TurnStart, UnitId, Volley};
use crate::grid::Hex;

/// One side's knowledge of the game. Orders are judged on it alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    state: State,
    side: Side,
    orders_given: u32,
    /// Kept while it is this side's half-turn.
    turn_start: Option<Arc<TurnStart>>,
}

impl Deref for View {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

impl State {
    /// Whether stocks and orders are known for the units of `side`.
    pub(crate) fn knows(&self, side: Side) -> bool {
        self.viewer.is_none_or(|viewer| viewer == side)
    }
}

impl View {
    /// What `side` knows as a battle is set out: its own army, and the map.
    pub(super) fn at_start_of_battle(state: &State, side: Side) -> Self {
        let mut state = state.clone();
        for id in state.units().filter(|unit| unit.side != side).map(|unit| unit.id).collect::<Vec<_>>() {
            state.unit_index.remove(id);
        }
        state.sides[side.enemy()] = SideState::default();
        state.intel[side.enemy()] = Intel::empty(Default::default());
        state.logistics.narrow_to(side);
        state.navy.narrow_to(side);
        state.strikes.narrow_to(side);
        state.viewer = Some(side);
        Self { state, side, orders_given: 0, turn_start: None }
    }

    /// The whole truth, for replays and previews. Its `side` is the one to move.
    pub(crate) fn omniscient(state: State) -> Self {
        Self { side: state.active, state, orders_given: 0, turn_start: None }
    }

    pub fn side(&self) -> Side {
        self.side
    }

    /// How many orders this side has given in the battle.
    pub fn orders_given(&self) -> u32 {
        self.orders_given
    }

    pub(super) fn count_order(&mut self) {
        self.orders_given += 1;
    }

    /// What the side knew as its half-turn opened.
    pub(crate) fn turn_start(&self) -> Arc<TurnStart> {
        self.turn_start.clone().unwrap_or_else(|| Arc::new(TurnStart::of(self)))
    }

    pub(crate) fn snapshot_turn_start(&mut self) {
        self.turn_start = (self.active == self.side && self.phase == Phase::Battle).then(|| self.turn_start());
    }

    pub fn sees(&self, hex: Hex) -> bool {
        self.viewer.is_none() || self.intel[self.side].seen.get(hex) == Some(&true)
    }

    /// Every enemy unit as it was last seen, those in sight included.
    pub(crate) fn sightings(&self) -> impl Iterator<Item = &Sighting> {
        self.intel[self.side].sightings.values().filter(|_| self.viewer.is_some())
    }

    /// Follows an event as this side saw it. A screen does so one at a time, to play a turn back.
    pub(crate) fn apply(&mut self, event: &Event) -> Result<(), ApplyError> {
        let was_narrow = self.viewer.is_some();
        self.turn_start.take_if(|_| matches!(event, Event::HalfTurnBegan { .. }));
        self.state.apply(event)?;
        // A campaign sets its next battle out whole.
        if was_narrow && self.viewer.is_none() {
            *self = Self::at_start_of_battle(&self.state, self.side);
        }
        Ok(())
    }
}

impl Event {
    /// The event as `side` sees it, if at all. `state` is the truth just before it.
    pub(super) fn as_seen_by(&self, side: Side, state: &State) -> Option<Self> {
        let own = |unit: UnitId| state.unit(unit).is_some_and(|unit| unit.side == side);
        let known = |unit: &UnitId| own(*unit) || state.intel[side].spotted(*unit).is_some();
        let visible = match *self {
            Self::TurnBegan { turn, date, weather } => {
                return Some(Self::TurnBegan { turn, date, weather: weather.as_known_to_players() });
            }
            Self::Fought(ref fight) => {
                let hide = |volley: &Volley| Volley { firer: volley.firer.filter(known), ..volley.clone() };
                let attacker = fight.attacker.filter(known);
                let volleys = fight.volleys.iter().map(hide).collect();
                return Some(Self::Fought(Fight { attacker, volleys, ..*fight }));
            }
            Self::Command(ref event) => return event.as_seen_by(side, state).map(Self::Command),
            Self::Navy(ref event) => return event.as_seen_by(side, state).map(Self::Navy),
            Self::Strikes(ref event) => return event.as_seen_by(side, state).map(Self::Strikes),
            // A side cannot tell what it has taken from what it supposes that it has.
            Self::Occupied { side: whose, ref hexes, ref supposed, .. } => {
                let mut hexes = [&hexes[..], supposed].concat();
                hexes.sort_unstable();
                let seen = whose == side && !hexes.is_empty();
                return seen.then_some(Self::Occupied { side, hexes, unawares: Vec::new(), supposed: Vec::new() });
            }
            Self::Looked { side: whose, .. }
            | Self::Sighted { side: whose, .. }
            | Self::Vanished { side: whose, .. }
            | Self::Foiled { side: whose, .. }
            | Self::Surveyed { side: whose, .. }
            | Self::PlacesCut { side: whose, .. }
            | Self::Recalled { side: whose, .. }
            | Self::Allotted { side: whose, .. }
            | Self::Returned { side: whose, .. }
            | Self::Bought { side: whose, .. }
            | Self::Paid { side: whose, .. } => whose == side,
            Self::Campaign(ref event) => event.is_seen_by(side, state),
            Self::Removed { unit, .. } => known(&unit),
            // The other side follows a retreat only as far as it can see.
            Self::Retreated { unit, hex } if !own(unit) => {
                if known(&unit) && state.intel[side].seen.get(hex) != Some(&true) {
                    return Some(Self::RetreatedOutOfSight { unit });
                }
                known(&unit)
            }
            // What else happens to an enemy unit is learnt through `Sighted`. Flags and the calendar are public.
            _ => self.subject().is_none_or(own),
        };
        visible.then(|| self.clone())
    }
}

//! The fog of war: what each side knows at the start of a battle, and which events it sees after that.
//!
//! Nothing here has a default. A new field of `State` or a new event does not compile until it is listed below.
//! Each system makes the same two decisions in its own `state.rs` and `event.rs`.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use crate::game::model::intel::Intel;
use crate::game::model::state::SideState;
use crate::game::model::unit_index::UnitIndex;
use crate::game::{Event, Fight, Side, State};

/// What `side` knows of a battle that has just been set up.
pub(super) fn opening_state_for(truth: &State, side: Side) -> State {
    let mut own_units = UnitIndex::new(truth.size());
    for unit in truth.units().filter(|unit| unit.side == side) {
        own_units.insert(unit.clone());
    }
    let mut sides = <[SideState; 2]>::default();
    sides[side] = truth.sides[side].clone();
    let mut intel = Side::BOTH.map(|_| Intel::empty(Default::default()));
    intel[side] = truth.intel[side].clone();

    // Every field is listed, with no `..truth`, so that a new one is not public by accident.
    State {
        // Public.
        scenario: truth.scenario.clone(),
        board: truth.board.clone(),
        places: truth.places.clone(),
        turn: truth.turn,
        date: truth.date,
        fixed_weather: truth.fixed_weather,
        last_turn: truth.last_turn,
        phase: truth.phase,
        active: truth.active,
        outcome: truth.outcome,
        resigned: truth.resigned,
        // Known in part.
        weather: truth.weather.as_known_to_players(),
        sides,
        losses: Vec::new(),
        last_hit_by: Default::default(),
        unit_index: own_units,
        intel,
        logistics: truth.logistics.opening_state_for(side),
        command: truth.command.opening_state_for(side, truth),
        navy: truth.navy.opening_state_for(side),
        strikes: truth.strikes.opening_state_for(side),
        scenario_events: truth.scenario_events.opening_state_for(side, truth),
        campaign: truth.campaign.opening_state_for_either_side(),
        viewer: Some(side),
    }
}

impl Event {
    /// The event as `side` sees it, if it does. `truth` is the state just before the event.
    pub(in crate::game) fn as_seen_by(&self, side: Side, truth: &State) -> Option<Self> {
        let is_seen = match *self {
            // The calendar, the result and who owns each place are public.
            Self::BattleBegan { .. }
            | Self::HalfTurnBegan { .. }
            | Self::BattleEnded { .. }
            | Self::Resigned { .. }
            | Self::Edited { .. }
            | Self::Bombed { .. }
            | Self::Captured { .. } => true,

            // Only the side that it names sees it.
            Self::Looked { side: owner, .. }
            | Self::Sighted { side: owner, .. }
            | Self::Vanished { side: owner, .. }
            | Self::Foiled { side: owner, .. }
            | Self::BridgeChanged { side: owner, .. }
            | Self::BridgeSurvived { side: owner, .. }
            | Self::BridgeSeen { side: owner, .. }
            | Self::Bought { side: owner, .. }
            | Self::Paid { side: owner, .. } => owner == side,

            // Only the unit's own side sees it. The enemy learns of the result through `Sighted`.
            Self::Moved { unit, .. }
            | Self::Placed { unit, .. }
            | Self::Mounted { unit, .. }
            | Self::Embarked { unit, .. }
            | Self::Landed { unit, .. }
            | Self::Acted { unit, .. }
            | Self::Skipped { unit }
            | Self::Instructed { unit, .. }
            | Self::Dug { unit, .. }
            | Self::Learned { unit, .. }
            | Self::Expended { unit, .. }
            | Self::Resupplied { unit, .. }
            | Self::Reinforced { unit, .. }
            | Self::Upgraded { unit, .. } => truth.belongs_to(unit, side),

            // The enemy sees it too if it has spotted the unit.
            Self::Removed { unit, .. } | Self::RetreatedOutOfSight { unit } => truth.is_known_to(unit, side),

            // A side sees these with some details left out.
            Self::TurnBegan { turn, date, weather } => {
                return Some(Self::TurnBegan { turn, date, weather: weather.as_known_to_players() });
            }
            Self::Fought(ref fight) => return Some(Self::Fought(without_unspotted_units(fight, side, truth))),
            Self::Retreated { unit, hex } => {
                let is_known = truth.is_known_to(unit, side);
                let sees_destination = truth.belongs_to(unit, side) || truth.intel[side].seen.get(hex) == Some(&true);
                if is_known && !sees_destination {
                    return Some(Self::RetreatedOutOfSight { unit });
                }
                is_known
            }

            Self::Logistics(ref event) => return event.as_seen_by(side, truth).map(Self::Logistics),
            Self::Command(ref event) => return event.as_seen_by(side, truth).map(Self::Command),
            Self::Navy(ref event) => return event.as_seen_by(side, truth).map(Self::Navy),
            Self::Strikes(ref event) => return event.as_seen_by(side, truth).map(Self::Strikes),
            Self::Scenario(ref event) => return event.as_seen_by(side, truth).map(Self::Scenario),
            Self::Campaign(ref event) => return event.as_seen_by(side, truth).map(Self::Campaign),
        };
        is_seen.then(|| self.clone())
    }
}

fn without_unspotted_units(fight: &Fight, side: Side, truth: &State) -> Fight {
    let mut seen = fight.clone();
    seen.attacker = fight.attacker.filter(|&unit| truth.is_known_to(unit, side));
    for volley in &mut seen.volleys {
        volley.firer = volley.firer.filter(|&unit| truth.is_known_to(unit, side));
    }
    seen
}

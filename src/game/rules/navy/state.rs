//! The part of the state that belongs to the navy.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{MissionId, MissionKind, NavalMission, is_on, is_ship};
use crate::content::schema::{Id, Priority, is_default};
use crate::game::rules::logistics::Goods;
use crate::game::{Position, Side, State, Strength, Unit, UnitId};
use crate::grid::Hex;

/// Empty unless the scenario switches the system on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NavyState {
    pub(super) ships: BTreeMap<UnitId, ShipCondition>,
    /// In order of id, the finished ones included.
    pub(super) missions: [Vec<NavalMission>; 2],
}

/// One ship's damage, repairs and freight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShipCondition {
    pub(super) side: Side,
    /// Its strength when damage effects were last rolled for it.
    pub(super) strength_at_last_check: Strength,
    /// The oldest first.
    pub hits: Vec<ShipDamage>,
    /// The points spent on the next strength point of its hull.
    pub plating: u32,
    pub priority: Priority,
    /// It has been in a fight since the end of its last half-turn.
    pub engaged: bool,
    pub freight: Goods,
}

/// One damage effect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShipDamage {
    pub effect: Id,
    /// The repair points spent on it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub done: u32,
}

static UNDAMAGED: ShipCondition = ShipCondition::undamaged(Side::First);

impl ShipCondition {
    pub(super) const fn undamaged(side: Side) -> Self {
        Self {
            side,
            strength_at_last_check: Strength::FULL,
            hits: Vec::new(),
            plating: 0,
            priority: Priority::Normal,
            engaged: false,
            freight: Goods { supply: 0, fuel: 0, replacements: 0 },
        }
    }
}

impl ShipDamage {
    pub(super) fn fresh(effect: &Id) -> Self {
        Self { effect: effect.clone(), done: 0 }
    }
}

impl NavyState {
    pub(in crate::game) fn opening(state: &State) -> Self {
        let condition = |ship: &Unit| {
            let damage = state.placement(ship.id).into_iter().flat_map(|placement| &placement.def.damage);
            let hits = damage.map(ShipDamage::fresh).collect();
            (
                ship.id,
                ShipCondition { strength_at_last_check: ship.strength, hits, ..ShipCondition::undamaged(ship.side) },
            )
        };
        Self { ships: state.units().filter(|unit| is_ship(state, unit)).map(condition).collect(), ..Self::default() }
    }

    /// What `side` knows of this at the start of a battle: the condition of its own ships.
    pub(in crate::game) fn opening_state_for(&self, side: Side) -> Self {
        let mut ships = self.ships.clone();
        ships.retain(|_, condition| condition.side == side);
        Self { ships, missions: Default::default() }
    }

    /// Fills in what `view` leaves out. A spotted ship has the damage that it shows, and no cargo or mission.
    pub(in crate::game) fn guess_enemy(&mut self, view: &State, enemy: Side) {
        for (ship, _) in view.units_on_map(enemy).filter(|(unit, _)| is_ship(view, unit)) {
            let mut condition = ShipCondition::undamaged(enemy);
            condition.strength_at_last_check = ship.strength;
            condition.hits = super::damage_effects(view, ship).map(ShipDamage::fresh).collect();
            self.ships.insert(ship.id, condition);
        }
    }

    /// Adds this system's facts to the digest. There are none if it is off.
    pub(in crate::game) fn digest(&self, add: &mut impl FnMut(std::fmt::Arguments)) {
        for (id, ShipCondition { hits, plating, freight, .. }) in &self.ships {
            for hit in hits.iter() {
                add(format_args!("{} {} ", hit.effect, hit.done));
            }
            add(format_args!("{id} {plating} {} {} {};", freight.supply, freight.fuel, freight.replacements));
        }
        for NavalMission { id, stage, station, trips, sailing, .. } in self.missions.iter().flatten() {
            add(format_args!("{id} {stage} {station} {trips} {} {};", sailing.troops.len(), sailing.fleet.len()));
        }
    }
}

impl State {
    /// A ship's condition. It is undamaged for anything that is not a ship, and in a view for an enemy's ship.
    pub fn ship_condition(&self, ship: UnitId) -> &ShipCondition {
        self.navy.ships.get(&ship).unwrap_or(&UNDAMAGED)
    }

    /// All the side's missions, including those that have finished.
    pub fn missions(&self, side: Side) -> &[NavalMission] {
        &self.navy.missions[side]
    }

    pub fn mission(&self, side: Side, id: MissionId) -> Option<&NavalMission> {
        self.missions(side).get(id.0.checked_sub(1)? as usize)
    }

    /// The running mission that a unit or ship is assigned to.
    pub fn mission_of(&self, unit: &Unit) -> Option<&NavalMission> {
        self.missions(unit.side).iter().find(|mission| mission.holds(unit.id))
    }

    /// The troops on a ship's deck.
    pub fn cargo(&self, ship: &Unit) -> Vec<&Unit> {
        let troops = self.mission_of(ship).into_iter().flat_map(|mission| &mission.sailing.troops);
        troops.filter_map(|&id| self.unit(id)).filter(|unit| unit.position == Position::Aboard(ship.id)).collect()
    }

    /// The level of the shipyard on a hex; 0 if there is none.
    pub fn yard(&self, hex: Hex) -> u8 {
        if !is_on(self) {
            return 0;
        }
        self.scenario.places.iter().find(|place| place.hex == hex).map_or(0, |place| place.yard)
    }

    /// The ports that the side's supply missions are running to.
    pub fn sea_links(&self, side: Side) -> impl Iterator<Item = Hex> {
        let open = |mission: &&NavalMission| {
            mission.sailing.purpose == MissionKind::Supply && mission.is_running() && mission.called_off.is_none()
        };
        let flowing = self.missions(side).iter().filter(open).filter(|mission| mission.delay.is_none());
        flowing.map(|mission| mission.sailing.destination())
    }
}

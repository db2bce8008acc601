//! The one place where a state changes. Events may come from an edited save, so all that they name is checked.

use std::sync::Arc;

use crate::content::schema::{Id, Layer};
use crate::content::{NationId, Scenario, UnitType};
use crate::game::model::intel::Sighting;
use crate::game::model::state::LostUnit;
use crate::game::{
    Entrenchment, Event, Fight, Place, Position, Side, State, Stocks, Strength, Unit, UnitId, VolleyRole,
};
use crate::grid::Hex;

/// Why a recorded event cannot have happened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ApplyError {
    #[error("there is no unit {0}")]
    NoSuchUnit(UnitId),
    #[error("there already is a unit {0}")]
    DuplicateUnit(UnitId),
    #[error("{0} is off the map")]
    NoSuchHex(Hex),
    #[error("there is no place on {0}")]
    NoSuchPlace(Hex),
    #[error("there is no {0} `{1}`")]
    UnknownId(&'static str, Id),
    #[error("{0} is not a possible {1}")]
    BadValue(u32, &'static str),
    #[error("{0}")]
    Impossible(String),
    #[error("this battle is played without logistics")]
    NoLogistics,
    #[error("unit {0} cannot {1}")]
    Logistics(UnitId, &'static str),
}

/// Passes if `condition` holds. `claim` says what is impossible otherwise.
pub(crate) fn ensure(condition: bool, claim: impl FnOnce() -> String) -> Result<(), ApplyError> {
    if condition { Ok(()) } else { Err(ApplyError::Impossible(claim())) }
}

pub(crate) fn checked_hex(scenario: &Scenario, hex: Hex) -> Result<Hex, ApplyError> {
    scenario.map.size().contains(hex).then_some(hex).ok_or(ApplyError::NoSuchHex(hex))
}

pub(crate) fn checked_unit_type(scenario: &Scenario, id: &Id) -> Result<Arc<UnitType>, ApplyError> {
    scenario.catalog.unit_type(id.as_str()).cloned().ok_or_else(|| ApplyError::UnknownId("unit type", id.clone()))
}

pub(crate) fn checked_nation(scenario: &Scenario, id: &Id) -> Result<(Side, NationId), ApplyError> {
    let nation = scenario.catalog.nation_named(id.as_str());
    nation
        .and_then(|nation| Some((scenario.side_of(nation)?, nation)))
        .ok_or_else(|| ApplyError::UnknownId("nation at war", id.clone()))
}

pub(crate) fn checked_strength(toe: Strength) -> Result<Strength, ApplyError> {
    (toe <= Strength::LIMIT).then_some(toe).ok_or(ApplyError::BadValue(toe.0.into(), "strength"))
}

impl State {
    pub(super) fn apply(&mut self, event: &Event) -> Result<(), ApplyError> {
        let scenario = &self.scenario.clone();
        let optional_type = |id: &Option<Id>| id.as_ref().map(|id| checked_unit_type(scenario, id)).transpose();
        self.note_for_logistics(event);
        self.note_for_command(event);
        self.note_for_navy(event);
        self.note_for_strikes(event);
        self.note_for_campaign(event);
        match *event {
            Event::BattleBegan { ref battle } => self.set_up_campaign_battle(battle)?,
            Event::Campaign(ref event) => self.apply_campaign(event)?,
            Event::Foiled { .. } | Event::Edited { .. } | Event::RetreatedOutOfSight { .. } => {}
            Event::TurnBegan { turn, date, weather } => (self.turn, self.date, self.weather) = (turn, date, weather),
            Event::HalfTurnBegan { side, phase } => {
                (self.active, self.phase) = (side, phase);
                self.reset_for_half_turn(side);
            }
            Event::Resigned { side } => self.resigned = Some(side),
            Event::BattleEnded { outcome } => self.outcome = Some(outcome),

            Event::Looked { side, radius, ref from } => {
                if radius > 99 {
                    return Err(ApplyError::BadValue(radius.into(), "spotting range"));
                }
                for &eye in from {
                    for hex in self.size().within(checked_hex(scenario, eye)?, radius.into()) {
                        self.intel[side].seen[hex] = true;
                    }
                }
            }
            Event::Sighted { side, ref contact, ref trail } => {
                trail.iter().try_for_each(|&hex| checked_hex(scenario, hex).map(drop))?;
                let unit = contact.to_unit(side.enemy(), scenario)?;
                contact.state.check(self, unit.side)?;
                match (self.viewer, self.unit(unit.id)) {
                    (Some(_), _) => {
                        self.learn_chain(&unit, contact.state.chain.as_deref());
                        self.unit_index.insert(unit);
                    }
                    (None, Some(real)) if real.side != side => {}
                    (None, _) => return Err(ApplyError::NoSuchUnit(unit.id)),
                }
                let sighting = Sighting { contact: contact.clone(), lost: None, hex_seen_empty: false };
                self.intel[side].sightings.insert(contact.unit, sighting);
            }
            Event::Vanished { side, unit } => {
                self.intel[side].sightings.get_mut(&unit).ok_or(ApplyError::NoSuchUnit(unit))?.lost = Some(self.turn);
                if self.viewer.is_some() {
                    self.unit_index.remove(unit);
                }
            }

            Event::Moved { unit, ref path, fuel } => {
                let end = path.iter().try_fold(None, |_, &hex| checked_hex(scenario, hex).map(Some))?;
                self.update_unit(unit, |unit| {
                    end.into_iter().for_each(|hex| unit.relocate(hex));
                    (unit.moved, unit.stocks.fuel) = (true, fuel);
                })?;
            }
            Event::Retreated { unit, hex } | Event::Placed { unit, hex } => {
                let hex = checked_hex(scenario, hex)?;
                self.update_unit(unit, |unit| unit.relocate(hex))?;
            }
            Event::Mounted { unit, mounted } => self.update_unit(unit, |unit| unit.mounted = mounted)?,
            Event::Embarked { unit, ref transport } => {
                let transport = checked_unit_type(scenario, transport)?;
                self.update_unit(unit, |unit| (unit.embarked, unit.mounted) = (Some(transport), false))?;
                let pool = self.transport_pool_mut(unit)?;
                *pool = pool.saturating_sub(1);
            }
            Event::Landed { unit, hex, .. } => {
                let hex = checked_hex(scenario, hex)?;
                let pool = self.transport_pool_mut(unit)?;
                *pool = pool.saturating_add(1);
                self.update_unit(unit, |unit| {
                    unit.embarked = None;
                    unit.relocate(hex);
                })?;
            }
            Event::Acted { unit, moved, fired } => {
                self.update_unit(unit, |unit| (unit.moved, unit.fired) = (moved, fired))?
            }
            Event::Skipped { unit } => self.update_unit(unit, |unit| unit.skipped = true)?,
            Event::Instructed { unit, standing } => {
                if let Some(crate::game::StandingOrder::GoTo(goal)) = standing {
                    checked_hex(scenario, goal)?;
                }
                self.update_unit(unit, |unit| unit.standing_order = standing)?;
            }

            Event::Fought(ref fight) => self.apply_fight(fight)?,
            Event::Bombed { hex, wrecked, opens, .. } => {
                let place = self.place_mut(hex)?;
                (place.owner, place.opens) = (place.owner.filter(|_| !wrecked), opens);
            }
            Event::Captured { hex, ref nation, opens } => {
                let (side, nation) = checked_nation(scenario, nation)?;
                let place = self.place_mut(hex)?;
                (place.owner, place.opens, place.taken_by[side]) = (Some((side, nation)), opens, true);
            }
            Event::Removed { unit, fate } => {
                let Unit { side, kind, .. } = self.unit_index.remove(unit).ok_or(ApplyError::NoSuchUnit(unit))?;
                // A side that did not see it go still remembers where it was.
                let watcher = &mut self.intel[side.enemy()];
                if watcher.spotted(unit).is_some() {
                    watcher.sightings.remove(&unit);
                }
                self.losses.push(LostUnit { unit, side, kind, fate });
            }

            Event::Dug { unit, level, points } => {
                self.update_unit(unit, |unit| unit.entrenchment = Entrenchment { level, points })?
            }
            Event::Learned { unit, experience } => self.update_unit(unit, |unit| unit.experience = experience)?,
            Event::Expended { unit, fuel, ammo } | Event::Resupplied { unit, fuel, ammo } => {
                self.update_unit(unit, |unit| unit.stocks = Stocks { fuel, ammo })?;
            }
            Event::Reinforced { unit, toe, experience } => {
                let toe = checked_strength(toe)?;
                self.update_unit(unit, |unit| (unit.strength, unit.experience) = (toe, experience))?;
            }
            Event::Upgraded { unit, ref to, ref transport } => {
                let kind = checked_unit_type(scenario, to)?;
                let transport = optional_type(transport)?;
                self.update_unit(unit, |unit| (unit.kind, unit.transport, unit.mounted) = (kind, transport, false))?;
            }
            Event::Bought { side, unit, ref model, ref transport, ref nation, hex, experience, core } => {
                if self.unit(unit).is_some() {
                    return Err(ApplyError::DuplicateUnit(unit));
                }
                let owner = (side, checked_nation(scenario, nation)?.1);
                let position = Position::OnMap(checked_hex(scenario, hex)?);
                let recruit =
                    Unit::new(unit, owner, checked_unit_type(scenario, model)?, optional_type(transport)?, position);
                self.unit_index.insert(Unit { experience, core, ..recruit });
                let buyer = &mut self.sides[side];
                (buyer.bought, buyer.bought_this_turn) = (buyer.bought + 1, buyer.bought_this_turn.saturating_add(1));
            }
            Event::Paid { side, prestige, .. } => {
                let purse = &mut self.sides[side].prestige.0;
                *purse = purse.saturating_add_signed(prestige);
            }

            Event::Occupied { .. }
            | Event::Surveyed { .. }
            | Event::Recalled { .. }
            | Event::Allotted { .. }
            | Event::Returned { .. }
            | Event::Stopped { .. }
            | Event::Restocked { .. }
            | Event::Cut { .. }
            | Event::Restored { .. }
            | Event::PlacesCut { .. }
            | Event::Dispatched { .. }
            | Event::Delivered { .. }
            | Event::Withheld { .. }
            | Event::Isolated { .. }
            | Event::Relieved { .. }
            | Event::Withered { .. }
            | Event::Attached { .. }
            | Event::Prioritised { .. }
            | Event::Requested { .. }
            | Event::Routed { .. }
            | Event::Waited { .. }
            | Event::Loaded { .. }
            | Event::Unloaded { .. } => self.apply_logistics(event)?,
            Event::Command(ref event) => self.apply_command(event)?,
            Event::Navy(ref event) => self.apply_navy(event)?,
            Event::Strikes(ref event) => self.apply_strikes(event)?,
        }
        Ok(())
    }

    fn reset_for_half_turn(&mut self, side: Side) {
        let battle = self.phase == crate::game::Phase::Battle;
        self.sides[side].bought_this_turn = 0;
        for intel in &mut self.intel {
            intel.forget_seen_hexes();
        }
        self.unit_index.update_all(|unit| {
            if unit.side == side {
                (unit.moved, unit.fired, unit.skipped) = (false, false, false);
                (unit.suppressed, unit.intercepted) = (0, 0);
                unit.settled = battle && unit.hex().is_some();
            }
        });
    }

    fn apply_fight(&mut self, fight: &Fight) -> Result<(), ApplyError> {
        checked_hex(&self.scenario, fight.hex)?;
        for volley in &fight.volleys {
            self.update_unit(volley.target, |unit| unit.strength = unit.strength.minus_points(volley.killed))?;
            if let Some(firer) = volley.firer {
                let flown = u8::from(volley.role == VolleyRole::Interception);
                self.update_unit(firer, |unit| unit.intercepted = unit.intercepted.saturating_add(flown))?;
            }
        }
        fight.attacker.map_or(Ok(()), |attacker| self.update_unit(attacker, |_| {}))?;
        self.update_unit(fight.defender, |unit| unit.suppressed = fight.pinned)
    }

    pub(crate) fn update_unit(&mut self, id: UnitId, change: impl FnOnce(&mut Unit)) -> Result<(), ApplyError> {
        let footing = crate::game::rules::strikes::UnitSnapshot::of(self.unit(id).ok_or(ApplyError::NoSuchUnit(id))?);
        self.unit_index.update(id, change);
        self.follow_for_strikes(id, &footing);
        Ok(())
    }

    fn place_mut(&mut self, hex: Hex) -> Result<&mut Place, ApplyError> {
        self.places.get_mut(&hex).ok_or(ApplyError::NoSuchPlace(hex))
    }

    /// The pool that an embarked unit's transport belongs to.
    fn transport_pool_mut(&mut self, id: UnitId) -> Result<&mut u16, ApplyError> {
        let (side, layer) = self.unit(id).map(|unit| (unit.side, unit.layer())).ok_or(ApplyError::NoSuchUnit(id))?;
        let side = &mut self.sides[side];
        Ok(if layer == Layer::Air { &mut side.air_transports } else { &mut side.sea_transports })
    }
}

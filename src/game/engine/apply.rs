//! Applies an event to a state, which is the only way in which a state changes.
//!
//! Applying uses no dice and no rules: it checks what the event names, and stores the outcome that the event states.
//! The events of the classic rules are applied here. Each other system has an `apply.rs` of its own.

use std::sync::Arc;

use super::bookkeeping;
use crate::content::schema::Layer;
use crate::game::model::state::LostUnit;
use crate::game::model::validate::{
    checked_hex, checked_nation, checked_strength, checked_transport, checked_unit_type, ensure,
};
use crate::game::rules::interactions;
use crate::game::{
    ApplyError, Contact, Entrenchment, Event, Fate, Fight, Phase, Place, Position, Side, Sighting, StandingOrder,
    State, Stocks, Unit, UnitId, VolleyRole,
};
use crate::grid::Hex;

const MAX_SPOTTING_RANGE: u8 = 99;

impl State {
    pub(in crate::game) fn apply(&mut self, event: &Event) -> Result<(), ApplyError> {
        bookkeeping::before_event(self, event);
        let scenario = &self.scenario.clone();
        match *event {
            Event::BattleBegan { ref battle } => self.set_up_campaign_battle(battle)?,
            Event::Foiled { .. } | Event::Edited { .. } | Event::RetreatedOutOfSight { .. } => {}
            Event::TurnBegan { turn, date, weather } => {
                self.turn = turn;
                self.date = date;
                self.weather = weather;
            }
            Event::HalfTurnBegan { side, phase } => self.apply_half_turn(side, phase),
            Event::Resigned { side } => self.resigned = Some(side),
            Event::BattleEnded { outcome } => self.outcome = Some(outcome),

            Event::Looked { side, radius, ref from } => self.apply_look(side, radius, from)?,
            Event::Sighted { side, ref contact, ref trail } => self.apply_sighting(side, contact, trail)?,
            Event::Vanished { side, unit } => {
                let sighting = self.intel[side].sightings.get_mut(&unit).ok_or(ApplyError::NoSuchUnit(unit))?;
                sighting.lost = Some(self.turn);
                if self.viewer.is_some() {
                    self.unit_index.remove(unit);
                }
            }

            Event::Moved { unit, ref path, fuel } => {
                self.check_hexes(path)?;
                self.update_unit(unit, |unit| {
                    if let Some(&end) = path.last() {
                        unit.relocate(end);
                    }
                    unit.moved = true;
                    unit.stocks.fuel = fuel;
                })?;
            }
            Event::Retreated { unit, hex } | Event::Placed { unit, hex } => {
                let hex = checked_hex(scenario, hex)?;
                self.update_unit(unit, |unit| unit.relocate(hex))?;
            }
            Event::Mounted { unit, mounted } => self.update_unit(unit, |unit| unit.mounted = mounted)?,
            Event::Embarked { unit, ref transport } => {
                let transport = checked_unit_type(scenario, transport)?;
                self.update_unit(unit, |unit| {
                    unit.embarked = Some(transport);
                    unit.mounted = false;
                })?;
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
            Event::Acted { unit, moved, fired } => self.update_unit(unit, |unit| {
                unit.moved = moved;
                unit.fired = fired;
            })?,
            Event::Skipped { unit } => self.update_unit(unit, |unit| unit.skipped = true)?,
            Event::Instructed { unit, standing } => {
                if let Some(StandingOrder::GoTo(goal)) = standing {
                    checked_hex(scenario, goal)?;
                }
                self.update_unit(unit, |unit| unit.standing_order = standing)?;
            }

            Event::Fought(ref fight) => self.apply_fight(fight)?,
            Event::Bombed { hex, wrecked, opens, .. } => {
                let place = self.place_mut(hex)?;
                place.opens = opens;
                if wrecked {
                    place.owner = None;
                }
            }
            Event::BridgeChanged { hex, repairs_needed, .. } => self.apply_bridge(hex, repairs_needed)?,
            Event::BridgeSeen { hex, repairs_needed, .. } if self.viewer.is_some() => {
                self.apply_bridge(hex, repairs_needed)?
            }
            Event::BridgeSeen { hex, .. } | Event::BridgeSurvived { hex, .. } => self.check_hexes([&hex])?,
            Event::Captured { hex, ref nation, opens } => {
                let (side, nation) = checked_nation(scenario, nation)?;
                let place = self.place_mut(hex)?;
                place.owner = Some((side, nation));
                place.opens = opens;
                place.taken_by[side] = true;
            }
            Event::Removed { unit, fate } => self.apply_removal(unit, fate)?,

            Event::Dug { unit, level, points } => {
                self.update_unit(unit, |unit| unit.entrenchment = Entrenchment { level, points })?;
            }
            Event::Learned { unit, experience } => self.update_unit(unit, |unit| unit.experience = experience)?,
            Event::Expended { unit, fuel, ammo } | Event::Resupplied { unit, fuel, ammo } => {
                self.update_unit(unit, |unit| unit.stocks = Stocks { fuel, ammo })?;
            }
            Event::Reinforced { unit, toe, experience } => {
                let strength = checked_strength(toe)?;
                self.update_unit(unit, |unit| {
                    unit.strength = strength;
                    unit.experience = experience;
                })?;
            }
            Event::Upgraded { unit, ref to, ref transport } => {
                let kind = checked_unit_type(scenario, to)?;
                let transport = checked_transport(scenario, transport.as_ref())?;
                self.update_unit(unit, |unit| {
                    unit.kind = kind;
                    unit.transport = transport;
                    unit.mounted = false;
                })?;
            }
            Event::Bought { side, unit, ref model, ref transport, ref nation, hex, experience, core } => {
                if self.unit(unit).is_some() {
                    return Err(ApplyError::DuplicateUnit(unit));
                }
                let (_, nation) = checked_nation(scenario, nation)?;
                let position = Position::OnMap(checked_hex(scenario, hex)?);
                let kind = checked_unit_type(scenario, model)?;
                let transport = checked_transport(scenario, transport.as_ref())?;
                let bought = Unit::new(unit, side, nation, kind, transport, position);
                self.unit_index.insert(Unit { experience, core, ..bought });
                let buyer = &mut self.sides[side];
                buyer.bought += 1;
                buyer.bought_this_turn = buyer.bought_this_turn.saturating_add(1);
            }
            Event::Paid { side, prestige, .. } => {
                let total = &mut self.sides[side].prestige.0;
                *total = total.saturating_add_signed(prestige);
            }

            Event::Logistics(ref event) => self.apply_logistics(event)?,
            Event::Command(ref event) => self.apply_command(event)?,
            Event::Navy(ref event) => self.apply_navy(event)?,
            Event::Strikes(ref event) => self.apply_strikes(event)?,
            Event::Scenario(ref event) => self.apply_scenario_event(event)?,
            Event::Campaign(ref event) => self.apply_campaign(event)?,
        }
        Ok(())
    }

    fn apply_half_turn(&mut self, side: Side, phase: Phase) {
        self.active = side;
        self.phase = phase;
        self.sides[side].bought_this_turn = 0;
        for intel in &mut self.intel {
            intel.forget_seen_hexes();
        }
        self.unit_index.update_all(|unit| {
            if unit.side == side {
                unit.moved = false;
                unit.fired = false;
                unit.skipped = false;
                unit.suppressed = 0;
                unit.intercepted = 0;
                unit.settled = phase == Phase::Battle && unit.hex().is_some();
            }
        });
    }

    fn apply_look(&mut self, side: Side, radius: u8, from: &[Hex]) -> Result<(), ApplyError> {
        if radius > MAX_SPOTTING_RANGE {
            return Err(ApplyError::BadValue(radius.into(), "spotting range"));
        }
        for &observer in from {
            checked_hex(&self.scenario, observer)?;
            for hex in self.size().within(observer, radius.into()) {
                self.intel[side].seen[hex] = true;
                self.intel[side].last_seen[hex] = self.turn;
            }
        }
        Ok(())
    }

    fn apply_sighting(&mut self, side: Side, contact: &Contact, trail: &[Hex]) -> Result<(), ApplyError> {
        self.check_hexes(trail)?;
        let unit = contact.to_unit(side.enemy(), &self.scenario)?;
        interactions::check_visible_state(self, unit.side, &contact.state)?;
        if self.viewer.is_some() {
            self.learn_chain(&unit, contact.state.chain.as_deref());
            self.unit_index.insert(unit);
        } else if !self.belongs_to(unit.id, side.enemy()) {
            return Err(ApplyError::NoSuchUnit(unit.id));
        }
        let sighting = Sighting { contact: contact.clone(), lost: None, hex_seen_empty: false };
        self.intel[side].sightings.insert(contact.unit, sighting);
        Ok(())
    }

    fn apply_fight(&mut self, fight: &Fight) -> Result<(), ApplyError> {
        checked_hex(&self.scenario, fight.hex)?;
        for volley in &fight.volleys {
            self.update_unit(volley.target, |unit| unit.strength = unit.strength.minus_points(volley.killed))?;
            if let Some(firer) = volley.firer {
                let interceptions = u8::from(volley.role == VolleyRole::Interception);
                self.update_unit(firer, |unit| unit.intercepted = unit.intercepted.saturating_add(interceptions))?;
            }
        }
        if let Some(attacker) = fight.attacker {
            self.existing_unit(attacker)?;
        }
        self.update_unit(fight.defender, |unit| unit.suppressed = fight.pinned)
    }

    pub(in crate::game) fn apply_bridge(&mut self, hex: Hex, repairs_needed: u8) -> Result<(), ApplyError> {
        ensure(self.scenario.has_bridge(hex), || format!("there is no bridge on {hex}"))?;
        Arc::make_mut(&mut self.board).set_bridge(hex, repairs_needed, &self.scenario);
        Ok(())
    }

    fn apply_removal(&mut self, unit: UnitId, fate: Fate) -> Result<(), ApplyError> {
        let removed = self.unit_index.remove(unit).ok_or(ApplyError::NoSuchUnit(unit))?;
        let title = removed.title().into();
        let Unit { side, kind, .. } = removed;
        // An enemy that did not see the unit go still remembers where it was.
        let enemy_intel = &mut self.intel[side.enemy()];
        if enemy_intel.spotted(unit).is_some() {
            enemy_intel.sightings.remove(&unit);
        }
        let killer = self.last_hit_by.remove(&unit).filter(|_| matches!(fate, Fate::Destroyed | Fate::Surrendered));
        self.losses.push(LostUnit { unit, side, kind, title, fate, turn: self.turn, killer });
        Ok(())
    }

    fn place_mut(&mut self, hex: Hex) -> Result<&mut Place, ApplyError> {
        self.places.get_mut(&hex).ok_or(ApplyError::NoSuchPlace(hex))
    }

    /// The number of free transports in the pool that an embarked unit's transport came from.
    fn transport_pool_mut(&mut self, id: UnitId) -> Result<&mut u16, ApplyError> {
        let unit = self.existing_unit(id)?;
        let is_flying = unit.layer() == Layer::Air;
        let owner = unit.side;
        let side = &mut self.sides[owner];
        Ok(if is_flying { &mut side.air_transports } else { &mut side.sea_transports })
    }
}

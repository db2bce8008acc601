//! Applies the events of the navy, and checks everything that they name.

use super::check::MAX_WAYPOINTS;
use super::{
    MissionId, MissionOrders, MissionStage, NavalMission, NavyEvent, ShipCondition, ShipDamage, is_on, is_transport,
};
use crate::content::schema::{Domain, Id};
use crate::game::model::validate::{checked_hex, checked_strength, ensure};
use crate::game::rules::logistics::{Goods, LogisticsEvent};
use crate::game::{ApplyError, Entrenchment, Position, Side, State, UnitId};

impl State {
    fn condition_mut(&mut self, ship: UnitId) -> Result<&mut ShipCondition, ApplyError> {
        self.navy.ships.get_mut(&ship).ok_or_else(|| ApplyError::Impossible(format!("there is no ship {ship}")))
    }

    fn mission_mut(&mut self, side: Side, id: MissionId) -> Result<&mut NavalMission, ApplyError> {
        let mission = self.navy.missions[side].iter_mut().find(|mission| mission.id == id && mission.is_running());
        mission.ok_or_else(|| ApplyError::Impossible(format!("side {side} is running no mission {id}")))
    }

    fn mission_holding(&mut self, unit: UnitId) -> Result<&mut NavalMission, ApplyError> {
        let mission = self.navy.missions.iter_mut().flatten().find(|mission| mission.holds(unit));
        mission.ok_or_else(|| ApplyError::Impossible(format!("unit {unit} is on no mission")))
    }

    fn check_effects<'a>(&self, effects: impl IntoIterator<Item = &'a Id>) -> Result<(), ApplyError> {
        let unknown = effects.into_iter().find(|&id| !self.rules().damage.effects.contains_key(id));
        if let Some(id) = unknown {
            return Err(ApplyError::UnknownId("damage effect", id.clone()));
        }
        Ok(())
    }

    fn check_sailing(
        &self,
        side: Side,
        id: MissionId,
        sailing: &MissionOrders,
        station: usize,
    ) -> Result<(), ApplyError> {
        let MissionOrders { troops, fleet, waypoints, lane, .. } = sailing;
        self.check_hexes(waypoints.iter().chain(lane))?;
        let joined = station < lane.len() && lane.windows(2).all(|pair| pair[0].distance(pair[1]) == 1);
        ensure(joined && (2..=MAX_WAYPOINTS).contains(&waypoints.len()), || format!("mission {id} has no route"))?;
        for (units, domain) in [(troops, Domain::Land), (fleet, Domain::Sea)] {
            ensure(units.is_sorted_by(|a, b| a < b), || format!("mission {id} lists its units out of order"))?;
            for &unit in units {
                let unit = self.existing_unit(unit)?;
                let free = self.mission_of(unit).is_none_or(|other| other.id == id);
                let fit = unit.side == side && unit.kind.class.domain() == domain && free;
                ensure(fit, || format!("unit {} cannot be on mission {id}", unit.id))?;
            }
        }
        let afloat = self.mission(side, id).map(|old| old.sailing.afloat(self)).unwrap_or_default();
        let kept = afloat.iter().all(|(unit, ship)| troops.contains(&unit.id) && fleet.contains(ship));
        ensure(kept, || format!("mission {id} cannot leave troops at sea"))
    }

    pub(in crate::game) fn apply_navy(&mut self, event: &NavyEvent) -> Result<(), ApplyError> {
        ensure(is_on(self), || "this battle is played without the navy system".into())?;
        let turn = self.turn;
        match *event {
            NavyEvent::MissionSet { side, mission: id, ref sailing, station, called_off } => {
                self.check_sailing(side, id, sailing, station)?;
                if id.0 as usize == self.missions(side).len() + 1 {
                    self.navy.missions[side].push(NavalMission::new(id, (**sailing).clone(), turn));
                }
                let mission = self.mission_mut(side, id)?;
                mission.sailing = (**sailing).clone();
                mission.station = station;
                mission.called_off = called_off;
                mission.delay = None;
            }
            NavyEvent::MissionStaged { side, mission: id, stage } => {
                let laden = self.mission(side, id).is_some_and(|mission| !mission.sailing.afloat(self).is_empty());
                ensure(!laden || stage == MissionStage::Outbound, || {
                    format!("mission {id} cannot leave troops at sea")
                })?;
                let mission = self.mission_mut(side, id)?;
                let sets_out = mission.stage == MissionStage::Assembling && stage == MissionStage::Outbound;
                mission.trips = mission.trips.saturating_add(sets_out.into());
                mission.stage = stage;
                mission.since = turn;
                mission.delay = None;
            }
            NavyEvent::FleetSailed { side, mission: id, station, delay } => {
                let mission = self.mission_mut(side, id)?;
                ensure(station <= mission.sailing.end(), || format!("the lane of mission {id} is not so long"))?;
                mission.station = station;
                mission.delay = delay;
            }
            NavyEvent::LeftBehind { unit } => {
                ensure(self.existing_unit(unit)?.hex().is_some(), || format!("unit {unit} is not ashore"))?;
                self.mission_holding(unit)?.sailing.troops.retain(|&other| other != unit);
            }
            NavyEvent::Boarded { ship, ref parts } => {
                ensure(is_transport(self.existing_unit(ship)?), || format!("unit {ship} is not a transport"))?;
                for &unit in parts.iter().flat_map(|part| &part.units) {
                    let assigned = self.mission_holding(ship)?.sailing.troops.contains(&unit);
                    ensure(assigned && self.existing_unit(unit)?.hex().is_some(), || {
                        format!("unit {unit} cannot board")
                    })?;
                    self.update_unit(unit, |unit| {
                        unit.position = Position::Aboard(ship);
                        unit.entrenchment = Entrenchment::default();
                        unit.mounted = false;
                        unit.standing_order = None;
                    })?;
                }
                self.mission_holding(ship)?.parts.extend(parts.iter().cloned());
            }
            NavyEvent::Disembarked { unit, hex } => {
                let hex = checked_hex(&self.scenario, hex)?;
                let aboard = self.existing_unit(unit)?.position;
                ensure(matches!(aboard, Position::Aboard(_)), || format!("unit {unit} is not aboard a ship"))?;
                let mission = self.mission_holding(unit)?;
                mission.sailing.troops.retain(|&other| other != unit);
                mission.landed.push(unit);
                self.update_unit(unit, |unit| unit.relocate(hex))?;
            }
            NavyEvent::Drowned { unit, toe } => {
                let toe = checked_strength(toe)?;
                self.update_unit(unit, |unit| unit.strength = toe)?;
            }
            NavyEvent::FormationRallied { formation, unit } => {
                let side = self.existing_unit(unit)?.side;
                let ours = self.formation(formation).is_some_and(|formation| formation.side == side);
                ensure(ours, || format!("side {side} has no formation {formation}"))?;
                let mut parts = self.navy.missions[side].iter_mut().rev().flat_map(|mission| &mut mission.parts);
                if let Some(part) = parts.find(|part| part.units.contains(&unit)) {
                    part.own = true;
                }
            }

            NavyEvent::Freighted { ship, store, goods } => {
                self.condition_mut(ship)?;
                self.ship_stock(store, self.existing_unit(ship)?.side, goods)?;
                let freight = &mut self.condition_mut(ship)?.freight;
                *freight = freight.plus(goods);
            }
            NavyEvent::Discharged { ship, store, goods } => {
                let side = self.unload_freight(ship, goods)?;
                ensure(self.existing_unit(store)?.side == side, || format!("unit {store} is the enemy's"))?;
                self.apply_logistics(&LogisticsEvent::Restocked { unit: store, gain: goods })?;
                let mission = self.mission_holding(ship)?;
                mission.delivered = mission.delivered.plus(goods);
            }
            NavyEvent::FreightLost { ship, goods } => {
                let side = self.unload_freight(ship, goods)?;
                self.record_lost_freight(side, goods);
            }

            NavyEvent::ShipDamaged { ship, toe, ref effects } => {
                self.check_effects(effects)?;
                let condition = self.condition_mut(ship)?;
                condition.engaged |= toe < condition.strength_at_last_check;
                condition.strength_at_last_check = checked_strength(toe)?;
                condition.hits.extend(effects.iter().map(ShipDamage::fresh));
            }
            NavyEvent::ShipTrimmed { ship, ref effects } => {
                self.check_effects(effects)?;
                self.condition_mut(ship)?.hits.retain(|hit| !effects.contains(&hit.effect));
            }
            NavyEvent::ShipRepaired { ship, toe, plating, ref hits, ref mended } => {
                self.check_effects(hits.iter().map(|hit| &hit.effect).chain(mended))?;
                let toe = checked_strength(toe)?;
                let condition = self.condition_mut(ship)?;
                condition.strength_at_last_check = toe;
                condition.plating = plating;
                condition.hits = hits.clone();
                self.update_unit(ship, |ship| ship.strength = toe)?;
            }
            NavyEvent::ShipPrioritised { ship, priority } => self.condition_mut(ship)?.priority = priority,
            NavyEvent::ShipRearmed { ship, store, rounds } => {
                self.condition_mut(ship)?;
                let supply = u64::from(rounds) * Goods::POINT;
                self.issue_stock(store, self.existing_unit(ship)?.side, Goods { supply, ..Goods::default() })?;
                self.update_unit(ship, |ship| ship.stocks.ammo = ship.stocks.ammo.saturating_add(rounds))?;
            }
        }
        Ok(())
    }

    fn unload_freight(&mut self, ship: UnitId, goods: Goods) -> Result<Side, ApplyError> {
        let condition = self.condition_mut(ship)?;
        ensure(condition.freight.covers(goods), || format!("ship {ship} does not carry that much"))?;
        condition.freight = condition.freight.minus(goods);
        Ok(condition.side)
    }
}

//! Applies this system's events, checking all that they name.

use super::plan::MOST_WAYPOINTS;
use super::{Condition, Hit, Mission, MissionId, NavyEvent, Sailing, Stage, is_on, is_transport};
use crate::content::schema::{Domain, Id};
use crate::game::apply::{check, hex_on, possible};
use crate::game::logistics::Goods;
use crate::game::{Corrupt, Entrenchment, Event, Position, Side, State, Unit, UnitId};

impl State {
    fn known(&self, id: UnitId) -> Result<&Unit, Corrupt> {
        self.unit(id).ok_or(Corrupt::Unit(id))
    }

    fn condition_mut(&mut self, ship: UnitId) -> Result<&mut Condition, Corrupt> {
        self.navy.ships.get_mut(&ship).ok_or_else(|| Corrupt::Impossible(format!("there is no ship {ship}")))
    }

    fn mission_mut(&mut self, side: Side, id: MissionId) -> Result<&mut Mission, Corrupt> {
        let mission = self.navy.missions[side].iter_mut().find(|mission| mission.id == id && mission.is_running());
        mission.ok_or_else(|| Corrupt::Impossible(format!("side {side} is running no mission {id}")))
    }

    fn mission_holding(&mut self, unit: UnitId) -> Result<&mut Mission, Corrupt> {
        let mission = self.navy.missions.iter_mut().flatten().find(|mission| mission.holds(unit));
        mission.ok_or_else(|| Corrupt::Impossible(format!("unit {unit} is on no mission")))
    }

    fn check_effects<'a>(&self, effects: impl IntoIterator<Item = &'a Id>) -> Result<(), Corrupt> {
        let unknown = effects.into_iter().find(|&id| !self.rules().damage.effects.contains_key(id));
        unknown.map_or(Ok(()), |id| Err(Corrupt::Id("damage effect", id.clone())))
    }

    fn check_sailing(&self, side: Side, id: MissionId, sailing: &Sailing, station: usize) -> Result<(), Corrupt> {
        let Sailing { troops, fleet, waypoints, lane, .. } = sailing;
        waypoints.iter().chain(lane).try_for_each(|&hex| hex_on(&self.scenario, hex).map(drop))?;
        let joined = station < lane.len() && lane.windows(2).all(|pair| pair[0].distance(pair[1]) == 1);
        check(joined && (2..=MOST_WAYPOINTS).contains(&waypoints.len()), || format!("mission {id} has no route"))?;
        for (units, domain) in [(troops, Domain::Land), (fleet, Domain::Sea)] {
            check(units.is_sorted_by(|a, b| a < b), || format!("mission {id} lists its units out of order"))?;
            for &unit in units {
                let unit = self.known(unit)?;
                let free = self.mission_of(unit).is_none_or(|other| other.id == id);
                let fit = unit.side == side && unit.kind.class.domain() == domain && free;
                check(fit, || format!("unit {} cannot be on mission {id}", unit.id))?;
            }
        }
        let afloat = self.mission(side, id).map(|old| old.sailing.afloat(self)).unwrap_or_default();
        let kept = afloat.iter().all(|(unit, ship)| troops.contains(&unit.id) && fleet.contains(ship));
        check(kept, || format!("mission {id} cannot leave troops at sea"))
    }

    pub(in crate::game) fn apply_navy(&mut self, event: &NavyEvent) -> Result<(), Corrupt> {
        check(is_on(self), || "this battle is played without the navy system".into())?;
        let turn = self.turn;
        match *event {
            NavyEvent::MissionSet { side, mission: id, ref sailing, station, called_off } => {
                self.check_sailing(side, id, sailing, station)?;
                if id.0 as usize == self.missions(side).len() + 1 {
                    self.navy.missions[side].push(Mission::new(id, (**sailing).clone(), turn));
                }
                let mission = self.mission_mut(side, id)?;
                (mission.sailing, mission.station) = ((**sailing).clone(), station);
                (mission.called_off, mission.delay) = (called_off, None);
            }
            NavyEvent::MissionStaged { side, mission: id, stage } => {
                let laden = self.mission(side, id).is_some_and(|mission| !mission.sailing.afloat(self).is_empty());
                check(!laden || stage == Stage::Outbound, || format!("mission {id} cannot leave troops at sea"))?;
                let mission = self.mission_mut(side, id)?;
                let sets_out = mission.stage == Stage::Assembling && stage == Stage::Outbound;
                mission.trips = mission.trips.saturating_add(sets_out.into());
                (mission.stage, mission.since, mission.delay) = (stage, turn, None);
            }
            NavyEvent::FleetSailed { side, mission: id, station, delay } => {
                let mission = self.mission_mut(side, id)?;
                check(station <= mission.sailing.end(), || format!("the lane of mission {id} is not so long"))?;
                (mission.station, mission.delay) = (station, delay);
            }
            NavyEvent::LeftBehind { unit } => {
                check(self.known(unit)?.hex().is_some(), || format!("unit {unit} is not ashore"))?;
                self.mission_holding(unit)?.sailing.troops.retain(|&other| other != unit);
            }
            NavyEvent::Boarded { ship, ref parts } => {
                check(is_transport(self.known(ship)?), || format!("unit {ship} is not a transport"))?;
                for &unit in parts.iter().flat_map(|part| &part.units) {
                    let assigned = self.mission_holding(ship)?.sailing.troops.contains(&unit);
                    check(assigned && self.known(unit)?.hex().is_some(), || format!("unit {unit} cannot board"))?;
                    self.change(unit, |unit| {
                        (unit.position, unit.entrenchment) = (Position::Aboard(ship), Entrenchment::default());
                        (unit.mounted, unit.standing) = (false, None);
                    })?;
                }
                self.mission_holding(ship)?.parts.extend(parts.iter().cloned());
            }
            NavyEvent::Disembarked { unit, hex } => {
                let (hex, aboard) = (hex_on(&self.scenario, hex)?, self.known(unit)?.position);
                check(matches!(aboard, Position::Aboard(_)), || format!("unit {unit} is not aboard a ship"))?;
                let mission = self.mission_holding(unit)?;
                mission.sailing.troops.retain(|&other| other != unit);
                mission.landed.push(unit);
                self.change(unit, |unit| unit.relocate(hex))?;
            }
            NavyEvent::Drowned { unit, toe } => {
                let toe = possible(toe)?;
                self.change(unit, |unit| unit.toe = toe)?;
            }
            NavyEvent::FormationRallied { formation, unit } => {
                let side = self.known(unit)?.side;
                let ours = self.formation(formation).is_some_and(|formation| formation.side == side);
                check(ours, || format!("side {side} has no formation {formation}"))?;
                let mut parts = self.navy.missions[side].iter_mut().rev().flat_map(|mission| &mut mission.parts);
                parts.find(|part| part.units.contains(&unit)).into_iter().for_each(|part| part.own = true);
            }

            NavyEvent::Freighted { ship, store, goods } => {
                self.condition_mut(ship)?;
                self.ship_stock(store, self.known(ship)?.side, goods)?;
                let freight = &mut self.condition_mut(ship)?.freight;
                *freight = freight.plus(goods);
            }
            NavyEvent::Discharged { ship, store, goods } => {
                let side = self.unload_freight(ship, goods)?;
                check(self.known(store)?.side == side, || format!("unit {store} is the enemy's"))?;
                self.apply_logistics(&Event::Restocked { unit: store, gain: goods })?;
                let mission = self.mission_holding(ship)?;
                mission.delivered = mission.delivered.plus(goods);
            }
            NavyEvent::FreightLost { ship, goods } => {
                let side = self.unload_freight(ship, goods)?;
                self.write_off(side, goods);
            }

            NavyEvent::ShipDamaged { ship, toe, ref effects } => {
                self.check_effects(effects)?;
                let condition = self.condition_mut(ship)?;
                condition.engaged |= toe < condition.reckoned;
                condition.reckoned = possible(toe)?;
                condition.hits.extend(effects.iter().map(Hit::fresh));
            }
            NavyEvent::ShipTrimmed { ship, ref effects } => {
                self.check_effects(effects)?;
                self.condition_mut(ship)?.hits.retain(|hit| !effects.contains(&hit.effect));
            }
            NavyEvent::ShipRepaired { ship, toe, plating, ref hits, ref mended } => {
                self.check_effects(hits.iter().map(|hit| &hit.effect).chain(mended))?;
                let (toe, condition) = (possible(toe)?, self.condition_mut(ship)?);
                (condition.reckoned, condition.plating, condition.hits) = (toe, plating, hits.clone());
                self.change(ship, |ship| ship.toe = toe)?;
            }
            NavyEvent::ShipPrioritised { ship, priority } => self.condition_mut(ship)?.priority = priority,
            NavyEvent::ShipRearmed { ship, store, rounds } => {
                self.condition_mut(ship)?;
                let supply = u64::from(rounds) * Goods::POINT;
                self.issue_stock(store, self.known(ship)?.side, Goods { supply, ..Goods::default() })?;
                self.change(ship, |ship| ship.stocks.ammo = ship.stocks.ammo.saturating_add(rounds))?;
            }
        }
        Ok(())
    }

    fn unload_freight(&mut self, ship: UnitId, goods: Goods) -> Result<Side, Corrupt> {
        let condition = self.condition_mut(ship)?;
        check(condition.freight.covers(goods), || format!("ship {ship} does not carry that much"))?;
        condition.freight = condition.freight.minus(goods);
        Ok(condition.side)
    }

    /// Follows any event, just before it is applied.
    pub(in crate::game) fn note_for_navy(&mut self, event: &Event) {
        match *event {
            _ if !is_on(self) => {}
            Event::HalfTurnBegan { side, .. } => {
                let rested = self.navy.ships.values_mut().filter(|condition| condition.side != side);
                rested.for_each(|condition| condition.engaged = false);
            }
            Event::Fought(ref fight) => {
                self.navy.ships.entry(fight.defender).and_modify(|condition| condition.engaged = true);
            }
            Event::Bought { side, unit, ref model, .. } => {
                let kind = self.scenario.catalog.unit_type(model.as_str());
                if kind.is_some_and(|kind| kind.class.domain() == Domain::Sea) {
                    self.navy.ships.insert(unit, Condition::sound(side));
                }
            }
            Event::Removed { unit, .. } => self.strike_off(unit),
            _ => {}
        }
    }

    fn strike_off(&mut self, unit: UnitId) {
        if let Some(Condition { side, freight, .. }) = self.navy.ships.remove(&unit) {
            self.write_off(side, freight);
        }
        for mission in self.navy.missions.iter_mut().flatten() {
            if mission.is_running() && mission.sailing.troops.contains(&unit) {
                mission.lost.push(unit);
            }
            let parts = mission.parts.iter_mut().map(|part| &mut part.units);
            for units in parts.chain([&mut mission.sailing.troops, &mut mission.sailing.fleet]) {
                units.retain(|&other| other != unit);
            }
            mission.parts.retain(|part| !part.units.is_empty());
        }
    }
}

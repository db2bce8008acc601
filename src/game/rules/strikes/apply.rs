//! Applies the events of strikes, and checks everything that they name.

use super::arsenal::{self, Counts};
use super::{Arsenal, Casualties, Strike, StrikeForce, StrikeRole, StrikesEvent, garrison};
use crate::content::NationId;
use crate::content::schema::Id;
use crate::game::model::validate::{checked_hex, checked_nation, checked_strength, ensure};
use crate::game::{ApplyError, Side, State, Strength, UnitId};
use crate::grid::Hex;

/// More than any scenario or purchase can give one garrison of one weapon.
const MAX_WEAPONS: u32 = u16::MAX as u32;

fn percent(damage: u8) -> Result<u8, ApplyError> {
    if damage <= 100 { Ok(damage) } else { Err(ApplyError::BadValue(damage.into(), "percent of damage")) }
}

fn take(counts: &mut Counts, id: &Id, amount: u32) -> Result<(), ApplyError> {
    let left = counts.get(id).copied().unwrap_or(0).checked_sub(amount);
    let left = left.ok_or_else(|| ApplyError::Impossible(format!("a force cannot lose more `{id}` than it has")))?;
    counts.entry(id.clone()).and_modify(|count| *count = left);
    Ok(())
}

impl State {
    pub(in crate::game) fn apply_strikes(&mut self, event: &StrikesEvent) -> Result<(), ApplyError> {
        ensure(super::is_on(self), || "this battle is played without strikes".into())?;
        match *event {
            StrikesEvent::Struck(ref strike) => self.apply_strike(strike)?,
            StrikesEvent::StrikeWasted { unit, target, hex } => {
                checked_hex(&self.scenario, hex)?;
                let side = self.unit(unit).ok_or(ApplyError::NoSuchUnit(unit))?.side;
                ensure(self.intel[side].spotted(target).is_none(), || {
                    "a strike cannot fail to find a spotted unit".into()
                })?;
                self.intel[side].sightings.remove(&target);
            }
            StrikesEvent::StoreBurnt { unit, damage, goods } => {
                self.set_store_damage(unit, damage)?;
                self.burn_stock(unit, goods)?;
            }
            StrikesEvent::Rearmed { unit, ref rounds } => self.apply_rearming(unit, rounds)?,
            StrikesEvent::StoreMended { unit, damage } => self.set_store_damage(unit, damage)?,
            StrikesEvent::PlaceMended { hex, damage } => {
                self.places.get_mut(&hex).ok_or(ApplyError::NoSuchPlace(hex))?.damage = percent(damage)?
            }
            StrikesEvent::Garrisoned { hex, ref weapons, ref rounds } => {
                let (side, nation) = self.holder_of(hex)?;
                let mut held = self.garrison(hex).cloned().unwrap_or_default();
                for (id, &count) in weapons.iter() {
                    arsenal::add(&mut held.weapons, id, count);
                }
                for (id, &count) in rounds.iter() {
                    arsenal::add(&mut held.rounds, id, count);
                }
                self.check_arsenal(&held)?;
                self.strikes.record(side, nation).issue(&Arsenal { weapons: weapons.clone(), rounds: rounds.clone() });
                self.strikes.garrisons.insert(hex, held);
            }
            StrikesEvent::GarrisonSighted { side, hex, ref weapons, ref rounds } => {
                ensure(self.holder_of(hex)?.0 != side, || "a side cannot sight its own garrison".into())?;
                self.set_believed_garrison(hex, weapons.clone(), rounds.clone())?;
            }
        }
        Ok(())
    }

    fn holder_of(&self, hex: Hex) -> Result<(Side, NationId), ApplyError> {
        self.places.get(&hex).and_then(|place| place.owner).ok_or(ApplyError::NoSuchPlace(hex))
    }

    pub(in crate::game) fn check_arsenal(&self, arsenal: &Arsenal) -> Result<(), ApplyError> {
        let Arsenal { weapons, rounds } = arsenal;
        let weapon_catalog = &self.scenario.catalog.weapon_catalog;
        for (id, &count) in weapons {
            weapon_catalog.weapons.get(id).ok_or_else(|| ApplyError::UnknownId("weapon", id.clone()))?;
            if count > 2 * MAX_WEAPONS {
                return Err(ApplyError::BadValue(count, "number of weapons"));
            }
        }
        let unknown = rounds.keys().find(|id| !weapon_catalog.ammunition.contains_key(*id));
        if let Some(id) = unknown {
            return Err(ApplyError::UnknownId("ammunition", id.clone()));
        }
        Ok(())
    }

    /// Sets what a view takes an enemy's garrison to be. The magazines that are not in `low_rounds` are full.
    fn set_believed_garrison(&mut self, hex: Hex, weapons: Counts, low_rounds: Counts) -> Result<(), ApplyError> {
        let mut believed = Arsenal { rounds: garrison::capacity(self, &weapons), weapons };
        believed.rounds.extend(low_rounds);
        self.check_arsenal(&believed)?;
        if self.viewer.is_some() {
            self.strikes.garrisons.insert(hex, believed);
        }
        Ok(())
    }

    fn set_store_damage(&mut self, unit: UnitId, damage: u8) -> Result<(), ApplyError> {
        let store = self.unit(unit).ok_or(ApplyError::NoSuchUnit(unit))?;
        ensure(store.kind.store.is_some(), || "only a store burns".into())?;
        match percent(damage)? {
            0 => self.strikes.store_damage.remove(&unit),
            damage => self.strikes.store_damage.insert(unit, damage),
        };
        Ok(())
    }

    fn apply_strike(&mut self, strike: &Strike) -> Result<(), ApplyError> {
        checked_hex(&self.scenario, strike.hex)?;
        ensure(strike.forces.first().is_some_and(|force| force.part == StrikeRole::Attacker), || {
            "a strike needs an attacker".into()
        })?;
        let most = self.rules().strikes.rounds.into();
        ensure((1..=most).contains(&strike.rounds.len()), || "a strike cannot have that many rounds".into())?;
        for nation in strike.absent.iter() {
            checked_nation(&self.scenario, nation)?;
        }
        for force in strike.forces.iter() {
            self.apply_force(strike.side, force)?;
        }
        if strike.force(StrikeRole::Target).is_none() && !strike.bridge {
            let (side, nation) = self.holder_of(strike.hex)?;
            let place = self.places.get_mut(&strike.hex).ok_or(ApplyError::NoSuchPlace(strike.hex))?;
            place.damage = percent(place.damage.saturating_add(strike.damage))?;
            self.strikes
                .record(side, nation)
                .add_casualties(Casualties { civilians: strike.civilians, ..Default::default() });
        }
        Ok(())
    }

    fn apply_force(&mut self, striker: Side, force: &StrikeForce) -> Result<(), ApplyError> {
        let scenario = self.scenario.clone();
        let (side, nation) = checked_nation(&scenario, &force.nation)?;
        ensure((side == striker) == (force.part == StrikeRole::Attacker), || {
            "a force is on the wrong side of a strike".into()
        })?;
        let unit = force.unit.map(|id| self.unit(id).cloned().ok_or(ApplyError::NoSuchUnit(id))).transpose()?;
        let owner = match (&unit, force.place) {
            (Some(unit), None) => Some((unit.side, unit.nation)),
            (None, Some(hex)) => Some(self.holder_of(hex)?),
            _ => None,
        };
        ensure(owner.map_or(self.viewer.is_some(), |owner| owner == (side, nation)), || {
            "a force is not its nation's".into()
        })?;

        let is_known = self.knows(side);
        let mut held = match (&unit, force.place) {
            (Some(unit), _) if is_known => self.arsenal(unit).into_owned(),
            (_, Some(hex)) if is_known => self.garrison(hex).cloned().unwrap_or_default(),
            _ => Arsenal::default(),
        };
        let mut record = self.strikes.record(side, nation).clone();
        for fire in &force.weapons {
            let weapon = scenario.catalog.weapon_catalog.weapons.get(&fire.weapon);
            let ammunition = &weapon.ok_or_else(|| ApplyError::UnknownId("weapon", fire.weapon.clone()))?.ammunition;
            // The true state makes this check too, so that an event which it accepts cannot fail in a view.
            ensure(fire.lost <= fire.count && fire.count <= 2 * MAX_WEAPONS, || {
                "a force cannot have had that many weapons".into()
            })?;
            if is_known {
                take(&mut held.weapons, &fire.weapon, fire.lost)?;
                take(&mut held.rounds, ammunition, fire.spent)?;
            } else {
                held.weapons.insert(fire.weapon.clone(), fire.count - fire.lost);
            }
            record.weapons.entry(fire.weapon.clone()).or_default().lost += u64::from(fire.lost);
            record.ammunition.entry(ammunition.clone()).or_default().spent += u64::from(fire.spent);
        }
        record.add_casualties(force.casualties);
        held.weapons.retain(|_, count| *count > 0 || unit.is_some());

        let loss = checked_strength(force.loss)?;
        match (unit, force.place) {
            (Some(unit), _) => {
                self.update_unit(unit.id, |unit| unit.strength = Strength(unit.strength.0.saturating_sub(loss.0)))?;
                if is_known && !held.weapons.is_empty() {
                    self.strikes.arsenals[side].insert(unit.id, held);
                }
            }
            (_, Some(hex)) if is_known => {
                self.strikes.garrisons.insert(hex, held);
            }
            (_, Some(hex)) => self.set_believed_garrison(hex, held.weapons, Counts::new())?,
            _ => {}
        }
        // The report states the exact losses, so they replace those that `update_unit` derived from the change of
        // strength.
        self.strikes.records[side].insert(nation, record);
        Ok(())
    }
}

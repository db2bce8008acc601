//! Applies the events of command, and checks everything that they name.

use std::sync::Arc;

use super::state::FINISHED_BATTLES_KEPT;
use super::{
    CommandEvent, CommandPost, CommanderJourney, ConditionUpdate, Formation, Fraction, HexBattle, Hour, Participant,
    Reorganisation, UnitCondition, participants,
};
use crate::content::{CommanderId, FormationId, printable};
use crate::game::model::validate::{checked_hex, checked_nation, checked_strength, ensure};
use crate::game::{ApplyError, Side, State, Unit, UnitId};
use crate::grid::Hex;

fn checked_name(name: &str) -> Result<Arc<str>, ApplyError> {
    ensure(name.chars().count() <= 200 && !name.contains(char::is_control), || {
        "a formation cannot have that name".into()
    })?;
    Ok(printable(name).into())
}

fn check_situation(situation: Fraction) -> Result<(), ApplyError> {
    ensure(situation.0.unsigned_abs() <= Fraction::WHOLE.0.unsigned_abs(), || "a situation cannot be that".into())
}

impl State {
    fn formation_mut(&mut self, id: FormationId) -> Result<&mut Formation, ApplyError> {
        self.command
            .formations
            .get_mut(&id)
            .ok_or_else(|| ApplyError::Impossible(format!("there is no formation {id}")))
    }

    fn check_formation(&self, id: Option<FormationId>, side: Side) -> Result<(), ApplyError> {
        let Some(id) = id else { return Ok(()) };
        ensure(self.formation(id).is_some_and(|formation| formation.side == side), || {
            format!("side {side} has no formation {id}")
        })
    }

    /// The commander gives up his post, or his journey to one.
    fn leave_post(&mut self, commander: CommanderId) -> Result<(), ApplyError> {
        self.command.journeys.remove(&commander);
        if let Some(old) = self.post_of(commander).map(|old| old.id) {
            self.formation_mut(old)?.post = CommandPost::Vacant;
        }
        Ok(())
    }

    fn check_commander(&self, commander: CommanderId, side: Side) -> Result<(), ApplyError> {
        let serves = self.commander(commander).is_some_and(|(_, his)| his == side);
        ensure(serves, || format!("side {side} has no commander {commander}"))
    }

    /// Reserves an id for a new formation. It must be one that only this side could choose.
    fn reserve_formation(&mut self, id: FormationId, side: Side) -> Result<(), ApplyError> {
        let free = super::formations::is_valid_new_id(&self.scenario, side, id);
        ensure(free && self.formation(id).is_none(), || format!("a new formation cannot be {id}"))?;
        self.command.last_formation_id[side] = self.command.last_formation_id[side].max(Some(id));
        Ok(())
    }

    pub(in crate::game) fn apply_command(&mut self, event: &CommandEvent) -> Result<(), ApplyError> {
        match *event {
            CommandEvent::Formed { formation: id, ref name, ref nation, parent } => {
                let (side, nation) = checked_nation(&self.scenario, nation)?;
                self.check_formation(parent, side)?;
                self.reserve_formation(id, side)?;
                let formation =
                    Formation { id, name: checked_name(name)?, side, nation, parent, post: CommandPost::Vacant };
                self.command.formations.insert(id, formation);
            }
            CommandEvent::Dissolved { formation: id } => {
                let above = self.formation_mut(id)?.parent;
                self.command.formations.remove(&id);
                self.command.journeys.retain(|_, journey| journey.formation != id);
                for formation in self.command.formations.values_mut() {
                    if formation.parent == Some(id) {
                        formation.parent = above;
                    }
                }
                self.unit_index.update_all(|unit| {
                    if unit.formation == Some(id) {
                        unit.formation = above;
                    }
                });
            }
            CommandEvent::Assigned { unit, formation } => {
                self.check_formation(formation, self.unit(unit).ok_or(ApplyError::NoSuchUnit(unit))?.side)?;
                self.update_unit(unit, |unit| unit.formation = formation)?;
            }
            CommandEvent::Subordinated { formation: id, parent } => {
                let side = self.formation_mut(id)?.side;
                self.check_formation(parent, side)?;
                ensure(self.formation_and_parents(parent).all(|above| above.id != id), || {
                    format!("{id} cannot be under itself")
                })?;
                self.formation_mut(id)?.parent = parent;
            }
            CommandEvent::Appointed { formation: id, commander } => {
                let side = self.formation_mut(id)?.side;
                if let Some(commander) = commander {
                    self.check_commander(commander, side)?;
                    self.leave_post(commander)?;
                }
                self.command.journeys.retain(|_, journey| journey.formation != id);
                self.formation_mut(id)?.post = commander.map_or(CommandPost::Vacant, CommandPost::Held);
            }
            CommandEvent::Renamed { formation, ref name } => self.formation_mut(formation)?.name = checked_name(name)?,
            _ if !super::is_on(self) => {
                return Err(ApplyError::Impossible("this battle is played without command".into()));
            }

            CommandEvent::ReformOrdered { side, ref reform } => {
                match *reform {
                    Reorganisation::Form { formation, .. } => self.reserve_formation(formation, side)?,
                    Reorganisation::Rename { ref name, .. } => {
                        checked_name(name)?;
                    }
                    _ => {}
                }
                self.command.reorganisations[side].push(reform.clone());
            }
            CommandEvent::ReformsCleared { side, .. } => self.command.reorganisations[side].clear(),
            CommandEvent::Recovered { side, ref units } | CommandEvent::Wearied { side, ref units } => {
                for &ConditionUpdate { unit, condition } in units {
                    self.checked_unit(unit, side)?;
                    self.set_condition(unit, condition)?;
                }
            }
            CommandEvent::ColumnFormed { side, ref units } => {
                self.check_units(units, side)?;
                for &unit in units.iter() {
                    self.command.leave_column(unit);
                }
                self.command.columns.push(units.clone());
            }
            CommandEvent::AidSet { side, ref units, aid } => {
                self.check_units(units, side)?;
                self.command.staying_out.retain(|unit| !units.contains(unit));
                if !aid {
                    self.command.staying_out.extend(units);
                }
            }
            CommandEvent::DefenceOrdered { side, ref units, defence } => {
                self.check_units(units, side)?;
                self.command.defence_orders.extend(units.iter().map(|&unit| (unit, defence)));
            }
            CommandEvent::CommanderSetOut { formation, commander, arrives } => {
                let side = self.formation_mut(formation)?.side;
                self.check_commander(commander, side)?;
                self.leave_post(commander)?;
                self.command.journeys.retain(|_, journey| journey.formation != formation);
                self.command.journeys.insert(commander, CommanderJourney { formation, arrives });
            }
            CommandEvent::Shaken { side, ref units, until } => {
                self.check_units(units, side)?;
                self.command.shaken.extend(units.iter().map(|&unit| (unit, until)));
            }

            CommandEvent::AssaultBegan { hex, side: attacker, situation: opening, ambush } => {
                ensure(self.battle_at(checked_hex(&self.scenario, hex)?).is_none(), || {
                    format!("{hex} is already fought for")
                })?;
                check_situation(opening)?;
                let battle = HexBattle {
                    hex,
                    attacker,
                    began: self.turn,
                    ambush,
                    opening,
                    participants: Vec::new(),
                    ordered: Vec::new(),
                    hours: Vec::new(),
                    verdict: None,
                };
                self.command.battles.insert(hex, battle);
            }
            CommandEvent::Committed { hex, side, ref units, ref formations } => {
                // A view need not know every formation of the enemy's.
                if self.knows(side) {
                    for &id in formations.iter() {
                        self.check_formation(Some(id), side)?;
                    }
                }
                self.battle_mut(hex)?.ordered.extend(formations);
                for &reading in units.iter() {
                    self.add_participant(hex, side, reading)?;
                }
            }
            CommandEvent::Disengaged { hex, side, ref units } => {
                for &unit in units {
                    let there = self.battle_mut(hex)?.engaged(side).any(|participant| participant.unit == unit);
                    ensure(there, || format!("unit {unit} is not in the battle for {hex}"))?;
                    self.command.leave_battle(unit);
                }
            }
            CommandEvent::HourFought { hex, ref hour } => self.apply_hour(hex, hour)?,
            CommandEvent::AssaultEnded { hex, verdict } => {
                self.battle_mut(hex)?.verdict = Some(verdict);
                let command = &mut self.command;
                command.finished.extend(command.battles.remove(&hex));
                command.finished.drain(..command.finished.len().saturating_sub(FINISHED_BATTLES_KEPT));
            }
        }
        Ok(())
    }

    fn checked_unit(&self, id: UnitId, side: Side) -> Result<&Unit, ApplyError> {
        self.unit(id).filter(|unit| unit.side == side).ok_or(ApplyError::NoSuchUnit(id))
    }

    fn check_units(&self, units: &[UnitId], side: Side) -> Result<(), ApplyError> {
        for &id in units {
            self.checked_unit(id, side)?;
        }
        Ok(())
    }

    fn battle_mut(&mut self, hex: Hex) -> Result<&mut HexBattle, ApplyError> {
        self.command
            .battles
            .get_mut(&hex)
            .ok_or_else(|| ApplyError::Impossible(format!("there is no battle for {hex}")))
    }

    fn set_condition(&mut self, unit: UnitId, condition: UnitCondition) -> Result<(), ApplyError> {
        ensure(condition.is_possible(), || format!("unit {unit} cannot be in that condition"))?;
        if condition == UnitCondition::default() {
            self.command.conditions.remove(&unit);
        } else {
            self.command.conditions.insert(unit, condition);
        }
        Ok(())
    }

    fn add_participant(&mut self, hex: Hex, side: Side, update: ConditionUpdate) -> Result<(), ApplyError> {
        let ConditionUpdate { unit: id, condition } = update;
        self.set_condition(id, condition)?;
        let unit = self.checked_unit(id, side)?;
        let from = if self.battle_of(id).is_none() { unit.hex() } else { None };
        let joiner = Participant {
            unit: id,
            side,
            title: unit.title().into(),
            kind: unit.kind.clone(),
            hex: from.ok_or_else(|| ApplyError::Impossible(format!("unit {id} cannot join a battle")))?,
            is_gun: participants::is_gun(unit),
            men: participants::men(self, unit),
            condition,
            lost: 0,
            present: true,
            newly_joined: true,
        };
        let participants = &mut self.battle_mut(hex)?.participants;
        match participants.iter_mut().find(|participant| participant.unit == id) {
            Some(veteran) => *veteran = Participant { lost: veteran.lost, ..joiner },
            None => participants.push(joiner),
        }
        Ok(())
    }

    fn apply_hour(&mut self, hex: Hex, hour: &Arc<Hour>) -> Result<(), ApplyError> {
        check_situation(hour.situation)?;
        for after in &hour.units {
            let id = after.unit;
            let toe = checked_strength(after.toe)?;
            let before = participants::men(self, self.unit(id).ok_or(ApplyError::NoSuchUnit(id))?);
            // A unit does not dig in during a turn in which it fights.
            self.update_unit(id, |unit| {
                unit.strength = toe;
                unit.settled = false;
            })?;
            self.set_condition(id, after.condition)?;
            let men = self.unit(id).map_or(0, |unit| participants::men(self, unit));
            let participant = self
                .battle_mut(hex)?
                .participants
                .iter_mut()
                .find(|participant| participant.unit == id && participant.present);
            let participant = participant.ok_or(ApplyError::NoSuchUnit(id))?;
            participant.men = men;
            participant.condition = after.condition;
            participant.lost = participant.lost.saturating_add(before.saturating_sub(men));
        }
        let battle = self.battle_mut(hex)?;
        let named = hour.sub_combats.iter().flat_map(|fight| fight.units);
        for id in named {
            battle.participant(id).map(drop).ok_or(ApplyError::NoSuchUnit(id))?;
        }
        let plausible = |fight: &super::SubCombat| fight.men.iter().chain(&fight.lost).all(|&men| men <= 1_000_000);
        ensure(hour.sub_combats.len() <= 1000 && hour.sub_combats.iter().all(plausible), || "too many fight".into())?;
        battle.hours.push(hour.clone());
        Ok(())
    }
}

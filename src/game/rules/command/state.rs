//! What this system's events change.

use std::collections::{BTreeMap, BTreeSet};

use super::{CommandPost, Formation, HexBattle, Reorganisation, UnitCondition, formations};
use crate::content::FormationId;
use crate::game::{Event, Side, State, Turn, UnitId};
use crate::grid::Hex;

/// How many finished battles are kept to be looked at.
pub(super) const FINISHED_BATTLES_KEPT: usize = 12;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CommandState {
    on: bool,
    pub(super) formations: BTreeMap<FormationId, Formation>,
    /// The last id that each side has given a formation of its own making.
    pub(super) last_formation_id: [Option<FormationId>; 2],
    /// Changes of organisation that wait for each side's next half-turn.
    pub(super) reorganisations: [Vec<Reorganisation>; 2],
    /// Only of units that are not fresh.
    pub(super) conditions: BTreeMap<UnitId, UnitCondition>,
    pub(super) battles: BTreeMap<Hex, HexBattle>,
    /// The latest is last.
    pub(super) finished: Vec<HexBattle>,
    /// The last turn on which each beaten unit cannot start an assault.
    pub(super) shaken: BTreeMap<UnitId, Turn>,
    /// Units that are told to stay out of their neighbours' battles.
    pub(super) staying_out: BTreeSet<UnitId>,
    /// Units that march together. The goal is their standing order.
    pub(super) columns: Vec<Vec<UnitId>>,
    /// Units bought in this half-turn, which may still change formation freely.
    pub(super) recruits: BTreeSet<UnitId>,
}

impl CommandState {
    pub(crate) fn opening(state: &State) -> Self {
        Self { on: super::is_on(state), formations: formations::opening(&state.scenario), ..Default::default() }
    }

    /// Adds its facts to the digest; none if the system is off.
    pub(crate) fn digest(&self, add: &mut impl FnMut(std::fmt::Arguments)) {
        if !self.on {
            return;
        }
        for Formation { id, parent, post, .. } in self.formations.values() {
            let commander = if let CommandPost::Held(commander) = post { commander.0 } else { 0 };
            add(format_args!("{id} {} {commander};", parent.map_or(0, |parent| parent.0)));
        }
        for (unit, UnitCondition { suppression, morale, fatigue }) in &self.conditions {
            add(format_args!("{unit} {} {} {};", suppression.0, morale.0, fatigue.0));
        }
        for (hex, battle) in &self.battles {
            add(format_args!("{hex} {} {}", battle.situation().0, battle.hours.len()));
            battle.participants.iter().filter(|one| one.present).for_each(|one| add(format_args!(" {}", one.unit)));
        }
    }

    pub(super) fn leave_battle(&mut self, unit: UnitId) {
        let everyone = self.battles.values_mut().flat_map(|battle| &mut battle.participants);
        everyone.filter(|one| one.unit == unit).for_each(|one| one.present = false);
    }

    pub(super) fn leave_column(&mut self, unit: UnitId) {
        self.columns.iter_mut().for_each(|column| column.retain(|&other| other != unit));
        self.columns.retain(|column| !column.is_empty());
    }
}

impl State {
    /// The open battles, in order of hex.
    pub fn battles(&self) -> impl Iterator<Item = &HexBattle> {
        self.command.battles.values()
    }

    /// The last few battles that have ended, the latest first.
    pub fn finished_battles(&self) -> impl Iterator<Item = &HexBattle> {
        self.command.finished.iter().rev()
    }

    /// The open battle for a hex.
    pub fn battle_at(&self, hex: Hex) -> Option<&HexBattle> {
        self.command.battles.get(&hex)
    }

    /// The open battle that a unit is in.
    pub fn battle_of(&self, unit: UnitId) -> Option<&HexBattle> {
        self.battles().find(|battle| battle.participant(unit).is_some_and(|one| one.present))
    }

    /// In a view, an enemy's is as it was last seen.
    pub fn unit_condition(&self, unit: UnitId) -> UnitCondition {
        // Both sides follow a unit in a battle hour by hour.
        if let Some(seen) = self.visible_state(unit)
            && self.battle_of(unit).is_none()
        {
            return seen.condition;
        }
        self.command.conditions.get(&unit).copied().unwrap_or_default()
    }

    /// Whether it was beaten so lately that it cannot start an assault.
    pub fn is_shaken(&self, unit: UnitId) -> bool {
        self.command.shaken.get(&unit).is_some_and(|&until| self.turn <= until)
    }

    /// Whether it joins the defence of a neighbour, or of a hex in range of its guns.
    pub fn gives_aid(&self, unit: UnitId) -> bool {
        match self.visible_state(unit) {
            Some(seen) => !seen.stays_out,
            None => !self.command.staying_out.contains(&unit),
        }
    }

    /// The units that it marches with, itself included.
    pub fn column_of(&self, unit: UnitId) -> Option<&[UnitId]> {
        self.command.columns.iter().map(Vec::as_slice).find(|column| column.contains(&unit))
    }

    /// Whether it was bought in this half-turn.
    pub fn is_recruit(&self, unit: UnitId) -> bool {
        self.command.recruits.contains(&unit)
    }

    /// The changes of organisation that will take effect as the side's next half-turn opens.
    pub fn pending_reorganisations(&self, side: Side) -> &[Reorganisation] {
        &self.command.reorganisations[side]
    }

    /// Follows any event, just before it is applied.
    pub(crate) fn note_for_command(&mut self, event: &Event) {
        if !self.command.on {
            return;
        }
        match *event {
            Event::HalfTurnBegan { side, .. } => {
                // How the enemy recovers is learnt only by spotting it.
                if self.viewer == Some(side.enemy()) {
                    let known =
                        |id| self.unit(id).is_some_and(|unit| unit.side != side) || self.battle_of(id).is_some();
                    let kept = self.command.conditions.iter().filter(|&(&id, _)| known(id));
                    self.command.conditions = kept.map(|(&id, &condition)| (id, condition)).collect();
                }
                let books = &mut self.command;
                let turn = self.turn;
                books.recruits.clear();
                books.shaken.retain(|_, until| turn <= *until);
                let everyone = books.battles.values_mut().flat_map(|battle| &mut battle.participants);
                everyone.for_each(|one| one.newly_joined = false);
            }
            Event::Bought { unit, .. } => _ = self.command.recruits.insert(unit),
            Event::Instructed { unit, .. } => self.command.leave_column(unit),
            Event::Removed { unit, .. } => {
                let books = &mut self.command;
                books.leave_battle(unit);
                books.leave_column(unit);
                books.conditions.remove(&unit);
                books.staying_out.remove(&unit);
            }
            _ => {}
        }
    }
}

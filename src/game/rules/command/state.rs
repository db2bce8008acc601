//! The part of the state that belongs to command.

use std::collections::{BTreeMap, BTreeSet};

use super::{CommandPost, CommanderJourney, Formation, HexBattle, Reorganisation, UnitCondition, formations};
use crate::content::schema::DefenceOrder;
use crate::content::{CommanderId, FormationId};
use crate::game::{Side, State, Turn, UnitId};
use crate::grid::Hex;

/// How many finished battles are kept to be looked at.
pub(super) const FINISHED_BATTLES_KEPT: usize = 12;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CommandState {
    pub(super) on: bool,
    pub(super) formations: BTreeMap<FormationId, Formation>,
    /// The last id that each side has given a formation of its own making.
    pub(super) last_formation_id: [Option<FormationId>; 2],
    /// Changes of organisation that wait for each side's next half-turn.
    pub(super) reorganisations: [Vec<Reorganisation>; 2],
    /// Units in the default condition are left out.
    pub(super) conditions: BTreeMap<UnitId, UnitCondition>,
    pub(super) battles: BTreeMap<Hex, HexBattle>,
    /// The latest is last.
    pub(super) finished: Vec<HexBattle>,
    /// The last turn on which each beaten unit cannot start an assault.
    pub(super) shaken: BTreeMap<UnitId, Turn>,
    /// Units that are told to stay out of their neighbours' battles.
    pub(super) staying_out: BTreeSet<UnitId>,
    /// Each unit's standing order for defence. A view holds only its own side's.
    pub(super) defence_orders: BTreeMap<UnitId, DefenceOrder>,
    /// The commanders who are on their way to new posts.
    pub(super) journeys: BTreeMap<CommanderId, CommanderJourney>,
    /// Where each commander was when he last lost a post.
    pub(super) last_posts: BTreeMap<CommanderId, Hex>,
    /// Units that march together. The goal is their standing order.
    pub(super) columns: Vec<Vec<UnitId>>,
    /// Units bought in this half-turn, which may still change formation freely.
    pub(super) recruits: BTreeSet<UnitId>,
}

impl CommandState {
    pub(in crate::game) fn opening(state: &State) -> Self {
        let mut defence_orders = BTreeMap::new();
        for (placement, id) in state.scenario.placements.iter().zip(1..) {
            if placement.def.defence != DefenceOrder::Normal {
                defence_orders.insert(UnitId(id), placement.def.defence);
            }
        }
        Self {
            on: super::is_on(state),
            formations: formations::opening(&state.scenario),
            defence_orders,
            ..Default::default()
        }
    }

    /// What a side knows of this at the start of a battle. Both orders of battle are in the scenario, and so are
    /// public.
    pub(in crate::game) fn opening_state_for(&self, side: Side, truth: &State) -> Self {
        let mut defence_orders = self.defence_orders.clone();
        defence_orders.retain(|&unit, _| truth.belongs_to(unit, side));
        Self { on: self.on, formations: self.formations.clone(), defence_orders, ..Self::default() }
    }

    /// Fills in what `view` leaves out, from what its spotted enemies show.
    pub(in crate::game) fn guess_enemy(&mut self, view: &State, enemy: Side) {
        let new_formations = view.formations(enemy).map(|formation| formation.id);
        self.last_formation_id[enemy] =
            new_formations.filter(|&id| formations::is_valid_new_id(&view.scenario, enemy, id)).max();

        let mut seen_formations = BTreeSet::new();
        for (unit, _) in view.units_on_map(enemy) {
            seen_formations.extend(view.formation_and_parents(view.formation_of(unit)).map(|formation| formation.id));
            self.conditions.insert(unit.id, view.unit_condition(unit.id));
            self.defence_orders.insert(unit.id, view.defence_order(unit.id));
            if !view.gives_aid(unit.id) {
                self.staying_out.insert(unit.id);
            }
        }
        self.conditions.retain(|&unit, condition| view.unit(unit).is_some() && *condition != UnitCondition::default());
        // What the view holds of any other formation may be out of date, and need not fit with the rest of the tree.
        self.formations.retain(|id, formation| formation.side != enemy || seen_formations.contains(id));
    }

    /// Adds this system's facts to the digest, if it is on.
    pub(in crate::game) fn digest(&self, add: &mut impl FnMut(std::fmt::Arguments)) {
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
            for participant in battle.participants.iter().filter(|participant| participant.present) {
                add(format_args!(" {}", participant.unit));
            }
        }
    }

    pub(super) fn leave_battle(&mut self, unit: UnitId) {
        for participant in self.battles.values_mut().flat_map(|battle| &mut battle.participants) {
            if participant.unit == unit {
                participant.present = false;
            }
        }
    }

    pub(super) fn leave_column(&mut self, unit: UnitId) {
        for column in self.columns.iter_mut() {
            column.retain(|&other| other != unit);
        }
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
        self.battles().find(|battle| battle.participant(unit).is_some_and(|participant| participant.present))
    }

    /// A unit's suppression, morale and fatigue. In a view, an enemy's are as they were last seen.
    pub fn unit_condition(&self, unit: UnitId) -> UnitCondition {
        // Both sides follow a unit in a battle hour by hour.
        if let Some(seen) = self.visible_state(unit)
            && self.battle_of(unit).is_none()
        {
            return seen.condition;
        }
        self.command.conditions.get(&unit).copied().unwrap_or_default()
    }

    /// Whether the unit was beaten so recently that it cannot start an assault.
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
}

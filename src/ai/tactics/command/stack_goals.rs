//! Where a stack should go. Stacks vary greatly in size, so this compares numbers of men where `goals` counts units.

use super::group::UnitGroup;
use super::{line_strength, weights};
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::ai::analysis::weights as shared_weights;
use crate::ai::tactics::directives::Directive;
use crate::ai::tactics::goals::{self, RankedGoal};
use crate::content::schema::Stance;
use crate::game::Unit;
use crate::grid::Hex;

/// A unit of the line, of either side.
pub struct LineUnit {
    pub hex: Hex,
    pub men: f64,
    /// The distance from which it could assault a hex.
    pub reach: u32,
    pub dug_in: bool,
    /// It is in sight, or was in the last few turns.
    pub is_recent: bool,
}

/// A group, with the friendly and enemy forces that decide where it should go.
pub struct StackGoals<'a> {
    overview: &'a BattleOverview<'a>,
    group: &'a UnitGroup<'a>,
    pub men: f64,
    pub friends: Vec<LineUnit>,
    /// Each is where it was last seen. One whose hex has since been found empty is left out.
    pub enemies: Vec<LineUnit>,
}

pub fn men_within(forces: &[LineUnit], hex: Hex, radius: u32) -> f64 {
    forces.iter().filter(|it| it.hex.distance(hex) <= radius).map(|it| it.men).sum()
}

impl<'a> StackGoals<'a> {
    pub fn of(overview: &'a BattleOverview, group: &'a UnitGroup) -> Self {
        let view = overview.view;
        let line_unit = |unit: &Unit, is_recent| {
            let men = line_strength(overview, [unit]);
            if men <= 0.0 {
                return None;
            }
            let dug_in = unit.entrenchment.level >= shared_weights::DUG_IN;
            Some(LineUnit { hex: unit.hex()?, men, reach: u32::from(speed(unit)) + 1, dug_in, is_recent })
        };
        let others = overview.army.iter().filter(|unit| group.units.iter().all(|it| it.id != unit.id));
        let friends = others.filter_map(|unit| line_unit(unit, true)).collect();

        let mut enemies = Vec::new();
        for sighting in view.sightings() {
            if sighting.lost.is_some() && view.sees(sighting.contact.hex) {
                continue;
            }
            let Ok(enemy) = sighting.contact.to_unit(overview.side.enemy(), &view.scenario) else { continue };
            let is_recent = sighting.lost.is_none_or(|lost| view.turn.0 <= lost.0 + shared_weights::MEMORY_TURNS);
            enemies.extend(line_unit(&enemy, is_recent));
        }
        Self { overview, group, men: line_strength(overview, group.units.iter().copied()), friends, enemies }
    }

    pub fn goals(&self) -> Vec<RankedGoal> {
        let overview = self.overview;
        let leader = self.group.leader();
        if let Some(directive) = Directive::of(overview, leader) {
            return directive.goals(overview, leader);
        }
        if let Some(&goal) = overview.intentions.stack_goals.get(&leader.id)
            && overview.view.owner(goal) != Some(overview.side)
        {
            return vec![(goal, 0)];
        }
        if !TacticalRole::of(leader).is_line() {
            return self.rejoin_goals();
        }
        let objectives: Vec<RankedGoal> =
            overview.objectives().filter_map(|hex| Some((hex, self.objective_penalty(hex)?))).collect();
        if objectives.is_empty() || !overview.victory_units().is_empty() {
            return [objectives, goals::unit_goals(overview, leader, self.group.hex)].concat();
        }
        objectives
    }

    /// Guns and headquarters go to the units of the line, and prefer those of their own formation.
    fn rejoin_goals(&self) -> Vec<RankedGoal> {
        let own_formation = self.group.leader().formation;
        let mut goals = Vec::new();
        for unit in &self.overview.army {
            if let Some(hex) = unit.hex()
                && TacticalRole::of(unit).is_line()
            {
                let is_own = own_formation.is_some_and(|id| self.overview.view.is_under(unit, id));
                goals.push((hex, if is_own { 0 } else { weights::TO_OTHER_FORMATION }));
            }
        }
        goals.sort_unstable();
        goals.dedup_by_key(|&mut (hex, _)| hex);
        goals
    }

    /// The penalty on an objective as a goal, or `None` if it does not need this group.
    fn objective_penalty(&self, hex: Hex) -> Option<u32> {
        let overview = self.overview;
        let view = overview.view;
        let attacks = overview.stance == Stance::Attack;

        let to_hold = || view.scenario.victory.iter().flat_map(|condition| &condition.hold);
        let is_lesser = to_hold().next().is_some() && !to_hold().any(|&it| it == hex);
        let mut penalty = if is_lesser { weights::TO_LESSER } else { 0 };
        if !attacks {
            let enemy_objectives = overview.objectives().filter(|&it| goals::was_the_enemys(overview, it));
            let depth = enemy_objectives.map(|it| it.distance(hex)).min().unwrap_or(0);
            penalty += depth * weights::TO_REAR;
        }

        let own_distance = self.group.hex.distance(hex).clamp(1, shared_weights::THREAT_DISTANCE + 1);
        let nearer_friends = self.friends.iter().filter(|it| it.hex.distance(hex) < own_distance);
        let men_ahead: f64 = nearer_friends.map(|it| it.men).sum();

        if view.owner(hex) != Some(overview.side) {
            if !attacks && goals::was_the_enemys(overview, hex) {
                return None;
            }
            let holders = men_within(&self.enemies, hex, 1);
            let is_too_strong = holders > self.men + men_within(&self.friends, hex, shared_weights::THREAT_DISTANCE);
            let has_enough_attackers = men_ahead > weights::ENOUGH_ODDS * holders.max(self.men / 2.0);
            if is_too_strong || has_enough_attackers {
                penalty += weights::TO_STRONGHOLD;
            }
            return Some(penalty + if attacks { shared_weights::TO_TAKE } else { shared_weights::TO_RETAKE });
        }

        let attackers = self.enemies.iter().filter(|it| it.is_recent && it.hex.distance(hex) <= it.reach && !it.dug_in);
        let threat: f64 = attackers.map(|it| it.men).sum();
        let is_nuisance = !overview.is_holding() && threat < weights::NUISANCE * self.men;
        if threat > men_ahead && !is_nuisance {
            return Some(penalty + shared_weights::TO_MAN);
        }
        // An attacker stays on a main objective only when there would be no time to win it back.
        let must_stay = overview.is_holding() && !is_lesser && hex == self.group.hex;
        if !attacks || must_stay { Some(penalty + shared_weights::TO_RELIEVE) } else { None }
    }
}

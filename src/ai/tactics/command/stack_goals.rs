//! Where a stack should be going. Single units are counted as garrisons; stacks have to be weighed.

use super::group::UnitGroup;
use super::{line_strength, weights};
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::ai::analysis::situation::Situation;
use crate::ai::analysis::weights as shared_weights;
use crate::ai::tactics::goals::{self, RankedGoal};
use crate::content::schema::Stance;
use crate::game::Unit;
use crate::grid::Hex;

/// A unit of the line, of either side.
pub struct LineUnit {
    pub hex: Hex,
    pub men: f64,
    /// How far off it could assault.
    pub reach: u32,
    pub dug_in: bool,
    /// It is in sight, or was lately.
    pub is_recent: bool,
}

/// The forces that a body has to reckon with.
pub struct StackGoals<'a> {
    situation: &'a Situation<'a>,
    group: &'a UnitGroup<'a>,
    pub men: f64,
    pub friends: Vec<LineUnit>,
    /// As last seen, unless the hex has since been found empty.
    pub enemies: Vec<LineUnit>,
}

pub fn men_within(forces: &[LineUnit], hex: Hex, radius: u32) -> f64 {
    forces.iter().filter(|it| it.hex.distance(hex) <= radius).map(|it| it.men).sum()
}

impl<'a> StackGoals<'a> {
    pub fn of(situation: &'a Situation, group: &'a UnitGroup) -> Self {
        let view = situation.view;
        let presence = |unit: &Unit, fresh| {
            let men = line_strength(situation, [unit]);
            let dug_in = unit.entrenchment.level >= shared_weights::DUG_IN;
            Some(LineUnit { hex: unit.hex()?, men, reach: u32::from(speed(unit)) + 1, dug_in, is_recent: fresh })
                .filter(|_| men > 0.0)
        };
        let others = situation.army.iter().filter(|unit| group.units.iter().all(|it| it.id != unit.id));
        let known = view.sightings().filter(|it| it.lost.is_none() || !view.sees(it.contact.hex));
        let enemies = known.filter_map(|sighting| {
            let fresh = sighting.lost.is_none_or(|lost| view.turn.0 <= lost.0 + shared_weights::MEMORY_TURNS);
            presence(&sighting.contact.to_unit(situation.side.enemy(), &view.scenario).ok()?, fresh)
        });
        Self {
            situation,
            group,
            men: line_strength(situation, group.units.iter().copied()),
            friends: others.filter_map(|unit| presence(unit, true)).collect(),
            enemies: enemies.collect(),
        }
    }

    pub fn goals(&self) -> Vec<RankedGoal> {
        let situation = self.situation;
        let leader = self.group.leader();
        if !TacticalRole::of(leader).is_line() {
            return self.rejoin_goals();
        }
        let objectives: Vec<RankedGoal> =
            situation.objectives().filter_map(|hex| Some((hex, self.objective_penalty(hex)?))).collect();
        if objectives.is_empty() || !situation.victory_units().is_empty() {
            return [objectives, goals::unit_goals(situation, leader, self.group.hex)].concat();
        }
        objectives
    }

    /// Guns and staffs rejoin the line, and their own part of it if they can.
    fn rejoin_goals(&self) -> Vec<RankedGoal> {
        let view = self.situation.view;
        let own = self.group.leader().formation;
        let line = self.situation.army.iter().filter(|unit| TacticalRole::of(unit).is_line());
        let mut goals: Vec<RankedGoal> = (line.filter_map(|unit| {
            let is_kin = own.is_some_and(|id| view.is_under(unit, id));
            Some((unit.hex()?, if is_kin { 0 } else { weights::TO_OTHER_FORMATION }))
        }))
        .collect();
        goals.sort_unstable();
        goals.dedup_by_key(|&mut (hex, _)| hex);
        goals
    }

    /// What is added to the way to an objective, if it has any call on this body.
    fn objective_penalty(&self, hex: Hex) -> Option<u32> {
        let situation = self.situation;
        let view = self.situation.view;
        let named = || view.scenario.victory.iter().flat_map(|terms| &terms.hold);
        let lesser = u32::from(named().next().is_some() && !named().any(|&it| it == hex)) * weights::TO_LESSER;
        let attacks = situation.stance == Stance::Attack;
        let theirs = situation.objectives().filter(|&it| goals::was_the_enemys(situation, it));
        let rear = theirs.map(|it| it.distance(hex)).min().filter(|_| !attacks).unwrap_or(0) * weights::TO_REAR;

        let is_nearer = |it: &&LineUnit| {
            it.hex.distance(hex) < self.group.hex.distance(hex).clamp(1, shared_weights::THREAT_DISTANCE + 1)
        };
        let ahead: f64 = self.friends.iter().filter(is_nearer).map(|it| it.men).sum();

        if view.owner(hex) != Some(situation.side) {
            let holders = men_within(&self.enemies, hex, 1);
            let stronghold = holders > self.men + men_within(&self.friends, hex, shared_weights::THREAT_DISTANCE);
            let is_in_hand = ahead > weights::ENOUGH_ODDS * holders.max(self.men / 2.0);
            let rank = if attacks { shared_weights::TO_TAKE } else { shared_weights::TO_RETAKE };
            let rank = rank + lesser + rear + u32::from(stronghold || is_in_hand) * weights::TO_STRONGHOLD;
            return (attacks || !goals::was_the_enemys(situation, hex)).then_some(rank);
        }
        let closing = self.enemies.iter().filter(|it| it.is_recent && it.hex.distance(hex) <= it.reach && !it.dug_in);
        let threat: f64 = closing.map(|it| it.men).sum();
        let is_nuisance = !situation.is_holding() && threat < weights::NUISANCE * self.men;
        let is_pressed = threat > ahead && !is_nuisance;
        // An attacker rests on a key objective only when there is no time to win it back.
        let is_wanted = is_pressed || !attacks || (situation.is_holding() && lesser == 0 && hex == self.group.hex);
        is_wanted
            .then_some(if is_pressed { shared_weights::TO_MAN } else { shared_weights::TO_RELIEVE } + lesser + rear)
    }
}

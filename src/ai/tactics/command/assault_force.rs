//! Who could get into a battle in this half-turn, which of them are worth sending, and the orders that send them.

use std::cmp::Reverse;

use super::battle_value::BattleValue;
use super::group::{self, UnitGroup};
use super::{line_strength, march, weights};
use crate::ai::analysis::best;
use crate::ai::analysis::role::TacticalRole;
use crate::ai::analysis::situation::Situation;
use crate::ai::tactics::attack;
use crate::content::schema::{Feature, Layer};
use crate::game::rules::classic::movement::Reach;
use crate::game::rules::command::{self, CommandOrder, Lineup, UnitOrFormation};
use crate::game::{Order, Unit, UnitId};
use crate::grid::Hex;

/// A body of troops, and the hex that it would fight from.
struct AssaultGroup<'a> {
    group: UnitGroup<'a>,
    position: Hex,
    /// Those of it who could fight, as they would be there.
    fighters: Vec<Unit>,
}

/// All who could be sent into the battle for one hex.
pub struct AssaultForce<'a> {
    situation: &'a Situation<'a>,
    hex: Hex,
    parties: Vec<AssaultGroup<'a>>,
}

impl<'a> AssaultForce<'a> {
    /// With `first`, a force that it is part of, or none. A unit's hex goes to the nearest who can get there.
    pub fn gather(situation: &'a Situation, hex: Hex, first: Option<&UnitGroup>) -> Option<Self> {
        let view = situation.view;
        let near = view
            .size()
            .within(hex, weights::MAX_JOIN_DISTANCE)
            .flat_map(|at| view.stack(at, Layer::Surface).map(move |it| (it, at)));
        let could_come = |&(unit, at): &(&Unit, Hex)| {
            let range = u32::from(unit.kind.range).max(1) + if unit.moved { 0 } else { unit.kind.movement.into() };
            unit.side == situation.side && !unit.fired && at.distance(hex) <= range && command::is_combatant(view, unit)
        };
        let is_first = |unit: &Unit| first.is_some_and(|group| group.units.iter().any(|it| it.id == unit.id));
        let mut near: Vec<(&Unit, Hex)> = near.filter(could_come).collect();
        near.sort_by_key(|&(unit, at)| (!is_first(unit), at.distance(hex), Reverse(command::men(view, unit))));

        let mut force = Self { situation, hex, parties: Vec::new() };
        let mut asked = Vec::<UnitId>::new();
        for (unit, at) in near {
            let Some(group) = (!asked.contains(&unit.id)).then(|| UnitGroup::of(situation, unit, at)).flatten() else {
                continue;
            };
            asked.extend(group.units.iter().map(|it| it.id));
            match force.place_group(group) {
                Some(party) => force.parties.push(party),
                None if is_first(unit) => return None,
                None => {}
            }
        }
        let leads = force.parties.first().is_some_and(|party| first.is_none() || is_first(party.group.leader()));
        leads.then_some(force)
    }

    fn can_join(&self, unit: &Unit) -> bool {
        let view = self.situation.view;
        match view.battle_at(self.hex) {
            Some(battle) => command::check_reserve(view, unit, battle).is_ok(),
            None => command::check_attacker(view, unit, self.hex).is_ok(),
        }
    }

    /// Where it stands, if it can fight from there, and else the best hex that it can reach on foot.
    fn place_group(&self, group: UnitGroup<'a>) -> Option<AssaultGroup<'a>> {
        let situation = self.situation;
        let view = self.situation.view;
        let defends = view.battle_at(self.hex).is_some_and(|battle| battle.attacker != situation.side);
        // A winner advances, and so would leave the post that it is to keep.
        if group.is_garrison
            && !defends
            && (command::is_strategic(view) || situation.is_threatened(group.hex) && situation.is_holding())
        {
            return None;
        }
        let fighters = |position: Hex| {
            let arrived = group.units.iter().map(|&unit| {
                let mut unit = unit.clone();
                if position != group.hex {
                    unit.relocate(position);
                    unit.moved = true;
                }
                unit
            });
            arrived.filter(|unit| unit.stocks.ammo > 0 && self.can_join(unit)).collect::<Vec<_>>()
        };
        let stays = Some(group.hex).filter(|&hex| !fighters(hex).is_empty());
        let is_dry = |hex: &Hex| !view.terrain(*hex).has(Feature::River);
        let moves = || {
            let positions = self.open_positions(&group).into_iter().filter(|&hex| !fighters(hex).is_empty());
            let merit = |&hex: &Hex| (hex != self.hex, !is_dry(&hex), hex.distance(group.hex), hex);
            positions.filter(|hex| stays.is_none() || is_dry(hex)).min_by_key(merit)
        };
        let position = stays.filter(is_dry).or_else(moves).or(stays)?;
        Some(AssaultGroup { fighters: fighters(position), position, group })
    }

    /// The hexes on and beside the battlefield that a body can walk to, and that nobody else is to fill.
    fn open_positions(&self, group: &UnitGroup) -> Vec<Hex> {
        let view = self.situation.view;
        let leader = group.leader();
        if !group.can_march() || !TacticalRole::of(leader).is_line() {
            return Vec::new();
        }
        let reach = Reach::of(view, leader);
        let stops = (group.units.len() > 1).then(|| march::reachable_hexes(view, group));
        let has_room = |&hex: &Hex| {
            let coming = self.parties.iter().filter(|it| it.position == hex && it.group.hex != hex);
            let there = view.stack(hex, Layer::Surface).count() + coming.map(|it| it.group.units.len()).sum::<usize>();
            there + group.units.len() <= view.scenario.stacking_limit()
        };
        let walks = |hex: &Hex| {
            reach.contains(*hex) && !reach.rides_to(*hex) && stops.as_ref().is_none_or(|it| it.contains(hex))
        };
        view.size().within(self.hex, 1).filter(walks).filter(has_room).collect()
    }

    pub fn line_strength(&self) -> f64 {
        line_strength(self.situation, self.parties.iter().flat_map(|party| &party.fighters))
    }

    pub fn lineup(&self) -> Lineup {
        self.lineup_without(None)
    }

    fn lineup_without(&self, left_out: Option<usize>) -> Lineup {
        let sent = self.parties.iter().enumerate().filter(|&(index, _)| Some(index) != left_out);
        let units = sent.flat_map(|(_, party)| party.fighters.clone()).collect();
        Lineup::with_units(self.situation.view, self.situation.side, units, &[], self.hex)
    }

    /// What a party gives up: its own attacks, its trenches, and a march if the battle is off its way.
    fn cost(&self, party: &AssaultGroup) -> f64 {
        let situation = self.situation;
        let view = self.situation.view;
        let holder = view.enemy_troops_at(self.hex, situation.side);
        let attack = |unit: &Unit| match holder {
            Some(holder) => attack::attack_gain(situation, unit, holder),
            None => attack::best_attack(situation, unit).map(|(gain, _)| gain),
        };
        let leaves = party.position != party.group.hex || holder.is_some();
        let dug: f64 = party.group.units.iter().map(|unit| f64::from(unit.entrenchment.level)).sum();
        let attacks: f64 =
            party.fighters.iter().map(|unit| weights::COMMITMENT_COST + attack(unit).unwrap_or(0.0)).sum();
        let astray = command::is_strategic(view) && !march::is_on_the_way(situation, &party.group, self.hex);
        let march = f64::from(astray) * weights::DETOUR * party.group.units.len() as f64;
        attacks + march + f64::from(leaves) * situation.stance_weights.trench * dug
    }

    /// Sends home, dearest first, the parties that add less than they cost, and never the first `kept`.
    /// Gives the battle with the rest, less their cost, unless all together have less chance than `least`.
    pub fn trim(&mut self, kept: usize, least: f64) -> Option<BattleValue> {
        let mut value = Some(BattleValue::of(self.situation, &self.lineup())).filter(|value| value.chance >= least)?;
        let mut costs: Vec<f64> = self.parties.iter().map(|party| self.cost(party)).collect();
        let per_man = |party: &AssaultGroup, cost: f64| cost / line_strength(self.situation, &party.fighters).max(1.0);
        while self.parties.len() > 1 {
            let spare = (kept..costs.len()).map(|index| (per_man(&self.parties[index], costs[index]), index));
            let Some((_, dearest)) = best(spare) else { break };
            let without = BattleValue::of(self.situation, &self.lineup_without(Some(dearest)));
            if without.chance < least || without.worth + costs[dearest] <= value.worth {
                break;
            }
            self.parties.remove(dearest);
            costs.remove(dearest);
            value = without;
        }
        Some(BattleValue { worth: value.worth - costs.iter().sum::<f64>(), ..value })
    }

    /// Brings up the next party that is not yet in place, and with all there sends them in.
    pub fn next_order(&self) -> Option<Order> {
        let situation = self.situation;
        let view = self.situation.view;
        let hex = self.hex;
        if let Some(AssaultGroup { group, position, .. }) =
            self.parties.iter().find(|party| party.position != party.group.hex)
        {
            return march::march_order(situation, group, *position);
        }
        let units: Vec<UnitId> = self.parties.iter().flat_map(|party| &party.fighters).map(|unit| unit.id).collect();
        let singly = units.iter().copied().map(UnitOrFormation::Unit).collect();
        // Formations that are ordered in as such answer to the strongest of them, not to their common superior.
        let penalty = |members: &Vec<UnitOrFormation>| {
            Lineup::ordered(view, members, hex).ok().map(|lineup| lineup.hierarchy(view, situation.side).mean_penalty())
        };
        let ways = [group::shortest_member_list(view, &units, &|unit| self.can_join(unit)), singly];
        let (_, members) =
            ways.into_iter().filter_map(|it| Some((penalty(&it)?, it))).min_by_key(|&(penalty, _)| penalty)?;
        match view.battle_at(hex) {
            Some(_) => situation.if_legal(CommandOrder::Commit { members, hex }),
            None => situation.if_legal(CommandOrder::Assault { members, hex }),
        }
    }
}

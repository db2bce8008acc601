//! Which units could join a battle in this half-turn, which of them are worth sending, and the orders that send them.

use std::cmp::Reverse;

use super::battle_value::BattleValue;
use super::group::{self, UnitGroup};
use super::{line_strength, march, weights};
use crate::ai::analysis::best;
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::TacticalRole;
use crate::ai::tactics::attack;
use crate::ai::tactics::directives::{AllowedStops, permitted_reach};
use crate::content::schema::{Feature, Layer};
use crate::game::rules::command::{self, CommandOrder, Lineup, UnitOrFormation};
use crate::game::{Order, Unit, UnitId};
use crate::grid::Hex;
use crate::sort::StableSort;

/// A group, and the hex that it would fight from.
struct AssaultGroup<'a> {
    group: UnitGroup<'a>,
    position: Hex,
    /// The units of the group that could fight, as they would be at `position`.
    fighters: Vec<Unit>,
}

/// All the groups that could be sent into the battle for one hex.
pub struct AssaultForce<'a> {
    overview: &'a BattleOverview<'a>,
    hex: Hex,
    parties: Vec<AssaultGroup<'a>>,
}

impl<'a> AssaultForce<'a> {
    /// Gives each nearby group a position, the nearest group first. If `first` is given, it must be one of them.
    pub fn gather(overview: &'a BattleOverview, hex: Hex, first: Option<&UnitGroup>) -> Option<Self> {
        let view = overview.view;
        let mut nearby: Vec<(&Unit, Hex)> = Vec::new();
        for at in view.size().within(hex, weights::MAX_JOIN_DISTANCE) {
            for unit in view.stack(at, Layer::Surface) {
                let movement = if unit.moved { 0 } else { u32::from(unit.kind.movement) };
                let is_in_reach = at.distance(hex) <= u32::from(unit.kind.range).max(1) + movement;
                if unit.side == overview.side && !unit.fired && is_in_reach && command::is_combatant(view, unit) {
                    nearby.push((unit, at));
                }
            }
        }
        let is_in_first = |unit: &Unit| first.is_some_and(|group| group.units.iter().any(|it| it.id == unit.id));
        nearby.stable_sort_by_key(|&(unit, at)| {
            (!is_in_first(unit), at.distance(hex), Reverse(command::men(view, unit)))
        });

        let mut force = Self { overview, hex, parties: Vec::new() };
        let mut considered: Vec<UnitId> = Vec::new();
        for (unit, at) in nearby {
            if considered.contains(&unit.id) {
                continue;
            }
            let Some(group) = UnitGroup::of(overview, unit, at) else { continue };
            considered.extend(group.units.iter().map(|it| it.id));
            match force.place_group(group) {
                Some(party) => force.parties.push(party),
                None if is_in_first(unit) => return None,
                None => {}
            }
        }
        let leader = force.parties.first()?.group.leader();
        if first.is_some() && !is_in_first(leader) {
            return None;
        }
        Some(force)
    }

    fn can_join(&self, unit: &Unit) -> bool {
        let view = self.overview.view;
        match view.battle_at(self.hex) {
            Some(battle) => command::check_reserve(view, unit, battle).is_ok(),
            None => command::check_attacker(view, unit, self.hex).is_ok(),
        }
    }

    /// Keeps the group where it is if it can fight from there, and otherwise finds the best hex that it can walk to.
    /// It avoids fighting from a river.
    fn place_group(&self, group: UnitGroup<'a>) -> Option<AssaultGroup<'a>> {
        let overview = self.overview;
        let view = overview.view;
        let defends = view.battle_at(self.hex).is_some_and(|battle| battle.attacker != overview.side);
        // An attacker that wins advances, which would take a garrison off its place, or a unit away from its orders.
        if group.is_garrison
            && !defends
            && (command::is_strategic(view) || overview.is_threatened(group.hex) && overview.is_holding())
        {
            return None;
        }

        if !defends
            && TacticalRole::of(group.leader()).is_line()
            && !AllowedStops::of(overview, group.leader()).contains(self.hex)
        {
            return None;
        }

        let is_river = |hex: Hex| view.terrain(hex).has(Feature::River);
        let can_fight_from = |hex: Hex| !self.fighters_at(&group, hex).is_empty();
        let can_stay = can_fight_from(group.hex);
        let position = if can_stay && !is_river(group.hex) {
            group.hex
        } else {
            let mut positions = self.open_positions(&group);
            positions.retain(|&hex| can_fight_from(hex) && !(can_stay && is_river(hex)));
            let preference = |&hex: &Hex| (hex != self.hex, is_river(hex), hex.distance(group.hex), hex);
            match positions.into_iter().min_by_key(preference) {
                Some(hex) => hex,
                None if can_stay => group.hex,
                None => return None,
            }
        };
        Some(AssaultGroup { fighters: self.fighters_at(&group, position), position, group })
    }

    /// Copies of the group's units that could join the battle from `position`.
    fn fighters_at(&self, group: &UnitGroup, position: Hex) -> Vec<Unit> {
        let mut fighters = Vec::new();
        for &unit in &group.units {
            let mut unit = unit.clone();
            if position != group.hex {
                unit.relocate(position);
                unit.moved = true;
            }
            if unit.stocks.ammo > 0 && self.can_join(&unit) {
                fighters.push(unit);
            }
        }
        fighters
    }

    /// The hexes on and beside the battlefield that the group can walk to, and that will still have room for it.
    fn open_positions(&self, group: &UnitGroup) -> Vec<Hex> {
        let view = self.overview.view;
        let leader = group.leader();
        if !group.can_march() || !TacticalRole::of(leader).is_line() {
            return Vec::new();
        }
        let reach = permitted_reach(self.overview, leader);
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
        line_strength(self.overview, self.parties.iter().flat_map(|party| &party.fighters))
    }

    pub fn lineup(&self) -> Lineup {
        self.lineup_without(None)
    }

    fn lineup_without(&self, left_out: Option<usize>) -> Lineup {
        let sent = self.parties.iter().enumerate().filter(|&(index, _)| Some(index) != left_out);
        let units = sent.flat_map(|(_, party)| party.fighters.clone()).collect();
        Lineup::with_units(self.overview.view, self.overview.side, units, &[], self.hex)
    }

    /// What a group gives up by joining: its own attacks, its entrenchment, and its march if the battle is out of its
    /// way.
    fn cost(&self, party: &AssaultGroup) -> f64 {
        let overview = self.overview;
        let view = self.overview.view;
        let holder = view.enemy_troops_at(self.hex, overview.side);
        let attack = |unit: &Unit| match holder {
            Some(holder) => attack::attack_gain(overview, unit, holder),
            None => attack::best_attack(overview, unit).map(|(gain, _)| gain),
        };
        let leaves = party.position != party.group.hex || holder.is_some();
        let dug: f64 = party.group.units.iter().map(|unit| f64::from(unit.entrenchment.level)).sum();
        let attacks: f64 =
            party.fighters.iter().map(|unit| weights::COMMITMENT_COST + attack(unit).unwrap_or(0.0)).sum();
        let is_detour = command::is_strategic(view) && !march::is_on_the_way(overview, &party.group, self.hex);
        let march = f64::from(is_detour) * weights::DETOUR * party.group.units.len() as f64;
        attacks + march + f64::from(leaves) * overview.stance_weights.trench * dug
    }

    /// Drops the groups that add less than they cost, the costliest for its men first. The first `kept` groups always
    /// stay. Returns the value of the battle with the rest, less their cost, or `None` if the whole force has less
    /// chance than `min_chance`.
    pub fn trim(&mut self, kept: usize, min_chance: f64) -> Option<BattleValue> {
        let mut value =
            Some(BattleValue::of(self.overview, &self.lineup())).filter(|value| value.chance >= min_chance)?;
        let mut costs: Vec<f64> = self.parties.iter().map(|party| self.cost(party)).collect();
        let per_man = |party: &AssaultGroup, cost: f64| cost / line_strength(self.overview, &party.fighters).max(1.0);
        while self.parties.len() > 1 {
            let spare = (kept..costs.len()).map(|index| (per_man(&self.parties[index], costs[index]), index));
            let Some((_, dearest)) = best(spare) else { break };
            let without = BattleValue::of(self.overview, &self.lineup_without(Some(dearest)));
            if without.chance < min_chance || without.worth + costs[dearest] <= value.worth {
                break;
            }
            self.parties.remove(dearest);
            costs.remove(dearest);
            value = without;
        }
        Some(BattleValue { worth: value.worth - costs.iter().sum::<f64>(), ..value })
    }

    /// Moves the next group that is not yet in position. When all are, it orders them into the battle.
    pub fn next_order(&self) -> Option<Order> {
        let overview = self.overview;
        let view = self.overview.view;
        let hex = self.hex;
        if let Some(AssaultGroup { group, position, .. }) =
            self.parties.iter().find(|party| party.position != party.group.hex)
        {
            return march::march_order(overview, group, *position);
        }
        let units: Vec<UnitId> = self.parties.iter().flat_map(|party| &party.fighters).map(|unit| unit.id).collect();
        let singly = units.iter().copied().map(UnitOrFormation::Unit).collect();
        // Formations that are named in an order answer to the strongest of them, and single units to their common
        // superior. Either way may have the lower command penalty.
        let penalty = |members: &Vec<UnitOrFormation>| {
            Lineup::ordered(view, members, hex).ok().map(|lineup| lineup.hierarchy(view, overview.side).mean_penalty())
        };
        let member_lists = [group::shortest_member_list(view, &units, &|unit| self.can_join(unit)), singly];
        let (_, members) =
            member_lists.into_iter().filter_map(|it| Some((penalty(&it)?, it))).min_by_key(|&(penalty, _)| penalty)?;
        match view.battle_at(hex) {
            Some(_) => overview.if_legal(CommandOrder::Commit { members, hex }),
            None => overview.if_legal(CommandOrder::Assault { members, hex }),
        }
    }
}

//! Who could get into a battle in this half-turn, which of them are worth sending, and the orders that send them.

use std::cmp::Reverse;

use super::body::{self, Body};
use super::stake::Stake;
use super::{bayonets, checked, march, weights};
use crate::ai::greedy::fight;
use crate::ai::greedy::role::Role;
use crate::ai::greedy::situation::Situation;
use crate::content::schema::{Feature, Layer};
use crate::game::classic::movement::Reach;
use crate::game::command::{self, CommandOrder, Lineup, Member};
use crate::game::{Order, Unit, UnitId};
use crate::grid::Hex;

/// A body of troops, and the hex that it would fight from.
struct Party<'a> {
    body: Body<'a>,
    post: Hex,
    /// Those of it who could fight, as they would be there.
    fighters: Vec<Unit>,
}

/// All who could be sent into the battle for one hex.
pub struct Force<'a> {
    situation: &'a Situation<'a>,
    hex: Hex,
    parties: Vec<Party<'a>>,
}

impl<'a> Force<'a> {
    /// With `first`, a force that it is part of, or none. A unit's hex goes to the nearest who can get there.
    pub fn gather(situation: &'a Situation, hex: Hex, first: Option<&Body>) -> Option<Self> {
        let view = situation.view;
        let near = view
            .size()
            .within(hex, weights::CALL)
            .flat_map(|at| view.stack(at, Layer::Surface).map(move |it| (it, at)));
        let could_come = |&(unit, at): &(&Unit, Hex)| {
            let range = u32::from(unit.kind.range).max(1) + if unit.moved { 0 } else { unit.kind.movement.into() };
            unit.side == situation.side && !unit.fired && at.distance(hex) <= range && command::is_combatant(view, unit)
        };
        let is_first = |unit: &Unit| first.is_some_and(|body| body.units.iter().any(|it| it.id == unit.id));
        let mut near: Vec<(&Unit, Hex)> = near.filter(could_come).collect();
        near.sort_by_key(|&(unit, at)| (!is_first(unit), at.distance(hex), Reverse(command::men(view, unit))));

        let (mut force, mut asked) = (Self { situation, hex, parties: Vec::new() }, Vec::<UnitId>::new());
        for (unit, at) in near {
            let Some(body) = (!asked.contains(&unit.id)).then(|| Body::of(situation, unit, at)).flatten() else {
                continue;
            };
            asked.extend(body.units.iter().map(|it| it.id));
            match force.post(body) {
                Some(party) => force.parties.push(party),
                None if is_first(unit) => return None,
                None => {}
            }
        }
        let leads = force.parties.first().is_some_and(|party| first.is_none() || is_first(party.body.leader()));
        leads.then_some(force)
    }

    fn is_able(&self, unit: &Unit) -> bool {
        let view = self.situation.view;
        match view.battle_at(self.hex) {
            Some(battle) => command::check_reserve(view, unit, battle).is_ok(),
            None => command::check_assailant(view, unit, self.hex).is_ok(),
        }
    }

    /// Where it stands, if it can fight from there, and else the best hex that it can reach on foot.
    fn post(&self, body: Body<'a>) -> Option<Party<'a>> {
        let (situation, view) = (self.situation, self.situation.view);
        let defends = view.battle_at(self.hex).is_some_and(|battle| battle.attacker != situation.side);
        // A winner advances, and so would leave the post that it is to keep.
        if body.is_garrison
            && !defends
            && (command::is_strategic(view) || situation.is_threatened(body.hex) && situation.is_holding())
        {
            return None;
        }
        let fighters = |post: Hex| {
            let arrived = body.units.iter().map(|&unit| {
                let mut unit = unit.clone();
                if post != body.hex {
                    unit.relocate(post);
                    unit.moved = true;
                }
                unit
            });
            arrived.filter(|unit| unit.stocks.ammo > 0 && self.is_able(unit)).collect::<Vec<_>>()
        };
        let stays = Some(body.hex).filter(|&hex| !fighters(hex).is_empty());
        let is_dry = |hex: &Hex| !view.terrain(*hex).has(Feature::River);
        let moves = || {
            let posts = self.posts(&body).into_iter().filter(|&hex| !fighters(hex).is_empty());
            let merit = |&hex: &Hex| (hex != self.hex, !is_dry(&hex), hex.distance(body.hex), hex);
            posts.filter(|hex| stays.is_none() || is_dry(hex)).min_by_key(merit)
        };
        let post = stays.filter(is_dry).or_else(moves).or(stays)?;
        Some(Party { fighters: fighters(post), post, body })
    }

    /// The hexes on and beside the battlefield that a body can walk to, and that nobody else is to fill.
    fn posts(&self, body: &Body) -> Vec<Hex> {
        let (view, leader) = (self.situation.view, body.leader());
        if !body.can_march() || !Role::of(leader).is_line() {
            return Vec::new();
        }
        let (reach, stops) = (Reach::of(view, leader), (body.units.len() > 1).then(|| march::stops(view, body)));
        let has_room = |&hex: &Hex| {
            let coming = self.parties.iter().filter(|it| it.post == hex && it.body.hex != hex);
            let there = view.stack(hex, Layer::Surface).count() + coming.map(|it| it.body.units.len()).sum::<usize>();
            there + body.units.len() <= view.scenario.stacking_limit()
        };
        let walks = |hex: &Hex| {
            reach.contains(*hex) && !reach.rides_to(*hex) && stops.as_ref().is_none_or(|it| it.contains(hex))
        };
        view.size().within(self.hex, 1).filter(walks).filter(has_room).collect()
    }

    pub fn bayonets(&self) -> f64 {
        bayonets(self.situation, self.parties.iter().flat_map(|party| &party.fighters))
    }

    pub fn lineup(&self) -> Lineup {
        self.lineup_without(None)
    }

    fn lineup_without(&self, left_out: Option<usize>) -> Lineup {
        let sent = self.parties.iter().enumerate().filter(|&(index, _)| Some(index) != left_out);
        let units = sent.flat_map(|(_, party)| party.fighters.clone()).collect();
        Lineup::supposed(self.situation.view, self.situation.side, units, &[], self.hex)
    }

    /// What a party gives up: its own attacks, its trenches, and a march if the battle is off its way.
    fn cost(&self, party: &Party) -> f64 {
        let (situation, view) = (self.situation, self.situation.view);
        let holder = view.enemy_troops_at(self.hex, situation.side);
        let attack = |unit: &Unit| match holder {
            Some(holder) => fight::exchange(situation, unit, holder),
            None => fight::best_shot(situation, unit).map(|(gain, _)| gain),
        };
        let leaves = party.post != party.body.hex || holder.is_some();
        let dug: f64 = party.body.units.iter().map(|unit| f64::from(unit.entrenchment.level)).sum();
        let attacks: f64 = party.fighters.iter().map(|unit| weights::TIED + attack(unit).unwrap_or(0.0)).sum();
        let astray = command::is_strategic(view) && !march::is_on_the_way(situation, &party.body, self.hex);
        let march = f64::from(astray) * weights::DETOUR * party.body.units.len() as f64;
        attacks + march + f64::from(leaves) * situation.temper.trench * dug
    }

    /// Sends home, dearest first, the parties that add less than they cost, and never the first `kept`.
    /// Gives the battle with the rest, less their cost, unless all together have less chance than `least`.
    pub fn trim(&mut self, kept: usize, least: f64) -> Option<Stake> {
        let mut stake = Some(Stake::of(self.situation, &self.lineup())).filter(|stake| stake.chance >= least)?;
        let mut costs: Vec<f64> = self.parties.iter().map(|party| self.cost(party)).collect();
        let per_man = |party: &Party, cost: f64| cost / bayonets(self.situation, &party.fighters).max(1.0);
        while self.parties.len() > 1 {
            let spare = (kept..costs.len()).map(|index| (per_man(&self.parties[index], costs[index]), index));
            let Some((_, dearest)) = crate::ai::greedy::best(spare) else { break };
            let without = Stake::of(self.situation, &self.lineup_without(Some(dearest)));
            if without.chance < least || without.worth + costs[dearest] <= stake.worth {
                break;
            }
            self.parties.remove(dearest);
            costs.remove(dearest);
            stake = without;
        }
        Some(Stake { worth: stake.worth - costs.iter().sum::<f64>(), ..stake })
    }

    /// Brings up the next party that is not yet in place, and with all there sends them in.
    pub fn next_order(&self) -> Option<Order> {
        let (situation, view, hex) = (self.situation, self.situation.view, self.hex);
        if let Some(Party { body, post, .. }) = self.parties.iter().find(|party| party.post != party.body.hex) {
            return march::order(situation, body, *post);
        }
        let units: Vec<UnitId> = self.parties.iter().flat_map(|party| &party.fighters).map(|unit| unit.id).collect();
        let singly = units.iter().copied().map(Member::Unit).collect();
        // Formations that are ordered in as such answer to the strongest of them, not to their common superior.
        let penalty = |members: &Vec<Member>| {
            Lineup::ordered(view, members, hex).ok().map(|lineup| lineup.hierarchy(view, situation.side).mean_penalty())
        };
        let ways = [body::members(view, &units, &|unit| self.is_able(unit)), singly];
        let (_, members) =
            ways.into_iter().filter_map(|it| Some((penalty(&it)?, it))).min_by_key(|&(penalty, _)| penalty)?;
        match view.battle_at(hex) {
            Some(_) => checked(situation, CommandOrder::Commit { members, hex }),
            None => checked(situation, CommandOrder::Assault { members, hex }),
        }
    }
}

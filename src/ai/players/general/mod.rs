//! The strong opponent. At dawn it shares its army out among the objectives. Then, a sector at a time, it scouts,
//! makes the best combined attack for as long as there is one, and moves the next unit when there is none.
//!
//! Every order follows from the view and the seed. What it keeps between orders only saves it work.

mod advice;
mod aircraft;
mod assault;
mod attacks;
mod cache;
mod expedition;
mod hex_score;
mod landing;
mod moves;
mod navy_orders;
mod plan;
mod purchases;
mod quick_combat;
mod refit;
mod retreat;
mod sector;
mod ships;
mod strike;
mod support;
mod tasks;
mod threat;

use std::sync::Arc;

use crate::ai::analysis::distances::DistanceCache;
use crate::ai::analysis::scope::Scope;
use crate::ai::analysis::situation::Situation;
use crate::ai::analysis::supply::LazyNetwork;
use crate::ai::bot::{Bot, dice_for};
use crate::ai::tactics::{command, deployment, strikes, supply};
use crate::content::schema::{GeneralLevels, Skill};
use crate::game::{Order, Phase, Unit, View};
use advice::{Advice, AdviceReason};
use cache::SearchCache;
use plan::TurnPlan;
use sector::Sector;

/// Picks its skill out of the rules.
pub type SkillLevel = fn(&GeneralLevels) -> &Skill;

pub struct General {
    level: SkillLevel,
    seed: u64,
    distances: DistanceCache,
    plan: Option<TurnPlan>,
    cache: SearchCache,
}

impl General {
    pub fn new(level: SkillLevel, seed: u64) -> Self {
        Self { level, seed, distances: DistanceCache::default(), plan: None, cache: SearchCache::default() }
    }

    /// One at its best, to advise a player or to take over some of their units.
    pub fn advisor() -> Self {
        Self::new(|levels| &levels.general, 0)
    }

    /// The next order for its charge, if there is any left to give.
    pub fn advise(&mut self, view: &View, scope: &Scope) -> Option<Advice> {
        self.distances.prepare(&view.scenario);
        let lazy_network = LazyNetwork::of(view);
        let situation = Situation::new(view, &self.distances, &lazy_network).limited_to(scope);
        let fallback = |order| Advice { order, reason: AdviceReason::Fallback };
        let advice = match view.phase {
            Phase::Setup => Some(fallback(Order::Start)),
            Phase::Deployment => {
                deployment::deploy_before_battle(&situation, &mut dice_for(view, self.seed)).map(fallback)
            }
            Phase::Battle => {
                let turn_start = view.turn_start();
                let skill = (self.level)(&view.rules().general.levels);
                if self.plan.take_if(|plan| !Arc::ptr_eq(&plan.turn_start, &turn_start)).is_some() {
                    self.cache = SearchCache::default();
                }
                let plan = &*self.plan.get_or_insert_with(|| TurnPlan::new(&situation, turn_start, skill));
                let sector =
                    |members: &[&Unit]| Sector::new(&situation, (plan, &self.cache), (skill, self.seed), members);
                (*scope == Scope::Army)
                    .then(|| navy_orders::next_order(&situation, plan))
                    .flatten()
                    .or_else(|| sector_order(view, plan, scope, sector))
                    .or_else(|| (*scope == Scope::Army).then(|| admin_order(&situation, plan))?)
            }
        };
        match scope {
            Scope::Units(units) => advice.filter(|it| it.order.unit().is_none_or(|unit| units.contains(&unit))),
            Scope::Army if advice.is_some() => advice,
            Scope::Army => {
                // A server holds many generals, and most are waiting for their turn.
                (self.plan, self.cache) = Default::default();
                Some(Advice { order: Order::End, reason: AdviceReason::Done })
            }
        }
    }
}

/// The next order in the first sector that has not finished.
fn sector_order<'a>(
    view: &'a View,
    plan: &TurnPlan,
    scope: &Scope,
    field: impl Fn(&[&Unit]) -> Sector<'a>,
) -> Option<Advice> {
    let members = |index: usize| {
        let units = plan.sectors[index].iter().filter_map(|&id| view.unit(id));
        units.filter(|unit| unit.hex().is_some() && scope.covers(unit))
    };
    let waits = |unit: &Unit| !unit.moved && !unit.skipped;
    let attack = |field: &Sector| {
        (assault::finish_assault(field))
            .or_else(|| attacks::next_order(field, |gun| scope.covers(gun)))
            .or_else(|| strike::strike_after_move(field))
            .or_else(|| moves::bombing_order(field))
    };
    let open = (0..plan.sectors.len()).find(|&index| members(index).any(waits));

    // The last unit of a sector to move may still have an attack to make.
    let fresh = open.is_none_or(|index| members(index).all(waits));
    let finished = (0..open.unwrap_or(plan.sectors.len())).rfind(|&index| fresh && members(index).next().is_some());
    finished.and_then(|index| attack(&field(&members(index).collect::<Vec<_>>()))).or_else(|| {
        let sector = field(&members(open?).collect::<Vec<_>>());
        let battle = (*scope == Scope::Army).then(|| command::open_battles::next_order(sector.situation)).flatten();
        let battle = battle.map(|order| Advice { order, reason: AdviceReason::Assault });
        battle
            .or_else(|| moves::scouting_move(&sector))
            .or_else(|| attack(&sector))
            .or_else(|| moves::next_order(&sector))
    })
}

/// Reserves, purchases and standing requests, once the fighting is over.
fn admin_order(situation: &Situation, plan: &TurnPlan) -> Option<Advice> {
    let fallback = |order| Advice { order, reason: AdviceReason::Fallback };
    (deployment::deploy_reserve(situation).or_else(|| strikes::garrison_order(situation)).map(fallback))
        .or_else(|| purchases::next_order(situation, plan))
        .or_else(|| {
            supply::admin_orders::next_order(situation)
                .or_else(|| command::reorganise::reorganise(situation))
                .map(fallback)
        })
}

impl Bot for General {
    fn order(&mut self, view: &View) -> Order {
        self.advise(view, &Scope::Army).map_or(Order::End, |advice| advice.order)
    }
}

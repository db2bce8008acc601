//! The strong computer player. As its half-turn starts, it assigns its units to objectives. Then it plays one sector
//! at a time: it scouts, makes the best combined attack while there is one, and otherwise moves the next unit.
//!
//! Within a half-turn it keeps what it has worked out, even when that is a few orders out of date. `WithMemory` makes
//! its orders depend only on the view and the seed all the same.

mod advice;
mod air_threat;
mod aircraft;
mod assault;
mod attack_plan;
mod attacks;
mod cache;
mod expedition;
mod hex_score;
mod hunt;
mod invasion;
mod landing;
mod make_way;
pub mod marshal;
mod moves;
mod navy_orders;
mod plan;
mod plan_variation;
mod planning_limits;
mod purchases;
mod quick_combat;
mod refit;
mod retreat;
mod sector;
mod ships;
mod stack_plans;
mod strike;
mod support;
mod surroundings;
mod tasks;
mod threat;
mod urgency;

use std::sync::Arc;

use crate::ai::analysis::distances::DistanceCache;
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::scope::Scope;
use crate::ai::analysis::supply::{LazyNetwork, TracedSupply};
use crate::ai::bot::{Bot, dice_for};
use crate::ai::half_turn_memory::RememberingBot;
use crate::ai::tactics::bridges;
use crate::ai::tactics::{answers, command, deployment, strikes, supply};
use crate::content::schema::{GeneralLevels, Skill};
use crate::game::{Order, Phase, TurnStart, Unit, View};
use advice::{Advice, AdviceReason};
use cache::SearchCache;
use plan::TurnPlan;
use plan_variation::PlanVariation;
use planning_limits::PlanningLimits;
use sector::Sector;

/// Selects one level of skill from the rules.
pub type SkillLevel = fn(&GeneralLevels) -> &Skill;

pub struct General {
    level: SkillLevel,
    seed: u64,
    distances: DistanceCache,
    plan: Option<TurnPlan>,
    cache: SearchCache,
    traced: TracedSupply,
    /// The number of the order with which `traced` was begun.
    traced_at: u32,
    variation: PlanVariation,
}

impl General {
    pub fn new(level: SkillLevel, seed: u64) -> Self {
        Self {
            level,
            seed,
            distances: DistanceCache::default(),
            plan: None,
            cache: SearchCache::default(),
            traced: TracedSupply::default(),
            traced_at: 0,
            variation: PlanVariation::USUAL,
        }
    }

    /// Departs from the usual plan in this way, from the next order on.
    fn follow(&mut self, variation: PlanVariation) {
        self.variation = variation;
        self.forget_half_turn();
    }

    fn forget_half_turn(&mut self) {
        self.plan = None;
        self.cache = SearchCache::default();
        self.traced = TracedSupply::default();
    }

    /// The plan that it would make for the half-turn if nobody told it otherwise.
    fn usual_plan(&mut self, view: &View) -> TurnPlan {
        self.distances.prepare(view);
        let network = LazyNetwork::of(view);
        let overview = BattleOverview::new(view, &self.distances, &network);
        let skill = (self.level)(&view.rules().general.levels);
        TurnPlan::new(&overview, view.turn_start(), skill, &PlanVariation::USUAL)
    }

    /// A general at full skill, to give a player hints or to play some of their units.
    pub fn advisor() -> Self {
        Self::at_full_skill(0)
    }

    pub fn at_full_skill(seed: u64) -> Self {
        Self::new(|levels| &levels.general, seed)
    }

    /// The next order for the units in `scope`, with its reason. `None` if they have nothing left to do.
    pub fn advise(&mut self, view: &View, scope: &Scope) -> Option<Advice> {
        let advice = self.choose(view, scope);
        match scope {
            Scope::Units(units) => advice.filter(|it| it.order.unit().is_none_or(|unit| units.contains(&unit))),
            Scope::Army if advice.is_some() => advice,
            Scope::Army => {
                // Free the memory until the next half-turn, since a server may hold many waiting generals.
                self.forget_half_turn();
                Some(Advice { order: Order::End, reason: AdviceReason::Done })
            }
        }
    }

    fn choose(&mut self, view: &View, scope: &Scope) -> Option<Advice> {
        let turn_start = view.turn_start();
        let is_new_half_turn = self.plan.as_ref().is_none_or(|plan| !Arc::ptr_eq(&plan.turn_start, &turn_start));
        // The plan and the searches depend on the ground too.
        if self.distances.prepare(view) || is_new_half_turn {
            self.forget_half_turn();
            self.traced_at = view.orders_given();
        }

        // Tracing takes time in proportion to the army, so it cannot be done for every order.
        let orders_per_trace = turn_start.units.len() as u32 / PlanningLimits::of(view).supply_traces;
        if view.orders_given().abs_diff(self.traced_at) > orders_per_trace {
            self.traced = TracedSupply::default();
            self.traced_at = view.orders_given();
        }
        let network = LazyNetwork::resuming(view, std::mem::take(&mut self.traced));
        let advice = self.choose_with_network(view, scope, &network, turn_start);
        self.traced = network.into_traced();
        advice
    }

    fn choose_with_network(
        &mut self,
        view: &View,
        scope: &Scope,
        network: &LazyNetwork,
        turn_start: Arc<TurnStart>,
    ) -> Option<Advice> {
        let overview = BattleOverview::new(view, &self.distances, network).limited_to(scope);
        match view.phase {
            Phase::Setup => return Some(Advice::fallback(Order::Start)),
            Phase::Deployment => {
                let dice = &mut dice_for(view, self.seed);
                return deployment::deploy_before_battle(&overview, dice).map(Advice::fallback);
            }
            Phase::Battle => {}
        }

        if *scope == Scope::Army
            && let Some(order) = answers::next_order(view, &mut dice_for(view, self.seed))
        {
            return Some(Advice::fallback(order));
        }
        let skill = (self.level)(&view.rules().general.levels);
        let plan = &*self.plan.get_or_insert_with(|| TurnPlan::new(&overview, turn_start, skill, &self.variation));

        let overview = overview.following(&plan.intentions);

        let has_whole_army = *scope == Scope::Army;
        if has_whole_army && let Some(advice) = navy_orders::next_order(&overview, plan, &self.cache) {
            return Some(advice);
        }
        if let Some(order) = bridges::next_order(&overview) {
            return Some(Advice::fallback(order));
        }
        let sector_of = |members: &[&Unit]| Sector::new(&overview, plan, &self.cache, skill, self.seed, members);
        if let Some(advice) = sector_order(view, plan, scope, sector_of) {
            return Some(advice);
        }
        if has_whole_army { admin_order(&overview, plan) } else { None }
    }
}

/// The next order in the first sector that has a unit left to move.
fn sector_order<'a>(
    view: &'a View,
    plan: &TurnPlan,
    scope: &Scope,
    sector_of: impl Fn(&[&Unit]) -> Sector<'a>,
) -> Option<Advice> {
    let members = |index: usize| {
        let units = plan.sectors[index].iter().filter_map(|&id| view.unit(id));
        units.filter(|unit| unit.hex().is_some() && scope.covers(unit))
    };
    let sector_at = |index: usize| sector_of(&members(index).collect::<Vec<_>>());
    let is_waiting = |unit: &Unit| !unit.moved && !unit.skipped;
    let current = (0..plan.sectors.len()).find(|&index| members(index).any(is_waiting));

    // The last unit to move in the previous sector may still have an attack to make.
    if current.is_none_or(|index| members(index).all(is_waiting)) {
        let previous = (0..current.unwrap_or(plan.sectors.len())).rfind(|&index| members(index).next().is_some());
        if let Some(index) = previous
            && let Some(advice) = attack_order(&sector_at(index), scope)
        {
            return Some(advice);
        }
    }

    let sector = sector_at(current?);
    if *scope == Scope::Army
        && let Some(order) = command::assaults_under_way::next_order(sector.overview)
    {
        return Some(Advice { order, reason: AdviceReason::Assault });
    }
    if let Some(advice) = moves::scouting_move(&sector) {
        return Some(advice);
    }
    if let Some(advice) = make_way::next_order(&sector) {
        return Some(advice);
    }
    attack_order(&sector, scope).or_else(|| moves::next_order(&sector))
}

/// The sector's next assault, attack, strike or bombing.
fn attack_order<'a>(sector: &'a Sector<'a>, scope: &Scope) -> Option<Advice> {
    if let Some(advice) = assault::finish_assault(sector) {
        return Some(advice);
    }
    if let Some(advice) = attacks::next_order(sector, scope) {
        return Some(advice);
    }
    strike::strike_after_move(sector).or_else(|| moves::bombing_order(sector))
}

/// The orders that come after all moves and attacks: reserves, garrisons, purchases, supply and reorganisation.
fn admin_order(overview: &BattleOverview, plan: &TurnPlan) -> Option<Advice> {
    if let Some(order) = deployment::deploy_reserve(overview) {
        return Some(Advice::fallback(order));
    }
    if let Some(order) = strikes::garrison_order(overview) {
        return Some(Advice::fallback(order));
    }
    let purchase = match supply::new_headquarters::wanted(overview) {
        Some(order) => overview.if_legal(order).map(Advice::fallback),
        None => purchases::next_order(overview, plan),
    };
    if purchase.is_some() {
        return purchase;
    }
    if let Some(order) = supply::admin_orders::next_order(overview) {
        return Some(Advice::fallback(order));
    }
    let steps = [command::reorganise::reorganise, supply::airlift::next_order, command::defence_orders::next_order];
    steps.into_iter().find_map(|step| step(overview)).map(Advice::fallback)
}

impl Bot for General {
    fn order(&mut self, view: &View) -> Order {
        self.advise(view, &Scope::Army).map_or(Order::End, |advice| advice.order)
    }
}

impl RememberingBot for General {
    fn start_half_turn(&mut self, _: &mut View) {
        self.forget_half_turn();
    }
}

//! The strong opponent. At dawn it shares its army out among the objectives. Then, a sector at a time, it scouts,
//! makes the best combined attack for as long as there is one, and moves the next unit when there is none.
//!
//! Every order follows from the view and the seed. What it keeps between orders only saves it work.

mod admiral;
mod arms;
mod assault;
mod buying;
mod combine;
mod expedition;
mod field;
mod fleet;
mod footing;
mod landing;
mod manoeuvre;
mod memo;
mod plan;
mod reason;
mod refit;
mod retreat;
mod station;
mod strike;
mod tasks;
mod threat;
mod wings;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::atlas::Atlas;
use super::greedy::situation::Situation;
use super::greedy::{command, muster, strikes, supply};
use super::{Commander, dice_for};
use crate::content::schema::{GeneralLevels, Skill};
use crate::game::{Order, Phase, Unit, UnitId, View};
use field::Field;
use memo::Memo;
use plan::Plan;
use reason::Advice;
use reason::Reason;

/// Picks its skill out of the rules.
pub type Level = fn(&GeneralLevels) -> &Skill;

/// What the general is to give orders for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Charge {
    /// The whole side, purchases and the end of the turn included.
    Army,
    Units(BTreeSet<UnitId>),
}

pub struct General {
    level: Level,
    seed: u64,
    atlas: Atlas,
    plan: Option<Plan>,
    memo: Memo,
}

impl Charge {
    /// A unit that is asleep or on the march keeps its orders, unless it is handed over by name.
    pub(super) fn covers(&self, unit: &Unit) -> bool {
        match self {
            Self::Army => unit.standing.is_none(),
            Self::Units(units) => units.contains(&unit.id),
        }
    }
}

impl General {
    pub(super) fn new(level: Level, seed: u64) -> Self {
        Self { level, seed, atlas: Atlas::default(), plan: None, memo: Memo::default() }
    }

    /// One at its best, to advise a player or to take over some of their units.
    pub fn adviser() -> Self {
        Self::new(|levels| &levels.general, 0)
    }

    /// The next order for its charge, if there is any left to give.
    pub fn advise(&mut self, view: &View, charge: &Charge) -> Option<Advice> {
        self.atlas.open(&view.scenario);
        let survey = supply::Survey::of(view);
        let situation = Situation::new(view, &self.atlas, &survey).limited_to(charge);
        let drill = |order| Advice { order, reason: Reason::Drill };
        let advice = match view.phase {
            Phase::Setup => Some(drill(Order::Start)),
            Phase::Deployment => muster::line_up(&situation, &mut dice_for(view, self.seed)).map(drill),
            Phase::Battle => {
                let (dawn, skill) = (view.dawn(), (self.level)(&view.rules().general.levels));
                if self.plan.take_if(|plan| !Arc::ptr_eq(&plan.dawn, &dawn)).is_some() {
                    self.memo = Memo::default();
                }
                let plan = &*self.plan.get_or_insert_with(|| Plan::new(&situation, dawn, skill));
                let field = |members: &[&Unit]| Field::new(&situation, (plan, &self.memo), (skill, self.seed), members);
                (*charge == Charge::Army)
                    .then(|| admiral::next(&situation, plan))
                    .flatten()
                    .or_else(|| fight(view, plan, charge, field))
                    .or_else(|| (*charge == Charge::Army).then(|| staff_work(&situation, plan))?)
            }
        };
        match charge {
            Charge::Units(units) => advice.filter(|it| it.order.unit().is_none_or(|unit| units.contains(&unit))),
            Charge::Army if advice.is_some() => advice,
            Charge::Army => {
                // A server holds many generals, and most are waiting for their turn.
                (self.plan, self.memo) = Default::default();
                Some(Advice { order: Order::End, reason: Reason::Done })
            }
        }
    }
}

/// The next order in the first sector that has not finished.
fn fight<'a>(view: &'a View, plan: &Plan, charge: &Charge, field: impl Fn(&[&Unit]) -> Field<'a>) -> Option<Advice> {
    let members = |sector: usize| {
        let units = plan.sectors[sector].iter().filter_map(|&id| view.unit(id));
        units.filter(|unit| unit.hex().is_some() && charge.covers(unit))
    };
    let waits = |unit: &Unit| !unit.moved && !unit.skipped;
    let attack = |field: &Field| {
        (assault::follow_through(field))
            .or_else(|| combine::next(field, |gun| charge.covers(gun)))
            .or_else(|| strike::follow_through(field))
            .or_else(|| manoeuvre::bomb(field))
    };
    let open = (0..plan.sectors.len()).find(|&sector| members(sector).any(waits));

    // The last unit of a sector to move may still have an attack to make.
    let fresh = open.is_none_or(|sector| members(sector).all(waits));
    let finished = (0..open.unwrap_or(plan.sectors.len())).rfind(|&sector| fresh && members(sector).next().is_some());
    finished.and_then(|sector| attack(&field(&members(sector).collect::<Vec<_>>()))).or_else(|| {
        let field = field(&members(open?).collect::<Vec<_>>());
        let battle = (*charge == Charge::Army).then(|| command::battle::next(field.situation)).flatten();
        let battle = battle.map(|order| Advice { order, reason: Reason::Assault });
        battle.or_else(|| manoeuvre::scout(&field)).or_else(|| attack(&field)).or_else(|| manoeuvre::next(&field))
    })
}

/// Reserves, purchases and standing requests, once the fighting is over.
fn staff_work(situation: &Situation, plan: &Plan) -> Option<Advice> {
    let drill = |order| Advice { order, reason: Reason::Drill };
    (muster::deploy(situation).or_else(|| strikes::garrisons(situation)).map(drill))
        .or_else(|| buying::next(situation, plan))
        .or_else(|| supply::paperwork::next(situation).or_else(|| command::staff::reorganise(situation)).map(drill))
}

impl Commander for General {
    fn order(&mut self, view: &View) -> Order {
        self.advise(view, &Charge::Army).map_or(Order::End, |advice| advice.order)
    }
}

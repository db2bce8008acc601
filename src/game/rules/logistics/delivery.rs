//! Deliveries at the end of a half-turn. Each path is planned on the side's view, and then followed through the true state.

use super::path_cost::PathCosts;
use super::planning::{dispatch, stop_event};
use super::unit_stats::{self, STRENGTH_STEP};
use super::{Allotment, DeliveryProblem, Good, Goods, LogisticsEvent, ReplacementRequest, SupplyNetwork};
use crate::content::schema::Priority;
use crate::game::rules::classic::replacements;
use crate::game::{Event, PaymentReason, Side, Sim, StandingOrder, State, Strength, Unit, UnitId};
use crate::sort::StableSort;

pub(super) fn deliver(sim: &mut Sim, side: Side) {
    let view = sim.view(side);
    let mut run = DeliveryRun {
        believed: SupplyNetwork::of(view, side),
        truth: PathCosts::new(&sim.state, side),
        free: view.pools(side).map(|pool| pool.free()),
        prestige: view.sides[side].prestige.0,
        events: Vec::new(),
        stopped: Vec::new(),
    };
    let allotments = view.side_logistics(side).allotments.values();
    let mut queue: Vec<(&Unit, &Allotment)> = allotments.filter_map(|due| Some((view.unit(due.unit)?, due))).collect();
    queue.retain(|(unit, _)| unit_stats::is_served(view, unit) && view.account(unit).priority != Priority::Off);
    queue.stable_sort_by_key(|(unit, _)| view.account(unit).priority);
    for (unit, allotment) in queue {
        if let Err(reason) = run.serve(unit, allotment) {
            run.events.push(Event::Logistics(LogisticsEvent::Withheld { unit: unit.id, reason }));
        }
    }

    let DeliveryRun { mut events, stopped, .. } = run;
    if !stopped.is_empty() {
        events.push(Event::Logistics(LogisticsEvent::Recalled { side, units: stopped }));
    }
    sim.emit_all(events);
    let accounts = sim.state.side_logistics(side).accounts.values();
    let goods = accounts.fold(Goods::default(), |sum, account| sum.plus(account.reserved));
    sim.emit(Event::Logistics(LogisticsEvent::Returned { side, goods }));
}

/// What would now keep the unit from getting anything, or from getting replacements.
pub(super) fn delivery_problem(state: &State, unit: &Unit) -> Option<DeliveryProblem> {
    if matches!(unit.standing_order, Some(StandingOrder::GoTo(_))) || state.waiting(unit).is_some() {
        return Some(DeliveryProblem::Busy);
    }
    let due = state.allotment(unit).is_some_and(|allotment| allotment.due.replacements > 0);
    (due && (unit.has_acted() || state.account(unit).disturbed)).then_some(DeliveryProblem::Active)
}

/// One side's deliveries, with what they have used up so far.
struct DeliveryRun<'a> {
    believed: SupplyNetwork<'a>,
    truth: PathCosts<'a>,
    free: [u32; 3],
    prestige: u32,
    events: Vec<Event>,
    /// The units whose convoys were stopped.
    stopped: Vec<UnitId>,
}

impl DeliveryRun<'_> {
    /// Delivers what can be delivered, and says why if that is not all.
    fn serve(&mut self, unit: &Unit, allotment: &Allotment) -> Result<(), DeliveryProblem> {
        let mut shortfall = delivery_problem(self.believed.state(), unit);
        let mut goods = match shortfall {
            Some(DeliveryProblem::Busy) => return Err(DeliveryProblem::Busy),
            Some(_) => Goods { replacements: 0, ..allotment.due },
            None => allotment.due,
        };
        if let Some(headquarters) = allotment.via {
            self.send_convoy(headquarters, unit)?;
        }
        for good in Good::ALL {
            if goods[good] == 0 {
                continue;
            }
            let Some(store) = allotment.store(good) else { continue };
            if let Err(reason) = self.draw(store, allotment.via, unit) {
                goods[good] = 0;
                shortfall = Some(reason);
            }
        }
        match self.receive(unit, goods).or(shortfall) {
            Some(problem) => Err(problem),
            None => Ok(()),
        }
    }

    fn travel(&mut self, to: UnitId, path: &[crate::grid::Hex]) -> Result<(), DeliveryProblem> {
        let Some(report) = stop_event(&self.truth, to, path) else { return Ok(()) };
        if !self.events.contains(&report) {
            self.events.push(report);
        }
        Err(DeliveryProblem::Stopped)
    }

    fn send_convoy(&mut self, headquarters: UnitId, unit: &Unit) -> Result<(), DeliveryProblem> {
        let state = self.believed.state();
        let way = self.believed.tactical(headquarters, unit);
        let way = way.ok_or(DeliveryProblem::Unreached)?;
        if !way.needs_convoy() {
            return Ok(());
        }
        if state.account(unit).convoy.is_none() {
            let pool = &mut self.free[way.carrier as usize];
            *pool = pool.checked_sub(state.rules().logistics.convoy_points.into()).ok_or(DeliveryProblem::NoConvoy)?;
        }
        self.events.extend(dispatch(&self.believed, unit, &way));
        self.travel(unit.id, &way.path).inspect_err(|_| self.stopped.push(unit.id))
    }

    /// Brings goods from a store to the headquarters, or else to the unit itself.
    fn draw(&mut self, store: UnitId, via: Option<UnitId>, unit: &Unit) -> Result<(), DeliveryProblem> {
        let path = match via {
            Some(headquarters) => self.believed.operational(store, headquarters).map(|link| link.path),
            None => (self.believed.stores_in_fallback_range(unit).into_iter())
                .find_map(|(near, way)| (near.id == store).then_some(way.path)),
        };
        self.travel(via.unwrap_or(unit.id), &path.ok_or(DeliveryProblem::Unreached)?)
    }

    /// The unit takes what it has room for. Whole points go to its stocks, and fractions are kept for the next
    /// delivery.
    fn receive(&mut self, unit: &Unit, offered: Goods) -> Option<DeliveryProblem> {
        let state = self.believed.state();
        let account = state.account(unit);
        let lacks = unit_stats::shortfall(unit);
        let room = |good| (lacks[good] + Goods::POINT - 1).saturating_sub(account.carried[good]);
        let mut goods = Goods::from_fn(|good| if lacks[good] > 0 { offered[good].min(room(good)) } else { 0 });
        if account.request.is_none() {
            goods.replacements = 0;
        }
        let whole = |good| ((account.carried[good] + goods[good]) / Goods::POINT) as u16;
        let ammo = whole(Good::Supply);
        let fuel = whole(Good::Fuel);

        let elite = account.request == Some(ReplacementRequest::Elite);
        // Replacements left over from an earlier delivery join under the same conditions as new ones.
        let joins = account.request.is_some() && !unit.has_acted() && !account.disturbed;
        let draft = if joins { whole(Good::Replacements).saturating_mul(Strength::POINT) } else { 0 };
        let mut added = Strength(draft.min(Strength::FULL.0.saturating_sub(unit.strength.0)));
        let price = replacements::price(state, unit, added, elite);
        let unpaid = price.0 > self.prestige;
        if unpaid {
            goods.replacements = 0;
            added = Strength(0);
        }
        let used = Goods {
            supply: u64::from(ammo) * Goods::POINT,
            fuel: u64::from(fuel) * Goods::POINT,
            replacements: added.0.div_ceil(STRENGTH_STEP).into(),
        };
        if !goods.is_empty() || !used.is_empty() {
            let ammo = unit.stocks.ammo + ammo;
            let fuel = unit.stocks.fuel + fuel;
            let carried = account.carried.plus(goods).minus(used);
            self.events.push(Event::Logistics(LogisticsEvent::Delivered { unit: unit.id, goods, ammo, fuel, carried }));
        }
        if added.0 > 0 {
            self.prestige -= price.0;
            self.events.push(replacements::reinforced(unit, added, elite));
            self.events.push(Event::charged(unit.side, price, PaymentReason::Replacements));
        }
        unpaid.then_some(DeliveryProblem::Unpaid)
    }
}

//! Applies the events of logistics, and checks everything that they name.

use super::check::MAX_WAYPOINTS;
use super::state::{HexControl, SideLogistics};
use super::upkeep::supply;
use super::{
    AirliftResult, Allotment, Convoy, Good, Goods, LogisticsEvent, Obstacle, RationIssue, RationUpdate, SupplyAccount,
    unit_stats,
};
use crate::content::schema::{Class, Domain};
use crate::game::model::validate::{checked_strength, checked_unit_type, ensure};
use crate::game::{ApplyError, Side, State, Stocks, UnitId};
use crate::grid::Hex;

pub(super) fn set_holder(control: &mut HexControl, hexes: &[Hex], holder: Option<Side>) {
    for &hex in hexes {
        // In a view, the grids for the true control and for the enemy's belief are empty.
        if let Some(cell) = control.get_mut(hex) {
            *cell = holder;
        }
    }
}

/// Fails with "unit N cannot `claim`" unless `condition` holds.
fn ensure_unit_can(condition: bool, unit: UnitId, claim: &'static str) -> Result<(), ApplyError> {
    if condition { Ok(()) } else { Err(ApplyError::Logistics(unit, claim)) }
}

impl SideLogistics {
    pub(super) fn account_mut(&mut self, unit: UnitId) -> &mut SupplyAccount {
        self.accounts.entry(unit).or_default()
    }

    pub(super) fn stop_waiting(&mut self, unit: UnitId) {
        self.waiting.retain(|&(other, _)| other != unit);
    }
}

impl State {
    pub(super) fn side_logistics_mut(&mut self, unit: UnitId) -> Result<&mut SideLogistics, ApplyError> {
        let side = self.unit(unit).ok_or(ApplyError::NoSuchUnit(unit))?.side;
        Ok(&mut self.logistics.sides[side])
    }

    pub(super) fn account_mut(&mut self, unit: UnitId) -> Result<&mut SupplyAccount, ApplyError> {
        Ok(self.side_logistics_mut(unit)?.account_mut(unit))
    }

    /// Checks that `id` is a unit of `side`, and of a class if one is given.
    fn check_friend(&self, id: UnitId, side: Side, class: Option<Class>) -> Result<(), ApplyError> {
        let unit = self.unit(id).filter(|unit| unit.side == side).ok_or(ApplyError::NoSuchUnit(id))?;
        ensure_unit_can(class.is_none_or(|class| unit.kind.is(class)), id, "be the headquarters or store that is named")
    }

    fn check_headquarters(&self, unit: UnitId, headquarters: Option<UnitId>) -> Result<(), ApplyError> {
        let side = self.unit(unit).ok_or(ApplyError::NoSuchUnit(unit))?.side;
        if let Some(id) = headquarters {
            self.check_friend(id, side, Some(Class::Headquarters))?;
        }
        Ok(())
    }

    /// Gives hexes to a side, both in truth and in its own belief.
    pub(super) fn set_hexes_held(&mut self, side: Side, hexes: &[Hex]) {
        set_holder(&mut self.logistics.control, hexes, Some(side));
        set_holder(&mut self.logistics.sides[side].believed_control, hexes, Some(side));
    }

    pub(in crate::game) fn apply_logistics(&mut self, event: &LogisticsEvent) -> Result<(), ApplyError> {
        if !unit_stats::is_on(self) {
            return Err(ApplyError::NoLogistics);
        }
        let turn = self.turn;
        match *event {
            LogisticsEvent::Occupied { side, ref hexes, ref unawares, ref supposed } => {
                self.check_hexes(hexes.iter().chain(unawares).chain(supposed))?;
                self.set_hexes_held(side, hexes);
                set_holder(&mut self.logistics.control, unawares, Some(side));
                set_holder(&mut self.logistics.sides[side].believed_control, supposed, Some(side));
            }
            LogisticsEvent::Surveyed { side, ref ours, ref theirs, ref open } => {
                for (hexes, holder) in [(ours, Some(side)), (theirs, Some(side.enemy())), (open, None)] {
                    self.check_hexes(hexes)?;
                    set_holder(&mut self.logistics.sides[side].believed_control, hexes, holder);
                }
            }
            LogisticsEvent::Stopped { unit, hex, obstacle } => {
                self.check_hexes([&hex])?;
                let side = self.unit(unit).ok_or(ApplyError::NoSuchUnit(unit))?.side;
                let logistics = &mut self.logistics.sides[side];
                logistics.stops.insert(hex, turn);
                if obstacle == Obstacle::Held {
                    set_holder(&mut logistics.believed_control, &[hex], Some(side.enemy()));
                }
            }

            LogisticsEvent::Restocked { unit, gain } => {
                let store = self.unit(unit).ok_or(ApplyError::NoSuchUnit(unit))?;
                let maximum = unit_stats::store(self, store).map(|store| store.maximum).unwrap_or_default();
                let logistics = self.side_logistics_mut(unit)?;
                let account = logistics.account_mut(unit);
                ensure_unit_can(
                    maximum.minus(account.stock.plus(account.reserved)).covers(gain),
                    unit,
                    "hold that much",
                )?;
                account.stock = account.stock.plus(gain);
                logistics.ledger.received = logistics.ledger.received.plus(gain);
            }
            LogisticsEvent::Cut { unit, at } => {
                self.check_hexes(&at.cause.hex())?;
                for id in at.from.into_iter().chain([at.to]) {
                    self.existing_unit(id)?;
                }
                self.account_mut(unit)?.cut = true;
            }
            LogisticsEvent::Restored { unit } => self.account_mut(unit)?.cut = false,
            LogisticsEvent::PlacesCut { side, ref hexes } => {
                self.check_hexes(hexes)?;
                self.logistics.sides[side].cut_places = hexes.clone();
            }
            LogisticsEvent::Dispatched { unit, headquarters, carrier, ref path, cut } => {
                self.check_hexes(path.iter().chain(&cut.and_then(super::BreakCause::hex)))?;
                self.check_headquarters(unit, Some(headquarters))?;
                let joined = path.len() > 1 && path.windows(2).all(|pair| pair[0].distance(pair[1]) == 1);
                ensure_unit_can(joined, unit, "have a convoy whose path has gaps")?;
                self.account_mut(unit)?.convoy = Some(Convoy { headquarters, carrier, path: path.clone() });
            }
            LogisticsEvent::Recalled { side, ref units } => {
                for &unit in units {
                    self.check_friend(unit, side, None)?;
                    self.account_mut(unit)?.convoy = None;
                }
            }
            LogisticsEvent::Allotted { side, ref allotments } => {
                allotments.iter().try_for_each(|allotment| self.reserve_allotment(side, allotment))?
            }
            LogisticsEvent::Delivered { unit, goods, ammo, fuel, carried } => {
                self.apply_delivery(unit, goods, Stocks { fuel, ammo }, carried)?
            }
            LogisticsEvent::Withheld { unit, .. } => {
                self.existing_unit(unit)?;
            }
            LogisticsEvent::Returned { side, .. } => {
                let logistics = &mut self.logistics.sides[side];
                logistics.allotments.clear();
                for account in logistics.accounts.values_mut() {
                    account.stock = account.stock.plus(std::mem::take(&mut account.reserved));
                    account.disturbed = false;
                }
            }

            LogisticsEvent::Isolated { unit } => self.account_mut(unit)?.isolated = Some(turn),
            LogisticsEvent::Relieved { unit } => self.account_mut(unit)?.isolated = None,
            LogisticsEvent::Fed { side, ref stores, ref units } => self.apply_feeding(side, stores, units)?,
            LogisticsEvent::WentHungry { unit } => self.account_mut(unit)?.hungry = Some(turn),
            LogisticsEvent::AteAgain { unit } => self.account_mut(unit)?.hungry = None,
            LogisticsEvent::AirliftOrdered { side, hex, aircraft } => self.set_airlift(side, hex, aircraft)?,
            LogisticsEvent::Airlifted { side, hex, result } => self.apply_airlift(side, hex, result)?,
            LogisticsEvent::AirliftGrounded { hex, .. } => self.check_hexes([&hex])?,
            LogisticsEvent::AirliftSeen { side, hex, .. } => {
                self.check_hexes([&hex])?;
                self.logistics.sides[side].enemy_airlifts.insert(hex, turn);
            }
            LogisticsEvent::Withered { unit, toe } | LogisticsEvent::Starved { unit, toe } => {
                let toe = checked_strength(toe)?;
                self.update_unit(unit, |unit| unit.strength = toe)?;
            }

            LogisticsEvent::Attached { unit, headquarters } => {
                self.check_headquarters(unit, headquarters)?;
                self.account_mut(unit)?.headquarters = headquarters;
            }
            LogisticsEvent::Prioritised { unit, priority } => self.account_mut(unit)?.priority = priority,
            LogisticsEvent::Requested { unit, request } => self.account_mut(unit)?.request = request,
            LogisticsEvent::Routed { unit, ref waypoints } => {
                self.check_hexes(waypoints)?;
                ensure_unit_can(waypoints.len() <= MAX_WAYPOINTS, unit, "have that many waypoints")?;
                self.account_mut(unit)?.waypoints = waypoints.clone();
            }
            LogisticsEvent::Waited { unit, order } => {
                let logistics = self.side_logistics_mut(unit)?;
                logistics.stop_waiting(unit);
                logistics.waiting.extend(order.map(|order| (unit, order)));
            }
            LogisticsEvent::Loaded { unit, carrier, ref transport } => {
                let transport = checked_unit_type(&self.scenario, transport)?;
                let on_land = self.unit(unit).is_none_or(|unit| unit.domain() == Domain::Land);
                ensure_unit_can(on_land && transport.is(Class::LandTransport), unit, "be loaded on that")?;
                self.update_unit(unit, |unit| {
                    unit.embarked = Some(transport);
                    unit.mounted = false;
                })?;
                self.set_loaded(unit, Some(carrier))?;
            }
            LogisticsEvent::Unloaded { unit } => {
                ensure_unit_can(self.account_mut(unit)?.loaded.is_some(), unit, "unload, since it is not loaded")?;
                self.update_unit(unit, |unit| unit.embarked = None)?;
                self.set_loaded(unit, None)?;
            }
        }
        Ok(())
    }

    fn apply_feeding(&mut self, side: Side, stores: &[RationIssue], units: &[RationUpdate]) -> Result<(), ApplyError> {
        for issue in stores {
            self.check_friend(issue.store, side, Some(Class::Store))?;
            self.take_stock(issue.store, side, supply(issue.stock))?;
            let ledger = &mut self.logistics.sides[side].ledger;
            ledger.received = ledger.received.plus(supply(issue.free));
            ledger.eaten = ledger.eaten.plus(supply(issue.stock)).plus(supply(issue.free));
        }
        for update in units {
            self.check_friend(update.unit, side, None)?;
            self.account_mut(update.unit)?.rations_lacked = update.lacks;
        }
        Ok(())
    }

    /// Moves aircraft between the side's pool and an airlift.
    fn set_airlift(&mut self, side: Side, hex: Hex, aircraft: u16) -> Result<(), ApplyError> {
        self.check_hexes([&hex])?;
        let available = self.sides[side].air_transports.saturating_add(self.airlift_to(side, hex));
        ensure(aircraft <= available, || format!("side {side} does not have {aircraft} transport aircraft"))?;
        self.sides[side].air_transports = available - aircraft;
        let airlifts = &mut self.logistics.sides[side].airlifts;
        if aircraft == 0 {
            airlifts.remove(&hex);
        } else {
            airlifts.insert(hex, aircraft);
        }
        Ok(())
    }

    fn apply_airlift(&mut self, side: Side, hex: Hex, result: AirliftResult) -> Result<(), ApplyError> {
        let aircraft = self.airlift_to(side, hex);
        ensure(aircraft > 0, || format!("side {side} has no airlift to {hex}"))?;
        self.take_stock(result.store, side, supply(result.loaded()))?;
        let ledger = &mut self.logistics.sides[side].ledger;
        ledger.eaten = ledger.eaten.plus(supply(result.rations));
        ledger.delivered = ledger.delivered.plus(supply(result.ammo));
        ledger.lost = ledger.lost.plus(supply(result.lost));
        if result.shot_down {
            self.set_airlift(side, hex, aircraft - 1)?;
            self.sides[side].air_transports -= 1;
        }
        Ok(())
    }

    /// A store loses goods to a strike.
    pub(in crate::game) fn burn_stock(&mut self, unit: UnitId, goods: Goods) -> Result<(), ApplyError> {
        let logistics = self.side_logistics_mut(unit)?;
        let account = logistics.account_mut(unit);
        ensure_unit_can(account.stock.covers(goods), unit, "lose more than it holds")?;
        account.stock = account.stock.minus(goods);
        logistics.ledger.lost = logistics.ledger.lost.plus(goods);
        Ok(())
    }

    fn set_loaded(&mut self, unit: UnitId, carrier: Option<crate::content::schema::Carrier>) -> Result<(), ApplyError> {
        let logistics = self.side_logistics_mut(unit)?;
        logistics.stop_waiting(unit);
        let account = logistics.account_mut(unit);
        account.loaded = carrier;
        account.disturbed = true;
        Ok(())
    }

    fn reserve_allotment(&mut self, side: Side, allotment: &Allotment) -> Result<(), ApplyError> {
        let Allotment { unit, via, depot, dump, due } = *allotment;
        self.check_friend(unit, side, None)?;
        self.check_headquarters(unit, via)?;
        for id in [depot, dump].into_iter().flatten() {
            self.check_friend(id, side, Some(Class::Store))?;
        }
        let logistics = &mut self.logistics.sides[side];
        ensure_unit_can(logistics.allotments.insert(unit, *allotment).is_none(), unit, "have two allotments")?;
        for good in Good::ALL.into_iter().filter(|&good| due[good] > 0) {
            let id = allotment.store(good).ok_or(ApplyError::Logistics(unit, "be due goods from no store"))?;
            let store = logistics.account_mut(id);
            ensure_unit_can(store.stock[good] >= due[good], id, "give more than it holds")?;
            store.stock[good] -= due[good];
            store.reserved[good] += due[good];
        }
        Ok(())
    }

    fn apply_delivery(&mut self, unit: UnitId, goods: Goods, stocks: Stocks, carried: Goods) -> Result<(), ApplyError> {
        let logistics = self.side_logistics_mut(unit)?;
        let allotment = logistics.allotments.remove(&unit).filter(|allotment| allotment.due.covers(goods));
        let allotment = allotment.ok_or(ApplyError::Logistics(unit, "get more than it was due"))?;
        ensure_unit_can(
            Good::ALL.into_iter().all(|good| carried[good] < 2 * Goods::POINT),
            unit,
            "carry that much over",
        )?;
        for (good, id) in Good::ALL.into_iter().filter_map(|good| Some((good, allotment.store(good)?))) {
            let reserved = &mut logistics.account_mut(id).reserved[good];
            ensure_unit_can(*reserved >= goods[good], id, "give more than it reserved")?;
            *reserved -= goods[good];
        }
        logistics.account_mut(unit).carried = carried;
        logistics.ledger.delivered = logistics.ledger.delivered.plus(goods);
        self.update_unit(unit, |unit| unit.stocks = stocks)
    }
}

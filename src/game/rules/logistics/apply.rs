//! Applies the events of logistics, checking all that they name.

use super::check::MAX_WAYPOINTS;
use super::state::{HexControl, SideLogistics};
use super::{Allotment, Convoy, Good, Goods, Obstacle, SupplyAccount, unit_stats};
use crate::content::schema::{Class, Domain};
use crate::game::engine::apply::{checked_hex, checked_strength, checked_unit_type};
use crate::game::{ApplyError, Event, Fate, Side, State, Stocks, UnitId};
use crate::grid::Hex;

fn set_holder(control: &mut HexControl, hexes: &[Hex], holder: Option<Side>) {
    for &hex in hexes {
        // A view has no true control, nor its enemy's beliefs.
        if let Some(cell) = control.get_mut(hex) {
            *cell = holder;
        }
    }
}

fn check(condition: bool, unit: UnitId, claim: &'static str) -> Result<(), ApplyError> {
    if condition { Ok(()) } else { Err(ApplyError::Logistics(unit, claim)) }
}

impl SideLogistics {
    fn account_mut(&mut self, unit: UnitId) -> &mut SupplyAccount {
        self.accounts.entry(unit).or_default()
    }

    fn stop_waiting(&mut self, unit: UnitId) {
        self.waiting.retain(|&(other, _)| other != unit);
    }
}

impl State {
    fn side_logistics_mut(&mut self, unit: UnitId) -> Result<&mut SideLogistics, ApplyError> {
        let side = self.unit(unit).ok_or(ApplyError::NoSuchUnit(unit))?.side;
        Ok(&mut self.logistics.sides[side])
    }

    fn account_mut(&mut self, unit: UnitId) -> Result<&mut SupplyAccount, ApplyError> {
        Ok(self.side_logistics_mut(unit)?.account_mut(unit))
    }

    fn check_hexes<'a>(&self, hexes: impl IntoIterator<Item = &'a Hex>) -> Result<(), ApplyError> {
        hexes.into_iter().try_for_each(|&hex| checked_hex(&self.scenario, hex).map(drop))
    }

    /// Checks that `id` is a unit of `side`, and of a class if one is given.
    fn check_friend(&self, id: UnitId, side: Side, class: Option<Class>) -> Result<(), ApplyError> {
        let unit = self.unit(id).filter(|unit| unit.side == side).ok_or(ApplyError::NoSuchUnit(id))?;
        check(class.is_none_or(|class| unit.kind.is(class)), id, "be the headquarters or store that is named")
    }

    fn check_headquarters(&self, unit: UnitId, headquarters: Option<UnitId>) -> Result<(), ApplyError> {
        let side = self.unit(unit).ok_or(ApplyError::NoSuchUnit(unit))?.side;
        headquarters.map_or(Ok(()), |id| self.check_friend(id, side, Some(Class::Headquarters)))
    }

    /// Gives hexes to a side, in truth and in its own belief.
    pub(super) fn set_hexes_held(&mut self, side: Side, hexes: &[Hex]) {
        set_holder(&mut self.logistics.control, hexes, Some(side));
        set_holder(&mut self.logistics.sides[side].believed_control, hexes, Some(side));
    }

    pub(crate) fn apply_logistics(&mut self, event: &Event) -> Result<(), ApplyError> {
        if !unit_stats::is_on(self) {
            return Err(ApplyError::NoLogistics);
        }
        let turn = self.turn;
        match *event {
            Event::Occupied { side, ref hexes, ref unawares, ref supposed } => {
                self.check_hexes(hexes.iter().chain(unawares).chain(supposed))?;
                self.set_hexes_held(side, hexes);
                set_holder(&mut self.logistics.control, unawares, Some(side));
                set_holder(&mut self.logistics.sides[side].believed_control, supposed, Some(side));
            }
            Event::Surveyed { side, ref ours, ref theirs, ref open } => {
                for (hexes, holder) in [(ours, Some(side)), (theirs, Some(side.enemy())), (open, None)] {
                    self.check_hexes(hexes)?;
                    set_holder(&mut self.logistics.sides[side].believed_control, hexes, holder);
                }
            }
            Event::Stopped { unit, hex, obstacle } => {
                self.check_hexes([&hex])?;
                let side = self.unit(unit).ok_or(ApplyError::NoSuchUnit(unit))?.side;
                let logistics = &mut self.logistics.sides[side];
                logistics.stops.insert(hex, turn);
                if obstacle == Obstacle::Held {
                    set_holder(&mut logistics.believed_control, &[hex], Some(side.enemy()));
                }
            }

            Event::Restocked { unit, gain } => {
                let store = self.unit(unit).ok_or(ApplyError::NoSuchUnit(unit))?;
                let maximum = unit_stats::store(self, store).map(|store| store.maximum).unwrap_or_default();
                let logistics = self.side_logistics_mut(unit)?;
                let account = logistics.account_mut(unit);
                check(maximum.minus(account.stock.plus(account.reserved)).covers(gain), unit, "hold that much")?;
                account.stock = account.stock.plus(gain);
                logistics.ledger.received = logistics.ledger.received.plus(gain);
            }
            Event::Cut { unit, at } => {
                self.check_hexes(&at.cause.hex())?;
                at.from.into_iter().chain([at.to]).try_for_each(|id| self.side_logistics_mut(id).map(drop))?;
                self.account_mut(unit)?.cut = true;
            }
            Event::Restored { unit } => self.account_mut(unit)?.cut = false,
            Event::PlacesCut { side, ref hexes } => {
                self.check_hexes(hexes)?;
                self.logistics.sides[side].cut_places = hexes.clone();
            }
            Event::Dispatched { unit, headquarters, carrier, ref path, cut } => {
                self.check_hexes(path.iter().chain(&cut.and_then(super::BreakCause::hex)))?;
                self.check_headquarters(unit, Some(headquarters))?;
                let joined = path.len() > 1 && path.windows(2).all(|pair| pair[0].distance(pair[1]) == 1);
                check(joined, unit, "have a convoy whose path has gaps")?;
                self.account_mut(unit)?.convoy = Some(Convoy { headquarters, carrier, path: path.clone() });
            }
            Event::Recalled { side, ref units } => {
                for &unit in units {
                    self.check_friend(unit, side, None)?;
                    self.account_mut(unit)?.convoy = None;
                }
            }
            Event::Allotted { side, ref allotments } => {
                allotments.iter().try_for_each(|allotment| self.reserve_allotment(side, allotment))?
            }
            Event::Delivered { unit, goods, ammo, fuel, carried } => {
                self.apply_delivery(unit, goods, Stocks { fuel, ammo }, carried)?
            }
            Event::Withheld { unit, .. } => drop(self.side_logistics_mut(unit)?),
            Event::Returned { side, .. } => {
                let logistics = &mut self.logistics.sides[side];
                logistics.allotments.clear();
                for account in logistics.accounts.values_mut() {
                    account.stock = account.stock.plus(std::mem::take(&mut account.reserved));
                    account.disturbed = false;
                }
            }

            Event::Isolated { unit } => self.account_mut(unit)?.isolated = Some(turn),
            Event::Relieved { unit } => self.account_mut(unit)?.isolated = None,
            Event::Withered { unit, toe } => {
                let toe = checked_strength(toe)?;
                self.update_unit(unit, |unit| unit.strength = toe)?;
            }

            Event::Attached { unit, headquarters } => {
                self.check_headquarters(unit, headquarters)?;
                self.account_mut(unit)?.headquarters = headquarters;
            }
            Event::Prioritised { unit, priority } => self.account_mut(unit)?.priority = priority,
            Event::Requested { unit, request } => self.account_mut(unit)?.request = request,
            Event::Routed { unit, ref waypoints } => {
                self.check_hexes(waypoints)?;
                check(waypoints.len() <= MAX_WAYPOINTS, unit, "have that many waypoints")?;
                self.account_mut(unit)?.waypoints = waypoints.clone();
            }
            Event::Waited { unit, order } => {
                let logistics = self.side_logistics_mut(unit)?;
                logistics.stop_waiting(unit);
                logistics.waiting.extend(order.map(|order| (unit, order)));
            }
            Event::Loaded { unit, carrier, ref transport } => {
                let transport = checked_unit_type(&self.scenario, transport)?;
                let on_land = self.unit(unit).is_none_or(|unit| unit.domain() == Domain::Land);
                check(on_land && transport.is(Class::LandTransport), unit, "be loaded on that")?;
                self.update_unit(unit, |unit| (unit.embarked, unit.mounted) = (Some(transport), false))?;
                self.set_loaded(unit, Some(carrier))?;
            }
            Event::Unloaded { unit } => {
                check(self.account_mut(unit)?.loaded.is_some(), unit, "unload, since it is not loaded")?;
                self.update_unit(unit, |unit| unit.embarked = None)?;
                self.set_loaded(unit, None)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// A store loses goods to a strike.
    pub(crate) fn burn_stock(&mut self, unit: UnitId, goods: Goods) -> Result<(), ApplyError> {
        let logistics = self.side_logistics_mut(unit)?;
        let account = logistics.account_mut(unit);
        check(account.stock.covers(goods), unit, "lose more than it holds")?;
        account.stock = account.stock.minus(goods);
        logistics.ledger.lost = logistics.ledger.lost.plus(goods);
        Ok(())
    }

    fn set_loaded(&mut self, unit: UnitId, carrier: Option<crate::content::schema::Carrier>) -> Result<(), ApplyError> {
        let logistics = self.side_logistics_mut(unit)?;
        logistics.stop_waiting(unit);
        let account = logistics.account_mut(unit);
        (account.loaded, account.disturbed) = (carrier, true);
        Ok(())
    }

    fn reserve_allotment(&mut self, side: Side, allotment: &Allotment) -> Result<(), ApplyError> {
        let Allotment { unit, via, depot, dump, due } = *allotment;
        self.check_friend(unit, side, None)?;
        self.check_headquarters(unit, via)?;
        [depot, dump].into_iter().flatten().try_for_each(|id| self.check_friend(id, side, Some(Class::Store)))?;
        let logistics = &mut self.logistics.sides[side];
        check(logistics.allotments.insert(unit, *allotment).is_none(), unit, "have two allotments")?;
        for good in Good::ALL.into_iter().filter(|&good| due[good] > 0) {
            let id = allotment.store(good).ok_or(ApplyError::Logistics(unit, "be due goods from no store"))?;
            let store = logistics.account_mut(id);
            check(store.stock[good] >= due[good], id, "give more than it holds")?;
            store.stock[good] -= due[good];
            store.reserved[good] += due[good];
        }
        Ok(())
    }

    fn apply_delivery(&mut self, unit: UnitId, goods: Goods, stocks: Stocks, carried: Goods) -> Result<(), ApplyError> {
        let logistics = self.side_logistics_mut(unit)?;
        let allotment = logistics.allotments.remove(&unit).filter(|allotment| allotment.due.covers(goods));
        let allotment = allotment.ok_or(ApplyError::Logistics(unit, "get more than it was due"))?;
        check(Good::ALL.into_iter().all(|good| carried[good] < 2 * Goods::POINT), unit, "carry that much over")?;
        for (good, id) in Good::ALL.into_iter().filter_map(|good| Some((good, allotment.store(good)?))) {
            let reserved = &mut logistics.account_mut(id).reserved[good];
            check(*reserved >= goods[good], id, "give more than it reserved")?;
            *reserved -= goods[good];
        }
        logistics.account_mut(unit).carried = carried;
        logistics.ledger.delivered = logistics.ledger.delivered.plus(goods);
        self.update_unit(unit, |unit| unit.stocks = stocks)
    }

    /// What a classic event means for logistics. It comes before the event is applied and checked.
    pub(crate) fn note_for_logistics(&mut self, event: &Event) {
        match *event {
            _ if !unit_stats::is_on(self) => {}
            Event::Sighted { side, ref contact, ref trail } => {
                let travels_as =
                    self.scenario.catalog.unit_type(contact.embarked.as_ref().unwrap_or(&contact.kind).as_str());
                if travels_as.is_some_and(|kind| kind.class.domain() == Domain::Land) {
                    let entered = trail.iter().chain([&contact.hex]).copied();
                    let ground = |hex: &Hex| self.size().contains(*hex) && super::hex_control::is_ground(self, *hex);
                    let entered: Vec<Hex> = entered.filter(ground).collect();
                    set_holder(&mut self.logistics.sides[side].believed_control, &entered, Some(side.enemy()));
                }
            }
            Event::Retreated { unit, .. } => {
                let is_known = self.unit(unit).is_some_and(|unit| self.knows(unit.side));
                if is_known && let Ok(account) = self.account_mut(unit) {
                    account.disturbed = true;
                }
            }
            Event::Removed { unit, fate } => self.close_account(unit, fate),
            _ => {}
        }
    }

    /// What a unit was due goes back. A store's goods go with it, and so do the trucks or train of a unit that is lost.
    fn close_account(&mut self, unit: UnitId, fate: Fate) {
        let load_points = self.rules().logistics.load_points.into();
        let Ok(logistics) = self.side_logistics_mut(unit) else { return };
        if let Some(allotment) = logistics.allotments.remove(&unit) {
            for (good, id) in Good::ALL.into_iter().filter_map(|good| Some((good, allotment.store(good)?))) {
                let store = logistics.account_mut(id);
                let unclaimed = allotment.due[good].min(store.reserved[good]);
                (store.stock[good], store.reserved[good]) =
                    (store.stock[good] + unclaimed, store.reserved[good] - unclaimed);
            }
        }
        let account = logistics.accounts.remove(&unit).unwrap_or_default();
        logistics.ledger.lost = logistics.ledger.lost.plus(account.stock).plus(account.reserved);
        if let Some(carrier) = account.loaded.filter(|_| fate != Fate::Disbanded) {
            logistics.pools[carrier as usize] = logistics.pools[carrier as usize].saturating_sub(load_points);
        }
        logistics.stop_waiting(unit);
        for allotment in logistics.allotments.values_mut() {
            allotment.due =
                Goods::from_fn(|good| if allotment.store(good) == Some(unit) { 0 } else { allotment.due[good] });
            allotment.depot.take_if(|&mut id| id == unit);
            allotment.dump.take_if(|&mut id| id == unit);
        }
        for other in logistics.accounts.values_mut() {
            other.headquarters.take_if(|&mut id| id == unit);
            other.convoy.take_if(|convoy| convoy.headquarters == unit);
        }
    }
}

//! Applies the events of logistics, checking all that they name.

use super::books::{Books, Control};
use super::orders::MOST_WAYPOINTS;
use super::{Account, Allotment, Convoy, Good, Goods, Obstacle, profile};
use crate::content::schema::{Class, Domain};
use crate::game::apply::{hex_on, possible, type_in};
use crate::game::{Corrupt, Event, Fate, Side, State, Stocks, UnitId};
use crate::grid::Hex;

fn paint(control: &mut Control, hexes: &[Hex], holder: Option<Side>) {
    for &hex in hexes {
        // A view has no true control, nor its enemy's beliefs.
        if let Some(cell) = control.get_mut(hex) {
            *cell = holder;
        }
    }
}

fn check(condition: bool, unit: UnitId, claim: &'static str) -> Result<(), Corrupt> {
    if condition { Ok(()) } else { Err(Corrupt::Logistics(unit, claim)) }
}

impl Books {
    fn account(&mut self, unit: UnitId) -> &mut Account {
        self.accounts.entry(unit).or_default()
    }

    fn stop_waiting(&mut self, unit: UnitId) {
        self.waiting.retain(|&(other, _)| other != unit);
    }
}

impl State {
    fn books_of(&mut self, unit: UnitId) -> Result<&mut Books, Corrupt> {
        let side = self.unit(unit).ok_or(Corrupt::Unit(unit))?.side;
        Ok(&mut self.logistics.sides[side])
    }

    fn account_of(&mut self, unit: UnitId) -> Result<&mut Account, Corrupt> {
        Ok(self.books_of(unit)?.account(unit))
    }

    fn check_hexes<'a>(&self, hexes: impl IntoIterator<Item = &'a Hex>) -> Result<(), Corrupt> {
        hexes.into_iter().try_for_each(|&hex| hex_on(&self.scenario, hex).map(drop))
    }

    /// Checks that `id` is a unit of `side`, and of a class if one is given.
    fn check_friend(&self, id: UnitId, side: Side, class: Option<Class>) -> Result<(), Corrupt> {
        let unit = self.unit(id).filter(|unit| unit.side == side).ok_or(Corrupt::Unit(id))?;
        check(class.is_none_or(|class| unit.kind.is(class)), id, "be the headquarters or store that is named")
    }

    fn check_headquarters(&self, unit: UnitId, headquarters: Option<UnitId>) -> Result<(), Corrupt> {
        let side = self.unit(unit).ok_or(Corrupt::Unit(unit))?.side;
        headquarters.map_or(Ok(()), |id| self.check_friend(id, side, Some(Class::Headquarters)))
    }

    /// Gives hexes to a side, in truth and in its own belief.
    pub(super) fn hand_over(&mut self, side: Side, hexes: &[Hex]) {
        paint(&mut self.logistics.control, hexes, Some(side));
        paint(&mut self.logistics.sides[side].belief, hexes, Some(side));
    }

    pub(in crate::game) fn apply_logistics(&mut self, event: &Event) -> Result<(), Corrupt> {
        if !profile::is_on(self) {
            return Err(Corrupt::NoLogistics);
        }
        let turn = self.turn;
        match *event {
            Event::Occupied { side, ref hexes, ref unawares, ref supposed } => {
                self.check_hexes(hexes.iter().chain(unawares).chain(supposed))?;
                self.hand_over(side, hexes);
                paint(&mut self.logistics.control, unawares, Some(side));
                paint(&mut self.logistics.sides[side].belief, supposed, Some(side));
            }
            Event::Surveyed { side, ref ours, ref theirs, ref open } => {
                for (hexes, holder) in [(ours, Some(side)), (theirs, Some(side.enemy())), (open, None)] {
                    self.check_hexes(hexes)?;
                    paint(&mut self.logistics.sides[side].belief, hexes, holder);
                }
            }
            Event::Stopped { unit, hex, obstacle } => {
                self.check_hexes([&hex])?;
                let side = self.unit(unit).ok_or(Corrupt::Unit(unit))?.side;
                let books = &mut self.logistics.sides[side];
                books.stops.insert(hex, turn);
                if obstacle == Obstacle::Held {
                    paint(&mut books.belief, &[hex], Some(side.enemy()));
                }
            }

            Event::Restocked { unit, gain } => {
                let store = self.unit(unit).ok_or(Corrupt::Unit(unit))?;
                let maximum = profile::store(self, store).map(|store| store.maximum).unwrap_or_default();
                let books = self.books_of(unit)?;
                let account = books.account(unit);
                check(maximum.minus(account.stock.plus(account.reserved)).covers(gain), unit, "hold that much")?;
                account.stock = account.stock.plus(gain);
                books.ledger.received = books.ledger.received.plus(gain);
            }
            Event::Cut { unit, at } => {
                self.check_hexes(&at.cause.hex())?;
                at.from.into_iter().chain([at.to]).try_for_each(|id| self.books_of(id).map(drop))?;
                self.account_of(unit)?.cut = true;
            }
            Event::Restored { unit } => self.account_of(unit)?.cut = false,
            Event::PlacesCut { side, ref hexes } => {
                self.check_hexes(hexes)?;
                self.logistics.sides[side].cut_places = hexes.clone();
            }
            Event::Dispatched { unit, headquarters, carrier, ref path, cut } => {
                self.check_hexes(path.iter().chain(&cut.and_then(super::Cause::hex)))?;
                self.check_headquarters(unit, Some(headquarters))?;
                let joined = path.len() > 1 && path.windows(2).all(|pair| pair[0].distance(pair[1]) == 1);
                check(joined, unit, "have a convoy whose path has gaps")?;
                self.account_of(unit)?.convoy = Some(Convoy { headquarters, carrier, path: path.clone() });
            }
            Event::Recalled { side, ref units } => {
                for &unit in units {
                    self.check_friend(unit, side, None)?;
                    self.account_of(unit)?.convoy = None;
                }
            }
            Event::Allotted { side, ref allotments } => {
                allotments.iter().try_for_each(|allotment| self.reserve(side, allotment))?
            }
            Event::Delivered { unit, goods, ammo, fuel, carried } => {
                self.hand_out(unit, goods, Stocks { fuel, ammo }, carried)?
            }
            Event::Withheld { unit, .. } => drop(self.books_of(unit)?),
            Event::Returned { side, .. } => {
                let books = &mut self.logistics.sides[side];
                books.allotments.clear();
                for account in books.accounts.values_mut() {
                    account.stock = account.stock.plus(std::mem::take(&mut account.reserved));
                    account.stirred = false;
                }
            }

            Event::Isolated { unit } => self.account_of(unit)?.isolated = Some(turn),
            Event::Relieved { unit } => self.account_of(unit)?.isolated = None,
            Event::Withered { unit, toe } => {
                let toe = possible(toe)?;
                self.change(unit, |unit| unit.toe = toe)?;
            }

            Event::Attached { unit, headquarters } => {
                self.check_headquarters(unit, headquarters)?;
                self.account_of(unit)?.headquarters = headquarters;
            }
            Event::Prioritised { unit, priority } => self.account_of(unit)?.priority = priority,
            Event::Requested { unit, request } => self.account_of(unit)?.request = request,
            Event::Routed { unit, ref waypoints } => {
                self.check_hexes(waypoints)?;
                check(waypoints.len() <= MOST_WAYPOINTS, unit, "have that many waypoints")?;
                self.account_of(unit)?.waypoints = waypoints.clone();
            }
            Event::Waited { unit, order } => {
                let books = self.books_of(unit)?;
                books.stop_waiting(unit);
                books.waiting.extend(order.map(|order| (unit, order)));
            }
            Event::Loaded { unit, carrier, ref transport } => {
                let transport = type_in(&self.scenario, transport)?;
                let on_land = self.unit(unit).is_none_or(|unit| unit.domain() == Domain::Land);
                check(on_land && transport.is(Class::LandTransport), unit, "be loaded on that")?;
                self.change(unit, |unit| (unit.embarked, unit.mounted) = (Some(transport), false))?;
                self.set_loaded(unit, Some(carrier))?;
            }
            Event::Unloaded { unit } => {
                check(self.account_of(unit)?.loaded.is_some(), unit, "unload, since it is not loaded")?;
                self.change(unit, |unit| unit.embarked = None)?;
                self.set_loaded(unit, None)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// A store loses goods to a strike.
    pub(in crate::game) fn burn_stock(&mut self, unit: UnitId, goods: Goods) -> Result<(), Corrupt> {
        let books = self.books_of(unit)?;
        let account = books.account(unit);
        check(account.stock.covers(goods), unit, "lose more than it holds")?;
        account.stock = account.stock.minus(goods);
        books.ledger.lost = books.ledger.lost.plus(goods);
        Ok(())
    }

    fn set_loaded(&mut self, unit: UnitId, carrier: Option<crate::content::schema::Carrier>) -> Result<(), Corrupt> {
        let books = self.books_of(unit)?;
        books.stop_waiting(unit);
        let account = books.account(unit);
        (account.loaded, account.stirred) = (carrier, true);
        Ok(())
    }

    fn reserve(&mut self, side: Side, allotment: &Allotment) -> Result<(), Corrupt> {
        let Allotment { unit, via, depot, dump, due } = *allotment;
        self.check_friend(unit, side, None)?;
        self.check_headquarters(unit, via)?;
        [depot, dump].into_iter().flatten().try_for_each(|id| self.check_friend(id, side, Some(Class::Store)))?;
        let books = &mut self.logistics.sides[side];
        check(books.allotments.insert(unit, *allotment).is_none(), unit, "have two allotments")?;
        for good in Good::ALL.into_iter().filter(|&good| due[good] > 0) {
            let id = allotment.store(good).ok_or(Corrupt::Logistics(unit, "be due goods from no store"))?;
            let store = books.account(id);
            check(store.stock[good] >= due[good], id, "give more than it holds")?;
            store.stock[good] -= due[good];
            store.reserved[good] += due[good];
        }
        Ok(())
    }

    fn hand_out(&mut self, unit: UnitId, goods: Goods, stocks: Stocks, carried: Goods) -> Result<(), Corrupt> {
        let books = self.books_of(unit)?;
        let allotment = books.allotments.remove(&unit).filter(|allotment| allotment.due.covers(goods));
        let allotment = allotment.ok_or(Corrupt::Logistics(unit, "get more than it was due"))?;
        check(Good::ALL.into_iter().all(|good| carried[good] < 2 * Goods::POINT), unit, "carry that much over")?;
        for (good, id) in Good::ALL.into_iter().filter_map(|good| Some((good, allotment.store(good)?))) {
            let reserved = &mut books.account(id).reserved[good];
            check(*reserved >= goods[good], id, "give more than it reserved")?;
            *reserved -= goods[good];
        }
        books.account(unit).carried = carried;
        books.ledger.delivered = books.ledger.delivered.plus(goods);
        self.change(unit, |unit| unit.stocks = stocks)
    }

    /// What a classic event means for logistics. It comes before the event is applied and checked.
    pub(in crate::game) fn note_for_logistics(&mut self, event: &Event) {
        match *event {
            _ if !profile::is_on(self) => {}
            Event::Sighted { side, ref contact, ref trail } => {
                let travels_as =
                    self.scenario.catalog.unit_type(contact.embarked.as_ref().unwrap_or(&contact.kind).as_str());
                if travels_as.is_some_and(|kind| kind.class.domain() == Domain::Land) {
                    let entered = trail.iter().chain([&contact.hex]).copied();
                    let ground = |hex: &Hex| self.size().contains(*hex) && super::control::is_ground(self, *hex);
                    let entered: Vec<Hex> = entered.filter(ground).collect();
                    paint(&mut self.logistics.sides[side].belief, &entered, Some(side.enemy()));
                }
            }
            Event::Retreated { unit, .. } => {
                let is_known = self.unit(unit).is_some_and(|unit| self.knows(unit.side));
                if is_known && let Ok(account) = self.account_of(unit) {
                    account.stirred = true;
                }
            }
            Event::Removed { unit, fate } => self.close_account(unit, fate),
            _ => {}
        }
    }

    /// What a unit was due goes back. A store's goods go with it, and so do the trucks or train of a unit that is lost.
    fn close_account(&mut self, unit: UnitId, fate: Fate) {
        let load_points = self.rules().logistics.load_points.into();
        let Ok(books) = self.books_of(unit) else { return };
        if let Some(allotment) = books.allotments.remove(&unit) {
            for (good, id) in Good::ALL.into_iter().filter_map(|good| Some((good, allotment.store(good)?))) {
                let store = books.account(id);
                let unclaimed = allotment.due[good].min(store.reserved[good]);
                (store.stock[good], store.reserved[good]) =
                    (store.stock[good] + unclaimed, store.reserved[good] - unclaimed);
            }
        }
        let account = books.accounts.remove(&unit).unwrap_or_default();
        books.ledger.lost = books.ledger.lost.plus(account.stock).plus(account.reserved);
        if let Some(carrier) = account.loaded.filter(|_| fate != Fate::Disbanded) {
            books.pools[carrier as usize] = books.pools[carrier as usize].saturating_sub(load_points);
        }
        books.stop_waiting(unit);
        for allotment in books.allotments.values_mut() {
            allotment.due =
                Goods::from_fn(|good| if allotment.store(good) == Some(unit) { 0 } else { allotment.due[good] });
            allotment.depot.take_if(|&mut id| id == unit);
            allotment.dump.take_if(|&mut id| id == unit);
        }
        for other in books.accounts.values_mut() {
            other.headquarters.take_if(|&mut id| id == unit);
            other.convoy.take_if(|convoy| convoy.headquarters == unit);
        }
    }
}

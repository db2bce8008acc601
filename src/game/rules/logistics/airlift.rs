//! Supply by air: a standing mission of transport aircraft, from the rear to a pocket.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::hex_control::land_units;
use super::path_cost::EnemyHandling;
use super::upkeep::Feeding;
use super::{Goods, LogisticsEvent, SupplyNetwork, unit_stats};
use crate::content::schema::{Class, Feature, Priority, Sky, is_default};
use crate::dice::Dice;
use crate::game::engine::refusal::require;
use crate::game::{Event, Refusal, Side, State, Stocks, Strength, Unit, UnitId};
use crate::grid::Hex;
use crate::sort::StableSort;

/// Why an airlift cannot fly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum AirliftProblem {
    #[error("no airfield of yours with a supply line is within range")]
    NoBase,
    #[error("no depot with a strategic link has supply to load")]
    NoStock,
    #[error("the enemy holds the ground there")]
    EnemyGround,
}

/// What decides how much an airlift brings in one turn. Amounts are in hundredths of a point.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AirliftFlight {
    pub hex: Hex,
    /// The airfield that it flies from, and the depot that it loads at.
    pub base: Hex,
    pub store: UnitId,
    /// What the aircraft could carry, as far as the depot has it.
    pub load: u64,
    /// The percentages of the load that the weather, and then enemy fighters, let through.
    pub weather: u8,
    pub past_fighters: u8,
    /// The percentage of what arrives that is recovered. It is 100 on an airfield.
    pub recovered: u8,
    /// The percentage chance that an aircraft is shot down.
    pub risk: u8,
}

impl AirliftFlight {
    /// The most that reaches the troops.
    pub fn delivered(&self) -> u64 {
        let percentages = [self.weather, self.past_fighters, self.recovered];
        percentages.into_iter().fold(self.load, |amount, percent| amount * u64::from(percent) / 100)
    }
}

/// One turn of an airlift, as an event records it. Amounts are in hundredths of a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AirliftResult {
    pub store: UnitId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rations: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ammo: u64,
    /// What was dropped and not recovered.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lost: u64,
    /// One of its aircraft is shot down.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shot_down: bool,
}

impl AirliftResult {
    /// All that leaves the depot.
    pub fn loaded(&self) -> u64 {
        self.rations.saturating_add(self.ammo).saturating_add(self.lost)
    }
}

/// The strength of a side's armed fighters near a hex.
fn fighters_near(state: &State, side: Side, hex: Hex) -> u32 {
    let reach = state.rules().airlift.fighter_reach.into();
    let mut strength = 0;
    for (unit, at) in state.units_on_map(side) {
        if unit.class() == Class::Fighter && unit.stocks.ammo > 0 && at.distance(hex) <= reach {
            strength += u32::from(unit.strength.0);
        }
    }
    strength
}

impl SupplyNetwork<'_> {
    /// The nearest of the side's other airfields that has a supply line and is within range.
    fn airlift_base(&self, hex: Hex) -> Option<Hex> {
        let state = self.state();
        let range = state.rules().airlift.range.into();
        let is_base = |&base: &Hex| {
            base != hex
                && base.distance(hex) <= range
                && state.owns(self.costs.side, base, Feature::Airfield)
                && self.is_connected_to_source(base)
        };
        state.places.keys().copied().filter(is_base).min_by_key(|base| base.distance(hex))
    }

    /// What an airlift of so many aircraft would do now. `stock` gives the supply that each store has to spare.
    fn flight_with_stock(
        &self,
        hex: Hex,
        aircraft: u16,
        stock: impl Fn(&Unit) -> u64,
    ) -> Result<AirliftFlight, AirliftProblem> {
        let state = self.state();
        let side = self.costs.side;
        let rules = &state.rules().airlift;
        if state.holder(hex) == Some(side.enemy()) {
            return Err(AirliftProblem::EnemyGround);
        }
        let base = self.airlift_base(hex).ok_or(AirliftProblem::NoBase)?;
        let depots = self.stores().map(|(store, _)| store).filter(|store| stock(store) > 0 && self.is_linked(store));
        let depot = depots.min_by_key(|store| Reverse(stock(store))).ok_or(AirliftProblem::NoStock)?;

        let sky = state.weather.sky;
        let weather = match sky {
            Sky::Clear => 100,
            Sky::Overcast => rules.overcast,
            Sky::Rain | Sky::Snow => rules.precipitation,
        };
        // Fighters do not fight in rain or snow.
        let mut interceptors = 0;
        if !sky.is_precipitation() {
            interceptors = fighters_near(state, side.enemy(), hex).saturating_sub(fighters_near(state, side, hex));
        }
        let by_interceptors =
            |percent: u8| (u32::from(percent) * interceptors / u32::from(Strength::FULL.0)).min(100) as u8;
        let can_land = state.owns(side, hex, Feature::Airfield);
        Ok(AirliftFlight {
            hex,
            base,
            store: depot.id,
            load: (u64::from(aircraft) * u64::from(rules.load)).min(stock(depot)),
            weather,
            past_fighters: 100 - by_interceptors(rules.intercepted),
            recovered: if can_land { 100 } else { rules.dropped },
            risk: by_interceptors(rules.shot_down),
        })
    }

    /// What an airlift of so many aircraft to the hex would do now.
    pub fn flight(&self, hex: Hex, aircraft: u16) -> Result<AirliftFlight, AirliftProblem> {
        self.flight_with_stock(hex, aircraft, |store| self.spare_supply(store))
    }

    /// The units that could fetch what is flown to a hex: those near it that have no store to feed them. They are in
    /// the order in which they are served.
    pub fn airlift_customers(&self, hex: Hex) -> Vec<&Unit> {
        let state = self.state();
        let reach = state.rules().airlift.reach.into();
        let paths = self.costs.paths_by_hexes(&[hex], reach, EnemyHandling::Heeded);
        let mut units = Vec::new();
        for (unit, at) in land_units(state, self.costs.side) {
            if paths.cost(at).is_some() && unit.kind.store.is_none() && self.ration_sources(unit).is_empty() {
                units.push(unit);
            }
        }
        units.stable_sort_by_key(|unit| state.account(unit).priority);
        units
    }
}

pub(super) fn check_order(view: &State, hex: Hex, aircraft: Option<u16>) -> Result<Event, Refusal> {
    require(unit_stats::is_on(view), Refusal::NoLogistics)?;
    let side = view.own_side();
    let flying = view.airlift_to(side, hex);
    let available = flying.saturating_add(view.sides[side].air_transports);
    let aircraft = aircraft.unwrap_or(available);
    require(available > 0, Refusal::PoolEmpty("air"))?;
    require(aircraft <= available, Refusal::TooFewAircraft(available))?;
    require(aircraft != flying, Refusal::NoChange)?;
    if aircraft > flying {
        SupplyNetwork::strategic_only(view, side).flight(hex, aircraft).map_err(Refusal::Airlift)?;
    }
    Ok(LogisticsEvent::AirliftOrdered { side, hex, aircraft }.into())
}

/// One airlift's flight, before the roll for its losses.
struct FlightRecord {
    hex: Hex,
    result: Result<AirliftResult, AirliftProblem>,
    /// The percentage chance that an aircraft is shot down.
    risk: u8,
}

/// One turn of all a side's airlifts. They bring rations first, and then one point of ammunition for each unit.
pub(super) struct AirliftRun<'a, 'b> {
    network: &'b SupplyNetwork<'a>,
    flights: Vec<FlightRecord>,
    rearmed: Vec<UnitId>,
}

impl<'a, 'b> AirliftRun<'a, 'b> {
    pub fn fly(network: &'b SupplyNetwork<'a>, feeding: &mut Feeding<'a>) -> Self {
        let mut run = Self { network, flights: Vec::new(), rearmed: Vec::new() };
        for (hex, aircraft) in network.state().airlifts(network.costs.side) {
            let flight = network.flight_with_stock(hex, aircraft, |store| run.stock_left(store, feeding));
            let risk = flight.as_ref().map_or(0, |flight| flight.risk);
            let result = flight.map(|flight| run.unload(&flight, feeding));
            run.flights.push(FlightRecord { hex, result, risk });
        }
        run
    }

    /// A store's supply, less what it has issued as rations and loaded on earlier flights in this turn.
    fn stock_left(&self, store: &Unit, feeding: &Feeding) -> u64 {
        let issued = feeding.issues.iter().filter(|issue| issue.store == store.id).map(|issue| issue.stock);
        let flown = self.flights.iter().filter_map(|flight| flight.result.ok());
        let loaded = flown.filter(|result| result.store == store.id).map(|result| result.loaded());
        self.network.spare_supply(store).saturating_sub(issued.chain(loaded).sum())
    }

    fn unload(&mut self, flight: &AirliftFlight, feeding: &mut Feeding) -> AirliftResult {
        let state = self.network.state();
        let customers = self.network.airlift_customers(flight.hex);
        let offered = flight.delivered();
        let rations = feeding.add_airlift(offered, |unit| customers.iter().any(|near| near.id == unit.id));

        let mut ammo = 0;
        for unit in customers {
            let wants_ammo = unit.stocks.ammo < unit.capacity().ammo && state.account(unit).priority != Priority::Off;
            if wants_ammo && !self.rearmed.contains(&unit.id) && rations + ammo + Goods::POINT <= offered {
                self.rearmed.push(unit.id);
                ammo += Goods::POINT;
            }
        }

        // Only what is needed is flown, and what is turned back stays in the depot.
        let used = rations + ammo;
        let flown = (used * 100).checked_div(flight.recovered.into()).unwrap_or(0);
        AirliftResult { store: flight.store, rations, ammo, lost: flown - used, shot_down: false }
    }

    /// Rolls for aircraft that are shot down, and returns the events of the whole run.
    pub fn into_events(self, dice: &mut Dice) -> Vec<Event> {
        let state = self.network.state();
        let side = self.network.costs.side;
        let mut events = Vec::new();
        for FlightRecord { hex, result, risk } in self.flights {
            match result {
                Ok(result) if result.loaded() == 0 => {}
                Ok(result) => {
                    let result = AirliftResult { shot_down: dice.percent(risk), ..result };
                    events.push(LogisticsEvent::Airlifted { side, hex, result }.into());
                    events.push(
                        LogisticsEvent::AirliftSeen { side: side.enemy(), hex, shot_down: result.shot_down }.into(),
                    );
                }
                Err(problem) => events.push(LogisticsEvent::AirliftGrounded { side, hex, problem }.into()),
            }
        }
        for unit in self.rearmed.into_iter().filter_map(|id| state.unit(id)) {
            events.push(Event::resupplied(unit.id, Stocks { ammo: unit.stocks.ammo + 1, ..unit.stocks }));
        }
        events
    }
}

impl State {
    /// Each hex that the side flies supply to, with the number of aircraft.
    pub fn airlifts(&self, side: Side) -> impl Iterator<Item = (Hex, u16)> {
        self.side_logistics(side).airlifts.iter().map(|(&hex, &aircraft)| (hex, aircraft))
    }

    pub fn airlift_to(&self, side: Side, hex: Hex) -> u16 {
        self.side_logistics(side).airlifts.get(&hex).copied().unwrap_or(0)
    }

    /// Where the side has seen the enemy's transports fly to, in this turn or the last.
    pub fn enemy_airlifts(&self, side: Side) -> impl Iterator<Item = Hex> {
        let seen = self.side_logistics(side).enemy_airlifts.iter();
        seen.filter(|(_, turn)| self.turn <= turn.after(1)).map(|(&hex, _)| hex)
    }
}

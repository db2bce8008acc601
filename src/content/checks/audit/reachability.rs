//! Warnings about objectives and exits that a side needs but none of its units can reach.
//!
//! The searches ignore time, fuel and the enemy, so a warning means that the terrain itself blocks the way.

use std::collections::{BTreeMap, BTreeSet};

use super::Audit;
use super::victory::AuditedCondition;
use crate::content::schema::{Class, Cost, Costs, Feature, Ground, Measure, PlaceDef, PoolDef, Stance, System, Trait};
use crate::content::{MovementId, Placement, Scenario, Side, UnitType};
use crate::grid::{Direction, Grid, Hex};

/// Each search may cover the whole map. A side that would need more searches than this gets no warnings.
const MAX_SEARCHES: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum TravelMode {
    Land,
    Sea,
    Air,
}

/// Everything that decides where a unit can go. Units with the same mobility share one search.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Mobility {
    /// The movement types of the unit and of its land transport.
    land: [Option<MovementId>; 2],
    sea: Option<MovementId>,
    air: Option<MovementId>,
    jumps: bool,
}

type StartsByMobility = BTreeMap<Mobility, BTreeSet<(Hex, TravelMode)>>;

/// Finds the hexes that one side's units can reach.
struct ReachSearch<'a> {
    scenario: &'a Scenario,
    side: Side,
    for_sale: Vec<&'a UnitType>,
    /// The movement types of the side's sea and air transports.
    ships: Option<MovementId>,
    aircraft: Option<MovementId>,
    can_bridge: bool,
    grounds: Vec<Ground>,
    /// The places that the side owns at the start.
    places: Vec<Hex>,
    searches_left: usize,
}

/// The unit types that a side can buy on some turn of the scenario.
fn types_for_sale(scenario: &Scenario, side: Side) -> Vec<&UnitType> {
    let def = scenario.side(side);
    let has_room = def.auxiliary_limit != Some(0) || def.core_limit > 0;
    if def.purchases_per_turn == Some(0) || !has_room {
        return Vec::new();
    }
    let last_day = scenario.date.plus_days(u32::from(scenario.turns) * u32::from(scenario.days_per_turn.max(1)));
    let is_sold = |kind: &&UnitType| {
        if let Some(listed) = scenario.sales_list(side) {
            return listed.contains(&kind.id);
        }
        !kind.hidden
            && kind.sold_to.and_then(|nation| scenario.side_of(nation)) == Some(side)
            && scenario.rules().class(kind.class).for_sale
            && kind.from.is_none_or(|from| from <= last_day.month())
            && kind.last_year().is_none_or(|until| until >= scenario.date.month().year)
    };
    scenario.catalog.unit_types().map(|kind| &**kind).filter(is_sold).collect()
}

impl<'a> ReachSearch<'a> {
    fn new(scenario: &'a Scenario, side: Side, places: Vec<Hex>) -> Self {
        let def = scenario.side(side);
        let units = || scenario.placements.iter().filter(|unit| unit.side == side);
        let pool_movement = |pool: Option<&PoolDef>, class: Class| {
            let pool = pool?;
            // A transport that a unit starts in joins the pool when the unit lands.
            let starts_loaded = units().any(|unit| unit.embarked.as_ref().is_some_and(|kind| kind.is(class)));
            if pool.count == 0 && !starts_loaded {
                return None;
            }
            Some(scenario.catalog.unit_type(pool.kind.as_str())?.moves_as)
        };
        let aircraft = pool_movement(def.air_transports.as_ref(), Class::AirTransport);
        let ships = if scenario.has(System::Navy) {
            units().find(|unit| unit.kind.is(Class::SeaTransport)).map(|unit| unit.kind.moves_as)
        } else {
            pool_movement(def.sea_transports.as_ref(), Class::SeaTransport)
        };
        let for_sale = types_for_sale(scenario, side);
        let can_bridge =
            units().any(|unit| unit.kind.has(Trait::Bridging)) || for_sale.iter().any(|kind| kind.has(Trait::Bridging));
        let has_climate = scenario.weather_zone().is_some_and(|zone| !zone.months.is_empty());
        let grounds = if has_climate || !scenario.weather.fixed.is_empty() {
            vec![Ground::Dry, Ground::Muddy, Ground::Frozen]
        } else {
            vec![Ground::Dry]
        };
        Self { scenario, side, for_sale, ships, aircraft, can_bridge, grounds, places, searches_left: MAX_SEARCHES }
    }

    fn mobility(&self, kind: &UnitType, truck: Option<&UnitType>) -> Mobility {
        let land_movement = |kind: &UnitType| (kind.movement > 0).then_some(kind.moves_as);
        let can_sail = kind.has(Trait::SeaTransport) || self.scenario.has(System::Navy);
        let can_fly = kind.has(Trait::AirTransport) || kind.has(Trait::Paradrop);
        Mobility {
            land: [land_movement(kind), truck.and_then(land_movement)],
            sea: if can_sail { self.ships } else { None },
            air: if can_fly { self.aircraft } else { None },
            jumps: kind.has(Trait::Paradrop),
        }
    }

    fn captures(&self, kind: &UnitType) -> bool {
        self.scenario.rules().class(kind.class).captures
    }

    /// The starting hexes of those of the side's units that `pick` selects.
    fn starts(&self, pick: impl Fn(&Placement) -> bool) -> StartsByMobility {
        let mut starts = StartsByMobility::new();
        let mut reserves = BTreeSet::new();
        for unit in self.scenario.placements.iter().filter(|unit| unit.side == self.side && pick(unit)) {
            let mut mobility = self.mobility(&unit.kind, unit.transport.as_deref());
            let mode = match &unit.embarked {
                Some(ship) if ship.is(Class::SeaTransport) => {
                    mobility.sea = Some(ship.moves_as);
                    TravelMode::Sea
                }
                Some(aircraft) => {
                    mobility.air = Some(aircraft.moves_as);
                    TravelMode::Air
                }
                None => TravelMode::Land,
            };
            if let Some(hex) = unit.def.hex {
                starts.entry(mobility).or_default().insert((hex, mode));
            } else {
                reserves.insert((mobility, mode));
            }
        }
        for (mobility, mode) in reserves.into_iter().take(MAX_SEARCHES + 1) {
            let entries = self.scenario.side(self.side).deployment.iter().chain(&self.places);
            starts.entry(mobility).or_default().extend(entries.map(|&hex| (hex, mode)));
        }
        starts
    }

    fn is_passable(&self, costs: Costs) -> bool {
        self.grounds.iter().any(|&ground| costs.on(ground) != Cost::Barred)
    }

    fn can_enter(&self, movement: MovementId, hex: Hex) -> bool {
        self.is_passable(self.scenario.terrain(hex).costs(movement))
    }

    fn can_step(&self, movement: MovementId, from: Hex, direction: Direction) -> bool {
        let scenario = self.scenario;
        let to = from.neighbour(direction);
        let has_bridge = self.can_bridge && scenario.terrain(to).has(Feature::River);
        let has_road = scenario.map.road_leads(from, direction) || has_bridge;
        self.can_enter(movement, to)
            || (has_road && scenario.catalog.road_costs(movement).is_some_and(|costs| self.is_passable(costs)))
    }

    /// Marks every hex on which a unit from `starts` could stand. Returns `None` if that takes too many searches.
    fn mark_reachable(&mut self, starts: StartsByMobility, reached: &mut Grid<bool>) -> Option<()> {
        self.searches_left = self.searches_left.checked_sub(starts.len())?;
        let size = self.scenario.map.size();
        for (mobility, starts) in starts {
            let mut seen = Grid::filled(size, [false; 3]);
            let mut open: Vec<_> = starts.into_iter().filter(|&(hex, _)| size.contains(hex)).collect();
            while let Some((hex, mode)) = open.pop() {
                if seen[hex][mode as usize] {
                    continue;
                }
                seen[hex][mode as usize] = true;
                reached[hex] |= mode == TravelMode::Land;
                self.visit_next_steps(mobility, hex, mode, |to, mode| {
                    if !seen[to][mode as usize] {
                        open.push((to, mode));
                    }
                });
            }
        }
        Some(())
    }

    fn visit_next_steps(&self, mobility: Mobility, hex: Hex, mode: TravelMode, mut go: impl FnMut(Hex, TravelMode)) {
        let here = self.scenario.terrain(hex);
        let on_land = || mobility.land.into_iter().flatten();
        let stands = |hex| on_land().any(|movement| self.can_enter(movement, hex));
        let sails = |hex| mobility.sea.is_some_and(|ship| self.can_enter(ship, hex));
        let harbour = here.has(Feature::Port) || here.has(Feature::City);
        match mode {
            TravelMode::Land if here.has(Feature::Airfield) && mobility.air.is_some() => go(hex, TravelMode::Air),
            TravelMode::Air if (mobility.jumps || here.has(Feature::Airfield)) && stands(hex) => {
                go(hex, TravelMode::Land)
            }
            _ => {}
        }
        for direction in Direction::ALL {
            let to = hex.neighbour(direction);
            if !self.scenario.map.size().contains(to) {
                continue;
            }
            match mode {
                TravelMode::Land => {
                    if on_land().any(|movement| self.can_step(movement, hex, direction)) {
                        go(to, TravelMode::Land);
                    }
                    if harbour && sails(to) {
                        go(to, TravelMode::Sea);
                    }
                }
                TravelMode::Sea => {
                    if stands(to) {
                        go(to, TravelMode::Land);
                    }
                    if sails(to) {
                        go(to, TravelMode::Sea);
                    }
                }
                TravelMode::Air => {
                    if mobility.air.is_some_and(|aircraft| self.can_enter(aircraft, to)) {
                        go(to, TravelMode::Air);
                    }
                }
            }
        }
    }

    /// The hexes on which the side could capture a place, with the units that it has or can buy.
    fn capturable_hexes(&mut self, wanted: &[Hex]) -> Option<Grid<bool>> {
        let scenario = self.scenario;
        let mut reached = Grid::filled(scenario.map.size(), false);
        let capturing = |unit: &Placement| unit.transport.iter().chain([&unit.kind]).any(|kind| self.captures(kind));
        self.mark_reachable(self.starts(capturing), &mut reached)?;

        let bought: BTreeSet<Mobility> =
            self.for_sale.iter().filter(|kind| self.captures(kind)).map(|kind| self.mobility(kind, None)).collect();
        for &hex in &self.places {
            reached[hex] = true;
        }
        let mut cities: Vec<Hex> = scenario.places.iter().map(|place| place.hex).collect();
        cities.retain(|&hex| scenario.map.size().contains(hex) && scenario.terrain(hex).has(Feature::City));
        // The side can buy units in each city that it takes, so search again from those.
        while !wanted.iter().all(|&hex| reached[hex]) {
            let taken: BTreeSet<_> =
                cities.extract_if(.., |hex| reached[*hex]).map(|hex| (hex, TravelMode::Land)).collect();
            if taken.is_empty() || bought.is_empty() {
                break;
            }
            let starts = bought.iter().take(MAX_SEARCHES + 1).map(|&mobility| (mobility, taken.clone()));
            self.mark_reachable(starts.collect(), &mut reached)?;
        }
        Some(reached)
    }
}

impl<'a> Audit<'a> {
    pub(super) fn check_reachability(&mut self, side: Side) {
        let own = self.places().filter(|place| self.owner(place) == Some(side));
        let mut search = ReachSearch::new(self.scenario, side, own.map(|place| place.hex).collect());
        if self.places_are_valid {
            self.check_places_reachable(&mut search);
        }
        if self.units_are_valid {
            self.check_exits_reachable(&mut search);
        }
    }

    fn places(&self) -> impl Iterator<Item = &'a PlaceDef> + use<'a> {
        let size = self.scenario.map.size();
        self.scenario.places.iter().filter(move |place| size.contains(place.hex))
    }

    fn conditions_of(&self, side: Side) -> impl Iterator<Item = AuditedCondition<'a>> + use<'a> {
        self.conditions().filter(move |condition| condition.side == Some(side))
    }

    fn check_places_reachable(&mut self, search: &mut ReachSearch) {
        let scenario = self.scenario;
        let side = search.side;
        let named: BTreeSet<Hex> = self.conditions_of(side).flat_map(|term| &term.def.hold).copied().collect();
        let wanted = self.places().filter(|place| place.objective || named.contains(&place.hex));
        let wanted: Vec<Hex> = wanted.filter(|place| self.owner(place) != Some(side)).map(|place| place.hex).collect();
        let Some(mut reached) = search.capturable_hexes(&wanted) else { return };
        self.allow_for_invalid_units(search, &mut reached);

        let lost: BTreeSet<Hex> = wanted.into_iter().filter(|&hex| !reached[hex]).collect();
        let within_reach = self.places().filter(|place| place.objective && !lost.contains(&place.hex)).count();
        let needs_all = self.needs_more_than(within_reach, side);
        for (index, place) in scenario.places.iter().enumerate() {
            if lost.contains(&place.hex) && (needs_all || named.contains(&place.hex)) {
                let noun = if place.objective { "objective" } else { "place" };
                let id = self.side_id(side);
                let message = format!(
                    "the {noun} at {} cannot be reached by any unit of `{id}` that could capture it",
                    place.hex
                );
                let remedy = "open a way to it, or give the side transports or units that can get there";
                self.warn(self.tree.at("places").item(index).at("hex"), message, remedy);
            }
        }
    }

    /// Whether a side needs more than `count` objectives.
    fn needs_more_than(&self, count: usize, side: Side) -> bool {
        let to_win = self.conditions_of(side).any(|AuditedCondition { def, .. }| {
            def.all_objectives || def.most == Some(Measure::Objectives) || usize::from(def.objectives) > count
        });
        // An attacker whose conditions name no places must still take those that the enemy wins by keeping.
        let keeps = |term: AuditedCondition| term.def.objectives > 0 || !term.def.hold.is_empty();
        let enemy_keeps = self.conditions_of(side.enemy()).any(|term| term.def.by_turn.is_none() && keeps(term));
        let attacks = self.scenario.side(side).stance == Stance::Attack && !self.conditions_of(side).any(keeps);
        to_win || (attacks && (enemy_keeps || self.scenario.victory.is_empty()))
    }

    fn check_exits_reachable(&mut self, search: &mut ReachSearch) {
        for (exit, at) in self.conditions_of(search.side).filter_map(|term| Some((term.def.exit.as_ref()?, term.at))) {
            let starts = search.starts(|unit| unit.def.tag.as_ref() == Some(&exit.tag));
            let mut reached = Grid::filled(self.scenario.map.size(), false);
            // A passenger may leave the map without landing.
            let carried = starts.keys().any(|mobility| mobility.sea.is_some() || mobility.air.is_some());
            if starts.is_empty() || carried || search.mark_reachable(starts, &mut reached).is_none() {
                continue;
            }
            if exit.hexes.iter().all(|&hex| reached.get(hex) == Some(&false)) {
                let message = format!("these hexes cannot be reached by any unit tagged `{}`", exit.tag);
                self.warn(at.at("exit").at("hexes"), message, "open a way to one, or choose others");
            }
        }
    }

    /// Treats each unit that was dropped because of an error as infantry of this side, to avoid false warnings.
    fn allow_for_invalid_units(&self, search: &mut ReachSearch, reached: &mut Grid<bool>) {
        if self.units_are_valid {
            return;
        }
        let scenario = self.scenario;
        let placed: BTreeSet<_> = scenario.placements.iter().filter_map(|unit| unit.def.hex).collect();
        let lost = scenario.units.iter().filter_map(|unit| unit.hex).filter(|hex| !placed.contains(hex));
        let mut from: BTreeSet<_> = lost.map(|hex| (hex, TravelMode::Land)).collect();
        let unplaced =
            from.len() != scenario.units.len() - scenario.placements.len() || self.diagnostics.was_skipped("units");
        from.extend(search.places.iter().map(|&hex| (hex, TravelMode::Land)));
        let infantry = scenario.catalog.unit_types().find(|kind| kind.is(Class::Infantry));
        let starts = infantry.map(|kind| (search.mobility(kind, None), from));
        if unplaced || search.mark_reachable(starts.into_iter().collect(), reached).is_none() {
            *reached = Grid::filled(scenario.map.size(), true);
        }
    }
}

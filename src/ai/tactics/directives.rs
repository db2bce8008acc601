//! Following the orders that a scenario gives the computer. An order sets a unit's goal, and limits the hexes that it
//! may stop on. The player still chooses among those, and chooses its own attacks.

use super::air;
use super::goals::{self, RankedGoal};
use crate::ai::analysis::distances::{GoalRoute, RouteMode};
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::TacticalRole;
use crate::content::Area;
use crate::content::schema::{Domain, Location};
use crate::game::Unit;
use crate::game::rules::classic::movement::{self, Reach};
use crate::grid::Hex;

/// An attacker may manoeuvre freely this near to its goal.
const ATTACK_MARGIN: u32 = 2;
/// An escort stays this near to the units that it guards.
const ESCORT_DISTANCE: u32 = 2;
/// Aircraft cover more ground, so any limit is wider for them by this many hexes.
const AIRCRAFT_MARGIN: u32 = 2;
/// The most hexes of an area without places that are offered as goals. Each needs a search of its own.
const MAX_PLAIN_GOALS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DirectiveKind {
    Wait,
    Hold,
    Attack,
    Retreat,
    Escort,
    /// Getting to a drop zone or a beach.
    Land,
}

/// What one unit's orders ask of it now.
pub struct Directive {
    pub kind: DirectiveKind,
    pub area: Area,
    /// The area is one of the `via` locations, and not the last goal.
    pub is_waypoint: bool,
}

impl Directive {
    /// `None` if the unit is free, or is off the map.
    pub fn of(overview: &BattleOverview, unit: &Unit) -> Option<Self> {
        let view = overview.view;
        let orders = view.computer_orders(unit.id)?;
        let def = &orders.def;
        let here = unit.hex()?;
        let area_of = |location: &Location| view.scenario.area(location).into_owned();
        let directive = |kind, area| Some(Self { kind, area, is_waypoint: false });

        if def.wait {
            return directive(DirectiveKind::Wait, Area::of_hexes([here]));
        }
        if let Some(zone) = def.land.as_ref().map(area_of)
            && must_still_land(overview, unit, here, &zone)
        {
            return directive(DirectiveKind::Land, zone);
        }
        if let Some(group) = &def.escort {
            let guarded = view.units_in_group(group).filter(|other| other.id != unit.id).filter_map(Unit::hex);
            let area = Area::of_hexes(guarded);
            return if area.hexes().is_empty() { None } else { directive(DirectiveKind::Escort, area) };
        }
        let goals = [
            (DirectiveKind::Hold, &def.hold),
            (DirectiveKind::Attack, &def.attack),
            (DirectiveKind::Retreat, &def.retreat),
        ];
        let (kind, location) = goals.into_iter().find_map(|(kind, location)| Some((kind, location.as_ref()?)))?;
        match orders.next_waypoint() {
            Some(waypoint) => Some(Self { kind, area: area_of(waypoint), is_waypoint: true }),
            None => directive(kind, area_of(location)),
        }
    }

    /// The hexes to head for: what is left to take in the area, or else its places, or else its middle.
    pub fn goals(&self, overview: &BattleOverview, unit: &Unit) -> Vec<RankedGoal> {
        let view = overview.view;
        let hexes = || self.area.hexes().iter().copied();
        let places = || hexes().filter(|hex| view.places.contains_key(hex));
        let mut goals: Vec<Hex> = Vec::new();
        match self.kind {
            DirectiveKind::Wait | DirectiveKind::Escort => goals.extend(hexes()),
            DirectiveKind::Land => {}
            DirectiveKind::Attack | DirectiveKind::Hold | DirectiveKind::Retreat => {
                if self.kind != DirectiveKind::Retreat {
                    goals.extend(places().filter(|&hex| view.owner(hex) != Some(overview.side)));
                }
                if goals.is_empty() && self.kind == DirectiveKind::Attack && !self.is_waypoint {
                    let enemies = overview.enemies.iter().filter(|(enemy, _)| enemy.domain() != Domain::Air);
                    goals.extend(enemies.map(|&(_, hex)| hex).filter(|&hex| self.area.contains(hex)));
                }
                if goals.is_empty() {
                    goals.extend(places().filter(|&hex| overview.friends_on(hex, unit).next().is_none()));
                }
            }
        }
        if goals.is_empty() {
            goals = self.area.middle_first();
            if goals.iter().any(|&hex| movement::can_stand(view, &unit.kind, hex)) {
                goals.retain(|&hex| movement::can_stand(view, &unit.kind, hex));
            }
            goals.truncate(MAX_PLAIN_GOALS);
        }
        goals.into_iter().map(|hex| (hex, 0)).collect()
    }

    /// The route to the best of its goals, for a unit that is not a passenger.
    pub fn route(&self, overview: &BattleOverview, unit: &Unit, from: Hex) -> Option<GoalRoute> {
        let goals = self.goals(overview, unit);
        if unit.kind.class.domain() == Domain::Land {
            return goals::overland_route(overview, unit, from, goals);
        }
        goals::best_route(overview, RouteMode::of(&unit.kind), from, goals)
    }

    /// How far outside its area the unit may stand, once it has got there.
    fn margin(&self, unit: &Unit) -> u32 {
        let margin = match self.kind {
            DirectiveKind::Attack => ATTACK_MARGIN.max(unit.kind.range.into()),
            DirectiveKind::Escort => ESCORT_DISTANCE,
            // One hex has no room for several units.
            _ => u32::from(self.area.hexes().len() == 1),
        };
        if unit.domain() == Domain::Air { margin + AIRCRAFT_MARGIN } else { margin }
    }

    pub fn has_arrived(&self, unit: &Unit, hex: Hex) -> bool {
        !self.is_waypoint && self.area.is_within(hex, self.margin(unit))
    }

    /// Whether a passenger may get off on this hex.
    pub fn is_landing_site(&self, hex: Hex) -> bool {
        self.area.is_within(hex, u32::from(self.area.hexes().len() == 1))
    }
}

/// Whether the unit is aboard a ship or an aircraft, or could not get to the zone without one.
fn must_still_land(overview: &BattleOverview, unit: &Unit, here: Hex, zone: &Area) -> bool {
    if unit.kind.class.domain() != Domain::Land {
        return false;
    }
    if unit.domain() != Domain::Land {
        return true;
    }
    let mut shores = zone.middle_first();
    shores.retain(|&hex| movement::can_stand(overview.view, &unit.kind, hex));
    let goals = shores.into_iter().take(MAX_PLAIN_GOALS).map(|hex| (hex, 0)).collect();
    // A drop can drift, even across a river.
    !zone.is_within(here, ATTACK_MARGIN) && goals::overland_route(overview, unit, here, goals).is_none()
}

/// The hexes that a unit's orders let it stop on.
pub struct AllowedStops<'a> {
    unit: &'a Unit,
    /// `None` if the unit may go anywhere.
    directive: Option<Directive>,
    /// The way to the area, if the unit has yet to get there.
    route: Option<GoalRoute>,
}

impl<'a> AllowedStops<'a> {
    pub fn of(overview: &BattleOverview, unit: &'a Unit) -> Self {
        let anywhere = Self { unit, directive: None, route: None };
        let Some(directive) = Directive::of(overview, unit) else { return anywhere };
        let Some(here) = unit.hex() else { return anywhere };
        let needs_base = TacticalRole::of(unit).flies() && air::route_to_base(overview, unit, here).is_some();
        let travels_freely =
            needs_base || unit.domain() != unit.kind.class.domain() || directive.kind == DirectiveKind::Land;
        if directive.kind == DirectiveKind::Wait || (!travels_freely && directive.has_arrived(unit, here)) {
            return Self { directive: Some(directive), ..anywhere };
        }
        match directive.route(overview, unit, here) {
            Some(route) if !travels_freely => Self { unit, directive: Some(directive), route: Some(route) },
            // With no way there on foot, it may have to march to a port.
            _ => anywhere,
        }
    }

    pub fn contains(&self, hex: Hex) -> bool {
        let Some(directive) = &self.directive else { return true };
        if directive.kind == DirectiveKind::Wait {
            return self.unit.hex() == Some(hex);
        }
        let is_on_the_way = self.route.as_ref().is_some_and(|route| match directive.kind {
            DirectiveKind::Retreat => route.remaining(hex) < route.length,
            _ => route.remaining(hex) <= route.length,
        });
        is_on_the_way || directive.has_arrived(self.unit, hex)
    }
}

/// Where a unit can move without disobeying its orders.
pub fn permitted_reach(overview: &BattleOverview, unit: &Unit) -> Reach {
    let reach = Reach::of(overview.view, unit);
    if !has_orders(overview, unit) {
        return reach;
    }
    let allowed = AllowedStops::of(overview, unit);
    reach.limited_to(|hex| allowed.contains(hex))
}

/// Whether the unit's orders still ask something of it.
pub fn has_orders(overview: &BattleOverview, unit: &Unit) -> bool {
    Directive::of(overview, unit).is_some()
}

//! What it is worth to a unit to end its turn on a hex.

use super::directives::{Directive, DirectiveKind};
use super::{goals, transport};
use crate::ai::analysis::danger::Danger;
use crate::ai::analysis::distances::GoalRoute;
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::TacticalRole;
use crate::ai::analysis::weights;
use crate::content::schema::{Class, Domain, Feature, Ground, Layer, Stance};
use crate::game::Unit;
use crate::game::rules::classic::movement;
use crate::grid::Hex;

pub struct HexAppraiser<'a> {
    overview: &'a BattleOverview<'a>,
    unit: &'a Unit,
    role: TacticalRole,
    here: Hex,
    route: Option<GoalRoute>,
    exits: Vec<Hex>,
    /// It has orders to attack, or has yet to get where its orders send it.
    is_under_way: bool,
    /// The hexes of the enemies that a gun could fire at.
    targets: Vec<Hex>,
    pub danger: Danger<'a>,
}

impl<'a> HexAppraiser<'a> {
    pub fn new(overview: &'a BattleOverview, unit: &'a Unit, here: Hex, route: Option<GoalRoute>) -> Self {
        let role = TacticalRole::of(unit);
        let enemies = if role == TacticalRole::Gun { &overview.enemies[..] } else { &[] };
        let targets = enemies.iter().filter(|&&(enemy, hex)| {
            hex.distance(here) <= weights::CHASE_DISTANCE
                && enemy.domain() == Domain::Land
                && overview.would_attack(unit, enemy)
        });
        Self {
            overview,
            unit,
            role,
            here,
            route,
            exits: goals::exits(overview, unit).into_iter().map(|(hex, _)| hex).collect(),
            is_under_way: Directive::of(overview, unit)
                .is_some_and(|it| it.kind == DirectiveKind::Attack || !it.has_arrived(unit, here)),
            targets: targets.map(|&(_, hex)| hex).collect(),
            danger: Danger::around(overview, unit, here),
        }
    }

    /// `riding` is whether the unit would arrive in its own transport.
    pub fn worth(&self, hex: Hex, riding: bool) -> f64 {
        let view = self.overview.view;
        let unit = self.unit;
        if self.exits.contains(&hex) {
            // A unit that has been pushed on to its exit must leave the hex and enter it again.
            return if hex == self.here { -weights::EXIT } else { weights::EXIT };
        }

        let form = match &unit.transport {
            Some(transport) if riding && unit.embarked.is_none() => transport,
            _ => unit.stats(),
        };
        let mut worth = self.progress(hex) - f64::from(hex != self.here) * weights::MOVE_COST;
        let mut cover = 0;
        if unit.domain() == Domain::Land {
            let terrain = view.terrain(hex);
            let rules = view.rules();
            let entrenchment = if hex == self.here { unit.entrenchment.level } else { 0 };
            let cap = rules.class(unit.kind.class).entrenchment_cap.unwrap_or(u8::MAX);
            // Tanks are for counter-attacks, so entrenchment should not keep them in place.
            let valued_levels =
                if unit.kind.is(Class::Tank) { 0 } else { entrenchment.max(terrain.entrenchment).min(cap) };
            worth += self.overview.stance_weights.trench * f64::from(valued_levels) + self.place(hex, form.class);
            cover = i32::from(entrenchment);

            if terrain.has(Feature::River) && view.weather.ground != Ground::Frozen {
                let bridging = match &self.route {
                    Some(route) if self.role == TacticalRole::Bridger => bridge_worth(self.overview, unit, route, hex),
                    _ => 0.0,
                };
                worth += bridging - weights::IN_RIVER;
                cover -= i32::from(rules.modifiers.river);
            }
        }

        // A unit that cannot capture an objective would block it for those that can.
        let blocks = unit.layer() == Layer::Surface && !view.rules().class(form.class).captures;
        if blocks && view.owner(hex) != Some(unit.side) && self.overview.is_objective(hex) {
            worth -= weights::OBJECTIVE;
        }
        worth + self.role_worth(hex) - self.danger.at(hex, form, cover)
    }

    /// The worth of getting nearer to the goal.
    fn progress(&self, hex: Hex) -> f64 {
        let Some(route) = &self.route else { return 0.0 };
        let unit = self.unit;

        // Guns and warships need only come within range of a place that their side does not own.
        let is_hostile_goal = || self.overview.view.owner(route.goal) != Some(unit.side) && self.exits.is_empty();
        let near_enough = match self.role {
            TacticalRole::Gun | TacticalRole::Flak if is_hostile_goal() => u32::from(unit.kind.range).max(2),
            TacticalRole::Warship if is_hostile_goal() => unit.kind.range.into(),
            _ => 0,
        };
        let gained = f64::from(route.length.max(near_enough)) - f64::from(route.remaining(hex).max(near_enough));

        let riding_speed = match &unit.transport {
            Some(transport) if unit.embarked.is_none() => transport.movement / 2,
            _ => 0,
        };
        let speed = unit.stats().movement.max(riding_speed).max(2);

        // Ships, aircraft and units with somewhere to be have no trenches to stay in, so they hurry even in defence.
        let hurries = unit.domain() != Domain::Land || !self.exits.is_empty() || self.is_under_way;
        let stance = if hurries { Stance::Attack } else { self.overview.stance };
        weights::StanceWeights::of(stance).progress * gained / f64::from(speed)
    }

    /// The worth of taking or holding the place on a hex.
    fn place(&self, hex: Hex, class: Class) -> f64 {
        let overview = self.overview;
        let view = self.overview.view;
        let Some(place) = view.places.get(&hex) else { return 0.0 };
        let objective = overview.is_objective(hex);
        if place.side() == Some(overview.side) {
            let needed = objective && self.exits.is_empty() && overview.friends_on(hex, self.unit).next().is_none();
            return match self.role {
                _ if !needed => 0.0,
                TacticalRole::Rear => 0.0,
                role if !role.is_line() => {
                    f64::from(hex == self.here) * overview.stance_weights.quiet_garrison * weights::GUN_GARRISON_SHARE
                }
                _ if overview.is_threatened(hex) => overview.stance_weights.garrison,
                _ => overview.stance_weights.quiet_garrison,
            };
        }
        if !view.rules().class(class).captures || self.role == TacticalRole::Rear {
            return 0.0;
        }
        if overview.stands_on_untaken(self.unit, hex) {
            return -weights::OBJECTIVE;
        }
        let award = if place.taken_by[overview.side] { 0.0 } else { f64::from(place.award.0) };
        let airfield = f64::from(view.terrain(hex).has(Feature::Airfield)) * weights::AIRFIELD;
        let prize = award * weights::AWARD + airfield + f64::from(objective) * weights::OBJECTIVE;
        // A place that is out of sight probably has an enemy on it.
        if view.sees(hex) { prize } else { 0.0 }
    }

    /// The cost to a gun of being ahead of the line where enemies are known or likely to be.
    fn unescorted_cost(&self, hex: Hex) -> f64 {
        let (overview, Some(route)) = (self.overview, &self.route) else { return 0.0 };
        let hostile = overview.view.owner(route.goal) == Some(overview.side.enemy())
            && route.goal.distance(hex) <= weights::THREAT_DISTANCE;
        let exposed = hostile || self.danger.clearance(hex).is_some_and(|gap| gap <= weights::THREAT_DISTANCE);
        let leads =
            |near: Hex| route.remaining(near) < route.remaining(hex).max(1) && overview.has_line_on(near, self.unit);
        f64::from(exposed && !hex.within(weights::ESCORT_REACH).any(leads)) * weights::UNESCORTED
    }

    /// The worth of a hex for what the unit's role is meant to do.
    fn role_worth(&self, hex: Hex) -> f64 {
        let overview = self.overview;
        let unit = self.unit;
        let supports = || f64::from(hex.neighbours().into_iter().any(|next| overview.has_line_on(next, unit)));
        match self.role {
            TacticalRole::Gun => {
                let bears = self.targets.iter().any(|mark| mark.distance(hex) <= u32::from(unit.kind.range).max(1));
                f64::from(bears) * weights::IN_RANGE + supports() * weights::IN_SUPPORT - self.unescorted_cost(hex)
            }
            TacticalRole::Flak => supports() * weights::IN_SUPPORT - self.unescorted_cost(hex),
            TacticalRole::Passenger => {
                self.route.as_ref().map_or(0.0, |route| transport::beach_worth(overview, unit, route, hex))
            }
            TacticalRole::Warship => {
                let view = overview.view;
                let inshore = view.size().around(hex).any(|next| !movement::can_stand(view, &unit.kind, next));
                -f64::from(inshore) * weights::IN_THE_WAY
            }
            TacticalRole::Rear if self.exits.is_empty() => {
                let near = self.danger.clearance(hex).map_or(0, |gap| weights::SAFE_DISTANCE.saturating_sub(gap));
                // A carrier stays under an aircraft that has come to refuel.
                let overhead = overview.view.stack(hex, Layer::Air).any(|wing| wing.side == unit.side);
                let tending = unit.kind.is(Class::Carrier) && hex == self.here && overhead;
                f64::from(tending) * weights::FUEL_SHORT - weights::EXPOSURE * f64::from(near)
            }
            _ => 0.0,
        }
    }
}

/// The worth of a bridging unit standing on a river hex, for the vehicles that wait to cross.
pub fn bridge_worth(overview: &BattleOverview, unit: &Unit, route: &GoalRoute, hex: Hex) -> f64 {
    let view = overview.view;
    if view.board.has_road(hex) || route.remaining(hex) > route.length {
        return 0.0;
    }
    let behind = hex.within(weights::BRIDGE_REACH).filter(|&near| {
        let drives = |friend: &Unit| friend.domain() == Domain::Land && friend.capacity().fuel > 0;
        overview.friends_on(near, unit).any(drives) && route.remaining(near) > route.remaining(hex) + 1
    });
    weights::BRIDGE * behind.take(weights::BRIDGE_QUEUE).count() as f64
}

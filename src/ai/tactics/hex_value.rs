//! What it is worth to a unit to end its turn on a hex.

use super::{goals, transport};
use crate::ai::analysis::danger::Danger;
use crate::ai::analysis::distances::GoalRoute;
use crate::ai::analysis::role::TacticalRole;
use crate::ai::analysis::situation::Situation;
use crate::ai::analysis::weights;
use crate::content::schema::{Class, Domain, Feature, Ground, Layer, Stance};
use crate::game::Unit;
use crate::game::rules::classic::movement;
use crate::grid::Hex;

pub struct HexAppraiser<'a> {
    situation: &'a Situation<'a>,
    unit: &'a Unit,
    role: TacticalRole,
    here: Hex,
    route: Option<GoalRoute>,
    exits: Vec<Hex>,
    /// Where a gun's possible targets are.
    targets: Vec<Hex>,
    pub danger: Danger<'a>,
}

impl<'a> HexAppraiser<'a> {
    pub fn new(situation: &'a Situation, unit: &'a Unit, here: Hex, route: Option<GoalRoute>) -> Self {
        let role = TacticalRole::of(unit);
        let enemies = if role == TacticalRole::Gun { &situation.enemies[..] } else { &[] };
        let targets = enemies.iter().filter(|&&(enemy, hex)| {
            hex.distance(here) <= weights::CHASE_DISTANCE
                && enemy.domain() == Domain::Land
                && situation.would_attack(unit, enemy)
        });
        Self {
            situation,
            unit,
            role,
            here,
            route,
            exits: goals::exits(situation, unit).into_iter().map(|(hex, _)| hex).collect(),
            targets: targets.map(|&(_, hex)| hex).collect(),
            danger: Danger::around(situation, unit, here),
        }
    }

    /// `riding` is whether it would get there aboard its own transport.
    pub fn worth(&self, hex: Hex, riding: bool) -> f64 {
        let view = self.situation.view;
        let unit = self.unit;
        // A unit that has been driven on to its exit must leave it and enter again.
        if self.exits.contains(&hex) {
            return if hex == self.here { -weights::EXIT } else { weights::EXIT };
        }
        let form = unit.transport.as_ref().filter(|_| riding && unit.embarked.is_none()).unwrap_or(unit.stats());
        let mut worth = self.progress(hex) - f64::from(hex != self.here) * weights::MOVE_COST;
        let mut cover = 0;
        if unit.domain() == Domain::Land {
            let terrain = view.terrain(hex);
            let rules = view.rules();
            let dug = if hex == self.here { unit.entrenchment.level } else { 0 };
            let cap = rules.class(unit.kind.class).entrenchment_cap.unwrap_or(u8::MAX);
            // Armour is for counter-attacks, and does not cling to its scrapes.
            let sticks = if unit.kind.is(Class::Tank) { 0 } else { dug.max(terrain.entrenchment).min(cap) };
            worth += self.situation.stance_weights.trench * f64::from(sticks) + self.place(hex, form.class);
            cover = i32::from(dug);
            if terrain.has(Feature::River) && view.weather.ground != Ground::Frozen {
                let route = self.route.as_ref().filter(|_| self.role == TacticalRole::Bridger);
                worth += route.map_or(0.0, |route| bridge_worth(self.situation, unit, route, hex)) - weights::IN_RIVER;
                cover -= i32::from(rules.modifiers.river);
            }
        }
        let blocks = unit.layer() == Layer::Surface && !view.rules().class(form.class).captures;
        if blocks && view.owner(hex) != Some(unit.side) && self.situation.is_objective(hex) {
            worth -= weights::OBJECTIVE;
        }
        worth + self.role_worth(hex) - self.danger.at(hex, form, cover)
    }

    fn progress(&self, hex: Hex) -> f64 {
        let Some(route) = &self.route else { return 0.0 };
        let unit = self.unit;
        let stance_weights = self.situation.stance_weights;
        // Guns stop at their range from an enemy's place, and nobody crowds a friend's.
        let theirs = || self.situation.view.owner(route.goal) != Some(unit.side) && self.exits.is_empty();
        let near_enough = match self.role {
            TacticalRole::Gun | TacticalRole::Flak if theirs() => u32::from(unit.kind.range).max(2),
            TacticalRole::Warship if theirs() => unit.kind.range.into(),
            _ => 0,
        };
        let left = |hex: Hex| route.remaining(hex).max(near_enough);
        let ride = unit.transport.as_ref().filter(|_| unit.embarked.is_none()).map_or(0, |it| it.movement / 2);
        let pace = unit.stats().movement.max(ride).max(2);
        // A defender's ships, aircraft and fugitives have no trenches to weigh against haste.
        let eager =
            self.situation.stance == Stance::Defend && (unit.domain() != Domain::Land || !self.exits.is_empty());
        let weight = if eager { weights::StanceWeights::of(Stance::Attack).progress } else { stance_weights.progress };
        weight * (f64::from(route.length.max(near_enough)) - f64::from(left(hex))) / f64::from(pace)
    }

    /// Taking or holding the place on a hex.
    fn place(&self, hex: Hex, class: Class) -> f64 {
        let situation = self.situation;
        let view = self.situation.view;
        let Some(place) = view.places.get(&hex) else { return 0.0 };
        let objective = situation.is_objective(hex);
        if place.side() == Some(situation.side) {
            let needed = objective && self.exits.is_empty() && situation.friends_on(hex, self.unit).next().is_none();
            return match self.role {
                _ if !needed => 0.0,
                TacticalRole::Rear => 0.0,
                role if !role.is_line() => {
                    f64::from(hex == self.here) * situation.stance_weights.quiet_garrison * weights::GUN_GARRISON_SHARE
                }
                _ if situation.is_threatened(hex) => situation.stance_weights.garrison,
                _ => situation.stance_weights.quiet_garrison,
            };
        }
        if !view.rules().class(class).captures || self.role == TacticalRole::Rear {
            return 0.0;
        }
        if situation.stands_on_untaken(self.unit, hex) {
            return -weights::OBJECTIVE;
        }
        let award = if place.taken_by[situation.side] { 0.0 } else { f64::from(place.award.0) };
        let airfield = f64::from(view.terrain(hex).has(Feature::Airfield)) * weights::AIRFIELD;
        let prize = award * weights::AWARD + airfield + f64::from(objective) * weights::OBJECTIVE;
        // A place out of sight is more likely held than not.
        if view.sees(hex) { prize } else { 0.0 }
    }

    /// The cost to a gun of leading the advance, where enemies are known or to be expected.
    fn unescorted_cost(&self, hex: Hex) -> f64 {
        let (situation, Some(route)) = (self.situation, &self.route) else { return 0.0 };
        let hostile = situation.view.owner(route.goal) == Some(situation.side.enemy())
            && route.goal.distance(hex) <= weights::THREAT_DISTANCE;
        let exposed = hostile || self.danger.clearance(hex).is_some_and(|gap| gap <= weights::THREAT_DISTANCE);
        let leads =
            |near: Hex| route.remaining(near) < route.remaining(hex).max(1) && situation.has_line_on(near, self.unit);
        f64::from(exposed && !hex.within(weights::ESCORT_REACH).any(leads)) * weights::UNESCORTED
    }

    /// Being where its role wants it.
    fn role_worth(&self, hex: Hex) -> f64 {
        let situation = self.situation;
        let unit = self.unit;
        let supports = || f64::from(hex.neighbours().into_iter().any(|next| situation.has_line_on(next, unit)));
        match self.role {
            TacticalRole::Gun => {
                let bears = self.targets.iter().any(|mark| mark.distance(hex) <= u32::from(unit.kind.range).max(1));
                f64::from(bears) * weights::IN_RANGE + supports() * weights::IN_SUPPORT - self.unescorted_cost(hex)
            }
            TacticalRole::Flak => supports() * weights::IN_SUPPORT - self.unescorted_cost(hex),
            TacticalRole::Passenger => {
                self.route.as_ref().map_or(0.0, |route| transport::beach_worth(situation, unit, route, hex))
            }
            TacticalRole::Warship => {
                let view = situation.view;
                let inshore = view.size().around(hex).any(|next| !movement::can_stand(view, &unit.kind, next));
                -f64::from(inshore) * weights::IN_THE_WAY
            }
            TacticalRole::Rear if self.exits.is_empty() => {
                let near = self.danger.clearance(hex).map_or(0, |gap| weights::SAFE_DISTANCE.saturating_sub(gap));
                // A carrier does not sail from under an aircraft that has come to refuel.
                let overhead = situation.view.stack(hex, Layer::Air).any(|wing| wing.side == unit.side);
                let tending = unit.kind.is(Class::Carrier) && hex == self.here && overhead;
                f64::from(tending) * weights::FUEL_SHORT - weights::EXPOSURE * f64::from(near)
            }
            _ => 0.0,
        }
    }
}

/// Holding a river hex open for the vehicles behind.
pub fn bridge_worth(situation: &Situation, unit: &Unit, route: &GoalRoute, hex: Hex) -> f64 {
    let view = situation.view;
    if view.scenario.map.has_road(hex) || route.remaining(hex) > route.length {
        return 0.0;
    }
    let behind = hex.within(weights::BRIDGE_REACH).filter(|&near| {
        let drives = |friend: &Unit| friend.domain() == Domain::Land && friend.capacity().fuel > 0;
        situation.friends_on(near, unit).any(drives) && route.remaining(near) > route.remaining(hex) + 1
    });
    weights::BRIDGE * behind.take(weights::BRIDGE_QUEUE).count() as f64
}

//! Where an aircraft goes when it has nothing to attack.

use super::refit;
use super::sector::{Sector, SectorUnit};
use crate::ai::analysis::distances::{GoalRoute, RouteMode};
use crate::ai::tactics::{air, goals};
use crate::content::schema::{Feature, Stance};
use crate::game::Strength;
use crate::grid::Hex;

/// Home if it must, and otherwise over the foremost troops.
pub fn idle_route(sector: &Sector, friend: &SectorUnit) -> Option<GoalRoute> {
    let situation = sector.situation;
    let unit = friend.unit;
    let foremost = || {
        let troops = sector.friends.iter().filter(|it| it.is_front_line());
        let (_, hex) = troops
            .map(|it| (2 * sector.plan.distance_to_front(it.hex) + it.hex.distance(friend.hex) / 2, it.hex))
            .min()?;
        goals::best_route(situation, RouteMode::Flying, friend.hex, vec![(hex, 0)])
    };
    // With no troops to cover, it goes for those whom the victory terms name.
    let hunts = situation.stance == Stance::Attack
        && !situation.victory_units().is_empty()
        && !sector.friends.iter().any(SectorUnit::holds_line);
    air::route_to_base(situation, unit, friend.hex)
        .or_else(|| (!hunts).then(foremost)?)
        .or_else(|| air::aircraft_route(situation, unit, friend.hex))
}

/// Being on an airfield, where its losses can be made good next turn.
pub fn repair_worth(sector: &Sector, friend: &SectorUnit, hex: Hex) -> f64 {
    let lost = f64::from(Strength::FULL.points()) - friend.profile.strength;
    let mends = lost >= 3.0 && sector.view.owns(sector.situation.side, hex, Feature::Airfield);
    if mends && refit::can_refit(sector, friend) { sector.harm(&friend.profile, lost, 0.0) / 2.0 } else { 0.0 }
}

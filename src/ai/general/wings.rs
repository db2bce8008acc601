//! Where an aircraft goes when it has nothing to attack.

use super::field::{Field, Friend};
use super::refit;
use crate::ai::atlas::{Travel, Way};
use crate::ai::greedy::{air, goals};
use crate::content::schema::{Feature, Stance};
use crate::game::Toe;
use crate::grid::Hex;

/// Home if it must, and otherwise over the foremost troops.
pub fn way(field: &Field, friend: &Friend) -> Option<Way> {
    let (situation, unit) = (field.situation, friend.unit);
    let foremost = || {
        let troops = field.friends.iter().filter(|it| it.leads());
        let (_, hex) = troops.map(|it| (2 * field.plan.gap(it.hex) + it.hex.distance(friend.hex) / 2, it.hex)).min()?;
        goals::nearest(situation, Travel::Flying, friend.hex, vec![(hex, 0)])
    };
    // With no troops to cover, it goes for those whom the victory terms name.
    let hunts = situation.stance == Stance::Attack
        && !situation.named().is_empty()
        && !field.friends.iter().any(Friend::holds_line);
    air::way_home(situation, unit, friend.hex)
        .or_else(|| (!hunts).then(foremost)?)
        .or_else(|| air::way(situation, unit, friend.hex))
}

/// Being on an airfield, where its losses can be made good next turn.
pub fn workshop(field: &Field, friend: &Friend, hex: Hex) -> f64 {
    let lost = f64::from(Toe::FULL.points()) - friend.arms.strength;
    let mends = lost >= 3.0 && field.view.owns(field.situation.side, hex, Feature::Airfield);
    if mends && refit::can_mend(field, friend) { field.harm(&friend.arms, lost, 0.0) / 2.0 } else { 0.0 }
}

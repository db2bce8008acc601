//! What a land unit gains from where it stands among the units and places around it, beyond the next fight.

use super::hex_score::{FRONT_DISTANCE, TYPICAL_WORTH};
use super::quick_combat::CombatProfile;
use super::sector::{Sector, SectorEnemy, SectorUnit};
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::grid::Hex;

/// Units count towards the odds around a unit up to this distance, the nearer the more.
const ODDS_DISTANCE: f64 = 8.0;
/// The share of the forces around it that a side usually has, since it does not see all of the enemy's.
const USUAL_SHARE: f64 = 0.7;
/// No more enemies in sight than this count.
const MAX_WATCHED: usize = 3;
/// A damaged unit gains nothing by being farther from the enemy than this.
const SHELTER_DISTANCE: u32 = 5;

pub struct SurroundingsScorer<'a> {
    sector: &'a Sector<'a>,
    friend: &'a SectorUnit<'a>,
    /// The enemy's land units that it could come in sight of.
    enemies: Vec<&'a SectorEnemy<'a>>,
    /// The hexes of the friends that it could end up beside, and that are likely to stay.
    neighbours: Vec<Hex>,
    /// The places that it could take in two moves, other than objectives, each with its award.
    towns: Vec<(Hex, f64)>,
}

/// Multiplies the worth of a unit's advance, for its arm and for the odds around it.
pub fn advance_factor(sector: &Sector, friend: &SectorUnit) -> f64 {
    let weights = &sector.weights.ground;
    let arm = if friend.role == TacticalRole::Gun { weights.guns_advance.share() } else { 1.0 };
    let force = |hex: Hex, profile: &CombatProfile| {
        let nearness = (1.0 - f64::from(hex.distance(friend.hex)) / ODDS_DISTANCE).max(0.0);
        f64::from(profile.on_land()) * profile.worth * profile.strength * nearness
    };
    let own: f64 = sector.friends.iter().map(|it| force(it.hex, &it.profile)).sum();
    let theirs: f64 = sector.enemies.iter().map(|it| it.certainty * force(it.hex, &it.profile)).sum();
    let share = if theirs > 0.0 { own / (own + theirs) } else { USUAL_SHARE };
    arm * libm::exp(weights.local_odds.share() * (share - USUAL_SHARE))
}

impl<'a> SurroundingsScorer<'a> {
    pub fn of(sector: &'a Sector<'a>, friend: &'a SectorUnit<'a>) -> Self {
        let mut scorer = Self { sector, friend, enemies: Vec::new(), neighbours: Vec::new(), towns: Vec::new() };
        if !friend.profile.on_land() || friend.role == TacticalRole::Rear {
            return scorer;
        }
        let kind = &friend.unit.kind;
        let is_within =
            |hex: Hex, margin: u8| hex.distance(friend.hex) <= u32::from(speed(friend.unit)) + u32::from(margin);
        scorer.enemies =
            sector.enemies.iter().filter(|it| it.profile.on_land() && is_within(it.hex, kind.spotting)).collect();
        for other in &sector.friends {
            let stays = other.role == TacticalRole::Gun || (other.holds_line() && other.is_settled());
            if stays && other.unit.id != friend.unit.id && is_within(other.hex, 1) {
                scorer.neighbours.push(other.hex);
            }
        }

        if !friend.profile.captures {
            return scorer;
        }
        let side = sector.overview.side;
        for (&hex, place) in &sector.view.places {
            let has_award = !place.objective && place.side() != Some(side) && !place.taken_by[side];
            if has_award && is_within(hex, kind.movement) && sector.view.enemy_troops_at(hex, side).is_none() {
                scorer.towns.push((hex, place.award.0.into()));
            }
        }
        scorer
    }

    pub fn worth(&self, hex: Hex) -> f64 {
        let Self { sector, friend, .. } = *self;
        if !friend.profile.on_land() {
            return 0.0;
        }
        let weights = &sector.weights.ground;
        let kind = &friend.unit.kind;
        let size = friend.profile.worth / TYPICAL_WORTH;
        let to_front = sector.plan.distance_to_front(hex);

        let towns = self.towns.iter().filter(|(town, _)| town.distance(hex) <= kind.movement.into());
        let mut worth = weights.towns.share() * towns.map(|&(_, award)| award).fold(0.0, f64::max);
        worth +=
            f64::from(weights.shelter) * size * friend.profile.share_lost() * f64::from(to_front.min(SHELTER_DISTANCE));
        if sector.plan.exit_roads.contains(&hex) {
            worth -= f64::from(weights.right_of_way);
        }
        if self.enemies.is_empty() {
            return worth;
        }

        let watched = self.enemies.iter().filter(|foe| foe.hex.distance(hex) <= kind.spotting.into());
        worth += f64::from(weights.watch) * watched.take(MAX_WATCHED).count() as f64;
        for foe in self.enemies.iter().filter(|foe| foe.hex.distance(hex) == 1) {
            let losses = if foe.unit.is_some() { foe.profile.worth * foe.profile.share_lost() } else { 0.0 };
            worth += f64::from(weights.contact) * size + weights.pinning.share() * losses;
        }
        if to_front < FRONT_DISTANCE {
            let beside = self.neighbours.iter().filter(|friend| friend.distance(hex) == 1).count();
            worth -= f64::from(weights.spacing) * size * beside as f64;
        }
        worth
    }
}

//! What a hex lets a unit do for next turn and for its friends: bear on a target, support, screen or scout.

use super::hex_score::FRONT_DISTANCE;
use super::quick_combat::{FightTerrain, SupportFire};
use super::sector::{Sector, SectorEnemy, SectorUnit};
use super::threat::{Threats, expected_harm};
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::content::schema::Class;
use crate::game::rules::classic::spotting;
use crate::game::rules::command;
use crate::grid::Hex;

/// It reckons with so many friends to support, the nearest first.
const MAX_SUPPORTED: usize = 8;
/// It scouts for so many, the foremost first.
const MAX_SCOUTED_FOR: usize = 16;
/// Warships so near to each other can fall on the same enemy.
const FLEET_DISTANCE: u32 = 3;

pub struct SupportScorer {
    /// Enemies, each with the distance from which it could attack them next turn, and the worth of that.
    targets: Vec<(Hex, u32, f64)>,
    /// Friends, each with the worth of standing beside it.
    supported: Vec<(Hex, f64)>,
    /// Friends of the line or of the fleet, each with how near to keep and the worth of that.
    neighbours: Vec<(Hex, u32, f64)>,
    /// Guns, each with the enemy who is nearest to getting at it.
    screens: Vec<(Hex, Hex, f64)>,
    /// The troops that it could scout for.
    troops: Vec<Hex>,
}

impl SupportScorer {
    /// `fitness` is from 0 to 1, how ready the unit is to fight on.
    pub fn of<'a>(sector: &'a Sector<'a>, friend: &'a SectorUnit<'a>, fitness: f64) -> Self {
        let near = |more: u32| {
            let others = sector.friends.iter().filter(move |it| it.unit.id != friend.unit.id);
            others.filter(move |it| it.hex.distance(friend.hex) <= u32::from(speed(friend.unit)) + more)
        };
        let scouts = matches!(friend.role, TacticalRole::Scout | TacticalRole::Fighter | TacticalRole::Bomber);
        let troops =
            near(FRONT_DISTANCE + 1).filter(|it| scouts && it.is_front_line() && it.role != TacticalRole::Scout);
        let mut troops: Vec<Hex> = troops.map(|it| it.hex).collect();
        troops.sort_by_key(|&hex| sector.plan.distance_to_front(hex));
        troops.truncate(MAX_SCOUTED_FOR);
        let screens = near(1).filter(|it| friend.holds_line() && it.role == TacticalRole::Gun).filter_map(|gun| {
            let raiders = sector.enemies.iter().filter(|foe| foe.profile.on_land() && foe.profile.captures);
            let (_, raider) =
                raiders.map(|foe| (foe.hex.distance(gun.hex), foe.hex)).min().filter(|it| it.0 <= FRONT_DISTANCE)?;
            Some((gun.hex, raider, f64::from(sector.weights.ground.screen) * fitness))
        });
        let mut supported: Vec<&SectorUnit> = near(1).filter(|it| can_support(friend, it)).collect();
        supported.sort_by_key(|it| it.hex.distance(friend.hex));
        let supported = supported.into_iter().take(MAX_SUPPORTED).map(|supported_unit| {
            let weights = &sector.weights.ground;
            let exposed = sector.plan.distance_to_front(supported_unit.hex) <= FRONT_DISTANCE;
            let relief = Threats::to(sector, supported_unit).danger_removed_by(friend) * weights.support.share();
            (
                supported_unit.hex,
                relief + f64::from(exposed && friend.role != TacticalRole::Fighter) * f64::from(weights.company),
            )
        });
        // Neighbours join in the defence against an assault.
        let assailable = friend.holds_line() && command::is_on(sector.view);
        let neighbours = near(1)
            .filter(|it| assailable && it.holds_line() && sector.plan.distance_to_front(it.hex) <= FRONT_DISTANCE);
        let neighbours = neighbours.map(|it| {
            let weights = &sector.weights.ground;
            (it.hex, f64::from(if sector.situation.is_objective(it.hex) { weights.picket } else { weights.shoulder }))
        });
        let consorts = near(FLEET_DISTANCE).filter(|it| {
            friend.role == TacticalRole::Warship && it.role == TacticalRole::Warship && speed(it.unit) > 0
        });
        Self {
            neighbours: neighbours
                .map(|(hex, worth)| (hex, 1, worth))
                .chain(consorts.map(|it| (it.hex, FLEET_DISTANCE, sector.weights.sea.consort.into())))
                .collect(),
            targets: sector.enemies.iter().filter_map(|foe| next_turn_target(sector, friend, foe, fitness)).collect(),
            supported: supported.collect(),
            screens: screens.collect(),
            troops,
        }
    }

    /// `riding` is whether it would arrive mounted, and so give no support.
    pub fn worth(&self, hex: Hex, riding: bool) -> f64 {
        let shots = self.targets.iter().filter(|&&(mark, reach, _)| mark.distance(hex) <= reach).map(|it| it.2);
        let supported = self
            .supported
            .iter()
            .filter(|(supported_unit, _)| !riding && supported_unit.distance(hex) <= 1)
            .map(|it| it.1);
        let screens = self.screens.iter().filter(|&&(gun, raider, _)| {
            !riding && gun.distance(hex) == 1 && raider.distance(hex) < raider.distance(gun)
        });
        let neighbours = self.neighbours.iter().filter(|&&(comrade, near, _)| !riding && comrade.distance(hex) <= near);
        let neighbours = neighbours.map(|it| it.2).fold(0.0, f64::max);
        shots.fold(0.0, f64::max) + neighbours + supported.sum::<f64>() + screens.map(|it| it.2).fold(0.0, f64::max)
    }

    /// What a scout or an aircraft would show of the country before the army.
    pub fn scouting(&self, sector: &Sector, friend: &SectorUnit, hex: Hex) -> f64 {
        let view = sector.view;
        let plan = sector.plan;
        let Some((gap, from)) = self.troops.iter().map(|&it| (it.distance(hex), it)).min() else { return 0.0 };
        if hex == friend.hex
            || gap > FRONT_DISTANCE + 1
            || plan.distance_to_front(hex) > plan.distance_to_front(from) + 1
        {
            return 0.0;
        }
        let in_sight = view.size().within(hex, spotting::range(view, friend.unit).into());
        let shown = in_sight.filter(|&near| !view.sees(near)).count();
        shown as f64 * plan.hostility(hex) * sector.weights.ground.scouting.share()
    }
}

/// Whether one unit's support fire could be of use to another.
fn can_support(supporter: &SectorUnit, supported_unit: &SectorUnit) -> bool {
    match supporter.role {
        TacticalRole::Gun => supported_unit.holds_line() || supported_unit.role == TacticalRole::Gun,
        TacticalRole::Flak => supporter.profile.kind.is(Class::AirDefence) && supported_unit.profile.on_land(),
        TacticalRole::Fighter => {
            supported_unit.role == TacticalRole::Bomber
                || (supported_unit.role == TacticalRole::Gun && supported_unit.is_settled())
        }
        _ => false,
    }
}

fn next_turn_target(sector: &Sector, friend: &SectorUnit, foe: &SectorEnemy, fitness: f64) -> Option<(Hex, u32, f64)> {
    let profile = &friend.profile;
    let weights = &sector.weights.ground;
    let range = friend.profile.range(&foe.profile);
    let reach = range + if profile.fires_first { 0 } else { u32::from(profile.kind.movement) * 3 / 4 };
    let within = foe.hex.distance(friend.hex) <= reach + u32::from(speed(friend.unit));
    let in_its_element =
        if profile.afloat() { !foe.profile.flies() } else { profile.on_land() && foe.profile.on_land() };
    if !(within && in_its_element && profile.would_attack(&foe.profile)) {
        return None;
    }
    let result = profile.attack_result(
        sector.rules,
        &foe.profile,
        FightTerrain::of(sector.view, foe.hex),
        range,
        SupportFire::default(),
    );
    let gain = expected_harm(sector, &foe.profile, result) - sector.harm(profile, result.taken, 0.0);
    let share = if profile.fires_first { weights.bearing.share() } else { weights.poise.share() * fitness };
    (gain > 0.0).then_some((foe.hex, reach, gain * foe.certainty * share))
}

//! What a hex lets a unit do for next turn and for its friends: bear on a target, support, screen or scout.

use super::arms::{Barrage, Site};
use super::field::{Field, Foe, Friend};
use super::footing::FRONT;
use super::threat::{Threats, spoils};
use crate::ai::greedy::role::{Role, pace};
use crate::content::schema::Class;
use crate::game::classic::spotting;
use crate::game::command;
use crate::grid::Hex;

/// It reckons with so many friends to support, the nearest first.
const WARDS: usize = 8;
/// It scouts for so many, the foremost first.
const TROOPS: usize = 16;
/// Warships so near to each other can fall on the same enemy.
const CONSORT: u32 = 3;

pub struct Station {
    /// Enemies, each with the distance from which it could attack them next turn, and the worth of that.
    marks: Vec<(Hex, u32, f64)>,
    /// Friends, each with the worth of standing beside it.
    wards: Vec<(Hex, f64)>,
    /// Friends of the line or of the fleet, each with how near to keep and the worth of that.
    comrades: Vec<(Hex, u32, f64)>,
    /// Guns, each with the enemy who is nearest to getting at it.
    screens: Vec<(Hex, Hex, f64)>,
    /// The troops that it could scout for.
    troops: Vec<Hex>,
}

impl Station {
    /// `fitness` is from 0 to 1, how ready the unit is to fight on.
    pub fn of<'a>(field: &'a Field<'a>, friend: &'a Friend<'a>, fitness: f64) -> Self {
        let near = |more: u32| {
            let others = field.friends.iter().filter(move |it| it.unit.id != friend.unit.id);
            others.filter(move |it| it.hex.distance(friend.hex) <= u32::from(pace(friend.unit)) + more)
        };
        let scouts = matches!(friend.role, Role::Scout | Role::Fighter | Role::Bomber);
        let troops = near(FRONT + 1).filter(|it| scouts && it.leads() && it.role != Role::Scout);
        let mut troops: Vec<Hex> = troops.map(|it| it.hex).collect();
        troops.sort_by_key(|&hex| field.plan.gap(hex));
        troops.truncate(TROOPS);
        let screens = near(1).filter(|it| friend.holds_line() && it.role == Role::Gun).filter_map(|gun| {
            let raiders = field.foes.iter().filter(|foe| foe.arms.on_land() && foe.arms.captures);
            let (_, raider) =
                raiders.map(|foe| (foe.hex.distance(gun.hex), foe.hex)).min().filter(|it| it.0 <= FRONT)?;
            Some((gun.hex, raider, f64::from(field.weights.ground.screen) * fitness))
        });
        let mut wards: Vec<&Friend> = near(1).filter(|it| shelters(friend, it)).collect();
        wards.sort_by_key(|it| it.hex.distance(friend.hex));
        let wards = wards.into_iter().take(WARDS).map(|ward| {
            let (weights, exposed) = (&field.weights.ground, field.plan.gap(ward.hex) <= FRONT);
            let relief = Threats::to(field, ward).relief(friend) * weights.support.share();
            (ward.hex, relief + f64::from(exposed && friend.role != Role::Fighter) * f64::from(weights.company))
        });
        // Neighbours join in the defence against an assault.
        let assailable = friend.holds_line() && command::is_on(field.view);
        let comrades = near(1).filter(|it| assailable && it.holds_line() && field.plan.gap(it.hex) <= FRONT);
        let comrades = comrades.map(|it| {
            let weights = &field.weights.ground;
            (it.hex, f64::from(if field.situation.is_objective(it.hex) { weights.picket } else { weights.shoulder }))
        });
        let consorts =
            near(CONSORT).filter(|it| friend.role == Role::Warship && it.role == Role::Warship && pace(it.unit) > 0);
        Self {
            comrades: comrades
                .map(|(hex, worth)| (hex, 1, worth))
                .chain(consorts.map(|it| (it.hex, CONSORT, field.weights.sea.consort.into())))
                .collect(),
            marks: field.foes.iter().filter_map(|foe| mark(field, friend, foe, fitness)).collect(),
            wards: wards.collect(),
            screens: screens.collect(),
            troops,
        }
    }

    /// `riding` is whether it would arrive mounted, and so give no support.
    pub fn worth(&self, hex: Hex, riding: bool) -> f64 {
        let shots = self.marks.iter().filter(|&&(mark, reach, _)| mark.distance(hex) <= reach).map(|it| it.2);
        let wards = self.wards.iter().filter(|(ward, _)| !riding && ward.distance(hex) <= 1).map(|it| it.1);
        let screens = self.screens.iter().filter(|&&(gun, raider, _)| {
            !riding && gun.distance(hex) == 1 && raider.distance(hex) < raider.distance(gun)
        });
        let comrades = self.comrades.iter().filter(|&&(comrade, near, _)| !riding && comrade.distance(hex) <= near);
        let comrades = comrades.map(|it| it.2).fold(0.0, f64::max);
        shots.fold(0.0, f64::max) + comrades + wards.sum::<f64>() + screens.map(|it| it.2).fold(0.0, f64::max)
    }

    /// What a scout or an aircraft would show of the country before the army.
    pub fn scouting(&self, field: &Field, friend: &Friend, hex: Hex) -> f64 {
        let (view, plan) = (field.view, field.plan);
        let Some((gap, from)) = self.troops.iter().map(|&it| (it.distance(hex), it)).min() else { return 0.0 };
        if hex == friend.hex || gap > FRONT + 1 || plan.gap(hex) > plan.gap(from) + 1 {
            return 0.0;
        }
        let in_sight = view.size().within(hex, spotting::range(view, friend.unit).into());
        let shown = in_sight.filter(|&near| !view.sees(near)).count();
        shown as f64 * plan.hostility(hex) * field.weights.ground.scouting.share()
    }
}

/// Whether one unit's support fire could be of use to another.
fn shelters(supporter: &Friend, ward: &Friend) -> bool {
    match supporter.role {
        Role::Gun => ward.holds_line() || ward.role == Role::Gun,
        Role::Flak => supporter.arms.kind.is(Class::AirDefence) && ward.arms.on_land(),
        Role::Fighter => ward.role == Role::Bomber || (ward.role == Role::Gun && ward.is_settled()),
        _ => false,
    }
}

fn mark(field: &Field, friend: &Friend, foe: &Foe, fitness: f64) -> Option<(Hex, u32, f64)> {
    let (arms, weights, range) = (&friend.arms, &field.weights.ground, friend.arms.range(&foe.arms));
    let reach = range + if arms.fires_first { 0 } else { u32::from(arms.kind.movement) * 3 / 4 };
    let within = foe.hex.distance(friend.hex) <= reach + u32::from(pace(friend.unit));
    let in_its_element = if arms.afloat() { !foe.arms.flies() } else { arms.on_land() && foe.arms.on_land() };
    if !(within && in_its_element && arms.preys_on(&foe.arms)) {
        return None;
    }
    let blow = arms.blow(field.rules, &foe.arms, Site::of(field.view, foe.hex), range, Barrage::default());
    let gain = spoils(field, &foe.arms, blow) - field.harm(arms, blow.taken, 0.0);
    let share = if arms.fires_first { weights.bearing.share() } else { weights.poise.share() * fitness };
    (gain > 0.0).then_some((foe.hex, reach, gain * foe.certainty * share))
}

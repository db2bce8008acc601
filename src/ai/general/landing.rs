//! Troops afloat in the classic rules' landing craft: which beach each makes for, and when it gets off.

use super::field::{Field, Friend};
use super::footing::Footing;
use super::reason::{Advice, Reason};
use crate::ai::atlas::{self, Travel, Way};
use crate::ai::best;
use crate::ai::greedy::goals;
use crate::ai::greedy::role::Role;
use crate::ai::greedy::situation::Situation;
use crate::content::schema::{Domain, Layer};
use crate::game::classic::movement;
use crate::game::{Order, Toe, Unit, View, logistics};
use crate::grid::{Hex, Paths};

/// It looks at the beaches that are within so many turns' sail.
const LOOKOUT: u32 = 4;
/// The movement points that a beach in sight may add to the way, or else it sails on for a better one.
const DETOUR: u32 = 12;
/// What a friend on a berth or a shore counts for while the craft is still more than a turn away.
const MAY_LEAVE: f64 = 1.0 / 3.0;
/// A gun that is put ashore beside the enemy is in this many times the trouble.
const HELPLESS: f64 = 4.0;

/// Where to lie, and the shore to step onto from there.
struct Beach {
    berth: Hex,
    shore: Hex,
    /// The movement points from there to the goal.
    march: u32,
}

/// Whether a unit is at sea and free to land where it will. Troops that must be supplied land together, by the drill.
pub fn is_afloat(view: &View, unit: &Unit) -> bool {
    unit.embarked.is_some() && unit.domain() == Domain::Sea && unit.stats().movement > 0 && !logistics::is_on(view)
}

fn passage(situation: &Situation, unit: &Unit, from: Hex, goal: Hex) -> Option<Way> {
    situation.atlas.way(situation.view, Travel::Afloat(unit.stats(), Some(&unit.kind)), from, goal)
}

/// About how long it would take to sail, land and march to a goal.
pub fn turns(situation: &Situation, unit: &Unit, from: Hex, goal: Hex) -> Option<f64> {
    Some(1.0 + f64::from(passage(situation, unit, from, goal)?.length) / f64::from(unit.stats().movement))
}

/// A passenger's order, if it has a goal.
pub fn next<'a>(field: &'a Field<'a>, friend: &'a Friend<'a>) -> Option<Advice> {
    let (situation, unit, speed) = (field.situation, friend.unit, u32::from(friend.arms.kind.movement));
    (is_afloat(field.view, unit) && goals::exits(situation, unit).is_empty()).then_some(())?;
    let way = passage(situation, unit, friend.hex, field.plan.tasks.get(&unit.id)?.goal)?;
    let offing = waters(field, friend, friend.hex, LOOKOUT * speed);
    let beach = choose(field, friend, &offing, way.goal).filter(|beach| {
        offing.cost(beach.berth).is_some_and(|sail| sail + beach.march * atlas::ASHORE <= way.length + DETOUR)
    });
    let order = match beach {
        Some(Beach { berth, shore, .. }) if berth == friend.hex => {
            Some(Order::Land { unit: unit.id, hex: shore }).filter(|order| field.view.check(order).is_ok())
        }
        Some(Beach { berth, .. }) => {
            let course = waters(field, friend, berth, (LOOKOUT + 1) * speed);
            sail(field, friend, |hex| course.cost(hex))
        }
        None => sail(field, friend, |hex| Some(way.left(hex))),
    };
    Some(Advice { order: order.unwrap_or(Order::Skip { unit: unit.id }), reason: Reason::Beach { goal: way.goal } })
}

/// The move that does most, for its danger, to lessen the movement points that are `left`.
fn sail<'a>(field: &'a Field<'a>, friend: &'a Friend<'a>, left: impl Fn(Hex) -> Option<u32>) -> Option<Order> {
    let (footing, haste) = (Footing::new(field, friend), f64::from(field.weights.landing.haste) * field.plan.urgency);
    let worth = |hex: Hex| {
        // Whole turns count, and so does being nearer within one.
        let turns = f64::from(left(hex)?) / f64::from(friend.arms.kind.movement);
        Some((-haste * turns.midpoint(turns.ceil()) - footing.danger(hex, &friend.arms, None), hex))
    };
    let (_, to) = best(footing.stops().filter_map(worth))?;
    (to != friend.hex).then_some(Order::Move { unit: friend.unit.id, to })
}

/// The beach by which it would soonest be at its goal, allowing for queues and defenders.
fn choose(field: &Field, friend: &Friend, offing: &Paths, goal: Hex) -> Option<Beach> {
    let (view, unit, weights) = (field.view, friend.unit, &field.weights.landing);
    let speed = u32::from(friend.arms.kind.movement);
    let others = field.friends.iter().filter(|it| !it.arms.flies() && it.unit.id != unit.id);
    let convoy: Vec<Hex> = others.clone().filter(|it| it.role == Role::Passenger).map(|it| it.hex).collect();
    let open =
        |&shore: &Hex| movement::can_stand(view, &unit.kind, shore) && view.enemy_troops_at(shore, unit.side).is_none();
    let beaches = offing.reached().iter().flat_map(|&berth| {
        view.size().within(berth, 1).filter(open).filter_map(move |shore| {
            Some(Beach { berth, shore, march: goals::overland(field.situation, unit, shore, vec![(goal, 0)])?.length })
        })
    });
    let turns = |&Beach { berth, shore, march }: &Beach| {
        let sail = offing.cost(berth).unwrap_or(0).div_ceil(speed);
        let ahead = convoy.iter().filter(|it| it.distance(shore) < friend.hex.distance(shore).min(speed + 2)).count();
        let taken = others.clone().filter(|it| it.hex == berth || it.hex == shore).count();
        let defenders =
            field.foes.iter().filter(|it| it.arms.on_land() && it.arms.armed && it.hex.distance(shore) <= 1);
        let fire = defenders.map(|it| it.certainty * it.arms.strength).sum::<f64>() / f64::from(Toe::FULL.points());
        weights.sail.share() * f64::from(sail)
            + weights.march.share() * f64::from(march) / f64::from(unit.kind.movement.max(2))
            + weights.queue.share() * ahead as f64
            + weights.blocked.share() * taken as f64 * if sail > 1 { MAY_LEAVE } else { 1.0 }
            + weights.opposed.share() * fire * if unit.kind.class.is_artillery() { HELPLESS } else { 1.0 }
    };
    best(beaches.map(|beach| (-turns(&beach), beach))).map(|(_, beach)| beach)
}

/// The sailing from a hex, round the enemy's ships.
fn waters(field: &Field, friend: &Friend, from: Hex, budget: u32) -> Paths {
    Paths::search(field.view.size(), &[from], budget, |step| {
        let open = field.view.enemy_at(step.to, Layer::Surface, friend.unit.side).is_none();
        // Troops who have just boarded are still in their town, which no ship could enter.
        let boarding = (step.to == friend.hex).then_some(1);
        atlas::entering(field.view, friend.arms.kind, step).filter(|_| open).or(boarding)
    })
}

//! Troops afloat in the classic rules' landing craft: which beach each makes for, and when it gets off.

use super::field::{Field, Friend};
use super::footing::Footing;
use super::reason::{Advice, Reason};
use crate::ai::greedy::goals;
use crate::ai::greedy::role::Role;
use crate::ai::{atlas, best};
use crate::content::schema::Layer;
use crate::game::classic::movement;
use crate::game::{Order, Toe, logistics};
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

/// A passenger's order, if there is a beach in the offing that leads to its goal.
pub fn next<'a>(field: &'a Field<'a>, friend: &'a Friend<'a>) -> Option<Advice> {
    let (unit, speed) = (friend.unit.id, u32::from(friend.arms.kind.movement));
    // Troops that must be supplied land together, by the usual drill.
    let free = !logistics::is_on(field.view);
    (friend.role == Role::Passenger && friend.arms.afloat() && speed > 0 && free).then_some(())?;
    let way = goals::way(field.situation, friend.unit, friend.hex)?;
    let offing = waters(field, friend, friend.hex, LOOKOUT * speed);
    let Beach { berth, shore, march } = choose(field, friend, &offing, way.goal)?;
    (offing.cost(berth)? + march * atlas::ASHORE <= way.length + DETOUR).then_some(())?;

    let order = if berth == friend.hex {
        Some(Order::Land { unit, hex: shore }).filter(|order| field.view.check(order).is_ok())
    } else {
        let (footing, course) = (Footing::new(field, friend), waters(field, friend, berth, (LOOKOUT + 1) * speed));
        let haste = f64::from(field.weights.landing.haste) * field.plan.urgency;
        let worth = |hex: Hex| {
            // Whole turns count, and so does being nearer within one.
            let turns = f64::from(course.cost(hex)?) / f64::from(speed);
            Some((-haste * turns.midpoint(turns.ceil()) - footing.danger(hex, &friend.arms, None), hex))
        };
        let (_, to) = best(footing.stops().filter_map(worth))?;
        (to != friend.hex).then_some(Order::Move { unit, to })
    };
    Some(Advice { order: order.unwrap_or(Order::Skip { unit }), reason: Reason::Beach { goal: way.goal } })
}

/// The beach by which it would soonest be at its goal, allowing for queues and defenders.
fn choose(field: &Field, friend: &Friend, offing: &Paths, goal: Hex) -> Option<Beach> {
    let (view, unit, weights) = (field.view, friend.unit, &field.weights.landing);
    let speed = u32::from(friend.arms.kind.movement);
    let others = field.friends.iter().filter(|it| !it.arms.flies() && it.unit.id != unit.id);
    let convoy: Vec<Hex> = others.clone().filter(|it| it.role == Role::Passenger).map(|it| it.hex).collect();
    let open = |&shore: &Hex| {
        movement::can_stand(view, &unit.kind, shore) && view.enemy_at(shore, Layer::Surface, unit.side).is_none()
    };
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

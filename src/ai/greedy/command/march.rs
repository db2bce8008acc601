//! Where a stack ends its half-turn. It goes as one, by its formations' names where it is the whole of them.

use super::body::{self, Body};
use super::campaign::{Campaign, men_within};
use super::{checked, weights};
use crate::ai::atlas::{Travel, Way};
use crate::ai::greedy::danger::Danger;
use crate::ai::greedy::role::{Role, pace};
use crate::ai::greedy::situation::Situation;
use crate::ai::greedy::supply::{Outlook, paperwork};
use crate::ai::greedy::{best, goals, upkeep, weights as usual};
use crate::content::schema::{Domain, Feature, Ground};
use crate::game::classic::movement::Reach;
use crate::game::command::{Column, CommandOrder, Member};
use crate::game::{Order, Unit, UnitId, View};
use crate::grid::Hex;

/// The hexes that all of a body can reach together.
pub fn stops(view: &View, body: &Body) -> Vec<Hex> {
    let members: Vec<Member> = body.units.iter().map(|unit| Member::Unit(unit.id)).collect();
    Column::of(view, &members).map_or(Vec::new(), |column| column.leg(view, body.hex).destinations)
}

pub fn order(situation: &Situation, body: &Body, to: Hex) -> Option<Order> {
    if let [unit] = body.units[..] {
        return checked(situation, Order::Move { unit: unit.id, to });
    }
    let (view, units) = (situation.view, body.units.iter().map(|unit| unit.id).collect::<Vec<UnitId>>());
    let marches = |unit: &Unit| {
        unit.hex().is_some() && unit.domain() == Domain::Land && pace(unit) > 0 && view.battle_of(unit.id).is_none()
    };
    checked(situation, CommandOrder::March { members: body::members(view, &units, &marches), goal: to })
}

/// What a unit does while its stack stays where it is.
pub fn rest(situation: &Situation, unit: &Unit, here: Hex) -> Order {
    best(upkeep::offers(situation, unit, here)).map_or(Order::Skip { unit: unit.id }, |(_, order)| order)
}

fn way(situation: &Situation, campaign: &Campaign, body: &Body) -> Option<Way> {
    // Whoever travels differently from the rest is likely to be the one who needs a road.
    let leader = body.leader();
    let fussiest = body.units.iter().find(|it| it.kind.moves_as != leader.kind.moves_as).unwrap_or(&leader);
    goals::nearest(situation, Travel::Overland(&fussiest.kind), body.hex, campaign.goals())
}

/// Whether a hex is at the body's goal or nearer to it, or the body has nowhere to go.
pub fn is_on_the_way(situation: &Situation, body: &Body, hex: Hex) -> bool {
    let way = way(situation, &Campaign::of(situation, body), body);
    way.is_none_or(|way| way.goal.distance(hex) <= 1 || way.length == 0 || way.left(hex) < way.length)
}

/// The body's march, or an order for `unit` to stay. `None` if it has moved, or has no goal that it can walk to.
pub fn decide(situation: &Situation, body: &Body, unit: &Unit) -> Option<Order> {
    let (view, here, leader) = (situation.view, body.hex, body.leader());
    if !body.can_march() {
        return None;
    }
    let campaign = Campaign::of(situation, body);
    let way = way(situation, &campaign, body)?;
    let (reach, danger) = (Reach::of(view, leader), Danger::around(situation, leader, here));
    let outlook = Role::of(leader).is_line().then(|| Outlook::of(situation, leader, here).0);
    let stride = f64::from(body.units.iter().map(|it| pace(it)).min().unwrap_or(0).max(2));

    let worth = |hex: Hex| {
        let progress = (f64::from(way.length) - f64::from(way.left(hex))) / stride;
        let ambush = reach.route(view, hex).map_or(0.0, |route| danger.ambush(&route.path));
        let supply = outlook.as_ref().map_or(0.0, |outlook| outlook.worth(&reach, hex));
        weights::HASTE * progress + ground(situation, &campaign, body, hex, way.goal) + supply - ambush
    };
    let refit: f64 = body.units.iter().filter_map(|it| paperwork::rest(situation, it)).sum();
    let stay = worth(here) + refit / body.units.len() as f64 + usual::INERTIA;
    let to = best(stops(view, body).into_iter().map(|hex| (worth(hex), hex))).filter(|&(worth, _)| worth > stay);
    Some(to.and_then(|(_, to)| order(situation, body, to)).unwrap_or_else(|| rest(situation, unit, here)))
}

/// A hex's flag, cover and company, less the chance of being beaten there.
fn ground(situation: &Situation, campaign: &Campaign, body: &Body, hex: Hex, goal: Hex) -> f64 {
    let (view, leader) = (situation.view, body.leader());
    let terrain = view.terrain(hex);
    let dug = if hex == body.hex { leader.entrenchment.level } else { 0 };
    let cover = f64::from(dug.max(terrain.entrenchment));
    let is_prize = situation.is_objective(hex) && view.owner(hex) != Some(situation.side) && view.sees(hex);
    let prize = if situation.stands_on_untaken(leader, hex) { -usual::OBJECTIVE } else { usual::OBJECTIVE };
    let wades = terrain.has(Feature::River) && view.weather.ground != Ground::Frozen;

    let (with, near) = (men_within(&campaign.friends, hex, 0), men_within(&campaign.friends, hex, weights::SUPPORT));
    let defence = (campaign.men + with) * (1.0 + weights::WORKS * cover) + weights::NEARBY * (near - with);
    let threats = campaign.enemies.iter().filter(|it| it.fresh && it.hex.distance(hex) <= it.reach);
    let threat: f64 = threats.map(|it| if it.dug_in { weights::SITTING * it.men } else { it.men }).sum();
    let peril = (threat / defence.max(1.0) - weights::UNEASY) / (weights::OVERMATCHED - weights::UNEASY);
    let holds = hex == goal && view.owner(hex) == Some(situation.side) && threat > 0.0;

    // Trenches are worth as much as there is to keep out.
    (threat / defence.max(1.0)).min(1.0) * situation.temper.trench * cover
        + f64::from(is_prize && campaign.men > 0.0) * prize
        + f64::from(holds && situation.is_holding()) * weights::BEATEN
        + f64::from(with > 0.0) * weights::CLOSING_UP
        - f64::from(wades) * weights::FORD
        - weights::BEATEN * peril.clamp(0.0, 1.0)
}

//! Finding what the side must destroy: the units that its victory terms name, and the stores that it would strike.

use std::collections::BTreeSet;

use super::sector::{Sector, SectorUnit};
use crate::ai::analysis::best;
use crate::ai::analysis::distances::{GoalRoute, RouteMode};
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::ai::tactics::air;
use crate::ai::tactics::goals::{self, RankedGoal};
use crate::content::schema::{Class, Stance};
use crate::game::rules::classic::{movement, spotting};
use crate::game::rules::{strikes, victory};
use crate::game::{UnitId, View};
use crate::grid::Hex;

/// A hex that was seen this many turns ago is as well worth a look as one that never was.
const STALE_TURNS: u16 = 8;
/// A searcher considers the hexes that are up to this many moves away, and at most `MAX_SEARCH_RADIUS` hexes.
const SEARCH_MOVES: u32 = 4;
const MAX_SEARCH_RADIUS: u32 = 24;
/// What a hex is worth to a searcher if a friend of its kind is nearer to it.
const LEFT_TO_FRIEND: f64 = 0.3;
/// Stores are looked for within this distance of the enemy's places.
const STORE_DISTANCE: u32 = 2;

/// The enemies that the side's own victory terms want destroyed or damaged, while there is time.
pub fn prey(overview: &BattleOverview) -> BTreeSet<UnitId> {
    let view = overview.view;
    let mut prey = BTreeSet::new();
    for terms in overview.victory_terms_of(overview.side) {
        if terms.by_turn.is_none_or(|last| view.turn.0 <= last) {
            let tags = terms.destroy.iter().map(|test| &test.tag).chain(terms.damage.iter().map(|test| &test.tag));
            prey.extend(tags.flat_map(|tag| victory::tagged_units(view, overview.side.enemy(), tag)));
        }
    }
    for loss in &view.losses {
        prey.remove(&loss.unit);
    }
    prey
}

pub fn knows_of_a_store(view: &View) -> bool {
    let mut kinds = view.sightings().filter_map(|it| view.scenario.catalog.unit_type(it.contact.kind.as_str()));
    kinds.any(|kind| kind.is(Class::Store))
}

/// The route of a unit that has no task, if it should hunt or search.
pub fn route(sector: &Sector, friend: &SectorUnit) -> Option<GoalRoute> {
    let overview = sector.overview;
    let view = sector.view;
    let unit = friend.unit;
    let is_unarmed_aircraft = friend.role.flies() && unit.capacity().ammo == 0;
    let looks_for_stores = is_unarmed_aircraft && strikes::is_on(view) && sector.plan.intentions.store_worth > 0.0;
    let hunts = !sector.plan.prey.is_empty() && is_free_to_hunt(sector, friend);
    if !looks_for_stores && !hunts {
        return None;
    }
    if friend.role.flies() && air::route_to_base(overview, unit, friend.hex).is_some() {
        return None;
    }
    if looks_for_stores {
        return search_for_stores(sector, friend);
    }

    let sighted = view.sightings().filter(|it| sector.plan.prey.contains(&it.contact.unit));
    let located = sighted.filter(|it| it.lost.is_none() || !(it.hex_seen_empty || view.sees(it.contact.hex)));
    let targets: Vec<RankedGoal> = located.map(|it| (it.contact.hex, 0)).collect();
    if !targets.is_empty() {
        return route_to(sector, friend, targets);
    }
    if unit.kind.is(Class::Carrier) {
        return None;
    }
    search(sector, friend, |_| true)
}

/// Aircraft and ships hunt if there are no troops for them to support. Troops hunt if their side attacks.
fn is_free_to_hunt(sector: &Sector, friend: &SectorUnit) -> bool {
    let has_troops = sector.friends.iter().any(|it| it.role.is_line());
    match friend.role {
        TacticalRole::Fighter | TacticalRole::Bomber | TacticalRole::Warship => {
            !has_troops && (friend.profile.armed || friend.unit.capacity().ammo == 0)
        }
        TacticalRole::Rear => carrier_standoff(sector, friend).is_some(),
        _ => sector.overview.stance == Stance::Attack,
    }
}

/// For a carrier whose bombers are hunting, how near it comes to their prey: just near enough for them to get back.
pub fn carrier_standoff(sector: &Sector, friend: &SectorUnit) -> Option<u32> {
    if !friend.unit.kind.is(Class::Carrier) || sector.plan.prey.is_empty() {
        return None;
    }
    let aircraft = sector.friends.iter().filter(|it| it.role == TacticalRole::Bomber);
    let own = aircraft.filter(|it| sector.rules.class(it.unit.class()).carrier_based && it.unit.burns_fuel());
    own.map(|it| u32::from(speed(it.unit)).saturating_sub(1)).min()
}

fn route_to(sector: &Sector, friend: &SectorUnit, goals: Vec<RankedGoal>) -> Option<GoalRoute> {
    goals::best_route(sector.overview, RouteMode::of(friend.unit.stats()), friend.hex, goals)
}

fn search_for_stores(sector: &Sector, friend: &SectorUnit) -> Option<GoalRoute> {
    let view = sector.view;
    let places = view.places.iter().filter(|(_, place)| place.side() == Some(sector.overview.side.enemy()));
    let likely: BTreeSet<Hex> = places.flat_map(|(hex, _)| hex.within(STORE_DISTANCE)).collect();
    search(sector, friend, |hex| likely.contains(&hex))
}

/// The route to where the unit would see most, for the time that it takes, of the hexes that `is_wanted` accepts.
fn search(sector: &Sector, friend: &SectorUnit, is_wanted: impl Fn(Hex) -> bool) -> Option<GoalRoute> {
    let view = sector.view;
    let pace = u32::from(speed(friend.unit)).max(1);
    let sight = spotting::range(view, friend.unit).into();
    let staleness = |hex: Hex| {
        let age = view.last_seen(hex).map_or(STALE_TURNS, |turn| view.turn.0.saturating_sub(turn.0));
        (f64::from(age.min(STALE_TURNS)) / f64::from(STALE_TURNS)).powi(2)
    };
    let others = sector.friends.iter().filter(|it| it.role == friend.role && speed(it.unit) > 0);
    let others: Vec<Hex> = others.map(|it| it.hex).collect();

    // Every other row and column is near enough to the best.
    let near = view.size().within(friend.hex, (SEARCH_MOVES * pace).min(MAX_SEARCH_RADIUS));
    let sampled = near.filter(|hex| hex.col % 2 == 0 && hex.row % 2 == 0);
    let posts = sampled.filter(|&hex| movement::can_stand(view, friend.unit.stats(), hex)).map(|post| {
        let shown: f64 = view.size().within(post, sight).filter(|&hex| is_wanted(hex)).map(staleness).sum();
        let distance = post.distance(friend.hex);
        let share = if others.iter().any(|other| other.distance(post) < distance) { LEFT_TO_FRIEND } else { 1.0 };
        (share * shown / f64::from(1 + distance.div_ceil(pace)), post)
    });
    let (_, post) = best(posts).filter(|&(worth, _)| worth > 0.0)?;
    route_to(sector, friend, vec![(post, 0)])
}

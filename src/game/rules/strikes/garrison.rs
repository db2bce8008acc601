//! Buying and restocking the weapons that guard a place, and seeing the enemy's.

use super::arsenal::{self, Counts};
use super::casualties::shortfall;
use super::spotted_arsenal::low_rounds_of_garrison;
use super::{Arsenal, StrikesEvent, StrikesRefusal};
use crate::content::schema::{Id, Layer, WeaponDef};
use crate::game::engine::refusal::require;
use crate::game::rules::classic::purchase::check_affordable;
use crate::game::rules::logistics;
use crate::game::{Event, PaymentReason, Place, Prestige, Refusal, Side, Sim, State};
use crate::grid::Hex;

/// The weapons that the owner of a place can buy for it now.
pub fn on_sale(state: &State, hex: Hex) -> impl Iterator<Item = (&Id, &WeaponDef)> {
    let catalog = &state.scenario.catalog;
    let now = state.date.month();
    let owner = state.places.get(&hex).and_then(|place| place.owner).map(|(_, nation)| catalog.nation(nation).0);
    catalog.weapon_catalog.weapons.iter().filter(move |(_, weapon)| {
        weapon.cost.is_some()
            && owner.is_some_and(|owner| weapon.nations.is_empty() || weapon.nations.contains(owner))
            && now.is_within(weapon.from, weapon.until)
    })
}

/// How many more weapons can be bought for a place.
pub fn room(state: &State, hex: Hex) -> u32 {
    let level = state.places.get(&hex).map_or(0, |place| u32::from(place.level));
    let most = level * u32::from(state.rules().strikes.garrison_per_level);
    most.saturating_sub(state.garrison(hex).map_or(0, Arsenal::total))
}

/// The rounds that these weapons have in a full garrison.
pub fn capacity(state: &State, weapons: &Counts) -> Counts {
    arsenal::load(&state.scenario.catalog.weapon_catalog, weapons, state.rules().strikes.garrison_shots.into())
}

/// The rounds that would fill a garrison's magazines.
pub fn missing_rounds(state: &State, hex: Hex) -> Counts {
    state.garrison(hex).map_or(Counts::new(), |held| shortfall(&capacity(state, &held.weapons), &held.rounds))
}

/// The price of weapons and rounds. A part of a point is paid in full.
fn price(state: &State, weapons: &Counts, rounds: &Counts) -> Prestige {
    let weapon_catalog = &state.scenario.catalog.weapon_catalog;
    // A weapon's cost is for one, and the cost of ammunition is for a hundred rounds.
    let mut hundredths = 0;
    for (id, &count) in weapons {
        let cost = weapon_catalog.weapons.get(id).and_then(|weapon| weapon.cost).unwrap_or(0);
        hundredths += 100 * u64::from(cost) * u64::from(count);
    }
    for (id, &count) in rounds {
        let cost = weapon_catalog.ammunition.get(id).map_or(0, |ammunition| ammunition.cost);
        hundredths += u64::from(cost) * u64::from(count);
    }
    Prestige(hundredths.div_ceil(100).min(i32::MAX as u64) as u32)
}

/// The price of so many of a weapon, with their ammunition.
pub fn purchase_price(state: &State, weapon: &Id, count: u16) -> Prestige {
    let weapons = Counts::from([(weapon.clone(), count.into())]);
    price(state, &weapons, &capacity(state, &weapons))
}

pub fn restock_price(state: &State, hex: Hex) -> Prestige {
    price(state, &Counts::new(), &missing_rounds(state, hex))
}

fn own(view: &State, hex: Hex) -> Result<&Place, Refusal> {
    view.places
        .get(&hex)
        .filter(|place| place.side() == Some(view.own_side()))
        .ok_or(StrikesRefusal::NotYours(hex).into())
}

/// Pays for weapons and rounds, if they can be brought to the place.
fn deliver(view: &State, hex: Hex, weapons: Counts, rounds: Counts) -> Result<Vec<Event>, Refusal> {
    let side = view.own_side();
    let price = price(view, &weapons, &rounds);
    check_affordable(view, side, price)?;
    let cut_off = StrikesRefusal::CutOff(own(view, hex)?.name.to_string());
    require(logistics::SuppliedHexes::of(view, side).contains(hex), cut_off.into())?;
    Ok(vec![
        Event::Strikes(StrikesEvent::Garrisoned { hex, weapons, rounds }),
        Event::charged(side, price, PaymentReason::Purchase),
    ])
}

pub(super) fn buy(view: &State, hex: Hex, weapon: &Id, count: u16) -> Result<Vec<Event>, Refusal> {
    let place = own(view, hex)?;
    let room = room(view, hex);
    require(on_sale(view, hex).any(|(id, _)| id == weapon), StrikesRefusal::NotForGarrison(weapon.clone()).into())?;
    require(place.opens <= view.turn, Refusal::Locked { place: place.name.to_string(), opens: place.opens })?;
    require(view.enemies_around(hex, Layer::Surface, view.own_side()) == 0, Refusal::EnemyAdjacent(hex))?;
    require(u32::from(count) <= room, StrikesRefusal::NoRoom { place: place.name.to_string(), room }.into())?;
    let weapons = Counts::from([(weapon.clone(), count.into())]);
    let rounds = capacity(view, &weapons);
    deliver(view, hex, weapons, rounds)
}

pub(super) fn restock(view: &State, hex: Hex) -> Result<Vec<Event>, Refusal> {
    own(view, hex)?;
    let rounds = missing_rounds(view, hex);
    require(!rounds.is_empty(), StrikesRefusal::Stocked.into())?;
    deliver(view, hex, Counts::new(), rounds)
}

/// Tells each side of the garrisons in its sight that are not as it believes.
pub(super) fn report_seen_garrisons(sim: &mut Sim) {
    let mut events = Vec::new();
    for (&hex, garrison) in &sim.state.strikes.garrisons {
        let Some(side) = sim.state.owner(hex).map(Side::enemy) else { continue };
        let view = sim.view(side);
        if !view.sees(hex) {
            continue;
        }
        let rounds = low_rounds_of_garrison(view, garrison);
        let is_known = view.garrison(hex).is_some_and(|believed| {
            believed.weapons == garrison.weapons && low_rounds_of_garrison(view, believed) == rounds
        });
        if !is_known {
            let weapons = garrison.weapons.clone();
            events.push(Event::Strikes(StrikesEvent::GarrisonSighted { side, hex, weapons, rounds }));
        }
    }
    sim.emit_all(events);
}

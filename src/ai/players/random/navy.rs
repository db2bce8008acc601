//! Random orders of the navy system.

use super::sometimes;
use crate::content::schema::{Domain, Feature, Priority};
use crate::dice::Dice;
use crate::game::rules::navy::{self, Amendment, NavyOrder, ThreatResponse, TroopSelection};
use crate::game::{Order, Unit, UnitId, View};
use crate::grid::Hex;

pub const ORDERS: [(u32, super::OrderGenerator); 1] = [(100, navy_order)];

/// An order that concerns the unit: a new mission, a change to the one that it is on, or its place in the dockyard.
fn navy_order(view: &View, unit: &Unit, dice: &mut Dice) -> Option<Order> {
    let conduct = *dice.pick(&[ThreatResponse::Press, ThreatResponse::Evade, ThreatResponse::Halt])?;
    let order = match (view.mission_of(unit).map(|mission| mission.id), dice.below(12)) {
        (_, 0) => {
            let priority = *dice.pick(&[Priority::High, Priority::Normal, Priority::Low, Priority::Off])?;
            NavyOrder::Repair { ship: unit.id, priority }
        }
        (None, 1..=3) => {
            NavyOrder::Supply { fleet: fleet(view, dice), waypoints: route(view, unit, true, dice)?, conduct }
        }
        (None, _) => {
            let troops = troops(view, unit, dice);
            let fleet = fleet(view, dice);
            let apart = dice.chance(1, 4);
            NavyOrder::Transfer { troops, fleet, waypoints: route(view, unit, false, dice)?, conduct, apart }
        }
        (Some(id), 1) => NavyOrder::Cancel(id),
        (Some(id), 2..=5) => {
            let change = Amendment {
                troops: dice.chance(1, 4).then(|| troops(view, unit, dice)),
                fleet: dice.chance(1, 4).then(|| fleet(view, dice)).filter(|fleet| !fleet.is_empty()),
                waypoints: if dice.chance(1, 4) { route(view, unit, false, dice) } else { None },
                conduct: Some(conduct),
                apart: dice.chance(1, 4).then(|| dice.chance(1, 2)),
            };
            NavyOrder::Amend(id, change)
        }
        (Some(_), _) => return None,
    };
    Some(Order::Navy(order))
}

fn fleet(view: &View, dice: &mut Dice) -> Vec<UnitId> {
    let ships = view.units_on_map(view.side()).map(|(ship, _)| ship).filter(|ship| navy::is_ship(view, ship));
    let free = ships.filter(|ship| view.mission_of(ship).is_none());
    free.filter(|ship| dice.chance(1, if navy::is_transport(ship) { 2 } else { 5 })).map(|ship| ship.id).collect()
}

/// The unit's formation, or the unit and some of its neighbours.
fn troops(view: &View, unit: &Unit, dice: &mut Dice) -> Vec<TroopSelection> {
    if let Some(formation) = sometimes(unit.formation, 1, 2, dice) {
        return vec![TroopSelection::Formation(formation)];
    }
    let near = unit.hex().into_iter().flat_map(|hex| hex.within(2)).flat_map(|hex| view.units_at(hex));
    let others = near.filter(|other| other.side == unit.side && other.domain() == Domain::Land && dice.chance(1, 2));
    others.chain([unit]).map(|unit| TroopSelection::Unit(unit.id)).collect()
}

/// From the friendly port nearest to the unit, perhaps by a hex at sea, to a port or any other place.
fn route(view: &View, unit: &Unit, to_port: bool, dice: &mut Dice) -> Option<Vec<Hex>> {
    let ports: Vec<Hex> = view.places.keys().copied().filter(|&hex| view.owns(unit.side, hex, Feature::Port)).collect();
    let here = unit.hex()?;
    let assembly = ports.iter().copied().min_by_key(|port| port.distance(here))?;
    let ends = if to_port { ports } else { view.places.keys().copied().collect() };
    let destination = *dice.pick(&ends)?;
    let detour = sometimes(dice.pick(&assembly.line_to(destination)).copied(), 1, 4, dice);
    Some([Some(assembly), detour, Some(destination)].into_iter().flatten().collect())
}

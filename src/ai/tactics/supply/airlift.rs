//! Flies supply to the troops that no store can feed.

use crate::ai::analysis::overview::BattleOverview;
use crate::content::schema::Feature;
use crate::game::Order;
use crate::game::rules::logistics::{self, LogisticsOrder};
use crate::grid::Hex;

/// How many of the unfed units' hexes are tried for a drop.
const DROP_ZONES_TRIED: usize = 6;

/// Sends all the side's transport aircraft to where they feed most men, and ends any other airlift.
pub fn next_order(overview: &BattleOverview) -> Option<Order> {
    let view = overview.view;
    let side = overview.side;
    let flying: u16 = view.airlifts(side).map(|(_, aircraft)| aircraft).sum();
    let aircraft = flying + view.sides[side].air_transports;
    if !logistics::is_on(view) || aircraft == 0 {
        return None;
    }
    let destination = best_destination(overview, aircraft);
    if let Some((hex, _)) = view.airlifts(side).find(|&(hex, _)| Some(hex) != destination) {
        return overview.if_legal(LogisticsOrder::Airlift { hex, aircraft: Some(0) });
    }
    overview.if_legal(LogisticsOrder::Airlift { hex: destination?, aircraft: Some(aircraft) })
}

fn best_destination(overview: &BattleOverview, aircraft: u16) -> Option<Hex> {
    let view = overview.view;
    let network = overview.network();
    let unfed =
        overview.troops().filter(|(unit, _)| logistics::eats(view, unit) && network.ration_sources(unit).is_empty());
    let drop_zones: Vec<Hex> = unfed.map(|(_, hex)| hex).take(DROP_ZONES_TRIED).collect();
    if drop_zones.is_empty() {
        return None;
    }
    let airfields = view.places.keys().copied().filter(|&hex| view.owns(overview.side, hex, Feature::Airfield));

    let mut choices = Vec::new();
    for hex in airfields.chain(drop_zones) {
        let Ok(flight) = network.flight(hex, aircraft) else { continue };
        let units = network.airlift_customers(hex);
        let need = logistics::upkeep_at_rest(view, &units);
        if need > 0 {
            choices.push((flight.delivered().min(need), flight.recovered, need, hex));
        }
    }
    choices.into_iter().max().map(|(.., hex)| hex)
}

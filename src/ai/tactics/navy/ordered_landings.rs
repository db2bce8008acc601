//! Ships the troops that a scenario has ordered to `land` on a beach.

use super::convoys::{self, Crossing};
use crate::ai::analysis::landmasses::Landmasses;
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::tactics::directives::{Directive, DirectiveKind};
use crate::ai::tactics::goals;
use crate::content::Area;
use crate::content::schema::Feature;
use crate::game::rules::navy;
use crate::game::{Order, Unit};
use crate::grid::Hex;

/// The most hexes of a zone that are tried as the beach.
const MAX_BEACHES_TRIED: usize = 12;

/// A transfer for the first troops that have a beach to go to, and no mission yet.
pub fn next_transfer(overview: &BattleOverview) -> Option<Order> {
    let mut parties: Vec<(Area, Vec<(&Unit, Hex)>)> = Vec::new();
    for (unit, hex) in overview.troops() {
        let Some(directive) = Directive::of(overview, unit) else { continue };
        if directive.kind != DirectiveKind::Land
            || overview.view.mission_of(unit).is_some()
            || !overview.may_order(unit)
        {
            continue;
        }
        match parties.iter_mut().find(|(zone, _)| *zone == directive.area) {
            Some((_, troops)) => troops.push((unit, hex)),
            None => parties.push((directive.area, vec![(unit, hex)])),
        }
    }
    parties.iter().find_map(|(zone, troops)| transfer_to(overview, zone, troops))
}

fn transfer_to(overview: &BattleOverview, zone: &Area, troops: &[(&Unit, Hex)]) -> Option<Order> {
    let landmasses = Landmasses::of(overview)?;
    let &(leader, hex) = troops.first()?;
    let port = goals::overland_route(overview, leader, hex, goals::owned_places(overview, Feature::Port))?.goal;
    let fleet = convoys::ships_by_distance(overview, convoys::free_ships(overview, navy::is_transport), port);
    let mut beaches = zone.middle_first().into_iter().take(MAX_BEACHES_TRIED);
    beaches.find_map(|beach| {
        convoys::transfer_from_port(overview, &landmasses, troops, fleet.clone(), Crossing { port, beach })
    })
}

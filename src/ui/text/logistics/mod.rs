//! Logistics as text: each unit's supply chain, and the overview of pools, stores and convoys.

pub mod chain;
pub mod log;
pub mod overview;
pub mod rations;

use super::words;
use crate::game::View;
use crate::game::rules::logistics::{BreakCause, Good, LineBreak, LinkKind, SupplyBand};
use crate::ui::kit::theme::{self, ColourRole};

/// Each good, by its short name.
const GOODS: [(Good, &str); 3] = [(Good::Supply, "ammo"), (Good::Fuel, "fuel"), (Good::Replacements, "men")];

pub fn band_colour(band: SupplyBand) -> ColourRole {
    match band {
        SupplyBand::Close => theme::CLOSE_BAND,
        SupplyBand::Normal => theme::NORMAL_BAND,
        SupplyBand::Extended => theme::EXTENDED_BAND,
    }
}

/// Like `explain`, for a break in the line that brings one good. The side may still have stores of the others.
pub fn explain_for(view: &View, at: LineBreak, good: Good) -> String {
    let has_stores = view.units_on_map(view.side()).any(|(unit, _)| unit.kind.store.is_some());
    if at.cause == BreakCause::Missing && at.link == LinkKind::Operational && has_stores {
        let lacking = if good == Good::Fuel { "fuel" } else { "ammunition" };
        return format!("No store holds {lacking} for {}.", words::unit(view, at.to));
    }
    explain(view, at)
}

/// A break as a sentence, with the units by name.
pub fn explain(view: &View, at: LineBreak) -> String {
    let from = at.from.map_or("the rear", |unit| words::unit(view, unit));
    let to = words::unit(view, at.to);
    let cut = |hex, why| format!("The way from {from} to {to} is cut at {hex}, {why}.");
    let overseas = view.unit(at.to).is_some_and(|unit| unit.hex().is_some_and(|hex| view.is_overseas(unit.side, hex)));
    match (at.cause, at.link) {
        (BreakCause::Missing | BreakCause::OutOfRange, LinkKind::Strategic) if overseas => {
            format!("{to} is overseas, and no supply mission is reaching it.")
        }
        (BreakCause::Missing, LinkKind::Strategic) => format!("No map edge, beach or port is open to {to}."),
        (BreakCause::Missing, LinkKind::Operational) => format!("{to} has no store to draw on."),
        (BreakCause::Missing, LinkKind::Tactical) => format!("{to} has no headquarters."),
        (BreakCause::OutOfRange, _) => format!("{to} is out of reach of {from}."),
        (BreakCause::Held(hex), _) => cut(hex, "which the enemy holds"),
        (BreakCause::Zone(hex), _) => cut(hex, "next to an enemy"),
        (BreakCause::Reported(hex), _) => cut(hex, "where a convoy was stopped"),
    }
}

//! Logistics as the player sees it: the overlay, each unit's chain, the logistics screen and the news.

pub mod chain;
pub mod news;
mod overlay;
pub mod screen;

pub use overlay::Picture;

use super::theme::{self, Ink};
use super::words::unit as name;
use crate::game::View;
use crate::game::logistics::{Band, Break, Cause, Good, Link};

/// Each good, by its short name.
const GOODS: [(Good, &str); 3] = [(Good::Supply, "ammo"), (Good::Fuel, "fuel"), (Good::Replacements, "men")];

pub fn band_ink(band: Band) -> Ink {
    match band {
        Band::Close => theme::CLOSE_BAND,
        Band::Normal => theme::NORMAL_BAND,
        Band::Extended => theme::EXTENDED_BAND,
    }
}

/// Like `explain`, for the break in the line that brings one good. The side may well have stores of the others.
pub fn explain_for(view: &View, at: Break, good: Good) -> String {
    let has_stores = view.fielded(view.side()).any(|(unit, _)| unit.kind.store.is_some());
    if at.cause == Cause::Missing && at.link == Link::Operational && has_stores {
        let lacking = if good == Good::Fuel { "fuel" } else { "ammunition" };
        return format!("No store holds {lacking} for {}.", name(view, at.to));
    }
    explain(view, at)
}

/// A break as a sentence, with the units by name.
pub fn explain(view: &View, at: Break) -> String {
    let (from, to) = (at.from.map_or("the rear", |unit| name(view, unit)), name(view, at.to));
    let cut = |hex, why| format!("The way from {from} to {to} is cut at {hex}, {why}.");
    let overseas = view.unit(at.to).is_some_and(|unit| unit.hex().is_some_and(|hex| view.is_overseas(unit.side, hex)));
    match (at.cause, at.link) {
        (Cause::Missing | Cause::OutOfRange, Link::Strategic) if overseas => {
            format!("{to} is overseas, and no supply mission is reaching it.")
        }
        (Cause::Missing, Link::Strategic) => format!("No map edge, beach or port is open to {to}."),
        (Cause::Missing, Link::Operational) => format!("{to} has no store to draw on."),
        (Cause::Missing, Link::Tactical) => format!("{to} has no headquarters."),
        (Cause::OutOfRange, _) => format!("{to} is out of reach of {from}."),
        (Cause::Held(hex), _) => cut(hex, "which the enemy holds"),
        (Cause::Zone(hex), _) => cut(hex, "next to an enemy"),
        (Cause::Reported(hex), _) => cut(hex, "where a convoy was stopped"),
    }
}

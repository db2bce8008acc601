//! What the log says of strikes.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use super::{StrikeSummary, armament};
use crate::content::schema::Id;
use crate::game::View;
use crate::game::rules::strikes::{Arsenal, StrikesEvent};
use crate::ui::kit::theme;
use crate::ui::text::log::{LogKind, LogMessage, news};
use crate::ui::text::words;

/// The line for an event, given the view before it.
pub fn describe(view: &View, event: &StrikesEvent) -> Option<LogMessage> {
    let name = |unit| words::unit(view, unit);
    let arms = |weapons: &_| armament(view, &Arsenal { weapons: Clone::clone(weapons), ..Default::default() });
    let closes_at = view.rules().strikes.closes_at;
    let reopens = |before: u8, after: u8| before >= closes_at && after < closes_at;
    Some(match *event {
        StrikesEvent::Struck(ref strike) => {
            let summary = StrikeSummary::of(view, strike);
            let lost = Some(summary.weapons_lost(view)).filter(|lost| !lost.is_empty());
            let cost = lost.map_or(String::new(), |lost| format!(" Lost: {lost}."));
            let text = format!("Strike by {}: {}{cost}", summary.attacker(), summary.result(view));
            (LogKind::News, theme::side_colours(strike.side).text, text)
        }
        StrikesEvent::StrikeWasted { unit, hex, .. } => {
            (LogKind::News, theme::BAD, format!("{} finds nothing at {}.", name(unit), words::place(view, hex)))
        }
        StrikesEvent::Rearmed { unit, ref rounds } => {
            let side = view.unit(unit)?.side;
            let catalog = &view.scenario.catalog.weapon_catalog;
            let describe = |(id, &count): (&Id, &u32)| {
                let left = view.munitions_in_stock(side, id).saturating_sub(count);
                format!("{count} {} ({left} left in stock)", catalog.ammunition_name(id))
            };
            news(format!("{} takes on {}.", name(unit), words::list(rounds.iter().map(describe).collect::<Vec<_>>())))
        }
        StrikesEvent::StoreBurnt { unit, damage, goods } => {
            let refill = if damage >= closes_at { "It gains nothing until it is mended" } else { "It refills slowly" };
            (LogKind::Supply, theme::BAD, format!("{} is {damage}% burnt, and loses {goods}. {refill}.", name(unit)))
        }
        StrikesEvent::StoreMended { unit, damage } if reopens(view.store_damage(unit), damage) => {
            (LogKind::Supply, theme::GOOD, format!("{} is taking in stock again.", name(unit)))
        }
        StrikesEvent::PlaceMended { hex, damage } if reopens(view.places.get(&hex)?.damage, damage) => {
            news(format!("{} is open again.", words::place(view, hex)))
        }
        StrikesEvent::Garrisoned { hex, ref weapons, .. } if weapons.is_empty() => {
            news(format!("The garrison of {} is restocked.", words::place(view, hex)))
        }
        StrikesEvent::Garrisoned { hex, ref weapons, .. } => {
            news(format!("{} gains {}.", words::place(view, hex), arms(weapons)))
        }
        StrikesEvent::GarrisonSighted { hex, ref weapons, side, .. }
            if !view.knows(side.enemy())
                && !weapons.is_empty()
                && view.garrison(hex).is_none_or(|known| known.weapons != *weapons) =>
        {
            news(format!("{} is guarded by {}.", words::place(view, hex), arms(weapons)))
        }
        // These have a line only in the cases above.
        StrikesEvent::StoreMended { .. } | StrikesEvent::PlaceMended { .. } | StrikesEvent::GarrisonSighted { .. } => {
            return None;
        }
    })
}

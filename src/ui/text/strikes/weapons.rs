//! What the side panel and the details page say of weapons, garrisons and damage.

use std::collections::BTreeMap;

use strum::VariantArray;

use super::{armament, describe_weapon_count};
use crate::content::schema::{Id, TargetClass, WeaponDef};
use crate::game::rules::strikes::{self, Arsenal, garrison};
use crate::game::{Unit, View};
use crate::grid::Hex;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::theme;
use crate::ui::text::words;

/// As in "range 2, damage 8; hits aircraft 12%, missile 35%".
pub fn abilities(weapon: &WeaponDef) -> String {
    let chances = TargetClass::VARIANTS.iter().map(|&class| (class, weapon.hit.against(class)));
    let possible = chances.filter(|&(_, percent)| percent > 0);
    let hits: Vec<String> = possible.map(|(class, percent)| format!("{class} {percent}%")).collect();
    let traits = [(weapon.interceptable, "; can be intercepted"), (weapon.all_weather, "; flies in any weather")];
    let traits: String = traits.into_iter().filter_map(|(has, text)| has.then_some(text)).collect();
    format!("range {}, damage {}; hits {}{traits}", weapon.range, weapon.damage, hits.join(", "))
}

/// Each weapon, beside its ammunition out of a `full` load.
pub fn write_arsenal(page: &mut Page, view: &View, held: &Arsenal, full: &BTreeMap<Id, u32>) {
    for (id, &count) in &held.weapons {
        let Some(weapon) = view.scenario.catalog.weapon_catalog.weapons.get(id) else { continue };
        let rounds = held.held(&weapon.ammunition);
        let most = full.get(&weapon.ammunition).copied().unwrap_or(0);
        let colour = if rounds < count.saturating_mul(weapon.rounds_per_shot()) { theme::BAD } else { theme::FAINT };
        let stock = format!("{}/{} rounds", words::thousands(rounds), words::thousands(most));
        page.left_and_right(
            Row::new().text(describe_weapon_count(view, id, count)),
            Row::new().coloured(stock, colour),
        );
    }
}

/// A unit's weapons, for the details page.
pub fn write_unit(page: &mut Page, view: &View, unit: &Unit) {
    let weapon_catalog = &view.scenario.catalog.weapon_catalog;
    let arsenal = view.arsenal(unit);
    if arsenal.weapons.is_empty() {
        return;
    }
    let full = Arsenal::full(weapon_catalog, &unit.kind);
    page.rule("Weapons");
    for (id, weapon) in arsenal.weapons.keys().filter_map(|id| weapon_catalog.weapons.get_key_value(id)) {
        let rounds = &weapon.ammunition;
        let stock =
            format!("{} of {} {}", arsenal.held(rounds), full.held(rounds), weapon_catalog.ammunition_name(rounds));
        let is_seen_low = view.visible_state(unit.id).is_some_and(|seen| seen.rounds.contains_key(rounds));
        page.left_and_right(
            Row::new().text(format!("{} of {}", arsenal.count(id), describe_weapon_count(view, id, full.count(id)))),
            Row::new().text(if view.knows(unit.side) || is_seen_low { stock } else { String::new() }),
        );
        page.wrap(format!("  {}", abilities(weapon)), theme::FAINT, "  ");
    }
}

/// A place's garrison, for the details page.
pub fn write_place(page: &mut Page, view: &View, hex: Hex) {
    if strikes::is_closed(view, hex) {
        let under = view.rules().strikes.closes_at;
        page.wrap(format!("It serves as no base until its damage is under {under}%."), theme::BAD, "");
    }
    let Some(held) = view.garrison(hex).filter(|held| held.total() > 0) else { return };
    if view.owner(hex).is_some_and(|side| view.knows(side)) {
        page.rule("Garrison");
        write_arsenal(page, view, held, &garrison::capacity(view, &held.weapons));
    } else {
        page.text(format!("Garrison, as last known: {}.", armament(view, held)));
    }
}

/// A line for the side panel on a place's guns and damage, if it has either.
pub fn write_place_line(page: &mut Page, view: &View, hex: Hex) {
    if !strikes::is_on(view) {
        return;
    }
    let Some(place) = view.places.get(&hex) else { return };
    let guns = view.garrison(hex).map(Arsenal::total).filter(|&count| count > 0);
    let damage = match place.damage {
        0 => None,
        damage if strikes::is_closed(view, hex) => Some(format!("{damage}%: closed")),
        damage => Some(format!("{damage}% hit")),
    };
    if guns.is_some() || damage.is_some() {
        let guns = guns.map_or(Row::new(), |count| Row::new().faint("guns ").text(count.to_string()));
        page.left_and_right(guns, Row::new().coloured(damage.unwrap_or_default(), theme::BAD));
    }
}

/// A line for the side panel on a store's fire damage, or on how many targets a unit could strike.
pub fn write_unit_line(page: &mut Page, view: &View, unit: &Unit) {
    let closed = |damage| damage >= view.rules().strikes.closes_at;
    match view.store_damage(unit.id) {
        0 => {}
        damage if closed(damage) => page.wrap(format!("{damage}% burnt: no refill"), theme::BAD, ""),
        damage => page.wrap(format!("{damage}% burnt"), theme::BAD, ""),
    }
    if unit.side != view.side() || view.active != unit.side {
        return;
    }
    let count = strikes::targets(view, unit).count();
    if count > 0 {
        page.pair("can strike", words::count(count, "target"));
    }
}

/// For the orders menu: what a unit could strike, or why it cannot.
pub fn preview_strike(view: &View, unit: &Unit) -> Result<String, crate::game::Refusal> {
    strikes::check_ready(view, unit)?;
    let targets = strikes::targets(view, unit).count();
    let reach = strikes::reach(view, unit).unwrap_or(0);
    Ok(format!("{} within its reach of {reach}", words::count(targets, "target")))
}

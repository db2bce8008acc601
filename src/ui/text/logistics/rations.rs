//! Rations as text: how long they last, and the warnings before they run out.

use crate::game::rules::logistics::{self, Goods, RationOutlook, Rations, StoreOutlook};
use crate::game::{Unit, UnitId, View};
use crate::ui::kit::page::{Page, Row, fit_name};
use crate::ui::kit::theme;
use crate::ui::text::words;

/// How many units a warning names before it only counts them.
const NAMES_SHOWN: usize = 2;

/// Whether something that lasts so many turns runs out both soon and before the battle ends.
fn is_running_out(view: &View, turns_left: Option<u16>) -> bool {
    let turns_to_play = view.last_turn.saturating_sub(view.turn.0) + 1;
    turns_left.is_some_and(|turns| turns <= view.rules().upkeep.warning.into() && turns < turns_to_play)
}

/// How long these units can eat, in a few words, going by the worst off.
pub fn summary(view: &View, outlook: &RationOutlook, units: &[&Unit]) -> Option<Row> {
    let eaters = units.iter().filter_map(|unit| outlook.units.get(&unit.id));
    let turns_left = eaters.map(|eater| eater.turns_left).min_by_key(|turns| turns.unwrap_or(u16::MAX))?;
    let is_hungry = units.iter().any(|unit| logistics::is_hungry(view, unit));
    Some(match turns_left {
        Some(0) if is_hungry => Row::new().bold(format!("hungry {:+}", view.rules().upkeep.grades), theme::BAD),
        Some(0) => Row::new().bold("runs out now", theme::BAD),
        _ if is_hungry => Row::new().coloured("hungry, food due", theme::ACCENT),
        Some(turns) if is_running_out(view, turns_left) => Row::new().bold(words::days(view, turns), theme::BAD),
        Some(turns) => Row::new().text(words::days(view, turns)),
        None => Row::new().coloured("fed", theme::GOOD),
    })
}

/// How long a store can feed its units, in a few words.
pub fn store_summary(view: &View, store: &StoreOutlook) -> Row {
    match (store.turns_left(), store.turns_held()) {
        (Some(0), _) => Row::new().bold("empty", theme::BAD),
        (Some(turns), _) if is_running_out(view, Some(turns)) => Row::new().bold(words::days(view, turns), theme::BAD),
        (Some(turns), _) => Row::new().text(words::days(view, turns)),
        (None, Some(_)) => Row::new().coloured("keeps up", theme::GOOD),
        (None, None) => Row::new().faint("feeds nobody"),
    }
}

/// As in "1st Foot, 2nd Foot and 3 more".
fn name_some(view: &View, units: &[UnitId]) -> String {
    let mut names: Vec<String> = units.iter().take(NAMES_SHOWN).map(|&unit| words::unit(view, unit).into()).collect();
    if units.len() > NAMES_SHOWN {
        names.push(format!("{} more", units.len() - NAMES_SHOWN));
    }
    words::list(names)
}

/// The units that are not hungry, and will be if the half-turn ends now.
pub fn about_to_go_hungry(view: &View, outlook: &RationOutlook) -> Vec<UnitId> {
    let mut units = Vec::new();
    for (&id, eater) in &outlook.units {
        if eater.turns_left == Some(0) && view.unit(id).is_some_and(|unit| !logistics::is_hungry(view, unit)) {
            units.push(id);
        }
    }
    units
}

pub fn describe_coming_hunger(view: &View, units: &[UnitId]) -> String {
    format!("{} will go hungry when this turn ends.", name_some(view, units))
}

/// A sentence for each store that is running out, and for the units that are hungry or soon will be.
pub fn warnings(view: &View, outlook: &RationOutlook) -> Vec<String> {
    let mut warnings = Vec::new();
    for (&id, store) in &outlook.stores {
        if let Some(turns) = store.turns_left()
            && is_running_out(view, store.turns_left())
        {
            let name = words::unit(view, id);
            let upkeep = Goods::points(store.upkeep);
            warnings.push(match turns {
                0 => format!("{name} cannot give the {upkeep} supply a turn that its units eat."),
                _ => format!("{name} has rations for {}: its units eat {upkeep} a turn.", words::days(view, turns)),
            });
        }
    }

    let mut hungry = Vec::new();
    let mut living_on_packs = Vec::new();
    let mut fewest_turns = u16::MAX;
    for (&id, eater) in &outlook.units {
        if view.unit(id).is_some_and(|unit| logistics::is_hungry(view, unit)) {
            hungry.push(id);
        } else if let Some(turns @ 1..) = eater.turns_left
            && eater.source.is_none()
            && is_running_out(view, Some(turns))
        {
            living_on_packs.push(id);
            fewest_turns = fewest_turns.min(turns);
        }
    }
    if !living_on_packs.is_empty() {
        let names = name_some(view, &living_on_packs);
        warnings.push(format!("No store feeds {names}. Rations last {}.", words::days(view, fewest_turns)));
    }
    let coming = about_to_go_hungry(view, outlook);
    if !coming.is_empty() {
        warnings.push(describe_coming_hunger(view, &coming));
    }
    if !hungry.is_empty() {
        warnings.push(format!("Hungry: {}. {}", name_some(view, &hungry), describe_hunger(view)));
    }
    warnings
}

fn describe_hunger(view: &View) -> String {
    let rules = &view.rules().upkeep;
    let grace = words::count(rules.grace.into(), "turn");
    format!(
        "Hungry units fight at {:+}, do not dig or recover, and after {grace} lose {}% a turn.",
        rules.grades, rules.wasting
    )
}

/// The table of stores on the logistics page.
pub fn write_stores(page: &mut Page, view: &View, outlook: &RationOutlook) {
    if outlook.units.is_empty() {
        return;
    }
    page.heading("Rations: supply a turn, with all at rest");
    page.note(format!("{:<22}{:<8}{:<10}{:<16}lasts", "", "eaten", "replaced", "in stock"));
    for (&id, store) in &outlook.stores {
        let Some(turns_held) = store.turns_held() else { continue };
        let name = Row::new().coloured(fit_name(words::unit(view, id), 22), theme::side_colours(view.side()).text);
        let eaten = Goods::points(store.upkeep);
        let replaced = Goods::points(store.replaced);
        let held = words::days(view, turns_held);
        page.row(name.text(format!("{eaten:<8}{replaced:<10}{held:<16}")).then(store_summary(view, store)));
    }
    for warning in warnings(view, outlook) {
        page.wrap(warning, theme::BAD, "  ");
    }
}

/// What a unit eats and carries, for its page of details.
pub fn write_in_full(page: &mut Page, view: &View, unit: &Unit, outlook: &RationOutlook) {
    let Some(eater) = outlook.units.get(&unit.id) else { return };
    let at_rest = Goods::points(logistics::cost_of_rations(view, unit, Rations::TURN_OF_REST));
    let active = Goods::points(logistics::cost_of_rations(view, unit, Rations(view.rules().upkeep.active)));
    let carried = f64::from(logistics::rations_carried(view, unit).0) / f64::from(Rations::TURN_OF_REST.0);
    page.rule("Rations");
    page.left_and_right(Row::new().faint("food"), summary(view, outlook, &[unit]).unwrap_or_default());
    page.text(format!(
        "It eats {at_rest} supply a turn, or {active} if it moves or fights, and carries {carried:.1} turns of rest."
    ));
    match eater.source {
        Some((store, percent)) => page.text(format!("{} sends {percent}% of what it lacks.", words::unit(view, store))),
        None if eater.received > Rations(0) => page.text("It is fed by air."),
        None => page.wrap("No store feeds it.", theme::BAD, ""),
    }
    if let Some(from) = logistics::wasting_from(view, unit) {
        page.wrap(format!("{} This one wastes away from turn {from}.", describe_hunger(view)), theme::BAD, "");
    }
}

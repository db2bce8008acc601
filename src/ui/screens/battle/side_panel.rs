//! The panel beside the battle map: the selection, the hex under the cursor, and the latest news.

use super::command::write_assault_brief;
use super::end_turn_warnings::is_stranded;
use super::intent::Intent;
use super::selection::Placing;
use super::state::BattleState;
use crate::content::schema::Layer;
use crate::game::rules::classic::movement::MoveRoute;
use crate::game::rules::classic::ships_in_port;
use crate::game::{Unit, View};
use crate::ui::Keymap;
use crate::ui::kit::action::Action;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::theme;
use crate::ui::text::command::stack;
use crate::ui::text::{panel, unit_ratings, words};

/// The height at which the panel has room for everything.
const FULL_HEIGHT: usize = 30;

pub fn write(page: &mut Page, state: &BattleState, height: usize, keymap: &Keymap) {
    if state.digest.is_shown {
        panel::write_terrain(page, &state.view, state.cursor());
        page.gap();
        return state.digest.write(page, height, keymap);
    }
    state.advisor.write_hint(page);
    let is_for_group = state.selected_units().len() > 1 || state.preview.intent.assault().is_some();
    if is_for_group && !state.layers.supply {
        write_for_group(page, state, height);
    } else {
        write_for_unit(page, state, height);
    }
    let more = match state.preview.intent {
        Intent::Attack { .. } => Action::Explain,
        _ if state.preview.intent.assault().is_some() => Action::Assault,
        _ => Action::Details,
    };
    page.limit_to(height, Row::new().coloured(keymap.key_name(more), theme::ACCENT).faint(" has the rest"));
    panel::write_recent_log(page, &state.journal.log, height);
}

fn write_for_unit(page: &mut Page, state: &BattleState, height: usize) {
    let view = &state.view;
    let intent = &state.preview.intent;
    let supply = &state.preview.supply;
    // On a short panel, the odds and the supply chain need every line.
    let is_attacking = matches!(intent, Intent::Attack { .. });
    let is_crowded = height < FULL_HEIGHT && (state.layers.supply || is_attacking);
    let write_unit = if is_crowded { panel::write_unit_brief } else { panel::write_unit };

    if let Some(Placing::Purchase { model, .. }) = &state.selection.placing {
        page.row(Row::new().bold(words::unit_type(view, model), theme::side_colours(view.side()).text));
        page.note("Place it on a lit hex.");
    } else if let Some(unit) = state.selected_unit() {
        if state.layers.supply && matches!(intent, Intent::Select(_)) {
            // The supply chain of the unit under the cursor needs the room.
            page.left_and_right(Row::new().faint(unit.title()), Row::new().faint("selected"));
        } else if is_crowded && is_attacking {
            // The odds matter most, and they take the unit's state into account.
            let name = Row::new().bold(unit.title(), theme::side_colours(unit.side).text);
            page.left_and_right(name, Row::new().faint("str ").text(unit.strength_points().to_string()));
        } else {
            write_unit(page, view, unit);
            if !is_crowded && !is_attacking {
                unit_ratings::write(page, unit);
            }
            supply.write_summary(page, view, unit.id);
            if !is_crowded {
                supply.write_rations(page, view, &[unit]);
            }
        }
    }

    if let Intent::Attack { forecast, route, .. } = intent {
        panel::write_terrain(page, view, state.cursor());
        let cases = forecast.attack.cases().iter();
        let targets: Vec<&Unit> = cases.filter_map(|case| view.unit(case.engagement.defender.id)).collect();
        match targets[..] {
            [enemy] => write_unit(page, view, enemy),
            _ => stack::write(page, view, &targets, 0),
        }
        if let Some((unit, enemy)) = state.selected_unit().zip(view.unit(forecast.attack.likeliest().defender.id)) {
            unit_ratings::write_comparison(page, unit, enemy);
        }
        write_odds_heading(page, route.as_ref());
        forecast.write_brief(page, view, height);
        supply.write(page, view, false);
        return;
    }

    // What follows the hex is written first, to know how much room the hex has.
    let mut rest = Page::new(page.width());
    if let Intent::Select(unit) = intent {
        supply.write_summary(&mut rest, view, *unit);
        supply.write_rations(&mut rest, view, &Vec::from_iter(view.stack(state.cursor(), Layer::Surface)));
    }
    supply.write(&mut rest, view, state.layers.supply);
    if let Intent::Move(route) = intent
        && let Some(unit) = state.selected_unit()
    {
        write_route(&mut rest, view, unit, route);
    }

    let hex_height = height.saturating_sub(rest.rows().len());
    panel::write_hex(page, view, state.cursor(), state.selected_unit(), hex_height);
    let pointed: Vec<&Unit> =
        view.units_at(state.cursor()).filter(|&unit| Some(unit) != state.selected_unit()).collect();
    if let [unit] = pointed[..]
        && page.rows().len() + unit_ratings::LINES <= hex_height
    {
        unit_ratings::write(page, unit);
    }
    page.extend(rest.rows().iter().cloned());
}

fn write_odds_heading(page: &mut Page, route: Option<&MoveRoute>) {
    match route.and_then(|route| route.path.last()) {
        Some(hex) => page.rule(&format!("Odds from {hex}")),
        None => page.rule("Odds"),
    }
    if route.is_some_and(|route| route.remembered_enemy.is_some()) {
        page.wrap("if not ambushed first", theme::BAD, "");
    }
}

fn write_route(page: &mut Page, view: &View, unit: &Unit, route: &MoveRoute) {
    let mover = Unit { mounted: route.mounted, ..unit.clone() };
    let fuel_left = route.fuel.last().copied();
    page.rule("Move");
    page.pair("movement points", format!("{} of {}", route.points, mover.stats().movement));
    if let Some(fuel) = fuel_left
        && mover.burns_fuel()
    {
        page.pair("fuel left", fuel.to_string());
    }
    if let Some(&end) = route.path.last() {
        if is_stranded(view, unit, end, fuel_left.unwrap_or(unit.stocks.fuel)) {
            page.wrap(format!("From {end} its fuel will not reach a base."), theme::BAD, "");
        }
        if ships_in_port::drives_out_ships(view, unit, end) {
            page.wrap("Ships there must put to sea, or are lost.", theme::GOOD, "");
        }
    }
    if route.mounted {
        page.wrap("Arrives mounted: cannot attack, defends poorly.", theme::BAD, "");
    }
    if unit.entrenchment.level > 0 {
        page.note(format!("Gives up entrenchment {}.", unit.entrenchment.level));
    }
}

/// The panel for several selected units, or for an assault.
fn write_for_group(page: &mut Page, state: &BattleState, height: usize) {
    let view = &state.view;
    let cursor = state.cursor();
    let units = state.selected_units();
    let is_cursor_on_group = units.iter().any(|unit| unit.hex() == Some(cursor));
    let is_cursor_on_others = !is_cursor_on_group && view.units_at(cursor).next().is_some();

    if is_cursor_on_others {
        stack::write(page, view, &units, height.saturating_sub(21));
    } else {
        stack::write(page, view, &units, height.saturating_sub(12).min(24));
        if let Some(unit) = state.selection.unit {
            state.preview.supply.write_summary(page, view, unit);
        }
        state.preview.supply.write_rations(page, view, &units);
    }

    if let Some(lineup) = state.preview.intent.assault() {
        panel::write_terrain(page, view, cursor);
        let defenders: Vec<&Unit> = view.stack(cursor, Layer::Surface).collect();
        stack::write(page, view, &defenders, height.saturating_sub(19));
        write_assault_brief(page, view, lineup, state.estimator.estimate());
    } else if is_cursor_on_group {
        panel::write_terrain(page, view, cursor);
        let others = view.units_at(cursor).filter(|unit| !units.contains(unit)).count();
        if others > 0 {
            page.note(format!("{others} more here, not selected"));
        }
        stack::write_battle(page, view, cursor);
    } else {
        panel::write_hex(page, view, cursor, None, height);
    }
}

//! The logistics page: pools, stores, headquarters and convoys.

use super::rations;
use super::{GOODS, chain, explain, explain_for};
use crate::game::rules::logistics::RationOutlook;
use crate::game::rules::logistics::{self, Good, Goods, SupplyNetwork};
use crate::game::{UnitId, View};
use crate::ui::kit::page::{Page, Row, fit, fit_name};
use crate::ui::kit::theme;
use crate::ui::text::words;

/// Every isolated unit, with what it faces.
pub fn write_isolated_units(page: &mut Page, view: &View) {
    let risks = view
        .units_on_map(view.side())
        .filter_map(|(unit, hex)| Some((unit, hex, logistics::isolation_risk(view, unit)?)));
    for (index, (unit, hex, risk)) in risks.enumerate() {
        if index == 0 {
            page.heading("Isolated");
            page.note(format!("{:<22}{:<8}{:<7}{:<12}{:<11}surrender", "", "hex", "grace", "next check", "attrition"));
        }
        let check = format!("turn {}", risk.check);
        let attrition = format!("{}%", risk.attrition);
        let surrender = crate::ui::text::words::percent(risk.chance_of_surrender());
        let figures = format!("{:<8}{:<7}{check:<12}{attrition:<11}{surrender}", hex.to_string(), risk.grace);
        page.row(Row::new().coloured(fit_name(unit.title(), 22), theme::BAD).text(figures));
    }
}

pub fn write(page: &mut Page, view: &View) {
    let network = SupplyNetwork::of(view, view.side());
    let outlook = network.ration_outlook();
    write_isolated_units(page, view);
    rations::write_stores(page, view, &outlook);
    write_pools(page, view);
    write_stores(page, view, &network);
    write_headquarters(page, view, &network);
    write_units(page, view, &network, &outlook);
    write_totals(page, view);
}

/// A unit's name, as the first column of a table.
fn name_cell(view: &View, unit: UnitId) -> Row {
    Row::new().coloured(fit_name(words::unit(view, unit), 22), theme::side_colours(view.side()).text)
}

fn write_pools(page: &mut Page, view: &View) {
    let side = view.side();
    page.heading("Pools");
    for pool in view.pools(side).into_iter().filter(|pool| pool.size > 0) {
        let free = Row::new().coloured(
            format!("{} of {} free", pool.free(), pool.size),
            if pool.free() == 0 { theme::BAD } else { theme::GOOD },
        );
        let uses = format!("{} in convoys, {} carrying troops", pool.convoys, pool.loaded);
        let carrier = fit(&pool.carrier.to_string(), 22);
        page.row(Row::new().text(carrier).then(free).pad_to(38).faint(uses));
    }
    for (hex, aircraft) in view.airlifts(side) {
        page.row(
            Row::new().text(fit("airlift", 22)).text(format!("{aircraft} aircraft to {}", words::place(view, hex))),
        );
    }
}

fn write_stores(page: &mut Page, view: &View, network: &SupplyNetwork) {
    let side = view.side();
    page.heading("Stores: stock / maximum, and gain a turn");
    page.note(format!("{:<22}{:<14}{:<14}{:<12}source", "", "supply", "fuel", "men"));
    for (unit, store) in network.stores() {
        let held = network.held(unit);
        let gain = crate::game::rules::strikes::store_refill_rate(view, unit, store.rate);
        let by_sea = unit.hex().is_some_and(|hex| view.is_overseas(side, hex));
        let mut row = name_cell(view, unit.id);
        for (good, width) in Good::ALL.into_iter().zip([14, 14, 12]) {
            let [held, most, rate] = [held, store.maximum, gain].map(|goods| goods[good] / Goods::POINT);
            let gain = if by_sea { "sea".into() } else { format!("+{rate}") };
            let cell = if store.holds(good) { format!("{held}/{most} {gain}") } else { String::new() };
            let colour = if held * 4 < most { theme::BAD } else { theme::TEXT };
            row = row.coloured(fit(&cell, width), colour);
        }
        page.row(match network.strategic(unit) {
            Some(source) => row.coloured(chain::source(&source), theme::GOOD),
            None => row.bold("cut", theme::BAD),
        });
        if let Some(at) = network.strategic_break(unit) {
            page.wrap(format!("  {}", explain(view, at)), theme::BAD, "  ");
        }
    }
}

fn write_headquarters(page: &mut Page, view: &View, network: &SupplyNetwork) {
    let side = view.side();
    page.heading("Headquarters");
    page.note(format!("{:<22}{:<28}dump", "", "depot"));
    let needs_fuel =
        view.units().any(|unit| unit.side == side && logistics::is_served(view, unit) && unit.capacity().fuel > 0);
    for (unit, _) in network.headquarters() {
        let mut row = name_cell(view, unit.id);
        let mut breaks = Vec::new();
        for (good, link) in [Good::Supply, Good::Fuel].into_iter().zip(network.links(unit.id)) {
            if let Some(link) = link {
                let percent = link.quality.percent(&view.rules().logistics);
                row = row.text(fit_name(&format!("{percent}% {}", words::unit(view, link.store)), 28));
            } else if good == Good::Fuel && !needs_fuel {
                row = row.faint(fit("none needed", 28));
            } else {
                row = row.coloured(fit("none", 28), theme::BAD);
                breaks.extend(network.operational_break(unit, good).map(|at| explain_for(view, at, good)));
            }
        }
        page.row(row);
        breaks.dedup();
        for sentence in breaks {
            page.wrap(format!("  {sentence}"), theme::BAD, "  ");
        }
    }
}

fn write_units(page: &mut Page, view: &View, network: &SupplyNetwork, outlook: &RationOutlook) {
    let side = view.side();
    page.heading("Units and their convoys");
    page.note(format!("{:<22}{:<18}{:<13}{:<10}due this turn", "", "supply", "food", "convoy"));
    for (unit, _) in view.units_on_map(side) {
        let Some(chain) = network.report(unit) else { continue };
        let convoy = view
            .account(unit)
            .convoy
            .as_ref()
            .map(|convoy| format!("{} {}", convoy.carrier, convoy.path.len().saturating_sub(1)));
        let due = GOODS.into_iter().filter(|&(good, _)| chain.due[good] > 0);
        let due: Vec<String> = due.map(|(good, label)| format!("{} {label}", Goods::points(chain.due[good]))).collect();
        page.labelled(
            name_cell(view, unit.id)
                .then(chain::summary(view, &chain))
                .pad_to(40)
                .then(rations::summary(view, outlook, &[unit]).unwrap_or_default().truncated(12))
                .pad_to(53)
                .faint(fit(&convoy.unwrap_or_default(), 10)),
            due.join(" "),
            theme::TEXT,
        );
    }
}

fn write_totals(page: &mut Page, view: &View) {
    let side = view.side();
    page.heading("Since the battle began");
    let ledger = view.ledger(side);
    let totals = [
        ("received", ledger.received),
        ("delivered", ledger.delivered),
        ("eaten", ledger.eaten),
        ("lost", ledger.lost),
    ];
    for (label, goods) in totals {
        page.row(Row::new().faint(fit(label, 22)).text(goods.to_string()));
    }
}

//! The logistics screen: pools, stocks, links and convoys.

use super::{GOODS, chain, explain, explain_for};
use crate::game::View;
use crate::game::rules::logistics::{self, Good, Goods, SupplyNetwork};
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::theme;
use crate::ui::text::words;

/// Every isolated unit, with what it faces.
pub fn write_isolated_units(page: &mut Page, view: &View) {
    let perils = view
        .units_on_map(view.side())
        .filter_map(|(unit, hex)| Some((unit, hex, logistics::isolation_risk(view, unit)?)));
    for (index, (unit, hex, peril)) in perils.enumerate() {
        if index == 0 {
            page.heading("Isolated");
            page.note(format!("{:<22}{:<8}{:<7}{:<12}{:<11}surrender", "", "hex", "grace", "next check", "attrition"));
        }
        let check = format!("turn {}", peril.check);
        let attrition = format!("{}%", peril.attrition);
        let surrender = crate::ui::text::words::percent(peril.chance_of_surrender());
        page.row(Row::new().coloured(fit(unit.title(), 22), theme::BAD).text(format!(
            "{:<8}{:<7}{check:<12}{attrition:<11}{surrender}",
            hex.to_string(),
            peril.grace
        )));
    }
}

pub fn write(page: &mut Page, view: &View) {
    let side = view.side();
    let network = SupplyNetwork::of(view, view.side());
    let title = |unit| Row::new().coloured(fit(words::unit(view, unit), 22), theme::side_colours(side).text);
    write_isolated_units(page, view);

    page.heading("Pools");
    for pool in view.pools(side).into_iter().filter(|pool| pool.size > 0) {
        let free = Row::new().coloured(
            format!("{} of {} free", pool.free(), pool.size),
            if pool.free() == 0 { theme::BAD } else { theme::GOOD },
        );
        let uses = format!("{} in convoys, {} carrying troops", pool.convoys, pool.loaded);
        page.row(Row::new().text(fit(&pool.carrier.to_string(), 22)).then(free).pad_to(38).faint(uses));
    }

    page.heading("Stores: stock / maximum, and gain a turn");
    page.note(format!("{:<22}{:<14}{:<14}{:<12}source", "", "ammunition", "fuel", "men"));
    for (unit, store) in network.stores() {
        let held = network.held(unit);
        let gain = crate::game::rules::strikes::store_refill_rate(view, unit, store.rate);
        let row = Good::ALL.into_iter().zip([14, 14, 12]).fold(title(unit.id), |row, (good, width)| {
            let [held, most, rate] = [held, store.maximum, gain].map(|goods| goods[good] / Goods::POINT);
            let by_sea = unit.hex().is_some_and(|hex| view.is_overseas(side, hex));
            let gain = if by_sea { "sea".into() } else { format!("+{rate}") };
            let cell = if store.holds(good) { format!("{held}/{most} {gain}") } else { String::new() };
            row.coloured(fit(&cell, width), if held * 4 < most { theme::BAD } else { theme::TEXT })
        });
        page.row(match network.strategic(unit) {
            Some(source) => row.coloured(chain::source(&source), theme::GOOD),
            None => row.bold("cut", theme::BAD),
        });
        network
            .strategic_break(unit)
            .into_iter()
            .for_each(|at| page.wrap(format!("  {}", explain(view, at)), theme::BAD, "  "));
    }

    page.heading("Headquarters");
    page.note(format!("{:<22}{:<28}dump", "", "depot"));
    let needs_fuel =
        view.units().any(|unit| unit.side == side && logistics::is_served(view, unit) && unit.capacity().fuel > 0);
    for (unit, _) in network.headquarters() {
        let mut row = title(unit.id);
        let mut breaks = Vec::new();
        for (good, link) in [Good::Supply, Good::Fuel].into_iter().zip(network.links(unit.id)) {
            if let Some(link) = link {
                let percent = link.quality.percent(&view.rules().logistics);
                row = row.text(fit(&format!("{percent}% {}", words::unit(view, link.store)), 28));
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

    page.heading("Units and their convoys");
    page.note(format!("{:<22}{:<20}{:<17}due this turn", "", "supply", "convoy"));
    for (unit, chain) in view.units_on_map(side).filter_map(|(unit, _)| Some((unit, network.report(unit)?))) {
        let convoy = view
            .account(unit)
            .convoy
            .as_ref()
            .map(|convoy| format!("{}, {} hexes", convoy.carrier, convoy.path.len().saturating_sub(1)));
        let due = GOODS.into_iter().filter(|&(good, _)| chain.due[good] > 0);
        let due: Vec<String> = due.map(|(good, label)| format!("{} {label}", Goods::points(chain.due[good]))).collect();
        page.row(
            title(unit.id)
                .then(chain::summary(view, &chain))
                .pad_to(42)
                .faint(fit(&convoy.unwrap_or_default(), 17))
                .text(due.join(" ")),
        );
    }

    page.heading("Since the battle began");
    let ledger = view.ledger(side);
    for (label, goods) in [("received", ledger.received), ("delivered", ledger.delivered), ("lost", ledger.lost)] {
        page.row(Row::new().faint(fit(label, 22)).text(goods.to_string()));
    }
}

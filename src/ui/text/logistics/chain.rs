//! A unit's supply chain, link by link, and what it will receive.

use super::{GOODS, band_colour, explain, explain_for};
use crate::content::schema::Waypoints;
use crate::game::rules::logistics::{
    self, Good, Goods, IsolationRisk, StoreReport, SupplyLine, SupplyReport, SupplySource,
};
use crate::game::{Unit, View};
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::theme;
use crate::ui::text::words;

/// The percentage of its demand that reaches a unit, by the worse of its depot and its fuel dump.
fn share(chain: &SupplyReport, needs_fuel: bool) -> u8 {
    let percent = |feed: &Result<StoreReport, _>| feed.as_ref().map_or(0, |feed| feed.percent);
    percent(&chain.depot).min(if needs_fuel { percent(&chain.dump) } else { u8::MAX })
}

pub fn summary(view: &View, chain: &SupplyReport) -> Row {
    let percent = share(chain, chain.requested.fuel > 0);
    match (&chain.line, chain.risk) {
        (_, Some(_)) if !chain.cut_off => Row::new().coloured("relieved", theme::GOOD),
        (_, Some(risk)) if risk.grace > 0 => Row::new().bold(format!("isolated, grace {}", risk.grace), theme::BAD),
        (_, Some(_)) => Row::new().bold(format!("isolated, {}", view.rules().isolation.grades), theme::BAD),
        _ if chain.cut_off => Row::new().bold("cut off", theme::BAD),
        _ if chain.delivery_problem == Some(logistics::DeliveryProblem::NoConvoy) => {
            Row::new().coloured("no convoy", theme::BAD)
        }
        (Some(SupplyLine::Headquarters { tactical, .. }), None) => Row::new()
            .coloured(format!("{} ", tactical.band), band_colour(tactical.band))
            .coloured(format!("{percent}%"), if percent > 0 { theme::TEXT } else { theme::BAD }),
        (Some(SupplyLine::Fallback { .. }), None) => {
            Row::new().coloured(format!("fetches {percent}%"), theme::EXTENDED_BAND)
        }
        (None, None) => Row::new().coloured("none", theme::BAD),
    }
}

pub fn source(source: &SupplySource) -> String {
    let start = source.path().first().map(|hex| format!(" {hex}")).unwrap_or_default();
    match source {
        SupplySource::Edge(_) => format!("map edge{start}"),
        SupplySource::Beach(_) => format!("beach{start}"),
        SupplySource::Port(_) => format!("port{start}"),
        SupplySource::Weather => "not in rain/snow".into(),
    }
}

/// What an isolated unit faces, in a sentence.
pub fn describe_isolation(risk: IsolationRisk) -> String {
    let chances = format!("attrition {}%, surrender {}", risk.attrition, words::percent(risk.chance_of_surrender()));
    match risk.grace {
        0 => format!("Isolated since turn {}. At the end of turn {}: {chances}.", risk.since, risk.check),
        grace => format!(
            "Isolated: {} of grace. Then, on turn {}: {chances}.",
            words::count(grace.into(), "turn"),
            risk.check
        ),
    }
}

fn write_link(page: &mut Page, label: &str, value: &str, colour: theme::ColourRole) {
    page.labelled(Row::new().faint(fit(label, 7)), value, colour);
}

/// The chain from the rear forwards. Any risk of isolation comes first, so that a small panel does not cut it off.
pub fn write(page: &mut Page, view: &View, unit: &Unit, chain: &SupplyReport) {
    let rules = &view.rules().logistics;
    match chain.risk {
        Some(_) if !chain.cut_off => {
            page.wrap("Its line is open again: it is relieved if that lasts the turn.", theme::GOOD, "")
        }
        Some(facing) => page.wrap(describe_isolation(facing), theme::BAD, ""),
        None if chain.cut_off => page.wrap("It will be isolated if the turn ends so.", theme::BAD, ""),
        None => {}
    }
    write_store_links(page, view, unit, chain);
    match &chain.line {
        Some(SupplyLine::Headquarters { tactical, .. }) => {
            write_link(page, "HQ", words::unit(view, tactical.headquarters), theme::TEXT);
            let band = format!("{} {}%, {} mp", tactical.band, tactical.band.percent(rules), tactical.points);
            write_link(page, "band", &band, band_colour(tactical.band));
        }
        Some(SupplyLine::Fallback { .. }) => {
            write_link(page, "fetch", &format!("by itself, {}%", rules.fallback_share), theme::EXTENDED_BAND)
        }
        None => {}
    }
    write_amounts(page, view, unit, chain);
}

/// The links from the sources to the depot and the fuel dump, and on to the headquarters. Each break is reported once.
fn write_store_links(page: &mut Page, view: &View, unit: &Unit, chain: &SupplyReport) {
    let rules = &view.rules().logistics;
    let mut warned = Vec::new();
    let mut warn_once = |page: &mut Page, sentence: String| {
        if !warned.contains(&sentence) {
            page.wrap(&sentence, theme::BAD, "");
            warned.push(sentence);
        }
    };
    if let Some(at) = chain.broken {
        warn_once(page, explain(view, at));
    }

    let links = match &chain.line {
        Some(SupplyLine::Headquarters { depot, dump, .. }) => [depot.as_ref(), dump.as_ref()],
        _ => [None, None],
    };
    let one_store = matches!((&chain.depot, &chain.dump), (Ok(depot), Ok(dump)) if depot.store == dump.store);
    let feeds = [(&chain.depot, "depot", Good::Supply), (&chain.dump, "dump", Good::Fuel)];
    let feeds_shown = if one_store || unit.capacity().fuel == 0 { 1 } else { 2 };
    for ((feed, role, good), operational) in feeds.into_iter().zip(links).take(feeds_shown) {
        let Ok(feed) = feed else {
            if let Err(Some(at)) = *feed {
                warn_once(page, explain_for(view, at, good));
            }
            continue;
        };
        match &feed.source {
            Ok(from) => write_link(page, "source", &source(from), theme::TEXT),
            Err(Some(at)) => warn_once(page, explain(view, *at)),
            Err(None) => {}
        }
        write_link(page, if one_store { "store" } else { role }, words::unit(view, feed.store), theme::TEXT);
        if let Some(operational) = operational {
            let percent = operational.quality.percent(rules);
            let colour = if percent < 100 { theme::NORMAL_BAND } else { theme::CLOSE_BAND };
            write_link(page, "link", &format!("{} {percent}%", operational.quality), colour);
        }
    }
}

fn write_amounts(page: &mut Page, view: &View, unit: &Unit, chain: &SupplyReport) {
    for (good, label) in GOODS {
        let due = chain.due[good];
        let requested = chain.requested[good];
        let feed = if good == Good::Fuel { &chain.dump } else { &chain.depot };
        let empty = feed.as_ref().is_ok_and(|feed| feed.held[good] < chain.yields[good]);
        let amount = match (due, requested) {
            (0, 0) => continue,
            (0, _) if empty => format!("asks {}: store short", Goods::points(requested)),
            (0, _) => format!("{} of {} next turn", Goods::points(chain.yields[good]), Goods::points(requested)),
            _ => format!("{} due, asks {}", Goods::points(due), Goods::points(requested)),
        };
        write_link(page, label, &amount, if due > 0 { theme::GOOD } else { theme::TEXT });
    }
    if chain.requested.is_empty() && chain.due.is_empty() {
        page.note("Ammunition and fuel: full.");
    } else if let Some(delivery_problem) = chain.delivery_problem {
        page.wrap(format!("Held up: {delivery_problem}."), theme::BAD, "");
    }
    if unit.kind.store.is_some() {
        page.wrap(format!("Holds {}.", view.account(unit).stock.plus(view.account(unit).reserved)), theme::TEXT, "");
    }
}

/// The chain and the unit's supply settings, for its page of details.
pub fn write_in_full(page: &mut Page, view: &View, unit: &Unit) {
    let network = logistics::SupplyNetwork::of(view, unit.side);
    let Some(chain) = network.report(unit) else { return };
    super::rations::write_in_full(page, view, unit, &network.ration_outlook());
    page.rule("Supply");
    write(page, view, unit, &chain);
    let account = view.account(unit);
    let mut facts =
        vec![format!("Priority {}.", account.priority), format!("Troop quality {}.", logistics::quality(view, unit))];
    if let Some(headquarters) = account.headquarters {
        facts.push(format!("Attached to {}.", words::unit(view, headquarters)));
    }
    if let Some(request) = account.request {
        facts.push(format!("Asks for {request} replacements."));
    }
    if let Some(convoy) = &account.convoy {
        facts.push(format!("Has a convoy of {}.", convoy.carrier));
    }
    if !account.waypoints.is_empty() {
        facts.push(format!("Convoy by {}.", Waypoints(account.waypoints.clone())));
    }
    if !chain.carried.is_empty() {
        facts.push(format!("Carried over: {}.", chain.carried));
    }
    page.note(facts.join(" "));
    page.note("It asks for what it lacks as the turn opens, up to a share of its capacity, and after your orders gets that times the lower of its link and its band.");
}

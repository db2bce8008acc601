//! Why a unit gets what it gets, link by link.

use super::{GOODS, band_colour, explain, explain_for};
use crate::game::rules::logistics::{
    self, Good, Goods, IsolationRisk, StoreReport, SupplyLine, SupplyReport, SupplySource,
};
use crate::game::{Unit, View};
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::theme;
use crate::ui::text::words;

/// The share of what it asks for that reaches it, by the worse of its two feeds.
fn share(chain: &SupplyReport, needs_fuel: bool) -> u8 {
    let percent = |feed: &Result<StoreReport, _>| feed.as_ref().map_or(0, |feed| feed.percent);
    percent(&chain.depot).min(if needs_fuel { percent(&chain.dump) } else { u8::MAX })
}

pub fn summary(view: &View, chain: &SupplyReport) -> Row {
    let percent = share(chain, chain.asks.fuel > 0);
    match (&chain.line, chain.peril) {
        (_, Some(_)) if !chain.cut_off => Row::new().coloured("relieved", theme::GOOD),
        (_, Some(peril)) if peril.grace > 0 => Row::new().bold(format!("isolated, grace {}", peril.grace), theme::BAD),
        (_, Some(_)) => Row::new().bold(format!("isolated, {}", view.rules().isolation.grades), theme::BAD),
        _ if chain.cut_off => Row::new().bold("cut off", theme::BAD),
        _ if chain.hindrance == Some(logistics::DeliveryProblem::NoConvoy) => {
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
pub fn describe_isolation(peril: IsolationRisk) -> String {
    let chances = format!("attrition {}%, surrender {}", peril.attrition, words::percent(peril.chance_of_surrender()));
    match peril.grace {
        0 => format!("Isolated since turn {}. At the end of turn {}: {chances}.", peril.since, peril.check),
        grace => format!(
            "Isolated: {} of grace. Then, on turn {}: {chances}.",
            words::count(grace.into(), "turn"),
            peril.check
        ),
    }
}

fn write_link(page: &mut Page, label: &str, value: &str, colour: theme::ColourRole) {
    let room = usize::from(page.width()).saturating_sub(7);
    page.row(Row::new().faint(fit(label, 7)).coloured(fit(value, room), colour));
}

/// The chain from the rear forwards. Any peril comes first, as it must not be pushed off a small panel.
pub fn write(page: &mut Page, view: &View, unit: &Unit, chain: &SupplyReport) {
    let rules = &view.rules().logistics;
    match chain.peril {
        Some(_) if !chain.cut_off => {
            page.wrap("Its line is open again: it is relieved if that lasts the turn.", theme::GOOD, "")
        }
        Some(facing) => page.wrap(describe_isolation(facing), theme::BAD, ""),
        None if chain.cut_off => page.wrap("It will be isolated if the turn ends so.", theme::BAD, ""),
        None => {}
    }
    let mut told = Vec::new();
    let mut tell = |page: &mut Page, sentence: String| {
        if !told.contains(&sentence) {
            page.wrap(&sentence, theme::BAD, "");
            told.push(sentence);
        }
    };
    chain.broken.into_iter().for_each(|at| tell(page, explain(view, at)));

    let links = match &chain.line {
        Some(SupplyLine::Headquarters { depot, dump, .. }) => [depot.as_ref(), dump.as_ref()],
        _ => [None, None],
    };
    let one_store = matches!((&chain.depot, &chain.dump), (Ok(depot), Ok(dump)) if depot.store == dump.store);
    let feeds = if one_store || unit.capacity().fuel == 0 { 1 } else { 2 };
    for ((feed, role, good), operational) in
        [(&chain.depot, "depot", Good::Supply), (&chain.dump, "dump", Good::Fuel)].into_iter().zip(links).take(feeds)
    {
        let Ok(feed) = feed else {
            feed.as_ref().err().copied().flatten().into_iter().for_each(|at| tell(page, explain_for(view, at, good)));
            continue;
        };
        match &feed.source {
            Ok(from) => write_link(page, "source", &source(from), theme::TEXT),
            Err(at) => at.iter().for_each(|&at| tell(page, explain(view, at))),
        }
        write_link(page, if one_store { "store" } else { role }, words::unit(view, feed.store), theme::TEXT);
        if let Some(operational) = operational {
            let percent = operational.quality.percent(rules);
            write_link(
                page,
                "link",
                &format!("{} {percent}%", operational.quality),
                if percent < 100 { theme::NORMAL_BAND } else { theme::CLOSE_BAND },
            );
        }
    }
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

fn write_amounts(page: &mut Page, view: &View, unit: &Unit, chain: &SupplyReport) {
    for (good, label) in GOODS {
        let due = chain.due[good];
        let asks = chain.asks[good];
        let feed = if good == Good::Fuel { &chain.dump } else { &chain.depot };
        let empty = feed.as_ref().is_ok_and(|feed| feed.held[good] < chain.yields[good]);
        let amount = match (due, asks) {
            (0, 0) => continue,
            (0, _) if empty => format!("asks {}: store short", Goods::points(asks)),
            (0, _) => format!("{} of {} next turn", Goods::points(chain.yields[good]), Goods::points(asks)),
            _ => format!("{} due, asks {}", Goods::points(due), Goods::points(asks)),
        };
        write_link(page, label, &amount, if due > 0 { theme::GOOD } else { theme::TEXT });
    }
    if chain.asks.is_empty() && chain.due.is_empty() {
        page.note("It lacks nothing.");
    } else if let Some(hindrance) = chain.hindrance {
        page.wrap(format!("Held up: {hindrance}."), theme::BAD, "");
    }
    if unit.kind.store.is_some() {
        page.wrap(format!("Holds {}.", view.account(unit).stock.plus(view.account(unit).reserved)), theme::TEXT, "");
    }
}

/// The chain with the unit's standing arrangements, for its page of details.
pub fn write_in_full(page: &mut Page, view: &View, unit: &Unit) {
    let Some(chain) = logistics::SupplyNetwork::of(view, unit.side).report(unit) else { return };
    page.rule("Supply");
    write(page, view, unit, &chain);
    let account = view.account(unit);
    let facts = [
        Some(format!("Priority {}.", account.priority)),
        Some(format!("Troop quality {}.", logistics::quality(view, unit))),
        account.headquarters.map(|headquarters| format!("Attached to {}.", words::unit(view, headquarters))),
        account.request.map(|request| format!("Asks for {request} replacements.")),
        account.convoy.as_ref().map(|convoy| format!("Has a convoy of {}.", convoy.carrier)),
        (!account.waypoints.is_empty())
            .then(|| format!("Convoy by {}.", crate::content::schema::Waypoints(account.waypoints.clone()))),
        (!chain.carried.is_empty()).then(|| format!("Carried over: {}.", chain.carried)),
    ];
    page.note(facts.into_iter().flatten().collect::<Vec<_>>().join(" "));
    page.note("It asks for what it lacks as the turn opens, up to a share of its capacity, and after your orders gets that times the lower of its link and its band.");
}

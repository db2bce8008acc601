//! A mission's plan: what each ship takes on each trip, and when it arrives.

use super::{conduct, turn_and_date};
use crate::game::View;
use crate::game::rules::navy::{self, MissionKind, MissionStage, NavalMission, ShipLoad, ShippedGroup, Timetable};
use crate::ui::kit::page::{Page, Row, fit, fit_name};
use crate::ui::kit::theme;
use crate::ui::text::words;

const LABEL_WIDTH: usize = 20;

fn line(page: &mut Page, label: &str, value: Row) {
    page.row(Row::new().faint(fit(label, LABEL_WIDTH)).then(value));
}

pub fn write(page: &mut Page, view: &View, mission: &NavalMission, timetable: &Timetable) {
    let sailing = &mission.sailing;
    let trips = &timetable.trips;
    let transfer = sailing.purpose == MissionKind::Transfer;
    match timetable.arrival() {
        Some(last) if transfer => {
            let count =
                format!(", in {}", words::count(trips.len(), if mission.trips > 0 { "more trip" } else { "trip" }));
            line(page, "All ashore", Row::new().text("end of ").then(turn_and_date(view, last.turn)).text(count));
        }
        Some(next) => {
            let round = words::count(2 * timetable.crossing as usize, "turn");
            line(page, "Next delivery", turn_and_date(view, next.turn).text(format!(", then every {round}")));
        }
        None => {}
    }
    let passage = format!(
        "{} hexes at {} a turn: {}",
        sailing.end(),
        timetable.pace,
        words::count(timetable.crossing as usize, "turn")
    );
    let slowing_ship = sailing.ships(view).into_iter().find(|ship| {
        u32::from(navy::speed(view, ship)) == timetable.pace && navy::speed(view, ship) < ship.kind.movement
    });
    let slowed_by = slowing_ship.map_or(String::new(), |ship| format!(", slowed by {}", ship.title()));
    line(page, "Passage", Row::new().text(passage).coloured(slowed_by, theme::BAD));
    let warships = sailing.ships(view).into_iter().filter(|ship| !navy::is_transport(ship));
    let escorts: Vec<&str> = warships.map(|ship| ship.title()).collect();
    let escorts = if escorts.is_empty() { "none".into() } else { escorts.join(", ") };
    page.labelled(Row::new().faint(fit("Escort", LABEL_WIDTH)), escorts, theme::TEXT);
    line(page, "Enemy in sight", Row::new().coloured(format!("‹ {} ›", conduct(sailing.conduct)), theme::ACCENT));
    if transfer {
        let fate = if sailing.apart { "stay formations of their own" } else { "rejoin their formations" };
        line(page, "Landed parts", Row::new().text(fate));
    }
    for &ship in &timetable.short_of_fuel {
        page.wrap(format!("{} has too little fuel to sail there and back.", words::unit(view, ship)), theme::BAD, "  ");
    }

    write_trips(page, view, mission, timetable);
}

fn write_trips(page: &mut Page, view: &View, mission: &NavalMission, timetable: &Timetable) {
    let sailed = mission.trips as usize - usize::from(mission.stage == MissionStage::Outbound && mission.trips > 0);
    for (trip, number) in timetable.trips.iter().zip(sailed + 1..) {
        page.gap();
        page.row(
            Row::new()
                .bold(format!("Trip {number}"), theme::TEXT)
                .faint(" arrives on ")
                .then(turn_and_date(view, trip.turn)),
        );
        for load in &trip.loads {
            write_load(page, view, load);
        }
        for &(ship, goods) in &timetable.freight {
            let label = Row::new().coloured(
                format!(" {} ", fit_name(words::unit(view, ship), LABEL_WIDTH - 2)),
                theme::side_colours(view.side()).text,
            );
            page.labelled(label, goods.to_string(), theme::TEXT);
        }
    }
}

fn write_load(page: &mut Page, view: &View, load: &ShipLoad) {
    let Some(ship) = view.unit(load.ship) else { return };
    let lift = navy::lift(view, ship);
    let title = Row::new()
        .coloured(format!(" {} ", fit_name(ship.title(), LABEL_WIDTH - 2)), theme::side_colours(ship.side).text);
    let fill = super::progress_bar(load.weight.count() as usize, lift.count() as usize, 10);
    page.row(title.then(fill).faint(format!(" {} of {lift}", load.weight)));
    for part in &load.parts {
        let units: Vec<&str> = part.units.iter().map(|&unit| words::unit(view, unit)).collect();
        let label = Row::new().faint(format!("   {} ", fit_name(&title_of(view, part), LABEL_WIDTH + 4)));
        page.labelled(label, units.join(", "), theme::TEXT);
    }
}

fn title_of(view: &View, part: &ShippedGroup) -> String {
    match part.formation.and_then(|id| view.formation(id)) {
        Some(formation) if part.own => formation.name.to_string(),
        Some(formation) => format!("part of {}", formation.name),
        None => "unattached".into(),
    }
}

//! A ship's details: its cargo, each piece of damage and its effect, and where and when it can be repaired.

use super::{route_name, turn_and_date};
use crate::content::schema::{Class, Domain, EffectDef, Priority, RatingPenalty};
use crate::game::rules::navy::{self, RepairDock, RepairJob, Tonnes};
use crate::game::{Unit, View};
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::theme;
use crate::ui::text::words;

/// How many docks the details compare.
const DOCKS: usize = 4;

pub fn job_name<'a>(view: &'a View, job: &RepairJob) -> &'a str {
    job.effect.as_ref().and_then(|id| view.rules().damage.effects.get(id)).map_or("Hull", |effect| &effect.name)
}

/// When a job will be done, or why it has no date.
pub fn ready_date(view: &View, job: &RepairJob) -> Row {
    match job.ready {
        Some(turn) => turn_and_date(view, turn),
        None => Row::new().coloured(why_undated(view, job), theme::BAD),
    }
}

fn why_undated(view: &View, job: &RepairJob) -> String {
    let tonnes = view.unit(job.ship).map_or(0, |ship| navy::displacement(view, ship));
    match view.ship_condition(job.ship).priority {
        Priority::Off => "repairs are off".into(),
        _ if job.def.major => format!("needs a yard for {}", Tonnes::whole(tonnes)),
        _ => "no port can do it".into(),
    }
}

fn costs(handicap: RatingPenalty) -> Vec<String> {
    let RatingPenalty { movement, attack, naval_attack, defence, initiative, spotting } = handicap;
    let costs = [movement, attack, naval_attack, defence, initiative, spotting].into_iter();
    let named = costs.zip(["move", "attack", "naval attack", "defence", "initiative", "spotting"]);
    named.filter(|&(points, _)| points > 0).map(|(points, what)| format!("-{points} {what}")).collect()
}

fn what_it_does(effect: &EffectDef) -> String {
    let flooding = (effect.flooding > 0).then(|| format!("{}% flooded", effect.flooding));
    flooding.into_iter().chain(costs(effect.costs)).collect::<Vec<_>>().join(", ")
}

/// The side panel's lines on a unit's mission, cargo and damage.
pub fn write_brief(page: &mut Page, view: &View, unit: &Unit) {
    if let Some(mission) = view.mission_of(unit) {
        page.pair(format!("mission {}", mission.id), mission.stage.to_string());
    }
    if !navy::is_ship(view, unit) {
        return;
    }
    if view.knows(unit.side) {
        write_load(page, view, unit);
    }
    write_cost_of_damage(page, view, unit);
}

fn write_load(page: &mut Page, view: &View, unit: &Unit) {
    let cargo = view.cargo(unit);
    let freight = view.ship_condition(unit.id).freight;
    if !freight.is_empty() {
        page.note(freight.to_string());
    } else if navy::is_transport(unit) {
        let weight = cargo.iter().map(|unit| navy::weight(view, unit)).sum::<Tonnes>().count();
        let load = if cargo.is_empty() { "empty".into() } else { words::count(cargo.len(), "unit") };
        page.pair(load, format!("{weight}/{} t", navy::lift(view, unit).count()));
    }
}

fn write_cost_of_damage(page: &mut Page, view: &View, unit: &Unit) {
    let mut effects = Vec::new();
    let flooding = navy::flooding(view, unit);
    if flooding > 0 {
        effects.push(format!("{flooding}% flooded"));
    }
    effects.extend(costs(navy::handicap(view, unit)));
    // Two always fit on a line of the side panel, so none is split by wrapping.
    for pair in effects.chunks(2) {
        page.wrap(pair.join(", "), theme::BAD, "");
    }
}

pub fn write(page: &mut Page, view: &View, unit: &Unit) {
    if !navy::is_on(view) {
        return;
    }
    if !view.knows(unit.side) {
        return write_cost_of_damage(page, view, unit);
    }
    let mut facts = Vec::new();
    if navy::is_ship(view, unit) {
        facts.push(format!("Displaces {}.", Tonnes::whole(navy::displacement(view, unit))));
        if navy::is_transport(unit) {
            facts.push(format!("Lifts {}.", navy::lift(view, unit)));
        }
    } else if unit.domain() == Domain::Land {
        facts.push(format!("Weighs {} to ship.", navy::weight(view, unit)));
    }
    if let Some(mission) = view.mission_of(unit) {
        facts.push(format!("On mission {}, {}.", mission.id, route_name(view, &mission.sailing)));
    }
    let cargo: Vec<&str> = view.cargo(unit).into_iter().map(Unit::title).collect();
    if !cargo.is_empty() {
        facts.push(format!("Aboard: {}.", cargo.join(", ")));
    }
    if !facts.is_empty() {
        page.text(facts.join(" "));
    }
    if !view.ship_condition(unit.id).hits.is_empty() || !navy::jobs(view, unit).is_empty() {
        write_damage(page, view, unit);
        write_refits(page, view, unit);
    }
}

fn write_damage(page: &mut Page, view: &View, ship: &Unit) {
    let table = &view.rules().damage.effects;
    let best = navy::repair_options(view, ship).into_iter().next();
    page.rule(&format!("Damage: it makes {} of {}", navy::speed(view, ship), ship.kind.movement));
    let place = best.as_ref().map_or("mended".into(), |option| format!("mended at {}", dock_name(view, &option.dock)));
    page.note(format!("{:<15}{:<23}{:<16}{place}", "", "does", "points"));
    for job in best.map_or_else(|| navy::jobs(view, ship), |option| option.jobs) {
        let does = job.effect.as_ref().and_then(|id| table.get(id)).map_or("-1 strength".into(), what_it_does);
        let points = format!("{}/{}{}", job.done, job.def.points, if job.def.major { " major" } else { "" });
        let ready = ready_date(view, &job);
        page.row(
            Row::new()
                .text(fit(job_name(view, &job), 15))
                .coloured(fit(&does, 23), theme::BAD)
                .faint(fit(&points, 16))
                .then(ready),
        );
    }
    let effects = view.ship_condition(ship.id).hits.iter().filter_map(|hit| table.get(&hit.effect));
    for effect in effects.filter(|effect| effect.repair.is_none()) {
        let row = Row::new().text(fit(&effect.name, 15)).coloured(fit(&what_it_does(effect), 39), theme::BAD);
        page.row(row.faint("passes with your turn"));
    }
}

/// The docks that could take a ship, the best first.
pub fn write_refits(page: &mut Page, view: &View, ship: &Unit) {
    let options = navy::repair_options(view, ship);
    if options.first().is_some_and(|option| option.jobs.is_empty()) {
        return;
    }
    page.rule(&format!("Where {} can be mended", ship.title()));
    if options.is_empty() {
        page.wrap("It can reach no port of yours.", theme::BAD, "");
    }
    for option in options.iter().take(DOCKS) {
        let way = if option.passage == 0 {
            "it is there".into()
        } else {
            format!("{} away", words::count(option.passage.into(), "turn"))
        };
        let row = Row::new().text(fit(&dock_name(view, &option.dock), 18)).faint(fit(&way, 15));
        page.row(match (option.ready(), option.undone()) {
            (None, _) => row.coloured("nothing can be done there", theme::BAD),
            (Some(turn), 0) => row.text("everything by ").then(turn_and_date(view, turn)),
            (Some(turn), undone) => {
                row.text(format!("all but {} by ", words::count(undone, "job"))).then(turn_and_date(view, turn))
            }
        });
    }
}

/// As in "1,300 points a turn; major jobs up to 8,000 t".
pub fn dock_output(dock: &RepairDock) -> String {
    let major = match dock.tonnes {
        0 => "no major jobs".into(),
        tonnes => format!("{} of them for major jobs up to {}", dock.yard_points, navy::Tonnes::whole(tonnes)),
    };
    format!("{} points a turn, {major}", dock.points + dock.yard_points)
}

/// The dock's place or, at sea, its repair ship.
pub fn dock_name(view: &View, dock: &RepairDock) -> String {
    let repair_ship = view.units_at(dock.hex).find(|unit| unit.kind.is(Class::RepairShip));
    match repair_ship {
        Some(ship) if !view.places.contains_key(&dock.hex) => ship.title().into(),
        _ => words::place(view, dock.hex),
    }
}

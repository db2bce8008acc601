//! The dockyard screen: the damaged ships, their priorities, and each dock's queue.

use super::{Pane, Reply, bar, day, name, sheet, split, turned};
use crate::content::schema::Priority;
use crate::game::navy::{self, Dock, Job, NavyOrder};
use crate::game::{Order, Unit, View};
use crate::grid::Hex;
use crate::ui::page::{Page, Row, fit};
use crate::ui::widgets::Choice;
use crate::ui::{Key, Screen, theme, words};

const PRIORITIES: [Priority; 4] = [Priority::Off, Priority::Low, Priority::Normal, Priority::High];

#[derive(Default)]
pub struct Dockyard {
    choice: Choice,
    pane: Pane,
    warning: Option<String>,
}

fn damaged(view: &View) -> Vec<(&Unit, Hex)> {
    view.fielded(view.side()).filter(|(ship, _)| !navy::jobs(view, ship).is_empty()).collect()
}

/// As in "1,300 points a turn; major jobs up to 8,000 t".
pub(super) fn output(dock: &Dock) -> String {
    let major = match dock.tonnes {
        0 => "no major jobs".into(),
        tonnes => format!("{} of them for major jobs up to {}", dock.yard_points, navy::Tonnes::whole(tonnes)),
    };
    format!("{} points a turn, {major}", dock.points + dock.yard_points)
}

pub(super) fn title(view: &View, dock: &Dock) -> String {
    let tender = view.units_at(dock.hex).find(|unit| unit.kind.is(crate::content::schema::Class::RepairShip));
    tender
        .filter(|_| !view.places.contains_key(&dock.hex))
        .map_or(words::place(view, dock.hex), |ship| ship.title().into())
}

fn row(view: &View, (ship, hex): (&Unit, Hex), docks: &[Dock], schedule: &[Job]) -> Row {
    let (dock, priority) = (docks.iter().find(|dock| dock.serves(hex)), view.condition(ship.id).priority);
    let (own, jobs) = (|| schedule.iter().filter(|job| job.ship == ship.id), navy::jobs(view, ship).len());
    let ready = match (own().filter_map(|job| job.ready).max(), own().filter(|job| job.ready.is_none()).count()) {
        (Some(turn), 0) => day(view, turn),
        (Some(turn), _) => Row::new().ink(format!("in part, turn {turn}"), theme::ACCENT),
        (None, _) if dock.is_some() && priority != Priority::Off => Row::new().ink("not here", theme::BAD),
        (None, _) => Row::new(),
    };
    let place = dock.map_or(format!("at sea, {hex}"), |dock| title(view, dock));
    let row = Row::new().ink(fit(ship.title(), 18), theme::livery(ship.side).text);
    let row = row.text(format!(" {:>3} {jobs:>4}  {} ", ship.strength(), fit(&place, 15)));
    row.ink(format!("‹ {:^6} › ", priority.to_string()), theme::ACCENT).then(ready)
}

fn write_queue(page: &mut Page, view: &View, dock: &Dock, schedule: &[Job]) {
    page.heading(&title(view, dock));
    page.note(words::sentence(output(dock)));
    for job in schedule.iter().filter(|job| view.unit(job.ship).and_then(Unit::hex).is_some_and(|hex| dock.serves(hex)))
    {
        let row = Row::new().ink(fit(name(view, job.ship), 19), theme::livery(view.side()).text);
        let row =
            row.text(fit(sheet::job_name(view, job), 16)).then(bar(job.done as usize, job.def.points as usize, 6));
        let ready = job.ready.map_or(Row::new().ink(sheet::obstacle(view, job), theme::BAD), |turn| day(view, turn));
        page.row(row.faint(format!(" {:>9}  ", format!("{}/{}", job.done, job.def.points))).then(ready));
    }
}

impl Dockyard {
    pub fn at(view: &View, unit: Option<&Unit>) -> Self {
        let index = damaged(view).iter().position(|&(ship, _)| Some(ship) == unit);
        Self { choice: Choice(index.unwrap_or(0)), ..Self::default() }
    }

    pub fn answer(&mut self, key: Key, view: &View) -> Reply {
        let ships = damaged(view);
        self.warning = None;
        let order = match (key, ships.get(self.choice.0)) {
            (Key::Enter, ship) => return ship.map_or(Reply::Close, |(ship, _)| Reply::Select(ship.id)),
            (Key::Left | Key::Right, Some((ship, _))) => turned(&PRIORITIES, view.condition(ship.id).priority, key)
                .map(|priority| Order::Navy(NavyOrder::Repair { ship: ship.id, priority })),
            (Key::Char('g'), Some(&(ship, here))) => {
                let best = navy::refits(view, ship).into_iter().next().filter(|refit| refit.passage > 0);
                let berths = best.into_iter().flat_map(|refit| view.size().within(refit.dock.hex, 1));
                let open = berths
                    .filter(|&hex| navy::is_water(view, &ship.kind, hex) && view.has_room(hex, ship.layer(), ship));
                let goal = open.min_by_key(|hex| hex.distance(here));
                self.warning = goal.is_none().then(|| "There is no better berth for it".into());
                goal.map(|goal| Order::GoTo { unit: ship.id, goal })
            }
            _ if self.pane.steer(key) => None,
            _ => {
                self.choice.steer(key, ships.len());
                self.pane = Pane::default();
                None
            }
        };
        order.map_or(Reply::Stay, |order| super::attempt(view, order, &mut self.warning))
    }

    pub fn draw(&mut self, screen: &mut Screen, view: &View) {
        let (ships, schedule) = (damaged(view), navy::schedule(view, view.side()));
        let mut docks = navy::docks(view, view.side());
        let count = Row::new().faint(words::count(ships.len(), "damaged ship"));
        let area = screen.sheet("Dockyard", &self.warning.as_ref().map_or(count, |it| Row::new().ink(it, theme::BAD)));
        let [headings, list, rest] = split(area, ships.len());
        let chosen = ships.get(self.choice.0).copied();
        if chosen.is_none() {
            screen.row(list, &Row::new().faint("No ship of yours needs repair."));
        } else {
            screen.row(
                headings,
                &Row::new().faint(format!(" {:<19}str jobs  {:<16}{:<11}ready", "ship", "lying at", "priority")),
            );
        }
        self.choice.draw(screen, list, ships.iter().map(|&ship| row(view, ship, &docks, &schedule)));

        let holds = |dock: &Dock, ships: &[(&Unit, Hex)]| ships.iter().any(|&(_, hex)| dock.serves(hex));
        docks.sort_by_key(|dock| {
            (!holds(dock, chosen.as_slice()), !holds(dock, &ships), std::cmp::Reverse(dock.tonnes))
        });
        self.pane.draw(screen, rest, |page| {
            if let Some((ship, _)) = chosen.filter(|&ship| !docks.iter().any(|dock| holds(dock, &[ship]))) {
                sheet::write_refits(page, view, ship);
            }
            docks.iter().for_each(|dock| write_queue(page, view, dock, &schedule));
        });
        let hints =
            [("↑↓", "choose"), ("←→", "priority"), ("g", "send to the best dock"), ("Enter", "show"), ("Esc", "back")];
        screen.hints(&hints[if chosen.is_some() { 0 } else { 4 }..]);
    }
}

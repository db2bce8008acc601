//! Drawing a mission as it is set up.

use super::{Setup, Step};
use crate::content::schema::Route;
use crate::game::View;
use crate::game::navy::{Mission, Purpose, Sailing};
use crate::ui::map::Overlay;
use crate::ui::navy::{chart_route, day, manifest, passage};
use crate::ui::page::{Page, Row};
use crate::ui::theme::{self, Wash};
use crate::ui::{Screen, panel, words};

impl Setup {
    pub fn draw(&mut self, screen: &mut Screen, view: &View) {
        if let (Step::Plan, Ok((mission, timetable))) = (self.step, &self.prospect) {
            let mission = Mission {
                sailing: Sailing { conduct: self.conduct, apart: self.apart, ..mission.sailing.clone() },
                ..mission.clone()
            };
            let title = format!("{}: {}", words::capital(&self.purpose.to_string()), passage(view, &mission.sailing));
            self.scroll.draw(screen, &title, |page| manifest::write(page, view, &mission, timetable));
            let rejoin = (self.purpose == Purpose::Transfer).then_some(("r", "rejoin or not"));
            let hints = [("Enter", "confirm"), ("←→", "conduct")]
                .into_iter()
                .chain(rejoin)
                .chain([("↑↓", "scroll"), ("Esc", "back")]);
            return screen.hints(&hints.collect::<Vec<_>>());
        }
        let mut board = self.board.clone();
        board.draw(screen, view, &self.overlay(view), &self.prompt(view), |page, height| {
            self.write_panel(page, view, height)
        });
        self.board = board;
        screen.hints(match self.step {
            Step::Route => &[
                ("Enter", "set"),
                ("Tab", "next port"),
                ("Space", "waypoint"),
                ("Backspace", "take back"),
                ("Esc", "back"),
            ][..],
            _ => &[("↑↓", "choose"), ("Space", "mark"), ("Enter", "next"), ("Esc", "back")],
        });
    }

    fn overlay(&self, view: &View) -> Overlay {
        let list = if self.step == Step::Troops { &self.troops } else { &self.fleet };
        let mut overlay = Overlay::default();
        if self.step != Step::Route {
            overlay.washes.extend(list.chosen(view).iter().filter_map(|unit| Some((unit.hex()?, Wash::Reach))));
            overlay.selected = list.pointed(view).map(|unit| unit.id);
            return overlay;
        }
        overlay.flashes.extend(self.waypoints.iter().zip(1..).map(|(&hex, number)| (hex, format!(" {number} "))));
        match &self.prospect {
            Ok((mission, _)) => chart_route(&mut overlay, &mission.sailing),
            Err(_) => {
                let rough = Route([&self.waypoints[..], &[self.board.cursor]].concat());
                overlay.washes.extend(rough.links().map(|(_, hex)| (hex, Wash::Path)));
            }
        }
        overlay
    }

    fn prompt(&self, view: &View) -> Row {
        let enter = |what: String| Row::new().enter(what);
        let here = words::place(view, self.board.cursor);
        match (self.warning, self.step, &self.prospect) {
            (Some(warning), ..) => Row::new().ink(warning, theme::BAD),
            (_, Step::Troops, _) => Row::new().text("Mark the troops to ship. ").enter("choose the fleet"),
            (_, Step::Fleet, _) => Row::new().text("Mark transports, and any escorts. ").enter("plot the route"),
            _ if self.waypoints.is_empty() => enter(format!("assemble at {here}")),
            _ if self.is_on_the_way() => enter(format!("sail by {here}")).faint(". End the route on the shore."),
            (.., Ok(_)) => enter(format!("see the plan for {here}")),
            (.., Err(refusal)) => Row::new().ink(words::sentence(refusal), theme::BAD),
        }
    }

    fn write_panel(&self, page: &mut Page, view: &View, height: usize) {
        let title = self.mission.map_or(format!("New {}", self.purpose), |id| format!("Mission {id}"));
        let step = ["troops", "fleet", "route", "plan"][self.step as usize];
        page.ends(Row::new().bold(title, theme::ACCENT), Row::new().text(step));
        if self.purpose == Purpose::Transfer {
            page.pair(words::count(self.troops.marked.len(), "unit"), self.weight(view).to_string());
        }
        if self.step != Step::Troops {
            page.pair(format!("{} lift", words::count(self.fleet.marked.len(), "ship")), self.lift(view).to_string());
        }
        if self.step != Step::Route {
            page.rule(if self.step == Step::Troops { "Weight, tonnes" } else { "Lift, tonnes" });
            let list = if self.step == Step::Troops { &self.troops } else { &self.fleet };
            return list.write(page, height.saturating_sub(page.rows().len()));
        }
        page.rule("Route");
        for (&hex, number) in self.waypoints.iter().zip(1..) {
            let role = if number == 1 { "assembly" } else { "" };
            page.ends(Row::new().faint(format!("{number} ")).text(words::place(view, hex)), Row::new().faint(role));
        }
        if let Ok((mission, timetable)) = &self.prospect {
            page.row(Row::new().faint("> ").text(words::place(view, self.board.cursor)));
            page.pair(format!("{} hexes", mission.sailing.end()), words::count(timetable.crossing as usize, "turn"));
            if self.purpose == Purpose::Transfer {
                page.pair("trips", timetable.trips.len().to_string());
            }
            for trip in timetable.arrival().into_iter() {
                page.ends(
                    Row::new().faint(if self.purpose == Purpose::Transfer { "all in" } else { "first" }),
                    day(view, trip.turn),
                );
            }
        }
        panel::ground(page, view, self.board.cursor);
    }
}

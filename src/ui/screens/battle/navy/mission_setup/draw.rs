//! Drawing a mission as it is set up.

use super::{MissionSetupScreen, MissionSetupStep};
use crate::content::schema::Waypoints;
use crate::game::View;
use crate::game::rules::navy::{MissionKind, MissionOrders, NavalMission};
use crate::ui::Canvas;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::theme::{self, Tint};
use crate::ui::map::{LegendSign, MapNote, MapOverlay};
use crate::ui::screens::battle::navy::add_route;
use crate::ui::text::navy::{manifest, route_name, turn_and_date};
use crate::ui::text::{panel, words};

impl MissionSetupScreen {
    pub(super) fn draw_step(&mut self, canvas: &mut Canvas, view: &View) {
        if let (MissionSetupStep::Plan, Ok((mission, timetable))) = (self.step, &self.draft) {
            let mission = NavalMission {
                sailing: MissionOrders { conduct: self.conduct, apart: self.apart, ..mission.sailing.clone() },
                ..mission.clone()
            };
            let title =
                format!("{}: {}", words::capitalised(&self.purpose.to_string()), route_name(view, &mission.sailing));
            self.scroll.draw(canvas, &title, |page| manifest::write(page, view, &mission, timetable));
            let rejoin = (self.purpose == MissionKind::Transfer).then_some(("r", "rejoin or not"));
            let hints = [("Enter", "confirm"), ("←→", "conduct")]
                .into_iter()
                .chain(rejoin)
                .chain([("↑↓", "scroll"), ("Esc", "back")]);
            return canvas.hints(&hints.collect::<Vec<_>>());
        }
        let mut map_view = self.map_view.clone();
        map_view.draw(canvas, view, self.overlay(view), &self.prompt(view), |page, height| {
            self.write_panel(page, view, height)
        });
        self.map_view = map_view;
        canvas.hints(match self.step {
            MissionSetupStep::Route => &[
                ("Enter", "set"),
                ("Tab", "next port"),
                ("Space", "waypoint"),
                ("Backspace", "take back"),
                ("Esc", "back"),
            ][..],
            _ => &[("↑↓", "choose"), ("Space", "mark"), ("Enter", "next"), ("Esc", "back")],
        });
    }

    fn overlay(&self, view: &View) -> MapOverlay {
        let list = if self.step == MissionSetupStep::Troops { &self.troops } else { &self.fleet };
        let mut overlay = MapOverlay::default();
        if self.step != MissionSetupStep::Route {
            let marked_hexes = list.chosen(view).into_iter().filter_map(|unit| unit.hex());
            overlay.tints.extend(marked_hexes.map(|hex| (hex, Tint::Reach)));
            overlay.selected.extend(list.pointed(view).map(|unit| unit.id));
            overlay.explain_tint(Tint::Reach, "marked");
            return overlay;
        }
        let numbered = self.waypoints.iter().zip(1..);
        overlay.notes.extend(numbered.map(|(&hex, number)| MapNote::new(hex, number.to_string())));
        match &self.draft {
            Ok((mission, _)) => {
                add_route(&mut overlay, &mission.sailing);
                overlay.explain(LegendSign::Convoy, "the route");
            }
            Err(_) => {
                let rough = Waypoints([&self.waypoints[..], &[self.map_view.cursor]].concat());
                overlay.tints.extend(rough.links().map(|(_, hex)| (hex, Tint::Path)));
                overlay.explain_tint(Tint::Path, "the route so far");
            }
        }
        overlay
    }

    fn prompt(&self, view: &View) -> Row {
        let enter = |what: String| Row::new().enter_hint(what);
        let here = words::place(view, self.map_view.cursor);
        match (self.warning, self.step, &self.draft) {
            (Some(warning), ..) => Row::new().coloured(warning, theme::BAD),
            (_, MissionSetupStep::Troops, _) => {
                Row::new().text("Mark the troops to ship. ").enter_hint("choose the fleet")
            }
            (_, MissionSetupStep::Fleet, _) => {
                Row::new().text("Mark transports, and any escorts. ").enter_hint("plot the route")
            }
            _ if self.waypoints.is_empty() => enter(format!("assemble at {here}")),
            _ if self.is_on_the_way() => enter(format!("sail by {here}")).faint(". End the route on the shore."),
            (.., Ok(_)) => enter(format!("see the plan for {here}")),
            (.., Err(refusal)) => Row::new().coloured(words::sentence(refusal), theme::BAD),
        }
    }

    fn write_panel(&self, page: &mut Page, view: &View, height: usize) {
        let title = self.mission.map_or(format!("New {}", self.purpose), |id| format!("Mission {id}"));
        let step = ["troops", "fleet", "route", "plan"][self.step as usize];
        page.left_and_right(Row::new().bold(title, theme::ACCENT), Row::new().text(step));
        if self.purpose == MissionKind::Transfer {
            page.pair(words::count(self.troops.marked.len(), "unit"), self.weight(view).to_string());
        }
        if self.step != MissionSetupStep::Troops {
            page.pair(format!("{} lift", words::count(self.fleet.marked.len(), "ship")), self.lift(view).to_string());
        }
        if self.step != MissionSetupStep::Route {
            page.rule(if self.step == MissionSetupStep::Troops { "Weight, tonnes" } else { "Lift, tonnes" });
            let list = if self.step == MissionSetupStep::Troops { &self.troops } else { &self.fleet };
            return list.write(page, height.saturating_sub(page.rows().len()));
        }
        self.write_route(page, view);
    }

    fn write_route(&self, page: &mut Page, view: &View) {
        page.rule("Route");
        for (&hex, number) in self.waypoints.iter().zip(1..) {
            let role = if number == 1 { "assembly" } else { "" };
            page.left_and_right(
                Row::new().faint(format!("{number} ")).text(words::place(view, hex)),
                Row::new().faint(role),
            );
        }
        if let Ok((mission, timetable)) = &self.draft {
            page.row(Row::new().faint("> ").text(words::place(view, self.map_view.cursor)));
            page.pair(format!("{} hexes", mission.sailing.end()), words::count(timetable.crossing as usize, "turn"));
            if self.purpose == MissionKind::Transfer {
                page.pair("trips", timetable.trips.len().to_string());
            }
            if let Some(trip) = timetable.arrival() {
                let label = if self.purpose == MissionKind::Transfer { "all in" } else { "first" };
                page.left_and_right(Row::new().faint(label), turn_and_date(view, trip.turn));
            }
        }
        panel::write_terrain(page, view, self.map_view.cursor);
    }
}

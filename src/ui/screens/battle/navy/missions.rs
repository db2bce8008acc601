//! The missions screen: how far each has got, and what it has still to carry.

use super::detail_pane::{DetailPane, split};
use super::mission_setup::MissionSetupScreen;
use super::{THREAT_RESPONSES, cycled, handle_shared_key, try_order};
use crate::content::schema::Window;
use crate::game::rules::navy::{self, Amendment, MissionKind, MissionStage, NavalMission, NavyOrder, Timetable};
use crate::game::{Order, Unit, View};
use crate::ui::kit::action::Action;
use crate::ui::kit::page::{Page, Row, fit, fit_name};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::ListCursor;
use crate::ui::screens::battle::BattleTransition;
use crate::ui::screens::battle::state::BattleState;
use crate::ui::text::navy::{manifest, progress_bar, route_name};
use crate::ui::text::words;
use crate::ui::{Canvas, Key, UiContext};

#[derive(Default)]
pub struct MissionsScreen {
    cursor: ListCursor,
    pane: DetailPane,
    /// The player has pressed the key to cancel once, and must press it again.
    confirming_cancel: bool,
    warning: Option<String>,
}

/// The running missions, and then the finished ones, newest first.
fn listed(view: &View) -> Vec<&NavalMission> {
    let missions = view.missions(view.side());
    let (running, over): (Vec<_>, Vec<_>) = missions.iter().partition(|mission| mission.is_running());
    running.into_iter().chain(over.into_iter().rev()).collect()
}

fn row(view: &View, mission: &NavalMission) -> Row {
    let sailing = &mission.sailing;
    let landed = mission.landed.len();
    let all = mission.landed.len() + mission.lost.len() + sailing.troops.len();
    let progress = match sailing.purpose {
        MissionKind::Transfer => progress_bar(landed, all, 8).text(format!(" {landed} of {all} ashore")),
        MissionKind::Supply => Row::new().text(words::count(mission.trips as usize, "trip")),
    };
    let colour = if !mission.is_running() {
        theme::FAINT
    } else if mission.delay.is_some() {
        theme::BAD
    } else {
        theme::TEXT
    };
    let stage =
        if mission.delay.is_some() && mission.is_running() { "held up".into() } else { mission.stage.to_string() };
    let number = fit(&mission.id.to_string(), 3);
    let purpose = fit(&sailing.purpose.to_string(), 9);
    let row = Row::new().faint(number).text(purpose);
    row.coloured(fit_name(&route_name(view, sailing), 26), theme::side_colours(view.side()).text)
        .coloured(format!(" {stage:<11}"), colour)
        .then(progress)
}

/// A line between the two ports, with an arrow where the fleet is.
fn voyage_line(view: &View, mission: &NavalMission) -> Row {
    const LENGTH: usize = 30;
    let sailing = &mission.sailing;
    let sailed = mission.station * LENGTH / sailing.end().max(1);
    let arrow = if mission.stage == MissionStage::Outbound { "►" } else { "◄" };
    Row::new()
        .text(words::place(view, sailing.assembly()))
        .faint(format!(" {}", "─".repeat(sailed)))
        .bold(arrow, theme::ACCENT)
        .faint(format!("{} ", "─".repeat(LENGTH - sailed)))
        .text(words::place(view, sailing.destination()))
}

fn write(page: &mut Page, view: &View, mission: &NavalMission) {
    let sailing = &mission.sailing;
    page.rule(&format!("Mission {}: {}", mission.id, mission.stage));
    if matches!(mission.stage, MissionStage::Outbound | MissionStage::Returning) {
        page.row(voyage_line(view, mission));
    }
    let late: Vec<&str> = navy::stragglers(view, mission).into_iter().map(Unit::title).collect();
    if let Some(reason) = mission.called_off {
        page.wrap(format!("Called off: {reason}."), theme::BAD, "  ");
    }
    if mission.is_running()
        && let Some(delay) = mission.delay
    {
        page.wrap(format!("It is {delay}."), theme::BAD, "  ");
    }
    if !mission.lost.is_empty() {
        page.wrap(format!("{} lost.", words::count(mission.lost.len(), "unit")), theme::BAD, "  ");
    }
    if !late.is_empty() {
        page.wrap(format!("Still to come: {}.", late.join(", ")), theme::ACCENT, "  ");
    }
    if sailing.purpose == MissionKind::Supply {
        page.text(format!("Delivered so far: {}.", mission.delivered));
    }
    if mission.is_running() {
        manifest::write(page, view, mission, &Timetable::of(view, view.side(), mission));
    } else {
        page.text(format!(
            "It ended on turn {}, after {}.",
            mission.since,
            words::count(mission.trips as usize, "trip")
        ));
    }
}

impl MissionsScreen {
    /// Opens on the mission that the unit belongs to.
    pub fn at(view: &View, unit: Option<&Unit>) -> Self {
        let index = listed(view).iter().position(|mission| unit.is_some_and(|unit| mission.holds(unit.id)));
        Self { cursor: ListCursor(index.unwrap_or(0)), ..Self::default() }
    }
}

impl Screen<BattleState> for MissionsScreen {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, context: &UiContext) -> BattleTransition {
        if let Some(transition) = handle_shared_key(state, key, Action::Missions, &context.keymap) {
            return transition;
        }
        let view = &state.view;
        let missions = listed(view);
        let was_confirming = std::mem::take(&mut self.confirming_cancel);
        self.warning = None;
        let running = missions.get(self.cursor.0).filter(|mission| mission.is_running());
        match (key, running) {
            (Key::Enter, _) => {
                let fleet_hex = running.and_then(|mission| mission.sailing.transports(view).first()?.hex());
                if let Some(hex) = fleet_hex {
                    state.select(None);
                    state.map_view.cursor = hex;
                    state.map_view.camera.centre_on(hex);
                }
                return Transition::close();
            }
            (Key::Char('c'), Some(mission)) if view.check(&Order::End).is_ok() => {
                return Transition::replace(MissionSetupScreen::changing(view, &state.map_view, mission));
            }
            (Key::Char('x'), Some(mission)) if was_confirming => {
                return try_order(state, Order::Navy(NavyOrder::Cancel(mission.id)), &mut self.warning);
            }
            (Key::Char('x'), Some(_)) => {
                self.confirming_cancel = true;
                self.warning = Some("x again calls it off. Troops at sea are brought back.".into());
            }
            (Key::Left | Key::Right, Some(mission)) => {
                let conduct = cycled(&THREAT_RESPONSES, mission.sailing.conduct, key);
                let order = NavyOrder::Amend(mission.id, Amendment { conduct, ..Amendment::default() });
                return try_order(state, Order::Navy(order), &mut self.warning);
            }
            _ if self.pane.handle_key(key) => {}
            _ => {
                self.cursor.handle_key(key, missions.len());
                self.pane = DetailPane::default();
            }
        }
        Transition::stay()
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        let view = &state.view;
        let missions = listed(view);
        let running = missions.iter().filter(|mission| mission.is_running()).count();
        let aside = match &self.warning {
            Some(warning) => Row::new().coloured(warning, theme::BAD),
            None => Row::new().faint(format!("{running} running")),
        };
        let area = canvas.titled_page("Missions", &aside);
        let transfer = canvas.keymap().key_name(Action::Transfer);
        let supply = canvas.keymap().key_name(Action::SupplyRun);
        let new = [(&*transfer, "new transfer"), (&*supply, "new supply run"), ("Esc", "back")];
        let Some(&mission) = missions.get(self.cursor.0) else {
            canvas.row(area, &Row::new().faint("You have no missions yet."));
            return canvas.hints(&new);
        };
        let [headings, list, rest] = split(area, missions.len());
        canvas.row(headings, &Row::new().faint(format!(" {:<12}{:<27}{:<11}progress", "#  mission", "route", "stage")));
        self.cursor.draw(canvas, list, missions.iter().map(|mission| row(view, mission)));
        self.pane.draw(canvas, rest, |page| write(page, view, mission));
        let own = [("Enter", "show"), ("c", "change"), ("←→", "conduct"), ("x", "cancel")];
        canvas.hints(&[if mission.is_running() { &own[..] } else { &[] }, &new].concat());
    }

    fn window(&self) -> Option<Window> {
        Some(Window::Missions)
    }
}

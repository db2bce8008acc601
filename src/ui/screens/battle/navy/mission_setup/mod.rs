//! Setting up a mission on the map: troops, fleet, route, and the plan to confirm.

mod draw;

use super::unit_picker::MissionUnitPicker;
use super::{THREAT_RESPONSES, cycled};
use crate::content::schema::{Feature, Window};
use crate::game::rules::classic::standing_orders;
use crate::game::rules::logistics;
use crate::game::rules::navy::{
    self, Amendment, MissionId, MissionKind, NavalMission, NavyOrder, ThreatResponse, Timetable, Tonnes, TroopSelection,
};
use crate::game::{Order, Refusal, Unit, View};
use crate::grid::Hex;
use crate::sort::StableSort;
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::widgets::{Scroll, next_in_cycle};
use crate::ui::screens::battle::BattleTransition;
use crate::ui::screens::battle::state::BattleState;
use crate::ui::screens::map_view::MapView;
use crate::ui::{Canvas, Key, Keymap, UiContext};

#[derive(Clone, Copy, PartialEq, Eq)]
enum MissionSetupStep {
    Troops,
    Fleet,
    Route,
    Plan,
}

pub struct MissionSetupScreen {
    purpose: MissionKind,
    /// The mission that is being changed, if it is not a new one.
    mission: Option<MissionId>,
    step: MissionSetupStep,
    map_view: MapView,
    troops: MissionUnitPicker,
    fleet: MissionUnitPicker,
    /// The route without its destination, which is at the cursor.
    waypoints: Vec<Hex>,
    /// Where the cursor is to be when the route is next shown.
    destination: Option<Hex>,
    conduct: ThreatResponse,
    apart: bool,
    /// The mission that the order would create with the cursor where it is.
    draft: Result<(NavalMission, Timetable), Refusal>,
    scroll: Scroll,
    warning: Option<&'static str>,
}

fn all_ports(view: &View) -> impl Iterator<Item = Hex> {
    view.places.keys().copied().filter(|&hex| view.terrain(hex).has(Feature::Port))
}

impl MissionSetupScreen {
    fn blank(view: &View, map_view: &MapView, purpose: MissionKind, mission: Option<MissionId>, near: Hex) -> Self {
        Self {
            purpose,
            mission,
            step: MissionSetupStep::Troops,
            map_view: map_view.with_panel(),
            troops: if purpose == MissionKind::Transfer {
                MissionUnitPicker::troops(view, mission, near)
            } else {
                MissionUnitPicker::default()
            },
            fleet: MissionUnitPicker::ships(view, mission, near),
            waypoints: Vec::new(),
            destination: None,
            conduct: ThreatResponse::default(),
            apart: false,
            draft: Err(Refusal::NoChange),
            scroll: Scroll::default(),
            warning: None,
        }
    }

    pub fn new(view: &View, map_view: &MapView, purpose: MissionKind, unit: Option<&Unit>) -> Result<Self, String> {
        let mut setup = Self::blank(view, map_view, purpose, None, unit.and_then(Unit::hex).unwrap_or(map_view.cursor));
        view.check(&Order::End).map_err(|refusal| refusal.to_string())?;
        if purpose == MissionKind::Supply && !logistics::is_on(view) {
            return Err(Refusal::NoLogistics.to_string());
        }
        if !setup.fleet.units().filter_map(|id| view.unit(id)).any(navy::is_transport) {
            return Err("you have no transport that is free for a mission".into());
        }
        setup.troops.mark_around(view, unit.and_then(Unit::hex).unwrap_or(map_view.cursor), unit.map(|unit| unit.id));
        setup.go_to_step(view, setup.first_step());
        Ok(setup)
    }

    pub fn changing(view: &View, map_view: &MapView, NavalMission { id, sailing, .. }: &NavalMission) -> Self {
        let mut setup = Self::blank(view, map_view, sailing.purpose, Some(*id), sailing.assembly());
        setup.troops.marked = sailing.waiting(view).iter().map(|unit| unit.id).collect();
        setup.fleet.marked = sailing.fleet.iter().copied().collect();
        setup.waypoints = sailing.waypoints.clone();
        setup.destination = setup.waypoints.pop();
        setup.conduct = sailing.conduct;
        setup.apart = sailing.apart;
        setup.go_to_step(view, setup.first_step());
        setup
    }

    pub fn cursor(&self) -> Hex {
        self.map_view.cursor
    }

    fn first_step(&self) -> MissionSetupStep {
        if self.purpose == MissionKind::Transfer { MissionSetupStep::Troops } else { MissionSetupStep::Fleet }
    }

    fn order(&self) -> NavyOrder {
        let troops: Vec<TroopSelection> = self.troops.marked.iter().copied().map(TroopSelection::Unit).collect();
        let fleet = Vec::from_iter(self.fleet.marked.clone());
        let waypoints = [&self.waypoints[..], &[self.map_view.cursor]].concat();
        let conduct = self.conduct;
        let apart = self.apart;
        match (self.mission, self.purpose) {
            (None, MissionKind::Transfer) => NavyOrder::Transfer { troops, fleet, waypoints, conduct, apart },
            (None, MissionKind::Supply) => NavyOrder::Supply { fleet, waypoints, conduct },
            (Some(id), purpose) => {
                let is_transfer = purpose == MissionKind::Transfer;
                let troops = is_transfer.then_some(troops);
                let apart = is_transfer.then_some(apart);
                let fleet = Some(fleet);
                let waypoints = Some(waypoints);
                let conduct = Some(conduct);
                NavyOrder::Amend(id, Amendment { troops, fleet, waypoints, conduct, apart })
            }
        }
    }

    fn update_draft(&mut self, view: &View) {
        let timed = |mission: NavalMission| (mission.clone(), Timetable::of(view, view.side(), &mission));
        self.draft = navy::draft(view, &self.order()).map(timed);
    }

    fn weight(&self, view: &View) -> Tonnes {
        self.troops.chosen(view).iter().map(|unit| navy::weight(view, unit)).sum()
    }

    fn lift(&self, view: &View) -> Tonnes {
        self.fleet.chosen(view).iter().map(|ship| navy::lift(view, ship)).sum()
    }

    /// The friendly port nearest to the troops. For a supply run, it is the nearest home port with a depot.
    fn likely_port(&self, view: &View) -> Option<Hex> {
        let side = view.side();
        let troops = self.troops.chosen(view);
        all_ports(view).filter(|&hex| view.owner(hex) == Some(side)).min_by_key(|&port| match self.purpose {
            MissionKind::Transfer => {
                let hexes = troops.iter().filter_map(|unit| unit.hex());
                (false, hexes.map(|hex| hex.distance(port)).sum())
            }
            MissionKind::Supply => {
                let unfit = view.is_overseas(side, port) || logistics::depots(view, side, port, None).is_empty();
                (unfit, port.distance(self.map_view.cursor))
            }
        })
    }

    /// The ports that Tab cycles through. Ports that the troops cannot walk to come first, then the side's own, then
    /// objectives, then the nearest.
    fn candidate_ports(&self, view: &View) -> Vec<Hex> {
        let from = self.waypoints.first().copied();
        let sample_unit = self.troops.chosen(view).first().copied();
        let mut ports: Vec<Hex> = all_ports(view).filter(|&port| Some(port) != from).collect();
        ports.retain(|&port| {
            view.owner(port) == Some(view.side()) || (from.is_some() && self.purpose == MissionKind::Transfer)
        });
        ports.stable_sort_by_key(|&port| {
            let near = match sample_unit {
                Some(unit) => standing_orders::itinerary(view, unit, port).is_some(),
                None => !view.is_overseas(view.side(), port),
            };
            let place = &view.places[&port];
            (
                near == from.is_some(),
                place.side() != Some(view.side()),
                !place.objective,
                from.map(|hex| hex.distance(port)),
            )
        });
        ports
    }

    /// Picks a port to assemble at, and marks the nearest transports until they can carry the troops.
    fn suggest_fleet(&mut self, view: &View) {
        let port = self.likely_port(view);
        self.waypoints = Vec::from_iter(port);
        self.fleet = MissionUnitPicker::ships(view, self.mission, port.unwrap_or(self.map_view.cursor));
        let ships = self.fleet.units().filter_map(|id| view.unit(id));
        let transports: Vec<&Unit> = ships.filter(|ship| navy::is_transport(ship)).collect();
        for ship in transports {
            // A unit cannot be split between ships, so count on only four fifths of their lift.
            if self.lift(view).count() * 4 / 5 <= self.weight(view).count() {
                self.fleet.marked.insert(ship.id);
            }
        }
    }

    fn go_to_step(&mut self, view: &View, step: MissionSetupStep) {
        if self.step == MissionSetupStep::Route {
            self.destination = Some(self.map_view.cursor);
        }
        if step == MissionSetupStep::Fleet && self.fleet.marked.is_empty() {
            self.suggest_fleet(view);
        }
        self.step = step;
        if step == MissionSetupStep::Route {
            self.map_view.cursor = self
                .destination
                .or_else(|| self.candidate_ports(view).first().copied())
                .unwrap_or(self.map_view.cursor);
            self.update_draft(view);
        }
        self.follow_list(view);
    }

    fn list(&mut self) -> Option<&mut MissionUnitPicker> {
        match self.step {
            MissionSetupStep::Troops => Some(&mut self.troops),
            MissionSetupStep::Fleet => Some(&mut self.fleet),
            MissionSetupStep::Route | MissionSetupStep::Plan => None,
        }
    }

    fn follow_list(&mut self, view: &View) {
        self.map_view.cursor = self.list().and_then(|list| list.pointed(view)?.hex()).unwrap_or(self.map_view.cursor);
    }

    fn handle_list_key(&mut self, key: Key, view: &View, keymap: &Keymap) {
        let moved_map = matches!(key, Key::Map(_) | Key::Char(_)) && self.map_view.handle_key(key, view.size(), keymap);
        let cursor = self.map_view.cursor;
        match self.list() {
            Some(list) if moved_map => list.point(view, cursor),
            Some(list) => {
                list.handle_key(key);
                self.map_view.camera.follow();
                self.follow_list(view);
            }
            None => {}
        }
    }

    /// Whether Enter here is a waypoint and not the destination.
    fn is_on_the_way(&self) -> bool {
        self.waypoints.is_empty() || matches!(self.draft, Err(Refusal::Navy(navy::NavyRefusal::AtSea(_))))
    }

    fn handle_route_key(&mut self, key: Key, view: &View, keymap: &Keymap) {
        let cursor = self.map_view.cursor;
        match key {
            Key::Tab | Key::BackTab => {
                self.map_view.cursor =
                    next_in_cycle(&self.candidate_ports(view), Some(cursor), key == Key::BackTab).unwrap_or(cursor);
                self.map_view.camera.follow();
            }
            Key::Backspace => self.map_view.cursor = self.waypoints.pop().unwrap_or(cursor),
            Key::Enter if !self.is_on_the_way() => {}
            Key::Enter | Key::Char(' ')
                if self.waypoints.is_empty() && !navy::is_assembly_point(view, view.side(), cursor) =>
            {
                self.warning = Some("A mission assembles at a port or coastal town of yours.");
            }
            Key::Enter | Key::Char(' ') => {
                if self.waypoints.last() != Some(&cursor) {
                    self.waypoints.push(cursor);
                }
            }
            _ => {
                self.map_view.handle_key(key, view.size(), keymap);
            }
        }
        self.update_draft(view);
    }
}

impl Screen<BattleState> for MissionSetupScreen {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, context: &UiContext) -> BattleTransition {
        use MissionSetupStep::{Fleet, Plan, Route, Troops};

        let view = &state.view;
        self.warning = None;
        match (self.step, key) {
            _ if self.map_view.is_jumping() => {
                self.map_view.handle_key(key, view.size(), &context.keymap);
                self.update_draft(view);
            }
            (step, Key::Esc) if step == self.first_step() => return Transition::close(),
            (Fleet, Key::Esc) => self.go_to_step(view, Troops),
            (Route, Key::Esc) => self.go_to_step(view, Fleet),
            (Plan, Key::Esc) => self.go_to_step(view, Route),
            (Troops, Key::Enter) if self.troops.marked.is_empty() && self.mission.is_none() => {
                self.warning = Some("Mark some troops first, with Space.");
            }
            (Troops, Key::Enter) => self.go_to_step(view, Fleet),
            (Fleet, Key::Enter) if self.lift(view).count() == 0 => {
                self.warning = Some("Mark a transport first, with Space.");
            }
            (Fleet, Key::Enter) => self.go_to_step(view, Route),
            (Troops | Fleet, _) => self.handle_list_key(key, view, &context.keymap),
            (Route, Key::Enter) if self.draft.is_ok() => self.go_to_step(view, Plan),
            (Route, _) => self.handle_route_key(key, view, &context.keymap),
            (Plan, Key::Enter) if state.is_my_move() => return Transition::give(Order::Navy(self.order())).and_close(),
            (Plan, Key::Enter) => return Transition::close(),
            (Plan, Key::Left | Key::Right) => {
                self.conduct = cycled(&THREAT_RESPONSES, self.conduct, key).unwrap_or(self.conduct);
            }
            (Plan, Key::Char('r')) if self.purpose == MissionKind::Transfer => self.apart = !self.apart,
            (Plan, _) => {
                self.scroll.handle_key(key);
            }
        }
        Transition::stay()
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        self.draw_step(canvas, &state.view);
    }

    fn window(&self) -> Option<Window> {
        Some(match self.step {
            MissionSetupStep::Troops => Window::Troops,
            MissionSetupStep::Fleet => Window::Fleet,
            MissionSetupStep::Route => Window::Route,
            MissionSetupStep::Plan => Window::Plan,
        })
    }
}

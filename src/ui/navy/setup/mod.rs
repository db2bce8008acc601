//! Setting up a mission on the map: troops, fleet, route, and the plan to confirm.

mod draw;

use super::picker::Picker;
use super::{CONDUCTS, Reply, turned};
use crate::content::schema::{Feature, Window};
use crate::game::classic::marching;
use crate::game::navy::{self, Amendment, Conduct, Mission, MissionId, NavyOrder, Purpose, Timetable, Tonnes, Troops};
use crate::game::{Order, Refusal, Unit, View, logistics};
use crate::grid::Hex;
use crate::ui::board::Board;

use crate::ui::Key;
use crate::ui::widgets::{Scroll, after};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Troops,
    Fleet,
    Route,
    Plan,
}

pub struct Setup {
    purpose: Purpose,
    /// The mission that is being changed, if it is not a new one.
    mission: Option<MissionId>,
    step: Step,
    board: Board,
    troops: Picker,
    fleet: Picker,
    /// All but the destination, which is the cursor.
    waypoints: Vec<Hex>,
    /// Where the cursor is to be when the route is next shown.
    destination: Option<Hex>,
    conduct: Conduct,
    apart: bool,
    /// What the order would come to with the cursor where it is.
    prospect: Result<(Mission, Timetable), Refusal>,
    scroll: Scroll,
    warning: Option<&'static str>,
}

fn ports(view: &View) -> impl Iterator<Item = Hex> {
    view.places.keys().copied().filter(|&hex| view.terrain(hex).has(Feature::Port))
}

impl Setup {
    fn blank(view: &View, board: &Board, purpose: Purpose, mission: Option<MissionId>, camp: Hex) -> Self {
        Self {
            purpose,
            mission,
            step: Step::Troops,
            board: board.clone(),
            troops: if purpose == Purpose::Transfer { Picker::troops(view, mission, camp) } else { Picker::default() },
            fleet: Picker::ships(view, mission, camp),
            waypoints: Vec::new(),
            destination: None,
            conduct: Conduct::default(),
            apart: false,
            prospect: Err(Refusal::NoChange),
            scroll: Scroll::default(),
            warning: None,
        }
    }

    pub fn new(view: &View, board: &Board, purpose: Purpose, unit: Option<&Unit>) -> Result<Self, String> {
        let mut setup = Self::blank(view, board, purpose, None, unit.and_then(Unit::hex).unwrap_or(board.cursor));
        view.check(&Order::End).map_err(|refusal| refusal.to_string())?;
        if purpose == Purpose::Supply && !logistics::is_on(view) {
            return Err(Refusal::NoLogistics.to_string());
        }
        if !setup.fleet.units().filter_map(|id| view.unit(id)).any(navy::is_transport) {
            return Err("you have no transport that is free for a mission".into());
        }
        setup.troops.mark_around(view, unit.and_then(Unit::hex).unwrap_or(board.cursor), unit.map(|unit| unit.id));
        setup.enter(view, setup.first_step());
        Ok(setup)
    }

    pub fn changing(view: &View, board: &Board, Mission { id, sailing, .. }: &Mission) -> Self {
        let mut setup = Self::blank(view, board, sailing.purpose, Some(*id), sailing.assembly());
        setup.troops.marked = sailing.waiting(view).iter().map(|unit| unit.id).collect();
        setup.fleet.marked = sailing.fleet.iter().copied().collect();
        setup.waypoints = sailing.waypoints.clone();
        (setup.destination, setup.conduct, setup.apart) = (setup.waypoints.pop(), sailing.conduct, sailing.apart);
        setup.enter(view, setup.first_step());
        setup
    }

    pub fn window(&self) -> Window {
        [Window::Troops, Window::Fleet, Window::Route, Window::Plan][self.step as usize]
    }

    pub fn cursor(&self) -> Hex {
        self.board.cursor
    }

    fn first_step(&self) -> Step {
        if self.purpose == Purpose::Transfer { Step::Troops } else { Step::Fleet }
    }

    fn order(&self) -> NavyOrder {
        let troops: Vec<Troops> = self.troops.marked.iter().copied().map(Troops::Unit).collect();
        let (fleet, waypoints) =
            (Vec::from_iter(self.fleet.marked.clone()), [&self.waypoints[..], &[self.board.cursor]].concat());
        let (conduct, apart) = (self.conduct, self.apart);
        match (self.mission, self.purpose) {
            (None, Purpose::Transfer) => NavyOrder::Transfer { troops, fleet, waypoints, conduct, apart },
            (None, Purpose::Supply) => NavyOrder::Supply { fleet, waypoints, conduct },
            (Some(id), purpose) => {
                let (troops, apart) = (purpose == Purpose::Transfer).then_some((troops, apart)).unzip();
                let (fleet, waypoints, conduct) = (Some(fleet), Some(waypoints), Some(conduct));
                NavyOrder::Amend(id, Amendment { troops, fleet, waypoints, conduct, apart })
            }
        }
    }

    fn foresee(&mut self, view: &View) {
        let timed = |mission: Mission| (mission.clone(), Timetable::of(view, view.side(), &mission));
        self.prospect = navy::draft(view, &self.order()).map(timed);
    }

    fn weight(&self, view: &View) -> Tonnes {
        self.troops.chosen(view).iter().map(|unit| navy::weight(view, unit)).sum()
    }

    fn lift(&self, view: &View) -> Tonnes {
        self.fleet.chosen(view).iter().map(|ship| navy::lift(view, ship)).sum()
    }

    /// The friendly port nearest to the troops, or for stock the nearest at home with a depot.
    fn likely_port(&self, view: &View) -> Option<Hex> {
        let (side, troops) = (view.side(), self.troops.chosen(view));
        ports(view).filter(|&hex| view.owner(hex) == Some(side)).min_by_key(|&port| match self.purpose {
            Purpose::Transfer => (false, troops.iter().filter_map(|unit| Some(unit.hex()?.distance(port))).sum()),
            Purpose::Supply => {
                let unfit = view.is_overseas(side, port) || logistics::depots(view, side, port, None).is_empty();
                (unfit, port.distance(self.board.cursor))
            }
        })
    }

    /// The ports that Tab goes round: those over the sea before those to walk to, one's own first, and then by distance.
    fn calls(&self, view: &View) -> Vec<Hex> {
        let (from, soldier) = (self.waypoints.first().copied(), self.troops.chosen(view).first().copied());
        let mut calls: Vec<Hex> = ports(view).filter(|&port| Some(port) != from).collect();
        calls.retain(|&port| {
            view.owner(port) == Some(view.side()) || (from.is_some() && self.purpose == Purpose::Transfer)
        });
        calls.sort_by_cached_key(|&port| {
            let near = match soldier {
                Some(unit) => marching::itinerary(view, unit, port).is_some(),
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
        calls
    }

    fn enter(&mut self, view: &View, step: Step) {
        if self.step == Step::Route {
            self.destination = Some(self.board.cursor);
        }
        if step == Step::Fleet && self.fleet.marked.is_empty() {
            self.waypoints = Vec::from_iter(self.likely_port(view));
            self.fleet =
                Picker::ships(view, self.mission, self.waypoints.first().copied().unwrap_or(self.board.cursor));
            for ship in self
                .fleet
                .units()
                .filter_map(|id| view.unit(id))
                .filter(|it| navy::is_transport(it))
                .collect::<Vec<_>>()
            {
                // Units are not divided, so decks are never quite full.
                if self.lift(view).count() * 4 / 5 <= self.weight(view).count() {
                    self.fleet.marked.insert(ship.id);
                }
            }
        }
        self.step = step;
        if step == Step::Route {
            self.board.cursor =
                self.destination.or_else(|| self.calls(view).first().copied()).unwrap_or(self.board.cursor);
            self.foresee(view);
        }
        self.follow_list(view);
    }

    fn list(&mut self) -> Option<&mut Picker> {
        match self.step {
            Step::Troops => Some(&mut self.troops),
            Step::Fleet => Some(&mut self.fleet),
            Step::Route | Step::Plan => None,
        }
    }

    fn follow_list(&mut self, view: &View) {
        self.board.cursor = self.list().and_then(|list| list.pointed(view)?.hex()).unwrap_or(self.board.cursor);
    }

    pub fn answer(&mut self, key: Key, view: &View) -> Reply {
        self.warning = None;
        match (self.step, key) {
            (step, Key::Esc) if step == self.first_step() => return Reply::Close,
            (Step::Fleet, Key::Esc) => self.enter(view, Step::Troops),
            (Step::Route, Key::Esc) => self.enter(view, Step::Fleet),
            (Step::Plan, Key::Esc) => self.enter(view, Step::Route),
            (Step::Troops, Key::Enter) if self.troops.marked.is_empty() && self.mission.is_none() => {
                self.warning = Some("Mark some troops first, with Space.");
            }
            (Step::Troops, Key::Enter) => self.enter(view, Step::Fleet),
            (Step::Fleet, Key::Enter) if self.lift(view).count() == 0 => {
                self.warning = Some("Mark a transport first, with Space.");
            }
            (Step::Fleet, Key::Enter) => self.enter(view, Step::Route),
            (Step::Troops | Step::Fleet, _) => self.pick(key, view),
            (Step::Route, Key::Enter) if self.prospect.is_ok() => self.enter(view, Step::Plan),
            (Step::Route, _) => self.plot(key, view),
            (Step::Plan, Key::Enter) => return Reply::Confirm(Order::Navy(self.order())),
            (Step::Plan, _) => {
                self.conduct = turned(&CONDUCTS, self.conduct, key).unwrap_or(self.conduct);
                self.apart ^= key == Key::Char('r') && self.purpose == Purpose::Transfer;
                self.scroll.steer(key);
            }
        }
        Reply::Stay
    }

    fn pick(&mut self, key: Key, view: &View) {
        let steers_map = matches!(key, Key::Map(_) | Key::Char(_)) && self.board.steer(key, view.size());
        let cursor = self.board.cursor;
        match self.list() {
            Some(list) if steers_map => drop(list.point(view, cursor)),
            Some(list) => {
                list.steer(key);
                self.board.camera.follow();
                self.follow_list(view);
            }
            None => {}
        }
    }

    /// Whether Enter here is a waypoint and not the destination.
    fn is_on_the_way(&self) -> bool {
        self.waypoints.is_empty() || matches!(self.prospect, Err(Refusal::Navy(navy::NavyRefusal::AtSea(_))))
    }

    fn plot(&mut self, key: Key, view: &View) {
        let cursor = self.board.cursor;
        match key {
            Key::Tab | Key::BackTab => {
                self.board.cursor = after(&self.calls(view), Some(cursor), key == Key::BackTab).unwrap_or(cursor);
                self.board.camera.follow();
            }
            Key::Backspace => self.board.cursor = self.waypoints.pop().unwrap_or(cursor),
            Key::Enter if !self.is_on_the_way() => {}
            Key::Enter | Key::Char(' ') if self.waypoints.is_empty() && !navy::is_quay(view, view.side(), cursor) => {
                self.warning = Some("A mission assembles at a port or coastal town of yours.");
            }
            Key::Enter | Key::Char(' ') => {
                self.waypoints.extend((self.waypoints.last() != Some(&cursor)).then_some(cursor))
            }
            _ => drop(self.board.steer(key, view.size())),
        }
        self.foresee(view);
    }
}

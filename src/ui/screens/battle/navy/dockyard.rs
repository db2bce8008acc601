//! The dockyard screen: the damaged ships, their priorities, and each dock's queue.

use super::detail_pane::{DetailPane, split};
use super::{cycled, handle_shared_key, try_order};
use crate::content::schema::{Priority, Window};
use crate::game::rules::navy::{self, NavyOrder, RepairDock, RepairJob};
use crate::game::{Order, Unit, View};
use crate::grid::Hex;
use crate::sort::StableSort;
use crate::ui::kit::action::Action;
use crate::ui::kit::page::{Page, Row, fit, fit_name};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::ListCursor;
use crate::ui::screens::battle::BattleTransition;
use crate::ui::screens::battle::state::BattleState;
use crate::ui::text::navy::{progress_bar, ship, turn_and_date};
use crate::ui::text::words;
use crate::ui::{Canvas, Key, UiContext};

const PRIORITIES: [Priority; 4] = [Priority::Off, Priority::Low, Priority::Normal, Priority::High];

#[derive(Default)]
pub struct DockyardScreen {
    cursor: ListCursor,
    pane: DetailPane,
    warning: Option<String>,
}

fn damaged(view: &View) -> Vec<(&Unit, Hex)> {
    let needs_repair = |ship| !navy::jobs(view, ship).is_empty();
    view.units_on_map(view.side()).filter(|&(ship, _)| needs_repair(ship)).collect()
}

fn row(view: &View, ship: &Unit, hex: Hex, docks: &[RepairDock], schedule: &[RepairJob]) -> Row {
    let dock = docks.iter().find(|dock| dock.serves(hex));
    let priority = view.ship_condition(ship.id).priority;
    let own = || schedule.iter().filter(|job| job.ship == ship.id);
    let jobs = navy::jobs(view, ship).len();
    let last_ready = own().filter_map(|job| job.ready).max();
    let undated = own().filter(|job| job.ready.is_none()).count();
    let ready = match (last_ready, undated) {
        (Some(turn), 0) => turn_and_date(view, turn),
        (Some(turn), _) => Row::new().coloured(format!("in part, turn {turn}"), theme::ACCENT),
        (None, _) if dock.is_some() && priority != Priority::Off => Row::new().coloured("not here", theme::BAD),
        (None, _) => Row::new(),
    };
    let place = dock.map_or(format!("at sea, {hex}"), |dock| ship::dock_name(view, dock));
    let row = Row::new().coloured(fit_name(ship.title(), 18), theme::side_colours(ship.side).text);
    let row = row.text(format!(" {:>3} {jobs:>4}  {} ", ship.strength_points(), fit_name(&place, 15)));
    row.coloured(format!("‹ {:^6} › ", priority.to_string()), theme::ACCENT).then(ready)
}

fn write_queue(page: &mut Page, view: &View, dock: &RepairDock, schedule: &[RepairJob]) {
    page.heading(&ship::dock_name(view, dock));
    page.note(words::sentence(ship::dock_output(dock)));
    let is_in_dock = |ship| view.unit(ship).and_then(Unit::hex).is_some_and(|hex| dock.serves(hex));
    for job in schedule.iter().filter(|job| is_in_dock(job.ship)) {
        let ship_name = fit_name(words::unit(view, job.ship), 19);
        let job_name = fit(ship::job_name(view, job), 16);
        let bar = progress_bar(job.done as usize, job.def.points as usize, 6);
        let points = format!("{}/{}", job.done, job.def.points);
        let row = Row::new().coloured(ship_name, theme::side_colours(view.side()).text).text(job_name).then(bar);
        page.row(row.faint(format!(" {points:>9}  ")).then(ship::ready_date(view, job)));
    }
}

impl DockyardScreen {
    pub fn at(view: &View, unit: Option<&Unit>) -> Self {
        let index = damaged(view).iter().position(|&(ship, _)| Some(ship) == unit);
        Self { cursor: ListCursor(index.unwrap_or(0)), ..Self::default() }
    }
}

impl Screen<BattleState> for DockyardScreen {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, context: &UiContext) -> BattleTransition {
        if let Some(transition) = handle_shared_key(state, key, Action::Dockyard, &context.keymap) {
            return transition;
        }
        let view = &state.view;
        let ships = damaged(view);
        self.warning = None;
        match (key, ships.get(self.cursor.0).copied()) {
            (Key::Enter, None) => return Transition::close(),
            (Key::Enter, Some((ship, _))) => {
                let id = ship.id;
                state.map_view.camera.follow();
                state.select(Some(id));
                return Transition::close();
            }
            (Key::Left | Key::Right, Some((ship, _))) => {
                if let Some(priority) = cycled(&PRIORITIES, view.ship_condition(ship.id).priority, key) {
                    let order = Order::Navy(NavyOrder::Repair { ship: ship.id, priority });
                    return try_order(state, order, &mut self.warning);
                }
            }
            (Key::Char('g'), Some((ship, hex))) => match better_berth(view, ship, hex) {
                Some(goal) => return try_order(state, Order::GoTo { unit: ship.id, goal }, &mut self.warning),
                None => self.warning = Some("There is no better berth for it".into()),
            },
            _ if self.pane.handle_key(key) => {}
            _ => {
                self.cursor.handle_key(key, ships.len());
                self.pane = DetailPane::default();
            }
        }
        Transition::stay()
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        let view = &state.view;
        let ships = damaged(view);
        let schedule = navy::schedule(view, view.side());
        let mut docks = navy::docks(view, view.side());
        let aside = match &self.warning {
            Some(warning) => Row::new().coloured(warning, theme::BAD),
            None => Row::new().faint(words::count(ships.len(), "damaged ship")),
        };
        let area = canvas.titled_page("Dockyard", &aside);
        let [headings, list, rest] = split(area, ships.len());
        let chosen = ships.get(self.cursor.0).copied();
        if chosen.is_none() {
            canvas.row(list, &Row::new().faint("No ship of yours needs repair."));
        } else {
            canvas.row(
                headings,
                &Row::new().faint(format!(" {:<19}str jobs  {:<16}{:<11}ready", "ship", "lying at", "priority")),
            );
        }
        self.cursor.draw(canvas, list, ships.iter().map(|&(ship, hex)| row(view, ship, hex, &docks, &schedule)));

        let holds = |dock: &RepairDock, ships: &[(&Unit, Hex)]| ships.iter().any(|&(_, hex)| dock.serves(hex));
        docks.stable_sort_by_key(|dock| {
            (!holds(dock, chosen.as_slice()), !holds(dock, &ships), std::cmp::Reverse(dock.tonnes))
        });
        self.pane.draw(canvas, rest, |page| {
            if let Some((ship, _)) = chosen.filter(|&ship| !docks.iter().any(|dock| holds(dock, &[ship]))) {
                ship::write_refits(page, view, ship);
            }
            for dock in &docks {
                write_queue(page, view, dock, &schedule);
            }
        });
        let mut hints = Vec::new();
        if chosen.is_some() {
            hints.extend([("↑↓", "choose"), ("←→", "priority"), ("g", "send to the best dock"), ("Enter", "show")]);
        }
        hints.push(("Esc", "back"));
        canvas.hints(&hints);
    }

    fn window(&self) -> Option<Window> {
        Some(Window::Dockyard)
    }
}

/// The nearest free hex at the ship's best dock. `None` if it is there already, or there is none.
fn better_berth(view: &View, ship: &Unit, from: Hex) -> Option<Hex> {
    let best = navy::repair_options(view, ship).into_iter().next()?;
    if best.passage == 0 {
        return None;
    }
    let is_free = |&hex: &Hex| navy::is_water(view, &ship.kind, hex) && view.has_room(hex, ship.layer(), ship);
    view.size().within(best.dock.hex, 1).filter(is_free).min_by_key(|hex| hex.distance(from))
}

//! The dialog that sets up supply by air to a hex, and shows what would get through.

use super::BattleTransition;
use super::keys::inform;
use super::state::BattleState;
use crate::content::schema::Feature;
use crate::content::schema::Window;
use crate::game::View;
use crate::game::rules::logistics::{self, AirliftFlight, Goods, LogisticsOrder, SupplyNetwork};
use crate::grid::Hex;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::screen::{Backdrop, Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::text::words;
use crate::ui::{Canvas, Key, UiContext};

pub struct AirliftDialog {
    /// The hexes that Up and Down choose among.
    destinations: Vec<Hex>,
    chosen: usize,
    aircraft: u16,
}

pub fn open(state: &mut BattleState) -> BattleTransition {
    let view = &state.view;
    let side = view.side();
    if !logistics::is_on(view) {
        return inform(state, "This battle has no logistics: units resupply where they stand.");
    }
    if view.sides[side].air_transports == 0 && view.airlifts(side).next().is_none() {
        return inform(state, "You have no transport aircraft free for an airlift.");
    }
    let mut dialog = AirliftDialog { destinations: destinations(view, state.cursor()), chosen: 0, aircraft: 0 };
    dialog.choose(state, 0);
    Transition::open(dialog)
}

/// The airlifts that are running, the side's airfields that have hungry troops near, and the cursor.
fn destinations(view: &View, cursor: Hex) -> Vec<Hex> {
    let side = view.side();
    let network = SupplyNetwork::of(view, side);
    let running = view.airlifts(side).map(|(hex, _)| hex);
    let is_of_use = |&hex: &Hex| view.owns(side, hex, Feature::Airfield) && !network.airlift_customers(hex).is_empty();
    let airfields = view.places.keys().copied().filter(is_of_use);

    let mut hexes = Vec::new();
    for hex in running.chain(airfields).chain([cursor]) {
        if !hexes.contains(&hex) {
            hexes.push(hex);
        }
    }
    hexes
}

impl AirliftDialog {
    fn hex(&self) -> Hex {
        self.destinations[self.chosen]
    }

    fn most_aircraft(&self, view: &View) -> u16 {
        view.sides[view.side()].air_transports + view.airlift_to(view.side(), self.hex())
    }

    fn choose(&mut self, state: &mut BattleState, index: usize) {
        self.chosen = index % self.destinations.len();
        self.aircraft = self.most_aircraft(&state.view);
        state.map_view.cursor = self.hex();
    }

    fn write(&self, page: &mut Page, view: &View) {
        let network = SupplyNetwork::of(view, view.side());
        let flying = view.airlift_to(view.side(), self.hex());
        let choice = format!("‹ {} › of {}", self.aircraft, self.most_aircraft(view));
        page.left_and_right(
            Row::new().faint(format!("aircraft ({flying} flying now)")),
            Row::new().bold(choice, theme::ACCENT),
        );
        if self.aircraft == 0 {
            return page.note("Nothing is flown there, and the aircraft go back to the pool.");
        }
        match network.flight(self.hex(), self.aircraft) {
            Ok(flight) => {
                write_flight(page, view, &flight);
                write_need(page, view, &network, &flight);
            }
            Err(problem) => page.wrap(words::sentence(problem), theme::BAD, ""),
        }
    }
}

fn write_flight(page: &mut Page, view: &View, flight: &AirliftFlight) {
    let share = |page: &mut Page, label: &str, percent: u8| {
        let colour = if percent < 100 { theme::BAD } else { theme::TEXT };
        page.left_and_right(Row::new().faint(label), Row::new().coloured(format!("{percent}%"), colour));
    };
    page.pair("from", words::place(view, flight.base));
    page.pair(format!("loaded at {}", words::unit(view, flight.store)), Goods::points(flight.load));
    share(page, &format!("through the weather ({})", view.weather.sky), flight.weather);
    share(page, "past the fighters that you know of", flight.past_fighters);
    let is_dropped = !view.owns(view.side(), flight.hex, Feature::Airfield);
    share(page, if is_dropped { "recovered from a drop" } else { "landed on the airfield" }, flight.recovered);
    if flight.risk > 0 {
        page.wrap(format!("{}% that an aircraft is shot down.", flight.risk), theme::BAD, "");
    }
}

fn write_need(page: &mut Page, view: &View, network: &SupplyNetwork, flight: &AirliftFlight) {
    let units = network.airlift_customers(flight.hex);
    let need = logistics::upkeep_at_rest(view, &units);
    let colour = if flight.delivered() >= need { theme::GOOD } else { theme::BAD };
    page.left_and_right(
        Row::new().text("arrives this turn"),
        Row::new().bold(Goods::points(flight.delivered()), colour),
    );
    if units.is_empty() {
        let reach = view.rules().airlift.reach;
        return page.note(format!(
            "No unit within {reach} hexes of it is cut off from the stores. Nothing flies until one is."
        ));
    }
    page.pair(format!("eaten by {} cut off near it", words::count(units.len(), "unit")), Goods::points(need));
    page.note("Rations go by supply priority, and any surplus becomes ammunition.");
}

impl Screen<BattleState> for AirliftDialog {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, _: &UiContext) -> BattleTransition {
        match key {
            Key::Esc => return Transition::close(),
            Key::Enter if self.aircraft == state.view.airlift_to(state.view.side(), self.hex()) => {
                return Transition::close();
            }
            Key::Enter => {
                let order = LogisticsOrder::Airlift { hex: self.hex(), aircraft: Some(self.aircraft) };
                return Transition::give(order).and_close();
            }
            Key::Left => self.aircraft = self.aircraft.saturating_sub(1),
            Key::Right => self.aircraft = self.aircraft.saturating_add(1).min(self.most_aircraft(&state.view)),
            Key::Down => self.choose(state, self.chosen + 1),
            Key::Up => self.choose(state, self.chosen + self.destinations.len() - 1),
            _ => {}
        }
        Transition::stay()
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        let mut page = Page::new(54);
        self.write(&mut page, &state.view);
        canvas.dialog(&format!("Airlift to {}", words::place(&state.view, self.hex())), &page);
        canvas.hints(&[("Enter", "confirm"), ("←→", "aircraft"), ("↑↓", "where to"), ("Esc", "back")]);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Root
    }

    fn window(&self) -> Option<Window> {
        Some(Window::Airlift)
    }
}

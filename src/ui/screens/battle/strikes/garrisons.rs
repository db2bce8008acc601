//! The garrison screen: what guards each of the side's places, and buying more.

use ratatui::layout::Rect;

use crate::content::schema::Window;
use crate::game::rules::strikes::{StrikesOrder, garrison};
use crate::game::{Order, View};
use crate::grid::Hex;
use crate::sort::StableSort;
use crate::ui::kit::action::Action;
use crate::ui::kit::click_targets::ClickTarget;
use crate::ui::kit::page::{Page, Row, fit, fit_name};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::ListCursor;
use crate::ui::screens::battle::newspaper_and_losses::handle_shared_key;
use crate::ui::screens::battle::state::BattleState;
use crate::ui::screens::battle::{BattleRequest, BattleTransition};
use crate::ui::text::strikes::weapons::{abilities, write_arsenal};
use crate::ui::text::{panel, words};
use crate::ui::{Canvas, Key, UiContext};

const LIST_WIDTH: u16 = 33;
const DEFAULT_QUANTITY: u16 = 4;
const OFFERS_SHOWN: usize = 6;

#[derive(Default)]
pub struct GarrisonsScreen {
    place: ListCursor,
    offer: ListCursor,
    /// The number to buy, if one has been typed.
    quantity: Option<u16>,
    /// Why the last order was not given.
    refusal: Option<String>,
}

fn places(view: &View) -> Vec<Hex> {
    let side = Some(view.side());
    let mut own: Vec<_> = view.places.iter().filter(|(_, place)| place.side() == side).collect();
    own.stable_sort_by_key(|(_, place)| (std::cmp::Reverse(place.level), &place.name));
    own.into_iter().map(|(&hex, _)| hex).collect()
}

/// The percentage of a full load that a garrison holds.
fn stocked(view: &View, hex: Hex) -> Option<u64> {
    let sum = |rounds: std::collections::BTreeMap<_, u32>| rounds.into_values().map(u64::from).sum::<u64>();
    let full = sum(garrison::capacity(view, &view.garrison(hex)?.weapons));
    ((full - sum(garrison::missing_rounds(view, hex))) * 100).checked_div(full)
}

/// A place's name, guns, ammunition and damage.
fn place_row(view: &View, hex: Hex) -> Row {
    let place = &view.places[&hex];
    let guns = match view.garrison(hex).map(|arsenal| arsenal.total()) {
        None | Some(0) => "·".into(),
        Some(count) => count.to_string(),
    };
    let row = Row::new().text(fit_name(&place.name, 15)).text(format!("{guns:>5}"));
    let row = match stocked(view, hex) {
        Some(percent) => {
            let colour = if percent < 50 { theme::BAD } else { theme::TEXT };
            row.coloured(format!("{percent:>4}%"), colour)
        }
        None => row.text("     "),
    };
    let damage = if place.damage > 0 { format!("{:>6}%", place.damage) } else { String::new() };
    row.coloured(damage, theme::BAD)
}

impl GarrisonsScreen {
    /// Opens on the side's place nearest the cursor; `None` if it has no places.
    pub fn open(view: &View, cursor: Hex) -> Option<Self> {
        let places = places(view);
        let index = (0..places.len()).min_by_key(|&index| places[index].distance(cursor))?;
        Some(Self { place: ListCursor(index), ..Self::default() })
    }

    fn quantity(&self) -> u16 {
        self.quantity.unwrap_or(DEFAULT_QUANTITY)
    }

    /// A long list shows only the part that holds the chosen weapon.
    fn first_offer(&self) -> usize {
        self.offer.0 / OFFERS_SHOWN * OFFERS_SHOWN
    }

    /// Handles a key, and returns the order that it asks for if that is legal.
    fn order_for_key(&mut self, key: Key, view: &View) -> Option<Order> {
        let places = places(view);
        let hex = *places.get(self.place.0)?;
        self.refusal = None;
        match key {
            Key::Char('r') => return self.checked(view, StrikesOrder::Restock { hex }),
            Key::Enter => {
                let (weapon, _) = garrison::on_sale(view, hex).nth(self.offer.0)?;
                return self
                    .checked(view, StrikesOrder::Garrison { hex, weapon: weapon.clone(), count: self.quantity() });
            }
            Key::Char(digit @ '0'..='9') => {
                // A fourth digit starts a new number.
                let so_far = self.quantity.filter(|&quantity| quantity < 100).unwrap_or(0);
                self.set_quantity(so_far * 10 + (digit as u16 - '0' as u16));
            }
            Key::Backspace => self.set_quantity(self.quantity.unwrap_or(0) / 10),
            Key::Left | Key::Right => {
                self.offer.cycle(key, garrison::on_sale(view, hex).count());
            }
            _ => {
                self.place.handle_key(key, places.len());
                self.offer.keep_within(garrison::on_sale(view, places[self.place.0]).count());
            }
        }
        None
    }

    fn write_place(&self, page: &mut Page, view: &View, hex: Hex) {
        let place = &view.places[&hex];
        let room = format!("level {}, room for {}", place.level, garrison::room(view, hex));
        page.left_and_right(
            Row::new().bold(&*place.name, theme::side_colours(view.side()).text),
            Row::new().faint(room),
        );
        match view.garrison(hex).filter(|held| held.total() > 0) {
            Some(held) => write_arsenal(page, view, held, &garrison::capacity(view, &held.weapons)),
            None => page.note("Nothing guards it against strikes."),
        }
        if !garrison::missing_rounds(view, hex).is_empty() {
            let price = garrison::restock_price(view, hex);
            page.row(
                Row::new().coloured("r", theme::ACCENT).text(format!(" fills its magazines for {price} prestige.")),
            );
        }

        self.write_offers(page, view, hex);
        if let Some(refusal) = &self.refusal {
            page.wrap(refusal, theme::BAD, "");
        }
    }

    fn write_offers(&self, page: &mut Page, view: &View, hex: Hex) {
        page.heading(&format!("Buy {}, with ammunition", self.quantity()));
        let offers: Vec<_> = garrison::on_sale(view, hex).collect();

        let shown = offers.iter().enumerate().skip(self.first_offer()).take(OFFERS_SHOWN);
        for (index, (id, weapon)) in shown {
            let price = garrison::purchase_price(view, id, self.quantity());
            let colour = if price <= view.sides[view.side()].prestige { theme::TEXT } else { theme::FAINT };
            let row = Row::new()
                .coloured(format!("{}{:>7}", fit_name(&weapon.name, usize::from(page.width()) - 8), price.0), colour);
            page.row(row.list_item(index == self.offer.0));
        }
        match offers.get(self.offer.0) {
            Some((_, weapon)) => page.note(words::sentence(abilities(weapon))),
            None => page.note("Nothing is on sale for it."),
        }
    }

    /// Makes the weapons clickable. A click in a list normally sends Up or Down, which here would change the place, so
    /// these send Left or Right.
    fn add_offer_click_targets(&self, canvas: &mut Canvas, area: Rect, page: &Page) {
        let offer_lines = area.rows().zip(page.rows()).filter(|(_, row)| row.is_chosen.is_some());
        for ((line, _), index) in offer_lines.zip(self.first_offer()..) {
            if index != self.offer.0 {
                let key = if index < self.offer.0 { Key::Left } else { Key::Right };
                canvas.add_click_target(line, ClickTarget::Keys(vec![key; index.abs_diff(self.offer.0)]));
            }
        }
    }

    /// Zero brings back the default.
    fn set_quantity(&mut self, quantity: u16) {
        self.quantity = (quantity > 0).then_some(quantity);
    }

    /// The order, if it is legal. If not, the screen says why.
    fn checked(&mut self, view: &View, order: StrikesOrder) -> Option<Order> {
        let order = Order::Strikes(order);
        if let Err(refusal) = view.check(&order) {
            self.refusal = Some(words::sentence(refusal));
            return None;
        }
        self.quantity = None;
        Some(order)
    }
}

impl Screen<BattleState> for GarrisonsScreen {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, context: &UiContext) -> BattleTransition {
        if let Some(transition) = handle_shared_key(state, key, Some(Action::Garrisons), &context.keymap) {
            return transition;
        }
        if context.keymap.action(key) == Some(Action::Undo) {
            return Transition::maybe_request(state.is_my_move().then_some(BattleRequest::Undo));
        }
        Transition::maybe_request(self.order_for_key(key, &state.view).map(BattleRequest::Give))
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        let view = &state.view;
        let prestige_left = panel::prestige(view.sides[view.side()].prestige);
        let area = canvas.titled_page("Garrisons", &prestige_left);
        let places = places(view);
        canvas.row(area, &Row::new().faint(format!(" {} guns ammo damage", fit("Place", 15))));
        let rows = places.iter().map(|&hex| place_row(view, hex));
        self.place.draw(canvas, Rect { y: area.y + 1, width: LIST_WIDTH, height: area.height - 1, ..area }, rows);

        let mut page = Page::new((area.width - LIST_WIDTH - 2).min(64));
        if let Some(&hex) = places.get(self.place.0) {
            self.write_place(&mut page, view, hex);
        }
        let right = Rect { x: area.x + LIST_WIDTH + 2, width: page.width(), ..area };
        canvas.page(right, page.rows());
        self.add_offer_click_targets(canvas, right, &page);
        canvas.hints(&[
            ("↑↓", "place"),
            ("←→", "weapon"),
            ("0-9", "how many"),
            ("Enter", "buy"),
            ("r", "restock"),
            (&canvas.keymap().key_name(Action::Undo), "undo"),
            ("Esc", "back"),
        ]);
    }

    fn window(&self) -> Option<Window> {
        Some(Window::Garrisons)
    }
}

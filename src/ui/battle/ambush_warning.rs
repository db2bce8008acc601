//! The warning before a move that cannot keep clear of the hex where an enemy was last seen.

use super::popup::Popup;
use super::{Desk, Request};
use crate::game::classic::movement::{Reach, Route};
use crate::game::{Order, View};
use crate::ui::page::Page;
use crate::ui::{Screen, theme, words};

/// As in "Infantry was last seen at 4,0 on turn 2". `None` if the route is clear of remembered enemies.
pub fn danger(view: &View, route: &Route) -> Option<String> {
    let hex = route.remembered_enemy?;
    let sighting = view.possible_ambushers(view.unit(route.unit)?).find(|sighting| sighting.contact.hex == hex)?;
    let enemy = words::unit_type(view, &sighting.contact.kind);
    Some(format!("{enemy} was last seen at {hex} on turn {}", sighting.lost?))
}

fn danger_of_order(view: &View, order: &Order) -> Option<String> {
    let Order::Move { unit, to } = *order else { return None };
    view.check(order).ok()?;
    danger(view, &Reach::of(view, view.unit(unit)?).route(view, to)?)
}

pub fn draw(screen: &mut Screen, view: &View, order: &Order) {
    let mut page = Page::new(54);
    page.wrap(format!("{}.", danger_of_order(view, order).unwrap_or_default()), theme::BAD, "");
    page.text("This move cannot avoid that hex. If the enemy is still there, your unit stops and fights at a heavy disadvantage.");
    screen.dialog("Risk an ambush?", &page);
    screen.hints(&[("Enter", "move anyway"), ("Esc", "back")]);
}

impl Desk {
    /// Holds back a move that risks an ambush until the player has agreed to it.
    pub(super) fn ask_before_ambush(&mut self, request: Option<Request>) -> Option<Request> {
        match request {
            Some(Request::Give(order)) if danger_of_order(&self.view, &order).is_some() => {
                let follow_up = self.follow_up.take();
                self.cover(Popup::AmbushWarning { order, follow_up });
                None
            }
            other => other,
        }
    }
}

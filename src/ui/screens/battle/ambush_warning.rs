//! The warning before a move that cannot keep clear of the hex where an enemy was last seen.

use super::popup::BattlePopup;
use super::{BattleRequest, BattleScreen};
use crate::game::rules::classic::movement::{MoveRoute, Reach};
use crate::game::{Order, View};
use crate::ui::Canvas;
use crate::ui::kit::page::Page;
use crate::ui::kit::theme;
use crate::ui::text::words;

/// As in "Infantry was last seen at 4,0 on turn 2". `None` if the route is clear of remembered enemies.
pub fn describe_risk(view: &View, route: &MoveRoute) -> Option<String> {
    let hex = route.remembered_enemy?;
    let sighting = view.possible_ambushers(view.unit(route.unit)?).find(|sighting| sighting.contact.hex == hex)?;
    let enemy = words::unit_type(view, &sighting.contact.kind);
    Some(format!("{enemy} was last seen at {hex} on turn {}", sighting.lost?))
}

fn describe_order_risk(view: &View, order: &Order) -> Option<String> {
    let Order::Move { unit, to } = *order else { return None };
    view.check(order).ok()?;
    describe_risk(view, &Reach::of(view, view.unit(unit)?).route(view, to)?)
}

pub fn draw(canvas: &mut Canvas, view: &View, order: &Order) {
    let mut page = Page::new(54);
    page.wrap(format!("{}.", describe_order_risk(view, order).unwrap_or_default()), theme::BAD, "");
    page.text("This move cannot avoid that hex. If the enemy is still there, your unit stops and fights at a heavy disadvantage.");
    canvas.dialog("Risk an ambush?", &page);
    canvas.hints(&[("Enter", "move anyway"), ("Esc", "back")]);
}

impl BattleScreen {
    /// Holds back a move that risks an ambush until the player has agreed to it.
    pub(super) fn ask_before_ambush(&mut self, request: Option<BattleRequest>) -> Option<BattleRequest> {
        match request {
            Some(BattleRequest::Give(order)) if describe_order_risk(&self.view, &order).is_some() => {
                let follow_up = self.follow_up.take();
                self.cover(BattlePopup::AmbushWarning { order, follow_up });
                None
            }
            other => other,
        }
    }
}

//! The warning before a move that cannot avoid a hex where an enemy was last seen.

use super::BattleTransition;
use super::follow_ups::AttackAfterMove;
use super::state::BattleState;
use crate::game::rules::classic::movement::{MoveRoute, Reach};
use crate::game::{Order, View};
use crate::ui::kit::page::Page;
use crate::ui::kit::screen::{Backdrop, Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::text::words;
use crate::ui::{Canvas, Key, UiContext};

/// As in "Infantry was last seen at 4,0 on turn 2". `None` if the route is clear of remembered enemies.
pub fn describe_risk(view: &View, route: &MoveRoute) -> Option<String> {
    let hex = route.remembered_enemy?;
    let sighting = view.possible_ambushers(view.unit(route.unit)?).find(|sighting| sighting.contact.hex == hex)?;
    let enemy = words::unit_type(view, &sighting.contact.kind);
    Some(format!("{enemy} was last seen at {hex} on turn {}", sighting.lost?))
}

/// Holds back a move, and any attack that was to follow it, until the player agrees.
pub struct AmbushWarningDialog {
    order: Order,
    attack: Option<AttackAfterMove>,
    risk: String,
}

impl AmbushWarningDialog {
    /// `None` unless the order is a legal move that risks an ambush.
    pub fn for_order(state: &mut BattleState, order: &Order) -> Option<Self> {
        let Order::Move { unit, to } = *order else { return None };
        let view = &state.view;
        view.check(order).ok()?;
        let route = Reach::of(view, view.unit(unit)?).route(view, to)?;
        let risk = describe_risk(view, &route)?;
        Some(Self { order: order.clone(), attack: state.follow_ups.attack.take(), risk })
    }
}

impl Screen<BattleState> for AmbushWarningDialog {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, _: &UiContext) -> BattleTransition {
        match key {
            Key::Esc => Transition::close(),
            Key::Enter => {
                state.follow_ups.attack = self.attack.take();
                Transition::give(self.order.clone()).and_close()
            }
            _ => Transition::stay(),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &mut BattleState) {
        let mut page = Page::new(54);
        page.wrap(format!("{}.", self.risk), theme::BAD, "");
        page.text(
            "This move cannot avoid that hex. If the enemy is still there, your unit stops and fights at a heavy \
             disadvantage.",
        );
        canvas.dialog("Risk an ambush?", &page);
        canvas.hints(&[("Enter", "move anyway"), ("Esc", "back")]);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Root
    }
}

//! Orders that follow from one key press after its first order has been accepted.

use std::collections::VecDeque;

use super::intent::Intent;
use super::state::BattleState;
use crate::game::rules::classic::combat::AttackForecast;
use crate::game::{Order, View};

#[derive(Default)]
pub struct FollowUps {
    /// The same order for the other units of a group.
    pub group_orders: VecDeque<Order>,
    pub attack: Option<AttackAfterMove>,
}

pub struct AttackAfterMove {
    pub order: Order,
    /// The odds that the player agreed to.
    pub forecast: AttackForecast,
}

impl FollowUps {
    pub fn has_legal_group_order(&self, view: &View) -> bool {
        self.group_orders.iter().any(|order| view.check(order).is_ok())
    }
}

/// The next of a group's orders that is still legal, or else the attack, unless the move has changed its odds.
pub fn next_order(state: &mut BattleState) -> Option<Order> {
    while let Some(order) = state.follow_ups.group_orders.pop_front() {
        if state.view.check(&order).is_ok() {
            return Some(order);
        }
    }
    let attack = state.follow_ups.attack.take()?;
    state.selection.target = Some(attack.forecast.likeliest().defender.id);
    state.refresh_preview();
    let Intent::Attack { forecast, .. } = &state.preview.intent else { return None };
    if forecast.attack.has_same_fire_as(&attack.forecast) {
        return Some(attack.order);
    }
    state.warn("the move has changed the odds: look again, then Enter attacks");
    None
}

//! The computer as the player's advisor: a hint with its reason, or autoplay for some units or the rest of the turn.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::BattleTransition;
use super::keys::{inform, refuse};
use super::state::BattleState;
use crate::ai::driver::{OrderGuard, catch_bot_panic};
use crate::ai::{General, Scope};
use crate::game::{Order, Unit};
use crate::ui::Keymap;
use crate::ui::kit::action::Action;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::screen::Transition;
use crate::ui::kit::theme;
use crate::ui::map::has_work;
use crate::ui::text::orders;

#[derive(Default)]
pub struct Advisor {
    /// What the last key would do if it were pressed again.
    offer: Option<AdvisorOffer>,
    autoplay: Option<Box<Autoplay>>,
    /// Since a server last asked.
    pub help_taken: HelpTaken,
}

/// How often a player has used the advisor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HelpTaken {
    pub hints: u32,
    pub hand_overs: u32,
}

impl HelpTaken {
    pub fn add(&mut self, more: Self) {
        self.hints = self.hints.saturating_add(more.hints);
        self.hand_overs = self.hand_overs.saturating_add(more.hand_overs);
    }
}

enum AdvisorOffer {
    Hint { order: Order, description: String, explanation: String },
    FinishTurn,
}

struct Autoplay {
    general: General,
    scope: Scope,
    guard: OrderGuard,
    has_ordered: bool,
}

impl Advisor {
    pub fn is_playing(&self) -> bool {
        self.autoplay.is_some()
    }

    pub fn stop(&mut self) {
        self.offer = None;
        self.autoplay = None;
    }

    /// Writes the hint for the side panel, if one is on offer.
    pub fn write_hint(&self, page: &mut Page) {
        if let Some(AdvisorOffer::Hint { description, explanation, .. }) = &self.offer {
            page.rule("Hint");
            page.wrap(format!("{description}."), theme::ACCENT, "");
            page.text(explanation);
            page.rule("");
        }
    }
}

/// Has the first look at each key on the map. `None` if the key is not for the advisor. Any key withdraws an offer.
pub fn intercept(state: &mut BattleState, action: Option<Action>) -> Option<BattleTransition> {
    let offer = state.advisor.offer.take();
    match (action?, offer) {
        (Action::Back, _) if state.advisor.is_playing() => stop_autoplay(state, "You have command again."),
        (Action::Skip | Action::Confirm, _) if state.advisor.is_playing() => state.playback.is_skipping = true,
        (Action::Hint, Some(AdvisorOffer::Hint { order, .. })) => return Some(Transition::give(order)),
        (Action::HandTurn, Some(AdvisorOffer::FinishTurn)) => start_autoplay(state, Scope::Army),
        _ => return None,
    }
    Some(Transition::stay())
}

/// A unit, together with any group that is selected.
fn scope_with(state: &BattleState, unit: &Unit) -> Scope {
    let mut units = BTreeSet::from_iter(state.selection.unit_ids(&state.view));
    units.insert(unit.id);
    Scope::Units(units)
}

/// Offers an order for the selected unit if it has something to do, or else for any unit.
pub fn show_hint(state: &mut BattleState, keymap: &Keymap) -> BattleTransition {
    // The advisor plans from this snapshot, so its plan holds from one hint to the next.
    state.view.snapshot_turn_start();
    let view = &state.view;
    let mut general = General::advisor();
    let busy_unit = state.selected_unit().filter(|unit| has_work(view, unit));
    let advice = catch_bot_panic(|| {
        let for_unit = busy_unit.and_then(|unit| general.advise(view, &scope_with(state, unit)));
        for_unit.or_else(|| general.advise(view, &Scope::Army))
    });
    let advice = match advice {
        Ok(Some(advice)) => advice,
        Ok(None) => return Transition::stay(),
        Err(_) => return refuse(state, "the general met a fault, and has no hint"),
    };

    let description = orders::describe(view, &advice.order);
    let explanation = advice.explanation(view);
    let order = advice.order;
    state.select(order.unit());
    if let Order::Move { to: hex, .. }
    | Order::Attack { hex, .. }
    | Order::Buy { hex, .. }
    | Order::Deploy { hex, .. } = order
    {
        state.map_view.cursor = hex;
    }
    let key = keymap.key_name(Action::Hint);
    state.message = Some(Row::new().bold(key, theme::ACCENT).text(format!(" again: {description}")));
    state.advisor.help_taken.add(HelpTaken { hints: 1, hand_overs: 0 });
    state.advisor.offer = Some(AdvisorOffer::Hint { order, description, explanation });
    Transition::stay()
}

pub fn offer_to_finish_turn(state: &mut BattleState, keymap: &Keymap) -> BattleTransition {
    state.view.snapshot_turn_start();
    state.advisor.offer = Some(AdvisorOffer::FinishTurn);
    let key = keymap.key_name(Action::HandTurn);
    inform(state, format!("Press {key} again to let the general move, buy and end your turn."))
}

pub fn hand_over_unit(state: &mut BattleState, keymap: &Keymap) -> BattleTransition {
    state.view.snapshot_turn_start();
    match state.selected_or_pointed_unit() {
        Some(unit) => {
            let scope = scope_with(state, unit);
            start_autoplay(state, scope);
        }
        None => state.ask_for_unit(keymap),
    }
    Transition::stay()
}

pub fn hand_over_formation(state: &mut BattleState, keymap: &Keymap) -> BattleTransition {
    state.view.snapshot_turn_start();
    let Some(unit) = state.selected_or_pointed_unit() else {
        state.ask_for_unit(keymap);
        return Transition::stay();
    };
    let Some(formation) = unit.formation else { return refuse(state, "it belongs to no formation") };
    let units = state.view.units_under(formation).map(|unit| unit.id).collect();
    start_autoplay(state, Scope::Units(units));
    Transition::stay()
}

fn start_autoplay(state: &mut BattleState, scope: Scope) {
    let autoplay = Autoplay { general: General::advisor(), scope, guard: OrderGuard::default(), has_ordered: false };
    state.advisor.help_taken.add(HelpTaken { hints: 0, hand_overs: 1 });
    state.advisor.autoplay = Some(Box::new(autoplay));
    state.select(None);
    state.inform("The general has command.");
}

/// `note` is added to whatever message is showing.
fn stop_autoplay(state: &mut BattleState, note: &str) {
    state.advisor.stop();
    state.playback.is_skipping = false;
    state.message = Some(state.message.take().unwrap_or_default().faint(note));
}

/// The advisor's next order. Autoplay stops when it has none, or ends the turn.
pub fn next_autoplay_order(state: &mut BattleState) -> Option<Order> {
    let view = &state.view;
    let Autoplay { general, scope, guard, has_ordered } = state.advisor.autoplay.as_deref_mut()?;
    let is_first = !std::mem::replace(has_ordered, true);
    let answer = if view.is_over() {
        Ok(None)
    } else {
        guard.ask_and_check(view, || general.advise(view, scope).map(|advice| advice.order))
    };
    match &answer {
        // The turn is the player's own, so a fault hands it back instead of ending it.
        Err(_) => stop_autoplay(state, " The general met a fault. You have command again."),
        Ok(None) if is_first => stop_autoplay(state, " But it finds nothing left to do."),
        Ok(None) => stop_autoplay(state, " The general has finished."),
        Ok(Some(Order::End)) => state.advisor.stop(),
        Ok(Some(_)) => {}
    }
    answer.ok().flatten()
}

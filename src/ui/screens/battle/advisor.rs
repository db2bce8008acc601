//! The general at the player's elbow: a hint with its reason, or a charge that it plays out on the screen.

use std::collections::BTreeSet;

use super::{BattleRequest, BattleScreen, has_work};
use crate::ai::driver::{OrderGuard, catch_bot_panic};
use crate::ai::{General, Scope};
use crate::game::{Order, Unit, UnitId, View};
use crate::ui::Key;
use crate::ui::kit::action::Action;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::theme;
use crate::ui::text::words;

#[derive(Default)]
pub struct Advisor {
    /// What the same key would do if it were pressed again.
    offer: Option<AdvisorOffer>,
    autoplay: Option<Box<Autoplay>>,
}

enum AdvisorOffer {
    Hint { order: Order, what: String, why: String },
    Turn,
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
        *self = Self::default();
    }

    pub fn write(&self, page: &mut Page) {
        if let Some(AdvisorOffer::Hint { what, why, .. }) = &self.offer {
            page.rule("Hint");
            page.wrap(format!("{what}."), theme::ACCENT, "");
            page.text(why);
            page.rule("");
        }
    }

    /// The keys that work while it is in charge.
    pub fn hints(&self) -> Option<Vec<(Action, &'static str)>> {
        self.is_playing().then(|| vec![(Action::Back, "take back command"), (Action::Skip, "skip ahead")])
    }
}

/// An order as a staff officer would put it.
fn describe(view: &View, order: &Order) -> String {
    let deed = match *order {
        Order::Move { to, .. } => format!("move to {}", words::place(view, to)),
        Order::Attack { hex, .. } => format!("attack {}", words::place(view, hex)),
        Order::Skip { .. } => "stay".into(),
        Order::Replace { elite, .. } => format!("take {}replacements", if elite { "elite " } else { "" }),
        Order::Deploy { hex, .. } => format!("deploy at {}", words::place(view, hex)),
        Order::Buy { ref model, hex, .. } => {
            format!("buy {} at {}", words::unit_type(view, model), words::place(view, hex))
        }
        Order::End => "end the turn".into(),
        _ => format!("`{order}`"),
    };
    match order.unit().and_then(|id| view.unit(id)) {
        Some(unit) => format!("{}: {deed}", unit.title()),
        None => words::capitalised(&deed),
    }
}

impl BattleScreen {
    /// Sees each key on the map first. `Some` if it has dealt with it.
    pub(super) fn overhear(&mut self, key: Key) -> Option<Option<BattleRequest>> {
        match (Action::of(key), self.advisor.offer.take()) {
            (Some(Action::Back), _) if self.advisor.is_playing() => self.relieve("You have command again."),
            (Some(Action::Skip | Action::Confirm), _) if self.advisor.is_playing() => self.hurry(),
            (Some(Action::Hint), Some(AdvisorOffer::Hint { order, .. })) => {
                return Some(Some(BattleRequest::Give(order)));
            }
            (Some(Action::HandTurn), Some(AdvisorOffer::Turn)) => self.hand_over(Scope::Army),
            _ => return None,
        }
        Some(None)
    }

    /// The actions that call on the general.
    pub(super) fn consult(&mut self, action: Action) {
        // Its plan then holds from one question to the next.
        self.view.snapshot_turn_start();

        // A stack or formation that is in hand goes with the unit.
        let in_hand = self.ids_in_hand();
        let just = |unit: &Unit| Scope::Units(in_hand.iter().copied().chain([unit.id]).collect());
        match (action, self.selected_or_pointed_unit()) {
            (Action::Hint, _) => self.hint(self.selected_unit().filter(|unit| has_work(&self.view, unit)).map(just)),
            (Action::HandTurn, _) => {
                self.advisor.offer = Some(AdvisorOffer::Turn);
                self.inform(format!("Press {} again to let the general move, buy and end your turn.", action.key()));
            }
            (_, None) => self.ask_for_unit(),
            (Action::HandUnit, Some(unit)) => self.hand_over(just(unit)),
            (_, Some(Unit { formation: None, .. })) => self.warn("it belongs to no formation"),
            (_, Some(Unit { formation: Some(id), .. })) => {
                let units: BTreeSet<UnitId> = self.view.units_under(*id).map(|unit| unit.id).collect();
                self.hand_over(Scope::Units(units));
            }
        }
    }

    fn hint(&mut self, unit: Option<Scope>) {
        let mut general = General::advisor();
        let advice = catch_bot_panic(|| {
            let for_unit = unit.and_then(|scope| general.advise(&self.view, &scope));
            for_unit.or_else(|| general.advise(&self.view, &Scope::Army))
        });
        let Ok(advice) = advice else { return self.warn("the general met a fault, and has no hint") };
        let Some(advice) = advice else { return };
        let what = describe(&self.view, &advice.order);
        let why = advice.explanation(&self.view);
        self.select(advice.order.unit());
        if let Order::Move { to: hex, .. }
        | Order::Attack { hex, .. }
        | Order::Buy { hex, .. }
        | Order::Deploy { hex, .. } = advice.order
        {
            self.map_view.cursor = hex;
        }
        self.message = Some(Row::new().bold(Action::Hint.key(), theme::ACCENT).text(format!(" again: {what}")));
        self.advisor.offer = Some(AdvisorOffer::Hint { order: advice.order, what, why });
    }

    fn hand_over(&mut self, charge: Scope) {
        self.advisor.autoplay = Some(Box::new(Autoplay {
            general: General::advisor(),
            scope: charge,
            guard: OrderGuard::default(),
            has_ordered: false,
        }));
        self.select(None);
        self.inform("The general has command.");
    }

    fn relieve(&mut self, news: &str) {
        self.advisor.stop();
        self.hurried = false;
        self.message = Some(self.message.take().unwrap_or_default().faint(news));
    }

    /// Whether the general has an order to think of, with all before it shown.
    pub fn has_autoplay_order(&self) -> bool {
        self.advisor.is_playing() && self.is_idle()
    }

    /// The general's next order for the units that it has been handed, for the player's side to give.
    pub fn next_autoplay_order(&mut self) -> Option<Order> {
        if !self.is_idle() {
            return None;
        }
        let view = &self.view;
        let Autoplay { general, scope, guard, has_ordered } = self.advisor.autoplay.as_deref_mut()?;
        let is_first = !std::mem::replace(has_ordered, true);
        let answer = if view.is_over() {
            Ok(None)
        } else {
            guard.ask_and_check(view, || general.advise(view, scope).map(|advice| advice.order))
        };
        // The turn is the player's own, so a fault hands it back instead of ending it.
        match &answer {
            Err(_) => self.relieve(" The general met a fault. You have command again."),
            Ok(None) if is_first => self.relieve(" But it finds nothing left to do."),
            Ok(None) => self.relieve(" The general has finished."),
            Ok(Some(Order::End)) => self.advisor.stop(),
            Ok(Some(_)) => {}
        }
        answer.ok().flatten()
    }
}

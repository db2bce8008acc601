//! What each key does on the map.

use super::intent::Intent;
use super::popup::{BattlePopup, InfoPage};
use super::purchase::PurchaseScreen;
use super::unit_list::UnitListScreen;
use super::{BattleRequest, BattleScreen, Placing, has_work, unit_orders};
use crate::game::rules::classic::purchase;
use crate::game::rules::{campaign, logistics};
use crate::game::{Order, Phase, Position, UnitId};
use crate::ui::kit::action::Action;
use crate::ui::kit::widgets::{ListCursor, TextInput, next_in_cycle, next_sorted};
use crate::ui::screens::reference::Reference;
use crate::ui::text::words;
use crate::ui::{Key, MapGesture};

impl BattleScreen {
    pub(super) fn command(&mut self, key: Key) -> Option<BattleRequest> {
        let before = self.map_view.cursor;
        if self.is_watching() && matches!(Action::of(key), Some(Action::Skip | Action::Confirm)) {
            self.hurry();
        } else if self.map_view.handle_key(key, self.view.size()) {
            if self.map_view.cursor != before {
                (self.aim, self.approach) = (None, 0);
            }
            if matches!(key, Key::Map(MapGesture::At(_))) {
                self.pick_up();
            }
        } else if let Some(action) = Action::of(key) {
            return self.act(action);
        }
        None
    }

    /// A click on one's own unit selects it, unless the unit in hand may still have an order that concerns it.
    fn pick_up(&mut self) {
        self.refresh();
        if matches!(self.focus.intent, Intent::Select(_))
            && !self.selected_unit().is_some_and(|unit| has_work(&self.view, unit))
        {
            self.confirm();
        }
    }

    pub(super) fn act(&mut self, action: Action) -> Option<BattleRequest> {
        match action {
            Action::Back if self.placing.is_some() || self.selected.is_some() => self.select(None),
            Action::Back => self.popup = Some(BattlePopup::GameMenu(ListCursor(0))),
            Action::Help => self.popup = Some(BattlePopup::reading(InfoPage::Help)),
            Action::Manual => self.popup = Some(BattlePopup::Reference(Reference::manual())),
            Action::Equipment => {
                self.popup = Some(BattlePopup::Reference(Reference::equipment_at(
                    &self.view,
                    self.map_view.cursor,
                    self.selected_unit(),
                )))
            }
            Action::Objectives => self.popup = Some(BattlePopup::reading(InfoPage::Objectives)),
            Action::Details => self.popup = Some(BattlePopup::reading(InfoPage::Details)),
            Action::Log => self.popup = Some(BattlePopup::reading(InfoPage::Log)),
            Action::Units => self.popup = Some(BattlePopup::Roster(UnitListScreen::default())),
            Action::Settings => return Some(BattleRequest::Settings),
            Action::Talk => return self.talk(),
            Action::Leave => return Some(BattleRequest::MainMenu),
            Action::Save if self.online.is_some() => self.explain_hosted_save(),
            Action::Save => self.popup = Some(BattlePopup::SaveAs(TextInput::default())),
            Action::Supply | Action::Logistics if !logistics::is_on(&self.view) => {
                self.inform("This battle has no logistics: units resupply where they stand.")
            }
            Action::Assault
            | Action::Battles
            | Action::OrderOfBattle
            | Action::Formation
            | Action::Split
            | Action::Aid => return self.staff_action(action),
            Action::Supply => self.show_supply = !self.show_supply,
            Action::Logistics => self.popup = Some(BattlePopup::reading(InfoPage::Logistics)),
            Action::Transfer | Action::SupplyRun | Action::Missions | Action::Dockyard => self.open_office(action),
            Action::Strike | Action::Garrisons | Action::Paper | Action::Losses => self.open_bureau(action),
            Action::Threats => {
                self.show_threats = !self.show_threats;
                self.inform(if self.show_threats {
                    "Spotted enemies could attack the marked hexes next turn."
                } else {
                    "Threats hidden."
                });
            }
            Action::Lesson => self.inform("This is not a lesson: the tutorial is in the main menu."),
            Action::Army => self.open_army(),
            Action::Campaign => self.open_diary(),
            _ if self.is_decided() => self.popup = self.closing(),
            _ if !self.is_my_move() || self.advisor.is_playing() => {}
            Action::Hint | Action::HandUnit | Action::HandFormation | Action::HandTurn => self.consult(action),
            _ => return self.play(action),
        }
        None
    }

    /// The actions that need it to be the player's move.
    fn play(&mut self, action: Action) -> Option<BattleRequest> {
        match action {
            Action::Confirm => return self.confirm(),
            Action::Undo => return Some(BattleRequest::Undo),
            Action::EndTurn if self.idle().is_empty() && self.worries().is_empty() => {
                return Some(BattleRequest::Give(Order::End));
            }
            Action::EndTurn => self.popup = Some(BattlePopup::EndTurn),
            Action::NextUnit | Action::PreviousUnit if self.placing.is_some() && self.view.phase == Phase::Battle => {
                let sites = &self.focus.sites;
                self.map_view.cursor =
                    next_in_cycle(sites, Some(self.map_view.cursor), action == Action::PreviousUnit)?;
            }
            Action::NextUnit | Action::PreviousUnit => self.next_unit(action == Action::PreviousUnit),
            Action::Prompt => self.popup = Some(BattlePopup::Prompt(TextInput::default(), None)),
            Action::Buy => match purchase::vacancy(&self.view, self.view.side()) {
                _ if self.view.phase == Phase::Deployment && !campaign::has_core(&self.view, self.view.side()) => {
                    self.warn(crate::game::Refusal::Deploying)
                }
                _ if purchase::on_sale(&self.view, self.view.side()).next().is_none() => {
                    self.warn("nothing is on sale in this battle")
                }
                Ok(_) => self.popup = Some(BattlePopup::Shop(PurchaseScreen::buying(self.selected_unit()))),
                Err(refusal) => self.warn(refusal),
            },
            _ => return self.direct(action),
        }
        None
    }

    /// The actions that concern one unit: the selected one, or else the one under the cursor.
    fn direct(&mut self, action: Action) -> Option<BattleRequest> {
        if let (None, Intent::Select(id)) = (self.selected, &self.focus.intent) {
            self.select(Some(*id));
        }
        if let Some(request) = self.direct_group(action) {
            return request;
        }
        let Some(unit) = self.selected_unit() else {
            self.ask_for_unit();
            return None;
        };
        match action {
            Action::Orders => self.popup = Some(BattlePopup::Orders(ListCursor(0))),
            Action::Disband if !unit.has_acted() => self.popup = Some(BattlePopup::Disband(unit.id)),
            Action::Upgrade => match purchase::check_upgrade_site(&self.view, unit) {
                Ok(()) => self.popup = Some(BattlePopup::Shop(PurchaseScreen::upgrading(unit))),
                Err(refusal) => self.warn(format!("cannot upgrade: {refusal}")),
            },
            Action::NextTarget => match next_in_cycle(&self.focus.targets, self.aim, false)
                .and_then(|id| self.view.unit(id))
            {
                Some(target) => (self.aim, self.approach, self.map_view.cursor) = (Some(target.id), 0, target.hex()?),
                None => self.warn("it has no target within reach"),
            },
            Action::NextApproach | Action::Explain if !matches!(self.focus.intent, Intent::Attack { .. }) => {
                self.warn(format!(
                    "aim at an enemy first: put the cursor on it, or press {}",
                    Action::NextTarget.key()
                ));
            }
            Action::NextApproach => self.approach += 1,
            Action::Explain => self.popup = Some(BattlePopup::reading(InfoPage::Odds)),
            _ => {
                return unit_orders::order_for(&self.view, action, unit, self.map_view.cursor)
                    .map(|(order, _)| BattleRequest::Give(order));
            }
        }
        None
    }

    fn confirm(&mut self) -> Option<BattleRequest> {
        match std::mem::take(&mut self.focus.intent) {
            Intent::Nothing => self.next_unit(false),
            Intent::Select(id) => {
                self.select(Some(id));
                if self.view.phase == Phase::Deployment {
                    self.begin_placing(Placing::Reserve(id));
                }
            }
            Intent::Orders => self.popup = Some(BattlePopup::Orders(ListCursor(0))),
            Intent::Command(aim) => return self.pursue(aim),
            Intent::Refused(refusal) => self.warn(refusal),
            Intent::Move(route) => {
                return Some(BattleRequest::Give(Order::Move { unit: route.unit, to: self.map_view.cursor }));
            }
            Intent::Give(order, _) | Intent::Attack { order, route: None, .. } => {
                return Some(BattleRequest::Give(order));
            }
            Intent::Attack { order, route: Some(route), forecast, .. } => {
                self.follow_up = Some((order, forecast.attack));
                return Some(BattleRequest::Give(Order::Move { unit: route.unit, to: *route.path.last()? }));
            }
        }
        None
    }

    fn with_work(&self) -> Vec<UnitId> {
        self.view
            .units()
            .filter(|unit| unit.side == self.view.side() && has_work(&self.view, unit))
            .filter(|unit| super::group::represents_stack(&self.view, unit))
            .map(|unit| unit.id)
            .collect()
    }

    /// The units that ending the turn would waste: those that have done nothing, or still have a target.
    pub(super) fn idle(&self) -> Vec<UnitId> {
        let wasted = |id: &UnitId| self.view.unit(*id).is_some_and(|unit| !unit.fired);
        self.with_work().into_iter().filter(wasted).collect()
    }

    pub(super) fn next_unit(&mut self, backwards: bool) {
        match next_sorted(&self.with_work(), self.selected, backwards) {
            Some(id) => self.select(Some(id)),
            None => {
                let reserves = self.view.units().filter(|unit| unit.position == Position::Reserve).count();
                let hint = if reserves > 0 {
                    format!(" {} in reserve: see {}.", words::count(reserves, "unit"), Action::Units.key())
                } else {
                    String::new()
                };
                self.select(None);
                self.inform(format!("No unit has anything left to do: {} ends the turn.{hint}", Action::EndTurn.key()));
            }
        }
    }

    /// Moves on from an order that the game has accepted.
    pub fn accepted(&mut self, order: &Order) {
        (self.placing, self.aim, self.approach) = (None, None, 0);
        match order {
            // The general comes first, so that its orders open no dialog.
            _ if self.advisor.is_playing() => self.selected = None,
            _ if self.staff_accepted(order) => {}
            Order::End => self.selected = None,
            Order::Skip { .. } | Order::Sleep { .. } => self.next_unit(false),
            Order::Deploy { .. } if self.view.phase == Phase::Deployment && self.with_work().is_empty() => {
                self.select(None)
            }
            Order::Deploy { .. } if self.view.phase == Phase::Deployment => self.next_unit(false),
            _ if order.unit() != self.selected => self.select(order.unit()),
            _ => {}
        }
        self.resurface();
        self.refresh();
    }
}

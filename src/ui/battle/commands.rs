//! What each key does on the map.

use super::intent::Intent;
use super::popup::{Popup, Topic};
use super::roster::Roster;
use super::shop::Shop;
use super::{Desk, Placing, Request, has_work, orders};
use crate::game::campaign;
use crate::game::classic::purchase;
use crate::game::logistics;
use crate::game::{Order, Phase, Position, UnitId};
use crate::ui::keymap::Action;
use crate::ui::reference::Reference;
use crate::ui::widgets::{Choice, Field, after, beyond};
use crate::ui::{Key, Pointing, words};

impl Desk {
    pub(super) fn command(&mut self, key: Key) -> Option<Request> {
        let before = self.board.cursor;
        if self.is_watching() && matches!(Action::of(key), Some(Action::Skip | Action::Confirm)) {
            self.hurry();
        } else if self.board.steer(key, self.view.size()) {
            if self.board.cursor != before {
                (self.aim, self.approach) = (None, 0);
            }
            if matches!(key, Key::Map(Pointing::At(_))) {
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
        if matches!(self.focus.intent, Intent::Select(_)) && !self.unit().is_some_and(|unit| has_work(&self.view, unit))
        {
            self.confirm();
        }
    }

    pub(super) fn act(&mut self, action: Action) -> Option<Request> {
        match action {
            Action::Back if self.placing.is_some() || self.selected.is_some() => self.select(None),
            Action::Back => self.popup = Some(Popup::GameMenu(Choice(0))),
            Action::Help => self.popup = Some(Popup::reading(Topic::Help)),
            Action::Manual => self.popup = Some(Popup::Reference(Reference::manual())),
            Action::Equipment => {
                self.popup = Some(Popup::Reference(Reference::equipment_at(&self.view, self.board.cursor, self.unit())))
            }
            Action::Objectives => self.popup = Some(Popup::reading(Topic::Objectives)),
            Action::Details => self.popup = Some(Popup::reading(Topic::Details)),
            Action::Log => self.popup = Some(Popup::reading(Topic::Log)),
            Action::Units => self.popup = Some(Popup::Roster(Roster::default())),
            Action::Settings => return Some(Request::Settings),
            Action::Talk => return self.talk(),
            Action::Leave => return Some(Request::MainMenu),
            Action::Save if self.company.is_some() => self.explain_hosted_save(),
            Action::Save => self.popup = Some(Popup::SaveAs(Field::default())),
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
            Action::Logistics => self.popup = Some(Popup::reading(Topic::Logistics)),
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
            _ if !self.is_my_move() || self.counsel.is_in_charge() => {}
            Action::Hint | Action::HandUnit | Action::HandFormation | Action::HandTurn => self.consult(action),
            _ => return self.play(action),
        }
        None
    }

    /// The actions that need it to be the player's move.
    fn play(&mut self, action: Action) -> Option<Request> {
        match action {
            Action::Confirm => return self.confirm(),
            Action::Undo => return Some(Request::Undo),
            Action::EndTurn if self.idle().is_empty() && self.worries().is_empty() => {
                return Some(Request::Give(Order::End));
            }
            Action::EndTurn => self.popup = Some(Popup::EndTurn),
            Action::NextUnit | Action::PreviousUnit if self.placing.is_some() && self.view.phase == Phase::Battle => {
                let sites = &self.focus.sites;
                self.board.cursor = after(sites, Some(self.board.cursor), action == Action::PreviousUnit)?;
            }
            Action::NextUnit | Action::PreviousUnit => self.next_unit(action == Action::PreviousUnit),
            Action::Prompt => self.popup = Some(Popup::Prompt(Field::default(), None)),
            Action::Buy => match purchase::vacancy(&self.view, self.view.side()) {
                _ if self.view.phase == Phase::Deployment && !campaign::refits(&self.view, self.view.side()) => {
                    self.warn(crate::game::Refusal::Deploying)
                }
                _ if purchase::on_sale(&self.view, self.view.side()).next().is_none() => {
                    self.warn("nothing is on sale in this battle")
                }
                Ok(_) => self.popup = Some(Popup::Shop(Shop::buying(self.unit()))),
                Err(refusal) => self.warn(refusal),
            },
            _ => return self.direct(action),
        }
        None
    }

    /// The actions that concern one unit: the selected one, or else the one under the cursor.
    fn direct(&mut self, action: Action) -> Option<Request> {
        if let (None, Intent::Select(id)) = (self.selected, &self.focus.intent) {
            self.select(Some(*id));
        }
        if let Some(request) = self.direct_group(action) {
            return request;
        }
        let Some(unit) = self.unit() else {
            self.ask_for_unit();
            return None;
        };
        match action {
            Action::Orders => self.popup = Some(Popup::Orders(Choice(0))),
            Action::Disband if !unit.has_acted() => self.popup = Some(Popup::Disband(unit.id)),
            Action::Upgrade => match purchase::check_workshop(&self.view, unit) {
                Ok(()) => self.popup = Some(Popup::Shop(Shop::upgrading(unit))),
                Err(refusal) => self.warn(format!("cannot upgrade: {refusal}")),
            },
            Action::NextTarget => match after(&self.focus.targets, self.aim, false).and_then(|id| self.view.unit(id)) {
                Some(target) => (self.aim, self.approach, self.board.cursor) = (Some(target.id), 0, target.hex()?),
                None => self.warn("it has no target within reach"),
            },
            Action::NextApproach | Action::Explain if !matches!(self.focus.intent, Intent::Attack { .. }) => {
                self.warn(format!(
                    "aim at an enemy first: put the cursor on it, or press {}",
                    Action::NextTarget.key()
                ));
            }
            Action::NextApproach => self.approach += 1,
            Action::Explain => self.popup = Some(Popup::reading(Topic::Odds)),
            _ => {
                return orders::order_for(&self.view, action, unit, self.board.cursor)
                    .map(|(order, _)| Request::Give(order));
            }
        }
        None
    }

    fn confirm(&mut self) -> Option<Request> {
        match std::mem::take(&mut self.focus.intent) {
            Intent::Nothing => self.next_unit(false),
            Intent::Select(id) => {
                self.select(Some(id));
                if self.view.phase == Phase::Deployment {
                    self.begin_placing(Placing::Reserve(id));
                }
            }
            Intent::Orders => self.popup = Some(Popup::Orders(Choice(0))),
            Intent::Command(aim) => return self.pursue(aim),
            Intent::Refused(refusal) => self.warn(refusal),
            Intent::Move(route) => return Some(Request::Give(Order::Move { unit: route.unit, to: self.board.cursor })),
            Intent::Give(order, _) | Intent::Attack { order, route: None, .. } => return Some(Request::Give(order)),
            Intent::Attack { order, route: Some(route), forecast, .. } => {
                self.follow_up = Some((order, forecast.attack));
                return Some(Request::Give(Order::Move { unit: route.unit, to: *route.path.last()? }));
            }
        }
        None
    }

    fn with_work(&self) -> Vec<UnitId> {
        self.view
            .units()
            .filter(|unit| unit.side == self.view.side() && has_work(&self.view, unit))
            .filter(|unit| super::group::speaks_for_counter(&self.view, unit))
            .map(|unit| unit.id)
            .collect()
    }

    /// The units that ending the turn would waste: those that have done nothing, or still have a target.
    pub(super) fn idle(&self) -> Vec<UnitId> {
        let wasted = |id: &UnitId| self.view.unit(*id).is_some_and(|unit| !unit.fired);
        self.with_work().into_iter().filter(wasted).collect()
    }

    pub(super) fn next_unit(&mut self, backwards: bool) {
        match beyond(&self.with_work(), self.selected, backwards) {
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
            _ if self.counsel.is_in_charge() => self.selected = None,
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

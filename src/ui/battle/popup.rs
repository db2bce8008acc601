//! What opens over the map, and what its keys do.

use super::roster::Roster;
use super::shop::{Deal, Shop};
use super::{Desk, Placing, Request, orders};
use crate::game::classic::combat::Forecast;
use crate::game::{Order, UnitId};
use crate::ui::keymap::Action;

use crate::ui::reference::Reference;
use crate::ui::widgets::{Choice, Field, Scroll};
use crate::ui::{Input, Key, words};

pub enum Popup {
    Reading(Topic, Scroll),
    Roster(Roster),
    Shop(Shop),
    Bureau(super::bureau::Bureau),
    Command(Box<crate::ui::command::Sheet>),
    Navy(crate::ui::navy::Office),
    Orders(Choice),
    GameMenu(Choice),
    Outcome(super::closing::Closing),
    Reference(Reference),
    /// The text, and what was wrong with it when it was last entered.
    Prompt(Field, Option<String>),
    SaveAs(Field),
    EndTurn,
    Disband(UnitId),
    /// A move that risks an ambush, and any attack that is to follow it.
    AmbushWarning {
        order: Order,
        follow_up: Option<(Order, Forecast)>,
    },
    Alert(String),
    Campaign(super::campaign::Sheet),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Help,
    Briefing,
    Objectives,
    Details,
    Odds,
    Log,
    Logistics,
    /// The supply news in the log from this line on.
    SupplyReport(usize),
}

pub const GAME_MENU: [&str; 6] = ["Back to the battle", "Save under a name", "Settings", "Help", "Main menu", "Quit"];

impl Popup {
    pub fn reading(topic: Topic) -> Self {
        Self::Reading(topic, if topic == Topic::Log { Scroll::END } else { Scroll::default() })
    }

    /// Whether it hides the map altogether.
    pub fn fills_screen(&self) -> bool {
        match self {
            Self::Command(sheet) => sheet.fills_screen(),
            Self::Campaign(sheet) => sheet.fills_screen(),
            Self::Reading(topic, _) => !matches!(topic, Topic::SupplyReport(_)),
            Self::Outcome(_)
            | Self::Reference(_)
            | Self::Roster(_)
            | Self::Shop(_)
            | Self::Bureau(_)
            | Self::Navy(_) => true,
            _ => false,
        }
    }
}

impl Desk {
    /// Puts a popup in front of whatever is open, which comes back when it is closed.
    pub(super) fn cover(&mut self, popup: Popup) {
        self.beneath.extend(self.popup.replace(popup));
    }

    /// Brings back the screen that was covered, unless a unit that was bought on it still needs a hex.
    pub(super) fn resurface(&mut self) {
        if self.popup.is_none() && !matches!(self.placing, Some(Placing::Purchase { .. })) {
            self.popup = self.beneath.pop();
        }
    }

    /// Hands input to a popup, which stays open unless it is answered.
    pub(super) fn answer(&mut self, popup: Popup, input: &Input) -> Option<Request> {
        match (popup, input.key()) {
            (Popup::Campaign(sheet), _) => self.answer_campaign(sheet, input),
            (Popup::Command(sheet), _) => self.answer_sheet(*sheet, input),
            (Popup::Navy(office), _) => self.answer_office(office, input),
            (Popup::Bureau(bureau), Some(key)) => self.answer_bureau(bureau, key),
            (Popup::Outcome(closing), Some(key)) => self.answer_closing(closing, key),
            (Popup::Reference(mut work), _) => {
                self.popup = work.handle(input).then_some(Popup::Reference(work));
                None
            }
            (_, Some(Key::Esc)) => None,
            (popup, Some(Key::Enter)) => self.accept(popup),
            (popup, _) => self.steer(popup, input),
        }
    }

    /// Any input but Enter and Esc.
    fn steer(&mut self, mut popup: Popup, input: &Input) -> Option<Request> {
        match (&mut popup, input.key()) {
            (Popup::Prompt(field, _) | Popup::SaveAs(field), _) => field.edit(input),
            (Popup::Reading(_, scroll), Some(key)) => {
                scroll.steer(key);
                if let Some(action @ (Action::Manual | Action::Equipment)) = Action::of(key) {
                    self.beneath.push(popup);
                    return self.act(action);
                }
                // The key that opened a page closes it, and another page's key turns to that.
                let turned = matches!(
                    Action::of(key),
                    Some(
                        Action::Help
                            | Action::Objectives
                            | Action::Details
                            | Action::Log
                            | Action::Explain
                            | Action::Logistics
                            | Action::Supply
                    )
                );
                if turned {
                    Action::of(key).and_then(|action| self.act(action));
                    self.popup
                        .take_if(|new| matches!((new, &popup), (Popup::Reading(a, _), Popup::Reading(b, _)) if a == b));
                    return None;
                }
            }
            (Popup::Roster(roster), Some(key)) => roster.steer(key, &self.view),
            (Popup::Shop(shop), Some(key)) => shop.steer(key, &self.view),
            (Popup::GameMenu(choice), Some(key)) => choice.steer(key, GAME_MENU.len()),
            (Popup::Orders(choice), Some(key)) => {
                let menu = orders::menu(&self.view, self.unit()?);
                if let Some(action) = Action::of(key).filter(|action| menu.contains(action)) {
                    return self.act(action);
                }
                choice.steer(key, menu.len());
            }
            (Popup::EndTurn, Some(key)) if Action::of(key) == Some(Action::EndTurn) => return self.accept(popup),
            (Popup::EndTurn, Some(key)) if Action::of(key) == Some(Action::NextUnit) => {
                let at_risk = || self.worries().first().map(|&(unit, _)| unit);
                self.select(self.idle().first().copied().or_else(at_risk));
                return None;
            }
            _ => {}
        }
        self.popup = Some(popup);
        None
    }

    fn accept(&mut self, popup: Popup) -> Option<Request> {
        match popup {
            Popup::Reading(..)
            | Popup::Campaign(_)
            | Popup::Bureau(_)
            | Popup::Alert(_)
            | Popup::Outcome(_)
            | Popup::Reference(_)
            | Popup::Command(_)
            | Popup::Navy(_) => {}
            Popup::EndTurn => return Some(Request::Give(Order::End)),
            Popup::AmbushWarning { order, follow_up } => {
                self.follow_up = follow_up;
                return Some(Request::Give(order));
            }
            Popup::Disband(unit) => return Some(Request::Give(Order::Disband { unit })),
            Popup::SaveAs(name) => return Some(Request::SaveAs(name.text().into())),
            Popup::Orders(choice) => return self.act(*orders::menu(&self.view, self.unit()?).get(choice.0)?),
            Popup::GameMenu(choice) => match choice.0 {
                0 => {}
                1 => return self.act(Action::Save),
                2 => return self.act(Action::Settings),
                3 => return self.act(Action::Help),
                4 => return Some(Request::MainMenu),
                _ => return Some(Request::Quit),
            },
            Popup::Roster(roster) => self.select(roster.chosen(&self.view).map(|unit| unit.id)),
            Popup::Shop(mut shop) => match shop.deal(&self.view) {
                Some(Deal::Buy { model, transport }) => self.begin_placing(Placing::Purchase { model, transport }),
                Some(Deal::Upgrade(order)) => return Some(Request::Give(order)),
                None => self.popup = Some(Popup::Shop(shop)),
            },
            Popup::Prompt(field, _) if field.text().trim().is_empty() => {}
            Popup::Prompt(field, _) => {
                let legal =
                    |order: Order| self.view.check(&order).map(|()| order).map_err(|refusal| refusal.to_string());
                match field.text().parse().and_then(legal) {
                    Ok(order) => return Some(Request::Give(order)),
                    Err(cause) => self.popup = Some(Popup::Prompt(field, Some(words::capital(&cause)))),
                }
            }
        }
        None
    }
}

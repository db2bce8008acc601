//! What opens over the map, and what its keys do.

use super::purchase::{Deal, PurchaseScreen};
use super::unit_list::UnitListScreen;
use super::{BattleRequest, BattleScreen, Placing, unit_orders};
use crate::game::rules::classic::combat::AttackForecast;
use crate::game::{Order, UnitId};
use crate::ui::kit::action::Action;

use crate::ui::kit::widgets::{ListCursor, Scroll, TextInput};
use crate::ui::screens::reference::Reference;
use crate::ui::text::words;
use crate::ui::{Input, Key};

pub enum BattlePopup {
    Reading(InfoPage, Scroll),
    Roster(UnitListScreen),
    Shop(PurchaseScreen),
    Bureau(super::strikes::open::StrikePopup),
    Command(Box<crate::ui::text::command::CommandPopup>),
    Navy(crate::ui::text::navy::NavyPopup),
    Orders(ListCursor),
    GameMenu(ListCursor),
    Outcome(super::result::ResultScreen),
    Reference(Reference),
    /// The text, and what was wrong with it when it was last entered.
    Prompt(TextInput, Option<String>),
    SaveAs(TextInput),
    EndTurn,
    Disband(UnitId),
    /// A move that risks an ambush, and any attack that is to follow it.
    AmbushWarning {
        order: Order,
        follow_up: Option<(Order, AttackForecast)>,
    },
    Alert(String),
    Campaign(super::campaign::open::CampaignPopup),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InfoPage {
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

impl BattlePopup {
    pub fn reading(topic: InfoPage) -> Self {
        Self::Reading(topic, if topic == InfoPage::Log { Scroll::END } else { Scroll::default() })
    }

    /// Whether it hides the map altogether.
    pub fn fills_screen(&self) -> bool {
        match self {
            Self::Command(sheet) => sheet.fills_screen(),
            Self::Campaign(sheet) => sheet.fills_screen(),
            Self::Reading(topic, _) => !matches!(topic, InfoPage::SupplyReport(_)),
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

impl BattleScreen {
    /// Puts a popup in front of whatever is open, which comes back when it is closed.
    pub(super) fn cover(&mut self, popup: BattlePopup) {
        self.beneath.extend(self.popup.replace(popup));
    }

    /// Brings back the screen that was covered, unless a unit that was bought on it still needs a hex.
    pub(super) fn resurface(&mut self) {
        if self.popup.is_none() && !matches!(self.placing, Some(Placing::Purchase { .. })) {
            self.popup = self.beneath.pop();
        }
    }

    /// Hands input to a popup, which stays open unless it is answered.
    pub(super) fn answer(&mut self, popup: BattlePopup, input: &Input) -> Option<BattleRequest> {
        match (popup, input.key()) {
            (BattlePopup::Campaign(sheet), _) => self.answer_campaign(sheet, input),
            (BattlePopup::Command(sheet), _) => self.answer_sheet(*sheet, input),
            (BattlePopup::Navy(office), _) => self.answer_office(office, input),
            (BattlePopup::Bureau(bureau), Some(key)) => self.answer_bureau(bureau, key),
            (BattlePopup::Outcome(closing), Some(key)) => self.answer_closing(closing, key),
            (BattlePopup::Reference(mut work), _) => {
                self.popup = work.handle(input).then_some(BattlePopup::Reference(work));
                None
            }
            (_, Some(Key::Esc)) => None,
            (popup, Some(Key::Enter)) => self.accept(popup),
            (popup, _) => self.steer(popup, input),
        }
    }

    /// Any input but Enter and Esc.
    fn steer(&mut self, mut popup: BattlePopup, input: &Input) -> Option<BattleRequest> {
        match (&mut popup, input.key()) {
            (BattlePopup::Prompt(field, _) | BattlePopup::SaveAs(field), _) => field.edit(input),
            (BattlePopup::Reading(_, scroll), Some(key)) => {
                scroll.handle_key(key);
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
                        .take_if(|new| matches!((new, &popup), (BattlePopup::Reading(a, _), BattlePopup::Reading(b, _)) if a == b));
                    return None;
                }
            }
            (BattlePopup::Roster(roster), Some(key)) => roster.handle_key(key, &self.view),
            (BattlePopup::Shop(shop), Some(key)) => shop.handle_key(key, &self.view),
            (BattlePopup::GameMenu(choice), Some(key)) => choice.handle_key(key, GAME_MENU.len()),
            (BattlePopup::Orders(choice), Some(key)) => {
                let menu = unit_orders::menu(&self.view, self.selected_unit()?);
                if let Some(action) = Action::of(key).filter(|action| menu.contains(action)) {
                    return self.act(action);
                }
                choice.handle_key(key, menu.len());
            }
            (BattlePopup::EndTurn, Some(key)) if Action::of(key) == Some(Action::EndTurn) => return self.accept(popup),
            (BattlePopup::EndTurn, Some(key)) if Action::of(key) == Some(Action::NextUnit) => {
                let at_risk = || self.worries().first().map(|&(unit, _)| unit);
                self.select(self.idle().first().copied().or_else(at_risk));
                return None;
            }
            _ => {}
        }
        self.popup = Some(popup);
        None
    }

    fn accept(&mut self, popup: BattlePopup) -> Option<BattleRequest> {
        match popup {
            BattlePopup::Reading(..)
            | BattlePopup::Campaign(_)
            | BattlePopup::Bureau(_)
            | BattlePopup::Alert(_)
            | BattlePopup::Outcome(_)
            | BattlePopup::Reference(_)
            | BattlePopup::Command(_)
            | BattlePopup::Navy(_) => {}
            BattlePopup::EndTurn => return Some(BattleRequest::Give(Order::End)),
            BattlePopup::AmbushWarning { order, follow_up } => {
                self.follow_up = follow_up;
                return Some(BattleRequest::Give(order));
            }
            BattlePopup::Disband(unit) => return Some(BattleRequest::Give(Order::Disband { unit })),
            BattlePopup::SaveAs(name) => return Some(BattleRequest::SaveAs(name.text().into())),
            BattlePopup::Orders(choice) => {
                return self.act(*unit_orders::menu(&self.view, self.selected_unit()?).get(choice.0)?);
            }
            BattlePopup::GameMenu(choice) => match choice.0 {
                0 => {}
                1 => return self.act(Action::Save),
                2 => return self.act(Action::Settings),
                3 => return self.act(Action::Help),
                4 => return Some(BattleRequest::MainMenu),
                _ => return Some(BattleRequest::Quit),
            },
            BattlePopup::Roster(roster) => self.select(roster.chosen(&self.view).map(|unit| unit.id)),
            BattlePopup::Shop(mut shop) => match shop.deal(&self.view) {
                Some(Deal::Buy { model, transport }) => self.begin_placing(Placing::Purchase { model, transport }),
                Some(Deal::Upgrade(order)) => return Some(BattleRequest::Give(order)),
                None => self.popup = Some(BattlePopup::Shop(shop)),
            },
            BattlePopup::Prompt(field, _) if field.text().trim().is_empty() => {}
            BattlePopup::Prompt(field, _) => {
                let legal =
                    |order: Order| self.view.check(&order).map(|()| order).map_err(|refusal| refusal.to_string());
                match field.text().parse().and_then(legal) {
                    Ok(order) => return Some(BattleRequest::Give(order)),
                    Err(cause) => self.popup = Some(BattlePopup::Prompt(field, Some(words::capitalised(&cause)))),
                }
            }
        }
        None
    }
}

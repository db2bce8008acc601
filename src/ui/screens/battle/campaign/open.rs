//! When a campaign's screens and a scenario's messages come up at a desk, and what their keys do.

use super::between_battles::{BetweenBattlesScreen, CHARTS_KEY, NextStep};
use super::core_army::{self, CoreArmyScreen};
use super::{briefing, service_record};
use crate::content::Campaign;
use crate::game::rules::campaign::{self, CampaignEvent, CampaignOrder, CampaignStage};
use crate::game::{Event, Order, Phase};
use crate::ui::kit::action::Action;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::{Scroll, TextInput};
use crate::ui::screens::battle::popup::{BattlePopup, InfoPage};
use crate::ui::screens::battle::purchase::PurchaseScreen;
use crate::ui::screens::battle::{BattleRequest, BattleScreen};
use crate::ui::screens::map_view::MapView;
use crate::ui::{Canvas, Input, Key};

pub enum CampaignPopup {
    Briefing(Scroll),
    Army(CoreArmyScreen),
    /// The service record of this line of the army.
    Service(usize, Scroll),
    Passage(BetweenBattlesScreen),
    Diary(Scroll),
    Message(String),
}

impl CampaignPopup {
    pub fn fills_screen(&self) -> bool {
        !matches!(self, Self::Message(_))
    }
}

impl BattleScreen {
    fn open_sheet(&mut self, sheet: CampaignPopup) {
        self.cover(BattlePopup::Campaign(sheet));
    }

    /// What is shown when the battle has ended.
    pub(crate) fn closing(&self) -> Option<BattlePopup> {
        match self.view.campaign().map(|progress| progress.stage()) {
            _ if self.view.resigned.is_some() => Some(BattlePopup::Outcome(Default::default())),
            Some(CampaignStage::Debriefing | CampaignStage::Choice | CampaignStage::Ending) => {
                Some(BattlePopup::Campaign(CampaignPopup::Passage(BetweenBattlesScreen::default())))
            }
            _ => self.view.is_over().then_some(BattlePopup::Outcome(Default::default())),
        }
    }

    /// Opens a battle with its briefings, and the core if that can be refitted.
    pub(crate) fn brief(&mut self) {
        let side = self.view.side();
        self.beneath.clear();
        self.popup = self.closing();
        if self.popup.is_some() {
            return;
        }
        if campaign::is_refitting(&self.view, side) {
            self.open_sheet(CampaignPopup::Army(CoreArmyScreen::default()));
        }
        let messages = self.view.messages().map(String::from).collect();
        self.deliver(messages);
        self.cover(BattlePopup::reading(InfoPage::Briefing));
        if self.view.campaign().is_some() && side == Campaign::SIDE {
            self.open_sheet(CampaignPopup::Briefing(Scroll::default()));
        }
    }

    pub(crate) fn deliver(&mut self, messages: Vec<String>) {
        messages.into_iter().rev().for_each(|text| self.open_sheet(CampaignPopup::Message(text)));
    }

    /// Follows an event that has just been applied. True if it has brought another map.
    pub(crate) fn follow_campaign(&mut self, event: &Event) -> bool {
        let is_new = matches!(event, Event::BattleBegan { .. }) && self.view.campaign().is_some();
        if is_new {
            (self.map_view, self.selected, self.aim, self.placing) =
                (MapView::centred_on_army(&self.view), None, None, None);
            (self.marks, self.show_supply, self.reported) = (Default::default(), false, self.log.lines().len());
        } else if let Event::Campaign(CampaignEvent::Debriefed { .. } | CampaignEvent::Reached { .. }) = event {
            self.beneath.clear();
            self.popup = self.closing();
        }
        is_new
    }

    pub(crate) fn open_army(&mut self) {
        match self.view.campaign() {
            Some(_) if self.view.side() == Campaign::SIDE => {
                self.open_sheet(CampaignPopup::Army(CoreArmyScreen::default()))
            }
            Some(_) => self.inform("The core army is your opponent's: your forces are new in each battle."),
            None => self.inform("Only a campaign has a core army."),
        }
    }

    pub(crate) fn open_diary(&mut self) {
        self.open_sheet(CampaignPopup::Diary(Scroll::default()));
    }

    /// The line under the map while the core deploys, or between battles.
    pub(crate) fn campaign_prompt(&self) -> Option<Row> {
        let key = |action: Action| Row::new().bold(action.key(), theme::ACCENT);
        if self.view.is_between_battles() && self.view.side() == Campaign::SIDE {
            return Some(
                Row::new().faint("The battle is over. ").then(key(Action::Confirm)).coloured(": go on", theme::ACCENT),
            );
        }
        (self.view.phase == Phase::Deployment && self.placing.is_none() && self.is_my_move()).then(|| {
            let row = key(Action::Confirm).text(" moves a unit in the lit zone. ");
            row.then(key(Action::EndTurn)).text(" begins the battle, and shows the enemy.")
        })
    }

    pub(crate) fn add_campaign_hints(&self, hints: &mut Vec<(Action, &'static str)>) {
        if campaign::is_refitting(&self.view, self.view.side()) && self.is_my_move() {
            hints.insert(1, (Action::Army, "refit the core"));
        } else if self.view.campaign().is_some() {
            hints.extend((self.view.side() == Campaign::SIDE).then_some((Action::Army, "core")));
            hints.push((Action::Campaign, "campaign"));
        }
    }

    pub(crate) fn answer_campaign(&mut self, mut sheet: CampaignPopup, input: &Input) -> Option<BattleRequest> {
        self.message = None;
        if let CampaignPopup::Army(army) = sheet {
            return self.answer_army(army, input);
        }
        let key = input.key();
        let action = key.and_then(Action::of);
        let mut request = None;
        match (&mut sheet, key) {
            (_, Some(Key::Esc)) => return None,
            (CampaignPopup::Passage(passage), Some(Key::Enter)) => match passage.chosen_option(&self.view) {
                NextStep::Give(order) => match self.view.check(&order) {
                    Ok(()) => return Some(BattleRequest::Give(order)),
                    Err(refusal) => self.warn(refusal),
                },
                NextStep::Close => return None,
                NextStep::Replay => request = Some(BattleRequest::Replay(0)),
                NextStep::Leave => request = Some(BattleRequest::MainMenu),
            },
            (_, Some(Key::Enter)) => return None,
            (CampaignPopup::Diary(_), _) if action == Some(Action::Campaign) => return None,
            (CampaignPopup::Passage(passage), Some(key)) => passage.handle_key(key, &self.view),
            (
                CampaignPopup::Briefing(scroll) | CampaignPopup::Service(_, scroll) | CampaignPopup::Diary(scroll),
                Some(key),
            ) => {
                scroll.handle_key(key);
            }
            _ => {}
        }
        let leads_on = matches!(sheet, CampaignPopup::Passage(_));
        self.popup = Some(BattlePopup::Campaign(sheet));
        match action {
            _ if leads_on && key == Some(Key::Char(CHARTS_KEY)) && self.view.outcome.is_some() => {
                self.cover(BattlePopup::Outcome(Default::default()))
            }
            Some(Action::Army) if leads_on => self.open_army(),
            Some(Action::Campaign) if leads_on => self.open_diary(),
            Some(Action::Leave) if leads_on => request = Some(BattleRequest::MainMenu),
            Some(Action::Help) => self.cover(BattlePopup::reading(InfoPage::Help)),
            _ => {}
        }
        request
    }

    fn answer_army(&mut self, mut army: CoreArmyScreen, input: &Input) -> Option<BattleRequest> {
        let (count, unit) = {
            let lines = core_army::core_units(&self.view);
            (lines.len(), lines.get(army.choice.0).and_then(|line| line.unit.cloned()))
        };
        let refitting = campaign::is_refitting(&self.view, self.view.side()) && self.is_my_move();
        let mut order = None;
        let mut over = None;
        let mut request = None;
        match (army.naming.take(), input) {
            (Some(_), Input::Key(Key::Esc)) => {}
            (Some(name), Input::Key(Key::Enter)) => {
                let name = name.text().split_whitespace().collect::<Vec<_>>().join(" ");
                order = unit.map(|unit| Order::Campaign(CampaignOrder::Name { unit: unit.id, name }));
            }
            (Some(mut name), _) => {
                name.edit(input);
                army.naming = Some(name);
            }
            (None, Input::Paste(_)) => {}
            (None, Input::Key(Key::Char(core_army::NAME_KEY))) if unit.is_some() => {
                army.naming = Some(TextInput::default())
            }
            (None, &Input::Key(key)) => match (Action::of(key), unit) {
                (Some(Action::Confirm | Action::Back | Action::Army), _) => {
                    self.select(None);
                    return None;
                }
                (Some(Action::Details), _) if count > 0 => {
                    over = Some(BattlePopup::Campaign(CampaignPopup::Service(army.choice.0, Scroll::default())));
                }
                (Some(Action::Help), _) => over = Some(BattlePopup::reading(InfoPage::Help)),
                (Some(Action::Undo), _) if refitting => request = Some(BattleRequest::Undo),
                (Some(Action::Buy), _) if refitting => {
                    self.act(Action::Buy);
                    over = self.popup.take();
                }
                (Some(action @ (Action::Replace | Action::ReplaceElite)), Some(unit)) if refitting => {
                    order = Some(Order::Replace { unit: unit.id, elite: action == Action::ReplaceElite });
                }
                (Some(Action::Upgrade), Some(unit)) if refitting => {
                    over = Some(BattlePopup::Shop(PurchaseScreen::upgrading(&unit)))
                }
                (Some(Action::Disband), Some(unit)) if refitting => over = Some(BattlePopup::Disband(unit.id)),
                (Some(Action::Replace | Action::ReplaceElite | Action::Upgrade | Action::Disband | Action::Buy), _) => {
                    self.warn("units in the field are refitted here, as each battle opens");
                }
                _ => army.choice.handle_key(key, count),
            },
        }
        match order.map(|order| self.view.check(&order).map(|()| order)) {
            Some(Ok(order)) => request = Some(BattleRequest::Give(order)),
            Some(Err(refusal)) => self.warn(refusal),
            None => {}
        }
        self.popup = Some(BattlePopup::Campaign(CampaignPopup::Army(army)));
        over.into_iter().for_each(|over| self.cover(over));
        request
    }

    pub(crate) fn draw_campaign(&self, sheet: &mut CampaignPopup, canvas: &mut Canvas) {
        let view = &self.view;
        // The news of the turn is for the map; only a refusal or an undo belongs on these screens.
        let message = self.message.as_ref().filter(|row| row.runs().first().is_some_and(|run| !run.bold));
        match sheet {
            CampaignPopup::Briefing(scroll) => briefing::draw(canvas, view, scroll),
            CampaignPopup::Army(army) => army.draw(canvas, view, message),
            CampaignPopup::Passage(passage) => {
                passage.draw(canvas, view, message.filter(|row| row.runs()[0].colour == theme::BAD))
            }
            CampaignPopup::Service(index, scroll) => {
                let lines = core_army::core_units(view);
                let Some(line) = lines.get(*index) else { return };
                scroll.draw(canvas, &format!("Service record: {}", line.name), |page| {
                    service_record::write(page, view, line)
                });
            }
            CampaignPopup::Diary(scroll) => {
                let title = view.campaign().map_or(&view.scenario.name, |progress| &progress.campaign.name);
                scroll.draw(canvas, title, |page| briefing::write_history(page, view));
            }
            CampaignPopup::Message(text) => {
                let mut page = Page::new(60);
                page.text(text);
                canvas.dialog(&format!("Message, turn {}", view.turn), &page);
                canvas.hints(&[("Enter", "go on"), (&Action::Campaign.key(), "on the map shows it again")]);
            }
        }
    }
}

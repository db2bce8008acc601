//! When a campaign's screens and a scenario's messages come up at a desk, and what their keys do.

use super::popup::{Popup, Topic};
use super::shop::Shop;
use super::{Desk, Request};
use crate::content::Campaign;
use crate::game::campaign::{self, CampaignEvent, CampaignOrder, Stage};
use crate::game::{Event, Order, Phase};
use crate::ui::board::Board;
use crate::ui::campaign::army::{self, Army};
use crate::ui::campaign::passage::{CHARTS_KEY, Passage, Way};
use crate::ui::campaign::{briefing, service};
use crate::ui::keymap::Action;
use crate::ui::page::{Page, Row};
use crate::ui::widgets::{Field, Scroll};
use crate::ui::{Input, Key, Screen, theme};

pub enum Sheet {
    Briefing(Scroll),
    Army(Army),
    /// The service record of this line of the army.
    Service(usize, Scroll),
    Passage(Passage),
    Diary(Scroll),
    Message(String),
}

impl Sheet {
    pub fn fills_screen(&self) -> bool {
        !matches!(self, Self::Message(_))
    }
}

impl Desk {
    fn open_sheet(&mut self, sheet: Sheet) {
        self.cover(Popup::Campaign(sheet));
    }

    /// What is shown when the battle has ended.
    pub(super) fn closing(&self) -> Option<Popup> {
        match self.view.campaign().map(|progress| progress.stage()) {
            _ if self.view.resigned.is_some() => Some(Popup::Outcome(Default::default())),
            Some(Stage::Debriefing | Stage::Choice | Stage::Ending) => {
                Some(Popup::Campaign(Sheet::Passage(Passage::default())))
            }
            _ => self.view.is_over().then_some(Popup::Outcome(Default::default())),
        }
    }

    /// Opens a battle with its briefings, and the core if that can be refitted.
    pub(super) fn brief(&mut self) {
        let side = self.view.side();
        self.beneath.clear();
        self.popup = self.closing();
        if self.popup.is_some() {
            return;
        }
        if campaign::is_refitting(&self.view, side) {
            self.open_sheet(Sheet::Army(Army::default()));
        }
        let messages = self.view.messages().map(String::from).collect();
        self.deliver(messages);
        self.cover(Popup::reading(Topic::Briefing));
        if self.view.campaign().is_some() && side == Campaign::SIDE {
            self.open_sheet(Sheet::Briefing(Scroll::default()));
        }
    }

    pub(super) fn deliver(&mut self, messages: Vec<String>) {
        messages.into_iter().rev().for_each(|text| self.open_sheet(Sheet::Message(text)));
    }

    /// Follows an event that has just been applied. True if it has brought another map.
    pub(super) fn follow_campaign(&mut self, event: &Event) -> bool {
        let is_new = matches!(event, Event::BattleBegan { .. }) && self.view.campaign().is_some();
        if is_new {
            (self.board, self.selected, self.aim, self.placing) = (Board::on_army(&self.view), None, None, None);
            (self.marks, self.show_supply, self.reported) = (Default::default(), false, self.log.lines().len());
        } else if let Event::Campaign(CampaignEvent::Debriefed { .. } | CampaignEvent::Reached { .. }) = event {
            self.beneath.clear();
            self.popup = self.closing();
        }
        is_new
    }

    pub(super) fn open_army(&mut self) {
        match self.view.campaign() {
            Some(_) if self.view.side() == Campaign::SIDE => self.open_sheet(Sheet::Army(Army::default())),
            Some(_) => self.inform("The core army is your opponent's: your forces are new in each battle."),
            None => self.inform("Only a campaign has a core army."),
        }
    }

    pub(super) fn open_diary(&mut self) {
        self.open_sheet(Sheet::Diary(Scroll::default()));
    }

    /// The line under the map while the core deploys, or between battles.
    pub(super) fn campaign_prompt(&self) -> Option<Row> {
        let key = |action: Action| Row::new().bold(action.key(), theme::ACCENT);
        if self.view.is_between_battles() && self.view.side() == Campaign::SIDE {
            return Some(
                Row::new().faint("The battle is over. ").then(key(Action::Confirm)).ink(": go on", theme::ACCENT),
            );
        }
        (self.view.phase == Phase::Deployment && self.placing.is_none() && self.is_my_move()).then(|| {
            let row = key(Action::Confirm).text(" moves a unit in the lit zone. ");
            row.then(key(Action::EndTurn)).text(" begins the battle, and shows the enemy.")
        })
    }

    pub(super) fn add_campaign_hints(&self, hints: &mut Vec<(Action, &'static str)>) {
        if campaign::is_refitting(&self.view, self.view.side()) && self.is_my_move() {
            hints.insert(1, (Action::Army, "refit the core"));
        } else if self.view.campaign().is_some() {
            hints.extend((self.view.side() == Campaign::SIDE).then_some((Action::Army, "core")));
            hints.push((Action::Campaign, "campaign"));
        }
    }

    pub(super) fn answer_campaign(&mut self, mut sheet: Sheet, input: &Input) -> Option<Request> {
        self.message = None;
        if let Sheet::Army(army) = sheet {
            return self.answer_army(army, input);
        }
        let key = input.key();
        let (action, mut request) = (key.and_then(Action::of), None);
        match (&mut sheet, key) {
            (_, Some(Key::Esc)) => return None,
            (Sheet::Passage(passage), Some(Key::Enter)) => match passage.way(&self.view) {
                Way::Give(order) => match self.view.check(&order) {
                    Ok(()) => return Some(Request::Give(order)),
                    Err(refusal) => self.warn(refusal),
                },
                Way::Close => return None,
                Way::Replay => request = Some(Request::Replay(0)),
                Way::Leave => request = Some(Request::MainMenu),
            },
            (_, Some(Key::Enter)) => return None,
            (Sheet::Diary(_), _) if action == Some(Action::Campaign) => return None,
            (Sheet::Passage(passage), Some(key)) => passage.steer(key, &self.view),
            (Sheet::Briefing(scroll) | Sheet::Service(_, scroll) | Sheet::Diary(scroll), Some(key)) => {
                scroll.steer(key);
            }
            _ => {}
        }
        let leads_on = matches!(sheet, Sheet::Passage(_));
        self.popup = Some(Popup::Campaign(sheet));
        match action {
            _ if leads_on && key == Some(Key::Char(CHARTS_KEY)) && self.view.outcome.is_some() => {
                self.cover(Popup::Outcome(Default::default()))
            }
            Some(Action::Army) if leads_on => self.open_army(),
            Some(Action::Campaign) if leads_on => self.open_diary(),
            Some(Action::Leave) if leads_on => request = Some(Request::MainMenu),
            Some(Action::Help) => self.cover(Popup::reading(Topic::Help)),
            _ => {}
        }
        request
    }

    fn answer_army(&mut self, mut army: Army, input: &Input) -> Option<Request> {
        let (count, unit) = {
            let lines = army::lines(&self.view);
            (lines.len(), lines.get(army.choice.0).and_then(|line| line.unit.cloned()))
        };
        let refitting = campaign::is_refitting(&self.view, self.view.side()) && self.is_my_move();
        let (mut order, mut over, mut request) = (None, None, None);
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
            (None, Input::Key(Key::Char(army::NAME_KEY))) if unit.is_some() => army.naming = Some(Field::default()),
            (None, &Input::Key(key)) => match (Action::of(key), unit) {
                (Some(Action::Confirm | Action::Back | Action::Army), _) => {
                    self.select(None);
                    return None;
                }
                (Some(Action::Details), _) if count > 0 => {
                    over = Some(Popup::Campaign(Sheet::Service(army.choice.0, Scroll::default())));
                }
                (Some(Action::Help), _) => over = Some(Popup::reading(Topic::Help)),
                (Some(Action::Undo), _) if refitting => request = Some(Request::Undo),
                (Some(Action::Buy), _) if refitting => {
                    self.act(Action::Buy);
                    over = self.popup.take();
                }
                (Some(action @ (Action::Replace | Action::ReplaceElite)), Some(unit)) if refitting => {
                    order = Some(Order::Replace { unit: unit.id, elite: action == Action::ReplaceElite });
                }
                (Some(Action::Upgrade), Some(unit)) if refitting => over = Some(Popup::Shop(Shop::upgrading(&unit))),
                (Some(Action::Disband), Some(unit)) if refitting => over = Some(Popup::Disband(unit.id)),
                (Some(Action::Replace | Action::ReplaceElite | Action::Upgrade | Action::Disband | Action::Buy), _) => {
                    self.warn("units in the field are refitted here, as each battle opens");
                }
                _ => army.choice.steer(key, count),
            },
        }
        match order.map(|order| self.view.check(&order).map(|()| order)) {
            Some(Ok(order)) => request = Some(Request::Give(order)),
            Some(Err(refusal)) => self.warn(refusal),
            None => {}
        }
        self.popup = Some(Popup::Campaign(Sheet::Army(army)));
        over.into_iter().for_each(|over| self.cover(over));
        request
    }

    pub(super) fn draw_campaign(&self, sheet: &mut Sheet, screen: &mut Screen) {
        let view = &self.view;
        // The news of the turn is for the map; only a refusal or an undo belongs on these screens.
        let message = self.message.as_ref().filter(|row| row.runs().first().is_some_and(|run| !run.bold));
        match sheet {
            Sheet::Briefing(scroll) => briefing::draw(screen, view, scroll),
            Sheet::Army(army) => army.draw(screen, view, message),
            Sheet::Passage(passage) => {
                passage.draw(screen, view, message.filter(|row| row.runs()[0].ink == theme::BAD))
            }
            Sheet::Service(index, scroll) => {
                let lines = army::lines(view);
                let Some(line) = lines.get(*index) else { return };
                scroll.draw(screen, &format!("Service record: {}", line.name), |page| service::write(page, view, line));
            }
            Sheet::Diary(scroll) => {
                let title = view.campaign().map_or(&view.scenario.name, |progress| &progress.campaign.name);
                scroll.draw(screen, title, |page| briefing::write_diary(page, view));
            }
            Sheet::Message(text) => {
                let mut page = Page::new(60);
                page.text(text);
                screen.dialog(&format!("Message, turn {}", view.turn), &page);
                screen.hints(&[("Enter", "go on"), (&Action::Campaign.key(), "on the map shows it again")]);
            }
        }
    }
}

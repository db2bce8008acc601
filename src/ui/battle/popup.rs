//! What opens over the map: pages to read, lists and questions.

use super::intent::Intent;
use super::roster::Roster;
use super::shop::{Deal, Shop};
use super::{Desk, Placing, Request, orders};
use crate::game::{Order, UnitId};
use crate::ui::keymap::Action;
use crate::ui::page::{Page, Row, fit};
use crate::ui::pages::{details, help, objectives};
use crate::ui::reference::Reference;
use crate::ui::widgets::{Choice, Field, Scroll};
use crate::ui::{Input, Key, Screen, supply, theme, words};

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

const GAME_MENU: [&str; 6] = ["Back to the battle", "Save under a name", "Settings", "Help", "Main menu", "Quit"];

impl Popup {
    pub fn reading(topic: Topic) -> Self {
        Self::Reading(topic, if topic == Topic::Log { Scroll::END } else { Scroll::default() })
    }

    /// Whether it hides the map altogether.
    pub fn fills_screen(&self) -> bool {
        if let Self::Command(sheet) = self {
            return sheet.fills_screen();
        }
        if let Self::Campaign(sheet) = self {
            return sheet.fills_screen();
        }
        if let Self::Outcome(_) | Self::Reference(_) = self {
            return true;
        }
        !matches!(self, Self::Reading(Topic::SupplyReport(_), _))
            && matches!(self, Self::Reading(..) | Self::Roster(_) | Self::Shop(_) | Self::Bureau(_) | Self::Navy(_))
    }
}

fn list(page: &mut Page, items: &[&str], choice: Choice) {
    items
        .iter()
        .enumerate()
        .for_each(|(index, item)| page.row(Row::new().text(format!(" {item}")).choice(index == choice.0)));
}

impl Desk {
    /// Hands input to a popup, which stays open unless it is answered.
    pub(super) fn answer(&mut self, mut popup: Popup, input: &Input) -> Option<Request> {
        if let Popup::Campaign(sheet) = popup {
            return self.answer_campaign(sheet, input);
        }
        if let Popup::Command(sheet) = popup {
            return self.answer_sheet(*sheet, input);
        }
        if let Popup::Navy(office) = popup {
            return self.answer_office(office, input);
        }
        if let Input::Key(key) = input
            && let Popup::Bureau(bureau) = popup
        {
            return self.answer_bureau(bureau, *key);
        }
        if let Input::Key(key) = input
            && let Popup::Outcome(closing) = popup
        {
            return self.answer_closing(closing, *key);
        }
        if let Popup::Reference(work) = &mut popup {
            self.popup = work.handle(input).then_some(popup);
            return None;
        }
        let key = match (input, &mut popup) {
            (Input::Key(Key::Esc), _) => return None,
            (Input::Key(Key::Enter), _) => return self.accept(popup),
            (_, Popup::Prompt(field, _) | Popup::SaveAs(field)) => {
                field.edit(input);
                None
            }
            (Input::Key(key), _) => Some(*key),
            (Input::Paste(_), _) => None,
        };
        match (&mut popup, key) {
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
                self.select(self.idle().first().copied());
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
            Popup::Disband(unit) => return Some(Request::Give(Order::Disband { unit })),
            Popup::SaveAs(name) => return Some(Request::SaveAs(name.0)),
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
            Popup::Prompt(field, _) if field.0.trim().is_empty() => {}
            Popup::Prompt(field, _) => {
                let legal =
                    |order: Order| self.view.check(&order).map(|()| order).map_err(|refusal| refusal.to_string());
                match field.0.parse().and_then(legal) {
                    Ok(order) => return Some(Request::Give(order)),
                    Err(cause) => self.popup = Some(Popup::Prompt(field, Some(words::capital(&cause)))),
                }
            }
        }
        None
    }

    pub(super) fn draw_popup(&self, popup: &mut Popup, screen: &mut Screen) {
        let (view, mut page) = (&self.view, Page::new(54));
        let choose = [("↑↓", "choose"), ("Enter", "confirm"), ("Esc", "back")];
        let next = Action::NextUnit.key();
        let ending = [("Enter", "end the turn"), (&next, "go to the first"), ("Esc", "back")];
        let (title, hints): (&str, &[(&str, &str)]) = match popup {
            Popup::Reading(topic, scroll) => return self.draw_reading(*topic, scroll, screen),
            Popup::Roster(roster) => return roster.draw(screen, view),
            Popup::Shop(shop) => return shop.draw(screen, view),
            Popup::Bureau(bureau) => return self.draw_bureau(bureau, screen),
            Popup::Campaign(sheet) => return self.draw_campaign(sheet, screen),
            Popup::Command(sheet) => return sheet.draw(screen, view, self.estimate()),
            Popup::Navy(office) => return office.draw(screen, view),
            Popup::GameMenu(choice) => {
                page = Page::new(30);
                list(&mut page, &GAME_MENU.map(|item| self.reworded(item)), *choice);
                page.gap();
                page.note("Every order is saved as it is given.");
                ("Game", &choose)
            }
            Popup::Outcome(closing) => return self.draw_closing(closing, screen),
            Popup::Reference(work) => return work.draw(screen),
            Popup::Orders(choice) => {
                let Some(unit) = self.unit() else { return };
                page = Page::new(76);
                let mut why = Row::new();
                for (index, action) in orders::menu(view, unit).into_iter().enumerate() {
                    let (name, outcome) = orders::prospect(view, action, unit, self.board.cursor);
                    let row = Row::new().ink(fit(&action.key(), 6), theme::ACCENT);
                    if index == choice.0 {
                        why = match &outcome {
                            Ok(_) => Row::new().faint(orders::caveat(view, action, unit, self.board.cursor)),
                            Err(refusal) => Row::new().ink(words::sentence(refusal), theme::BAD),
                        };
                    }
                    let row = match outcome {
                        Ok(effect) => row.text(fit(name, 20)).ink(effect, theme::GOOD),
                        Err(refusal) => row.faint(fit(name, 20)).faint(fit(&refusal.to_string(), 49)),
                    };
                    page.row(row.choice(index == choice.0));
                }
                page.row(why);
                (unit.title(), &choose)
            }
            Popup::Prompt(field, fault) => {
                let verb = field.0.split_whitespace().next().unwrap_or_default().to_lowercase();
                let forms: Vec<_> = Order::forms().filter(|(form, _)| form.starts_with(&verb)).collect();
                let guide = match (fault, &forms[..]) {
                    (Some(fault), _) => Row::new().ink(&*fault, theme::BAD),
                    (None, [(form, meaning)]) => Row::new().ink(*form, theme::ACCENT).faint(format!("  {meaning}")),
                    (None, forms) => Row::new().faint(
                        forms.iter().filter_map(|(form, _)| form.split(' ').next()).collect::<Vec<_>>().join(" "),
                    ),
                };
                let line = ratatui::layout::Rect { y: screen.area().bottom() - 2, height: 1, ..screen.area() };
                screen.fill(line, theme::PAPER);
                screen.row(line, &Row::new().bold(" :", theme::ACCENT).then(field.row()));
                return screen.bar(line.y + 1, &guide, &Row::new());
            }
            Popup::SaveAs(field) => {
                page.note("The copy stays as it is while you play on.");
                page.row(Row::new().text("Name: ").then(field.row()));
                ("Save under a name", &choose[1..])
            }
            Popup::EndTurn => {
                let idle = self.idle();
                self.worries().into_iter().take(6).for_each(|worry| page.wrap(worry, theme::BAD, "  "));
                if !idle.is_empty() {
                    page.text(format!("{} could still act:", words::count(idle.len(), "unit")));
                }
                for unit in idle.iter().take(8).filter_map(|&id| view.unit(id)) {
                    let what = if unit.moved { "can still attack".into() } else { crate::ui::panel::status(unit) };
                    page.ends(
                        Row::new().ink(format!("  {}", unit.title()), theme::livery(unit.side).text),
                        Row::new().faint(what),
                    );
                }
                if idle.len() > 8 {
                    page.note(format!("  and {} more", idle.len() - 8));
                }
                ("End the turn?", &ending)
            }
            Popup::Disband(id) => {
                page.text(format!("Give up {}? There is no refund.", words::unit(view, *id)));
                ("Disband", &choose[1..])
            }
            Popup::Alert(text) => return screen.notice(text),
        };
        screen.dialog(title, &page);
        screen.hints(hints);
    }

    fn draw_reading(&self, topic: Topic, scroll: &mut Scroll, screen: &mut Screen) {
        let view = &self.view;
        let orders = format!("{}: {}", view.scenario.name, words::side(view, view.side()));
        match (topic, &self.focus.intent) {
            (Topic::Help, _) => help::draw(screen, scroll),
            (Topic::Objectives, _) => scroll.draw(screen, &orders, |page| objectives::write(page, view)),
            (Topic::Briefing, _) => {
                scroll.draw(screen, &orders, |page| objectives::write(page, view));
                screen.hints(&[
                    ("Enter", if self.beneath.is_empty() { "to the battle" } else { "go on" }),
                    ("↑↓", "scroll"),
                    (&Action::Objectives.key(), "shows this again"),
                    (&Action::Help.key(), "help"),
                ]);
            }
            (Topic::Logistics, _) => scroll.draw(screen, "Logistics", |page| supply::screen::write(page, view)),
            (Topic::SupplyReport(from), _) => {
                let write = |page: &mut Page| {
                    self.supply_news(from).for_each(|line| page.wrap(&line.text, line.ink, "  "));
                    supply::screen::write_perils(page, view);
                };
                let (title, mut brief) = (format!("Supply report, turn {}", view.turn), Page::new(72));
                write(&mut brief);
                if brief.rows().len() <= usize::from(screen.area().height / 2) {
                    screen.dialog(&title, &brief)
                } else {
                    scroll.draw(screen, &title, write)
                }
                screen.hints(&[
                    ("Enter", "go on"),
                    ("↑↓", "scroll"),
                    (&Action::Supply.key(), "show on the map"),
                    (&Action::Logistics.key(), "logistics"),
                ]);
            }
            (Topic::Log, _) => scroll.draw(screen, "Combat log", |page| self.log.write_all(page)),
            (Topic::Odds, Intent::Attack { forecast, .. }) => {
                scroll.draw(screen, "Exact odds", |page| forecast.write_full(page, view))
            }
            (Topic::Details | Topic::Odds, _) => {
                scroll.draw(screen, "Details", |page| details::write(page, view, self.board.cursor, self.unit()));
                screen.hints(&[("↑↓", "scroll"), (&Action::Equipment.key(), "what the ratings mean"), ("Esc", "back")]);
            }
        }
    }
}

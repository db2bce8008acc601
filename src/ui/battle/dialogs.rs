//! Drawing what opens over the map.

use ratatui::layout::Rect;

use super::intent::Intent;
use super::popup::{GAME_MENU, Popup, Topic};
use super::{Desk, orders};
use crate::game::Order;
use crate::ui::keymap::Action;
use crate::ui::page::{Page, Row, fit};
use crate::ui::pages::{details, help, objectives};
use crate::ui::widgets::{Choice, Field, Scroll};
use crate::ui::{Screen, panel, supply, theme, words};

const CHOOSING: [(&str, &str); 3] = [("↑↓", "choose"), ("Enter", "confirm"), ("Esc", "back")];

impl Desk {
    pub(super) fn draw_popup(&self, popup: &mut Popup, screen: &mut Screen) {
        let view = &self.view;
        match popup {
            Popup::Reading(topic, scroll) => self.draw_reading(*topic, scroll, screen),
            Popup::Roster(roster) => roster.draw(screen, view),
            Popup::Shop(shop) => shop.draw(screen, view),
            Popup::Bureau(bureau) => self.draw_bureau(bureau, screen),
            Popup::Campaign(sheet) => self.draw_campaign(sheet, screen),
            Popup::Command(sheet) => sheet.draw(screen, view, self.estimate()),
            Popup::Navy(office) => office.draw(screen, view),
            Popup::Outcome(closing) => self.draw_closing(closing, screen),
            Popup::Reference(work) => work.draw(screen),
            Popup::GameMenu(choice) => self.draw_game_menu(*choice, screen),
            Popup::Orders(choice) => self.draw_orders(*choice, screen),
            Popup::Prompt(field, fault) => draw_prompt(field, fault.as_deref(), screen),
            Popup::EndTurn => self.draw_end_turn(screen),
            Popup::AmbushWarning { order, .. } => super::ambush_warning::draw(screen, view, order),
            Popup::Alert(text) => screen.notice(text),
            Popup::SaveAs(field) => {
                let mut page = Page::new(54);
                page.note("The copy stays as it is while you play on.");
                page.row(field.row_after(Row::new().text("Name: "), page.width()));
                screen.dialog("Save under a name", &page);
                screen.hints(&CHOOSING[1..]);
            }
            Popup::Disband(id) => {
                let mut page = Page::new(54);
                page.text(format!("Give up {}? There is no refund.", words::unit(view, *id)));
                screen.dialog("Disband", &page);
                screen.hints(&CHOOSING[1..]);
            }
        }
    }

    fn draw_game_menu(&self, choice: Choice, screen: &mut Screen) {
        let mut page = Page::new(30);
        for (index, item) in GAME_MENU.into_iter().enumerate() {
            page.row(Row::new().text(format!(" {}", self.reworded(item))).choice(index == choice.0));
        }
        page.gap();
        page.note("Every order is saved as it is given.");
        screen.dialog("Game", &page);
        screen.hints(&CHOOSING);
    }

    fn draw_orders(&self, choice: Choice, screen: &mut Screen) {
        let Some(unit) = self.unit() else { return };
        let (view, mut page) = (&self.view, Page::new(76));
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
        screen.dialog(unit.title(), &page);
        screen.hints(&CHOOSING);
    }

    fn draw_end_turn(&self, screen: &mut Screen) {
        let (view, mut page) = (&self.view, Page::new(54));
        let idle = self.idle();
        self.worries().into_iter().take(6).for_each(|(_, worry)| page.wrap(worry, theme::BAD, "  "));
        if !idle.is_empty() {
            page.text(format!("{} could still act:", words::count(idle.len(), "unit")));
        }
        for unit in idle.iter().take(8).filter_map(|&id| view.unit(id)) {
            let what = if unit.moved { "can still attack".into() } else { panel::status(unit) };
            page.ends(
                Row::new().ink(format!("  {}", unit.title()), theme::livery(unit.side).text),
                Row::new().faint(what),
            );
        }
        if idle.len() > 8 {
            page.note(format!("  and {} more", idle.len() - 8));
        }
        screen.dialog("End the turn?", &page);
        screen.hints(&[("Enter", "end the turn"), (&Action::NextUnit.key(), "go to the first"), ("Esc", "back")]);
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

/// The line on which an order is typed, over a guide to its form.
fn draw_prompt(field: &Field, fault: Option<&str>, screen: &mut Screen) {
    let verb = field.text().split_whitespace().next().unwrap_or_default().to_lowercase();
    let forms: Vec<_> = Order::forms().filter(|(form, _)| form.starts_with(&verb)).collect();
    let guide = match (fault, &forms[..]) {
        (Some(fault), _) => Row::new().ink(fault, theme::BAD),
        (None, [(form, meaning)]) => Row::new().ink(*form, theme::ACCENT).faint(format!("  {meaning}")),
        (None, forms) => {
            Row::new().faint(forms.iter().filter_map(|(form, _)| form.split(' ').next()).collect::<Vec<_>>().join(" "))
        }
    };
    let line = Rect { y: screen.area().bottom() - 2, height: 1, ..screen.area() };
    screen.fill(line, theme::PAPER);
    screen.row(line, &field.row_after(Row::new().bold(" :", theme::ACCENT), line.width));
    screen.bar(line.y + 1, &guide, &Row::new());
}

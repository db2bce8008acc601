//! Drawing what opens over the map.

use ratatui::layout::Rect;

use super::intent::Intent;
use super::popup::{BattlePopup, GAME_MENU, InfoPage};
use super::{BattleScreen, unit_orders};
use crate::game::Order;
use crate::ui::Canvas;
use crate::ui::kit::action::Action;
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::{ListCursor, Scroll, TextInput};
use crate::ui::screens::help;
use crate::ui::text::pages::{details, objectives};
use crate::ui::text::{logistics, panel, words};

const CHOOSING: [(&str, &str); 3] = [("↑↓", "choose"), ("Enter", "confirm"), ("Esc", "back")];

impl BattleScreen {
    pub(super) fn draw_popup(&self, popup: &mut BattlePopup, canvas: &mut Canvas) {
        let view = &self.view;
        match popup {
            BattlePopup::Reading(topic, scroll) => self.draw_reading(*topic, scroll, canvas),
            BattlePopup::Roster(roster) => roster.draw(canvas, view),
            BattlePopup::Shop(shop) => shop.draw(canvas, view),
            BattlePopup::Bureau(bureau) => self.draw_bureau(bureau, canvas),
            BattlePopup::Campaign(sheet) => self.draw_campaign(sheet, canvas),
            BattlePopup::Command(sheet) => sheet.draw(canvas, view, self.estimate()),
            BattlePopup::Navy(office) => office.draw(canvas, view),
            BattlePopup::Outcome(closing) => self.draw_closing(closing, canvas),
            BattlePopup::Reference(work) => work.draw(canvas),
            BattlePopup::GameMenu(choice) => self.draw_game_menu(*choice, canvas),
            BattlePopup::Orders(choice) => self.draw_orders(*choice, canvas),
            BattlePopup::Prompt(field, fault) => draw_prompt(field, fault.as_deref(), canvas),
            BattlePopup::EndTurn => self.draw_end_turn(canvas),
            BattlePopup::AmbushWarning { order, .. } => super::ambush_warning::draw(canvas, view, order),
            BattlePopup::Alert(text) => canvas.notice(text),
            BattlePopup::SaveAs(field) => {
                let mut page = Page::new(54);
                page.note("The copy stays as it is while you play on.");
                page.row(field.row_after(Row::new().text("Name: "), page.width()));
                canvas.dialog("Save under a name", &page);
                canvas.hints(&CHOOSING[1..]);
            }
            BattlePopup::Disband(id) => {
                let mut page = Page::new(54);
                page.text(format!("Give up {}? There is no refund.", words::unit(view, *id)));
                canvas.dialog("Disband", &page);
                canvas.hints(&CHOOSING[1..]);
            }
        }
    }

    fn draw_game_menu(&self, choice: ListCursor, canvas: &mut Canvas) {
        let mut page = Page::new(30);
        for (index, item) in GAME_MENU.into_iter().enumerate() {
            page.row(Row::new().text(format!(" {}", self.reworded(item))).list_item(index == choice.0));
        }
        page.gap();
        page.note("Every order is saved as it is given.");
        canvas.dialog("Game", &page);
        canvas.hints(&CHOOSING);
    }

    fn draw_orders(&self, choice: ListCursor, canvas: &mut Canvas) {
        let Some(unit) = self.selected_unit() else { return };
        let view = &self.view;
        let mut page = Page::new(76);
        let mut why = Row::new();
        for (index, action) in unit_orders::menu(view, unit).into_iter().enumerate() {
            let (name, outcome) = unit_orders::preview(view, action, unit, self.map_view.cursor);
            let row = Row::new().coloured(fit(&action.key(), 6), theme::ACCENT);
            if index == choice.0 {
                why = match &outcome {
                    Ok(_) => Row::new().faint(unit_orders::caveat(view, action, unit, self.map_view.cursor)),
                    Err(refusal) => Row::new().coloured(words::sentence(refusal), theme::BAD),
                };
            }
            let row = match outcome {
                Ok(effect) => row.text(fit(name, 20)).coloured(effect, theme::GOOD),
                Err(refusal) => row.faint(fit(name, 20)).faint(fit(&refusal.to_string(), 49)),
            };
            page.row(row.list_item(index == choice.0));
        }
        page.row(why);
        canvas.dialog(unit.title(), &page);
        canvas.hints(&CHOOSING);
    }

    fn draw_end_turn(&self, canvas: &mut Canvas) {
        let view = &self.view;
        let mut page = Page::new(54);
        let idle = self.idle();
        self.worries().into_iter().take(6).for_each(|(_, worry)| page.wrap(worry, theme::BAD, "  "));
        if !idle.is_empty() {
            page.text(format!("{} could still act:", words::count(idle.len(), "unit")));
        }
        for unit in idle.iter().take(8).filter_map(|&id| view.unit(id)) {
            let what = if unit.moved { "can still attack".into() } else { panel::status(unit) };
            page.left_and_right(
                Row::new().coloured(format!("  {}", unit.title()), theme::side_colours(unit.side).text),
                Row::new().faint(what),
            );
        }
        if idle.len() > 8 {
            page.note(format!("  and {} more", idle.len() - 8));
        }
        canvas.dialog("End the turn?", &page);
        canvas.hints(&[("Enter", "end the turn"), (&Action::NextUnit.key(), "go to the first"), ("Esc", "back")]);
    }

    fn draw_reading(&self, topic: InfoPage, scroll: &mut Scroll, canvas: &mut Canvas) {
        let view = &self.view;
        let orders = format!("{}: {}", view.scenario.name, words::side(view, view.side()));
        match (topic, &self.focus.intent) {
            (InfoPage::Help, _) => help::draw(canvas, scroll),
            (InfoPage::Objectives, _) => scroll.draw(canvas, &orders, |page| objectives::write(page, view)),
            (InfoPage::Briefing, _) => {
                scroll.draw(canvas, &orders, |page| objectives::write(page, view));
                canvas.hints(&[
                    ("Enter", if self.beneath.is_empty() { "to the battle" } else { "go on" }),
                    ("↑↓", "scroll"),
                    (&Action::Objectives.key(), "shows this again"),
                    (&Action::Help.key(), "help"),
                ]);
            }
            (InfoPage::Logistics, _) => scroll.draw(canvas, "Logistics", |page| logistics::overview::write(page, view)),
            (InfoPage::SupplyReport(from), _) => {
                let write = |page: &mut Page| {
                    self.supply_news(from).for_each(|line| page.wrap(&line.text, line.colour, "  "));
                    logistics::overview::write_isolated_units(page, view);
                };
                let title = format!("Supply report, turn {}", view.turn);
                let mut brief = Page::new(72);
                write(&mut brief);
                if brief.rows().len() <= usize::from(canvas.area().height / 2) {
                    canvas.dialog(&title, &brief)
                } else {
                    scroll.draw(canvas, &title, write)
                }
                canvas.hints(&[
                    ("Enter", "go on"),
                    ("↑↓", "scroll"),
                    (&Action::Supply.key(), "show on the map"),
                    (&Action::Logistics.key(), "logistics"),
                ]);
            }
            (InfoPage::Log, _) => scroll.draw(canvas, "Combat log", |page| self.log.write_all(page)),
            (InfoPage::Odds, Intent::Attack { forecast, .. }) => {
                scroll.draw(canvas, "Exact odds", |page| forecast.write_full(page, view))
            }
            (InfoPage::Details | InfoPage::Odds, _) => {
                scroll.draw(canvas, "Details", |page| {
                    details::write(page, view, self.map_view.cursor, self.selected_unit())
                });
                canvas.hints(&[("↑↓", "scroll"), (&Action::Equipment.key(), "what the ratings mean"), ("Esc", "back")]);
            }
        }
    }
}

/// The line on which an order is typed, over a guide to its form.
fn draw_prompt(field: &TextInput, fault: Option<&str>, canvas: &mut Canvas) {
    let verb = field.text().split_whitespace().next().unwrap_or_default().to_lowercase();
    let forms: Vec<_> = Order::all_syntax().filter(|(form, _)| form.starts_with(&verb)).collect();
    let guide = match (fault, &forms[..]) {
        (Some(fault), _) => Row::new().coloured(fault, theme::BAD),
        (None, [(form, meaning)]) => Row::new().coloured(*form, theme::ACCENT).faint(format!("  {meaning}")),
        (None, forms) => {
            Row::new().faint(forms.iter().filter_map(|(form, _)| form.split(' ').next()).collect::<Vec<_>>().join(" "))
        }
    };
    let line = Rect { y: canvas.area().bottom() - 2, height: 1, ..canvas.area() };
    canvas.fill(line, theme::BACKGROUND);
    canvas.row(line, &field.row_after(Row::new().bold(" :", theme::ACCENT), line.width));
    canvas.bar(line.y + 1, &guide, &Row::new());
}

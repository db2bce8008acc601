//! The scrolling pages that open over the battle map: help, objectives, details, odds, the log and logistics.

use ratatui::layout::Rect;

use super::intent::Intent;
use super::state::BattleState;
use super::{BattleTransition, keys};
use crate::content::schema::Window;
use crate::game::View;
use crate::game::rules::logistics::{self, SupplyNetwork};
use crate::ui::kit::action::Action;
use crate::ui::kit::page::Page;
use crate::ui::kit::screen::{Backdrop, Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::Scroll;
use crate::ui::screens::help;
use crate::ui::screens::help_topics::HelpTopics;
use crate::ui::text::logistics::overview;
use crate::ui::text::logistics::rations;
use crate::ui::text::pages::{details, objectives};
use crate::ui::text::words;
use crate::ui::{Canvas, Key, UiContext, map};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InfoPage {
    Help,
    /// The objectives, as a battle opens. With `has_more`, another screen follows it.
    Briefing {
        has_more: bool,
    },
    Objectives,
    Details,
    Odds,
    Log,
    Logistics,
    /// The log's supply news from this line on.
    SupplyReport {
        first_line: usize,
    },
}

impl InfoPage {
    /// The action that opens the page.
    fn action(self) -> Option<Action> {
        match self {
            Self::Help => Some(Action::Help),
            Self::Objectives => Some(Action::Objectives),
            Self::Details => Some(Action::Details),
            Self::Odds => Some(Action::Explain),
            Self::Log => Some(Action::Log),
            Self::Logistics => Some(Action::Logistics),
            Self::Briefing { .. } | Self::SupplyReport { .. } => None,
        }
    }
}

pub struct InfoScreen {
    pub page: InfoPage,
    scroll: Scroll,
    /// The briefing's map fills the screen.
    is_map_full: bool,
}

impl InfoScreen {
    pub fn new(page: InfoPage) -> Self {
        let scroll = if page == InfoPage::Log { Scroll::END } else { Scroll::default() };
        Self { page, scroll, is_map_full: false }
    }

    pub fn open(page: InfoPage) -> BattleTransition {
        Transition::open(Self::new(page))
    }

    fn draw_objectives(&mut self, canvas: &mut Canvas, view: &View) {
        let title = format!("{}: {}", view.scenario.name, words::side(view, view.side()));
        let whole = canvas.area();
        let text_width = (whole.width * 11 / 20 - 2).min(90);
        let map_left = if self.is_map_full { 0 } else { text_width + 3 };
        self.scroll.draw_with_width(canvas, &title, text_width, |page| objectives::write(page, view));
        let map_area = Rect::new(map_left, 1, whole.width - map_left, whole.height - 2);
        map::draw_briefing(canvas, map_area, view);
    }

    fn map_hint(&self) -> (&'static str, &'static str) {
        ("Tab", if self.is_map_full { "the text" } else { "larger map" })
    }

    /// A short report is a dialog, and a long one fills the screen.
    fn draw_supply_report(&mut self, canvas: &mut Canvas, state: &BattleState, first_line: usize) {
        let warnings = ration_warnings(&state.view);
        let write = |page: &mut Page| {
            for warning in &warnings {
                page.wrap(warning, theme::BAD, "  ");
            }
            for line in state.journal.supply_news(first_line) {
                page.wrap(&line.text, line.colour, "  ");
            }
            overview::write_isolated_units(page, &state.view);
        };
        let title = format!("Supply report, turn {}", state.view.turn);
        let mut dialog = Page::new(72);
        write(&mut dialog);
        if dialog.rows().len() <= usize::from(canvas.area().height / 2) {
            canvas.dialog(&title, &dialog);
        } else {
            self.scroll.draw(canvas, &title, write);
        }
        let keymap = canvas.keymap();
        canvas.hints(&[
            ("Enter", "go on"),
            ("↑↓", "scroll"),
            (&keymap.key_name(Action::Supply), "show on the map"),
            (&keymap.key_name(Action::Logistics), "logistics"),
        ]);
    }
}

impl Screen<BattleState> for InfoScreen {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, context: &UiContext) -> BattleTransition {
        if matches!(key, Key::Enter | Key::Esc) {
            return Transition::close();
        }
        if key == Key::Tab {
            self.is_map_full = !self.is_map_full;
        }
        self.scroll.handle_key(key);
        let Some(action) = context.keymap.action(key) else { return Transition::stay() };
        match action {
            _ if Some(action) == self.page.action() => Transition::close(),
            Action::Manual | Action::Equipment => keys::perform(state, action, &context.keymap),
            Action::Help
            | Action::Objectives
            | Action::Details
            | Action::Log
            | Action::Explain
            | Action::Logistics
            | Action::Supply => keys::perform(state, action, &context.keymap).and_close(),
            _ => Transition::stay(),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        let view = &state.view;
        let keymap = canvas.keymap();
        match (self.page, &state.preview.intent) {
            (InfoPage::Help, _) => help::draw(canvas, &mut self.scroll, &HelpTopics::of_battle(&view.scenario)),
            (InfoPage::Objectives, _) => {
                self.draw_objectives(canvas, view);
                canvas.hints(&[("↑↓ PgUp PgDn", "scroll"), self.map_hint(), ("Esc", "back")]);
            }
            (InfoPage::Briefing { has_more }, _) => {
                self.draw_objectives(canvas, view);
                canvas.hints(&[
                    ("Enter", if has_more { "go on" } else { "to the battle" }),
                    ("↑↓", "scroll"),
                    self.map_hint(),
                    (&keymap.key_name(Action::Objectives), "shows this again"),
                    (&keymap.key_name(Action::Help), "help"),
                ]);
            }
            (InfoPage::Logistics, _) => self.scroll.draw(canvas, "Logistics", |page| overview::write(page, view)),
            (InfoPage::SupplyReport { first_line }, _) => self.draw_supply_report(canvas, state, first_line),
            (InfoPage::Log, _) => self.scroll.draw(canvas, "Combat log", |page| state.journal.log.write_all(page)),
            (InfoPage::Odds, Intent::Attack { forecast, .. }) => {
                self.scroll.draw(canvas, "Exact odds", |page| forecast.write_full(page, view));
            }
            (InfoPage::Details | InfoPage::Odds, _) => {
                let write = |page: &mut Page| details::write(page, view, state.cursor(), state.selected_unit());
                self.scroll.draw(canvas, "Details", write);
                let equipment = keymap.key_name(Action::Equipment);
                canvas.hints(&[("↑↓", "scroll"), (&equipment, "what the ratings mean"), ("Esc", "back")]);
            }
        }
    }

    fn backdrop(&self) -> Backdrop {
        match self.page {
            InfoPage::SupplyReport { .. } => Backdrop::Root,
            _ => Backdrop::None,
        }
    }

    fn window(&self) -> Option<Window> {
        match self.page {
            InfoPage::Help => Some(Window::Help),
            InfoPage::Objectives => Some(Window::Objectives),
            InfoPage::Details => Some(Window::Details),
            InfoPage::Odds => Some(Window::Odds),
            InfoPage::Log => Some(Window::Log),
            InfoPage::Logistics => Some(Window::Logistics),
            InfoPage::SupplyReport { .. } => Some(Window::SupplyReport),
            InfoPage::Briefing { .. } => None,
        }
    }
}

/// What the supply report says of rations that are running out.
pub fn ration_warnings(view: &View) -> Vec<String> {
    if !logistics::is_on(view) {
        return Vec::new();
    }
    rations::warnings(view, &SupplyNetwork::of(view, view.side()).ration_outlook())
}

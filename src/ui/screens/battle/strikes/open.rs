//! The screens of strikes and of the war's record: what opens them, and what their keys do.

use crate::game::rules::strikes::{self, StrikesEvent};
use crate::game::{Event, Phase, Refusal};
use crate::ui::kit::action::Action;
use crate::ui::kit::widgets::Scroll;
use crate::ui::screens::battle::popup::BattlePopup;
use crate::ui::screens::battle::{BattleRequest, BattleScreen};
use crate::ui::text::newspaper::NewspaperScreen;
use crate::ui::text::strikes::{GarrisonsScreen, StrikeScreen, losses, report};
use crate::ui::{Canvas, Key};

pub enum StrikePopup {
    Planner(Box<StrikeScreen>),
    /// The report of the latest strike.
    Report(Scroll),
    Garrisons(GarrisonsScreen),
    Paper(NewspaperScreen),
    Losses(Scroll),
}

impl BattleScreen {
    /// Opens the screen for one of the actions `Strike`, `GarrisonsScreen`, `Paper` and `Losses`.
    pub(crate) fn open_bureau(&mut self, action: Action) {
        let view = &self.view;
        let cursor = self.map_view.cursor;
        let opened = match action {
            Action::Losses => Ok(StrikePopup::Losses(Scroll::default())),
            Action::Paper => NewspaperScreen::open(&self.newspaper)
                .map(StrikePopup::Paper)
                .ok_or("the first issue comes with turn 1".into()),
            _ if !strikes::is_on(view) => Err(strikes::StrikesRefusal::NoStrikes.to_string()),
            Action::Garrisons => {
                GarrisonsScreen::open(view, cursor).map(StrikePopup::Garrisons).ok_or("you hold no place".into())
            }
            _ if !self.is_my_move() => return,
            _ if view.phase != Phase::Battle => Err(Refusal::Deploying.to_string()),
            _ => {
                let planner = self.selected_or_pointed_unit().map(|unit| StrikeScreen::open(view, unit, cursor));
                let planner = planner.unwrap_or(Err("select a unit first".into()));
                planner.map(|it| StrikePopup::Planner(Box::new(it))).map_err(|why| format!("cannot strike: {why}"))
            }
        };
        match opened {
            Ok(bureau) => self.popup = Some(BattlePopup::Bureau(bureau)),
            Err(why) => self.warn(why),
        }
    }

    /// Shows the report of a strike that the player has just made.
    pub(crate) fn report_strike(&mut self, event: &Event) {
        if matches!(event, Event::Strikes(StrikesEvent::Struck(strike)) if strike.side == self.view.side()) {
            self.popup = Some(BattlePopup::Bureau(StrikePopup::Report(Scroll::default())));
        }
    }

    /// Hands a key to one of these screens, which stays open unless the key closes it.
    pub(crate) fn answer_bureau(&mut self, mut bureau: StrikePopup, key: Key) -> Option<BattleRequest> {
        let mut request = None;
        match (&mut bureau, key, Action::of(key)) {
            (_, Key::Esc, _)
            | (StrikePopup::Planner(_), _, Some(Action::Strike))
            | (StrikePopup::Garrisons(_), _, Some(Action::Garrisons))
            | (StrikePopup::Paper(_), _, Some(Action::Paper))
            | (StrikePopup::Losses(_), _, Some(Action::Losses))
            | (StrikePopup::Report(_) | StrikePopup::Paper(_) | StrikePopup::Losses(_), Key::Enter, _) => return None,
            (_, _, Some(action @ (Action::Paper | Action::Losses))) => return self.act(action),
            (StrikePopup::Planner(planner), Key::Enter, _) => {
                if let Some(order) = planner.order(&self.view) {
                    return Some(BattleRequest::Give(order));
                }
            }
            (StrikePopup::Planner(planner), ..) => {
                planner.handle_key(key, &self.view);
                self.map_view.cursor = planner.target().hex;
            }
            (StrikePopup::Garrisons(_), _, Some(Action::Undo)) => {
                request = self.is_my_move().then_some(BattleRequest::Undo)
            }
            (StrikePopup::Garrisons(garrisons), ..) => {
                request = garrisons.handle_key(key, &self.view).map(BattleRequest::Give)
            }
            (StrikePopup::Paper(reader), ..) => reader.handle_key(key, &self.newspaper),
            (StrikePopup::Report(scroll) | StrikePopup::Losses(scroll), ..) => {
                scroll.handle_key(key);
            }
        }
        self.popup = Some(BattlePopup::Bureau(bureau));
        request
    }

    pub(crate) fn draw_bureau(&self, bureau: &mut StrikePopup, canvas: &mut Canvas) {
        let view = &self.view;
        match (bureau, self.newspaper.latest_strike()) {
            (StrikePopup::Planner(planner), _) => planner.draw(canvas, view),
            (StrikePopup::Garrisons(garrisons), _) => garrisons.draw(canvas, view),
            (StrikePopup::Paper(reader), _) => reader.draw(canvas, view, &self.newspaper),
            (StrikePopup::Report(scroll), Some(summary)) => {
                scroll.draw(canvas, &report::title(summary), |page| report::write(page, view, summary))
            }
            (StrikePopup::Losses(scroll) | StrikePopup::Report(scroll), _) => {
                scroll.draw(canvas, "Losses", |page| losses::write(page, view))
            }
        }
    }

    /// The keys of these screens that are worth a place on the bottom line, first and last.
    pub(crate) fn add_bureau_hints(&self, hints: &mut Vec<(Action, &'static str)>) {
        let view = &self.view;
        if self.is_my_move() && self.selected_unit().is_some_and(|unit| strikes::targets(view, unit).next().is_some()) {
            hints.insert(0, (Action::Strike, "strike"));
        }
        if self.selected.is_none() && view.phase == Phase::Battle {
            let garrisons = strikes::is_on(view).then_some((Action::Garrisons, "garrisons"));
            hints.extend([(Action::Paper, "newspaper")].into_iter().chain(garrisons));
        }
    }
}

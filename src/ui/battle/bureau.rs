//! The screens of strikes and of the war's record: what opens them, and what their keys do.

use super::popup::Popup;
use super::{Desk, Request};
use crate::game::strikes::{self, StrikesEvent};
use crate::game::{Event, Phase, Refusal};
use crate::ui::keymap::Action;
use crate::ui::paper::Reader;
use crate::ui::strikes::{Garrisons, Planner, losses, report};
use crate::ui::widgets::Scroll;
use crate::ui::{Key, Screen};

pub enum Bureau {
    Planner(Box<Planner>),
    /// The report of the latest strike.
    Report(Scroll),
    Garrisons(Garrisons),
    Paper(Reader),
    Losses(Scroll),
}

impl Desk {
    /// Opens the screen for one of the actions `Strike`, `Garrisons`, `Paper` and `Losses`.
    pub(super) fn open_bureau(&mut self, action: Action) {
        let (view, cursor) = (&self.view, self.board.cursor);
        let opened = match action {
            Action::Losses => Ok(Bureau::Losses(Scroll::default())),
            Action::Paper => {
                Reader::open(&self.paper).map(Bureau::Paper).ok_or("the first issue comes with turn 1".into())
            }
            _ if !strikes::is_on(view) => Err(strikes::StrikesRefusal::NoStrikes.to_string()),
            Action::Garrisons => Garrisons::open(view, cursor).map(Bureau::Garrisons).ok_or("you hold no place".into()),
            _ if !self.is_my_move() => return,
            _ if view.phase != Phase::Battle => Err(Refusal::Deploying.to_string()),
            _ => {
                let planner = self.unit_meant().map(|unit| Planner::open(view, unit, cursor));
                let planner = planner.unwrap_or(Err("select a unit first".into()));
                planner.map(|it| Bureau::Planner(Box::new(it))).map_err(|why| format!("cannot strike: {why}"))
            }
        };
        match opened {
            Ok(bureau) => self.popup = Some(Popup::Bureau(bureau)),
            Err(why) => self.warn(why),
        }
    }

    /// Shows the report of a strike that the player has just made.
    pub(super) fn report_strike(&mut self, event: &Event) {
        if matches!(event, Event::Strikes(StrikesEvent::Struck(strike)) if strike.side == self.view.side()) {
            self.popup = Some(Popup::Bureau(Bureau::Report(Scroll::default())));
        }
    }

    /// Hands a key to one of these screens, which stays open unless the key closes it.
    pub(super) fn answer_bureau(&mut self, mut bureau: Bureau, key: Key) -> Option<Request> {
        let mut request = None;
        match (&mut bureau, key, Action::of(key)) {
            (_, Key::Esc, _)
            | (Bureau::Planner(_), _, Some(Action::Strike))
            | (Bureau::Garrisons(_), _, Some(Action::Garrisons))
            | (Bureau::Paper(_), _, Some(Action::Paper))
            | (Bureau::Losses(_), _, Some(Action::Losses))
            | (Bureau::Report(_) | Bureau::Paper(_) | Bureau::Losses(_), Key::Enter, _) => return None,
            (_, _, Some(action @ (Action::Paper | Action::Losses))) => return self.act(action),
            (Bureau::Planner(planner), Key::Enter, _) => {
                if let Some(order) = planner.order(&self.view) {
                    return Some(Request::Give(order));
                }
            }
            (Bureau::Planner(planner), ..) => {
                planner.steer(key, &self.view);
                self.board.cursor = planner.target().hex;
            }
            (Bureau::Garrisons(_), _, Some(Action::Undo)) => request = self.is_my_move().then_some(Request::Undo),
            (Bureau::Garrisons(garrisons), ..) => request = garrisons.steer(key, &self.view).map(Request::Give),
            (Bureau::Paper(reader), ..) => reader.steer(key, &self.paper),
            (Bureau::Report(scroll) | Bureau::Losses(scroll), ..) => {
                scroll.steer(key);
            }
        }
        self.popup = Some(Popup::Bureau(bureau));
        request
    }

    pub(super) fn draw_bureau(&self, bureau: &mut Bureau, screen: &mut Screen) {
        let view = &self.view;
        match (bureau, self.paper.latest_strike()) {
            (Bureau::Planner(planner), _) => planner.draw(screen, view),
            (Bureau::Garrisons(garrisons), _) => garrisons.draw(screen, view),
            (Bureau::Paper(reader), _) => reader.draw(screen, view, &self.paper),
            (Bureau::Report(scroll), Some(dispatch)) => {
                scroll.draw(screen, &report::title(dispatch), |page| report::write(page, view, dispatch))
            }
            (Bureau::Losses(scroll) | Bureau::Report(scroll), _) => {
                scroll.draw(screen, "Losses", |page| losses::write(page, view))
            }
        }
    }

    /// The keys of these screens that are worth a place on the bottom line, first and last.
    pub(super) fn add_bureau_hints(&self, hints: &mut Vec<(Action, &'static str)>) {
        let view = &self.view;
        if self.is_my_move() && self.unit().is_some_and(|unit| strikes::targets(view, unit).next().is_some()) {
            hints.insert(0, (Action::Strike, "strike"));
        }
        if self.selected.is_none() && view.phase == Phase::Battle {
            let garrisons = strikes::is_on(view).then_some((Action::Garrisons, "garrisons"));
            hints.extend([(Action::Paper, "newspaper")].into_iter().chain(garrisons));
        }
    }
}

//! Watching the enemy's last turn again. It plays on a view of its own, and leaves the game as it is.

use std::collections::VecDeque;

use super::BattleTransition;
use super::animation::StepPicture;
use super::journal::Journal;
use super::keys::inform;
use super::state::BattleState;
use crate::game::{Event, View};
use crate::ui::kit::action::Action;

use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::map::MapOverlay;
use crate::ui::screens::map_view::MapView;
use crate::ui::text::panel;
use crate::ui::{Canvas, Key, UiContext};

pub struct Rewatch {
    view: View,
    map_view: MapView,
    pending: VecDeque<(usize, Event)>,
    journal: Journal,
    marks: MapOverlay,
    headline: Row,
    pub is_paused: bool,
}

pub fn begin(state: &mut BattleState) -> BattleTransition {
    let Some(turn) = &state.playback.enemy_turn else { return inform(state, "The enemy has not had a turn yet.") };
    let is_own_turn = |event: &Event| matches!(*event, Event::HalfTurnBegan { side, .. } if side == state.view.side());
    state.rewatch = Some(Rewatch {
        view: turn.start.clone(),
        map_view: state.map_view.clone(),
        pending: turn.events.iter().take_while(|(_, event)| !is_own_turn(event)).cloned().collect(),
        journal: Journal::default(),
        marks: MapOverlay::default(),
        headline: Row::new(),
        is_paused: false,
    });
    Transition::open(RewatchScreen)
}

/// Shows the next order worth watching. Returns false if there is none left.
pub fn play_step(state: &mut BattleState) -> bool {
    let options = state.playback.options;
    let Some(rewatch) = &mut state.rewatch else { return false };
    let first_new_line = rewatch.journal.log.lines().len();
    let mut picture = StepPicture::default();
    while let Some((entry, event)) = rewatch.pending.pop_front() {
        picture.watch(&rewatch.view, &event, options);
        rewatch.journal.log.record_and_apply(&mut rewatch.view, entry, &event);
        if picture.focus.is_some() && rewatch.pending.front().is_none_or(|(next, _)| *next != entry) {
            break;
        }
    }
    let Some(focus) = picture.focus else { return false };
    rewatch.map_view.cursor = focus;
    rewatch.marks = picture.marks;
    rewatch.headline = rewatch.journal.headline(first_new_line, Vec::new()).unwrap_or_default();
    state.playback.animation = picture.animation;
    true
}

pub struct RewatchScreen;

impl Screen<BattleState> for RewatchScreen {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, context: &UiContext) -> BattleTransition {
        let Some(rewatch) = &mut state.rewatch else { return Transition::close() };
        if rewatch.map_view.handle_key(key, rewatch.view.size(), &context.keymap) {
            return Transition::stay();
        }
        match context.keymap.action(key) {
            Some(Action::Skip) => rewatch.is_paused = !rewatch.is_paused,
            Some(Action::Back | Action::Confirm | Action::Rewatch) => {
                state.rewatch = None;
                return Transition::close();
            }
            _ => {}
        }
        Transition::stay()
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        let Some(Rewatch { view, map_view, journal, marks, headline, is_paused, .. }) = &mut state.rewatch else {
            return;
        };
        let mut overlay = marks.clone();
        let shown_view = state.playback.animation.show(&mut overlay, view);
        let cursor = map_view.cursor;
        map_view.draw(canvas, shown_view, overlay, headline, |page: &mut Page, height| {
            page.row(Row::new().badge(" Their turn, again ", theme::BLACK, theme::ACCENT));
            panel::write_hex(page, view, cursor, None, height / 2);
            panel::write_recent_log(page, &journal.log, height);
        });
        let pause = canvas.keymap().key_name(Action::Skip);
        canvas.hints(&[(pause.as_str(), if *is_paused { "go on" } else { "pause" }), ("Esc", "back to your turn")]);
    }
}

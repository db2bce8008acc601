//! What the battle screen shows differently when the game is on a server.

use super::keys::inform;
use super::state::BattleState;
use super::{BattleRequest, BattleTransition};
use crate::ui::Keymap;
use crate::ui::kit::action::Action;
use crate::ui::kit::notice::NoticeDialog;
use crate::ui::kit::page::Row;
use crate::ui::kit::screen::Transition;
use crate::ui::kit::theme;
use crate::ui::text::words;

#[derive(Default, PartialEq)]
pub struct OnlineStatus {
    /// The other player's name, unless that is the computer.
    pub opponent: Option<String>,
    /// Whether they have the game open too.
    pub is_present: bool,
    /// How many of their chat messages are unread.
    pub unread: usize,
    /// What the side to move has left, if a clock is running.
    pub clock: Option<String>,
    /// The opponent has offered a draw.
    pub has_draw_offer: bool,
    /// The terms allow neither hints nor hand-overs.
    pub forbids_hints: bool,
    /// It is a lesson, which the server does not save.
    pub is_lesson: bool,
}

impl OnlineStatus {
    pub fn has_human_opponent(&self) -> bool {
        self.opponent.is_some()
    }
}

pub fn open_chat(state: &mut BattleState) -> BattleTransition {
    if !state.online.as_ref().is_some_and(OnlineStatus::has_human_opponent) {
        return inform(state, "There is nobody to talk to: that is for two players on a server.");
    }
    Transition::request(BattleRequest::Chat)
}

pub fn is_lesson(state: &BattleState) -> bool {
    state.online.as_ref().is_some_and(|online| online.is_lesson)
}

pub fn forbids_hints(state: &BattleState) -> bool {
    state.online.as_ref().is_some_and(|online| online.forbids_hints)
}

/// What goes before the keys on the bottom line: the clock, and an offer that wants an answer.
pub fn leading_hints(state: &BattleState, keymap: &Keymap) -> Vec<(String, &'static str)> {
    let Some(online) = &state.online else { return Vec::new() };
    let mut hints = Vec::new();
    if let Some(clock) = &online.clock {
        hints.push((clock.clone(), if state.is_watching() { "on their clock" } else { "left" }));
    }
    if online.has_draw_offer {
        hints.push((keymap.key_name(Action::Back), "DRAW OFFERED"));
    }
    hints
}

pub fn explain_save(state: &BattleState) -> BattleTransition {
    if is_lesson(state) {
        return Transition::open(NoticeDialog("The server remembers only which lessons you have finished.".into()));
    }
    let text = "The server saves every order as it is given. The save shows both armies, so it stays there until the \
        game is over; the lobby then tells how to fetch it.";
    Transition::open(NoticeDialog(text.into()))
}

/// The name of the place that leaving the battle leads to.
pub fn menu_name(state: &BattleState) -> &'static str {
    if state.online.is_some() { "Lobby" } else { "Main menu" }
}

/// The line under the map while the other side has the move.
pub fn waiting_line(state: &BattleState) -> Row {
    let army = words::side(&state.view, state.view.active);
    match &state.online {
        Some(OnlineStatus { opponent: Some(name), is_present, .. }) if !state.playback.has_pending() => {
            if *is_present {
                Row::new().faint(format!("{army} to move. ")).coloured(format!("{name} is at the map."), theme::GOOD)
            } else {
                Row::new().faint(format!("{army} to move. {name} is away, and you need not wait here."))
            }
        }
        _ => Row::new().faint(format!("{army} to move...")),
    }
}

//! What the battle screen shows differently when the game is on a server.

use super::keys::inform;
use super::state::BattleState;
use super::{BattleRequest, BattleTransition};
use crate::ui::kit::notice::NoticeDialog;
use crate::ui::kit::page::Row;
use crate::ui::kit::screen::Transition;
use crate::ui::kit::theme;
use crate::ui::text::words;

pub struct OnlineStatus {
    /// The other player's name, unless that is the computer.
    pub opponent: Option<String>,
    /// Whether they have the game open too.
    pub is_present: bool,
    /// How many of their chat messages are unread.
    pub unread: usize,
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

pub fn explain_save() -> BattleTransition {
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

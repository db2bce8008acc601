//! What a desk shows because its game is on a server.

use super::{BattleRequest, BattleScreen};
use crate::ui::kit::action::Action;
use crate::ui::kit::page::Row;
use crate::ui::kit::theme;
use crate::ui::text::words;

pub struct OnlineStatus {
    /// The other player's name, unless that is the computer.
    pub opponent: Option<String>,
    /// Whether they are at the map too.
    pub is_present: bool,
    /// How many of their remarks have not been read.
    pub unread: usize,
}

impl BattleScreen {
    #[cfg(feature = "serve")]
    pub fn set_online_status(&mut self, company: OnlineStatus) {
        // Skipping covers what has happened so far, and not what a person has yet to do.
        self.hurried &= company.opponent.is_none() || !self.pending.is_empty();
        self.online = Some(company);
    }

    /// Uncovers the line that tells where the other player is, if they have the move.
    #[cfg(feature = "serve")]
    pub fn show_opponent_status(&mut self) {
        self.message = self.message.take().filter(|_| !self.is_watching());
    }

    pub(super) fn talk(&mut self) -> Option<BattleRequest> {
        let has_listener = self.online.as_ref().is_some_and(|company| company.opponent.is_some());
        if !has_listener {
            self.inform("There is nobody to talk to: that is for two players on a server.");
        }
        has_listener.then_some(BattleRequest::Talk)
    }

    /// The line under the map while the other side has the move.
    pub(super) fn waiting_line(&self) -> Row {
        let army = words::side(&self.view, self.view.active);
        match self.online.as_ref().filter(|_| self.pending.is_empty()) {
            Some(OnlineStatus { opponent: Some(name), is_present: true, .. }) => {
                Row::new().faint(format!("{army} to move. ")).coloured(format!("{name} is at the map."), theme::GOOD)
            }
            Some(OnlineStatus { opponent: Some(name), .. }) => {
                Row::new().faint(format!("{army} to move. {name} is away, and you need not wait here."))
            }
            _ => Row::new().faint(format!("{army} to move...")),
        }
    }

    pub(super) fn add_company_hints(&self, hints: &mut Vec<(Action, &'static str)>) {
        let Some(OnlineStatus { opponent, unread, .. }) = &self.online else { return };
        hints.retain(|&(action, _)| {
            action != Action::Skip || opponent.is_none() || self.is_my_move() || self.has_step()
        });
        let at = if self.is_my_move() { hints.len() } else { 0 };
        hints.insert(at, (Action::Leave, "lobby"));
        match (opponent, unread) {
            (None, _) => {}
            (_, 0) => hints.insert(at, (Action::Talk, "talk")),
            _ => hints.insert(0, (Action::Talk, "NEW MESSAGE")),
        }
    }

    /// A menu item as it reads on a server.
    pub(super) fn reworded(&self, item: &'static str) -> &'static str {
        match item {
            "Main menu" if self.online.is_some() => "Lobby",
            "Save under a name" if self.online.is_some() => "About the save",
            _ => item,
        }
    }

    pub(super) fn explain_hosted_save(&mut self) {
        self.alert(
            "The server saves every order as it is given. The save shows both armies, so it stays there until the game \
             is over; the lobby then tells how to fetch it."
                .into(),
        );
    }
}

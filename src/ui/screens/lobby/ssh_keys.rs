//! A player's SSH keys: linking another, and dropping one.

use super::confirm::ConfirmDialog;
use super::{LobbyRequest, LobbyState, LobbyTransition};
use crate::ui::kit::notice::NoticeDialog;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::ListCursor;
use crate::ui::{Canvas, Key, UiContext};

#[derive(Default)]
pub struct SshKeysScreen {
    cursor: ListCursor,
}

impl Screen<LobbyState> for SshKeysScreen {
    fn handle_key(&mut self, key: Key, state: &mut LobbyState, _: &UiContext) -> LobbyTransition {
        let keys = &state.data.keys;
        self.cursor.handle_key(key, keys.len());
        match (key, keys.get(self.cursor.0)) {
            (Key::Esc, _) => Transition::close(),
            (Key::Char('l'), _) => Transition::request(LobbyRequest::MakeLinkCode),
            (Key::Char('x'), Some(chosen)) if chosen.is_in_use => {
                Transition::open(NoticeDialog("You are using that key now. Drop it from another computer.".into()))
            }
            (Key::Char('x'), Some(chosen)) => Transition::open(ConfirmDialog::drop_key(&chosen.fingerprint)),
            _ => Transition::stay(),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut LobbyState) {
        let data = &state.data;
        self.cursor.keep_within(data.keys.len());
        let area = canvas.titled_page("Your keys", &Row::new().text(&data.name));
        let mut page = Page::new(area.width.min(100));
        page.row(Row::new());
        for (index, key) in data.keys.iter().enumerate() {
            let row = Row::new().text(format!(" {}", key.fingerprint));
            let row = if key.is_in_use { row.coloured("  this one", theme::GOOD) } else { row };
            page.row(row.list_item(index == self.cursor.0));
        }
        page.gap();
        page.note("Each of these logs in as you. `ssh-keygen -l` shows the fingerprint of a key.");
        page.heading("Another computer");
        match &data.link_code {
            Some(code) => {
                page.text("Run this there, or type the code when it asks for a name:");
                page.gap();
                page.row(Row::new().bold(format!("  {} link {code}", data.ssh), theme::ACCENT));
                page.gap();
                page.note("The code works once, within ten minutes. Whoever has it can become you.");
            }
            None => page.text("Press l for a one-time code that links its key to you."),
        }
        canvas.page(area, page.rows());
        canvas.hints(&[("l", "link a key"), ("↑↓", "choose"), ("x", "drop a lost key"), ("Esc", "back")]);
    }
}

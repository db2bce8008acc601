//! The list of actions, where each can be given another key.

use ratatui::layout::Rect;

use super::{SettingsRequest, SettingsState, SettingsTransition};
use crate::ui::kit::action::KeyBinding;
use crate::ui::kit::keymap::bindings;
use crate::ui::kit::page::{Row, fit};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::ListCursor;
use crate::ui::text::words;
use crate::ui::{Canvas, Key, Keymap, UiContext};

#[derive(Default)]
pub struct KeysPage {
    cursor: ListCursor,
    /// The next key is to be bound to the chosen action.
    pub is_capturing: bool,
}

impl KeysPage {
    /// Binds a key to the chosen action. `None` gives the action its default keys back.
    fn bind(&self, key: Option<Key>, state: &mut SettingsState) -> SettingsTransition {
        let Some(binding) = bindings().nth(self.cursor.0) else { return Transition::stay() };
        if let Some(reason) = key.and_then(|key| Keymap::why_reserved(binding.action, key)) {
            state.message = Row::new().coloured(format!("{reason}."), theme::BAD);
            return Transition::stay();
        }
        let old = &state.data.settings.keys;
        let mut new = Keymap::clone(old);
        new.rebind(binding.action, key.map(|key| vec![key]));

        // An action that has lost its last key gets the keys that were freed, so that it can still be used.
        let lost_last_key =
            |other: &&KeyBinding| new.keys(other.action).is_empty() && !old.keys(other.action).is_empty();
        if let Some(loser) = bindings().find(lost_last_key) {
            let mut freed = old.keys(binding.action);
            freed.retain(|&key| new.action(key).is_none());
            state.message = describe_swap(loser, &freed);
            let is_default = freed == loser.keys;
            new.rebind(loser.action, if is_default { None } else { Some(freed) });
        }
        Transition::request(SettingsRequest::Change(state.data.settings.with_keys(new)))
    }
}

fn describe_swap(binding: &KeyBinding, new_keys: &[Key]) -> Row {
    let meaning = words::capitalised(binding.meaning);
    if new_keys.is_empty() {
        return Row::new().coloured(format!("\"{meaning}\" now has no key."), theme::BAD);
    }
    let names: Vec<String> = new_keys.iter().map(Key::to_string).collect();
    Row::new().text(format!("\"{meaning}\" is now on {}.", names.join(" or ")))
}

impl Screen<SettingsState> for KeysPage {
    fn handle_key(&mut self, key: Key, state: &mut SettingsState, _: &UiContext) -> SettingsTransition {
        let was_capturing = std::mem::take(&mut self.is_capturing);
        match key {
            Key::Esc | Key::Map(_) if was_capturing => {}
            _ if was_capturing => return self.bind(Some(key), state),
            Key::Esc => return Transition::close(),
            Key::Enter => self.is_capturing = true,
            Key::Backspace => return self.bind(None, state),
            _ => self.cursor.handle_key(key, bindings().count()),
        }
        Transition::stay()
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut SettingsState) {
        let keymap = &state.data.settings.keys;
        let area = canvas.titled_page("Keys", &Row::new());
        let rows = bindings().enumerate().map(|(index, binding)| {
            let names: Vec<String> = keymap.keys(binding.action).iter().map(Key::to_string).collect();
            let keys = if self.is_capturing && index == self.cursor.0 {
                Row::new().badge(" press a key ", theme::BLACK, theme::ACCENT)
            } else if names.is_empty() {
                Row::new().coloured("none", theme::BAD)
            } else {
                Row::new().coloured(fit(&names.join("  "), 18), theme::ACCENT)
            };
            let note = if keymap.custom_keys(binding.action).is_some() { "changed" } else { "" };
            let meaning = format!(" {}", fit(binding.meaning, 42));
            Row::new().text(meaning).then(keys).pad_to(63).faint(note)
        });
        self.cursor.draw(canvas, Rect { height: area.height - 1, ..area }, rows);
        canvas.row(Rect { y: area.bottom() - 1, ..area }, &state.message);
        if self.is_capturing {
            canvas.hints(&[("Esc", "leave it as it is")]);
        } else {
            canvas.hints(&[("↑↓", "choose"), ("Enter", "change"), ("Backspace", "as usual"), ("Esc", "back")]);
        }
    }
}

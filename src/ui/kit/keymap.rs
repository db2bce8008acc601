//! A player's own keys, laid over the defaults in `action`.

use super::action::{Action, GROUPS, KeyBinding};
use crate::ui::Key;

/// These mean the same on every screen, and cannot be given to another action.
const FIXED: [(Key, &str); 7] = [
    (Key::Enter, "confirms"),
    (Key::Esc, "backs out"),
    (Key::Ctrl('c'), "leaves the game"),
    (Key::Ctrl('l'), "redraws the screen"),
    (Key::Ctrl('z'), "suspends the game"),
    (Key::Function(2), "opens the settings"),
    (Key::Function(3), "changes between letters and icons"),
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keymap {
    custom_keys: Vec<(Action, Vec<Key>)>,
}

pub fn bindings() -> impl Iterator<Item = &'static KeyBinding> {
    GROUPS.iter().flat_map(|(_, bindings)| bindings.iter())
}

fn is_fixed(key: Key) -> bool {
    FIXED.iter().any(|&(fixed, _)| fixed == key)
}

impl Keymap {
    pub fn custom_keys(&self, action: Action) -> Option<&[Key]> {
        self.custom_keys.iter().find(|(chosen, _)| *chosen == action).map(|(_, keys)| &keys[..])
    }

    /// The action that the player has given a key to.
    pub fn custom_action(&self, key: Key) -> Option<Action> {
        self.custom_keys.iter().find(|(_, keys)| keys.contains(&key)).map(|&(action, _)| action)
    }

    /// The action that a key stands for.
    pub fn action(&self, key: Key) -> Option<Action> {
        if let Some(action) = self.custom_action(key) {
            return Some(action);
        }
        let default = bindings().find(|binding| binding.keys.contains(&key))?.action;
        // An action with keys of the player's own loses its default ones, unless they are fixed.
        let is_rebound = self.custom_keys(default).is_some();
        (is_fixed(key) || !is_rebound).then_some(default)
    }

    /// All the keys of an action, the player's own first.
    pub fn keys(&self, action: Action) -> Vec<Key> {
        let mut keys = self.custom_keys(action).unwrap_or_default().to_vec();
        let defaults = bindings().filter(|binding| binding.action == action).flat_map(|binding| binding.keys);
        for &key in defaults {
            if !keys.contains(&key) && self.action(key) == Some(action) {
                keys.push(key);
            }
        }
        keys
    }

    /// Why the key cannot be given to this action, if it is one of the fixed keys.
    pub fn why_reserved(action: Action, key: Key) -> Option<String> {
        let (_, purpose) = FIXED.iter().find(|&&(fixed, _)| fixed == key)?;
        (Self::default().action(key) != Some(action)).then(|| format!("{key} always {purpose}"))
    }

    /// Gives an action these keys in place of its own, and takes them from any other action. `None` restores its
    /// defaults.
    pub fn rebind(&mut self, action: Action, keys: Option<Vec<Key>>) {
        self.custom_keys.retain(|&(other, _)| other != action);
        let taken = keys.clone().unwrap_or_else(|| Self::default().keys(action));
        for (_, theirs) in &mut self.custom_keys {
            theirs.retain(|key| !taken.contains(key));
        }
        self.custom_keys.extend(keys.map(|keys| (action, keys)));
    }

    /// The name of the action's first key, for hints and messages.
    pub fn key_name(&self, action: Action) -> String {
        self.keys(action).first().map_or("none".into(), Key::to_string)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_has_two_meanings_and_each_can_be_written_down() {
        for binding in bindings() {
            for &key in binding.keys {
                assert_eq!(Keymap::default().action(key), Some(binding.action), "{key}");
                assert_eq!(key.to_string().parse(), Ok(key));
            }
        }
    }

    #[test]
    fn a_rebound_key_leaves_its_old_action_and_the_actions_old_key_means_nothing() {
        let mut keymap = Keymap::default();
        let meanings = |keymap: &Keymap| ['e', 'u'].map(|letter| keymap.action(Key::Char(letter)));
        assert_eq!(meanings(&keymap), [Some(Action::EndTurn), Some(Action::Undo)]);
        keymap.rebind(Action::Undo, Some(vec![Key::Char('e')]));
        assert_eq!(meanings(&keymap), [Some(Action::Undo), None]);
    }
}

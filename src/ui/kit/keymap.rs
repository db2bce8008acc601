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

pub(crate) fn bindings() -> impl Iterator<Item = &'static KeyBinding> {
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

    pub fn action(&self, key: Key) -> Option<Action> {
        let usual = bindings().find(|binding| binding.keys.contains(&key)).map(|binding| binding.action);
        self.custom_action(key).or(usual.filter(|&action| is_fixed(key) || self.custom_keys(action).is_none()))
    }

    pub fn keys(&self, action: Action) -> Vec<Key> {
        let usual = bindings().filter(|binding| binding.action == action).flat_map(|binding| binding.keys);
        let chosen = self.custom_keys(action).unwrap_or_default();
        let kept = usual.filter(|&&key| !chosen.contains(&key) && self.action(key) == Some(action));
        chosen.iter().chain(kept).copied().collect()
    }

    /// Why an action cannot have a key, if it cannot.
    pub fn why_reserved(action: Action, key: Key) -> Option<String> {
        let (_, purpose) = FIXED.iter().find(|&&(fixed, _)| fixed == key)?;
        (Self::default().action(key) != Some(action)).then(|| format!("{key} always {purpose}"))
    }

    /// Gives an action these keys in place of its own, taking them from any other. `None` gives back its usual ones.
    pub fn rebind(&mut self, action: Action, keys: Option<Vec<Key>>) {
        self.custom_keys.retain(|&(other, _)| other != action);
        let taken = keys.clone().unwrap_or_else(|| Self::default().keys(action));
        self.custom_keys.iter_mut().for_each(|(_, theirs)| theirs.retain(|key| !taken.contains(key)));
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

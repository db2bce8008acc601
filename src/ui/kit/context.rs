//! One player's keys, theme and terminal, as every screen receives them.

use std::sync::Arc;

use super::appearance::Appearance;
use super::keymap::Keymap;

/// Screens get this with each key, and from the `Canvas` when they draw.
#[derive(Clone, Debug)]
pub struct UiContext {
    pub keymap: Arc<Keymap>,
    pub appearance: Appearance,
}

#[cfg(test)]
impl UiContext {
    /// The default keys and theme, on a terminal with 24-bit colour and Unicode.
    pub fn for_test() -> Self {
        use super::capabilities::{Charset, ColourDepth};
        Self { keymap: Arc::default(), appearance: Appearance::standard(ColourDepth::True, Charset::Unicode) }
    }
}

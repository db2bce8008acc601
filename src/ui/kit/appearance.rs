//! How one player's screens look: their settings, with what was left to the terminal filled in.

use std::sync::Arc;

use super::theme::{Theme, Tint, TintBrightness};
use crate::ui::{Charset, ColourDepth};

#[derive(Clone, Debug)]
pub struct Appearance {
    pub theme: Arc<Theme>,
    pub depth: ColourDepth,
    pub charset: Charset,
    /// Classes are map symbols, not letters.
    pub icons: bool,
    /// Until the player picks another. Left out, it goes by the size of the screen.
    pub zoom: Option<Zoom>,
    /// Likewise.
    pub minimap: Option<bool>,
}

impl Appearance {
    /// Whether there are colours enough to tell terrain and washes by.
    pub fn has_shades(&self) -> bool {
        matches!(self.depth, ColourDepth::True | ColourDepth::Indexed)
    }

    pub fn is_colourless(&self) -> bool {
        self.depth == ColourDepth::None
    }

    /// Whether hexes are drawn as outlines, for want of the shades or the block glyphs to fill them with.
    pub fn is_outlined(&self) -> bool {
        !self.has_shades() || self.charset == Charset::Ascii
    }

    /// What marks a washed hex, where its colour is not enough.
    pub fn tint_mark(&self, tint: Tint) -> &'static str {
        let has_colour =
            self.has_shades() || (self.depth == ColourDepth::Basic && tint.brightness() == TintBrightness::Lit);
        if has_colour { "" } else { tint.mark() }
    }

    /// The lower edge of a hex's outline. Without shades, fog has a dotted one.
    pub fn bottom_edge(&self, tint: Tint) -> char {
        if tint == Tint::Fog && !self.has_shades() { '.' } else { '_' }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Zoom {
    Close,
    #[default]
    Normal,
    Overview,
}

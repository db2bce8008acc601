//! The signs on the map: classes as icons, and the owners of places.

use crate::content::schema::Class;
use crate::game::{Place, Side, View};
use crate::ui::Appearance;
use crate::ui::kit::theme::{self, ColourRole};
use crate::ui::text::words;

/// Marks each line of an enemy's counter on an outline map.
pub const ENEMY: &str = "%";

/// A class's icon, based on military map symbols. It takes at most two cells, and one for aircraft.
pub fn icon(class: Class) -> &'static str {
    match class {
        Class::Infantry => "╳",
        Class::Cavalry => "╱",
        Class::Tank => "⊂⊃",
        Class::Recon => "⊂╱",
        Class::AntiTank => "╱╲",
        Class::Artillery => "●",
        Class::Launcher => "↑●",
        Class::AntiAircraft => "⊂∩",
        Class::AirDefence => "∩",
        Class::Fortification => "╚╝",
        Class::Headquarters => "│►",
        Class::Store => "∪",
        Class::Fighter => "►",
        Class::TacticalBomber => "▼",
        Class::LevelBomber => "■",
        Class::AirTransport => "□",
        Class::Submarine => "◄≈",
        Class::Destroyer => "◄─",
        Class::CapitalShip => "◄■",
        Class::Carrier => "◄═",
        Class::RepairShip => "◄+",
        Class::SeaTransport => "◄□",
        Class::LandTransport => "○○",
    }
}

/// A class's text for a wide counter and for a narrow one: an icon or letters, as the player has set.
pub fn class(appearance: &Appearance, class: Class) -> (String, &'static str) {
    let words::ClassNames { code, short_code: short, .. } = words::class(class);
    if appearance.icons { (format!(" {:<2}", icon(class)), icon(class)) } else { (code.into(), short) }
}

/// The background of a side's counter or flag. Without colour, only the viewer's side has one.
pub fn background(appearance: &Appearance, view: &View, side: Option<Side>, colour: ColourRole) -> ColourRole {
    if appearance.is_colourless() && side != Some(view.side()) { theme::BACKGROUND } else { colour }
}

/// A place's glyph, foreground and background.
pub fn flag(appearance: &Appearance, view: &View, place: &Place) -> (&'static str, ColourRole, ColourRole) {
    let is_theirs = place.side() == Some(view.side().enemy());
    let glyph = match (place.objective, appearance.is_outlined()) {
        (true, _) if appearance.is_colourless() && place.side() != Some(view.side()) => "☆",
        (true, _) => "★",
        (false, true) if is_theirs => ENEMY,
        (false, true) => "•",
        (false, false) => "·",
    };
    let colour = place.side().map_or(theme::NOBODY, |side| theme::side_colours(side).counter);
    (
        glyph,
        if place.objective { theme::ACCENT } else { theme::WHITE },
        background(appearance, view, place.side(), colour),
    )
}

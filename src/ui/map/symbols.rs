//! The signs on the map: classes as icons, and the owners of places.

use crate::content::schema::{Class, Rules};
use crate::content::{NationId, UnitType};
use crate::game::{Place, Side, View};
use crate::ui::Appearance;
use crate::ui::kit::theme::{self, ColourRole, SideColours};
use crate::ui::text::words;

/// Marks an enemy's counter or place on an outline map.
pub const ENEMY: char = '%';

/// A class's icon, based on military map symbols. It takes at most two cells.
fn usual_icon(class: Class) -> &'static str {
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

/// The icon of a class in a game with these rules. A class with letters of its own does not keep the usual one.
pub fn icon(rules: &Rules, class: Class) -> &str {
    let own = rules.class(class);
    own.symbol.as_deref().or(own.counter.as_deref()).map_or(usual_icon(class), |text| words::first_characters(text, 2))
}

/// A type's text on a counter: an icon or letters, as the player has set.
pub fn unit_type(appearance: &Appearance, rules: &Rules, kind: &UnitType) -> String {
    if !appearance.icons {
        return words::counter(rules, kind).into();
    }
    let icon = kind.symbol.as_deref().unwrap_or(icon(rules, kind.class));
    format!(" {}", words::first_characters(icon, 2))
}

/// The colours of a unit's counter: its nation's if that has any, and otherwise its side's.
pub fn colours(view: &View, side: Side, nation: NationId) -> SideColours {
    theme::side_colours(side).recoloured(view.scenario.catalog.nation(nation).1.colour)
}

/// The background of a side's counter or flag. Without colour, only the viewer's side has one.
pub fn background(appearance: &Appearance, view: &View, side: Option<Side>, colour: ColourRole) -> ColourRole {
    if appearance.is_colourless() && side != Some(view.side()) { theme::BACKGROUND } else { colour }
}

/// A place's glyph, foreground and background.
pub fn flag(appearance: &Appearance, view: &View, place: &Place) -> (char, ColourRole, ColourRole) {
    let is_theirs = place.side() == Some(view.side().enemy());
    let glyph = match (place.objective, appearance.is_outlined()) {
        (true, _) if appearance.is_colourless() && place.side() != Some(view.side()) => '☆',
        (true, _) => '★',
        (false, true) if is_theirs => ENEMY,
        (false, true) => '•',
        (false, false) => '·',
    };
    let colour = place.owner.map_or(theme::NOBODY, |(side, nation)| colours(view, side, nation).counter);
    (
        glyph,
        if place.objective { theme::ACCENT } else { theme::WHITE },
        background(appearance, view, place.side(), colour),
    )
}

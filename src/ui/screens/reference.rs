//! Opening the manual and the encyclopedia of equipment from the menu and the lobby.

use super::equipment::EquipmentScreen;
use super::manual::ManualScreen;
use crate::content::Library;
use crate::ui::kit::action::Action;
use crate::ui::kit::screen::{SharedState, Transition};
use crate::ui::{Canvas, Key, Keymap};

/// Opens the manual or the encyclopedia, if the key is for one of them. The error says why the data does not load.
pub fn open_for_key<S: SharedState>(
    key: Key,
    library: &Library,
    keymap: &Keymap,
) -> Option<Result<Transition<S>, String>> {
    match keymap.action(key)? {
        Action::Manual => Some(Ok(Transition::open(ManualScreen::new()))),
        Action::Equipment => Some(open_equipment(library)),
        _ => None,
    }
}

pub fn open_equipment<S: SharedState>(library: &Library) -> Result<Transition<S>, String> {
    let screen = EquipmentScreen::of_library(library).map_err(|diagnostics| diagnostics.to_string())?;
    Ok(Transition::open(screen))
}

/// The bottom line of a page of help, from which both can be opened.
pub fn draw_hints(canvas: &mut Canvas) {
    let manual = canvas.keymap().key_name(Action::Manual);
    let equipment = canvas.keymap().key_name(Action::Equipment);
    canvas.hints(&[("↑↓ PgUp PgDn", "scroll"), (&manual, "the manual"), (&equipment, "equipment"), ("Esc", "back")]);
}

//! The works of reference that open over the menu, the lobby, a battle or a replay.

use super::equipment::EquipmentScreen;
use super::manual::ManualScreen;
use crate::content::Library;
use crate::game::{Unit, View};
use crate::grid::Hex;
use crate::ui::kit::action::Action;
use crate::ui::{Canvas, Input, Key};

pub enum Reference {
    Manual(Box<ManualScreen>),
    Equipment(Box<EquipmentScreen>),
}

impl Reference {
    pub fn manual() -> Self {
        Self::Manual(Box::new(ManualScreen::new()))
    }

    pub fn equipment(library: &Library) -> Result<Self, String> {
        let book = EquipmentScreen::of_library(library).map_err(|problems| problems.to_string())?;
        Ok(Self::Equipment(Box::new(book)))
    }

    /// The type of a unit on a hex, compared with that of the selected unit.
    pub fn equipment_at(view: &View, hex: Hex, selected: Option<&Unit>) -> Self {
        let subject = view.units_at(hex).min_by_key(|&unit| Some(unit) != selected).or(selected);
        let [subject, compared] = [subject, selected].map(|unit| unit.map(|unit| &unit.kind));
        Self::Equipment(Box::new(EquipmentScreen::in_battle(view, subject, compared)))
    }

    /// The work that a key asks for outside a battle, if any.
    pub fn asked_by(key: Key, library: &Library) -> Option<Result<Self, String>> {
        match Action::of(key)? {
            Action::Manual => Some(Ok(Self::manual())),
            Action::Equipment => Some(Self::equipment(library)),
            _ => None,
        }
    }

    /// The bottom line of a page of help, from which both can be opened.
    pub fn offer(canvas: &mut Canvas) {
        let manual = Action::Manual.key();
        let equipment = Action::Equipment.key();
        canvas.hints(&[
            ("↑↓ PgUp PgDn", "scroll"),
            (&manual, "the manual"),
            (&equipment, "equipment"),
            ("Esc", "back"),
        ]);
    }

    /// False when the player leaves.
    pub fn handle(&mut self, input: &Input) -> bool {
        match self {
            Self::Manual(manual) => manual.handle(input),
            Self::Equipment(book) => book.handle(input),
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        match self {
            Self::Manual(manual) => manual.draw(canvas),
            Self::Equipment(book) => book.draw(canvas),
        }
    }
}

//! The menu that Esc opens over the battle map.

use strum::VariantArray;

use super::state::BattleState;
use super::{BattleExit, BattleTransition, keys, online_status};
use crate::ui::kit::action::Action;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::screen::{Backdrop, Screen, Transition};
use crate::ui::kit::widgets::ListCursor;
use crate::ui::{Canvas, Key, Keymap, UiContext};

#[derive(Default)]
pub struct GameMenu {
    cursor: ListCursor,
}

#[derive(Clone, Copy, VariantArray)]
enum GameMenuItem {
    Back,
    Save,
    Settings,
    Help,
    Leave,
    Quit,
}

impl GameMenuItem {
    fn label(self, state: &BattleState) -> &'static str {
        match self {
            Self::Back => "Back to the battle",
            Self::Save if state.online.is_some() => "About the save",
            Self::Save => "Save under a name",
            Self::Settings => "Settings",
            Self::Help => "Help",
            Self::Leave => online_status::menu_name(state),
            Self::Quit => "Quit",
        }
    }

    fn perform(self, state: &mut BattleState, keymap: &Keymap) -> BattleTransition {
        match self {
            Self::Back => Transition::stay(),
            Self::Save => keys::perform(state, Action::Save, keymap),
            Self::Settings => keys::perform(state, Action::Settings, keymap),
            Self::Help => keys::perform(state, Action::Help, keymap),
            Self::Leave => keys::perform(state, Action::Leave, keymap),
            Self::Quit => Transition::exit(BattleExit::Quit),
        }
    }
}

impl Screen<BattleState> for GameMenu {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, context: &UiContext) -> BattleTransition {
        match key {
            Key::Esc => Transition::close(),
            Key::Enter => GameMenuItem::VARIANTS[self.cursor.0].perform(state, &context.keymap).and_close(),
            _ => {
                self.cursor.handle_key(key, GameMenuItem::VARIANTS.len());
                Transition::stay()
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        let mut page = Page::new(30);
        for (index, item) in GameMenuItem::VARIANTS.iter().enumerate() {
            page.row(Row::new().text(format!(" {}", item.label(state))).list_item(index == self.cursor.0));
        }
        page.gap();
        page.note("Every order is saved as it is given.");
        canvas.dialog("Game", &page);
        canvas.hints(&[("↑↓", "choose"), ("Enter", "confirm"), ("Esc", "back")]);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Root
    }
}

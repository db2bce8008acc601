//! The menu that Esc opens over the battle map.

use strum::VariantArray;

use super::dialogs::ConfirmExitDialog;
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
    Actions,
    Save,
    Load,
    Restart,
    Concede,
    Settings,
    Help,
    Leave,
    Quit,
}

impl GameMenuItem {
    /// A server keeps one save of each game, so there it cannot be loaded or begun again.
    fn offered(state: &BattleState) -> Vec<Self> {
        let mut items = Self::VARIANTS.to_vec();
        items.retain(|item| match item {
            Self::Load | Self::Restart => state.online.is_none(),
            Self::Actions => state.online.is_some() && !online_status::is_lesson(state),
            Self::Concede => !state.view.is_over() && !online_status::is_lesson(state),
            _ => true,
        });
        items
    }

    fn label(self, state: &BattleState) -> &'static str {
        match self {
            Self::Back => "Back to the battle",
            Self::Actions if state.view.is_over() => "Rematch",
            Self::Actions => "Draw, claim, spectators",
            Self::Save if state.online.is_some() => "About the save",
            Self::Save => "Save under a name",
            Self::Settings => "Settings",
            Self::Help => "Help",
            Self::Leave => online_status::menu_name(state),
            Self::Quit => "Quit",
            Self::Load => "Load another game",
            Self::Restart => "Restart the battle",
            Self::Concede => "Concede",
        }
    }

    fn perform(self, state: &mut BattleState, keymap: &Keymap) -> BattleTransition {
        match self {
            Self::Back => Transition::stay(),
            Self::Actions => Transition::exit(BattleExit::Actions),
            Self::Save => keys::perform(state, Action::Save, keymap),
            Self::Settings => keys::perform(state, Action::Settings, keymap),
            Self::Help => keys::perform(state, Action::Help, keymap),
            Self::Leave => keys::perform(state, Action::Leave, keymap),
            Self::Quit => Transition::exit(BattleExit::Quit),
            Self::Load => Transition::exit(BattleExit::Load),
            Self::Restart => Transition::open(ConfirmExitDialog::restart()),
            Self::Concede => Transition::open(ConfirmExitDialog::concede(&state.view)),
        }
    }
}

impl Screen<BattleState> for GameMenu {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, context: &UiContext) -> BattleTransition {
        let items = GameMenuItem::offered(state);
        self.cursor.keep_within(items.len());
        match key {
            Key::Esc => Transition::close(),
            Key::Enter => items[self.cursor.0].perform(state, &context.keymap).and_close(),
            _ => {
                self.cursor.handle_key(key, items.len());
                Transition::stay()
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        let mut page = Page::new(30);
        for (index, item) in GameMenuItem::offered(state).iter().enumerate() {
            page.row(Row::new().text(format!(" {}", item.label(state))).list_item(index == self.cursor.0));
        }
        if !online_status::is_lesson(state) {
            page.gap();
            page.note("Every order is saved as it is given.");
        }
        canvas.dialog("Game", &page);
        canvas.hints(&[("↑↓", "choose"), ("Enter", "confirm"), ("Esc", "back")]);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Root
    }
}

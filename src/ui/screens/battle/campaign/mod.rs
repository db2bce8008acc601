//! A campaign's screens: the briefing, the core army, and what comes between battles. A scenario's messages are here
//! too, since the campaign's history lists them.

mod between_battles;
mod briefing;
mod core_army;
mod message;
mod refit_all;
mod service_record;

use self::between_battles::BetweenBattlesScreen;
use self::briefing::BriefingScreen;
pub use self::briefing::CampaignHistoryScreen;
use self::core_army::CoreArmyScreen;
use self::message::MessageDialog;
use super::info_pages::{InfoPage, InfoScreen};
use super::keys::inform;
use super::result::ResultScreen;
use super::state::BattleState;
use super::{BattleStack, BattleTransition};
use crate::content::Campaign;
use crate::game::View;
use crate::game::rules::campaign::{self, CampaignStage};
use crate::ui::kit::action::Action;
use crate::ui::kit::page::Row;
use crate::ui::kit::screen::Transition;
use crate::ui::{Key, Keymap};

/// Opens the screen that follows the end of a battle. It opens nothing while the battle goes on.
pub fn end_screen(view: &View) -> BattleTransition {
    let stage = view.campaign().map(|progress| progress.stage());
    let is_between_battles =
        matches!(stage, Some(CampaignStage::Debriefing | CampaignStage::Choice | CampaignStage::Ending));
    if is_between_battles && view.resigned.is_none() {
        Transition::open(BetweenBattlesScreen::default())
    } else if view.is_over() || view.resigned.is_some() {
        Transition::open(ResultScreen::new(false))
    } else {
        Transition::stay()
    }
}

/// Opens the screens that begin a battle. The player sees them in the reverse order: the campaign's briefing, the
/// objectives, any messages and question, and the core army if it can be refitted.
pub fn open_briefings(state: &BattleState, stack: &mut BattleStack) {
    let view = &state.view;
    stack.clear();
    stack.apply(end_screen(view));
    if stack.has_popup() {
        return;
    }
    if campaign::is_refitting(view, view.side()) {
        stack.push(CoreArmyScreen::default());
    }
    super::question::open_if_asked(view, stack);
    open_messages(stack, view.messages(view.side()).collect());
    stack.push(InfoScreen::new(InfoPage::Briefing { has_more: stack.has_popup() }));
    if view.campaign().is_some() && view.side() == Campaign::SIDE {
        stack.push(BriefingScreen::default());
    }
}

/// Opens a dialog for each message, with the first in front.
pub fn open_messages(stack: &mut BattleStack, messages: Vec<String>) {
    for text in messages.into_iter().rev() {
        stack.push(MessageDialog::new(text));
    }
}

pub fn open_core_army(state: &mut BattleState) -> BattleTransition {
    if state.view.campaign().is_none() {
        inform(state, "Only a campaign has a core army.")
    } else if state.view.side() != Campaign::SIDE {
        inform(state, "The core army is your opponent's: your forces are new in each battle.")
    } else {
        Transition::open(CoreArmyScreen::default())
    }
}

/// Handles the keys of a screen that is only read.
fn handle_reading_key(state: &mut BattleState, key: Key, keymap: &Keymap) -> BattleTransition {
    state.message = None;
    if matches!(key, Key::Esc | Key::Enter) {
        Transition::close()
    } else if keymap.action(key) == Some(Action::Help) {
        InfoScreen::open(InfoPage::Help)
    } else {
        Transition::stay()
    }
}

/// The battle's message, if it is a refusal or the note of an undo. The news of a turn starts in bold, and is only
/// for the map.
fn feedback(state: &BattleState) -> Option<&Row> {
    state.message.as_ref().filter(|row| row.runs().first().is_some_and(|run| !run.bold))
}

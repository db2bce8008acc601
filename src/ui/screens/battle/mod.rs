//! The battle screen: one side's map, and the screens that open over it.
//!
//! `BattleScreen` is a `ScreenStack` with the `map` at its root. The screens on it share a `BattleState`.
//! `keys` says what each action does.

mod advisor;
mod airlift;
mod ambush_warning;
mod animation;
mod campaign;
mod command;
mod dialogs;
mod digest;
mod end_turn_warnings;
mod enemy_turn;
mod find;
mod follow_ups;
mod game_menu;
mod group;
mod hints;
mod info_pages;
mod intent;
mod journal;
mod keys;
mod map;
mod navy;
mod newspaper_and_losses;
mod next_unit;
mod online_status;
mod order_prompt;
mod orders_menu;
mod playback;
mod prompt_line;
mod purchase;
mod question;
mod result;
mod rewatch;
mod selection;
mod selection_options;
mod side_panel;
mod state;
mod strikes;
mod supply_overlay;
mod threats;
mod tutorial_hooks;
mod unit_list;
mod unit_orders;

use self::ambush_warning::AmbushWarningDialog;
use self::map::BattleMapScreen;
use self::purchase::PurchaseScreen;
use self::result::ResultScreen;
use self::rewatch::RewatchScreen;
use self::state::BattleState;
use super::map_view::MapView;
use crate::game::{Event, Order, View};
use crate::grid::Hex;
use crate::save::BattleStats;
use crate::ui::kit::notice::NoticeDialog;
use crate::ui::kit::page::Row;
use crate::ui::kit::screen::{Screen, ScreenStack, Transition};
use crate::ui::{Canvas, Input, Keymap, PlaybackSpeed, UiContext};

#[cfg(feature = "serve")]
pub use self::advisor::HelpTaken;
pub use self::online_status::OnlineStatus;
pub use self::tutorial_hooks::{Foreground, UiSnapshot};

/// What the player asks of the game or the program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BattleRequest {
    Give(Order),
    Undo,
    SaveAs(String),
    Chat,
    Exit(BattleExit),
}

/// Where the player asks to go from the battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BattleExit {
    /// To the replay, after this many orders.
    Replay(usize),
    /// To the review of the battle that includes this entry.
    Review(usize),
    /// To the settings, and then back to the battle.
    Settings,
    /// To a server's menu of offers and claims, and then back to the battle.
    Actions,
    /// To the start of this battle, in a new save.
    Restart,
    /// To the list of saves.
    Load,
    /// Out of the game, which the player's side then loses.
    Concede,
    /// To the main menu, or on a server to the lobby.
    Menu,
    Quit,
}

type BattleStack = ScreenStack<BattleState>;
type BattleTransition = Transition<BattleState>;

impl BattleTransition {
    /// Asks for an order to be given. The screen stays open.
    fn give(order: impl Into<Order>) -> Self {
        Self::request(BattleRequest::Give(order.into()))
    }

    fn exit(exit: BattleExit) -> Self {
        Self::request(BattleRequest::Exit(exit))
    }
}

pub struct BattleScreen {
    state: BattleState,
    stack: BattleStack,
    /// Popups that are hidden while a unit bought from them is placed on the map.
    suspended: Vec<Box<dyn Screen<BattleState>>>,
}

impl BattleScreen {
    /// A screen for a game at its start. `receive` and `catch_up` bring it up to date.
    pub fn new(view: View) -> Self {
        Self { state: BattleState::new(view), stack: ScreenStack::new(BattleMapScreen), suspended: Vec::new() }
    }

    /// Centres the map on the army as it now stands, and opens the briefing if asked to.
    pub fn open(&mut self, with_briefing: bool) {
        self.catch_up();
        self.state.map_view = MapView::on_the_front(&self.state.view);
        self.state.clear_message_and_marks();
        self.state.journal.mark_supply_reported();
        playback::open_digest(&mut self.state);
        if with_briefing {
            campaign::open_briefings(&self.state, &mut self.stack);
        }
        self.refresh();
    }

    pub fn handle(&mut self, input: &Input, context: &UiContext) -> Option<BattleRequest> {
        self.state.playback.options = context.appearance.playback;
        // Any key skips the effects, and then does what it always does.
        self.state.playback.animation = Default::default();
        let was_warned = self.stack.popup_is::<AmbushWarningDialog>();
        let was_buying = self.stack.popup_is::<PurchaseScreen>();
        let mut request = self.stack.handle(input, &mut self.state, context);

        if was_buying && !self.stack.popup_is::<PurchaseScreen>() && self.state.selection.is_placing_purchase() {
            self.suspended.extend(self.stack.take_popups());
        }
        if !was_warned
            && !self.state.advisor.is_playing()
            && let Some(BattleRequest::Give(order)) = &request
            && let Some(warning) = AmbushWarningDialog::for_order(&mut self.state, order)
        {
            self.stack.push(warning);
            request = None;
        }
        self.refresh();
        request
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        canvas.use_colours_of(&self.state.view.scenario);
        self.state.playback.options = canvas.appearance().playback;
        self.stack.draw(canvas, &mut self.state);
    }

    /// Updates all that follows from the selection, the cursor and the screen in front.
    fn refresh(&mut self) {
        if !self.state.selection.is_placing_purchase() {
            self.stack.restore(std::mem::take(&mut self.suspended));
        }
        self.state.refresh_preview();
        let lineup = command::lineup_on_show(&self.state, &self.stack);
        self.state.estimator.set_lineup(&self.state.view, lineup);
    }

    /// Writes on the line under the map.
    pub fn inform(&mut self, text: impl Into<String>) {
        self.state.inform(text);
    }

    /// Writes a refusal on the line under the map.
    pub fn warn(&mut self, text: impl ToString) {
        self.state.warn(text);
    }

    /// Opens a dialog that the player must dismiss.
    pub fn alert(&mut self, text: String) {
        self.stack.push(NoticeDialog(text));
    }

    /// Takes the statistics of a battle that has ended, for the result screen.
    pub fn add_stats(&mut self, stats: BattleStats) {
        self.state.journal.add_stats(stats);
    }

    /// Queues the events of one entry of the save, as this side saw them.
    pub fn receive(&mut self, entry: usize, events: Vec<Event>) {
        self.state.playback.enqueue(entry, events);
    }

    /// Applies all queued events without showing them.
    pub fn catch_up(&mut self) {
        playback::catch_up(&mut self.state);
        self.stack.clear();
        self.stack.apply(campaign::end_screen(&self.state.view));
    }

    /// Whether `play_step` has something to do.
    pub fn has_step(&self) -> bool {
        if self.is_rewatching() {
            self.state.rewatch.as_ref().is_some_and(|rewatch| !rewatch.is_paused)
        } else if self.state.playback.has_pending() {
            !self.stack.has_popup()
        } else {
            self.state.estimator.is_running()
        }
    }

    fn is_rewatching(&self) -> bool {
        self.stack.popup_is::<RewatchScreen>()
    }

    /// Whether an effect is playing. `next_frame` moves it on.
    pub fn is_animating(&self) -> bool {
        self.state.playback.animation.is_playing()
    }

    /// Whether the effect that is playing is a counter's move, which needs more frames than the others.
    pub fn is_sliding(&self) -> bool {
        self.state.playback.animation.is_sliding()
    }

    #[cfg(feature = "serve")]
    pub fn skip_effects(&mut self) {
        self.state.playback.animation = Default::default();
    }

    /// Whether there are events that have not been shown yet.
    #[cfg(feature = "serve")]
    pub fn has_playback(&self) -> bool {
        self.state.playback.has_pending()
    }

    pub fn next_frame(&mut self) {
        self.state.playback.animation.next_frame();
    }

    pub fn playback_speed(&self) -> PlaybackSpeed {
        self.state.playback.options.speed
    }

    /// Shows queued events up to the end of the next order worth watching, or else works on an assault's estimate.
    /// Returns true if the player needs time to look at the result.
    ///
    /// With `watch_own`, the side's own orders are worth watching too, as when the computer gives them.
    pub fn play_step(&mut self, watch_own: bool) -> bool {
        if self.is_rewatching() {
            let has_more = rewatch::play_step(&mut self.state);
            if !has_more {
                self.state.rewatch = None;
                self.stack.pop();
            }
            return has_more;
        }
        if !self.state.playback.has_pending() && self.state.estimator.is_running() {
            self.state.estimator.run_batch();
            return false;
        }
        let is_worth_watching = playback::play_step(&mut self.state, &mut self.stack, watch_own);
        self.refresh();
        is_worth_watching
    }

    /// Whether every event has been shown, and no popup is open.
    pub fn is_idle(&self) -> bool {
        !self.state.playback.has_pending() && !self.stack.has_popup() && !self.is_animating()
    }

    /// Whether the player has asked to skip the rest of the playback.
    pub fn is_skipping(&self) -> bool {
        self.state.playback.is_skipping
    }

    /// Moves the selection on after the game has accepted the player's order.
    pub fn order_accepted(&mut self, order: &Order, keymap: &Keymap) {
        let transition = keys::after_order(&mut self.state, order, keymap);
        self.stack.apply(transition);
        if *order == Order::End && self.state.online.as_ref().is_some_and(OnlineStatus::has_human_opponent) {
            self.show_opponent_status();
        }
        self.refresh();
    }

    /// The order that is to follow the one just accepted: the next for a group, or the attack that a move was for.
    pub fn next_follow_up(&mut self) -> Option<Order> {
        follow_ups::next_order(&mut self.state)
    }

    /// Whether the advisor is playing for the player, and all before its next order has been shown.
    pub fn has_autoplay_order(&self) -> bool {
        self.state.advisor.is_playing() && self.is_idle()
    }

    pub fn next_autoplay_order(&mut self) -> Option<Order> {
        if !self.has_autoplay_order() {
            return None;
        }
        advisor::next_autoplay_order(&mut self.state)
    }

    /// Like `order_accepted`, for an order of the advisor's. It selects nothing and opens no dialog.
    pub fn autoplay_order_accepted(&mut self) {
        self.state.selection.clear();
        self.refresh();
    }

    /// Forgets `entry` and later ones. If no earlier events are still queued, the screen goes on from `view`.
    pub fn rewind(&mut self, entry: usize, view: &View) {
        self.state.playback.forget_from(entry);
        self.state.journal.forget_from(entry);
        if !self.state.playback.has_pending() {
            self.state.view = view.clone();
            self.state.clear_message_and_marks();
            self.state.forget_what_follows_from_the_view();
            self.refresh();
        }
    }

    /// Rewinds, and selects the unit whose order was undone.
    pub fn undo(&mut self, entry: usize, view: &View, order: &Order) {
        self.rewind(entry, view);
        if self.state.is_my_move() {
            self.state.select(order.unit());
            self.inform(format!("Undone: {order}"));
            self.refresh();
        }
    }

    #[cfg(feature = "serve")]
    pub fn has_popup(&self) -> bool {
        self.stack.has_popup()
    }

    /// The hints and hand-overs since this was last called.
    #[cfg(feature = "serve")]
    pub fn take_help_taken(&mut self) -> HelpTaken {
        std::mem::take(&mut self.state.advisor.help_taken)
    }

    /// Returns true if it differs from the last.
    #[cfg(feature = "serve")]
    pub fn set_online_status(&mut self, status: OnlineStatus) -> bool {
        // Skipping covers what has happened so far, and not the orders that a person has yet to give.
        if status.has_human_opponent() && !self.state.playback.has_pending() {
            self.state.playback.is_skipping = false;
        }
        let has_changed = self.state.online.as_ref() != Some(&status);
        self.state.online = Some(status);
        has_changed
    }

    /// While the opponent has the move, clears any message so that the line under the map says where they are.
    pub fn show_opponent_status(&mut self) {
        if self.state.is_watching() {
            self.state.message = None;
        }
    }

    pub fn snapshot(&self) -> UiSnapshot<'_> {
        UiSnapshot::of(&self.state, &self.stack)
    }

    /// For a lesson, which announces the end of its battle itself.
    pub fn close_result_screen(&mut self) {
        if self.stack.popup_is::<ResultScreen>() {
            self.stack.pop();
        }
    }

    /// Writes on the line under the map, until the next key.
    pub fn set_message(&mut self, message: Option<Row>) {
        self.state.message = message;
    }

    /// Like `draw`, with a lesson's arrows around a hex.
    pub fn draw_with_pointer(&mut self, canvas: &mut Canvas, pointer: Option<Hex>) {
        self.state.layers.pointer = pointer;
        self.draw(canvas);
        self.state.layers.pointer = None;
        if let Some(hex) = pointer {
            canvas.point_at(hex);
        }
    }
}

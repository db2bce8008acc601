//! The state that the battle's screens share. Each part has a file of its own.

use super::advisor::Advisor;
use super::command::AssaultEstimator;
use super::digest::TurnDigest;
use super::follow_ups::FollowUps;
use super::intent::{CursorPreview, Intent};
use super::journal::Journal;
use super::next_unit::UnitRound;
use super::online_status::OnlineStatus;
use super::playback::Playback;
use super::rewatch::Rewatch;
use super::selection::{Placing, Selection};
use super::selection_options::SelectionOptions;
use super::{BattleRequest, BattleTransition};
use crate::game::{Order, Phase, Position, Unit, UnitId, View};
use crate::grid::Hex;
use crate::sort::StableSort;
use crate::ui::Keymap;
use crate::ui::kit::action::Action;
use crate::ui::kit::page::Row;
use crate::ui::kit::screen::{SharedState, Transition};
use crate::ui::kit::theme::{self, Tint};
use crate::ui::map::MapOverlay;
use crate::ui::screens::map_view::MapView;
use crate::ui::text::words;

pub struct BattleState {
    /// The side's view as far as it has been shown. It lags behind the game during playback.
    pub view: View,
    pub map_view: MapView,
    pub layers: MapLayers,
    pub selection: Selection,
    pub options: SelectionOptions,
    pub round: UnitRound,
    pub preview: CursorPreview,
    pub playback: Playback,
    pub digest: TurnDigest,
    /// The enemy's last turn, while it is being watched again.
    pub rewatch: Option<Rewatch>,
    pub journal: Journal,
    pub follow_ups: FollowUps,
    pub advisor: Advisor,
    pub estimator: AssaultEstimator,
    /// Shown under the map in place of the prompt, until the next key.
    pub message: Option<Row>,
    /// `None` in a local game.
    pub online: Option<OnlineStatus>,
}

/// The optional things that are drawn on the map.
#[derive(Default)]
pub struct MapLayers {
    pub threats: bool,
    pub supply: bool,
    /// The hex that a lesson points at.
    pub pointer: Option<Hex>,
}

impl SharedState for BattleState {
    type Request = BattleRequest;
}

impl BattleState {
    pub fn new(view: View) -> Self {
        Self {
            map_view: MapView::on_the_front(&view),
            view,
            layers: MapLayers::default(),
            selection: Selection::default(),
            options: SelectionOptions::default(),
            round: UnitRound::default(),
            digest: TurnDigest::default(),
            rewatch: None,
            preview: CursorPreview::default(),
            playback: Playback::default(),
            journal: Journal::default(),
            follow_ups: FollowUps::default(),
            advisor: Advisor::default(),
            estimator: AssaultEstimator::default(),
            message: None,
            online: None,
        }
    }

    pub fn cursor(&self) -> Hex {
        self.map_view.cursor
    }

    /// Whether the battle has ended, even if its campaign has not.
    pub fn is_decided(&self) -> bool {
        self.view.outcome.is_some() || self.view.is_between_battles()
    }

    pub fn is_my_move(&self) -> bool {
        self.view.active == self.view.side() && !self.is_decided() && !self.playback.has_pending()
    }

    /// Whether events are being played back, or the enemy has the move.
    pub fn is_watching(&self) -> bool {
        self.playback.has_pending() || (self.view.active != self.view.side() && !self.view.is_over())
    }

    pub fn selected_unit(&self) -> Option<&Unit> {
        self.selection.leader(&self.view)
    }

    pub fn selected_units(&self) -> Vec<&Unit> {
        self.selection.units(&self.view)
    }

    /// The selected unit, or else the one that Enter would select.
    pub fn selected_or_pointed_unit(&self) -> Option<&Unit> {
        match (self.selected_unit(), &self.preview.intent) {
            (None, Intent::Select(id)) => self.view.unit(*id),
            (selected, _) => selected,
        }
    }

    /// Selects a unit with the rest of its stack, and moves the cursor to it. A unit in reserve is to be placed.
    pub fn select(&mut self, unit: Option<UnitId>) {
        self.selection.clear();
        self.selection.unit = unit;
        match self.selected_unit().map(|unit| (unit.id, unit.position)) {
            Some((_, Position::OnMap(hex))) => self.map_view.cursor = hex,
            Some((id, Position::Reserve)) if self.is_my_move() => self.begin_placing(Placing::Reserve(id)),
            _ => self.selection.unit = None,
        }
        self.selection.extend_to_stack(&self.view);
        self.refresh_preview();
        self.frame_selection();
    }

    /// Has the camera show the selected unit's targets, and then as much of its reach as fits.
    fn frame_selection(&mut self) {
        let cursor = self.cursor();
        let tints = &self.preview.tints;
        let mut hexes: Vec<(Hex, Tint)> = tints.iter().map(|(&hex, &tint)| (hex, tint)).collect();
        hexes.stable_sort_by_key(|&(hex, tint)| (tint != Tint::Target, hex.distance(cursor)));
        if self.selection.unit.is_some() {
            self.map_view.camera.frame(hexes.into_iter().map(|(hex, _)| hex).collect());
        }
    }

    /// Must be called whenever the view changes.
    pub fn forget_what_follows_from_the_view(&mut self) {
        self.preview.supply.forget_network();
        self.options = SelectionOptions::default();
    }

    /// Gives the first of some orders that is legal, and queues the rest. If none is, the first is given and refused.
    pub fn give_all(&mut self, mut orders: Vec<Order>) -> BattleTransition {
        if orders.is_empty() {
            return Transition::stay();
        }
        let first_legal = orders.iter().position(|order| self.view.check(order).is_ok());
        let first = orders.remove(first_legal.unwrap_or(0));
        self.follow_ups.group_orders = if first_legal.is_some() { orders.into() } else { Default::default() };
        Transition::give(first)
    }

    /// Selects exactly these units.
    pub fn select_group(&mut self, units: Vec<UnitId>) {
        let first = units.first().copied();
        self.select(first);
        if self.selection.placing.is_none() && self.selection.unit.is_some() {
            self.selection.unit = first;
            self.selection.group = units;
        }
    }

    /// If nothing is selected, selects the unit under the cursor.
    pub fn select_pointed_unit(&mut self) {
        if self.selection.unit.is_none()
            && let Intent::Select(id) = self.preview.intent
        {
            self.select(Some(id));
        }
    }

    /// Starts choosing a hex for a unit, at the nearest one that will do.
    pub fn begin_placing(&mut self, placing: Placing) {
        self.selection.placing = Some(placing);
        self.refresh_preview();
        let cursor = self.cursor();
        let Some(site) = self.preview.sites.iter().copied().min_by_key(|site| site.distance(cursor)) else {
            self.selection.placing = None;
            self.warn("there is nowhere to place it: it needs a free hex by one of your own bases, clear of the enemy");
            return;
        };
        let is_on_map = self.selected_unit().is_some_and(|unit| unit.hex().is_some());
        let is_redeploying = self.view.phase == Phase::Deployment && is_on_map;
        if !is_redeploying {
            self.map_view.cursor = site;
        }
    }

    pub fn refresh_preview(&mut self) {
        // The selected unit may have been lost.
        self.selection.unit = self.selected_unit().map(|unit| unit.id);
        self.options.keep_if_for(self.selection.unit_ids(&self.view));
        let network = std::mem::take(&mut self.preview.supply.network);
        let outlook = std::mem::take(&mut self.preview.supply.outlook);
        self.preview = CursorPreview::of(self);
        self.preview.supply.network = network;
        self.preview.supply.outlook = outlook;
    }

    pub fn inform(&mut self, text: impl Into<String>) {
        self.message = Some(Row::new().text(text));
    }

    /// Shows a refusal. It also stops the advisor, and drops any attack that was to follow a move.
    pub fn warn(&mut self, text: impl ToString) {
        self.advisor.stop();
        self.follow_ups.attack = None;
        self.message = Some(Row::new().coloured(words::capitalised(&text.to_string()), theme::BAD));
    }

    /// Warns that an action needs a selected unit.
    pub fn ask_for_unit(&mut self, keymap: &Keymap) {
        self.warn(format!("select a unit first: Enter on it, or {}", keymap.key_name(Action::NextUnit)));
    }

    pub fn clear_message_and_marks(&mut self) {
        self.message = None;
        self.playback.marks = MapOverlay::default();
    }
}

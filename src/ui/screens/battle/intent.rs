//! What Enter would do, given the selection and the cursor.

use std::collections::BTreeMap;

use super::group::{self, GroupIntent};
use super::selection::{Placing, is_troops};
use super::selection_options::{ExpectedExchange, TargetOption, UnitOptions};
use super::state::BattleState;
use super::supply_overlay::SupplyOverlay;
use super::threats;
use crate::content::schema::Layer;
use crate::game::rules::classic::combat;
use crate::game::rules::classic::movement::MoveRoute;
use crate::game::rules::classic::{purchase, ships_in_port, standing_orders};
use crate::game::rules::command::{self, Lineup};
use crate::game::{Order, Phase, Refusal, StandingOrder, Unit, UnitId, View};
use crate::grid::Hex;

use crate::ui::kit::theme::{self, Tint};
use crate::ui::kit::widgets::next_in_cycle;
use crate::ui::map::MapNote;
use crate::ui::text::pages::odds::OddsPage;

#[derive(Default)]
pub enum Intent {
    #[default]
    Nothing,
    Select(UnitId),
    /// Open the orders menu, since the selected unit is under the cursor.
    Orders,
    Move(MoveRoute),
    Attack {
        order: Order,
        /// The move that must come first.
        route: Option<MoveRoute>,
        /// How many hexes the attack could be made from.
        approaches: usize,
        forecast: Box<OddsPage>,
    },
    /// Any other order, and its name.
    Give(Order, &'static str),
    Command(GroupIntent),
    Refused(Refusal),
}

impl Intent {
    /// The assault that Enter would plan.
    pub fn assault(&self) -> Option<&Lineup> {
        match self {
            Self::Command(GroupIntent::Assault(lineup)) => Some(lineup),
            _ => None,
        }
    }

    /// Shows the refusal, if the check failed.
    fn from_check<T>(check: Result<T, Refusal>) -> Self {
        match check {
            Ok(_) => Self::Nothing,
            Err(refusal) => Self::Refused(refusal),
        }
    }
}

/// All that follows from the selection and the cursor. It is worked out once for each key, not for each frame.
#[derive(Default)]
pub struct CursorPreview {
    pub intent: Intent,
    pub tints: BTreeMap<Hex, Tint>,
    /// The path of the move that Enter would make.
    pub route: Vec<Hex>,
    /// The enemies that the selected unit can attack, the best first.
    pub targets: Vec<UnitId>,
    /// What an attack on each of them should come to.
    pub exchanges: Vec<MapNote>,
    /// The rough chance of each assault that the selection could make.
    pub assault_chances: Vec<MapNote>,
    /// Where the unit that is being placed can go.
    pub sites: Vec<Hex>,
    pub supply: SupplyOverlay,
}

impl CursorPreview {
    pub fn of(state: &BattleState) -> Self {
        let view = &state.view;
        let mut preview = Self::default();
        if let Some(placing) = &state.selection.placing {
            preview.add_placing(view, placing, state.cursor());
        } else if state.is_my_move() {
            match state.selected_unit() {
                Some(unit) if view.phase == Phase::Battle => preview.add_selection(state, unit),
                _ => preview.add_unselected(view, state.cursor()),
            }
        }
        // Tracing supply is slow, and nobody reads the panel during playback.
        if state.layers.supply || !state.is_watching() {
            let is_moving = matches!(preview.intent, Intent::Move(_));
            preview.supply =
                SupplyOverlay::of(view, state.selected_unit(), state.cursor(), is_moving, state.layers.supply);
        }
        let layer = state.selected_unit().map_or(Layer::Surface, Unit::layer);
        if state.layers.threats {
            preview.add_threats(view, layer);
        }
        if layer == Layer::Air && state.selection.placing.is_none() && view.phase == Phase::Battle {
            preview.light_only_edge_of_flight(view);
        }
        preview
    }

    /// An aircraft often reaches every hex in view, and lighting them all would only hide the ground.
    fn light_only_edge_of_flight(&mut self, view: &View) {
        let is_beyond_reach = |hex: Hex| {
            !self.tints.contains_key(&hex)
                && view.scenario.map.size().contains(hex)
                && view.stack(hex, Layer::Air).next().is_none()
        };
        let is_on_edge = |hex: Hex| hex.neighbours().into_iter().any(is_beyond_reach);
        let lit = self.tints.iter().filter(|&(&hex, &tint)| tint != Tint::Reach || is_on_edge(hex));
        self.tints = lit.map(|(&hex, &tint)| (hex, tint)).collect();
    }

    pub fn tint(&mut self, hexes: impl IntoIterator<Item = Hex>, tint: Tint) {
        self.tints.extend(hexes.into_iter().map(|hex| (hex, tint)));
    }

    fn add_unselected(&mut self, view: &View, cursor: Hex) {
        if let Some(id) = next_own_unit(view, cursor, None) {
            self.intent = Intent::Select(id);
        }
        if view.phase == Phase::Deployment {
            self.tint(view.scenario.side(view.side()).deployment.iter().copied(), Tint::Reach);
        }
    }

    fn add_threats(&mut self, view: &View, layer: Layer) {
        // While a unit's range is shown, the player wants to know which of those hexes are safe.
        let is_range_shown = self.tints.values().any(|&tint| tint != Tint::Target);
        for (hex, count) in threats::against(view, layer) {
            let is_wanted = match self.tints.get(&hex) {
                Some(tint) => matches!(tint, Tint::Reach | Tint::Ride),
                None => !is_range_shown,
            };
            if is_wanted {
                self.tints.insert(hex, Tint::Threat(count));
            }
        }
    }

    fn add_placing(&mut self, view: &View, placing: &Placing, hex: Hex) {
        let (unit, order, verb) = match placing {
            Placing::Purchase { model, transport } => {
                let kind = view.scenario.catalog.unit_type(model.as_str());
                let unit = kind.and_then(|kind| purchase::new_unit(view, view.side(), kind));
                (unit, Order::Buy { model: model.clone(), hex, transport: transport.clone() }, "buy it and place it")
            }
            Placing::Reserve(id) => (view.unit(*id).cloned(), Order::Deploy { unit: *id, hex }, "deploy it"),
        };
        if let Some(unit) = unit {
            self.sites = purchase::sites(view, &unit);
            self.tint(self.sites.clone(), Tint::Reach);
        }
        self.intent = match view.check(&order) {
            Ok(()) => Intent::Give(order, verb),
            Err(refusal) => Intent::Refused(refusal),
        };
    }

    fn add_selection(&mut self, state: &BattleState, unit: &Unit) {
        if state.selected_units().len() > 1 && !command::is_on(&state.view) {
            group::preview_advance(self, state);
        } else if state.selected_units().len() > 1 {
            group::preview_march(self, state);
        } else {
            self.add_single_unit(state, unit);
        }
        group::preview_assaults(self, state);
    }

    fn add_single_unit(&mut self, state: &BattleState, unit: &Unit) {
        let view = &state.view;
        let cursor = state.cursor();
        let Some(hex) = unit.hex() else { return };

        let options = state.options.of_unit(view, unit);
        let UnitOptions { reach, beaches, targets } = options;
        for &to in reach.destinations() {
            let must_mount = reach.rides_to(to) && !unit.mounted;
            self.tints.insert(to, if must_mount { Tint::Ride } else { Tint::Reach });
        }
        self.tint(beaches.iter().copied(), Tint::Reach);

        let aimed = aimed_target(state, unit, options);
        for target in targets {
            let is_aimed_at = aimed.is_some_and(|aimed| aimed.enemy == target.enemy);
            let approach = if is_aimed_at { state.selection.approach % target.approaches.len() } else { 0 };
            self.targets.push(target.enemy);
            self.tints.insert(target.hex, Tint::Target);
            self.exchanges.push(exchange_note(target, target.approaches[approach].exchange()));
        }

        let picked_enemy = state.selection.target.and_then(|id| view.unit(id));
        self.intent = if let Some(target) = aimed {
            attack_intent(unit, target, state.selection.approach)
        } else if let Some(enemy) = picked_enemy {
            Intent::from_check(combat::check_attack(view, unit, enemy))
        } else if let Some(route) = reach.route(view, cursor) {
            Intent::Move(route)
        } else if beaches.contains(&cursor) {
            Intent::Give(Order::Land { unit: unit.id, hex: cursor }, "land")
        } else if let Some(other) = next_own_unit(view, cursor, Some(unit.id)) {
            Intent::Select(other)
        } else if cursor == hex {
            Intent::Orders
        } else {
            refused_intent(view, unit, cursor)
        };

        if let Intent::Move(route) | Intent::Attack { route: Some(route), .. } = &self.intent {
            self.route.push(hex);
            self.route.extend(&route.path);
        } else if let Some(StandingOrder::GoTo(goal)) = unit.standing_order {
            self.tint(standing_orders::itinerary(view, unit, goal).unwrap_or_default(), Tint::Path);
        }
    }
}

/// The target that was picked by key, or else one under the cursor.
fn aimed_target<'a>(state: &BattleState, unit: &Unit, options: &'a UnitOptions) -> Option<&'a TargetOption> {
    let view = &state.view;
    let cursor = state.cursor();
    let option_for = |id: UnitId| options.targets.iter().find(|target| target.enemy == id);
    if let Some(picked) = state.selection.target.filter(|&id| view.unit(id).is_some()) {
        return option_for(picked);
    }
    let mut enemies = view.units_at(cursor).filter(|enemy| {
        // Moving under an aircraft, or into a port with a ship in it, is far more common than attacking either.
        let can_share_hex = enemy.layer() == Layer::Air || ships_in_port::drives_out_ships(view, unit, cursor);
        !(can_share_hex && options.reach.contains(cursor))
    });
    enemies.find_map(|enemy| option_for(enemy.id))
}

/// The points that each side should lose, the enemy's first.
fn exchange_note(target: &TargetOption, exchange: ExpectedExchange) -> MapNote {
    let theirs = exchange.their_loss.round();
    let ours = exchange.our_loss.round();
    let background = if theirs > ours {
        theme::GOOD
    } else if theirs < ours {
        theme::BAD
    } else {
        theme::WHITE
    };
    MapNote { hex: target.hex, layer: target.layer, text: format!("{theirs}:{ours}"), background }
}

/// Why the unit can neither attack a hex nor move to it.
fn refused_intent(view: &View, unit: &Unit, hex: Hex) -> Intent {
    let mut enemy = view.opponent_at(hex, unit.layer(), unit);
    if enemy.is_none() && unit.moved {
        enemy = view.units_at(hex).next();
    }
    match enemy {
        Some(enemy) => Intent::from_check(combat::check_attack(view, unit, enemy)),
        None => Intent::from_check(view.check(&Order::Move { unit: unit.id, to: hex })),
    }
}

/// The player's unit on a hex that comes after `current`, going round the stack.
fn next_own_unit(view: &View, hex: Hex, current: Option<UnitId>) -> Option<UnitId> {
    let own: Vec<&Unit> = view.units_at(hex).filter(|unit| unit.side == view.side()).collect();
    // A stack's troops come before any store that shares their hex.
    if current.is_none()
        && let Some(troops) = own.iter().find(|unit| is_troops(view, unit))
    {
        return Some(troops.id);
    }
    let ids: Vec<UnitId> = own.iter().map(|unit| unit.id).collect();
    next_in_cycle(&ids, current, false).filter(|&id| Some(id) != current)
}

/// `approach` counts from the best hex to attack from, and goes round.
fn attack_intent(unit: &Unit, target: &TargetOption, approach: usize) -> Intent {
    let approaches = target.approaches.len();
    let chosen = &target.approaches[approach % approaches];
    let order = Order::Attack { unit: unit.id, hex: target.hex, air: target.layer == Layer::Air };
    Intent::Attack { order, route: chosen.route.clone(), approaches, forecast: Box::new(chosen.forecast.clone()) }
}

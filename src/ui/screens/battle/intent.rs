//! What Enter would do, given the selection and the cursor.

use std::collections::BTreeMap;

use super::{BattleScreen, Placing, threats};
use crate::content::schema::Layer;
use crate::game::rules::classic::movement::{MoveRoute, Reach};
use crate::game::rules::classic::{combat, purchase, ships_in_port, standing_orders};
use crate::game::{Order, Phase, Refusal, StandingOrder, Unit, UnitId, View};
use crate::grid::Hex;
use crate::ui::kit::theme::Tint;
use crate::ui::text::logistics::SupplyOverlay;
use crate::ui::text::pages::odds::OddsPage;

#[derive(Default)]
pub enum Intent {
    #[default]
    Nothing,
    Select(UnitId),
    /// The selected unit is under the cursor.
    Orders,
    Move(MoveRoute),
    /// `route` is the move that must come first, and one of so many `approaches`.
    Attack {
        order: Order,
        route: Option<MoveRoute>,
        approaches: usize,
        forecast: Box<OddsPage>,
    },
    /// Another order, and its name.
    Give(Order, &'static str),
    Command(super::group::GroupIntent),
    Refused(Refusal),
}

/// All that follows from the selection and the cursor. It is worked out once a key, not once a frame.
#[derive(Default)]
pub struct CursorPreview {
    pub intent: Intent,
    pub tints: BTreeMap<Hex, Tint>,
    /// Of the move that Enter would make.
    pub route: Vec<Hex>,
    /// The enemies that the selected unit can attack, now or after a move, the immediate ones first.
    pub targets: Vec<UnitId>,
    /// Where the unit being placed can go.
    pub sites: Vec<Hex>,
    pub supply: SupplyOverlay,
}

impl CursorPreview {
    pub fn of(battle: &BattleScreen) -> Self {
        let view = &battle.view;
        let cursor = battle.map_view.cursor;
        let mut focus = Self::default();
        if let Some(placing) = &battle.placing {
            focus.place(view, placing, cursor);
        } else if let Some(unit) = battle.selected_unit().filter(|_| battle.is_my_move() && view.phase == Phase::Battle)
        {
            if !focus.command_group(battle) {
                focus.command(battle, unit);
                focus.offer_assault(battle);
            }
        } else if battle.is_my_move() {
            focus.intent = next_own(view, cursor, None).map_or(Intent::Nothing, Intent::Select);
            let zone = view.scenario.side(view.side()).deployment.iter().filter(|_| view.phase == Phase::Deployment);
            focus.tints.extend(zone.map(|&hex| (hex, Tint::Reach)));
        }
        // The enemy's turn goes by a beat at a time, and nobody reads the panel then.
        if battle.show_supply || !battle.is_watching() {
            focus.supply = SupplyOverlay::of(
                view,
                battle.selected_unit(),
                cursor,
                matches!(focus.intent, Intent::Move(_)),
                battle.show_supply,
            );
        }
        if battle.show_threats {
            let layer = battle.selected_unit().map_or(Layer::Surface, Unit::layer);
            // With a unit's range on show, the question is which of those hexes are safe.
            let in_range_only = focus.tints.values().any(|&tint| tint != Tint::Target);
            for (hex, count) in threats::against(view, layer) {
                if focus.tints.get(&hex).map_or(!in_range_only, |tint| matches!(tint, Tint::Reach | Tint::Ride)) {
                    focus.tints.insert(hex, Tint::Threat(count));
                }
            }
        }
        focus
    }

    fn place(&mut self, view: &View, placing: &Placing, hex: Hex) {
        let (unit, order, verb) = match placing {
            Placing::Purchase { model, transport } => {
                let recruit = view
                    .scenario
                    .catalog
                    .unit_type(model.as_str())
                    .and_then(|kind| purchase::new_unit(view, view.side(), kind));
                (recruit, Order::Buy { model: model.clone(), hex, transport: transport.clone() }, "buy it and place it")
            }
            Placing::Reserve(id) => (view.unit(*id).cloned(), Order::Deploy { unit: *id, hex }, "deploy it"),
        };
        self.sites = unit.map(|unit| purchase::sites(view, &unit)).unwrap_or_default();
        self.tints.extend(self.sites.iter().map(|&site| (site, Tint::Reach)));
        self.intent = view.check(&order).map_or_else(Intent::Refused, |()| Intent::Give(order, verb));
    }

    fn command(&mut self, battle: &BattleScreen, unit: &Unit) {
        let view = &battle.view;
        let cursor = battle.map_view.cursor;
        let Some(hex) = unit.hex() else { return };
        let reach = Reach::of(view, unit);
        let gait = |to| if reach.rides_to(to) && !unit.mounted { Tint::Ride } else { Tint::Reach };
        self.tints.extend(reach.destinations().iter().map(|&to| (to, gait(to))));
        let landing = |to| Order::Land { unit: unit.id, hex: to };
        let beaches: Vec<Hex> = hex.within(1).filter(|&to| view.check(&landing(to)).is_ok()).collect();
        self.tints.extend(beaches.iter().map(|&to| (to, Tint::Reach)));

        let after_moves: Vec<Unit> =
            reach.destinations().iter().filter_map(|&to| reach.unit_after_move(view, to)).collect();
        for target in std::iter::once(unit).chain(&after_moves).flat_map(|attacker| combat::targets(view, attacker)) {
            if !self.targets.contains(&target.id) {
                self.targets.push(target.id);
                self.tints.extend(target.hex().map(|hex| (hex, Tint::Target)));
            }
        }

        // Driving under an aircraft, or into a port that a ship lies in, is far commoner than shooting at either,
        // which takes the target key.
        let meant = |enemy: &&Unit| {
            let gives_way = enemy.layer() == Layer::Air || ships_in_port::drives_out_ships(view, unit, cursor);
            self.targets.contains(&enemy.id) && !(gives_way && reach.contains(cursor))
        };
        let enemy = battle.aim.and_then(|id| view.unit(id)).or_else(|| view.units_at(cursor).find(meant));
        self.intent = if let Some(enemy) = enemy {
            attack(battle, unit, enemy, &reach, &after_moves)
        } else if let Some(route) = reach.route(view, cursor) {
            Intent::Move(route)
        } else if beaches.contains(&cursor) {
            Intent::Give(landing(cursor), "land")
        } else if let Some(other) = next_own(view, cursor, Some(unit.id)) {
            Intent::Select(other)
        } else if cursor == hex {
            Intent::Orders
        } else if let Some(enemy) =
            view.opponent_at(cursor, unit.layer(), unit).or(view.units_at(cursor).next().filter(|_| unit.moved))
        {
            combat::check_attack(view, unit, enemy).err().map_or(Intent::Nothing, Intent::Refused)
        } else {
            view.check(&Order::Move { unit: unit.id, to: cursor }).err().map_or(Intent::Nothing, Intent::Refused)
        };

        match (&self.intent, unit.standing_order) {
            (Intent::Move(route) | Intent::Attack { route: Some(route), .. }, _) => {
                self.route = std::iter::once(hex).chain(route.path.iter().copied()).collect()
            }
            (_, Some(StandingOrder::GoTo(goal))) => {
                let path = standing_orders::itinerary(view, unit, goal).unwrap_or_default();
                self.tints.extend(path.into_iter().map(|hex| (hex, Tint::Path)));
            }
            _ => {}
        }
    }
}

/// The player's unit on a hex that comes after `current`, going round the stack.
fn next_own(view: &View, hex: Hex, current: Option<UnitId>) -> Option<UnitId> {
    let own = || view.units_at(hex).filter(|unit| unit.side == view.side()).map(|unit| unit.id);
    // A stack's troops come before any store that shares their hex.
    let troops = view.units_at(hex).find(|unit| current.is_none() && super::group::is_troops(view, unit));
    let next = troops.map(|unit| unit.id).or(own().skip_while(|&id| Some(id) != current).nth(1));
    next.or(own().next()).filter(|&id| Some(id) != current)
}

fn attack(battle: &BattleScreen, unit: &Unit, enemy: &Unit, reach: &Reach, after_moves: &[Unit]) -> Intent {
    let view = &battle.view;
    let ways = std::iter::once(unit).chain(after_moves).filter_map(|attacker| {
        let route = attacker.hex().and_then(|from| reach.route(view, from));
        Some((combat::AttackForecast::of(view, attacker, enemy).ok()?, route))
    });
    let mut ways: Vec<(combat::AttackForecast, Option<MoveRoute>)> = ways.collect();
    // Staying put comes first, as it keeps the unit's move and its trenches. A risk of ambush comes last.
    ways.sort_by_key(|(forecast, route)| {
        let engagement = forecast.likeliest();
        let modifier = |fire: &Option<combat::Fire>| fire.as_ref().map_or(-99, |fire| fire.modifier);
        let edge = modifier(&engagement.ordinary.attack) - modifier(&engagement.ordinary.reply);
        let cover = route.as_ref().and_then(|route| route.path.last()).map_or(0, |&hex| view.terrain(hex).entrenchment);
        (
            route.is_some(),
            route.as_ref().is_some_and(|route| route.remembered_enemy.is_some()),
            -edge,
            engagement.support.len(),
            std::cmp::Reverse(cover),
            route.as_ref().map(|route| route.points),
        )
    });
    let approaches = ways.len();
    let (Some(hex), Some((forecast, route))) = (enemy.hex(), ways.into_iter().nth(battle.approach % approaches.max(1)))
    else {
        return combat::check_attack(view, unit, enemy).err().map_or(Intent::Nothing, Intent::Refused);
    };
    let order = Order::Attack { unit: unit.id, hex, air: enemy.layer() == Layer::Air };
    Intent::Attack { order, route, approaches, forecast: Box::new(OddsPage::new(forecast)) }
}

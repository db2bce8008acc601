//! Where the selected units can go and what they can attack. It is worked out once, and kept while the cursor moves.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::command::{available_units, battle_involving};
use crate::content::schema::Layer;
use crate::game::rules::classic::combat::{self, AttackForecast, Odds};
use crate::game::rules::classic::movement::{MoveRoute, Reach};
use crate::game::rules::command::{self, Lineup};
use crate::game::{Order, Unit, UnitId, View};
use crate::grid::Hex;
use crate::sort::StableSort;
use crate::ui::text::command::unit_members;
use crate::ui::text::pages::odds::OddsPage;

/// The trials behind the rough chance that the map shows for an assault.
const ROUGH_TRIALS: u32 = 10;

#[derive(Default)]
pub struct SelectionOptions {
    units: Vec<UnitId>,
    single: OnceCell<UnitOptions>,
    assaults: OnceCell<Vec<AssaultOption>>,
}

pub struct UnitOptions {
    pub reach: Reach,
    /// Where it could land from its transport.
    pub beaches: Vec<Hex>,
    /// The best first.
    pub targets: Vec<TargetOption>,
}

pub struct TargetOption {
    pub enemy: UnitId,
    pub hex: Hex,
    pub layer: Layer,
    /// The best first. There is at least one.
    pub approaches: Vec<AttackApproach>,
}

/// One way to attack: from where the unit stands, or after a move.
pub struct AttackApproach {
    pub forecast: OddsPage,
    pub route: Option<MoveRoute>,
    exchange: OnceCell<ExpectedExchange>,
}

/// What an attack comes to on average.
#[derive(Clone, Copy, Default)]
pub struct ExpectedExchange {
    /// In strength points.
    pub their_loss: f64,
    pub our_loss: f64,
    chance_of_kill: f64,
}

pub struct AssaultOption {
    pub enemy: UnitId,
    pub hex: Hex,
    pub lineup: Lineup,
    pub rough_chance: f64,
}

impl SelectionOptions {
    /// Starts again if other units are selected now.
    pub fn keep_if_for(&mut self, units: Vec<UnitId>) {
        if self.units != units {
            *self = Self { units, ..Self::default() };
        }
    }

    pub fn of_unit(&self, view: &View, unit: &Unit) -> &UnitOptions {
        self.single.get_or_init(|| UnitOptions::of(view, unit))
    }

    /// The assaults that these units could make together, the likeliest to win first.
    pub fn assaults(&self, view: &View, units: &[&Unit]) -> &[AssaultOption] {
        self.assaults.get_or_init(|| assault_options(view, units))
    }
}

impl UnitOptions {
    fn of(view: &View, unit: &Unit) -> Self {
        let reach = Reach::of(view, unit);
        let around = unit.hex().into_iter().flat_map(|hex| hex.within(1));
        let beaches = around.filter(|&hex| view.check(&Order::Land { unit: unit.id, hex }).is_ok()).collect();

        let mut targets = Vec::new();
        add_targets(&mut targets, view, unit, &reach);
        let range = combat::reach(unit, Layer::Surface).max(combat::reach(unit, Layer::Air));
        let has_enemy_near =
            |hex: Hex| hex.within(range).any(|near| view.units_at(near).any(|other| other.side != unit.side));
        for &hex in reach.destinations().iter().filter(|&&hex| has_enemy_near(hex)) {
            if let Some(moved) = reach.unit_after_move(view, hex) {
                add_targets(&mut targets, view, &moved, &reach);
            }
        }
        for target in &mut targets {
            target.approaches.stable_sort_by_key(|approach| approach.rank(view));
        }
        targets.stable_sort_by_key(|target| Reverse(target.merit()));
        Self { reach, beaches, targets }
    }
}

/// Adds the attacks that a unit could make from where `attacker` is.
fn add_targets(targets: &mut Vec<TargetOption>, view: &View, attacker: &Unit, reach: &Reach) {
    for enemy in combat::targets(view, attacker) {
        let (Ok(forecast), Some(hex)) = (AttackForecast::of(view, attacker, enemy), enemy.hex()) else { continue };
        let route = attacker.hex().and_then(|from| reach.route(view, from));
        let approach = AttackApproach { forecast: OddsPage::new(forecast), route, exchange: OnceCell::new() };
        match targets.iter_mut().find(|target| target.enemy == enemy.id) {
            Some(target) => target.approaches.push(approach),
            None => {
                targets.push(TargetOption { enemy: enemy.id, hex, layer: enemy.layer(), approaches: vec![approach] })
            }
        }
    }
}

impl TargetOption {
    /// The points that the enemy should lose less the attacker's, in hundredths, with a bonus for finishing it off.
    fn merit(&self) -> i32 {
        const POINTS_FOR_A_KILL: f64 = 2.0;
        let exchange = self.approaches[0].exchange();
        (100.0 * (exchange.their_loss - exchange.our_loss + POINTS_FOR_A_KILL * exchange.chance_of_kill)) as i32
    }
}

impl AttackApproach {
    /// It is from the fire alone. A ship's risk of flooding takes far longer to work out, and changes no loss.
    pub fn exchange(&self) -> ExpectedExchange {
        *self.exchange.get_or_init(|| {
            let mut exchange = ExpectedExchange::default();
            for case in self.forecast.attack.cases() {
                let odds = case.engagement.odds();
                exchange.their_loss += case.chance * Odds::mean(&odds.defender_losses);
                exchange.our_loss += case.chance * Odds::mean(&odds.attacker_losses);
                exchange.chance_of_kill += case.chance * (odds.defender_destroyed + odds.surrender);
            }
            exchange
        })
    }

    /// Lower is better. Staying put comes first, since it keeps the unit's move and its entrenchment. A risk of ambush
    /// comes last.
    fn rank(&self, view: &View) -> impl Ord + use<> {
        let engagement = self.forecast.attack.likeliest();
        let modifier = |fire: &Option<combat::Fire>| fire.as_ref().map_or(-99, |fire| fire.modifier);
        let advantage = modifier(&engagement.ordinary.attack) - modifier(&engagement.ordinary.reply);
        let route = self.route.as_ref();
        let risks_ambush = route.is_some_and(|route| route.remembered_enemy.is_some());
        let cover = route.and_then(|route| route.path.last()).map_or(0, |&hex| view.terrain(hex).entrenchment);
        let cost = route.map(|route| route.points);
        (route.is_some(), risks_ambush, Reverse(advantage), engagement.support.len(), Reverse(cover), cost)
    }
}

fn assault_options(view: &View, units: &[&Unit]) -> Vec<AssaultOption> {
    let mut options = Vec::new();
    if !command::is_on(view) || (!command::is_strategic(view) && units.len() < 2) {
        return options;
    }
    let adjacent: BTreeSet<Hex> = units.iter().filter_map(|unit| unit.hex()).flat_map(Hex::neighbours).collect();
    for hex in adjacent {
        let Some(enemy) = view.enemy_troops_at(hex, view.side()) else { continue };
        let battle_hex = battle_involving(view, hex).unwrap_or(hex);
        let able = available_units(view, battle_hex).into_iter().filter(|unit| units.contains(unit));
        let Ok(lineup) = Lineup::ordered(view, &unit_members(able.map(|unit| unit.id)), battle_hex) else { continue };
        let rough_chance = lineup.estimate(view, ROUGH_TRIALS).win_chance();
        options.push(AssaultOption { enemy: enemy.id, hex, lineup, rough_chance });
    }
    options.stable_sort_by_key(|option| Reverse((option.rough_chance * 100.0) as u32));
    options
}

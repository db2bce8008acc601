//! The facts that are read from the view once for each order.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::distances::DistanceCache;
use super::intentions::{Intentions, NO_INTENTIONS};
use super::role::{TacticalRole, speed};
use super::weights::{self, StanceWeights};
use crate::ai::analysis::scope::Scope;
use crate::ai::analysis::supply::{NetworkSource, is_hub};
use crate::content::schema::{Class, Domain, Layer, Stance, TestDef, Trait, VictoryDef};
use crate::game::rules::logistics::SupplyNetwork;
use crate::game::rules::scenario_events::{ObjectiveStatus, conditions};
use crate::game::rules::victory;
use crate::game::{Order, Side, Unit, UnitId, View};
use crate::grid::Hex;

pub struct BattleOverview<'a> {
    pub view: &'a View,
    pub distances: &'a DistanceCache,
    pub side: Side,
    pub stance: Stance,
    pub stance_weights: &'static StanceWeights,
    /// The side's own units, on the map or not.
    pub army: Vec<&'a Unit>,
    /// The enemies in sight.
    pub enemies: Vec<(&'a Unit, Hex)>,
    pub supply: &'a dyn NetworkSource,
    pub intentions: &'a Intentions,
    /// The hexes where the side's troops are encircled.
    pub pockets: OnceCell<Vec<Hex>>,
    victory_units: OnceCell<BTreeSet<UnitId>>,
    listed_places: OnceCell<Vec<Hex>>,
    /// The units that may be given orders. `None` allows all of them.
    scope: Option<&'a Scope>,
}

impl<'a> BattleOverview<'a> {
    pub fn new(view: &'a View, distances: &'a DistanceCache, lazy_network: &'a dyn NetworkSource) -> Self {
        let side = view.side();
        let mut army = Vec::new();
        let mut enemies = Vec::new();
        for unit in view.units() {
            if unit.side == side {
                army.push(unit);
            } else {
                enemies.extend(unit.hex().map(|hex| (unit, hex)));
            }
        }
        let stance = view.scenario.side(side).stance;

        Self {
            view,
            distances,
            side,
            stance,
            stance_weights: StanceWeights::of(stance),
            army,
            enemies,
            supply: lazy_network,
            intentions: &NO_INTENTIONS,
            pockets: OnceCell::new(),
            victory_units: OnceCell::new(),
            listed_places: OnceCell::new(),
            scope: None,
        }
    }

    pub fn limited_to(self, scope: &'a Scope) -> Self {
        Self { scope: Some(scope), ..self }
    }

    pub fn following(self, intentions: &'a Intentions) -> Self {
        Self { intentions, ..self }
    }

    /// Whether the unit may be given an order, alone or as one of a group.
    pub fn may_order(&self, unit: &Unit) -> bool {
        self.scope.is_none_or(|scope| scope.covers(unit))
    }

    /// Whether the unit may be given orders, and the scenario has no goal for it.
    pub fn is_free_to_plan(&self, unit: &Unit) -> bool {
        self.may_order(unit) && self.view.computer_orders(unit.id).is_none()
    }

    /// The order, unless the rules would refuse it.
    pub fn if_legal(&self, order: impl Into<Order>) -> Option<Order> {
        let order = order.into();
        self.view.check(&order).is_ok().then_some(order)
    }

    pub fn network(&self) -> &'a SupplyNetwork<'a> {
        self.supply.network()
    }

    /// The side's land units that are on the map.
    pub fn troops(&self) -> impl Iterator<Item = (&'a Unit, Hex)> + Clone {
        self.army.iter().filter(|unit| unit.domain() == Domain::Land).filter_map(|&unit| Some((unit, unit.hex()?)))
    }

    /// The enemy's land units that are in sight.
    pub fn enemy_troops(&self) -> impl Iterator<Item = (&'a Unit, Hex)> + Clone {
        self.enemies.iter().copied().filter(|(enemy, _)| enemy.domain() == Domain::Land)
    }

    /// Whether a unit of this type would ever start a fight with the target.
    pub fn would_attack(&self, unit: &Unit, target: &Unit) -> bool {
        let rules = self.view.rules();
        let can_reach = match (unit.kind.class, target.class()) {
            (_, Class::Submarine) => {
                rules.class(unit.kind.class).hunts_submarines || unit.kind.has(Trait::HuntsSubmarines)
            }
            (Class::Submarine, _) => target.domain() == Domain::Sea,
            _ => true,
        };
        let target_kind = target.stats().target;
        can_reach
            && !self.spares(target)
            && unit.kind.attack.against(target_kind) > 0
            && !unit.kind.only_returns_fire(rules, target_kind)
    }

    /// Whether it is one of the enemy's headquarters or stores, and the player has been told to leave those alone.
    pub fn spares(&self, target: &Unit) -> bool {
        !self.intentions.uses.raids && target.side != self.side && target.kind.class.is_staff()
    }

    /// Whether the unit stands on an objective that its side does not own, as it may after a retreat. To capture the
    /// place it must leave and enter again.
    pub fn stands_on_untaken(&self, unit: &Unit, hex: Hex) -> bool {
        let is_there = self.view.unit(unit.id).is_some_and(|unit| unit.hex() == Some(hex));
        is_there && self.view.owner(hex) != Some(self.side) && self.is_objective(hex)
    }

    /// The conditions by which a side wins.
    pub fn victory_terms_of(&self, side: Side) -> impl Iterator<Item = &'a VictoryDef> {
        let scenario = &self.view.scenario;
        scenario
            .victory
            .iter()
            .filter(move |terms| terms.side.as_ref().and_then(|id| scenario.side_named(id)) == Some(side))
    }

    pub fn prestige(&self) -> u32 {
        self.view.sides[self.side].prestige.0
    }

    /// The units of both sides that a victory condition or a bonus objective refers to. Only their ids are public.
    pub fn victory_units(&self) -> &BTreeSet<UnitId> {
        self.victory_units.get_or_init(|| {
            let mut units = BTreeSet::new();
            for condition in &self.view.scenario.victory {
                let Some(side_id) = &condition.side else { continue };
                let Some(side) = self.view.scenario.side_named(side_id) else { continue };
                let tags = [
                    (side.enemy(), condition.destroy.as_ref().map(|test| &test.tag)),
                    (side.enemy(), condition.damage.as_ref().map(|test| &test.tag)),
                    (side, condition.preserve.as_ref().map(|test| &test.tag)),
                    (side, condition.exit.as_ref().map(|test| &test.tag)),
                ];
                for (owner, tag) in tags {
                    if let Some(tag) = tag {
                        units.extend(victory::tagged_units(self.view, owner, tag));
                    }
                }
            }
            for tag in self.wanted_tests().filter_map(|test| test.lost.as_ref()?.tag.as_ref()) {
                units.extend(self.view.scenario.group(tag).iter().map(|&index| UnitId(index as u32 + 1)));
            }
            units
        })
    }

    /// What a unit is worth at full strength, in prestige.
    pub fn worth(&self, unit: &Unit) -> f64 {
        let mut worth = f64::from(unit.kind.cost) + weights::PRESENCE;
        if is_hub(self.view, unit) {
            worth *= weights::HUB;
        }
        if self.victory_units().contains(&unit.id) {
            worth *= weights::VICTORY_UNIT;
        }
        worth
    }

    /// Whether victory or a bonus objective depends on who holds this hex.
    pub fn is_objective(&self, hex: Hex) -> bool {
        self.view.places.get(&hex).is_some_and(|place| place.objective || self.listed_places().contains(&hex))
    }

    /// The scenario's objectives, and then the other places that are to be held.
    pub fn objectives(&self) -> impl Iterator<Item = Hex> {
        let listed = self.listed_places().iter().copied();
        let lesser = listed.filter(|hex| self.view.places.get(hex).is_some_and(|place| !place.objective));
        self.view.objectives().map(|(hex, _)| hex).chain(lesser)
    }

    /// The places that a victory condition or one of the side's open bonus objectives says to hold.
    fn listed_places(&self) -> &[Hex] {
        self.listed_places.get_or_init(|| {
            let view = self.view;
            let mut places: Vec<Hex> = view.scenario.victory.iter().flat_map(|terms| &terms.hold).copied().collect();
            for test in self.wanted_tests() {
                places.extend(conditions::places_to_hold(view, test));
                places.extend(test.captured.iter().map(|captured| captured.place));
            }
            places
        })
    }

    /// The tests of the victory conditions, and of the side's open bonus objectives.
    fn wanted_tests(&self) -> impl Iterator<Item = &'a TestDef> {
        let view = self.view;
        let victory = view.scenario.victory.iter().filter_map(|terms| terms.when.as_ref());
        let open = view.bonus_objectives(self.side).filter(|&(.., status)| status == ObjectiveStatus::Open);
        victory.chain(open.filter_map(|(_, def, _)| def.when.as_ref())).flat_map(TestDef::with_nested)
    }

    /// Whether an enemy unit that could capture the hex is in sight near it.
    pub fn is_threatened(&self, hex: Hex) -> bool {
        hex.within(weights::THREAT_DISTANCE).any(|near| {
            let Some(enemy) = self.view.enemy_at(near, Layer::Surface, self.side) else { return false };
            // An attacker cannot spare a garrison against every enemy in the area, only against one that is about to
            // come.
            let imminent = near.distance(hex) <= speed(enemy).into() && enemy.entrenchment.level < weights::DUG_IN;
            self.view.rules().class(enemy.kind.class).captures
                && (imminent || self.is_holding() || near.distance(hex) <= 2)
        })
    }

    /// Whether keeping objectives matters as much as taking them. It always does in defence, and in attack it does in
    /// the last turns.
    pub fn is_holding(&self) -> bool {
        self.stance == Stance::Defend || self.view.turn.after(weights::LAST_TURNS).0 > self.view.last_turn
    }

    /// The side's land units on a hex, other than `unit`. Ships are left out, since they cannot hold ground.
    pub fn friends_on(&self, hex: Hex, unit: &Unit) -> impl Iterator<Item = &'a Unit> {
        let side = self.side;
        let id = unit.id;
        self.view
            .stack(hex, Layer::Surface)
            .filter(move |other| other.side == side && other.id != id && other.domain() == Domain::Land)
    }

    /// Whether a friendly unit of the line or a fort, other than `unit`, is on the hex.
    pub fn has_line_on(&self, hex: Hex, unit: &Unit) -> bool {
        self.friends_on(hex, unit)
            .any(|friend| TacticalRole::of(friend).is_line() || TacticalRole::of(friend) == TacticalRole::Fort)
    }
}

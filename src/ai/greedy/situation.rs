//! What is read from the view once for each order.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::role::{Role, pace};
use super::supply::{self, Traced};
use super::weights::{self, Temper};
use crate::ai::Charge;
use crate::ai::atlas::Atlas;
use crate::content::schema::{Domain, Layer, Stance};
use crate::game::{Side, Unit, UnitId, View, victory};
use crate::grid::Hex;

pub struct Situation<'a> {
    pub view: &'a View,
    pub atlas: &'a Atlas,
    pub side: Side,
    pub stance: Stance,
    pub temper: &'static Temper,
    /// Its own units, on the map or not.
    pub army: Vec<&'a Unit>,
    /// The enemies in sight.
    pub enemies: Vec<(&'a Unit, Hex)>,
    pub survey: &'a dyn Traced,
    /// Where its troops are shut in.
    pub pockets: OnceCell<Vec<Hex>>,
    named: OnceCell<BTreeSet<UnitId>>,
    /// What the general has been handed. Without one, every unit may be given orders.
    charge: Option<&'a Charge>,
}

impl<'a> Situation<'a> {
    pub fn new(view: &'a View, atlas: &'a Atlas, survey: &'a dyn Traced) -> Self {
        let (side, mut army, mut enemies) = (view.side(), Vec::new(), Vec::new());
        for unit in view.units() {
            if unit.side == side {
                army.push(unit);
            } else {
                enemies.extend(unit.hex().map(|hex| (unit, hex)));
            }
        }
        let stance = view.scenario.side(side).stance;
        let (pockets, named) = Default::default();
        Self {
            view,
            atlas,
            side,
            stance,
            temper: Temper::of(stance),
            army,
            enemies,
            survey,
            pockets,
            named,
            charge: None,
        }
    }

    pub fn limited_to(self, charge: &'a Charge) -> Self {
        Self { charge: Some(charge), ..self }
    }

    /// Whether the unit may be given an order, alone or as one of a group.
    pub fn may_order(&self, unit: &Unit) -> bool {
        self.charge.is_none_or(|charge| charge.covers(unit))
    }

    /// Whether the unit stands on an objective that its side does not own, as after a retreat. To take the place it
    /// must leave and enter again.
    pub fn stands_on_untaken(&self, unit: &Unit, hex: Hex) -> bool {
        let is_there = self.view.unit(unit.id).is_some_and(|unit| unit.hex() == Some(hex));
        is_there && self.view.owner(hex) != Some(self.side) && self.is_objective(hex)
    }

    pub fn purse(&self) -> u32 {
        self.view.sides[self.side].prestige.0
    }

    /// The units of both sides on whose fate the victory terms turn. Only their numbers are public.
    pub fn named(&self) -> &BTreeSet<UnitId> {
        self.named.get_or_init(|| {
            let mut named = BTreeSet::new();
            for terms in &self.view.scenario.victory {
                let Some(side) = terms.side.as_ref().and_then(|id| self.view.scenario.side_named(id)) else { continue };
                let tags = [
                    (side.enemy(), terms.destroy.as_ref().map(|test| &test.tag)),
                    (side.enemy(), terms.damage.as_ref().map(|test| &test.tag)),
                    (side, terms.preserve.as_ref().map(|test| &test.tag)),
                    (side, terms.exit.as_ref().map(|test| &test.tag)),
                ];
                for (side, tag) in tags {
                    named.extend(tag.into_iter().flat_map(|tag| victory::tagged(self.view, side, tag)));
                }
            }
            named
        })
    }

    /// What a unit is worth at full strength.
    pub fn worth(&self, unit: &Unit) -> f64 {
        let price = f64::from(unit.kind.cost) + weights::PRESENCE;
        let price = if supply::is_hub(self.view, unit) { price * weights::HUB } else { price };
        if self.named().contains(&unit.id) { price * weights::NAMED } else { price }
    }

    /// Whether the victory terms turn on who holds this hex.
    pub fn is_objective(&self, hex: Hex) -> bool {
        let listed = || self.view.scenario.victory.iter().any(|terms| terms.hold.contains(&hex));
        self.view.places.get(&hex).is_some_and(|place| place.objective || listed())
    }

    pub fn objectives(&self) -> impl Iterator<Item = Hex> {
        let listed = self.view.scenario.victory.iter().flat_map(|terms| &terms.hold).copied();
        let lesser = listed.filter(|hex| self.view.places.get(hex).is_some_and(|place| !place.objective));
        self.view.objectives().map(|(hex, _)| hex).chain(lesser)
    }

    /// Whether enemy troops that could take a hex are in sight near it.
    pub fn is_threatened(&self, hex: Hex) -> bool {
        hex.within(weights::ALARM).any(|near| {
            let Some(enemy) = self.view.enemy_at(near, Layer::Surface, self.side) else { return false };
            // An attacker cannot spare a garrison for every enemy that is merely about.
            let imminent = near.distance(hex) <= pace(enemy).into() && enemy.entrenchment.level < weights::DUG_IN;
            self.view.rules().class(enemy.kind.class).captures
                && (imminent || self.is_holding() || near.distance(hex) <= 2)
        })
    }

    /// Whether keeping objectives matters as much as taking them: always in defence, and near the end in attack.
    pub fn is_holding(&self) -> bool {
        self.stance == Stance::Defend || self.view.turn.after(weights::LAST_TURNS).0 > self.view.scenario.turns
    }

    /// Its own land units on a hex, other than `unit`. Ships are left out, since they hold no ground.
    pub fn friends_on(&self, hex: Hex, unit: &Unit) -> impl Iterator<Item = &'a Unit> {
        let (side, id) = (self.side, unit.id);
        self.view
            .stack(hex, Layer::Surface)
            .filter(move |other| other.side == side && other.id != id && other.domain() == Domain::Land)
    }

    pub fn has_line_on(&self, hex: Hex, unit: &Unit) -> bool {
        self.friends_on(hex, unit).any(|friend| Role::of(friend).is_line() || Role::of(friend) == Role::Fort)
    }
}

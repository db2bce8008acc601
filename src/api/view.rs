//! What a side knows: its view, and the units, places and possible attacks in it.

use std::fmt;

use super::{Hex, Order, Phase, Refusal, Side, UnitId};
use crate::content::schema::Layer;
use crate::game::rules::classic::combat::{self, AttackForecast};
use crate::game::rules::classic::movement::Reach;
use crate::player::Player;
use crate::{game, grid, json};

/// One side's knowledge of a game: its own army, the map, and the enemies that it has in sight.
///
/// Nothing that the fog hides can be learnt from it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) inner: &'a game::View,
    pub(super) players: [Player; 2],
}

impl<'a> View<'a> {
    /// Whose view it is.
    pub fn side(&self) -> Side {
        Side::of(self.inner.side())
    }

    /// Whether this side gives the next order.
    pub fn is_my_move(&self) -> bool {
        self.inner.active == self.inner.side() && !self.inner.is_over()
    }

    /// What the game is waiting for.
    pub fn phase(&self) -> Phase {
        Phase::of(self.inner)
    }

    /// Counted from 1 in each battle. Each side moves once in a turn.
    pub fn turn(&self) -> u32 {
        self.inner.turn.0.into()
    }

    /// The number of the battle's last turn.
    pub fn turns(&self) -> u32 {
        self.inner.last_turn.into()
    }

    /// The prestige that this side has to spend.
    pub fn prestige(&self) -> u32 {
        self.inner.sides[self.inner.side()].prestige.0
    }

    /// The map's columns and rows.
    pub fn size(&self) -> (i16, i16) {
        (self.inner.size().width as i16, self.inner.size().height as i16)
    }

    /// The id of a hex's terrain, such as `forest`. `None` off the map.
    pub fn terrain(&self, hex: Hex) -> Option<&'a str> {
        self.inner.size().contains(hex.0).then(|| self.inner.terrain(hex.0).id.as_str())
    }

    /// Whether this side has a hex in sight.
    pub fn sees(&self, hex: Hex) -> bool {
        self.inner.sees(hex.0)
    }

    /// The cities, ports, airfields and other hexes that can be owned.
    pub fn places(&self) -> Vec<Place<'a>> {
        self.inner.places.iter().map(|(&hex, inner)| Place { hex, inner }).collect()
    }

    /// This side's units, on the map or not, and the enemy's that are in sight, in order of id.
    pub fn units(&self) -> Vec<Unit<'a>> {
        self.inner.units().map(|inner| Unit { view: self.inner, inner }).collect()
    }

    /// One of [`units`](Self::units).
    pub fn unit(&self, id: UnitId) -> Option<Unit<'a>> {
        self.inner.unit(game::UnitId(id.0)).map(|inner| Unit { view: self.inner, inner })
    }

    /// Whether an order would be accepted now. Something hidden may still make it fail, as in an ambush.
    pub fn check(&self, order: &Order) -> Result<(), Refusal> {
        self.inner.check(&order.0).map_err(Refusal::new)
    }

    fn own_unit_to_order(&self, id: UnitId) -> Option<&'a game::Unit> {
        let unit = self.unit(id).filter(|unit| unit.side() == self.side() && self.is_my_move());
        unit.map(|unit| unit.inner)
    }

    /// Every hex that a unit can be ordered to move to now.
    pub fn moves(&self, unit: UnitId) -> Vec<Hex> {
        let Some(reach) = self.own_unit_to_order(unit).map(|unit| Reach::of(self.inner, unit)) else {
            return Vec::new();
        };
        let hexes = reach.destinations().iter().map(|&hex| Hex(hex));
        hexes.filter(|&hex| self.check(&Order::move_to(unit, hex)).is_ok()).collect()
    }

    /// Every attack that a unit can make now, from where it stands.
    pub fn attacks(&self, unit: UnitId) -> Vec<Attack<'a>> {
        let (view, Some(attacker)) = (self.inner, self.own_unit_to_order(unit)) else { return Vec::new() };
        let attack = |target: &'a game::Unit| {
            let order =
                game::Order::Attack { unit: attacker.id, hex: target.hex()?, air: target.layer() == Layer::Air };
            view.check(&order).ok()?;
            let forecast = AttackForecast::of(view, attacker, target).ok()?;
            Some(Attack { order: Order(order), target: Unit { view, inner: target }, forecast })
        };
        combat::targets(view, attacker).filter_map(attack).collect()
    }

    /// All that this side knows, with the keys of `salient show --json`. What it cannot know is left out or null.
    pub fn to_json(&self) -> String {
        json::known_position(self.inner, self.players).to_string()
    }
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("View").field("side", &self.side()).field("turn", &self.turn()).finish_non_exhaustive()
    }
}

/// A unit, as far as a side knows it.
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    view: &'a game::View,
    inner: &'a game::Unit,
}

impl<'a> Unit<'a> {
    /// Its number in orders.
    pub fn id(&self) -> UnitId {
        UnitId(self.inner.id.0)
    }

    /// Whose it is.
    pub fn side(&self) -> Side {
        Side::of(self.inner.side)
    }

    /// Its own name if that is known, or else its type's.
    pub fn name(&self) -> &'a str {
        self.inner.title()
    }

    /// The id of its type, as in `salient list units`.
    pub fn type_id(&self) -> &'a str {
        self.inner.kind.id.as_str()
    }

    /// The id of its type's class, such as `anti_tank`.
    pub fn class(&self) -> &'a str {
        self.inner.kind.class.into()
    }

    /// `None` in reserve, aboard a ship, or yet to arrive.
    pub fn hex(&self) -> Option<Hex> {
        self.inner.hex().map(Hex)
    }

    /// In points, of which a full unit has 10.
    pub fn strength(&self) -> u32 {
        self.inner.strength_points().into()
    }

    /// Its experience, in stars.
    pub fn stars(&self) -> u32 {
        self.inner.stars(self.view.rules()).into()
    }

    /// Its level of entrenchment.
    pub fn entrenchment(&self) -> u32 {
        self.inner.entrenchment.level.into()
    }

    /// Its fuel. `None` for an enemy.
    pub fn fuel(&self) -> Option<u32> {
        self.view.knows(self.inner.side).then(|| self.inner.stocks.fuel.into())
    }

    /// Its ammunition. `None` for an enemy.
    pub fn ammo(&self) -> Option<u32> {
        self.view.knows(self.inner.side).then(|| self.inner.stocks.ammo.into())
    }
}

impl fmt::Debug for Unit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Unit").field("id", &self.id()).field("name", &self.name()).finish_non_exhaustive()
    }
}

/// A hex that can be owned. Both sides always know who owns it.
#[derive(Clone, Copy, Debug)]
pub struct Place<'a> {
    hex: grid::Hex,
    inner: &'a game::Place,
}

impl<'a> Place<'a> {
    /// Where it is.
    pub fn hex(&self) -> Hex {
        Hex(self.hex)
    }

    /// Its own name, or else its terrain's.
    pub fn name(&self) -> &'a str {
        &self.inner.name
    }

    /// `None` if it is nobody's.
    pub fn owner(&self) -> Option<Side> {
        self.inner.side().map(Side::of)
    }

    /// Whether it counts towards victory.
    pub fn is_objective(&self) -> bool {
        self.inner.objective
    }
}

/// An attack that the rules allow.
pub struct Attack<'a> {
    order: Order,
    target: Unit<'a>,
    forecast: AttackForecast,
}

impl<'a> Attack<'a> {
    /// The order that makes it.
    pub fn order(&self) -> Order {
        self.order.clone()
    }

    /// The unit that would defend. Against a stack the target is drawn by strength, and this is the likeliest.
    pub fn target(&self) -> Unit<'a> {
        self.target
    }

    /// Computes the odds. They are exact, and cover every unit that could be hit, but leave out units that are not in
    /// sight.
    pub fn odds(&self) -> Odds {
        Odds(self.forecast.odds())
    }
}

impl fmt::Debug for Attack<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Attack").field(&self.order).finish()
    }
}

/// The chances of an attack, each from 0 to 1.
#[derive(Clone, Debug)]
pub struct Odds(combat::Odds);

impl Odds {
    /// The chance that the attacker loses 0, 1, 2... strength points to fire. The last is all of them.
    pub fn attacker_losses(&self) -> &[f64] {
        &self.0.attacker_losses
    }

    /// The same for the defender. Against a stack it is for whichever unit is hit.
    pub fn defender_losses(&self) -> &[f64] {
        &self.0.defender_losses
    }

    /// The strength points that the attacker loses on average.
    pub fn mean_attacker_losses(&self) -> f64 {
        combat::Odds::mean(&self.0.attacker_losses)
    }

    /// The same for the defender.
    pub fn mean_defender_losses(&self) -> f64 {
        combat::Odds::mean(&self.0.defender_losses)
    }

    /// The chance that the attacker is destroyed by fire, or sinks from flooding.
    pub fn attacker_destroyed(&self) -> f64 {
        self.0.attacker_destroyed
    }

    /// The same for the defender.
    pub fn defender_destroyed(&self) -> f64 {
        self.0.defender_destroyed
    }

    /// The chance that the defender is driven from its hex.
    pub fn retreat(&self) -> f64 {
        self.0.retreat
    }

    /// The chance that the defender surrenders, because it has nowhere to retreat to.
    pub fn surrender(&self) -> f64 {
        self.0.surrender
    }
}

//! What the model reads from a position. A positive number favours the first side.

use super::terms::{OpenTerms, sign_of};
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::content::schema::{Domain, Layer, Stance};
use crate::game::{Position, Side, State, Strength, Unit};
use crate::grid::Hex;

/// Forces count as near a place up to this distance.
const NEAR_DISTANCE: f64 = 6.0;
/// The hexes that an army advances in a turn.
const ADVANCE: f64 = 3.0;
/// With this many turns left, the features that need time count for half.
const HALF_TIME: f64 = 4.0;
/// Added to both of two forces that are compared, in prestige, so that the ratio of two tiny ones is not large.
const FORCE_FLOOR: f64 = 80.0;
/// What a unit is worth besides its price, in prestige.
const PRESENCE: f64 = 40.0;
/// What each star adds to a unit's worth.
const STAR: f64 = 0.15;
/// A unit that is only damaged can be made good, so this share of its worth does not depend on its strength.
const CADRE: f64 = 0.3;
/// A unit with this much ammunition is not short of it.
const AMPLE_AMMUNITION: u16 = 3;
/// Units this near to an enemy could attack it.
const HUNTING_DISTANCE: u32 = 3;
/// It takes about this many times a unit's strength to destroy it in one half-turn.
const ODDS_TO_DESTROY: f64 = 6.0;

pub struct PositionFeatures {
    /// The objectives, and the other places that the victory terms name.
    pub places: Vec<PlaceFeatures>,
    pub(super) terms: OpenTerms,
    /// From 0 at the end of the battle towards 1 when many turns are left.
    pub(super) time_left: f64,
    pub(super) army: f64,
    pub(super) freshness: f64,
    pub(super) ammunition: f64,
    pub(super) trenches: f64,
    pub(super) prey: f64,
    pub(super) moves_last: f64,
    pub(super) attacker: f64,
    pub(super) to_move: f64,
}

pub struct PlaceFeatures {
    pub hex: Hex,
    /// In the order of `PlaceModel::weights`.
    pub features: [f64; 11],
}

/// A land unit, and where it is or will arrive.
struct LandForce {
    side: Side,
    hex: Hex,
    /// The turns before it arrives.
    delay: f64,
    worth: f64,
    /// The hexes that it can cover in one move.
    speed: f64,
    captures: bool,
}

fn log_ratio([first, second]: [f64; 2]) -> f64 {
    libm::log((first + FORCE_FLOOR) / (second + FORCE_FLOOR))
}

fn strength_share(unit: &Unit) -> f64 {
    f64::from(unit.strength.0) / f64::from(Strength::FULL.0)
}

fn worth(state: &State, unit: &Unit) -> f64 {
    let full = (f64::from(unit.kind.cost) + PRESENCE) * (1.0 + STAR * f64::from(unit.stars(state.rules())));
    full * (CADRE + (1.0 - CADRE) * strength_share(unit))
}

/// The turns that a side has yet to play, including one that it is playing.
fn turns_for(state: &State, side: Side) -> f64 {
    let has_played = state.active != side && side == state.scenario.first_side();
    f64::from(state.last_turn.saturating_sub(state.turn.0)) + f64::from(!has_played)
}

fn land_force(state: &State, unit: &Unit) -> Option<LandForce> {
    if unit.kind.class.domain() != Domain::Land || TacticalRole::ashore(unit) == TacticalRole::Rear {
        return None;
    }
    let (hex, delay) = match unit.position {
        Position::Arriving { turn, hex } => (hex, turn.0.saturating_sub(state.turn.0)),
        _ => (unit.hex()?, 0),
    };
    let captures = state.rules().class(unit.kind.class).captures;
    Some(LandForce {
        side: unit.side,
        hex,
        delay: delay.into(),
        worth: worth(state, unit),
        speed: speed(unit).into(),
        captures,
    })
}

/// A side's units, with those that will arrive in time, and its prestige.
fn army_worth(state: &State, side: Side) -> f64 {
    let is_in_time = |unit: &Unit| match unit.position {
        Position::Arriving { turn, .. } | Position::Delayed(turn) => turn.0 <= state.last_turn,
        _ => true,
    };
    let units = state.units().filter(|unit| unit.side == side && is_in_time(unit));
    units.map(|unit| worth(state, unit)).sum::<f64>() + f64::from(state.sides[side].prestige.0)
}

fn ammunition_share(unit: &Unit) -> f64 {
    if unit.kind.ammo == 0 {
        1.0
    } else {
        f64::from(unit.stocks.ammo.min(AMPLE_AMMUNITION)) / f64::from(unit.kind.ammo.min(AMPLE_AMMUNITION))
    }
}

/// The mean of some share over the first side's units, by their price, less the same for the second side.
fn share_of_army(state: &State, share: impl Fn(&Unit) -> f64) -> f64 {
    let mut shares = [0.0; 2];
    let mut prices = [0.0; 2];
    for unit in state.units().filter(|unit| unit.hex().is_some()) {
        let price = f64::from(unit.kind.cost) + PRESENCE;
        shares[unit.side] += price * share(unit);
        prices[unit.side] += price;
    }
    shares[0] / prices[0].max(1.0) - shares[1] / prices[1].max(1.0)
}

/// The share of the enemy's army that the side to move has enough strength within reach of to destroy.
fn prey(state: &State) -> f64 {
    let side = state.active;
    let mut hunted = 0.0;
    for (target, hex) in state.units_on_map(side.enemy()).filter(|(unit, _)| unit.layer() == Layer::Surface) {
        let near = state.size().within(hex, HUNTING_DISTANCE).flat_map(|near| state.units_at(near));
        let hunters = near.filter(|unit| unit.side == side && unit.stocks.ammo > 0);
        let odds = hunters.map(strength_share).sum::<f64>() / (ODDS_TO_DESTROY * strength_share(target));
        hunted += worth(state, target) * odds.min(1.0).powi(2);
    }
    sign_of(Some(side)) * hunted / (army_worth(state, side.enemy()) + FORCE_FLOOR)
}

impl PositionFeatures {
    pub fn of(state: &State) -> Self {
        let turns = (turns_for(state, Side::First) + turns_for(state, Side::Second)) / 2.0;
        let time_left = turns / (turns + HALF_TIME);
        let attacks = |side| f64::from(state.scenario.side(side).stance == Stance::Attack);
        let army = log_ratio(Side::BOTH.map(|side| army_worth(state, side)));
        let (terms, hexes) = OpenTerms::of(state, time_left, army);
        let mut position = Self {
            places: Vec::new(),
            terms,
            time_left,
            army,
            freshness: share_of_army(state, strength_share),
            ammunition: share_of_army(state, ammunition_share),
            trenches: share_of_army(state, |unit| f64::from(unit.entrenchment.level) / 5.0),
            prey: prey(state),
            moves_last: sign_of(Some(state.scenario.first_side().enemy())),
            attacker: attacks(Side::First) - attacks(Side::Second),
            to_move: sign_of(Some(state.active)),
        };
        let forces: Vec<LandForce> = state.units().filter_map(|unit| land_force(state, unit)).collect();
        position.places = hexes.into_iter().map(|hex| position.place(state, &forces, hex)).collect();
        position
    }

    fn place(&self, state: &State, forces: &[LandForce], hex: Hex) -> PlaceFeatures {
        let turns = Side::BOTH.map(|side| turns_for(state, side));
        let mut near = [0.0; 2];
        let mut far = [0.0; 2];
        // The share of its time that each side needs to get there.
        let mut time_needed = [f64::INFINITY; 2];
        let mut is_one_move_away = [false; 2];
        for force in forces {
            let distance = f64::from(force.hex.distance(hex)) + force.delay * ADVANCE;
            let reach = ADVANCE * turns[force.side] + 1.0;
            near[force.side] += force.worth * (1.0 - distance / NEAR_DISTANCE.min(reach + 1.0)).max(0.0);
            far[force.side] += force.worth * (1.0 - distance / reach).max(0.0);
            if force.captures && turns[force.side] > 0.0 {
                let dash = force.speed.max(1.0) + ADVANCE * (turns[force.side] - 1.0);
                time_needed[force.side] = time_needed[force.side].min(distance / dash);
                is_one_move_away[force.side] |= distance <= force.speed;
            }
        }

        let owner = state.owner(hex);
        let mut safety = 0.0;
        let mut lateness = 0.0;
        if let Some(owner) = owner {
            safety = time_needed[owner.enemy()].min(2.0);
            lateness = 1.0 / (0.5 + turns[owner.enemy()]);
        }
        let holder = state.units_at(hex).find(|unit| unit.domain() == Domain::Land);
        let garrison = holder.map_or(0.0, |unit| {
            let trenches = 1.0 + f64::from(unit.entrenchment.level) / 5.0;
            sign_of(Some(unit.side)) * strength_share(unit) * trenches * (1.0 - self.time_left)
        });

        let can_walk_in = |side: Side| f64::from(holder.is_none() && owner != Some(side) && is_one_move_away[side]);
        let unguarded = (can_walk_in(Side::First) - can_walk_in(Side::Second)) * (1.0 - self.time_left);
        let is_contested = is_one_move_away == [true; 2];

        let owner = sign_of(owner);
        let features = [
            owner,
            owner * lateness,
            owner * safety,
            garrison,
            unguarded,
            self.to_move * f64::from(is_contested),
            log_ratio(near) * (1.0 - self.time_left),
            log_ratio(far) * self.time_left,
            self.army * self.time_left,
            self.attacker * self.time_left,
            self.moves_last,
        ];
        PlaceFeatures { hex, features }
    }
}

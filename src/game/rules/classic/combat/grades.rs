//! Attack and defence grades, and the modifier that they give to each roll.

use std::fmt;

use crate::content::UnitType;
use crate::content::schema::{Class, Domain, Feature, FireRules, FireTable, Ground, Layer, Rules, Target, Trait};
use crate::game::rules::interactions;
use crate::game::{State, Strength, Unit, UnitId, VolleyRole};
use crate::grid::Hex;

/// Why a term is in a rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModifierReason {
    Attack(Target),
    GroundDefence,
    AirDefence,
    CloseDefence,
    Stars,
    TargetOnRiver,
    FirerOnRiver,
    RuggedDefence,
    Entrenchment,
    EntrenchmentAgainstInfantry,
    EntrenchmentIgnored,
    ShipAgainstGround,
    BadWeather,
    ArtilleryReturnFire,
    InfantryAgainstAntiTank,
    FirerOutOfFuel,
    /// It has been cut off for longer than its grace.
    Isolated,
    Hungry,
    /// The effects of a ship's damage.
    Damage,
    Initiative,
    Surprise,
    AntiTankAttacking,
    NavalFirstStrike,
    TerrainCap,
    AgainstAirDefence,
}

/// A label of at most 22 characters, for the lists of modifiers.
impl fmt::Display for ModifierReason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Attack(target) => return f.pad(&format!("{target} attack")),
            Self::GroundDefence => "ground defence",
            Self::AirDefence => "air defence",
            Self::CloseDefence => "close defence",
            Self::Stars => "experience",
            Self::TargetOnRiver => "target on a river",
            Self::FirerOnRiver => "firer on a river",
            Self::RuggedDefence => "rugged defence",
            Self::Entrenchment => "dug in",
            Self::EntrenchmentAgainstInfantry => "dug in, halved",
            Self::EntrenchmentIgnored => "dug in, ignored",
            Self::ShipAgainstGround => "ship under land fire",
            Self::BadWeather => "rain or snow",
            Self::ArtilleryReturnFire => "guns caught close",
            Self::InfantryAgainstAntiTank => "anti-tank at infantry",
            Self::FirerOutOfFuel => "firer out of fuel",
            Self::Isolated => "isolated",
            Self::Hungry => "hungry",
            Self::Damage => "damage",
            Self::Initiative => "initiative",
            Self::Surprise => "surprised",
            Self::AntiTankAttacking => "anti-tank attacking",
            Self::NavalFirstStrike => "naval first strike",
            Self::TerrainCap => "terrain limit",
            Self::AgainstAirDefence => "level with air defence",
        })
    }
}

/// A number, with the terms that it is the sum of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CombatRating(Vec<(ModifierReason, i32)>);

impl CombatRating {
    pub(super) fn new(reason: ModifierReason, value: u8) -> Self {
        Self(vec![(reason, value.into())])
    }

    pub fn terms(&self) -> &[(ModifierReason, i32)] {
        &self.0
    }

    pub fn total(&self) -> i32 {
        self.0.iter().map(|(_, value)| value).sum()
    }

    pub(super) fn add(&mut self, reason: ModifierReason, value: impl Into<i32>, applies: bool) {
        let value = value.into();
        if applies && value != 0 {
            self.0.push((reason, value));
        }
    }

    /// Subtracts what damage has cost a ship, but not below 0.
    pub(super) fn lower(&mut self, points: u8) {
        self.add(ModifierReason::Damage, -self.total().min(points.into()), true);
    }

    pub(super) fn set(&mut self, reason: ModifierReason, total: i32) {
        self.add(reason, total - self.total(), true);
    }
}

/// One unit's fire at another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fire {
    pub role: VolleyRole,
    pub firer: UnitId,
    /// The firer's unsuppressed strength before the fight.
    pub strength: Strength,
    pub attack: CombatRating,
    pub defence: CombatRating,
    /// Added to each roll.
    pub modifier: i32,
    pub table: FireTable,
    pub die: u8,
    /// The volley gives its expected hits, and only the fraction is rolled.
    pub steady: bool,
}

/// A unit, and the hex that it fights from.
#[derive(Clone, Copy)]
pub(super) struct PlacedUnit<'a> {
    pub unit: &'a Unit,
    pub hex: Hex,
}

/// The facts about the whole fight that affect one volley in it.
#[derive(Clone, Copy)]
pub(super) struct VolleyContext {
    pub role: VolleyRole,
    /// The defender's hex.
    pub contested: Hex,
    pub rugged: bool,
}

/// The table that a type fires on.
pub fn fire_table(rules: &Rules, kind: &UnitType) -> FireTable {
    let suppressive = rules.class(kind.class).suppressive || kind.has(Trait::SuppressiveFire);
    if suppressive { rules.fire.suppressive } else { rules.fire.normal }
}

/// What is added to each roll, when attack exceeds defence by `difference`.
pub fn roll_modifier(difference: i32, rules: &FireRules) -> i32 {
    let difference = difference.max(rules.floor.into());
    let full = i32::from(rules.full_effect);
    difference.min(full) + (difference - full).max(0) * i32::from(rules.excess_effect) / 100
}

impl Fire {
    pub(super) fn new(state: &State, from: PlacedUnit, at: PlacedUnit, context: VolleyContext) -> Self {
        let VolleyContext { role, contested, rugged } = context;
        let rules = state.rules();
        let firer = from.unit;
        let target = at.unit;
        let bonus = &rules.modifiers;
        let own = firer.stats();
        let theirs = target.stats();
        let on_land = firer.domain() == Domain::Land && target.domain() == Domain::Land;
        let wading = |hex| on_land && state.terrain(hex).has(Feature::River) && state.weather.ground != Ground::Frozen;
        let stars = |unit: &Unit| i32::from(bonus.star) * i32::from(unit.stars(rules));
        let infantry = own.is(Class::Infantry);
        let ranged = from.hex.distance(at.hex) > 1;
        let against_rugged = rugged && role == VolleyRole::Attack;

        let mut attack = CombatRating::new(ModifierReason::Attack(theirs.target), own.attack.against(theirs.target));
        let handicap = interactions::damage_handicap(state, firer);
        attack.lower(handicap.attack.saturating_add(if theirs.target == Target::Naval {
            handicap.naval_attack
        } else {
            0
        }));
        attack.add(ModifierReason::Stars, stars(firer), true);
        attack.add(
            ModifierReason::Isolated,
            rules.isolation.grades,
            interactions::is_weakened_by_isolation(state, firer),
        );
        attack.add(ModifierReason::Hungry, rules.upkeep.grades, interactions::is_hungry(state, firer));
        attack.add(ModifierReason::TargetOnRiver, bonus.river, wading(at.hex));
        attack.add(ModifierReason::RuggedDefence, bonus.rugged_defence, rugged && role == VolleyRole::Reply);

        let hand_to_hand = on_land && infantry && !ranged && state.terrain(contested).has(Feature::Close);
        let mut defence = if firer.layer() == Layer::Air {
            CombatRating::new(ModifierReason::AirDefence, theirs.defence.air)
        } else if (hand_to_hand && !(against_rugged && theirs.is(Class::Infantry))) || own.is(Class::Submarine) {
            CombatRating::new(ModifierReason::CloseDefence, theirs.defence.close)
        } else {
            CombatRating::new(ModifierReason::GroundDefence, theirs.defence.ground)
        };
        defence.lower(interactions::damage_handicap(state, target).defence);
        defence.add(ModifierReason::Stars, stars(target), true);
        defence.add(
            ModifierReason::Isolated,
            rules.isolation.grades,
            interactions::is_weakened_by_isolation(state, target),
        );
        defence.add(ModifierReason::Hungry, rules.upkeep.grades, interactions::is_hungry(state, target));
        let dug_in = i32::from(bonus.entrenchment) * i32::from(target.entrenchment.level);
        if own.has(Trait::IgnoresEntrenchment) {
            if dug_in != 0 {
                defence.0.push((ModifierReason::EntrenchmentIgnored, 0));
            }
        } else if infantry {
            defence.add(
                ModifierReason::EntrenchmentAgainstInfantry,
                dug_in / i32::from(bonus.infantry_entrenchment_divisor),
                true,
            );
        } else {
            defence.add(ModifierReason::Entrenchment, dug_in, true);
        }
        defence.add(ModifierReason::FirerOnRiver, bonus.river, wading(from.hex));
        defence.add(ModifierReason::RuggedDefence, bonus.rugged_defence, against_rugged);
        defence.add(
            ModifierReason::ShipAgainstGround,
            bonus.ship_against_ground,
            firer.domain() == Domain::Land && target.domain() == Domain::Sea,
        );
        defence.add(ModifierReason::BadWeather, bonus.bad_weather, ranged && state.weather.sky.is_precipitation());
        defence.add(
            ModifierReason::ArtilleryReturnFire,
            bonus.artillery_return_fire,
            role == VolleyRole::Reply && own.class.is_artillery(),
        );
        defence.add(
            ModifierReason::InfantryAgainstAntiTank,
            bonus.infantry_against_anti_tank,
            own.is(Class::AntiTank) && theirs.is(Class::Infantry),
        );
        defence.add(
            ModifierReason::FirerOutOfFuel,
            bonus.firer_out_of_fuel,
            firer.burns_fuel() && firer.stocks.fuel == 0,
        );

        Self {
            role,
            firer: firer.id,
            strength: firer.strength.minus_points(firer.suppressed),
            modifier: roll_modifier(attack.total() - defence.total(), &rules.fire),
            attack,
            defence,
            table: fire_table(rules, own),
            die: rules.fire.die,
            steady: state.scenario.steady_dice,
        }
    }

    /// The points that a modified roll kills and suppresses. At most one of them is 1.
    pub(super) fn effect(&self, roll: i32) -> (u8, u8) {
        let kills = roll >= self.table.kill.into();
        (kills.into(), (!kills && roll >= self.table.suppress.into()).into())
    }

    /// The faces of the die that kill, and those that suppress.
    pub(super) fn faces(&self) -> (u8, u8) {
        let mut kills = 0;
        let mut suppressions = 0;
        for face in 1..=i32::from(self.die) {
            let (killed, suppressed) = self.effect(face + self.modifier);
            kills += killed;
            suppressions += suppressed;
        }
        (kills, suppressions)
    }

    /// The chances that one strength point kills, and that it suppresses.
    pub fn chances(&self) -> (f64, f64) {
        let (kills, suppressions) = self.faces();
        (f64::from(kills) / f64::from(self.die), f64::from(suppressions) / f64::from(self.die))
    }
}

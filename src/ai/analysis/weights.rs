//! Every number that shapes greedy's judgement. Worth is in prestige, and distance in hexes.

use crate::content::schema::{Class, Stance};

/// What differs between attacking and defending.
pub struct StanceWeights {
    /// A whole turn's march towards the goal.
    pub progress: f64,
    /// Each level of entrenchment.
    pub trench: f64,
    /// What its own losses count for, where the enemy's count for 1.
    pub losses: f64,
    /// The share of the harm that enemies could do next turn that it reckons with.
    pub caution: f64,
    /// Standing on an objective of its own, with an enemy near and without.
    pub garrison: f64,
    pub quiet_garrison: f64,
    /// The army that it buys towards, in shares.
    pub army_mix: &'static [(Class, u32)],
}

const ATTACK: StanceWeights = StanceWeights {
    progress: 30.0,
    trench: 1.0,
    losses: 0.7,
    caution: 0.2,
    garrison: 130.0,
    quiet_garrison: 0.0,
    army_mix: &[
        (Class::Infantry, 8),
        (Class::Tank, 6),
        (Class::Artillery, 4),
        (Class::TacticalBomber, 2),
        (Class::Fighter, 2),
        (Class::Recon, 1),
    ],
};

const DEFEND: StanceWeights = StanceWeights {
    progress: 22.0,
    trench: 7.0,
    losses: 1.0,
    caution: 0.2,
    garrison: 250.0,
    quiet_garrison: 150.0,
    army_mix: &[
        (Class::Infantry, 8),
        (Class::Artillery, 4),
        (Class::AntiTank, 3),
        (Class::Tank, 3),
        (Class::AirDefence, 1),
        (Class::Fighter, 1),
    ],
};

impl StanceWeights {
    pub fn of(stance: Stance) -> &'static Self {
        match stance {
            Stance::Attack => &ATTACK,
            Stance::Defend => &DEFEND,
        }
    }
}

// Units and fights.

/// Added to a type's price: the cheapest unit still holds a hex.
pub const PRESENCE: f64 = 40.0;
/// Destroying a unit, besides its last points, as a share of its full worth.
pub const DESTRUCTION: f64 = 0.7;
/// How many times its price a unit is worth if the victory terms name it.
pub const VICTORY_UNIT: f64 = 3.0;
/// How many times as much it is worth to hurt the holder of an objective.
pub const HOLDER: f64 = 1.8;
/// Clearing an objective of its holder.
pub const EVICTION: f64 = 80.0;
/// Knocking a level off an enemy's entrenchment.
pub const SAPPING: f64 = 4.0;
/// Pinning an enemy for the turn by level bombing, per percent of effect.
pub const PINNING: f64 = 0.3;
/// Bombing a place, per percent of effect.
pub const BOMBING: f64 = 0.4;
/// An attack must promise more than this.
pub const MIN_GAIN: f64 = 0.5;

// Ground.

/// Taking an objective, besides its award. Standing on one without taking it costs as much.
pub const OBJECTIVE: f64 = 150.0;
/// The share of a lesser place's award that counts: more would draw the army off its way.
pub const AWARD: f64 = 0.4;
/// Taking an airfield, besides its award.
pub const AIRFIELD: f64 = 25.0;
/// The share of a garrison's worth for guns, which hold an objective only for want of better.
pub const GUN_GARRISON_SHARE: f64 = 0.2;
/// An enemy this near an objective threatens it.
pub const THREAT_DISTANCE: u32 = 5;
/// An attacker takes an enemy this deeply entrenched to be staying put.
pub const DUG_IN: u8 = 3;
/// For so many turns at the end, an attacker guards what it has won.
pub const LAST_TURNS: u8 = 3;
pub const EXIT: f64 = 500.0;
/// Standing in a river.
pub const IN_RIVER: f64 = 4.0;
/// Bridging a river, for each vehicle that waits to cross, up to `BRIDGE_QUEUE` within `BRIDGE_REACH`.
pub const BRIDGE: f64 = 30.0;
pub const BRIDGE_QUEUE: usize = 2;
pub const BRIDGE_REACH: u32 = 4;
/// Any move at all, so that units do not shuffle.
pub const MOVE_COST: f64 = 0.5;

// Goals. Each of these is added to the way there, so the lowest draws from farthest.

pub const TO_TAKE: u32 = 4;
pub const TO_RETAKE: u32 = 8;
pub const TO_MAN: u32 = 0;
pub const TO_RELIEVE: u32 = 4;
pub const TO_MAN_IN_QUIET: u32 = 14;
pub const TO_WAIT: u32 = 30;
/// For each unit of the line beyond `CROWD` that is ahead of it and within `CROWD_REACH` of the goal.
pub const TO_QUEUE: u32 = 4;
pub const CROWD: u32 = 4;
pub const CROWD_REACH: u32 = 3;
/// How many of the nearest goals are compared by their real ways.
pub const GOALS_COMPARED: usize = 3;
/// Turns spent on each leg of a search for an unseen enemy.
pub const SEARCH_LEG: u16 = 4;

// Guns, trucks and danger.

/// A gun with an enemy in range, and one beside a friend of the line.
pub const IN_RANGE: f64 = 22.0;
pub const IN_SUPPORT: f64 = 8.0;
/// A gun near the enemy with no friend of the line ahead of it, within `ESCORT_REACH`.
pub const UNESCORTED: f64 = 45.0;
pub const ESCORT_REACH: u32 = 2;
/// The share of danger that reckons for units that should not be in a fight at all.
pub const SOFT_UNIT_CAUTION: f64 = 0.7;
/// The same for ships, which are slow to mend, and for troops aboard.
pub const SHIP_CAUTION: f64 = 0.35;
/// What is left of an enemy's threat with a friend of the line in between.
pub const SCREENED: f64 = 0.4;
/// What is left of the threat of an enemy that is no longer in sight, or has to move first.
pub const REMEMBERED: f64 = 0.5;
pub const DISTANT: f64 = 0.6;
/// The same for an aircraft, which has the whole field to choose from.
pub const AIR_THREAT_SHARE: f64 = 0.2;
/// What each threat but the worst counts for, since the enemy has other targets too.
pub const EXTRA_THREAT_SHARE: f64 = 0.3;
/// How much the fire that a unit would return offsets a threat.
pub const DETERRENCE: f64 = 0.5;
/// The nearest so many enemies are reckoned with.
pub const MAX_THREATS: usize = 12;
/// Lost contacts are remembered for so many turns.
pub const MEMORY_TURNS: u16 = 2;
/// As shares of a unit's worth: a soft unit next to an enemy or ending a move unseen,
/// and any unit passing through a hex where an enemy probably hides.
pub const CONTACT: f64 = 0.2;
pub const BLIND: f64 = 0.08;
pub const AMBUSH: f64 = 0.3;
/// How many of the best moves have their paths checked for ambush.
pub const PATHS_CHECKED: usize = 12;
/// Headquarters, stores and carriers: each hex nearer to an enemy than `SAFE_DISTANCE`.
pub const EXPOSURE: f64 = 10.0;
pub const SAFE_DISTANCE: u32 = 7;

// Air and sea.

/// Fuel kept in hand for detours on the way home.
pub const FUEL_RESERVE: u32 = 6;
/// Each point of fuel short of that.
pub const FUEL_SHORT: f64 = 300.0;
/// Ending a move at a base, with empty tanks and racks.
pub const AT_BASE: f64 = 20.0;
/// A unit this weak is twice as keen on replacements, and an aircraft goes home for them.
pub const BADLY_DAMAGED: u8 = 4;
/// A warship goes after ships this near.
pub const CHASE_DISTANCE: u32 = 10;
/// Troops land if that loses fewer than so many movement points against sailing on.
pub const LANDING_SLACK: u32 = 10;
/// A loaded transport beside a beach that it can use. A warship there is in the way by `IN_THE_WAY`.
pub const BEACH: f64 = 40.0;
pub const IN_THE_WAY: f64 = 6.0;
/// Paratroops jump this near their goal.
pub const DROP_ZONE: u32 = 2;

// Prestige.

/// The share of a strength point's worth that getting it back counts for.
pub const REPLACEMENT: f64 = 0.8;
/// Units with more strength than this do without replacements, unless they have nothing else to do.
pub const WORN: u8 = 7;
/// Filling an empty rack or tank. It counts by the cube of the share that is missing.
pub const SUPPLY: f64 = 45.0;
/// Prestige kept back from purchases for replacements, per unit of the army, and at most.
pub const RESERVE_PER_UNIT: u32 = 4;
pub const RESERVE_MOST: u32 = 120;
/// With this much it buys elite replacements and upgrades.
pub const RICH: u32 = 400;
/// An upgrade must be to a type that costs this many percent of the old one.
pub const UPGRADE_STEP: u32 = 125;
pub const UPGRADE: f64 = 20.0;
/// Each hex nearer the goal that a new unit is placed.
pub const FORWARD: f64 = 6.0;
/// It buys for one of the so many classes that it is most short of, or else saves.
pub const CLASSES_TRIED: usize = 2;
/// It buys no type under this percentage of the dearest in its class, except to plug a gap.
pub const MIN_PRICE_PERCENT: u32 = 40;

// Supply lines.

/// How many times its price a headquarters or store is worth, on either side.
pub const HUB: f64 = 2.0;
/// A hex where a unit would get all that it asks for, even if it lacks nothing yet.
pub const IN_BAND: f64 = 8.0;
/// A hex where it would get nothing, and the same with fuel for fewer than `MOVES_IN_HAND` moves.
pub const OUT_OF_RANGE: f64 = 14.0;
pub const STRANDED: f64 = 60.0;
pub const MOVES_IN_HAND: u16 = 2;
/// A unit so many moves from its goal goes on without supply. It also goes so far to raid.
pub const UNSUPPLIED_MOVES: u32 = 2;
/// The nearest so many headquarters are reckoned with.
pub const HEADQUARTERS_COMPARED: usize = 2;
/// Added to the way to a store, for a unit that could go to a headquarters instead, and to the way to a raid.
pub const TO_FETCH: u32 = 7;
pub const TO_RAID: u32 = 0;
/// An isolated friend with an enemy within `BESIEGED_DISTANCE` draws help from `RELIEF_REACH` away.
pub const BESIEGED_DISTANCE: u32 = 3;
pub const RELIEF_REACH: u32 = 10;
/// A headquarters or store having all its clients in reach, and as much again for giving them full shares.
pub const SERVICE: f64 = 150.0;
/// The share of that which is lost for each movement point beyond the close band.
pub const HAULAGE: f64 = 0.03;
/// At most so many clients are reckoned with.
pub const MAX_CLIENTS: usize = 16;
/// A headquarters with no store in reach, or a store with no path to the rear.
pub const UNLINKED: f64 = 400.0;
/// Each hex by which either is less than `BEHIND` hexes behind the line.
pub const AHEAD: f64 = 40.0;
pub const BEHIND: u32 = 2;
/// Either within an enemy's move, with no friend of the line in between.
pub const UNSCREENED: f64 = 150.0;
/// As shares of an enemy's worth: shutting it in, and standing on the line to its headquarters or store.
pub const POCKET: f64 = 0.15;
pub const CUT: f64 = 0.04;
/// An enemy is shut in if no open path of so many hexes leads from it. The nearest `ENCIRCLEMENT_TARGETS` are tried.
pub const POCKET_RADIUS: u32 = 4;
pub const ENCIRCLEMENT_TARGETS: usize = 4;
/// A unit loads with so many movement points to go, if it would make `MIN_LOADED_SPEED_PERCENT` percent of its own pace.
pub const LONG_MARCH: u32 = 12;
pub const MIN_LOADED_SPEED_PERCENT: u32 = 150;
/// Under this percentage of its ammunition or fuel, a unit is given priority.
pub const RUNNING_OUT: u32 = 34;
/// How many times as keen a mauled unit is to rest, since replacements come a point at a time.
pub const REFIT: f64 = 4.0;

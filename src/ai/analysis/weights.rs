//! The weights of the shared analysis and tactics, and so of the greedy player. Worth is in prestige, and distance is
//! in hexes. The general's own weights are in the rules, under `[rules.general]`.

use crate::content::schema::{Class, Stance};

/// The weights that differ between an attacker and a defender.
pub struct StanceWeights {
    /// A whole turn's march towards the goal.
    pub progress: f64,
    /// Each level of entrenchment.
    pub trench: f64,
    /// What the side's own losses count for, where the enemy's count for 1.
    pub losses: f64,
    /// The share of the harm that enemies could do next turn that counts against a hex.
    pub caution: f64,
    /// Standing on an objective of its own with an enemy near.
    pub garrison: f64,
    /// Standing on an objective of its own with no enemy near.
    pub quiet_garrison: f64,
    /// The proportions of the classes in the army that it tries to buy.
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

/// Added to a type's price, because even the cheapest unit holds a hex.
pub const PRESENCE: f64 = 40.0;
/// The bonus for destroying a unit, as a share of its full worth.
pub const DESTRUCTION: f64 = 0.7;
/// Multiplies the worth of a unit that a victory condition refers to.
pub const VICTORY_UNIT: f64 = 3.0;
/// Multiplies the gain from harming the holder of an objective.
pub const HOLDER: f64 = 1.8;
/// Clearing an objective of its holder.
pub const EVICTION: f64 = 80.0;
/// Knocking a level off an enemy's entrenchment.
pub const SAPPING: f64 = 4.0;
/// Pinning an enemy for the turn by level bombing, per percent of effect.
pub const PINNING: f64 = 0.3;
/// Bombing a place, per percent of effect.
pub const BOMBING: f64 = 0.4;
/// An attack is made only if it gains more than this.
pub const MIN_GAIN: f64 = 0.5;

// Ground.

/// Taking an objective, besides its award. Standing on one without taking it costs as much.
pub const OBJECTIVE: f64 = 150.0;
/// The share of a place's award that counts. A larger share would draw the army away from its objectives.
pub const AWARD: f64 = 0.4;
/// Taking an airfield, besides its award.
pub const AIRFIELD: f64 = 25.0;
/// The share of a garrison's worth that a gun gets. Guns hold an objective only when nothing better can.
pub const GUN_GARRISON_SHARE: f64 = 0.2;
/// An enemy this near an objective threatens it.
pub const THREAT_DISTANCE: u32 = 5;
/// An attacker expects an enemy at this level of entrenchment to stay where it is.
pub const DUG_IN: u8 = 3;
/// An attacker guards what it has won for this many turns at the end.
pub const LAST_TURNS: u8 = 3;
/// Reaching an exit hex.
pub const EXIT: f64 = 500.0;
/// Standing in a river.
pub const IN_RIVER: f64 = 4.0;
/// Bridging a river, for each vehicle that waits to cross, up to `BRIDGE_QUEUE` within `BRIDGE_REACH`.
pub const BRIDGE: f64 = 30.0;
pub const BRIDGE_QUEUE: usize = 2;
pub const BRIDGE_REACH: u32 = 4;
/// The cost of any move, so that units do not move for a trivial gain.
pub const MOVE_COST: f64 = 0.5;

// Goals. Each penalty is added to the length of the route to a goal, so a goal with a low one draws units from farther
// away.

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
/// How many of the nearest goals are compared by the real length of their routes.
pub const GOALS_COMPARED: usize = 3;
/// Turns spent on each leg of a search for an unseen enemy.
pub const SEARCH_LEG: u16 = 4;

// Guns, trucks and danger.

/// A gun that has an enemy in range.
pub const IN_RANGE: f64 = 22.0;
/// A gun beside a friendly unit of the line.
pub const IN_SUPPORT: f64 = 8.0;
/// A gun near the enemy with no friend of the line ahead of it, within `ESCORT_REACH`.
pub const UNESCORTED: f64 = 45.0;
pub const ESCORT_REACH: u32 = 2;
/// The share of the danger that counts for units that should stay out of fights.
pub const SOFT_UNIT_CAUTION: f64 = 0.7;
/// The share that counts for ships, which are slow to repair, and for troops aboard them.
pub const SHIP_CAUTION: f64 = 0.35;
/// The share of an enemy's threat that is left if a friendly unit of the line is in between.
pub const SCREENED: f64 = 0.4;
/// The share that is left if the enemy is no longer in sight.
pub const REMEMBERED: f64 = 0.5;
/// The share that is left if the enemy has to move first.
pub const DISTANT: f64 = 0.6;
/// The share that is left if the enemy is an aircraft, which has many targets to choose from.
pub const AIR_THREAT_SHARE: f64 = 0.2;
/// The share that counts of each threat after the worst, since the enemy has other targets too.
pub const EXTRA_THREAT_SHARE: f64 = 0.3;
/// How much the fire that a unit would return offsets a threat.
pub const DETERRENCE: f64 = 0.5;
/// Only this many enemies count as threats, the nearest first.
pub const MAX_THREATS: usize = 12;
/// How many turns an enemy is remembered for after it goes out of sight.
pub const MEMORY_TURNS: u16 = 2;
/// A soft unit next to an enemy, as a share of the unit's worth.
pub const CONTACT: f64 = 0.2;
/// A soft unit ending its move on a hex that is out of sight, as a share of its worth.
pub const BLIND: f64 = 0.08;
/// Passing through a hex where an enemy is probably hidden, as a share of the unit's worth.
pub const AMBUSH: f64 = 0.3;
/// How many of the best moves have their paths checked for ambush.
pub const PATHS_CHECKED: usize = 12;
/// Headquarters, stores and carriers: each hex nearer to an enemy than `SAFE_DISTANCE`.
pub const EXPOSURE: f64 = 10.0;
pub const SAFE_DISTANCE: u32 = 7;

// Air and sea.

/// Fuel kept in hand for detours on the way home.
pub const FUEL_RESERVE: u32 = 6;
/// The cost of each point of fuel by which an aircraft falls short of that reserve.
pub const FUEL_SHORT: f64 = 300.0;
/// Ending a move at a base with no fuel or no ammunition left.
pub const AT_BASE: f64 = 20.0;
/// At this strength or less, replacements count double, and an aircraft flies home for them.
pub const BADLY_DAMAGED: u8 = 4;
/// A warship goes after ships this near.
pub const CHASE_DISTANCE: u32 = 10;
/// Troops land if that costs fewer than this many movement points more than sailing on.
pub const LANDING_SLACK: u32 = 10;
/// A loaded transport beside a beach that it can use.
pub const BEACH: f64 = 40.0;
/// A warship off a beach, or a headquarters or store on a place, which other units need.
pub const IN_THE_WAY: f64 = 6.0;
/// Paratroops jump this near their goal.
pub const DROP_ZONE: u32 = 2;

// Prestige.

/// The gain from replacing a strength point, as a share of that point's worth.
pub const REPLACEMENT: f64 = 0.8;
/// A unit with more strength than this takes replacements only if it has nothing else to do.
pub const WORN: u8 = 7;
/// Refilling empty fuel or ammunition. It is scaled by the cube of the share that is missing.
pub const SUPPLY: f64 = 45.0;
/// The prestige that purchases must leave for replacements, for each unit of the army.
pub const RESERVE_PER_UNIT: u32 = 4;
/// The most prestige that is kept back for replacements.
pub const RESERVE_MOST: u32 = 120;
/// With this much prestige, it pays for elite replacements and upgrades.
pub const RICH: u32 = 400;
/// An upgrade must be to a type that costs this many percent of the old one.
pub const UPGRADE_STEP: u32 = 125;
pub const UPGRADE: f64 = 20.0;
/// Placing a new unit one hex nearer to its goal.
pub const FORWARD: f64 = 6.0;
/// It tries to buy in this many classes, the scarcest first, and otherwise saves its prestige.
pub const CLASSES_TRIED: usize = 2;
/// It buys no type that costs less than this percentage of the dearest in its class, except to garrison an empty
/// objective.
pub const MIN_PRICE_PERCENT: u32 = 40;

// Supply lines.

/// Multiplies the worth of a headquarters or a store, on either side.
pub const HUB: f64 = 2.0;
/// A hex where a unit would get all that it asks for, even if it lacks nothing yet.
pub const IN_BAND: f64 = 8.0;
/// A hex where a unit would get no supplies.
pub const OUT_OF_RANGE: f64 = 14.0;
/// Added to that if the unit would have fuel for fewer than `MOVES_IN_HAND` moves.
pub const STRANDED: f64 = 60.0;
pub const MOVES_IN_HAND: u16 = 2;
/// A unit within this many moves of its goal goes on without supply. It also goes this far for a raid.
pub const UNSUPPLIED_MOVES: u32 = 2;
/// Only this many headquarters count as a unit's suppliers, the nearest first.
pub const HEADQUARTERS_COMPARED: usize = 2;
/// The penalty on a store as a goal for a unit that is cut off. A headquarters has none.
pub const TO_FETCH: u32 = 7;
/// The penalty on an unguarded enemy headquarters or store as a goal.
pub const TO_RAID: u32 = 0;
/// An isolated friend with an enemy this near draws help from up to `RELIEF_REACH` away.
pub const BESIEGED_DISTANCE: u32 = 3;
pub const RELIEF_REACH: u32 = 10;
/// A headquarters or store that has all its clients in reach. Giving them full shares is worth as much again.
pub const SERVICE: f64 = 150.0;
/// The share of `SERVICE` that is lost for each movement point beyond the close band.
pub const HAULAGE: f64 = 0.03;
/// A headquarters or store is placed for at most this many clients.
pub const MAX_CLIENTS: usize = 16;
/// A headquarters with no store in reach, or a store with no path to the rear.
pub const UNLINKED: f64 = 400.0;
/// Each hex by which a headquarters or store is less than `BEHIND` hexes behind the line.
pub const AHEAD: f64 = 40.0;
pub const BEHIND: u32 = 2;
/// A headquarters or store within an enemy's move, with no friendly unit of the line in between.
pub const UNSCREENED: f64 = 150.0;
/// Encircling an enemy, as a share of its worth.
pub const POCKET: f64 = 0.15;
/// Standing on the path from an enemy to its headquarters or store, as a share of its worth.
pub const CUT: f64 = 0.04;
/// An enemy counts as encircled if no open path of this many hexes leads away from it.
pub const POCKET_RADIUS: u32 = 4;
/// A unit tries to encircle at most this many enemies, the nearest first.
pub const ENCIRCLEMENT_TARGETS: usize = 4;
/// A unit loads on trucks or trains only if its goal is at least this many movement points away.
pub const LONG_MARCH: u32 = 12;
/// It must also travel at this percentage of its own speed or more.
pub const MIN_LOADED_SPEED_PERCENT: u32 = 150;
/// Under this percentage of its ammunition or fuel, a unit is given priority.
pub const RUNNING_OUT: u32 = 34;
/// Multiplies the gain from resting for a badly damaged unit, since replacements come one point at a time.
pub const REFIT: f64 = 4.0;

//! The weights of the tactics for the command system. Worth is in prestige, and distance is in hexes.

// Battles.

/// How many times a battle is simulated to judge it.
pub const TRIALS: u32 = 16;
/// A unit simulates assaults on at most this many hexes, the most promising first.
pub const TARGETS_TRIED: usize = 2;
/// An assault is not simulated if the ratio of attackers to defenders is below this.
pub const MIN_ODDS: f64 = 0.8;
/// Roughly what each level of entrenchment adds to a defender, as a share of its men.
pub const ENTRENCHMENT_BONUS: f64 = 0.12;
/// It opens no assault with a lower chance of winning than this.
pub const MIN_CHANCE: f64 = 0.55;
/// The lowest chance that it accepts for an objective in the last turns.
pub const MIN_CHANCE_WHEN_LATE: f64 = 0.1;
/// It leaves a battle with less chance than this, if staying would cost more than it might gain.
pub const WITHDRAW_CHANCE: f64 = 0.1;
/// Winning or keeping any hex.
pub const GROUND: f64 = 20.0;
/// Each level of entrenchment that the holders would lose with the hex.
pub const TRENCH: f64 = 6.0;
/// Defeating an enemy, as a share of its worth. Where units stack, an assault is the only way to harm one.
pub const BEATING: f64 = 0.15;
/// The share of a hex's worth that a defender gains by holding it through the coming turn.
pub const DELAY: f64 = 0.4;
/// Committing a unit to a battle, in addition to the attack that it gives up.
pub const COMMITMENT_COST: f64 = 4.0;
/// Turning a unit of a stack aside from its march.
pub const DETOUR: f64 = 15.0;
/// No unit comes from farther than this to join a battle.
pub const MAX_JOIN_DISTANCE: u32 = 5;

// Marches. Each weight is for a whole stack, where those above are for one unit.

/// A whole turn's march towards the goal.
pub const MARCH_PROGRESS: f64 = 30.0;
/// Halting in a river.
pub const HALT_IN_RIVER: f64 = 8.0;
/// Standing where a much stronger enemy can assault.
pub const OUTMATCHED_COST: f64 = 60.0;
/// The ratio of enemy men to its own at which `OUTMATCHED_COST` begins to count.
pub const RISKY_ODDS: f64 = 0.9;
/// The ratio at which it counts in full.
pub const OUTMATCHED_ODDS: f64 = 1.8;
/// The share of an entrenched enemy's men that counts as a threat, since it is unlikely to come out.
pub const DUG_IN_ENEMY_SHARE: f64 = 0.5;
/// The share of the men within `SUPPORT_DISTANCE` that counts towards the defence of a hex.
pub const NEARBY_FRIEND_SHARE: f64 = 0.5;
pub const SUPPORT_DISTANCE: u32 = 2;
/// Joining friends of the line on their hex.
pub const CLOSING_UP: f64 = 5.0;
/// The penalty on an objective that no victory condition says to hold, if one names other places.
pub const TO_LESSER: u32 = 8;
/// An objective needs no more troops once the friends nearer to it have this many times its holders' men.
pub const ENOUGH_ODDS: f64 = 2.0;
/// The penalty on such an objective, and on one that is held too strongly for the troops near it.
pub const TO_STRONGHOLD: u32 = 6;
/// An attacker does not turn back for a threat that is less than this share of the stack, until the last turns.
pub const NUISANCE: f64 = 0.8;
/// A defender's penalty on an objective, for each hex between it and the nearest of the enemy's.
pub const TO_REAR: u32 = 1;
/// The penalty, for guns and headquarters, on following the troops of another formation.
pub const TO_OTHER_FORMATION: u32 = 6;

// Organisation.

/// A change must cut the command penalty of the men that it affects by this many percent.
pub const MIN_REORGANISE_GAIN: f64 = 5.0;
/// One percent of tactical modifier is worth this many percent of command penalty.
pub const TACTICS: f64 = 5.0;

/// Troops within this many hexes count when a unit's standing order for defence is chosen.
pub const DEFENCE_ORDER_REACH: u32 = 3;
/// Troops that are outnumbered by more than this are told to delay.
pub const DELAY_ODDS: f64 = 1.3;
/// When targets are picked for simulation, better arms count as at most this many times the men.
pub const MOST_ARMS_ADVANTAGE: f64 = 4.0;

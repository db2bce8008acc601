//! The numbers in greedy's judgement of command. Worth is in prestige, and distance in hexes.

// Battles.

/// The trial battles behind each judgement.
pub const TRIALS: u32 = 16;
/// A unit weighs assaults on so many hexes at most, the weakest for their worth first.
pub const TARGETS_TRIED: usize = 2;
/// No trial is made of an assault with fewer men than this many times the defenders'.
pub const MIN_ODDS: f64 = 0.8;
/// What each level of entrenchment adds to a defender's men, as a share of them, by rule of thumb.
pub const ENTRENCHMENT_BONUS: f64 = 0.12;
/// It opens no assault with less chance than this, unless time is running out for an objective.
pub const MIN_CHANCE: f64 = 0.55;
pub const MIN_CHANCE_WHEN_LATE: f64 = 0.1;
/// It leaves a battle with less chance than this, if staying would cost more than it might gain.
pub const WITHDRAW_CHANCE: f64 = 0.2;
/// Any hex won or kept, and each level of entrenchment that its holders would lose with it.
pub const GROUND: f64 = 20.0;
pub const TRENCH: f64 = 6.0;
/// Beating an enemy, as a share of his worth: among stacks there is no other way to get at him.
pub const BEATING: f64 = 0.15;
/// The share of a hex's worth that a defender gains by holding it through the coming turn.
pub const DELAY: f64 = 0.4;
/// Tying a unit down, besides the attack that it gives up.
pub const COMMITMENT_COST: f64 = 4.0;
/// Turning a unit of a stack aside from its march.
pub const DETOUR: f64 = 15.0;
/// No unit comes from farther than this to join a battle.
pub const MAX_JOIN_DISTANCE: u32 = 5;

// Marches, for a whole stack as the other weights are for one unit.

/// A whole turn's march towards the goal.
pub const MARCH_PROGRESS: f64 = 30.0;
/// Halting in a river.
pub const HALT_IN_RIVER: f64 = 8.0;
/// Standing where a much stronger enemy can assault.
pub const OUTMATCHED_COST: f64 = 60.0;
/// The odds against it at which that begins to count, and those at which it counts in full.
pub const RISKY_ODDS: f64 = 0.9;
pub const OUTMATCHED_ODDS: f64 = 1.8;
/// What an enemy who is dug in, and so unlikely to come out, counts for; and a friend within `SUPPORT_DISTANCE`.
pub const DUG_IN_ENEMY_SHARE: f64 = 0.5;
pub const NEARBY_FRIEND_SHARE: f64 = 0.5;
pub const SUPPORT_DISTANCE: u32 = 2;
/// Joining friends of the line on their hex.
pub const CLOSING_UP: f64 = 5.0;
/// Added to the way to an objective that no victory condition names, if some name others.
pub const TO_LESSER: u32 = 8;
/// Friends nearer to an objective are enough for it with so many times its holders' men.
pub const ENOUGH_ODDS: f64 = 2.0;
/// Added to the way to such an objective, or to one that is held too strongly for the troops at hand.
pub const TO_STRONGHOLD: u32 = 6;
/// An attacker does not turn back for a threat that is less than this share of the stack, until the last turns.
pub const NUISANCE: f64 = 0.8;
/// Added for a defender, for each hex between an objective and the enemy's nearest.
pub const TO_REAR: u32 = 1;
/// Added for guns and staffs, to the way to troops of another formation.
pub const TO_OTHER_FORMATION: u32 = 6;

// Organisation.

/// A change must take this many percent off the penalty of the men whom it concerns.
pub const MIN_REORGANISE_GAIN: f64 = 5.0;
/// A percent of tactical modifier is as good as so many of penalty.
pub const TACTICS: f64 = 5.0;

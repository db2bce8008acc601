//! The weights of the computer player `general`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rules::table;

/// In percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline)]
pub struct Percent(pub u16);

impl Percent {
    pub fn share(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

table! {
    /// The weights that the computer players `general`, `colonel` and `captain` decide by. They change no rule.
    GeneralRules {
        /// How it values units and losses.
        pub worth: GeneralWorth,
        /// How it chooses its attacks.
        pub attack: GeneralAttack,
        /// How it estimates what the enemy could do next.
        pub danger: GeneralDanger,
        /// What a hex is worth, in prestige.
        pub ground: GeneralGround,
        /// How it shares its army out among the objectives.
        pub plan: GeneralPlan,
        /// How it fights at sea.
        pub sea: GeneralSea,
        /// How it uses its aircraft across a strait.
        pub air: GeneralAir,
        /// How it picks a beach for troops in the classic rules' landing craft.
        pub landing: GeneralLanding,
        /// The mix of units that it aims for when buying.
        pub buying: GeneralBuying,
        /// Which of the optional systems it makes use of.
        pub uses: SystemsUsed,
        /// The skill of each level.
        pub levels: GeneralLevels,
    }
}

table! {
    /// How it values units and losses.
    GeneralWorth {
        /// Prestige added to every type's price, because even the cheapest unit can hold a hex.
        pub presence: u16,
        /// What each star adds to a unit's worth.
        pub star: Percent,
        /// What a gun is worth, as a share of another unit of the same price.
        pub gun: Percent,
        /// The same for infantry.
        pub infantry: Percent,
        /// The same for a tank.
        pub tank: Percent,
        /// The cost of losing ten strength points, as a share of a unit's worth.
        pub wounds: Percent,
        /// The same where replacements come a point at a time.
        pub lasting_wounds: Percent,
        /// How much more a unit's last strength points are worth than its first.
        pub focus: Percent,
        /// The cost of losing the unit itself, in addition to its strength points.
        pub death: Percent,
    }
}

table! {
    /// How it chooses its attacks.
    GeneralAttack {
        /// The weight of its own losses, as a share of the enemy's.
        pub losses: Percent,
        /// How much less its losses and its danger count when time is running out.
        pub nerve: Percent,
        /// The weight of harm to an enemy that holds an objective.
        pub holder: Percent,
        /// Prestige for clearing the enemy from an objective.
        pub eviction: u16,
        /// Prestige for taking a level off an enemy's entrenchment.
        pub sapping: u16,
        /// The share of a unit's best other attack that counts as the cost of using that unit.
        pub alternative: Percent,
        /// The chance that a gun stands on an unseen hex beside a target.
        pub unseen_gun: Percent,
        /// What is left of a target's threat once it has been attacked.
        pub softened: Percent,
        /// The weight of the danger that its own losses add, for a unit that attacks from an objective which it holds.
        pub sally: Percent,
        /// The cost of firing its last round, in prestige. With two rounds left it is half of that, and so on.
        pub last_round: u16,
        /// With logistics, what a strike on the enemy's stores is worth, as a share of the army that they feed.
        pub stores: Percent,
        /// With the command system, the prestige by which an assault must be better than separate attacks.
        pub assault: u16,
        /// A unit beside an objective makes way for one that would kill this many more points there. With 0 none does.
        pub make_way: u8,
        /// What a fine for hitting civilians counts for, beyond the prestige that it has to pay it with.
        pub unpaid_fine: Percent,
    }
}

table! {
    /// How it estimates what the enemy could do next.
    GeneralDanger {
        /// The share of the expected harm that counts against a hex, for front-line troops.
        pub caution: Percent,
        /// The same for guns and mounted units.
        pub timidity: Percent,
        /// The same for aircraft.
        pub airmanship: Percent,
        /// What is added to these for a unit with no strength left, and in proportion for a damaged one.
        pub wounded: Percent,
        /// How much the attackers' losses make up for the harm.
        pub riposte: Percent,
        /// The weight of an enemy's best other target, which may draw the attack away.
        pub decoy: Percent,
        /// How much the harm that this other target avoids makes up for the unit's own.
        pub spared: Percent,
        /// The chance that an enemy moves in order to attack.
        pub advancing: Percent,
        /// The same for one that is dug in.
        pub rooted: Percent,
        /// The same for an aircraft.
        pub roving: Percent,
        /// What is left of an enemy's threat for each turn out of sight.
        pub remembered: Percent,
        /// How many attackers it expects from unseen hexes on the enemy's side, where 100 is one.
        pub unseen: Percent,
        /// The cost of running into an unseen enemy, as a share of the unit's worth.
        pub ambush: Percent,
        /// The chance that a gun that has yet to move comes up in support.
        pub guns_follow: Percent,
        /// At this strength a ship or aircraft that cannot get replacements keeps away from the enemy.
        pub crippled: u8,
        /// A badly damaged unit withdraws to refit if, even at full strength, it would lose this many more points than
        /// an enemy beside it.
        pub mauled: u8,
        /// A warship retreats from enemy ships that are worth this share of the friendly ships with it.
        pub outmatched: Percent,
    }
}

table! {
    /// What a hex is worth, in prestige.
    GeneralGround {
        /// A turn's march towards the goal, for a side that attacks.
        pub advance: u16,
        /// The same for a side that defends.
        pub redeploy: u16,
        /// The weight of a march that the scenario has ordered, as a share of an advance.
        pub obedience: Percent,
        /// The weight of getting away, as a share of an advance, for a unit that is no longer fit to fight.
        pub flight: Percent,
        /// What is added to an advance when the time left is only just enough.
        pub haste: Percent,
        /// The share of an advance that does not count ahead of the main body.
        pub cohesion: Percent,
        /// How much more an advance counts where its troops outnumber the enemy, and less where they do not.
        pub local_odds: Percent,
        /// The weight of a gun's advance, as a share of another unit's.
        pub guns_advance: Percent,
        /// Below this share of its strength a unit values advancing less, and at half of it not at all.
        pub fitness: Percent,
        /// Taking an objective, besides its award.
        pub objective: u16,
        /// The share of a place's award that counts.
        pub award: Percent,
        /// The share that counts for being one move from a place that is empty and no objective.
        pub towns: Percent,
        /// Taking an airfield, besides its award.
        pub airfield: u16,
        /// Standing on an objective that the enemy could otherwise take.
        pub garrison: u16,
        /// Each level of entrenchment near the enemy, for a side that attacks.
        pub cover: u16,
        /// The same for a side that defends.
        pub trench: u16,
        /// The share of next turn's shot that counts for a gun's position.
        pub bearing: Percent,
        /// The same for a front-line unit and next turn's attack.
        pub poise: Percent,
        /// The weight of the harm that a gun, flak unit or fighter prevents to its neighbours.
        pub support: Percent,
        /// Added to that for each neighbour near the enemy that a gun or flak unit covers.
        pub company: u16,
        /// Standing between a gun and the enemy.
        pub screen: u16,
        /// Each enemy beside a land unit, which holds it in place.
        pub contact: u16,
        /// The share that counts of those enemies' losses, since they cannot easily replace them there.
        pub pinning: Percent,
        /// Each enemy that a land unit keeps in sight, up to three.
        pub watch: u16,
        /// The cost of each friend beside a land unit near the enemy, since a wider line covers more ground.
        pub spacing: u16,
        /// Each hex between a badly damaged unit and the enemy, up to five.
        pub shelter: u16,
        /// The cost of standing on the road of a friend that must reach an exit.
        pub right_of_way: u16,
        /// With the command system, standing beside a front-line friend near the enemy, so as to share any assault.
        pub shoulder: u16,
        /// The same beside the holder of an objective.
        pub picket: u16,
        /// Each unseen hex that a scout or aircraft would show, where 100 is one prestige.
        pub scouting: Percent,
        /// The value of replacements, as a share of the worth of the strength points gained.
        pub refit: Percent,
        /// The share of that which counts for points that it expects to lose again at once.
        pub feeding: Percent,
        /// The share of its missing strength that counts for such a withdrawal: see `danger.mauled`.
        pub withdrawal: Percent,
        /// Refilling empty ammunition or fuel, as a share of the unit's worth.
        pub supply: Percent,
    }
}

table! {
    /// How it shares its army out among the objectives.
    GeneralPlan {
        /// The force that it sends against an objective, as a share of the enemy's there.
        pub superiority: Percent,
        /// The force that it keeps by an objective of its own, as a share of the enemy's there.
        pub defence: Percent,
        /// The army that it supposes the enemy to have begun with, as a share of its own.
        pub parity: Percent,
        /// It makes a second attack only with more than this share of the force that it wants for it.
        pub sufficiency: Percent,
        /// Where the side with more objectives wins, how hard it presses while it is not ahead and time is left.
        pub patience: Percent,
        /// How far it sends a garrison while it attacks, where 100 is one turn.
        pub garrison_march: Percent,
        /// The army that it wants, as a share of the enemy's, before it makes an optional landing on the enemy's shore.
        pub invasion: Percent,
        /// What is added to the worth of holding its last objective, if losing that would lose the battle.
        pub peril: Percent,
        /// How hard it presses for a major victory that is still in reach, as a share of how hard it would for any
        /// victory.
        pub ambition: Percent,
        /// The army that it needs for that ambition in full, as a share of the enemy's. With no lead it has none.
        pub confidence: Percent,
        /// An enemy within this many hexes of an objective counts as being there.
        #[schemars(range(max = 30))]
        pub alarm: u8,
        /// In this many last turns it garrisons every objective that the enemy could reach.
        #[schemars(range(max = 30))]
        pub endgame: u8,
        /// How many fighters of a sector scout before its other units move. The rest wait for what those spot.
        pub air_scouts: u8,
        /// It plans an army of this many units or more in smaller sectors, which is quicker and a little weaker.
        pub large_army: u16,
    }
}

table! {
    /// How it fights at sea. The keys from `party` on apply where the side with more objectives wins.
    GeneralSea {
        /// Prestige for a turn's steaming towards the goal.
        pub advance: u16,
        /// The same where no troops go by sea, so that a ship can only raid.
        pub raid: u16,
        /// The share of the expected harm that counts against a hex, for a warship.
        pub caution: Percent,
        /// How many warships it expects from unseen water on the enemy's side, where 100 is one.
        pub lurking: Percent,
        /// What an empty transport of its own is worth, as a share of another unit of the same price.
        pub transport: Percent,
        /// The same for an enemy transport, which may be loaded.
        pub prize: Percent,
        /// With the navy, what a warship is worth as a share of another unit of the same price. Warships cannot be
        /// replaced.
        pub warship: Percent,
        /// Prestige for staying near another warship.
        pub consort: u16,
        /// The number of front-line units that it lands to hold an island's objective.
        #[schemars(range(min = 1, max = 30))]
        pub party: u8,
        /// The force that it lands against an enemy, as a share of the enemy's.
        pub superiority: Percent,
        /// The share of that force that it settles for when it is losing.
        pub desperation: Percent,
        /// The units that it supposes an unseen objective of the enemy's to have, where 100 is one.
        pub unseen: Percent,
        /// Whether it races for a second free island even if the enemy may get there first.
        pub rush: bool,
        /// What each hex between a free island and the enemy's largest port adds to the score of a landing there.
        pub head_start: Percent,
        /// What a turn's delay takes off a landing's score, where having the whole `party` scores 100.
        pub haste: Percent,
        /// The enemy warships near a sea lane that it will risk passing, as a share of its own there.
        pub daring: Percent,
        /// The weight, in that comparison, of an enemy warship that it has lost track of.
        pub unlocated: Percent,
        /// If it is losing with this many turns left, it risks any crossing.
        #[schemars(range(max = 100))]
        pub last_chance: u8,
        /// Scales the bombers' share of its purchases while there is no fighting on land.
        pub bombers: Percent,
        /// It buys infantry for an objective where a landing is likely, until this many fit units are near it.
        pub guards: u8,
        /// It also buys infantry there until it has this share of the number of enemies that have landed.
        pub relief: Percent,
        /// It buys only aircraft while no objective that its troops serve is nearer than this to the enemy.
        /// With 0 it does so wherever the enemy is.
        pub quiet: u8,
        /// It tries to buy in this many classes, the scarcest first, and otherwise saves its prestige.
        #[schemars(range(min = 1, max = 8))]
        pub choices: u8,
        /// It saves up for aircraft only while more than this many turns are left.
        pub saving_turns: u8,
        /// What the enemy's fine for a bombed objective counts for, as a share of a fine of its own.
        pub fines: Percent,
    }
}

table! {
    /// How it uses its aircraft with the navy, where the side with more objectives wins. They then have no front to
    /// support, and whoever spots the other's first usually wins the air.
    #[derive(Copy)]
    GeneralAir {
        /// How a fighter with nothing to attack patrols.
        pub fighter: AirPatrol,
        /// The same for a bomber.
        pub bomber: AirPatrol,
        /// It takes the place of `danger.airmanship`.
        pub caution: Percent,
        /// The chance that the enemy spots an aircraft far from its known units and its places.
        #[schemars(range(max = 100))]
        pub spotted: Percent,
        /// The chance that a spotted aircraft is attacked by each enemy fighter that it has lost track of.
        pub lost_track: Percent,
        /// The same for a fighter like its own, which it supposes the enemy to have in the first four turns.
        pub opening: Percent,
    }
}

table! {
    #[derive(Copy)]
    AirPatrol {
        /// The worth of flying towards the front line, as a share of an advance.
        pub advance: Percent,
        /// It gains nothing by flying nearer than this to its own front line.
        pub distance: u8,
        /// Scales `ground.scouting`.
        pub scouting: Percent,
    }
}

table! {
    /// How it picks a beach for troops in the classic rules' landing craft. A delay of 100 is one turn.
    GeneralLanding {
        /// Prestige for a turn's sail towards the beach.
        pub haste: u16,
        /// The delay that a turn afloat counts as.
        pub sail: Percent,
        /// The same for a turn's march inland.
        pub march: Percent,
        /// The same for each craft that is already waiting off the beach.
        pub queue: Percent,
        /// The same for a friendly unit on the beach or just off it.
        pub blocked: Percent,
        /// The same for each enemy at full strength beside the beach.
        pub opposed: Percent,
    }
}

table! {
    /// The mix of units that it aims for when buying, as relative shares, and the prestige that it keeps back.
    GeneralBuying {
        /// Infantry.
        pub infantry: u16,
        /// Tanks.
        pub tanks: u16,
        /// Artillery.
        pub artillery: u16,
        /// Anti-tank units, if half of the enemy's army is armour.
        pub anti_tank: u16,
        /// Reconnaissance.
        pub recon: u16,
        /// Tactical bombers.
        pub bombers: u16,
        /// Fighters, if an eighth of the enemy's army flies.
        pub fighters: u16,
        /// Air defence, if an eighth of the enemy's army flies.
        pub flak: u16,
        /// Fighters and air defence have at least this much of their shares, however few aircraft it has seen.
        pub enemy_air: Percent,
        /// Scales the aircraft's shares while most of its troops cannot reach an enemy by land.
        pub overseas: Percent,
        /// How much a type's price counts against its fighting power: at 100, twice the price needs twice the power.
        pub thrift: Percent,
        /// How much the losses that a type would take count against it, where 100 is as much as the harm it does.
        pub toughness: Percent,
        /// How much a type's speed counts for it.
        pub speed: Percent,
        /// Whether it buys trucks for units that can march, when it attacks.
        pub trucks: bool,
        /// The weight of an upgrade or an over-strength point in the middle of a battle.
        pub upgrade: Percent,
        /// Nearer to the enemy than this, an attacking unit does not stop to spend spare prestige on itself.
        pub lull: u8,
        /// What each unit of a type that it has already takes off that type's value.
        pub variety: Percent,
        /// Prestige kept back, as a share of the price of regular replacements for its losses, past and expected.
        pub reserve: Percent,
        /// The strength that it expects a unit in contact to lose in a turn, where 100 is one point.
        pub wear: Percent,
        /// The experience from which a unit gets elite replacements.
        pub veteran: u16,
    }
}

table! {
    /// What it makes use of, where the battle has it. Turn one off to see how much it matters, or to weaken the
    /// computer.
    SystemsUsed {
        /// It sends supply missions by sea.
        pub supply_runs: bool,
        /// It moves its headquarters and stores to follow the army.
        pub headquarters: bool,
        /// It attacks the enemy's headquarters and stores.
        pub raids: bool,
        /// It opens assaults.
        pub assaults: bool,
        /// It sends damaged ships to a dockyard.
        pub repairs: bool,
        /// It makes strikes.
        pub strikes: bool,
    }
}

table! {
    /// The skill of each level.
    GeneralLevels {
        /// The weakest level.
        pub captain: Skill,
        /// The middle level.
        pub colonel: Skill,
        /// The default level, which also gives hints. `marshal` has this skill too.
        pub general: Skill,
    }
}

table! {
    Skill {
        /// The most attacks on one target that it plans together.
        #[schemars(range(min = 1, max = 8))]
        pub combination: u8,
        /// For how many turns it remembers an enemy that has gone out of sight.
        #[schemars(range(max = 20))]
        pub memory: u8,
        /// The share of the danger on a hex that it notices.
        #[schemars(range(max = 100))]
        pub foresight: Percent,
        /// The most prestige by which it misjudges a hex or an attack.
        pub error: u16,
    }
}

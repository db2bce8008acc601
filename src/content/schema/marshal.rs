//! The weights of the computer player `marshal`, and the limits of its search.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::general::{
    GeneralAir, GeneralAttack, GeneralBuying, GeneralDanger, GeneralGround, GeneralPlan, GeneralRules, GeneralSea,
    GeneralWorth, Percent,
};
use super::rules::table;

table! {
    /// What the computer player `marshal` decides by. For all else it has the general's weights. They change no rule.
    MarshalRules {
        /// How it tries plans out.
        pub search: MarshalSearch,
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
        /// The mix of units that it aims for when buying.
        pub buying: GeneralBuying,
    }
}

table! {
    /// How it tries plans out.
    MarshalSearch {
        /// A plan must beat its usual one over this many guesses at what the fog hides. With 0 it does not search.
        #[schemars(range(max = 32))]
        pub guesses: u8,
        /// By how much, on average, in hundredths of the log-odds of winning. In an even battle 20 is 5% of chance.
        pub margin: Percent,
        /// It does not search while either side's chance of winning is above this.
        #[schemars(range(min = 50, max = 100))]
        pub decided: Percent,
        /// For how many objectives it tries sending every free unit in reach.
        #[schemars(range(max = 8))]
        pub concentrations: u8,
        /// Its plan for pressing on.
        pub press: Posture,
        /// Its plan for standing its ground.
        pub hold: Posture,
        /// Its plan for giving ground.
        pub fall_back: Posture,
    }
}

table! {
    #[derive(Copy)]
    Posture {
        /// The worth of getting nearer to a goal, as a share of the usual.
        pub advance: Percent,
        /// The same for the cost of what the enemy could do to a unit.
        pub danger: Percent,
        /// The same for the cost of losses in its own attacks.
        pub losses: Percent,
    }
}

impl Posture {
    pub const USUAL: Self = Self { advance: Percent(100), danger: Percent(100), losses: Percent(100) };
}

impl MarshalRules {
    /// All the weights that the marshal thinks with.
    pub fn laid_over(&self, general: &GeneralRules) -> GeneralRules {
        let Self { worth, attack, danger, ground, plan, sea, air, buying, .. } = self.clone();
        GeneralRules { worth, attack, danger, ground, plan, sea, air, buying, ..general.clone() }
    }

    /// The same search with other weights.
    pub fn with_weights(&self, weights: &GeneralRules) -> Self {
        let GeneralRules { worth, attack, danger, ground, plan, sea, air, buying, .. } = weights.clone();
        Self { search: self.search.clone(), worth, attack, danger, ground, plan, sea, air, buying }
    }
}

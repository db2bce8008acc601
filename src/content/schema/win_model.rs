//! The weights of the model that gives each side's chance of winning.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rules::table;

/// In thousandths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline)]
pub struct ModelWeight(pub i16);

impl ModelWeight {
    pub fn value(self) -> f64 {
        f64::from(self.0) / 1000.0
    }
}

table! {
    /// The model that a review and the marshal judge positions by. `salient train` fits it, and it changes no rule.
    WinModelRules {
        /// The log-odds that a side holds a place at the end, in thousandths for each unit of a feature.
        pub place: PlaceModel,
        /// The same for winning the battle.
        pub battle: BattleModel,
    }
}

table! {
    /// The log-odds that a side holds a place at the end, in thousandths for each unit of a feature.
    PlaceModel {
        /// Holding it now.
        pub owner: ModelWeight,
        /// Holding it with few turns left.
        pub late_owner: ModelWeight,
        /// Holding it with no enemy near enough to get there in time.
        pub safe_owner: ModelWeight,
        /// Having a strong, dug-in unit on it.
        pub garrison: ModelWeight,
        /// Being able to walk into it in one move, with no enemy on it.
        pub unguarded: ModelWeight,
        /// Having the move, with troops that can get there in it.
        pub to_move: ModelWeight,
        /// Having the stronger forces close by.
        pub near_forces: ModelWeight,
        /// Having the stronger forces among those that could get there in time.
        pub far_forces: ModelWeight,
        /// Having the stronger army, with its reinforcements and prestige.
        pub army: ModelWeight,
        /// Being the side that attacks, with time left.
        pub attacker: ModelWeight,
        /// Having the last move of the battle.
        pub moves_last: ModelWeight,
    }
}

table! {
    /// The log-odds that a side wins, in thousandths for each unit of a feature.
    BattleModel {
        /// The log-odds of meeting the victory terms, from the chances of the places that they name.
        pub terms: ModelWeight,
        /// The same, with few turns left.
        pub late_terms: ModelWeight,
        /// Having the stronger army, with time left.
        pub army: ModelWeight,
        /// Being the side that attacks, with time left.
        pub attacker: ModelWeight,
        /// Being the side that wins if no other terms are met, with time left.
        pub default_winner: ModelWeight,
        /// Having the move.
        pub to_move: ModelWeight,
        /// Having the last move of the battle.
        pub moves_last: ModelWeight,
        /// Having units that are nearer to full strength, with time left.
        pub freshness: ModelWeight,
        /// Having fewer units that are short of ammunition, with time left.
        pub ammunition: ModelWeight,
        /// Being better dug in, with time left.
        pub trenches: ModelWeight,
        /// Having the move, with enemies in reach that are weak enough to destroy.
        pub prey: ModelWeight,
    }
}

impl PlaceModel {
    pub fn weights(&self) -> [ModelWeight; 11] {
        [
            self.owner,
            self.late_owner,
            self.safe_owner,
            self.garrison,
            self.unguarded,
            self.to_move,
            self.near_forces,
            self.far_forces,
            self.army,
            self.attacker,
            self.moves_last,
        ]
    }

    pub fn from_weights(weights: [ModelWeight; 11]) -> Self {
        let [
            owner,
            late_owner,
            safe_owner,
            garrison,
            unguarded,
            to_move,
            near_forces,
            far_forces,
            army,
            attacker,
            moves_last,
        ] = weights;
        Self {
            owner,
            late_owner,
            safe_owner,
            garrison,
            unguarded,
            to_move,
            near_forces,
            far_forces,
            army,
            attacker,
            moves_last,
        }
    }
}

impl BattleModel {
    pub fn weights(&self) -> [ModelWeight; 11] {
        [
            self.terms,
            self.late_terms,
            self.army,
            self.attacker,
            self.default_winner,
            self.to_move,
            self.moves_last,
            self.freshness,
            self.ammunition,
            self.trenches,
            self.prey,
        ]
    }

    pub fn from_weights(weights: [ModelWeight; 11]) -> Self {
        let [
            terms,
            late_terms,
            army,
            attacker,
            default_winner,
            to_move,
            moves_last,
            freshness,
            ammunition,
            trenches,
            prey,
        ] = weights;
        Self {
            terms,
            late_terms,
            army,
            attacker,
            default_winner,
            to_move,
            moves_last,
            freshness,
            ammunition,
            trenches,
            prey,
        }
    }
}

//! What a player that plans ahead has decided, for the shared tactics to carry out.

use std::collections::BTreeMap;

use super::weights;
use crate::content::schema::SystemsUsed;
use crate::game::UnitId;
use crate::grid::Hex;

pub struct Intentions {
    /// Where units stack, the goals of those that the plan has sent somewhere.
    pub stack_goals: BTreeMap<UnitId, Hex>,
    /// The turns that the defenders are expected to add to a landing that is aimed at each objective.
    pub landing_delays: BTreeMap<Hex, f64>,
    /// Each land unit's place in the queue for the transports, the first at 0. If it is empty, the nearest go first.
    pub loading_order: BTreeMap<UnitId, usize>,
    /// What destroying one of the enemy's stores is worth, besides the unit itself.
    pub store_worth: f64,
    /// What a scarce salvo is worth if it is kept for a store that has yet to be found.
    pub salvo_worth: f64,
    /// What the fine that the enemy pays for a bombed objective counts for, where the side's own fines count for 1.
    pub fine_share: f64,
    /// What a fine of its own counts for, beyond the prestige that it has to pay it with.
    pub unpaid_fine_share: f64,
    /// A headquarters or store is placed for at most this many of the units that it supplies.
    pub supply_clients: usize,
    pub uses: SystemsUsed,
}

/// Those of a player with no plan.
pub static NO_INTENTIONS: Intentions = Intentions {
    stack_goals: BTreeMap::new(),
    landing_delays: BTreeMap::new(),
    loading_order: BTreeMap::new(),
    store_worth: 0.0,
    salvo_worth: 0.0,
    fine_share: 0.15,
    unpaid_fine_share: 1.0,
    supply_clients: weights::MAX_CLIENTS,
    uses: SystemsUsed {
        supply_runs: true,
        headquarters: true,
        raids: true,
        assaults: true,
        repairs: true,
        strikes: true,
    },
};

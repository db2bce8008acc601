//! What is kept from one order of a half-turn to the next. Each entry is keyed by a hash of what it depends on most.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::attack_plan::{AttackPlan, Baseline};
use crate::game::UnitId;
use crate::game::rules::classic::movement::Reach;
use crate::grid::Paths;

#[derive(Default)]
pub struct SearchCache {
    pub reaches: KeyedCache<UnitId, Arc<Reach>>,
    pub enemy_reaches: KeyedCache<UnitId, Arc<Paths>>,
    /// What each unit is worth if it does not attack.
    pub baselines: KeyedCache<UnitId, Baseline>,
    /// The ships that were found to need no port, each with whether it had fired by then.
    pub ships_needing_no_port: RefCell<BTreeSet<(UnitId, bool)>>,
    /// By attacker and target. `None` is an attack that cannot be made or is hopeless.
    pub attacks: KeyedCache<(UnitId, UnitId), Option<Arc<AttackPlan>>>,
}

/// The latest result for each subject, with its key.
pub struct KeyedCache<S, T>(RefCell<BTreeMap<S, (u64, T)>>);

impl<S, T> Default for KeyedCache<S, T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<S: Ord, T: Clone> KeyedCache<S, T> {
    pub fn get_or_find(&self, subject: S, key: u64, find: impl FnOnce() -> T) -> T {
        if let Some((cached_key, cached)) = self.0.borrow().get(&subject)
            && *cached_key == key
        {
            return cached.clone();
        }
        let found = find();
        self.0.borrow_mut().insert(subject, (key, found.clone()));
        found
    }

    pub fn forget(&self, subject: &S) {
        self.0.borrow_mut().remove(subject);
    }
}

/// Adds a number to a hash. The result is the same on every machine.
pub fn mix(key: u64, number: u64) -> u64 {
    let mixed = (key.rotate_left(23) ^ number).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(31)
}

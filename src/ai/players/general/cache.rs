//! Path searches that are kept from one order to the next. Entries are keyed by a hash of their inputs, so the cache
//! cannot change an order.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::game::UnitId;
use crate::game::rules::classic::movement::Reach;
use crate::grid::Paths;

#[derive(Default)]
pub struct SearchCache {
    pub reaches: UnitCache<Reach>,
    pub enemy_reaches: UnitCache<Paths>,
}

/// The latest search for each unit, with its key.
pub struct UnitCache<T>(RefCell<BTreeMap<UnitId, (u64, Arc<T>)>>);

impl<T> Default for UnitCache<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T> UnitCache<T> {
    pub fn get_or_search(&self, unit: UnitId, key: u64, search: impl FnOnce() -> T) -> Arc<T> {
        if let Some((cached_key, cached)) = self.0.borrow().get(&unit)
            && *cached_key == key
        {
            return cached.clone();
        }
        let found = Arc::new(search());
        self.0.borrow_mut().insert(unit, (key, found.clone()));
        found
    }
}

/// Adds a number to a hash. The result is the same on every machine.
pub fn mix(key: u64, number: u64) -> u64 {
    let mixed = (key.rotate_left(23) ^ number).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(31)
}

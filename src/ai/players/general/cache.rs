//! Searches kept from one order to the next. Each is filed under a print of all that it depends on, so keeping it
//! changes nothing.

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

pub struct UnitCache<T>(RefCell<BTreeMap<UnitId, (u64, Arc<T>)>>);

impl<T> Default for UnitCache<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T> UnitCache<T> {
    pub fn get_or_search(&self, unit: UnitId, key: u64, search: impl FnOnce() -> T) -> Arc<T> {
        if let Some((_, kept)) = self.0.borrow().get(&unit).filter(|(kept, _)| *kept == key) {
            return kept.clone();
        }
        let found = Arc::new(search());
        self.0.borrow_mut().insert(unit, (key, found.clone()));
        found
    }
}

/// Folds a number into a print, the same way on every machine.
pub fn mix(key: u64, number: u64) -> u64 {
    let stirred = (key.rotate_left(23) ^ number).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (stirred ^ stirred >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(31)
}

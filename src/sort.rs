//! Stable sorting that is compiled only once.
//!
//! The standard library's sort is about 10 kB of machine code, and is compiled again for every closure that it is given.
//! These methods give the same order, but all share one copy, which sorts indices. The architecture test bans the others.

use std::cmp::Ordering;

pub trait StableSort<T> {
    fn stable_sort_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// Each key is worked out once.
    fn stable_sort_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> StableSort<T> for [T] {
    fn stable_sort_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        if self.len() > 1 {
            let order = sorted_indices(self.len(), &mut |a, b| compare(&self[a], &self[b]));
            rearrange(order, &mut |a, b| self.swap(a, b));
        }
    }

    fn stable_sort_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        if self.len() > 1 {
            let mut keys = Vec::with_capacity(self.len());
            for item in &*self {
                keys.push(key(item));
            }
            rearrange(indices_by_key(&keys), &mut |a, b| self.swap(a, b));
        }
    }
}

fn indices_by_key<K: Ord>(keys: &[K]) -> Vec<usize> {
    sorted_indices(keys.len(), &mut |a, b| keys[a].cmp(&keys[b]))
}

#[inline(never)]
fn sorted_indices(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..count).collect();
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}

/// Swaps items until the one that was at `order[i]` is at `i`, by following each cycle of the permutation.
#[inline(never)]
fn rearrange(mut order: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut current = start;
        while order[current] != start {
            let next = order[current];
            swap(current, next);
            order[current] = current;
            current = next;
        }
        order[current] = current;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_order_is_that_of_the_standard_stable_sort(items: Vec<(u8, u32)>) {
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0 % 8);

            let mut by_key = items.clone();
            by_key.stable_sort_by_key(|item| item.0 % 8);
            prop_assert_eq!(&by_key, &expected);

            let mut by_comparison = items;
            by_comparison.stable_sort_by(|a, b| (a.0 % 8).cmp(&(b.0 % 8)));
            prop_assert_eq!(&by_comparison, &expected);
        }
    }
}

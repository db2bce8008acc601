//! All the units of a state, by id and by hex.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::content::schema::Layer;
use crate::game::{Unit, UnitId};
use crate::grid::{Grid, Hex, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnitIndex {
    /// States are copied often, and the copies share each unit until it changes.
    units: BTreeMap<UnitId, Arc<Unit>>,
    /// The lowest id in each layer of each hex. Path searches ask this constantly, so it is dense.
    top: Grid<[Option<UnitId>; 2]>,
    /// The rest of each stack, in order of id.
    rest_of_stack: BTreeMap<(Hex, Layer), Vec<UnitId>>,
}

impl UnitIndex {
    pub fn new(size: Size) -> Self {
        Self { units: BTreeMap::new(), top: Grid::filled(size, [None; 2]), rest_of_stack: BTreeMap::new() }
    }

    pub fn get(&self, id: UnitId) -> Option<&Unit> {
        self.units.get(&id).map(Arc::as_ref)
    }

    /// In order of id, from `first` on.
    pub fn starting_at(&self, first: UnitId) -> impl Iterator<Item = &Unit> {
        self.units.range(first..).map(|(_, unit)| &**unit)
    }

    #[inline]
    pub fn is_empty_at(&self, hex: Hex, layer: Layer) -> bool {
        self.top.get(hex).is_none_or(|layers| layers[layer as usize].is_none())
    }

    pub fn at(&self, hex: Hex, layer: Layer) -> impl Iterator<Item = &Unit> {
        let top = self.top.get(hex).and_then(|layers| layers[layer as usize]);
        let mut rest: &[UnitId] = &[];
        if top.is_some()
            && let Some(stack) = self.rest_of_stack.get(&(hex, layer))
        {
            rest = stack;
        }
        top.into_iter().chain(rest.iter().copied()).map(|id| &*self.units[&id])
    }

    /// Adds a unit, in place of any with its id.
    pub fn insert(&mut self, unit: Unit) {
        self.remove(unit.id);
        self.update_stack(stack_key(&unit), |stack| stack.push(unit.id));
        self.units.insert(unit.id, Arc::new(unit));
    }

    pub fn remove(&mut self, id: UnitId) -> Option<Unit> {
        let unit = self.units.remove(&id)?;
        self.update_stack(stack_key(&unit), |stack| stack.retain(|&other| other != id));
        Some(Arc::unwrap_or_clone(unit))
    }

    /// Changes a unit, and moves it to another stack if need be. Returns `None` if there is no such unit.
    pub fn update(&mut self, id: UnitId, change: impl FnOnce(&mut Unit)) -> Option<()> {
        let unit = Arc::make_mut(self.units.get_mut(&id)?);
        let before = stack_key(unit);
        change(unit);
        let after = stack_key(unit);
        if after != before {
            self.update_stack(before, |stack| stack.retain(|&other| other != id));
            self.update_stack(after, |stack| stack.push(id));
        }
        Some(())
    }

    pub fn update_all(&mut self, mut change: impl FnMut(&mut Unit)) {
        for id in self.units.keys().copied().collect::<Vec<_>>() {
            self.update(id, &mut change);
        }
    }

    fn update_stack(&mut self, slot: Option<(Hex, Layer)>, change: impl FnOnce(&mut Vec<UnitId>)) {
        let Some((hex, layer)) = slot else { return };
        let top = &mut self.top[hex][layer as usize];
        let mut stack = self.rest_of_stack.remove(&(hex, layer)).unwrap_or_default();
        stack.extend(*top);
        change(&mut stack);
        stack.sort_unstable();
        *top = (!stack.is_empty()).then(|| stack.remove(0));
        if !stack.is_empty() {
            self.rest_of_stack.insert((hex, layer), stack);
        }
    }
}

fn stack_key(unit: &Unit) -> Option<(Hex, Layer)> {
    Some((unit.hex()?, unit.layer()))
}

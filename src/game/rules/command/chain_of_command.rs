//! The chain of command of one side in a battle: each layer's load and penalty, and what they add up to.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{CommandPost, Fraction, UnitOrFormation, participants};
use crate::content::FormationId;
use crate::content::schema::{CommandRules, Leadership};
use crate::game::{State, Unit, UnitId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommandLayer {
    /// The formation, or a unit that is in none.
    pub head: UnitOrFormation,
    pub post: CommandPost,
    pub leadership: Leadership,
    /// The layer above it in its own group.
    pub parent: Option<usize>,
    /// The men in it and under it in its own group.
    pub men: u32,
    /// In hundredths of a man, so that dividing it at each layer loses little to rounding.
    load: u64,
    pub penalty: Fraction,
    /// Its penalty with those of all the layers above it, up to the leading one.
    pub total: Fraction,
}

impl CommandLayer {
    pub fn load(&self) -> u32 {
        ((self.load + 50) / 100) as u32
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChainOfCommand {
    /// Each comes before those under it, and the groups are in order of id.
    pub layers: Vec<CommandLayer>,
    /// Each unit, with the layer that it is directly in.
    pub unit_layers: Vec<(UnitId, usize)>,
    /// The index of the largest group, to which the others are attached.
    pub leader: usize,
    /// How many times its type's men each unit has. A commander's capacity grows with it.
    scale: u64,
}

impl ChainOfCommand {
    /// How these units would be commanded in a battle. The formations in `ordered` were sent in as a whole.
    pub fn of(state: &State, units: &[&Unit], ordered: &[FormationId]) -> Self {
        let paths = paths_from_group(state, units, ordered);
        // Each prefix of a path is a layer. Sorting puts each layer before those under it.
        let mut prefixes: Vec<&[UnitOrFormation]> = Vec::new();
        for path in &paths {
            prefixes.extend((1..=path.len()).map(|end| &path[..end]));
        }
        prefixes.sort_unstable();
        prefixes.dedup();

        let mut layers = Vec::new();
        for prefix in &prefixes {
            let (&head, above) = prefix.split_last().expect("a path is never empty");
            let post = match head {
                UnitOrFormation::Formation(id) => {
                    state.formation(id).map_or(CommandPost::Unknown, |formation| formation.post)
                }
                UnitOrFormation::Unit(_) => CommandPost::Unknown,
            };
            layers.push(CommandLayer {
                head,
                post,
                leadership: state.leadership(post),
                parent: prefixes.binary_search(&above).ok(),
                men: 0,
                load: 0,
                penalty: Fraction(0),
                total: Fraction(0),
            });
        }
        let mut unit_layers = Vec::new();
        for (unit, path) in units.iter().zip(&paths) {
            unit_layers.push((unit.id, prefixes.partition_point(|prefix| **prefix < path[..])));
        }
        let mut chain = Self { layers, unit_layers, leader: 0, scale: state.scenario.men_scale().into() };
        chain.recalculate(&state.rules().command, units.iter().map(|unit| participants::men(state, unit)));
        chain
    }

    /// How a formation would be commanded if it were ordered in with all its fighting units.
    pub fn of_formation(state: &State, id: FormationId) -> Self {
        let units: Vec<&Unit> = state.units_under(id).filter(|unit| participants::is_combatant(state, unit)).collect();
        Self::of(state, &units, &[id])
    }

    /// Recalculates every load and penalty from the men that each unit has in action.
    pub(super) fn recalculate(&mut self, rules: &CommandRules, men: impl Iterator<Item = u32>) {
        let layers = &mut self.layers;
        let divisor = u64::from(rules.subformation_divisor);
        for layer in layers.iter_mut() {
            layer.men = 0;
            layer.load = 0;
        }
        for (&(_, index), men) in self.unit_layers.iter().zip(men) {
            layers[index].men = layers[index].men.saturating_add(men);
            layers[index].load += 100 * u64::from(men);
        }
        for index in (0..layers.len()).rev() {
            if let CommandLayer { parent: Some(parent), men, load, .. } = layers[index] {
                layers[parent].men = layers[parent].men.saturating_add(men);
                layers[parent].load += load / divisor;
            }
        }
        let groups = || layers.iter().enumerate().filter(|(_, layer)| layer.parent.is_none());
        let Some((leader, _)) = groups().min_by_key(|(_, group)| Reverse(group.men)) else { return };
        let attached: u64 = groups().filter(|&(index, _)| index != leader).map(|(_, group)| group.load / divisor).sum();
        layers[leader].load += attached;
        self.leader = leader;

        for layer in layers.iter_mut() {
            let excess = (layer.load / self.scale).saturating_sub(100 * u64::from(rules.capacity));
            let overload = (excess * u64::from(rules.overload_penalty) / u64::from(rules.overload_step)).min(1 << 24);
            layer.penalty = Fraction(Fraction::of_percent(layer.leadership.penalty).0 + overload as i32);
        }
        for index in 0..layers.len() {
            let above = match layers[index].parent {
                Some(parent) => layers[parent].total,
                None if index == leader => Fraction(0),
                None => layers[leader].penalty,
            };
            layers[index].total = Fraction(above.0.saturating_add(layers[index].penalty.0));
        }
    }

    /// The layer that a unit is directly in. Its `total` is the unit's penalty.
    pub fn layer_of(&self, unit: UnitId) -> Option<&CommandLayer> {
        self.unit_layers.iter().find(|&&(id, _)| id == unit).map(|&(_, index)| &self.layers[index])
    }

    /// The group that a layer belongs to.
    pub fn group_of(&self, layer: usize) -> usize {
        std::iter::successors(Some(layer), |&below| self.layers[below].parent).last().unwrap_or(layer)
    }

    /// The penalty of the average man.
    pub fn mean_penalty(&self) -> Fraction {
        let weighed = self.layers.iter().map(|layer| i64::from(layer.men) * layer.penalty.as_i64());
        let men = |layer: &CommandLayer| i64::from(layer.men);
        let all: i64 = self.layers.iter().filter(|layer| layer.parent.is_none()).map(men).sum();
        let attached = self.layers.get(self.leader).map_or(0, |leader| (all - men(leader)) * leader.penalty.as_i64());
        Fraction(((weighed.sum::<i64>() + attached) / all.max(1)) as i32)
    }
}

/// For each unit, the formations from the top of its group down to its own. A unit in no group stands for itself.
///
/// A group is a formation that was sent in as a whole, or else the lowest that holds all the other units of its tree.
fn paths_from_group(state: &State, units: &[&Unit], ordered: &[FormationId]) -> Vec<Vec<UnitOrFormation>> {
    let upwards = |unit: &Unit| state.formation_and_parents(state.formation_of(unit)).map(|above| above.id).collect();
    let chains: Vec<Vec<FormationId>> = units.iter().map(|unit| upwards(unit)).collect();
    let mut formations_by_root: BTreeMap<FormationId, Vec<Option<FormationId>>> = BTreeMap::new();
    for chain in &chains {
        if let Some(&root) = chain.last()
            && !chain.iter().any(|id| ordered.contains(id))
        {
            formations_by_root.entry(root).or_default().push(chain.first().copied());
        }
    }
    let mut groups = ordered.to_vec();
    groups.extend(formations_by_root.into_values().filter_map(|formations| state.common_formation(formations)));

    let mut paths = Vec::new();
    for (unit, chain) in units.iter().zip(&chains) {
        paths.push(match chain.iter().rposition(|id| groups.contains(id)) {
            Some(top) => chain[..=top].iter().rev().map(|&id| UnitOrFormation::Formation(id)).collect(),
            None => vec![UnitOrFormation::Unit(unit.id)],
        });
    }
    paths
}

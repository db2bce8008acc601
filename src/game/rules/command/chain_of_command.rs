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
    /// In hundredths of a man, so that thirds of thirds are not lost.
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
    /// The group that the others hang under.
    pub leader: usize,
}

impl ChainOfCommand {
    /// How these units would be commanded if they were engaged, with the formations in `ordered` ordered in as such.
    pub fn of(state: &State, units: &[&Unit], ordered: &[FormationId]) -> Self {
        let above =
            |unit: &Unit| state.formation_and_parents(state.formation_of(unit)).map(|it| it.id).collect::<Vec<_>>();
        let lines: Vec<Vec<FormationId>> = units.iter().map(|unit| above(unit)).collect();
        let mut trees: BTreeMap<FormationId, Vec<Option<FormationId>>> = BTreeMap::new();
        for line in lines.iter().filter(|line| !line.iter().any(|id| ordered.contains(id))) {
            line.last().into_iter().for_each(|&top| trees.entry(top).or_default().push(line.first().copied()));
        }
        let mut groups = ordered.to_vec();
        groups.extend(trees.into_values().filter_map(|own| state.common_formation(own)));

        let path = |(unit, line): (&&Unit, &Vec<FormationId>)| match line.iter().rposition(|id| groups.contains(id)) {
            Some(top) => line[..=top].iter().rev().map(|&id| UnitOrFormation::Formation(id)).collect(),
            None => vec![UnitOrFormation::Unit(unit.id)],
        };
        let paths: Vec<Vec<UnitOrFormation>> = units.iter().zip(&lines).map(path).collect();
        let mut places: Vec<&[UnitOrFormation]> =
            paths.iter().flat_map(|path| (1..=path.len()).map(|end| &path[..end])).collect();
        places.sort_unstable();
        places.dedup();

        let layer = |place: &&[UnitOrFormation]| {
            let (&head, above) = place.split_last().expect("a path is never empty");
            let post = match head {
                UnitOrFormation::Formation(id) => {
                    state.formation(id).map_or(CommandPost::Unknown, |formation| formation.post)
                }
                UnitOrFormation::Unit(_) => CommandPost::Unknown,
            };
            let parent = places.binary_search(&above).ok();
            let (men, load, penalty, total) = Default::default();
            CommandLayer { head, post, leadership: state.leadership(post), parent, men, load, penalty, total }
        };
        let seat = |(unit, path): (&&Unit, &Vec<UnitOrFormation>)| {
            (unit.id, places.partition_point(|place| **place < path[..]))
        };
        let layers = places.iter().map(layer).collect();
        let seats = units.iter().zip(&paths).map(seat).collect();
        let mut hierarchy = Self { layers, unit_layers: seats, leader: 0 };
        hierarchy.recalculate(&state.rules().command, units.iter().map(|unit| participants::men(state, unit)));
        hierarchy
    }

    /// How a formation would be commanded if it were ordered in with all its fighting units.
    pub fn of_formation(state: &State, id: FormationId) -> Self {
        let units: Vec<&Unit> = state.units_under(id).filter(|unit| participants::is_combatant(state, unit)).collect();
        Self::of(state, &units, &[id])
    }

    /// Works it all out afresh from the men that each unit has in action.
    pub(super) fn recalculate(&mut self, rules: &CommandRules, men: impl Iterator<Item = u32>) {
        let layers = &mut self.layers;
        let divisor = u64::from(rules.subformation_divisor);
        layers.iter_mut().for_each(|layer| (layer.men, layer.load) = (0, 0));
        for (&(_, seat), men) in self.unit_layers.iter().zip(men) {
            layers[seat].men = layers[seat].men.saturating_add(men);
            layers[seat].load += 100 * u64::from(men);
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
            let excess = layer.load.saturating_sub(100 * u64::from(rules.capacity));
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
        self.unit_layers.iter().find(|&&(id, _)| id == unit).map(|&(_, seat)| &self.layers[seat])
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

//! Picks out the orders that may have been mistakes, since there is time to play out only a few.

use std::collections::BTreeSet;

use super::HalfTurnChance;
use crate::ai::win_chance;
use crate::game::{Game, Order, Phase, Side, State, UnitId};
use crate::grid::Hex;
use crate::sort::StableSort;

/// Even an order after which nothing bad happened may have missed a chance.
const BASE_SUSPICION: f64 = 0.15;
/// The suspicion of ending a half-turn, for each unit that could still have acted.
const IDLE_SUSPICION: f64 = 0.2;
/// What a half-turn counts for even if the side's chance did not fall in it.
const BASE_FALL: f64 = 0.03;

struct Suspect {
    entry: usize,
    side: Side,
    unit: Option<UnitId>,
    /// The unit's worth and hex just before the order.
    start: Option<(u32, Hex)>,
    suspicion: f64,
}

#[derive(Default)]
pub struct SuspectFinder {
    suspects: Vec<Suspect>,
    /// The suspects from this index on have yet to meet the enemy's reply.
    first_open: [usize; 2],
    /// The first side's chance in the latest position that `note_results` has seen.
    latest_chance: f64,
}

impl SuspectFinder {
    /// Notes an order that is about to be given. Only a unit's first in a half-turn counts, and stands for all of them.
    pub fn add_order(&mut self, game: &Game, entry: usize, order: &Order) {
        let state = game.state();
        let side = state.active;
        if state.phase != Phase::Battle || state.outcome.is_some() {
            return;
        }
        let open = self.suspects[self.first_open[side]..].iter().filter(|suspect| suspect.side == side);
        let ordered: BTreeSet<UnitId> = open.filter_map(|suspect| suspect.unit).collect();
        if *order == Order::End {
            let idle = state.units_on_map(side).filter(|(unit, _)| !unit.has_acted() && !ordered.contains(&unit.id));
            let suspicion = (IDLE_SUSPICION * idle.count() as f64).min(2.0);
            self.suspects.push(Suspect { entry, side, unit: None, start: None, suspicion });
        } else if let Some(unit) = order.unit().and_then(|id| state.unit(id))
            && let Some(hex) = unit.hex()
            && !ordered.contains(&unit.id)
        {
            let start = Some((unit.value(), hex));
            self.suspects.push(Suspect { entry, side, unit: Some(unit.id), start, suspicion: BASE_SUSPICION });
        }
    }

    /// Sees what has become of the units of the side whose half-turn opens, or of both at the end of the battle.
    pub fn note_results(&mut self, state: &State) {
        self.latest_chance = win_chance::of(state);
        for side in Side::BOTH.into_iter().filter(|&side| side == state.active || state.outcome.is_some()) {
            for suspect in self.suspects[self.first_open[side]..].iter_mut().filter(|suspect| suspect.side == side) {
                let Some((id, (worth, hex))) = suspect.unit.zip(suspect.start) else { continue };
                let lost = worth.saturating_sub(state.unit(id).map_or(0, |unit| unit.value()));
                let is_objective = state.places.get(&hex).is_some_and(|place| place.objective);
                suspect.suspicion += f64::from(lost) / f64::from(worth.max(1));
                suspect.suspicion += f64::from(is_objective && state.owner(hex) != Some(side));
            }
            self.first_open[side] = self.suspects.len();
        }
    }

    /// The entries of a side's suspects. Those that were followed by losses and by a fall in its chance come first.
    pub fn worst_first(&self, side: Side, half_turns: &[HalfTurnChance]) -> Vec<usize> {
        let weight = |suspect: &Suspect| {
            let index = half_turns.iter().rposition(|half_turn| half_turn.entry < suspect.entry).unwrap_or(0);
            let chance_at = |index: usize| half_turns.get(index).map_or(self.latest_chance, |it| it.chance);
            let (before, after) = (chance_at(index), chance_at(index + 2));
            let fall = if side == Side::First { before - after } else { after - before };
            // Little can be won or lost in a battle that is as good as decided.
            let stakes = 4.0 * before * (1.0 - before);
            suspect.suspicion * (fall.max(0.0) + BASE_FALL * stakes)
        };
        let own = self.suspects.iter().filter(|suspect| suspect.side == side && suspect.suspicion > 0.0);
        let mut weighed: Vec<(f64, usize)> = own.map(|suspect| (weight(suspect), suspect.entry)).collect();
        weighed.stable_sort_by(|a, b| b.0.total_cmp(&a.0));
        weighed.into_iter().map(|(_, entry)| entry).collect()
    }
}

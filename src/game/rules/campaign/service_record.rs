//! Counts what each core unit does in a battle.

use std::collections::BTreeMap;

use super::{BattleRecord, Veteran};
use crate::content::{Campaign, FormationId};
use crate::game::rules::command::Hour;
use crate::game::{Fate, State, Strength, UnitId};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ServiceLog {
    pub records: BTreeMap<UnitId, BattleRecord>,
    /// Core units as they were on leaving play.
    pub departed: BTreeMap<UnitId, (Veteran, Option<FormationId>, Fate)>,
    /// For each enemy, the core unit that fired on it last in this half-turn.
    pub last_attackers: BTreeMap<UnitId, UnitId>,
}

impl State {
    pub(super) fn is_core(&self, id: UnitId) -> bool {
        self.unit(id).is_some_and(|unit| unit.core && unit.side == Campaign::SIDE)
    }

    pub(super) fn battle_record_mut(&mut self, id: UnitId) -> &mut BattleRecord {
        self.campaign.service.records.entry(id).or_default()
    }

    pub(super) fn loss_to(&self, unit: UnitId, toe: Strength) -> u32 {
        self.unit(unit).map_or(0, |unit| unit.strength.0.saturating_sub(toe.0).into())
    }

    /// Shares each unit's loss in an hour among its opponents, in proportion to the men that each of them killed.
    pub(super) fn record_hour(&mut self, hour: &Hour) {
        for after in &hour.units {
            let mut men_by_firer = Vec::new();
            for fight in &hour.sub_combats {
                for (own, other) in [(0, 1), (1, 0)] {
                    if fight.units[own] == after.unit && fight.lost[own] > 0 {
                        men_by_firer.push((fight.units[other], u64::from(fight.lost[own])));
                    }
                }
            }
            let loss = u64::from(self.loss_to(after.unit, after.toe));
            let all_men: u64 = men_by_firer.iter().map(|(_, men)| men).sum();
            for (firer, men) in men_by_firer {
                self.record_loss(Some(firer), after.unit, (loss * men / all_men) as u32);
            }
        }
    }

    pub(super) fn record_loss(&mut self, firer: Option<UnitId>, target: UnitId, points: u32) {
        if self.is_core(target) {
            let deeds = self.battle_record_mut(target);
            deeds.lost = deeds.lost.saturating_add(points);
        } else if let Some(firer) = firer.filter(|&firer| self.is_core(firer)) {
            let deeds = self.battle_record_mut(firer);
            deeds.dealt = deeds.dealt.saturating_add(points);
            self.campaign.service.last_attackers.insert(target, firer);
        } else {
            self.campaign.service.last_attackers.remove(&target);
        }
    }
}

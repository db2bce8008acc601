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

    /// A unit's loss in an hour is shared among those who fought it, by the men that each cost it.
    pub(super) fn record_hour(&mut self, hour: &Hour) {
        for call in &hour.units {
            let sides = hour.sub_combats.iter().flat_map(|fight| [0, 1].map(|end| (fight, end)));
            let blows = sides.filter(|&(fight, end)| fight.units[end] == call.unit && fight.lost[end] > 0);
            let blows: Vec<_> = blows.map(|(fight, end)| (fight.units[1 - end], u64::from(fight.lost[end]))).collect();
            let loss = u64::from(self.loss_to(call.unit, call.toe));
            let men = blows.iter().map(|it| it.1).sum::<u64>();
            for (firer, share) in blows {
                self.record_loss(Some(firer), call.unit, (loss * share / men) as u32);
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

//! What each core unit does in a battle, noted as the events go by.

use std::collections::BTreeMap;

use super::{BattleRecord, Veteran};
use crate::content::schema::Layer;
use crate::content::{Campaign, FormationId};
use crate::game::rules::command::{CommandEvent, Hour};
use crate::game::rules::navy::NavyEvent;
use crate::game::rules::strikes::StrikesEvent;
use crate::game::{Event, Fate, State, Strength, UnitId};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ServiceLog {
    pub records: BTreeMap<UnitId, BattleRecord>,
    /// Core units as they were on leaving play.
    pub departed: BTreeMap<UnitId, (Veteran, Option<FormationId>, Fate)>,
    /// For each enemy, the core unit that fired on it last in this half-turn.
    last_attackers: BTreeMap<UnitId, UnitId>,
}

impl State {
    /// Follows any event, just before it is applied.
    pub(crate) fn note_for_campaign(&mut self, event: &Event) {
        if self.campaign().is_none() {
            return;
        }
        match *event {
            Event::HalfTurnBegan { .. } => self.campaign.service.last_attackers.clear(),
            Event::Fought(ref fight) => {
                for volley in &fight.volleys {
                    self.record_loss(volley.firer, volley.target, Strength::of_points(volley.killed).0.into());
                }
            }
            Event::Command(CommandEvent::HourFought { ref hour, .. }) => self.record_hour(hour),
            Event::Strikes(StrikesEvent::Struck(ref strike)) => {
                let striker = strike.forces.first().and_then(|force| force.unit);
                for (unit, loss) in strike.forces.iter().filter_map(|force| Some((force.unit?, force.loss))) {
                    self.record_loss(striker.filter(|&striker| striker != unit), unit, loss.0.into());
                }
            }
            Event::Navy(NavyEvent::Drowned { unit, toe }) | Event::Withered { unit, toe } => {
                self.record_loss(None, unit, self.loss_to(unit, toe));
            }
            Event::Captured { hex, .. } => {
                let captor = self.stack(hex, Layer::Surface).map(|unit| unit.id).find(|&id| self.is_core(id));
                if let Some((captor, place)) = captor.zip(self.places.get(&hex)) {
                    let name = place.name.to_string();
                    let captures = &mut self.battle_record_mut(captor).captures;
                    if !captures.contains(&name) {
                        captures.push(name);
                    }
                }
            }
            Event::Removed { unit, fate } => {
                if let Some(leaver) = self.unit(unit).filter(|_| self.is_core(unit)) {
                    let parting = (Veteran::of(self, leaver), leaver.formation, fate);
                    self.campaign.service.departed.insert(unit, parting);
                } else if let Some(victor) = self.campaign.service.last_attackers.remove(&unit)
                    && matches!(fate, Fate::Destroyed | Fate::Surrendered)
                {
                    let deeds = self.battle_record_mut(victor);
                    deeds.kills = deeds.kills.saturating_add(1);
                }
            }
            _ => {}
        }
    }

    fn is_core(&self, id: UnitId) -> bool {
        self.unit(id).is_some_and(|unit| unit.core && unit.side == Campaign::SIDE)
    }

    fn battle_record_mut(&mut self, id: UnitId) -> &mut BattleRecord {
        self.campaign.service.records.entry(id).or_default()
    }

    fn loss_to(&self, unit: UnitId, toe: Strength) -> u32 {
        self.unit(unit).map_or(0, |unit| unit.strength.0.saturating_sub(toe.0).into())
    }

    /// A unit's loss in an hour is shared among those who fought it, by the men that each cost it.
    fn record_hour(&mut self, hour: &Hour) {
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

    fn record_loss(&mut self, firer: Option<UnitId>, target: UnitId, points: u32) {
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

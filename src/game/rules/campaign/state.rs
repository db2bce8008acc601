//! What the campaign's events change.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Serialize;

use super::check::is_valid_name;
use super::core_army::{MAX_DAMAGE, ServiceEntry};
use super::service_record::ServiceLog;
use super::{BattleRecord, CampaignEvent, CoreFormation, CoreNumber, CoreUnit, Posting, UnitResult, Veteran, setup};
use crate::content::Campaign;
use crate::content::schema::{BranchDef, Grade, Id, StepDef, Verdict};
use crate::game::engine::apply::checked_strength;
use crate::game::{ApplyError, Fate, Outcome, Phase, Position, Prestige, State, Strength, Turn, UnitId};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CampaignState {
    /// Shared, because states are copied often and this changes only between battles.
    progress: Option<Arc<CampaignProgress>>,
    pub(super) service: ServiceLog,
    /// The scenario's messages that have come.
    pub(super) sent: BTreeSet<Id>,
}

/// How far a campaign has come. During a battle it holds the core as that battle found it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CampaignProgress {
    pub campaign: Arc<Campaign>,
    /// The steps reached so far.
    pub path: Vec<VisitedStep>,
    pub prestige: Prestige,
    pub core: Vec<CoreUnit>,
    pub formations: Vec<CoreFormation>,
    /// The first of these is unit 1 in the latest battle, and so on.
    pub(super) postings: Vec<Posting>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct VisitedStep {
    pub step: Id,
    /// How a battle went, and on which turn it ended.
    pub verdict: Option<Verdict>,
    pub turn: Option<Turn>,
    /// The course taken, counted from 1.
    pub choice: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum CampaignStage {
    /// Before the order `start`.
    Setup,
    Battle,
    Debriefing,
    Choice,
    Ending,
}

impl CampaignState {
    pub(crate) fn of(campaign: Arc<Campaign>) -> Self {
        let place = |id: &Id| campaign.formations.get_index_of(id).map(|index| index as u16);
        let formations = campaign.formations.values().map(|def| CoreFormation {
            name: def.name.clone(),
            parent: def.parent.as_ref().and_then(place),
            commander: def.commander.clone(),
        });
        let formations = formations.collect();
        let prestige = Prestige(campaign.prestige.unwrap_or(0));
        let progress =
            CampaignProgress { campaign, path: vec![], prestige, core: vec![], formations, postings: vec![] };
        Self { progress: Some(Arc::new(progress)), ..Self::default() }
    }
}

impl CampaignProgress {
    pub fn step(&self) -> Option<&StepDef> {
        self.campaign.steps.get(&self.path.last()?.step)
    }

    pub fn stage(&self) -> CampaignStage {
        match self.step() {
            None => CampaignStage::Setup,
            Some(step) if step.ending.is_some() => CampaignStage::Ending,
            Some(step) if step.scenario.is_none() => CampaignStage::Choice,
            Some(_) if self.branch().is_some() => CampaignStage::Debriefing,
            Some(_) => CampaignStage::Battle,
        }
    }

    /// Where the battle that has just been fought leads.
    pub fn branch(&self) -> Option<&BranchDef> {
        self.step()?.branch(self.path.last()?.verdict?)
    }

    pub fn member(&self, number: CoreNumber) -> Option<&CoreUnit> {
        self.core.get(usize::from(number.0).checked_sub(1)?)
    }

    /// The member that a unit of the latest battle is, unless it was raised there or is not in the core.
    pub fn member_for_unit(&self, unit: UnitId) -> Option<&CoreUnit> {
        self.member(self.postings.get(unit.0.checked_sub(1)? as usize)?.number)
    }

    pub fn survivors(&self) -> impl Iterator<Item = &CoreUnit> {
        self.core.iter().filter(|member| member.fate.is_none())
    }

    fn enlist(&mut self, unit: &Veteran) -> Result<(), ApplyError> {
        let number = u16::try_from(self.core.len() + 1).map_err(|_| impossible("the core's roll is full"))?;
        self.core.push(CoreUnit {
            number: CoreNumber(number),
            unit: checked_veteran(unit)?,
            fate: None,
            record: Vec::new(),
        });
        Ok(())
    }

    fn record_result(
        &mut self,
        UnitResult { number, unit, deeds, fate }: &UnitResult,
        verdict: Verdict,
    ) -> Result<(), ApplyError> {
        if usize::from(number.0) == self.core.len() + 1 {
            self.enlist(unit)?;
        }
        let member = usize::from(number.0).checked_sub(1).and_then(|index| self.core.get_mut(index));
        let member = member.ok_or(ApplyError::BadValue(number.0.into(), "number on the core's roll"))?;
        let passage = self.path.len() - 1;
        member.record.push(ServiceEntry {
            path_index: passage,
            step: self.path[passage].step.clone(),
            verdict,
            kind: unit.kind.clone(),
            experience: [member.unit.experience, unit.experience],
            deeds: deeds.clone(),
        });
        (member.unit, member.fate) = (checked_veteran(unit)?, *fate);
        Ok(())
    }
}

pub(super) fn impossible(why: &str) -> ApplyError {
    ApplyError::Impossible(why.into())
}

fn checked_veteran(unit: &Veteran) -> Result<Veteran, ApplyError> {
    checked_strength(Strength::of_points(unit.strength))?;
    (unit.damage.len() <= MAX_DAMAGE).then(|| unit.clone()).ok_or(impossible("a ship cannot have so much damage"))
}

impl State {
    /// The campaign that this battle is part of.
    pub fn campaign(&self) -> Option<&CampaignProgress> {
        self.campaign.progress.as_deref()
    }

    /// Whether the campaign waits for its player to read a debriefing or to make a choice.
    pub fn is_between_battles(&self) -> bool {
        let is_paused =
            |progress: &CampaignProgress| matches!(progress.stage(), CampaignStage::Debriefing | CampaignStage::Choice);
        self.resigned.is_none() && self.campaign().is_some_and(is_paused)
    }

    /// The texts of the scenario's messages that have come, as far as is known.
    pub fn messages(&self) -> impl Iterator<Item = &str> {
        let sent = self.scenario.messages.iter().filter(|(id, _)| self.campaign.sent.contains(*id));
        sent.map(|(_, message)| message.text.as_str()).filter(|text| !text.is_empty())
    }

    /// What a core unit has done in this battle.
    pub fn battle_record(&self, unit: UnitId) -> BattleRecord {
        self.campaign.service.records.get(&unit).cloned().unwrap_or_default()
    }

    fn progress_at(&mut self, stages: &[CampaignStage]) -> Result<&mut CampaignProgress, ApplyError> {
        let progress = self.campaign.progress.as_mut().ok_or(impossible("this game is not a campaign"))?;
        let due = stages.contains(&progress.stage());
        due.then(|| Arc::make_mut(progress)).ok_or(impossible("the campaign is not at that point"))
    }

    /// Sets out the battle of the campaign's present step, with the core in it. It does nothing outside a campaign.
    pub(crate) fn set_up_campaign_battle(&mut self, battle: &Id) -> Result<(), ApplyError> {
        let Some(progress) = self.campaign.progress.clone() else { return Ok(()) };
        let scenario = setup::scenario_with_core(&progress, battle)?;
        *self = Self {
            campaign: CampaignState { progress: Some(progress), ..CampaignState::default() },
            ..Self::new(Arc::new(scenario))
        };
        Ok(())
    }

    pub(crate) fn apply_campaign(&mut self, event: &CampaignEvent) -> Result<(), ApplyError> {
        use CampaignStage::{Battle, Choice, Debriefing, Ending, Setup};
        match *event {
            CampaignEvent::Reached { ref step } => {
                let progress = self.progress_at(&[Setup, Debriefing, Choice])?;
                progress.campaign.steps.get(step).ok_or_else(|| ApplyError::UnknownId("step", step.clone()))?;
                progress.path.push(VisitedStep { step: step.clone(), verdict: None, turn: None, choice: None });
                self.active = Campaign::SIDE;
                if self.phase == Phase::Setup {
                    self.phase = Phase::Deployment;
                }
            }
            CampaignEvent::Chose { choice, prestige } => {
                let progress = self.progress_at(&[Choice])?;
                progress.prestige = prestige;
                progress.path.last_mut().into_iter().for_each(|passage| passage.choice = Some(choice));
            }
            CampaignEvent::Enlisted { ref units } => {
                let progress = self.progress_at(&[Battle, Choice, Ending])?;
                units.iter().try_for_each(|unit| progress.enlist(unit))?;
            }
            CampaignEvent::CoreDisbanded {} => {
                for member in &mut self.progress_at(&[Battle])?.core {
                    member.fate.get_or_insert(Fate::Disbanded);
                }
            }
            CampaignEvent::Mustered { ref postings, prestige } => {
                let progress = self.progress_at(&[Battle])?;
                (progress.postings, progress.prestige) = (postings.clone(), prestige);
            }
            CampaignEvent::Debriefed { verdict, prestige, ref returns, ref formations } => {
                let turn = self.turn;
                let ended = self.outcome.is_some();
                let progress = self.progress_at(if ended { &[Battle] } else { &[] })?;
                if (0..).zip(formations).any(|(place, it)| it.parent.is_some_and(|parent| u32::from(parent) >= place)) {
                    return Err(impossible("a formation is listed before its parent"));
                }
                if progress.formations != *formations {
                    progress.core.iter_mut().for_each(|member| member.unit.formation = None);
                }
                returns.iter().try_for_each(|unit| progress.record_result(unit, verdict))?;
                (progress.prestige, progress.formations) = (prestige, formations.clone());
                if let Some(passage) = progress.path.last_mut() {
                    (passage.verdict, passage.turn) = (Some(verdict), Some(turn));
                }
                self.active = Campaign::SIDE;
            }
            CampaignEvent::CampaignEnded { verdict } => {
                self.progress_at(&[Ending])?;
                let grade = if verdict == Verdict::Major { Grade::Major } else { Grade::Minor };
                let winner = match verdict {
                    Verdict::Major | Verdict::Minor => Some(Campaign::SIDE),
                    Verdict::Draw => None,
                    Verdict::Defeat => Some(Campaign::SIDE.enemy()),
                };
                self.outcome = Some(Outcome { winner, grade, condition: None });
            }
            CampaignEvent::Named { unit, ref name } => {
                is_valid_name(name).then_some(()).ok_or(impossible("a unit cannot have that name"))?;
                self.update_unit(unit, |unit| unit.name = Some(name.as_str().into()))?;
            }
            CampaignEvent::Signalled { ref message, .. } => {
                self.scenario.messages.get(message).ok_or_else(|| ApplyError::UnknownId("message", message.clone()))?;
                self.campaign.sent.insert(message.clone());
            }
            CampaignEvent::JoinedReserve { unit } => self.update_unit(unit, |unit| {
                if matches!(unit.position, Position::Delayed(_)) {
                    unit.position = Position::Reserve;
                }
            })?,
            CampaignEvent::Summoned { unit, turn } => self.update_unit(unit, |unit| {
                if let Position::Arriving { hex, .. } = unit.position {
                    unit.position = Position::Arriving { turn, hex };
                }
            })?,
        }
        Ok(())
    }
}

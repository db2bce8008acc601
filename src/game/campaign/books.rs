//! What the campaign's events change.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Serialize;

use super::army::{MOST_DAMAGE, Service};
use super::deeds::Tally;
use super::plan::is_fit_name;
use super::{CampaignEvent, CoreFormation, Deeds, Member, Number, Posting, Return, Veteran, field};
use crate::content::Campaign;
use crate::content::schema::{BranchDef, Grade, Id, StepDef, Verdict};
use crate::game::apply::possible;
use crate::game::{Corrupt, Fate, Outcome, Phase, Position, Prestige, State, Toe, Turn, UnitId};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Books {
    /// Shared, because states are copied often and this changes only between battles.
    progress: Option<Arc<Progress>>,
    pub(super) tally: Tally,
    /// The scenario's messages that have come.
    pub(super) sent: BTreeSet<Id>,
}

/// How far a campaign has come. During a battle it holds the core as that battle found it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    pub campaign: Arc<Campaign>,
    /// The steps reached so far.
    pub path: Vec<Passage>,
    pub prestige: Prestige,
    pub roll: Vec<Member>,
    pub formations: Vec<CoreFormation>,
    /// The first of these is unit 1 in the latest battle, and so on.
    pub(super) postings: Vec<Posting>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Passage {
    pub step: Id,
    /// How a battle went, and on which turn it ended.
    pub verdict: Option<Verdict>,
    pub turn: Option<Turn>,
    /// The course taken, counted from 1.
    pub choice: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// Before the order `start`.
    Setup,
    Battle,
    Debriefing,
    Choice,
    Ending,
}

impl Books {
    pub(in crate::game) fn of(campaign: Arc<Campaign>) -> Self {
        let place = |id: &Id| campaign.formations.get_index_of(id).map(|index| index as u16);
        let formations = campaign.formations.values().map(|def| CoreFormation {
            name: def.name.clone(),
            parent: def.parent.as_ref().and_then(place),
            commander: def.commander.clone(),
        });
        let (formations, prestige) = (formations.collect(), Prestige(campaign.prestige.unwrap_or(0)));
        let progress = Progress { campaign, path: vec![], prestige, roll: vec![], formations, postings: vec![] };
        Self { progress: Some(Arc::new(progress)), ..Self::default() }
    }
}

impl Progress {
    pub fn step(&self) -> Option<&StepDef> {
        self.campaign.steps.get(&self.path.last()?.step)
    }

    pub fn stage(&self) -> Stage {
        match self.step() {
            None => Stage::Setup,
            Some(step) if step.ending.is_some() => Stage::Ending,
            Some(step) if step.scenario.is_none() => Stage::Choice,
            Some(_) if self.branch().is_some() => Stage::Debriefing,
            Some(_) => Stage::Battle,
        }
    }

    /// Where the battle that has just been fought leads.
    pub fn branch(&self) -> Option<&BranchDef> {
        self.step()?.branch(self.path.last()?.verdict?)
    }

    pub fn member(&self, number: Number) -> Option<&Member> {
        self.roll.get(usize::from(number.0).checked_sub(1)?)
    }

    /// The member that a unit of the latest battle is, unless it was raised there or is not in the core.
    pub fn member_as(&self, unit: UnitId) -> Option<&Member> {
        self.member(self.postings.get(unit.0.checked_sub(1)? as usize)?.number)
    }

    pub fn survivors(&self) -> impl Iterator<Item = &Member> {
        self.roll.iter().filter(|member| member.fate.is_none())
    }

    fn enlist(&mut self, unit: &Veteran) -> Result<(), Corrupt> {
        let number = u16::try_from(self.roll.len() + 1).map_err(|_| impossible("the core's roll is full"))?;
        self.roll.push(Member { number: Number(number), unit: sound(unit)?, fate: None, record: Vec::new() });
        Ok(())
    }

    fn take_back(&mut self, Return { number, unit, deeds, fate }: &Return, verdict: Verdict) -> Result<(), Corrupt> {
        if usize::from(number.0) == self.roll.len() + 1 {
            self.enlist(unit)?;
        }
        let member = usize::from(number.0).checked_sub(1).and_then(|index| self.roll.get_mut(index));
        let member = member.ok_or(Corrupt::Value(number.0.into(), "number on the core's roll"))?;
        let passage = self.path.len() - 1;
        member.record.push(Service {
            passage,
            step: self.path[passage].step.clone(),
            verdict,
            kind: unit.kind.clone(),
            experience: [member.unit.experience, unit.experience],
            deeds: deeds.clone(),
        });
        (member.unit, member.fate) = (sound(unit)?, *fate);
        Ok(())
    }
}

pub(super) fn impossible(why: &str) -> Corrupt {
    Corrupt::Impossible(why.into())
}

fn sound(unit: &Veteran) -> Result<Veteran, Corrupt> {
    possible(Toe::of_points(unit.strength))?;
    (unit.damage.len() <= MOST_DAMAGE).then(|| unit.clone()).ok_or(impossible("a ship cannot have so much damage"))
}

impl State {
    /// The campaign that this battle is part of.
    pub fn campaign(&self) -> Option<&Progress> {
        self.campaign.progress.as_deref()
    }

    /// Whether the campaign waits for its player to read a debriefing or to make a choice.
    pub fn is_between_battles(&self) -> bool {
        let is_paused = |progress: &Progress| matches!(progress.stage(), Stage::Debriefing | Stage::Choice);
        self.resigned.is_none() && self.campaign().is_some_and(is_paused)
    }

    /// The texts of the scenario's messages that have come, as far as is known.
    pub fn messages(&self) -> impl Iterator<Item = &str> {
        let sent = self.scenario.messages.iter().filter(|(id, _)| self.campaign.sent.contains(*id));
        sent.map(|(_, message)| message.text.as_str()).filter(|text| !text.is_empty())
    }

    /// What a core unit has done in this battle.
    pub fn deeds(&self, unit: UnitId) -> Deeds {
        self.campaign.tally.deeds.get(&unit).cloned().unwrap_or_default()
    }

    fn progress_at(&mut self, stages: &[Stage]) -> Result<&mut Progress, Corrupt> {
        let progress = self.campaign.progress.as_mut().ok_or(impossible("this game is not a campaign"))?;
        let due = stages.contains(&progress.stage());
        due.then(|| Arc::make_mut(progress)).ok_or(impossible("the campaign is not at that point"))
    }

    /// Sets out the battle of the campaign's present step, with the core in it. It does nothing outside a campaign.
    pub(in crate::game) fn take_the_field(&mut self, battle: &Id) -> Result<(), Corrupt> {
        let Some(progress) = self.campaign.progress.clone() else { return Ok(()) };
        let scenario = field::set_out(&progress, battle)?;
        *self =
            Self { campaign: Books { progress: Some(progress), ..Books::default() }, ..Self::new(Arc::new(scenario)) };
        Ok(())
    }

    pub(in crate::game) fn apply_campaign(&mut self, event: &CampaignEvent) -> Result<(), Corrupt> {
        use Stage::{Battle, Choice, Debriefing, Ending, Setup};
        match *event {
            CampaignEvent::Reached { ref step } => {
                let progress = self.progress_at(&[Setup, Debriefing, Choice])?;
                progress.campaign.steps.get(step).ok_or_else(|| Corrupt::Id("step", step.clone()))?;
                progress.path.push(Passage { step: step.clone(), verdict: None, turn: None, choice: None });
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
                for member in &mut self.progress_at(&[Battle])?.roll {
                    member.fate.get_or_insert(Fate::Disbanded);
                }
            }
            CampaignEvent::Mustered { ref postings, prestige } => {
                let progress = self.progress_at(&[Battle])?;
                (progress.postings, progress.prestige) = (postings.clone(), prestige);
            }
            CampaignEvent::Debriefed { verdict, prestige, ref returns, ref formations } => {
                let (turn, ended) = (self.turn, self.outcome.is_some());
                let progress = self.progress_at(if ended { &[Battle] } else { &[] })?;
                if (0..).zip(formations).any(|(place, it)| it.parent.is_some_and(|parent| u32::from(parent) >= place)) {
                    return Err(impossible("a formation is listed before its parent"));
                }
                if progress.formations != *formations {
                    progress.roll.iter_mut().for_each(|member| member.unit.formation = None);
                }
                returns.iter().try_for_each(|unit| progress.take_back(unit, verdict))?;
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
                is_fit_name(name).then_some(()).ok_or(impossible("a unit cannot have that name"))?;
                self.change(unit, |unit| unit.name = Some(name.as_str().into()))?;
            }
            CampaignEvent::Signalled { ref message, .. } => {
                self.scenario.messages.get(message).ok_or_else(|| Corrupt::Id("message", message.clone()))?;
                self.campaign.sent.insert(message.clone());
            }
            CampaignEvent::JoinedReserve { unit } => self.change(unit, |unit| {
                if matches!(unit.position, Position::Delayed(_)) {
                    unit.position = Position::Reserve;
                }
            })?,
            CampaignEvent::Summoned { unit, turn } => self.change(unit, |unit| {
                if let Position::Arriving { hex, .. } = unit.position {
                    unit.position = Position::Arriving { turn, hex };
                }
            })?,
        }
        Ok(())
    }
}

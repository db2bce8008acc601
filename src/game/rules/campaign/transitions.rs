//! From one step of a campaign to the next: the muster before a battle, and the reckoning after it.

use super::{
    CampaignEvent, CampaignProgress, CampaignStage, CheckedTransition, CoreFormation, CoreNumber, UnitResult, Veteran,
    posting,
};
use crate::content::schema::{Class, Grade, Id, RecruitDef, StepDef, Verdict};
use crate::content::{Campaign, FormationId, Scenario};
use crate::game::engine::turn;
use crate::game::rules::command::CommandPost;
use crate::game::{Event, Experience, Fate, Game, Outcome, Prestige, State, Strength, UnitId};

fn emit(game: &mut Game, event: CampaignEvent) {
    game.emit(Event::Campaign(event));
}

fn progress(game: &Game) -> &CampaignProgress {
    game.state.campaign().expect("only a campaign has steps")
}

pub(crate) fn open(game: &mut Game) {
    let first = progress(game).campaign.steps.keys().next().expect("a campaign has a step").clone();
    enter_step(game, first);
}

pub(crate) fn advance(game: &mut Game, CheckedTransition { chosen, next }: CheckedTransition) {
    game.emit_all(chosen.map(Event::Campaign));
    enter_step(game, next);
}

fn enter_step(game: &mut Game, id: Id) {
    let CampaignProgress { campaign, path, .. } = progress(game);
    let campaign = campaign.clone();
    let opening = path.is_empty();
    let is_new = path.iter().all(|passed| passed.step != id);
    let step = &campaign.steps[&id];
    emit(game, CampaignEvent::Reached { step: id.clone() });
    if step.new_core && progress(game).survivors().next().is_some() {
        emit(game, CampaignEvent::CoreDisbanded {});
    }

    let recruits = campaign.core.iter().filter(|_| opening).chain(step.joins.iter().filter(|_| is_new));
    let recruits = recruits.filter_map(|def| recruit(progress(game), def)).collect();
    enlist(game, recruits);
    match (campaign.battle(step), step.ending) {
        (Some(battle), _) => start_battle(game, step, battle),
        (None, Some(verdict)) => emit(game, CampaignEvent::CampaignEnded { verdict }),
        (None, None) => {}
    }
}

fn recruit(progress: &CampaignProgress, def: &RecruitDef) -> Option<(Veteran, Class)> {
    let campaign = &progress.campaign;
    let kind = campaign.battles().find_map(|battle| battle.belligerent_type(&def.kind))?;
    // The player may have reorganised since, so the formation is known by its name.
    let name = def.formation.as_ref().and_then(|id| campaign.formations.get(id)).map(|formation| &formation.name);
    let unit = Veteran {
        name: def.name.clone().unwrap_or_default(),
        kind: def.kind.clone(),
        nation: kind.nation.clone()?,
        transport: def.transport.clone(),
        strength: Strength::FULL.points(),
        experience: Experience(def.experience),
        damage: Vec::new(),
        formation: progress.formations.iter().position(|it| Some(&it.name) == name).map(|place| place as u16),
    };
    Some((unit, kind.class))
}

/// A unit without a name is called after its number and its class, as in "14th Anti-tank".
fn with_default_name(mut unit: Veteran, number: CoreNumber, class: Class) -> Veteran {
    if unit.name.is_empty() {
        let class = class.to_string().replace("anti_", "anti-").replace('_', " ");
        unit.name = format!("{number} {}{}", class[..1].to_uppercase(), &class[1..]);
    }
    unit
}

/// The numbers that the roll has yet to give.
fn free_numbers(progress: &CampaignProgress) -> impl Iterator<Item = CoreNumber> + use<> {
    (progress.core.len() + 1..).map_while(|number| u16::try_from(number).ok().map(CoreNumber))
}

fn enlist(game: &mut Game, recruits: Vec<(Veteran, Class)>) {
    let numbered = recruits.into_iter().zip(free_numbers(progress(game)));
    let units: Vec<_> = numbered.map(|((unit, class), number)| with_default_name(unit, number, class)).collect();
    if !units.is_empty() {
        emit(game, CampaignEvent::Enlisted { units });
    }
}

fn start_battle(game: &mut Game, step: &StepDef, battle: &std::sync::Arc<Scenario>) {
    let CampaignProgress { campaign, path, prestige, .. } = progress(game);
    let bare = State::new(battle.clone());
    let posts = campaign.replaced_units(step);
    let fought = path.iter().any(|passed| passed.verdict.is_some() && !campaign.steps[&passed.step].detached);
    let is_first = !fought && !step.detached;
    let grant = if is_first && campaign.prestige.is_none() { battle.side(Campaign::SIDE).prestige } else { 0 };
    let prestige = Prestige(step.prestige.unwrap_or(prestige.0.saturating_add(grant)));
    if step.new_core || (is_first && campaign.core.is_empty()) {
        let listed = posts.iter().filter_map(|&post| bare.unit(UnitId(post as u32 + 1)));
        enlist(game, listed.map(|unit| (Veteran::of(&bare, unit), unit.kind.class)).collect());
    }
    let postings = posting::assign(progress(game), step, &bare);
    emit(game, CampaignEvent::Mustered { postings, prestige });
    turn::begin_battle(game, battle.id.clone());
}

/// Enters a battle in the records, if it has just ended.
pub(super) fn debrief(game: &mut Game) {
    let state = &game.state;
    let Some((progress, outcome)) =
        state.campaign().filter(|it| it.stage() == CampaignStage::Battle).zip(state.outcome)
    else {
        return;
    };
    let Some((step, battle)) = progress.step().and_then(|step| Some((step, progress.campaign.battle(step)?))) else {
        return;
    };
    let verdict = match outcome {
        Outcome { winner: None, .. } => Verdict::Draw,
        Outcome { winner: Some(Campaign::SIDE), grade: Grade::Major, .. } => Verdict::Major,
        Outcome { winner: Some(Campaign::SIDE), .. } => Verdict::Minor,
        Outcome { .. } => Verdict::Defeat,
    };
    let (purse, returns, formations) = if step.detached {
        (progress.prestige, Vec::new(), progress.formations.clone())
    } else {
        let kept = kept_formations(state, battle);
        (
            state.sides[Campaign::SIDE].prestige,
            unit_results(state, progress, &kept),
            formations(state, progress, battle, &kept),
        )
    };
    let prestige = Prestige(purse.0.saturating_add(step.branch(verdict).map_or(0, |branch| branch.prestige)));
    emit(game, CampaignEvent::Debriefed { verdict, prestige, returns, formations });
}

/// The formations that the core brought, and those that the player has since made for it, parents first.
fn kept_formations(state: &State, battle: &Scenario) -> Vec<FormationId> {
    let own = battle.formations.len();
    let brought = state.scenario.formations.len();
    let ids = state.formations(Campaign::SIDE).map(|formation| formation.id).filter(|id| id.0 as usize > own);
    let mut kept: Vec<_> =
        ids.filter(|&id| id.0 as usize <= brought || state.units_under(id).any(|it| it.core)).collect();
    kept.sort_by_key(|&id| state.formation_and_parents(Some(id)).count());
    kept
}

fn place_in(kept: &[FormationId], id: Option<FormationId>) -> Option<u16> {
    kept.iter().position(|&other| Some(other) == id).map(|place| place as u16)
}

/// A commander whom the battle lent to the core stays behind.
fn formations(
    state: &State,
    progress: &CampaignProgress,
    battle: &Scenario,
    kept: &[FormationId],
) -> Vec<CoreFormation> {
    let officer = |post| match post {
        CommandPost::Held(id) => {
            progress.campaign.commanders.keys().nth((id.0 as usize).checked_sub(battle.commanders.len() + 1)?)
        }
        _ => None,
    };
    let formations = kept.iter().filter_map(|&id| state.formation(id)).map(|formation| CoreFormation {
        name: formation.name.to_string(),
        parent: place_in(kept, formation.parent),
        commander: officer(formation.post).cloned(),
    });
    formations.collect()
}

fn unit_results(state: &State, progress: &CampaignProgress, kept: &[FormationId]) -> Vec<UnitResult> {
    let present = state.units().filter(|unit| unit.core && unit.side == Campaign::SIDE);
    let present = present.map(|unit| (unit.id, Veteran::of(state, unit), unit.formation, None));
    let departed = state.campaign.service.departed.iter().map(|(&id, (unit, formation, fate))| {
        (id, unit.clone(), *formation, Some(*fate).filter(|&fate| fate != Fate::Exited))
    });
    let mut units: Vec<_> = present.chain(departed).collect();
    units.sort_by_key(|&(id, ..)| id);

    let mut numbers = free_numbers(progress);
    let returns = units.into_iter().filter_map(|(id, mut unit, formation, fate)| {
        let class = state.scenario.catalog.unit_type(unit.kind.as_str())?.class;
        let number = progress.member_for_unit(id).map(|member| member.number).or_else(|| numbers.next())?;
        unit.formation = place_in(kept, formation);
        if progress.campaign.free_replacements && fate.is_none() {
            (unit.strength, unit.damage) = (unit.strength.max(Strength::FULL.points()), Vec::new());
        }
        Some(UnitResult { number, unit: with_default_name(unit, number, class), deeds: state.battle_record(id), fate })
    });
    returns.collect()
}

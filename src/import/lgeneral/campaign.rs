//! A campaign's file: a graph of states, each a scenario, a choice or an ending.
//!
//! What a state means can depend on the battle before it, so one state may become several steps.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use strum::VariantArray;

use super::campaign_states::{CampaignStates, Consequence, LastBattle, core_transfers, is_battle};
use super::entries;
use super::syntax::LGeneralNode;
use crate::content::schema::{BranchDef, CampaignDef, ChoiceDef, Grade, Id, ScenarioDef, StepDef, Verdict};
use crate::grid::Hex;
use crate::import::campaign::{CampaignBuilder, MAX_STEPS, has_room_for_core};
use crate::import::imported_mod::{ImportedBattle, ImportedMod};
use crate::import::notes::{ImportNote, ImportNotes};
use crate::import::{folder, text};

/// What a campaign needs to know about an imported scenario, beyond what its new file holds.
pub struct ScenarioInfo {
    /// Its path in `scenarios`, with forward slashes.
    pub file: String,
    /// The side that a person is meant to play.
    pub human: Id,
    /// The label of each of its victory conditions.
    pub labels: Vec<String>,
}

/// A state together with how play reached it. Each becomes one step.
#[derive(Clone)]
struct ReachedState<'a> {
    state: &'a LGeneralNode,
    last: Option<LastBattle<'a>>,
    /// The texts of the states that were only passed through on the way.
    passed_texts: Vec<String>,
    consequences: Vec<Consequence>,
}

struct LGeneralCampaignReader<'a> {
    states: CampaignStates<'a>,
    battles: &'a [ImportedBattle],
    /// One for each of `battles`.
    scenarios: &'a [ScenarioInfo],
    /// Whether any state carries over a core army. If none does, every battle is fought with its own units.
    has_core: bool,
    /// Keyed by the labels given to `CampaignBuilder`.
    reached: HashMap<String, ReachedState<'a>>,
    notes: &'a mut ImportNotes,
}

pub fn read(
    path: &Path,
    battles: &[ImportedBattle],
    origins: &[ScenarioInfo],
    notes: &mut ImportNotes,
) -> Result<CampaignDef, ImportNote> {
    let root = LGeneralNode::read(path)?;
    let states = entries(&root, "scenarios", MAX_STEPS, notes)?;
    let has_core = states.iter().any(|state| !["", "denied"].contains(&state.text("coretransfer")));
    let mut reader = LGeneralCampaignReader {
        states: CampaignStates::new(&states),
        battles,
        scenarios: origins,
        has_core,
        reached: HashMap::new(),
        notes,
    };
    let first = reader.enter_state(states[0], None)?;
    let steps =
        CampaignBuilder::build(&first, &states[0].at, |steps_builder, label, _| reader.step(steps_builder, label))?;

    let mut name = text::name(root.text("name"));
    if name.is_empty() {
        name = text::name(&folder::stem(path));
    }
    Ok(CampaignDef {
        name,
        description: root.prose("desc"),
        authors: text::name(root.text("authors")),
        free_replacements: has_core,
        steps,
        ..Default::default()
    })
}

impl<'a> LGeneralCampaignReader<'a> {
    /// Returns the label of the step that play comes to when it enters this state.
    fn enter_state(&mut self, mut state: &'a LGeneralNode, last: Option<LastBattle<'a>>) -> Result<String, ImportNote> {
        // For a state with only one successor, LGeneral shows its text and moves on without asking.
        let mut passed_texts = Vec::new();
        let mut passed = HashSet::new();
        while let [link] = state.section("next")
            && !is_battle(state)
        {
            if !passed.insert(&state.name) {
                return Err(link.at.note("the campaign goes round in a circle from here, with no battle or choice"));
            }
            passed_texts.push(self.states.text(state, None, "title", self.notes));
            passed_texts.push(self.states.text(state, None, "briefing", self.notes));
            state = self.states.target(link)?;
        }
        passed_texts.retain(|text| !text.is_empty());
        let visit = ReachedState { state, last, passed_texts, consequences: self.states.consequences(state, last)? };

        // Labels ignore case. Adding an underscore makes a new label, which gets a new id.
        let mut label = state.name.to_lowercase();
        while let Some(known) = self.reached.get(&label) {
            let is_same = known.state.name == state.name
                && known.passed_texts == visit.passed_texts
                && known.consequences == visit.consequences;
            if is_same {
                return Ok(label);
            }
            label.push('_');
        }
        self.reached.insert(label.clone(), visit);
        Ok(label)
    }

    /// The id of the step that an entry of `next` leads to.
    fn follow(
        &mut self,
        steps_builder: &mut CampaignBuilder,
        link: &LGeneralNode,
        last: Option<LastBattle<'a>>,
    ) -> Result<Id, ImportNote> {
        let label = self.enter_state(self.states.target(link)?, last)?;
        Ok(steps_builder.link(&label, &link.at))
    }

    fn step(&mut self, steps_builder: &mut CampaignBuilder, label: &str) -> Result<StepDef, ImportNote> {
        let ReachedState { state, last, passed_texts: mut texts, .. } = self.reached[label].clone();
        texts.push(self.states.text(state, None, "briefing", self.notes));
        texts.retain(|text| !text.is_empty());
        let title = text::name(&self.states.text(state, None, "title", self.notes));
        let mut step = StepDef { title, briefing: texts.join("\n\n"), ..Default::default() };

        let links = state.section("next");
        if is_battle(state) {
            self.fill_battle(&mut step, steps_builder, state, last)?;
        } else if links.is_empty() {
            step.ending = Some(self.states.ending(state, last));
        } else {
            for link in links {
                let option = self.states.text(state, Some("options"), &link.name, self.notes);
                let text = text::name(if option.is_empty() { &link.name } else { &option });
                step.choices.push(ChoiceDef { text, next: self.follow(steps_builder, link, last)?, cost: 0 });
            }
        }
        Ok(step)
    }

    fn fill_battle(
        &mut self,
        step: &mut StepDef,
        steps_builder: &mut CampaignBuilder,
        state: &'a LGeneralNode,
        last: Option<LastBattle>,
    ) -> Result<(), ImportNote> {
        let scenario = state.require("scenario")?;
        let (battle, origin) = self.find_battle(scenario)?;
        step.scenario = Some(battle.id.clone());
        step.side = Some(origin.human.clone());
        if self.has_core {
            fill_core(step, &battle.def, &origin.human, core_transfers(state, last));
        } else {
            step.detached = true;
        }

        let link_for = |result| link_for(result, state.section("next"), &battle.def, origin);
        let ends_on_a_win = link_for(Verdict::Major).or(link_for(Verdict::Minor)).is_none();
        for &result in Verdict::VARIANTS {
            let mut link = link_for(result);
            if result == Verdict::Minor {
                link = link.or(link_for(Verdict::Major));
            }
            let branch = if let Some(link) = link {
                let next = self.follow(steps_builder, link, Some(LastBattle { scenario: scenario.value(), result }))?;
                let mut debriefing = self.states.text(state, Some("debriefings"), &link.name, self.notes);
                if debriefing == link.name {
                    debriefing.clear();
                }
                BranchDef { next, prestige: 0, debriefing }
            } else if ends_on_a_win {
                BranchDef { next: steps_builder.ending(result), prestige: 0, debriefing: String::new() }
            } else {
                continue;
            };
            match result {
                Verdict::Major => step.major = Some(branch),
                Verdict::Minor => step.minor = Some(branch),
                Verdict::Draw => step.draw = Some(branch),
                Verdict::Defeat => step.defeat = Some(branch),
            }
        }
        Ok(())
    }

    fn find_battle(&self, entry: &LGeneralNode) -> Result<(&'a ImportedBattle, &'a ScenarioInfo), ImportNote> {
        let wanted = entry.value();
        let exact = self.scenarios.iter().position(|origin| origin.file == wanted);
        // The campaign in lgeneral-data calls `The_Collapse` `TheCollapse`.
        let is_alike =
            |origin: &ScenarioInfo| origin.file.replace('_', "").eq_ignore_ascii_case(&wanted.replace('_', ""));
        match exact.or_else(|| self.scenarios.iter().position(is_alike)) {
            Some(index) => Ok((&self.battles[index], &self.scenarios[index])),
            None => Err(entry.at.note(format!("the scenario `{}` {}", text::name(wanted), ImportedMod::NOT_IMPORTED))),
        }
    }
}

/// LGeneral keeps every battle's core units for the next battle, which either takes them or uses its own. Prestige
/// never carries over.
fn fill_core(step: &mut StepDef, battle: &ScenarioDef, side: &Id, transfers: bool) {
    if transfers && !has_room_for_core(battle, side) {
        step.deployment = own_place_hexes(battle, side);
        if step.deployment.is_empty() {
            step.detached = true;
            return;
        }
    }
    step.new_core = !transfers;
    step.prestige = Some(battle.sides[side].prestige);
}

/// The hexes of a side's places.
fn own_place_hexes(battle: &ScenarioDef, side: &Id) -> Vec<Hex> {
    let nations = &battle.sides[side].nations;
    let own = battle.places.iter().filter(|place| place.nation.as_ref().is_some_and(|nation| nations.contains(nation)));
    own.map(|place| place.hex).collect()
}

/// The entry of `next` for a result. A label has the meaning that the scenario gives it, or else that of its words.
fn link_for<'a>(
    result: Verdict,
    links: &'a [LGeneralNode],
    battle: &ScenarioDef,
    origin: &ScenarioInfo,
) -> Option<&'a LGeneralNode> {
    let meaning_in_scenario = |link: &LGeneralNode| {
        let condition = &battle.victory[origin.labels.iter().position(|label| *label == link.name)?];
        Some(match &condition.side {
            None => Verdict::Draw,
            Some(winner) if *winner != origin.human => Verdict::Defeat,
            Some(_) if condition.grade == Grade::Major => Verdict::Major,
            Some(_) => Verdict::Minor,
        })
    };
    let used = links.iter().find(|link| meaning_in_scenario(link) == Some(result));
    used.or_else(|| links.iter().find(|link| meaning_in_scenario(link).is_none() && meaning_of(&link.name) == result))
}

/// What the words of a result's label mean for the player.
fn meaning_of(label: &str) -> Verdict {
    match label.to_lowercase().as_str() {
        "draw" | "tie" => Verdict::Draw,
        label if label.contains("defeat") || label.contains("loss") => Verdict::Defeat,
        label if label.contains("major") => Verdict::Major,
        _ => Verdict::Minor,
    }
}

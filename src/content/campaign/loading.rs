//! Finding a campaign, and the scenarios that it names, in a library or a save.

use std::path::Path;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::{Campaign, War, checks};
use crate::content::folder::{id_of_file, is_among_campaigns, kind_of, newer_alone};
use crate::content::json_schema::{CAMPAIGN, FileKind};
use crate::content::schema::{CampaignDef, Id};
use crate::content::source::Reading;
use crate::content::tree::{Node, Value};
use crate::content::{Library, Problem, Problems, Scenario, Summary, shape, syntax};

const MOST_STEPS: usize = 1000;

pub(in crate::content) fn is_campaign_file(path: &Path) -> bool {
    let keys = || kind_of(&syntax::parse(&Reading::of_file(path), &mut Problems::default()));
    path.is_file() && (is_among_campaigns(path) || keys() == FileKind::Campaign)
}

impl Library {
    /// The scenario or campaign with this id, or else the one in this file.
    pub fn war(&self, id_or_path: &str) -> Result<War, Problems> {
        match self.try_campaign(id_or_path) {
            Some((campaign, problems)) => problems.or_value(campaign).map(War::from),
            None => self.scenario(id_or_path).map(War::from),
        }
    }

    /// One of those that `campaign_summaries` gives.
    pub fn campaign(&self, id: &Id) -> Result<Arc<Campaign>, Problems> {
        let (campaign, problems) =
            self.load_campaign(id.clone(), self.campaigns.get(id).ok_or_else(|| self.no_such(id.as_str()))?);
        problems.or_value(campaign)
    }

    /// Every campaign's name, without the cost of loading its battles.
    pub fn campaign_summaries(&self) -> impl Iterator<Item = Summary> {
        self.campaigns.iter().map(|(id, file)| {
            let mut problems = Problems::default();
            let def = read(&mut syntax::parse(file, &mut problems), &mut problems);
            let name = def.map(|def| def.name).filter(|name| !name.is_empty());
            Summary { id: id.clone(), name: name.unwrap_or(id.to_string()), problems }
        })
    }

    /// What comes of loading `name`, if it is a campaign's id or file. A scenario has first claim on an id.
    pub(in crate::content) fn try_campaign(&self, name: &str) -> Option<(Option<Arc<Campaign>>, Problems)> {
        let path = Path::new(name);
        match self.campaigns.get_key_value(name.trim().to_ascii_lowercase().as_str()) {
            _ if self.id_of(name).is_some() => None,
            Some((id, file)) => Some(self.load_campaign(id.clone(), file)),
            None if is_campaign_file(path) => {
                Some(self.around(path).load_campaign(id_of_file(path), &Reading::of_file(path)))
            }
            None => None,
        }
    }

    pub(in crate::content) fn load_campaign(&self, id: Id, file: &Reading) -> (Option<Arc<Campaign>>, Problems) {
        let mut problems = self.problems().clone();
        let tree = syntax::parse(file, &mut problems);
        (self.resolve_campaign(id, tree, &IndexMap::new(), &mut problems), problems)
    }

    /// The campaign in `tree`. Its battles are taken from among the `saved` ones, or else from this library.
    pub(in crate::content) fn resolve_campaign(
        &self,
        id: Id,
        mut tree: Node,
        saved: &IndexMap<Id, Node>,
        problems: &mut Problems,
    ) -> Option<Arc<Campaign>> {
        let load = |def: &CampaignDef, tree: &Node, problems: &mut Problems| {
            let (mut battles, mut tried) = (IndexMap::new(), IndexSet::new());
            for (step_id, step) in &def.steps {
                let Some(id) = step.scenario.as_ref().filter(|&id| tried.insert(id)) else { continue };
                if self.id_of(id.as_str()).is_none() && !saved.contains_key(id) {
                    let at = &tree.at("steps").at(step_id.as_str()).at("scenario").span;
                    problems.unknown(at, "scenario", id.as_str(), self.scenario_ids().map(Id::as_str));
                    continue;
                }
                let terms = tree.at("steps").at(step_id.as_str()).get("victory").filter(|_| !step.victory.is_empty());
                let seat = |tree: &mut Node| {
                    put_first(tree, step.side.as_ref(), def.nations.first());
                    if let Some((keys, terms)) = tree.table_mut().zip(terms) {
                        keys.insert("victory".into(), terms.clone());
                    }
                };
                let draft = match saved.get(id) {
                    Some(battle) => self.saved_battle_with_mods(id, battle.clone(), seat),
                    None => self.draft_with(id, seat),
                };
                match draft.finish() {
                    Ok(battle) => drop(battles.insert(id.clone(), battle)),
                    Err(faults) => problems.absorb(&faults),
                }
            }
            battles
        };
        assemble(id, &mut tree, problems, load)
    }
}

/// The campaign in a save's header, if there is one, over the battles that the header holds.
pub(in crate::content) fn saved(
    root: &mut Node,
    battles: &[Arc<Scenario>],
    problems: &mut Problems,
) -> Option<Arc<Campaign>> {
    let (id, tree) = root.table_mut()?.get_mut("campaigns")?.table_mut()?.first_mut()?;
    let find = |def: &CampaignDef, tree: &Node, problems: &mut Problems| {
        let battles: IndexMap<Id, _> = battles.iter().map(|battle| (battle.id.clone(), battle.clone())).collect();
        for (step_id, step) in &def.steps {
            if let Some(id) = step.scenario.as_ref().filter(|&id| !battles.contains_key(id)) {
                let at = &tree.at("steps").at(step_id.as_str()).at("scenario").span;
                problems.push(Problem::error(at, format!("the save holds no battle `{id}`")));
            }
        }
        battles
    };
    assemble(id_of_file(Path::new(id)), tree, problems, find)
}

fn read(tree: &mut Node, problems: &mut Problems) -> Option<CampaignDef> {
    if problems.is_torn(&tree.span) {
        return None;
    } else if let Some(newer) = newer_alone(tree, "campaign") {
        problems.push(newer);
        return None;
    }
    shape::check_values(tree, &CAMPAIGN, problems);
    tree.split_off(&["format"]);
    shape::check_complete(tree, &CAMPAIGN, problems);
    if let Some((_, step)) = tree.at("steps").entries().nth(MOST_STEPS) {
        let problem = Problem::error(&step.key, format!("a campaign has at most {MOST_STEPS} steps"));
        problems.push(problem.remedy("split it in two"));
        return None;
    }
    tree.read(problems)
}

fn assemble(
    id: Id,
    tree: &mut Node,
    problems: &mut Problems,
    battles: impl FnOnce(&CampaignDef, &Node, &mut Problems) -> IndexMap<Id, Arc<Scenario>>,
) -> Option<Arc<Campaign>> {
    let def = read(tree, problems)?;
    let battles = battles(&def, tree, problems);
    let mut campaign = Campaign { id, battles, def, warnings: Problems::default() };
    checks::run(&campaign, tree, problems);
    campaign.warnings = problems.clone();
    Some(Arc::new(campaign))
}

/// Lists the player's side first in a scenario's tree, and leaves the order of play as it was.
fn put_first(tree: &mut Node, side: Option<&Id>, nation: Option<&Id>) {
    let lists = |side: &Node, nation: &Id| {
        let mut nations = (0..).map_while(|index| side.get("nations")?.get_item(index));
        nations.any(|listed| matches!(&listed.value, Value::Text(text) if text == nation.as_str()))
    };
    let [(first, _), (second, theirs)] = tree.at("sides").entries().collect::<Vec<_>>()[..] else { return };
    if !side.map_or(nation.is_some_and(|nation| lists(theirs, nation)), |side| side.as_str() == second) {
        return;
    }
    let opener = tree.with(Value::Text(first.clone()));
    let Some(keys) = tree.table_mut() else { return };
    keys.entry("first".into()).or_insert(opener);
    keys.get_mut("sides").and_then(Node::table_mut).into_iter().for_each(IndexMap::reverse);
}

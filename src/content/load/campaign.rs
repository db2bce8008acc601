//! Finding a campaign, and the scenarios that it names, in a library or a save.

use std::path::Path;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::mod_folder::{id_of_file, is_in_campaigns_folder, kind_of, newer_file_format};
use super::syntax;
use super::tree::{TomlNode, TomlValue};
use crate::content::campaign::{Campaign, War};
use crate::content::checks::{campaign, validate};
use crate::content::diagnostics::source::FileText;
use crate::content::schema::json_schema::{CAMPAIGN, FileKind};
use crate::content::schema::{CampaignDef, Id};
use crate::content::{Diagnostic, Diagnostics, Library, Scenario, ScenarioSummary};

const MAX_STEPS: usize = 1000;

pub(crate) fn is_campaign_file(path: &Path) -> bool {
    let keys = || kind_of(&syntax::parse(&FileText::read(path), &mut Diagnostics::default()));
    path.is_file() && (is_in_campaigns_folder(path) || keys() == FileKind::Campaign)
}

impl Library {
    /// The scenario or campaign with this id, or else the one in this file.
    pub fn war(&self, id_or_path: &str) -> Result<War, Diagnostics> {
        match self.try_campaign(id_or_path) {
            Some((campaign, diagnostics)) => diagnostics.into_result(campaign).map(War::from),
            None => self.scenario(id_or_path).map(War::from),
        }
    }

    /// One of those that `campaign_summaries` gives.
    pub fn campaign(&self, id: &Id) -> Result<Arc<Campaign>, Diagnostics> {
        let (campaign, diagnostics) =
            self.load_campaign(id.clone(), self.campaigns.get(id).ok_or_else(|| self.unknown_scenario(id.as_str()))?);
        diagnostics.into_result(campaign)
    }

    /// Every campaign's name, without the cost of loading its battles.
    pub fn campaign_summaries(&self) -> impl Iterator<Item = ScenarioSummary> {
        self.campaigns.iter().map(|(id, file)| {
            let mut diagnostics = Diagnostics::default();
            let def = read_def(&mut syntax::parse(file, &mut diagnostics), &mut diagnostics);
            let name = def.map(|def| def.name).filter(|name| !name.is_empty());
            ScenarioSummary { id: id.clone(), name: name.unwrap_or(id.to_string()), diagnostics }
        })
    }

    /// What comes of loading `name`, if it is a campaign's id or file. A scenario has first claim on an id.
    pub(crate) fn try_campaign(&self, name: &str) -> Option<(Option<Arc<Campaign>>, Diagnostics)> {
        let path = Path::new(name);
        match self.campaigns.get_key_value(name.trim().to_ascii_lowercase().as_str()) {
            _ if self.id_of(name).is_some() => None,
            Some((id, file)) => Some(self.load_campaign(id.clone(), file)),
            None if is_campaign_file(path) => {
                Some(self.for_file(path).load_campaign(id_of_file(path), &FileText::read(path)))
            }
            None => None,
        }
    }

    pub(crate) fn load_campaign(&self, id: Id, file: &FileText) -> (Option<Arc<Campaign>>, Diagnostics) {
        let mut diagnostics = self.diagnostics().clone();
        let tree = syntax::parse(file, &mut diagnostics);
        (self.resolve_campaign(id, tree, &IndexMap::new(), &mut diagnostics), diagnostics)
    }

    /// The campaign in `tree`. Its battles are taken from among the `saved` ones, or else from this library.
    pub(super) fn resolve_campaign(
        &self,
        id: Id,
        mut tree: TomlNode,
        saved: &IndexMap<Id, TomlNode>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Arc<Campaign>> {
        let load = |def: &CampaignDef, tree: &TomlNode, diagnostics: &mut Diagnostics| {
            let mut battles = IndexMap::new();
            let mut tried = IndexSet::new();
            for (step_id, step) in &def.steps {
                let Some(id) = step.scenario.as_ref().filter(|&id| tried.insert(id)) else { continue };
                if self.id_of(id.as_str()).is_none() && !saved.contains_key(id) {
                    let at = &tree.at("steps").at(step_id.as_str()).at("scenario").span;
                    diagnostics.report_unknown(at, "scenario", id.as_str(), self.scenario_ids().map(Id::as_str));
                    continue;
                }
                let terms = tree.at("steps").at(step_id.as_str()).get("victory").filter(|_| !step.victory.is_empty());
                let seat = |tree: &mut TomlNode| {
                    put_player_first(tree, step.side.as_ref(), def.nations.first());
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
                    Err(faults) => diagnostics.merge(&faults),
                }
            }
            battles
        };
        assemble(id, &mut tree, diagnostics, load)
    }
}

/// The campaign in a save's header, if there is one, over the battles that the header holds.
pub(crate) fn campaign_from_save(
    root: &mut TomlNode,
    battles: &[Arc<Scenario>],
    diagnostics: &mut Diagnostics,
) -> Option<Arc<Campaign>> {
    let (id, tree) = root.table_mut()?.get_mut("campaigns")?.table_mut()?.first_mut()?;
    let find = |def: &CampaignDef, tree: &TomlNode, diagnostics: &mut Diagnostics| {
        let battles: IndexMap<Id, _> = battles.iter().map(|battle| (battle.id.clone(), battle.clone())).collect();
        for (step_id, step) in &def.steps {
            if let Some(id) = step.scenario.as_ref().filter(|&id| !battles.contains_key(id)) {
                let at = &tree.at("steps").at(step_id.as_str()).at("scenario").span;
                diagnostics.push(Diagnostic::error(at, format!("the save holds no battle `{id}`")));
            }
        }
        battles
    };
    assemble(id_of_file(Path::new(id)), tree, diagnostics, find)
}

fn read_def(tree: &mut TomlNode, diagnostics: &mut Diagnostics) -> Option<CampaignDef> {
    if diagnostics.is_truncated(&tree.span) {
        return None;
    } else if let Some(newer) = newer_file_format(tree, "campaign") {
        diagnostics.push(newer);
        return None;
    }
    validate::check_values(tree, &CAMPAIGN, diagnostics);
    tree.split_off(&["format"]);
    validate::check_complete(tree, &CAMPAIGN, diagnostics);
    if let Some((_, step)) = tree.at("steps").entries().nth(MAX_STEPS) {
        let diagnostic = Diagnostic::error(&step.key, format!("a campaign has at most {MAX_STEPS} steps"));
        diagnostics.push(diagnostic.remedy("split it in two"));
        return None;
    }
    tree.read(diagnostics)
}

fn assemble(
    id: Id,
    tree: &mut TomlNode,
    diagnostics: &mut Diagnostics,
    battles: impl FnOnce(&CampaignDef, &TomlNode, &mut Diagnostics) -> IndexMap<Id, Arc<Scenario>>,
) -> Option<Arc<Campaign>> {
    let def = read_def(tree, diagnostics)?;
    let battles = battles(&def, tree, diagnostics);
    let mut campaign = Campaign { id, battles, def, warnings: Diagnostics::default() };
    campaign::run(&campaign, tree, diagnostics);
    campaign.warnings = diagnostics.clone();
    Some(Arc::new(campaign))
}

/// Lists the player's side first in a scenario's tree, and leaves the order of play as it was.
fn put_player_first(tree: &mut TomlNode, side: Option<&Id>, nation: Option<&Id>) {
    let lists = |side: &TomlNode, nation: &Id| {
        let mut nations = (0..).map_while(|index| side.get("nations")?.get_item(index));
        nations.any(|listed| matches!(&listed.value, TomlValue::Text(text) if text == nation.as_str()))
    };
    let [(first, _), (second, theirs)] = tree.at("sides").entries().collect::<Vec<_>>()[..] else { return };
    if !side.map_or(nation.is_some_and(|nation| lists(theirs, nation)), |side| side.as_str() == second) {
        return;
    }
    let opener = tree.with_value(TomlValue::Text(first.clone()));
    let Some(keys) = tree.table_mut() else { return };
    keys.entry("first".into()).or_insert(opener);
    keys.get_mut("sides").and_then(TomlNode::table_mut).into_iter().for_each(IndexMap::reverse);
}

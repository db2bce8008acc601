//! Checks that a campaign's links all lead somewhere, and that it can always be finished.

use std::collections::BTreeSet;

use strum::VariantArray;

use super::{Campaign, names};
use crate::content::catalog::Lookup;
use crate::content::map::on_map;
use crate::content::schema::{Class, Domain, Id, RecruitDef, StepDef, Trait, Verdict};
use crate::content::tree::Node;
use crate::content::{DEEPEST, Problem, Problems, Scenario};

/// The keys that mean something only in a battle.
const OF_BATTLES: [&str; 13] = [
    "side",
    "detached",
    "new_core",
    "prestige",
    "replaces",
    "core_limit",
    "deployment",
    "enemy_prestige",
    "victory",
    "major",
    "minor",
    "draw",
    "defeat",
];

struct Checker<'a> {
    campaign: &'a Campaign,
    tree: &'a Node,
    problems: &'a mut Problems,
}

pub fn run(campaign: &Campaign, tree: &Node, problems: &mut Problems) {
    let mut checker = Checker { campaign, tree, problems };
    checker.staff();
    for (id, step) in &campaign.steps {
        checker.step(id, step, tree.at("steps").at(id.as_str()));
    }
    // Who can serve depends on the battles and on the player's side in them.
    if !checker.problems.has_errors() {
        checker.recruits(&campaign.core, tree.at("core"));
        for (id, step) in &campaign.steps {
            checker.recruits(&step.joins, tree.at("steps").at(id.as_str()).at("joins"));
        }
    }
    // With a link broken, what can be reached is anybody's guess.
    if !checker.problems.has_errors() {
        checker.paths();
    }
}

impl<'a> Checker<'a> {
    fn report(&mut self, at: &Node, message: String, remedy: &str) {
        self.problems.push(Problem::error(&at.span, message).remedy(remedy));
    }

    fn lookup(&mut self) -> Lookup<'_> {
        Lookup { tree: self.tree, problems: self.problems }
    }

    fn staff(&mut self) {
        let (campaign, mut posted, mut depths) = (self.campaign, BTreeSet::new(), Vec::new());
        for (index, (id, formation)) in campaign.formations.iter().enumerate() {
            let at = self.tree.at("formations").at(id.as_str());
            let parent = formation.parent.as_ref();
            let parent =
                parent.and_then(|id| self.lookup().find(&campaign.formations, "formations", id, at.at("parent")));
            depths.push(parent.and_then(|parent| depths.get(parent)).map_or(1, |depth| depth + 1));
            if parent.is_some_and(|parent| parent >= index) {
                self.report(at.at("parent"), format!("`{id}` is listed before its parent"), "list the parent first");
            } else if depths[index] == DEEPEST {
                self.report(at.at("parent"), format!("`{id}` is {DEEPEST} layers deep"), "give it a higher parent");
            }
            let Some(commander) = &formation.commander else { continue };
            self.lookup().find(&campaign.commanders, "commanders", commander, at.at("commander"));
            if !posted.insert(commander) {
                self.report(at.at("commander"), format!("`{commander}` has a post already"), "give each its own");
            }
        }
    }

    fn recruits(&mut self, recruits: &[RecruitDef], list: &Node) {
        let campaign = self.campaign;
        for (recruit, at) in recruits.iter().zip((0..).map(|index| list.item(index))) {
            if let Some(id) = &recruit.formation {
                self.lookup().find(&campaign.formations, "formations", id, at.at("formation"));
            }
            let mut find = |id: &Id, key| {
                let kind = campaign.battles().find_map(|battle| battle.lasting_type(id));
                if kind.is_none() && campaign.battles().len() > 0 {
                    let known =
                        campaign.battles().flat_map(|battle| battle.catalog.unit_types()).map(|it| it.id.as_str());
                    self.problems.unknown(
                        &at.at(key).span,
                        "unit type of a nation in these battles",
                        id.as_str(),
                        known,
                    );
                }
                kind
            };
            let (kind, transport) =
                (find(&recruit.kind, "type"), recruit.transport.as_ref().and_then(|id| find(id, "transport")));
            let Some(kind) = kind else { continue };
            let ours = |battle: &std::sync::Arc<Scenario>| {
                let nation = kind.nation.as_ref().and_then(|id| battle.catalog.nation_named(id.as_str()));
                nation.and_then(|nation| battle.side_of(nation)) == Some(Campaign::SIDE)
            };
            if !campaign.battles().any(ours) {
                self.report(at.at("type"), format!("`{}` is never on the player's side", kind.id), "name another type");
            } else if transport.is_some_and(|it| !it.is(Class::LandTransport) || !kind.has(Trait::OrganicTransport)) {
                let remedy = "name a land transport, for a type with the trait `organic_transport`";
                self.report(at.at("transport"), format!("`{}` cannot have this transport", kind.id), remedy);
            } else if recruit.formation.is_some() && kind.class.domain() != Domain::Land {
                self.report(at.at("formation"), format!("`{}` is not a land unit", kind.id), "remove `formation`");
            }
        }
    }

    fn step(&mut self, id: &Id, step: &StepDef, at: &Node) {
        let steps = &self.campaign.steps;
        let kinds: Vec<_> = ["scenario", "choices", "ending"].into_iter().filter(|key| at.get(key).is_some()).collect();
        match kinds[..] {
            [] => {
                self.report(at, format!("nothing happens at `{id}`"), "give it a `scenario`, `choices` or an `ending`")
            }
            [first, second, ..] => {
                self.report(at.at(second), format!("`{id}` has both `{first}` and `{second}`"), "make two steps of it");
            }
            ["scenario"] => self.battle(id, step, at),
            [_] => {
                for key in OF_BATTLES.into_iter().filter(|key| at.get(key).is_some()) {
                    self.report(at.at(key), format!("`{id}` is not a battle"), &format!("remove `{key}`"));
                }
            }
        }
        for &verdict in Verdict::VARIANTS {
            if let Some(branch) = step.written(verdict) {
                self.lookup().find(steps, "steps", &branch.next, at.at(&verdict.to_string()).at("next"));
            }
        }
        for (index, choice) in step.choices.iter().enumerate() {
            self.lookup().find(steps, "steps", &choice.next, at.at("choices").item(index).at("next"));
        }
        let sound = at.get("choices").is_some_and(|choices| !choices.is_broken()) && !self.problems.may_hide("choices");
        if sound && step.choices.iter().all(|choice| choice.cost > 0) {
            let message = "a player with no prestige would have no choice here".into();
            self.report(at.at("choices"), message, "add one with no `cost`");
        }
    }

    fn battle(&mut self, id: &Id, step: &StepDef, at: &Node) {
        for (key, result) in [("minor", "a victory"), ("defeat", "a defeat")] {
            if at.get(key).is_none() {
                self.report(
                    at,
                    format!("nothing follows {result} at `{id}`"),
                    &format!("add {key} = {{ next = \"...\" }}"),
                );
            }
        }
        let Some(battle) = self.campaign.battle(step) else { return };
        let nation = self.campaign.nations.first();
        let by_nation = nation.map(|id| battle.catalog.nation_named(id.as_str()).and_then(|it| battle.side_of(it)));
        let side = step.side.as_ref().map(|id| battle.side_named(id)).or(by_nation).unwrap_or(Some(Campaign::SIDE));
        let first = self.campaign.steps.values().find(|other| other.scenario == step.scenario).unwrap_or(step);
        match side {
            Some(Campaign::SIDE) => {}
            // The earlier step's mistake has been reported.
            Some(_) if first.side.as_ref().is_some_and(|id| battle.side_named(id).is_none()) => {}
            Some(_) => {
                let message = format!("an earlier step fights `{}` from the other side", battle.id);
                self.report(at.at("side"), message, "fight a copy of the scenario here");
            }
            None => match (&step.side, nation) {
                (Some(side), _) => {
                    self.problems.unknown(
                        &at.at("side").span,
                        "side",
                        side.as_str(),
                        battle.sides.keys().map(Id::as_str),
                    );
                }
                (_, nation) => {
                    let message = format!("`{}` takes no part in `{}`", nation.map_or("", Id::as_str), battle.id);
                    self.report(at.at("scenario"), message, "name the player's `side`");
                }
            },
        }
        if side != Some(Campaign::SIDE) {
            return;
        }
        if first.victory != step.victory {
            let message = format!("an earlier step fights `{}` on other terms", battle.id);
            self.report(at.at("victory"), message, "give both the same `victory`, or fight a copy of the scenario");
        }
        let own = || battle.placements.iter().filter(|unit| unit.side == Campaign::SIDE);
        for (index, word) in step.replaces.iter().enumerate() {
            if !own().any(|unit| names(word, unit, battle)) {
                let message =
                    format!("no unit of the player's in `{}` has the name, tag or formation `{word}`", battle.id);
                let ids = own().flat_map(|unit| [&unit.def.tag, &unit.def.formation]).flatten().map(Id::as_str);
                let known = own().filter_map(|unit| unit.def.name.as_deref()).chain(ids);
                self.problems.push(Problem::error(&at.at("replaces").item(index).span, message).suggest(word, known));
            }
        }
        for (index, &hex) in step.deployment.iter().enumerate() {
            on_map(battle.map.size(), hex, at.at("deployment").item(index), self.problems);
        }
        let zone = step.deployment.len() + battle.side(Campaign::SIDE).deployment.len();
        for key in ["new_core", "prestige"] {
            if step.detached && at.get(key).is_some() {
                self.report(at.at(key), format!("`{id}` is fought without the core"), &format!("remove `{key}`"));
            }
        }
        let brings_core = !step.detached && !step.new_core;
        if brings_core && zone == 0 && step.replaces.is_empty() && self.campaign.posts(step).is_empty() {
            let message = format!("the core has nowhere to stand in `{}`", battle.id);
            self.report(at.at("scenario"), message, "add `replaces` or `deployment`, or set `detached = true`");
        }
    }

    /// The steps that `from` leads to, itself included, by the links that `follow` gives.
    fn reach(from: Vec<&'a Id>, follow: impl Fn(&Id) -> Vec<&'a Id>) -> BTreeSet<&'a Id> {
        let (mut reached, mut open) = (BTreeSet::new(), from);
        while let Some(id) = open.pop() {
            if reached.insert(id) {
                open.extend(follow(id));
            }
        }
        reached
    }

    fn paths(&mut self) {
        let (steps, table) = (&self.campaign.steps, self.tree.at("steps"));
        let ahead = Self::reach(steps.keys().take(1).collect(), |id| steps[id].links().collect());
        if !ahead.iter().any(|&id| steps[id].scenario.is_some()) {
            return self.report(table, "the campaign leads to no battle".into(), "add a step with a `scenario`");
        }
        // A choice with a price may be out of reach, so the way out must not depend on one.
        let leads = |step: &StepDef, to: &Id| match step.choices.is_empty() {
            true => step.links().any(|next| next == to),
            false => step.choices.iter().any(|choice| choice.cost == 0 && choice.next == *to),
        };
        let endings = steps.iter().filter(|(_, step)| step.ending.is_some()).map(|(id, _)| id).collect();
        let closing =
            Self::reach(endings, |to| steps.iter().filter(|(_, step)| leads(step, to)).map(|(id, _)| id).collect());
        for (id, step) in steps {
            let at = &table.at(id.as_str()).key;
            let remedy = "make it the `next` of a result or a choice, or remove it";
            if !ahead.contains(id) && step.ending.is_some() {
                self.problems.push(Problem::error(at, format!("the ending `{id}` cannot be reached")).remedy(remedy));
            } else if !ahead.contains(id) {
                self.problems.push(Problem::warning(at, format!("the step `{id}` cannot be reached")).remedy(remedy));
            } else if !closing.contains(id) {
                let problem = Problem::error(at, format!("no ending can be reached from `{id}`"));
                self.problems
                    .push(problem.remedy("lead a result, or a choice with no `cost`, to a step with an `ending`"));
            }
        }
    }
}

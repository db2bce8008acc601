//! Finds every problem in a mod, a scenario or a data file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::draft::Draft;
use super::folder::{Mod, is_among_scenarios, kind_of, mod_around};
use super::json_schema::FileKind;
use super::schema::Id;
use super::source::Reading;
use super::{Library, Problem, Problems, Scenario, Severity, audit, find_mod, saves_and_backups, syntax};

/// A warning that only the rules or the screens can give.
pub struct Remark {
    pub about: Subject,
    pub message: String,
    pub remedy: String,
}

/// A part of a scenario, by its place in its list.
#[derive(Clone, Copy)]
pub enum Subject {
    Unit(usize),
    /// The text of a lesson's step.
    Step(usize),
    /// The text of a step's cue.
    Cue(usize, usize),
    Closing,
}

/// Tries a scenario against the rules and the screens, which this module cannot see.
pub type Umpire = fn(&Arc<Scenario>) -> Vec<Remark>;

/// Checks each of `targets` over the built-in data and `mods`. A target is a mod's folder, a file,
/// a scenario's id, or the name of a mod in the folder `installed`.
pub fn check(targets: &[PathBuf], mods: &[PathBuf], installed: Option<&Path>, umpire: Umpire) -> Problems {
    let mut problems = Problems::default();
    let find = |name: &PathBuf| find_mod(name, installed).map_err(|problem| problems.push(problem)).ok();
    let library = Library::with_faults(&mods.iter().filter_map(find).collect::<Vec<_>>()).with_installed(installed);
    for target in targets {
        let name = target.display().to_string();
        if target.is_dir() {
            check_mod(&library, target, umpire, &mut problems);
        } else if let Some(id) = library.id_of(&name) {
            problems.absorb(&audited(&library, library.draft(id), umpire));
        } else if let Some((campaign, found)) = library.try_campaign(&name) {
            problems.absorb(&found);
            let library = if target.is_file() { library.around(target) } else { library.clone() };
            for battle in campaign.iter().flat_map(|campaign| campaign.battles()) {
                problems.absorb(&audited(&library, library.draft(&battle.id), umpire));
            }
        } else if target.exists() {
            problems.absorb(&check_file(&library, target, umpire));
        } else if let Ok(folder) = find_mod(target, installed) {
            check_mod(&library, &folder, umpire, &mut problems);
        } else {
            problems.push(library.no_such(&name));
        }
    }
    problems
}

fn audited(library: &Library, Draft { scenario, tree, mut problems, .. }: Draft, umpire: Umpire) -> Problems {
    if let Some(scenario) = scenario {
        audit::run(&scenario, &tree, &mut problems);
        library.audit_lesson(&scenario, &tree, &mut problems);
        // A scenario with errors is not fit to be set out.
        let remarks = if problems.has_errors() { Vec::new() } else { umpire(&Arc::new(scenario)) };
        for Remark { about, message, remedy } in remarks {
            let step = |index| tree.at("lesson").at("steps").item(index);
            let at = match about {
                Subject::Unit(index) => tree.at("units").item(index).at("hex"),
                Subject::Step(index) => step(index).at("text"),
                Subject::Cue(index, cue) => step(index).at("cues").item(cue).at("text"),
                Subject::Closing => tree.at("lesson").at("closing"),
            };
            problems.push(Problem::warning(&at.span, message).remedy(remedy));
        }
    }
    problems
}

fn check_file(library: &Library, path: &Path, umpire: Umpire) -> Problems {
    if let Err(problem) = saves_and_backups::refuse_save(path) {
        return problem.into();
    }
    let reading = Reading::of_file(path);
    let mut syntax_errors = Problems::default();
    let file = syntax::parse(&reading, &mut syntax_errors);
    let is_torn = syntax_errors.is_torn(&file.span);
    let is_scenario = kind_of(&file) == FileKind::Scenario
        || is_among_scenarios(path)
        || (is_torn && ["map", "sides"].iter().all(|key| syntax_errors.may_hide(key)));
    if is_scenario {
        let library = library.around(path);
        return audited(&library, library.draft_file(path, reading), umpire);
    }
    let library = match mod_around(path) {
        Some(folder) => library.with(&folder, usize::MAX).0,
        None => library.clone(),
    };
    // Its mod has read it already, unless it is a file that mods skip.
    let real = path.canonicalize().ok();
    match library.files().any(|file| file.canonicalize().ok() == real) {
        true => library.build_catalog().1,
        false => library.with_mod(Mod::of_file(path, reading), usize::MAX).0.build_catalog().1,
    }
}

fn check_mod(library: &Library, folder: &Path, umpire: Umpire, problems: &mut Problems) {
    // A mod's folder of scenarios is no mod by itself.
    let within =
        mod_around(&folder.join("any")).filter(|around| around.canonicalize().ok() != folder.canonicalize().ok());
    let (library, own) = library.with(within.as_deref().unwrap_or(folder), usize::MAX);
    let (_, in_data) = library.build_catalog();
    problems.absorb(&in_data);
    for (id, file) in &own.campaigns {
        problems.absorb(&library.load_campaign(id.clone(), file).1);
        if library.id_of(id.as_str()).is_some() {
            let problem = Problem::in_file(&file.source.name, format!("`{id}` is a scenario's id too, and names that"));
            problems.push(problem.as_warning().remedy("rename this file"));
        }
    }
    let changes_data = own.data.entries().any(|(key, _)| key != "mod");
    for id in library.scenario_ids().chain(library.lesson_ids()) {
        if own.scenarios.contains_key(id) {
            problems.absorb(&audited(&library, library.draft(id), umpire));
        } else if !in_data.has_errors() && changes_data {
            warn_if_broken(folder, "scenario", id, &library.draft(id).problems, problems);
        }
    }
    let changes_battles = own.scenarios.keys().any(|id| library.files_of(id).len() > 1);
    if !problems.has_errors() && (changes_battles || changes_data) {
        for (id, file) in library.campaigns.iter().filter(|(id, _)| !own.campaigns.contains_key(*id)) {
            warn_if_broken(folder, "campaign", id, &library.load_campaign(id.clone(), file).1, problems);
        }
    }
}

/// A mod need not suit the scenarios and campaigns of others, but its maker should know. `found` are the problems
/// of loading one of them with the mod.
fn warn_if_broken(folder: &Path, noun: &str, id: &Id, found: &Problems, problems: &mut Problems) {
    if let Some(first) = found.iter().find(|problem| problem.severity == Severity::Error) {
        let message = format!("with this mod the {noun} `{id}` does not load: {}", first.message);
        let problem = Problem::in_file(&folder.display().to_string(), message).as_warning();
        problems.push(problem.remedy(format!("to see why, check `{id}` with this mod as --mod")));
    }
}

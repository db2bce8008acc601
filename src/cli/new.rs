//! `salient new`.

use std::path::{Path, PathBuf};

use super::files::{ForceFlag, WrittenFiles, quoted};
use super::{CliError, GlobalOptions, schema};
use crate::content::{FileKind, MANIFEST, SCENARIOS, enclosing_mod, printable, write};

const ABOUT: &str = include_str!("templates/mod.toml");
const UNITS: &str = include_str!("templates/units.toml");
const RULES: &str = include_str!("templates/rules.toml");
const SCENARIO: &str = include_str!("templates/scenario.toml");

/// The folder in a new mod that holds the schemas for editors.
const SCHEMAS: &str = "schemas";
/// The name in the templates. It is replaced by one made from the path.
const UNTITLED: &str = "\"Untitled\"";

/// Start a mod or a scenario from a commented example that can be played
#[derive(clap::Args)]
pub struct NewArgs {
    kind: TemplateKind,
    /// The mod's folder or the scenario's file
    path: PathBuf,
    #[command(flatten)]
    force: ForceFlag,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TemplateKind {
    Mod,
    Scenario,
}

pub fn run(NewArgs { kind, path, force }: NewArgs, options: &GlobalOptions) -> Result<(), CliError> {
    let (files, scenario) = match kind {
        TemplateKind::Mod => new_mod(&path),
        TemplateKind::Scenario => new_scenario(path)?,
    };
    let next = format!("salient play {}", quoted(&scenario));
    WrittenFiles { files: force.write_all(&files)?, next: Some(next) }.report(options)
}

fn new_mod(folder: &Path) -> (Vec<(PathBuf, String)>, PathBuf) {
    let data = |text: &str| format!("#:schema {SCHEMAS}/data.schema.json\n{text}");
    let scenario = folder.join(SCENARIOS).join("first_battle.toml");
    // The mod's scenario uses the tank that the mod defines.
    let battle = titled(SCENARIO, &scenario).replacen("\"panzer_4d\"", "\"heavy_panzer\"", 1);
    let files = vec![
        (folder.join(MANIFEST), data(&titled(ABOUT, folder))),
        (folder.join("units.toml"), data(UNITS)),
        (folder.join("rules.toml"), data(RULES)),
        (scenario.clone(), with_schema(&battle)),
        schema::file(&folder.join(SCHEMAS), FileKind::Data),
        schema::file(&folder.join(SCHEMAS), FileKind::Scenario),
    ];
    (files, scenario)
}

fn new_scenario(mut path: PathBuf) -> Result<(Vec<(PathBuf, String)>, PathBuf), CliError> {
    if path.is_dir() || path.file_name().is_none() {
        return Err(format!("{} is a folder: name a file, such as river_crossing.toml", path.display()).into());
    }
    if !path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml")) {
        path.as_mut_os_string().push(".toml");
    }
    let text = titled(SCENARIO, &path);
    let beside_schemas = enclosing_mod(&path).is_some() && path.with_file_name("..").join(SCHEMAS).is_dir();
    Ok((vec![(path.clone(), if beside_schemas { with_schema(&text) } else { text })], path))
}

fn with_schema(scenario: &str) -> String {
    format!("#:schema ../{SCHEMAS}/scenario.schema.json\n{scenario}")
}

/// A template named after its file: `river_crossing.toml` is "River crossing".
fn titled(template: &str, path: &Path) -> String {
    let words = printable(&path.file_stem().unwrap_or_default().to_string_lossy()).replace(['_', '-', '\n'], " ");
    let mut letters = words.trim().chars();
    let Some(first) = letters.next() else { return template.to_owned() };
    template.replacen(UNTITLED, &write::inline(&first.to_uppercase().chain(letters).collect::<String>()), 1)
}

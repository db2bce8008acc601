//! `salient mod`.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::json;

use super::files::{ForceFlag, WrittenFiles, quoted};
use super::table::{comma_list, table};
use super::{CliError, GlobalOptions, output};
use crate::app::{Profile, chosen_mods};
use crate::content::schema::Requirement;
use crate::content::{self, InstalledMod, MANIFEST, and_list, describe_mod, find_mod, installed_mods, suggestion};
use crate::save;
use crate::store::mod_archive::{ModFiles, check_mod_name};
use crate::store::mod_installer::{self, Installation};
use crate::store::{Home, IfExists};

/// Pack, install, list, switch on and remove mods
#[derive(clap::Args)]
pub struct ModArgs {
    #[command(subcommand)]
    command: ModCommand,
}

#[derive(clap::Subcommand)]
enum ModCommand {
    /// Check a mod, and pack it into a zip file for others to install
    Pack {
        /// The mod's folder, or an installed mod's name
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// The file to write; NAME-VERSION.zip if left out
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
        #[command(flatten)]
        force: ForceFlag,
    },
    /// Unpack a mod into your folder of mods
    Install {
        /// The zip file
        #[arg(value_name = "FILE")]
        archive: PathBuf,
        /// Install it under this name, and not that of its folder
        #[arg(long = "as", value_name = "NAME")]
        name: Option<String>,
        /// Replace an installed mod of the same name, which moves to removed_mods
        #[arg(long)]
        force: bool,
    },
    /// List the installed mods
    List,
    /// Use an installed mod in the menu and in `play`, until it is switched off
    On {
        /// The mod's name
        name: String,
    },
    /// Stop using an installed mod
    Off {
        /// The mod's name
        name: String,
    },
    /// Move a mod out of your folder of mods, to removed_mods beside it
    Remove {
        /// The mod's name
        name: String,
        /// Remove it even if another installed mod requires it
        #[arg(long)]
        force: bool,
    },
}

#[derive(Serialize)]
struct ModRow {
    id: String,
    name: String,
    version: Option<String>,
    requires: Vec<Requirement>,
    on: bool,
    folder: String,
}

pub fn run(args: ModArgs, options: &GlobalOptions) -> Result<(), CliError> {
    if !options.mods.is_empty() && !matches!(args.command, ModCommand::Pack { .. }) {
        return Err(super::BadUsage("only `salient mod pack` uses other mods: leave --mod out".into()).into());
    }
    match args.command {
        ModCommand::Pack { folder, out, force } => pack(&folder, out, &force, options),
        ModCommand::Install { archive, name, force } => install(&archive, name, force, options),
        ModCommand::List => list(options),
        ModCommand::On { name } => switch(&name, true, options),
        ModCommand::Off { name } => switch(&name, false, options),
        ModCommand::Remove { name, force } => remove(&name, force, options),
    }
}

fn note_left_out(files: &ModFiles) {
    for file in &files.left_out {
        output::note(format!("left out {file}, which is not a mod's data or a document"));
    }
}

fn pack(folder: &Path, out: Option<PathBuf>, force: &ForceFlag, options: &GlobalOptions) -> Result<(), CliError> {
    let installed = Home::locate_mods();
    let folder = find_mod(folder, installed.as_deref()).map_err(|problem| problem.to_string())?;
    let fault = |cause: String| format!("{} was not packed: {cause}", folder.display());
    let files = ModFiles::from_folder(&folder, save::is_save).map_err(fault)?;
    if !files.files.iter().any(|(path, _)| path.eq_ignore_ascii_case(MANIFEST)) {
        return Err(fault(format!("it is not a folder with a {MANIFEST}")).into());
    }
    let diagnostics =
        content::check(std::slice::from_ref(&folder), &options.mods, installed.as_deref(), |_| Vec::new());
    output::warn(&diagnostics);
    if diagnostics.has_errors() {
        return Err(fault("mend its errors first".into()).into());
    }
    let InstalledMod { id, about, .. } = describe_mod(folder.canonicalize()?);
    check_mod_name(&id).map_err(|cause| fault(format!("{cause}: rename its folder")))?;
    let version = about.version.map(|version| format!("-{}", version.trim())).unwrap_or_default();
    let out = out.unwrap_or_else(|| format!("{id}{version}.zip").into());
    let next = format!("salient mod install {}", quoted(&out));
    let written = force.write_all(&[(out, files.to_archive(&id)?)])?;
    note_left_out(&files);
    WrittenFiles { files: written, next: Some(next) }.report(options)
}

fn install(archive: &Path, name: Option<String>, force: bool, options: &GlobalOptions) -> Result<(), CliError> {
    let home = Home::locate()?;
    let fault = |cause: String| format!("{} was not installed: {cause}", archive.display());
    if archive.is_dir() {
        return Err(fault("it is a folder: make a zip file of it with `salient mod pack`".into()).into());
    }
    let files = ModFiles::from_archive(archive).map_err(fault)?;
    let name = name.or(files.name.clone());
    let name = name.unwrap_or_else(|| archive.file_stem().unwrap_or_default().to_string_lossy().into_owned());
    let if_exists = if force { IfExists::Replace } else { IfExists::Refuse };
    let Installation { installed, replaced } =
        mod_installer::install(&home, &files, &name, if_exists).map_err(fault)?;
    note_left_out(&files);
    for (other, requirement) in dependants(&home, &installed) {
        if !requirement.accepts(installed.about.version.as_deref()) {
            output::note(format!("warning: `{other}` needs `{requirement}`, and will not load with this version"));
        }
    }
    let row = ModRow::of(installed, &chosen(&home));
    let replaced = replaced.map(|folder| folder.display().to_string());
    options.report(&json!({ "mod": row, "replaced": replaced }), |_| {
        let mut text = format!("installed {} in {}\n", row.title(), row.folder);
        if let Some(folder) = &replaced {
            text += &format!("the one that it replaces is in {folder}\n");
        }
        if !row.on {
            text += &format!("\nSwitch it on: salient mod on {}", quoted(Path::new(&row.id)));
        }
        text
    })
}

fn list(options: &GlobalOptions) -> Result<(), CliError> {
    let home = Home::locate()?;
    let chosen = chosen(&home);
    let mods = installed_mods(&home.mods()).into_iter().inspect(|installed| output::warn(&installed.diagnostics));
    let rows: Vec<ModRow> = mods.map(|installed| ModRow::of(installed, &chosen)).collect();
    options.report(&rows, |rows| {
        if rows.is_empty() {
            return format!("There are no mods in {}", home.mods().display());
        }
        let cells = |row: &ModRow| {
            let on = if row.on { "on" } else { "" };
            [row.id.clone(), row.name.clone(), comma_list(&row.version), on.into(), comma_list(&row.requires)]
        };
        table(["id", "name", "version", "on", "requires"], rows.iter().map(cells))
    })
}

fn switch(name: &str, on: bool, options: &GlobalOptions) -> Result<(), CliError> {
    let home = Home::locate()?;
    let installed = find(&home, name)?;
    if on {
        let mut profile = Profile::open(home.clone(), Vec::new())?;
        profile.switch_on(installed.folder.clone())?;
    } else {
        switch_off(&home, &installed)?;
    }
    let row = ModRow::of(installed, &chosen(&home));
    options.report(&row, |row| format!("{} is {}", row.title(), if row.on { "on" } else { "off" }))
}

fn switch_off(home: &Home, installed: &InstalledMod) -> Result<(), String> {
    let mut names = chosen_mods::read(home).map_err(|problem| problem.to_string())?;
    if !names.contains(&installed.id) {
        return Ok(());
    }
    names.retain(|name| *name != installed.id);
    chosen_mods::write(home, names)
}

fn remove(name: &str, force: bool, options: &GlobalOptions) -> Result<(), CliError> {
    let home = Home::locate()?;
    let installed = find(&home, name)?;
    let others: Vec<String> = dependants(&home, &installed).into_iter().map(|(id, _)| format!("`{id}`")).collect();
    if !others.is_empty() && !force {
        let others = and_list(others);
        return Err(format!(
            "`{}` is required by {others}, so it stays: add --force to remove it anyway",
            installed.id
        )
        .into());
    }
    let folder = mod_installer::remove(&home, &installed)?.display().to_string();
    if let Err(problem) = switch_off(&home, &installed) {
        output::note(problem);
    }
    let id = installed.id;
    options.report(&json!({ "id": id, "folder": folder }), |_| format!("removed {id}; its files are in {folder}"))
}

fn find(home: &Home, name: &str) -> Result<InstalledMod, String> {
    mod_installer::find(home, name).ok_or_else(|| {
        let mods = installed_mods(&home.mods());
        let advice = if mods.is_empty() {
            "`salient mod install` adds one".into()
        } else {
            suggestion(name, mods.iter().map(|other| other.id.as_str()))
        };
        format!("no mod `{name}` is installed: {advice}")
    })
}

/// The names of the mods that are switched on.
fn chosen(home: &Home) -> Vec<String> {
    chosen_mods::read(home).inspect_err(|problem| output::note(problem)).unwrap_or_default()
}

/// The id of each installed mod that requires this one, with what it requires.
fn dependants(home: &Home, required: &InstalledMod) -> Vec<(String, Requirement)> {
    let mut found = Vec::new();
    for other in installed_mods(&home.mods()) {
        if let Some(requirement) = other.about.requires.into_iter().find(|it| it.is_for(&required.id)) {
            found.push((other.id, requirement));
        }
    }
    found
}

impl ModRow {
    fn of(installed: InstalledMod, chosen: &[String]) -> Self {
        let InstalledMod { id, folder, about, .. } = installed;
        let on = chosen.contains(&id);
        Self {
            id,
            name: about.name,
            version: about.version,
            requires: about.requires,
            on,
            folder: folder.display().to_string(),
        }
    }

    fn title(&self) -> String {
        self.version.as_ref().map_or(self.name.clone(), |version| format!("{} {version}", self.name))
    }
}

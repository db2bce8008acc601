//! What the commands that write files share.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{CliError, GlobalOptions};
use crate::save;
use crate::store::{self, IfExists};

/// The result of a command that writes files.
#[derive(Serialize)]
pub struct WrittenFiles {
    pub files: Vec<String>,
    /// A command with which to try the files.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<String>,
}

impl WrittenFiles {
    pub fn report(&self, options: &GlobalOptions) -> Result<(), CliError> {
        options.report(self, |written| {
            let lines = written.files.iter().map(|file| format!("wrote {file}"));
            lines.chain(written.next.iter().map(|next| format!("\nTry it: {next}"))).collect::<Vec<_>>().join("\n")
        })
    }
}

/// A path as it would be typed in a shell.
pub fn quoted(path: &Path) -> String {
    let path = path.display().to_string();
    let plain = path.chars().all(|c| c.is_alphanumeric() || "_-./\\:".contains(c));
    if plain { path } else { format!("'{}'", path.replace('\'', r"'\''")) }
}

/// The option of every command that writes where the user says.
#[derive(clap::Args)]
pub struct ForceFlag {
    /// Replace a file that is in the way, unless a running game is using it
    #[arg(long)]
    force: bool,
}

impl ForceFlag {
    pub fn if_exists(&self) -> IfExists {
        if self.force { IfExists::Replace } else { IfExists::Refuse }
    }

    /// Fails if a file in the way forbids writing to `path`. Commands call this before they write anything.
    pub fn check(&self, path: &Path) -> Result<(), CliError> {
        match store::check_writable(path, self.if_exists()) {
            Ok(()) => Ok(()),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                let cause = format!("{} is there already, so nothing was written", path.display());
                Err(format!("{cause}: choose another name, or add --force to replace it").into())
            }
            Err(error) => Err(store::cannot_write(path, error).into()),
        }
    }

    /// Like `check`, for a path that is to hold a save. It also says what kind of file is in the way.
    pub fn check_save(&self, path: &Path) -> Result<(), CliError> {
        let Err(refusal) = self.check(path) else { return Ok(()) };
        if self.force || !path.is_file() {
            Err(refusal)
        } else if save::is_save(path) {
            Err(format!("{refusal}\nIt is a saved game. To continue it: salient load {}", quoted(path)).into())
        } else {
            Err(format!("{refusal}\nIt is not a saved game.").into())
        }
    }

    /// Writes the files and returns their names. If any of them may not be written, none is.
    pub fn write_all(&self, files: &[(PathBuf, impl AsRef<[u8]>)]) -> Result<Vec<String>, CliError> {
        for (path, _) in files {
            self.check(path)?;
        }
        for (path, contents) in files {
            store::write_locked(path, contents.as_ref(), self.if_exists())?;
        }
        Ok(names(files))
    }

    /// Like `write_all`, but it skips each file that already has the right contents.
    pub fn write_changed(&self, files: &[(PathBuf, String)]) -> Result<Vec<String>, CliError> {
        let mut changed = Vec::new();
        for (path, text) in files {
            if !store::has_contents(path, text.as_bytes()) {
                changed.push((path.clone(), text));
            }
        }
        self.write_all(&changed)?;
        Ok(names(files))
    }
}

fn names<T>(files: &[(PathBuf, T)]) -> Vec<String> {
    files.iter().map(|(path, _)| path.display().to_string()).collect()
}

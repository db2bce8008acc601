//! What the commands that write files share.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{Common, Failure};

/// The result of a command that writes files.
#[derive(Serialize)]
pub struct Written {
    pub files: Vec<String>,
    /// A command that puts them to use.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<String>,
}

impl Written {
    pub fn report(&self, common: &Common) -> Result<(), Failure> {
        common.report(self, |written| {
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

/// Writes new files and gives their names. If any is there already, none is written.
pub fn create(files: &[(PathBuf, impl AsRef<[u8]>)]) -> Result<Vec<String>, Failure> {
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(format!("{} is there already, so nothing was written: choose another name", path.display()).into());
    }
    let write = |(path, contents): &(PathBuf, _)| {
        let written = (path.parent().map_or(Ok(()), fs::create_dir_all))
            .and_then(|()| File::create_new(path)?.write_all(AsRef::<[u8]>::as_ref(contents)));
        written
            .map(|()| path.display().to_string())
            .map_err(|error| format!("cannot write {}: {error}", path.display()).into())
    };
    files.iter().map(write).collect()
}

//! Reading, writing and watching the editor's files.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use crate::content::edit::ScenarioOrigin;
use crate::content::{Diagnostic, MAX_FILE_BYTES, MAX_MOD_FILES, enclosing_mod};
use crate::store::{self, IfExists};

pub fn read(origin: &ScenarioOrigin) -> Result<Arc<[u8]>, Diagnostic> {
    let path = match origin {
        ScenarioOrigin::File(path) => path,
        ScenarioOrigin::BuiltIn { text, .. } => return Ok(text.as_bytes().into()),
    };
    let bytes = path.metadata().and_then(|metadata| {
        if metadata.is_file() && metadata.len() <= MAX_FILE_BYTES {
            fs::read(path)
        } else {
            Err(io::Error::other("it is not a file of at most 32 MB"))
        }
    });
    let problem = |error| Diagnostic::in_file(&path.display().to_string(), format!("cannot read it: {error}"));
    bytes.map(Arc::from).map_err(problem)
}

/// Writes a file that must be new.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    store::write_locked(path, bytes, IfExists::Refuse).map(drop).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => io::Error::new(error.kind(), "That name is taken: choose another"),
        _ => error,
    })
}

/// Writes a copy beside a file, under a name that mods do not read.
pub fn write_backup(file: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
    let mut paths = (1u64..).map(|number| file.with_added_extension(format!("unsaved-{number}")));
    let path = paths.find(|path| path.symlink_metadata().is_err()).expect("a folder holds only so many files");
    create(&path, bytes).map(|()| path)
}

type FileStamp = (PathBuf, u64, Option<SystemTime>);

/// Watches the other files that a scenario depends on, for changes since it was created.
pub struct FileWatcher {
    roots: Vec<PathBuf>,
    own: Option<PathBuf>,
    stamps: Vec<FileStamp>,
}

impl FileWatcher {
    pub fn new(origin: &ScenarioOrigin, mods: &[PathBuf]) -> Self {
        let file = if let ScenarioOrigin::File(path) = origin { Some(path.as_path()) } else { None };
        let folders = mods.iter().cloned().chain(file.and_then(enclosing_mod));
        let roots = folders.filter_map(|root| root.canonicalize().ok());
        let mut watch =
            Self { roots: roots.collect(), own: file.and_then(|file| file.canonicalize().ok()), stamps: Vec::new() };
        watch.stamps = watch.scan();
        watch
    }

    pub fn has_changed(&self) -> bool {
        self.scan() != self.stamps
    }

    fn scan(&self) -> Vec<FileStamp> {
        let mut to_visit = self.roots.clone();
        let mut stamps = Vec::new();
        for _ in 0..MAX_MOD_FILES * self.roots.len() {
            let Some(path) = to_visit.pop() else { break };
            let Ok(metadata) = path.symlink_metadata() else { continue };
            if metadata.is_dir() {
                let entries = path.read_dir().into_iter().flatten().flatten().take(MAX_MOD_FILES);
                let shown = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
                to_visit.extend(shown.map(|entry| entry.path()));
            } else if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"))
                && self.own.as_ref() != Some(&path)
            {
                stamps.push((path, metadata.len(), metadata.modified().ok()));
            }
        }
        stamps.sort();
        stamps
    }
}

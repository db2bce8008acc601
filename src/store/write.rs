//! Writing files safely: completely or not at all, synced to the disk, and never over another file by accident.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::platform::{self, LockableFile};

/// What to do if there is a file at the path. An empty file is always replaced, since nothing is lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfExists {
    /// Fail with `ErrorKind::AlreadyExists`.
    Refuse,
    /// Replace it, unless it is read-only or a running game has locked it.
    Replace,
}

/// Writes a file at a path that a user chose, and returns it locked. Errors name the file.
pub fn write_locked(path: &Path, contents: &[u8], if_exists: IfExists) -> io::Result<LockableFile> {
    let write = || {
        // The old file stays locked until the new one has taken its place.
        let old = lock_file_in_the_way(path, if_exists)?;
        let target = resolve_links(path);
        let temporary = write_temporary(&target, contents)?;
        let mut file = LockableFile::new(temporary.as_file().try_clone()?);
        lock(&mut file)?;
        if old.is_some() {
            rename(temporary, &target)?;
        } else {
            temporary.persist_noclobber(&target)?;
        }
        platform::sync_folder(folder_of(&target))?;
        Ok(file)
    };
    write().map_err(|error| cannot_write(path, error))
}

/// Fails if `write_locked` would refuse because of what is at `path`. The error does not name the file.
pub fn check_writable(path: &Path, if_exists: IfExists) -> io::Result<()> {
    lock_file_in_the_way(path, if_exists).map(drop)
}

/// Replaces a file that the program itself keeps, making its folder if need be. Errors name the file.
pub fn write_whole(path: &Path, contents: &[u8]) -> io::Result<()> {
    let write = || {
        let target = resolve_links(path);
        rename(write_temporary(&target, contents)?, &target)?;
        platform::sync_folder(folder_of(&target))
    };
    write().map_err(|error| cannot_write(path, error))
}

/// Like `write_whole`, for a file that the user is editing through the program, and may have made read-only.
pub fn rewrite(path: &Path, contents: &[u8]) -> io::Result<()> {
    if path.metadata().is_ok_and(|found| found.permissions().readonly()) {
        let name = path.file_name().unwrap_or_default().display();
        return Err(io::Error::new(ErrorKind::PermissionDenied, format!("{name} is read-only")));
    }
    write_whole(path, contents)
}

/// Opens and locks an existing file.
pub fn open_locked(path: &Path) -> io::Result<LockableFile> {
    if !path.metadata()?.is_file() {
        return Err(not_ordinary());
    }
    let mut file = LockableFile::new(File::options().read(true).write(true).open(path)?);
    lock(&mut file)?;
    // Another process may have replaced the file between our opening it and locking it.
    if platform::is_file_at(&file, path) { Ok(file) } else { Err(in_use()) }
}

/// Whether there is a file at `path` that may be read but not changed.
pub fn is_read_only(path: &Path) -> bool {
    let is_barred =
        |error: io::Error| matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem);
    let is_marked = path.metadata().is_ok_and(|found| found.permissions().readonly());
    path.is_file() && (is_marked || File::options().write(true).open(path).is_err_and(is_barred))
}

/// Whether there is a file at `path` that holds exactly these bytes.
pub fn has_contents(path: &Path, contents: &[u8]) -> bool {
    let has_length = path.metadata().is_ok_and(|found| found.is_file() && found.len() == contents.len() as u64);
    has_length && fs::read(path).is_ok_and(|found| found == contents)
}

pub fn cannot_write(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}

/// The file at `path`, if there is one and it may be replaced.
fn lock_file_in_the_way(path: &Path, if_exists: IfExists) -> io::Result<Option<LockableFile>> {
    if path.symlink_metadata().is_err() {
        return Ok(None);
    }
    if !path.is_file() {
        return Err(not_ordinary());
    }
    if is_read_only(path) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    let file = open_locked(path)?;
    if if_exists == IfExists::Refuse && file.metadata()?.len() > 0 {
        return Err(io::Error::new(ErrorKind::AlreadyExists, "a file is there already"));
    }
    Ok(Some(file))
}

/// A temporary file beside `target`, on the disk and ready to take its place, with the same permissions.
fn write_temporary(target: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    let folder = folder_of(target);
    create_folder(folder)?;
    let create = |path: &Path| match target.metadata() {
        Ok(original) => platform::create_file_like(path, &original),
        // A new file gets the usual permissions, not a temporary file's private ones.
        Err(_) => File::create_new(path),
    };
    let mut temporary = tempfile::Builder::new().prefix(".salient").make_in(folder, create)?;
    temporary.write_all(contents)?;
    temporary.as_file().sync_all()?;
    Ok(temporary)
}

/// Unlike `NamedTempFile::persist`, this can replace a file that is open on Windows too.
fn rename(mut temporary: NamedTempFile, target: &Path) -> io::Result<()> {
    fs::rename(temporary.path(), target)?;
    temporary.disable_cleanup(true);
    Ok(())
}

/// Makes a folder and those above it. Each new name is synced, since a power cut could otherwise lose all that is below it.
fn create_folder(folder: &Path) -> io::Result<()> {
    let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
    let missing: Vec<&Path> = folder.ancestors().take_while(is_missing).collect();
    fs::create_dir_all(folder)?;
    for made in missing {
        platform::sync_folder(folder_of(made))?;
    }
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file that a symbolic link points to. Replacing that file leaves the link in place.
fn resolve_links(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or(path.into())
}

fn lock(file: &mut LockableFile) -> io::Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(in_use()),
        // If the file system has no locks, the game is saved without one.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(()),
    }
}

fn in_use() -> io::Error {
    io::Error::new(ErrorKind::ResourceBusy, "it is in use by another game")
}

fn not_ordinary() -> io::Error {
    io::Error::new(ErrorKind::InvalidInput, "it is not an ordinary file")
}

//! The server's data on disk: its layout, its version, and a lock that keeps a second server out.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use russh::keys::{HashAlg, PublicKey};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::players::PlayerId;
use crate::content::{Diagnostic, SourceFile};
use crate::platform::{self, LockableFile};
use crate::store;
use crate::ui::screens::lobby::GameId;

/// The version of the layout and of the files in it. A save has a version of its own.
const FORMAT: i64 = 2;
const FORMAT_FILE: &str = "server.toml";
const LOCK: &str = "lock";
pub const PLAYERS: &str = "players";
pub const GAMES: &str = "games";
pub const SAVES: &str = "saves";
const SETTINGS: &str = "settings";
const HOST_KEY: &str = "host_key";
const RESULTS: &str = "results.toml";
const LOBBY: &str = "lobby.toml";
const CLOCK: &str = "clock.toml";
/// All that a backup holds. Copied in this order while the server runs, every game finds its players and its save, and
/// a result is never ahead of its game.
pub const BACKUP_ORDER: [&str; 9] = [RESULTS, GAMES, PLAYERS, SAVES, SETTINGS, LOBBY, CLOCK, HOST_KEY, FORMAT_FILE];

pub struct DataFolder {
    root: PathBuf,
    is_older_format: bool,
    _lock: LockableFile,
}

#[derive(Deserialize)]
struct FormatFile {
    format: Spanned<i64>,
}

impl DataFolder {
    /// Locks the folder for this server, and sets it up if it is missing or empty.
    pub fn open(root: &Path) -> Result<Self, Diagnostic> {
        let fault = |cause: String| Diagnostic::in_file(&root.display().to_string(), cause);
        let unusable = |error: io::Error| fault(format!("cannot keep the server's data here: {error}"));
        platform::create_private_folder(root).map_err(unusable)?;
        let mark = root.join(FORMAT_FILE);
        // Without this check, a player's own `saves` folder would be taken for the server's.
        if !mark.exists() && [PLAYERS, GAMES, SAVES].iter().any(|part| root.join(part).exists()) {
            let problem = fault(format!("this folder is in use for something else: it has no {FORMAT_FILE}"));
            return Err(problem.remedy("give --dir a new folder"));
        }
        // The folder may already hold an unrelated file of this name, which must not be emptied.
        let lock = File::options().write(true).create(true).truncate(false).open(root.join(LOCK));
        let mut lock = LockableFile::new(lock.map_err(unusable)?);
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(fault("another server is using this folder".into()).remedy("stop it, or give another --dir"));
        }
        if !mark.exists() {
            write_format(&mark).map_err(unusable)?;
        }
        let is_older_format = read_format(&mark)? < FORMAT;
        // The saves hold the seeds, so they are kept from other users even if the folder itself is not.
        for part in [PLAYERS, GAMES, SAVES, SETTINGS] {
            platform::create_private_folder(&root.join(part)).map_err(unusable)?;
        }
        Ok(Self { root: root.into(), is_older_format, _lock: lock })
    }

    /// Format 2 only adds files and keys to format 1, so nothing is converted. The number keeps an older server, which
    /// would leave out every game with a new key, from using the folder.
    pub fn raise_format(&self) -> Result<(), Diagnostic> {
        let mark = self.root.join(FORMAT_FILE);
        if self.is_older_format {
            write_format(&mark).map_err(|error| Diagnostic::in_file(&mark.display().to_string(), error.to_string()))?;
        }
        Ok(())
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn results(&self) -> PathBuf {
        self.root.join(RESULTS)
    }

    pub fn lobby(&self) -> PathBuf {
        self.root.join(LOBBY)
    }

    pub fn clock(&self) -> PathBuf {
        self.root.join(CLOCK)
    }

    pub fn host_key(&self) -> PathBuf {
        self.root.join(HOST_KEY)
    }

    pub fn player(&self, player: PlayerId) -> PathBuf {
        self.root.join(PLAYERS).join(format!("{player}.toml"))
    }

    /// Settings go by key and not by player, since each of a player's computers has a terminal of its own.
    pub fn settings(&self, key: &PublicKey) -> PathBuf {
        let digits = |byte: &u8| format!("{byte:02x}");
        self.root
            .join(SETTINGS)
            .join(key.fingerprint(HashAlg::Sha256).as_bytes().iter().map(digits).collect::<String>())
    }

    pub fn game_meta(&self, game: GameId) -> PathBuf {
        self.root.join(GAMES).join(format!("{game}.toml"))
    }

    pub fn save(&self, game: GameId) -> PathBuf {
        self.root.join(SAVES).join(format!("{game}.toml"))
    }

    /// Each N for which `part` holds a file `N.toml`.
    pub fn numbers(&self, part: &str) -> Result<Vec<u32>, Diagnostic> {
        let folder = self.root.join(part);
        let entries = std::fs::read_dir(&folder).and_then(|entries| entries.collect::<io::Result<Vec<_>>>());
        let entries = entries
            .map_err(|error| Diagnostic::in_file(&folder.display().to_string(), format!("cannot read it: {error}")))?;
        let number = |entry: std::fs::DirEntry| entry.file_name().to_str()?.strip_suffix(".toml")?.parse().ok();
        Ok(entries.into_iter().filter_map(number).collect())
    }
}

fn write_format(mark: &Path) -> io::Result<()> {
    store::write_whole(mark, format!("# The data of a Salient server.\nformat = {FORMAT}\n").as_bytes())
}

fn read_format(mark: &Path) -> Result<i64, Diagnostic> {
    let FormatFile { format } = read(mark)?;
    if (1..=FORMAT).contains(format.get_ref()) {
        return Ok(format.into_inner());
    }
    Err(Diagnostic::newer_format(&SourceFile::read(mark)?.span(format.span()), "data", *format.get_ref(), FORMAT))
}

pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T, Diagnostic> {
    SourceFile::read(path)?.parse()
}

/// For a file that is written only once there is something to put in it.
pub fn read_or_default<T: DeserializeOwned + Default>(path: &Path) -> Result<T, Diagnostic> {
    if path.exists() { read(path) } else { Ok(T::default()) }
}

/// Replaces a file. It has reached the disk when this returns.
pub fn write(path: &Path, value: &impl Serialize) -> io::Result<()> {
    store::write_whole(path, toml::to_string(value).map_err(io::Error::other)?.as_bytes())
}

/// Sends a file's contents to the disk. A failure is only logged, since they are written.
pub fn flush(path: &Path) {
    if let Err(error) = File::options().write(true).open(path).and_then(|file| file.sync_all()) {
        tracing::error!("cannot sync {}: {error}", path.display());
    }
}

//! The players: each has a number, a name, and the keys by which the server knows them.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::Mutex;

use russh::keys::PublicKey;
use serde::{Deserialize, Serialize};

use super::folder::{self, DataFolder};
use super::{keys, lock, player_names, write_failed};
use crate::content::Diagnostic;

const MAX_KEYS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayerId(pub u32);

impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PlayerFile {
    name: String,
    keys: Vec<StoredKey>,
    #[serde(default)]
    banned: bool,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
struct StoredKey(PublicKey);

impl TryFrom<String> for StoredKey {
    type Error = &'static str;

    fn try_from(line: String) -> Result<Self, Self::Error> {
        line.trim().parse().map(Self).map_err(|_| "this is not a public key: give the one line of a .pub file")
    }
}

impl From<StoredKey> for String {
    fn from(key: StoredKey) -> Self {
        key.0.to_string()
    }
}

/// What can still be made out of a player's file that does not load.
struct DamagedPlayerFile {
    text: String,
    name: Option<String>,
}

impl DamagedPlayerFile {
    fn read(path: &Path) -> Self {
        #[derive(Deserialize)]
        struct NameLine {
            name: String,
        }
        let text = String::from_utf8_lossy(&std::fs::read(path).unwrap_or_default()).into_owned();
        let name = text.lines().find_map(|line| toml::from_str::<NameLine>(line).ok()).map(|line| line.name);
        Self { text, name }
    }

    fn mentions(&self, key: &PublicKey) -> bool {
        let line = key.to_string();
        line.split(' ').nth(1).is_some_and(|base64| self.text.contains(base64))
    }
}

pub struct Players {
    /// Their names and keys stay reserved until the host repairs the files.
    damaged: Vec<DamagedPlayerFile>,
    files: Mutex<BTreeMap<PlayerId, PlayerFile>>,
    /// The last id given out. Its lock is held through any change, so that `files` need not be locked during
    /// a write.
    last: Mutex<PlayerId>,
}

impl Players {
    /// `highest_in_games` is the highest id in any game. A newcomer must not get it, even if that player's file is
    /// gone.
    pub fn read(folder: &DataFolder, highest_in_games: Option<PlayerId>) -> Result<Self, Diagnostic> {
        let mut ids: Vec<PlayerId> = folder.numbers(folder::PLAYERS)?.into_iter().map(PlayerId).collect();
        ids.sort_unstable();
        let mut files = BTreeMap::new();
        let mut damaged = Vec::new();
        for &id in &ids {
            let path = folder.player(id);
            match folder::read::<PlayerFile>(&path) {
                Ok(player_file) => {
                    files.insert(id, player_file);
                }
                // One damaged file is no reason to keep everyone out.
                Err(problem) => {
                    tracing::error!(player = %id, "cannot log in until the file is mended: {problem}");
                    damaged.push(DamagedPlayerFile::read(&path));
                }
            }
        }
        log_shared_keys(folder, &files);
        let last = ids.into_iter().chain(highest_in_games).max().unwrap_or(PlayerId(0));
        Ok(Self { damaged, files: Mutex::new(files), last: Mutex::new(last) })
    }

    /// Fails for a key that is in a damaged file. Treating its owner as a newcomer would separate them from their
    /// games.
    pub fn check_undamaged(&self, key: &PublicKey) -> Result<(), String> {
        if self.owner(key).is_none() && self.damaged.iter().any(|file| file.mentions(key)) {
            return Err(
                "Your player file on this server is damaged. Ask its host to mend it. Your games are kept.".into()
            );
        }
        Ok(())
    }

    /// If two players have the key, it is the older one's.
    pub fn owner(&self, key: &PublicKey) -> Option<PlayerId> {
        let owns = |player_file: &PlayerFile| player_file.keys.iter().any(|own| own.0.key_data() == key.key_data());
        self.find(owns)
    }

    /// The oldest player whose file passes the test.
    fn find(&self, test: impl Fn(&PlayerFile) -> bool) -> Option<PlayerId> {
        let files = lock(&self.files);
        let (&id, _) = files.iter().find(|(_, player_file)| test(player_file))?;
        Some(id)
    }

    pub fn name(&self, player: PlayerId) -> String {
        lock(&self.files)
            .get(&player)
            .map_or_else(|| format!("player #{player}"), |player_file| player_file.name.clone())
    }

    pub fn named(&self, name: &str) -> Option<PlayerId> {
        let name = name.to_lowercase();
        self.find(|player_file| player_file.name.to_lowercase() == name)
    }

    /// The name of anyone but `player` that this one could pass for.
    fn look_alike(&self, name: &str, player: Option<PlayerId>) -> Option<String> {
        let other_players = self.everyone().into_iter().filter(|&(id, _)| Some(id) != player);
        let others = other_players.map(|(_, name)| name);
        let held = self.damaged.iter().filter_map(|file| file.name.clone());
        others.chain(held).find(|other| player_names::look_alike(name, other))
    }

    pub fn everyone(&self) -> Vec<(PlayerId, String)> {
        let files = lock(&self.files);
        files.iter().map(|(&id, player_file)| (id, player_file.name.clone())).collect()
    }

    pub fn not_banned(&self) -> BTreeMap<PlayerId, String> {
        let files = lock(&self.files);
        files.iter().filter(|(_, file)| !file.banned).map(|(&id, file)| (id, file.name.clone())).collect()
    }

    pub fn exists(&self, player: PlayerId) -> bool {
        lock(&self.files).contains_key(&player)
    }

    pub fn is_banned(&self, player: PlayerId) -> bool {
        lock(&self.files).get(&player).is_some_and(|file| file.banned)
    }

    pub fn is_key_banned(&self, key: &PublicKey) -> bool {
        self.owner(key).is_some_and(|player| self.is_banned(player))
    }

    pub fn fingerprints(&self, player: PlayerId) -> Vec<String> {
        let files = lock(&self.files);
        files.get(&player).iter().flat_map(|file| &file.keys).map(|key| keys::fingerprint(&key.0)).collect()
    }

    pub fn check_unowned(&self, key: &PublicKey) -> Result<(), String> {
        self.check_undamaged(key)?;
        match self.owner(key) {
            Some(owner) => Err(format!("This key logs in as {} already.", self.name(owner))),
            None => Ok(()),
        }
    }

    pub fn check_room_for_key(&self, player: PlayerId) -> Result<(), String> {
        if self.fingerprints(player).len() >= MAX_KEYS {
            return Err(format!("A player may have {MAX_KEYS} keys. Drop one first."));
        }
        Ok(())
    }

    /// The name with its spaces tidied, if `player` may have it.
    fn free_name(&self, name: &str, player: Option<PlayerId>) -> Result<String, String> {
        let name = player_names::validate(name)?;
        match self.look_alike(&name, player) {
            Some(taken) => Err(format!("Someone here is called {taken} already.")),
            None => Ok(name),
        }
    }

    /// Registers a newcomer, if there are fewer than `most` players.
    pub fn register(&self, folder: &DataFolder, key: &PublicKey, name: &str, most: usize) -> Result<PlayerId, String> {
        let mut last = lock(&self.last);
        self.check_unowned(key)?;
        let name = self.free_name(name, None)?;
        if lock(&self.files).len() >= most {
            return Err(format!("This server takes no more players: its limit is {most}."));
        }
        let id = PlayerId(last.0.saturating_add(1));
        tracing::info!(player = %id, name, "named");
        self.store(folder, id, PlayerFile { name, keys: vec![StoredKey(key.clone())], banned: false })?;
        *last = id;
        Ok(id)
    }

    pub fn rename(&self, folder: &DataFolder, player: PlayerId, name: &str) -> Result<(), String> {
        self.change(folder, player, |file| {
            file.name = self.free_name(name, Some(player))?;
            tracing::info!(%player, name = file.name, "named");
            Ok(())
        })
    }

    pub fn set_banned(&self, folder: &DataFolder, player: PlayerId, banned: bool) -> Result<(), String> {
        self.change(folder, player, |file| {
            file.banned = banned;
            Ok(())
        })
    }

    pub fn add_key(&self, folder: &DataFolder, player: PlayerId, key: &PublicKey) -> Result<(), String> {
        self.change(folder, player, |file| {
            self.check_unowned(key)?;
            self.check_room_for_key(player)?;
            tracing::info!(%player, key = keys::fingerprint(key), "linked a key");
            file.keys.push(StoredKey(key.clone()));
            Ok(())
        })
    }

    /// Takes a key from the player, and returns it. `in_use` must be another of their keys, so they always keep one.
    pub fn drop_key(
        &self,
        folder: &DataFolder,
        player: PlayerId,
        in_use: &PublicKey,
        fingerprint: &str,
    ) -> Result<PublicKey, String> {
        self.change(folder, player, |file| {
            let dropped = file.keys.iter().find(|key| keys::fingerprint(&key.0) == fingerprint);
            let dropped = dropped.ok_or("You have no such key now.")?.0.clone();
            file.keys.retain(|key| key.0.key_data() != dropped.key_data());
            if !file.keys.iter().any(|key| key.0.key_data() == in_use.key_data()) {
                return Err("A key can be dropped only from a connection with another of your keys.".into());
            }
            tracing::info!(%player, key = fingerprint, "dropped a key");
            Ok(dropped)
        })
    }

    fn change<T>(
        &self,
        folder: &DataFolder,
        player: PlayerId,
        change: impl FnOnce(&mut PlayerFile) -> Result<T, String>,
    ) -> Result<T, String> {
        let _changing = lock(&self.last);
        let mut file = lock(&self.files).get(&player).cloned().ok_or("There is no such player.")?;
        let answer = change(&mut file)?;
        self.store(folder, player, file)?;
        Ok(answer)
    }

    /// Changes the player on disk, and only then in memory.
    fn store(&self, folder: &DataFolder, player: PlayerId, file: PlayerFile) -> Result<(), String> {
        folder::write(&folder.player(player), &file).map_err(write_failed)?;
        lock(&self.files).insert(player, file);
        Ok(())
    }
}

fn log_shared_keys(folder: &DataFolder, files: &BTreeMap<PlayerId, PlayerFile>) {
    let mut owners = BTreeMap::new();
    for (&id, player_file) in files {
        for key in &player_file.keys {
            let owner = *owners.entry(key.0.key_data()).or_insert(id);
            if owner != id {
                let file = folder.player(id);
                tracing::error!(
                    "{} has a key of player {owner}, and that key logs in as player {owner}",
                    file.display()
                );
            }
        }
    }
}

//! Which keys may play, and which may run `admin`. The files are read at each use, so that edits need no restart.

use std::path::PathBuf;

use russh::keys::PublicKey;

use super::authorized_keys::AuthorizedKeys;
use super::keys;
use super::registry::Registry;
use crate::content::Diagnostic;

pub const BANNED: &str = "You are banned from this server. Its host can lift the ban.";
pub const KEY_DROPPED: &str = "Your key has been dropped.";

#[derive(Default)]
pub struct KeyFiles {
    /// The keys that are admitted, if not all are.
    pub authorized: Option<PathBuf>,
    pub admin: Option<PathBuf>,
}

/// The contents of the `KeyFiles` at one moment.
pub struct KeyLists {
    authorized: Option<AuthorizedKeys>,
    admin: AuthorizedKeys,
}

impl KeyFiles {
    /// For a server that is starting. Fails if a file cannot be read.
    pub fn check(&self) -> Result<(), Diagnostic> {
        for file in self.authorized.iter().chain(&self.admin) {
            AuthorizedKeys::read(file)?.log_problems(file);
        }
        Ok(())
    }

    pub fn read(&self) -> KeyLists {
        KeyLists {
            authorized: self.authorized.as_deref().map(AuthorizedKeys::read_and_log),
            admin: self.admin.as_deref().map(AuthorizedKeys::read_and_log).unwrap_or_default(),
        }
    }
}

impl KeyLists {
    pub fn is_admin(&self, key: &PublicKey) -> bool {
        self.admin.admits(key)
    }

    pub fn is_invited(&self, key: &PublicKey) -> bool {
        self.authorized.as_ref().is_none_or(|list| list.admits(key))
    }
}

/// A key that has logged in, and what the lists said of it then.
#[derive(Clone)]
pub struct Login {
    pub key: PublicKey,
    pub is_invited: bool,
    pub is_admin: bool,
}

pub fn not_invited(key: &PublicKey) -> String {
    format!("This server is for invited players. Send its host the .pub file of your key, {}.", keys::fingerprint(key))
}

impl Registry {
    /// An admin's key gets in even if it is not invited or is banned, but it is then good only for `admin`.
    pub fn check_may_play(&self, login: &Login) -> Result<(), String> {
        if self.shared.players.is_key_banned(&login.key) {
            return Err(BANNED.into());
        }
        if !login.is_invited {
            return Err(not_invited(&login.key));
        }
        Ok(())
    }
}

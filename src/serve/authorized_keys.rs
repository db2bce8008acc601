//! The file of the keys that are admitted. It is read a line at a time, as sshd(8) reads `authorized_keys`.

use std::path::Path;

use russh::keys::PublicKey;

use super::keys::{KINDS, is_supported};
use crate::content::{Diagnostic, SourceFile};

/// These grant or withhold things that this server never offers. `no-` may come before any of them.
const HARMLESS_FLAGS: [&str; 6] =
    ["pty", "agent-forwarding", "port-forwarding", "x11-forwarding", "user-rc", "touch-required"];
const HARMLESS_OPTIONS: [&str; 6] =
    ["restrict", "no-verify-required", "environment", "permitopen", "permitlisten", "tunnel"];
/// Ignoring one of these would admit more than the line says.
const UNENFORCED_OPTIONS: [&str; 6] =
    ["from", "expiry-time", "command", "cert-authority", "principals", "verify-required"];

/// The length of the shortest public key, an Ed25519 one, in Base64.
const SHORTEST_KEY: usize = 68;
const SECOND_KEY: &str = "a second key is on this line, and it is not admitted: put it on a line of its own";

#[derive(Default)]
pub struct AuthorizedKeys {
    pub keys: Vec<PublicKey>,
    /// What is wrong with single lines. The other lines still count.
    pub problems: Vec<Diagnostic>,
}

impl AuthorizedKeys {
    /// Fails only if the file cannot be read at all.
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let name = path.display().to_string();
        let bytes =
            std::fs::read(path).map_err(|error| Diagnostic::in_file(&name, format!("cannot read it: {error}")))?;
        // Keys and options are ASCII, so it does no harm if a comment in some other encoding is garbled.
        let (text, _, _) = encoding_rs::UTF_8.decode(&bytes);
        let source = SourceFile::new(name, text);

        let mut list = Self::default();
        let mut start = 0;
        for whole_line in source.text.split_inclusive(['\n', '\r']) {
            let place = source.span(start..start);
            start += whole_line.len();
            // Joining files with `cat` leaves each one's byte order mark at the start of a line.
            let line = whole_line.trim_start_matches('\u{feff}').trim();
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            let has_second_key = line.split_whitespace().filter(|word| looks_like_key(word)).count() > 1;
            match read_line(line) {
                Ok(key) => list.keys.push(key),
                Err(cause) if !has_second_key => list.problems.push(Diagnostic::error(&place, cause)),
                Err(_) => {}
            }
            if has_second_key {
                list.problems.push(Diagnostic::error(&place, SECOND_KEY));
            }
        }
        Ok(list)
    }

    /// Like `read`, and logs every problem. A file that cannot be read admits nobody.
    pub fn read_and_log(path: &Path) -> Self {
        let list = Self::read(path).unwrap_or_else(|problem| Self { keys: Vec::new(), problems: vec![problem] });
        list.log_problems(path);
        list
    }

    pub fn log_problems(&self, path: &Path) {
        for problem in &self.problems {
            tracing::error!("{problem}");
        }
        if self.keys.is_empty() {
            tracing::error!("{} admits nobody", path.display());
        }
    }

    pub fn admits(&self, key: &PublicKey) -> bool {
        self.keys.iter().any(|admitted| admitted.key_data() == key.key_data())
    }
}

/// Every key begins with the length of its type's name in four bytes, of which three are zero.
fn looks_like_key(word: &str) -> bool {
    word.starts_with("AAAA") && word.len() >= SHORTEST_KEY
}

/// Parses a line: optional options, a key type, the key, and an optional comment.
fn read_line(line: &str) -> Result<PublicKey, String> {
    let key = match leading_key(line) {
        Some(key) => key,
        None => {
            let (options, rest) = split_options(line)?;
            let key = leading_key(rest).ok_or("this is not a public key: give the one line of a .pub file")?;
            for option in options {
                check_option(option)?;
            }
            key
        }
    };
    if !is_supported(&key) {
        return Err(format!("a player's key must be {KINDS}"));
    }
    Ok(key)
}

fn leading_key(text: &str) -> Option<PublicKey> {
    let mut words = text.split_whitespace();
    let kind = words.next()?;
    let base64 = words.next()?;
    PublicKey::from_openssh(&format!("{kind} {base64}")).ok()
}

/// The options at the start of a line, and the rest of it. A space or a comma between quotes is part of a value.
fn split_options(line: &str) -> Result<(Vec<&str>, &str), String> {
    let mut options = Vec::new();
    let mut start = 0;
    let mut is_quoted = false;
    for (index, character) in line.char_indices() {
        if character == '"' && !line[..index].ends_with('\\') {
            is_quoted = !is_quoted;
        } else if !is_quoted && matches!(character, ',' | ' ' | '\t') {
            options.push(&line[start..index]);
            start = index + 1;
            if character != ',' {
                return Ok((options, &line[start..]));
            }
        }
    }
    if is_quoted {
        return Err("an option's value has no closing quote".into());
    }
    Ok((options, ""))
}

fn check_option(option: &str) -> Result<(), String> {
    let name = option.split('=').next().unwrap_or(option).to_ascii_lowercase();
    let flag = name.strip_prefix("no-").unwrap_or(&name);
    if HARMLESS_FLAGS.contains(&flag) || HARMLESS_OPTIONS.contains(&name.as_str()) {
        Ok(())
    } else if UNENFORCED_OPTIONS.contains(&name.as_str()) {
        Err(format!("the server does not enforce the option `{name}`, so this line admits nobody: remove the option"))
    } else {
        Err(format!("`{name}` is not an option of authorized_keys, so this line admits nobody"))
    }
}

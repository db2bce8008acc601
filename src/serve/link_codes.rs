//! The one-time codes with which a player links another key. They are never written down.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Duration;

use super::clock::RunningTime;
use super::lock;
use super::players::PlayerId;

/// Crockford's Base32, which leaves out the letters that pass for digits.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const GROUPS: usize = 4;
const GROUP_LENGTH: usize = 4;
const LIFETIME: Duration = Duration::from_secs(600);

/// Each has 80 random bits, which is too many to guess at any rate.
#[derive(Default)]
pub struct LinkCodes(Mutex<BTreeMap<PlayerId, (String, RunningTime)>>);

impl LinkCodes {
    /// Makes a code, in place of any that the player has.
    pub fn make(&self, player: PlayerId, now: RunningTime) {
        let character = |_| char::from(ALPHABET[rand::random_range(..ALPHABET.len())]);
        let groups: Vec<String> = (0..GROUPS).map(|_| (0..GROUP_LENGTH).map(character).collect()).collect();
        lock(&self.0).insert(player, (groups.join("-"), now));
    }

    pub fn current(&self, player: PlayerId, now: RunningTime) -> Option<String> {
        let (code, made) = lock(&self.0).get(&player).cloned()?;
        (now.since(made) < LIFETIME).then_some(code)
    }

    pub fn cancel(&self, player: PlayerId) {
        lock(&self.0).remove(&player);
    }

    /// Uses the code up, and returns whose it was.
    pub fn redeem(&self, typed: &str, now: RunningTime) -> Option<PlayerId> {
        let typed = normalised(typed);
        let mut codes = lock(&self.0);
        codes.retain(|_, (_, made)| now.since(*made) < LIFETIME);
        let (&player, _) = codes.iter().find(|(_, (code, _))| normalised(code) == typed)?;
        codes.remove(&player);
        Some(player)
    }
}

/// Whether text that was typed for a name is meant as a code. One that has lapsed must not become a player's name.
pub fn looks_like_code(typed: &str) -> bool {
    let characters = normalised(typed);
    let has_groups = typed.split([' ', '-']).filter(|group| group.len() == GROUP_LENGTH).count() == GROUPS;
    let is_one_word = typed.trim().len() == characters.len() && typed.contains(|c: char| c.is_ascii_digit());
    characters.len() == GROUPS * GROUP_LENGTH && (has_groups || is_one_word)
}

/// A code may be typed in either case, with or without its dashes, and with O for 0 or I or L for 1.
fn normalised(typed: &str) -> String {
    let characters: String = typed.chars().filter(char::is_ascii_alphanumeric).collect();
    characters.to_ascii_uppercase().replace('O', "0").replace(['I', 'L'], "1")
}

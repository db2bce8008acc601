//! What a player may be called.

use strum::VariantArray;
use unicode_normalization::UnicodeNormalization;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::player::Player;
use crate::ui::screens::lobby::MAX_NAME_WIDTH;

/// Returns the name with its spaces tidied, or what the player must change.
pub fn validate(name: &str) -> Result<String, String> {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    let fits = |c: char| (c.is_alphanumeric() && c.width() > Some(0)) || " -_.'".contains(c);
    let is_kind_of_player = Player::VARIANTS.iter().any(|player| look_alike(&name, &player.to_string()));
    if !name.chars().all(fits) {
        Err("A name may hold letters, digits, spaces and - _ . '".into())
    } else if !name.starts_with(char::is_alphanumeric) {
        Err("Start the name with a letter or a digit.".into())
    } else if name.width() > MAX_NAME_WIDTH {
        Err(format!("Keep the name to {MAX_NAME_WIDTH} columns."))
    } else if is_kind_of_player || name.parse::<Player>().is_ok() || look_alike(&name, "anyone") {
        Err(format!("{name} means something else in the lobby."))
    } else {
        Ok(name)
    }
}

/// Whether one name could pass for the other, ignoring case.
pub fn look_alike(first: &str, second: &str) -> bool {
    let others = skeletons(second);
    skeletons(first).iter().any(|outline| others.contains(outline))
}

/// The name with each letter replaced by the one that stands for all that look like it.
///
/// There are two, because a pair may look alike in only one case: Cyrillic `В` is like `B`, but `в` is not like `b`.
fn skeletons(name: &str) -> [String; 2] {
    let name: String = name.nfkc().collect();
    [skeleton(&name.to_lowercase()), skeleton(&skeleton(&name).to_lowercase())]
}

/// As defined by Unicode Technical Standard 39.
fn skeleton(text: &str) -> String {
    unicode_security::skeleton(text).collect()
}

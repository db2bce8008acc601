//! Foreign text: its encodings, and making it fit for names and ids.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::content::printable;
use crate::content::schema::Id;

/// Reads UTF-16 or UTF-8, and otherwise Windows-1252, which includes Latin-1. Lines come to end in LF.
pub fn decode(bytes: &[u8]) -> String {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or(match bytes {
        [1..=255, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, ..] => (UTF_16BE, 0),
        _ if str::from_utf8(bytes).is_ok() => (UTF_8, 0),
        _ => (WINDOWS_1252, 0),
    });
    encoding.decode_without_bom_handling(&bytes[mark..]).0.replace("\r\n", "\n").replace('\r', "\n")
}

fn one_line(text: &str, most: usize) -> String {
    let kept: String = text.trim().chars().take(most).collect();
    printable(&kept.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// A name on one line, with no control characters.
pub fn name(text: &str) -> String {
    one_line(text, 80)
}

pub fn prose(text: &str) -> String {
    one_line(text, 8000)
}

/// A scenario's name. Both games write these in capitals.
pub fn title(text: &str) -> String {
    let text = name(text);
    if text.chars().any(char::is_lowercase) {
        return text;
    }
    let before = std::iter::once(' ').chain(text.chars());
    let within_word = |before: char| before.is_alphabetic() || before == '\'';
    text.chars().zip(before).map(|(c, before)| if within_word(before) { c.to_ascii_lowercase() } else { c }).collect()
}

/// Up to `most` plain letters, digits and single underscores. It may be empty.
pub fn slug(text: &str, most: usize) -> String {
    const ACCENTED: &str = "àáâãäåçèéêëìíîïñòóôõöøùúûüýß";
    const PLAIN: &[u8] = b"aaaaaaceeeeiiiinoooooouuuuys";
    let plain = |c| ACCENTED.chars().position(|accented| accented == c).map_or(c, |index| PLAIN[index].into());
    let lower: String = name(text).to_lowercase().chars().map(plain).collect();
    let words: Vec<&str> = lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("_").chars().take(most).collect::<String>().trim_end_matches('_').to_owned()
}

/// An id made of any text.
pub fn id(text: &str) -> Id {
    slug(text, 64).parse().or("unnamed".parse()).expect("the fallback is an id")
}

/// `wanted` as an id, with a number from `first` up added if it is taken.
pub fn unused_id(wanted: &str, first: usize, taken: impl Fn(&Id) -> bool) -> Id {
    let numbered = (first.max(2)..).map(|n| id(&format!("{}_{n}", slug(wanted, 56))));
    std::iter::once(id(wanted)).chain(numbered).find(|id| !taken(id)).expect("the numbers do not run out")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let utf16 = |mark: &[u8]| [mark, b"a\0\xbb\0\xe9\0\r\0\n\0"].concat();
        for bytes in [b"a\xbb\xe9\n".to_vec(), "\u{feff}a»é\r\n".into(), "a»é\r".into(), utf16(b"\xff\xfe"), utf16(b"")]
        {
            assert_eq!(decode(&bytes), "a»é\n");
        }
    }

    #[test]
    fn names_become_plain_ids_and_never_paths() {
        assert_eq!(id("7,5cm Gebirgsjäger (M09)").as_str(), "7_5cm_gebirgsjager_m09");
        assert_eq!(id("../../etc").as_str(), "etc");
        assert_eq!(id("戦車").as_str(), "unnamed");
        assert_eq!(unused_id("Oak", 0, |id| ["oak", "oak_2"].contains(&id.as_str())).as_str(), "oak_3");
        assert_eq!(name(" a\x1b[2J\n b "), "a\u{fffd}[2J b");
        assert_eq!(title("KING'S FORD (1917)"), "King's Ford (1917)");
    }
}

//! Decodes other games' text, and turns it into names and ids.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::content::printable;
use crate::content::schema::Id;

/// Decodes text in the encoding that its byte order mark names, or else in the likeliest one. Line ends become LF.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A British domain makes the detector favour Windows-1252, which both games use. Short names need that hint.
    let (text, _, _) = detector.guess(Some(b"uk"), Utf8Detection::Allow).decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// `text`, or `fallback` if it is empty.
pub fn or_else(text: String, fallback: &str) -> String {
    if text.is_empty() { fallback.to_owned() } else { text }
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

/// A scenario's name. Both games often write these in capitals, which become title case.
pub fn title(text: &str) -> String {
    let text = name(text);
    if text.chars().any(char::is_lowercase) {
        return text;
    }
    let mut title = String::new();
    let mut is_within_word = false;
    for c in text.chars() {
        title.push(if is_within_word { c.to_ascii_lowercase() } else { c });
        is_within_word = c.is_alphabetic() || c == '\'';
    }
    title
}

/// Up to `most` plain letters, digits and single underscores. It may be empty.
pub fn slug(text: &str, most: usize) -> String {
    let mut lower = String::new();
    for c in name(text).chars() {
        let ascii = if c.is_alphabetic() { deunicode::deunicode_char(c) } else { None };
        match ascii {
            Some(ascii) => lower += &ascii.to_lowercase(),
            None => lower.push(c),
        }
    }
    let words: Vec<&str> = lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("_").chars().take(most).collect::<String>().trim_end_matches('_').to_owned()
}

/// An id made of any text.
pub fn id(text: &str) -> Id {
    slug(text, 64).parse().or("unnamed".parse()).expect("the fallback is an id")
}

/// `wanted` as an id. If that is taken, a number from `first` upwards is added.
pub fn unused_id(wanted: &str, first: usize, taken: impl Fn(&Id) -> bool) -> Id {
    let numbered = (first.max(2)..).map(|n| id(&format!("{}_{n}", slug(wanted, 56))));
    std::iter::once(id(wanted)).chain(numbered).find(|id| !taken(id)).expect("the numbers do not run out")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let utf16 = b"\xff\xfea\0\xbb\0\xe9\0\r\0\n\0".to_vec();
        for bytes in [b"a\xbb\xe9\n".to_vec(), "\u{feff}a»é\r\n".into(), "a»é\r".into(), utf16] {
            assert_eq!(decode(&bytes), "a»é\n");
        }
    }

    #[test]
    fn short_western_names_are_read_as_windows_1252() {
        for name in ["Liège", "Tromsø", "Forlì", "Nîmes"] {
            assert_eq!(decode(&encoding_rs::WINDOWS_1252.encode(name).0), name);
        }
    }

    #[test]
    fn names_become_plain_ids_and_never_paths() {
        assert_eq!(id("7,5cm Gebirgsjäger (M09)").as_str(), "7_5cm_gebirgsjager_m09");
        assert_eq!(id("../../etc").as_str(), "etc");
        assert_eq!(id("Łódź, Gießen").as_str(), "lodz_giessen");
        assert_eq!(id("?!").as_str(), "unnamed");
        assert_eq!(unused_id("Oak", 0, |id| ["oak", "oak_2"].contains(&id.as_str())).as_str(), "oak_3");
        assert_eq!(name(" a\x1b[2J\n b "), "a\u{fffd}[2J b");
        assert_eq!(title("KING'S FORD (1917)"), "King's Ford (1917)");
    }
}

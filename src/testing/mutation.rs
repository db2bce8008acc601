//! Random damage to a valid file, for the fuzz tests.

use std::ops::Range;

use crate::dice::Dice;

const NUMBERS: &str = "0 0 1 1 2 2 3 4 5 8 13 21 99 100 255 256 600 10000 32767 65535 70000 2147483647 4294967295 \
                       9223372036854775807 18446744073709551615 -1 -32768 -2147483648 -9223372036854775808";
const SCRAPS: &str = "\"|'|\"\"\"|[|]|{|}|(|)|=|,|.|-|:|#|\n|\r|\t| |\\|\0|é|東|İ|\u{1b}|\u{feff}|\u{202e}|[]|{}|...";

/// Makes one to three changes.
pub fn mutate(bytes: &mut Vec<u8>, dice: &mut Dice) {
    mutate_within(bytes, 0..bytes.len(), dice);
}

pub fn mutate_within(bytes: &mut Vec<u8>, part: Range<usize>, dice: &mut Dice) {
    let mut changed = bytes[part.clone()].to_vec();
    for _ in 0..*dice.pick(&[1, 1, 1, 2, 3]).unwrap() {
        let (old, new) = change(&changed, dice);
        changed.splice(old, new);
    }
    bytes.splice(part, changed);
}

/// A range of bytes, and what to replace it with.
fn change(bytes: &[u8], dice: &mut Dice) -> (Range<usize>, Vec<u8>) {
    let [at, other] = [(); 2].map(|()| dice.below(bytes.len() as u32) as usize);
    let stretch = at..bytes.len().min(at + 1 + dice.below(30) as usize);
    let line = |at| {
        let text = run_around(bytes, at, |byte| *byte != b'\n');
        text.start..bytes.len().min(text.end + 1)
    };
    let word = |at| run_around(bytes, at, |byte| byte.is_ascii_alphabetic() || *byte == b'_');
    let number = |at| run_around(bytes, at, u8::is_ascii_digit);
    let mut one_of =
        |list: &str, between| dice.pick(&list.split(between).collect::<Vec<_>>()).unwrap().as_bytes().into();
    let figure = one_of(NUMBERS, ' ');
    let scrap = one_of(SCRAPS, '|');
    match dice.below(40) {
        0 => (at..bytes.len(), Vec::new()),
        1 | 2 => (stretch, Vec::new()),
        3 | 4 => (other..other, bytes[stretch].into()),
        // A long repeat shows up code whose time or memory is quadratic in its input.
        5 => (at..at, bytes[stretch].repeat(1 << dice.below(12))),
        6..9 => (at..bytes.len().min(at + 1), vec![dice.below(256) as u8]),
        9..12 => (at..at, scrap),
        12..16 => (line(at), Vec::new()),
        16..19 => (line(other).start..line(other).start, bytes[line(at)].into()),
        19..24 => (word(at), bytes[word(other)].into()),
        24..29 => (number(at), bytes[number(other)].into()),
        _ => (number(at), figure),
    }
}

/// The first run of such bytes that ends after `at`.
fn run_around(bytes: &[u8], at: usize, belongs: impl Fn(&u8) -> bool) -> Range<usize> {
    let Some(inside) = bytes[at..].iter().position(&belongs).map(|offset| at + offset) else { return at..at };
    let before = bytes[..inside].iter().rev().take_while(|byte| belongs(byte)).count();
    inside - before..inside + bytes[inside..].iter().take_while(|byte| belongs(byte)).count()
}

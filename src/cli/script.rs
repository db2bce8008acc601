//! The lines of a script for `run`: what to play, and then orders, edits and expectations.

use std::ops::Range;

use super::expectation::Expectation;
use crate::game::Order;
use crate::player::Player;

pub enum Statement {
    /// What to play, if the command line does not say.
    Scenario(String),
    Seed(u64),
    /// A mod's folder or installed name.
    Mod(String),
    /// The number of a saved game's orders to keep.
    At(usize),
    /// This player gives the orders until the half-turn ends.
    Computer(Player),
    Order(Order),
    Expect(Expectation),
}

impl std::str::FromStr for Statement {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        let line = &line.replace(r"\#", "#");
        let (verb, rest) = split_word(line);
        match verb.to_lowercase().as_str() {
            "scenario" if rest.is_empty() => Err("name a scenario's id or file (write `scenario NAME`)".into()),
            "scenario" => Ok(Self::Scenario(rest.trim_matches('"').into())),
            "seed" => rest.parse().map(Self::Seed).map_err(|_| format!("{rest:?} is not a seed (write `seed NUMBER`)")),
            "mod" if rest.is_empty() => Err("name a mod's folder, or an installed mod (write `mod NAME`)".into()),
            "mod" => Ok(Self::Mod(rest.trim_matches('"').into())),
            "at" => {
                rest.parse().map(Self::At).map_err(|_| format!("{rest:?} is not an order's number (write `at NUMBER`)"))
            }
            "computer" if rest.is_empty() => Ok(Self::Computer(Player::General)),
            "computer" => match rest.parse() {
                Ok(Player::Human) | Err(_) => {
                    Err(format!("{rest:?} is not a computer player: choose from {}", super::sim::computer_names()))
                }
                Ok(player) => Ok(Self::Computer(player)),
            },
            "expect" => rest.parse().map(Self::Expect),
            _ => line.parse().map(Self::Order),
        }
    }
}

/// The first word, and all that follows it.
pub fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    match text.split_once(char::is_whitespace) {
        Some((word, rest)) => (word, rest.trim()),
        None => (text, ""),
    }
}

/// The byte range of each statement in a script, without the blanks and comments around it.
pub fn statements_in(script: &str) -> impl Iterator<Item = Range<usize>> {
    let mut offset = 0;
    script.split_inclusive('\n').filter_map(move |line| {
        let start = offset + line.len() - line.trim_start().len();
        offset += line.len();
        let statement = without_comment(line).trim();
        (!statement.is_empty()).then(|| start..start + statement.len())
    })
}

/// `#` starts a comment, except in a unit's number, as in `move #12 7,3`, or after a backslash.
fn without_comment(line: &str) -> &str {
    let numbers_a_unit = |at: usize| {
        let before = &line[..at];
        let after = &line[at + 1..];
        after.starts_with(|c: char| c.is_ascii_digit())
            && !before.trim().is_empty()
            && before.parse::<Statement>().is_err()
    };
    line.match_indices('#')
        .find(|&(at, _)| !line[..at].ends_with('\\') && !numbers_a_unit(at))
        .map_or(line, |(at, _)| &line[..at])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_blanks_are_passed_over() {
        let script = "# plan\r\n\r\n  move #12 7,3 #1 of 2\r\n#3 waits\n\t\nend #2\nskip 4#why\nexpect unit #4 gone #5";
        let orders: Vec<_> = statements_in(script).map(|bytes| &script[bytes]).collect();
        assert_eq!(orders, ["move #12 7,3", "end", "skip 4", "expect unit #4 gone"]);
    }
}

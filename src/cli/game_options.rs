//! The options `--handicap`, `--steady-dice` and `--difficulty`, which `play` and `sim` share.

use super::{CliError, parse_pair};
use crate::content::schema::Difficulty;
use crate::content::{HANDICAPS, Side, War};

#[derive(clap::Args)]
pub struct GameOptions {
    /// Percentages added to the two sides' starting prestige and income, such as 0,50 or -25,0
    #[arg(long, value_name = "A,B", value_parser = percentages, default_value = "0,0", allow_hyphen_values = true)]
    handicap: [i16; 2],
    /// Each volley gives its expected hits, and only the fraction is rolled
    #[arg(long)]
    steady_dice: bool,
    /// easy, normal or hard, for a battle whose events differ by it
    #[arg(long, value_name = "LEVEL", value_parser = difficulty)]
    difficulty: Option<Difficulty>,
}

fn difficulty(text: &str) -> Result<Difficulty, &'static str> {
    text.to_lowercase().parse().map_err(|_| "write easy, normal or hard")
}

fn percentages(text: &str) -> Result<[i16; 2], String> {
    let percent = |number: &str| number.trim_end_matches('%').parse().ok().filter(|it| HANDICAPS.contains(it));
    parse_pair(text, percent).ok_or_else(|| {
        format!("give two percentages, with a comma between, each from {} to {}", HANDICAPS.start(), HANDICAPS.end())
    })
}

impl GameOptions {
    pub fn apply(&self, war: War) -> Result<War, CliError> {
        if Side::BOTH.into_iter().any(|side| self.handicap[side] != 0 && !war.allows_handicap(side)) {
            return Err("in a campaign only the enemies take a handicap: write 0 for the first side".into());
        }
        let mut war = war.handicapped(self.handicap);
        if let Some(difficulty) = self.difficulty {
            if !war.has_difficulties() {
                return Err(format!("nothing in {} differs by difficulty: try --handicap", war.name()).into());
            }
            war = war.with_difficulty(difficulty);
        }
        Ok(if self.steady_dice { war.with_steady_dice() } else { war })
    }
}

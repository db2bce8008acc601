//! The options `--handicap` and `--steady-dice`, which `play` and `sim` share.

use super::{CliError, parse_pair};
use crate::content::{HANDICAPS, Side, War};

#[derive(clap::Args)]
pub struct GameOptions {
    /// Percentages added to the two sides' starting prestige and income, such as 0,50 or -25,0
    #[arg(long, value_name = "A,B", value_parser = percentages, default_value = "0,0", allow_hyphen_values = true)]
    handicap: [i16; 2],
    /// Each volley gives its expected hits, and only the fraction is rolled
    #[arg(long)]
    steady_dice: bool,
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
        let war = war.handicapped(self.handicap);
        Ok(if self.steady_dice { war.with_steady_dice() } else { war })
    }
}

//! The balance of a scenario, as `sim` reports it: win rates, the length of games, and losses by unit type.

use std::collections::BTreeMap;

use serde::Serialize;

use super::CliError;
use super::table::table;
use crate::content::schema::Id;
use crate::content::spreadsheet::as_text;
use crate::dice;
use crate::game::{Fate, Side, State};
use crate::sort::StableSort;

/// Totals over several battles. They are integers, so the order in which threads add them does not matter.
#[derive(Default)]
pub struct BattleTotals {
    turns: Vec<u16>,
    types: BTreeMap<(Side, Id), UnitTypeCounts>,
}

#[derive(Clone, Default, Serialize)]
struct UnitTypeCounts {
    name: String,
    /// The units that the scenario placed, and those that were bought.
    fielded: usize,
    lost: usize,
    /// How many of the lost units surrendered.
    surrendered: usize,
}

#[derive(Default, Serialize)]
pub struct BalanceReport {
    win_rates: [WinRate; 2],
    length: GameLength,
    losses: Vec<LossesRow>,
}

/// A share of the games, with its 95% confidence interval.
#[derive(Clone, Copy, Default, Serialize)]
pub struct WinRate {
    pub rate: f64,
    pub low: f64,
    pub high: f64,
}

/// In turns.
#[derive(Default, Serialize)]
struct GameLength {
    mean: f64,
    shortest: u16,
    longest: u16,
}

#[derive(Serialize)]
struct LossesRow {
    side: Side,
    #[serde(rename = "type")]
    kind: Id,
    #[serde(flatten)]
    counts: UnitTypeCounts,
}

impl WinRate {
    pub fn of(wins: usize, games: usize) -> Self {
        let rate = wins as f64 / games.max(1) as f64;
        let (middle, margin) = dice::wilson_interval(wins, games);
        Self { rate, low: (middle - margin).max(0.0), high: (middle + margin).min(1.0) }
    }
}

/// As in "60% (31-83%)".
impl std::fmt::Display for WinRate {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:.0}% ({:.0}-{:.0}%)", 100.0 * self.rate, 100.0 * self.low, 100.0 * self.high)
    }
}

impl BattleTotals {
    /// Adds a battle, given its last position.
    pub fn add_battle(&mut self, state: &State, last_turn: u32) {
        self.turns.push(u32::from(state.turn.0).min(last_turn) as u16);
        let living = state.units().map(|unit| (unit.side, &unit.kind, None));
        let gone = state.losses.iter().map(|loss| (loss.side, &loss.kind, Some(loss.fate)));
        for (side, kind, fate) in living.chain(gone) {
            let counts = UnitTypeCounts {
                name: kind.name.clone(),
                fielded: 1,
                lost: fate.is_some_and(Fate::is_loss).into(),
                surrendered: (fate == Some(Fate::Surrendered)).into(),
            };
            self.add(side, kind.id.clone(), counts);
        }
    }

    fn add(&mut self, side: Side, kind: Id, more: UnitTypeCounts) {
        let counts = self.types.entry((side, kind)).or_default();
        counts.name = more.name;
        counts.fielded += more.fielded;
        counts.lost += more.lost;
        counts.surrendered += more.surrendered;
    }

    pub fn merge(&mut self, later: Self) {
        self.turns.extend(later.turns);
        for ((side, kind), counts) in later.types {
            self.add(side, kind, counts);
        }
    }

    pub fn balance(&self, wins: [usize; 2], games: usize) -> BalanceReport {
        let turns = || self.turns.iter().copied();
        let mut losses: Vec<_> = (self.types.iter())
            .map(|((side, kind), counts)| LossesRow { side: *side, kind: kind.clone(), counts: counts.clone() })
            .collect();
        losses.stable_sort_by_key(|row| (row.side, std::cmp::Reverse(row.counts.lost)));
        let mean = turns().map(f64::from).sum::<f64>() / self.turns.len().max(1) as f64;
        let length = GameLength { mean, shortest: turns().min().unwrap_or(0), longest: turns().max().unwrap_or(0) };
        BalanceReport { win_rates: wins.map(|wins| WinRate::of(wins, games)), length, losses }
    }
}

impl BalanceReport {
    pub fn rate(&self, side: Side) -> WinRate {
        self.win_rates[side]
    }

    pub fn text(&self, sides: [&str; 2], games: usize) -> String {
        let GameLength { mean, shortest, longest } = self.length;
        let row = |LossesRow { side, counts, .. }: &LossesRow| {
            let [fielded, lost] =
                [counts.fielded, counts.lost].map(|count| format!("{:.1}", count as f64 / games as f64));
            [
                sides[*side].into(),
                counts.name.clone(),
                fielded,
                lost,
                format!("{}%", 100 * counts.lost / counts.fielded),
            ]
        };
        let rows = self.losses.iter().map(row);
        let losses = table(["side", "type", ">a game", ">lost", ">share"], rows);
        format!("Games last {mean:.1} turns, from {shortest} to {longest}\n\n{losses}")
    }

    /// A row for each unit type of each side. The side's own figures are repeated in each row.
    pub fn csv(&self, sides: [&str; 2], wins: [usize; 2], games: usize) -> Result<String, CliError> {
        let mut csv = csv::Writer::from_writer(Vec::new());
        let headings = "side,games,wins,win_rate,win_low,win_high,mean_turns,type,name,fielded,lost,surrendered";
        csv.write_record(headings.split(','))?;
        for LossesRow { side, kind, counts } in &self.losses {
            let WinRate { rate, low, high } = self.win_rates[*side];
            let [rate, low, high, turns] = [rate, low, high, self.length.mean].map(|figure| format!("{figure:.4}"));
            let [name, kind, type_name] = [sides[*side], kind.as_str(), &counts.name].map(as_text);
            let UnitTypeCounts { fielded, lost, surrendered, .. } = *counts;
            csv.serialize((
                name,
                games,
                wins[*side],
                rate,
                low,
                high,
                turns,
                kind,
                type_name,
                fielded,
                lost,
                surrendered,
            ))?;
        }
        Ok(String::from_utf8(csv.into_inner()?)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The textbook values of Wilson's interval.
    #[test]
    fn intervals_are_wilsons() {
        assert_eq!(WinRate::of(50, 100).to_string(), "50% (40-60%)");
        assert_eq!(WinRate::of(10, 10).to_string(), "100% (72-100%)");
        assert_eq!(WinRate::of(0, 20).to_string(), "0% (0-16%)");
    }
}

//! What `sim` says of a scenario's balance: wins with their margins, the length of games, and who dies.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Failure;
use super::table::table;
use crate::content::schema::Id;
use crate::dice;
use crate::game::{Fate, Side, State};

/// Sums over some games. They are whole numbers, so the order of adding makes no difference.
#[derive(Default)]
pub struct Ledger {
    turns: Vec<u16>,
    types: BTreeMap<(Side, Id), Toll>,
}

#[derive(Clone, Default, Serialize)]
struct Toll {
    name: String,
    /// Those that were set out, or bought.
    fielded: usize,
    lost: usize,
    /// Those of the lost that gave up.
    surrendered: usize,
}

#[derive(Default, Serialize)]
pub struct Balance {
    win_rates: [Rate; 2],
    length: Length,
    losses: Vec<Casualties>,
}

/// A share of the games, with its 95% interval.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Rate {
    pub rate: f64,
    pub low: f64,
    pub high: f64,
}

/// In turns.
#[derive(Default, Serialize)]
struct Length {
    mean: f64,
    shortest: u16,
    longest: u16,
}

#[derive(Serialize)]
struct Casualties {
    side: Side,
    #[serde(rename = "type")]
    kind: Id,
    #[serde(flatten)]
    toll: Toll,
}

impl Rate {
    pub fn of(wins: usize, games: usize) -> Self {
        let (rate, (middle, margin)) = (wins as f64 / games.max(1) as f64, dice::interval(wins, games));
        Self { rate, low: (middle - margin).max(0.0), high: (middle + margin).min(1.0) }
    }
}

/// As in "60% (31-83%)".
impl std::fmt::Display for Rate {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:.0}% ({:.0}-{:.0}%)", 100.0 * self.rate, 100.0 * self.low, 100.0 * self.high)
    }
}

impl Ledger {
    /// Counts a battle as it stands at its end.
    pub fn enter(&mut self, state: &State, last_turn: u32) {
        self.turns.push(u32::from(state.turn.0).min(last_turn) as u16);
        let living = state.units().map(|unit| (unit.side, &unit.kind, None));
        for (side, kind, fate) in living.chain(state.losses.iter().map(|loss| (loss.side, &loss.kind, Some(loss.fate))))
        {
            let lost = fate.is_some_and(|fate| fate != Fate::Exited).into();
            let surrendered = (fate == Some(Fate::Surrendered)).into();
            self.add((side, kind.id.clone()), Toll { name: kind.name.clone(), fielded: 1, lost, surrendered });
        }
    }

    fn add(&mut self, key: (Side, Id), more: Toll) {
        let toll = self.types.entry(key).or_default();
        *toll = Toll {
            fielded: toll.fielded + more.fielded,
            lost: toll.lost + more.lost,
            surrendered: toll.surrendered + more.surrendered,
            ..more
        };
    }

    pub fn absorb(&mut self, later: Self) {
        self.turns.extend(later.turns);
        later.types.into_iter().for_each(|(key, toll)| self.add(key, toll));
    }

    pub fn balance(&self, wins: [usize; 2], games: usize) -> Balance {
        let turns = || self.turns.iter().copied();
        let mut losses: Vec<_> = (self.types.iter())
            .map(|((side, kind), toll)| Casualties { side: *side, kind: kind.clone(), toll: toll.clone() })
            .collect();
        losses.sort_by_key(|row| (row.side, std::cmp::Reverse(row.toll.lost)));
        let mean = turns().map(f64::from).sum::<f64>() / self.turns.len().max(1) as f64;
        let length = Length { mean, shortest: turns().min().unwrap_or(0), longest: turns().max().unwrap_or(0) };
        Balance { win_rates: wins.map(|wins| Rate::of(wins, games)), length, losses }
    }
}

impl Balance {
    pub fn rate(&self, side: Side) -> Rate {
        self.win_rates[side]
    }

    pub fn text(&self, sides: [&str; 2], games: usize) -> String {
        let Length { mean, shortest, longest } = self.length;
        let row = |Casualties { side, toll, .. }: &Casualties| {
            let [fielded, lost] = [toll.fielded, toll.lost].map(|count| format!("{:.1}", count as f64 / games as f64));
            [sides[*side].into(), toll.name.clone(), fielded, lost, format!("{}%", 100 * toll.lost / toll.fielded)]
        };
        let rows = self.losses.iter().map(row);
        let losses = table(["side", "type", ">a game", ">lost", ">share"], rows);
        format!("Games last {mean:.1} turns, from {shortest} to {longest}\n\n{losses}")
    }

    /// A row for each side's unit type, with the side's figures repeated so that any row stands alone.
    pub fn csv(&self, sides: [&str; 2], wins: [usize; 2], games: usize) -> Result<String, Failure> {
        let mut csv = csv::Writer::from_writer(Vec::new());
        let headings = "side,games,wins,win_rate,win_low,win_high,mean_turns,type,name,fielded,lost,surrendered";
        csv.write_record(headings.split(','))?;
        for Casualties { side, kind, toll } in &self.losses {
            let Rate { rate, low, high } = self.win_rates[*side];
            let [rate, low, high, turns] = [rate, low, high, self.length.mean].map(|figure| format!("{figure:.4}"));
            let [name, kind, type_name] = [sides[*side], kind.as_str(), &toll.name].map(as_text);
            let Toll { fielded, lost, surrendered, .. } = *toll;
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

/// A spreadsheet would run a name such as `=1+1` as a formula, and turn `3-7` into a date.
fn as_text(name: &str) -> String {
    let name = crate::content::printable(name).replace(['\n', '\t'], " ");
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']);
    let is_number = name.parse::<f64>().is_ok() || !name.contains(char::is_alphabetic);
    if is_formula || is_number { format!("'{name}") } else { name }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The textbook values of Wilson's interval.
    #[test]
    fn intervals_are_wilsons() {
        assert_eq!(Rate::of(50, 100).to_string(), "50% (40-60%)");
        assert_eq!(Rate::of(10, 10).to_string(), "100% (72-100%)");
        assert_eq!(Rate::of(0, 20).to_string(), "0% (0-16%)");
    }

    #[test]
    fn names_stay_text() {
        let names = ["=HYPERLINK(1)", " +1 Tank", "@x", "3-7", "1e5", "88 mm Flak", "T-34"].map(as_text);
        assert_eq!(names, ["'=HYPERLINK(1)", "' +1 Tank", "'@x", "'3-7", "'1e5", "88 mm Flak", "T-34"]);
    }
}

//! Gives a record's orders again, to see whether today's rules make the same game of them.

use super::Record;
use crate::game::{Game, OrderEntry, Refusal};

/// The first entry that does not come out as it was recorded.
#[derive(Debug)]
pub struct Divergence {
    pub number: usize,
    pub kind: DivergenceKind,
}

#[derive(Debug)]
pub enum DivergenceKind {
    Refused(Refusal),
    /// The entry that the order makes now.
    Outcome(Box<OrderEntry>),
}

#[cfg(test)]
pub fn verify(record: &Record) -> Result<(), Divergence> {
    verify_from(record.opening(), record)
}

/// `game` is the record's opening, or the same under other rules.
pub fn verify_from(mut game: Game, record: &Record) -> Result<(), Divergence> {
    for (number, recorded) in record.entries.iter().enumerate() {
        let difference = match game.give_or_edit(&recorded.order) {
            Ok(report) if report.entry == *recorded => continue,
            Ok(report) => DivergenceKind::Outcome(report.entry.into()),
            Err(refusal) => DivergenceKind::Refused(refusal),
        };
        return Err(Divergence { number, kind: difference });
    }
    Ok(())
}

//! Gives a record's orders again, to check that the current rules produce the same game.

use super::Record;
use crate::game::{Game, OrderEntry, Refusal};

/// The first entry whose order does not give the recorded result.
#[derive(Debug)]
pub struct Divergence {
    pub number: usize,
    pub kind: DivergenceKind,
}

#[derive(Debug)]
pub enum DivergenceKind {
    Refused(Refusal),
    /// The entry that the order produces under the current rules.
    Outcome(Box<OrderEntry>),
}

#[cfg(test)]
pub fn verify(record: &Record) -> Result<(), Divergence> {
    verify_from(record.opening(), record)
}

/// `game` is the record's game before any entry, perhaps with other rules.
pub fn verify_from(mut game: Game, record: &Record) -> Result<(), Divergence> {
    for (number, recorded) in record.entries.iter().enumerate() {
        let kind = match game.give_or_edit(&recorded.order) {
            Ok(report) if report.entry == *recorded => continue,
            Ok(report) => DivergenceKind::Outcome(report.entry.into()),
            Err(refusal) => DivergenceKind::Refused(refusal),
        };
        return Err(Divergence { number, kind });
    }
    Ok(())
}

//! Unit types as a spreadsheet: a row for each type, and a column for each key.

mod columns;
mod import;
mod sheet;
#[cfg(test)]
mod tests;

pub use import::import;

use super::Catalog;
use super::spreadsheet::as_text;
use columns::{BASED_ON, EquipmentColumn, ID};

/// The types that players are shown, as CSV.
pub fn export(catalog: &Catalog, separator: u8) -> csv::Result<String> {
    // A type's row holds all that it takes from the type that it is based on.
    let columns: Vec<_> = EquipmentColumn::all().into_iter().filter(|column| column.heading() != BASED_ON).collect();
    let mut csv = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
    csv.write_record(std::iter::once(ID.into()).chain(columns.iter().map(EquipmentColumn::heading)))?;
    for kind in catalog.listed_types() {
        let values = columns::values_of(kind);
        let cells = columns.iter().map(|column| column.cell(column.value_in(&values)));
        csv.write_record(std::iter::once(as_text(kind.id.as_str())).chain(cells))?;
    }
    csv.flush()?;
    Ok(String::from_utf8_lossy(csv.get_ref()).into_owned())
}

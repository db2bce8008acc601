//! Cells of a CSV file, as spreadsheets read and write them.

use super::printable;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// Marks a name as text where a spreadsheet would otherwise run it as a formula (`=1+1`) or read it as a date (`3-7`).
pub fn as_text(name: &str) -> String {
    let name = printable(name);
    if needs_mark(&name) { format!("'{name}") } else { name }
}

/// The reverse of `as_text`.
pub fn from_text(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|name| needs_mark(name)).unwrap_or(cell)
}

fn needs_mark(name: &str) -> bool {
    // A name that only looks marked gets a mark too, so that it reads back whole.
    let name = name.trim_start_matches('\'').trim().to_lowercase();
    let letters: String = name.chars().filter(|c| c.is_alphabetic()).collect();
    let is_formula = name.starts_with(['=', '+', '-', '@']);
    let is_number = name.parse::<f64>().is_ok() || (letters.is_empty() && !name.is_empty());
    let is_date = letters.len() >= 3 && letters != name && MONTHS.iter().any(|month| month.starts_with(&letters));
    is_formula || is_number || is_date || name == "true" || name == "false"
}

/// Reads a whole number, which may have a decimal point or comma, and marks between its thousands.
pub fn whole_number(cell: &str) -> Result<i64, String> {
    let digits: String = cell.chars().filter(|&c| !c.is_whitespace() && c != '\'' && c != '’').collect();
    let mut groups: Vec<&str> = digits.split(['.', ',']).collect();
    let not_whole = || format!("{cell:?} is not a whole number");
    if let [_, "000"] = groups[..] {
        return Err(format!("{cell:?} could be thousands or have three decimals: write it with digits only"));
    }
    if let [_, .., last] = groups[..] {
        let has_both_marks = digits.contains('.') && digits.contains(',');
        if last.len() != 3 || has_both_marks {
            if last.chars().any(|digit| digit != '0') {
                return Err(not_whole());
            }
            groups.pop();
        }
    }
    let lead = groups[0].trim_start_matches('-');
    let are_thousands =
        (1..=3).contains(&lead.len()) && !lead.starts_with('0') && groups[1..].iter().all(|group| group.len() == 3);
    if groups.len() > 1 && !are_thousands {
        return Err(not_whole());
    }
    groups.concat().parse().map_err(|_| not_whole())
}

/// Reads yes or no. A spreadsheet writes its own language's word for `true`.
pub fn flag(cell: &str) -> Result<bool, String> {
    match cell.to_lowercase().as_str() {
        "yes" | "x" | "1" | "true" | "wahr" | "vrai" | "verdadero" | "vero" | "waar" => Ok(true),
        "no" | "0" | "false" | "falsch" | "faux" | "falso" | "onwaar" => Ok(false),
        _ => Err(format!("{cell:?} is neither yes nor no")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text_and_read_back() {
        let marked = ["=HYPERLINK(1)", " +1 Tank", "@x", "3-7", "1e5", "Mar-1", "SEPT2", "TRUE", "'=1", "1941-06"];
        let plain = ["88 mm Flak", "T-34", "'Tiger'", "Marder 2", "May", ""];
        assert_eq!(marked.map(as_text), marked.map(|name| format!("'{name}")));
        assert_eq!(plain.map(as_text), plain);
        for name in marked.into_iter().chain(plain) {
            assert_eq!(from_text(&as_text(name)), name);
        }
    }

    #[test]
    fn numbers_are_read_in_any_locale_or_refused() {
        for cell in ["1200", "1200,0", "1200.00", "1,200", "1.200", "1\u{a0}200", "1'200", "1.200,00", "1,200.000"] {
            assert_eq!(whole_number(cell), Ok(1200), "{cell}");
        }
        assert_eq!(whole_number("-216"), Ok(-216));
        assert_eq!(whole_number("1,000,000"), Ok(1_000_000));
        for cell in ["12,5", "0,500", "1.2.3", "1200,500", "12%", "x", ",", "99999999999999999999"] {
            assert!(whole_number(cell).unwrap_err().contains("not a whole number"), "{cell}");
        }
        assert!(whole_number("1,000").unwrap_err().contains("thousands or have three decimals"));
    }
}

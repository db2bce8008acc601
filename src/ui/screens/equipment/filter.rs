//! Which types are listed, and in what order.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::entries::EquipmentEntries;
use crate::content::UnitType;
use crate::content::schema::Class;
use crate::sort::StableSort;
use crate::ui::kit::text_input::TextInput;
use crate::ui::kit::widgets::ListCursor;

use crate::ui::text::words;

/// The columns before the ratings, each with what it means.
pub const FACTS: [(&str, &str); 5] = [
    ("Name", ""),
    ("Nation", "Who may buy it. One without comes only with a scenario."),
    ("Class", "Its letters on a counter. Its class decides how it fights."),
    ("Year", "When it goes on sale."),
    ("Cost", "Its price in prestige."),
];

#[derive(Default)]
pub struct EquipmentFilter {
    pub nation: Option<String>,
    pub class: Option<Class>,
    pub year: Option<i16>,
    pub query: TextInput,
    /// The column to sort by, among the facts and then the ratings.
    pub column: ListCursor,
    pub is_reversed: bool,
}

/// The option after or before `current`, with `None` between the last and the first.
fn next_option<T: Ord>(current: Option<T>, options: impl Iterator<Item = T>, forwards: bool) -> Option<T> {
    let mut options = options.collect::<BTreeSet<T>>().into_iter();
    match (current, forwards) {
        (None, true) => options.next(),
        (None, false) => options.next_back(),
        (Some(current), true) => options.find(|option| *option > current),
        (Some(current), false) => options.rfind(|option| *option < current),
    }
}

/// In lower case and without accents.
fn normalised(text: &str) -> String {
    text.chars().map(|glyph| deunicode::deunicode_char(glyph).unwrap_or_default()).collect::<String>().to_lowercase()
}

impl EquipmentFilter {
    /// `n`, `c` and `y` go to the next nation, class or year. Their capitals go to the previous one.
    pub fn cycle(&mut self, key: char, entries: &EquipmentEntries) {
        let kinds = entries.kinds.iter();
        let forwards = key.is_lowercase();
        match key.to_ascii_lowercase() {
            'n' => {
                let nations = kinds.map(|kind| entries.nation(kind).to_owned()).filter(|name| !name.is_empty());
                self.nation = next_option(self.nation.take(), nations, forwards);
            }
            'c' => self.class = next_option(self.class, kinds.map(|kind| kind.class), forwards),
            _ => {
                let years = kinds.flat_map(|kind| [kind.from.map(|from| from.year), kind.last_year()]).flatten();
                self.year = next_option(self.year, years, forwards);
            }
        }
    }

    pub fn is_active(&self) -> bool {
        self.nation.is_some() || self.class.is_some() || self.year.is_some() || !self.query.text().is_empty()
    }

    pub fn clear(&mut self) {
        *self = Self { column: self.column, is_reversed: self.is_reversed, ..Self::default() };
    }

    pub fn apply(&self, entries: &EquipmentEntries) -> Vec<Arc<UnitType>> {
        let query = normalised(self.query.text());
        let is_sought = |kind: &UnitType| {
            let traits = words::abilities(kind);
            let class = words::class(&entries.catalog.rules, kind.class).name;
            let nation = [entries.nation(kind), entries.nationality(kind)].join(" ");
            let text = normalised(&format!("{} {} {class} {nation} {}", kind.name, kind.id, traits.join(" ")));
            query.split_whitespace().all(|word| text.contains(word))
        };
        let in_service = |kind: &UnitType, year| {
            kind.from.is_none_or(|from| from.year <= year) && kind.last_year().is_none_or(|until| year <= until)
        };
        let passes = |kind: &&Arc<UnitType>| {
            self.nation.as_ref().is_none_or(|nation| entries.nation(kind) == nation)
                && self.class.is_none_or(|class| kind.class == class)
                && self.year.is_none_or(|year| in_service(kind, year))
                && (query.is_empty() || is_sought(kind))
        };
        let mut kinds: Vec<_> = entries.kinds.iter().filter(passes).cloned().collect();
        kinds.stable_sort_by(|a, b| {
            let nation = |kind| (entries.nation(kind).is_empty(), entries.nationality(kind));
            let order = match self.column.0 {
                0 => a.name.cmp(&b.name),
                1 => nation(a).cmp(&nation(b)),
                2 => a.class.cmp(&b.class),
                3 => a.from.cmp(&b.from),
                4 => b.cost.cmp(&a.cost),
                column => {
                    let rating = entries.ratings[column - FACTS.len()].of;
                    rating(b).cmp(&rating(a))
                }
            };
            let order = if self.is_reversed { order.reverse() } else { order };
            order.then_with(|| (a.class, nation(a), a.from, &a.id).cmp(&(b.class, nation(b), b.from, &b.id)))
        });
        kinds
    }
}

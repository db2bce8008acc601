//! The columns of the equipment sheet, taken from the schema of a unit type, and how their cells are written.

use serde_json::{Value as Json, json};

use crate::content::schema::json_schema::{self, CATALOG};
use crate::content::schema::{Id, Month};
use crate::content::spreadsheet::{self, as_text, from_text};
use crate::content::{UnitType, comma_list, write};

pub const ID: &str = "id";
pub const BASED_ON: &str = "based_on";
/// The tables that have a column for each of their keys. Any other table is one cell.
const SPLIT_TABLES: [&str; 2] = ["attack", "defence"];

#[derive(Clone, Debug)]
pub struct EquipmentColumn {
    /// One key, or a table's and then one of its own.
    pub keys: Vec<&'static str>,
    kind: CellKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CellKind {
    /// A number that every type has.
    Number,
    OptionalNumber,
    Flag,
    Text,
    /// An id, or one of a set of words. Letter case does not matter.
    Word,
    Words,
    Month,
    Table,
}

/// A type's keys and values, as its file would hold them.
pub fn values_of(kind: &UnitType) -> Json {
    serde_json::to_value(&**kind).expect("a unit type is plain data")
}

fn kind_of(property: &Json) -> CellKind {
    let schema = json_schema::resolve(&CATALOG, property);
    match (json_schema::type_name(schema), schema["format"].as_str()) {
        ("integer", _) if schema["type"].is_array() => CellKind::OptionalNumber,
        ("integer", _) => CellKind::Number,
        ("boolean", _) => CellKind::Flag,
        ("array", _) => CellKind::Words,
        ("object", _) => CellKind::Table,
        (_, Some("month")) => CellKind::Month,
        (_, Some("id")) => CellKind::Word,
        _ if json_schema::enum_values(schema).is_empty() => CellKind::Text,
        _ => CellKind::Word,
    }
}

fn word(text: &str) -> String {
    text.trim().to_lowercase().replace([' ', '-'], "_")
}

pub fn id_in(cell: &str) -> Result<Id, String> {
    from_text(cell).trim().parse()
}

impl EquipmentColumn {
    pub fn all() -> Vec<Self> {
        let types = json_schema::id_table_values(&CATALOG["properties"]["unit_types"]).expect("types are keyed by id");
        let mut columns = Vec::new();
        for (key, property) in json_schema::entries(&json_schema::resolve(&CATALOG, types)["properties"]) {
            if SPLIT_TABLES.contains(&key.as_str()) {
                let parts = json_schema::entries(&json_schema::resolve(&CATALOG, property)["properties"]);
                columns.extend(parts.map(|(part, schema)| Self { keys: vec![key, part], kind: kind_of(schema) }));
            } else {
                columns.push(Self { keys: vec![key], kind: kind_of(property) });
            }
        }
        columns
    }

    pub fn heading(&self) -> String {
        self.keys.join(".")
    }

    /// Letter case does not matter, and a space does for a dot or an underscore.
    pub fn is_headed(&self, heading: &str) -> bool {
        word(heading).replace('.', "_") == self.keys.join("_")
    }

    /// The column's value among a type's. It is null if the type has none.
    pub fn value_in(&self, values: &Json) -> Json {
        let value = self.keys.iter().fold(values, |table, key| &table[key]);
        if value.is_null() { self.nothing() } else { value.clone() }
    }

    /// The value that says that a type has none of this. It is null if only leaving the key out says that.
    pub fn nothing(&self) -> Json {
        match self.kind {
            CellKind::Number => json!(0),
            CellKind::Flag => json!(false),
            CellKind::Words => json!([]),
            CellKind::Text if self.keys == ["description"] => json!(""),
            _ => Json::Null,
        }
    }

    /// Whether an empty cell leaves the value as it is.
    pub fn ignores_empty_cells(&self) -> bool {
        self.kind == CellKind::Number
    }

    pub fn cell(&self, value: Json) -> String {
        match value {
            Json::Null | Json::Bool(false) => String::new(),
            Json::Bool(true) => "yes".into(),
            Json::Number(number) => number.to_string(),
            Json::String(text) => as_text(&text),
            Json::Array(words) => comma_list(words.iter().filter_map(Json::as_str)),
            table => write::inline(&table),
        }
    }

    /// The value of a cell that is not empty.
    pub fn read(&self, cell: &str) -> Result<Json, String> {
        let text = from_text(cell);
        match self.kind {
            CellKind::Number | CellKind::OptionalNumber => spreadsheet::whole_number(text).map(Json::from),
            CellKind::Flag => spreadsheet::flag(text).map(Json::from),
            CellKind::Text => Ok(text.replace("\r\n", "\n").replace('\t', " ").into()),
            CellKind::Word => Ok(word(text).into()),
            CellKind::Words => Ok(text.split([',', ';']).map(word).filter(|word| !word.is_empty()).collect()),
            CellKind::Month => read_month(text),
            CellKind::Table => read_table(text),
        }
    }
}

/// A spreadsheet may have made the month into its first day.
fn read_month(text: &str) -> Result<Json, String> {
    let first_day = text.strip_suffix("-01").filter(|month| month.contains('-'));
    match first_day.unwrap_or(text).parse::<Month>() {
        Ok(month) => Ok(json!(month)),
        Err(_) => Err(format!(
            "{text:?} is not a month: write '1941-06, with the apostrophe that keeps it from becoming a date"
        )),
    }
}

fn read_table(text: &str) -> Result<Json, String> {
    let braced = if text.starts_with('{') { text.to_owned() } else { format!("{{ {text} }}") };
    let table =
        braced.parse::<toml::Value>().map_err(|_| format!("{text:?} is not a table, such as {{ bombs = 4 }}"))?;
    Ok(json!(table))
}

//! Makes `docs/reference/data.md` from the schema, and checks that the page is up to date.

use indexmap::IndexMap;
use serde_json::Value as Json;

use crate::content::load::list_changes;
use crate::content::schema::json_schema::{
    CAMPAIGN, CATALOG, SCENARIO, entries, enum_values, id_table_values, referenced_name, required, resolve, type_name,
    with_format,
};
use crate::content::{Library, write};

const REFRESH: &str = "UPDATE_DOCS=1 cargo test --lib data_reference";

const PREFACE: &str = r##"# Data reference

Every key of Salient's data files. [Modding](../modding/mods.md) shows how they are used.
This page is made from the schema: refresh it with `REFRESH`.

In a heading, `ID` stands for an id of your choice and `[]` for each item of a list. A required key
may be left out where another file, or `based_on`, supplies it.

| Value | Written as |
|---|---|
| id | up to 64 plain letters, digits and underscores, in any case: `"panzer_4d"` |
| text | in quotes; long text may have several lines, between `"""` and `"""` |
| hex | column and row from the top left: `"7,3"` |
| location | a hex, or the id of one of the scenario's `areas` |
| route | hexes joined by straight lines: `"0,5 4,6 9,3"` |
| colour | red, green and blue in hex digits: `"#1f5fd6"` |
| counter, symbol | up to three, or two, characters that are each one column wide |
| version | up to three numbers, in quotes: `"1.2.0"` |
| requirement | a mod's folder name, and perhaps [the versions](../modding/sharing.md#versions) that will do |
| date | `1940-05-13`, bare or in quotes; also `0009-09-09` and `"216-08-02 BC"` |
| month | `"1940-05"` |
| costs | on dry, muddy and frozen ground, `"2/A/X"`, or one figure for all three. `A` takes the whole move and `X` bars the hex |
"##;

#[derive(Default)]
struct ReferencePage {
    text: String,
    /// Tables whose keys are listed, each with the heading that they are under.
    headings: IndexMap<String, String>,
    /// Sets of words, by name.
    choices: IndexMap<String, Json>,
}

fn description(schema: &Json) -> String {
    schema["description"].as_str().unwrap_or_default().replace('\n', " ").replace('|', "\\|")
}

fn link(label: &str, heading: &str) -> String {
    let anchor: String = heading.chars().filter(|&c| c.is_alphanumeric() || c == '_').collect();
    format!("[{label}](#{})", anchor.to_lowercase())
}

/// Tables still to be listed: the heading, the schema and the built-in values.
type PendingTables<'a> = Vec<(String, &'a Json, &'a Json)>;

impl ReferencePage {
    /// What kind of value `written` asks for.
    fn kind<'a>(
        &mut self,
        root: &'a Json,
        written: &'a Json,
        path: &str,
        built_in: &'a Json,
        queue: &mut PendingTables<'a>,
    ) -> String {
        let schema = resolve(root, written);
        let name = referenced_name(written).unwrap_or(path);
        if let Some(values) = id_table_values(schema) {
            return format!("{} by id", self.kind(root, values, &format!("{path}.ID"), &Json::Null, queue));
        }
        match type_name(schema) {
            "object" => {
                let heading = self.headings.entry(name.to_owned()).or_insert_with(|| {
                    queue.push((path.to_owned(), schema, built_in));
                    path.to_owned()
                });
                link("table", heading)
            }
            "array" => {
                let items = self.kind(root, &schema["items"], &format!("{path}[]"), &Json::Null, queue);
                let bounds = [("minItems", "least"), ("maxItems", "most")];
                let bounds = bounds.iter().filter_map(|(key, word)| Some(format!(", at {word} {}", schema.get(key)?)));
                let alone = if written["x-one-or-many"] == true { "one or a " } else { "" };
                format!("{alone}list of {items}{}", bounds.collect::<String>())
            }
            "integer" => match schema.get("maximum") {
                Some(most) => format!("{} to {most}", schema["minimum"]),
                None => "number".into(),
            },
            "boolean" => "true or false".into(),
            _ if !enum_values(schema).is_empty() => {
                self.choices.insert(name.to_owned(), schema.clone());
                link(&name.to_lowercase(), name)
            }
            _ if schema["maxLength"] == 1 => "one character".into(),
            _ => schema["format"]
                .as_str()
                .map_or("text", |format| if format == "text" { "long text" } else { format })
                .into(),
        }
    }

    fn table(&mut self, root: &Json, path: &str, schema: &Json, built_in: &Json) {
        let mut queue = PendingTables::new();
        let heading = if path.is_empty() { String::new() } else { format!("\n### `{path}`\n") };
        let about = Some(description(schema)).filter(|about| !about.is_empty()).map(|about| format!("\n{about}\n"));
        let third = if built_in.is_null() || path.is_empty() { "If left out" } else { "Built in" };
        // A map keyed by words, such as classes, has nothing to say of each key.
        let is_map = !path.is_empty() && entries(&root["$defs"]).all(|(_, table)| !std::ptr::eq(table, schema));
        let (fourth, rule) = if is_map { ("", "") } else { (" Meaning |", "---|") };
        self.text += &format!(
            "{heading}{}\n| Key | Value | {third} |{fourth}\n|---|---|---|{rule}\n",
            about.unwrap_or_default()
        );
        for (key, written) in entries(&schema["properties"]) {
            let inner = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
            // The rows of classes share one heading, which shows no values.
            let (inner, below) =
                if path == "rules.classes" { (format!("{path}.CLASS"), &Json::Null) } else { (inner, &built_in[key]) };
            let kind = self.kind(root, written, &inner, below, &mut queue);
            let value =
                Some(write::inline(&built_in[key])).filter(|value| !built_in[key].is_null() && value.len() < 250);
            let otherwise = match (value, &written["default"], type_name(resolve(root, written))) {
                (Some(value), ..) if path.contains('.') => {
                    format!("`{value}`")
                }
                _ if is_map || !built_in[key].is_null() => String::new(),
                _ if required(schema).any(|needed| needed == key) => "required".into(),
                (_, Json::String(word), _) if !word.is_empty() => format!("`\"{word}\"`"),
                (_, Json::Number(number), _) => format!("`{number}`"),
                (.., "integer") if written["type"].is_string() => "`0`".into(),
                (.., "boolean") => "`false`".into(),
                _ => String::new(),
            };
            let meaning = if is_map { String::new() } else { format!(" {} |", description(written)) };
            self.text += &format!("| `{key}` | {kind} | {otherwise} |{meaning}\n");
        }
        for (path, schema, built_in) in queue {
            self.table(root, &path, schema, built_in);
        }
    }
}

fn page() -> String {
    let mut page = ReferencePage { text: PREFACE.replace("REFRESH", REFRESH), ..Default::default() };
    let built_in = serde_json::json!({ "rules": Library::builtin().catalog().unwrap().rules });
    page.text += "\n## Scenarios\n";
    let mut scenario = with_format(SCENARIO.clone());
    list_changes::add_to_schema(&mut scenario);
    page.table(&scenario, "", &scenario, &Json::Null);
    page.text += "\n## Campaigns\n";
    page.table(&CAMPAIGN, "", &CAMPAIGN, &Json::Null);
    page.text += "\n## Game data\n";
    page.table(&CATALOG, "", &CATALOG, &built_in);
    page.text += "\n## Choices\n";
    for (name, schema) in &page.choices {
        page.text += &format!("\n### {name}\n\n");
        for group in schema["oneOf"].as_array().map_or(vec![schema], |groups| groups.iter().collect()) {
            let about = Some(description(group)).filter(|about| !about.is_empty() && group != schema);
            page.text += &format!(
                "- `{}`{}\n",
                enum_values(group).join("`, `"),
                about.map(|about| format!(": {about}")).unwrap_or_default()
            );
        }
    }
    page.text
}

#[test]
fn the_data_reference_is_in_step_with_the_schema() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/reference/data.md");
    let page = page();
    for root in [&*SCENARIO, &*CAMPAIGN, &*CATALOG] {
        for (key, _) in entries(&root["$defs"]).flat_map(|(_, table)| entries(&table["properties"])) {
            assert!(page.contains(&format!("| `{key}` |")), "the page would lack `{key}`");
        }
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap_or_default().replace("\r\n", "\n");
    assert!(written == page, "docs/reference/data.md is out of date: run `{REFRESH}`");
}

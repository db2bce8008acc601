//! Checks a tree against a JSON Schema: keys, types, ranges and the spelling of values.

use indexmap::IndexMap;
use serde_json::Value as Json;

use super::json_schema::{by_id, entries, example, required, resolve, type_name, words};
use super::schema::standard_form;
use super::source::{Span, steers};
use super::tree::{Node, Value};
use super::{Problem, Problems, closest};

const THE_FILE: &str = "the file";

/// Checks what one file says, and brings ids and other values to their standard spelling.
/// Keys may be missing, since another file may supply them.
pub fn check_values(file: &mut Node, schema: &Json, problems: &mut Problems) {
    let at_top = file.entries().map(|(key, _)| key.to_lowercase());
    let at_top = at_top.filter(|key| schema["properties"].get(key).is_some()).collect();
    let mut checker = Checker { root: schema, problems, at_top, strays: Vec::new() };
    checker.value(file, schema, THE_FILE);
    while let Some((key, mut node)) = checker.strays.pop() {
        checker.value(&mut node, &schema["properties"][&key], &format!("`{key}`"));
        file.table_mut().and_then(|table| table.insert(key, node));
    }
}

/// Checks a merged tree for missing keys. What lacks one that nothing can stand in for is broken,
/// and leaves the list that it is in.
pub fn check_complete(node: &mut Node, schema: &Json, problems: &mut Problems) {
    Checker { root: schema, problems, at_top: Vec::new(), strays: Vec::new() }.complete(node, schema, THE_FILE, &[]);
}

struct Checker<'a> {
    root: &'a Json,
    problems: &'a mut Problems,
    /// The keys that the file itself has.
    at_top: Vec<String>,
    /// Keys of the file itself that were written under a heading.
    strays: Vec<(String, Node)>,
}

fn keys(schema: &Json) -> impl Iterator<Item = &str> {
    entries(&schema["properties"]).map(|(key, _)| key.as_str())
}

impl<'a> Checker<'a> {
    fn value(&mut self, node: &mut Node, schema: &'a Json, name: &str) {
        let schema = resolve(self.root, schema);
        // A number is a fine way to write an id, a name or a cost.
        if let (Value::Integer(_), "string") = (&node.value, type_name(schema)) {
            node.value = Value::Text(node.span.text().to_owned());
        }
        let error = |message: String| Problem::error(&node.span, message);
        let checked = match (&mut node.value, type_name(schema)) {
            (Value::Table(table), "object") => {
                let headed = name != THE_FILE && !node.span.text().starts_with('{');
                return self.table(table, schema, name, headed);
            }
            (Value::List(items), "array") => within(items.len() as i64, &schema["minItems"], &schema["maxItems"])
                .map_err(|range| error(format!("{name} lists {} items", items.len())).remedy(format!("list {range}")))
                .map(|()| {
                    let name = format!("an item of {name}");
                    items.iter_mut().for_each(|item| self.value(item, &schema["items"], &name));
                }),
            (Value::Integer(n), "integer") => within(*n, &schema["minimum"], &schema["maximum"])
                .map_err(|range| error(format!("{n} is out of range for {name}")).remedy(format!("use {range}"))),
            (Value::Text(text), "string") => spell(text, schema, name, error).map(|standard| *text = standard),
            (Value::Flag(_), "boolean") | (Value::Broken, _) => Ok(()),
            (found, expected) => {
                let (kind, remedy) = match (expected, found) {
                    ("object", Value::List(_)) => {
                        ("a table", "write its heading in single brackets, with any id: [table.id]".into())
                    }
                    ("object", _) => ("a table", "write keys and values in braces, or under a [heading]".into()),
                    ("array", Value::Table(_)) => (
                        "a list",
                        "put its items in square brackets, or each under a [[heading]] in double brackets".into(),
                    ),
                    ("array", _) => ("a list", "write its items in square brackets".into()),
                    ("integer", _) => {
                        let range = range(&schema["minimum"], &schema["maximum"]);
                        ("a whole number", format!("use {range}, without quotes or a decimal point"))
                    }
                    ("boolean", _) => ("true or false", "write true or false, without quotes".into()),
                    _ => ("text", format!("write it like this: {}", example(schema))),
                };
                Err(error(format!("{name} must be {kind}")).remedy(remedy))
            }
        };
        if let Err(problem) = checked {
            self.problems.push(problem);
            node.pass_over(self.problems);
            node.value = Value::Broken;
        }
    }

    fn table(&mut self, table: &mut IndexMap<String, Node>, schema: &'a Json, name: &str, headed: bool) {
        let mut meant = IndexMap::new();
        for (written, mut node) in std::mem::replace(table, IndexMap::with_capacity(table.len())) {
            let id = standard_form("id", &written);
            let key = id.clone().unwrap_or(written);
            let values = by_id(schema).filter(|_| id.is_ok()).or(schema["properties"].get(&key));
            let fits = |values| by_id(schema).is_none() || type_name(resolve(self.root, values)) != "object";
            if headed && !values.is_some_and(fits) && self.belongs_at_top(&key, &node) {
                let problem =
                    Problem::error(&node.key, format!("`{key}` is under a heading, so it counts as part of {name}"));
                self.problems.push(problem.remedy("move it to the top of the file, above the first [heading]"));
                self.at_top.push(key.clone());
                self.strays.push((key, node));
            } else if table.contains_key(&key) {
                let problem = Problem::error(&node.key, format!("`{key}` is given twice"));
                self.problems.push(problem.remedy("letter case does not tell keys apart: remove or rename one"));
            } else if let Some(values) = values {
                self.value(&mut node, values, &format!("`{key}`"));
                if matches!(&node.value, Value::Text(text) if text.is_empty())
                    && key == "name"
                    && required(schema).any(|key| key == "name")
                {
                    self.problems
                        .push(Problem::warning(&node.span, "the name is empty").remedy("give one to show to players"));
                }
                table.insert(key, node);
            } else {
                let near = closest(&key, keys(schema));
                meant.extend(near.map(|near| (near, node.with(Value::Broken))));
                node.pass_over(self.problems);
                match id {
                    _ if node.is_broken() => {}
                    Err(message) if by_id(schema).is_some() => {
                        let problem = explained(message, |message| Problem::error(&node.key, message));
                        self.problems.push(problem);
                    }
                    _ => self.unknown_key(&key, &node, schema, name),
                }
            }
        }
        for (key, broken) in meant {
            table.entry(key.to_owned()).or_insert(broken);
        }
    }

    fn belongs_at_top(&self, key: &str, node: &Node) -> bool {
        let plain = |schema| type_name(resolve(self.root, schema)) != "object";
        self.root["properties"].get(key).is_some_and(plain)
            && !matches!(node.value, Value::Table(_))
            && !self.at_top.iter().any(|given| given == key)
    }

    fn unknown_key(&mut self, key: &str, node: &Node, schema: &'a Json, name: &str) {
        let root = self.root;
        self.problems.push_with(Problem::error(&node.key, format!("unknown key `{key}` in {name}")), |problem| {
            let lacks_plural = keys(schema).any(|known| known.strip_suffix('s') == Some(key));
            match path_to(key, root, schema).filter(|_| !lacks_plural) {
                _ if name == THE_FILE
                    && ["unit", "units", "unit_type"].contains(&key)
                    && root["properties"].get("units").is_none() =>
                {
                    problem.remedy("did you mean `unit_types`? A list of `units` belongs in a scenario")
                }
                Some(path) => problem.remedy(format!("it belongs further in, as `{path}`")),
                None => problem.suggest(key, keys(schema)),
            }
        });
    }

    fn is_complete(&self, node: &Node, schema: &Json) -> bool {
        let schema = || resolve(self.root, schema);
        match &node.value {
            Value::Table(table) => {
                let schema = schema();
                let (values, keys) = (by_id(schema), &schema["properties"]);
                let is_complete = |(key, child): (&String, &Node)| match child.value {
                    Value::Table(_) | Value::List(_) => self.is_complete(child, values.unwrap_or(&keys[key])),
                    _ => !child.is_broken(),
                };
                required(schema).all(|key| table.contains_key(key)) && table.iter().all(is_complete)
            }
            Value::List(items) => items.iter().all(|item| self.is_complete(item, &schema()["items"])),
            _ => !node.is_broken(),
        }
    }

    /// `siblings` are the ids in the table that holds `node`, each with where it is written.
    fn complete(&mut self, node: &mut Node, schema: &'a Json, name: &str, siblings: &[(String, Span)]) {
        // A table that is not touched stays shared.
        if self.is_complete(node, schema) {
            return;
        }
        let schema = resolve(self.root, schema);
        let table = match &mut node.value {
            Value::Table(table) => table,
            Value::List(items) => {
                return items.retain_mut(|item| {
                    self.complete(item, &schema["items"], "this entry", &[]);
                    // The list's own name then stands for whatever the item might have been.
                    item.is_broken().then(|| self.problems.pass_over(name)).is_none()
                });
            }
            _ => return,
        };
        let mut ids = Vec::new();
        if by_id(schema).is_some() {
            ids.extend(table.iter().map(|(id, entry)| (id.clone(), entry.key.clone())));
        }
        for (key, child) in table.iter_mut() {
            match child.value {
                Value::Table(_) | Value::List(_) => {
                    let schema = by_id(schema).unwrap_or(&schema["properties"][key]);
                    self.complete(child, schema, &format!("`{key}`"), &ids);
                }
                Value::Broken if type_name(&schema["properties"][key]) == "array" => self.problems.pass_over(key),
                _ => {}
            }
        }
        let of = |key| resolve(self.root, &schema["properties"][key]);
        let missing: Vec<&str> = required(schema).filter(|key| !table.contains_key(*key)).collect();
        if !missing.is_empty() && !self.problems.is_torn(&node.key) {
            let problem = Problem::error(&node.key, format!("{name} lacks `{}`", missing.join("`, `")));
            let lines: Vec<String> = missing.iter().map(|&key| format!("{key} = {}", example(of(key)))).collect();
            let lines = lines.join(", ");
            self.problems.push_with(problem, |problem| {
                // An entry with no name was probably meant to change one in another file.
                let elsewhere = siblings.iter().filter(|(_, at)| at.source.name != node.key.source.name);
                let near = closest(name.trim_matches('`'), elsewhere.map(|(id, _)| id.as_str()));
                match near.filter(|_| missing.contains(&"name")) {
                    Some(near) => problem.remedy(format!("did you mean `{near}`? If this is a new one, add {lines}")),
                    None => problem.remedy(format!("add {lines}")),
                }
            });
        }
        let mut whole = true;
        for key in required(schema) {
            if table.get(key).is_none_or(Node::is_broken) {
                // Too much follows from a unit type's class for any to stand in.
                let value = stand_in(self.root, of(key)).filter(|_| key != "class").map(Box::new);
                whole &= value.is_some();
                let value = value.map_or(Value::Broken, Value::StandIn);
                table.insert(key.to_owned(), Node { value, span: node.span.clone(), key: node.key.clone() });
            }
        }
        if !whole {
            node.pass_over(self.problems);
            node.value = Value::Broken;
        }
    }
}

/// A harmless value, unless the schema asks for one that refers to something.
fn stand_in(root: &Json, schema: &Json) -> Option<Json> {
    let inner = |key: &str| Some((key.to_owned(), stand_in(root, resolve(root, &schema["properties"][key]))?));
    match (type_name(schema), schema["format"].as_str()) {
        ("object", _) => required(schema).map(inner).collect(),
        ("array", _) => Some(Json::Array(Vec::new())),
        ("boolean", _) => Some(false.into()),
        ("integer", _) => schema.get("maximum").cloned(),
        (_, Some("date")) => Some("1940-01-01".into()),
        (_, None | Some("text")) => Some(words(schema).first().copied().unwrap_or_default().into()),
        _ => None,
    }
}

/// The dotted path to `key`, if just one table within `schema` has it.
fn path_to(key: &str, root: &Json, schema: &Json) -> Option<String> {
    let inner = entries(&schema["properties"]).map(|(name, inner)| (name.as_str(), inner));
    let mut paths =
        inner.chain(by_id(schema).map(|inner| ("ID", inner))).filter_map(|(name, inner)| match name == key {
            true => Some(name.to_owned()),
            false => Some(format!("{name}.{}", path_to(key, root, resolve(root, inner))?)),
        });
    paths.next().filter(|_| paths.next().is_none())
}

fn range(min: &Json, max: &Json) -> String {
    match (min.as_i64().unwrap_or(0), max.as_i64()) {
        (min, Some(max)) if min == max => format!("exactly {min}"),
        (min, Some(max)) => format!("{min} to {max}"),
        (min, None) => format!("at least {min}"),
    }
}

/// Fails with the allowed range in words.
fn within(n: i64, min: &Json, max: &Json) -> Result<(), String> {
    let fits = n >= min.as_i64().unwrap_or(0) && max.as_i64().is_none_or(|max| n <= max);
    if fits { Ok(()) } else { Err(range(min, max)) }
}

/// Splits what a value's parser said into the fault and its remedy.
fn explained(said: String, error: impl Fn(String) -> Problem) -> Problem {
    match said.rsplit_once(": ") {
        Some((message, remedy)) => error(message.to_owned()).remedy(remedy),
        None => error(said),
    }
}

/// The standard spelling of a text value.
fn spell(text: &str, schema: &Json, name: &str, error: impl Fn(String) -> Problem) -> Result<String, Problem> {
    let format = schema["format"].as_str().unwrap_or_default();
    let text = text.replace("\r\n", "\n").replace('\t', " ");
    let lines_allowed = matches!(format, "text" | "route");
    if let Some(c) = text.chars().find(|&c| steers(c) && !(c == '\n' && lines_allowed)) {
        return Err(error(format!("{name} holds the control character {c:?}")).remedy("remove it"));
    }
    let words = words(schema);
    if !words.is_empty() {
        let word = text.trim().to_lowercase();
        if !words.contains(&word.as_str()) {
            return Err(error(format!("`{text}` is not a choice for {name}")).suggest(&word, words));
        }
        return Ok(word);
    }
    if schema["maxLength"] == 1 && text.trim().chars().count() != 1 {
        return Err(error(format!("{name} must be a single character")).remedy("use one letter or sign, not a space"));
    }
    if format == "text" {
        return Ok(text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n").trim_matches('\n').to_owned());
    }
    standard_form(format, text.trim()).map_err(|said| explained(said, error))
}

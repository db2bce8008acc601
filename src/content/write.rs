//! Writes TOML as a person would lay it out: short tables inline, long lists one item a line.

use serde::Serialize;
use serde_json::{Map, Value};

const WIDTH: usize = 110;

fn to_json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("our types have text keys and no floats")
}

/// A whole document. `value` must be a struct or a map.
pub fn document(value: &impl Serialize) -> String {
    let mut text = String::new();
    if let Value::Object(root) = to_json(value) {
        write_section(&mut text, "", &root);
    }
    text.trim_start().to_owned()
}

/// One value on one line.
pub fn inline(value: &impl Serialize) -> String {
    one_line(&to_json(value))
}

fn key(name: &str) -> String {
    toml_edit::Key::new(name).to_string()
}

fn one_line(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(one_line).collect::<Vec<_>>().join(", ")),
        Value::Object(table) => {
            let present = table.iter().filter(|(_, value)| !value.is_null());
            let pairs: Vec<String> =
                present.map(|(name, value)| format!("{} = {}", key(name), one_line(value))).collect();
            if pairs.is_empty() { "{}".into() } else { format!("{{ {} }}", pairs.join(", ")) }
        }
        // Every JSON escape is valid in TOML, but TOML also needs DEL escaped.
        scalar => scalar.to_string().replace('\x7f', "\\u007f"),
    }
}

/// Whether a table needs a heading of its own.
fn is_long(value: &Value) -> bool {
    let nested = |value: &Value| value.is_object() || value.as_str().is_some_and(|text| text.contains('\n'));
    value.as_object().is_some_and(|table| table.values().any(nested) || one_line(value).len() > WIDTH)
}

fn write_section(text: &mut String, path: &str, table: &Map<String, Value>) {
    // The entries of a table keyed by ids either all get headings or none do, which keeps them in order.
    let all_headed = path.is_empty() || (table.values().all(Value::is_object) && table.values().any(is_long));
    let present = table.iter().filter(|(_, value)| !value.is_null());
    let (headed, plain): (Vec<_>, Vec<_>) =
        present.partition(|(_, value)| value.is_object() && (all_headed || is_long(value)));
    if !path.is_empty() && (!plain.is_empty() || headed.is_empty()) {
        *text += &format!("\n[{path}]\n");
    }
    for (name, value) in plain {
        let written = match value {
            Value::String(lines) if lines.contains('\n') => toml_edit::Value::from(lines).to_string(),
            Value::Array(items) if one_line(value).len() > WIDTH => long_list(items),
            _ => one_line(value),
        };
        *text += &format!("{} = {written}\n", key(name));
    }
    for (name, value) in headed {
        let path = if path.is_empty() { key(name) } else { format!("{path}.{}", key(name)) };
        if let Value::Object(table) = value {
            write_section(text, &path, table);
        }
    }
}

/// Tables and routes take a line each; short values share lines.
fn long_list(items: &[Value]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for item in items.iter().map(one_line) {
        match lines.last_mut() {
            Some(line) if !item.contains(' ') && line.len() + item.len() < WIDTH => *line += &format!(" {item},"),
            _ => lines.push(format!("  {item},")),
        }
    }
    format!("[\n{}\n]", lines.join("\n"))
}

//! Finds the keys at which two JSON values differ.

use serde::Serialize;
use serde_json::Value;

#[derive(Serialize)]
pub struct ValueDifference {
    /// The keys that lead to the value, with dots between.
    pub key: String,
    pub a: Value,
    pub b: Value,
}

pub fn differences([a, b]: [Value; 2]) -> Vec<ValueDifference> {
    let mut found = Vec::new();
    collect_differences(String::new(), &a, &b, &mut found);
    found
}

fn collect_differences(key: String, a: &Value, b: &Value, found: &mut Vec<ValueDifference>) {
    if a == b {
        return;
    }
    let Some((left, right)) = members(a).zip(members(b)) else {
        return found.push(ValueDifference { key, a: a.clone(), b: b.clone() });
    };
    for name in left.keys().chain(right.keys().filter(|name| !left.contains_key(*name))) {
        let [a, b] = [&left, &right].map(|members| members.get(name).copied().unwrap_or(&Value::Null));
        collect_differences(if key.is_empty() { name.clone() } else { format!("{key}.{name}") }, a, b, found);
    }
}

/// The members of a table or a list. A list item with an `id` is keyed by it, so that losing one unit does not shift
/// all the others.
fn members(value: &Value) -> Option<indexmap::IndexMap<String, &Value>> {
    let name = |(index, item): (usize, &Value)| item["id"].as_u64().unwrap_or(index as u64).to_string();
    match value {
        Value::Object(table) => Some(table.iter().map(|(key, member)| (key.clone(), member)).collect()),
        Value::Array(items) => Some(items.iter().enumerate().map(name).zip(items).collect()),
        _ => None,
    }
}

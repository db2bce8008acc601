//! Tables whose entries name a parent: unit types, movement types and formations.

use super::tree::{TomlNode, TomlValue};
use crate::content::{Diagnostic, Diagnostics};

/// The most nodes that `based_on` may copy in all. A unit type is about 30.
const MAX_INHERITED_NODES: usize = 1_000_000;

/// The entries of `table`, parents first, each with the parent that its `key` names. A parent that is
/// unknown or closes a ring is reported and left out.
pub fn parents_first(
    table: &TomlNode,
    key: &str,
    noun: &str,
    diagnostics: &mut Diagnostics,
) -> Vec<(String, Option<String>)> {
    let TomlValue::Table(entries) = &table.value else { return Vec::new() };
    let mut order = Vec::new();
    let mut met_from = vec![None; entries.len()];
    for first in 0..entries.len() {
        let mut chain: Vec<(&String, Option<&String>)> = Vec::new();
        let mut next = Some(first);
        while let Some(index) = next.take().filter(|&index| met_from[index].is_none()) {
            met_from[index] = Some(first);
            let (id, entry) = entries.get_index(index).expect("the index is from this table");
            chain.push((id, None));
            let Some(TomlNode { value: TomlValue::Text(parent), span, .. }) = entry.get(key) else { break };
            match entries.get_index_of(parent) {
                None => diagnostics.report_unknown(span, noun, parent, entries.keys().map(String::as_str)),
                Some(above) if met_from[above] == Some(first) => {
                    let ring = chain.iter().map(|(id, _)| id.as_str()).skip_while(|id| id != parent);
                    let ring = ring.chain([parent.as_str()]).collect::<Vec<_>>().join(" -> ");
                    let diagnostic = Diagnostic::error(span, format!("`{key}` goes round in a cycle: {ring}"));
                    diagnostics.push(diagnostic.remedy(format!("leave `{key}` out of one of these {noun}s")));
                }
                Some(above) => {
                    chain.last_mut().expect("it was just pushed").1 = Some(parent);
                    next = Some(above);
                }
            }
        }
        order.extend(chain.into_iter().rev().map(|(id, parent)| (id.clone(), parent.cloned())));
    }
    order
}

/// Fills in each unit type from the one that it is `based_on`. `complete` checks the tree for missing
/// keys; it sees the bases first, so that what one lacks is not laid to all that follow it.
pub fn inherit(tree: &mut TomlNode, diagnostics: &mut Diagnostics, complete: impl Fn(&mut TomlNode, &mut Diagnostics)) {
    fn types(tree: &mut TomlNode) -> Option<&mut indexmap::IndexMap<String, TomlNode>> {
        tree.table_mut()?.get_mut("unit_types")?.table_mut()
    }
    let order = tree.get("unit_types").map(|types| parents_first(types, "based_on", "unit type", diagnostics));
    let set_aside = |(id, base): (String, Option<String>)| {
        let entry = types(tree)?.get_mut(&id)?;
        entry.table_mut()?.shift_remove("based_on")?;
        let own = std::mem::replace(&mut entry.value, TomlValue::Invalid);
        Some((id, base?, entry.with_value(own)))
    };
    let derived: Vec<_> = order.into_iter().flatten().filter_map(set_aside).collect();
    complete(tree, diagnostics);
    let Some(types) = types(tree).filter(|_| !derived.is_empty()) else { return };

    let mut copied = 0;
    for (id, base, own) in derived {
        copied += types[&base].approximate_size();
        if copied > MAX_INHERITED_NODES {
            let diagnostic = Diagnostic::error(&own.key, "the unit types are too many, or too large to be based on");
            return diagnostics.push(diagnostic.remedy("use fewer of them, or shorten their names and lists"));
        } else if !types[&base].is_invalid() {
            let mut whole = types[&base].clone();
            whole.merge(own);
            types[&id].value = whole.value;
        }
    }
    complete(tree, diagnostics);
}

//! Writes what an equipment sheet changes into a mod's data file, keeping the rest of that file.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use serde_json::Value as Json;
use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::columns::{self, BASED_ON, EquipmentColumn};
use super::sheet::{EquipmentRow, EquipmentSheet};
use crate::content::edit::encoding::FileEncoding;
use crate::content::load::mod_folder::{Mod, enclosing_mod};
use crate::content::load::syntax;
use crate::content::load::tree::TomlNode;
use crate::content::schema::Id;
use crate::content::{Catalog, Diagnostic, Diagnostics, Library, Severity, SourceFile, write};

/// A change to a base type changes those based on it, which then need their own values. That takes a round each.
const MAX_ROUNDS: usize = 20;
const UNIT_TYPES: &str = "unit_types";

pub struct ImportedEquipment {
    /// The data file's new contents.
    pub bytes: Vec<u8>,
    pub added: Vec<Id>,
    pub changed: Vec<Id>,
    pub warnings: Diagnostics,
}

/// Works out the data file at `target` that gives each type of `sheet` its row's values. Nothing is written.
pub fn import(library: &Library, sheet: &Arc<SourceFile>, target: &Path) -> Result<ImportedEquipment, Diagnostics> {
    let sheet = EquipmentSheet::read(sheet)?;
    let name = target.display().to_string();
    let old = if target.exists() { SourceFile::read(target)? } else { SourceFile::new(&name, "") };
    let mut data = load(library, target, &old.text)?;
    let is_new = |id: &Id| data.catalog.unit_type(id.as_str()).is_none();
    let added: Vec<Id> = sheet.rows.keys().filter(|&id| is_new(id)).cloned().collect();
    let mut document: DocumentMut =
        old.text.parse().map_err(|_| Diagnostic::in_file(&name, "this is not valid TOML"))?;
    let mut text = old.text.clone();
    let mut touched = BTreeSet::new();
    for round in 0..=MAX_ROUNDS {
        let differences = differences(&sheet, &data);
        let Some(&(id, column, value)) = differences.first() else { break };
        for &(id, column, value) in &differences {
            set(&mut document, id, &column.keys, value);
            touched.insert(id);
        }
        let before = std::mem::replace(&mut text, document.to_string());
        if round == MAX_ROUNDS || (round > 0 && text == before) {
            return Err(cannot_set(&sheet.rows[id], id, column, value).into());
        }
        data = load(library, target, &text).map_err(|found| at_rows(&found, &sheet, &name, &text))?;
    }
    if let Some(id) = added.iter().find(|id| !touched.contains(id)) {
        return Err(Diagnostic::error(
            &sheet.rows[id].span,
            format!("`{id}` is a new type, and its row has no values"),
        )
        .into());
    }
    if old.text.contains("\r\n") {
        text = text.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    let encoding = std::fs::read(target).ok().and_then(|bytes| FileEncoding::decode(&bytes));
    let new: BTreeSet<&Id> = added.iter().collect();
    let changed = sheet.rows.keys().filter(|id| touched.contains(id) && !new.contains(id)).cloned().collect();
    let bytes = encoding.map_or_else(|| text.clone().into_bytes(), |(_, encoding)| encoding.encode(&text));
    Ok(ImportedEquipment { bytes, added, changed, warnings: data.warnings })
}

struct LoadedData {
    catalog: Catalog,
    /// The merged files. Unlike the catalog, they still name each type's base.
    tree: TomlNode,
    warnings: Diagnostics,
}

/// The game data as it would be if `target` held this text.
fn load(library: &Library, target: &Path, text: &str) -> Result<LoadedData, Diagnostics> {
    let file_text = SourceFile::new(target.display().to_string(), text).into();
    let layer = match enclosing_mod(target).and_then(|folder| Some((path_within(&folder, target)?, folder))) {
        Some((inside, folder)) => Mod::read_with(&folder, Some((&inside, &file_text))),
        None => Mod::from_file(target, file_text),
    };
    let (library, _) = library.with_mod(layer, usize::MAX);
    let (catalog, diagnostics) = library.build_catalog();
    Ok(LoadedData { catalog: diagnostics.clone().into_result(catalog)?, tree: library.data(), warnings: diagnostics })
}

/// The path of a file within a folder. The file need not exist.
fn path_within(folder: &Path, file: &Path) -> Option<std::path::PathBuf> {
    let real = std::path::absolute(file).ok()?.parent()?.canonicalize().ok()?.join(file.file_name()?);
    let folder = Path::new(".").join(folder).canonicalize().ok()?;
    real.strip_prefix(folder).ok().map(Path::to_owned)
}

/// Each cell whose value its type does not have yet.
fn differences<'a>(sheet: &'a EquipmentSheet, data: &LoadedData) -> Vec<(&'a Id, &'a EquipmentColumn, &'a Json)> {
    let mut found = Vec::new();
    for (id, row) in &sheet.rows {
        let base = data.tree.descend(&[UNIT_TYPES, id.as_str(), BASED_ON]).and_then(TomlNode::text);
        let current = data.catalog.unit_type(id.as_str()).map(|kind| columns::values_of(kind));
        for (index, value) in &row.values {
            let column = &sheet.columns[*index];
            let differs = match &current {
                // A new type gets what it needs at first, and any zeros that then prove to matter in the next round.
                None => *value != column.nothing() || ["cost", "movement"].contains(&column.keys[0]),
                Some(_) if column.keys == [BASED_ON] => value.as_str() != base,
                Some(current) => !is_same(value, &column.value_in(current)),
            };
            if differs {
                found.push((id, column, value));
            }
        }
    }
    found
}

/// A table in a cell may leave out keys that are 0, or spell them out.
fn is_same(a: &Json, b: &Json) -> bool {
    match (a, b) {
        (Json::Object(left), Json::Object(right)) => {
            left.keys().chain(right.keys()).all(|key| is_same(&a[key], &b[key]))
        }
        (Json::Null, other) | (other, Json::Null) => {
            other.is_null() || *other == 0 || other.as_object().is_some_and(|table| table.is_empty())
        }
        (Json::String(left), Json::String(right)) => left.trim() == right.trim(),
        _ => a == b,
    }
}

/// The table under a key, in any letter case. It is made from `blank` if there is none.
fn table_under<'a>(table: &'a mut dyn TableLike, key: &str, blank: Item) -> Option<&'a mut dyn TableLike> {
    let key = key_as_written(table, key);
    if !table.contains_key(&key) {
        table.insert(&key, blank);
    }
    table.get_mut(&key)?.as_table_like_mut()
}

fn key_as_written(table: &dyn TableLike, key: &str) -> String {
    table.iter().map(|(written, _)| written).find(|written| written.eq_ignore_ascii_case(key)).unwrap_or(key).into()
}

/// Sets a key of a type, or takes it out if the value is null. A comment beside the old value stays.
fn set(document: &mut DocumentMut, id: &Id, keys: &[&str], value: &Json) -> Option<()> {
    let mut unheaded = Table::new();
    unheaded.set_implicit(true);
    let types = table_under(document.as_table_mut(), UNIT_TYPES, Item::Table(unheaded))?;
    let mut table = table_under(types, id.as_str(), Item::Table(Table::new()))?;
    if let [outer, _] = keys {
        table = table_under(table, outer, Item::Value(InlineTable::new().into()))?;
    }
    let key = key_as_written(table, keys.last()?);
    if value.is_null() {
        table.remove(&key);
        return Some(());
    }
    let mut new: Value = write::inline(value).parse().ok()?;
    new.decor_mut().clear();
    if let Some(old) = table.get_mut(&key).and_then(Item::as_value_mut) {
        *new.decor_mut() = old.decor().clone();
        *old = new;
    } else {
        table.insert(&key, Item::Value(new));
        if keys.len() > 1 {
            table.fmt();
        }
    }
    Some(())
}

fn cannot_set(row: &EquipmentRow, id: &Id, column: &EquipmentColumn, value: &Json) -> Diagnostic {
    let place = format!("`{id}`, column `{}`", column.heading());
    if value.is_null() || value.is_object() {
        let message =
            format!("{place}: another file or a base type gives more than this cell, and that cannot be taken away");
        Diagnostic::error(&row.span, message).remedy("fill the cell in again, or give the row a new id")
    } else {
        let message = format!("{place}: another file of the mod sets this, and is read later");
        Diagnostic::error(&row.span, message).remedy("import into the file that defines the type")
    }
}

/// Moves each error in the unwritten data file to the row that it comes from, and names the column.
fn at_rows(found: &Diagnostics, sheet: &EquipmentSheet, name: &str, text: &str) -> Diagnostics {
    let tree = syntax::parse(&SourceFile::new(name, text).into(), &mut Diagnostics::default());
    let mut moved = Diagnostics::default();
    for error in found.iter().filter(|diagnostic| diagnostic.severity == Severity::Error) {
        let offset = error.offset().filter(|_| error.file == name);
        let holds =
            |node: &TomlNode| offset.is_some_and(|at| node.key.bytes.contains(&at) || node.span.bytes.contains(&at));
        let cause = sheet.rows.iter().find_map(|(id, row)| {
            let entry = tree.descend(&[UNIT_TYPES, id.as_str()])?;
            match sheet.columns.iter().find(|column| entry.descend(&column.keys).is_some_and(holds)) {
                Some(column) => Some((row, format!("`{id}`, column `{}`", column.heading()))),
                None => holds(entry).then(|| (row, format!("`{id}`"))),
            }
        });
        moved.push(match cause {
            None => error.clone(),
            Some((row, place)) => {
                let mut at_row = Diagnostic::error(&row.span, format!("{place}: {}", error.message));
                at_row.remedy = error.remedy.clone();
                at_row
            }
        });
    }
    moved
}

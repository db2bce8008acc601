//! The battles and the campaign that a save's header holds.

use std::path::Path;
use std::sync::Arc;

use super::draft::{Draft, is_whole};
use super::folder::id_of_file;
use super::schema::{CatalogDef, Id};
use super::tree::{Node, Value};
use super::{Library, Problem, Problems, Source, War, campaign, syntax};

impl Library {
    /// The battles in a save's header, which lie under `battles.ID` as `Scenario::standalone` wrote
    /// them. Only rules that the save is too old to hold come from the built-in data. This library's mods
    /// are laid over them.
    pub fn saved_war(&self, header: &Arc<Source>) -> Result<War, Problems> {
        let mut problems = Problems::default();
        let mut root = syntax::parse(&header.clone().into(), &mut problems);
        let builtin = Self::builtin().data();
        let rules =
            builtin.with(Value::Table([("rules".to_owned(), builtin.at("rules").clone())].into_iter().collect()));
        let written = root.table_mut().and_then(|root| root.get_mut("battles")?.table_mut()).map(std::mem::take);
        let battles = (written.into_iter().flatten())
            .map(|(id, tree)| (id_of_file(Path::new(&id)), tree))
            .map(|(id, tree)| {
                Draft::assemble(id.clone(), self.over_saved(&id, tree), rules.clone(), problems.clone(), |_| {})
            })
            .map(Draft::finish)
            .collect::<Result<Vec<_>, _>>()?;
        if battles.is_empty() && !problems.has_errors() {
            problems.push(Problem::error(&root.span, "the save holds no battle"));
        }
        let campaign = campaign::saved(&mut root, &battles, &mut problems);
        problems.or_value(Some(War { battles, campaign }))
    }

    /// A saved battle, and over it what the mods change of the data that it holds.
    fn over_saved(&self, id: &Id, mut saved: Node) -> Vec<Node> {
        for layer in self.added() {
            let mut data = layer.data.clone().split_off(&CatalogDef::KEYS);
            for (key, table) in data.table_mut().into_iter().flatten().filter(|(key, _)| *key != "rules") {
                let Some(entries) = table.table_mut() else { continue };
                entries.retain(|id, _| saved.at(key).get(id).is_some());
                // A save has every type written out in full.
                entries.values_mut().filter_map(Node::table_mut).for_each(|entry| drop(entry.shift_remove("based_on")));
            }
            saved.merge(data);
        }
        let files = self.added().iter().filter_map(|layer| layer.scenarios.get(id));
        let changes = files.map(|file| syntax::parse(file, &mut Problems::default())).filter(|layer| !is_whole(layer));
        std::iter::once(saved).chain(changes).collect()
    }
}

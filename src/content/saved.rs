//! The battles and the campaign that a save's header holds.

use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;

use super::draft::Draft;
use super::folder::id_of_file;
use super::schema::Id;
use super::tree::Node;
use super::{Library, Problem, Problems, Source, War, campaign, syntax};

impl Library {
    /// The battles in a save's header, which lie under `battles.ID` as `Scenario::standalone` wrote
    /// them. Only rules that the save is too old to hold come from the built-in data. This library's mods
    /// are laid over them.
    pub fn saved_war(&self, header: &Arc<Source>) -> Result<War, Problems> {
        let mut problems = Problems::default();
        let mut root = syntax::parse(&header.clone().into(), &mut problems);
        let written = root.table_mut().and_then(|root| root.get_mut("battles")?.table_mut()).map(std::mem::take);
        let written: IndexMap<Id, Node> =
            written.into_iter().flatten().map(|(id, tree)| (id_of_file(Path::new(&id)), tree)).collect();
        let has_mods = !self.added().is_empty();
        if has_mods && let Some((id, tree)) = root.get("campaigns").and_then(|all| all.entries().next()) {
            return self.saved_campaign_with_mods(id_of_file(Path::new(id)), tree, &written).map(War::from);
        }

        let mut battles = Vec::new();
        for (id, tree) in written {
            let draft = if has_mods {
                self.saved_battle_with_mods(&id, tree, |_| {})
            } else {
                Draft::assemble(id, vec![tree], builtin_rules(), &[], problems.clone(), |_| {})
            };
            battles.push(draft.finish_without_warnings()?);
        }
        if battles.is_empty() && !problems.has_errors() {
            problems.push(Problem::error(&root.span, "the save holds no battle"));
        }
        let campaign = campaign::saved(&mut root, &battles, &mut problems);
        problems.or_value(Some(War { battles, campaign }))
    }
}

/// Game data with nothing in it but the built-in rules.
pub(super) fn builtin_rules() -> Node {
    Library::builtin().data().split_off(&["rules"])
}

//! Brings in the mods that other mods require, and puts each before those that need it.

use std::path::Path;
use std::sync::Arc;

use super::installed_mods::installed_mods;
use super::mod_folder::Mod;
use super::tree::TomlNode;
use crate::content::schema::Requirement;
use crate::content::{Diagnostic, Diagnostics};

/// The longest chain of mods that each require the next.
const MAX_CHAIN: usize = 50;

/// Returns the mods in the order of merging. A required mod is taken from `given`, or else from the folder `installed`.
pub fn resolve(given: &[Arc<Mod>], installed: Option<&Path>, diagnostics: &mut Diagnostics) -> Vec<Arc<Mod>> {
    let mut resolver =
        RequirementResolver { known: given.to_vec(), installed, ordered: Vec::new(), chain: Vec::new(), diagnostics };
    for layer in given {
        resolver.add(layer);
    }
    resolver.ordered
}

struct RequirementResolver<'a> {
    /// The given mods, and the installed ones that have been read so far.
    known: Vec<Arc<Mod>>,
    installed: Option<&'a Path>,
    ordered: Vec<Arc<Mod>>,
    /// The mods that are being added, each required by the one before it.
    chain: Vec<Arc<Mod>>,
    diagnostics: &'a mut Diagnostics,
}

fn name_of(layer: &Mod) -> String {
    let name = layer.canonical_path.as_deref().and_then(Path::file_name);
    name.unwrap_or_default().to_string_lossy().into_owned()
}

fn is_among(layer: &Arc<Mod>, mods: &[Arc<Mod>]) -> bool {
    mods.iter().any(|other| Arc::ptr_eq(other, layer))
}

impl RequirementResolver<'_> {
    fn add(&mut self, layer: &Arc<Mod>) {
        if is_among(layer, &self.ordered) {
            return;
        }
        self.chain.push(layer.clone());
        for node in layer.data.descend(&["mod", "requires"]).map_or(&[][..], TomlNode::items) {
            // One that does not parse was reported when the mod was read.
            let Some(requirement) = node.text().and_then(|text| text.parse().ok()) else { continue };
            match self.meet(&requirement, node) {
                Ok(required) => self.add(&required),
                Err(diagnostic) => self.diagnostics.push(diagnostic),
            }
        }
        self.chain.pop();
        self.ordered.push(layer.clone());
    }

    /// The mod that meets a requirement. `at` is where that is written.
    fn meet(&mut self, requirement: &Requirement, at: &TomlNode) -> Result<Arc<Mod>, Diagnostic> {
        let name = &requirement.name;
        let error = |message: String| Diagnostic::error(&at.span, message);
        let Some(required) = self.find(requirement) else {
            let remedy = "install it with `salient mod install`, or give its folder as --mod";
            return Err(error(format!("this needs the mod `{name}`, which is not installed")).remedy(remedy));
        };
        if is_among(&required, &self.chain) {
            let ring: Vec<String> = self.chain.iter().chain([&required]).map(|layer| name_of(layer)).collect();
            let message = format!("`requires` goes round in a cycle: {}", ring.join(" -> "));
            return Err(error(message).remedy("take one of these requirements out"));
        }
        if self.chain.len() >= MAX_CHAIN {
            let message = format!("over {MAX_CHAIN} mods each require the next");
            return Err(error(message).remedy("join some of them into one"));
        }
        let version = required.data.descend(&["mod", "version"]).and_then(TomlNode::text);
        if !requirement.accepts(version) {
            let found = version.map_or("gives no version".into(), |version| format!("is version {version}"));
            let message = format!("this needs `{requirement}`, and the `{name}` here {found}");
            return Err(error(message).remedy(format!("install a version of `{name}` that fits")));
        }
        Ok(required)
    }

    fn find(&mut self, requirement: &Requirement) -> Option<Arc<Mod>> {
        if let Some(layer) = self.known.iter().find(|layer| requirement.is_for(&name_of(layer))) {
            return Some(layer.clone());
        }
        let found = installed_mods(self.installed?).into_iter().find(|other| requirement.is_for(&other.id))?;
        // The installed folder may be a link to a mod that is known under another name.
        let place = found.folder.canonicalize().ok();
        if let Some(layer) = self.known.iter().find(|layer| place.is_some() && layer.canonical_path == place) {
            return Some(layer.clone());
        }
        let layer = Arc::new(Mod::read(&found.folder));
        self.known.push(layer.clone());
        Some(layer)
    }
}

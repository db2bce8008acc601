use std::path::{Path, PathBuf};

use super::files::{Force, Written};
use super::{Common, Failure, output};
use crate::content::{FileKind, editor_schema};

/// Give JSON Schemas, with which an editor completes and checks keys
#[derive(clap::Args)]
pub struct Args {
    /// The kind of file; if left out, one schema is printed that serves for data and scenarios
    kind: Option<Kind>,
    /// Write data.schema.json and scenario.schema.json in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Data,
    Scenario,
    Campaign,
}

pub fn run(args: Args, common: &Common) -> Result<(), Failure> {
    let kind = args.kind.map(|kind| match kind {
        Kind::Data => FileKind::Data,
        Kind::Scenario => FileKind::Scenario,
        Kind::Campaign => FileKind::Campaign,
    });
    let Some(folder) = args.out else { return output::print(format!("{:#}", editor_schema(kind))) };
    let mut files = Vec::new();
    for kind in kind.map_or(vec![FileKind::Data, FileKind::Scenario], |kind| vec![kind]) {
        files.push(file(&folder, kind));
    }
    Written { files: args.force.write_changed(&files)?, next: None }.report(common)
}

/// A schema's path in `folder`, and its text.
pub fn file(folder: &Path, kind: FileKind) -> (PathBuf, String) {
    (folder.join(format!("{kind}.schema.json")), format!("{:#}\n", editor_schema(Some(kind))))
}

//! `salient schema`.

use std::path::{Path, PathBuf};

use super::files::{ForceFlag, WrittenFiles};
use super::{CliError, GlobalOptions, output};
use crate::content::{FileKind, editor_schema};

/// Give JSON Schemas, with which an editor completes and checks keys
#[derive(clap::Args)]
pub struct SchemaArgs {
    /// The kind of file; if left out, one schema is printed that serves for data and scenarios
    kind: Option<SchemaKind>,
    /// Write data.schema.json and scenario.schema.json in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: ForceFlag,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SchemaKind {
    Data,
    Scenario,
    Campaign,
}

pub fn run(args: SchemaArgs, options: &GlobalOptions) -> Result<(), CliError> {
    let kind = args.kind.map(|kind| match kind {
        SchemaKind::Data => FileKind::Data,
        SchemaKind::Scenario => FileKind::Scenario,
        SchemaKind::Campaign => FileKind::Campaign,
    });
    let Some(folder) = args.out else { return output::print(format!("{:#}", editor_schema(kind))) };
    let mut files = Vec::new();
    for kind in kind.map_or(vec![FileKind::Data, FileKind::Scenario], |kind| vec![kind]) {
        files.push(file(&folder, kind));
    }
    WrittenFiles { files: args.force.write_changed(&files)?, next: None }.report(options)
}

/// A schema's path in `folder`, and its text.
pub fn file(folder: &Path, kind: FileKind) -> (PathBuf, String) {
    (folder.join(format!("{kind}.schema.json")), format!("{:#}\n", editor_schema(Some(kind))))
}

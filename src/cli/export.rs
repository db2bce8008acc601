//! `salient export`.

use std::path::PathBuf;

use super::files::{ForceFlag, WrittenFiles, quoted};
use super::{CliError, GlobalOptions};
use crate::content::{MANIFEST, builtin_files};

const ABOUT: &str = "[mod]\nname = \"Built-in data\"\ndescription = \"A copy of the data that comes with Salient.\"\n";

/// Write out the built-in data, to read or to change as a mod
#[derive(clap::Args)]
pub struct ExportArgs {
    /// The folder to write in
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    force: ForceFlag,
}

pub fn run(args: ExportArgs, options: &GlobalOptions) -> Result<(), CliError> {
    let mut files = vec![(args.folder.join(MANIFEST), ABOUT.as_bytes())];
    files.extend(builtin_files().into_iter().map(|(path, bytes)| (args.folder.join(path), bytes)));
    let next = format!("salient --mod {}", quoted(&args.folder));
    WrittenFiles { files: args.force.write_all(&files)?, next: Some(next) }.report(options)
}

use std::path::PathBuf;

use super::files::{Force, Written, quoted};
use super::{Common, Failure};
use crate::content::{MANIFEST, builtin_files};

const ABOUT: &str = "[mod]\nname = \"Built-in data\"\ndescription = \"A copy of the data that comes with Salient.\"\n";

/// Write out the built-in data, to read or to change as a mod
#[derive(clap::Args)]
pub struct Args {
    /// The folder to write in
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: Args, common: &Common) -> Result<(), Failure> {
    let mut files = vec![(args.folder.join(MANIFEST), ABOUT.as_bytes())];
    files.extend(builtin_files().into_iter().map(|(path, bytes)| (args.folder.join(path), bytes)));
    let next = format!("salient --mod {}", quoted(&args.folder));
    Written { files: args.force.write_all(&files)?, next: Some(next) }.report(common)
}

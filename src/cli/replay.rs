use std::path::PathBuf;

use super::{Common, Failure, show_screen};
use crate::app::App;
use crate::record::{self, Loaded};

/// Step through a saved game
#[derive(clap::Args)]
pub struct Args {
    /// A save's file, or its name among your own saves
    save: PathBuf,
}

pub fn run(args: Args, common: &Common) -> Result<(), Failure> {
    let premises = common.premises()?;
    let Loaded { record, notice, .. } = record::load(&premises.find_save(args.save))?;
    show_screen(App::replay(premises, record, notice), common)
}

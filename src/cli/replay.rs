//! `salient replay`.

use std::path::PathBuf;

use super::{CliError, GlobalOptions, show_screen};
use crate::app::App;
use crate::save::{self, LoadedSave};

/// Step through a saved game
#[derive(clap::Args)]
pub struct ReplayArgs {
    /// A save's file, or its name among your own saves
    save: PathBuf,
}

pub fn run(args: ReplayArgs, options: &GlobalOptions) -> Result<(), CliError> {
    let profile = options.profile()?;
    let LoadedSave { record, notice, .. } = save::load(&profile.find_save(args.save))?;
    show_screen(App::replay(profile, record, notice), options)
}

//! `salient load`.

use std::path::PathBuf;

use super::{CliError, GlobalOptions, show_screen};
use crate::app::App;

/// Continue a saved game
#[derive(clap::Args)]
pub struct LoadArgs {
    /// A save's file, or its name among your own saves
    save: PathBuf,
}

pub fn run(args: LoadArgs, options: &GlobalOptions) -> Result<(), CliError> {
    let profile = options.profile()?;
    let save = profile.find_save(args.save);
    show_screen(App::load(profile, &save)?, options)
}

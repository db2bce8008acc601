//! `salient preview`.

use super::{CliError, GlobalOptions, output};
use crate::app::editor::EditorApp;
use crate::term;

/// Show a scenario's map as its file changes, and edit it
#[derive(clap::Args)]
pub struct PreviewArgs {
    /// A scenario's id or file
    scenario: String,
}

pub fn run(args: PreviewArgs, options: &GlobalOptions) -> Result<(), CliError> {
    let mut preview = EditorApp::open(&args.scenario, options.mod_folders()?)?;
    let result = term::run(options.shell()?, &mut preview);
    if let Some(message) = preview.close()? {
        output::note(message);
    }
    Ok(result?)
}

//! `salient completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, CliError, output};

/// Print a script with which a shell completes commands and options
#[derive(clap::Args)]
pub struct CompletionsArgs {
    /// The shell to write it for
    shell: Shell,
}

pub fn run(args: CompletionsArgs) -> Result<(), CliError> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "salient", &mut script);
    output::print(String::from_utf8(script)?)
}

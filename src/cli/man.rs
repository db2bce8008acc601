//! `salient man`.

use std::path::PathBuf;

use clap::{Command, CommandFactory};
use clap_mangen::Man;

use super::files::{ForceFlag, WrittenFiles};
use super::table::comma_list;
use super::{Cli, CliError, GlobalOptions, output};

/// The sections of a man page that clap does not generate, in roff.
const NOTES: &str = "\
.SH ENVIRONMENT
.TP
\\fBSALIENT_HOME\\fR
Replaces the per\\-user folders of saves, mods and settings.
.SH \"EXIT STATUS\"
0 when done, 1 for bad input or a failed check, and 2 for bad usage.
.SH \"SEE ALSO\"
The guide, the rules and the rest of the manual are in the game: choose \\fBManual\\fR in the main menu.
";

/// Print a man page, or write them all
#[derive(clap::Args)]
pub struct ManArgs {
    /// The command whose page to print; the program's own if left out
    command: Option<String>,
    /// Write salient.1 and a page for each command in this folder
    #[arg(long, value_name = "DIR", conflicts_with = "command")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: ForceFlag,
}

pub fn run(args: ManArgs, options: &GlobalOptions) -> Result<(), CliError> {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    let Some(folder) = args.out else {
        let names = || comma_list(program.get_subcommands().map(Command::get_name));
        let find = |name| program.find_subcommand(&name).ok_or_else(|| format!("`{name}` is not one of {}", names()));
        return output::print(page(args.command.map_or(Ok(&program), find)?)?.1);
    };
    let mut files = Vec::new();
    let commands = program.get_subcommands().flat_map(with_subcommands);
    for command in std::iter::once(&program).chain(commands) {
        let (name, text) = page(command)?;
        files.push((folder.join(name), text));
    }
    WrittenFiles { files: args.force.write_changed(&files)?, next: None }.report(options)
}

/// A command such as `mod` has commands of its own, and its page refers to theirs.
fn with_subcommands(command: &Command) -> impl Iterator<Item = &Command> {
    std::iter::once(command).chain(command.get_subcommands())
}

/// A command's man page: its file name and its text.
fn page(command: &Command) -> Result<(String, String), CliError> {
    let man = Man::new(command.clone()).source(concat!("salient ", env!("CARGO_PKG_VERSION")));
    let mut text = Vec::new();
    man.render(&mut text)?;
    Ok((man.get_filename(), String::from_utf8(text)? + NOTES))
}

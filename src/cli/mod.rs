//! The command line: a file for each subcommand, beside a few that they share.

mod balance;
mod campaign;
mod check;
mod completions;
mod diff;
mod expectation;
mod expected_value;
mod export;
mod files;
mod generate;
mod handicap;
mod import;
mod ladder;
mod list;
mod load;
mod man;
mod new;
mod odds;
mod output;
mod play;
mod preview;
mod replay;
mod run;
mod schema;
mod script;
#[cfg(feature = "serve")]
mod serve;
mod settings;
mod show;
mod sim;
mod table;
mod tutorial;
mod unused_options;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

pub(crate) use self::show::{known_position, position};
use self::unused_options::BadUsage;
use crate::app::{App, Premises, Shell};
use crate::content::{Library, Problems, War, find_mod};
use crate::record::{Loaded, Record};
use crate::store::Home;
use crate::term;

/// Why a command failed. It is printed as it stands, and the exit status is 1.
type Failure = Box<dyn std::error::Error>;

/// A hex wargame for the terminal. Without a command it opens the main menu.
#[derive(Parser)]
#[command(name = "salient", version)]
struct Cli {
    #[command(flatten)]
    common: Common,
    #[command(subcommand)]
    command: Option<Command>,
}

/// The options of every command.
#[derive(clap::Args)]
struct Common {
    /// Lay a mod, by folder or installed name, over the built-in data; repeat for several
    #[arg(long = "mod", value_name = "DIR", global = true)]
    mods: Vec<PathBuf>,
    /// Print the result as JSON
    #[arg(long, global = true)]
    json: bool,
    #[command(flatten)]
    screen: settings::Overrides,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Tutorial(tutorial::Args),
    Load(load::Args),
    Replay(replay::Args),
    Settings(settings::Args),
    List(list::Args),
    Show(show::Args),
    Run(run::Args),
    Sim(sim::Args),
    Ladder(ladder::Args),
    Odds(odds::Args),
    Verify(verify::Args),
    Diff(diff::Args),
    Check(check::Args),
    New(new::Args),
    Preview(preview::Args),
    Export(export::Args),
    Schema(schema::Args),
    Generate(generate::Args),
    Import(import::Args),
    #[cfg(feature = "serve")]
    Serve(serve::Args),
    Completions(completions::Args),
    Man(man::Args),
}

impl Common {
    fn mod_folders(&self) -> Result<Vec<PathBuf>, Problems> {
        let installed = Home::locate_mods();
        self.mods.iter().map(|name| Ok(find_mod(name, installed.as_deref())?)).collect()
    }

    fn premises(&self) -> Result<Premises, Failure> {
        Ok(Premises::open(Home::locate()?, self.mod_folders()?)?)
    }

    fn shell(&self) -> Result<Shell, Failure> {
        Ok(Shell::new(term::capabilities(), self.screen.preferences()?))
    }

    /// The built-in data with the mods, of whose warnings the user has yet to be told.
    fn open_library(&self) -> Result<Library, Problems> {
        let installed = Home::locate_mods();
        Ok(Library::open(&self.mod_folders()?)?.with_installed(installed.as_deref()))
    }

    fn library(&self) -> Result<Library, Failure> {
        let library = self.open_library()?;
        output::warn(&library.warnings());
        Ok(library)
    }

    /// The scenario or campaign with this id or path, once the user has been told of its warnings.
    fn war(&self, id_or_path: &str) -> Result<War, Failure> {
        let war = self.open_library()?.war(id_or_path)?;
        output::warn(&war.warnings());
        Ok(war)
    }
}

/// The game in a save, once the user has been told of anything amiss with the file.
fn noted(loaded: Loaded) -> Record {
    loaded.notice.iter().for_each(output::note);
    loaded.record
}

/// Runs the `salient` program on the process's arguments.
pub fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    let Cli { mut common, command } = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    common.restore_leading_mods();
    crate::platform::survive_size_limit();
    let result = common.check_options(&matches).map_err(Failure::from).and_then(|()| match command {
        Some(command) => dispatch(command, &common),
        None => show_screen(App::menu(common.premises()?), &common),
    });
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            output::note(&failure);
            if failure.is::<BadUsage>() { ExitCode::from(2) } else { ExitCode::FAILURE }
        }
    }
}

fn dispatch(command: Command, common: &Common) -> Result<(), Failure> {
    match command {
        Command::Play(args) => play::run(args, common),
        Command::Tutorial(args) => tutorial::run(args, common),
        Command::Load(args) => load::run(args, common),
        Command::Replay(args) => replay::run(args, common),
        Command::Settings(args) => settings::run(args, common),
        Command::List(args) => list::run(args, common),
        Command::Show(args) => show::run(args, common),
        Command::Run(args) => run::run(args, common),
        Command::Sim(args) => sim::run(args, common),
        Command::Ladder(args) => ladder::run(args, common),
        Command::Odds(args) => odds::run(args, common),
        Command::Verify(args) => verify::run(args, common),
        Command::Diff(args) => diff::run(args, common),
        Command::Check(args) => check::run(args, common),
        Command::New(args) => new::run(args, common),
        Command::Preview(args) => preview::run(args, common),
        Command::Export(args) => export::run(args, common),
        Command::Schema(args) => schema::run(args, common),
        Command::Generate(args) => generate::run(args, common),
        Command::Import(args) => import::run(args, common),
        #[cfg(feature = "serve")]
        Command::Serve(args) => serve::run(args, common),
        Command::Completions(args) => completions::run(args),
        Command::Man(args) => man::run(args, common),
    }
}

/// Hands the terminal to the program until the player leaves.
fn show_screen(mut app: App, common: &Common) -> Result<(), Failure> {
    let result = term::run(common.shell()?, &mut app);
    app.farewell().iter().for_each(output::note);
    Ok(result?)
}

/// An option's two values, written `A,B`, if `read` accepts both.
fn pair<T>(text: &str, read: impl Fn(&str) -> Option<T>) -> Option<[T; 2]> {
    let (first, second) = text.split_once(',')?;
    Some([read(first.trim())?, read(second.trim())?])
}

//! `salient play`.

use std::path::PathBuf;

use strum::VariantArray;

use super::files::ForceFlag;
use super::table::comma_list;
use super::{CliError, GlobalOptions, parse_pair, show_screen};
use crate::app::App;
use crate::dice::Dice;
use crate::player::Player;
use crate::save::SaveHeader;
use crate::term;

/// Start a game
#[derive(clap::Args)]
pub struct PlayArgs {
    /// A scenario's or campaign's id or file
    scenario: String,
    /// Who plays the first and second sides; in a campaign, its army and its enemies
    #[arg(long, value_name = "A,B", value_parser = players, default_value = "human,general")]
    players: [Player; 2],
    #[command(flatten)]
    game: super::game_options::GameOptions,
    /// The seed of the dice; a fresh one if left out
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Where to keep the game, if not among your own saves
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    force: ForceFlag,
}

fn players(text: &str) -> Result<[Player; 2], String> {
    parse_pair(text, |name| name.parse().ok())
        .ok_or_else(|| format!("name two players, with a comma between, from {}", comma_list(Player::VARIANTS)))
}

pub fn run(args: PlayArgs, options: &GlobalOptions) -> Result<(), CliError> {
    let profile = options.profile()?;
    let scenario = args.game.apply(profile.library.war(&args.scenario)?)?;
    if let Some(path) = &args.save {
        args.force.check_save(path)?;
    }
    // These are checked first, so that a game that cannot be shown leaves no save behind.
    term::require()?;
    options.screen.preferences()?;
    let header = SaveHeader { seed: args.seed.unwrap_or_else(Dice::fresh_seed), players: args.players };
    let save = args.save.map(|path| (path, args.force.if_exists()));
    show_screen(App::play(profile, scenario, header, save)?, options)
}

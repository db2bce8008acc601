//! `salient ladder`.

use std::sync::Arc;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use serde::Serialize;

use super::balance::WinRate;
use super::sim::{self, parse_computers};
use super::table::{counted, table};
use super::unused_options::BadUsage;
use super::{CliError, GlobalOptions, generate as generating, output};
use crate::content::schema::Grade;
use crate::content::{Library, Scenario, SourceFile};
use crate::dice::Dice;
use crate::game::{Side, State};
use crate::generate::{self, GeneratorOptions};
use crate::grid::Size;
use crate::player::Player;
use crate::save::SaveHeader;

/// Measure one computer player against another, on paired seeds with sides swapped
#[derive(clap::Args)]
pub struct LadderArgs {
    /// Scenarios' ids or files, taken in turn; without any, each pair of games gets a new mirrored map
    scenarios: Vec<String>,
    /// The two computer players
    #[arg(long, value_name = "A,B", value_parser = parse_computers, default_value = "general,greedy")]
    players: [Player; 2],
    /// How many games to play, rounded up to whole pairs
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// The first pair's seed, with one more for each after it; a fresh one if left out
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The width and height of the generated maps
    #[arg(long, value_name = "WxH", value_parser = generating::parse_size, default_value = "30x22", conflicts_with = "scenarios")]
    size: Size,
    /// How many units each side has on them
    #[arg(long, value_name = "N", default_value_t = 20, conflicts_with = "scenarios")]
    units: u32,
    /// Their rule systems, separated by commas
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "classic", conflicts_with = "scenarios")]
    systems: Vec<String>,
}

/// Each pair of values is by player, in the order of `--players`.
#[derive(Serialize)]
struct LadderReport {
    players: [Player; 2],
    games: usize,
    wins: [usize; 2],
    draws: usize,
    win_rates: [WinRate; 2],
    refused_orders: usize,
    forced_ends: usize,
    think_seconds: [f64; 2],
    results: Vec<LadderGame>,
}

#[derive(Serialize)]
struct LadderGame {
    scenario: String,
    /// It is text, because JSON readers round large numbers.
    seed: String,
    /// The side that each player had.
    sides: [Side; 2],
    /// Which player won.
    winner: Option<usize>,
    grade: Option<Grade>,
    turn: u16,
    objectives: [usize; 2],
    /// The price of the strength that each player lost, net of replacements.
    value_lost: [u32; 2],
    #[serde(skip)]
    bot_stats: sim::BotStats,
}

pub fn run(args: LadderArgs, options: &GlobalOptions) -> Result<(), CliError> {
    let library = options.open_library()?;
    let named = args.scenarios.iter().map(|name| library.scenario(name)).collect::<Result<Vec<_>, _>>()?;
    let first = args.seed.unwrap_or_else(Dice::fresh_seed);
    let pairs = args.games.div_ceil(2);
    if (pairs as usize) < named.len() {
        let enough = 2 * named.len();
        return Err(BadUsage(format!("each scenario takes a pair of games: use --games {enough} or more")).into());
    }
    let mut warnings = library.warnings();
    for scenario in &named {
        warnings.merge(&scenario.warnings);
    }
    output::warn(&warnings);
    let catalog = library.catalog()?;
    let systems = generating::parse_systems(&args.systems)?;
    let generated = |seed| {
        let recipe = GeneratorOptions { size: args.size, units: args.units, seed, mirror: true, systems };
        load(&library, &generate::scenario(&catalog, &recipe).map_err(|refusal| refusal.to_string())?.document())
    };

    // The progress bar is drawn only on a terminal.
    let progress = ProgressBar::new(2 * u64::from(pairs))
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?)
        .with_finish(ProgressFinish::AndClear);
    let pair = |index: u32| {
        let seed = first.wrapping_add(index.into());
        let scenario = if named.is_empty() { generated(seed)? } else { named[index as usize % named.len()].clone() };
        let games =
            Side::BOTH.into_par_iter().map(|side| play_game(&scenario, args.players, [side, side.enemy()], seed));
        games.inspect(|_| progress.inc(1)).collect::<Result<Vec<_>, String>>()
    };
    let games = (0..pairs).into_par_iter().map(pair).collect::<Result<Vec<_>, _>>();
    drop(progress);

    let standings = LadderReport::of(args.players, games?.into_iter().flatten().collect());
    let complaints = standings.results.iter().flat_map(|game| &game.bot_stats.complaints);
    for complaint in complaints.take(sim::MAX_COMPLAINTS) {
        output::note(complaint);
    }
    options.report(&standings, LadderReport::text)
}

fn load(library: &Library, document: &str) -> Result<Arc<Scenario>, String> {
    let source = SourceFile::new("generated.toml", document.to_owned());
    library.scenario_from("generated".parse()?, &source).map_err(|problems| problems.to_string())
}

fn play_game(
    scenario: &Arc<Scenario>,
    players: [Player; 2],
    sides: [Side; 2],
    seed: u64,
) -> Result<LadderGame, String> {
    // `sides` maps each player to a side. It is either unchanged or swapped, so it also maps each side to a player.
    let (end, bot_stats) = sim::play_out(scenario, SaveHeader { seed, players: sides.map(|side| players[side]) })?;
    let outcome = end.outcome.filter(|outcome| outcome.winner.is_some());
    Ok(LadderGame {
        scenario: scenario.id.to_string(),
        seed: seed.to_string(),
        sides,
        winner: outcome.and_then(|outcome| sides.iter().position(|&side| Some(side) == outcome.winner)),
        grade: outcome.map(|outcome| outcome.grade),
        turn: end.turn.0,
        objectives: sides.map(|side| end.objectives_held(side)),
        value_lost: sides.map(|side| value_lost(&end, side)),
        bot_stats,
    })
}

fn value_lost(end: &State, side: Side) -> u32 {
    let gone = end.losses.iter().filter(|loss| loss.side == side && loss.fate.is_loss());
    let worn = end.units().filter(|unit| unit.side == side).map(|unit| unit.kind.cost.saturating_sub(unit.value()));
    gone.map(|loss| loss.kind.cost).chain(worn).sum()
}

impl LadderReport {
    fn of(players: [Player; 2], results: Vec<LadderGame>) -> Self {
        let games = results.len();
        let both = [0, 1];
        let wins = both.map(|player| results.iter().filter(|game| game.winner == Some(player)).count());
        let think_seconds = |player: usize| results.iter().map(|it| it.bot_stats.think_seconds[it.sides[player]]).sum();
        Self {
            players,
            games,
            wins,
            draws: games - wins[0] - wins[1],
            win_rates: wins.map(|wins| WinRate::of(wins, games)),
            refused_orders: results.iter().map(|game| game.bot_stats.refused_orders).sum(),
            forced_ends: results.iter().map(|game| game.bot_stats.forced_ends).sum(),
            think_seconds: both.map(think_seconds),
            results,
        }
    }

    fn text(&self) -> String {
        let mean =
            |figure: &dyn Fn(&LadderGame) -> f64| self.results.iter().map(figure).sum::<f64>() / self.games as f64;
        let row = |player: usize| {
            let WinRate { rate, low, high } = self.win_rates[player];
            [
                self.players[player].to_string(),
                self.wins[player].to_string(),
                format!("{:.1}%", 100.0 * rate),
                format!("{:.1}-{:.1}%", 100.0 * low, 100.0 * high),
                format!("{:.2}", mean(&|game| game.objectives[player] as f64)),
                format!("{:.0}", mean(&|game| game.value_lost[player].into())),
                format!("{:.2} s", self.think_seconds[player]),
            ]
        };
        let seed = self.results.first().map_or("", |game| &game.seed);
        let headings = ["player", ">wins", ">rate", ">95% interval", ">objectives", ">value lost", ">thinking"];
        format!(
            "{} from seed {seed}, each seed played from both sides\n\n{}\n{}, {} refused. Objectives and value are means.",
            counted(self.games, "game"),
            table(headings, [0, 1].map(row)),
            counted(self.draws, "draw"),
            counted(self.refused_orders, "order"),
        )
    }
}

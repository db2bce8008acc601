//! `salient ladder`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;

use super::balance::WinRate;
use super::elo::{EloDifference, SequentialTest, SequentialVerdict};
use super::sim::{self, parse_computers};
use super::table::{counted, table};
use super::unused_options::BadUsage;
use super::{CliError, GlobalOptions, generate as generating, output, parse_pair};
use crate::ai::{ReweightedBot, new_bot};
use crate::content::schema::{Class, Domain, Grade, Rules};
use crate::content::{Library, Scenario, find_mod};
use crate::dice::Dice;
use crate::game::rules::victory;
use crate::game::{Side, State};
use crate::generate::{self, GeneratorOptions};
use crate::grid::Size;
use crate::player::Player;
use crate::save::SaveHeader;
use crate::store::Home;
use crate::train::load_generated;

/// The sequential test is looked at after every so many pairs. It is fixed, so that any number of cores stop alike.
const PAIRS_A_BATCH: usize = 8;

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
    /// How many units each player has on them, as one number or as A,B
    #[arg(long, value_name = "N", value_parser = parse_units, default_value = "20", conflicts_with = "scenarios")]
    units: [u32; 2],
    /// Their rule systems, separated by commas
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "classic", conflicts_with = "scenarios")]
    systems: Vec<String>,
    /// A mod whose [rules.general] and [rules.marshal] only the first player thinks with
    #[arg(long, value_name = "DIR")]
    weights: Option<PathBuf>,
    /// Stop as soon as it is clear whether the first player leads by LOW or by HIGH Elo, as in 0,30
    #[arg(long, value_name = "LOW,HIGH", value_parser = parse_bounds, allow_hyphen_values = true)]
    sprt: Option<[f64; 2]>,
}

fn parse_units(text: &str) -> Result<[u32; 2], &'static str> {
    let pair = if text.contains(',') { text.to_owned() } else { format!("{text},{text}") };
    parse_pair(&pair, |count| count.parse().ok()).ok_or("give a number, or one for each player, as in 20,25")
}

fn parse_bounds(text: &str) -> Result<[f64; 2], &'static str> {
    let bounds = parse_pair(text, |elo| elo.parse::<i16>().ok().map(f64::from));
    bounds.filter(|[low, high]| low < high).ok_or("give two whole numbers, the lower first, as in 0,30")
}

/// Each pair of values is by player, in the order of `--players`.
#[derive(Serialize)]
struct LadderReport {
    players: [Player; 2],
    games: usize,
    wins: [usize; 2],
    draws: usize,
    win_rates: [WinRate; 2],
    elo: EloDifference,
    sprt: Option<SequentialTest>,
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
    /// The price of the strength that each player has left, which decides a generated battle with level objectives.
    value: [u64; 2],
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
        let recipe =
            GeneratorOptions { size: args.size, units: args.units[0].max(args.units[1]), seed, mirror: true, systems };
        generate::scenario(&catalog, &recipe).map(|made| made.document()).map_err(|refusal| refusal.to_string())
    };
    let weights = args.weights.as_deref().map(|name| weights_of(name, options)).transpose()?;

    let progress = super::output::progress_bar(2 * u64::from(pairs), "{pos}/{len} games, {eta} left");
    let pair = |&index: &u32| {
        let seed = first.wrapping_add(index.into());
        let document = if named.is_empty() { Some(generated(seed)?) } else { None };
        let whole = match &document {
            Some(document) => load_generated(&library, document)?,
            None => named[index as usize % named.len()].clone(),
        };
        let game = |side: Side| {
            let sides = [side, side.enemy()];
            let scenario = match &document {
                Some(document) => with_army_sizes(&library, document, &whole, sides.map(|side| args.units[side]))?,
                None => whole.clone(),
            };
            play_game(&scenario, args.players, sides, seed, weights.as_ref())
        };
        Side::BOTH.into_par_iter().map(game).inspect(|_| progress.inc(1)).collect::<Result<Vec<_>, String>>()
    };
    let indices: Vec<u32> = (0..pairs).collect();
    let mut games = Vec::new();
    for batch in indices.chunks(if args.sprt.is_some() { PAIRS_A_BATCH } else { indices.len() }) {
        games.extend(batch.par_iter().map(pair).collect::<Result<Vec<_>, _>>()?.into_iter().flatten());
        let test = args.sprt.map(|bounds| SequentialTest::of(&pair_scores(&games), bounds));
        if test.is_some_and(|test| test.verdict != SequentialVerdict::Undecided) {
            break;
        }
    }
    drop(progress);

    let standings = LadderReport::of(args.players, games, args.sprt);
    let complaints = standings.results.iter().flat_map(|game| &game.bot_stats.complaints);
    for complaint in complaints.take(sim::MAX_COMPLAINTS) {
        output::note(complaint);
    }
    options.report(&standings, LadderReport::text)
}

/// The rules with one more mod laid over the others.
fn weights_of(name: &Path, options: &GlobalOptions) -> Result<Rules, CliError> {
    let installed = Home::locate_mods();
    let mut mods = options.mod_folders()?;
    mods.push(find_mod(name, installed.as_deref()).map_err(|problem| problem.to_string())?);
    Ok(Library::open_for_player(&mods, installed.as_deref())?.catalog()?.rules)
}

/// The first player's score in each pair of games, from 0 to 1.
fn pair_scores(games: &[LadderGame]) -> Vec<f64> {
    let score = |game: &LadderGame| game.winner.map_or(0.5, |winner| f64::from(winner == 0));
    games.chunks(2).map(|pair| pair.iter().map(score).sum::<f64>() / 2.0).collect()
}

/// A map that was generated for the larger of two armies, with the other's fighting troops thinned out evenly.
fn with_army_sizes(
    library: &Library,
    document: &str,
    whole: &Arc<Scenario>,
    sizes: [u32; 2],
) -> Result<Arc<Scenario>, String> {
    if sizes[0] == sizes[1] {
        return Ok(whole.clone());
    }
    let smaller = if sizes[0] < sizes[1] { Side::First } else { Side::Second };
    let mut troops = Vec::new();
    for (index, unit) in whole.placements.iter().enumerate() {
        let class = unit.kind.class;
        if unit.side == smaller
            && class.domain() == Domain::Land
            && !matches!(class, Class::Headquarters | Class::Store)
        {
            troops.push(index);
        }
    }
    let shortfall = sizes[0].abs_diff(sizes[1]) as usize;
    if shortfall >= troops.len() {
        return Err(format!(
            "--units would leave the smaller army no troops: it can be up to {} fewer",
            troops.len().saturating_sub(1)
        ));
    }

    let mut file: toml::Table = document.parse().map_err(|error| format!("{error}"))?;
    let units = file.get_mut("units").and_then(toml::Value::as_array_mut).ok_or("the generated map has no units")?;
    for part in (0..shortfall).rev() {
        units.remove(troops[(2 * part + 1) * troops.len() / (2 * shortfall)]);
    }
    load_generated(library, &file.to_string())
}

fn play_game(
    scenario: &Arc<Scenario>,
    players: [Player; 2],
    sides: [Side; 2],
    seed: u64,
    weights: Option<&Rules>,
) -> Result<LadderGame, String> {
    // `sides` maps each player to a side. It is either unchanged or swapped, so it also maps each side to a player.
    let header = SaveHeader { seed, players: sides.map(|side| players[side]) };
    let bots = Side::BOTH.map(|side| {
        let bot = new_bot(header.players[side], seed).expect("humans are turned away");
        match weights {
            Some(weights) if side == sides[0] => {
                Box::new(ReweightedBot::new(bot, scenario, &weights.general, &weights.marshal))
            }
            _ => bot,
        }
    });
    let (end, bot_stats) = sim::play_out(scenario, header, bots)?;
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
        value: sides.map(|side| victory::army_value(&end, side)),
        bot_stats,
    })
}

fn value_lost(end: &State, side: Side) -> u32 {
    let gone = end.losses.iter().filter(|loss| loss.side == side && loss.fate.is_loss());
    let worn = end.units().filter(|unit| unit.side == side).map(|unit| unit.kind.cost.saturating_sub(unit.value()));
    gone.map(|loss| loss.kind.cost).chain(worn).sum()
}

impl LadderReport {
    fn of(players: [Player; 2], results: Vec<LadderGame>, sprt: Option<[f64; 2]>) -> Self {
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
            elo: EloDifference::of(&pair_scores(&results)),
            sprt: sprt.map(|bounds| SequentialTest::of(&pair_scores(&results), bounds)),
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
        let mut text = format!(
            "{} from seed {seed}, each seed played from both sides\n\n{}\n{}, {} refused. Objectives and value are means.",
            counted(self.games, "game"),
            table(headings, [0, 1].map(row)),
            counted(self.draws, "draw"),
            counted(self.refused_orders, "order"),
        );
        let EloDifference { lead, low, high } = self.elo;
        text += &format!("\nThe first player leads by {lead:+.0} Elo (95% interval {low:+.0} to {high:+.0}).");
        if let Some(SequentialTest { bounds: [low, high], llr, threshold, verdict }) = &self.sprt {
            text += &format!(
                "\nA lead of {high} against one of {low} is {verdict}: the ratio is {llr:.2}, and ±{threshold:.2} decides."
            );
        }
        text
    }
}

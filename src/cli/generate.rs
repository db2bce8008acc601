//! `salient generate`.

use std::path::PathBuf;

use serde::Serialize;
use strum::VariantArray;

use super::files::ForceFlag;
use super::table::comma_list;
use super::{CliError, GlobalOptions};
use crate::content::schema::System;
use crate::dice::Dice;
use crate::generate::{self, GeneratorOptions, SIDES, SystemSet};
use crate::grid::Size;

/// Make a random scenario with two equal armies
#[derive(clap::Args)]
pub struct GenerateArgs {
    /// The map's width and height in hexes, from 4x4 to 512x512
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Size,
    /// How many units each side has, up to 10000
    #[arg(long, value_name = "N")]
    units: u32,
    /// The same seed and options give the same file; a fresh one if left out
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Give both sides the same ground, forces and things to buy
    #[arg(long)]
    mirror: bool,
    /// The rule systems to play with, separated by commas
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "classic")]
    systems: Vec<String>,
    /// The scenario file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: ForceFlag,
}

#[derive(Serialize)]
struct GenerateReport<'a> {
    file: String,
    name: &'a str,
    /// It is text, because JSON readers round large numbers.
    seed: String,
    width: u16,
    height: u16,
    units: u32,
    sides: Vec<&'a str>,
    objectives: usize,
    turns: u16,
}

pub fn parse_size(text: &str) -> Result<Size, String> {
    let side = |number: &str| number.trim().parse().ok();
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(Size { width: side(width)?, height: side(height)? }))
        .ok_or_else(|| format!("write width x height, each from {} to {}, such as 40x30", SIDES.start(), SIDES.end()))
}

pub fn parse_systems(names: &[String]) -> Result<SystemSet, String> {
    let system = |name: &String| {
        name.trim().to_lowercase().parse::<System>().map_err(|_| {
            format!("cannot generate for the system `{name}`: choose from {}", comma_list(System::VARIANTS))
        })
    };
    names.iter().map(system).collect()
}

pub fn run(args: GenerateArgs, options: &GlobalOptions) -> Result<(), CliError> {
    let systems = parse_systems(&args.systems)?;
    let seed = args.seed.unwrap_or_else(Dice::fresh_seed);
    let recipe = GeneratorOptions { size: args.size, units: args.units, seed, mirror: args.mirror, systems };
    let skirmish = generate::scenario(&options.library()?.catalog()?, &recipe)?;
    args.force.write_changed(&[(args.out.clone(), skirmish.document())])?;

    let written = GenerateReport {
        file: args.out.display().to_string(),
        name: &skirmish.name,
        seed: seed.to_string(),
        width: args.size.width,
        height: args.size.height,
        units: args.units,
        sides: skirmish.sides.values().map(|side| side.name.as_str()).collect(),
        objectives: skirmish.places.iter().filter(|place| place.objective).count(),
        turns: skirmish.turns,
    };
    options.report(&written, |GenerateReport { file, name, seed, sides, objectives, turns, .. }| {
        let sides = sides.join(" against ");
        let date = skirmish.date.in_words();
        format!("{name}: {sides}, {date}, {objectives} objectives, {turns} turns\nWrote {file} from seed {seed}")
    })
}

//! `salient run`.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::ForceFlag;
use super::script::{Statement, statements_in};
use super::table::counted;
use super::{CliError, GlobalOptions, output, report_notice};
use crate::ai::driver::{BotOrder, Driver, ends_half_turn};
use crate::ai::new_bot;
use crate::content::write::inline;
use crate::content::{Diagnostic, Library, SourceFile, find_mod};
use crate::dice::Dice;
use crate::game::OrderEntry;
use crate::player::Player;
use crate::save::{self, Record, SaveFile, SaveHeader};
use crate::store::{Home, IfExists};

const LONGEST_SCRIPT: u64 = 32 << 20;

/// Play a script of orders and expectations, one a line, for both sides
#[derive(clap::Args)]
pub struct RunArgs {
    /// A scenario's id or file, or a saved game to carry on from; the script's own `scenario` if left out
    #[arg(value_name = "SCENARIO|SAVE")]
    game: Option<String>,
    /// The file of orders, or - for standard input
    #[arg(long, value_name = "FILE")]
    script: PathBuf,
    /// The seed of a new game's dice; the script's own `seed`, or else a fresh one, if left out
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Go on from this order of the saved game, and not from its last
    #[arg(long, value_name = "N")]
    at: Option<usize>,
    /// Save the game here; no other file is changed
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    force: ForceFlag,
}

/// Where the game is saved. No file is written before the first order succeeds, so a typo in it leaves none behind.
enum SaveTarget {
    Off,
    NotYetWritten(PathBuf, IfExists),
    Open(SaveFile),
}

impl SaveTarget {
    fn save(&mut self, record: &Record) -> std::io::Result<()> {
        match self {
            Self::Off => {}
            Self::NotYetWritten(path, if_exists) => *self = Self::Open(SaveFile::write(path, record, *if_exists)?),
            Self::Open(file) => file.sync(record)?,
        }
        Ok(())
    }
}

pub fn run(args: RunArgs, options: &GlobalOptions) -> Result<(), CliError> {
    let script = read_script(&args.script)?;
    let setup = ScriptSetup::of(&args, &script, options)?;
    let resumed = save::is_save(Path::new(&setup.game));
    let (mut record, file) = if resumed { resume(&setup, &args, options)? } else { (begin(&setup)?, None) };
    let mut saving = match (file, &args.save) {
        (Some(file), _) => SaveTarget::Open(file),
        (None, Some(path)) => {
            args.force.check_save(path)?;
            SaveTarget::NotYetWritten(path.clone(), args.force.if_exists())
        }
        (None, None) => SaveTarget::Off,
    };

    let known = if resumed { record.entries().len() } else { 0 };
    let played = play(&script, &mut record, &mut saving);
    let entries = &record.entries()[known..];
    let events: Vec<_> = entries.iter().flat_map(|entry| &entry.events).collect();
    options.report(&events, |_| entries.iter().map(transcript).collect())?;
    match played? {
        0 => {}
        met => output::note(format!("ok: {} met", counted(met, "expectation"))),
    }
    Ok(())
}

/// What to play. The command line overrides the script.
struct ScriptSetup {
    game: String,
    seed: Option<u64>,
    /// The script's mods, and then those of the command line.
    mods: Vec<PathBuf>,
    at: Option<usize>,
}

impl ScriptSetup {
    /// A file or folder that the script names is relative to the script's folder.
    fn of(args: &RunArgs, script: &Arc<SourceFile>, options: &GlobalOptions) -> Result<Self, CliError> {
        let mut game = args.game.clone();
        let mut seed = args.seed;
        let mut at = args.at;
        let mut mods = Vec::new();
        for span in statements_in(&script.text).map(|bytes| script.span(bytes)) {
            let fault = |cause: String| Diagnostic::error(&span, cause);
            match span.text().parse() {
                Ok(Statement::Scenario(name)) => {
                    let file = args.script.with_file_name(&name);
                    game.get_or_insert(if file.is_file() { file.display().to_string() } else { name });
                }
                Ok(Statement::Mod(name)) => {
                    let beside = args.script.with_file_name(&name);
                    let found = find_mod(
                        if beside.exists() { &beside } else { Path::new(&name) },
                        Home::locate_mods().as_deref(),
                    );
                    mods.push(found.map_err(|problem| {
                        fault(problem.message).remedy(problem.remedy.unwrap_or_default()).to_string()
                    })?);
                }
                Ok(Statement::Seed(own)) => seed = seed.or(Some(own)),
                Ok(Statement::At(own)) => at = at.or(Some(own)),
                Err(cause) if game.is_none() => return Err(fault(cause).to_string().into()),
                _ => break,
            }
        }
        mods.extend(options.mod_folders()?);
        let game = game.ok_or("name a scenario or a save, or start the script with `scenario NAME`")?;
        Ok(Self { game, seed, mods, at })
    }
}

fn begin(setup: &ScriptSetup) -> Result<Record, CliError> {
    if setup.at.is_some() {
        return Err(format!("{} is not a saved game, so it has no order to go on from", setup.game).into());
    }
    let scenario = Library::open_for_player(&setup.mods, Home::locate_mods().as_deref())?.war(&setup.game)?;
    output::warn(&scenario.warnings());
    let seed = setup.seed.unwrap_or_else(|| {
        let seed = Dice::fresh_seed();
        output::note(format!("playing with --seed {seed}"));
        seed
    });
    Ok(Record::begin(scenario, SaveHeader { seed, players: [Player::Human; 2] }))
}

/// Loads a saved game. If `--save` names the same file, that is returned too, open for writing.
fn resume(
    setup: &ScriptSetup,
    args: &RunArgs,
    options: &GlobalOptions,
) -> Result<(Record, Option<SaveFile>), CliError> {
    options.refuse_mods_for_save()?;
    if !setup.mods.is_empty() {
        return Err("a saved game holds its own data: take `mod` out of the script".into());
    }
    let name = &setup.game;
    let path = Path::new(name);
    let real_path = path.canonicalize().ok();
    // Going back drops orders, so that is saved like a new game, over nothing without `--force`.
    let saves_in_place =
        setup.at.is_none() && args.save.as_ref().is_some_and(|save| save.canonicalize().ok() == real_path);
    let (file, loaded) = if saves_in_place {
        let (file, loaded) = SaveFile::open(path)?;
        (Some(file), loaded)
    } else {
        (None, save::load(path)?)
    };
    if file.is_some() && loaded.copy == Some(true) && args.force.if_exists() == IfExists::Refuse {
        return Err(format!("{name} is a copy, which stays as it is: give --save another name, or add --force").into());
    }
    let own = loaded.record.header().seed;
    if setup.seed.is_some_and(|asked| asked != own) {
        return Err(format!("{name} is played with the seed {own}: leave --seed out").into());
    }
    let record = report_notice(loaded);
    match setup.at {
        None => Ok((record, file)),
        Some(at) if at <= record.orders() => Ok((record.up_to(at), file)),
        Some(at) => Err(format!("{name} has no order {at}: it has {}", counted(record.orders(), "order")).into()),
    }
}

/// Plays the script, and returns the number of expectations that were met.
fn play(script: &Arc<SourceFile>, record: &mut Record, saving: &mut SaveTarget) -> Result<usize, CliError> {
    let mut met = 0;
    let mut begun = false;
    for span in statements_in(&script.text).map(|bytes| script.span(bytes)) {
        let fault = |cause: String| Diagnostic::error(&span, cause).to_string();
        match span.text().parse().map_err(fault)? {
            Statement::Scenario(_) | Statement::Seed(_) | Statement::Mod(_) | Statement::At(_) if !begun => continue,
            Statement::Scenario(_) | Statement::Seed(_) | Statement::Mod(_) | Statement::At(_) => {
                Err(fault("this belongs at the top of the script".into()))?
            }
            Statement::Order(order) => {
                record.give_or_edit(&order).map_err(|refusal| fault(format!("`{order}` is refused: {refusal}")))?;
                saving.save(record)?;
            }
            Statement::Computer(player) => {
                let played = play_half_turn(record, player);
                saving.save(record)?;
                played.map_err(fault)?;
            }
            Statement::Expect(expectation) => {
                expectation.check(record).map_err(|instead| fault(format!("this is not so: {instead}")))?;
                met += 1;
            }
        }
        begun = true;
    }
    saving.save(record)?;
    Ok(met)
}

/// Lets a computer player give the orders of the side to move, up to and including its `end`.
fn play_half_turn(record: &mut Record, player: Player) -> Result<(), String> {
    let mut driver = Driver::new(new_bot(player, record.header().seed).expect("a script names no human player"));
    let side = record.game().state().active;
    if record.game().state().is_over() {
        return Err("the game is over, so the computer has nothing to do".into());
    }
    loop {
        let BotOrder { order, fault } = driver.next_order(record.game().view(side));
        if let Some(fault) = fault {
            return Err(format!("the computer cannot go on: {fault}"));
        }
        record.give(&order).map_err(|refusal| format!("the computer's `{order}` is refused: {refusal}"))?;
        if ends_half_turn(&order) || record.game().state().is_over() {
            return Ok(());
        }
    }
}

fn transcript(entry: &OrderEntry) -> String {
    let events: String = entry.events.iter().map(|event| format!("  {}\n", inline(event))).collect();
    format!("{}\n{events}", entry.order)
}

fn read_script(path: &Path) -> Result<Arc<SourceFile>, CliError> {
    if path != Path::new("-") {
        return Ok(SourceFile::read(path).map_err(|problem| problem.to_string())?);
    }
    let mut bytes = Vec::new();
    let read = std::io::stdin().take(LONGEST_SCRIPT + 1).read_to_end(&mut bytes);
    if read.map_err(|error| format!("cannot read the script: {error}"))? as u64 > LONGEST_SCRIPT {
        return Err("a script may be at most 32 MB".into());
    }
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    Ok(SourceFile::new("<stdin>", if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") }))
}

#[cfg(test)]
mod tests;

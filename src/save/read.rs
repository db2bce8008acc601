//! Reads a save, one entry at a time. The file may have been cut short, damaged or edited.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use super::layout::{LineRange, SaveLayout, looks_like_save};
use super::{FORMAT, Record, SaveHeader, WarCache};
use crate::content::{Diagnostic, Diagnostics, Library, SourceFile, War};
use crate::game::rules::campaign::CampaignEvent;
use crate::game::rules::classic::purchase;
use crate::game::{Event, Game, Order, OrderEntry, Phase};
use crate::player::Player;

/// How much of a file is enough to tell whether it is a save.
const OPENING_BYTES: u64 = 4096;

pub struct LoadedSave {
    pub record: Record,
    /// What to tell the player: that an unfinished entry was dropped, or that a digest does not match.
    pub notice: Option<String>,
    /// The line on which each entry's order is written.
    pub lines: Vec<usize>,
    /// Whether it is marked as a copy. `None` if it is unmarked and in format 1, which had no mark for copies.
    pub copy: Option<bool>,
}

/// What a list of saves shows about each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveSummary {
    /// The name of the battle being fought.
    pub scenario: String,
    pub turn: u16,
    pub turns: u16,
    pub players: [Player; 2],
    pub over: bool,
    /// A script has changed the position or the dice.
    pub edited: bool,
}

#[derive(Deserialize)]
struct FormatToml {
    format: Spanned<i64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HeaderToml<Battle> {
    format: i64,
    seed: Spanned<String>,
    players: [Player; 2],
    #[serde(default)]
    copy: bool,
    #[serde(default)]
    campaigns: IndexMap<String, IgnoredAny>,
    battles: IndexMap<String, Battle>,
}

#[derive(Deserialize)]
struct BattleTitleToml {
    name: String,
    turns: u16,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LogToml {
    log: [EntryToml; 1],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EntryToml {
    number: Spanned<usize>,
    order: Spanned<String>,
    events: Vec<Spanned<ParsedEvent>>,
    dice: Option<u32>,
    digest: Option<Spanned<String>>,
    #[serde(rename = "done")]
    _done: IgnoredAny,
}

/// An event, or why it cannot be read. Without this, `toml` would report the error at the whole list of events.
struct ParsedEvent(Result<Event, String>);

impl<'de> Deserialize<'de> for ParsedEvent {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Not `Event::deserialize`, which is the derived function and knows only the classic events.
        Ok(Self(<Event as Deserialize>::deserialize(deserializer).map_err(|error| error.to_string())))
    }
}

/// Whether there is a file at `path` that is meant as a save.
pub fn is_save(path: &Path) -> bool {
    path.is_file() && File::open(path).and_then(first_bytes).is_ok_and(|bytes| looks_like_save(&bytes))
}

/// Reads a save without locking or changing it.
pub fn load(path: &Path) -> Result<LoadedSave, Diagnostics> {
    let name = path.display().to_string();
    replay(&find_layout(&name, &contents(&name, File::open(path))?)?, &WarCache::default())
}

/// Like `load`, for a save that has already been read from `path`.
#[cfg(feature = "serve")]
pub fn load_bytes(path: &Path, bytes: &[u8], wars: &WarCache) -> Result<LoadedSave, Diagnostics> {
    let name = path.display().to_string();
    replay(&find_layout(&name, &contents(&name, Ok(bytes))?)?, wars)
}

#[cfg(test)]
pub fn from_bytes(bytes: impl AsRef<[u8]>) -> Result<LoadedSave, Diagnostics> {
    replay(&find_layout("game.toml", &contents("game.toml", Ok(bytes.as_ref()))?)?, &WarCache::default())
}

/// Reads the header and the last entries, without replaying the game.
pub fn summarise(path: &Path) -> Result<SaveSummary, Diagnostics> {
    let name = path.display().to_string();
    let bytes = contents(&name, File::open(path))?;
    let layout = find_layout(&name, &bytes)?;
    let HeaderToml::<BattleTitleToml> { players, campaigns, battles, .. } = parse(&layout.source(&layout.header)?)?;

    let mut battle = None;
    let mut turn = None;
    let mut over = false;
    for part in layout.entries.iter().rev() {
        let source = layout.source(part)?;
        let mentions = |kind| source.text.contains(kind);
        let has_battle_event = ["battle_began", "battle_ended", "campaign_ended"].into_iter().any(mentions);
        let has_last_turn = turn.is_none() && mentions("turn_began");
        // Searching the text is much faster than parsing it.
        if !has_battle_event && !has_last_turn {
            continue;
        }
        let LogToml { log: [written] } = parse(&source)?;
        for event in events_of(&source, written.events)?.into_iter().rev() {
            match event {
                _ if battle.is_some() => break,
                Event::BattleBegan { battle: id } => battle = Some(id),
                Event::TurnBegan { turn: begun, .. } => turn = turn.or(Some(begun.0)),
                Event::BattleEnded { .. } => over |= campaigns.is_empty(),
                Event::Resigned { .. } | Event::Campaign(CampaignEvent::CampaignEnded { .. }) => over = true,
                _ => {}
            }
        }
        if battle.is_some() || (turn.is_some() && battles.len() == 1) {
            break;
        }
    }
    let title = battle.and_then(|id| battles.get(id.as_str())).or(battles.values().next());
    let BattleTitleToml { name: scenario, turns } =
        title.ok_or_else(|| Diagnostic::in_file(&name, "the save holds no battle"))?;
    let scenario = crate::content::printable(scenario).replace('\n', " ");
    let scenario = if campaigns.is_empty() { scenario } else { format!("{scenario} (campaign)") };
    let edited = String::from_utf8_lossy(&bytes[layout.header.bytes.end..]).contains("kind = \"edited\"");
    Ok(SaveSummary { scenario, turn: turn.unwrap_or(1), turns: *turns, players, over, edited })
}

fn first_bytes(file: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(OPENING_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The whole of a file, unless its first bytes show that it is not a save.
pub(super) fn contents(name: &str, file: io::Result<impl Read>) -> Result<Vec<u8>, Diagnostic> {
    let unreadable = |error| Diagnostic::in_file(name, format!("cannot read it: {error}"));
    let mut file = file.map_err(unreadable)?;
    let mut bytes = first_bytes(&mut file).map_err(unreadable)?;
    if !looks_like_save(&bytes) {
        let source = SourceFile::new(name, String::from_utf8_lossy(&bytes));
        let cause = if bytes.is_empty() { "the file is empty" } else { "this is not a saved game" };
        let remedy = "a save is UTF-8 text that starts with `format`, `seed` and `players`";
        return Err(Diagnostic::error(&source.span(0..0), cause).remedy(remedy));
    }
    file.read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

/// Checks the format first, since nothing else in a newer format can be relied on.
pub(super) fn find_layout<'a>(name: &'a str, bytes: &'a [u8]) -> Result<SaveLayout<'a>, Diagnostic> {
    let layout = SaveLayout::of_header(name, bytes);
    let header = layout.source(&layout.header)?;
    let FormatToml { format } = parse(&header)?;
    let layout = match *format.get_ref() {
        // Format 2 only adds keys and events to format 1, so one reader serves both.
        1..=FORMAT => layout.with_entries()?,
        newer if newer > FORMAT => {
            return Err(Diagnostic::newer_format(&header.span(format.span()), "save", newer, FORMAT));
        }
        other => return Err(error_at(&header, &format, format!("there is no save format {other}"))),
    };
    if layout.entries.is_empty() {
        let end = header.text.trim_end().len();
        return Err(Diagnostic::error(
            &header.span(end..end),
            "the save is cut short: it has no whole entry in its log",
        ));
    }
    Ok(layout)
}

/// Where in the file the number of its format is written, if that is an older format.
pub(super) fn older_format_number(layout: &SaveLayout) -> Option<Range<usize>> {
    // The bytes are parsed as they are, since the lines of a `SourceFile` have lost any carriage returns.
    let FormatToml { format } = toml::from_slice(layout.bytes_of(&layout.header)).ok()?;
    let start = layout.header.bytes.start;
    if *format.get_ref() < FORMAT { Some(start + format.span().start..start + format.span().end) } else { None }
}

/// A save's game before any entry, with the library's mods laid over the save's own data.
pub fn opening_with_mods(path: &Path, library: &Library) -> Result<Game, Diagnostics> {
    let name = path.display().to_string();
    let bytes = contents(&name, File::open(path))?;
    let (record, _) = blank(&find_layout(&name, &bytes)?, |header| library.saved_war(header))?;
    Ok(record.opening())
}

/// The record before any entry, and whether the header marks it as a copy.
fn blank(
    layout: &SaveLayout,
    load_war: impl FnOnce(&Arc<SourceFile>) -> Result<War, Diagnostics>,
) -> Result<(Record, Option<bool>), Diagnostics> {
    let source = layout.source(&layout.header)?;
    let HeaderToml::<IgnoredAny> { format, seed, players, copy, .. } = parse(&source)?;
    let bad_seed = |_| error_at(&source, &seed, format!("the seed must be a whole number from 0 to {}", u64::MAX));
    let header = SaveHeader { seed: seed.get_ref().parse().map_err(bad_seed)?, players };
    let copy = if format == 1 && !copy { None } else { Some(copy) };
    Ok((Record::blank(&load_war(&source)?, header), copy))
}

pub(super) fn replay(layout: &SaveLayout, wars: &WarCache) -> Result<LoadedSave, Diagnostics> {
    let (mut record, copy) = blank(layout, |header| wars.war_in(header))?;

    let mut lines = Vec::new();
    let mut wrong_digest = None;
    for part in &layout.entries {
        let line = replay_entry(&mut record, layout, part)?;
        let digest = record.entries.last().and_then(|entry| entry.digest);
        if wrong_digest.is_none() && digest.is_some_and(|digest| digest != record.game.state().digest()) {
            wrong_digest = Some(line);
        }
        lines.push(line);
    }

    // A wrong digest is only a notice here, since the game can still be played. `verify` fails on it.
    let name = layout.name;
    let orders = record.orders();
    let wrong_digest =
        wrong_digest.map(|line| format!("{name}:{line}: the position here does not match its recorded digest"));
    let cut_short = (layout.unfinished_entry)
        .map(|line| format!("{name}:{line}: the save was cut short, and opens at its last whole order ({orders})"));
    let notice = cut_short.into_iter().chain(wrong_digest).reduce(|first, second| format!("{first}; {second}"));
    Ok(LoadedSave { record, notice, lines, copy })
}

/// Applies one entry of the file to the record, and returns the line of its order.
fn replay_entry(record: &mut Record, layout: &SaveLayout, part: &LineRange) -> Result<usize, Diagnostic> {
    let source = &layout.source(part)?;
    let LogToml { log: [EntryToml { number, order: text, events, dice, digest, .. }] } = parse(source)?;
    let due = record.entries.len();
    if *number.get_ref() != due {
        return Err(error_at(source, &number, format!("entry {due} belongs here: one is missing or repeated")));
    }
    let order: Order = text.get_ref().parse().map_err(|cause| error_at(source, &text, cause))?;
    if (due == 0) != (order == Order::Start) {
        return Err(error_at(source, &text, "the first order, and no other, must be `start`"));
    }
    let digest = digest.map(|digest| {
        u64::from_str_radix(digest.get_ref(), 16).map_err(|_| error_at(source, &digest, "a digest is 16 hex digits"))
    });

    let spans: Vec<_> = events.iter().map(Spanned::span).collect();
    let events = events_of(source, events)?;
    let entry = OrderEntry { order, events, dice: dice.map(u64::from), digest: digest.transpose()? };
    let impossible =
        |span, cause| Diagnostic::error(&source.span(span), format!("this event cannot have happened: {cause}"));
    record.replay(entry).map_err(|(index, corrupt)| impossible(spans[index].clone(), corrupt.to_string()))?;
    for (event, span) in record.entries[due].events.iter().zip(spans) {
        check_views(event, &record.game).map_err(|cause| impossible(span, cause))?;
    }
    if record.game.state().phase == Phase::Setup {
        return Err(error_at(source, &text, "this entry's events leave no side to move"));
    }
    Ok(source.span(text.span()).line())
}

/// Orders are checked on a view. So an edited event must not leave a view showing a unit where it is not, or a side
/// could give an order that the real state cannot carry out.
fn check_views(event: &Event, game: &Game) -> Result<(), String> {
    let state = game.state();
    // A unit that a side no longer sees is not checked, since it may be seen and leave the map within one order.
    let seen_and_real = |side, id| game.view(side).unit(id).zip(state.unit(id));
    let check_position = |side, id| match seen_and_real(side, id) {
        Some((seen, real)) if seen.hex() != real.hex() => {
            Err(format!("side {side} would see unit {id} where it is not"))
        }
        _ => Ok(()),
    };
    match *event {
        Event::Sighted { side, ref contact, .. } => {
            if seen_and_real(side, contact.unit).is_some_and(|(_, real)| real.hex().is_none()) {
                return Err(format!("unit {} is not on the map to be seen", contact.unit));
            }
            check_position(side, contact.unit)?;
        }
        Event::Bought { side, unit, .. } if !purchase::has_used_id(state, side, unit) => {
            return Err(format!("side {side} cannot give a new unit the number {unit}"));
        }
        _ => {}
    }
    match event.subject().and_then(|id| state.unit(id)) {
        Some(unit) => check_position(unit.side.enemy(), unit.id),
        None => Ok(()),
    }
}

fn events_of(source: &Arc<SourceFile>, events: Vec<Spanned<ParsedEvent>>) -> Result<Vec<Event>, Diagnostic> {
    let event = |parsed: Spanned<ParsedEvent>| {
        let span = source.span(parsed.span());
        parsed
            .into_inner()
            .0
            .map_err(|cause| Diagnostic::error(&span, format!("this event is damaged: {}", cause.trim())))
    };
    events.into_iter().map(event).collect()
}

fn parse<T: DeserializeOwned>(source: &Arc<SourceFile>) -> Result<T, Diagnostic> {
    toml::from_str(&source.text).map_err(|error| {
        let start = source.text.len() - source.text.trim_start().len();
        let bytes = error.span().filter(|span| span.start >= start).unwrap_or(start..start);
        Diagnostic::error(&source.span(bytes), format!("the save is damaged: {}", error.message()))
    })
}

fn error_at<T>(source: &Arc<SourceFile>, value: &Spanned<T>, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(&source.span(value.span()), message)
}

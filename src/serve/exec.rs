//! The commands that may follow `ssh HOST`. No program is ever run, and no argument becomes a path.

use std::fs::File;

use serde::Serialize;

use super::key_access::Login;
use super::registry::Registry;
use super::{admin, one_line};
use crate::game::Side;
use crate::ui::screens::battle::HelpTaken;
use crate::ui::screens::lobby::{GameId, GameListing, GameStatus, GameTerms};

/// A longer command is refused before it is split into words.
const MAX_COMMAND_BYTES: usize = 2000;

pub enum ExecOutput {
    Text(Vec<u8>),
    /// It must reach the client byte for byte.
    Binary(File),
}

#[derive(Serialize)]
struct ListedGameJson<'a> {
    id: GameId,
    status: &'static str,
    battle: &'a str,
    side: Side,
    army: &'a str,
    opponent: String,
    turn: u16,
    turns: u16,
    seconds_left: Option<u64>,
    unread: usize,
    draw_offer: Option<Side>,
    result: Option<&'static str>,
    terms: GameTerms,
    rated: bool,
    help_taken: [HelpTaken; 2],
}

pub fn run(registry: &Registry, login: &Login, command: &str) -> Result<ExecOutput, String> {
    if command.len() > MAX_COMMAND_BYTES {
        return Err(format!("A command may have {MAX_COMMAND_BYTES} bytes."));
    }
    let words: Vec<&str> = command.split_whitespace().collect();
    match words[..] {
        ["admin", ref rest @ ..] if login.is_admin => admin::run(registry, rest),
        ["admin", ..] => Err("This key is not in the server's --admin-keys.".into()),
        _ => run_for_player(registry, login, &words).map(ExecOutput::Text),
    }
}

fn run_for_player(registry: &Registry, login: &Login, words: &[&str]) -> Result<Vec<u8>, String> {
    registry.check_may_play(login)?;
    let players = &registry.shared.players;
    players.check_undamaged(&login.key)?;
    let ssh = &registry.shared.ssh;
    let player =
        || players.owner(&login.key).ok_or_else(|| format!("This key has not played here yet. Begin with: {ssh}"));
    match *words {
        ["games"] => {
            let listing: String = registry.game_listings(player()?).iter().map(game_line).collect();
            Ok(listing.into())
        }
        ["games", "--json"] => {
            let games = registry.game_listings(player()?);
            Ok(to_json(&games.iter().map(game_json).collect::<Vec<_>>())?.into())
        }
        ["save", number] => {
            let game = number.parse().map(GameId).map_err(|_| format!("Give a game's number, as in: {ssh} save 3"))?;
            std::fs::read(registry.finished_save(player()?, game)?).map_err(|error| super::read_failed(game, error))
        }
        ["link", ref code @ ..] if !code.is_empty() => {
            let name = players.name(registry.link_key(&login.key, &code.concat())?);
            Ok(format!("This key now logs in as {name}.\n").into())
        }
        _ => Err(format!(
            "This is a Salient server, and it runs no commands.\n  \
             {ssh}                 plays\n  \
             {ssh} games [--json]  lists your games\n  \
             {ssh} save N          prints the save of a finished one\n  \
             {ssh} link CODE       gives this key to the player who made the code"
        )),
    }
}

fn game_line(game: &GameListing) -> String {
    let (_, status) = game.status.rank();
    let army = &game.armies[game.side];
    let opponent = game.opponent.to_string();
    tab_separated(&[&game.id.to_string(), &status.to_lowercase(), &game.battle, army, &opponent, &game.progress()])
}

fn game_json(game: &GameListing) -> ListedGameJson<'_> {
    let (status, result) = match game.status {
        GameStatus::YourMove => ("your_move", None),
        GameStatus::TheirMove => ("their_move", None),
        GameStatus::Invited => ("invited", None),
        GameStatus::Open => ("open", None),
        GameStatus::Unanswered => ("offered", None),
        GameStatus::Over(result) => ("finished", Some(result.for_side(game.side))),
    };
    ListedGameJson {
        id: game.id,
        status,
        battle: &game.battle,
        side: game.side,
        army: &game.armies[game.side],
        opponent: game.opponent.to_string(),
        turn: game.turn,
        turns: game.turns,
        seconds_left: game.time_left.map(|left| left.as_secs()),
        unread: game.unread,
        draw_offer: game.draw_offer,
        result,
        terms: game.terms,
        rated: game.terms.is_rated(),
        help_taken: game.help_taken,
    }
}

/// A line of fields, none of which can hold a tab, a line end or anything that controls a terminal.
pub fn tab_separated(fields: &[&str]) -> String {
    fields.iter().map(|field| one_line(field)).collect::<Vec<_>>().join("\t") + "\n"
}

pub fn to_json(value: &impl Serialize) -> Result<String, String> {
    let json = serde_json::to_string(value).map_err(|error| error.to_string())?;
    // JSON escapes only the first 32 control characters.
    Ok(one_line(&json) + "\n")
}

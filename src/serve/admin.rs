//! `ssh HOST admin ...`, for the keys in `--admin-keys`.

use serde::Serialize;

use super::backup;
use super::exec::{ExecOutput, tab_separated, to_json};
use super::game_meta::GameMeta;
use super::mailbox::Notice;
use super::players::PlayerId;
use super::registry::Registry;
use crate::game::Side;
use crate::ui::screens::lobby::{GameId, GameResult, clock_reading};

const USAGE: &str = "The admin commands are:
  admin players [--json]
  admin games [--json]
  admin rename PLAYER NAME
  admin ban PLAYER
  admin unban PLAYER
  admin adjudicate GAME win PLAYER | draw | abort
  admin motd [TEXT | --clear]
  admin reload
  admin backup > FILE.zip
PLAYER is a number or a name.";

#[derive(Serialize)]
struct AdminPlayerJson {
    id: PlayerId,
    name: String,
    status: &'static str,
    rating: i32,
    keys: Vec<String>,
}

#[derive(Serialize)]
struct AdminGameJson {
    id: GameId,
    status: &'static str,
    battle: String,
    players: [String; 2],
    turn: u16,
    turns: u16,
    to_move: Option<Side>,
    seconds_left: Option<u64>,
    result: Option<String>,
}

pub fn run(registry: &Registry, words: &[&str]) -> Result<ExecOutput, String> {
    let text = match *words {
        ["players"] => players(registry).iter().map(player_line).collect(),
        ["players", "--json"] => to_json(&players(registry))?,
        ["games"] => games(registry).iter().map(game_line).collect(),
        ["games", "--json"] => to_json(&games(registry))?,
        ["rename", player, ref name @ ..] if !name.is_empty() => rename(registry, player, name)?,
        ["ban", ref player @ ..] if !player.is_empty() => ban(registry, &player.join(" "))?,
        ["unban", ref player @ ..] if !player.is_empty() => unban(registry, &player.join(" "))?,
        ["adjudicate", game, ref ruling @ ..] => adjudicate(registry, game, ruling)?,
        ["motd"] => tab_separated(&[&registry.messages.current().motd]),
        ["motd", "--clear"] => set_motd(registry, "")?,
        ["motd", option, ..] if option.starts_with("--") => return Err(USAGE.into()),
        ["motd", ref text @ ..] => set_motd(registry, &text.join(" "))?,
        ["reload"] => reload(registry)?,
        ["backup"] => return backup::make(registry).map(ExecOutput::Binary),
        _ => return Err(USAGE.into()),
    };
    Ok(ExecOutput::Text(text.into()))
}

fn find_player(registry: &Registry, text: &str) -> Result<PlayerId, String> {
    let players = &registry.shared.players;
    let by_number = text.parse().ok().map(PlayerId).filter(|&player| players.exists(player));
    match (by_number, players.named(text)) {
        (Some(numbered), Some(named)) if numbered != named => {
            Err(format!("{text} is the number of {} and the name of player {named}.", players.name(numbered)))
        }
        (Some(player), _) | (None, Some(player)) => Ok(player),
        (None, None) => Err(format!("There is no player {text:?}. `admin players` lists them.")),
    }
}

fn players(registry: &Registry) -> Vec<AdminPlayerJson> {
    let shared = &registry.shared;
    let online = shared.presence.players();
    let results = shared.results.current();
    let mut players = Vec::new();
    for (id, name) in shared.players.everyone() {
        let status = if shared.players.is_banned(id) {
            "banned"
        } else if online.contains(&id) {
            "online"
        } else {
            "away"
        };
        players.push(AdminPlayerJson {
            id,
            name,
            status,
            rating: results.rating_of(id).rating,
            keys: shared.players.fingerprints(id),
        });
    }
    players
}

fn player_line(player: &AdminPlayerJson) -> String {
    let AdminPlayerJson { id, name, status, rating, keys } = player;
    tab_separated(&[&id.to_string(), name, status, &rating.to_string(), &keys.join(" ")])
}

fn games(registry: &Registry) -> Vec<AdminGameJson> {
    let shared = &registry.shared;
    let now = shared.clock.now();
    let mut games = Vec::new();
    for hosted in registry.games() {
        let meta = hosted.read_meta(GameMeta::clone);
        let status = match meta.verdict {
            Some(_) => "finished",
            None if meta.is_being_played() => "playing",
            None => "offered",
        };
        games.push(AdminGameJson {
            id: hosted.id,
            status,
            players: shared.player_names(&meta),
            turn: meta.turn,
            turns: meta.turns,
            to_move: meta.is_being_played().then_some(meta.to_move),
            seconds_left: meta.time_left(now).map(|left| left.as_secs()),
            result: meta.verdict.map(|result| result.in_words(&meta.armies())),
            battle: meta.battle,
        });
    }
    games
}

fn game_line(game: &AdminGameJson) -> String {
    let mut progress = format!("turn {}/{}", game.turn, game.turns);
    if let Some(side) = game.to_move {
        progress += &format!(", {} to move", game.players[side]);
    }
    if let Some(seconds) = game.seconds_left {
        progress += &format!(", {} left", clock_reading(std::time::Duration::from_secs(seconds)));
    }
    if let Some(result) = &game.result {
        progress += &format!(", {result}");
    }
    tab_separated(&[&game.id.to_string(), game.status, &game.battle, &game.players[0], &game.players[1], &progress])
}

fn rename(registry: &Registry, player: &str, name: &[&str]) -> Result<String, String> {
    let shared = &registry.shared;
    // `ssh` sends its arguments joined by spaces, so it cannot be told where a name of several words ends.
    for count in 1..=name.len() {
        let longer = format!("{player} {}", name[..count].join(" "));
        if let Some(id) = shared.players.named(&longer) {
            return Err(format!("A player is called {longer}. Give a number, such as {id}, and then the new name."));
        }
    }
    let id = find_player(registry, player)?;
    let old_name = shared.players.name(id);
    shared.players.rename(&shared.folder, id, &name.join(" "))?;
    let new_name = shared.players.name(id);
    shared.presence.tell(id, &Notice::general(format!("The host has changed your name to {new_name}.")));
    shared.presence.wake_lobbies();
    Ok(format!("{old_name} is now called {new_name}.\n"))
}

fn ban(registry: &Registry, player: &str) -> Result<String, String> {
    let id = find_player(registry, player)?;
    registry.ban(id)?;
    tracing::info!(player = %id, "banned");
    Ok(format!(
        "{} is banned. Their games stay until they are claimed or adjudicated.\n",
        registry.shared.players.name(id)
    ))
}

fn unban(registry: &Registry, player: &str) -> Result<String, String> {
    let shared = &registry.shared;
    let id = find_player(registry, player)?;
    shared.players.set_banned(&shared.folder, id, false)?;
    shared.presence.wake_lobbies();
    tracing::info!(player = %id, "unbanned");
    Ok(format!("{} may play.\n", shared.players.name(id)))
}

fn adjudicate(registry: &Registry, game: &str, ruling: &[&str]) -> Result<String, String> {
    let hosted = game.parse().ok().and_then(|number| registry.game(GameId(number)));
    let hosted = hosted.ok_or_else(|| format!("There is no game {game:?}. `admin games` lists them."))?;
    let result = match ruling {
        ["draw"] => GameResult::AwardedDraw,
        ["abort"] => GameResult::Aborted,
        ["win", player @ ..] if !player.is_empty() => {
            let player = find_player(registry, &player.join(" "))?;
            let side = hosted.read_meta(|meta| meta.side_of(player));
            let name = registry.shared.players.name(player);
            GameResult::Awarded(side.ok_or_else(|| format!("{name} does not play in game {game}."))?)
        }
        _ => return Err(USAGE.into()),
    };
    let meta = registry.end_game(&hosted, None, |_| Ok(result))?;
    Ok(tab_separated(&[&meta.ending_in_words(hosted.id).unwrap_or_default()]))
}

fn set_motd(registry: &Registry, text: &str) -> Result<String, String> {
    let shared = &registry.shared;
    registry.messages.set_motd(&shared.folder, text)?;
    shared.presence.wake_lobbies();
    if text.is_empty() {
        return Ok("There is no message of the day now.\n".into());
    }
    let notice = Notice::general(format!("From the host: {}", registry.messages.current().motd));
    for player in shared.presence.players() {
        shared.presence.tell(player, &notice);
    }
    Ok("The message of the day is set.\n".into())
}

fn reload(registry: &Registry) -> Result<String, String> {
    let library = registry.reload_library().map_err(|problems| format!("{problems}\nThe mods stay as they were."))?;
    let count = library.scenario_ids().count();
    let mut report = String::new();
    for warning in library.warnings_with_scenarios().iter() {
        report += &format!("{warning}\n");
    }
    Ok(report + &format!("The mods are reloaded. There are {count} battles. Games that have begun keep their data.\n"))
}

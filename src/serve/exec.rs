//! The two SSH commands, `games` and `save N`. No program is ever run, and no argument becomes a path.

use russh::keys::PublicKey;

use super::registry::Registry;
use crate::content::printable;
use crate::ui::screens::lobby::{GameId, GameListing};

pub fn run(registry: &Registry, key: &PublicKey, command: &str) -> Result<Vec<u8>, String> {
    registry.players.check_undamaged(key)?;
    let ssh = &registry.ssh;
    let player =
        || registry.players.owner(key).ok_or_else(|| format!("This key has not played here yet. Begin with: {ssh}"));
    match command.split_whitespace().collect::<Vec<_>>()[..] {
        ["games"] => {
            let lobby = registry.lobby_data(player()?);
            let listing: String = lobby.games.iter().map(line).collect();
            Ok(listing.into())
        }
        ["save", number] => {
            let game = number.parse().map(GameId).map_err(|_| format!("Give a game's number, as in: {ssh} save 3"))?;
            std::fs::read(registry.finished_save(player()?, game)?).map_err(|error| super::read_failed(game, error))
        }
        _ => Err(format!(
            "This is a Salient server, and it runs no commands.\n  \
             {ssh}          plays\n  \
             {ssh} games    lists your games\n  \
             {ssh} save N   prints the save of a finished one"
        )),
    }
}

fn line(game: &GameListing) -> String {
    let (_, status) = game.status.rank();
    let army = &game.armies[game.side];
    let opponent = game.opponent.to_string();
    let fields = [&game.id.to_string(), &status.to_lowercase(), &game.battle, army, &opponent, &game.progress()];
    fields.map(|field| printable(field).replace('\n', " ")).join("\t") + "\n"
}

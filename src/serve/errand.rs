//! The two things that can be asked for in place of a screen. Nothing is ever run, and no word becomes a path.

use russh::keys::PublicKey;

use super::hall::Hall;
use crate::content::printable;
use crate::ui::lobby::{GameId, Listing};

pub fn answer(hall: &Hall, key: &PublicKey, command: &str) -> Result<Vec<u8>, String> {
    hall.roll.check_undamaged(key)?;
    let ssh = &hall.ssh;
    let player = || hall.roll.owner(key).ok_or_else(|| format!("This key has not played here yet. Begin with: {ssh}"));
    match command.split_whitespace().collect::<Vec<_>>()[..] {
        ["games"] => Ok(hall.bulletin(player()?).games.iter().map(line).collect::<String>().into()),
        ["save", number] => {
            let game = number.parse().map(GameId).map_err(|_| format!("Give a game's number, as in: {ssh} save 3"))?;
            std::fs::read(hall.finished_save(player()?, game)?).map_err(|error| super::read_failed(game, error))
        }
        _ => Err(format!(
            "This is a Salient server, and it runs no commands.\n  \
             {ssh}          plays\n  \
             {ssh} games    lists your games\n  \
             {ssh} save N   prints the save of a finished one"
        )),
    }
}

fn line(game: &Listing) -> String {
    let (_, status) = game.status.rank();
    let (army, opponent) = (&game.armies[game.side], game.opponent.to_string());
    let fields = [&game.id.to_string(), &status.to_lowercase(), &game.battle, army, &opponent, &game.progress()];
    fields.map(|field| printable(field).replace('\n', " ")).join("\t") + "\n"
}

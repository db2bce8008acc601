mod actions;
mod choices_and_objectives;
mod conditions;
mod fog;

use crate::content::schema::Id;
use crate::game::{Game, Side, testing};

const AXIS: Side = Side::First;
const ALLIES: Side = Side::Second;

/// The Axis has a tank (1) and infantry (2) in the west. The Allies have a picket (3) that sees as far as column 6, a
/// guard (4) in the town, and a reserve (5) that some tests keep off the map. The river is column 9.
const FIELD: &str = "
bridges = true
map.roads = ['0,1 13,1']
places = [
  { hex = '0,0', name = 'Home', nation = 'germany' },
  { hex = '3,0', name = 'Outpost', nation = 'france' },
  { hex = '13,1', name = 'Town', nation = 'france' },
]
units = [
  { type = 'panzer_3e', hex = '1,1', tag = 'van' },
  { type = 'german_infantry', hex = '1,2', tag = 'van' },
  { type = 'french_infantry', hex = '8,2', tag = 'picket' },
  { type = 'french_infantry', hex = '13,1', tag = 'guard' },
  { type = 'char_b1', hex = '12,0', tag = 'reserve' },
]
areas.woods = { from = '2,1', to = '4,2' }
areas.bank = { from = '6,0', to = '8,2' }
areas.rear = { hexes = ['11,2', '12,2'] }
unit_types.panzer_3e = { movement = 8, spotting = 1 }
unit_types.french_infantry = { spotting = 2 }
rules.prestige.capture = 0
";

const GRID: &str = "C..C.....r....\n.........r...C\n.........r....";

fn seeded(more: &str, seed: u64) -> Game {
    Game::started(&testing::scenario(GRID, &format!("{FIELD}{more}")), seed)
}

fn begun(more: &str) -> Game {
    seeded(more, 1)
}

fn id(text: &str) -> Id {
    text.parse().unwrap()
}

fn times_fired(game: &Game, event: &str) -> u16 {
    game.state().event_history(&id(event)).fired
}

fn prestige(game: &Game, side: Side) -> u32 {
    game.state().sides[side].prestige.0
}

fn hex_of(game: &Game, unit: u32) -> Option<String> {
    game.unit_by_number(unit).hex().map(|hex| hex.to_string())
}

/// Gives orders and edits, separated by `;`.
#[track_caller]
fn script(game: &mut Game, lines: &str) {
    for line in lines.split(';') {
        game.give_or_edit(&line.parse().unwrap()).unwrap_or_else(|refusal| panic!("`{line}`: {refusal}"));
    }
}

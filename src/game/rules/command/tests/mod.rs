//! Command, through real orders. Expected figures are worked from docs/rules/command.md.

mod arms;
mod battles;
mod commander_travel;
mod defence_orders;
mod formulas;
pub mod invariants;
mod marches;
mod organisation;
mod properties;
mod win_rates;

use std::sync::Arc;

use super::{
    AssaultResult, ChainOfCommand, CommandEvent, CommandRefusal, ConditionUpdate, Fraction, HexBattle, Lineup,
    UnitCondition,
};
use crate::content::{FormationId, Scenario};
use crate::dice::Dice;
use crate::game::{Event, Game, Refusal, Side, UnitId, testing};
use crate::grid::Hex;

const AXIS: Side = Side::First;
const ALLIES: Side = Side::Second;
const TURN: &str = "end; end";
const STACKS: &str = "stacking = 40\n";
/// Nobody is ever hit, so a battle lasts until its hours run out.
const BLANKS: &str = "rules.command.fire.hit_rate = 0\nrules.rugged_defence.numerator = 0\n";

/// `foot` and `foe` are 500 line infantry, and see two hexes. A `gun` or `cannon` reaches three.
const TYPES: &str = "
[unit_types]
foot = { name = 'Foot', class = 'infantry', nation = 'germany', cost = 120, target = 'soft', attack = { soft = 5, hard = 2 }, defence = { ground = 7, close = 7 }, spotting = 2, movement = 3, movement_type = 'leg', ammo = 8, men = 500 }
big = { based_on = 'foot', men = 800 }
horde = { based_on = 'foot', men = 3000 }
horse = { based_on = 'foot', class = 'cavalry', movement = 6 }
sappers = { based_on = 'foot', traits = ['ignores_entrenchment'] }
scout = { based_on = 'foot', spotting = 1 }
gun = { based_on = 'foot', class = 'artillery', attack.soft = 14, defence.ground = 2, range = 3, movement = 2, movement_type = 'horse_drawn' }
tank = { based_on = 'foot', class = 'tank', target = 'hard', attack = { soft = 7, hard = 11 }, defence = { ground = 12, close = 3 }, movement_type = 'tracked', fuel = 40 }
hq = { based_on = 'division_hq', nation = 'germany' }
foe = { based_on = 'foot', name = 'Foe', nation = 'france' }
mob = { based_on = 'horde', nation = 'france' }
cannon = { based_on = 'gun', nation = 'france' }
";

/// Units are "TYPE HEX" and any further keys, separated by `;`. "3*TYPE" is three alike. `/` ends a row of the grid.
fn scenario(grid: &str, units: &str, more: &str) -> Arc<Scenario> {
    let entry = |text: &str| {
        let (count, text) = text.trim().split_once('*').unwrap_or(("1", text.trim()));
        let words: Vec<&str> = text.split(' ').collect();
        let keys: String = words[2..].iter().map(|key| format!(", {key}")).collect();
        format!("{{ type = '{}', hex = '{}'{keys} }},", words[0], words[1]).repeat(count.parse().unwrap())
    };
    let units: String = units.split(';').filter(|text| !text.trim().is_empty()).map(entry).collect();
    let systems = if more.contains("systems") { "" } else { "systems = ['command']" };
    testing::scenario(&grid.replace('/', "\n"), &format!("{systems}\nunits = [{units}]\n{more}\n{TYPES}"))
}

fn field(grid: &str, units: &str, more: &str) -> Game {
    Game::started(&scenario(grid, units, more), 1)
}

/// A row of clear hexes, in which distance is the difference of columns.
fn row(units: &str, more: &str) -> Game {
    field(&".".repeat(24), units, more)
}

fn hex(text: &str) -> Hex {
    text.parse().unwrap()
}

fn place(game: &Game, unit: u32) -> String {
    game.state().unit(UnitId(unit)).and_then(|unit| unit.hex()).map_or("gone".into(), String::from)
}

fn battle<'a>(game: &'a Game, at: &str) -> &'a HexBattle {
    game.state().battle_at(hex(at)).expect("there is no open battle there")
}

fn engaged(game: &Game, at: &str, side: Side) -> Vec<u32> {
    battle(game, at).engaged(side).map(|one| one.unit.0).collect()
}

fn last_battle(game: &Game) -> &HexBattle {
    game.state().finished_battles().next().expect("no battle has ended")
}

/// Gives the order with these dice, then passes until no battle is open.
fn fight_out(game: &Game, order: &str, seed: u64) -> Game {
    let mut game = game.clone();
    game.sim.dice = Dice::new(seed);
    game.play(order);
    while game.state().battles().next().is_some() {
        game.play("end");
    }
    game
}

/// The attackers' chain of command, as the side to move foresees it.
fn foreseen(game: &Game, members: &str, at: &str) -> ChainOfCommand {
    let members: Vec<_> = members.split(' ').map(|word| word.parse().unwrap()).collect();
    let view = game.view(game.state().active);
    Lineup::ordered(view, &members, hex(at)).unwrap().hierarchy(view, view.side())
}

/// A unit's penalty, in hundredths of a percent.
fn penalty(chain: &ChainOfCommand, unit: u32) -> i32 {
    chain.layer_of(UnitId(unit)).unwrap().total.0
}

/// Suppression, morale and fatigue, in percent.
fn state_of(percents: [i32; 3]) -> UnitCondition {
    percents.map(Fraction::of_percent).into()
}

/// Puts a unit in a condition that no order leads straight to.
fn wear(game: &mut Game, unit: u32, percents: [i32; 3]) {
    let units = vec![ConditionUpdate { unit: UnitId(unit), condition: state_of(percents) }];
    game.sim.emit(CommandEvent::Wearied { side: game.unit_by_number(unit).side, units }.into());
}

fn refused(refusal: CommandRefusal) -> Refusal {
    refusal.into()
}

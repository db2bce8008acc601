//! The sequence of play.

use super::classic::{entrenchment, marching, movement, spotting, supply, weather};
use super::{
    Event, Game, Payment, Phase, Side, State, Turn, arrivals, campaign, command, logistics, navy, strikes, victory,
};
use crate::content::Scenario;
use crate::content::schema::{Date, Id};

pub(super) fn start(game: &mut Game) {
    match game.state.campaign() {
        Some(_) => campaign::open(game),
        None => begin_battle(game, game.state.scenario.id.clone()),
    }
}

pub(super) fn begin_battle(game: &mut Game, battle: Id) {
    game.emit(Event::BattleBegan { battle });
    let first = game.state.scenario.first_side();
    deploy_or_begin(game, &[first, first.enemy()]);
}

/// Lets the first of `sides` that has anything to deploy do so, or else opens turn 1.
fn deploy_or_begin(game: &mut Game, sides: &[Side]) {
    let deploys = |side| !game.state.scenario.side(side).deployment.is_empty() || campaign::refits(&game.state, side);
    match sides.iter().find(|&&side| deploys(side)) {
        Some(&side) => game.emit(Event::HalfTurnBegan { side, phase: Phase::Deployment }),
        None => begin_turn(game, Turn(1)),
    }
}

pub(super) fn end(game: &mut Game) {
    let (side, turn) = (game.state.active, game.state.turn);
    let enemy_follows = side == game.state.scenario.first_side();
    if game.state.phase == Phase::Deployment {
        return deploy_or_begin(game, enemy_follows.then_some(side.enemy()).as_slice());
    }

    command::advance(game, side);
    marching::advance_all(game, side);
    navy::advance(game, side);
    command::end_half_turn(game, side);
    logistics::end_half_turn(game, side);
    navy::end_half_turn(game, side);
    strikes::end_half_turn(game, side);
    supply::end_half_turn(game, side);
    spotting::review(game);
    let out_of_time = !enemy_follows && turn.0 >= game.state.scenario.turns;
    match victory::judge(&game.state, out_of_time) {
        Some(outcome) => game.emit(Event::BattleEnded { outcome }),
        None if enemy_follows => begin_half_turn(game, side.enemy()),
        None => begin_turn(game, turn.after(1)),
    }
}

/// The turn on which the side next ends a half-turn.
pub(super) fn next_end(state: &State, side: Side) -> Turn {
    state.turn.after((side != state.active && side == state.scenario.first_side()).into())
}

pub(super) fn date_of(scenario: &Scenario, turn: Turn) -> Date {
    let elapsed = u32::from(turn.0.saturating_sub(1));
    scenario.date.plus_days(match (scenario.days_per_turn, scenario.turns_per_day) {
        (0, turns_per_day) => elapsed / u32::from(turns_per_day.max(1)),
        (days_per_turn, _) => elapsed * u32::from(days_per_turn),
    })
}

fn begin_turn(game: &mut Game, turn: Turn) {
    let date = date_of(&game.state.scenario, turn);
    let weather = weather::roll(&game.state, turn, date, &mut game.dice);
    game.emit(Event::TurnBegan { turn, date, weather });
    begin_half_turn(game, game.state.scenario.first_side());
}

fn begin_half_turn(game: &mut Game, side: Side) {
    // Who stayed put must be read before the new half-turn makes every unit fresh.
    let dug: Vec<Event> =
        game.state.fielded(side).filter_map(|(unit, hex)| entrenchment::dig(&game.state, unit, hex)).collect();
    game.emit(Event::HalfTurnBegan { side, phase: Phase::Battle });

    let def = game.state.scenario.side(side);
    let prestige = def.income_on(game.state.turn.0) as i32;
    if prestige > 0 {
        game.emit(Event::Paid { side, prestige, reason: Payment::Income });
    }

    let riders = game.state.fielded(side).filter(|(unit, _)| unit.mounted);
    game.emit_all(riders.map(|(unit, _)| Event::Mounted { unit: unit.id, mounted: false }).collect::<Vec<_>>());
    game.emit_all(dug);
    campaign::begin_half_turn(game, side);
    let arrived = arrivals::bring_on(game, side);
    spotting::survey(game, side);
    command::keep_contact(game);
    arrived.into_iter().for_each(|unit| movement::arrive(game, unit));
    spotting::review(game);
    command::begin_half_turn(game, side);
    marching::rouse(game, side);

    logistics::begin_half_turn(game, side);
}

//! The sequence of play.

use crate::content::Scenario;
use crate::content::schema::{Date, Id};
use crate::game::rules::classic::{entrenchment, movement, spotting, standing_orders, supply, weather};
use crate::game::rules::{arrivals, campaign, command, logistics, navy, strikes, victory};
use crate::game::{Event, Game, PaymentReason, Phase, Side, State, Turn};

pub(super) fn start(game: &mut Game) {
    match game.state.campaign() {
        Some(_) => campaign::open(game),
        None => begin_battle(game, game.state.scenario.id.clone()),
    }
}

pub(crate) fn begin_battle(game: &mut Game, battle: Id) {
    game.emit(Event::BattleBegan { battle });
    let first = game.state.scenario.first_side();
    deploy_or_begin(game, &[first, first.enemy()]);
}

/// Lets the first of `sides` that has anything to deploy do so, or else opens turn 1.
fn deploy_or_begin(game: &mut Game, sides: &[Side]) {
    let deploys = |side| !game.state.scenario.side(side).deployment.is_empty() || campaign::has_core(&game.state, side);
    match sides.iter().find(|&&side| deploys(side)) {
        Some(&side) => game.emit(Event::HalfTurnBegan { side, phase: Phase::Deployment }),
        None => begin_turn(game, Turn(1)),
    }
}

pub(super) fn end(game: &mut Game) {
    let side = game.state.active;
    let turn = game.state.turn;
    let enemy_follows = side == game.state.scenario.first_side();
    if game.state.phase == Phase::Deployment {
        return deploy_or_begin(game, enemy_follows.then_some(side.enemy()).as_slice());
    }

    command::advance(game, side);
    standing_orders::advance_all(game, side);
    navy::advance(game, side);
    command::end_half_turn(game, side);
    logistics::end_half_turn(game, side);
    navy::end_half_turn(game, side);
    strikes::end_half_turn(game, side);
    supply::end_half_turn(game, side);
    spotting::update_sightings(game);
    let out_of_time = !enemy_follows && turn.0 >= game.state.scenario.turns;
    match victory::outcome(&game.state, out_of_time) {
        Some(outcome) => game.emit(Event::BattleEnded { outcome }),
        None if enemy_follows => begin_half_turn(game, side.enemy()),
        None => begin_turn(game, turn.after(1)),
    }
}

/// The turn on which the side next ends a half-turn.
pub(crate) fn next_end_of_half_turn(state: &State, side: Side) -> Turn {
    state.turn.after((side != state.active && side == state.scenario.first_side()).into())
}

pub(crate) fn date_of(scenario: &Scenario, turn: Turn) -> Date {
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
        game.state.units_on_map(side).filter_map(|(unit, hex)| entrenchment::dig(&game.state, unit, hex)).collect();
    game.emit(Event::HalfTurnBegan { side, phase: Phase::Battle });

    let def = game.state.scenario.side(side);
    let prestige = def.income_on(game.state.turn.0) as i32;
    if prestige > 0 {
        game.emit(Event::Paid { side, prestige, reason: PaymentReason::Income });
    }

    let riders = game.state.units_on_map(side).filter(|(unit, _)| unit.mounted);
    game.emit_all(riders.map(|(unit, _)| Event::Mounted { unit: unit.id, mounted: false }).collect::<Vec<_>>());
    game.emit_all(dug);
    campaign::begin_half_turn(game, side);
    let arrived = arrivals::place_due_units(game, side);
    spotting::spot_for_half_turn(game, side);
    command::reveal_engaged_units(game);
    arrived.into_iter().for_each(|unit| movement::arrive(game, unit));
    spotting::update_sightings(game);
    command::begin_half_turn(game, side);
    standing_orders::wake_near_enemies(game, side);

    logistics::begin_half_turn(game, side);
}

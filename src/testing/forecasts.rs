//! Forecasts against what then happens, in random positions with every system on.
//!
//! Each side sees the whole map here, since a forecast does not claim to know of unspotted units.

use std::fmt::Write;
use std::sync::Arc;

use super::{SweepCounts, sweep, sweep_at_length};
use crate::ai::new_bot;
use crate::content::Scenario;
use crate::content::schema::Layer;
use crate::dice::Dice;
use crate::game::rules::classic::combat::{self, AttackForecast, Odds};
use crate::game::rules::command::{CommandEvent, CommandOrder, Lineup, UnitOrFormation};
use crate::game::rules::strikes::{self, StrikeRole, StrikeSetup, StrikeTarget, StrikesEvent, StrikesOrder};
use crate::game::testing::{self, InvariantChecker};
use crate::game::{Event, Fate, Game, Order, Side, State, Strength, Unit, UnitId, VisibleState};
use crate::player::Player;

/// Four rows of land, over two of sea.
const GRID: &str = "C..f..h.\n..f.....\n...h.f..\nA......C\n~~~~~~~~\n~~~~~~~~";
const TROOPS: [[&str; 7]; 2] = [
    ["german_infantry", "german_pioneers", "panzer_3e", "tiger_1", "lefh_18", "lefh_18", "flak_88"],
    ["french_infantry", "french_reservists", "somua_s35", "char_b1", "french_155", "french_75", "french_25_aa"],
];
const AIRCRAFT: [[&str; 3]; 2] = [["bf_109e", "ju_87b", "he_111"], ["d_520", "breguet_693", "leo_451"]];
const SHIPS: [[&str; 2]; 2] = [["german_destroyer", "hipper"], ["le_fantasque", "dunkerque"]];
const DAMAGE: [&str; 4] = ["'flooding', 'flooding', 'flooding'", "'damage_control'", "'fire_control'", "'gun_mount'"];

/// Two small armies in contact. One side has no store, so it is soon isolated.
fn random_scenario(dice: &mut Dice) -> Arc<Scenario> {
    let stacking = *dice.pick(&[1, 4]).unwrap();
    let supplied = dice.below(2) as usize;
    let mut units = String::new();
    for (side, nation) in ["germany", "france"].into_iter().enumerate() {
        // Columns count from the side's own edge.
        let column = |from_edge: u32| if side == 0 { from_edge } else { 7 - from_edge };
        let mut add = |dice: &mut Dice, kind: &str, column: u32, row: u32, more: &str| {
            let ammo = dice.pick(&["", "", "ammo = 0,", "ammo = 1,", "ammo = 2,"]).unwrap();
            let strength = 5 + dice.below(6);
            let stars = dice.below(3);
            let place = format!("type = '{kind}', nation = '{nation}', hex = '{column},{row}'");
            writeln!(units, "{{ {more} {ammo} {place}, strength = {strength}, experience = {} }},", 100 * stars)
                .unwrap();
        };
        for number in 0..8 {
            let kind = *dice.pick(&TROOPS[side]).unwrap();
            let (from_edge, row) = if stacking == 1 { (2 + number / 4, number % 4) } else { (3, number % 3) };
            let has_tracks = ["panzer_3e", "tiger_1", "somua_s35", "char_b1"].contains(&kind);
            let fuel = if has_tracks && dice.chance(1, 3) { "fuel = 0," } else { "" };
            let formation = format!("formation = '{nation}_{}'", dice.below(2));
            // With no deliveries, nothing that an estimate leaves out happens during an assault.
            let more = format!("{formation}, {fuel} entrenchment = {}, priority = 'off',", dice.below(4));
            add(dice, kind, column(from_edge), row, &more);
        }
        for row in 0..2 {
            let aircraft = *dice.pick(&AIRCRAFT[side]).unwrap();
            add(dice, aircraft, column(3), row, "");
            let damage = format!("damage = [{}],", dice.pick(&DAMAGE).unwrap());
            add(dice, SHIPS[side][row as usize], column(3), 4 + row, &damage);
        }
        if side == supplied {
            for (kind, from_edge) in [("supply_head", 0), ("army_hq", 1)] {
                writeln!(units, "{{ type = '{kind}', nation = '{nation}', hex = '{},1' }},", column(from_edge))
                    .unwrap();
            }
        }
    }
    let toml = format!(
        "systems = ['logistics', 'command', 'navy', 'strikes']
         stacking = {stacking}
         units = [{units}]
         places = [
           {{ hex = '0,0', nation = 'germany', garrison = {{ heavy_flak = 12 }}, magazines = {{ heavy_flak = {rounds} }} }},
           {{ hex = '7,3', nation = 'france', garrison = {{ heavy_flak = 12 }}, magazines = {{ heavy_flak = {rounds} }} }},
         ]
         weather.fixed = [{weather}]
         rules.spotting.places = 20
         rules.isolation = {{ grace = {grace}, grades = -4, attrition_chance = 0, resolve = 100, collapse = 0 }}
         [formations]
         germany_0 = {{ name = 'Brigade', commander = 'able' }}
         germany_1 = {{ name = 'Regiment', parent = 'germany_0' }}
         france_0 = {{ name = 'Brigade', commander = 'weak' }}
         france_1 = {{ name = 'Regiment', parent = 'france_0' }}
         [commanders]
         able = {{ name = 'Able', ability = 'above_average', nation = 'germany' }}
         poor = {{ name = 'Poor', ability = 'barely_competent', nation = 'germany' }}
         weak = {{ name = 'Weak', ability = 'barely_competent', nation = 'france' }}
         star = {{ name = 'Star', ability = 'gifted', nation = 'france' }}",
        rounds = dice.pick(&[0, 5, 400]).unwrap(),
        weather = "{ sky = 'clear', ground = 'dry' },".repeat(12),
        grace = dice.below(2),
    );
    testing::scenario(GRID, &toml)
}

/// Whether an order leaves the armies in contact, with nothing set going that would change a later assault.
fn keeps_the_test_fair(order: &Order) -> bool {
    match order {
        Order::Command(order) => !matches!(order, CommandOrder::March { .. }),
        Order::Attack { .. } | Order::Strikes(_) => true,
        _ => false,
    }
}

/// A forecast on the view, with the order that it is the forecast of.
struct ForecastAttack {
    order: Order,
    attacker: UnitId,
    forecast: AttackForecast,
}

/// Counts each kind of visible enemy state that a forecast has had to take into account.
fn count_states(view: &State, enemy: &Unit, fight: &str, tally: &mut SweepCounts) {
    let Some(VisibleState {
        ammo,
        out_of_fuel,
        isolated,
        hungry,
        damage,
        condition,
        stays_out: _,
        defence,
        chain,
        weapons,
        rounds,
    }) = view.visible_state(enemy.id)
    else {
        return;
    };
    let states = [
        ("low on ammunition", ammo.is_some()),
        ("out of fuel", *out_of_fuel),
        ("isolated", isolated.is_some()),
        ("hungry", hungry.is_some()),
        ("under standing orders", *defence != Default::default()),
        ("damaged", !damage.is_empty()),
        ("tired", *condition != Default::default()),
        ("reorganised", chain.is_some()),
        ("short of weapons or rounds", weapons.is_some() || !rounds.is_empty()),
    ];
    for (state, _) in states.into_iter().filter(|(_, holds)| *holds) {
        tally.count(&format!("{fight} on the {state}"));
    }
}

/// Every attack that the side to move can make. Each forecast must be just what the whole truth would give.
fn attacks(game: &Game, tally: &mut SweepCounts) -> Vec<ForecastAttack> {
    let truth = game.state();
    let view = game.view(truth.active);
    let mut attacks = Vec::new();
    for (unit, _) in view.units_on_map(view.side()) {
        for target in combat::targets(view, unit) {
            let order = Order::Attack { unit: unit.id, hex: target.hex().unwrap(), air: target.layer() == Layer::Air };
            if view.check(&order).is_err() {
                continue;
            }
            let forecast = AttackForecast::of(view, unit, target).unwrap();
            assert_eq!(
                Ok(&forecast),
                AttackForecast::of(truth, unit, truth.unit(target.id).unwrap()).as_ref(),
                "`{order}`"
            );
            count_states(view, target, "attacks", tally);
            attacks.push(ForecastAttack { order, attacker: unit.id, forecast });
        }
    }
    attacks
}

/// Every assault that the side to move can open with all who are able, checked against the whole truth likewise.
fn assaults(game: &Game, tally: &mut SweepCounts) -> Vec<(Order, Lineup)> {
    let truth = game.state();
    let view = game.view(truth.active);
    let brigade = view.formations(view.side()).find(|formation| formation.parent.is_none());
    let members: Vec<UnitOrFormation> =
        brigade.map(|brigade| UnitOrFormation::Formation(brigade.id)).into_iter().collect();
    let mut assaults = Vec::new();
    for hex in view.size().hexes().filter(|&hex| view.battle_at(hex).is_none()) {
        let Ok(lineup) = Lineup::ordered(view, &members, hex) else { continue };
        let real = Lineup::with_units(truth, view.side(), lineup.units[0].clone(), &lineup.ordered, hex);
        assert_eq!(lineup.estimate(view, 1), real.estimate(truth, 1), "the assault on {hex}");
        for enemy in lineup.units[1].iter() {
            count_states(view, enemy, "assaults", tally);
        }
        assaults.push((CommandOrder::Assault { members: members.clone(), hex }.into(), lineup));
    }
    for (seen, real) in view.battles().zip(truth.battles()) {
        let estimate = Lineup::of_battle(view, seen).estimate(view, 1);
        assert_eq!(estimate, Lineup::of_battle(truth, real).estimate(truth, 1), "the battle for {}", seen.hex);
        tally.count("open battles");
    }
    assaults
}

/// Every strike that the side to move can make, checked against the whole truth likewise.
fn strikes(game: &Game, tally: &mut SweepCounts) -> Vec<(UnitId, StrikeTarget)> {
    let truth = game.state();
    let view = game.view(truth.active);
    let mut strikes = Vec::new();
    for (unit, _) in view.units_on_map(view.side()) {
        for target in strikes::targets(view, unit) {
            let real_unit = target.unit.as_ref().map(|unit| truth.unit(unit.id).unwrap().clone());
            let real = StrikeTarget { unit: real_unit, ..target.clone() };
            let trial =
                |state, target| StrikeSetup::planned(state, unit, target, &[]).unwrap().resolve(&mut Dice::new(1));
            assert_eq!(trial(view, &target), trial(truth, &real), "the strike of {} on {}", unit.id, target.hex);
            if let Some(enemy) = &target.unit {
                count_states(view, enemy, "strikes", tally);
            }
            strikes.push((unit.id, target));
        }
    }
    strikes
}

/// Checks a forecast against the mean of real outcomes, each from 0 to `most`.
/// `trials` is the number of trials behind the forecast, or `None` if it is exact.
#[track_caller]
fn assert_mean(what: &str, forecast: f64, trials: Option<u32>, outcomes: &[f64], most: f64) {
    let count = outcomes.len() as f64;
    let mean = outcomes.iter().sum::<f64>() / count;
    let variance = outcomes.iter().map(|outcome| (outcome - mean).powi(2)).sum::<f64>() / count;
    let error = (variance / count + trials.map_or(0.0, |trials| variance / f64::from(trials))).sqrt();
    // The variance misses outcomes that were too rare to come up, so a few of those are allowed for.
    let allowed = 4.5 * error + 5.0 * most / count;
    assert!((mean - forecast).abs() <= allowed, "{what}: forecast {forecast:.3}, but {mean:.3} in {count} games");
}

fn fate(game: &Game, unit: UnitId) -> Option<Fate> {
    game.state().losses.iter().find(|loss| loss.unit == unit).map(|loss| loss.fate)
}

fn compare_attack(game: &Game, attack: &ForecastAttack, tally: &mut SweepCounts) {
    tally.doing = format!("`{}`", attack.order);
    let odds = attack.forecast.odds();
    let figures = [
        ("attacker's losses", Odds::mean(&odds.attacker_losses), 5.0),
        ("defender's losses", Odds::mean(&odds.defender_losses), 5.0),
        ("attacker destroyed", odds.attacker_destroyed, 1.0),
        ("defender destroyed", odds.defender_destroyed, 1.0),
        ("retreat", odds.retreat, 1.0),
        ("surrender", odds.surrender, 1.0),
        ("likeliest target", attack.forecast.cases()[0].chance, 1.0),
    ];
    let mut outcomes = figures.map(|_| Vec::new());
    for seed in 0..150 {
        let mut after = game.with_dice(seed);
        let events = after.give(&attack.order).unwrap().entry.events;
        let fight = events.iter().find_map(|event| if let Event::Fought(fight) = event { Some(fight) } else { None });
        let fight = fight.unwrap();
        let has_moved = after.state().unit(fight.defender).is_some_and(|unit| unit.hex() != Some(fight.hex));
        let happened = [
            fight.losses(attack.attacker),
            fight.losses(fight.defender),
            u8::from(fate(&after, attack.attacker) == Some(Fate::Destroyed)),
            u8::from(fate(&after, fight.defender) == Some(Fate::Destroyed)),
            u8::from(has_moved),
            u8::from(fate(&after, fight.defender) == Some(Fate::Surrendered)),
            u8::from(fight.defender == attack.forecast.likeliest().defender.id),
        ];
        for (list, outcome) in outcomes.iter_mut().zip(happened) {
            list.push(f64::from(outcome));
        }
    }
    for ((what, forecast, most), outcomes) in figures.into_iter().zip(outcomes) {
        assert_mean(what, forecast, None, &outcomes, most);
    }
    tally.count(if attack.forecast.cases().len() > 1 { "attacks on stacks fought" } else { "attacks fought" });
}

fn compare_assault(game: &Game, order: &Order, lineup: &Lineup, tally: &mut SweepCounts) {
    const TRIALS: u32 = 100;
    tally.doing = format!("`{order}`");
    let estimate = lineup.estimate(game.view(lineup.attacker), TRIALS);
    let mut wins = Vec::new();
    let mut hours = Vec::new();
    let mut losses = [Vec::new(), Vec::new()];
    for seed in 0..40 {
        let mut after = game.with_dice(seed);
        after.give(order).unwrap();
        let has_ended = |event: &Event| matches!(event, Event::Command(CommandEvent::AssaultEnded { .. }));
        while !after.play("end").iter().any(has_ended) {}
        let battle = after.state().finished_battles().next().unwrap();
        wins.push(f64::from(u8::from(battle.winner() == Some(lineup.attacker))));
        hours.push(battle.hours.len() as f64);
        losses[0].push(f64::from(battle.losses(lineup.attacker)));
        losses[1].push(f64::from(battle.losses(lineup.attacker.enemy())));
    }
    assert_mean("wins", estimate.win_chance(), Some(TRIALS), &wins, 1.0);
    assert_mean("hours", estimate.hours(), Some(TRIALS), &hours, 12.0);
    for (forecast, outcomes) in estimate.losses().into_iter().zip(losses) {
        assert_mean("men lost", forecast, Some(TRIALS), &outcomes, forecast.max(10.0));
    }
    tally.count("assaults fought");
}

fn compare_strike(game: &Game, unit: UnitId, target: &StrikeTarget, tally: &mut SweepCounts) {
    let order = Order::Strikes(StrikesOrder::Strike { unit, aim: target.aim(), weapons: Vec::new() });
    tally.doing = format!("`{order}`");
    let view = game.view(game.state().active);
    let estimate = strikes::StrikeEstimate::of(
        &StrikeSetup::planned(view, game.unit_by_number(unit.0), target, &[]).unwrap(),
        200,
    );
    let share = |loss: Strength| f64::from(loss.0) / f64::from(Strength::FULL.0);
    let mut harm = Vec::new();
    let mut own_loss = Vec::new();
    let mut destroyed = Vec::new();
    for seed in 0..100 {
        let mut after = game.with_dice(seed);
        for event in after.give(&order).unwrap().entry.events {
            let Event::Strikes(StrikesEvent::Struck(strike)) = event else { continue };
            harm.push(
                strike.force(StrikeRole::Target).map_or(f64::from(strike.damage) / 100.0, |force| share(force.loss)),
            );
            own_loss.push(share(strike.forces[0].loss));
        }
        let is_gone = match &target.unit {
            Some(unit) => fate(&after, unit.id).is_some(),
            None => after.state().places[&target.hex].damage == 100,
        };
        destroyed.push(f64::from(u8::from(is_gone)));
    }
    let trials = Some(estimate.trials() as u32);
    assert_mean("harm", estimate.harm(), trials, &harm, 0.3);
    assert_mean("own loss", estimate.own_loss(), trials, &own_loss, 0.3);
    assert_mean("destruction", estimate.destruction(), trials, &destroyed, 1.0);
    tally.count("strikes fought");
}

/// Whether an assault opened now would be fought out with nothing else going on.
fn is_quiet(state: &State) -> bool {
    state.battles().next().is_none()
        && Side::BOTH.into_iter().all(|side| state.pending_reorganisations(side).is_empty())
}

fn sees_everything(game: &Game) -> bool {
    let view = game.view(game.state().active);
    view.size().hexes().all(|hex| view.sees(hex)) && !view.is_over()
}

/// Plays a few random half-turns. As each opens, every forecast is checked against the truth, and in the last few one
/// of each kind is fought many times.
fn check_game(seed: u64, tally: &mut SweepCounts) {
    let dice = &mut Dice::stream(seed, u64::MAX);
    let mut game = Game::started(&random_scenario(dice), seed);
    let mut player = new_bot(Player::Random, seed).unwrap();
    let mut inspector = InvariantChecker::default();
    let fought_on = 2 + dice.below(4);
    let mut has_assaulted = false;
    for half_turn in 0..6 {
        if !sees_everything(&game) {
            return;
        }
        tally.doing = format!("half-turn {half_turn}");
        let attacks = attacks(&game, tally);
        let assaults = assaults(&game, tally);
        let strikes = strikes(&game, tally);
        if half_turn == fought_on {
            let on_stack = attacks.iter().find(|attack| attack.forecast.cases().len() > 1);
            for attack in dice.pick(&attacks).into_iter().chain(on_stack) {
                compare_attack(&game, attack, tally);
            }
            if let Some((unit, target)) = dice.pick(&strikes) {
                compare_strike(&game, *unit, target, tally);
            }
        }
        if half_turn >= 2
            && !has_assaulted
            && is_quiet(game.state())
            && let Some((order, lineup)) = dice.pick(&assaults)
        {
            compare_assault(&game, order, lineup, tally);
            has_assaulted = true;
        }
        if half_turn < 2 && dice.chance(2, 3) {
            // The commander who had no post takes over the brigade.
            game.play(["appoint f1 c2", "appoint f3 c4"][half_turn as usize]);
        }
        for _ in 0..12 {
            let order = player.order(game.view(game.state().active));
            if keeps_the_test_fair(&order) {
                let events = game.give(&order).unwrap().entry.events;
                inspector.check(&game, &events);
            }
        }
        let events = game.play("end");
        inspector.check(&game, &events);
    }
}

#[test]
fn forecasts_agree_with_outcomes_in_random_positions() {
    let tally = sweep(0..6, check_game);
    tally.assert_reached(&[
        "attacks fought",
        "attacks on stacks fought",
        "assaults fought",
        "strikes fought",
        "open battles",
        "attacks on the isolated",
        "attacks on the low on ammunition",
        "attacks on the out of fuel",
        "attacks on the damaged",
        "assaults on the isolated",
        "assaults on the low on ammunition",
        "assaults on the tired",
        "assaults on the reorganised",
        "strikes on the short of weapons or rounds",
    ]);
}

#[test]
#[ignore = "a thousand positions"]
fn forecasts_at_length() {
    sweep_at_length(1000, check_game);
}

//! The computed odds against arithmetic, and against the dice.

use super::*;
use crate::game::rules::classic::combat::{Odds, Retreat};

/// Fights of unit 1 against unit 2, between them taking every branch of the sequence.
fn cases() -> Vec<(&'static str, Game)> {
    let plain = || field("..../..../....");
    let sea = || field("~~~~~").with("rules.submarines.detection = 100");
    let mut partial = plain().axis("tank 1,0").allies("infantry 1,1 entrenchment=1; artillery 1,2").start();
    for (unit, toe) in [(1, 4300), (2, 1750), (3, 2500)] {
        wear_down(&mut partial, unit, toe);
    }
    let bombers = plain().types("infantry.attack.air = 0").axis("tank 1,0 strength=6");
    let mut bombed = bombers.allies("infantry 1,1").axis("level_bomber 1,1").start();
    bombed.play("attack 3 1,1");
    assert!(bombed.unit_by_number(2).suppressed > 0);

    let guns = "infantry 1,1; artillery 1,2; artillery 0,2 experience=300";
    let cases = [
        ("an even fight", plain().axis("tank 1,0").allies("tank 1,1")),
        ("ranged fire", plain().axis("artillery 0,0 experience=200").allies("infantry 3,0 strength=4")),
        (
            "rugged defence",
            field(".C.").axis("infantry 0,0 strength=13").allies("infantry 1,0 entrenchment=5 experience=200"),
        ),
        ("support fire", plain().axis("tank 1,0").allies(guns)),
        (
            "interception",
            plain().axis("tactical_bomber 1,1").allies("tank 1,1; air_defence 1,2 strength=4; fighter 1,0 strength=6"),
        ),
        ("retreat", plain().axis("artillery 1,0").allies("infantry 1,1 strength=4")),
        ("surrender", field(".r").axis("infantry 0,0 strength=5").allies("fortification 1,0 strength=4")),
        ("a submarine hunt", sea().axis("destroyer 0,0").allies("submarine 1,0 strength=5 experience=200")),
        ("a duel at sea", sea().axis("capital_ship 0,0").allies("capital_ship 4,0")),
    ];
    let cases = cases.into_iter().map(|(name, field)| (name, field.start()));
    cases.chain([("parts of points", partial), ("lasting suppression", bombed)]).collect()
}

/// Compares every figure of the odds with the fights that `roll` gives.
fn compare(name: &str, odds: &Odds, trials: usize, mut roll: impl FnMut() -> (Fight, Option<Retreat>)) {
    let flags = [
        odds.broken_up,
        odds.evaded,
        odds.rugged_defence,
        odds.attacker_first,
        odds.simultaneous,
        odds.defender_first,
        odds.retreat,
        odds.surrender,
    ];
    let chances = [&odds.attacker_losses[..], &odds.defender_losses, &flags];
    let mut counts = chances.map(|chances| vec![0; chances.len()]);
    for _ in 0..trials {
        let (fight, retreat) = roll();
        counts[0][usize::from(fight.losses(UnitId(1)))] += 1;
        counts[1][usize::from(fight.losses(UnitId(2)))] += 1;
        let happened = [
            fight.broken_up,
            fight.evaded,
            fight.rugged,
            fight.lead == Some(FirstToFire::Attacker),
            fight.lead == Some(FirstToFire::Together),
            fight.lead == Some(FirstToFire::Defender),
            matches!(retreat, Some(Retreat::To(_))),
            retreat == Some(Retreat::Surrender),
        ];
        for (count, happened) in counts[2].iter_mut().zip(happened) {
            *count += usize::from(happened);
        }
    }
    for (list, what) in ["attacker's losses", "defender's losses", "outcome"].into_iter().enumerate() {
        for (index, (&count, &chance)) in counts[list].iter().zip(chances[list]).enumerate() {
            assert_count(count, trials, chance, &format!("{name}, {what} {index}"));
        }
    }
}

fn compare_with_orders(trials: usize) {
    for (name, game) in cases() {
        let engagement = forecast(&game, 1, 2);
        let order = format!("attack 1 {}", engagement.hex);
        let mut games = reseeded(&game, trials as u64);
        compare(name, &engagement.odds(), trials, || {
            let mut after = games.next().unwrap();
            let fight = fight(&mut after, &order);
            let surrendered = (fate(&after, 2) == Some(Fate::Surrendered)).then_some(Retreat::Surrender);
            for unit in [UnitId(1), UnitId(2)].into_iter().filter(|_| surrendered.is_none()) {
                let left = after.state().unit(unit).map_or(0, |unit| unit.strength_points());
                assert_eq!(left + fight.losses(unit), game.unit_by_number(unit.0).strength_points());
            }
            let moved = after.state().unit(UnitId(2)).and_then(|unit| unit.hex()).filter(|&hex| hex != engagement.hex);
            (fight, moved.map(Retreat::To).or(surrendered))
        });
    }
}

#[test]
fn the_odds_match_100_000_rolled_fights() {
    let hardest = ["rugged defence", "support fire", "retreat", "a submarine hunt", "parts of points"];
    for (name, game) in cases().into_iter().filter(|(name, _)| hardest.contains(name)) {
        let engagement = forecast(&game, 1, 2);
        let mut dice = Dice::new(7);
        compare(name, &engagement.odds(), 100_000, || engagement.roll_without_applying(&mut dice));
    }
}

#[test]
fn the_odds_match_attack_orders() {
    compare_with_orders(500);
}

#[test]
#[ignore = "slow: over a million orders"]
fn the_odds_match_100_000_attack_orders() {
    compare_with_orders(crate::testing::runs(100_000) as usize);
}

#[test]
fn the_cases_make_every_outcome_likely_and_each_adds_up() {
    let all: Vec<Odds> = cases().iter().map(|(_, game)| forecast(game, 1, 2).odds()).collect();
    let outcomes: [fn(&Odds) -> f64; 5] = [
        |odds| odds.broken_up,
        |odds| odds.evaded,
        |odds| odds.rugged_defence,
        |odds| odds.retreat,
        |odds| odds.surrender,
    ];
    assert!(outcomes.iter().all(|outcome| all.iter().any(|odds| (0.05..0.95).contains(&outcome(odds)))));
    for odds in all {
        assert_close(odds.attacker_losses.iter().sum(), 1.0);
        assert_close(odds.defender_losses.iter().sum(), 1.0);
        assert_close(odds.attacker_first + odds.simultaneous + odds.defender_first + odds.broken_up + odds.evaded, 1.0);
    }
}

#[test]
fn unanswered_fire_is_binomial() {
    let game = field("..").types("recon.attack.hard = 0").axis("tank 0,0 strength=3").allies("recon 1,0").start();
    let odds = forecast(&game, 1, 2).odds();
    for (&chance, expected) in odds.defender_losses.iter().zip([0.216, 0.432, 0.288, 0.064, 0.0]) {
        assert_close(chance, expected);
    }
    assert_close(Odds::mean(&odds.defender_losses), 1.2);
    assert_close(odds.attacker_losses[0], 1.0);
}

#[test]
fn one_point_against_one_by_hand() {
    let odds = forecast(&field("...").axis("tank 0,0 strength=1").allies("tank 1,0 strength=1").start(), 1, 2).odds();
    // It gets its shot unless the enemy is first, a third of the time, and hits, half the time.
    assert_close(odds.defender_destroyed, (1.0 - 0.5 / 3.0) * 0.4);
    assert_close(odds.attacker_destroyed, (1.0 - 0.5 / 3.0) * 0.4);
    // It must suppress the enemy and not be hit itself.
    assert_close(odds.retreat, (0.1 + 0.1 * 0.5 + 0.5 * 0.1) / 3.0);
}

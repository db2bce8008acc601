//! Steady dice. The plain types have equal attack and defence, so they kill on 8 faces of 20 and suppress on 2.

use super::*;
use crate::game::rules::classic::combat::Odds;

/// Guns that fire on the normal table, at a target that cannot answer.
fn barrage(strength: u8, steady: bool) -> Game {
    field("....")
        .with(&format!("steady_dice = {steady}\nrules.classes.artillery.suppressive = false"))
        .axis(&format!("artillery 0,0 strength={strength}"))
        .allies("tank 2,0")
        .start()
}

#[test]
fn a_whole_expectation_is_scored_exactly() {
    let game = barrage(10, true);
    assert_eq!(forecast(&game, 1, 2).odds().defender_losses[4], 1.0);
    for seed in 0..20 {
        let volley = &fight(&mut game.with_dice(seed), "attack 1 2,0").volleys[0];
        assert_eq!((volley.killed, volley.suppressed), (4, 1));
    }
}

#[test]
fn only_the_fraction_is_rolled_and_the_odds_say_so() {
    // Seven points kill 2.8.
    let game = barrage(7, true);
    let losses = forecast(&game, 1, 2).odds().defender_losses;
    assert!((losses[2] - 0.2).abs() < 1e-9 && (losses[3] - 0.8).abs() < 1e-9, "{losses:?}");
    let kills: Vec<u8> =
        (0..300).map(|seed| fight(&mut game.with_dice(seed), "attack 1 2,0").volleys[0].killed).collect();
    assert!(kills.iter().all(|killed| (2..=3).contains(killed)));
    assert!((220..=260).contains(&kills.iter().filter(|&&killed| killed == 3).count()));
}

#[test]
fn the_mean_is_that_of_the_classic_dice() {
    for strength in 1..=10 {
        let [classic, steady] =
            [false, true].map(|steady| Odds::mean(&forecast(&barrage(strength, steady), 1, 2).odds().defender_losses));
        assert!((classic - steady).abs() < 1e-9, "{strength}: {classic} {steady}");
    }
}

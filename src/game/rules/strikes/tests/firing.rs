//! The sixteen rounds.

use super::*;

#[test]
fn a_hundred_and_sixty_launchers_fire_ten_a_round_and_hit_at_twelve_percent() {
    let strikes = range().rockets("launcher = 160").trials("strike 1 9,0", 300);
    assert!(strikes.iter().all(|strike| shots(strike) == [10; 16] && strike.ending == StrikeEnding::Completed));
    assert_rate(total(&strikes, |round| round.hits), 300 * 160, 0.12);
}

#[test]
fn five_launchers_fire_exactly_five_shots_in_rounds_that_vary() {
    let strikes = range().rockets("launcher = 5").trials("strike 1 9,0", 60);
    assert!(strikes.iter().all(|strike| strike.sum(|round| round.shots) == 5));
    assert!((0..16).all(|round| strikes.iter().any(|strike| strike.rounds[round].shots == 1)));
}

#[test]
fn forty_rounds_end_the_strike_after_the_fourth() {
    let mut game = range().unit("germany rockets 1,0", "weapons.launcher = 160, magazines.missile = 40").game();
    let strike = game.strike("strike 1 9,0");
    assert_eq!((shots(&strike), strike.ending), (vec![10; 4], StrikeEnding::Exhausted));
    assert_eq!(game.arsenal(1).held(&id("missile")), 0);
}

#[test]
fn four_launchers_against_3200_batteries_are_nearly_always_destroyed_before_they_fire() {
    let strikes = range().rockets("launcher = 4").city("garrison.counter = 3200").trials("strike 1 9,0", 200);
    // 200 shots at 12% make fewer than four hits once in ten million times.
    assert!(strikes.iter().all(|strike| shots(strike) == [0] && strike.ending == StrikeEnding::Annihilated));
    // Fire stops with the last target, so the rate is that of the shots fired.
    assert_rate(total(&strikes, |round| round.kills), total(&strikes, |round| round.replies), 0.12);
}

#[test]
fn the_defence_fires_first_and_only_survivors_add_to_the_counter() {
    // One sure kill a round leaves 15, 14 ... 0 bombers: 120 in all, or seven or eight shots.
    for strike in range().bombers(16).city("garrison.flak = 16").trials("strike 1 9,0", 30) {
        assert!(strike.rounds.iter().map(|round| round.attackers).eq((0..16).rev()));
        assert!((7..=8).contains(&strike.sum(|round| round.shots)));
    }
}

#[test]
fn the_attack_goes_on_alone_when_the_defence_is_empty() {
    let strike = range().bombers(160).city("garrison.flak = 32, magazines.shell = 4").game().strike("strike 1 9,0");
    let replies: Vec<u32> = strike.rounds.iter().map(|round| round.replies).collect();
    assert_eq!((&replies[..3], strike.rounds.len(), strike.rounds[15].attackers), (&[2, 2, 0][..], 16, 156));
}

#[test]
fn a_shot_uses_its_weapons_rounds() {
    let mut game = range().bombers(10).game();
    assert_eq!(game.strike("strike 1 9,0").forces[0].weapons[0].spent, 20);
    // Ten bombers, two rounds a shot and four fights make 80.
    assert_eq!((game.arsenal(1).held(&id("shell")), game.unit_by_number(1).stocks.ammo), (60, 3));
}

#[test]
fn a_shot_picks_among_the_kinds_that_it_can_hurt_by_their_number() {
    let enemy = "weapons = { counter = 3000, launcher = 1000, shield = 4000 }, magazines.shell = 0";
    let strikes = range().rockets("sure = 16").unit("france rockets 8,0", enemy).trials("strike 1 2", 60);
    let lost = |weapon: &str| -> u32 {
        strikes
            .iter()
            .flat_map(|strike| &strike.forces[1].weapons)
            .filter(|it| it.weapon == id(weapon))
            .map(|it| it.lost)
            .sum()
    };
    assert_eq!((lost("shield"), lost("counter") + lost("launcher")), (0, 60 * 16));
    assert_rate(lost("launcher"), 60 * 16, 0.25);
}

#[test]
fn a_place_draws_fire_as_so_many_weapons() {
    let city = "level = 9, garrison.counter = 30000, magazines.shell = 0";
    let strikes = range().rockets("sure = 16").city(city).with("rules.strikes.bulk = 10000").trials("strike 1 9,0", 60);
    assert_rate(strikes.iter().map(|strike| strike.forces[1].weapons[0].lost).sum(), 60 * 16, 0.75);
}

#[test]
fn interceptors_get_a_sixteenth_a_round_and_one_shot_at_each_missile() {
    let strike = range().rockets("launcher = 160").city("garrison.shield = 48").game().strike("strike 1 9,0");
    assert!(strike.rounds.iter().all(|round| (round.shots, round.stopped) == (10, 3)));

    let range = range().rockets("sure = 16").city("garrison.shield = 1600").with("weapons.shield.hit.missile = 30");
    let strikes = range.trials("strike 1 9,0", 60);
    assert_rate(total(&strikes, |round| round.stopped), 60 * 16, 0.3);
    for strike in strikes {
        assert_eq!(strike.forces[1].weapons[0].spent, 16, "unused shots cost nothing");
        assert_eq!(strike.sum(|round| round.hits + round.stopped), 16);
    }
}

#[test]
fn only_missiles_are_intercepted() {
    let strike = range().bombers(16).city("garrison.shield = 160").game().strike("strike 1 9,0");
    assert!(strike.sum(|round| round.stopped) == 0 && strike.forces[1].weapons[0].idle);
}

#[test]
fn the_defence_must_reach_launchers_but_aircraft_come_to_it() {
    let short = "weapons.counter.range = 7";
    let strike =
        range().rockets("launcher = 16").city("garrison.counter = 160").with(short).game().strike("strike 1 9,0");
    assert_eq!(strike.sum(|round| round.replies), 0);
    let strike = range().bombers(16).city("garrison.flak = 3").game().strike("strike 1 9,0");
    assert_eq!(strike.sum(|round| round.kills), 3);
}

#[test]
fn the_attacker_chooses_its_weapons_and_those_that_cannot_fire_stay_out() {
    let fired = |range: StrikeScenario, order| -> Vec<Id> {
        range.game().strike(order).forces[0].weapons.iter().map(|fire| fire.weapon.clone()).collect()
    };
    let both = || range().rockets("launcher = 4, sure = 4, flak = 4");
    assert_eq!(fired(both(), "strike 1 9,0"), [id("launcher"), id("sure")]);
    assert_eq!(fired(both(), "strike 1 9,0 sure"), [id("sure")]);
    assert_eq!(fired(both().with("weapons.sure.range = 7"), "strike 1 9,0 sure launcher"), [id("launcher")]);
    let empty = "weapons.sure.ammunition = 'shell'\nunit_types.t1.magazines.shell = 0";
    assert_eq!(fired(both().with(empty), "strike 1 9,0 sure launcher"), [id("launcher")]);
}

#[test]
fn a_strike_ends_with_its_target() {
    // Two sure hits of 10 a round on a structure of 200.
    let strike = range().rockets("sure = 32").unit("france foot 8,0", "").game().strike("strike 1 2");
    assert_eq!((strike.rounds.len(), strike.ending), (10, StrikeEnding::Razed));
}

#[test]
fn a_target_is_defended_by_itself_the_garrison_beside_it_and_one_unit_that_covers_it() {
    let range = range().bombers(100).with("weapons.bomber.hit.troops = 1").with("unit_types.t1.spotting = 30");
    let range = range.city("garrison.flak = 1").unit("france foot 8,0", "weapons.flak = 2");
    let range = range.unit("britain rockets 7,0", "weapons.flak = 3").unit("usa rockets 8,1", "weapons.flak = 4");
    let mut game = range.unit("usa rockets 6,0", "weapons.flak = 50").with("weapons.flak.class = 'battery'").game();
    let strike = game.strike("strike 1 2");
    let parts: Vec<_> = strike.forces.iter().map(|force| (force.part, force.weapons[0].count)).collect();
    assert_eq!(
        parts,
        [(StrikeRole::Attacker, 100), (StrikeRole::Target, 2), (StrikeRole::Garrison, 1), (StrikeRole::Cover, 4)]
    );
    assert_eq!([2, 3, 4].map(|unit| game.unit_by_number(unit).stocks.ammo), [3, 4, 3]);
}

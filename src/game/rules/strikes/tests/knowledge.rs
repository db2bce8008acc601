//! What each side learns, and what it estimates.

use super::*;

fn believed(game: &Game) -> Option<(u32, u32)> {
    game.view(Side::First).garrison(hex("9,0")).map(|it| (it.count(&id("flak")), it.held(&id("shell"))))
}

fn estimate(game: &Game) -> StrikeEstimate {
    let view = game.view(Side::First);
    let target = StrikeTarget::find(view, StrikeAim::Hex(hex("9,0"))).unwrap();
    StrikeEstimate::of(&StrikeSetup::planned(view, view.unit(UnitId(1)).unwrap(), &target, &[]).unwrap(), 400)
}

#[test]
fn a_garrison_is_known_as_it_began_until_it_is_struck_or_seen_and_its_rounds_never() {
    let mut game = range().bombers(40).city("garrison.flak = 2, magazines.shell = 1").game();
    assert_eq!(believed(&game), Some((2, 8)));
    game.play("end; garrison 9,0 flak 3; end");
    assert_eq!(believed(&game), Some((2, 8)));
    game.play("strike 1 9,0");
    assert_eq!(believed(&game), Some((5, 20)));

    let mut game = range().rockets("sure = 1").game();
    game.play("end; garrison 9,0 flak 3");
    assert_eq!(believed(&game), Some((3, 12)));
}

#[test]
fn a_report_names_no_unit_that_a_side_has_not_spotted() {
    let range = range().bombers(40).unit("france wing 10,0", "weapons.fighter = 10");
    let mut game = range.unit("usa wing 10,1", "weapons.fighter = 10").with("rules.strikes.pledge = 0").game();
    let seen = game.give(&"strike 1 9,0".parse().unwrap()).unwrap().seen.map(|events| report_in(&events));
    let units = |strike: &Strike| strike.forces.iter().map(|force| force.unit.map(|unit| unit.0)).collect::<Vec<_>>();
    assert_eq!((units(&seen[0]), units(&seen[1])), (vec![Some(1), None], vec![None, Some(2)]));
    assert_eq!((&seen[0].absent, &seen[1].absent), (&vec![], &vec![id("usa")]));
    assert_eq!(seen[0].rounds, seen[1].rounds);
    assert!(game.view(Side::Second).unit(UnitId(1)).is_none());
}

#[test]
fn launchers_give_themselves_away_only_if_they_are_answered() {
    for (garrison, answered) in [("garrison.flak = 9", false), ("garrison.counter = 9", true)] {
        let mut game = range().rockets("launcher = 99").city(garrison).game();
        game.play("strike 1 9,0");
        assert_eq!(game.view(Side::Second).unit(UnitId(1)).is_some(), answered);
    }
}

#[test]
fn a_depot_once_seen_can_be_struck_out_of_sight_even_if_it_has_gone() {
    let scouted = || {
        let range = range().unit("germany rockets 1,0", "weapons.sure = 3, spotting = 1").unit("germany foot 5,0", "");
        let mut game = range.unit("france supply_depot 6,0", "").unit("france foot 6,1", "").game();
        game.play("move 2 0,1; end");
        game
    };
    let mut game = scouted();
    game.play("end");
    assert_eq!(game.refusal("strike 1 4"), StrikesRefusal::NotSpotted(UnitId(4)).into());
    assert_eq!(game.strike("strike 1 6,0").forces[1].unit, Some(UnitId(3)));

    let mut game = scouted();
    game.play("disband 3; end");
    let wasted = StrikesEvent::StrikeWasted { unit: UnitId(1), target: UnitId(3), hex: hex("6,0") };
    assert!(game.play("strike 1 3").contains(&Event::Strikes(wasted)) && game.unit_by_number(1).fired);
    game.play("end; end");
    assert_eq!(game.refusal("strike 1 3"), StrikesRefusal::NotSpotted(UnitId(3)).into());
}

#[test]
fn an_estimate_is_near_the_mean_and_blind_to_what_is_hidden() {
    let open = estimate(&range().rockets("launcher = 160").game());
    assert!((open.mean(|strike| strike.sum(|round| round.hits)) - 19.2).abs() < 0.8);
    let [low, high] = open.spread();
    assert!(low < open.harm() && open.harm() < high && open.destruction() == 0.0);

    let guarded = || range().bombers(40).city("garrison.flak = 10");
    let plain = guarded().game();
    let trap = guarded().unit("france wing 10,0", "weapons.fighter = 99").game();
    assert_eq!([estimate(&plain).own_loss(), estimate(&trap).own_loss()], [0.25; 2]);
}

#[test]
fn a_side_records_of_the_enemy_only_what_it_saw() {
    let mut game = range().bombers(40).city("garrison.flak = 3").game();
    game.play("strike 1 9,0");
    let seen = record_in(game.view(Side::Second), "germany");
    assert_eq!(
        (seen.weapons["bomber"].lost, seen.weapons["bomber"].issued, seen.casualties.soldiers.total()),
        (3, 0, 12)
    );
}

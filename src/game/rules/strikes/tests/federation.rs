//! Who sends a wing.

use super::*;

fn allies(strike: &Strike) -> Vec<&str> {
    strike.forces.iter().filter(|force| force.part == StrikeRole::Ally).map(|force| force.nation.as_str()).collect()
}

fn raid() -> StrikeScenario {
    range().bombers(40).unit("britain wing 10,0", "weapons.fighter = 10")
}

#[test]
fn an_ally_comes_as_often_as_it_pledged() {
    for (pledges, chance) in [("", 0.5), ("sides.allies.pledges.britain = 20", 0.2)] {
        let strikes = raid().with(pledges).trials("strike 1 9,0", 400);
        assert_rate(strikes.iter().map(|strike| allies(strike).len() as u32).sum(), 400, chance);
        assert!(strikes.iter().all(|strike| allies(strike).len() + strike.absent.len() == 1));
    }
}

#[test]
fn of_three_allies_that_all_come_only_the_deadliest_wing_takes_part() {
    // The Poles have most aircraft, but rounds for only five.
    let range = raid().unit("usa wing 10,1", "weapons.fighter = 20").unit("usa wing 8,1", "weapons.fighter = 15");
    let range =
        range.unit("poland wing 8,0", "weapons.fighter = 30, magazines.shell = 5").with("rules.strikes.pledge = 100");
    for strike in range.trials("strike 1 9,0", 20) {
        assert_eq!((allies(&strike), strike.forces[1].unit), (vec!["usa"], Some(UnitId(3))));
    }
}

#[test]
fn a_nations_own_best_wing_always_comes_beside_the_allys() {
    let range = raid().unit("france wing 8,0", "weapons.fighter = 5").unit("france wing 8,1", "weapons.fighter = 6");
    for strike in range.with("sides.allies.pledges = { britain = 100, france = 0 }").trials("strike 1 9,0", 10) {
        let wings: Vec<_> = strike.forces_of(false).map(|force| (force.part, force.unit.unwrap().0)).collect();
        assert_eq!(wings, [(StrikeRole::Wing, 4), (StrikeRole::Ally, 2)]);
    }
}

#[test]
fn a_wing_that_is_too_far_empty_grounded_or_useless_stays_away() {
    let came = |range: StrikeScenario| {
        !allies(&range.with("rules.strikes.pledge = 100").game().strike("strike 1 9,0")).is_empty()
    };
    let wing = |unit| range().bombers(40).unit(unit, "weapons.fighter = 10");
    assert!(came(wing("britain wing 6,0")) && !came(wing("britain wing 5,0")));
    assert!(!came(wing("britain wing 6,0 ammo = 0")) && !came(wing("britain wing 6,0 fuel = 0")));
    assert!(!came(raid().with("weather.fixed = [{ sky = 'rain' }]\nweapons.bomber.all_weather = true")));
    assert!(!came(range().rockets("launcher = 4").unit("britain wing 10,0", "weapons.fighter = 10")));
}

#[test]
fn the_helping_allys_record_is_updated_too() {
    let mut game = raid().with("rules.strikes.pledge = 100\nweapons.bomber.hit = { aircraft = 100 }").game();
    let strike = game.strike("strike 1 9,0");
    let fire = &strike.forces[1].weapons[0];
    let record = game.record("britain");
    assert!(fire.lost > 0 && fire.spent > 0);
    assert_eq!(
        (record.weapons["fighter"].lost, record.ammunition["shell"].spent),
        (fire.lost.into(), fire.spent.into())
    );
    assert!(game.record("france").weapons.is_empty());
}

//! Battles on the map: who joins, what they may do, and how it ends.

use super::*;
use crate::game::{Fate, PaymentReason, Strength};

const PLAIN: &str = "......./......./......./......./.......";

#[test]
fn an_assault_ties_both_sides_down_for_four_hours_a_turn_until_the_attacker_stops() {
    let mut game = row("foot 0,0; foe 1,0 entrenchment=5", BLANKS);
    game.play("assault 1 1,0");
    let busy = refused(CommandRefusal::Engaged(hex("1,0")));
    for turn in 1..=3 {
        assert_eq!([game.refusal("disband 1"), game.refusal("attack 1 1,0")], [busy.clone(), busy.clone()]);
        game.play("end");
        assert_eq!([game.refusal("move 2 2,0"), game.refusal("resupply 2")], [busy.clone(), busy.clone()]);
        game.play("end");
        assert_eq!(battle(&game, "1,0").hours.len(), 4 * usize::from(turn));
        assert_eq!([1, 2].map(|unit| game.unit_by_number(unit).stocks.ammo), [8 - u16::from(turn); 2]);
        assert_eq!([1, 2].map(|unit| game.unit_by_number(unit).entrenchment.level), [0, 5 - turn]);
    }
    game.play("end");
    assert_eq!((last_battle(&game).verdict, place(&game, 1)), (Some(AssaultResult::Stalled), "0,0".into()));
    // The winner is free at once, and the loser cannot assault for a turn.
    assert!(game.view(ALLIES).check(&"assault 2 0,0".parse().unwrap()).is_ok());
    game.play("end");
    assert_eq!(game.refusal("assault 1 1,0"), refused(CommandRefusal::Shaken));
    game.play("end; end; assault 1 1,0");
    assert_eq!(battle(&game, "1,0").situation(), Fraction(0));
}

#[test]
fn what_cannot_assault_is_told_why() {
    let units = "foot 1,1; foot 0,0; gun 0,2; hq 1,2; tank 2,1; gun 6,4; gun 0,1 ammo=0; foe 2,2";
    let mut game = field("......./......./..M..../......./.......", units, "");
    for (order, refusal) in [
        ("assault 1 3,3", Refusal::NoTarget(hex("3,3"))),
        ("assault 1 2 2,2", refused(CommandRefusal::NotBeside(hex("2,2")))),
        ("assault 3 2,2", refused(CommandRefusal::GunsAlone)),
        ("assault 4 2,2", refused(CommandRefusal::NonCombatant)),
        ("assault 1 6 2,2", Refusal::OutOfRange { distance: 4, reach: 3 }),
        ("assault 1 7 2,2", Refusal::NoAmmo),
        ("assault 8 2,2", Refusal::NoSuchUnit(UnitId(8))),
        ("assault f1 2,2", refused(CommandRefusal::NoSuchFormation(FormationId(1)))),
        ("commit 1 2,2", refused(CommandRefusal::NoBattle(hex("2,2")))),
        ("withdraw 2,2", refused(CommandRefusal::NoBattle(hex("2,2")))),
        ("assault 1 99,2", Refusal::NoSuchHex(hex("99,2"))),
    ] {
        assert_eq!(game.refusal(order), refusal, "{order}");
    }
    game.play("attack 1 2,2");
    assert_eq!(game.refusal("assault 1 2,2"), Refusal::AlreadyFired);
    assert_eq!(row("foot 0,0; foe 1,0", "systems = []").refusal("assault 1 1,0"), refused(CommandRefusal::Off));
}

#[test]
fn neighbours_and_guns_join_the_defence_unless_told_not_to() {
    let units = "foot 1,1; foe 2,2; foe 3,2; foe 2,3; foe 4,2; cannon 5,2; cannon 6,2";
    let mut game = field(PLAIN, units, BLANKS);
    game.play("end; aid 4 off; end");
    assert!(game.view(AXIS).unit(UnitId(6)).is_none());
    game.play("assault 1 2,2");
    assert_eq!(engaged(&game, "2,2", ALLIES), [2, 3, 6]);
    game.play(TURN);
    assert!(game.view(AXIS).unit(UnitId(6)).is_some(), "a gun in a battle stays spotted");
    let fights = || battle(&game, "2,2").hours.iter().flat_map(|hour| &hour.sub_combats);
    assert!(fights().any(|fight| fight.units[0].0 == 6) && fights().all(|fight| fight.units[1].0 != 6));

    let mut game = field(PLAIN, units, STACKS);
    game.play("assault 1 2,2");
    assert_eq!(engaged(&game, "2,2", ALLIES), [2, 6], "among stacks only guns join from outside");
}

#[test]
fn an_assault_on_a_helper_pins_it_and_one_on_the_attackers_is_a_commitment() {
    let mut game = field(PLAIN, "foot 1,1; foot 2,4; foe 2,2; foe 2,3; foe 0,0", BLANKS);
    game.play("assault 1 2,2; assault 2 2,3");
    assert_eq!((engaged(&game, "2,2", ALLIES), engaged(&game, "2,3", ALLIES)), (vec![3], vec![4]));
    game.play("end");
    assert_eq!(game.refusal("commit 5 2,2"), refused(CommandRefusal::NotBeside(hex("2,2"))));
    game.play("move 5 0,1");
    assert_eq!(game.refusal("assault 5 1,1"), refused(CommandRefusal::Assaulting(hex("2,2"))));
    game.play("commit 5 2,2");
    assert_eq!(engaged(&game, "2,2", ALLIES), [3, 5]);
}

#[test]
fn the_beaten_fall_back_towards_their_supply_and_the_strongest_group_advances() {
    let more = "formations = { a.name = 'A', b.name = 'B' }\nstacking = 6\n";
    let units = "2*foot 1,1 formation='a'; 4*foot 1,1 formation='b'; 3*foot 1,2 formation='b'; 2*foe 2,2";
    for (home, way) in [("6,0", "3,1"), ("4,4", "3,2")] {
        let game = field(PLAIN, units, &format!("{more}places = [{{ hex = '{home}', nation = 'france' }}]"));
        let mut game = fight_out(&game, "assault f1 f2 2,2", 1);
        assert_eq!(last_battle(&game).verdict, Some(AssaultResult::Carried));
        assert_eq!([10, 11].map(|unit| place(&game, unit)), [way; 2]);
        let advanced: Vec<u32> = game.state().units_at(hex("2,2")).map(|unit| unit.id.0).collect();
        assert!(advanced.len() == 6 && advanced.iter().all(|unit| (3..=9).contains(unit)), "{advanced:?}");
        assert_eq!(game.refusal("assault 10 2,2"), refused(CommandRefusal::Shaken));
        game.play("end; end; assault 10 2,2");
    }
}

#[test]
fn a_defender_with_nowhere_to_go_surrenders_and_pays_the_bounty() {
    let mut game = field(
        "..~.",
        "6*foot 0,0; foe 1,0; foe 3,0",
        &format!("{STACKS}places = [{{ hex = '1,0', nation = 'france' }}]"),
    );
    let events = game.play("assault 1 2 3 4 5 6 1,0; end");
    assert!(events.contains(&Event::Removed { unit: UnitId(7), fate: Fate::Surrendered }));
    assert!(events.contains(&Event::Paid { side: AXIS, prestige: 120 / 24, reason: PaymentReason::Kill }));
    assert_eq!(game.state().owner(hex("1,0")), Some(AXIS));
}

#[test]
fn losses_come_off_strength_and_teach_as_in_a_classic_fight() {
    let game = fight_out(&row("foot 0,0; foe 1,0", "rules.command.battle.most_hours = 6"), "assault 1 1,0", 3);
    let [own, theirs] = Side::BOTH.map(|side| last_battle(&game).losses(side));
    assert!(own > 0 && theirs > 0);
    assert_eq!(
        [1, 2].map(|unit| game.unit_by_number(unit).strength),
        [own, theirs].map(|lost| Strength(10_000 - 20 * lost as u16))
    );
    // A point is 50 men. Killing one teaches (5 + 6 - 7) + (7 + 6 - 5), and losing one 2.
    assert_eq!(u32::from(game.unit_by_number(1).experience.0), (12 * theirs + 2 * own + 25) / 50);
}

#[test]
fn either_side_may_withdraw_in_a_later_half_turn() {
    let mut opened = row("foot 1,0; foot 0,0; foe 2,0", BLANKS);
    opened.play("assault 1 2,0");
    assert_eq!(opened.refusal("withdraw 2,0"), refused(CommandRefusal::JustCommitted));
    opened.play("end");

    let mut game = opened.clone();
    game.play("withdraw 2,0");
    assert_eq!(last_battle(&game).verdict, Some(AssaultResult::Abandoned));
    assert_eq!([1, 3].map(|unit| place(&game, unit)), ["2,0", "3,0"]);

    opened.play("end");
    assert_eq!(opened.refusal("withdraw 2 2,0"), refused(CommandRefusal::NotEngaged(hex("2,0"))));
    opened.play("withdraw 1 2,0");
    assert_eq!(last_battle(&opened).verdict, Some(AssaultResult::CalledOff));
    assert_eq!(opened.refusal("assault 1 2,0"), Refusal::AlreadyFired);
    assert!(!opened.unit_by_number(1).moved);

    let mut game = field("..", "foot 0,0; foe 1,0", BLANKS);
    game.play("assault 1 1,0; end");
    assert_eq!(game.refusal("withdraw 1,0"), refused(CommandRefusal::NoWayOut));
}

#[test]
fn troops_that_enter_the_hex_join_its_defence() {
    let mut game = row("foot 0,0; foe 1,0; foe 3,0", &format!("{STACKS}{BLANKS}"));
    game.play("assault 1 1,0; end; move 3 1,0");
    assert_eq!(engaged(&game, "1,0", ALLIES), [2, 3]);
}

#[test]
fn terrain_limits_the_men_on_a_hexside_and_the_fresh_relieve_the_tired() {
    let mut game = field(".M./...", "9*foot 0,0; 2*foot 0,1; 9*foe 1,0", &format!("{STACKS}{BLANKS}"));
    game.play("assault 1 2 3 4 5 6 7 8 9 10 11 1,0; end");
    let waiting = |hour: &Arc<crate::game::rules::command::Hour>| -> Vec<u32> {
        hour.units.iter().filter(|call| call.waited).map(|call| call.unit.0).collect()
    };
    let hours = &battle(&game, "1,0").hours;
    assert_eq!(waiting(&hours[0]), [7, 8, 9]);
    assert!(hours.iter().any(|hour| waiting(hour) != [7, 8, 9]));
    for hour in hours {
        assert!(hour.sub_combats.iter().flat_map(|fight| fight.units).all(|unit| !waiting(hour).contains(&unit.0)));
    }
}

#[test]
fn a_side_whose_morale_is_gone_gives_way() {
    for (worn, verdict) in [(1, AssaultResult::Repulsed), (2, AssaultResult::Carried)] {
        let mut game = row("foot 0,0; foe 1,0", BLANKS);
        wear(&mut game, worn, [0, 14, 0]);
        let over = fight_out(&game, "assault 1 1,0", 1);
        assert_eq!((last_battle(&over).verdict, last_battle(&over).hours.len()), (Some(verdict), 1));
        wear(&mut game, worn, [0, 15, 0]);
        assert_eq!(last_battle(&fight_out(&game, "assault 1 1,0", 1)).verdict, Some(AssaultResult::Stalled));
    }
}

#[test]
fn a_rugged_defence_is_rolled_as_in_a_classic_attack() {
    let game = row("foot 0,0; foe 1,0 entrenchment=6", "");
    let opening = |seed| {
        let mut game = game.clone();
        game.sim.dice = Dice::new(seed);
        game.play("assault 1 1,0");
        battle(&game, "1,0").opening.0
    };
    let openings: Vec<i32> = (0..400).map(opening).collect();
    assert!(openings.iter().all(|opening| [0, -3000].contains(opening)));
    assert!((90..150).contains(&openings.iter().filter(|&&opening| opening < 0).count()), "it should be 30%");
}

#[test]
fn stacks_fight_at_close_quarters_only_by_assault_and_draw_fire_by_strength() {
    let mut game = row("foot 2,0; gun 0,0; foe 3,0 strength=9; foe 3,0 strength=3", STACKS);
    assert_eq!(game.refusal("attack 1 3,0"), refused(CommandRefusal::OnlyByAssault));
    let weak_is_hit = |&seed: &u64| {
        let mut game = game.clone();
        game.sim.dice = Dice::new(seed);
        game.play("attack 2 3,0").iter().any(|event| matches!(event, Event::Fought(fight) if fight.defender.0 == 4))
    };
    assert!((70..130).contains(&(0..400).filter(weak_is_hit).count()), "it should be 25%");
}

#[test]
fn a_column_that_runs_into_the_enemy_halts_and_opens_a_battle() {
    let mut game = row("3*scout 0,0; 2*foe 3,0", STACKS);
    let events = game.play("march 1 2 3 3,0");
    assert!(!events.iter().any(|event| matches!(event, Event::Fought(_))));
    assert_eq!([1, 2, 3].map(|unit| place(&game, unit)), ["2,0"; 3]);
    assert_eq!((engaged(&game, "3,0", AXIS), engaged(&game, "3,0", ALLIES)), (vec![1, 2, 3], vec![4, 5]));
    assert!(battle(&game, "3,0").ambush && battle(&game, "3,0").opening == Fraction(-3000));
}

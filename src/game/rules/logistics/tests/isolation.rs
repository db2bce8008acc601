use super::*;
use crate::game::rules::classic::combat::{CombatRating, Engagement, ModifierReason};
use crate::game::rules::logistics::{BreakCause, IsolationRisk, LinkKind, LogisticsEvent, isolation_risk};
use crate::game::{Fate, Strength, Turn};

/// Nobody eats, so that isolation is tested by itself.
const NO_UPKEEP: &str = "rules.upkeep.men_per_point = 0";

fn peril_of(game: &Game, unit: u32) -> IsolationRisk {
    isolation_risk(game.view(AXIS), game.unit_by_number(unit)).unwrap()
}

/// A lone unit on ground where attrition is certain, and takes `loss` percent.
fn in_the_wastes(unit: &str, loss: u8) -> Game {
    row(
        &format!("{unit}; head 29,0"),
        &format!("terrain.clear.attrition = 10\nrules.isolation.attrition_loss = {loss}\n{NO_UPKEEP}"),
    )
}

#[test]
fn flagged_on_turn_two_a_unit_is_first_checked_on_turn_six() {
    let mut game = row("depot 0,0; hq 1,0; foot 11,0", "terrain.clear.attrition = 10");
    game.pass(1);
    assert!(
        game.play("move 3 12,0; end; end").contains(&Event::Logistics(LogisticsEvent::Isolated { unit: UnitId(3) }))
    );
    for grace in [3, 2, 1, 0] {
        let risk = peril_of(&game, 3);
        assert_eq!((risk.since, risk.grace, risk.check, risk.attrition), (Turn(2), grace, Turn(6), 100));
        assert_eq!(game.unit_by_number(3).strength, Strength::FULL);
        game.pass(1);
    }
    assert_eq!(game.unit_by_number(3).strength, Strength(9700));
}

#[test]
fn relief_resets_the_count() {
    let mut game = row("depot 0,0; hq 1,0; foot 12,0", "");
    game.pass(3);
    assert!(
        game.play("move 2 2,0; end; end").contains(&Event::Logistics(LogisticsEvent::Relieved { unit: UnitId(3) }))
    );
    game.play("move 2 1,0; end");
    assert_eq!((peril_of(&game, 3).since, peril_of(&game, 3).grace), (Turn(5), 3));
}

#[test]
fn attrition_starts_at_twelve_percent_and_rises_by_three() {
    let mut game = row("foot 9,0", "");
    game.pass(4);
    assert_eq!(peril_of(&game, 1).attrition, 12);
    game.pass(1);
    assert_eq!(peril_of(&game, 1).attrition, 15);
}

#[test]
fn the_chance_of_surrender_follows_quality_and_strength() {
    for (unit, percent) in [
        ("foot 9,0 strength = 5", 30),
        ("zealots 9,0 strength = 5", 18),
        ("paras 9,0 strength = 5", 18),
        ("foot 9,0 strength = 8", 0),
        ("foot 9,0 strength = 5, quality = 1", 45),
        ("diehards 9,0 strength = 1", 0),
    ] {
        let mut game = row(unit, "");
        game.pass(1);
        assert_eq!(peril_of(&game, 1).surrender[0], percent * 100, "{unit}");
    }
}

#[test]
fn quality_four_surrenders_outright_only_below_six_percent() {
    for (loss, chance) in [(4, 7400), (5, 10_000)] {
        let mut game = in_the_wastes("foot 9,0 strength = 1", loss);
        game.pass(4);
        assert_eq!(peril_of(&game, 1).surrender[1], chance);
    }
    let mut game = in_the_wastes("foot 9,0 strength = 1", 3);
    game.pass(4);
    game.sim.state.unit_index.update(UnitId(1), |unit| unit.strength = Strength(890));
    let dice = game.sim.dice.position();
    assert!(game.play("end").contains(&Event::Removed { unit: UnitId(1), fate: Fate::Surrendered }));
    assert_eq!(game.sim.dice.position(), dice, "at 5.9% nothing is left to chance");
}

#[test]
fn a_unit_that_never_surrenders_wastes_away() {
    let mut game = in_the_wastes("diehards 9,0 strength = 1", 3);
    game.pass(7);
    assert_eq!(game.unit_by_number(1).strength, Strength(100));
    assert!(game.play("end").contains(&Event::Removed { unit: UnitId(1), fate: Fate::Destroyed }));
}

#[test]
fn pockets_last_as_long_as_the_rules_say() {
    for (strength, median) in [(10, 29), (8, 17), (7, 9), (5, 5)] {
        let units: String = (0..301).map(|n| format!("foot {},{} strength = {strength};", n % 20, n / 20)).collect();
        let grid = format!("{}~~.\n", ".".repeat(20)).repeat(16);
        let mut game = field(&grid, &format!("{units} foe 22,0"), NO_UPKEEP);
        while game.state().losses.iter().filter(|loss| loss.side == AXIS).count() <= 150 {
            game.pass(1);
        }
        let turns = game.state().turn.0 - 2;
        assert!(turns.abs_diff(median) <= 1, "from strength {strength}: {turns} turns");
    }
}

#[test]
fn a_headquarters_saves_a_pocket_only_while_a_store_has_stock() {
    let mut game = row("depot 10,0 stock.supply = 20; hq 11,0; foot 14,0 ammo = 0; foe 9,0", NO_UPKEEP);
    game.pass(1);
    assert_eq!(game.account(3).isolated, None);
    game.pass(1);
    assert_eq!([1, 2, 3].map(|unit| game.account(unit).isolated), [Some(Turn(2)); 3]);
    let at = game.chain(3).broken.unwrap();
    assert_eq!((game.ammo(3), at.link, at.to), (20, LinkKind::Strategic, UnitId(1)));
    assert!(matches!(at.cause, BreakCause::Held(_) | BreakCause::Zone(_)));
}

#[test]
fn past_its_grace_a_unit_fights_two_grades_worse() {
    let mut game = row("foot 9,0; foe 10,0; supply_head 12,0 nation = 'france'", "");
    for term in [None, None, None, None, Some(-2)] {
        let forecast = Engagement::of(game.state(), game.unit_by_number(1), game.unit_by_number(2)).unwrap().ordinary;
        let of = |rating: &CombatRating| {
            rating.terms().iter().find(|term| term.0 == ModifierReason::Isolated).map(|term| term.1)
        };
        let attack = forecast.attack.as_ref().unwrap();
        let reply = forecast.reply.as_ref().unwrap();
        assert_eq!([&attack.attack, &reply.defence, &attack.defence, &reply.attack].map(of), [term, term, None, None]);
        game.pass(1);
    }
}

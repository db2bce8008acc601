use std::collections::BTreeMap;

use super::*;
use crate::game::rules::classic::combat::{AttackForecast, Engagement, ModifierReason};
use crate::game::rules::classic::movement::Reach;
use crate::game::rules::classic::spotting;
use crate::game::rules::navy::{FloodRisk, flooding, jobs};

fn range(game: &Game, ship: u32) -> u32 {
    let reach = Reach::of(game.state(), game.unit_by_number(ship));
    reach.destinations().iter().map(|to| to.distance(game.lies(ship))).max().unwrap()
}

#[test]
fn each_point_lost_draws_one_effect_and_three_knots_are_three_jobs() {
    let mut game = sea("escort 3,2; raider 9,6 strength = 3", &only("knot"));
    game.play("move 1 4,2; end");
    game.raid(2, 1);
    game.play("end");
    assert_eq!((game.effects(1), range(&game, 1)), (vec!["knot"; 3], 5));
    let work = jobs(game.state(), game.unit_by_number(1)).into_iter().map(|job| (job.effect.is_some(), job.def.points));
    assert!(work.eq([[(true, 2000); 3], [(false, 500); 3]].concat()));
}

#[test]
fn a_loss_by_any_other_rule_draws_effects_too() {
    let mut game = sea("foot 2,2; steamer 2,2", &only("knot"));
    game.play("transfer 1 2 2,2 13,2; end; end");
    for (toe, effects) in [(9500, 0), (8000, 2)] {
        game.sim.emit(Event::Reinforced { unit: UnitId(2), toe: Strength(toe), experience: Default::default() });
        game.play("end");
        assert_eq!((game.effects(2).len(), game.unit_by_number(1).strength), (effects, Strength(toe)));
    }
}

#[test]
fn effects_lower_attack_defence_initiative_and_spotting() {
    let fight = |damage: &str| {
        let game = sea(&format!("escort 5,2 damage = [{damage}]; escort 6,2 nation = 'france'"), "");
        let exchange = Engagement::of(game.state(), game.unit_by_number(1), game.unit_by_number(2)).unwrap().ordinary;
        let attack = exchange.attack.unwrap().attack;
        let reply = exchange.reply.unwrap().defence;
        assert_eq!(attack.terms().iter().any(|(reason, _)| *reason == ModifierReason::Damage), attack.total() < 9);
        let sees = spotting::range(game.state(), game.unit_by_number(1));
        (attack.total(), reply.total(), exchange.initiative.unwrap().attacker.total(), sees)
    };
    assert_eq!(fight(""), (9, 6, 5, 3));
    assert_eq!(fight("'gun_mount', 'gun_mount'"), (7, 6, 5, 3));
    assert_eq!(fight("'torpedo_mount'"), (7, 6, 5, 3));
    assert_eq!(fight("'damage_control'"), (9, 5, 5, 3));
    assert_eq!(fight("'fire_control'"), (9, 6, 3, 3));
    assert_eq!(fight("'searchlight'"), (9, 6, 5, 2));
}

#[test]
fn a_capital_ship_without_fire_control_loses_its_first_strike() {
    let game = sea("raider 5,2 nation = 'germany', damage = ['fire_control']; raider 8,2", "");
    let ratings = Engagement::of(game.state(), game.unit_by_number(1), game.unit_by_number(2))
        .unwrap()
        .ordinary
        .initiative
        .unwrap();
    assert_eq!((ratings.attacker.total(), ratings.defender.total()), (3, 5));
}

#[test]
fn flooding_slows_a_ship_and_sinks_it_at_the_fifth_hit() {
    let mut game = sea("foot 2,2; steamer 2,2; raider 9,6 strength = 4; raider 10,6 strength = 1", &only("flooding"));
    game.play("transfer 1 2 2,2 13,2; end");
    game.raid(3, 2);
    assert_eq!(
        (flooding(game.state(), game.unit_by_number(2)), range(&game, 2), game.unit_by_number(2).strength_points()),
        (80, 1, 6)
    );
    game.raid(4, 2);
    assert!(game.state().losses.iter().map(|loss| loss.unit.0).eq([2, 1]));
}

#[test]
fn passing_effects_act_in_the_ships_half_turn_and_are_then_trimmed() {
    let mut game = sea("escort 6,2 damage = ['knot']; raider 9,6 strength = 2", &only("fire"));
    game.play("end");
    game.raid(2, 1);
    game.play("end");
    assert_eq!(game.effects(1), ["knot", "fire", "fire"]);
    game.play("end");
    assert_eq!(game.effects(1), ["knot"]);
}

#[test]
fn effects_are_drawn_by_weight_from_those_that_a_ship_can_suffer() {
    let table = format!(
        "{}rules.damage.effects.smoke.weight = 3\n",
        only("fire").replace("smoke.weight = 0", "smoke.most = 99")
    );
    let scenario = scenario(
        "steamer 6,2; raider 9,6 strength = 8",
        &table.replace("gun_mount.weight = 0", "gun_mount.weight = 99"),
    );
    let mut counts: BTreeMap<String, u32> = BTreeMap::new();
    for seed in 0..100 {
        let mut game = Game::started(&scenario, seed);
        game.play("end; attack 2 6,2");
        for effect in game.effects(1) {
            *counts.entry(effect.into()).or_default() += 1;
        }
    }
    // Of 800 draws a quarter are fires, give or take four standard deviations of 12.
    assert!(counts.keys().eq(["fire", "smoke"]) && counts["fire"].abs_diff(200) < 49, "{counts:?}");

    let mut game = sea("steamer 6,2; raider 9,6 strength = 5", &only("shaft"));
    game.play("end; attack 2 6,2");
    assert_eq!(game.effects(1), ["shaft"; 2]);
}

#[test]
fn without_the_system_a_ship_loses_only_strength() {
    let mut game = sea("escort 6,2; raider 9,6 strength = 3", "systems = []");
    assert_eq!(naval(game.play("end; attack 2 6,2; end")).count(), 0);
    assert_eq!(game.refusal("repair 1 high"), Refusal::Navy(NavyRefusal::NoNavy));
}

#[test]
fn the_odds_count_the_chance_of_sinking_from_flooding() {
    // Two points fire, and each kills. Each point lost then draws flooding or a knot, evenly.
    let rules = only("knot").replace("flooding.weight = 0", "flooding.weight = 1");
    let destruction = |floods: usize| {
        let damage = vec!["'flooding'"; floods].join(", ");
        let mut game = sea(&format!("escort 5,2 strength = 6, damage = [{damage}]; raider 9,2 strength = 2"), &rules);
        game.play("end");
        let view = game.view(AXIS.enemy());
        let forecast = AttackForecast::of(view, game.unit_by_number(2), view.unit(UnitId(1)).unwrap()).unwrap();
        forecast.odds().defender_destroyed
    };
    // At 20% a draw, it sinks on the fifth.
    for (floods, expected) in [(2, 0.0), (3, 0.25), (4, 0.75)] {
        assert!((destruction(floods) - expected).abs() < 1e-9, "{floods}: {}", destruction(floods));
    }
}

#[test]
fn the_chance_of_sinking_follows_the_limit_on_an_effect() {
    // There is one searchlight to lose, so one of any two draws floods the ship.
    let rules = only("searchlight").replace("flooding.weight = 0", "flooding.weight = 1");
    let game = sea("escort 5,2 strength = 3, damage = ['flooding', 'flooding', 'flooding', 'flooding']", &rules);
    assert_eq!(FloodRisk::of(game.state(), game.unit_by_number(1)).by_points_lost(), [0.0, 0.5, 1.0]);
}

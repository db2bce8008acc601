//! Scarce munitions. Ten launchers carry four salvoes.

use super::*;

/// Fires on every turn that it can, and resupplies on the others.
fn salvoes_in_20_turns(toml: &str) -> (usize, Game) {
    let mut game = range().rockets("launcher = 10").with(toml).game();
    let mut salvoes = 0;
    for _ in 0..20 {
        if game.give(&"strike 1 9,0".parse().unwrap()).is_ok() {
            salvoes += 1;
        }
        game.play("end; end");
    }
    (salvoes, game)
}

#[test]
fn a_launcher_fires_what_it_carries_and_what_its_side_has_in_stock() {
    assert!(salvoes_in_20_turns("").0 > 10, "ordinary rounds never run out");
    assert_eq!(salvoes_in_20_turns("ammunition.missile.scarce = true").0, 4);
    let (salvoes, game) = salvoes_in_20_turns("ammunition.missile.scarce = true\nsides.axis.munitions.missile = 30");
    assert_eq!(salvoes, 7);
    assert_eq!(game.state().munitions_in_stock(Side::First, &"missile".parse().unwrap()), 0);
}

#[test]
fn the_enemy_does_not_know_the_stock() {
    let game = range()
        .rockets("launcher = 10")
        .with("ammunition.missile.scarce = true\nsides.axis.munitions.missile = 30")
        .game();
    let stocks = Side::BOTH.map(|side| game.view(side).munitions_in_stock(Side::First, &"missile".parse().unwrap()));
    assert_eq!(stocks, [30, 0]);
}

#[test]
fn an_upgrade_does_not_fill_a_scarce_magazine() {
    let toml = "ammunition.missile.scarce = true\nunit_types.better = { based_on = 'rockets', weapons.launcher = 20 }";
    let mut game = range().unit("germany rockets 0,1", "weapons.launcher = 10").with(toml).game();
    game.play("strike 1 9,0; end; end; upgrade 1 better");
    assert_eq!(game.state().arsenal(game.unit_by_number(1)).held(&"missile".parse().unwrap()), 30);
}

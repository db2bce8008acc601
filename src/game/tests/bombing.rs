use super::*;

#[test]
fn a_bombed_unit_loses_its_share_of_fuel_and_ammunition() {
    // The weight, plus 10 a star, in proportion to strength: 20%, 35% and 90%.
    for (weight, bomber, left) in
        [(20, "", (32, 16)), (40, "experience=300 strength=5", (26, 13)), (40, "experience=500", (4, 2))]
    {
        let types = format!("level_bomber.bombing = {weight}; tank = {{ ammo = 20, attack.air = 0 }}");
        let raid = field(".").with(BLANKS).types(&types).axis(&format!("level_bomber 0,0 {bomber}"));
        let mut game = raid.allies("tank 0,0").start();
        game.play("attack 1 0,0");
        assert_eq!(stocks(&game, 2), left);
    }
}

#[test]
fn only_a_level_bombers_suppression_lasts_the_half_turn() {
    for (bomber, answer) in [("level_bomber", 6), ("tactical_bomber", 10)] {
        let raid = field("...").with(STUNNING).types("tank = { attack.air = 0, initiative = 9 }");
        let mut game = raid.axis(&format!("{bomber} 1,0 strength=4; infantry 0,0")).allies("tank 1,0").start();
        assert_eq!(volleys(&fight(&mut game, "attack 1 1,0; attack 2 1,0"))[0], (VolleyRole::Reply, answer));
        assert_eq!(volleys(&fight(&mut game, "end; attack 3 0,0"))[0], (VolleyRole::Attack, 10));
    }
}

#[test]
fn a_city_or_airfield_is_wrecked_with_the_bombers_effect() {
    for terrain in ["C", "A"] {
        let game =
            field(terrain).places("0,0 nation='france'").axis("level_bomber 0,0 experience=200 strength=5").start();
        let wrecked = reseeded(&game, 1000).map(|mut game| {
            game.play("bomb 1");
            assert_eq!((stocks(&game, 1).1, game.unit_by_number(1).experience.0), (4, 200));
            game.state().owner(hex("0,0")).is_none()
        });
        assert_rate(wrecked, 0.2);
    }
}

#[test]
fn an_objective_is_never_wrecked_but_costs_its_owner_prestige_and_two_turns_of_purchases() {
    let town = field("C...").places("0,0 nation='france' objective=true").with("sides.allies.prestige = 250");
    let types = "level_bomber.bombing = 100; poilus = { based_on = 'infantry', nation = 'france' }";
    let mut game = town.types(types).axis("level_bomber 0,0").start();
    game.play("bomb 1");
    assert_eq!(game.refusal("bomb 1"), Refusal::AlreadyFired);
    assert_eq!((game.state().owner(hex("0,0")), prestige(&game, ALLIES)), (Some(ALLIES), 150));
    for orders in ["move 1 3,0; end", "end; end"] {
        game.play(orders);
        assert_eq!(game.refusal("buy poilus 0,0"), Refusal::Locked { place: "City".into(), opens: Turn(3) });
    }
    game.play("end; end; buy poilus 0,0; end; move 1 2,0; end; move 4 1,0; end; move 1 0,0; bomb 1");
    assert_eq!(prestige(&game, ALLIES), 0, "a purse is never overdrawn");
}

#[test]
fn only_an_armed_level_bomber_over_an_empty_enemy_place_bombs_it() {
    let towns =
        field("CCCC.").places("0,0 nation='france'; 1,0 nation='france'; 2,0 nation='france'; 3,0 nation='germany'");
    let wings = "tactical_bomber 0,0; level_bomber 1,0 ammo=0; level_bomber 2,0; level_bomber 3,0; level_bomber 4,0";
    let raid = towns.axis(wings).allies("infantry 2,0");
    let mut game = raid.clone().start();
    let refusals = [1, 2, 3, 4, 5].map(|unit| game.refusal(&format!("bomb {unit}")));
    use Refusal::*;
    assert_eq!(refusals, [NotABomber, NoAmmo, Garrisoned, NothingToBomb, NothingToBomb]);
    assert_eq!(raid.weather("rain", "dry").start().refusal("bomb 3"), Grounded);
}

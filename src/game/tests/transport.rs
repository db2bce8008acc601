use super::*;

const POOLS: &str = "[sides.axis]\nsea_transports = { type = 'sea_transport', count = 1 }\n\
                     air_transports = { type = 'air_transport', count = 1 }";
const PARATROOPS: &str = "paratroops = { based_on = 'infantry', traits = ['air_transport', 'paradrop'] }";

/// The free sea and air transports.
fn pools(game: &Game) -> (u16, u16) {
    (game.state().sides[AXIS].sea_transports, game.state().sides[AXIS].air_transports)
}

#[test]
fn a_unit_walks_for_nothing_and_mounts_only_when_it_must() {
    let game = field("..........").axis("infantry 0,0 transport='land_transport'").start();
    for (to, mounted, fuel) in [("3,0", false, 30), ("4,0", true, 26), ("8,0", true, 22)] {
        let mut game = game.clone();
        game.play(&format!("move 1 {to}; end"));
        assert_eq!((game.unit_by_number(1).mounted, stocks(&game, 1).0), (mounted, fuel));
        game.play("end");
        assert!(!game.unit_by_number(1).mounted);
    }
}

#[test]
fn a_mounted_unit_starts_no_attack_and_is_hit_as_its_transport() {
    let trucks = "land_transport = { target = 'hard', defence.ground = 1 }; tank.attack.hard = 9";
    let road = field("......").types(trucks).axis("infantry 0,0 transport='land_transport'");
    let mut game = road.allies("tank 5,0").start();
    game.play("move 1 4,0");
    assert_eq!(game.refusal("attack 1 5,0"), Refusal::Carried);
    assert_eq!(game.refusal("dismount 1"), Refusal::AlreadyMoved);
    game.play("end");
    let fire = forecast(&game, 2, 1).ordinary.attack.unwrap();
    assert_eq!((fire.attack.total(), fire.defence.total()), (9, 1));
}

#[test]
fn a_gun_can_dismount_fire_mount_and_move() {
    let mut game =
        field("........").axis("artillery 2,0 transport='land_transport'; tank 3,0").allies("tank 0,0").start();
    assert_eq!(game.refusal("dismount 1"), Refusal::NoChange);
    assert_eq!(game.refusal("mount 2"), Refusal::NoTransport);
    game.play("mount 1; dismount 1; attack 1 0,0; mount 1; move 1 7,0");
}

#[test]
fn a_sea_crossing_borrows_a_ship_and_takes_the_trucks_along() {
    let strait = field("P~~~C.").with(POOLS).places("0,0 nation='germany'; 4,0 nation='france'");
    let mut game = strait.axis("infantry 0,0 transport='land_transport' ammo=1 strength=5").allies("tank 5,0").start();
    assert_eq!(game.refusal("land 1 0,0"), Refusal::NotEmbarked);
    game.play("embark 1");
    for order in ["embark 1", "mount 1", "resupply 1", "replace 1", "upgrade 1 infantry"] {
        assert_eq!(game.refusal(order), Refusal::Carried, "{order}");
    }
    game.play("move 1 3,0");
    assert_eq!(game.refusal("land 1 4,0"), Refusal::AlreadyMoved);
    game.play("end; end");
    assert_eq!((pools(&game), stocks(&game, 1)), ((0, 1), (30, 1)));
    assert_eq!(game.refusal("land 1 5,0"), Refusal::NotAdjacent(hex("5,0")));
    assert_eq!(game.refusal("land 1 2,0"), Refusal::Impassable { hex: hex("2,0"), terrain: "ocean".into() });

    game.play("land 1 4,0");
    assert_eq!((pools(&game), game.state().owner(hex("4,0"))), ((1, 1), Some(AXIS)));
    assert!(game.unit_by_number(1).transport.is_some() && game.unit_by_number(1).moved);
    assert_eq!(game.refusal("attack 1 5,0"), Refusal::AlreadyFired);
}

#[test]
fn boarding_needs_a_friendly_harbour_the_right_type_a_fresh_unit_and_a_free_ship() {
    let owners =
        "0,0 nation='germany'; 2,0 nation='germany'; 4,0 nation='germany'; 5,0 nation='germany'; 7,0 nation='france'";
    let units = "infantry 0,0; infantry 1,0; infantry 2,0; tank 4,0; infantry 6,0; infantry 7,0";
    let mut game = field("C.C~PH.P").with(POOLS).places(owners).axis(units).start();
    for unit in [1, 2, 6] {
        assert_eq!(game.refusal(&format!("embark {unit}")), Refusal::NowhereToEmbark);
    }
    assert_eq!(game.refusal("embark 4"), Refusal::NotTransportable("sea"));
    game.play("move 5 5,0; embark 3");
    assert_eq!(game.refusal("embark 5"), Refusal::AlreadyActed);
    game.play("end; end");
    assert_eq!(game.refusal("embark 5"), Refusal::PoolEmpty("sea"));
}

#[test]
fn ships_at_sea_from_the_start_join_the_pool_unless_sunk() {
    let convoy = "infantry 1,0 embarked='sea_transport'; infantry 2,0 embarked='sea_transport'";
    let mut game = field(".~~~~").with(POOLS).with(LETHAL).axis(convoy).allies("capital_ship 4,0").start();
    assert_eq!(pools(&game), (1, 1));
    game.play("land 1 0,0; end; attack 3 2,0");
    assert_eq!((pools(&game), fate(&game, 2)), ((2, 1), Some(Fate::Destroyed)));
}

#[test]
fn an_airlift_runs_between_airfields_and_leaves_the_unit_fresh() {
    let route = field("A~~~.A..").with(POOLS).with(BLANKS).places("0,0 nation='germany'");
    let mut game = route.axis("infantry 0,0").allies("tank 7,0").start();
    game.play("embark 1; move 1 4,0; end; end");
    assert_eq!(pools(&game), (1, 0));
    assert_eq!([game.refusal("land 1 4,0"), game.refusal("land 1 5,0")], [Refusal::NoAirfield, Refusal::NoAirfield]);
    assert_eq!(game.refusal("jump 1 4,0"), Refusal::NoParachutes);
    game.play("move 1 5,0; end; end; land 1 5,0; move 1 6,0; attack 1 7,0");
    assert_eq!(pools(&game), (1, 1));
}

#[test]
fn air_boarding_needs_a_light_unit_and_free_airspace() {
    let airfields = field("AAA").with(POOLS).places("0,0 nation='germany'; 1,0 nation='germany'; 2,0 nation='germany'");
    let mut game =
        airfields.axis("infantry 0,0 transport='land_transport'; tank 1,0; infantry 2,0; fighter 2,0").start();
    assert_eq!(game.refusal("embark 1"), Refusal::TooHeavyToFly);
    assert_eq!(game.refusal("embark 2"), Refusal::NotTransportable("air"));
    assert_eq!(game.refusal("embark 3"), Refusal::Occupied(hex("2,0")));
}

#[test]
fn seven_jumps_in_ten_drift_to_a_free_neighbour_and_none_costs_a_man() {
    let zone = field("~~~/.../.~.").types(PARATROOPS).axis("paratroops 1,0 embarked='air_transport'; tank 0,1");
    let mut game = zone.clone().allies("tank 0,2").start();
    assert_eq!(game.refusal("jump 1 0,1"), Refusal::Occupied(hex("0,1")));
    assert_eq!(game.refusal("jump 1 2,2"), Refusal::NotAdjacent(hex("2,2")));
    assert_eq!(zone.weather("snow", "dry").start().refusal("jump 1 1,1"), Refusal::Grounded);

    let jump = |mut game: Game| {
        game.play("jump 1 1,1");
        let unit = game.unit_by_number(1);
        assert_eq!((unit.strength_points(), unit.moved, unit.fired, pools(&game)), (10, true, true, (0, 1)));
        place_of(&game, 1)
    };
    let landings: Vec<String> = reseeded(&game, 1000).map(jump).collect();
    for (hex, chance) in [("1,1", 0.3), ("2,1", 0.35), ("2,2", 0.35)] {
        assert_rate(landings.iter().map(|landing| landing == hex), chance);
    }
}

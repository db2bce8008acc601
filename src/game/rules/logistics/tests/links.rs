use super::*;
use crate::game::Refusal;
use crate::game::rules::logistics::{
    BreakCause, LineBreak, LinkKind, LogisticsEvent, Obstacle, SupplyBand, SupplySource, isolated_at_start, preview,
};

#[test]
fn bands_deliver_all_three_quarters_half_and_nothing() {
    for (column, ammo) in [(4, 12), (5, 9), (7, 9), (8, 6), (11, 6), (12, 0)] {
        let mut game = row(&format!("depot 0,0; hq 1,0; foot {column},0 ammo = 0"), "");
        game.play("end");
        assert_eq!(game.ammo(3), ammo, "on column {column}");
    }
}

#[test]
fn the_link_to_the_depot_caps_what_a_headquarters_sends() {
    for (column, due) in [(3, 1200), (4, 792), (6, 792), (7, 396), (10, 396), (11, 0)] {
        let game = row(&format!("depot 0,0; hq {column},0; foot {},0 ammo = 0", column + 1), "");
        assert_eq!(game.chain(3).due, supply(due), "on column {column}");
    }
}

#[test]
fn the_depot_and_the_dump_are_linked_separately() {
    let game = row("dump 0,0; depot 6,0; hq 8,0; tank 9,0 ammo = 0, fuel = 0", "");
    assert_eq!(game.chain(4).due, Goods { supply: 200, fuel: 660, replacements: 0 });

    let chain = row("dump 0,0; depot 9,0; hq 11,0; tank 12,0 ammo = 0, fuel = 0", "").chain(4);
    let at =
        LineBreak { link: LinkKind::Operational, from: Some(UnitId(1)), to: UnitId(3), cause: BreakCause::OutOfRange };
    assert_eq!((chain.due, chain.dump, chain.cut_off), (supply(200), Err(Some(at)), false));
}

#[test]
fn mud_shortens_the_bands_and_a_railway_keeps_them() {
    let units = "depot 0,0; hq 1,0; foot 4,0 ammo = 0";
    let mud = "weather.fixed = [{ sky = 'rain', ground = 'muddy' }]";
    assert_eq!(row(units, mud).chain(3).due, supply(900));
    let by_rail = format!("{mud}\nmap.railways = ['0,0 9,0']\nsides.axis.trains.count = 1");
    assert_eq!(row(units, &by_rail).chain(3).due, supply(1200));
}

#[test]
fn a_store_gains_its_rate_from_an_edge_beach_or_port_up_to_its_maximum() {
    let depot = "depot 20,0 stock.supply = 0, rate.supply = 30, maximum.supply = 70";
    let stocks = |mut game: Game| {
        [(); 3].map(|()| {
            let stock = game.account(1).stock.supply / 100;
            game.pass(1);
            stock
        })
    };
    assert_eq!(stocks(row(depot, "")), [30, 60, 70]);
    assert_eq!(stocks(row(depot, "sides.axis.edges = []\nsides.axis.beaches = ['30,0']")), [30, 60, 70]);
    assert_eq!(stocks(row(depot, "sides.axis.edges = ['east']")), [0, 0, 0]);
    for (nation, gained) in [("germany", [30, 60, 70]), ("france", [0, 0, 0])] {
        let port = format!("places = [{{ hex = '2,0', nation = '{nation}' }}]");
        let game = field(&format!(".~P{}~.", ".".repeat(20)), &format!("{depot}; foe 24,0"), &port);
        assert_eq!(stocks(game), gained);
    }
}

#[test]
fn a_supply_head_refills_without_a_path_unless_it_rains() {
    let more =
        "sides.axis.edges = ['east']\nweather.fixed = [{ sky = 'rain' }, { sky = 'snow' }, { sky = 'overcast' }]";
    let mut game = row("head 9,0 stock.fuel = 1", more);
    game.pass(1);
    assert_eq!(game.account(1).stock, Goods { fuel: 100, ..Goods::default() });
    game.pass(1);
    assert_eq!(game.account(1).stock, Goods { supply: 3000, fuel: 9000, replacements: 300 });
    assert_eq!(game.chain(1).dump.unwrap().source, Ok(SupplySource::Weather));
}

#[test]
fn a_unit_without_a_headquarters_fetches_half_from_three_hexes() {
    for (column, stock, ammo, isolated) in [(3, 50, 6, false), (4, 50, 0, true), (3, 0, 0, true)] {
        let units = format!("depot 0,0 stock.supply = {stock}, rate = {{}}; foot {column},0 ammo = 0");
        let mut game = row(&units, "sides.axis.trucks.count = 0");
        game.play("end");
        assert_eq!((game.ammo(2), game.account(2).isolated.is_some()), (ammo, isolated));
    }
}

#[test]
fn a_unit_uses_the_nearest_headquarters_until_it_is_given_one() {
    let units = "depot 0,0; hq 1,0 tag = 'rear'; hq 3,0; foot 6,0 ammo = 0";
    let sender = |game: &Game| game.state().allotment(game.unit_by_number(4)).unwrap().via.unwrap().0;
    assert_eq!(sender(&row(&format!("{units}, headquarters = 'rear'"), "")), 2);

    let mut game = row(units, "");
    assert_eq!(sender(&game), 3);
    assert_eq!(game.refusal("attach 4 1"), Refusal::NotHeadquarters(UnitId(1)));
    assert_eq!(game.refusal("attach 4 5"), Refusal::NoSuchUnit(UnitId(5)));
    game.play("attach 4 2; end; end");
    assert_eq!((sender(&game), game.chain(4).due), (2, supply(900)));
    game.play("disband 2");
    assert_eq!(game.chain(4).line.unwrap().tactical().unwrap().headquarters, UnitId(3));
}

#[test]
fn a_convoy_follows_its_waypoints_and_keeps_its_path() {
    let mut game =
        field(&plain(20, 6), "depot 0,0; hq 2,0; foot 2,3 ammo = 0; foe 19,0", "rules.logistics.most_asked = 10");
    let again = game.pass(1);
    assert!(!again.iter().any(|event| matches!(event, Event::Logistics(LogisticsEvent::Dispatched { .. }))));
    assert_eq!(game.refusal("convoy 3 12,0"), Refusal::NoConvoyRoute);
    game.play("convoy 3 4,1; end; end");
    let way = game.chain(3).line.unwrap().tactical().unwrap().clone();
    assert!(game.account(3).convoy.as_ref().unwrap().path.contains(&hex("4,1")));
    assert_eq!((way.points, way.band), (5, SupplyBand::Normal));
    game.play("convoy 3; end; end");
    assert_eq!(game.account(3).convoy.as_ref().unwrap().path.len(), 4);
}

#[test]
fn an_unseen_enemy_stops_a_convoy_which_is_then_routed_round_him() {
    // The enemy appears on the northern way, which is the shorter, out of anyone's sight.
    let grid = "..........\n..EEEEEE..\n..........";
    let units =
        "depot 0,0; hq 1,0 bands = { close = 20, normal = 20, extended = 20 }; foot 8,0 ammo = 0; foe 5,0 arrives = 1";
    let mut game = field(grid, units, "rules.logistics.most_asked = 10");
    game.pass(1);
    let ammo = game.ammo(3);
    let stock = SupplyNetwork::of(game.state(), AXIS).held(game.unit_by_number(1));
    assert_eq!((game.state().holder(hex("4,0")), game.view(AXIS).holder(hex("4,0"))), (Some(ALLIES), Some(AXIS)));
    assert_eq!(game.chain(3).due, supply(240));

    let seen = game.give(&"end".parse().unwrap()).unwrap().seen;
    let report =
        Event::Logistics(LogisticsEvent::Stopped { unit: UnitId(3), hex: hex("4,0"), obstacle: Obstacle::Held });
    assert!(seen[AXIS].contains(&report) && !seen[ALLIES].contains(&report));
    assert_eq!((game.ammo(3), game.account(1).stock, game.account(3).isolated), (ammo, stock, None));
    assert_eq!(game.view(AXIS).holder(hex("4,0")), Some(ALLIES));

    game.play("end; end");
    assert!(game.account(3).convoy.as_ref().unwrap().path.contains(&hex("5,2")));
    assert_eq!(game.ammo(3), ammo + 2);
}

#[test]
fn a_zone_of_control_closes_a_hex_unless_a_friend_stands_on_it() {
    // The enemy on 4,1 adjoins 3,0, 4,0 and 5,0.
    let grid = "........\nEEEE.EEE";
    let units = "depot 0,0; hq 1,0; foot 6,0; foe 4,1; foot 3,0; foot 4,0";
    let cause = field(grid, units, "").chain(3).broken.map(|at| at.cause.hex());
    assert_eq!(cause, Some(Some(hex("5,0"))));
    assert_eq!(field(grid, &format!("{units}; foot 5,0"), "").chain(3).broken, None);
}

#[test]
fn the_start_of_a_turn_reports_what_was_cut() {
    let mut game = row("depot 0,0; hq 1,0; foot 5,0; foot 8,0; foe 6,0 arrives = 1", "");
    game.play("end");
    let at = LineBreak {
        link: LinkKind::Tactical,
        from: Some(UnitId(2)),
        to: UnitId(4),
        cause: BreakCause::Held(hex("6,0")),
    };
    let cut = Event::Logistics(LogisticsEvent::Cut { unit: UnitId(4), at });
    assert!(game.play("end").contains(&cut));
    assert!(!game.pass(1).contains(&cut));
    assert_eq!(at.to_string(), "the path from headquarters 2 to unit 4 is cut at 6,0, which the enemy holds");
}

#[test]
fn a_preview_shows_the_new_bands_and_who_would_drop_out() {
    let game = row("depot 5,0; hq 8,0; foot 0,0; foot 20,0; foot 3,0", "");
    let moved = preview(game.view(AXIS), game.unit_by_number(2), hex("14,0"));
    let bands = ["17,0", "20,0", "24,0", "25,0"].map(|text| moved.bands.get(&hex(text)).copied());
    assert_eq!(bands, [Some(SupplyBand::Close), Some(SupplyBand::Normal), Some(SupplyBand::Extended), None]);
    assert_eq!((moved.dropped, moved.joined), (vec![UnitId(3), UnitId(5)], vec![UnitId(4)]));
    assert_eq!(moved.cut_off, [UnitId(3)]);
}

#[test]
fn units_that_start_isolated_can_be_listed() {
    let found = isolated_at_start(&scenario(&plain(30, 1), "depot 0,0; hq 1,0; foot 11,0; foot 12,0; foe 29,0", ""));
    let found: Vec<_> = found.into_iter().map(|(unit, at)| (unit.0, at.cause)).collect();
    assert_eq!(found, [(4, BreakCause::OutOfRange), (5, BreakCause::Missing)]);
}

#[test]
fn a_place_held_in_supply_needs_an_open_path_or_a_garrison_that_is_still_fed() {
    let terms = "places = [{ hex = '9,0', nation = 'germany' }]\n\
                 victory = [{ side = 'axis', by_turn = 5, hold = ['9,0'], in_supply = true }]";
    for (units, won) in
        [("foot 10,0", true), ("foot 10,0; foe 4,0", false), ("head 8,0; foe 4,0", true), ("foot 9,0; foe 4,0", true)]
    {
        let mut game = row(units, terms);
        game.play("end");
        assert_eq!(game.state().is_over(), won, "{units}");
    }
}

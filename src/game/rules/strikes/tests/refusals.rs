//! Orders that are refused, and events that cannot have happened.

use super::*;
use crate::game::{ApplyError, Order};

#[test]
fn a_unit_needs_supply_fuel_and_its_attack() {
    let refusal = |unit| range().unit(unit, "weapons.launcher = 4").game().refusal("strike 1 9,0");
    assert_eq!(refusal("germany rockets 1,0 ammo = 0"), Refusal::NoAmmo);
    assert_eq!(refusal("germany rockets 1,0 fuel = 0"), Refusal::NoFuel);
    assert_eq!(refusal("germany rockets 1,2 embarked = 'troopship'"), Refusal::Carried);
    let mut game = range().unit("germany wing 1,0 fuel = 8", "weapons.bomber = 4").game();
    assert_eq!(game.refusal("strike 1 9,0"), StrikesRefusal::ShortOfFuel { needs: 8, fuel: 8 }.into());

    let mut game = range().rockets("launcher = 4").game();
    game.play("move 1 2,0");
    assert_eq!(game.refusal("strike 1 9,0"), Refusal::MovedFirst);
    let mut game = range().rockets("launcher = 4").with("systems = ['strikes', 'logistics']").game();
    game.play("end; end");
    assert_eq!(game.refusal("strike 1 9,0"), Refusal::Isolated);
}

#[test]
fn a_strike_needs_a_target_and_a_weapon_for_it() {
    let refusal = |more, order| range().rockets("launcher = 4").with(more).game().refusal(order);
    assert_eq!(refusal("systems = []", "strike 1 9,0"), StrikesRefusal::NoStrikes.into());
    assert_eq!(refusal("", "strike 1 0,1"), StrikesRefusal::NothingThere(hex("0,1")).into());
    assert_eq!(refusal("", "strike 1 99,1"), Refusal::NoSuchHex(hex("99,1")));
    assert_eq!(refusal("", "strike 1 1"), StrikesRefusal::NotSpotted(UnitId(1)).into());
    assert_eq!(refusal("", "strike 1 2"), StrikesRefusal::Harmless("launchers".into()).into());
    assert_eq!(refusal("", "strike 1 9,0 sure"), StrikesRefusal::NoSuchWeapon(id("sure")).into());
    assert_eq!(refusal("weapons.launcher.range = 7", "strike 1 9,0"), Refusal::OutOfRange { distance: 8, reach: 7 });
    assert_eq!(refusal("unit_types.t1.weapons.launcher = 0", "strike 1 9,0"), StrikesRefusal::Unarmed.into());
    let empty = "unit_types.t1.magazines.missile = 0";
    assert_eq!(refusal(empty, "strike 1 9,0"), StrikesRefusal::NoRounds("missiles".into()).into());
    let mut game = range().rockets("launcher = 4").city("damage = 100").game();
    assert_eq!(game.refusal("strike 1 9,0"), StrikesRefusal::Wrecked("Lille".into()).into());
    let mut game = range().bombers(4).with("weather.fixed = [{ sky = 'snow' }]").game();
    assert_eq!(game.refusal("strike 1 9,0"), StrikesRefusal::BadWeather("bombers".into()).into());
}

#[test]
fn orders_print_as_they_are_written_and_say_what_is_wrong() {
    for text in ["strike 1 9,0", "strike 1 7 sure launcher", "garrison 0,1 flak 3", "restock 0,1"] {
        assert_eq!(text.parse::<Order>().unwrap().to_string(), text);
    }
    for (text, fault) in [
        ("strike 1", "the target is missing"),
        ("garrison 0,1 flak 0", "not a number of weapons"),
        ("garrison 0,1", "weapon is missing"),
    ] {
        assert!(text.parse::<Order>().unwrap_err().contains(fault), "{text}");
    }
}

#[test]
fn an_edited_report_is_an_error_and_no_panic() {
    let fresh = range().bombers(40).city("garrison.flak = 3").game();
    let entry = fresh.clone().give(&"strike 1 9,0".parse().unwrap()).unwrap().entry;
    let replay = |edit: fn(&mut Strike)| -> Result<_, ApplyError> {
        let mut entry = entry.clone();
        for event in &mut entry.events {
            if let Event::Strikes(StrikesEvent::Struck(strike)) = event {
                edit(strike);
            }
        }
        fresh.clone().replay(&entry)
    };
    assert!(replay(|_| {}).is_ok());
    let edits: [fn(&mut Strike); 11] = [
        |strike| strike.forces.clear(),
        |strike| strike.rounds.clear(),
        |strike| strike.hex = hex("5,0"),
        |strike| strike.damage = 200,
        |strike| strike.forces[0].unit = Some(UnitId(77)),
        |strike| strike.forces[0].unit = None,
        |strike| strike.forces[0].nation = id("france"),
        |strike| strike.forces[0].weapons[0].lost = 41,
        |strike| strike.forces[0].weapons[0].weapon = id("laser"),
        |strike| strike.forces[1].weapons[0].spent = u32::MAX,
        |strike| strike.forces[1].place = Some(hex("0,0")),
    ];
    for (index, edit) in edits.into_iter().enumerate() {
        assert!(replay(edit).is_err(), "edit {index} was accepted");
    }
}

//! The text of orders, the checks common to all, and undo.

use super::*;
use crate::game::rules::logistics::LogisticsOrder;

#[test]
fn every_form_of_order_prints_as_it_parses() {
    for (form, _) in Order::SYNTAX.iter().chain(LogisticsOrder::SYNTAX).chain(&[("end", "")]) {
        let full = form.replace(['[', ']'], "");
        for form in [form.split(" [").next().unwrap(), &full] {
            let text =
                form.replace("UNIT", "12").replace("HEX", "7,3").replace("TYPE", "tank").replace("TRANSPORT", "truck");
            let text = text
                .replace("AIRCRAFT", "2")
                .replace("HQ", "3")
                .replace("NUMBER", "2")
                .replace("LEVEL", "low")
                .replace("KIND", "elite")
                .replace("...", " 8,4");
            assert_eq!(text.parse::<Order>().unwrap().to_string(), text);
        }
    }
    assert_eq!("  Attack #12  7 , 3 AIR ".parse(), Ok(Order::Attack { unit: UnitId(12), hex: hex("7,3"), air: true }));
    assert_eq!("start".parse::<Order>().unwrap().to_string(), "start");
}

#[test]
fn a_faulty_order_names_the_fault_and_the_form() {
    for (text, parts) in [
        ("", &["empty"][..]),
        ("atack 1 2,2", &["\"atack\"", "`attack`"]),
        ("zzzzzz", &["move, attack"]),
        ("move", &["number is missing", "`move UNIT HEX`"]),
        ("move 1", &["hex is missing"]),
        ("move -1 2,2", &["\"-1\""]),
        ("move 99999999999 2,2", &["\"99999999999\""]),
        ("move 1 2;2", &["not a hex"]),
        ("upgrade 1", &["type is missing"]),
        ("replace 1 best", &["\"best\"", "[elite]"]),
        ("end \u{1b}[2J", &["does not belong"]),
        ("buy \u{1b}[2J 1,1", &["`buy TYPE"]),
    ] {
        let error = text.parse::<Order>().unwrap_err();
        assert!(
            parts.iter().all(|part| error.contains(part)) && !error.contains(char::is_control),
            "{text}: {error:?}"
        );
    }
}

#[test]
fn an_order_needs_a_battle_the_turn_an_own_unit_and_a_real_hex() {
    let scenario = field("........").axis("tank 0,0").allies("tank 2,0; tank 7,0").scenario();
    let mut game = Game::new(scenario, Vec::new(), 1);
    assert_eq!(game.refusal("end"), Refusal::NotStarted);
    game.play("start");
    assert_eq!(game.refusal("start"), Refusal::AlreadyStarted);
    assert_eq!(game.view(ALLIES).check(&Order::End), Err(Refusal::NotYourTurn));
    for unit in [0, 2, 3, 4] {
        assert_eq!(game.refusal(&format!("move {unit} 1,0")), Refusal::NoSuchUnit(UnitId(unit)));
    }
    for verb in ["move 1", "attack 1", "goto 1", "deploy 1", "land 1", "jump 1", "buy tank"] {
        assert_eq!(game.refusal(&format!("{verb} 9999,0")), Refusal::NoSuchHex(hex("9999,0")));
    }
}

#[test]
fn an_order_can_be_undone_only_if_it_taught_nothing() {
    let field = field("C..........").places("0,0 nation='germany'; 2,0 nation='france' objective=true");
    let army = "tank 5,0 fuel=9 strength=5; level_bomber 2,0; artillery 1,0";
    let game = field.with("sides.axis.prestige = 500").axis(army).allies("tank 3,0").start();
    for (order, undoable) in [
        ("move 1 4,0", true),
        ("move 3 2,0", true),
        ("resupply 1", true),
        ("replace 1", true),
        ("buy tank 0,0", true),
        ("disband 1", true),
        ("sleep 1", true),
        ("move 1 6,0", false),
        ("attack 3 3,0", false),
        ("bomb 2", false),
        ("end", false),
    ] {
        assert_eq!(game.clone().give(&order.parse().unwrap()).unwrap().can_undo, undoable, "{order}");
    }
}

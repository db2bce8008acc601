//! Reorganising, and the text of orders.

use super::*;
use crate::content::CommanderId;
use crate::game::Order;
use crate::game::rules::command::{CommandOrder, CommandPost};

const TREE: &str = "
commanders.chief = { name = 'Chief', ability = 'gifted' }
commanders.spare = { name = 'Spare', ability = 'outstanding', nation = 'germany' }
commanders.enemy = { name = 'Enemy' }
formations.top = { name = 'Top', commander = 'chief' }
formations.low = { name = 'Low', parent = 'top' }
formations.theirs = { name = 'Theirs', commander = 'enemy' }
";

fn army(more: &str) -> Game {
    let units =
        "foot 0,0 formation='low'; foot 1,0 formation='top'; foot 2,0 formation='top'; foe 4,0 formation='theirs'";
    row(units, &format!("{more}\n{TREE}"))
}

fn formations(game: &Game) -> [u32; 3] {
    [1, 2, 3].map(|unit| game.unit_by_number(unit).formation.map_or(0, |id| id.0))
}

#[test]
fn changes_build_on_each_other_take_effect_next_turn_and_tire_those_moved() {
    let mut game = army("");
    game.play("form 2 c2; assign 1 f4; dissolve f2; rename f4 left wing; end");
    assert_eq!(formations(&game), [2, 1, 1]);
    game.play("end");
    assert_eq!(formations(&game), [4, 4, 1]);
    let wing = game.state().formation(FormationId(4)).unwrap();
    assert_eq!(
        (&*wing.name, wing.parent, wing.post),
        ("Left Wing", Some(FormationId(1)), CommandPost::Held(CommanderId(2)))
    );
    assert_eq!([1, 2, 3].map(|unit| game.state().unit_condition(UnitId(unit)).fatigue.0), [1000, 1000, 0]);
    // The enemy knows only the order of battle that the scenario gave.
    assert!(
        game.view(ALLIES).formation(FormationId(4)).is_none() && game.view(ALLIES).formation(FormationId(2)).is_some()
    );
}

#[test]
fn a_commander_leaves_his_old_post_vacant_and_changes_can_be_countermanded() {
    let mut game = army("");
    game.play("assign 1 none; countermand; appoint f2 c1; end; end");
    let posts = [1, 2].map(|id| game.state().formation(FormationId(id)).unwrap().post);
    assert_eq!((posts, formations(&game)), ([CommandPost::Vacant, CommandPost::Held(CommanderId(1))], [2, 1, 1]));
}

#[test]
fn a_change_goes_ahead_without_a_unit_that_was_lost() {
    let mut game = army("");
    game.play("assign 2 3 f2; disband 2; end; end");
    assert_eq!(game.unit_by_number(3).formation, Some(FormationId(2)));
}

#[test]
fn unsound_changes_are_refused() {
    let mut game = army("nations.germany.command_depth = 2");
    let too_deep = CommandRefusal::TooDeep { nation: "Germany".into(), limit: 2 };
    for (order, refusal) in [
        ("assign f1 f2", CommandRefusal::UnderItself),
        ("form 1", too_deep.clone()),
        ("form f2", too_deep),
        ("assign 1 f3", CommandRefusal::NoSuchFormation(FormationId(3))),
        ("appoint f1 c3", CommandRefusal::NoSuchCommander(CommanderId(3))),
        ("assign 1 f2", CommandRefusal::NoChange),
        ("countermand", CommandRefusal::NoChange),
    ] {
        assert_eq!(game.refusal(order), refused(refusal), "{order}");
    }
    game.play("dissolve f2");
    assert_eq!(game.refusal("assign 2 f2"), refused(CommandRefusal::NoSuchFormation(FormationId(2))));
}

#[test]
fn a_bought_unit_joins_the_nearest_headquarters_or_any_formation_at_once() {
    let more = format!("places = [{{ hex = '0,0', nation = 'germany' }}]\nsides.axis.prestige = 500\n{TREE}");
    let units = "foot 1,0 formation='top'; hq 3,0 formation='low'; hq 5,0 formation='top'; foe 9,0 formation='theirs'";
    let mut game = field("C.........", units, &more);
    game.play("buy foot 0,0");
    assert_eq!(game.unit_by_number(5).formation, Some(FormationId(2)));
    game.play("assign 5 f1");
    assert_eq!(game.unit_by_number(5).formation, Some(FormationId(1)));
    game.play("end; end; assign 5 f2");
    assert_eq!(
        (game.unit_by_number(5).formation, game.state().unit_condition(UnitId(5))),
        (Some(FormationId(1)), UnitCondition::default())
    );
}

#[test]
fn every_order_prints_as_it_parses() {
    let orders = "assault 1 f2 3,4; commit 1 3,4; withdraw 3,4; withdraw f1 2 3,4; march f1 3,4; aid 1 2 off; aid f1 on; \
                  form 1 f2; form 1 c2; assign 1 f2 f3; assign 1 none; dissolve f1; appoint f1 c2; appoint f1 none; \
                  rename f1 XIV Corps; countermand; defend 1 f2 hold";
    for text in orders.split("; ") {
        assert_eq!(text.parse::<Order>().unwrap().to_string(), text);
    }
    assert!(CommandOrder::SYNTAX.iter().all(|(form, _)| orders.contains(form.split(' ').next().unwrap())));
    for (text, fault) in [
        ("assault 3,4", "formations are missing"),
        ("assault", "hex is missing"),
        ("march x 3,4", "\"x\""),
        ("aid 1", "on or off"),
        ("defend 1", "hold, delay, reserve or normal"),
        ("assign 1 2", "not a formation"),
        ("appoint f1", "commander is missing"),
        ("rename f1 \u{1b}[2J", "a name is"),
        ("rename f1", "a name is"),
        ("dissolve f1 f2", "does not belong"),
    ] {
        assert!(text.parse::<Order>().unwrap_err().contains(fault), "{text}");
    }
}

#[test]
fn faults_in_an_order_of_battle_are_reported_on_their_lines() {
    let sound = "name = 'T'\ndate = 1940-06-01\nturns = 9\nsystems = ['command']\nmap.grid = '....'\n\
                 sides = { a = { name = 'A', nations = ['germany'] }, b = { name = 'B', nations = ['france'] } }\n\
                 units = [{ type = 'german_infantry', hex = '0,0', formation = 'low' },\n\
                 { type = 'french_infantry', hex = '3,0', formation = 'far' }]\n\
                 nations.germany.command_depth = 2\n\
                 commanders.one = { name = 'One' }\n\
                 formations.top = { name = 'Top', commander = 'one' }\n\
                 formations.low = { name = 'Low', parent = 'top' }\n\
                 formations.far = { name = 'Far' }\n";
    let load = |text: String| {
        crate::content::Library::builtin()
            .scenario_from("t".parse().unwrap(), &crate::content::SourceFile::new("t.toml", text))
    };
    assert!(load(sound.into()).is_ok());
    for (right, wrong, line, message) in [
        ("commander = 'one'", "commander = 'won'", 11, "no commander `won`"),
        ("'Low',", "'Low', commander = 'one',", 12, "already commands `top`"),
        ("depth = 2", "depth = 1", 12, "2 layers deep"),
        ("formation = 'far'", "formation = 'low'", 8, "belongs to the other side"),
        ("'Far'", "'Far', parent = 'top'", 13, "are enemies"),
        ("'One'", "'One', nation = 'france'", 11, "serves the other side"),
    ] {
        let report = load(sound.replace(right, wrong)).unwrap_err().to_string();
        assert!(report.contains(message) && report.contains(&format!("t.toml:{line}")), "{report}");
    }
}

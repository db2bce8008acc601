//! These use only what the crate exports.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Bot, Computer, Game, Hex, Order, Phase, Side, UnitId, View};

/// A tank (1) stands next to infantry (2). The infantry at 11,0 (3) is out of its sight.
const DUEL: &str = r#"
name = "Duel"
date = "1940-06-01"
turns = 2
map.grid = "C...........\n............"
sides.axis = { name = "Axis", nations = ["germany"], prestige = 30 }
sides.allies = { name = "Allies", nations = ["france"], prestige = 77 }
places = [{ hex = "0,0", name = "Prize", nation = "france", objective = true }]
victory = [{ side = "axis", all_objectives = true, by_turn = 1, grade = "major" }, { side = "allies" }]
unit_types.panzer_4d = { movement = 1, spotting = 2 }
units = [
  { type = "panzer_4d", hex = "1,0", name = "Hammer" },
  { type = "french_infantry", hex = "2,0", strength = 6, ammo = 1 },
  { type = "french_infantry", hex = "11,0" },
]
"#;
const TANK: UnitId = UnitId(1);

fn start(text: &str) -> (Game, TempDir) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("duel.toml");
    fs::write(&path, text).unwrap();
    (Game::start(path.to_str().unwrap(), 1).unwrap(), folder)
}

fn give(game: &mut Game, order: &str) {
    game.give(&order.parse().unwrap()).unwrap();
}

#[test]
fn a_view_gives_the_position_and_the_legal_orders() {
    let (game, _) = start(DUEL);
    let view = game.view(Side::First);
    assert_eq!((view.size(), view.turn(), view.turns(), view.prestige()), ((12, 2), 1, 2, 30));
    assert_eq!([(0, 0), (-1, 0)].map(|(x, y)| view.terrain(Hex::new(x, y))), [Some("city"), None]);
    let place = view.places()[0];
    assert_eq!((place.name(), place.owner(), place.is_objective()), ("Prize", Some(Side::Second), true));
    let units: Vec<_> = view.units().iter().map(|it| (it.class(), it.strength(), it.ammo().is_some())).collect();
    assert_eq!(units, [("tank", 10, true), ("infantry", 6, false)]);

    // The five neighbours on the map, less the enemy's.
    let moves: Vec<_> = view.moves(TANK).iter().map(Hex::to_string).collect();
    assert_eq!(moves, ["0,0", "0,1", "1,1", "2,1"]);
    let [attack] = &view.attacks(TANK)[..] else { panic!("there is one target") };
    assert_eq!((attack.order().to_string(), attack.target().id()), ("attack 1 2,0".into(), UnitId(2)));
    let odds = attack.odds();
    assert!(odds.defender_losses().len() == 7 && (odds.defender_losses().iter().sum::<f64>() - 1.0).abs() < 1e-9);

    let waiting = game.view(Side::Second);
    for (view, unit) in [(view, 2), (view, 99), (waiting, 2)] {
        assert!(view.moves(UnitId(unit)).is_empty() && view.attacks(UnitId(unit)).is_empty());
    }
}

#[test]
fn a_view_s_json_is_the_same_whatever_the_fog_hides() {
    let other = DUEL.replace("11,0", "10,1").replace("ammo = 1", "ammo = 2").replace("77", "78");
    let [one, two] = [DUEL, &other].map(|text| start(text).0);
    assert_ne!(one.to_json(), two.to_json());
    assert_eq!(one.view(Side::First).to_json(), two.view(Side::First).to_json());
    let known: Value = serde_json::from_str(&one.view(Side::First).to_json()).unwrap();
    let keys = ["/seed", "/units/1/ammo", "/units/1/strength", "/sides/0/prestige", "/sides/1/prestige"];
    assert_eq!(json!(keys.map(|key| known.pointer(key).unwrap())), json!([null, null, 6, 30, null]));
}

#[test]
fn a_view_has_json_under_every_system() {
    for scenario in ["tessel", "korea"] {
        let game = Game::start(scenario, 1).unwrap();
        for view in [Side::First, Side::Second].map(|side| game.view(side)) {
            let known: Value = serde_json::from_str(&view.to_json()).unwrap();
            assert_eq!(known["units"].as_array().unwrap().len(), view.units().len());
        }
    }
}

#[test]
fn a_refused_order_says_why_and_changes_nothing() {
    let (mut game, _) = start(DUEL);
    let before = game.to_json();
    let wild = [i16::MIN, -1, i16::MAX].map(|at| Order::move_to(TANK, Hex::new(at, at)));
    for order in ["move 2 3,0", "set 1 strength 15", "start"].map(|text| text.parse().unwrap()).iter().chain(&wild) {
        let refusal = game.give(order).unwrap_err().to_string();
        assert_eq!(refusal, game.view(Side::First).check(order).unwrap_err().to_string());
    }
    assert_eq!(game.to_json(), before);
}

#[test]
fn saving_replaces_only_an_earlier_save_of_the_same_game() {
    let (mut game, folder) = start(DUEL);
    let path = folder.path().join("save.toml");
    game.save(&path).unwrap();
    give(&mut game, "attack 1 2,0");
    game.save(&path).unwrap();
    let mut reopened = Game::open(&path).unwrap();
    give(&mut reopened, "move 1 0,0");
    reopened.save(&path).unwrap();

    let mut branch = game.clone();
    give(&mut branch, "end");
    for other in [&game, &branch, &Game::start("sedan", 1).unwrap()] {
        assert!(other.save(&path).unwrap_err().to_string().contains("there already"));
        assert_eq!(Game::open(&path).unwrap().orders(), reopened.orders());
    }
    branch.save_replacing(&path).unwrap();
    assert_eq!(Game::open(&path).unwrap().orders(), branch.orders());
}

#[test]
fn a_game_is_saved_opened_verified_and_rewound() {
    let (mut game, folder) = start(DUEL);
    for order in ["attack 1 2,0", "move 1 0,0", "end"] {
        give(&mut game, order);
    }
    let outcome = game.outcome().unwrap();
    assert!(outcome.winner() == Some(Side::First) && outcome.is_major() && game.to_move().is_none());
    assert!(game.events_json(1).unwrap().contains("\"fought\"") && game.events_json(4).is_none());
    assert_eq!(game.after(1).unwrap().view(Side::First).unit(TANK).unwrap().hex(), Some(Hex::new(1, 0)));
    assert!(game.after(4).is_none() && game.save(folder.path().join("duel.toml")).is_err());

    let path = folder.path().join("save.toml");
    game.save(&path).unwrap();
    let opened = Game::open(&path).unwrap();
    let text = fs::read_to_string(&path).unwrap();
    assert!(opened.verify().is_ok() && opened.notice().is_none() && opened.to_json() == game.to_json());
    fs::write(&path, &text[..text.len() - 30]).unwrap();
    let torn = Game::open(&path).unwrap();
    assert!(torn.notice().is_some() && torn.orders() == game.orders()[..2]);
    fs::write(&path, text.replace("move 1 0,0", "move 1 0,1")).unwrap();
    assert!(Game::open(&path).unwrap().verify().unwrap_err().to_string().starts_with("order 2, `move 1 0,1`"));
}

#[test]
fn mods_are_laid_over_the_data_and_faults_name_their_place() {
    let (_, folder) = start(DUEL);
    let path = folder.path().join("duel.toml");
    let own = folder.path().join("own");
    fs::create_dir(&own).unwrap();
    fs::write(own.join("mod.toml"), "[mod]\nname = 'Own'").unwrap();
    let start = |units: &str| {
        fs::write(own.join("units.toml"), units).unwrap();
        Game::start_with_mods(path.to_str().unwrap(), [&own], 1)
    };
    let game = start("unit_types.panzer_4d.fuel = 3").unwrap();
    assert_eq!(game.view(Side::First).unit(TANK).unwrap().fuel(), Some(3));
    assert!(start("\nunit_types.panzer_4d.feul = 3").unwrap_err().to_string().contains("units.toml:2"));
    assert!(Game::start("sedna", 1).unwrap_err().to_string().contains("sedan"));
    assert!(Computer::new("human", 1).is_err());
}

#[test]
fn a_bot_plays_a_built_in_one_and_is_stopped_if_it_is_refused_or_never_ends() {
    let (fresh, _) = start(DUEL);
    let play = |bot: &mut dyn Bot| fresh.clone().play(bot, &mut Computer::new("greedy", 1).unwrap());
    let mut grab = |view: &View| {
        let prize = view.moves(TANK).into_iter().find(|&hex| hex == view.places()[0].hex());
        prize.map_or(Order::end(), |hex| Order::move_to(TANK, hex))
    };
    assert_eq!(play(&mut grab).unwrap().winner(), Some(Side::First));
    assert_eq!(play(&mut |_: &View| Order::end()).unwrap().winner(), Some(Side::Second));
    let refused = play(&mut |_: &View| Order::move_to(TANK, Hex::new(9, 0))).unwrap_err().to_string();
    assert!(refused.starts_with("turn 1, side 0: `move 1 9,0` is refused"), "{refused}");
    let mut fidget = ["sleep 1", "wake 1"].into_iter().cycle();
    assert!(
        play(&mut |_: &View| fidget.next().unwrap().parse().unwrap()).unwrap_err().to_string().contains("no `end`")
    );
}

#[test]
fn a_campaign_opens_with_its_deployment() {
    let mut game = Game::start("long_road", 1).unwrap();
    assert_eq!(game.view(Side::First).phase(), Phase::Deployment);
    game.play_half_turn(&mut |_: &View| Order::end()).unwrap();
    assert_eq!((game.view(Side::First).phase(), game.orders().len()), (Phase::Battle, 1));
}

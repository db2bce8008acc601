mod campaigns;
mod scenarios;

use crate::content::schema::{Class, Cost, Feature, Grade, Ground, Layer, Look, Sky, Stance, Target, Trait};
use crate::content::{Scenario, write};
use crate::grid::{Direction, Hex, Size};
use crate::import::notes::ImportNotes;
use crate::import::testing::*;

const NATIONS: &str = r#"nations { north { name = "Northland " } south { name = Südland } idle { name = Idle } }"#;

const TERRAIN: &str = r#"
weather {
  fair { name = "Fair(Dry)" flags = none }
  rain { name = "Raining(Mud)" flags = (no_air_attack bad_sight) }
  snow { name = "Snowing(Ice)" flags = (no_air_attack double_fuel_cost) }
}
terrain {
  c { name = Meadow max_init = 99 move_cost { leg { fair = 1 rain = 2 snow = A } air { fair = 1 rain = 1 snow = 1 } } }
  r { name = Road move_cost { leg { fair = 1 rain = 1 snow = 1 } naval { fair = X rain = X snow = X } } }
  R { name = River move_cost { leg { fair = A rain = X snow = 2 } } flags { fair = river } }
  t { name = Town min_entr = 3 max_init = 1 move_cost { leg { fair = 1 rain = 1 snow = 1 } }
      flags { fair = (inf_close_def supply_ground) } }
  o { name = Ocean move_cost { naval { fair = 1 rain = 1 snow = 1 } } }
}"#;

const UNITS: &str = r#"
move_types { leg { name = Leg } air { name = Air } naval { name = Naval } }
unit_classes { inf { purchase = normal } art { purchase = normal } other { purchase = none } }
unit_lib {
  1 { name = "Jäger" class = inf nation = north cost = 60 target_type = soft move_type = leg movement = 3 spotting = 2
      ammo = 7 initiative = 4 def_ground = 6 def_air = 5 def_close = 1 attack { soft = 8 hard = 2 air = -3 naval = 0 }
      flags = (infantry ground_trsp_ok) start_year = 1914 start_month = 8 last_year = 1916 }
  2 { name = Howitzer class = art nation = none cost = 90 target_type = soft move_type = leg range = 3
      flags = (artillery suppr_fire) }
  3 { name = Cart class = other nation = north cost = 9 target_type = soft move_type = leg flags = transporter }
  4 { name = Barge class = other target_type = naval move_type = naval flags = (swimming transporter) }
  5 { name = Skiers class = inf target_type = soft move_type = air flags = infantry }
  6 { name = Scout class = inf target_type = air move_type = leg flags = (flying interceptor) }
}"#;

/// A road runs south from Aldbury over the river to Brill.
const MAP: &str = "@
terrain_db»test.tdb
width»5
height»6
tiles»c0°c0°r0°c0°o0°c0°c1°t0°c0°o0°R0°R0°r3°R0°o0°c0°c0°r0°o0°o0°c0°t0°t?°o0°o0°c0°c0°c0°o0°o0
names»Pasture°Pasture°Pasture°Pasture°Ocean°Pasture°Meadow°Aldbury°Pasture°Ocean°Lea River°Lea River°Lea River°Lea River°Ocean°\
Pasture°Pasture°Pasture°Ocean°Ocean°Pasture°Cowley°Brill°Ocean°Ocean°Pasture°Pasture°Pasture°Ocean°Ocean
";

const SCENARIO: &str = r#"name = "LEA CROSSING" desc = "Take Brill." authors = "The Lea Club"
date = 3.10.1915
turns = 4 days_per_turn = 2 turns_per_day = 2
nation_db = test.ndb unit_db { main = test.udb }
map = set/lea
weather = (fair rain snow)
flags {
  flag { x = 2 y = 1 nation = north obj = 1 }
  flag { x = 2 y = 4 nation = south obj = 1 }
  flag { x = 1 y = 4 nation = idle }
}
players {
  red { name = Reds nations = north strategy = 1 unit_limit = 9 prestige = (100 10 30 10)
        transporters { sea { unit = 4 count = 2 } } }
  "blue  " { name = Blues nations = south strategy = -1 }
}
result { check = every_turn
  cond { and { control_all_hexes { player = red } turns_left { count = 1 } } result = major }
  cond { or { control_hex { player = red x = 2 y = 4 } units_killed { player = red tag = guns } } result = minor }
  else { result = defeat }
}
units {
  unit { id = 1 nation = north x = 2 y = 1 str = 13 entr = 4 exp = 2 trsp = 3 }
  unit { id = 1 nation = north x = 3 y = 3 str = 10 trsp = 4 }
  unit { id = 2 nation = south x = 2 y = 4 str = 10 trsp = none tag = guns }
  unit { id = 5 nation = south x = 1 y = 3 }
  unit { id = 6 nation = north x = 1 y = 3 }
  [more]
}"#;

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|c| u8::try_from(c).unwrap()).collect()
}

fn game(scenario: &str) -> TestFiles {
    let texts = [
        ("scenarios/set/Lea_1915", scenario),
        ("maps/set/lea", MAP),
        ("maps/test.tdb", TERRAIN),
        ("units/test.udb", UNITS),
        ("nations/test.ndb", NATIONS),
    ];
    texts.map(|(name, text)| (name, latin1(text))).into()
}

fn lea(from: &str, to: &str) -> (std::sync::Arc<Scenario>, ImportNotes) {
    assert!(SCENARIO.contains(from));
    imported(&game(&SCENARIO.replace(from, to)), "lea_1915")
}

#[test]
fn a_scenario_keeps_its_calendar_weather_and_sides() {
    let (lea, notes) = lea("", "");
    assert_eq!((lea.name.as_str(), lea.authors.as_str()), ("Lea Crossing", "The Lea Club"));
    assert_eq!(
        (lea.date.to_string().as_str(), lea.turns, lea.days_per_turn, lea.turns_per_day),
        ("1915-10-03", 4, 2, 0)
    );
    let weather: Vec<_> = lea.weather.fixed.iter().map(|turn| (turn.sky, turn.ground.unwrap())).collect();
    let fair = (Sky::Clear, Ground::Dry);
    assert_eq!(weather, [fair, (Sky::Rain, Ground::Muddy), (Sky::Snow, Ground::Frozen), fair]);

    let red = &lea.sides["red"];
    let blue = &lea.sides["blue"];
    let paid = |turn: usize| u32::from(red.income + red.income_by_turn.get(turn).unwrap_or(&0));
    assert_eq!([red.prestige + paid(0), paid(1), paid(2), paid(3)], [100, 10, 30, 10]);
    assert_eq!((red.auxiliary_limit, blue.auxiliary_limit, blue.stance), (Some(9), None, Stance::Defend));
    assert_eq!(write::inline(&red.sea_transports), r#"{ type = "test_barge_4", count = 2 }"#);

    let warnings: Vec<_> = notes.warnings.iter().filter(|note| !note.file.ends_with("test.tdb")).collect();
    assert_eq!(warnings.len(), 1, "only the licence is amiss: {warnings:?}");
}

#[test]
fn the_map_keeps_its_ring_costs_roads_and_names() {
    let (lea, _) = lea("", "");
    assert_eq!(lea.map.size(), Size { width: 5, height: 6 });
    let leg = lea.placements[0].kind.moves_as;
    let at = |col, row| lea.terrain(Hex::new(col, row));
    assert_eq!(at(1, 1).costs(leg).0, [Cost::Points(1), Cost::Points(2), Cost::All]);
    assert_eq!((at(2, 1).entrenchment, at(2, 1).initiative_cap, at(1, 1).initiative_cap), (3, Some(1), None));
    assert_eq!(at(2, 1).features, [Feature::Close, Feature::City]);
    assert_eq!([at(0, 1), at(0, 2), at(4, 2)].map(|edge| edge.look), [Look::Plain, Look::River, Look::Sea]);
    assert!(at(0, 1).cost.is_empty() && at(2, 0).cost.is_empty() && !lea.map.has_road(Hex::new(2, 0)));

    assert!((1..4).all(|row| lea.map.road_leads(Hex::new(2, row), Direction::South)));
    assert!(at(2, 2).look == Look::River && !at(2, 2).has(Feature::River) && at(2, 3).look == Look::Plain);
    let places: Vec<_> = lea.places.iter().map(|place| (place.name.as_str(), place.objective)).collect();
    assert_eq!(places, [("Aldbury", true), ("Brill", true)]);
    assert_eq!(lea.map.labels.values().collect::<Vec<_>>(), ["Cowley", "Lea River"]);
}

#[test]
fn flags_decide_how_a_unit_behaves() {
    let (lea, _) = lea("", "");
    let [mounted, afloat, gun, skiers, scout] = &lea.placements[..] else { panic!("five units") };
    let kind = &mounted.kind;
    assert_eq!((kind.id.as_str(), kind.name.as_str(), kind.class), ("test_jager_1", "Jäger", Class::Infantry));
    assert_eq!(write::inline(&kind.attack), "{ soft = 8, hard = 2, air = 3, naval = 0 }");
    assert_eq!(write::inline(&kind.defence), "{ ground = 6, air = 5, close = 1 }");
    assert_eq!((kind.initiative, kind.spotting, kind.movement, kind.ammo, kind.cost), (4, 2, 3, 7, 60));
    assert_eq!(kind.return_fire_only, [Target::Air]);
    assert_eq!((kind.from.unwrap().to_string().as_str(), kind.until), ("1914-08", Some(1916)));
    assert_eq!((mounted.def.strength, mounted.def.entrenchment, mounted.def.experience), (Some(13), 4, 200));
    let cart = mounted.transport.as_ref().unwrap();
    assert!(kind.sold_to.is_some() && gun.kind.sold_to.is_none() && cart.sold_to.is_none());
    assert!(afloat.transport.is_none() && afloat.embarked.as_ref().unwrap().is(Class::SeaTransport));
    assert_eq!((skiers.kind.class.layer(), scout.kind.class), (Layer::Surface, Class::Fighter));

    // This gun lacks `attack_first`, so it may move and then fire; and any land unit takes a town.
    let artillery = lea.rules().class(gun.kind.class);
    assert!(gun.kind.has(Trait::SuppressiveFire) && !gun.kind.has(Trait::FiresBeforeMoving));
    assert!(!artillery.fires_before_moving && artillery.captures);
}

#[test]
fn the_winner_is_the_player_whose_tests_pass() {
    let terms = |lea: &Scenario| lea.victory.iter().map(write::inline).collect::<Vec<_>>();
    assert_eq!(
        terms(&lea("", "").0),
        [
            r#"{ side = "red", grade = "major", by_turn = 3, all_objectives = true }"#,
            r#"{ side = "red", grade = "minor", by_turn = 4, hold = ["2,4"] }"#,
            r#"{ side = "red", grade = "minor", by_turn = 4, destroy = { tag = "guns" } }"#,
            r#"{ side = "blue", grade = "minor" }"#,
        ]
    );
    let (turned, _) = lea("player = red", "player = blue");
    let winners: Vec<_> = turned.victory.iter().map(|term| term.side.as_ref().unwrap().as_str()).collect();
    assert_eq!(winners, ["blue", "blue", "blue", "red"]);

    let (late, _) = lea("every_turn", "last_turn");
    assert!(
        late.victory.len() == 3 && late.victory.iter().all(|term| term.by_turn.is_none() && term.grade == Grade::Minor)
    );
    let (flagless, notes) = lea("red x = 2 y = 4", "red x = 1 y = 1");
    assert_eq!(flagless.victory.len(), 3);
    assert_warns(&notes, "no flag to hold at 1,1");
}

#[test]
fn odd_units_are_kept_with_a_warning() {
    let more = "unit { id = 1 nation = south x = 2 y = 1 } unit { id = 1 nation = north x = 0 y = 4 str = 18 }
        unit { id = 2 nation = north x = 3 y = 4 entr = lots } unit { id = 6 nation = north x = 3 y = 1 trsp = 3 }";
    let (lea, notes) = lea("[more]", more);
    let [crowded, outside, adrift, flier] = &lea.units[5..] else { panic!("nine units") };
    assert_eq!(crowded.hex.unwrap().distance(Hex::new(2, 1)), 1);
    assert_eq!((outside.hex, outside.strength), (Some(Hex::new(1, 4)), Some(18)));
    assert_eq!((adrift.hex, &flier.transport), (Some(Hex::new(3, 4)), &None));
    for words in ["shares its hex", "outside the area", "could not enter", "cannot be carried", "not `lots`"] {
        assert_warns(&notes, words);
    }
}

#[test]
fn errors_name_the_file_and_line() {
    for (from, to, words) in [
        ("id = 5", "id = 55", "no unit type `55`"),
        ("id = 6 nation = north", "id = 6 nation = idle", "no player has the nation `idle`"),
        ("3.10.1915", "31.9.1915", "not a date"),
        ("turns = 4", "turns = four", "whole number"),
        ("set/lea", "../units/test.udb", "leads outside"),
        ("set/lea", "set/missing", "there is no `set/missing`"),
    ] {
        assert_fails(&game(&SCENARIO.replace(from, to)), "Lea_1915", line_of(SCENARIO, from), words);
    }
    let mut files = game(SCENARIO);
    files[1].1 = latin1(&MAP.replace("height»6", "height»7"));
    assert_fails(&files, "lea", Some(5), "lists 30 hexes, but the map has 35");
    files[1].1 = latin1(&MAP.replace("width»5", "width»4000000000"));
    assert_fails(&files, "lea", Some(3), "3 to 512");
}

#[test]
fn files_saved_by_other_editors_read_the_same() {
    let resave = |(name, bytes): (_, Vec<u8>)| {
        let text: String = bytes.into_iter().map(char::from).collect();
        (name, format!("\u{feff}{}", text.replace('\n', " \r\n\r\n")).into_bytes())
    };
    assert_eq!(imported(&game(SCENARIO).into_iter().map(resave).collect(), "lea_1915").0, lea("", "").0);
}

#[test]
fn a_scenario_never_takes_the_id_of_a_built_in_one() {
    let mut files = game(SCENARIO);
    files[0].0 = "scenarios/SEDAN";
    let (renamed, notes) = imported(&files, "sedan_2");
    assert_eq!(renamed.name, "Lea Crossing");
    assert_warns(&notes, "`sedan` already");
}

#[test]
fn damaged_files_are_refused_or_load() {
    survives_damage(&game(SCENARIO), 80);
}

const CAMPAIGN: &str = r#"name = "The Lea"
scenarios {
  first { scenario = set/Lea_1915 briefing = "Cross." next { major = Fork defeat = over } debriefings { major = "Over!" } }
  Fork { briefing = "@first" next { on = first home = peace } options { home = "Go home" } }
  peace { briefing = "A minor success." }
  over { briefing = "Sunk." }
  unused { briefing = "Never." }
}"#;

#[test]
fn a_campaign_keeps_its_branches_choices_and_endings() {
    let with = |campaign: &str| [game(SCENARIO), vec![("campaigns/war", latin1(campaign))]].concat();
    let war = imported_campaign(&with(CAMPAIGN), "war");
    assert_eq!(
        war.steps.iter().map(|(id, step)| format!("{id} {}", write::inline(step))).collect::<Vec<_>>(),
        [
            r#"first { briefing = "Cross.", scenario = "lea_1915", side = "red", detached = true, major = { next = "fork", debriefing = "Over!" }, minor = { next = "fork", debriefing = "Over!" }, defeat = { next = "over" } }"#,
            r#"fork { briefing = "Cross.", choices = [{ text = "on", next = "first" }, { text = "Go home", next = "peace" }] }"#,
            r#"over { briefing = "Sunk.", ending = "defeat" }"#,
            r#"peace { briefing = "A minor success.", ending = "minor" }"#,
        ]
    );
    assert_fails(&with(&CAMPAIGN.replace("home = peace", "home = piece")), "war", Some(4), "no state `piece`");
    assert_fails(&with(&CAMPAIGN.replace("first {", "idle { } first {")), "war", Some(3), "no battle");
}

#[test]
#[ignore = "thousands of imports"]
fn fuzz_lgeneral_at_length() {
    let files = [game(SCENARIO), vec![("campaigns/war", latin1(CAMPAIGN))]].concat();
    crate::testing::sweep_at_length(10_000, |seed, tally| import_damaged(&files, seed, tally));
}

use crate::content::schema::{Class, Stance, Target, Trait};
use crate::content::{Side, write};
use crate::grid::{Direction, Hex, Size};
use crate::import::testing::*;

/// Fields are written with `|` here, and saved with tabs.
const EQUIPMENT: &str = r#"# Invented equipment
# ID|Name|Class
0|RESERVED|1|0|0|0|0|0|0|0|0|0|0|1|1|0|0|0|0|0|1|1|39|46|0|0|0|0|0|0|0|0|-1
1|"Sappers ""A"""|0|3|4|5|6|7|8|9|3|10|1|2|0|11|0|12|156|1|1|9|39|44|0|1|1|1|0|0|1|0|8
2|Lorry|15|0|0|0|0|1|1|0|2|0|0|1|0|8|40|0|24|1|1|1|36|46|0|0|0|0|0|0|0|0|8
3|Ferry|17|0|0|0|0|2|2|2|6|0|0|1|3|5|0|0|48|1|1|1|36|46|0|0|0|0|0|0|0|0|-1
4|Diver|9|6|7|3|4|5|6|0|5|2|0|2|2|9|50|4|240|1|1|1|39|46|1|0|0|0|0|0|0|0|8
5|Heavy 5.5" #2|10|4|4|6|4|9|9|0|5|1|0|2|2|9|90|9|360|1|1|1|39|46|40|0|0|0|0|0|0|0|16
"#;

const SCENARIO: &str = "# An invented scenario

# General
Name|RIVER LINE
description|Cross it.
SET file|MAP07.SET
Turns|10
Year|39
Month|9
Day|2
Turns per Day|2
Days per Turn|0
Current Weather|0
Weather Zone|3
Max Unit Strength|12
Max Unit Experience|499
Allies Move First|1

# Sides
0|300|5|2|1|0|2|3|0||100
1|150|9|0|0|1|0||0||0||

# Nations
8|0
16|1

# Prestige
1|0|50
2|0|50
3|20|50

# Supply
(1:1)|40
(4:3)|200

# Victory hexes
(4:3)

# Victory conditions
ALLIED VICTORY|-1|-1
AXIS VICTORY|3|0
AXIS VICTORY|0|1|(4:3)(1,1)

# Deployment
(1:1)
(1:2)

# Classes
0|1
1|0

# Units
(1:1)|1|2||0|8|12|250|3|15|4|0
(4:1)|1||3|0|8|10|0|0|||1
(4:3)|1|||1|16|7|0|5|||1
(4:3)|4|||0|8|10|0|0|||1
(2:3)|5|||1|16|10|0|0|||0
";

const SIZE: Size = Size { width: 6, height: 5 };

/// One byte or word for each hex, 0 where `values` gives none.
fn layer(width: usize, values: &[((i16, i16), u16)]) -> Vec<u8> {
    let value = |hex: Hex| values.iter().find(|(at, _)| *at == (hex.col, hex.row)).map_or(0, |(_, value)| *value);
    SIZE.hexes().flat_map(|hex| value(hex).to_le_bytes().into_iter().take(width)).collect()
}

fn game(scenario: &str) -> TestFiles {
    let mut header = vec![0; 123];
    header[0] = 1;
    header[41..57].copy_from_slice(b"..\\dat\\map02.stm");
    (header[101], header[103]) = (5, 4);
    let set = [
        header,
        layer(2, &[((1, 1), 1), ((4, 3), 2), ((2, 2), 3), ((3, 3), 900)]),
        // South-east from the town and over the river; then south-east again, drawn from one end only.
        layer(1, &[((1, 1), 0x08), ((2, 2), 0x88), ((3, 1), 0x02)]),
        layer(1, &[((1, 1), 8), ((4, 3), 16), ((1, 3), 22)]),
        layer(1, &[((4, 3), 1), ((1, 3), 3)]),
        layer(2, &[]),
    ];
    let stm = layer(2, &[((1, 1), 21), ((4, 3), 29), ((2, 2), 10), ((4, 1), 7), ((3, 3), 23), ((5, 1), 7)]);
    let record = |name: &[u8]| [name, &[0; 20]].concat()[..20].to_vec();
    let names = [vec![4, 0], record(b"Clear"), record(b"K\xf6slau  "), record("Łeba".as_bytes()), record(b"Wda River")];
    let utf16 = |text: &str| {
        let text = format!("\u{feff}{}", text.replace('|', "\t").replace('\n', "\r\n"));
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    vec![
        ("Scenario/001.pgscn", utf16(scenario)),
        ("Scenario/equipment.pgeqp", utf16(EQUIPMENT)),
        ("Scenario/map07.set", set.concat()),
        ("Scenario/map02.stm", stm),
        ("Scenario/MAPNAMES.STR", names.concat()),
    ]
}

fn in_utf8(scenario: &str, equipment: &str) -> TestFiles {
    let mut files = game("");
    (files[0].1, files[1].1) = (scenario.replace('|', "\t").into(), equipment.replace('|', "\t").into());
    files
}

#[test]
fn equipment_columns_become_unit_types() {
    let (river, _) = imported(&game(SCENARIO), "001");
    let kind = |id| river.catalog.unit_type(id).unwrap();
    let sappers = kind("pgf_sappers_a_1");
    assert_eq!(
        (sappers.name.as_str(), sappers.class, sappers.target),
        ("Sappers \"A\"", Class::Infantry, Target::Soft)
    );
    assert_eq!(write::inline(&sappers.attack), "{ soft = 3, hard = 4, air = 5, naval = 6 }");
    assert_eq!(write::inline(&sappers.defence), "{ ground = 7, air = 8, close = 9 }");
    assert_eq!((sappers.initiative, sappers.range, sappers.spotting, sappers.movement), (10, 1, 2, 11));
    assert_eq!((sappers.movement_type.as_str(), sappers.ammo, sappers.cost), ("leg", 12, 156));
    assert_eq!((sappers.from.unwrap().to_string().as_str(), sappers.until), ("1939-09", Some(1944)));
    assert_eq!(
        sappers.traits,
        [Trait::IgnoresEntrenchment, Trait::OrganicTransport, Trait::SeaTransport, Trait::Bridging]
    );
    assert_eq!((sappers.nation.as_ref().unwrap().as_str(), &kind("pgf_ferry_3").nation), ("pgf_germany", &None));
    assert_eq!((kind("pgf_diver_4").bombing, &kind("pgf_diver_4").return_fire_only), (0, &vec![Target::Air]));
    assert_eq!((kind("pgf_heavy_5_5_2_5").bombing, kind("pgf_heavy_5_5_2_5").name.as_str()), (40, "Heavy 5.5\" #2"));
}

#[test]
fn binary_maps_give_terrain_roads_and_places() {
    let (river, _) = imported(&game(SCENARIO), "001");
    assert_eq!(river.map.size(), SIZE);
    let ground = [(1, 1), (4, 3), (2, 2), (4, 1), (3, 3), (1, 3), (2, 1), (5, 1)];
    let ground = ground.map(|(col, row)| river.terrain(Hex::new(col, row)).id.as_str());
    assert_eq!(ground, ["city", "port", "river", "ocean", "forest", "neutral", "clear", "pgf_edge_sea"]);
    assert!(river.map.road_leads(Hex::new(1, 1), Direction::SouthEast));
    assert!(river.map.road_leads(Hex::new(3, 2), Direction::NorthWest));
    assert!(!river.map.has_road(Hex::new(4, 1)), "a stray road does not lead out to sea");
    assert_eq!(
        river.places.iter().map(write::inline).collect::<Vec<_>>(),
        [
            r#"{ hex = "1,1", name = "Köslau", nation = "pgf_germany" }"#,
            r#"{ hex = "4,3", name = "Łeba", nation = "pgf_poland", objective = true, prestige = 200 }"#,
        ]
    );
    assert_eq!(river.map.labels.values().collect::<Vec<_>>(), ["Wda River"]);

    let (ringed, _) = imported(&game(&SCENARIO.replace("(2:3)|5", "(0:3)|5")), "001");
    assert_eq!(ringed.terrain(Hex::new(5, 1)).id.as_str(), "ocean", "a unit on the ring keeps it in play");
}

#[test]
fn a_scenario_keeps_its_sides_units_and_terms() {
    let (river, _) = imported(&game(SCENARIO), "001");
    assert_eq!((river.name.as_str(), river.description.as_str()), ("River Line", "Cross it."));
    assert_eq!((river.date.to_string().as_str(), river.turns, river.turns_per_day), ("1939-09-02", 10, 2));
    assert_eq!(write::inline(&river.weather), r#"{ zone = "eastern_europe", storm = true }"#);
    assert_eq!(river.first_side(), Side::Second);
    let axis = river.side(Side::First);
    let allies = river.side(Side::Second);
    assert_eq!(
        (axis.prestige, axis.core_limit, axis.auxiliary_limit, axis.new_unit_experience),
        (300, 5, Some(2), 100)
    );
    assert_eq!((&axis.income_by_turn, &allies.income_by_turn), (&vec![0, 0, 20], &vec![50, 50, 50]));
    assert_eq!((axis.stance, allies.stance, axis.deployment.len()), (Stance::Attack, Stance::Defend, 2));
    assert_eq!(write::inline(&axis.sea_transports), r#"{ type = "pgf_ferry_3", count = 2 }"#);

    let rules = river.rules();
    assert_eq!((rules.reinforcement.max_strength, rules.experience.cap), (12, 499));
    assert_eq!(
        [Class::Infantry, Class::Tank, Class::Fighter].map(|class| rules.class(class).for_sale),
        [true, false, false]
    );

    let first = &river.units[0];
    assert_eq!((first.strength, first.experience, first.entrenchment), (Some(12), 250, 3));
    assert_eq!((first.fuel, first.ammo, first.core, river.units[1].core), (Some(15), Some(4), true, false));
    assert!(first.transport.is_some() && river.units[1].embarked.is_some());
    assert_eq!(river.placements.iter().map(|unit| unit.side as u8).collect::<Vec<_>>(), [0, 0, 1, 0, 1]);
    assert_eq!(
        river.victory.iter().map(write::inline).collect::<Vec<_>>(),
        [
            r#"{ side = "axis", grade = "minor", by_turn = 8, all_objectives = true }"#,
            r#"{ side = "axis", grade = "minor", objectives = 1, hold = ["4,3", "1,1"] }"#,
            r#"{ side = "allies", grade = "minor" }"#,
        ]
    );
}

#[test]
fn stacked_units_and_borrowed_flags_are_warnings() {
    let (river, notes) =
        imported(&game(&format!("{SCENARIO}(1:1)|1|||1|8|10|0|0|||1\n(1:3)|1|||0|8|10|0|0|||1")), "001");
    assert_eq!((river.placements[5].side, river.units[5].hex.unwrap().distance(Hex::new(1, 1))), (Side::Second, 1));
    assert_eq!(river.units[6].hex, Some(Hex::new(1, 3)));
    for words in ["shares its hex", "flag 8 belongs to the other side", "Neutral ground"] {
        assert_warns(&notes, words);
    }
}

#[test]
fn sections_are_found_however_the_empty_lines_are_written() {
    let load = |scenario: &str| imported(&in_utf8(scenario, EQUIPMENT), "001").0;
    assert_eq!(load(&SCENARIO.replace("\n\n", "\n|| \n\n")), imported(&game(SCENARIO), "001").0);
    for nothing in ["None\n", "# Deployment\n", ""] {
        let river = load(&SCENARIO.replace("# Deployment\n(1:1)\n(1:2)\n", nothing));
        assert!(river.side(Side::First).deployment.is_empty() && river.units.len() == 5, "{nothing:?}");
    }
}

#[test]
fn errors_name_the_file_and_line() {
    for (from, to, words) in [
        ("(2:3)|5", "(2:3)|77", "no unit type 77"),
        ("(2:3)|5", "2;3|5", "not a hex"),
        ("Turns|10", "Turns|ten", "whole number"),
        ("Day|2", "Day|31", "no such day"),
        ("MAP07.SET", "..\\..\\map07.set", "leads outside"),
        ("(4:3)|200", "(40:3)|200", "off the map"),
    ] {
        assert_fails(&game(&SCENARIO.replacen(from, to, 1)), "001.pgscn", line_of(SCENARIO, from), words);
    }
    assert_fails(
        &game(&SCENARIO[..SCENARIO.find("# Units").unwrap()]),
        "001.pgscn",
        line_of(SCENARIO, "# Classes").map(|line| line + 2),
        "10 sections, not 11",
    );
    assert_fails(&in_utf8(SCENARIO, &EQUIPMENT.replace("Lorry|15", "Lorry|18")), "equipment.pgeqp", Some(5), "0 to 17");
    assert_fails(&in_utf8(SCENARIO, &EQUIPMENT.replace('|', ";")), "equipment.pgeqp", Some(3), "separated by tabs");
    let mut files = game(SCENARIO);
    files[2].1.pop();
    assert_fails(&files, "map07.set", None, "has 332 bytes, but needs 333");
}

#[test]
fn damaged_files_are_refused_or_load() {
    survives_damage(&in_utf8(SCENARIO, EQUIPMENT), 80);
}

const CAMPAIGN: &str = "# An invented campaign

1

1939|Start|From the river.|0|8|1

Major
Minor
Loss

RIVER|001.pgscn|5|0||0|1|(4:3)

Start|0001.pgbrf|RIVER||500|0002.pgbrf|Again|200|0001.pgbrf|END|0|
Again||RIVER|END|0||END|0||END|0|
";

fn with_campaign(campaign: &str) -> TestFiles {
    let texts = [
        ("Scenario/pg.pgcam", campaign.replace('|', "\t")),
        ("Scenario/0001.pgbrf", "<p>Cross the <b>Wda</b>.</p>".into()),
        ("Scenario/0002.pgbrf", "<p>Well?</p><a href='Again'>On</a><a href='END' -prestige='400'>Rest</a>".into()),
    ];
    [game(SCENARIO), texts.map(|(name, text)| (name, text.into_bytes())).into()].concat()
}

#[test]
fn an_entry_point_becomes_a_campaign_with_its_own_terms_and_priced_choices() {
    let war = imported_campaign(&with_campaign(CAMPAIGN), "pg_1939");
    let (id, first) = war.steps.first().unwrap();
    assert_eq!((id.as_str(), first.briefing.as_str(), first.detached), ("start", "Cross the Wda.", false));
    assert!(war.free_replacements && war.replaced_units(first) == [0]);
    assert_eq!(
        write::inline(&[&first.major, &first.minor, &first.defeat]),
        r#"[{ next = "after_start", prestige = 500 }, { next = "again", prestige = 200, debriefing = "Cross the Wda." }, { next = "end_defeat" }]"#
    );
    assert_eq!(
        write::inline(&war.steps["after_start"].choices),
        r#"[{ text = "On", next = "again" }, { text = "Rest", next = "end_minor", cost = 400 }]"#
    );
    let terms = &war.battle(first).unwrap().victory;
    assert_eq!(write::inline(&terms[0]), r#"{ side = "axis", grade = "major", by_turn = 6, all_objectives = true }"#);
    assert_fails(&with_campaign(&CAMPAIGN.replace("|Again|", "|Agin|")), "pg.pgcam", Some(13), "no step `Agin`");
    survives_damage(&with_campaign(CAMPAIGN), 12);
}

#[test]
#[ignore = "thousands of imports"]
fn fuzz_pgf_at_length() {
    let samples = [in_utf8(SCENARIO, EQUIPMENT), with_campaign(CAMPAIGN)];
    crate::testing::sweep_at_length(10_000, |seed, tally| import_damaged(&samples[seed as usize % 2], seed, tally));
}

//! A script's expectation that names something unknown is an error, and never passes by accident.

use super::*;

const RUN: &str = "run field --mod base --seed 1 --script test.txt";

#[test]
fn a_value_that_a_key_can_never_have_is_an_error() {
    let workdir = Workdir::new();
    for (line, said) in [
        ("sky != rian", "`rain`"),
        ("unit 1 type != panzr_4g", "did you mean `panzer_4g`?"),
        ("unit 1 transport != opel", "did you mean `opel_blitz`?"),
        ("unit 1 nation != germny", "did you mean `germany`?"),
        ("unit 1 class != tnak", "`tank`"),
        ("unit 1 hex != 9,9", "off the map"),
        ("unit 1 moved != yes", "true or false"),
        ("unit 1 strength < ten", "a number"),
        ("unit 1 arrives > 2", "cannot be compared"),
        ("active != allies", "0 or 1"),
        ("date != 1.6.1943", "not a date"),
        ("refused buy panzr_4g 0,0", "refused only because there is no unit type"),
        ("refused move 99 0,0", "refused only because you have no unit 99"),
    ] {
        workdir.write("test.txt", &format!("expect {line}"));
        workdir.assert_stderr(RUN, 1, &["test.txt:1: error", said]);
    }
}

#[test]
fn a_value_that_it_could_have_is_compared() {
    let workdir = Workdir::new();
    let lines = [
        "sky != rain",
        "unit 1 type != m4_sherman",
        "unit 1 transport null",
        "unit 2 transport != null",
        "unit 1 name != Second",
        "unit 1 hex != 2, 2",
        "unit 1 arrives != 2",
        "date < 1943-06-02",
        "objectives.0.owner != 0",
        "refused move 3 3,1",
        "refused move 99 0,0: no unit 99",
    ];
    workdir.write("test.txt", &lines.map(|line| format!("expect {line}\n")).concat());
    workdir.assert_stderr(RUN, 0, &["11 expectations met"]);
}

#[test]
fn a_type_that_is_not_on_sale_is_refused_for_the_true_reason_before_and_after_a_load() {
    let workdir = Workdir::new();
    workdir.write("base/units.toml", "unit_types.tiger_1.from = '1944-02'\nunit_types.panzer_3e.until = 1941");
    let lines = [
        "corps_hq 0,0: no nation sells it",
        "british_infantry 0,0: sold only to Britain",
        "french_infantry 0,0: sold only to France",
        "tiger_1 0,0: sold from 1944-02",
        "panzer_3e 0,0: last sold in 1941",
        "opel_blitz 0,0: comes only with a unit",
        "dragon 0,0: there is no unit type",
    ];
    workdir.write("test.txt", &lines.map(|line| format!("expect refused buy {line}\n")).concat());
    workdir.assert_stderr(&format!("{RUN} --save game.toml"), 0, &["7 expectations met"]);
    workdir.assert_stderr("run game.toml --script test.txt", 0, &["7 expectations met"]);
}

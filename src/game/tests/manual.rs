//! The manual keeps up with the rules' keys.

const MANUAL: &str = include_str!("../../../docs/rules/classic.md");

#[test]
fn the_manual_names_every_classic_key_and_no_key_that_is_gone() {
    let file: toml::Table = include_str!("../../../data/rules.toml").parse().unwrap();
    let classic = "weather movement spotting supply entrenchment initiative fire modifiers rugged_defence support \
                   submarines experience prestige reinforcement";
    for table in classic.split(' ') {
        for key in file["rules"][table].as_table().unwrap().keys() {
            let in_a_table =
                MANUAL.contains(&format!("Key in `rules.{table}`")) && MANUAL.contains(&format!("| `{key}` |"));
            assert!(in_a_table || MANUAL.contains(&format!("`rules.{table}.{key}`")), "rules.{table}.{key} is missing");
        }
    }
    for path in MANUAL.split('`').filter_map(|quoted| quoted.strip_prefix("rules.")) {
        let found = path.trim_end_matches(".CLASS").split('.').try_fold(&file["rules"], |table, key| table.get(key));
        assert!(found.is_some(), "there is no rules.{path}");
    }
}

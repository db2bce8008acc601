//! Mods and options, as a user gives them: each is read as it was meant, or is reported.

mod changes;
mod expectations;
mod misreadings;
mod options;
mod saves_and_backups;
mod sharing;
mod verifying;

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

/// Each side has two units, and the Allies hold both objectives.
const FIELD: &str = r#"
name = "Field"
date = 1943-06-01
turns = 3
victory = [{ side = "axis", all_objectives = true }, { side = "allies" }]
places = [
  { hex = "0,0", name = "Home", nation = "germany" },
  { hex = "4,0", name = "North", nation = "britain", objective = true },
  { hex = "4,2", name = "South", nation = "britain", objective = true },
]
units = [
  { type = "panzer_4g", hex = "1,1", name = "First", tag = "van" },
  { type = "german_infantry", hex = "0,1", tag = "van", transport = "opel_blitz" },
  { type = "british_infantry", hex = "2,1", name = "Guards" },
  { type = "british_infantry", hex = "4,2" },
]
map.grid = "C...C\n.....\n....C"
sides.axis = { name = "Axis", nations = ["germany"], prestige = 1000 }
sides.allies = { name = "Allies", nations = ["britain"] }
"#;

/// A working folder, with the player's home in it, and the mod `base`, which has the scenario `field`.
struct Workdir(tempfile::TempDir);

impl Workdir {
    fn new() -> Self {
        let workdir = Self(tempfile::tempdir().unwrap());
        workdir.write("base/mod.toml", "");
        workdir.write("base/scenarios/field.toml", FIELD);
        workdir
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Writes the scenario `field` again, with one text in the place of another.
    #[track_caller]
    fn rewrite_field(&self, old: &str, new: &str) {
        assert!(FIELD.contains(old), "the scenario lacks {old}");
        self.write("base/scenarios/field.toml", &FIELD.replacen(old, new, 1));
    }

    /// Standard output and standard error of a command that must end with this status.
    #[track_caller]
    fn run(&self, line: &str, status: i32) -> (String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_salient"));
        let output = command.args(line.split(' ')).current_dir(&self.0).env("SALIENT_HOME", "home").output().unwrap();
        let out = String::from_utf8(output.stdout).unwrap();
        let err = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "`{line}` said: {err}{out}");
        (out, err)
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"), 0).0).unwrap()
    }

    /// Expects this exit status, and each of these texts once on standard error.
    #[track_caller]
    fn assert_stderr(&self, line: &str, status: i32, texts: &[&str]) {
        let (_, said) = self.run(line, status);
        for text in texts {
            assert_eq!(said.matches(text).count(), 1, "`{line}` should say {text:?} once, but said: {said}");
        }
    }

    /// Expects success, with nothing on standard error.
    #[track_caller]
    fn assert_no_stderr(&self, line: &str) {
        assert_eq!(self.run(line, 0).1, "", "`{line}`");
    }

    /// The unit type with this id, under these options.
    #[track_caller]
    fn unit_type(&self, id: &str, options: &str) -> Value {
        let types = self.json(&format!("list units {options}"));
        types.as_array().unwrap().iter().find(|kind| kind["id"] == id).unwrap().clone()
    }
}

/// One key of each item of a list.
fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

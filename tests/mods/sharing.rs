//! `salient mod`, and mods that require others.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

fn archive(files: &[(&str, &[u8])]) -> ZipWriter<Cursor<Vec<u8>>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, SimpleFileOptions::DEFAULT).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip
}

fn bytes_of(zip: ZipWriter<Cursor<Vec<u8>>>) -> Vec<u8> {
    zip.finish().unwrap().into_inner()
}

impl Workdir {
    /// With version 1.2.0 of the mod `base` packed and installed.
    fn with_base_installed() -> Self {
        let workdir = Self::new();
        workdir.write("base/mod.toml", "[mod]\nname = 'Base'\nversion = '1.2.0'");
        workdir.run("mod pack base", 0);
        workdir.run("mod install base-1.2.0.zip", 0);
        workdir
    }

    /// The path and contents of every file in the player's home.
    fn home_files(&self) -> Vec<(std::path::PathBuf, Vec<u8>)> {
        let entries = walkdir::WalkDir::new(self.0.path().join("home")).sort_by_file_name().into_iter().flatten();
        entries.map(|entry| (entry.path().to_owned(), fs::read(entry.path()).unwrap_or_default())).collect()
    }
}

#[test]
fn the_example_mod_is_packed_installed_played_and_removed() {
    let workdir = Workdir::new();
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/waterloo");
    for file in ["mod.toml", "units.toml", "world.toml", "scenarios/waterloo.toml"] {
        workdir.write(&format!("source/waterloo/{file}"), &fs::read_to_string(format!("{example}/{file}")).unwrap());
    }
    workdir.assert_no_stderr("mod pack source/waterloo");
    workdir.assert_no_stderr("mod install waterloo-1.0.0.zip");
    workdir.run("mod on waterloo", 0);
    let listed = workdir.json("mod list");
    assert_eq!((&listed[0]["version"], &listed[0]["on"]), (&json!("1.0.0"), &json!(true)));
    assert_eq!(column(&workdir.json("list scenarios --mod waterloo"), "id"), json!(["waterloo"]));

    workdir.run("sim waterloo --mod waterloo --players greedy,greedy --seed 1 --save game.toml", 0);
    workdir.run("mod remove waterloo", 0);
    assert_eq!(workdir.json("mod list"), json!([]));
    assert_eq!(workdir.json("show game.toml")["over"], true);
    workdir.run("verify game.toml", 0);
}

#[test]
fn packing_leaves_private_files_out_and_always_gives_the_same_bytes() {
    let workdir = Workdir::new();
    workdir.run("mod pack base --out clean.zip", 0);
    workdir.write("base/.git/config", "secret");
    workdir.write("base/build.sh", "secret");
    workdir.run("sim base/scenarios/field.toml --players random,random --save base/game.toml", 0);
    workdir.assert_stderr("mod pack base --out again.zip", 0, &["left out build.sh", "left out game.toml"]);
    let read = |name: &str| fs::read(workdir.0.path().join(name)).unwrap();
    assert_eq!(read("clean.zip"), read("again.zip"));
}

#[test]
fn a_bad_archive_is_refused_and_changes_nothing() {
    let manifest: (&str, &[u8]) = ("base/mod.toml", b"");
    let with = |name: &str| bytes_of(archive(&[manifest, (name, b"")]));
    let mut linked = archive(&[manifest]);
    linked.add_symlink("base/link.toml", "../../outside.toml", SimpleFileOptions::DEFAULT).unwrap();
    let mut crowded = archive(&[manifest]);
    for number in 0..5000 {
        crowded.add_directory(format!("base/{number}"), SimpleFileOptions::DEFAULT).unwrap();
    }
    // One megabyte of zeros is packed once, and listed 130 times.
    let mut bomb = archive(&[manifest, ("base/0.txt", &vec![0; 1 << 20])]);
    for number in 1..130 {
        bomb.shallow_copy_file("base/0.txt", &format!("base/{number}.txt")).unwrap();
    }

    let workdir = Workdir::with_base_installed();
    let before = workdir.home_files();
    for (bytes, words) in [
        (with("base/../../outside.toml"), "reaches outside"),
        (with("base\\..\\outside.toml"), "reaches outside"),
        (with("/outside.toml"), "reaches outside"),
        (with("C:/outside.toml"), "reaches outside"),
        (with("base/1/2/3/4/5/6/7/8/9/deep.toml"), "over 8 folders deep"),
        (with("base/MOD.toml"), "two files called"),
        (with("other/mod.toml"), "two mods"),
        (with("base/a.toml")[..60].to_vec(), "not a whole zip file"),
        (bytes_of(linked), "is a link"),
        (bytes_of(crowded), "at most 5000 files"),
        (bytes_of(bomb), "128 MB"),
        (bytes_of(archive(&[("base/units.toml", b"")])), "has no mod.toml"),
        (bytes_of(archive(&[manifest, ("base/units.toml", b"[rules.fire]\ndie = 1")])), "base/units.toml:2"),
    ] {
        fs::write(workdir.0.path().join("bad.zip"), bytes).unwrap();
        workdir.assert_stderr("mod install bad.zip --force", 1, &[words]);
        assert!(workdir.home_files() == before, "{words}");
        assert!(!workdir.0.path().join("outside.toml").exists());
    }
}

#[test]
fn a_mod_is_replaced_only_when_asked_and_the_old_one_is_kept() {
    let workdir = Workdir::with_base_installed();
    workdir.write("home/mods/base/notes.txt", "mine");
    workdir.assert_stderr("mod install base-1.2.0.zip", 1, &["`base` 1.2.0 is installed already"]);
    workdir.run("mod install base-1.2.0.zip --force", 0);
    assert_eq!(fs::read_to_string(workdir.0.path().join("home/removed_mods/base-1/notes.txt")).unwrap(), "mine");
    workdir.assert_stderr("mod install base-1.2.0.zip --as ../up", 1, &["cannot be a mod's name"]);
}

#[test]
fn a_required_mod_is_loaded_first_and_must_have_the_right_version() {
    let workdir = Workdir::with_base_installed();
    let require = |what: &str| workdir.write("home/mods/more/mod.toml", &format!("[mod]\nrequires = ['{what}']"));
    workdir.write("home/mods/more/scenarios/field.toml", "turns = 7");
    require("base >= 1.2");
    assert_eq!(workdir.json("show field --mod more")["turns"], 7);
    workdir.assert_stderr("mod remove base", 1, &["required by `more`"]);

    require("base >= 1.10");
    workdir.assert_stderr("check more", 1, &["mod.toml:2", "is version 1.2.0"]);
    require("missing");
    workdir.assert_stderr("list units --mod more", 1, &["`missing`, which is not installed"]);
    require("more");
    workdir.assert_stderr("list units --mod more", 1, &["cycle: more -> more"]);
}

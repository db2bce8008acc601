//! How long it takes from the bytes of a key to the bytes of the next frame, at 200x60 in 256 colours.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use salient::bench::BenchApp;
use serde_json::Value;

/// Where Debian's `lgeneral-data` puts its scenarios.
const LGENERAL: &str = "/usr/share/games/lgeneral";
const BUILT_IN: [&str; 2] = ["uranus", "korea"];

/// Each case's name, the keys that lead to it, and those that it presses in turn.
const CASES: [(&str, &str, &[&str]); 7] = [
    ("step", "", &["\x1b[C", "\x1b[B", "\x1b[D", "\x1b[A"]),
    ("step with a unit in hand", "n", &["\x1b[C", "\x1b[B", "\x1b[D", "\x1b[A"]),
    ("step at normal zoom", "-", &["\x1b[C", "\x1b[B", "\x1b[D", "\x1b[A"]),
    ("step at compact zoom", "--", &["\x1b[C", "\x1b[B", "\x1b[D", "\x1b[A"]),
    ("step on the overview", "---", &["\x1b[C", "\x1b[B", "\x1b[D", "\x1b[A"]),
    ("next unit", "", &["n"]),
    ("scroll", "", &["\x1b[6~\x1b[6~\x1b[6~", "\x1b[5~\x1b[5~\x1b[5~"]),
];

fn salient(args: &[&str]) -> Vec<u8> {
    Command::new(env!("CARGO_BIN_EXE_salient")).args(args).output().expect("salient runs").stdout
}

/// The imported scenario with the most hexes, and of those the most units.
fn largest_import(folder: &Path) -> Option<(String, String)> {
    salient(&["import", LGENERAL, "--out", folder.to_str()?]);
    let measure = |file: std::fs::DirEntry| {
        let path = file.path().to_str()?.to_owned();
        let shown: Value = serde_json::from_slice(&salient(&["show", &path, "--json"])).ok()?;
        let width = shown["width"].as_u64()?;
        let height = shown["height"].as_u64()?;
        let units = shown["units"].as_array()?.len();
        Some((
            width * height,
            units,
            format!("{} {width}x{height}, {units} units", file.path().file_stem()?.display()),
            path,
        ))
    };
    let (.., name, path) = std::fs::read_dir(folder.join("scenarios")).ok()?.flatten().filter_map(measure).max()?;
    Some((name, path))
}

fn key_to_frame(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let imported = largest_import(&folder.path().join("imported"));
    if imported.is_none() {
        eprintln!("Not measured: an imported scenario. It needs lgeneral-data in {LGENERAL}.");
    }
    for (name, scenario) in imported.into_iter().chain(BUILT_IN.map(|id| (id.into(), id.into()))) {
        let mut group = criterion.benchmark_group(name);
        group.warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(2)).sample_size(30);
        for (case, opening, keys) in CASES {
            let mut app = BenchApp::playing(&scenario, folder.path(), (200, 60)).unwrap();
            let mut press = |keys| app.press(keys);
            press("\r");
            for key in opening.split_inclusive(|_| true) {
                press(key);
            }
            assert!(keys.iter().any(|key| press(key) > 0), "{case} changes nothing");
            let mut keys = keys.iter().cycle();
            group.bench_function(case, |bench| bench.iter(|| keys.next().map(|key| press(key))));
        }
    }
}

criterion_group!(benches, key_to_frame);
criterion_main!(benches);

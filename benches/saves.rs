//! How long the program takes to show its menu, to load a finished game and to seek in one, and in how much memory.

use std::io::Read;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, criterion_group, criterion_main};
use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use salient::bench::BenchApp;

const PROGRAM: &str = env!("CARGO_BIN_EXE_salient");
/// Where Debian's `lgeneral-data` puts its scenarios.
const LGENERAL: &str = "/usr/share/games/lgeneral";

fn salient(home: &Path, line: &str) {
    let ran = Command::new(PROGRAM).args(line.split(' ')).current_dir(home).output().unwrap();
    assert!(ran.status.success(), "{line}: {}", String::from_utf8_lossy(&ran.stderr));
}

/// Starts the program in a terminal of 80x24, and waits for `words` to appear. Returns the time and the peak memory.
fn start(home: &Path, line: &str, words: &str) -> (Duration, String) {
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(PROGRAM);
    command.args(line.split_whitespace());
    command.cwd(home);
    command.env("SALIENT_HOME", home);
    command.env("TERM", "xterm-256color");
    let mut output = pty.master.try_clone_reader().unwrap();
    let mut terminal = vt100::Parser::default();
    let began = Instant::now();
    let mut bytes = [0; 1 << 16];
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    while !terminal.screen().contents().contains(words) {
        let Ok(count @ 1..) = output.read(&mut bytes) else { panic!("{line}: {}", terminal.screen().contents()) };
        terminal.process(&bytes[..count]);
    }
    let time = began.elapsed();
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.process_id().unwrap())).unwrap_or_default();
    child.kill().and_then(|()| child.wait()).unwrap();
    (time, status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim().into())
}

fn time_start(group: &mut BenchmarkGroup<WallTime>, name: &str, home: &Path, line: &str, words: &str) {
    println!("{name}: peak memory {}", start(home, line, words).1);
    group.bench_function(name, |bench| bench.iter_custom(|runs| (0..runs).map(|_| start(home, line, words).0).sum()));
}

/// Seeks to a thousand orders spread over the game, and times the slowest of them.
fn time_seek(group: &mut BenchmarkGroup<WallTime>, name: &str, home: &Path, save: &Path) {
    let text = std::fs::read_to_string(save).unwrap();
    let orders = text.matches("\n[[log]]").count() - 1;
    let mut app = BenchApp::replaying(save, home, (200, 60)).unwrap();
    let mut seek = |order: usize| {
        app.press("<");
        let began = Instant::now();
        assert!(app.press(&format!("g{order}\r")) > 0);
        began.elapsed()
    };
    let mut times: Vec<_> = (1..=orders).step_by(orders.div_ceil(1000)).map(|order| (seek(order), order)).collect();
    times.sort_unstable();
    // The slowest are timed again, since some were slow only because the machine was busy.
    let again = |&(_, order): &(Duration, usize)| ((0..3).map(|_| seek(order)).min(), order);
    let (_, slowest) = times.iter().rev().take(40).map(again).max().unwrap();
    println!("{name}: {orders} orders in {} kB, of which {slowest} is the slowest to reach", text.len() / 1000);
    group.bench_function(name, |bench| bench.iter_custom(|runs| (0..runs).map(|_| seek(slowest)).sum()));
}

fn saves(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path();
    let mut group = criterion.benchmark_group("saves");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.warm_up_time(Duration::from_millis(100)).measurement_time(Duration::from_secs(1));
    time_start(&mut group, "menu", home, "", "New battle");

    let by_greedy = |name, scenario| (name, format!("{scenario} --players greedy,greedy"));
    let mut games =
        vec![by_greedy("korea", "korea"), by_greedy("uranus", "uranus"), by_greedy("campaign", "long_road")];
    if Path::new(LGENERAL).is_dir() {
        salient(home, &format!("import {LGENERAL} --out imported"));
        games.push(by_greedy("carpathians", "imported/scenarios/carpathians.toml"));
    }
    for (name, size, units) in [("small", "40x30", 60), ("tenfold", "126x95", 600)] {
        salient(home, &format!("generate --size {size} --units {units} --seed 1 --out {name}-map.toml"));
        games.push((name, format!("{name}-map.toml --players random,random --turns 10")));
    }
    for (name, game) in games {
        salient(home, &format!("sim {game} --seed 1 --save {name}.toml"));
        time_start(&mut group, &format!("load {name}"), home, &format!("load {name}.toml"), "Esc");
        time_seek(&mut group, &format!("seek {name}"), home, &home.join(name).with_extension("toml"));
    }

    let shelf = home.join("saves");
    std::fs::create_dir(&shelf).unwrap();
    salient(home, "sim korea --players random,random --seed 1 --turns 10 --save unfinished.toml");
    for number in 0..100 {
        std::fs::hard_link(home.join("unfinished.toml"), shelf.join(format!("{number}.toml"))).unwrap();
    }
    time_start(&mut group, "menu with 100 saves", home, "", "Continue");
}

criterion_group!(benches, saves);
criterion_main!(benches);

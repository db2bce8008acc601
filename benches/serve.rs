//! Many players on one server: how long a key takes to become a frame, and how much memory each player costs.
//!
//! The server is a process of its own, on loopback. Each player reads the screen and plays by keys against `greedy`,
//! or for a few of them against `marshal`.
//! Memory and load are read from `/proc`, so this is for Linux.

#[path = "../tests/serve/rig.rs"]
mod rig;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use tokio::time::{Instant, sleep_until};

use self::rig::{Server, Terminal, WINDOW, client_config, dial, dial_with_brake, log_in, log_in_with};

const SIZE: (u16, u16) = (120, 40);
const MOST_MILLISECONDS: f64 = 50.0;
const MOST_MEGABYTES: f64 = 2.0;
/// The server sends a longer frame in packets of this size.
const PIECE: usize = 16 * 1024;

/// What kitty says of its images, with cells of 9x18 pixels.
const KITTY_ANSWERS: &str = "\x1b_Gi=31;OK\x1b\\\x1b[6;18;9t\x1b[?62;c";

#[derive(Parser)]
struct BenchArgs {
    #[arg(long, default_value_t = 600)]
    players: u32,
    /// How many of them play `marshal`, and end each turn at once so that it is always thinking
    #[arg(long, default_value_t = 10)]
    marshals: u32,
    #[arg(long, default_value_t = 180)]
    seconds: u64,
    #[arg(long, default_value_t = 3.0)]
    keys_a_second: f64,
    /// How many units a player moves before ending a turn
    #[arg(long, default_value_t = 30)]
    units: u32,
    /// The players' terminals say that they have kitty's images
    #[arg(long)]
    pixels: bool,
    /// The clients ask for compression, as `ssh -C` does
    #[arg(long)]
    compress: bool,
    /// The server's binary
    #[arg(long, default_value = env!("CARGO_BIN_EXE_salient"))]
    program: PathBuf,
    /// Cargo passes this unless it is only testing that benchmarks build
    #[arg(long, hide = true)]
    bench: bool,
}

/// Goes from the first screen to the briefing of Kursk, as the Germans, who attack northwards.
async fn begin(player: &mut Terminal, opponent: &str) {
    player.press_and_wait("\r", "Salient lobby").await;
    player.press_and_wait("\r", "go on").await;
    let row = player.text().lines().position(|line| line.trim_start().starts_with("Kursk")).unwrap();
    let chosen = player.text().lines().position(|line| line.contains('▸')).unwrap();
    player.press_and_wait(&format!("{}\r", "\x1b[B".repeat(row - chosen)), "computer: ").await;
    while !player.text().contains(&format!("computer: {opponent}")) {
        let before = player.text();
        player.press("\x1b[C").await;
        player.until(|text| text != before).await.unwrap();
    }
    player.press_and_wait("\r", "Kursk: Germans").await;
}

/// A player who attacks what can be reached, and otherwise advances.
struct KeyboardPlayer {
    units_left: u32,
    units_a_turn: u32,
    last_key: &'static str,
}

impl KeyboardPlayer {
    /// The next key, and whether the next frame can only be the response to it.
    fn choose(&mut self, screen: &vt100::Screen) -> (&'static str, bool) {
        let (columns, rows) = SIZE;
        let [prompt, hints] = [rows - 2, rows - 1].map(|row| screen.contents_between(row, 0, row, columns));
        let shows = |words: &[&str]| words.iter().any(|words| hints.contains(words));
        let key = match self.last_key {
            // While the enemy's turn plays back, frames come by themselves.
            _ if shows(&["skip ahead"]) => return (" ", false),
            _ if shows(&["Enter confirm"]) && screen.contents().contains("battle is over") => return ("", false),
            _ if shows(&[
                "Enter end the turn",
                "Enter go on",
                "Enter to the",
                "Enter confirm",
                "Enter move anyway",
            ]) =>
            {
                "\r"
            }
            "n" if shows(&["t target"]) => "t",
            "n" => "8",
            "t" | "8" if ["Enter: move", "Enter: ride", "Enter: attack"].iter().any(|words| prompt.contains(words)) => {
                "\r"
            }
            "t" | "8" => " ",
            _ if self.units_left == 0 || prompt.contains("No unit has") => {
                self.units_left = self.units_a_turn;
                "e"
            }
            _ => {
                self.units_left -= 1;
                "n"
            }
        };
        self.last_key = key;
        (key, true)
    }
}

/// Presses keys at a fixed rate, without waiting for frames. Returns the response times, and how many keys got no
/// response.
async fn play(
    mut player: Terminal,
    mut bot: KeyboardPlayer,
    mut due: Instant,
    gap: Duration,
    end: Instant,
) -> (Vec<Duration>, usize) {
    let mut waits = Vec::new();
    let mut unanswered = Vec::<Instant>::new();
    let mut untimed = 0;
    while due < end {
        let message = tokio::select! {
            message = player.channel.wait() => Some(message),
            () = sleep_until(due) => None,
        };
        if let Some(message) = message {
            let length = player.show(message).await.expect("a player was disconnected");
            if (1..PIECE).contains(&length) {
                waits.extend(unanswered.drain(..).map(|pressed| pressed.elapsed()));
            }
            continue;
        }
        let (key, is_timed) = bot.choose(player.parser.screen());
        if is_timed {
            unanswered.push(Instant::now());
        } else {
            untimed += 1;
        }
        if unanswered.len() == 40 {
            eprintln!("forty keys have gone unanswered on this screen:\n{}", player.text());
        }
        player.press(key).await;
        due += gap;
    }
    waits.extend(unanswered.iter().map(Instant::elapsed));
    (waits, untimed)
}

/// A player who keeps asking for the screen to be redrawn, and reads none of it.
async fn stall(port: u16, number: u32) {
    let (link, brake) = dial_with_brake(port).await;
    let player = Terminal::on(log_in(link, number, WINDOW).await.unwrap(), SIZE).await;
    // It does not answer the server's cursor queries either, so only the connection shows that it has stopped reading.
    brake.abort();
    player.press("\r\r\r\r\r").await;
    loop {
        player.press("z").await;
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
}

fn from_proc(file: &str, line: &str, word: usize) -> f64 {
    let text = std::fs::read_to_string(format!("/proc/{file}")).expect("this benchmark needs Linux");
    text.lines().find(|text| text.starts_with(line)).unwrap().split_whitespace().nth(word).unwrap().parse().unwrap()
}

fn cpu_seconds(process: u32) -> f64 {
    let file = format!("{process}/stat");
    (from_proc(&file, "", 13) + from_proc(&file, "", 14)) / 100.0
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let BenchArgs { players, marshals, seconds, keys_a_second, units, pixels, compress, program, bench: true } =
        BenchArgs::parse()
    else {
        return ExitCode::SUCCESS;
    };
    let folder = tempfile::tempdir().unwrap();
    let room = (players + 1).to_string();
    let flags = ["--max-connections", &room, "--max-per-address", &room, "--stall-seconds", "86400"];
    let server = Server::start(&program.canonicalize().unwrap(), folder.path(), &flags);
    let id = server.process.id();
    let megabytes = |line| from_proc(&format!("{id}/status"), line, 1) * 1024.0 / 1e6;
    let idle = megabytes("VmRSS");
    let load_before = from_proc("loadavg", "", 0);

    let mut terminals = Vec::new();
    let mut dice = ChaCha8Rng::seed_from_u64(1);
    for number in 0..players {
        let connection = log_in_with(dial(server.port).await, number, client_config(WINDOW, compress)).await;
        let mut terminal = Terminal::on(connection.unwrap(), SIZE).await;
        if pixels {
            terminal.until(|text| !text.trim().is_empty()).await.unwrap();
            terminal.press(KITTY_ANSWERS).await;
        }
        begin(&mut terminal, if number < marshals { "marshal" } else { "greedy" }).await;
        terminals.push(terminal);
    }
    let staller = tokio::spawn(stall(server.port, players));
    let start = Instant::now();
    let gap = Duration::from_secs_f64(1.0 / keys_a_second);
    let processes = [id, std::process::id()];
    let cpu_before = processes.map(cpu_seconds);
    eprintln!("All are at their maps. The server is process {id}.");
    let end = start + Duration::from_secs(seconds);
    let seated = terminals.into_iter().zip(0..).map(|(player, number)| {
        let units = if number < marshals { 0 } else { units };
        // They are at all stages of their first turn, and out of step with one another.
        let bot = KeyboardPlayer { units_left: dice.random_range(0..=units), units_a_turn: units, last_key: "" };
        tokio::spawn(play(player, bot, start + gap.mul_f64(dice.random()), gap, end))
    });
    let mut waits = Vec::new();
    let mut untimed = 0;
    for player in seated.collect::<Vec<_>>() {
        let played = player.await.unwrap();
        waits.extend(played.0);
        untimed += played.1;
    }
    let peak = megabytes("VmHWM");
    let [cores, client_cores] =
        [0, 1].map(|index| (cpu_seconds(processes[index]) - cpu_before[index]) / seconds as f64);
    staller.abort();

    let log = std::fs::read_to_string(folder.path().join("log")).unwrap();
    assert!(!log.contains("ERROR"), "{log}");
    let save = |game| std::fs::read_to_string(folder.path().join(format!("data/saves/{game}.toml"))).unwrap();
    let mut own = 0;
    let mut computers = 0;
    let mut turns = 0;
    let mut fights = 0;
    for save in (1..=players).map(save) {
        for (index, half_turn) in save.split_inclusive("order = \"end\"").enumerate() {
            *(if index % 2 == 0 { &mut own } else { &mut computers }) += half_turn.matches("\norder = ").count();
            turns += index % 2 * usize::from(half_turn.ends_with("\"end\""));
        }
        fights += save.matches("\"fought\"").count();
    }
    assert!(turns > 0 && fights > 0, "nobody really played");

    waits.sort();
    let at = |share: f64| waits[((waits.len() - 1) as f64 * share).ceil() as usize].as_secs_f64() * 1e3;
    let slow = at(0.99);
    let each = peak / f64::from(players);
    let verdict = |is_met| if is_met { "met" } else { "MISSED" };
    println!(
        "{players} players, {marshals} of them against marshal, and one stalled, {seconds} s at {keys_a_second} keys a second"
    );
    println!(
        "play     {} orders by players, {computers} by the computer in {turns} turns, {fights} fights",
        own - players as usize
    );
    println!("keys     {} timed, and {untimed} more during playback or after the battle", waits.len());
    println!("to frame median {:.1} ms, 99th percentile {slow:.1} ms, longest {:.1} ms", at(0.5), at(1.0));
    println!("memory   {peak:.0} MB at the peak, {idle:.0} MB before anyone came: {each:.2} MB a player in all");
    println!(
        "machine  the server used {cores:.2} cores and the clients {client_cores:.2}; load {load_before} before, {} after",
        from_proc("loadavg", "", 0)
    );
    println!(
        "targets  under {MOST_MILLISECONDS} ms: {}; under {MOST_MEGABYTES} MB: {}",
        verdict(slow < MOST_MILLISECONDS),
        verdict(each < MOST_MEGABYTES)
    );
    if slow < MOST_MILLISECONDS && each < MOST_MEGABYTES { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

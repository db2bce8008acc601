//! Runs a trial for each of many seeds. It goes on after a failure, so that one run finds every kind.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

/// A trial that takes this long has hung.
const TIMEOUT: Duration = Duration::from_secs(300);
/// No trial should take the process past this many megabytes.
const MAX_MEMORY: u64 = 600;
const LONGEST_MESSAGE: usize = 3000;

/// What the trials have counted.
#[derive(Default)]
pub struct SweepCounts {
    counts: BTreeMap<String, u64>,
    /// What the current trial is doing, for the report if it fails.
    pub doing: String,
}

impl SweepCounts {
    pub fn add(&mut self, what: &str, count: usize) {
        match self.counts.get_mut(what) {
            Some(sum) => *sum += count as u64,
            None => drop(self.counts.insert(what.into(), count as u64)),
        }
    }

    pub fn count(&mut self, what: &str) {
        self.add(what, 1);
    }

    pub fn of(&self, what: &str) -> u64 {
        self.counts.get(what).copied().unwrap_or(0)
    }

    /// Fails unless the trials counted each of these things, since otherwise they prove nothing about them.
    #[track_caller]
    pub fn assert_reached(&self, things: &[&str]) {
        assert!(things.iter().all(|what| self.of(what) > 0), "not all of {things:?} came about:\n{self}");
    }
}

impl fmt::Display for SweepCounts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.counts.iter().try_for_each(|(what, count)| writeln!(f, "{count:>12} {what}"))
    }
}

thread_local! {
    /// Set while this thread runs a trial. After a panic it holds the location and the message.
    static CAUGHT: RefCell<Option<(String, String)>> = const { RefCell::new(None) };
}

fn attempt(trial: impl FnOnce()) -> Result<(), (String, String)> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match CAUGHT.take() {
            None => usual(panic),
            Some(_) => {
                let words = panic.payload_as_str().unwrap_or_default().chars().take(LONGEST_MESSAGE).collect();
                CAUGHT.set(Some((panic.location().map(ToString::to_string).unwrap_or_default(), words)));
            }
        }));
    });
    CAUGHT.set(Some(Default::default()));
    let result = panic::catch_unwind(AssertUnwindSafe(trial));
    let caught = CAUGHT.take().unwrap_or_default();
    result.map_err(|_| caught)
}

/// The failures, keyed by the line that panicked: their seeds, and the report of the first.
#[derive(Default)]
struct Failures(BTreeMap<String, (Vec<u64>, String)>);

impl Failures {
    /// Runs one trial. Returns the report if it is the first to fail at its line.
    fn run(&mut self, seed: u64, counts: &mut SweepCounts, trial: impl FnOnce(u64, &mut SweepCounts)) -> Option<&str> {
        counts.doing.clear();
        let (place, words) = attempt(|| trial(seed, counts)).err()?;
        let report = format!("{place}: seed {seed}, {}\n{words}\n", counts.doing);
        let (seeds, report) = self.0.entry(place).or_insert((Vec::new(), report));
        seeds.push(seed);
        (seeds.len() == 1).then_some(report)
    }

    #[track_caller]
    fn assert_none(&self) {
        let tell = |(seeds, report): &(Vec<u64>, String)| {
            format!("\n{report}{} failed there, from {:?}\n", seeds.len(), &seeds[..seeds.len().min(8)])
        };
        assert!(self.0.is_empty(), "{}", self.0.values().map(tell).collect::<String>());
    }
}

#[track_caller]
pub fn sweep(seeds: impl IntoIterator<Item = u64>, mut trial: impl FnMut(u64, &mut SweepCounts)) -> SweepCounts {
    let mut counts = SweepCounts::default();
    let mut failures = Failures::default();
    for seed in seeds {
        failures.run(seed, &mut counts, &mut trial);
    }
    failures.assert_none();
    counts
}

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|text| text.parse().expect(name))
}

/// How many times a long test does its work: `SALIENT_RUNS`, or else as usual.
pub fn runs(usual: u64) -> u64 {
    setting("SALIENT_RUNS").unwrap_or(usual)
}

/// The seeds of a long test: `SALIENT_RUNS` of them from `SALIENT_SEED` on, or else the usual ones.
pub fn seeds(usual: Range<u64>) -> Range<u64> {
    let first = setting("SALIENT_SEED").unwrap_or(usual.start);
    first..first + runs(usual.end - usual.start)
}

/// Like `sweep`, for `SALIENT_RUNS` seeds from `SALIENT_SEED`. It prints its counts, and watches time and memory.
#[track_caller]
pub fn sweep_at_length(usual_runs: u64, mut trial: impl FnMut(u64, &mut SweepCounts)) {
    let seeds = seeds(0..usual_runs);
    let first = seeds.start;
    let runs = seeds.end - first;
    let (begin, begun) = mpsc::channel();
    std::thread::spawn(move || watch(&begun));
    let mut counts = SweepCounts::default();
    let mut failures = Failures::default();
    let mut slowest = (Duration::ZERO, first);
    let mut memory = 0;
    for seed in seeds {
        let began = Instant::now();
        begin.send(seed).unwrap();
        let report = failures.run(seed, &mut counts, |seed, counts| {
            trial(seed, counts);
            let before = std::mem::replace(&mut memory, peak_memory());
            assert!(memory <= before.max(MAX_MEMORY), "it took {memory} MB");
        });
        if let Some(report) = report {
            println!("{report}");
        }
        slowest = slowest.max((began.elapsed(), seed));
    }
    let (time, seed) = slowest;
    println!("{runs} runs from seed {first}, in {memory} MB at most. The slowest, {seed}, took {time:.2?}.\n{counts}");
    failures.assert_none();
}

/// Exits the process if a trial hangs, since a thread cannot be stopped.
fn watch(begun: &mpsc::Receiver<u64>) {
    let mut seed = 0;
    loop {
        match begun.recv_timeout(TIMEOUT) {
            Ok(next) => seed = next,
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                println!("seed {seed} has hung");
                std::process::exit(101);
            }
        }
    }
}

/// The process's peak memory in megabytes, or 0 if the system does not report it.
fn peak_memory() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    kilobytes.and_then(|number| number.parse::<u64>().ok()).unwrap_or(0) / 1024
}

#[test]
fn a_sweep_goes_on_after_a_failure_and_tells_each_kind_once() {
    let mut counts = SweepCounts::default();
    let mut failures = Failures::default();
    for seed in 0..6 {
        failures.run(seed, &mut counts, |seed, counts| {
            assert!(seed % 2 == 0, "odd");
            assert!(seed != 4, "four");
            counts.count("passed");
        });
    }
    let mut seeds: Vec<_> = failures.0.values().map(|(seeds, _)| &seeds[..]).collect();
    seeds.sort();
    assert_eq!((seeds, counts.of("passed")), (vec![&[1, 3, 5][..], &[4]], 2));
    assert!(attempt(|| failures.assert_none()).is_err_and(|(_, words)| words.contains("four")));
}

//! What 200 events add to a whole game of Kursk between computer players, and what 1,000 add.

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use salient::bench::BenchBattle;

const KURSK: &str = include_str!("../data/scenarios/kursk.toml");
const AREAS: usize = 20;

/// None has a `turn` that would spare it the counting. `SIDE`, `AREA` and `COUNT` vary from event to event.
const TESTS: [&str; 8] = [
    "units = { side = 'SIDE', in = 'AREA', at_least = COUNT }",
    "units = { side = 'SIDE', class = 'tank', in = 'AREA', at_least = COUNT }",
    "sighted = { side = 'SIDE', in = 'AREA', at_least = COUNT }",
    "attacked = { side = 'SIDE', in = 'AREA', at_least = COUNT }",
    "lost = { side = 'SIDE', class = 'artillery', at_least = COUNT }",
    "lost = { side = 'SIDE', percent = COUNT0 }",
    "any = [{ units = { side = 'SIDE', at_most = COUNT } }, { lost = { side = 'SIDE', at_least = COUNT0 } }]",
    "after = 'event_0', delay = COUNT, chance = 50",
];

/// The events only speak, so that the same game is played with and without them.
fn kursk_with(events: usize) -> BenchBattle {
    let mut text = format!("{KURSK}\n[areas]\n");
    for area in 0..AREAS {
        text += &format!("area_{area} = {{ around = '{},{}', radius = 3 }}\n", 3 + area % 4 * 8, 3 + area / 4 * 5);
    }
    text += "[events]\n";
    for event in 0..events {
        let side = ["germans", "soviets"][event / TESTS.len() % 2];
        let test = TESTS[event % TESTS.len()].replace("SIDE", side).replace("COUNT", &(1 + event % 9).to_string());
        let test = test.replace("AREA", &format!("area_{}", event / TESTS.len() % AREAS));
        text += &format!("event_{event} = {{ when = {{ {test} }}, say = {{ to = 'germans', text = 'News.' }} }}\n");
    }
    BenchBattle::new(&text, &[]).unwrap_or_else(|error| panic!("{error}"))
}

fn playing(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("events");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    for player in ["general", "greedy"] {
        for events in [0, 200, 1000] {
            let battle = kursk_with(events);
            let (orders, fired) = battle.play_out(player).unwrap_or_else(|error| panic!("{error}"));
            let name = format!("{player}, {events} events ({orders} orders, {fired} fired)");
            group.bench_function(name, |bench| bench.iter(|| battle.play_out(player).is_ok()));
        }
    }
}

criterion_group!(benches, playing);
criterion_main!(benches);

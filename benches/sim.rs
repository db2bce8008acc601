//! What it costs a computer player to build a simulation from its view, to copy it, and to end a half-turn in the copy.

use criterion::{Criterion, criterion_group, criterion_main};
use salient::bench::BenchBattle;

fn simulating(criterion: &mut Criterion) {
    for scenario in ["sedan", "korea"] {
        let battle = BenchBattle::at_first_turn(scenario).unwrap_or_else(|error| panic!("{error}"));
        let sim = battle.sim();
        let (hexes, units) = sim.size();
        let name = |what: &str| format!("sim: {what}, {scenario} ({hexes} hexes, {units} units)");
        criterion.bench_function(&name("clone"), |bench| bench.iter(|| sim.clone()));
        criterion.bench_function(&name("from_view"), |bench| bench.iter(|| battle.sim()));
        criterion.bench_function(&name("clone and end"), |bench| bench.iter(|| sim.end_half_turn()));
    }
}

criterion_group!(benches, simulating);
criterion_main!(benches);

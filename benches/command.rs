//! How long an hour of battle takes, and the estimate before an assault.

use std::fmt::Write;

use criterion::{Criterion, criterion_group, criterion_main};
use salient::bench::BenchBattle;

/// Two equal formations of 500-man battalions, three to each of `layers` layers. The first assaults the second.
fn meeting(layers: u32, more: &str) -> BenchBattle {
    let mut units = String::new();
    let mut formations = String::new();
    for (nation, hex) in [("germany", "1,0"), ("france", "2,0")] {
        let mut rank = vec![nation.to_owned()];
        writeln!(formations, "{nation}.name = 'Top'").unwrap();
        for _ in 1..layers {
            let parts = rank.iter().flat_map(|above| (0..3).map(move |part| (format!("{above}{part}"), above)));
            let named = parts.map(|(id, above)| {
                writeln!(formations, "{id} = {{ name = 'Part', parent = '{above}' }}").unwrap();
                id
            });
            rank = named.collect();
        }
        for id in rank {
            units +=
                &format!("{{ type = 'line', nation = '{nation}', hex = '{hex}', formation = '{id}' }},\n").repeat(3);
        }
    }
    let scenario = format!(
        "name = 'Bench'\ndate = 1940-06-01\nturns = 9\nsystems = ['command']\nstacking = 30\nmap.grid = '....'\n\
         units = [\n{units}]\nunit_types.line = {{ based_on = 'german_infantry', men = 500 }}\n{more}\n\
         sides.axis = {{ name = 'Axis', nations = ['germany'] }}\n\
         sides.allies = {{ name = 'Allies', nations = ['france'] }}\n[formations]\n{formations}"
    );
    BenchBattle::new(&scenario, &["assault f1 2,0"]).unwrap_or_else(|problems| panic!("{problems}"))
}

fn battles(criterion: &mut Criterion) {
    let divisions = meeting(3, "rules.command.battle.hours_per_turn = 1");
    assert_eq!(divisions.fight(), 1);
    criterion
        .bench_function("a half-turn's end with one hour between divisions", |bench| bench.iter(|| divisions.fight()));

    let brigades = meeting(2, "");
    assert!((150..250).contains(&brigades.estimate(400)), "an even fight should be won half the time");
    criterion.bench_function("estimate: 400 trials between brigades", |bench| bench.iter(|| brigades.estimate(400)));
    criterion.bench_function("between keys: 10 trials between divisions", |bench| {
        let divisions = meeting(3, "");
        bench.iter(|| divisions.estimate(10))
    });
}

criterion_group!(benches, battles);
criterion_main!(benches);

//! How long planning one side's supply takes, and how that grows with the battle.

use std::fmt::Write;

use criterion::{Criterion, criterion_group, criterion_main};
use salient::bench::BenchBattle;

/// A square map of mixed ground, with one side's units spread over its western five sixths and the enemy's line beyond.
/// Of every 25 units two are headquarters, one is a depot and one a dump. The rest lack ammunition and fuel.
fn battle(side: usize, units: usize) -> String {
    let symbol = |col: usize, row: usize| match (col * 7 + row * 13 + col * row) % 17 {
        0 | 1 => 'f',
        2 => 'h',
        _ => '.',
    };
    let grid: Vec<String> = (0..side).map(|row| (0..side).map(|col| symbol(col, row)).collect()).collect();
    let roads: Vec<String> = (4..side).step_by(8).map(|row| format!("'0,{row} {},{row}'", side - 1)).collect();
    let width = side * 5 / 6;
    let mut army = String::new();
    for number in 0..units {
        let cell = number * width * side / units;
        let keys = match number % 25 {
            0 | 12 => "type = 'division_hq'",
            5 => "type = 'supply_depot', stock.supply = 20",
            18 => "type = 'fuel_dump', stock.fuel = 100",
            _ => "type = 'german_paratroops', ammo = 1",
        };
        let keys =
            if number % 2 == 1 && keys.contains("ammo") { "type = 'panzer_4d', ammo = 1, fuel = 5" } else { keys };
        writeln!(army, "{{ {keys}, nation = 'germany', hex = '{},{}' }},", cell % width, cell / width).unwrap();
    }
    for row in (0..side).step_by(2) {
        writeln!(army, "{{ type = 'french_reservists', hex = '{},{row}' }},", width + 1).unwrap();
    }
    format!(
        "name = 'Bench'\ndate = 1940-06-01\nturns = 9\nsystems = ['logistics']\nunits = [\n{army}]\n\
         map = {{ grid = '''{}''', roads = [{}] }}\n\
         sides.axis = {{ name = 'Axis', nations = ['germany'], edges = ['west'] }}\n\
         sides.allies = {{ name = 'Allies', nations = ['france'] }}",
        grid.join("\n"),
        roads.join(", ")
    )
}

fn planning(criterion: &mut Criterion) {
    for (side, units) in [(60, 250), (190, 2500)] {
        let battle = BenchBattle::new(&battle(side, units), &[]).unwrap_or_else(|problems| panic!("{problems}"));
        let plan = || battle.plan_supply();
        assert!(plan() > 0, "nothing was planned");
        criterion.bench_function(&format!("plan supply: {units} units on {side}x{side}"), |bench| bench.iter(plan));
    }
}

criterion_group!(benches, planning);
criterion_main!(benches);

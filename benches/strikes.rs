//! How long it takes to resolve one strike.

use criterion::{Criterion, criterion_group, criterion_main};
use salient::bench::BenchBattle;

/// Launchers of two kinds against a great city, its batteries and its interceptors. The city cannot be wrecked, so
/// every round is fought. `scale` is the number of each of the smaller kinds.
fn battle(scale: u32) -> String {
    let many = 4 * scale;
    let few = scale;
    let weapon = |id: &str, keys: &str| {
        format!(
            "weapons.{id} = {{ name = '{id}', class = 'battery', range = 9, ammunition = 'shells', damage = 1, {keys} }}\n"
        )
    };
    format!(
        "name = 'Bench'\ndate = 1944-06-01\nturns = 9\nsystems = ['strikes']\nmap.grid = '.....C'\n\
         units = [{{ type = 'katyusha', hex = '0,0' }}, {{ type = 'german_infantry', hex = '4,0' }}]\n\
         places = [{{ hex = '5,0', nation = 'germany', level = 99, garrison = {{ gun = {few}, shield = {few} }} }}]\n\
         unit_types.katyusha.weapons = {{ rocket_launchers = 0, rocket = {many}, missile = {many} }}\n\
         sides.allies = {{ name = 'Allies', nations = ['ussr'] }}\n\
         sides.axis = {{ name = 'Axis', nations = ['germany'] }}\n{}{}{}{}",
        weapon("rocket", "hit = { place = 12, battery = 2 }"),
        weapon("missile", "hit = { place = 12, battery = 2 }, interceptable = true"),
        weapon("gun", "hit.battery = 12"),
        weapon("shield", "hit.missile = 50"),
    )
}

fn striking(criterion: &mut Criterion) {
    for (scale, least) in [(105, 1_000), (1_050, 10_000)] {
        let striker = BenchBattle::new(&battle(scale), &[]).and_then(|battle| battle.striker("strike 1 5,0"));
        let mut strike = striker.unwrap_or_else(|problems| panic!("{problems}"));
        let shots = strike();
        assert!(shots >= least, "only {shots} shots were fired");
        criterion.bench_function(&format!("strike: {shots} shots"), |bench| bench.iter(&mut strike));
    }
}

criterion_group!(benches, striking);
criterion_main!(benches);

//! The battles that training is done on, and playing one out.

use std::sync::Arc;

use crate::ai::Bot;
use crate::ai::driver::Driver;
use crate::content::{Catalog, Library, Scenario, SourceFile};
use crate::game::{Game, Order, Phase, State};
use crate::generate::{self, GeneratorOptions};
use crate::grid::Size;

/// One game in so many is of a listed battle. The rest are on generated maps, which are quicker and never repeat.
const LISTED_ONE_IN: u64 = 4;
/// The width, height and units a side of the generated maps.
const MAP_SIZES: [(u16, u16, u32); 3] = [(20, 14, 10), (24, 18, 14), (30, 22, 20)];

pub struct MapSource {
    library: Library,
    catalog: Catalog,
    listed: Vec<Arc<Scenario>>,
}

impl MapSource {
    pub fn new(library: Library, catalog: Catalog, listed: Vec<Arc<Scenario>>) -> Self {
        Self { library, catalog, listed }
    }

    /// A listed battle or a generated one, by the seed.
    pub fn any(&self, seed: u64) -> Result<Arc<Scenario>, String> {
        if seed.is_multiple_of(LISTED_ONE_IN) && !self.listed.is_empty() {
            return Ok(self.listed[(seed / LISTED_ONE_IN) as usize % self.listed.len()].clone());
        }
        self.generated(seed, seed % LISTED_ONE_IN == 1)
    }

    pub fn generated(&self, seed: u64, mirror: bool) -> Result<Arc<Scenario>, String> {
        let (width, height, units) = MAP_SIZES[seed as usize % MAP_SIZES.len()];
        let options =
            GeneratorOptions { size: Size { width, height }, units, seed, mirror, systems: Default::default() };
        let made = generate::scenario(&self.catalog, &options).map_err(|refusal| refusal.to_string())?;
        let source = SourceFile::new("generated.toml", made.document());
        self.library.scenario_from("generated".parse()?, &source).map_err(|problems| problems.to_string())
    }
}

/// Plays a battle to its end, and returns the last position. `watch` sees each half-turn as it opens.
pub fn play_battle(
    scenario: Arc<Scenario>,
    bots: [Box<dyn Bot>; 2],
    seed: u64,
    mut watch: impl FnMut(&State),
) -> State {
    let mut game = Game::new(scenario, Vec::new(), seed);
    let mut drivers = bots.map(Driver::new);
    let mut order = Order::Start;
    loop {
        game.give(&order).expect("a driver gives only legal orders");
        let state = game.state();
        if state.is_over() {
            return state.clone();
        }
        if matches!(order, Order::Start | Order::End) && state.phase == Phase::Battle {
            watch(state);
        }
        order = drivers[state.active].next_order(game.view(state.active)).order;
    }
}

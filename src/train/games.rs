//! The battles that training is done on, and playing one out.

use std::ops::ControlFlow;
use std::sync::Arc;

use strum::VariantArray;

use crate::ai::Bot;
use crate::ai::driver::Driver;
use crate::content::schema::System;
use crate::content::{Catalog, Library, Scenario, SourceFile};
use crate::game::{Game, Order, Phase, State};
use crate::generate::{self, GeneratorOptions};
use crate::grid::Size;

/// The width, height and units a side of the generated maps. Those with every system have the last.
const MAP_SIZES: [(u16, u16, u32); 3] = [(20, 14, 10), (24, 18, 14), (30, 22, 20)];

/// The kinds of battle to play, in turn.
pub type BattleMix = [BattleKind];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BattleKind {
    /// One of the battles that were named. Generated maps are quicker, and never repeat.
    Listed,
    Classic,
    Mirrored,
    /// A mirrored map with every system.
    Strait,
}

pub struct MapSource {
    library: Library,
    catalog: Catalog,
    listed: Vec<Arc<Scenario>>,
}

impl MapSource {
    pub fn new(library: Library, catalog: Catalog, listed: Vec<Arc<Scenario>>) -> Self {
        Self { library, catalog, listed }
    }

    pub fn battle(&self, mix: &BattleMix, seed: u64) -> Result<Arc<Scenario>, String> {
        let kind = mix[(seed % mix.len() as u64) as usize];
        let round = seed / mix.len() as u64;
        if kind == BattleKind::Listed && !self.listed.is_empty() {
            return Ok(self.listed[(round % self.listed.len() as u64) as usize].clone());
        }
        let is_strait = kind == BattleKind::Strait;
        let (width, height, units) = MAP_SIZES[if is_strait { 2 } else { (round % 3) as usize }];
        let systems = System::VARIANTS.iter().copied().filter(|_| is_strait).collect();
        let mirror = kind != BattleKind::Classic;
        let options = GeneratorOptions { size: Size { width, height }, units, seed, mirror, systems };
        let made = generate::scenario(&self.catalog, &options).map_err(|refusal| refusal.to_string())?;
        load_generated(&self.library, &made.document())
    }
}

/// Reads the text of a generated scenario.
pub fn load_generated(library: &Library, document: &str) -> Result<Arc<Scenario>, String> {
    let source = SourceFile::new("generated.toml", document.to_owned());
    library.scenario_from("generated".parse()?, &source).map_err(|problems| problems.to_string())
}

/// Plays a battle, and returns the last position. `watch` sees each half-turn as it opens, and may stop there.
pub fn play_battle(
    scenario: Arc<Scenario>,
    bots: [Box<dyn Bot>; 2],
    seed: u64,
    mut watch: impl FnMut(&State) -> ControlFlow<()>,
) -> State {
    let mut game = Game::new(scenario, Vec::new(), seed);
    let mut drivers = bots.map(Driver::new);
    let mut order = Order::Start;
    loop {
        game.give(&order).expect("a driver gives only legal orders");
        let state = game.state();
        let has_opened = matches!(order, Order::Start | Order::End) && state.phase == Phase::Battle;
        if state.is_over() || (has_opened && watch(state).is_break()) {
            return state.clone();
        }
        order = drivers[state.active].next_order(game.view(state.active)).order;
    }
}

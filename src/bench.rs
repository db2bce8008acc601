//! What the programs in `benches/` time. It is not part of the library's interface, and may change at any time.

use std::error::Error;
use std::path::Path;

use crate::app::{App, Profile};
use crate::content::{Library, SourceFile};
use crate::game::rules::command::Lineup;
use crate::game::rules::{logistics, strikes};
use crate::game::{Game, Order};
use crate::player::Player;
use crate::save::{self, SaveHeader};
use crate::store::Home;
use crate::term::Console;
use crate::ui::Capabilities;

type BenchError = Box<dyn Error>;

/// A game of the scenario in a text.
pub struct BenchBattle(Game);

impl BenchBattle {
    /// The game just after these orders.
    pub fn new(scenario: &str, orders: &[&str]) -> Result<Self, BenchError> {
        let scenario = Library::builtin().scenario_from("bench".parse()?, &SourceFile::new("bench.toml", scenario))?;
        let mut game = Game::new(scenario, Vec::new(), 0);
        for order in ["start"].iter().chain(orders) {
            game.give(&order.parse()?)?;
        }
        Ok(Self(game))
    }

    /// Plans the supply of the side to move, and counts the events.
    pub fn plan_supply(&self) -> usize {
        logistics::forecast(&self.0).len()
    }

    /// Ends the half-turn in a copy of the game, and counts the hours fought.
    pub fn fight(&self) -> usize {
        let events = self.0.clone().give(&Order::End).map(|report| report.entry.events).unwrap_or_default();
        events.iter().filter(|event| event.kind() == "hour_fought").count()
    }

    /// Estimates each open battle on the attacker's view, and counts the trials that the attacker won.
    pub fn estimate(&self, trials: u32) -> u32 {
        let view = self.0.view(self.0.state().active);
        view.battles().map(|battle| Lineup::of_battle(view, battle).estimate(view, trials).carried).sum()
    }

    /// A function that resolves the strike again on each call, and counts the shots of both sides.
    pub fn striker(mut self, order: &str) -> Result<impl FnMut() -> u32 + use<>, BenchError> {
        let order = order.parse()?;
        self.0.view(self.0.state().active).check(&order)?;
        let shots = |strike: strikes::Strike| strike.forces.iter().map(|force| force.sum(|fire| fire.shots)).sum();
        Ok(move || strikes::rehearse(&mut self.0, &order).map_or(0, shots))
    }
}

/// The program on a console in 256 colours, with no terminal behind it.
pub struct BenchApp {
    app: App,
    console: Console,
    frame: Vec<u8>,
}

impl BenchApp {
    fn new(
        home: &Path,
        size: (u16, u16),
        start: impl FnOnce(Profile) -> Result<App, BenchError>,
    ) -> Result<Self, BenchError> {
        let app = start(Profile::open(Home::at(home), Vec::new())?)?;
        Ok(Self { app, console: Console::new(Capabilities::detect(|_| None), Home::at(home), size), frame: Vec::new() })
    }

    /// A new battle, whose save goes in `home`.
    pub fn playing(scenario: &str, home: &Path, size: (u16, u16)) -> Result<Self, BenchError> {
        Self::new(home, size, |profile| {
            let scenario = profile.library.scenario(scenario)?;
            App::play(profile, scenario, SaveHeader { seed: 1, players: [Player::Human, Player::Greedy] }, None)
        })
    }

    /// The replay viewer, at the start of a save.
    pub fn replaying(save: &Path, home: &Path, size: (u16, u16)) -> Result<Self, BenchError> {
        Self::new(home, size, |profile| Ok(App::replay(profile, save::load(save)?.record, None)))
    }

    /// Handles the bytes of some keys, and returns the size in bytes of the next frame.
    pub fn press(&mut self, keys: &str) -> usize {
        self.frame.clear();
        self.console.feed(keys.as_bytes(), &mut self.app);
        self.console.render(&mut self.app, &mut self.frame);
        self.frame.len()
    }
}

//! Choosing a battle, from the list or from the map generator, with a look at its ground.

use strum::VariantArray;

use super::{WarChooser, browser};
use crate::content::schema::System;
use crate::content::{Library, ScenarioSummary, SourceFile};
use crate::dice::Dice;
use crate::game::{Side, State, View};
use crate::generate::{self, GeneratorOptions, SystemSet};
use crate::grid::Size;
use crate::sort::StableSort;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::ListCursor;
use crate::ui::text::words;
use crate::ui::{Canvas, Key, UiContext};

const SIZES: [(&str, u16, u16); 4] = [("small", 20, 16), ("medium", 32, 24), ("large", 48, 36), ("huge", 72, 54)];
const ARMIES: [u32; 7] = [8, 12, 16, 24, 36, 60, 100];

pub struct ScenarioList {
    source: ScenarioSource,
    cursor: ListCursor,
    /// The chosen battle, or why it cannot be played.
    shown: Result<View, String>,
}

enum ScenarioSource {
    Scenarios(Vec<ScenarioSummary>),
    Skirmish {
        size: ListCursor,
        army: ListCursor,
        mirror: bool,
        /// The number that the player sees and changes. It is the seed, unless there is a `secret`.
        map: u64,
        /// On a server the seed is drawn from this, so that a player cannot make the same scenario at home.
        secret: Option<u64>,
        systems: SystemSet,
    },
}

impl ScenarioList {
    pub fn scenarios(library: &Library) -> Self {
        let mut summaries: Vec<ScenarioSummary> = library.summaries().collect();
        // The easiest battle comes first.
        summaries.stable_sort_by_key(|summary| summary.id.as_str() != "sedan");
        Self::new(ScenarioSource::Scenarios(summaries), library)
    }

    pub fn skirmish(library: &Library, seed: u64) -> Self {
        Self::new(ScenarioSource::skirmish(seed % 100_000, None), library)
    }

    /// A skirmish whose armies the player cannot work out. `secret` must serve for only one game.
    #[cfg(feature = "serve")]
    pub fn concealed_skirmish(library: &Library, secret: u64) -> Self {
        Self::new(ScenarioSource::skirmish(1, Some(secret)), library)
    }

    fn new(source: ScenarioSource, library: &Library) -> Self {
        Self { shown: source.load(0, library), source, cursor: ListCursor(0) }
    }

    fn change_choice(&mut self, key: Key, library: &Library) {
        let before = self.cursor.0;
        self.cursor.handle_key(key, self.source.rows().len());
        let changed = match (&mut self.source, self.cursor.0) {
            (ScenarioSource::Scenarios(_), now) => now != before,
            (ScenarioSource::Skirmish { .. }, _) if !matches!(key, Key::Left | Key::Right) => false,
            (ScenarioSource::Skirmish { map, .. }, 0) => {
                *map = map.saturating_add_signed(if key == Key::Left { -1 } else { 1 });
                true
            }
            (ScenarioSource::Skirmish { size, .. }, 1) => size.cycle(key, SIZES.len()),
            (ScenarioSource::Skirmish { army, .. }, 2) => army.cycle(key, ARMIES.len()),
            (ScenarioSource::Skirmish { mirror, .. }, 3) => {
                *mirror = !*mirror;
                true
            }
            (ScenarioSource::Skirmish { systems, .. }, row) => {
                if let Some(system) = optional_systems().nth(row - 4) {
                    systems.toggle(system);
                }
                true
            }
        };
        if changed {
            self.shown = self.source.load(self.cursor.0, library);
        }
    }
}

impl<S: WarChooser> Screen<S> for ScenarioList {
    fn handle_key(&mut self, key: Key, state: &mut S, _: &UiContext) -> Transition<S> {
        match (key, &self.shown) {
            (Key::Esc, _) => Transition::close(),
            (Key::Enter, Ok(view)) => state.set_up(view.scenario.clone().into()),
            _ => {
                self.change_choice(key, state.library());
                Transition::stay()
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &mut S) {
        let is_skirmish = matches!(self.source, ScenarioSource::Skirmish { .. });
        let area = canvas.titled_page(if is_skirmish { "Skirmish" } else { "New battle" }, &Row::new());
        let (list, right) = browser::split(area, 25, u16::MAX);
        self.cursor.draw(canvas, list, self.source.rows().into_iter());
        browser::draw_battle(canvas, right, &self.shown, describe);
        let mut hints = vec![("↑↓", "choose"), ("Enter", "go on"), ("Esc", "back")];
        if is_skirmish {
            hints.insert(0, ("←→", "change"));
        }
        canvas.hints(&hints);
    }
}

fn describe(page: &mut Page, view: &View) {
    let scenario = &view.scenario;
    let sides = Side::BOTH.map(|side| {
        format!("{} ({})", words::side(view, side), scenario.placements.iter().filter(|unit| unit.side == side).count())
    });
    page.left_and_right(
        Row::new().bold(&scenario.name, theme::ACCENT),
        Row::new().faint(format!("{}, {} turns", scenario.date.in_words(), scenario.turns)),
    );
    page.note(sides.join(" against "));
    page.text(&scenario.description);
}

fn optional_systems() -> impl Iterator<Item = System> {
    System::VARIANTS.iter().copied().filter(|&system| system != System::Classic)
}

/// A seed for each map number, from which neither the secret nor any other seed can be worked out.
fn secret_seed(secret: u64, map: u64) -> u64 {
    let mut dice = Dice::stream(secret, map);
    let bytes = std::array::from_fn(|_| dice.below(256) as u8);
    u64::from_le_bytes(bytes)
}

impl ScenarioSource {
    fn skirmish(map: u64, secret: Option<u64>) -> Self {
        Self::Skirmish {
            size: ListCursor(1),
            army: ListCursor(2),
            mirror: false,
            map,
            secret,
            systems: SystemSet::default(),
        }
    }

    fn rows(&self) -> Vec<Row> {
        let setting = |name: &str, value: String| Row::new().faint(format!(" {name:<10}")).text(format!("‹ {value} ›"));
        match self {
            Self::Scenarios(summaries) => summaries.iter().map(|summary| browser::name(summary, 23)).collect(),
            Self::Skirmish { size, army, mirror, map, systems, .. } => [
                setting("Map", map.to_string()),
                setting("Size", SIZES[size.0].0.into()),
                setting("Armies", format!("{} units", ARMIES[army.0])),
                setting("Sides", if *mirror { "mirrored" } else { "unlike" }.into()),
            ]
            .into_iter()
            .chain(optional_systems().map(|system| {
                setting(&words::capitalised(&system.to_string()), if systems.has(system) { "on" } else { "off" }.into())
            }))
            .collect(),
        }
    }

    fn load(&self, chosen: usize, library: &Library) -> Result<View, String> {
        let scenario = match *self {
            Self::Scenarios(ref summaries) => {
                library.scenario(summaries.get(chosen).ok_or("There are no scenarios.")?.id.as_str())
            }
            Self::Skirmish { size, army, mirror, map, secret, systems } => {
                let seed = secret.map_or(map, |secret| secret_seed(secret, map));
                let (_, width, height) = SIZES[size.0];
                let recipe =
                    GeneratorOptions { size: Size { width, height }, units: ARMIES[army.0], seed, mirror, systems };
                let catalog = library.catalog().map_err(|problems| problems.to_string())?;
                let made = match secret {
                    Some(_) => generate::concealed_scenario(&catalog, &recipe),
                    None => generate::scenario(&catalog, &recipe),
                };
                let skirmish = made.map_err(|refusal| words::capitalised(&refusal.to_string()))?;
                library.scenario_from("skirmish".parse()?, &SourceFile::new("skirmish", skirmish.document()))
            }
        };
        Ok(View::omniscient(State::new(scenario.map_err(|problems| problems.to_string())?)))
    }
}

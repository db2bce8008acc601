//! Fronts, the sky and the ground.

use serde::{Deserialize, Serialize};

use crate::content::schema::{Climate, Date, FixedWeather, Ground, Sky, WeatherRules, is_default};
use crate::dice::Dice;
use crate::game::model::calendar::date_of;
use crate::game::{Phase, State, Turn};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weather {
    /// Anything but a clear sky is a storm front.
    pub sky: Sky,
    pub ground: Ground,
    pub wetness: u8,
    /// How many more turns this spell lasts. A view only says whether there are any.
    pub turns_left: u8,
    /// The month in which the spell began.
    pub month: u8,
    /// Whether this front brings rain or snow, once either has fallen.
    #[serde(default, skip_serializing_if = "is_default")]
    pub falling: Option<Sky>,
    /// The last precipitation was snow.
    #[serde(default, skip_serializing_if = "is_default")]
    pub snowy: bool,
}

/// What can be said of next turn's sky without rolling for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WeatherOutlook {
    Certain(Sky),
    /// A front, with this percentage chance of precipitation, whose kind may be known.
    Front {
        precipitation: u8,
        falling: Option<Sky>,
    },
}

impl Weather {
    pub(in crate::game) fn as_known_to_players(self) -> Self {
        Self { turns_left: self.turns_left.min(1), ..self }
    }

    fn with_sky(mut self, sky: Sky, rules: &WeatherRules) -> Self {
        self.sky = sky;
        self.wetness = match sky {
            Sky::Clear => self.wetness.saturating_sub(rules.clear_dries),
            Sky::Overcast if self.falling == Some(Sky::Snow) => self.wetness,
            Sky::Overcast => self.wetness.saturating_sub(rules.overcast_dries),
            Sky::Rain | Sky::Snow => self.wetness.saturating_add(rules.precipitation_wets).min(rules.max_wetness),
        };
        match sky {
            Sky::Clear => self.falling = None,
            Sky::Overcast => {}
            Sky::Rain | Sky::Snow => {
                self.falling = Some(sky);
                self.snowy = sky == Sky::Snow;
            }
        }
        self.ground = if self.wetness < rules.wet_from {
            Ground::Dry
        } else if self.snowy {
            Ground::Frozen
        } else {
            Ground::Muddy
        };
        self
    }
}

/// The spell that a turn falls in.
struct WeatherSpell {
    storm: bool,
    begins: bool,
    month: u8,
    climate: Climate,
}

fn spell(state: &State, turn: Turn, date: Date) -> Option<WeatherSpell> {
    let before = state.weather;
    let begins = before.turns_left == 0;
    let storm = if turn == Turn(1) { state.scenario.weather.storm } else { (before.sky != Sky::Clear) != begins };
    let month = if begins { date.month().month } else { before.month };
    let climate = *state.scenario.weather_zone()?.months.get(usize::from(month).checked_sub(1)?)?;
    Some(WeatherSpell { storm, begins, month, climate })
}

fn duration(average: u8, rules: &WeatherRules, dice: &mut Dice) -> u8 {
    let average = u32::from(average);
    let rolls = u32::from(rules.duration_rolls);
    let sum: u32 = (0..rolls).map(|_| dice.below(average)).sum();
    ((2 * sum + rolls) / rolls).clamp(average / 2, 3 * average / 2).max(1) as u8
}

/// The weather that an event or the scenario has fixed for a turn.
fn fixed_on(state: &State, turn: Turn) -> Option<FixedWeather> {
    match state.fixed_weather {
        Some((fixed, until)) if turn <= until => Some(fixed),
        _ => state.scenario.weather.fixed.get(usize::from(turn.0).wrapping_sub(1)).copied(),
    }
}

/// The weather that follows the present one when it is fixed, and not rolled.
pub(in crate::game) fn fixed_by(state: &State, fixed: FixedWeather) -> Weather {
    let weather = state.weather.with_sky(fixed.sky, &state.rules().weather);
    Weather { ground: fixed.ground.unwrap_or(weather.ground), ..weather }
}

pub(in crate::game) fn roll(state: &State, turn: Turn, date: Date, dice: &mut Dice) -> Weather {
    let mut weather = state.weather;
    let rules = &state.rules().weather;
    if let Some(fixed) = fixed_on(state, turn) {
        return fixed_by(state, fixed);
    }
    let Some(WeatherSpell { storm, begins, month, climate }) = spell(state, turn, date) else {
        return weather.with_sky(Sky::Clear, rules);
    };
    if begins {
        weather.turns_left = duration(if storm { climate.storm } else { climate.fair }, rules, dice);
    }
    weather.turns_left -= 1;
    weather.month = month;
    let sky = if !storm {
        Sky::Clear
    } else if !dice.percent(climate.precipitation) {
        Sky::Overcast
    } else if let Some(falling) = weather.falling {
        falling
    } else if dice.percent(climate.snow) {
        Sky::Snow
    } else {
        Sky::Rain
    };
    weather.with_sky(sky, rules)
}

pub fn outlook(state: &State) -> WeatherOutlook {
    // During deployment, the first turn's sky is still to come.
    let next = state.turn.after(u8::from(state.phase == Phase::Battle));
    if let Some(fixed) = fixed_on(state, next) {
        return WeatherOutlook::Certain(fixed.sky);
    }
    match spell(state, next, date_of(&state.scenario, next)) {
        Some(WeatherSpell { storm: true, climate, .. }) => {
            let only_kind = match climate.snow {
                0 => Some(Sky::Rain),
                100 => Some(Sky::Snow),
                _ => None,
            };
            WeatherOutlook::Front { precipitation: climate.precipitation, falling: state.weather.falling.or(only_kind) }
        }
        _ => WeatherOutlook::Certain(Sky::Clear),
    }
}

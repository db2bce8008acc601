use super::*;
use crate::content::schema::{Ground, Sky};
use crate::game::rules::classic::weather::{WeatherOutlook, outlook};

/// Fair turns, storm turns, percent snow and percent precipitation: Mediterranean, north-west and east.
const CLIMATES: &str = "
    5 5 95 60    5 5 60 20     5 5 100 60
    5 5 95 50    5 5 60 30     3 6 100 60
    10 5 35 40   5 5 15 50     5 5 80 50
    10 5 0 30    5 5 5 60      5 5 60 40
    12 5 0 20    10 5 0 50     10 5 0 20
    12 4 0 20    12 3 0 20     12 4 0 20
    12 4 0 20    12 3 0 20     12 4 0 20
    12 4 0 20    12 3 0 20     12 4 0 20
    12 5 5 20    10 5 0 20     10 5 0 20
    10 5 5 35    5 5 10 20     5 5 80 40
    8 5 35 50    5 5 25 20     5 5 95 50
    5 5 75 60    5 14 100 75   5 5 100 60";

/// A battle in a zone whose months are given by number.
fn climate(month: impl Fn(u8) -> [u8; 4]) -> TestScenario {
    let months = (1..=12).map(month).map(|[fair, storm, snow, precipitation]| {
        format!("{{ fair = {fair}, storm = {storm}, snow = {snow}, precipitation = {precipitation} }},")
    });
    let months: String = months.collect();
    field(".").with(&format!(
        "turns = 999\nweather.zone = 'own'\nrules.weather.zones.own = {{ name = 'Own', months = [{months}] }}"
    ))
}

fn skies(mut game: Game, turns: usize) -> Vec<Sky> {
    let turn = |_| {
        let sky = game.state().weather.sky;
        game.play("end");
        assert_eq!(game.state().weather.sky, sky, "both half-turns share one weather");
        game.play("end");
        sky
    };
    (0..turns).map(turn).collect()
}

#[test]
fn the_zones_have_the_published_climates() {
    let scenario = field(".").scenario();
    let zones =
        ["mediterranean", "western_europe", "eastern_europe"].map(|zone| &scenario.rules().weather.zones[&id(zone)]);
    let held = (0..12).flat_map(|month| zones.map(|zone| zone.months[month]));
    let held: Vec<u8> = held.flat_map(|month| [month.fair, month.storm, month.snow, month.precipitation]).collect();
    assert_eq!(held, CLIMATES.split_whitespace().map(|figure| figure.parse().unwrap()).collect::<Vec<u8>>());
}

#[test]
fn the_desert_is_always_clear() {
    let game = field(".").with("weather = { zone = 'desert', storm = true }").start();
    assert_eq!(skies(game, 40), [Sky::Clear; 40]);
}

#[test]
fn wetness_and_ground_follow_the_sky() {
    use Ground::*;
    let turns = [
        ("rain", 2, Dry),
        ("rain", 4, Muddy),
        ("rain", 5, Muddy),
        ("overcast", 4, Muddy),
        ("overcast", 3, Muddy),
        ("overcast", 2, Dry),
        ("clear", 0, Dry),
        ("overcast", 0, Dry),
        ("snow", 2, Dry),
        ("snow", 4, Frozen),
        ("overcast", 4, Frozen),
        ("snow", 5, Frozen),
        ("clear", 3, Frozen),
        // A new front dries until it has snowed.
        ("overcast", 2, Dry),
        ("rain", 4, Muddy),
        ("clear", 2, Dry),
    ];
    let fixed = turns.map(|(sky, ..)| format!("{{ sky = '{sky}' }},")).concat();
    let mut game = field(".").with(&format!("weather.fixed = [{fixed}]")).start();
    for (_, wetness, ground) in turns {
        let state = game.state();
        assert_eq!((state.weather.wetness, state.weather.ground), (wetness, ground), "turn {}", state.turn);
        game.play("end; end");
    }
}

#[test]
fn fronts_alternate_with_fair_weather_at_the_climates_rates() {
    let scenario = climate(|_| [6, 4, 25, 40]).scenario();
    let games: Vec<Vec<Sky>> = (0..12).map(|seed| skies(Game::started(&scenario, seed), 990)).collect();
    // The last spell of each game is cut short.
    let spells =
        games.iter().flat_map(|skies| skies.chunk_by(|a, b| (*a == Sky::Clear) == (*b == Sky::Clear)).rev().skip(1));
    let (fair, fronts): (Vec<&[Sky]>, Vec<_>) = spells.partition(|spell| spell[0] == Sky::Clear);

    for (spells, average) in [(&fair, 6_usize), (&fronts, 4)] {
        let lengths: Vec<usize> = (0..average.pow(4))
            .map(|rolls| (0..4).map(|die| rolls / average.pow(die) % average).sum::<usize>())
            .map(|sum| (sum / 2 + 1).clamp(average / 2, 3 * average / 2))
            .collect();
        for length in 1..=2 * average {
            let chance = lengths.iter().filter(|&&turns| turns == length).count() as f64 / lengths.len() as f64;
            assert_rate(spells.iter().map(|spell| spell.len() == length), chance);
        }
    }
    assert_rate(fronts.iter().copied().flatten().map(|sky| sky.is_precipitation()), 0.4);
    let wet = fronts.iter().filter(|front| front.iter().any(|sky| sky.is_precipitation()));
    assert_rate(wet.map(|front| front.contains(&Sky::Snow)), 0.25);
    assert!(!fronts.iter().any(|front| front.contains(&Sky::Snow) && front.contains(&Sky::Rain)));
    assert!(games.iter().all(|skies| skies[0] == Sky::Clear));
}

#[test]
fn a_front_keeps_to_the_month_that_it_began_in() {
    let wet_july = climate(|month| [5, 99, 0, if month == 7 { 100 } else { 0 }]).with("weather.storm = true");
    assert_eq!(skies(wet_july.clone().with("date = '1940-06-28'").start(), 10), [Sky::Overcast; 10]);
    assert_eq!(skies(wet_july.with("date = '1940-07-28'").start(), 10), [Sky::Rain; 10]);
}

#[test]
fn the_outlook_knows_the_front_but_not_the_roll() {
    let mut game = climate(|_| [3, 3, 50, 60]).start();
    for _ in 0..200 {
        assert!(game.view(AXIS).weather.turns_left <= 1, "the length of a spell is secret");
        let expected = outlook(game.view(AXIS));
        game.play("end; end");
        let sky = game.state().weather.sky;
        match expected {
            WeatherOutlook::Certain(certain) => assert_eq!((certain, sky), (Sky::Clear, Sky::Clear)),
            WeatherOutlook::Front { precipitation, falling } => {
                assert_eq!(precipitation, 60);
                assert!(sky == Sky::Overcast || (sky != Sky::Clear && falling.is_none_or(|falling| falling == sky)));
            }
        }
    }
}

#[test]
fn the_outlook_during_deployment_is_for_the_first_turn() {
    let deploying = climate(|_| [9, 9, 0, 30]).with("sides.axis.deployment = ['0,0']");
    assert_eq!(outlook(deploying.clone().start().view(AXIS)), WeatherOutlook::Certain(Sky::Clear));
    let fixed = deploying.with("weather.fixed = [{ sky = 'snow' }, { sky = 'overcast' }]");
    assert_eq!(outlook(fixed.start().view(AXIS)), WeatherOutlook::Certain(Sky::Snow));
}

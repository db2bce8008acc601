//! Each formula, against figures worked by hand.

use super::*;
use crate::content::schema::{Ability, CommandRules};
use crate::game::rules::command::hour::{chance_factor, cost};
use crate::game::rules::command::sub_combat::{Detachment, breaks_through, commitments, reference_ratio};

fn rules() -> CommandRules {
    crate::content::Library::builtin().catalog().unwrap().rules.command
}

const BRIGADE: &str = "
commanders.oshima = { name = 'Oshima', ability = 'above_average' }
commanders.colonel = { name = 'Colonel', ability = 'average' }
formations.division = { name = 'Division' }
formations.brigade = { name = 'Brigade', parent = 'division', commander = 'oshima' }
formations.regiment = { name = 'Regiment', parent = 'brigade', commander = 'colonel' }
";

#[test]
fn two_battalions_of_a_regiment_in_a_brigade_suffer_52_percent() {
    let game = row("2*big 0,0 formation='regiment'; foe 1,0", &format!("{STACKS}{BRIGADE}"));
    let chain = foreseen(&game, "f2", "1,0");
    let layers: Vec<_> = chain.layers.iter().map(|layer| (layer.load(), layer.penalty.0)).collect();
    assert_eq!(layers, [(533, 2000), (1600, 3200)]);
    assert_eq!([1, 2].map(|unit| penalty(&chain, unit)), [5200; 2]);
    // The division adds its own layer, and the regiment alone has only its own.
    assert_eq!(penalty(&foreseen(&game, "f1", "1,0"), 1), 8200);
    assert_eq!(penalty(&foreseen(&game, "f3", "1,0"), 1), 3200);
    // Single units are led by the lowest formation that holds them, and only the engaged count.
    assert_eq!(penalty(&foreseen(&game, "1 2", "1,0"), 1), 3200);
    assert_eq!(penalty(&foreseen(&game, "1", "1,0"), 1), 3000);
    // The tactical modifier is the immediate commander's alone.
    assert_eq!(chain.layer_of(UnitId(1)).unwrap().leadership.tactics, 0);
}

#[test]
fn the_five_grades_and_the_unknown_and_vacant_posts() {
    use Ability::*;
    let rules = rules();
    let grades = [BarelyCompetent, Average, AboveAverage, Outstanding, Gifted].map(|grade| rules.abilities[&grade]);
    assert_eq!(grades.map(|it| (it.penalty, it.tactics)), [(40, -10), (30, 0), (20, 10), (10, 20), (0, 30)]);

    let mut game = row("big 0,0 formation='regiment'; foot 0,0; foe 1,0", &format!("{STACKS}{BRIGADE}"));
    game.play("appoint f3 none; end; end");
    assert_eq!(penalty(&foreseen(&game, "1", "1,0"), 1), 5000);
    assert_eq!(penalty(&foreseen(&game, "2", "1,0"), 2), 3000);
}

#[test]
fn weaker_groups_hang_under_the_strongest_and_add_to_its_load() {
    let trees = "formations.a.name = 'A'\nformations.b = { name = 'B', commander = 'ace' }\n\
                 commanders.ace = { name = 'Ace', ability = 'gifted' }";
    let game = row("3*foot 0,0 formation='a'; 4*foot 0,0 formation='b'; big 0,0; foe 1,0", &format!("{STACKS}{trees}"));
    // B leads with 2,000 + (1,500 + 800) / 3, which is 1,266.66 over capacity.
    let chain = foreseen(&game, "f1 f2 8", "1,0");
    assert_eq!([1, 4, 8].map(|unit| penalty(&chain, unit)), [3000 + 2533, 2533, 3000 + 2533]);
    assert_eq!(chain.mean_penalty().0, 2533 + 3000 * 2300 / 4300);
    // In a tie the lower id leads: A, with 1,500 + 500.
    let chain = foreseen(&game, "f1 4 5 6", "1,0");
    assert_eq!([1, 4].map(|unit| penalty(&chain, unit)), [4000, 4000]);
}

#[test]
fn defenders_are_led_by_the_lowest_formation_that_holds_them_all() {
    let tree = "formations = { top.name = 'Top', mid = { name = 'Mid', parent = 'top' }, \
                a = { name = 'A', parent = 'mid' }, b = { name = 'B', parent = 'mid' } }";
    let mut game = row("foot 0,0; foe 1,0 formation='a'; foe 1,0 formation='b'", &format!("{STACKS}{tree}"));
    game.play("assault 1 1,0");
    let chain = Lineup::of_battle(game.state(), battle(&game, "1,0")).hierarchy(game.state(), ALLIES);
    assert_eq!((chain.layers.len(), penalty(&chain, 2)), (3, 6000));
}

#[test]
fn recovery_and_effectiveness() {
    let rules = rules();
    assert_eq!(state_of([100, 50, 50]).recovered(&rules.recovery), [2000, 6000, 4750].map(Fraction).into());
    assert_eq!(state_of([30, 95, 1]).recovered(&rules.recovery), state_of([5, 100, 0]));
    // 0.8 x 0.9 x 0.95
    assert_eq!(state_of([40, 80, 10]).effectiveness(rules.fire.impairment), Fraction(6840));
    assert_eq!(state_of([100, 0, 100]).effectiveness(rules.fire.impairment), Fraction(1250));

    let mut game = row("foot 0,0; foe 9,0", "");
    wear(&mut game, 1, [100, 0, 80]);
    game.play(TURN);
    assert_eq!(game.state().unit_condition(UnitId(1)), state_of([0, 100, 50]));
}

#[test]
fn chance_by_type_and_its_cost() {
    let rules = rules().chance;
    let game = row("foot 0,0; horse 1,0; tank 2,0; sappers 3,0; gun 4,0; foe 9,0", "");
    assert_eq!([1, 2, 3, 4, 5].map(|unit| chance_factor(game.unit_by_number(unit), &rules)), [100, 150, 150, 150, 50]);
    assert_eq!(cost(400, Fraction(5200), 1000, UnitCondition::default(), &rules), 608 * 10_000);
    // 400 x (1 + 0.52 + 0.4) x (1 + 0.25 x 0.4)
    assert_eq!(cost(400, Fraction(5200), 3000, state_of([60, 0, 20]), &rules), 8_448_000);
}

#[test]
fn the_reference_ratio_follows_the_situation() {
    let mut dice = Dice::new(1);
    for (situation, favoured, high, low) in [(0, 0.5, 1.0..=2.0, 0.5..=1.0), (6000, 0.8, 1.6..=2.6, 0.714..=1.0)] {
        for sign in [1, -1] {
            let ratio = |(over, under): (i64, i64)| (over as f64 / under as f64).powi(sign as i32);
            let ratios: Vec<f64> = (0..4000).map(|_| ratio(reference_ratio(sign * situation, &mut dice))).collect();
            assert!(ratios.iter().all(|ratio| {
                [-1e-9, 1e-9].iter().any(|slack| high.contains(&(ratio + slack)) || low.contains(&(ratio + slack)))
            }));
            let above: Vec<f64> = ratios.into_iter().filter(|&ratio| ratio > 1.0).collect();
            assert!((above.len() as f64 / 4000.0 - favoured).abs() < 0.03);
            assert!((above.iter().sum::<f64>() / above.len() as f64 - high.start() - 0.5).abs() < 0.03);
        }
    }
}

#[test]
fn commitments_keep_the_ratio_within_what_each_has() {
    for (men, ratio, sent) in [
        ([300, 100], (1, 1), [100, 100]),
        ([3000, 3000], (3, 2), [750, 500]),
        ([500, 500], (2, 1), [500, 250]),
        ([800, 800], (1, 2), [250, 500]),
        ([1, 500], (3, 1), [1, 1]),
        ([500, 1], (1, 3), [1, 1]),
    ] {
        assert_eq!(commitments(men, ratio, 500), sent);
    }
}

#[test]
fn hits_and_what_they_do() {
    let rules = rules().fire;
    // 500 x 0.3 x 0.684 x 1.2 = 123.12, and x 50 x 5 / 10,000 = 3.078.
    let firer =
        Detachment { men: 500, condition: state_of([40, 80, 10]), edge: Fraction(12_000), shelter: 0, losses: 100 };
    assert_eq!(firer.hits(5000, &rules), 3_078_000);
    // Two hits on 400 men: q is 0.005.
    for (shelter, after) in [(0, [25, 95, 5]), (150, [25, 98, 2])] {
        let mut victim =
            Detachment { men: 400, condition: UnitCondition::default(), edge: Fraction::WHOLE, shelter, losses: 100 };
        victim.take_hits(2_000_000, 2, &rules);
        assert_eq!((victim.men, victim.condition), (398, state_of(after)));
    }
}

#[test]
fn a_breakthrough_needs_suppression_and_the_better_balance() {
    let mut rules = rules().breakthrough;
    let cases = [
        ([49, 90, 10], [50, 80, 20], true, true),
        ([50, 90, 10], [90, 80, 20], false, false),
        ([10, 90, 10], [49, 80, 20], false, false),
        ([10, 90, 25], [60, 80, 20], true, false),
        ([10, 90, 30], [60, 80, 20], false, false),
    ];
    for (initiator, target, usual, strict) in cases {
        for (reading, expected) in [(false, usual), (true, strict)] {
            rules.strict = reading;
            assert_eq!(breaks_through(state_of(initiator), state_of(target), &rules), expected, "{initiator:?}");
        }
    }
}

#[test]
fn arms_follow_the_faces_that_kill_in_a_classic_fight() {
    // With `per_grade` at 20 and nobody firing first, arms are 100% at six killing faces and 20% more for each further
    // one.
    let arms = |grid: &str, units: &str| {
        let game = field(
            grid,
            units,
            "rules.command.fire.per_grade = 20\nrules.initiative.die = 1\nrules.initiative.star_bonus = [0]",
        );
        let [attacker, defender] = [1, 2].map(|unit| game.unit_by_number(unit));
        let lineup = Lineup::with_units(game.state(), AXIS, vec![attacker.clone()], &[], hex("2,0"));
        lineup.arms(game.state(), attacker, defender)
    };
    assert_eq!(arms("...", "foot 1,0; foe 2,0"), [100, 100]);
    assert_eq!(arms("...", "foot 1,0 ammo=0; foe 2,0"), [25, 100]);
    assert_eq!(arms("...", "foot 1,0 experience=200; foe 2,0"), [140, 60], "two stars");
    assert_eq!(arms(".r.", "foot 1,0; foe 2,0"), [60, 140], "from a river");
    // The tank kills on 8 faces. The infantry kills on 1 in the open, and on 7 against the tank's close defence in a
    // wood.
    assert_eq!(arms("...", "tank 1,0; foe 2,0"), [140, 1]);
    assert_eq!(arms("..f", "tank 1,0; foe 2,0"), [140, 120]);
    // The gun's 14 against 7 adds 5 to each roll, so it hits on 15 faces. Three fifths of those count.
    assert_eq!(arms("...", "gun 0,0; foe 2,0"), [160, 0]);
    // Caught on its own hex it loses 3 grades, and kills on 15 or more. Infantry kills it on 11 faces.
    assert_eq!(arms("...", "foot 1,0; cannon 2,0"), [200, 100]);
}

/// The hours of a fight between two battalions, over many seeds.
fn hours(units: &str, more: &str) -> Vec<Arc<crate::game::rules::command::Hour>> {
    let game = row(units, &format!("{STACKS}rules.rugged_defence.numerator = 0\n{more}"));
    let who: Vec<String> = game.state().units_on_map(AXIS).map(|(unit, _)| unit.id.to_string()).collect();
    let first = |seed| last_battle(&fight_out(&game, &format!("assault {} 1,0", who.join(" ")), seed)).hours[0].clone();
    (0..60).map(first).collect()
}

#[test]
fn a_breakthrough_pushes_by_the_share_of_the_line_that_it_beat() {
    for (level, resistance) in [(0, 100), (5, 100 + 5 * u32::from(rules().breakthrough.entrenchment))] {
        let mut pushes = 0;
        for hour in hours(&format!("4*foot 0,0; 4*foe 1,0 entrenchment={level}"), "") {
            let mut situation = 0_i32;
            for fight in &hour.sub_combats {
                let (Some(push), by_attacker) = (fight.push, fight.units[0].0 <= 4) else { continue };
                let resistance = if by_attacker { resistance } else { 100 };
                assert_eq!(push.0 as u32, 6000 * fight.men[1] * 100 / (2000 * resistance));
                situation = (situation + if by_attacker { push.0 } else { -push.0 }).clamp(-3000, 3000);
                pushes += 1;
            }
            assert_eq!(hour.situation.0, situation);
            // The turn's luck of 0.4 to 1.6, times the hour's of 0.8 to 1.2.
            assert!(hour.luck.iter().all(|luck| (3200..=19_200).contains(&luck.0)));
        }
        assert!(pushes > 50);
    }
}

#[test]
fn a_side_initiates_until_it_has_spent_its_share_of_chance() {
    // Unhurt and untired, a lone unit under an unknown officer pays 1.3 for each man of the smaller commitment.
    for intensity in [90, 40] {
        let calm = "fire.hit_rate = 0, fire.exertion = 0, battle.most_hours = 1";
        for hour in hours("big 0,0; foe 1,0", &format!("rules.command = {{ {calm}, chance.intensity = {intensity} }}"))
        {
            for (unit, men) in [(1, 800), (2, 500)] {
                let own = hour.sub_combats.iter().filter(|fight| fight.units[0].0 == unit);
                let costs: Vec<u32> = own.map(|fight| fight.men[0].min(fight.men[1]) * 130).collect();
                let spent: u32 = costs.iter().sum();
                assert!(spent >= men * intensity && spent - costs.last().unwrap() < men * intensity);
            }
        }
    }
}

#[test]
fn a_unit_takes_its_detachments_changes_by_the_share_committed() {
    // With no hits each exchange tires a detachment by 2.5%, and so a sub-combat by 7.5%.
    let once = "rules.command = { fire.hit_rate = 0, battle = { most_hours = 1, most_sub_combats = 1 } }";
    for hour in hours("horde 0,0; foe 1,0", once) {
        let fight = hour.sub_combats[0];
        let sent = fight.men[usize::from(fight.units[0].0 != 1)];
        assert_eq!(hour.units[0].condition.fatigue.0 as u32, 750 * sent / 3000);
    }
}

#[test]
fn cover_lowers_the_attackers_fire_but_not_that_of_sappers() {
    let killed = |units: &str| {
        let fights =
            hours(units, "rules.command.fire.cover = 20").into_iter().flat_map(|hour| hour.sub_combats.clone());
        fights.map(|fight| fight.lost[usize::from(fight.units[0].0 == 1)]).sum::<u32>()
    };
    assert_eq!(killed("foot 0,0; foe 1,0 entrenchment=5"), 0);
    assert!(killed("sappers 0,0; foe 1,0 entrenchment=5") > 100);
}

#[test]
fn the_worn_are_drawn_less_as_initiators_but_as_often_as_targets() {
    let once = "rules.command.recovery = { suppression = 0, suppression_share = 0, morale = 0, fatigue = 0 }\n\
                rules.command.battle = { most_hours = 6, breaking_morale = 0 }\nrules.command.fire.exertion = 0\n";
    let mut game = row("2*horde 0,0; 2*mob 1,0", &format!("{STACKS}{BLANKS}{once}"));
    wear(&mut game, 1, [0, 0, 100]);
    let mut drawn = [[0.0_f64; 2]; 2];
    for seed in 0..30 {
        let over = fight_out(&game, "assault 1 2 1,0", seed);
        for fight in last_battle(&over).hours.iter().flat_map(|hour| &hour.sub_combats) {
            for role in (0..2).filter(|&role| fight.units[role].0 <= 2) {
                drawn[role][fight.units[role].0 as usize - 1] += 1.0;
            }
        }
    }
    let [initiator, target] = drawn.map(|[worn, fresh]| worn / (worn + fresh));
    assert!((initiator - 0.2).abs() < 0.05 && (target - 0.5).abs() < 0.06, "{drawn:?}");
}

//! Damaged orders and scripts.

use super::*;

use crate::game::Order;
use crate::game::rules::campaign::testing::{FIELD, WAR, war};
use crate::testing::{SweepCounts, generated, mutate, sweep, sweep_at_length};

/// Statements that no computer player gives.
const STATEMENTS: &str = "scenario sedan|seed 7|place german_infantry 1,1 germany|set 2 hex 3,3|set #3 strength 4 # weak|\
    set 1 experience 250|set 9 entrenchment 3|set 1 fuel 0|set 2 ammo 1|set 1 ready|dice 20 1 7...|dice 1...|\
    expect unit 1 strength >= 1|expect unit 2 gone|expect refused move 1 0,0: reach|expect result none|\
    expect no event fought|expect sides.0.prestige != 7|name 1 Old Faithful|choose 2|rename f1 The Guards|form 1 2-4|\
    march f1 4,4|transfer 1-3 9-10 2,2 9,2|convoy 1 2,2 3,3|assault 1 2 4,4|attack 1 2, 2 air|\
    weather rain|turn 3|prestige 1 500|owner 1,1 germany|remove 2|remove 3 withdrawn|fire alarm|answer 1|at 3|mod x";

/// Plays a game in which each order is first given in damaged forms.
fn trial(seed: u64, orders: u32, tally: &mut SweepCounts) {
    let war = if seed % 17 == 16 { war(WAR, FIELD).unwrap() } else { generated(seed).into() };
    let dice = &mut Dice::new(seed);
    let mut record = Record::begin(war, SaveHeader { seed, players: [Player::Human; 2] });
    let mut commander = new_bot(Player::Random, seed).unwrap();
    let others = Vec::from_iter(STATEMENTS.split('|'));
    let mut give = |script: Vec<u8>, record: &mut Record| {
        let script = SourceFile::new("script", String::from_utf8_lossy(&script));
        tally.doing = format!("the script {:.300}", format!("{:?}", script.text));
        if let Ok(order) = script.text.parse::<Order>() {
            assert_eq!(order.to_string().parse().as_ref(), Ok(&order), "it does not read back");
        }
        tally.count(if play(&script, record, &mut SaveTarget::Off).is_ok() {
            "scripts played"
        } else {
            "scripts stopped"
        });
    };
    for _ in 0..orders {
        if record.game().state().is_over() {
            break;
        }
        let order = commander.order(record.game().view(record.game().state().active)).to_string();
        for sample in [&order, &order, &order, *dice.pick(&others).unwrap()] {
            let mut script = sample.as_bytes().to_vec();
            mutate(&mut script, dice);
            give(script, &mut record);
        }
        drop(record.give(&order.parse().unwrap()));
    }
    tally.doing = "loading".into();
    let loaded = save::from_bytes(record.to_text()).unwrap_or_else(|problems| panic!("{problems}"));
    assert!(loaded.record.entries() == record.entries(), "the save holds another game");
    save::verify(&loaded.record).unwrap();
}

#[test]
fn no_damage_to_a_script_causes_a_panic_or_spoils_the_save() {
    sweep([15, 16], |seed, tally| trial(seed, 60, tally)).assert_reached(&["scripts played", "scripts stopped"]);
}

#[test]
#[ignore = "hundreds of games"]
fn fuzz_scripts_at_length() {
    sweep_at_length(500, |seed, tally| trial(seed, 300, tally));
}

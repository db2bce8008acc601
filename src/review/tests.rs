use super::*;
use crate::game::{Order, UnitId, testing};
use crate::player::Player;
use crate::save::SaveHeader;

/// The Axis wins by holding the town after turn 2. Its infantry (1) is dug in there, and a French unit (2) waits
/// outside.
const SIEGE: &str = "
turns = 2
victory = [{ side = 'allies', all_objectives = true }, { side = 'axis' }]
places = [{ hex = '2,1', nation = 'germany', objective = true }]
units = [
  { type = 'german_infantry', hex = '2,1', entrenchment = 8 },
  { type = 'french_reservists', hex = '4,1', strength = 5 },
  { type = 'lefh_18', hex = '11,0' },
]
sides.axis.stance = 'defend'
";

fn played(orders: &str) -> Record {
    let scenario = testing::scenario("............\n..C.........\n............", SIEGE);
    let mut record = Record::begin(scenario, SaveHeader { seed: 1, players: [Player::Human; 2] });
    for order in orders.split(';') {
        record.give_or_edit(&order.parse().unwrap()).unwrap_or_else(|refusal| panic!("{order}: {refusal}"));
    }
    record
}

fn reviewed(record: &Record) -> BattleReview {
    let mut reviewer = Reviewer::new(record, battles_in(record).remove(0), sides_to_review(record));
    let mut progress = 0.0;
    while !reviewer.is_finished() {
        reviewer.step(record);
        assert!((progress..=1.0).contains(&reviewer.progress()), "{progress}, and then {}", reviewer.progress());
        progress = reviewer.progress();
    }
    reviewer.review
}

#[test]
fn the_chance_falls_when_the_town_is_given_up_and_that_order_is_named() {
    let review = reviewed(&played("end; end; move 3 11,1; move 1 0,0; end; move 2 2,1; end"));
    let chances: Vec<f64> = review.half_turns.iter().map(|half_turn| half_turn.chance).collect();
    assert!(chances.len() == 4 && chances[2] > 0.8 && chances[3] < chances[2], "{chances:?}");
    assert_eq!(review.result(), Some(0.0));

    let worst = &review.mistakes[0];
    assert_eq!((worst.entry, worst.side, worst.orders[0].to_string()), (4, Side::First, "move 1 0,0".into()));
    assert!(worst.cost > 0.8 && worst.better.unit() == Some(UnitId(1)), "{}: {}", worst.cost, worst.better);
}

#[test]
fn ending_a_half_turn_with_a_win_at_hand_is_a_mistake() {
    let review = reviewed(&played("end; end; move 1 0,0; end; end"));
    let missed = review.mistakes.iter().find(|mistake| mistake.side == Side::Second).unwrap();
    assert_eq!((&missed.orders[..], missed.better.to_string()), (&[Order::End][..], "move 2 2,1".into()));
    assert!(missed.cost > 0.99);
}

#[test]
fn forced_dice_show_as_luck() {
    // A roll of 20 always kills and a 1 never does.
    let [lucky, unlucky] =
        [20, 1].map(|roll| reviewed(&played(&format!("move 1 3,1; dice {roll}...; attack 1 4,1"))).dice);
    assert_eq!((lucky.dealt[Side::First], unlucky.dealt[Side::First]), (5.0, 0.0));
    assert_eq!(lucky.expected, unlucky.expected);
    assert!((1.0..5.0).contains(&lucky.expected[Side::First]), "{:?}", lucky.expected);
    assert_eq!((unlucky.swings[0].entry, unlucky.swings[0].favour().0), (3, Side::Second));
}

#[test]
fn each_battle_of_a_campaign_is_reviewed_by_itself() {
    let record =
        crate::save::from_bytes(include_str!("../../tests/fixtures/format-1/saves/campaign.toml")).unwrap().record;
    let battles = battles_in(&record);
    assert!(battles.len() > 1);
    for (entries, stats) in battles.into_iter().zip(record.battle_stats()) {
        assert_eq!(entries, stats.first_entry..=stats.last_entry().unwrap());
        let mut reviewer = Reviewer::new(&record, entries, Vec::new());
        while !reviewer.is_finished() {
            reviewer.step(&record);
        }
        assert_eq!(reviewer.review.view.scenario.id, stats.battle);
    }
}

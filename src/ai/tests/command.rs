//! The computer's use of command, on tiny maps. Greedy plays Germany, and France follows a script.

use std::collections::BTreeSet;

use super::*;
use crate::content::schema::System;
use crate::game::rules::command::{ChainOfCommand, CommandOrder};
use crate::game::{Side, UnitId, testing};
use crate::grid::Hex;

const STACKS: &str = "stacking = 12";
const DEFEND: &str = "sides.axis.stance = 'defend'";

struct CommandTestGame {
    game: Game,
    orders: Vec<String>,
}

/// Troops are `COUNT NATION HEX [FORMATION] [KEYS]`: battalions of 500 men, the same on both sides. Places are `HEX
/// NATION`, and all are objectives.
fn scenario(troops: &[&str], flags: &[&str], rest: &str) -> Arc<Scenario> {
    let battalions = |text: &&str| {
        let words: Vec<&str> = text.splitn(5, ' ').collect();
        let formation =
            words.get(3).filter(|&&it| it != "-").map_or(String::new(), |it| format!(", formation = '{it}'"));
        let keys = words.get(4).map_or(String::new(), |keys| format!(", {keys}"));
        let unit = format!("{{ type = 'line', nation = '{}', hex = '{}'{formation}{keys} }},", words[1], words[2]);
        unit.repeat(words[0].parse().unwrap())
    };
    let flag = |text: &&str| {
        let (hex, nation) = text.split_once(' ').unwrap();
        format!("{{ hex = '{hex}', nation = '{nation}', objective = true }},")
    };
    let toml = format!(
        "systems = ['command']\nunits = [{}]\nplaces = [{}]\n{rest}
         unit_types.line = {{ based_on = 'french_infantry', men = 500, spotting = 4 }}",
        troops.iter().map(battalions).collect::<String>(),
        flags.iter().map(flag).collect::<String>(),
    );
    testing::scenario(&format!("{}\n", ".".repeat(16)).repeat(5), &toml)
}

impl CommandTestGame {
    fn new(troops: &[&str], flags: &[&str], rest: &str) -> Self {
        Self { game: Game::started(&scenario(troops, flags, rest), 1), orders: Vec::new() }
    }

    /// Greedy plays this many half-turns, and France passes between them.
    fn turns(mut self, turns: u16) -> Self {
        let mut bot = new_bot(Player::Greedy, 1).unwrap();
        let last = self.game.state().turn.0 + turns;
        for _ in 0..1000 {
            if self.game.state().turn.0 == last || self.game.state().is_over() {
                return self;
            }
            let view = self.game.view(Side::First);
            let order = if view.active == Side::First { bot.order(view) } else { Order::End };
            self.game.give(&order).unwrap_or_else(|why| panic!("`{order}`: {why}"));
            self.orders.push(order.to_string());
        }
        panic!("stuck: {:?}", self.orders.last());
    }

    fn after(mut self, orders: &str) -> Self {
        self.game.play(orders);
        self
    }

    fn count(&self, start: &str) -> usize {
        self.orders.iter().filter(|order| order.starts_with(start)).count()
    }

    #[track_caller]
    fn gave(&self, start: &str, times: usize) -> &Self {
        assert_eq!(self.count(start), times, "`{start}` in {:?}", self.orders);
        self
    }

    fn hex(&self, unit: u32) -> Hex {
        self.game.unit_by_number(unit).hex().unwrap()
    }

    #[track_caller]
    fn holds(&self, hex: &str) {
        assert_eq!(self.game.state().owner(hex.parse().unwrap()), Some(Side::First), "{:?}", self.orders);
    }
}

/// Battles that are still open after a turn, so that there is something to decide.
const SLOW: &str = "rules.command.battle.hours_per_turn = 1";
const BRIGADE: &str = "formations.brigade.name = 'Brigade'";

#[test]
fn single_units_close_up_and_assault_together() {
    let troops =
        ["1 germany 4,1", "1 germany 4,2", "1 germany 4,3", "1 germany 5,2", "1 france 7,2 - entrenchment = 3"];
    let field = CommandTestGame::new(&troops, &["7,2 france"], "").turns(1);
    field.gave("assault", 1);
    let assault = field.orders.iter().find(|order| order.starts_with("assault")).unwrap();
    assert!(assault.split(' ').count() >= 4, "{assault}");
    field.turns(3).holds("7,2");
}

#[test]
fn it_opens_no_assault_that_it_would_lose() {
    CommandTestGame::new(&["1 germany 6,2", "1 france 7,2 - entrenchment = 5"], &["7,2 france"], "")
        .turns(2)
        .gave("assault", 0);
    CommandTestGame::new(&["3 germany 6,2", "9 france 7,2"], &["7,2 france"], STACKS).turns(2).gave("assault", 0);
}

#[test]
fn a_formation_marches_as_one_and_takes_its_objective() {
    let rest = format!("{STACKS}\n{BRIGADE}");
    let field = CommandTestGame::new(&["6 germany 0,2 brigade", "2 france 12,2"], &["12,2 france"], &rest).turns(2);
    field.gave("march f1 ", 2).gave("move", 0);
    assert!((1..=6).all(|unit| field.hex(unit) == field.hex(1)) && field.hex(1).col == 6);
    field.turns(4).gave("assault f1 12,2", 1).holds("12,2");
}

#[test]
fn two_stacks_join_in_an_assault_that_neither_could_make_alone() {
    let troops = ["4 germany 4,1", "4 germany 4,3", "5 france 7,2"];
    CommandTestGame::new(&troops, &["7,2 france"], STACKS)
        .turns(1)
        .gave("march", 2)
        .gave("assault 1 2 3 4 5 6 7 8 7,2", 1);
    CommandTestGame::new(&troops[1..], &["7,2 france"], STACKS).turns(1).gave("assault", 0);
}

#[test]
fn a_stack_leaves_its_weakest_unit_to_keep_an_objective() {
    let troops = ["1 germany 0,2 - strength = 5", "4 germany 0,2", "1 france 15,0"];
    let field = CommandTestGame::new(&troops, &["0,2 germany", "12,2 france"], STACKS).turns(2);
    assert_eq!([1, 2, 5].map(|unit| field.hex(unit).col), [0, 6, 6]);
}

#[test]
fn a_stack_keeps_out_of_reach_of_a_much_stronger_one() {
    let field = CommandTestGame::new(&["2 germany 5,2", "12 france 9,2"], &["15,2 france"], STACKS).turns(1);
    assert!(field.hex(1).distance(Hex::new(9, 2)) > 4, "{:?}", field.orders);
}

#[test]
fn reserves_are_marched_up_and_committed_to_a_defence() {
    let rest = format!("first = 'allies'\n{STACKS}\n{DEFEND}\n{SLOW}");
    let field = CommandTestGame::new(&["3 germany 5,2", "6 germany 2,2", "5 france 6,2"], &["5,2 germany"], &rest);
    let field = field.after("assault 10 11 12 13 14 5,2; end").turns(1);
    field.gave("march", 1).gave("withdraw", 0);
    assert!(field.game.state().battle_of(UnitId(4)).is_some(), "{:?}", field.orders);
}

#[test]
fn reserves_are_committed_to_an_assault_in_doubt() {
    let field = CommandTestGame::new(
        &["4 germany 5,2", "4 germany 2,2", "4 france 6,2"],
        &["6,2 france"],
        &format!("{STACKS}\n{SLOW}\nrules.command.breakthrough.most_per_hour = 5"),
    );
    field.after("assault 1 2 3 4 6,2; end; end").turns(1).gave("commit 5 6 7 8 6,2", 1);
}

#[test]
fn it_withdraws_from_a_hopeless_battle_and_stays_in_a_winning_one() {
    let rest = format!("{STACKS}\n{SLOW}\nrules.command.breakthrough.push = 25");
    let attack = |own, order| {
        let field = CommandTestGame::new(&[own, "6 france 6,2"], &[], &rest).after(order).after("end; end");
        assert_eq!(field.game.state().battles().count(), 1);
        field.turns(1)
    };
    attack("3 germany 5,2", "assault 1 2 3 6,2").gave("withdraw 6,2", 1);
    attack("10 germany 5,2", "assault 1 2 3 4 5 6 7 8 9 10 6,2").gave("withdraw", 0);

    let defence = CommandTestGame::new(&["8 france 6,2", "3 germany 5,2"], &[], &format!("first = 'allies'\n{rest}"));
    let field = defence.after("assault 1 2 3 4 5 6 7 8 5,2; end").turns(1);
    assert!(field.gave("withdraw 5,2", 1).hex(9) != Hex::new(5, 2));
}

#[test]
fn spare_commanders_replace_a_worse_one_and_divide_a_flat_army() {
    let spares = ["a", "b", "c"].map(|id| format!("commanders.{id} = {{ name = '{id}', nation = 'germany' }}\n"));
    let rest = format!(
        "{STACKS}\nformations.army = {{ name = 'Army', commander = 'fool' }}
         commanders.fool = {{ name = 'Fool', ability = 'barely_competent' }}\n{}",
        spares.concat()
    );
    let field = CommandTestGame::new(&["9 germany 0,2 army", "1 france 15,0"], &["0,2 germany"], &rest).turns(6);
    field.gave("appoint f1", 1).gave("form", 2);
    // The army's load falls from 4,500 to 2,500, which is 30% + 20%, and two thirds of its men have 30% more.
    let army = field.game.state().formations(Side::First).next().unwrap().id;
    assert_eq!(ChainOfCommand::of_formation(field.game.state(), army).mean_penalty().percent(), 70);
}

#[test]
fn random_gives_every_command_order() {
    let rest =
        format!("turns = 12\n{STACKS}\n{SLOW}\n{BRIGADE}\ncommanders.spare = {{ name = 'Spare', nation = 'germany' }}");
    let scenario = scenario(&["4 germany 5,2 brigade", "4 germany 6,1", "8 france 6,2"], &[], &rest);
    let mut verbs = BTreeSet::new();
    for seed in 0..8 {
        play(&scenario, [Player::Random; 2], seed, |_, order| {
            assert_eq!(order.to_string().parse().as_ref(), Ok(order));
            verbs.extend(order.to_string().split(' ').next().map(String::from))
        });
    }
    for verb in CommandOrder::SYNTAX.iter().filter_map(|(form, _)| form.split(' ').next()) {
        assert!(verbs.contains(verb), "{verb}");
    }
}

#[test]
fn generated_battles_run_clean_at_either_stacking_and_a_new_bot_can_take_over() {
    let library = Library::builtin();
    for seed in 0..4 {
        let systems = [System::Command].into_iter().chain((seed > 1).then_some(System::Logistics)).collect();
        let recipe = GeneratorOptions { size: Size { width: 12, height: 10 }, units: 10, seed, mirror: false, systems };
        let text = generate::scenario(&library.catalog().unwrap(), &recipe).unwrap().document();
        let source = SourceFile::new("skirmish.toml", format!("stacking = {}\n{text}", 1 + seed % 2 * 5));
        let scenario = library.scenario_from("skirmish".parse().unwrap(), &source).unwrap();
        for players in [[Player::Greedy; 2], [Player::Random, Player::Greedy]] {
            play(&scenario, players, seed, |view, order| {
                if matches!(order, Order::Command(_)) {
                    assert_eq!(new_bot(players[view.side()], seed).unwrap().order(view), *order);
                }
            });
        }
    }
}

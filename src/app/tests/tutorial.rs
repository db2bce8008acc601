//! The lessons, taken as they are asked for.

use super::*;
use crate::content::Library;
use crate::game::Side;

impl TestPlayer {
    /// A built-in lesson, past its briefing.
    pub(super) fn in_lesson(number: usize, seed: u64) -> Self {
        let lesson = Library::builtin().lesson(&number.to_string()).unwrap();
        let mut player = Self::seeded(lesson, SaveHeader { seed, players: SOLO });
        player.asks("Press Enter to go to the map").press("<Enter>");
        player
    }

    /// The three lines above the hints, as one.
    pub(super) fn prompt(&mut self) -> String {
        let text = self.text();
        text.lines().skip(20).take(3).map(str::trim).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub(super) fn asks(&mut self, words: &str) -> &mut Self {
        assert!(self.prompt().contains(words), "the prompt lacks {words:?}:\n{}", self.text());
        self.sees("step ")
    }

    /// The pointer on the map is round this counter.
    #[track_caller]
    pub(super) fn points_at(&mut self, counter: &str) -> &mut Self {
        // A counter is six cells wide, and the arrow before it may be off the map's edge.
        let is_pointed_at = |line: &str| {
            line.split_once('◄').is_some_and(|(before, _)| {
                let start = before.char_indices().rev().nth(5).map_or(0, |(index, _)| index);
                before[start..].starts_with(counter)
            })
        };
        let text = self.text();
        assert!(text.lines().any(is_pointed_at), "no arrow points at {counter}:\n{text}");
        self
    }

    pub(super) fn end_turn(&mut self) -> &mut Self {
        if self.press("e").text().contains("End the turn?") {
            self.press("<Enter>");
        }
        self.settle()
    }

    #[track_caller]
    fn has_finished(&mut self, lesson: &str) -> &mut Self {
        assert!(self.home().has_finished(lesson), "{}", self.text());
        self.sees(": finished")
    }
}

#[test]
fn the_first_lesson_teaches_a_battle_whatever_the_dice() {
    for seed in 1..=4 {
        let mut player = TestPlayer::in_lesson(1, seed);
        player.asks("with the arrow keys").points_at("INF").press("<Right><Right><Down>");
        player.asks("your Shermans").points_at("SHM").point(1, 1).press("<Enter>").asks("The lit hexes");
        player.press("<Right><Right><Down>").asks("Press it to move").press("<Enter>").asks("or press t");
        player.press("t").asks("Press x").sees("they lose").press("x").asks("exact").sees("Who fires first");
        player.press("<Esc>").asks("Press Enter to attack").press("<Enter>").asks("Howitzers").points_at("ART");
        player.press("n").asks("fires from a distance").point(4, 5).asks("Press Enter to fire").press("<Enter>");
        player.asks("Select the Riflemen").point(2, 4).press("<Enter>").point(4, 5).asks("need not move first");
        player.press("<Enter>").asks("Press p").press("p").asks("Pick any").press("<Enter>").asks("Choose a lit hex");
        player.press("<Enter>").asks("Press e").end_turn();
        while !player.text().contains(": finished") {
            // The guns, the infantry, and then the tanks, who take the town if it is empty.
            for (unit, order) in [(2, "attack 2 4,5"), (3, "attack 3 4,5"), (1, "move 1 4,5"), (3, "move 3 4,5")] {
                let is_legal = player.record().game().view(Side::First).check(&order.parse().unwrap()).is_ok();
                if is_legal && !player.text().contains(": finished") {
                    let hex = player.asks("Ardelle").unit(unit).hex().unwrap();
                    player.point(hex.col as usize, hex.row as usize).press("<Enter>").point(4, 5).press("<Enter>");
                }
            }
            if !player.text().contains(": finished") {
                player.end_turn();
            }
        }
        player.has_finished("lesson_1_classic").choose("Next lesson: Supply lines").sees("Lesson 2: Supply lines");
    }
}

#[test]
fn the_second_lesson_teaches_supply_and_what_it_says_comes_true() {
    let mut player = TestPlayer::in_lesson(2, 1);
    player.asks("press s").press("s").asks("cursor on the Crusaders").point(4, 2).sees("Extended 50%");
    player.asks("Bring the HQ").points_at("HQ").point(0, 3).press("<Enter><Right><Right>").asks("close band");
    player.press("<Enter>").asks("Press e").end_turn().asks("opens with this report").sees("cut at 3,4");
    player
        .press("<Enter>")
        .asks("your Outpost")
        .point(4, 2)
        .sees("Close 100%")
        .point(2, 7)
        .asks("Select your Rifles")
        .press("<Up>");
    player.point(3, 3).press("<Enter><Down>").asks("mouth of the pass").press("<Enter>").asks("Select the Crusaders");
    player.point(4, 2).press("<Enter>").does_not_see("►rt R◄").point(6, 3).press("<Enter>").asks("Select the Outpost");
    player.point(2, 7).press("<Enter>").asks("Press r").press("r").asks("Every unit eats");
    player
        .press("<Esc>")
        .point(6, 7)
        .sees("2 days")
        .asks("Press ~")
        .press("~")
        .asks("Half of a drop")
        .sees("recovered from a drop");
    player.press("<Enter>").asks("press L").press("L").asks("each store");
    player.press("<Esc>").has_finished("lesson_2_logistics");

    let mut game = player.record().game().clone();
    for _ in 0..2 {
        game.give(&crate::game::Order::End).unwrap();
    }
    let is_isolated = |unit| game.state().account(game.unit_by_number(unit)).isolated.is_some();
    assert_eq!([is_isolated(5), is_isolated(6)], [false, true], "the outpost is relieved, and the fort cut off");
}

#[test]
fn the_third_lesson_teaches_command_whatever_the_dice() {
    for seed in 1..=2 {
        let mut player = TestPlayer::in_lesson(3, seed);
        player.asks("Press O").press("O").asks("press c").sees("Bykov").find("151st").press("c").asks("Sokolov");
        player.choose("Gifted").asks("next turn").press("<Esc>").asks("1st Battalion").point(1, 2).press("<Enter>");
        player.asks("Press G").press("G").asks("to march").point(4, 3).press("<Enter>").asks("Press e").end_turn();
        player.asks("2nd Battalion").point(3, 2).press("<Enter>").asks("next to the town").point(5, 2).press("<Enter>");
        player.asks("3rd Battalion").point(3, 3).press("<Enter>").point(4, 4).press("<Enter>").asks("press A");
        player.point(5, 3).press("A").asks("The estimate").sees("3rd Battalion").press("<Enter>").asks("four hours");
        player.end_turn().sees("Battle for Krasnoye").asks("The chart").press("<Esc>");
        while !player.prompt().contains("leave orders") {
            player.asks("goes on").end_turn().press("<Esc>");
        }
        let first = player.unit(1).hex().unwrap();
        player
            .point(first.col as usize, first.row as usize)
            .press("<Enter>")
            .asks("Press %")
            .press("a")
            .sees("now: defend as usual")
            .press("%")
            .asks("Holding buys time");
        player.press("<Down><Enter>").has_finished("lesson_3_command");
    }
}

#[test]
fn the_fourth_lesson_ships_a_brigade_and_mends_a_destroyer() {
    let mut player = TestPlayer::in_lesson(4, 1);
    player.asks("Press F").press("F").asks("First").sees("Dorsets").press("<Enter>").asks("Second").find("Ashanti");
    player.press(" <Enter>").asks("The cursor is on").press("<Left>").asks("Put the cursor on").press("<Tab><Enter>");
    player.asks("Last").sees("Trip 1").press("<Enter>").asks("Press Y").points_at("DD").press("Y").asks("Press g");
    player.press("g").asks("each job").sees("Flooding").press("<Esc>").asks("Press e").end_turn().asks("Press M");
    player.press("M").asks("timetable").sees("outbound").press("<Esc>");
    // Five hexes, at three a turn.
    player.asks("until the fleet").end_turn().asks("until the fleet").end_turn().has_finished("lesson_4_navy");
    assert!(player.record().game().state().ship_condition(player.unit(5).id).hits.is_empty());
}

#[test]
fn the_last_lesson_teaches_strikes_and_leads_on_to_sedan_and_the_campaign() {
    let mut player = TestPlayer::in_lesson(5, 1);
    player.asks("your Bombers").press("n").asks("Press X").press("X").asks("stop on Bobrik field");
    player.find("Bobrik field").asks("Press Enter to strike").sees("Known defences").press("<Enter>").asks("sixteen");
    player
        .press("<Esc>")
        .asks("Katyushas")
        .press("nX")
        .asks("scarce")
        .sees("24 spare")
        .press("<Enter>")
        .asks("ammunition");
    player.press("<Esc>").asks("Press Z").press("Z").asks("to buy some").press("<Enter>").asks("restock");
    player.press("<Esc>").asks("Select the Rifles").point(3, 3).press("<Enter>").asks("Press ^").press("^");
    player.asks("Press e").end_turn().asks("Press y").press("y").asks("back issues").press("<Esc>");
    player.has_finished("lesson_5_strikes").does_not_see("Next lesson").sees("Begin a campaign: The Long Road");
    assert_eq!(player.choose("Fight a battle: Sedan").press("<Enter>").record().game().war().id().as_str(), "sedan");
}

#[test]
fn the_tutorial_is_offered_first_to_a_newcomer_and_remembers_what_is_finished() {
    let mut player = TestPlayer::at_menu();
    player.sees("▸ Tutorial").sees("new here?").press("<Enter>").sees("0 of 5 done").press("<Enter><Enter>");
    for _ in 0..9 {
        player.press(">").choose("Skip this step");
    }
    player.has_finished("lesson_1_classic").choose("Main menu").does_not_see("Continue");
    player.restart().sees("▸ Tutorial").sees("1 of 5 lessons done").press("<Enter>").sees("▸ 2 Supply lines");
    player.press("<Esc>").choose("New battle").does_not_see("Supply lines");

    for n in 2..=5 {
        player.home().note_finished(Library::builtin().lesson(&n.to_string()).unwrap().id.as_str()).unwrap()
    }
    player.restart().sees("▸ New battle").sees("5 of 5 lessons done");
}

#[test]
fn the_built_in_lessons_are_faultless_and_every_order_can_be_asked_for() {
    let ids: Vec<PathBuf> = Library::builtin().lesson_ids().map(|id| id.as_str().into()).collect();
    let problems = crate::content::check(&ids, &[], None, |scenario| {
        crate::ui::screens::tutorial::check_markup(scenario.lesson.as_ref().unwrap())
    });
    assert!(ids.len() == 5 && problems.is_empty(), "{problems}");
    let verbs = crate::game::Order::all_syntax().filter_map(|(form, _)| form.split(' ').next());
    let unknown: Vec<_> = verbs.filter(|verb| verb.parse::<crate::content::schema::Verb>().is_err()).collect();
    assert_eq!(unknown, ["choose", "name"], "only a campaign's orders are left out");
}

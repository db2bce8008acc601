use super::*;

/// The top row, with `a` for the Axis, `b` for the Allies and `.` for nobody.
fn front(state: &crate::game::State) -> String {
    let mark = |col| state.holder(Hex::new(col, 0)).map_or('.', |side| ['a', 'b'][side]);
    (0..state.size().width as i16).map(mark).collect()
}

#[test]
fn the_front_starts_from_the_nearest_flag_unit_or_line() {
    let units = "foot 0,0; foe 8,0";
    assert_eq!(front(field("..........~", units, "").state()), "aaaa.bbbbb.");
    let flag = "places = [{ hex = '5,0', nation = 'germany' }]";
    assert_eq!(front(field("..........~", units, flag).state()), "aaaaaaabbb.");
    let lines = "sides.axis.front = ['1,0 2,0']\nsides.allies.front = ['3,0 4,0']";
    assert_eq!(front(field("..........~", units, lines).state()), "aaabbbbbbb.");
}

#[test]
fn what_a_side_believes_of_the_front_does_not_betray_hidden_units() {
    let flag = "places = [{ hex = '19,0', nation = 'france' }]";
    let [near, far] = ["9,0", "17,0"].map(|hex| field(&plain(20, 1), &format!("foot 0,0; foe {hex}"), flag));
    assert_ne!(front(near.state()), front(far.state()));
    assert_eq!(front(near.view(AXIS)), front(far.view(AXIS)));
}

#[test]
fn a_unit_takes_what_it_enters_and_what_lies_beside_unless_an_enemy_adjoins() {
    let lines = "sides.allies.front = ['1,0 2,0']";
    let mut game = field("..........", "foot 0,0; foe 8,0", lines);
    game.play("move 1 4,0");
    assert_eq!(front(game.state()), "aaaaaabbbb");
    game.play("end; end; move 1 6,0");
    assert_eq!(front(game.state()), "aaaaaaabbb");
    // It has not seen the enemy, and learns only as the half-turn ends that 7,0 is still his.
    assert_eq!(game.view(AXIS).holder(hex("7,0")), Some(AXIS));
    game.play("end");
    assert_eq!(game.view(AXIS).holder(hex("7,0")), Some(ALLIES));
}

#[test]
fn empty_ground_cut_off_from_its_sides_units_and_places_reverts() {
    for (places, after) in [("", "aaaaaaaabb"), ("places = [{ hex = '0,0', nation = 'france' }]", "bbbbaaaabb")] {
        let more = format!("sides.allies.front = ['0,0 3,0']\n{places}");
        let mut game = field("..........", "foot 6,0; foe 9,0", &more);
        assert_eq!(front(game.state()), "bbbbbaaabb");
        game.play("move 1 5,0; end");
        assert_eq!(front(game.state()), after);
    }
}

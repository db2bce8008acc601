//! Takes the choices that a scenario's events offer. The computer cannot know what follows from one, so it goes by the
//! weights that the author gave.

use crate::dice::Dice;
use crate::game::{Order, View};

pub fn next_order(view: &View, dice: &mut Dice) -> Option<Order> {
    let (_, question) = view.open_question(view.side())?;
    let mut lots = Vec::new();
    for (number, choice) in (1..).zip(&question.choices) {
        if view.check(&Order::Answer(number)).is_ok() {
            lots.extend(std::iter::repeat_n(number, choice.weight.unwrap_or(1).into()));
        }
    }
    dice.pick(&lots).map(|&number| Order::Answer(number))
}

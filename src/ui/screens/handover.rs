//! The screen between two players who share a keyboard. It shows nothing of either side's view.

use crate::content::Scenario;
use crate::game::Side;
use crate::ui::Canvas;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::theme;

pub fn draw(canvas: &mut Canvas, scenario: &Scenario, side: Side) {
    canvas.use_colours_of(scenario);
    let name = &scenario.side(side).name;
    let mut page = Page::new(44);
    page.row(Row::new());
    page.row(Row::new().text("Pass the keyboard to ").badge(
        format!(" {name} "),
        theme::WHITE,
        theme::side_colours(side).counter,
    ));
    page.gap();
    page.note("The map stays hidden until Enter is pressed.");
    page.gap();
    canvas.dialog("Hand over", &page);
    canvas.hints(&[("Enter", "take the turn"), ("Esc", "main menu")]);
}

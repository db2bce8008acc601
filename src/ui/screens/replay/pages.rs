//! The pages that open over a replay: a hex's details, the order's dice, and the keys.

use super::{ReplayState, ReplayStep, ReplayTransition};
use crate::content::write::inline;
use crate::game::Event;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::Scroll;
use crate::ui::text::pages::{details, odds};
use crate::ui::{Canvas, Key, UiContext};

#[derive(Clone, Copy)]
pub enum ReplayPage {
    Details,
    Dice,
    Help,
}

pub struct ReplayPageScreen {
    page: ReplayPage,
    scroll: Scroll,
}

impl ReplayPageScreen {
    pub fn open(page: ReplayPage) -> ReplayTransition {
        Transition::open(Self { page, scroll: Scroll::default() })
    }
}

impl Screen<ReplayState> for ReplayPageScreen {
    fn handle_key(&mut self, key: Key, _: &mut ReplayState, _: &UiContext) -> ReplayTransition {
        self.scroll.scroll_or_dismiss(key)
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut ReplayState) {
        match self.page {
            ReplayPage::Details => self.scroll.draw(canvas, "Details", |page| {
                details::write(page, &state.step.after, state.map_view.cursor, None);
            }),
            ReplayPage::Dice => self.scroll.draw(canvas, "This order", |page| write_dice(page, state)),
            ReplayPage::Help => self.scroll.draw(canvas, "Replay", |page| write_keys(page, state)),
        }
    }
}

fn write_keys(page: &mut Page, state: &ReplayState) {
    for (keys, meaning) in KEYS {
        if keys != "t" || state.offers_take_over {
            page.row(Row::new().coloured(format!("{keys:<8}"), theme::ACCENT).text(meaning));
        }
    }
}

fn write_dice(page: &mut Page, state: &ReplayState) {
    let step = &state.step;
    page.row(step.caption());
    state.log.write_all(page);
    write_modifiers(page, step);
    page.heading("Dice");
    match &step.dice {
        Some(words) if !words.is_empty() => {
            page.text(format!("It drew words {} to {} of the game's dice.", words.start + 1, words.end));
        }
        _ if step.order.is_none() => page.text("Only its own side knows."),
        _ => page.text("None were rolled."),
    }
    page.heading("Events, as a save has them");
    for event in &step.events {
        page.wrap(inline(event), theme::FAINT, "    ");
    }
}

/// The modifiers of each of the order's fights, worked out on the position just before it.
fn write_modifiers(page: &mut Page, step: &ReplayStep) {
    let mut view = step.before.clone();
    for event in step.events.iter().take_while(|event| !matches!(event, Event::BattleBegan { .. })) {
        if let Event::Fought(fight) = event {
            odds::write_modifiers(page, &view, fight);
        }
        if view.apply(event).is_err() {
            return;
        }
    }
}

const KEYS: [(&str, &str); 16] = [
    ("Space", "play, or pause"),
    ("f", "change the speed"),
    (". ,", "one order forwards or back"),
    ("] [", "a half-turn"),
    ("} {", "a turn"),
    (") (", "to the next battle of a campaign, or the start of this one"),
    ("> <", "to the end or the start"),
    ("g", "go to an order or a turn by its number"),
    ("/", "the log of the whole game, to search"),
    ("n N", "the next or previous match"),
    ("v", "see everything, or as either side saw it"),
    ("i", "details of the hex and its units"),
    (";", "the encyclopedia of equipment"),
    ("x", "this order's dice, modifiers and events, and why each fired"),
    ("r", "review this battle: the chances, the costliest orders and the dice"),
    ("t", "take over from here, as a new game"),
];

//! Drawing the replay viewer.

use std::ops::Range;

use super::{ReplayPopup, ReplayScreen, ReplayStep, SPEEDS};
use crate::content::write::inline;
use crate::ui::Canvas;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::theme;
use crate::ui::text::pages::details;
use crate::ui::text::{panel, words};

const KEYS: [(&str, &str); 15] = [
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
    ("x", "this order's dice and events"),
    ("t", "take over from here, as a new game"),
];

impl ReplayScreen {
    fn caption(&self) -> Row {
        let ReplayStep { after: view, order, number, total, .. } = &self.step;
        let order = order.as_ref().map(|order| Row::new().coloured(order.to_string(), theme::ACCENT));
        let viewpoint = match view.knows(view.side().enemy()) {
            true => "everything".into(),
            false => format!("as seen by {}", words::side(view, view.side())),
        };
        let battle = view.campaign().map_or(String::new(), |_| format!("{}, ", view.scenario.name));
        Row::new()
            .text(format!("Order {number} of {total}: "))
            .then(order.unwrap_or(Row::new().faint("an enemy order")))
            .faint(format!("  ({battle}{viewpoint})"))
    }

    /// The caption, and in the room that is left a line that shows how far the game has got.
    fn progress(&self, width: usize) -> Row {
        let caption = self.caption();
        let length = if width >= 120 { 36 } else { 16 };
        let start = width - 2 - length;
        let done = self.step.number * (length - 1) / self.step.total.max(1);
        if caption.width() >= start {
            return caption;
        }
        let gone = caption.pad_to(start).coloured("━".repeat(done) + "●", theme::ACCENT);
        gone.coloured("─".repeat(length - 1 - done), theme::RULE)
    }

    /// What came of the order comes before the rest of a tall stack, and its news before its details.
    fn write_panel(&self, page: &mut Page, height: usize) {
        let mut hex = Page::new(page.width());
        let mut told = Page::new(page.width());
        panel::write_hex(&mut hex, &self.step.after, self.map_view.cursor, None);
        self.log.write_all(&mut told);
        let room = height.saturating_sub(told.rows().len() + 2).max(height / 2);
        hex.rows().iter().take(room).for_each(|row| page.row(row.clone()));
        page.heading("This order");
        let room = height.saturating_sub(page.rows().len());
        match told.rows().len() {
            0 => page.note(if self.step.order.is_some() { "Nothing to tell." } else { "Nothing of it was seen." }),
            lines if lines <= room => told.rows().iter().for_each(|row| page.row(row.clone())),
            _ => {
                self.log.write_recent(page, room.saturating_sub(1));
                page.row(Row::new().coloured("x", theme::ACCENT).faint(" shows all of it."));
            }
        }
    }

    fn write_dice(&self, page: &mut Page) {
        page.row(self.caption());
        self.log.write_all(page);
        page.heading("Dice");
        page.text(match &self.step.dice {
            Some(Range { start, end }) if start < end => {
                format!("It drew words {} to {end} of the game's dice.", start + 1)
            }
            _ if self.step.order.is_none() => "Only its own side knows.".into(),
            _ => "None were rolled.".into(),
        });
        page.heading("Events, as a save has them");
        self.step.events.iter().for_each(|event| page.wrap(inline(event), theme::FAINT, "    "));
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let mut sheet = self.sheet.take();
        let view = &self.step.after;
        let cursor = self.map_view.cursor;
        match &mut sheet {
            Some(ReplayPopup::Details(scroll)) => {
                scroll.draw(canvas, "Details", |page| details::write(page, view, cursor, None))
            }
            Some(ReplayPopup::Dice(scroll)) => scroll.draw(canvas, "This order", |page| self.write_dice(page)),
            Some(ReplayPopup::Help(scroll)) => scroll.draw(canvas, "Replay", |page| {
                for (keys, meaning) in KEYS.into_iter().filter(|&(keys, _)| keys != "t" || self.offers_take_over) {
                    page.row(Row::new().coloured(format!("{keys:<8}"), theme::ACCENT).text(meaning));
                }
            }),
            Some(ReplayPopup::Chronicle) => self.log_search.iter().for_each(|chronicle| chronicle.draw(canvas)),
            Some(ReplayPopup::Reference(work)) => work.draw(canvas),
            dialog => self.draw_map(canvas, dialog.as_ref()),
        }
        self.sheet = sheet;
    }

    fn draw_map(&mut self, canvas: &mut Canvas, dialog: Option<&ReplayPopup>) {
        let view = &self.step.after;
        let mut map_view = self.map_view.clone();
        let caption = self.progress(canvas.area().width.into());
        map_view.draw(canvas, view, &self.marks, &caption, |page, height| self.write_panel(page, height));
        self.map_view = map_view;
        let mut page = Page::new(50);
        match dialog {
            Some(ReplayPopup::GoTo(field)) => {
                page.row(field.row(page.width().into()));
                page.note("An order's number, or t and a turn's, as in t5.");
                canvas.dialog("Go to", &page);
                canvas.hints(&[("Enter", "go"), ("Esc", "back")]);
            }
            Some(ReplayPopup::Notice(text)) => canvas.notice(text),
            Some(_) => {
                let side = words::side(view, view.side());
                page.text(format!("Play on from here as {side}, in a new save? This one stays as it is."));
                canvas.dialog("Take over", &page);
                canvas.hints(&[("Enter", "take over"), ("Esc", "back")]);
            }
            None if self.playing => canvas.hints(&[("Space", "pause"), ("f", SPEEDS[self.speed].0)]),
            None => {
                let first = [
                    ("Space", "play"),
                    (", .", "step"),
                    ("{ }", "turn"),
                    ("/", "search"),
                    ("v", "view"),
                    ("x", "dice"),
                ];
                let more = [("i", "details"), ("g", "go to"), ("?", "help")];
                let take_over = self.can_take_over().then_some(("t", "take over"));
                canvas.hints(
                    &first.into_iter().chain([("Esc", "leave")]).chain(take_over).chain(more).collect::<Vec<_>>(),
                );
            }
        }
    }
}

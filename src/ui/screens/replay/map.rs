//! The replay's map, and the keys that move through the game.

use super::dialogs::{GoToOrderDialog, TakeOverDialog};
use super::log_search::LogSearchScreen;
use super::pages::{ReplayPage, ReplayPageScreen};
use super::{ReplayRequest, ReplayState, ReplayStep, ReplayTransition, SPEEDS};
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::screens::equipment::EquipmentScreen;
use crate::ui::text::panel;
use crate::ui::{Canvas, Key, UiContext};

pub struct ReplayMapScreen;

impl Screen<ReplayState> for ReplayMapScreen {
    fn handle_key(&mut self, key: Key, state: &mut ReplayState, context: &UiContext) -> ReplayTransition {
        if state.map_view.is_jumping() {
            state.map_view.handle_key(key, state.step.after.size(), &context.keymap);
            return Transition::stay();
        }
        // Any key pauses the replay, except those that change the speed or move the map.
        let was_playing = std::mem::take(&mut state.is_playing);
        if let Some(request) = request_for(key) {
            return Transition::request(request);
        }
        match key {
            Key::Char(key @ ('/' | 'c' | 'n' | 'N')) => return search(state, key),
            Key::Char('i') => return ReplayPageScreen::open(ReplayPage::Details),
            Key::Char('x') => return ReplayPageScreen::open(ReplayPage::Dice),
            Key::Char('?') => return ReplayPageScreen::open(ReplayPage::Help),
            Key::Char(';') => {
                return Transition::open(EquipmentScreen::at_hex(&state.step.after, state.map_view.cursor, None));
            }
            Key::Char('g') => return Transition::open(GoToOrderDialog::default()),
            Key::Char('t') if state.can_take_over() => return Transition::open(TakeOverDialog),
            Key::Esc if !was_playing => return Transition::request(ReplayRequest::Leave),
            Key::Esc | Key::Char('t') => {}
            Key::Char(' ') => state.is_playing = !was_playing && state.step.number < state.step.total,
            Key::Char('f') => {
                state.speed = (state.speed + 1) % SPEEDS.len();
                state.is_playing = was_playing;
            }
            _ => {
                state.map_view.handle_key(key, state.step.after.size(), &context.keymap);
                state.is_playing = was_playing;
            }
        }
        Transition::stay()
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut ReplayState) {
        let progress = progress_line(&state.step, canvas.area().width.into());
        let mut map_view = state.map_view.clone();
        map_view.draw(canvas, &state.step.after, state.marks.clone(), &progress, |page, height| {
            write_panel(page, state, height)
        });
        state.map_view = map_view;
        canvas.hints(&hints(state));
    }
}

fn request_for(key: Key) -> Option<ReplayRequest> {
    Some(match key {
        Key::Char('.') | Key::Enter => ReplayRequest::Step(1),
        Key::Char(',') | Key::Backspace => ReplayRequest::Step(-1),
        Key::Char('>') => ReplayRequest::Order(usize::MAX),
        Key::Char('<') => ReplayRequest::Order(0),
        Key::Char(']') => ReplayRequest::NextHalfTurn,
        Key::Char('[') => ReplayRequest::PreviousHalfTurn,
        Key::Char('}') => ReplayRequest::NextTurn,
        Key::Char('{') => ReplayRequest::PreviousTurn,
        Key::Char(')') => ReplayRequest::NextBattle,
        Key::Char('(') => ReplayRequest::PreviousBattle,
        Key::Char('v') => ReplayRequest::Viewpoint,
        Key::Char('r') => ReplayRequest::Review,
        _ => return None,
    })
}

/// Goes to the next or previous match for `n` and `N`, or else opens the search.
fn search(state: &mut ReplayState, key: char) -> ReplayTransition {
    let Some(search) = &mut state.log_search else { return Transition::request(ReplayRequest::FullLog) };
    if matches!(key, 'n' | 'N') {
        let order = search.next_match(state.step.number, key == 'n');
        return Transition::maybe_request(order.map(ReplayRequest::Order));
    }
    search.select_order(state.step.number);
    Transition::open(LogSearchScreen)
}

/// The caption and, if there is room, a bar that shows how far the game has got.
fn progress_line(step: &ReplayStep, width: usize) -> Row {
    let caption = step.caption();
    let length = if width >= 120 { 36 } else { 16 };
    let start = width - 2 - length;
    if caption.width() >= start {
        return caption;
    }
    let done = step.number * (length - 1) / step.total.max(1);
    let row = caption.pad_to(start).coloured("━".repeat(done) + "●", theme::ACCENT);
    row.coloured("─".repeat(length - 1 - done), theme::RULE)
}

/// When room is short, the order's log comes before the rest of a tall stack, and its news before its details.
fn write_panel(page: &mut Page, state: &ReplayState, height: usize) {
    let mut hex = Page::new(page.width());
    panel::write_hex(&mut hex, &state.step.after, state.map_view.cursor, None, height);
    let mut log = Page::new(page.width());
    state.log.write_all(&mut log);
    let log_height = log.rows().len();

    let hex_height = height.saturating_sub(log_height + 2).max(height / 2);
    page.extend(hex.rows().iter().take(hex_height).cloned());
    page.heading("This order");
    let room = height.saturating_sub(page.rows().len());
    if log_height == 0 {
        page.note(if state.step.order.is_some() { "Nothing to tell." } else { "Nothing of it was seen." });
    } else if log_height <= room {
        page.extend(log.rows().iter().cloned());
    } else {
        state.log.write_recent(page, room.saturating_sub(1));
        page.row(Row::new().coloured("x", theme::ACCENT).faint(" shows all of it."));
    }
}

fn hints(state: &ReplayState) -> Vec<(&'static str, &'static str)> {
    if state.is_playing {
        let (speed, _) = SPEEDS[state.speed];
        return vec![("Space", "pause"), ("f", speed)];
    }
    let mut hints = vec![
        ("Space", "play"),
        (", .", "step"),
        ("{ }", "turn"),
        ("/", "search"),
        ("v", "view"),
        ("x", "dice"),
        ("Esc", "leave"),
    ];
    if state.can_take_over() {
        hints.push(("t", "take over"));
    }
    hints.extend([("r", "review"), ("i", "details"), ("g", "go to"), ("?", "help")]);
    hints
}

//! The navy as the player sees it: setting up missions, following them, a ship's sheet and the dockyard.

mod dockyard;
mod manifest;
mod missions;
pub mod news;
mod picker;
mod setup;
pub mod sheet;

use ratatui::layout::Rect;

use self::dockyard::Dockyard;
use self::missions::Missions;
use self::setup::Setup;
use super::board::Board;
use super::keymap::Action;
use super::map::Overlay;
use super::page::{Page, Row};
use super::words::unit as name;
use super::{Key, Screen, theme, words};
use crate::game::navy::{self, Conduct, Purpose, Sailing};
use crate::game::{Order, Turn, Unit, UnitId, View};

/// Whichever of the navy's screens is open.
pub enum Office {
    Setup(Box<Setup>),
    Missions(Missions),
    Dockyard(Dockyard),
}

/// What a key comes to.
pub enum Reply {
    Stay,
    Close,
    /// Gives an order, and stays open.
    Give(Order),
    /// Gives an order, and goes back to the map.
    Confirm(Order),
    /// Goes back to the map, with this unit selected.
    Select(UnitId),
    /// Goes back to the map, at this hex.
    Show(crate::grid::Hex),
    Open(Action),
    Become(Office),
}

impl Office {
    /// The screen for one of the navy's keys, or why there is none. `unit` is the selected one.
    pub fn open(action: Action, view: &View, board: &Board, unit: Option<&Unit>) -> Result<Self, String> {
        let unit = unit.or_else(|| view.units_at(board.cursor).find(|unit| unit.side == view.side()));
        let setup = |purpose| Setup::new(view, board, purpose, unit).map(|setup| Self::Setup(Box::new(setup)));
        match action {
            _ if !navy::is_on(view) => Err(navy::NavyRefusal::NoNavy.to_string()),
            Action::Transfer => setup(Purpose::Transfer),
            Action::SupplyRun => setup(Purpose::Supply),
            Action::Dockyard => Ok(Self::Dockyard(Dockyard::at(view, unit))),
            _ => Ok(Self::Missions(Missions::at(view, unit))),
        }
    }

    pub fn answer(&mut self, key: Key, view: &View, board: &Board) -> Reply {
        match (self, Action::of(key)) {
            (Self::Setup(setup), _) => setup.answer(key, view),
            // The key that opened a screen closes it, and another's key turns to that.
            (_, Some(Action::Back))
            | (Self::Missions(_), Some(Action::Missions))
            | (Self::Dockyard(_), Some(Action::Dockyard)) => Reply::Close,
            (_, Some(action @ (Action::Transfer | Action::SupplyRun | Action::Missions | Action::Dockyard))) => {
                Reply::Open(action)
            }
            (Self::Missions(missions), _) => missions.answer(key, view, board),
            (Self::Dockyard(dockyard), _) => dockyard.answer(key, view),
        }
    }

    pub fn draw(&mut self, screen: &mut Screen, view: &View) {
        match self {
            Self::Setup(setup) => setup.draw(screen, view),
            Self::Missions(missions) => missions.draw(screen, view),
            Self::Dockyard(dockyard) => dockyard.draw(screen, view),
        }
    }
}

/// Draws the routes of the side's running missions.
pub fn chart(overlay: &mut Overlay, view: &View) {
    let running = view.missions(view.side()).iter().filter(|mission| mission.is_running());
    running.for_each(|mission| chart_route(overlay, &mission.sailing));
}

fn chart_route(overlay: &mut Overlay, sailing: &Sailing) {
    overlay.add_convoy(&[&[sailing.assembly()], &sailing.lane[..], &[sailing.destination()]].concat());
}

/// As in "Sasebo to Chemulpo".
fn passage(view: &View, sailing: &Sailing) -> String {
    format!("{} to {}", words::place(view, sailing.assembly()), words::place(view, sailing.destination()))
}

/// As in "turn 7, 12 Aug", and marked if the battle will be over by then.
fn day(view: &View, turn: Turn) -> Row {
    let date = navy::date_of(view, turn).in_words();
    let text = format!("turn {turn}, {}", date.rsplit_once(' ').map_or(&*date, |(day, _)| day));
    if turn.0 > view.scenario.turns {
        Row::new().ink(format!("{text}: too late"), theme::BAD)
    } else {
        Row::new().ink(text, theme::GOOD)
    }
}

fn bar(done: usize, whole: usize, width: usize) -> Row {
    let filled = (done * width).checked_div(whole).unwrap_or(0).min(width);
    Row::new().ink("■".repeat(filled), theme::GOOD).faint("·".repeat(width - filled))
}

fn conduct(conduct: Conduct) -> &'static str {
    match conduct {
        Conduct::Press => "press on",
        Conduct::Evade => "evade",
        Conduct::Halt => "halt",
    }
}

/// The option before or after `current`, for Left or Right.
fn turned<T: Copy + PartialEq>(options: &[T], current: T, key: Key) -> Option<T> {
    let mut choice = super::widgets::Choice(options.iter().position(|&option| option == current)?);
    choice.turn(key, options.len()).then(|| options[choice.0])
}

const CONDUCTS: [Conduct; 3] = [Conduct::Press, Conduct::Evade, Conduct::Halt];

/// The lower half of a list screen, which PgUp and PgDn scroll.
#[derive(Clone, Copy, Default)]
struct Pane(usize);

impl Pane {
    fn steer(&mut self, key: Key) -> bool {
        const LEAP: usize = 8;
        self.0 = match key {
            Key::PageDown => self.0 + LEAP,
            Key::PageUp => self.0.saturating_sub(LEAP),
            _ => return false,
        };
        true
    }

    fn draw(&mut self, screen: &mut Screen, area: Rect, write: impl FnOnce(&mut Page)) {
        let mut page = Page::new(area.width.min(110));
        write(&mut page);
        let hidden = page.rows().len().saturating_sub(area.height.into());
        self.0 = self.0.min(hidden);
        screen.page(area, &page.rows()[self.0..]);
        if self.0 < hidden {
            let last = Rect { y: area.bottom() - 1, height: 1, ..area };
            screen.fill(last, theme::PAPER);
            screen.row(last, &Row::new().ink("▼ PgDn", theme::ACCENT).faint(" for more"));
        }
    }
}

/// Splits a sheet into a line of headings, a list of up to a third of it, and the rest.
fn split(area: Rect, items: usize) -> [Rect; 3] {
    let list = (items as u16).clamp(1, area.height / 3);
    [(0, 1), (1, list), (list + 2, area.height - list - 2)].map(|(down, height)| Rect {
        y: area.y + down,
        height,
        ..area
    })
}

/// Gives an order from a screen that stays open, or has it say why not.
fn attempt(view: &View, order: Order, warning: &mut Option<String>) -> Reply {
    *warning = view.check(&order).err().map(|refusal| words::capital(&refusal.to_string()));
    if warning.is_some() { Reply::Stay } else { Reply::Give(order) }
}

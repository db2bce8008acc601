//! The navy as the player sees it: setting up missions, following them, a ship's sheet and the dockyard.

pub mod log;
pub mod manifest;
pub mod ship;

use ratatui::layout::Rect;

use super::words::{self, unit as name};
use crate::game::rules::navy::{self, MissionKind, MissionOrders, ThreatResponse};
use crate::game::{Order, Turn, Unit, UnitId, View};
use crate::ui::kit::action::Action;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::theme;
use crate::ui::map::MapOverlay;
use crate::ui::screens::battle::navy::dockyard::DockyardScreen;
use crate::ui::screens::battle::navy::mission_setup::MissionSetupScreen;
use crate::ui::screens::battle::navy::missions::MissionsScreen;
use crate::ui::screens::map_view::MapView;
use crate::ui::{Canvas, Key};

/// Whichever of the navy's screens is open.
pub enum NavyPopup {
    Setup(Box<MissionSetupScreen>),
    Missions(MissionsScreen),
    Dockyard(DockyardScreen),
}

/// What a key comes to.
pub enum NavyReply {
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
    Become(NavyPopup),
}

impl NavyPopup {
    /// The screen for one of the navy's keys, or why there is none. `unit` is the selected one.
    pub fn open(action: Action, view: &View, map_view: &MapView, unit: Option<&Unit>) -> Result<Self, String> {
        let unit = unit.or_else(|| view.units_at(map_view.cursor).find(|unit| unit.side == view.side()));
        let setup =
            |purpose| MissionSetupScreen::new(view, map_view, purpose, unit).map(|setup| Self::Setup(Box::new(setup)));
        match action {
            _ if !navy::is_on(view) => Err(navy::NavyRefusal::NoNavy.to_string()),
            Action::Transfer => setup(MissionKind::Transfer),
            Action::SupplyRun => setup(MissionKind::Supply),
            Action::Dockyard => Ok(Self::Dockyard(DockyardScreen::at(view, unit))),
            _ => Ok(Self::Missions(MissionsScreen::at(view, unit))),
        }
    }

    pub fn answer(&mut self, key: Key, view: &View, map_view: &MapView) -> NavyReply {
        match (self, Action::of(key)) {
            (Self::Setup(setup), _) => setup.answer(key, view),
            // The key that opened a screen closes it, and another's key turns to that.
            (_, Some(Action::Back))
            | (Self::Missions(_), Some(Action::Missions))
            | (Self::Dockyard(_), Some(Action::Dockyard)) => NavyReply::Close,
            (_, Some(action @ (Action::Transfer | Action::SupplyRun | Action::Missions | Action::Dockyard))) => {
                NavyReply::Open(action)
            }
            (Self::Missions(missions), _) => missions.answer(key, view, map_view),
            (Self::Dockyard(dockyard), _) => dockyard.answer(key, view),
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, view: &View) {
        match self {
            Self::Setup(setup) => setup.draw(canvas, view),
            Self::Missions(missions) => missions.draw(canvas, view),
            Self::Dockyard(dockyard) => dockyard.draw(canvas, view),
        }
    }
}

/// Draws the routes of the side's running missions.
pub fn add_mission_routes(overlay: &mut MapOverlay, view: &View) {
    let running = view.missions(view.side()).iter().filter(|mission| mission.is_running());
    running.for_each(|mission| add_route(overlay, &mission.sailing));
}

pub(crate) fn add_route(overlay: &mut MapOverlay, sailing: &MissionOrders) {
    overlay.add_convoy(&[&[sailing.assembly()], &sailing.lane[..], &[sailing.destination()]].concat());
}

/// As in "Sasebo to Chemulpo".
pub(crate) fn route_name(view: &View, sailing: &MissionOrders) -> String {
    format!("{} to {}", words::place(view, sailing.assembly()), words::place(view, sailing.destination()))
}

/// As in "turn 7, 12 Aug", and marked if the battle will be over by then.
pub(crate) fn turn_and_date(view: &View, turn: Turn) -> Row {
    let date = navy::date_of(view, turn).in_words();
    let text = format!("turn {turn}, {}", date.rsplit_once(' ').map_or(&*date, |(day, _)| day));
    if turn.0 > view.scenario.turns {
        Row::new().coloured(format!("{text}: too late"), theme::BAD)
    } else {
        Row::new().coloured(text, theme::GOOD)
    }
}

pub(crate) fn progress_bar(done: usize, whole: usize, width: usize) -> Row {
    let filled = (done * width).checked_div(whole).unwrap_or(0).min(width);
    Row::new().coloured("■".repeat(filled), theme::GOOD).faint("·".repeat(width - filled))
}

fn conduct(conduct: ThreatResponse) -> &'static str {
    match conduct {
        ThreatResponse::Press => "press on",
        ThreatResponse::Evade => "evade",
        ThreatResponse::Halt => "halt",
    }
}

/// The option before or after `current`, for Left or Right.
pub(crate) fn cycled<T: Copy + PartialEq>(options: &[T], current: T, key: Key) -> Option<T> {
    let mut choice = crate::ui::kit::widgets::ListCursor(options.iter().position(|&option| option == current)?);
    choice.cycle(key, options.len()).then(|| options[choice.0])
}

pub(crate) const CONDUCTS: [ThreatResponse; 3] = [ThreatResponse::Press, ThreatResponse::Evade, ThreatResponse::Halt];

/// The lower half of a list screen, which PgUp and PgDn scroll.
#[derive(Clone, Copy, Default)]
pub(crate) struct DetailPane(usize);

impl DetailPane {
    pub(crate) fn handle_key(&mut self, key: Key) -> bool {
        const LEAP: usize = 8;
        self.0 = match key {
            Key::PageDown => self.0 + LEAP,
            Key::PageUp => self.0.saturating_sub(LEAP),
            _ => return false,
        };
        true
    }

    pub(crate) fn draw(&mut self, canvas: &mut Canvas, area: Rect, write: impl FnOnce(&mut Page)) {
        let mut page = Page::new(area.width.min(110));
        write(&mut page);
        let hidden = page.rows().len().saturating_sub(area.height.into());
        self.0 = self.0.min(hidden);
        canvas.page(area, &page.rows()[self.0..]);
        if self.0 < hidden {
            let last = Rect { y: area.bottom() - 1, height: 1, ..area };
            canvas.fill(last, theme::BACKGROUND);
            canvas.row(last, &Row::new().coloured("▼ PgDn", theme::ACCENT).faint(" for more"));
        }
    }
}

/// Splits a sheet into a line of headings, a list of up to a third of it, and the rest.
pub(crate) fn split(area: Rect, items: usize) -> [Rect; 3] {
    let list = (items as u16).clamp(1, area.height / 3);
    [(0, 1), (1, list), (list + 2, area.height - list - 2)].map(|(down, height)| Rect {
        y: area.y + down,
        height,
        ..area
    })
}

/// Gives an order from a screen that stays open, or has it say why not.
pub(crate) fn attempt(view: &View, order: Order, warning: &mut Option<String>) -> NavyReply {
    *warning = view.check(&order).err().map(|refusal| words::capitalised(&refusal.to_string()));
    if warning.is_some() { NavyReply::Stay } else { NavyReply::Give(order) }
}

//! What a desk lets a lesson see and do.

use super::Desk;
use super::bureau::Bureau;
use super::popup::{Popup, Topic};
use crate::content::schema::Window;
use crate::ui::command::Sheet;
use crate::ui::lesson::{Front, Glance};
use crate::ui::navy::Office;
use crate::ui::page::Row;

impl Desk {
    pub(in crate::ui) fn glance(&self) -> Glance<'_> {
        let front = match &self.popup {
            Some(Popup::Reading(Topic::Briefing, _)) => Front::Briefing,
            Some(Popup::EndTurn) => Front::EndTurn,
            Some(popup) => window(popup).map_or(Front::Other, Front::Window),
            None if self.is_watching() => Front::Playback,
            None if self.placing.is_some() => Front::Window(Window::Placing),
            None => Front::Map,
        };
        let cursor = match &self.popup {
            Some(Popup::Bureau(Bureau::Planner(planner))) => planner.target().hex,
            Some(Popup::Navy(Office::Setup(setup))) => setup.cursor(),
            _ => self.board.cursor,
        };
        Glance { view: &self.view, front, in_hand: self.ids_in_hand(), cursor, overlay: self.show_supply }
    }

    /// A lesson tells of its battle's end in its own way.
    pub(in crate::ui) fn drop_outcome(&mut self) {
        self.popup.take_if(|popup| matches!(popup, Popup::Outcome(_)));
    }

    /// Writes on the line under the map, until the next key.
    pub(in crate::ui) fn announce(&mut self, row: Option<Row>) {
        self.message = row;
    }
}

fn window(popup: &Popup) -> Option<Window> {
    Some(match popup {
        Popup::Reading(Topic::Help, _) => Window::Help,
        Popup::Reading(Topic::Objectives, _) => Window::Objectives,
        Popup::Reading(Topic::Details, _) => Window::Details,
        Popup::Reading(Topic::Odds, _) => Window::Odds,
        Popup::Reading(Topic::Log, _) => Window::Log,
        Popup::Reading(Topic::Logistics, _) => Window::Logistics,
        Popup::Reading(Topic::SupplyReport(_), _) => Window::SupplyReport,
        Popup::Roster(_) => Window::Units,
        Popup::Orders(_) => Window::Orders,
        Popup::Shop(_) => Window::Purchase,
        Popup::Command(sheet) => match **sheet {
            Sheet::Orbat(_) => Window::OrderOfBattle,
            Sheet::Proposal(..) => Window::Proposal,
            Sheet::Assault(_) => Window::Assault,
            Sheet::Report(_) => Window::Battle,
            Sheet::Pick(_) => return None,
        },
        Popup::Navy(Office::Setup(setup)) => setup.window(),
        Popup::Navy(Office::Missions(_)) => Window::Missions,
        Popup::Navy(Office::Dockyard(_)) => Window::Dockyard,
        Popup::Bureau(Bureau::Planner(_)) => Window::Strike,
        Popup::Bureau(Bureau::Report(_)) => Window::StrikeReport,
        Popup::Bureau(Bureau::Garrisons(_)) => Window::Garrisons,
        Popup::Bureau(Bureau::Paper(_)) => Window::Newspaper,
        Popup::Bureau(Bureau::Losses(_)) => Window::Losses,
        _ => return None,
    })
}

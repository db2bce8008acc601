//! What a desk lets a lesson see and do.

use super::BattleScreen;
use super::popup::{BattlePopup, InfoPage};
use super::strikes::open::StrikePopup;
use crate::content::schema::Window;
use crate::ui::kit::page::Row;
use crate::ui::screens::tutorial::{Foreground, UiSnapshot};
use crate::ui::text::command::CommandPopup;
use crate::ui::text::navy::NavyPopup;

impl BattleScreen {
    pub(crate) fn snapshot(&self) -> UiSnapshot<'_> {
        let front = match &self.popup {
            Some(BattlePopup::Reading(InfoPage::Briefing, _)) => Foreground::Briefing,
            Some(BattlePopup::EndTurn) => Foreground::EndTurn,
            Some(popup) => window(popup).map_or(Foreground::Other, Foreground::Window),
            None if self.is_watching() => Foreground::Playback,
            None if self.placing.is_some() => Foreground::Window(Window::Placing),
            None => Foreground::Map,
        };
        let cursor = match &self.popup {
            Some(BattlePopup::Bureau(StrikePopup::Planner(planner))) => planner.target().hex,
            Some(BattlePopup::Navy(NavyPopup::Setup(setup))) => setup.cursor(),
            _ => self.map_view.cursor,
        };
        UiSnapshot {
            view: &self.view,
            foreground: front,
            selected: self.ids_in_hand(),
            cursor,
            overlay: self.show_supply,
        }
    }

    /// A lesson tells of its battle's end in its own way.
    pub(crate) fn close_result_screen(&mut self) {
        self.popup.take_if(|popup| matches!(popup, BattlePopup::Outcome(_)));
    }

    /// Writes on the line under the map, until the next key.
    pub(crate) fn set_message(&mut self, row: Option<Row>) {
        self.message = row;
    }
}

fn window(popup: &BattlePopup) -> Option<Window> {
    Some(match popup {
        BattlePopup::Reading(InfoPage::Help, _) => Window::Help,
        BattlePopup::Reading(InfoPage::Objectives, _) => Window::Objectives,
        BattlePopup::Reading(InfoPage::Details, _) => Window::Details,
        BattlePopup::Reading(InfoPage::Odds, _) => Window::Odds,
        BattlePopup::Reading(InfoPage::Log, _) => Window::Log,
        BattlePopup::Reading(InfoPage::Logistics, _) => Window::Logistics,
        BattlePopup::Reading(InfoPage::SupplyReport(_), _) => Window::SupplyReport,
        BattlePopup::Roster(_) => Window::Units,
        BattlePopup::Orders(_) => Window::Orders,
        BattlePopup::Shop(_) => Window::Purchase,
        BattlePopup::Command(sheet) => match **sheet {
            CommandPopup::Orbat(_) => Window::OrderOfBattle,
            CommandPopup::Proposal(..) => Window::Proposal,
            CommandPopup::Assault(_) => Window::Assault,
            CommandPopup::Report(_) => Window::Battle,
            CommandPopup::Pick(_) => return None,
        },
        BattlePopup::Navy(NavyPopup::Setup(setup)) => setup.window(),
        BattlePopup::Navy(NavyPopup::Missions(_)) => Window::Missions,
        BattlePopup::Navy(NavyPopup::Dockyard(_)) => Window::Dockyard,
        BattlePopup::Bureau(StrikePopup::Planner(_)) => Window::Strike,
        BattlePopup::Bureau(StrikePopup::Report(_)) => Window::StrikeReport,
        BattlePopup::Bureau(StrikePopup::Garrisons(_)) => Window::Garrisons,
        BattlePopup::Bureau(StrikePopup::Paper(_)) => Window::Newspaper,
        BattlePopup::Bureau(StrikePopup::Losses(_)) => Window::Losses,
        _ => return None,
    })
}

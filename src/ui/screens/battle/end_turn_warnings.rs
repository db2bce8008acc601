//! Losses that the player is about to walk into, and could still avoid.

use super::BattleScreen;
use crate::content::schema::Domain;
use crate::game::rules::classic::{movement, supply};
use crate::game::rules::logistics::{self, SupplyNetwork};
use crate::game::{Phase, Unit, UnitId, View};
use crate::grid::Hex;

/// Whether an aircraft on `hex`, with `fuel` or else what it has, is too far from every base to get back.
pub fn is_stranded(view: &View, unit: &Unit, hex: Hex, fuel: Option<u16>) -> bool {
    let range = u32::from(fuel.unwrap_or(unit.stocks.fuel));
    let size = view.size();
    let mut bases = size
        .within(hex, range.min((size.width + size.height).into()))
        .filter(|&near| supply::is_at_base(view, unit, near));
    unit.domain() == Domain::Air && unit.burns_fuel() && bases.next().is_none()
}

impl BattleScreen {
    /// What ending the turn now would cost, unit by unit.
    pub(super) fn worries(&self) -> Vec<(UnitId, String)> {
        let view = &self.view;
        let network = logistics::is_on(view).then(|| SupplyNetwork::of(view, view.side()));
        let warning = |(unit, hex): (&Unit, Hex)| {
            let idling = unit.stocks.fuel - movement::fuel_burnt(view, unit, 0);
            let last_chance =
                !unit.moved && !is_stranded(view, unit, hex, None) && is_stranded(view, unit, hex, Some(idling));
            let cut_off =
                logistics::is_served(view, unit) && network.as_ref().is_some_and(|network| network.is_cut_off(unit));
            let warning = match view.account(unit).isolated {
                _ if last_chance => "must fly home now, or it will crash",
                None if cut_off => "will be isolated",
                _ => return None,
            };
            Some((unit.id, format!("{} {warning}.", unit.title())))
        };
        view.units_on_map(view.side()).filter(|_| view.phase == Phase::Battle).filter_map(warning).collect()
    }
}

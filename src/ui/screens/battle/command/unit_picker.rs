//! Choosing some of a stack to select, or some of a battle's units to withdraw.

use super::checklist::{UnitChecklist, visible_rows};
use crate::game::rules::command::{CommandOrder, HexBattle};
use crate::game::{Order, Unit, UnitId, View};
use crate::grid::Hex;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::screen::{Backdrop, Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::screens::battle::BattleTransition;
use crate::ui::screens::battle::state::BattleState;
use crate::ui::text::command::outline::OutlineEntry;
use crate::ui::text::command::{men_of, unit_members};
use crate::ui::text::panel;
use crate::ui::text::words::{self, thousands};
use crate::ui::{Canvas, Key, UiContext};

pub struct UnitPickerScreen {
    hex: Hex,
    withdrawing: bool,
    list: UnitChecklist,
}

impl UnitPickerScreen {
    pub fn split(view: &View, hex: Hex) -> Self {
        let own: Vec<&Unit> = view.units_at(hex).filter(|unit| unit.side == view.side()).collect();
        Self { hex, withdrawing: false, list: UnitChecklist::new(view, &own, |_| false) }
    }

    pub fn withdrawal(view: &View, battle: &HexBattle) -> Self {
        let own: Vec<&Unit> = battle.engaged(view.side()).filter_map(|one| view.unit(one.unit)).collect();
        let free = |unit: &Unit| view.check(&withdraw([unit.id], battle.hex)).is_ok();
        Self { hex: battle.hex, withdrawing: true, list: UnitChecklist::new(view, &own, free) }
    }

    fn order(&self) -> Order {
        withdraw(self.list.ticked.iter().copied(), self.hex)
    }

    /// Why the withdrawal cannot be made.
    fn why_refused(&self, view: &View) -> Option<String> {
        match view.check(&self.order()) {
            Err(refusal) => Some(words::sentence(refusal)),
            Ok(()) => self.list.ticked.is_empty().then(|| "Tick those who are to go.".into()),
        }
    }

    /// The ticked units, or else those of the chosen line.
    fn picked_units(&self) -> Vec<UnitId> {
        if self.list.ticked.is_empty() {
            return self.list.chosen().map(|entry| entry.units.clone()).unwrap_or_default();
        }
        self.list.ticked.iter().copied().collect()
    }

    fn entry_row(&self, view: &View, entry: &OutlineEntry) -> Row {
        let men = thousands(men_of(view, entry.troops(view)));
        let status = match entry.troops(view).next() {
            Some(_) if entry.is_formation() => String::new(),
            Some(unit) if self.withdrawing => format!("  morale {}", view.unit_condition(unit.id).morale),
            Some(unit) => format!("  {}", panel::status(unit)),
            None => String::new(),
        };
        self.list.label(view, entry, 34).text(format!("{men:>7}")).faint(status)
    }

    fn write_note(&self, page: &mut Page, view: &View) {
        let is_defending = view.battle_at(self.hex).is_some_and(|battle| battle.attacker != view.side());
        if !self.withdrawing {
            page.note("To join stacks, march one on to the other.");
        } else if let Some(reason) = self.why_refused(view) {
            page.row(Row::new().coloured(reason, theme::BAD));
        } else if is_defending {
            page.note("Those on the hex step back. If all do, the enemy takes it.");
        } else {
            page.note("They may still move this turn, but not fight.");
        }
    }
}

fn withdraw(units: impl IntoIterator<Item = crate::game::UnitId>, hex: Hex) -> Order {
    CommandOrder::Withdraw { members: unit_members(units), hex }.into()
}

impl Screen<BattleState> for UnitPickerScreen {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, _: &UiContext) -> BattleTransition {
        match key {
            Key::Esc => Transition::close(),
            Key::Enter if !self.withdrawing => {
                state.select_group(self.picked_units());
                Transition::close()
            }
            Key::Enter if self.why_refused(&state.view).is_none() => Transition::give(self.order()).and_close(),
            _ => {
                self.list.handle_key(key);
                Transition::stay()
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        let view = &state.view;
        let mut page = Page::new(58);
        let rows = self.list.entries.iter().map(|entry| self.entry_row(view, entry));
        page.extend(visible_rows(rows, self.list.cursor, usize::from(canvas.area().height) - 9));
        page.gap();
        self.write_note(&mut page, view);

        let place = words::place(view, self.hex);
        let (title, on_enter) = if self.withdrawing {
            (format!("Withdraw from the battle for {place}"), "withdraw")
        } else if self.list.ticked.is_empty() {
            (format!("Split the stack at {place}"), "take this one")
        } else {
            (format!("Split the stack at {place}"), "take those ticked")
        };
        canvas.dialog(&title, &page);
        canvas.hints(&[("↑↓", "choose"), ("Space", "tick"), ("a", "all"), ("Enter", on_enter), ("Esc", "back")]);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Root
    }
}

//! Choosing some of a stack to take in hand, or some of a battle's units to withdraw.

use crate::game::rules::command::{CommandOrder, HexBattle};
use crate::game::{Order, Unit, View};
use crate::grid::Hex;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::theme;
use crate::ui::text::command::outline::{UnitChecklist, visible_rows};
use crate::ui::text::command::{CommandDeed, CommandPopup, CommandReply, men_of, unit_members};
use crate::ui::text::panel;
use crate::ui::text::words::{self, thousands};
use crate::ui::{Canvas, Key};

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

    pub(crate) fn answer(mut self, key: Key, view: &View) -> CommandReply {
        match key {
            Key::Esc => return CommandReply::default(),
            Key::Enter if self.withdrawing && self.why_refused(view).is_some() => {}
            Key::Enter if self.withdrawing => return CommandDeed::Give(self.order()).into(),
            Key::Enter if self.list.ticked.is_empty() => {
                return CommandDeed::Select(self.list.chosen().map(|entry| entry.units.clone()).unwrap_or_default())
                    .into();
            }
            Key::Enter => return CommandDeed::Select(self.list.ticked.into_iter().collect()).into(),
            _ => self.list.handle_key(key),
        }
        CommandPopup::Pick(self).into()
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, view: &View) {
        let mut page = Page::new(58);
        let rows = self.list.entries.iter().map(|entry| {
            let row =
                self.list.label(view, entry, 34).text(format!("{:>7}", thousands(men_of(view, entry.troops(view)))));
            let status = |unit: &Unit| match self.withdrawing {
                true => format!("  morale {}", view.unit_condition(unit.id).morale),
                false => format!("  {}", panel::status(unit)),
            };
            row.faint(entry.troops(view).next().filter(|_| !entry.is_formation()).map(status).unwrap_or_default())
        });
        visible_rows(rows, self.list.choice, usize::from(canvas.area().height) - 9)
            .into_iter()
            .for_each(|row| page.row(row));
        page.gap();
        let place = words::place(view, self.hex);
        let holding = view.battle_at(self.hex).is_some_and(|it| it.attacker != view.side());
        let (title, enter) = match self.withdrawing {
            true => (format!("Withdraw from the battle for {place}"), "withdraw"),
            false if self.list.ticked.is_empty() => (format!("Split the stack at {place}"), "take this one"),
            false => (format!("Split the stack at {place}"), "take those ticked"),
        };
        match self.why_refused(view) {
            _ if !self.withdrawing => page.note("To join stacks, march one on to the other."),
            Some(why) => page.row(Row::new().coloured(why, theme::BAD)),
            None if holding => page.note("Those on the hex step back. If all do, the enemy takes it."),
            None => page.note("They may still move this turn, but not fight."),
        }
        canvas.dialog(&title, &page);
        canvas.hints(&[("↑↓", "choose"), ("Space", "tick"), ("a", "all"), ("Enter", enter), ("Esc", "back")]);
    }
}

fn withdraw(units: impl IntoIterator<Item = crate::game::UnitId>, hex: Hex) -> Order {
    CommandOrder::Withdraw { members: unit_members(units), hex }.into()
}

//! Choosing some of a stack to take in hand, or some of a battle's units to withdraw.

use super::outline::{Ticklist, window};
use super::{Deed, Reply, Sheet, men_of, thousands, unit_members};
use crate::game::command::{Battle, CommandOrder};
use crate::game::{Order, Unit, View};
use crate::grid::Hex;
use crate::ui::page::{Page, Row};
use crate::ui::{Key, Screen, panel, theme, words};

pub struct Pick {
    hex: Hex,
    withdrawing: bool,
    list: Ticklist,
}

impl Pick {
    pub fn split(view: &View, hex: Hex) -> Self {
        let own: Vec<&Unit> = view.units_at(hex).filter(|unit| unit.side == view.side()).collect();
        Self { hex, withdrawing: false, list: Ticklist::new(view, &own, |_| false) }
    }

    pub fn withdrawal(view: &View, battle: &Battle) -> Self {
        let own: Vec<&Unit> = battle.engaged(view.side()).filter_map(|one| view.unit(one.unit)).collect();
        let free = |unit: &Unit| view.check(&withdraw([unit.id], battle.hex)).is_ok();
        Self { hex: battle.hex, withdrawing: true, list: Ticklist::new(view, &own, free) }
    }

    fn order(&self) -> Order {
        withdraw(self.list.ticked.iter().copied(), self.hex)
    }

    /// Why the withdrawal cannot be made.
    fn obstacle(&self, view: &View) -> Option<String> {
        match view.check(&self.order()) {
            Err(refusal) => Some(words::sentence(refusal)),
            Ok(()) => self.list.ticked.is_empty().then(|| "Tick those who are to go.".into()),
        }
    }

    pub(super) fn answer(mut self, key: Key, view: &View) -> Reply {
        match key {
            Key::Esc => return Reply::default(),
            Key::Enter if self.withdrawing && self.obstacle(view).is_some() => {}
            Key::Enter if self.withdrawing => return Deed::Give(self.order()).into(),
            Key::Enter if self.list.ticked.is_empty() => {
                return Deed::Select(self.list.chosen().map(|entry| entry.units.clone()).unwrap_or_default()).into();
            }
            Key::Enter => return Deed::Select(self.list.ticked.into_iter().collect()).into(),
            _ => self.list.steer(key),
        }
        Sheet::Pick(self).into()
    }

    pub(super) fn draw(&self, screen: &mut Screen, view: &View) {
        let mut page = Page::new(58);
        let rows = self.list.entries.iter().map(|entry| {
            let row =
                self.list.label(view, entry, 34).text(format!("{:>7}", thousands(men_of(view, entry.troops(view)))));
            let status = |unit: &Unit| match self.withdrawing {
                true => format!("  morale {}", view.fitness(unit.id).morale),
                false => format!("  {}", panel::status(unit)),
            };
            row.faint(entry.troops(view).next().filter(|_| !entry.is_formation()).map(status).unwrap_or_default())
        });
        window(rows, self.list.choice, usize::from(screen.area().height) - 9).into_iter().for_each(|row| page.row(row));
        page.gap();
        let (place, holding) =
            (words::place(view, self.hex), view.battle_at(self.hex).is_some_and(|it| it.attacker != view.side()));
        let (title, enter) = match self.withdrawing {
            true => (format!("Withdraw from the battle for {place}"), "withdraw"),
            false if self.list.ticked.is_empty() => (format!("Split the stack at {place}"), "take this one"),
            false => (format!("Split the stack at {place}"), "take those ticked"),
        };
        match self.obstacle(view) {
            _ if !self.withdrawing => page.note("To join stacks, march one on to the other."),
            Some(why) => page.row(Row::new().ink(why, theme::BAD)),
            None if holding => page.note("Those on the hex step back. If all do, the enemy takes it."),
            None => page.note("They may still move this turn, but not fight."),
        }
        screen.dialog(&title, &page);
        screen.hints(&[("↑↓", "choose"), ("Space", "tick"), ("a", "all"), ("Enter", enter), ("Esc", "back")]);
    }
}

fn withdraw(units: impl IntoIterator<Item = crate::game::UnitId>, hex: Hex) -> Order {
    CommandOrder::Withdraw { members: unit_members(units), hex }.into()
}

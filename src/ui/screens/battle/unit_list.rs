//! The sortable list of a side's units.

use ratatui::layout::Rect;

use super::BattleTransition;
use super::state::BattleState;
use crate::content::schema::Window;
use crate::game::{Unit, View};
use crate::sort::StableSort;
use crate::ui::kit::page::{Row, fit, fit_name};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::ListCursor;
use crate::ui::map::has_work;
use crate::ui::text::{panel, words};
use crate::ui::{Canvas, Key, UiContext};

const COLUMNS: [(&str, usize); 10] = [
    ("#", 4),
    ("Name", 24),
    ("Type", 5),
    ("Hex", 7),
    ("Str", 4),
    ("Exp", 4),
    ("Dug", 4),
    ("Ammo", 6),
    ("Fuel", 8),
    ("Status", 11),
];

#[derive(Default)]
pub struct UnitListScreen {
    cursor: ListCursor,
    column: ListCursor,
    reversed: bool,
}

/// The columns that the game uses.
fn columns(view: &View) -> Vec<(&'static str, usize)> {
    let has_fuel = view.scenario.arms_in_use().fuel;
    COLUMNS.into_iter().filter(|&(name, _)| has_fuel || name != "Fuel").collect()
}

impl UnitListScreen {
    fn sorted<'a>(&self, view: &'a View) -> Vec<&'a Unit> {
        let mut units: Vec<&Unit> = view.units().filter(|unit| unit.side == view.side()).collect();
        let share = |held: u16, full: u16| (u32::from(held) * 100).checked_div(full.into()).unwrap_or(u32::MAX);
        match columns(view)[self.column.0].0 {
            "Name" => units.stable_sort_by_key(|unit| unit.title()),
            "Type" => units.stable_sort_by_key(|unit| (unit.kind.class, &unit.kind.name)),
            "Hex" => units.stable_sort_by_key(|unit| unit.hex()),
            "Str" => units.stable_sort_by_key(|unit| unit.strength),
            "Exp" => units.stable_sort_by_key(|unit| unit.experience),
            "Dug" => units.stable_sort_by_key(|unit| unit.entrenchment.level),
            "Ammo" => units.stable_sort_by_key(|unit| share(unit.stocks.ammo, unit.capacity().ammo)),
            "Fuel" => units.stable_sort_by_key(|unit| share(unit.stocks.fuel, unit.capacity().fuel)),
            "Status" => units.stable_sort_by_key(|unit| (!has_work(view, unit), panel::status(unit))),
            _ => {}
        }
        if self.reversed {
            units.reverse();
        }
        units
    }

    fn headings(&self, columns: &[(&str, usize)]) -> Row {
        let mut row = Row::new().text(" ");
        for (index, &(name, width)) in columns.iter().enumerate() {
            if index == self.column.0 {
                let arrow = if self.reversed { '▼' } else { '▲' };
                row = row.bold(fit(&format!("{name}{arrow}"), width), theme::ACCENT);
            } else {
                row = row.faint(fit(name, width));
            }
        }
        row
    }
}

impl Screen<BattleState> for UnitListScreen {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, _: &UiContext) -> BattleTransition {
        match key {
            Key::Esc => return Transition::close(),
            Key::Enter => {
                let chosen = self.sorted(&state.view).get(self.cursor.0).map(|unit| unit.id);
                state.select(chosen);
                return Transition::close();
            }
            Key::Char('r') => self.reversed = !self.reversed,
            Key::Left | Key::Right => {
                self.column.cycle(key, columns(&state.view).len());
            }
            _ => self.cursor.handle_key(key, self.sorted(&state.view).len()),
        }
        Transition::stay()
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        let view = &state.view;
        let units = self.sorted(view);
        let area = canvas.titled_page("Units", &Row::new().faint(words::count(units.len(), "unit")));
        let columns = columns(view);
        canvas.row(area, &self.headings(&columns));
        let has_room_for_type = area.width >= 102;
        let rows = units
            .into_iter()
            .map(|unit| unit_row(view, unit, &columns).faint(if has_room_for_type { &unit.kind.name } else { "" }));
        self.cursor.draw(canvas, Rect { y: area.y + 1, height: area.height - 1, ..area }, rows);
        canvas.hints(&[
            ("↑↓", "choose"),
            ("←→", "sort by"),
            ("r", "reverse"),
            ("Enter", "select or deploy"),
            ("Esc", "back"),
        ]);
    }

    fn window(&self) -> Option<Window> {
        Some(Window::Units)
    }
}

fn unit_row(view: &View, unit: &Unit, columns: &[(&str, usize)]) -> Row {
    let full = unit.capacity();
    let strength = unit.strength_points();
    let status = if view.account(unit).isolated.is_some() {
        Row::new().coloured("isolated", theme::BAD)
    } else {
        Row::new().coloured(panel::status(unit), if has_work(view, unit) { theme::GOOD } else { theme::FAINT })
    };
    let cells = [
        Row::new().faint(unit.id.to_string()),
        Row::new().coloured(fit_name(unit.title(), 23), theme::side_colours(unit.side).text),
        Row::new().text(words::counter(view.rules(), &unit.kind)),
        Row::new().faint(unit.hex().map(String::from).unwrap_or_default()),
        Row::new().coloured(strength.to_string(), if strength < 6 { theme::BAD } else { theme::TEXT }),
        Row::new().text(unit.experience.to_string()),
        Row::new().text(unit.entrenchment.level.to_string()),
        panel::stock(unit.stocks.ammo, full.ammo),
        if full.fuel > 0 { panel::stock(unit.stocks.fuel, full.fuel) } else { Row::new() },
        status,
    ];
    let mut row = Row::new();
    for (cell, column) in cells.into_iter().zip(COLUMNS) {
        if columns.contains(&column) {
            row = row.then(cell.pad_to(column.1));
        }
    }
    row
}

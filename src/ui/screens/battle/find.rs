//! Finding a unit or a place by typing its name.

use super::BattleTransition;
use super::state::BattleState;
use crate::game::{UnitId, View};
use crate::grid::Hex;
use crate::sort::StableSort;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::screen::{Backdrop, Screen, Transition};
use crate::ui::kit::text_input::TextInput;
use crate::ui::kit::theme::{self, ColourRole};
use crate::ui::kit::widgets::ListCursor;
use crate::ui::text::words;
use crate::ui::{Canvas, Key, UiContext};

const MOST_SHOWN: usize = 10;

#[derive(Default)]
pub struct FindDialog {
    input: TextInput,
    cursor: ListCursor,
}

/// Something on the map that has a name.
struct Findable<'a> {
    name: &'a str,
    /// A unit's type, or a place's terrain.
    kind: &'a str,
    hex: Hex,
    colour: ColourRole,
    own_unit: Option<UnitId>,
}

/// In lower case and without accents, so that a name can be typed on any keyboard.
fn simplified(text: &str) -> String {
    let mut letters = String::new();
    for character in text.chars() {
        letters += deunicode::deunicode_char(character).unwrap_or_default();
    }
    letters.to_lowercase()
}

fn everything(view: &View) -> Vec<Findable<'_>> {
    let mut all = Vec::new();
    for unit in view.units() {
        let Some(hex) = unit.hex() else { continue };
        let kind = if unit.name.is_some() { &unit.kind.name } else { words::class(view.rules(), unit.kind.class).name };
        let own_unit = (unit.side == view.side()).then_some(unit.id);
        all.push(Findable { name: unit.title(), kind, hex, colour: theme::side_colours(unit.side).text, own_unit });
    }
    let places = view
        .places
        .iter()
        .map(|(&hex, place)| (hex, &*place.name, if place.objective { theme::ACCENT } else { theme::TEXT }));
    let labels = view.scenario.map.labels.iter().map(|(&hex, label)| (hex, label.as_str(), theme::TEXT));
    for (hex, name, colour) in places.chain(labels) {
        all.push(Findable { name, kind: &view.terrain(hex).name, hex, colour, own_unit: None });
    }
    all
}

impl FindDialog {
    /// Names that start with the text come first, then those that hold it, then types. Among equals the nearest does.
    fn matches<'a>(&self, state: &'a BattleState) -> Vec<Findable<'a>> {
        let wanted = simplified(self.input.text().trim());
        let closeness = |found: &Findable| {
            let name = simplified(found.name);
            let tests = [name.starts_with(&wanted), name.contains(&wanted), simplified(found.kind).contains(&wanted)];
            tests.iter().position(|&passes| passes)
        };
        let all = everything(&state.view).into_iter();
        let mut matches: Vec<_> = all.filter_map(|found| Some((closeness(&found)?, found))).collect();
        matches.stable_sort_by_key(|(closeness, found)| (*closeness, found.hex.distance(state.cursor())));
        matches.into_iter().take(MOST_SHOWN).map(|(_, found)| found).collect()
    }
}

impl Screen<BattleState> for FindDialog {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, _: &UiContext) -> BattleTransition {
        if TextInput::is_editing_key(key) {
            self.input.handle_key(key);
            self.cursor = ListCursor(0);
            return Transition::stay();
        }
        let matches = self.matches(state);
        match (key, matches.get(self.cursor.0)) {
            (Key::Esc, _) => {}
            (Key::Enter, Some(&Findable { own_unit: Some(unit), .. })) if state.is_my_move() => {
                state.select(Some(unit))
            }
            // The selection stays, so that the unit can be sent there.
            (Key::Enter, Some(&Findable { hex, .. })) => {
                state.map_view.cursor = hex;
                state.selection.clear_target();
            }
            _ => {
                self.cursor.handle_key(key, matches.len());
                return Transition::stay();
            }
        }
        Transition::close()
    }

    fn handle_paste(&mut self, text: &str, _: &mut BattleState) {
        self.input.paste(text);
        self.cursor = ListCursor(0);
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        let mut page = Page::new(66);
        page.row(self.input.row_after(Row::new().faint(" Name: "), page.width()));
        let matches = self.matches(state);
        let mut list = Page::new(page.width() - 1);
        for found in &matches {
            list.left_and_right(
                Row::new().coloured(found.name, found.colour),
                Row::new().faint(format!("{}{:>8}", found.kind, found.hex.to_string())),
            );
        }
        page.extend(list.rows().iter().enumerate().map(|(index, row)| row.clone().list_item(index == self.cursor.0)));
        if matches.is_empty() {
            page.note(" Nothing that you can see has that name.");
        }
        // The box keeps its height, so that the line being typed stays in place.
        while page.rows().len() <= MOST_SHOWN {
            page.row(Row::new());
        }
        canvas.dialog("Find a unit or place", &page);
        canvas.hints(&[("↑↓", "choose"), ("Enter", "go there"), ("Esc", "back")]);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Root
    }
}

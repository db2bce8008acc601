//! Lists that are filtered as the player types.

use super::prompt::{EditorPrompt, PromptDialog};
use super::properties::{self, Property};
use super::tools::{self, EditorTool};
use super::{EditorRequest, EditorState, EditorTransition};
use crate::content::edit::{EntryRef, EntryValue};
use crate::content::schema::{Class, Id, Location};
use crate::content::{Placement, Scenario, Side, UnitType};
use crate::grid::Hex;
use crate::sort::StableSort;
use crate::ui::kit::page::{Row, fit};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::text_input::TextInput;
use crate::ui::kit::theme::{self, ColourRole, Tint};
use crate::ui::kit::widgets::ListCursor;
use crate::ui::text::words;
use crate::ui::{Canvas, Key, UiContext};

#[derive(Clone)]
pub enum PickerItem {
    Terrain(Id),
    Unit(usize),
    Area(Id),
    NewArea,
    Request(EditorRequest),
}

pub struct SearchPicker {
    title: String,
    items: Vec<(Row, PickerItem)>,
    search: TextInput,
    cursor: ListCursor,
}

impl SearchPicker {
    fn new(title: impl Into<String>, items: Vec<(Row, PickerItem)>, current: Option<usize>) -> Self {
        Self { title: title.into(), items, search: TextInput::default(), cursor: ListCursor(current.unwrap_or(0)) }
    }

    /// The items that contain every word typed. Matches on whole words come first.
    fn matches(&self) -> Vec<&(Row, PickerItem)> {
        let search = self.search.text().to_lowercase();
        let rank = |(row, _): &(Row, PickerItem)| {
            let text = row.runs().iter().map(|run| run.text.to_lowercase()).collect::<Vec<_>>().join(" ");
            let partial = |word: &str| usize::from(!text.split_whitespace().any(|whole| whole == word));
            search.split_whitespace().map(|word| text.contains(word).then(|| partial(word))).sum::<Option<usize>>()
        };
        let mut found: Vec<_> = self.items.iter().filter_map(|item| Some((rank(item)?, item))).collect();
        found.stable_sort_by_key(|&(rank, _)| rank);
        found.into_iter().map(|(_, item)| item).collect()
    }

    pub fn chosen(&self) -> Option<PickerItem> {
        self.matches().get(self.cursor.0).map(|(_, pick)| pick.clone())
    }
}

impl Screen<EditorState> for SearchPicker {
    fn handle_key(&mut self, key: Key, state: &mut EditorState, _: &UiContext) -> EditorTransition {
        match key {
            Key::Esc => return Transition::close(),
            Key::Enter => {
                if let Some(item) = self.chosen() {
                    return take_item(item, state).and_close();
                }
            }
            _ if TextInput::is_editing_key(key) => {
                self.search.handle_key(key);
                self.cursor = ListCursor(0);
            }
            _ => self.cursor.handle_key(key, self.matches().len()),
        }
        Transition::stay()
    }

    fn handle_paste(&mut self, text: &str, _: &mut EditorState) {
        self.search.paste(text);
        self.cursor = ListCursor(0);
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &mut EditorState) {
        let found = self.matches();
        let area =
            canvas.titled_page(&self.title, &Row::new().faint(format!("{} of {}", found.len(), self.items.len())));
        let area = self.search.draw_search(canvas, area);
        if found.is_empty() {
            canvas.row(area, &Row::new().faint(" Nothing matches."));
        }
        self.cursor.draw(canvas, area, found.iter().map(|(row, _)| row.clone()));
        canvas.hints(&[("a-z", "search"), ("↑↓", "choose"), ("Enter", "take it"), ("Esc", "back")]);
    }
}

fn take_item(item: PickerItem, state: &mut EditorState) -> EditorTransition {
    state.tool = EditorTool::Look;
    match item {
        PickerItem::Request(request) => return Transition::request(request),
        PickerItem::NewArea => return PromptDialog::open(EditorPrompt::AreaId, String::new()),
        PickerItem::Area(id) => {
            // The cursor goes to the area, which may be out of sight.
            if let Some(scenario) = state.scenario() {
                let area = scenario.area(&Location::Area(id.clone()));
                if !area.contains(state.map_view.cursor)
                    && let Some(&middle) = area.middle_first().first()
                {
                    state.map_view.cursor = middle;
                }
            }
            state.tool = EditorTool::Area { id, down: false };
        }
        PickerItem::Terrain(terrain) => state.tool = EditorTool::Brush { terrain, down: false },
        PickerItem::Unit(index) => {
            state.chosen = Some(index);
            if let Some(hex) = state.scenario().and_then(|scenario| scenario.units[index].hex) {
                state.map_view.cursor = hex;
            }
        }
    }
    Transition::stay()
}

pub fn swatch(scenario: &Scenario, terrain: &Id) -> Row {
    let Some(terrain) = scenario.catalog.terrain_named(terrain.as_str()).map(|id| scenario.catalog.terrain(id)) else {
        return Row::new();
    };
    let legend = &(**scenario).map.legend;
    let usual = terrain.symbol.filter(|symbol| !legend.values().any(|taken| taken == symbol));
    let symbol = legend.get(&terrain.id).copied().or(usual).unwrap_or(' ');
    let river = terrain.look == crate::content::schema::Look::River;
    let background =
        if river { theme::RIVER } else { ColourRole::ground(terrain.look, 0, Tint::Plain).recoloured(terrain.colour) };
    Row::new().badge(format!(" {symbol} "), theme::WHITE, background).text(format!(" {}", terrain.name))
}

pub fn terrain(scenario: &Scenario, hex: Hex) -> SearchPicker {
    // The terrains that the map already uses come first, since an imported map may have its own swamp beside the
    // built-in one.
    let mut terrains: Vec<_> = scenario.catalog.terrains().filter(|(_, terrain)| !terrain.hidden).collect();
    terrains.stable_sort_by_key(|(_, terrain)| !(**scenario).map.legend.contains_key(&terrain.id));
    let items = terrains.iter().map(|(_, terrain)| {
        let features: Vec<String> = terrain.features.iter().map(ToString::to_string).collect();
        let row =
            swatch(scenario, &terrain.id).pad_to(28).faint(format!(" {:<24} {}", terrain.id, features.join(", ")));
        (row, PickerItem::Terrain(terrain.id.clone()))
    });
    let current = terrains.iter().position(|&(id, _)| id == scenario.map.terrain[hex]);
    SearchPicker::new("Paint which terrain?", items.collect(), current)
}

pub fn areas(scenario: &Scenario, here: Hex) -> SearchPicker {
    let area = |id: &Id| scenario.area(&Location::Area(id.clone()));
    let mut items = Vec::new();
    for id in scenario.areas.keys() {
        let size = area(id).hexes().len();
        let row = Row::new()
            .text(fit(id.as_str(), 24))
            .faint(format!(" {size:>5} {}  ", if size == 1 { "hex  " } else { "hexes" }));
        items.push((row.faint(scenario.area_name(id)), PickerItem::Area(id.clone())));
    }
    items.push((Row::new().coloured(format!("New area, starting on {here}"), theme::ACCENT), PickerItem::NewArea));
    let current = scenario.areas.keys().position(|id| area(id).contains(here));
    SearchPicker::new("Paint which area?", items, current)
}

/// When and where a unit enters the battle.
fn location(unit: &Placement) -> String {
    if let Some(event) = &unit.def.awaits {
        let hex = unit.def.hex.map(|hex| format!("{hex} ")).unwrap_or_default();
        return format!("{hex}awaits {event}");
    }
    match (unit.def.hex, unit.def.arrives) {
        (None, None) => "in reserve".into(),
        (None, Some(turn)) => format!("in reserve from turn {turn}"),
        (Some(hex), Some(turn)) => format!("{hex} arrives turn {turn}"),
        (Some(hex), None) => hex.to_string(),
    }
}

pub fn units(scenario: &Scenario) -> SearchPicker {
    let items = scenario.placements.iter().enumerate().map(|(index, unit)| {
        let row = Row::new().faint(format!("{:>4} ", index + 1)).text(fit(tools::title(unit), 21));
        let row = row.faint(format!(" {} ", fit(words::class(scenario.rules(), unit.kind.class).name, 13)));
        let row = row.coloured(fit(&scenario.side(unit.side).name, 14), theme::side_colours(unit.side).text);
        (row.text(format!(" {}", location(unit))), PickerItem::Unit(index))
    });
    SearchPicker::new("All units", items.collect(), None)
}

/// The nations at war, with their sides and names.
fn nations(scenario: &Scenario) -> impl Iterator<Item = (Side, &Id, &str)> {
    let ids = Side::BOTH.into_iter().flat_map(|side| scenario.side(side).nations.iter().map(move |id| (side, id)));
    ids.map(|(side, id)| (side, id, properties::nation_name(scenario, id)))
}

fn type_row(scenario: &Scenario, kind: &UnitType, nation: Row) -> Row {
    let class = fit(words::class(scenario.rules(), kind.class).name, 15);
    let row = Row::new().text(fit(&kind.name, 24)).faint(format!(" {class} "));
    row.then(nation).faint(format!(" {}", kind.id))
}

/// Every unit type. A type whose nation is at war is listed once. Any other is listed further down, once for each side.
fn types(scenario: &Scenario) -> Vec<(Row, &UnitType, Option<Id>)> {
    let mut found = Vec::new();
    for kind in scenario.catalog.listed_types() {
        let own = nations(scenario).find(|&(_, id, _)| kind.nation.as_ref() == Some(id));
        let leaders = nations(scenario).filter(|&(side, id, _)| own.is_none() && scenario.side(side).nations[0] == *id);
        for (side, id, name) in own.into_iter().chain(leaders) {
            let name = if own.is_some() { name.into() } else { format!("for {name}") };
            let row = type_row(scenario, kind, Row::new().coloured(fit(&name, 15), theme::side_colours(side).text));
            let is_foreign = own.is_none();
            let assigned_nation = is_foreign.then(|| id.clone());
            let sort_key = (is_foreign, side);
            found.push((sort_key, (row, &**kind, assigned_nation)));
        }
    }
    found.stable_sort_by_key(|&(order, _)| order);
    found.into_iter().map(|(_, item)| item).collect()
}

pub fn new_unit(scenario: &Scenario, hex: Hex) -> SearchPicker {
    let items = types(scenario).into_iter().map(|(row, kind, nation)| {
        let settings = [EntryValue::Type(kind.id.clone()), EntryValue::Nation(nation)];
        (row, PickerItem::Request(tools::add_unit(&settings, &kind.name, hex)))
    });
    SearchPicker::new(format!("Add which unit on {hex}?"), items.collect(), None)
}

/// The choices for a property. `None` for one whose value is typed.
pub fn options(scenario: &Scenario, entry: EntryRef, property: Property) -> Option<SearchPicker> {
    let item = |row, settings, name: &str| (row, PickerItem::Request(properties::set(entry, property, settings, name)));
    let none = |setting, name| vec![item(Row::new().faint(name), vec![setting], name)];
    let carriers = |classes: &[Class], setting: fn(Option<Id>) -> EntryValue| {
        let kinds = scenario.catalog.listed_types().filter(|kind| classes.contains(&kind.class));
        let nation =
            |kind: &UnitType| fit(kind.nation.as_ref().map_or("", |id| properties::nation_name(scenario, id)), 15);
        let row = |kind| type_row(scenario, kind, Row::new().text(nation(kind)));
        let items = kinds.map(|kind| item(row(kind), vec![setting(Some(kind.id.clone()))], &kind.name));
        none(setting(None), "none").into_iter().chain(items).collect()
    };
    let owners = nations(scenario).map(|(side, id, name)| {
        let row = Row::new().text(fit(name, 25)).coloured(&scenario.side(side).name, theme::side_colours(side).text);
        item(row, vec![EntryValue::Nation(Some(id.clone()))], name)
    });
    let items = match property {
        Property::Owner => none(EntryValue::Nation(None), "nobody").into_iter().chain(owners).collect(),
        Property::Nation => owners.collect(),
        Property::Transport => carriers(&[Class::LandTransport], EntryValue::Transport),
        Property::Aboard => carriers(&[Class::SeaTransport, Class::AirTransport], EntryValue::Embarked),
        Property::Type => (types(scenario).into_iter())
            .map(|(row, kind, nation)| {
                item(row, vec![EntryValue::Type(kind.id.clone()), EntryValue::Nation(nation)], &kind.name)
            })
            .collect(),
        _ => return None,
    };
    Some(SearchPicker::new(property.title(), items, None))
}

//! Drawing the editor.

use std::collections::BTreeMap;

use ratatui::layout::Rect;

use super::tools::{self, EditorTool};
use super::{EditorState, help, picker};
use crate::content::schema::Location;
use crate::content::{Diagnostic, Placement, Scenario, Side};
use crate::game::{Strength, UnitId, View};
use crate::grid::Hex;
use crate::sort::StableSort;
use crate::ui::Canvas;
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::theme::{self, Tint};
use crate::ui::map::{MapNote, MapOverlay};
use crate::ui::text::{panel, words};

/// The hexes that a problem's message names.
fn hexes(problem: &Diagnostic) -> impl Iterator<Item = Hex> {
    problem.message.split(' ').filter_map(|word| word.trim_matches(|c: char| c.is_ascii_punctuation()).parse().ok())
}

fn write_unit(page: &mut Page, index: usize, unit: &Placement, chosen: bool) {
    let def = &unit.def;
    let pointer = Row::new().bold(if chosen { "▸" } else { " " }, theme::ACCENT);
    let title = pointer.bold(tools::title(unit), theme::side_colours(unit.side).text);
    page.left_and_right(title, Row::new().faint(format!("#{}", index + 1)));
    let mut figures = Row::new().faint(" str ").text(def.strength.unwrap_or(Strength::FULL.points()).to_string());
    for (label, value) in [(" exp ", def.experience), (" dug ", def.entrenchment.into())] {
        if value > 0 {
            figures = figures.faint(label).text(value.to_string());
        }
    }
    page.row(figures);
    for carrier in [&unit.transport, &unit.embarked].into_iter().flatten() {
        page.row(Row::new().faint(" with ").text(&carrier.name));
    }
    if let Some(tag) = &def.tag {
        page.row(Row::new().faint(" tag ").text(tag.as_str()));
    }
    if let Some(event) = &def.awaits {
        page.row(Row::new().coloured(format!(" awaits {event}"), theme::ACCENT));
    }
    match (def.hex, def.arrives) {
        (None, None) if def.awaits.is_some() => {}
        (None, Some(turn)) => page.row(Row::new().coloured(format!(" in reserve from turn {turn}"), theme::ACCENT)),
        (None, None) => page.row(Row::new().coloured(" in reserve", theme::ACCENT)),
        (_, Some(turn)) => page.row(Row::new().coloured(format!(" arrives on turn {turn}"), theme::ACCENT)),
        _ => {}
    }
}

fn write_armies(page: &mut Page, scenario: &Scenario) {
    page.heading("Armies");
    for side in Side::BOTH {
        let units = || scenario.placements.iter().filter(move |unit| unit.side == side);
        let name = Row::new().coloured(&scenario.side(side).name, theme::side_colours(side).text);
        page.left_and_right(name, Row::new().text(units().count().to_string()));
        let is_late = |unit: &&Placement| unit.def.arrives.is_some() || unit.def.awaits.is_some();
        let later = units().filter(is_late).count();
        let reserve = units().filter(|unit| unit.def.hex.is_none() && !is_late(unit)).count();
        for (label, count) in [(" arriving later", later), (" in reserve", reserve)] {
            if count > 0 {
                page.pair(label, count.to_string());
            }
        }
    }
}

/// The turn and counter letters of each unit that arrives later, by its hex. One that awaits an event has no turn.
fn arrivals(scenario: &Scenario) -> BTreeMap<Hex, Vec<(Option<u16>, &str)>> {
    let mut arrivals = BTreeMap::<Hex, Vec<_>>::new();
    for unit in &scenario.placements {
        if let Some(hex) = unit.def.hex
            && unit.def.start().is_none()
        {
            arrivals.entry(hex).or_default().push((unit.def.arrives, words::counter(scenario.rules(), &unit.kind)));
        }
    }
    arrivals
}

/// As in "T3 INF" for one unit, "T3 x2" for several, and "T? INF" for one that awaits an event.
fn arrival_label(due: &[(Option<u16>, &str)]) -> String {
    let first_turn = due.iter().filter_map(|&(turn, _)| turn).min();
    let turn = first_turn.map_or("?".into(), |turn| turn.to_string());
    match due {
        [(_, letters)] => format!("T{turn} {letters}"),
        _ => format!("T{turn} x{}", due.len()),
    }
}

/// Draws a page on the lines just above the hints.
fn draw_footer(canvas: &mut Canvas, page: &Page) {
    let Rect { width, height, .. } = canvas.area();
    let lines = page.rows().len().min(usize::from(height) / 3) as u16;
    let area = Rect::new(0, height - 1 - lines, width, lines);
    canvas.fill(area, theme::BACKGROUND);
    canvas.page(Rect { x: 1, width: width - 2, ..area }, page.rows());
}

impl EditorState {
    pub(super) fn draw(&mut self, canvas: &mut Canvas) {
        if self.view.is_some() {
            self.draw_map(canvas);
        } else {
            let mut page = Page::new(canvas.area().width - 2);
            page.note("The map will show as soon as the file is saved without errors.");
            page.gap();
            help::write_problems(&mut page, &self.problems);
            let area = canvas.titled_page("", &Row::new());
            canvas.page(area, page.rows());
        }

        let mut footer = Page::new(canvas.area().width - 2);
        if let Some(message) = &self.message {
            footer.wrap(&message.text, message.colour, "");
        } else if self.view.is_some()
            && self.problems.has_errors()
            && let Some(first) = help::in_order(&self.problems).first()
        {
            footer.rule("The map above is the last good one");
            help::write_problem(&mut footer, first);
        }
        draw_footer(canvas, &footer);
        self.draw_top_bar(canvas);
        canvas.hints(&self.hints());
    }

    fn draw_map(&mut self, canvas: &mut Canvas) {
        let Some(view) = &self.view else { return };
        let overlay = self.overlay(&view.scenario);
        let status = self.status_line(&view.scenario);
        let mut map_view = self.map_view.clone();
        map_view.draw(canvas, view, overlay, &status, |page, _| self.write_panel(page, view));
        self.map_view = map_view;
    }

    fn overlay(&self, scenario: &Scenario) -> MapOverlay {
        let mut overlay = MapOverlay { rulers: true, ..MapOverlay::default() };
        let held = if let EditorTool::Move(unit) = self.tool { Some(unit) } else { self.chosen };
        overlay.selected.extend(held.map(|index| UnitId(index as u32 + 1)));
        if let Some(unit) = held.and_then(|index| scenario.placements.get(index)).filter(|unit| unit.def.hex.is_none())
        {
            overlay.tints.extend(scenario.side(unit.side).deployment.iter().map(|&hex| (hex, Tint::Reach)));
        }
        overlay.tints.extend(self.problems.iter().flat_map(hexes).map(|hex| (hex, Tint::Threat(2))));
        for id in scenario.areas.keys() {
            let area = scenario.area(&Location::Area(id.clone()));
            match &self.tool {
                EditorTool::Area { id: painted, .. } if painted == id => {
                    overlay.tints.extend(area.hexes().iter().map(|&hex| (hex, Tint::Reach)));
                    overlay.outlined.extend(area.hexes());
                }
                EditorTool::Look => overlay.outlined.extend(area.hexes()),
                _ => {}
            }
        }
        if let EditorTool::Route(_, start) = self.tool {
            overlay.tints.extend(start.line_to(self.map_view.cursor).into_iter().map(|hex| (hex, Tint::Path)));
        }
        let arrivals = arrivals(scenario).into_iter();
        overlay.notes = arrivals.map(|(hex, due)| MapNote::new(hex, arrival_label(&due))).collect();
        overlay.explain_tint(Tint::Threat(2), "has a problem");
        overlay
    }

    /// What the current tool will do, or else the first diagnostic.
    fn status_line(&self, scenario: &Scenario) -> Row {
        let here = self.map_view.cursor;
        match &self.tool {
            EditorTool::Brush { terrain, down } => {
                let row = Row::new().faint("Brush ").then(picker::swatch(scenario, terrain));
                row.coloured(if *down { "  painting as you move" } else { "" }, theme::ACCENT)
            }
            EditorTool::Area { id, down } => {
                let row = Row::new().faint("Area ").text(id.as_str());
                row.coloured(if *down { "  adding as you move" } else { "" }, theme::ACCENT)
            }
            EditorTool::Route(kind, start) if *start == here => {
                Row::new().text(format!("A {kind} from {start}: move to its other end."))
            }
            EditorTool::Route(kind, start) => Row::new().text(format!("A {kind} from {start} to {here}")),
            EditorTool::Move(unit) => {
                Row::new().text(format!("Move {} where?", tools::title(&scenario.placements[*unit])))
            }
            EditorTool::Copy(_, name) => Row::new().text(format!("Put another {name} where?")),
            EditorTool::Look => self.problems.iter().next().map_or(Row::new(), |problem| {
                let file = std::path::Path::new(&problem.file).file_name().unwrap_or_default().to_string_lossy();
                let line = problem.line().map(|line| format!(":{line}")).unwrap_or_default();
                Row::new().coloured(format!("{file}{line} "), help::severity_colour(problem)).faint(&problem.message)
            }),
        }
    }

    fn write_panel(&self, page: &mut Page, view: &View) {
        let scenario = &*view.scenario;
        let here = self.map_view.cursor;
        panel::write_terrain(page, view, here);
        for id in scenario.areas.keys() {
            if scenario.area(&Location::Area(id.clone())).contains(here) {
                page.row(Row::new().faint("in area ").text(id.as_str()));
            }
        }
        let current = self.unit(scenario);
        let current_unit = current.map(|index| (index, &scenario.placements[index]));
        let reserve = current_unit.filter(|(_, unit)| unit.def.hex.is_none());
        // A tall stack is listed from the current unit on, so that it is always in sight.
        let mut units: Vec<_> = reserve.into_iter().chain(self.units_here(scenario)).collect();
        if units.len() > 3 {
            units.stable_sort_by_key(|&(index, _)| Some(index) < current);
        }
        for (index, placement) in units {
            write_unit(page, index, placement, Some(index) == current);
        }
        for problem in self.problems.iter().filter(|problem| hexes(problem).any(|hex| hex == here)) {
            page.gap();
            page.wrap(&problem.message, help::severity_colour(problem), "");
        }
        write_armies(page, scenario);
        page.heading("Map");
        page.pair("size", format!("{}x{}", view.size().width, view.size().height));
        page.pair("places", scenario.places.len().to_string());
        page.pair("objectives", view.objectives().count().to_string());
    }

    fn draw_top_bar(&self, canvas: &mut Canvas) {
        let status = &self.file_status;
        let flags = [
            (status.built_in, "built in", theme::FAINT),
            (status.unsaved, "unsaved", theme::ACCENT),
            (status.changed_on_disk, "changed on disk", theme::BAD),
            (status.missing, "gone from disk", theme::BAD),
        ];
        let mut right = Row::new();
        for (is_set, flag, colour) in flags {
            if is_set {
                right = right.coloured(format!("  {flag}"), colour);
            }
        }
        right = right.then(self.diagnostic_counts());

        let room = usize::from(canvas.area().width).saturating_sub(right.width() + 3);
        let mut left = Row::new().bold(fit(&status.file, room).trim_end(), theme::ACCENT);
        let room_for_name = room.saturating_sub(left.width());
        if room_for_name > 4 {
            let name = self.view.as_ref().map_or(String::new(), |view| format!("  {}", view.scenario.name));
            left = left.text(fit(&name, room_for_name));
        }
        canvas.bar(0, &left, &right);
    }

    fn hints(&self) -> Vec<(&'static str, &'static str)> {
        let mut hints = self.tool_hints();
        if self.file_status.unsaved {
            hints.push(("s", "save"));
        }
        let problems = (!self.problems.is_empty()).then_some(("e", "problems"));
        let undo = self.file_status.can_undo.then_some(("u", "undo"));
        let can_edit = self.tool == EditorTool::Look && !self.problems.has_errors();
        if can_edit && let Some(scenario) = self.scenario() {
            let has_unit = self.unit(&scenario).is_some();
            if has_unit {
                hints.extend([("Enter", "edit"), ("m", "move"), ("x", "remove")]);
                if self.units_here(&scenario).count() > 1 {
                    hints.push(("Tab", "next"));
                }
            }
            hints.extend([("t", "paint"), ("r", "road"), ("p", "place"), ("a", "add")]);
            hints.extend(problems);
            hints.extend(undo);
            hints.extend([("q", "quit"), ("l", "units")]);
            if has_unit {
                hints.push(("c", "copy"));
            }
            hints.extend([("A", "areas"), ("w", "railway"), ("n", "label"), ("W", "size")]);
        } else {
            hints.extend(undo);
            hints.extend(problems);
            hints.push(("q", "quit"));
        }
        if self.view.is_some() {
            hints.push(("z", "zoom"));
        }
        hints.push(("?", "help"));
        hints
    }

    fn tool_hints(&self) -> Vec<(&'static str, &'static str)> {
        match &self.tool {
            EditorTool::Look => Vec::new(),
            EditorTool::Brush { down, .. } => {
                let space = if *down { "lift brush" } else { "drag" };
                vec![("Enter", "paint"), ("Space", space), ("f", "fill"), ("t", "terrain"), ("Esc", "done")]
            }
            EditorTool::Area { down, .. } => {
                let space = if *down { "lift brush" } else { "drag" };
                vec![
                    ("Enter", "add"),
                    ("x", "take out"),
                    ("Space", space),
                    ("f", "fill"),
                    ("A", "areas"),
                    ("Esc", "done"),
                ]
            }
            EditorTool::Route(_, start) if *start == self.map_view.cursor => {
                vec![("←↑↓→", "draw"), ("x", "erase here"), ("Esc", "done")]
            }
            EditorTool::Route(..) => vec![("Enter", "lay"), ("x", "erase"), ("Space", "start here"), ("Esc", "done")],
            EditorTool::Move(_) => vec![("Enter", "put it here"), ("Esc", "leave it")],
            EditorTool::Copy(..) => vec![("Enter", "put one here"), ("Esc", "done")],
        }
    }
}

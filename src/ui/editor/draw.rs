//! Drawing the editor.

use std::collections::BTreeMap;

use ratatui::layout::Rect;

use super::tools::{self, Tool};
use super::{Editor, help, picker};
use crate::content::{Placement, Problem, Scenario, Side};
use crate::game::{Toe, UnitId, View};
use crate::grid::Hex;
use crate::ui::map::Overlay;
use crate::ui::page::{Page, Row, fit};
use crate::ui::theme::{self, Wash};
use crate::ui::{Screen, panel, words};

/// The hexes that a problem's message names.
fn hexes(problem: &Problem) -> impl Iterator<Item = Hex> {
    problem.message.split(' ').filter_map(|word| word.trim_matches(|c: char| c.is_ascii_punctuation()).parse().ok())
}

fn unit(page: &mut Page, index: usize, unit: &Placement, chosen: bool) {
    let (def, pointer) = (&unit.def, Row::new().bold(if chosen { "▸" } else { " " }, theme::ACCENT));
    let title = pointer.bold(tools::title(unit), theme::livery(unit.side).text);
    page.ends(title, Row::new().faint(format!("#{}", index + 1)));
    let mut figures = Row::new().faint(" str ").text(def.strength.unwrap_or(Toe::FULL.points()).to_string());
    for (label, value) in [(" exp ", def.experience), (" dug ", def.entrenchment.into())] {
        if value > 0 {
            figures = figures.faint(label).text(value.to_string());
        }
    }
    page.row(figures);
    for carrier in [&unit.transport, &unit.embarked].into_iter().flatten() {
        page.row(Row::new().faint(" with ").text(&carrier.name));
    }
    match (def.hex, def.arrives) {
        (None, Some(turn)) => page.row(Row::new().ink(format!(" in reserve from turn {turn}"), theme::ACCENT)),
        (None, None) => page.row(Row::new().ink(" in reserve", theme::ACCENT)),
        (_, Some(turn)) => page.row(Row::new().ink(format!(" arrives on turn {turn}"), theme::ACCENT)),
        _ => {}
    }
}

fn armies(page: &mut Page, scenario: &Scenario) {
    page.heading("Armies");
    for side in Side::BOTH {
        let units = || scenario.placements.iter().filter(move |unit| unit.side == side);
        let name = Row::new().ink(&scenario.side(side).name, theme::livery(side).text);
        page.ends(name, Row::new().text(units().count().to_string()));
        let later = units().filter(|unit| unit.def.arrives.is_some()).count();
        let reserve = units().filter(|unit| unit.def.hex.is_none() && unit.def.arrives.is_none()).count();
        for (label, count) in [(" arriving later", later), (" in reserve", reserve)] {
            if count > 0 {
                page.pair(label, count.to_string());
            }
        }
    }
}

/// A page on the lines just above the hints.
fn footer(screen: &mut Screen, page: &Page) {
    let Rect { width, height, .. } = screen.area();
    let lines = page.rows().len().min(usize::from(height) / 3) as u16;
    let area = Rect::new(0, height - 1 - lines, width, lines);
    screen.fill(area, theme::PAPER);
    screen.page(Rect { x: 1, width: width - 2, ..area }, page.rows());
}

impl Editor {
    pub fn draw(&mut self, screen: &mut Screen) {
        let mut foot = Page::new(screen.area().width - 2);
        if let Some(view) = self.view.take() {
            self.draw_map(screen, &view);
            self.view = Some(view);
            if let Some(first) = help::in_order(&self.problems).first().filter(|_| self.problems.has_errors()) {
                foot.rule("The map above is the last good one");
                help::problem(&mut foot, first);
            }
        } else {
            let mut page = Page::new(foot.width());
            page.note("The map will show as soon as the file is saved without errors.");
            page.gap();
            help::problems(&mut page, &self.problems);
            let area = screen.sheet("", &Row::new());
            screen.page(area, page.rows());
        }
        if let Some((news, is_bad)) = &self.message {
            foot = Page::new(foot.width());
            foot.wrap(news, if *is_bad { theme::BAD } else { theme::TEXT }, "");
        }
        footer(screen, &foot);
        self.top_bar(screen);
        screen.hints(&self.hints());
        let (scenario, lowest) = (self.scenario(), self.popups.iter().rposition(|popup| popup.fills_screen()));
        for popup in &mut self.popups[lowest.unwrap_or(0)..] {
            popup.draw(screen, scenario.as_deref(), &self.problems);
        }
    }

    fn draw_map(&mut self, screen: &mut Screen, view: &View) {
        let (overlay, advice) = (self.overlay(&view.scenario), self.advice(&view.scenario));
        let mut board = self.board.clone();
        board.draw(screen, view, &overlay, &advice, |page, _| self.panel(page, view));
        self.board = board;
    }

    fn overlay(&self, scenario: &Scenario) -> Overlay {
        let mut overlay = Overlay { rulers: true, ..Overlay::default() };
        let in_hand = if let Tool::Move(unit) = self.tool { Some(unit) } else { self.chosen };
        overlay.selected = in_hand.map(|index| UnitId(index as u32 + 1));
        if let Some(unit) =
            in_hand.and_then(|index| scenario.placements.get(index)).filter(|unit| unit.def.hex.is_none())
        {
            overlay.washes.extend(scenario.side(unit.side).deployment.iter().map(|&hex| (hex, Wash::Reach)));
        }
        overlay.washes.extend(self.problems.iter().flat_map(hexes).map(|hex| (hex, Wash::Threat(2))));
        if let Tool::Road(start) = self.tool {
            overlay.washes.extend(start.line_to(self.board.cursor).into_iter().map(|hex| (hex, Wash::Path)));
        }
        let mut arrivals = BTreeMap::<Hex, Vec<_>>::new();
        for unit in &scenario.placements {
            if let (Some(hex), Some(turn)) = (unit.def.hex, unit.def.arrives) {
                arrivals.entry(hex).or_default().push((turn, words::class(unit.kind.class).1));
            }
        }
        let note = |(hex, due): (Hex, Vec<(u16, &str)>)| match due[..] {
            [(turn, class)] => (hex, format!("T{turn} {class}")),
            _ => (hex, format!("T{} x{}", due.iter().map(|(turn, _)| turn).min().unwrap_or(&0), due.len())),
        };
        overlay.flashes = arrivals.into_iter().map(note).collect();
        overlay
    }

    /// What the tool in hand will do, or else a warning.
    fn advice(&self, scenario: &Scenario) -> Row {
        let here = self.board.cursor;
        match &self.tool {
            Tool::Brush { terrain, down } => {
                let row = Row::new().faint("Brush ").then(picker::swatch(scenario, terrain));
                row.ink(if *down { "  painting as you move" } else { "" }, theme::ACCENT)
            }
            Tool::Road(start) if *start == here => {
                Row::new().text(format!("Road from {start}: move to its other end."))
            }
            Tool::Road(start) => Row::new().text(format!("Road from {start} to {here}")),
            Tool::Move(unit) => Row::new().text(format!("Move {} where?", tools::title(&scenario.placements[*unit]))),
            Tool::Copy(_, name) => Row::new().text(format!("Put another {name} where?")),
            Tool::Look => self.problems.iter().next().map_or(Row::new(), |problem| {
                let file = std::path::Path::new(&problem.file).file_name().unwrap_or_default().to_string_lossy();
                let line = problem.line().map(|line| format!(":{line}")).unwrap_or_default();
                Row::new().ink(format!("{file}{line} "), help::ink(problem)).faint(&problem.message)
            }),
        }
    }

    fn panel(&self, page: &mut Page, view: &View) {
        let (scenario, here) = (&*view.scenario, self.board.cursor);
        panel::ground(page, view, here);
        let current = self.unit(scenario);
        let reserve = current.map(|index| (index, &scenario.placements[index])).filter(|(_, it)| it.def.hex.is_none());
        // A tall stack is listed from the unit in hand, so that it is always in sight.
        let mut units: Vec<_> = reserve.into_iter().chain(self.units_here(scenario)).collect();
        if units.len() > 3 {
            units.sort_by_key(|&(index, _)| Some(index) < current);
        }
        units.into_iter().for_each(|(index, placement)| unit(page, index, placement, Some(index) == current));
        for problem in self.problems.iter().filter(|problem| hexes(problem).any(|hex| hex == here)) {
            page.gap();
            page.wrap(&problem.message, help::ink(problem), "");
        }
        armies(page, scenario);
        page.heading("Map");
        page.pair("size", format!("{}x{}", view.size().width, view.size().height));
        page.pair("places", scenario.places.len().to_string());
        page.pair("objectives", view.objectives().count().to_string());
    }

    fn top_bar(&self, screen: &mut Screen) {
        let standing = &self.standing;
        let flags = [
            (standing.built_in, "built in", theme::FAINT),
            (standing.unsaved, "unsaved", theme::ACCENT),
            (standing.changed_on_disk, "changed on disk", theme::BAD),
            (standing.missing, "gone from disk", theme::BAD),
        ];
        let raised = flags.into_iter().filter(|&(raised, ..)| raised);
        let right = raised.fold(Row::new(), |row, (_, flag, ink)| row.ink(format!("  {flag}"), ink)).then(self.tally());
        let room = usize::from(screen.area().width).saturating_sub(right.width() + 3);
        let left = Row::new().bold(fit(&standing.file, room).trim_end(), theme::ACCENT);
        let name = self.view.as_ref().map_or(String::new(), |view| format!("  {}", view.scenario.name));
        let name = Some(room.saturating_sub(left.width())).filter(|&room| room > 4).map(|room| fit(&name, room));
        screen.bar(0, &left.text(name.unwrap_or_default()), &right);
    }

    fn hints(&self) -> Vec<(&'static str, &'static str)> {
        let scenario = self.scenario().filter(|_| !self.problems.has_errors());
        let mut hints = match &self.tool {
            Tool::Look => Vec::new(),
            Tool::Brush { down, .. } => {
                let space = if *down { "lift brush" } else { "drag" };
                vec![("Enter", "paint"), ("Space", space), ("f", "fill"), ("t", "terrain"), ("Esc", "done")]
            }
            Tool::Road(start) if *start == self.board.cursor => {
                vec![("←↑↓→", "draw"), ("x", "erase here"), ("Esc", "done")]
            }
            Tool::Road(_) => vec![("Enter", "lay"), ("x", "erase"), ("Space", "start here"), ("Esc", "done")],
            Tool::Move(_) => vec![("Enter", "put it here"), ("Esc", "leave it")],
            Tool::Copy(..) => vec![("Enter", "put one here"), ("Esc", "done")],
        };
        hints.extend(self.standing.unsaved.then_some(("s", "save")));
        let problems = (!self.problems.is_empty()).then_some(("e", "problems"));
        let undo = self.standing.can_undo.then_some(("u", "undo"));
        match scenario.filter(|_| self.tool == Tool::Look) {
            Some(scenario) => {
                if self.unit(&scenario).is_some() {
                    hints.extend([("Enter", "edit"), ("m", "move"), ("x", "remove")]);
                    hints.extend(self.units_here(&scenario).nth(1).map(|_| ("Tab", "next")));
                }
                hints.extend([("t", "paint"), ("r", "road"), ("p", "place"), ("a", "add")]);
                hints.extend(problems.into_iter().chain(undo).chain([("q", "quit"), ("l", "units")]));
                hints.extend(self.unit(&scenario).map(|_| ("c", "copy")));
            }
            None => hints.extend(undo.into_iter().chain(problems).chain([("q", "quit")])),
        }
        hints.extend(self.view.as_ref().map(|_| ("z", "zoom")));
        hints.push(("?", "help"));
        hints
    }
}

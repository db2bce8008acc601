//! Draws what stands on the terrain: counters, flags, names and short notes.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::camera::MapViewport;
use super::{MapScene, symbols};
use crate::content::schema::{Layer, Look};
use crate::game::rules::logistics;
use crate::game::{Phase, Place, StandingOrder, Unit, View};
use crate::grid::Hex;
use crate::ui::Canvas;
use crate::ui::kit::page::TextRun;
use crate::ui::kit::theme::{self, ColourRole};
use crate::ui::text::command::stack;
use crate::ui::text::{panel, words};

struct CounterPainter<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    viewport: &'a MapViewport,
    scene: MapScene<'a>,
    /// Cells that a name must not run over.
    taken: Vec<bool>,
}

pub(super) fn draw(canvas: &mut Canvas, viewport: &MapViewport, scene: MapScene) {
    let mut painter = CounterPainter { canvas, viewport, scene, taken: vec![false; viewport.area.area() as usize] };
    painter.draw_remembered_enemies();
    for hex in viewport.hexes() {
        painter.draw_stack(hex);
        if let Some(place) = scene.view.places.get(&hex) {
            painter.draw_flag(hex, place);
        }
    }
    for hex in scene.view.board.bridges_down() {
        if scene.view.units_at(hex).next().is_none() {
            let (x, y) = viewport.position(hex);
            painter.put(
                x + (viewport.pitch.0 - 2) / 2,
                y + i32::from(viewport.is_close),
                BRIDGE_DOWN,
                theme::BLACK,
                Some(theme::BAD),
            );
        }
    }
    for (hex, sign) in stack::battle_marks(scene.view) {
        let (x, y) = viewport.position(hex);
        painter.put(x, y + i32::from(viewport.is_close), sign, theme::BLACK, Some(theme::ACCENT));
    }
    painter.keep_clear(scene.cursor);
    painter.keep_clear(scene.overlay.pointer);
    painter.draw_place_names();
    painter.draw_labels();
    painter.draw_flashes();
    if scene.overlay.rulers {
        painter.draw_rulers();
    }
}

/// Whether a unit of the moving side has nothing left to do this turn, or has been told to rest.
fn is_done(view: &View, unit: &Unit) -> bool {
    let is_movers = view.phase != Phase::Deployment && unit.side == view.active && view.knows(unit.side);
    is_movers && !super::has_work(view, unit)
}

fn is_low_on_supply(view: &View, unit: &Unit) -> bool {
    let full = unit.capacity();
    view.knows(unit.side) && (panel::is_low(unit.stocks.fuel, full.fuel) || panel::is_low(unit.stocks.ammo, full.ammo))
}

/// The two ends of a bridge that is down.
const BRIDGE_DOWN: &str = "][";

/// The sign on a counter for a unit that is hungry, isolated or low on supply.
fn supply_warning(view: &View, unit: &Unit) -> Option<char> {
    if logistics::is_hungry(view, unit) {
        return Some('H');
    }
    if view.account(unit).isolated.is_some() {
        return Some('#');
    }
    is_low_on_supply(view, unit).then_some('!')
}

impl CounterPainter<'_, '_> {
    fn draw_remembered_enemies(&mut self) {
        let view = self.scene.view;
        let colour = theme::side_colours(view.side().enemy()).text;
        for sighting in view.remembered_enemies() {
            let contact = &sighting.contact;
            let Some(kind) = view.scenario.catalog.unit_type(contact.kind.as_str()) else { continue };
            let (x, y) = self.viewport.position(contact.hex);
            let text = format!("{}?", words::counter(view.rules(), kind).code.to_lowercase());
            self.put(x + self.viewport.pitch.0 / 2 - 2, y + i32::from(self.viewport.is_close), &text, colour, None);
        }
    }

    /// Objectives are named first, so that they get the best positions.
    fn draw_place_names(&mut self) {
        let view = self.scene.view;
        // With few colours, a name on a background of its own would look like a counter.
        let background = if self.canvas.appearance().has_shades() { theme::BAR } else { theme::BACKGROUND };
        for (is_objective, colour) in [(true, theme::ACCENT), (false, theme::TEXT)] {
            for hex in self.viewport.hexes() {
                let Some(place) = view.places.get(&hex) else { continue };
                if place.objective == is_objective && *place.name != view.terrain(hex).name {
                    self.draw_name(hex, &place.name, colour, Some(background));
                }
            }
        }
    }

    fn draw_labels(&mut self) {
        let MapScene { view, overlay, .. } = self.scene;
        for hex in self.viewport.hexes() {
            let Some(label) = view.scenario.map.labels.get(&hex) else { continue };
            // Pale letters cannot be read on a highlighted hex, and the side panel gives the name anyway.
            if hex.within(1).any(|near| overlay.tints.contains_key(&near)) {
                continue;
            }
            let is_water = matches!(view.terrain(hex).look, Look::River | Look::Sea | Look::Shallows);
            let colour = if is_water { theme::WATER_LABEL } else { theme::ROAD };
            self.draw_name(hex, label, colour, None);
        }
    }

    fn draw_flashes(&mut self) {
        for (hex, text) in &self.scene.overlay.flashes {
            // Padded to cover the whole counter, since -1 over the middle of ^F10 would read as -10.
            let text = format!("{text:^4}");
            let (x, y) = self.viewport.position(*hex);
            let x = x + (self.viewport.pitch.0 - text.width() as i32) / 2;
            self.put(x, y + 3 * i32::from(self.viewport.is_close), &text, theme::BLACK, Some(theme::WHITE));
        }
    }

    fn reserve(&mut self, x: i32, y: i32) {
        if let Some(index) = self.viewport.index(x, y) {
            self.taken[index] = true;
        }
    }

    fn put(&mut self, x: i32, y: i32, text: &str, foreground: ColourRole, background: Option<ColourRole>) {
        let run = TextRun { text: text.into(), colour: foreground, background, bold: background.is_some() };
        self.write(x, y, &run);
    }

    fn write(&mut self, x: i32, y: i32, run: &TextRun) {
        let area = self.viewport.area;
        if (0..area.height.into()).contains(&y) {
            let line = Rect { y: area.y + y as u16, height: 1, ..area };
            let end = self.canvas.run(line, i32::from(area.x) + x, run) - i32::from(area.x);
            for x in x..end {
                self.reserve(x, y);
            }
        }
    }

    /// Keeps names off a hex. At normal zoom a name would hide half of the cursor.
    fn keep_clear(&mut self, hex: Option<Hex>) {
        let Some(hex) = hex else { return };
        if self.viewport.is_close {
            return;
        }
        let (x, y) = self.viewport.position(hex);
        for row in 0..2 {
            for col in -1..self.viewport.pitch.0 {
                self.reserve(x + col, y + row);
            }
        }
    }

    /// The unit to show for a layer's stack, and the size of the stack.
    fn top_unit<'v>(&self, view: &'v View, hex: Hex, layer: Layer) -> Option<(&'v Unit, usize)> {
        let selected = view.stack(hex, layer).find(|unit| Some(unit.id) == self.scene.overlay.selected);
        let busy = view.stack(hex, layer).min_by_key(|unit| is_done(view, unit));
        Some((selected.or(busy)?, view.stack(hex, layer).count()))
    }

    fn draw_counter(&mut self, x: i32, y: i32, unit: &Unit, lines: &[String]) {
        let colours = symbols::colours(self.scene.view, unit.side, unit.nation);
        let done = is_done(self.scene.view, unit);
        let (foreground, background) = match unit.layer() {
            _ if self.scene.overlay.selected == Some(unit.id) => (colours.counter, theme::WHITE),
            _ if done => (theme::TEXT, colours.spent),
            Layer::Air => (theme::BLACK, colours.aircraft),
            Layer::Surface => (theme::WHITE, colours.counter),
        };
        let look = self.canvas.appearance();
        let view = self.scene.view;
        let background = symbols::background(look, view, Some(unit.side), background);
        let stripe = match self.scene.overlay.selected {
            Some(selected) if selected == unit.id && look.is_colourless() => Some("▸"),
            _ => (look.is_outlined() && unit.side != view.side()).then_some(symbols::ENEMY),
        };
        for ((line, y), background) in lines.iter().zip(y..).zip([background, background.shaded()]) {
            if let Some(stripe) = stripe {
                self.put(x - 1, y, stripe, foreground, Some(background));
            }
            // Lower case also marks a unit as done, for players who cannot tell the colours apart.
            let text = if done { line.to_lowercase() } else { line.clone() };
            self.write(x, y, &TextRun { text, colour: foreground, background: Some(background), bold: !done });
        }
    }

    fn draw_stack(&mut self, hex: Hex) {
        let view = self.scene.view;
        let (x, y) = self.viewport.position(hex);
        let is_close = self.viewport.is_close;
        let air = self.top_unit(view, hex, Layer::Air);
        if let Some((unit, count)) = self.top_unit(view, hex, Layer::Surface) {
            // At normal zoom an aircraft takes one of the hex's two rows, which leaves no room for a stack's counter.
            if (is_close || air.is_none())
                && let Some(troops) = stack::troops(view, hex)
            {
                let lines = stack::counter(view, &troops, is_close, |unit: &Unit| supply_warning(view, unit));
                self.draw_counter(x + 1, y + i32::from(is_close), unit, &lines);
            } else {
                self.draw_surface_unit(hex, unit, count, air.is_some());
            }
        }
        if let Some((unit, count)) = air {
            self.draw_aircraft(hex, unit, count);
        }
    }

    /// The character after the class on a counter. `count` is the size of the stack.
    fn status_sign(&self, unit: &Unit, count: usize) -> char {
        if count > 1 {
            return char::from_digit(count.min(9) as u32, 10).unwrap_or('+');
        }
        if unit.embarked.is_some() {
            return '~';
        }
        if unit.mounted {
            return '=';
        }
        let view = self.scene.view;
        match unit.standing_order {
            Some(StandingOrder::Sleep) => 'z',
            Some(StandingOrder::GoTo(_)) => '>',
            // An icon has no lower case to show that the unit is done.
            None if self.canvas.appearance().icons && is_done(view, unit) => '·',
            None if view.mission_of(unit).is_some() => '>',
            None => ' ',
        }
    }

    fn draw_surface_unit(&mut self, hex: Hex, unit: &Unit, count: usize, is_under_aircraft: bool) {
        let view = self.scene.view;
        let (x, y) = self.viewport.position(hex);
        let (code, short) = symbols::unit_type(self.canvas.appearance(), view.rules(), &unit.kind);
        let strength = unit.strength_points();
        let status = self.status_sign(unit, count);
        let supply = supply_warning(view, unit).unwrap_or(' ');
        if self.viewport.is_close {
            let stars = match unit.stars(view.rules()) {
                stars @ 0..=2 => "*".repeat(stars.into()),
                stars => format!("{}*", stars.min(9)),
            };
            let entrenchment = match unit.entrenchment.level {
                0 => String::new(),
                level => format!("e{}", level.min(9)),
            };
            let lines = [format!("{code:<3}{status}{stars:>2}"), format!("{strength:>2}{supply} {entrenchment:>2}")];
            self.draw_counter(x + 1, y + 1, unit, &lines);
        } else if is_under_aircraft {
            self.draw_counter(x + 1, y + 1, unit, &[format!("{short:<2}{strength:>2}")]);
        } else {
            self.draw_counter(x + 1, y, unit, &[format!("{code:<3}{status}"), format!("{strength:>3}{supply}")]);
        }
    }

    fn draw_aircraft(&mut self, hex: Hex, unit: &Unit, count: usize) {
        let view = self.scene.view;
        let appearance = self.canvas.appearance();
        let (x, y) = self.viewport.position(hex);
        let (code, short) = symbols::unit_type(appearance, view.rules(), unit.stats());
        let sign = if is_low_on_supply(view, unit) {
            '!'
        } else if count > 1 {
            '+'
        } else if appearance.icons && is_done(view, unit) {
            '·'
        } else {
            '^'
        };
        let code = if self.viewport.is_close { format!("{code:<3}") } else { short.into() };
        self.draw_counter(x + 1, y, unit, &[format!("{sign}{code}{:>2}", unit.strength_points())]);
    }

    /// Shows a place's owner, at the left of the hex where no counter covers it.
    fn draw_flag(&mut self, hex: Hex, place: &Place) {
        // A counter of the owner's colour already says whose an ordinary place is.
        if !place.objective && self.scene.view.stack(hex, Layer::Surface).any(|unit| Some(unit.side) == place.side()) {
            return;
        }
        let (x, y) = self.viewport.position(hex);
        let (glyph, foreground, colour) = symbols::flag(self.canvas.appearance(), self.scene.view, place);
        self.put(x, y + self.viewport.pitch.1 / 2, glyph, foreground, Some(colour));
    }

    /// Writes a name beside its hex, if there is a position where it overlaps nothing.
    fn draw_name(&mut self, hex: Hex, name: &str, foreground: ColourRole, background: Option<ColourRole>) {
        let (x, y) = self.viewport.position(hex);
        let (across, down) = self.viewport.pitch;
        let width = name.width() as i32;
        let centred = x + (across - width + 1) / 2;
        let mut spots = vec![(centred, y + down - 1)];
        if !self.viewport.is_close {
            spots.extend([(x + 1, y + 1), (centred, y + 2), (centred, y - 1)]);
        }
        spots.extend([(x + 1, y + down - 1), (x + across - 1 - width, y + down - 1), (centred, y)]);
        let free = |x, y| self.viewport.index(x, y).is_some_and(|index| !self.taken[index]);
        // A name can touch a counter only if it has a background of its own. Otherwise it needs a margin.
        let fits = |x: i32, y: i32, margin: i32| (x - margin..x + width + margin).all(|x| free(x, y));
        let clear = |margin: i32| spots.iter().copied().find(|&(x, y)| fits(x, y, margin));
        let touching = if background.is_some() { clear(0) } else { None };
        if let Some((x, y)) = touching.or_else(|| clear(1)) {
            self.put(x, y, name, foreground, background);
            self.reserve(x - 1, y);
            self.reserve(x + width, y);
        }
    }

    fn draw_rulers(&mut self) {
        let (corner, _) = self.viewport.window();
        for hex in self.viewport.hexes() {
            if hex.row == corner.row.max(0) {
                let x = self.viewport.position(hex).0 + self.viewport.pitch.0 / 2 - 1;
                self.put(x, 0, &format!("{:>2}", hex.col), theme::TEXT, Some(theme::BAR));
            }
            if hex.col == corner.col.max(0) {
                let y = self.viewport.position(Hex::new(0, hex.row)).1 + self.viewport.pitch.1 / 2;
                self.put(0, y, &format!("{:>2}", hex.row), theme::TEXT, Some(theme::BAR));
            }
        }
    }
}

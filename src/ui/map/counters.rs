//! What stands on the ground: counters, flags, names and notes.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::camera::MapViewport;
use super::{MapScene, symbols};
use crate::content::schema::{Layer, Look};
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
    let view = scene.view;
    for sighting in view.remembered_enemies() {
        let contact = &sighting.contact;
        if let Some(kind) = view.scenario.catalog.unit_type(contact.kind.as_str()) {
            let (x, y) = viewport.position(contact.hex);
            let text = format!("{}?", words::class(kind.class).1.to_lowercase());
            painter.put(
                x + viewport.pitch.0 / 2 - 2,
                y + i32::from(viewport.is_close),
                &text,
                theme::side_colours(view.side().enemy()).text,
                None,
            );
        }
    }
    for hex in viewport.hexes() {
        painter.draw_stack(hex);
        view.places.get(&hex).into_iter().for_each(|place| painter.draw_flag(hex, place));
    }
    for (hex, sign) in stack::battle_marks(view) {
        let (x, y) = viewport.position(hex);
        painter.put(x, y + i32::from(viewport.is_close), sign, theme::BLACK, Some(theme::ACCENT));
    }
    painter.keep_clear(scene.cursor);
    painter.keep_clear(scene.overlay.pointer);
    // With few colours to go round, a name on paper of its own would pass for a counter.
    let plate = if painter.canvas.appearance().has_shades() { theme::BAR } else { theme::BACKGROUND };
    for objectives in [true, false] {
        for (hex, place) in viewport.hexes().filter_map(|hex| Some((hex, view.places.get(&hex)?))) {
            if place.objective == objectives && *place.name != view.terrain(hex).name {
                painter.draw_name(hex, &place.name, if objectives { theme::ACCENT } else { theme::TEXT }, Some(plate));
            }
        }
    }
    for (hex, label) in viewport.hexes().filter_map(|hex| Some((hex, view.scenario.map.labels.get(&hex)?))) {
        let watery = matches!(view.terrain(hex).look, Look::River | Look::Sea | Look::Shallows);
        let foreground = if watery { theme::side_colours(crate::game::Side::First).aircraft } else { theme::ROAD };
        // Pale letters cannot be read on a lit hex, and the panel gives the name there.
        if !hex.within(1).any(|near| scene.overlay.tints.contains_key(&near)) {
            painter.draw_name(hex, label, foreground, None);
        }
    }
    for (hex, text) in &scene.overlay.flashes {
        // It is as wide as a counter, since -1 over the middle of ^F10 would read as -10.
        let (x, y) = viewport.position(*hex);
        let text = &format!("{text:^4}");
        painter.put(
            x + (viewport.pitch.0 - text.width() as i32) / 2,
            y + 3 * i32::from(viewport.is_close),
            text,
            theme::BLACK,
            Some(theme::WHITE),
        );
    }
    if scene.overlay.rulers {
        painter.draw_rulers();
    }
}

/// Whether one of the mover's own units has used up its turn, or been told to rest.
fn is_done(view: &View, unit: &Unit) -> bool {
    let is_movers = view.phase != Phase::Deployment && unit.side == view.active && view.knows(unit.side);
    is_movers && !crate::ui::screens::battle::has_work(view, unit)
}

fn is_low_on_supply(view: &View, unit: &Unit) -> bool {
    let full = unit.capacity();
    view.knows(unit.side) && (panel::is_low(unit.stocks.fuel, full.fuel) || panel::is_low(unit.stocks.ammo, full.ammo))
}

/// What a counter says of its unit's supply.
fn supply_warning(view: &View, unit: &Unit) -> Option<char> {
    view.account(unit).isolated.map(|_| '#').or(is_low_on_supply(view, unit).then_some('!'))
}

impl CounterPainter<'_, '_> {
    fn put(&mut self, x: i32, y: i32, text: &str, foreground: ColourRole, background: Option<ColourRole>) {
        let run = TextRun { text: text.into(), colour: foreground, background, bold: background.is_some() };
        self.write(x, y, &run);
    }

    fn write(&mut self, x: i32, y: i32, run: &TextRun) {
        let area = self.viewport.area;
        if (0..area.height.into()).contains(&y) {
            let line = Rect { y: area.y + y as u16, height: 1, ..area };
            let end = self.canvas.run(line, i32::from(area.x) + x, run) - i32::from(area.x);
            (x..end).filter_map(|x| self.viewport.index(x, y)).for_each(|index| self.taken[index] = true);
        }
    }

    /// At normal zoom a name would hide half of the cursor.
    fn keep_clear(&mut self, cursor: Option<Hex>) {
        let Some((x, y)) = cursor.filter(|_| !self.viewport.is_close).map(|hex| self.viewport.position(hex)) else {
            return;
        };
        for index in (0..2)
            .flat_map(|row| (-1..self.viewport.pitch.0).map(move |col| (x + col, y + row)))
            .filter_map(|(x, y)| self.viewport.index(x, y))
        {
            self.taken[index] = true;
        }
    }

    /// The unit to show of a layer's stack, and the size of the stack.
    fn top_unit<'v>(&self, view: &'v View, hex: Hex, layer: Layer) -> Option<(&'v Unit, usize)> {
        let selected = view.stack(hex, layer).find(|unit| Some(unit.id) == self.scene.overlay.selected);
        let busy = view.stack(hex, layer).min_by_key(|unit| is_done(view, unit));
        Some((selected.or(busy)?, view.stack(hex, layer).count()))
    }

    fn draw_counter(&mut self, x: i32, y: i32, unit: &Unit, lines: &[String]) {
        let colours = theme::side_colours(unit.side);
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
            stripe.into_iter().for_each(|stripe| self.put(x - 1, y, stripe, foreground, Some(background)));
            // Lower case says that it is done, for those who cannot tell the colours apart.
            let text = if done { line.to_lowercase() } else { line.clone() };
            self.write(x, y, &TextRun { text, colour: foreground, background: Some(background), bold: !done });
        }
    }

    fn draw_stack(&mut self, hex: Hex) {
        let view = self.scene.view;
        let (x, y) = self.viewport.position(hex);
        let air = self.top_unit(view, hex, Layer::Air);
        let look = self.canvas.appearance();
        let surface = self.top_unit(view, hex, Layer::Surface);
        let close = self.viewport.is_close;
        if let Some((troops, (unit, _))) = stack::troops(view, hex).zip(surface).filter(|_| close || air.is_none()) {
            let warning = |unit: &Unit| supply_warning(view, unit);
            self.draw_counter(x + 1, y + i32::from(close), unit, &stack::counter(view, &troops, close, warning));
        } else if let Some((unit, count)) = surface {
            let (code, short) = symbols::class(look, unit.kind.class);
            let strength = unit.strength_points();
            let note = match unit.standing_order {
                _ if count > 1 => char::from_digit(count.min(9) as u32, 10).unwrap_or('+'),
                _ if unit.embarked.is_some() => '~',
                _ if unit.mounted => '=',
                Some(StandingOrder::Sleep) => 'z',
                Some(StandingOrder::GoTo(_)) => '>',
                // An icon has no lower case.
                None if look.icons && is_done(view, unit) => '·',
                None if view.mission_of(unit).is_some() => '>',
                None => ' ',
            };
            let warning = supply_warning(view, unit).unwrap_or(' ');
            if self.viewport.is_close {
                let stars = match unit.stars(view.rules()) {
                    stars @ 0..=2 => "*".repeat(stars.into()),
                    stars => format!("{}*", stars.min(9)),
                };
                let dug = if unit.entrenchment.level > 0 {
                    format!("e{}", unit.entrenchment.level.min(9))
                } else {
                    String::new()
                };
                self.draw_counter(
                    x + 1,
                    y + 1,
                    unit,
                    &[format!("{code:<3}{note}{stars:>2}"), format!("{strength:>2}{warning} {dug:>2}")],
                );
            } else if air.is_some() {
                self.draw_counter(x + 1, y + 1, unit, &[format!("{short:<2}{strength:>2}")]);
            } else {
                self.draw_counter(x + 1, y, unit, &[format!("{code:<3}{note}"), format!("{strength:>3}{warning}")]);
            }
        }
        if let Some((unit, count)) = air {
            let (code, short) = symbols::class(look, unit.class());
            let mark = if is_low_on_supply(view, unit) {
                '!'
            } else if count > 1 {
                '+'
            } else if look.icons && is_done(view, unit) {
                '·'
            } else {
                '^'
            };
            let code = if self.viewport.is_close { &code } else { short };
            self.draw_counter(x + 1, y, unit, &[format!("{mark}{code}{:>2}", unit.strength_points())]);
        }
    }

    /// A place's owner, at the left of the hex where no counter covers it.
    fn draw_flag(&mut self, hex: Hex, place: &Place) {
        // A counter of the owner's colour already says whose an ordinary place is.
        if !place.objective && self.scene.view.stack(hex, Layer::Surface).any(|unit| Some(unit.side) == place.side()) {
            return;
        }
        let (x, y) = self.viewport.position(hex);
        let (glyph, foreground, colour) = symbols::flag(self.canvas.appearance(), self.scene.view, place);
        self.put(x, y + self.viewport.pitch.1 / 2, glyph, foreground, Some(colour));
    }

    /// Writes a name by its hex where all of it fits clear of everything else, or not at all.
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
        // Only a name with paper of its own can be read when it touches a counter.
        let clear =
            |margin: i32| spots.iter().copied().find(|&(x, y)| (x - margin..x + width + margin).all(|x| free(x, y)));
        if let Some((x, y)) = background.and(clear(0)).or(clear(1)) {
            self.put(x, y, name, foreground, background);
            for index in [x - 1, x + width].into_iter().filter_map(|x| self.viewport.index(x, y)) {
                self.taken[index] = true;
            }
        }
    }

    fn draw_rulers(&mut self) {
        let (corner, _) = self.viewport.window();
        for hex in self.viewport.hexes() {
            if hex.row == corner.row.max(0) {
                self.put(
                    self.viewport.position(hex).0 + self.viewport.pitch.0 / 2 - 1,
                    0,
                    &format!("{:>2}", hex.col),
                    theme::TEXT,
                    Some(theme::BAR),
                );
            }
            if hex.col == corner.col.max(0) {
                let y = self.viewport.position(Hex::new(0, hex.row)).1 + self.viewport.pitch.1 / 2;
                self.put(0, y, &format!("{:>2}", hex.row), theme::TEXT, Some(theme::BAR));
            }
        }
    }
}

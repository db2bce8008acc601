//! Draws the counters.
//!
//! A counter is one line: its type, a mark, and its strength on a plate. A surface unit's is in the lower line of its
//! hex, and an aircraft's in the upper one, so counters of one kind never touch. The close zoom adds a second line.

use super::counter_contents::{CORE, MapCounter};
use super::painter::{CellUse, ColourPair, MapPainter};
use super::symbols;
use super::viewport::HexScale;
use crate::content::schema::Layer;
use crate::content::schema::Look;
use crate::grid::Hex;
use crate::ui::kit::page::TextRun;
use crate::ui::kit::theme::{self, ColourRole, Season, Tint};
use crate::ui::text::words;

const WARNING: ColourPair = (theme::BLACK, theme::BAD);

pub fn cursor_colours() -> ColourPair {
    (theme::BLACK, ColourRole::ground(Look::Plain, 0, Tint::Cursor))
}

impl MapPainter<'_, '_> {
    pub fn draw_remembered_enemies(&mut self) {
        let view = self.scene.view;
        let is_on_snow = super::season(view) == Season::Snow && self.canvas.appearance().has_shades();
        let colour = if is_on_snow { theme::BLACK } else { theme::side_colours(view.side().enemy()).text };
        for sighting in view.remembered_enemies() {
            let contact = &sighting.contact;
            let Some(kind) = view.scenario.catalog.unit_type(contact.kind.as_str()) else { continue };
            let (x, y) = self.viewport.position(contact.hex);
            let (x, code) = match self.viewport.scale {
                HexScale::Compact => (x, words::class(view.rules(), kind.class).letter),
                _ => (x + self.viewport.pitch.0 / 2 - 2, words::counter(view.rules(), kind)),
            };
            self.sign(x, y + self.viewport.scale.counter_line(), format!("{}?", code.to_lowercase()), colour);
        }
    }

    pub fn draw_counters(&mut self, hex: Hex) {
        if self.scene.view.units_at(hex).next().is_none() {
            return;
        }
        let scale = self.viewport.scale;
        let stack_code_width = if scale == HexScale::Close { 4 } else { 3 };
        let appearance = self.canvas.appearance();
        let [surface, air] = [Layer::Surface, Layer::Air]
            .map(|layer| MapCounter::at(self.scene, appearance, hex, layer, stack_code_width));
        if scale == HexScale::Compact {
            return self.draw_compact(hex, surface, air);
        }
        if let Some(counter) = &surface {
            if scale == HexScale::Close {
                self.draw_close(hex, counter);
            } else {
                self.draw_normal(hex, counter, air.is_some());
            }
        }
        if let Some(counter) = &air {
            self.draw_aircraft(hex, counter);
        }
    }

    fn is_enemy(&self, counter: &MapCounter) -> bool {
        counter.unit.side != self.scene.view.side()
    }

    fn body_colours(&self, counter: &MapCounter) -> ColourPair {
        let view = self.scene.view;
        let unit = counter.unit;
        let colours = symbols::colours(view, unit.side, unit.nation);
        let (foreground, background) = match unit.layer() {
            _ if counter.is_selected => (theme::BLACK, theme::SELECTED),
            _ if counter.is_done => (theme::TEXT, colours.spent),
            Layer::Air => (theme::BLACK, colours.aircraft),
            Layer::Surface => (theme::WHITE, colours.counter),
        };
        (foreground, symbols::background(self.canvas.appearance(), view, Some(unit.side), background))
    }

    /// The plate tells the sides apart whatever their nations' colours: the viewer's is dark, and the enemy's pale.
    fn plate_colours(&self, hex: Hex, counter: &MapCounter) -> ColourPair {
        if self.scene.cursor == Some(hex) {
            cursor_colours()
        } else if self.canvas.appearance().is_colourless() {
            (theme::TEXT, theme::BACKGROUND)
        } else if self.is_enemy(counter) {
            (theme::BLACK, theme::WHITE)
        } else if counter.is_core {
            (theme::ACCENT, theme::BLACK)
        } else {
            (theme::WHITE, theme::BLACK)
        }
    }

    /// The character between the type and the strength.
    fn mark(&self, counter: &MapCounter) -> char {
        let appearance = self.canvas.appearance();
        if counter.is_selected && appearance.is_colourless() {
            '◂'
        } else if self.is_enemy(counter) && appearance.is_outlined() {
            symbols::ENEMY
        } else {
            counter.readiness.unwrap_or(' ')
        }
    }

    /// Draws a body and then the plate, in `width` cells together.
    fn draw_line(&mut self, hex: Hex, (x, y): (i32, i32), width: usize, counter: &MapCounter, body: &str) {
        let plate = format!("{:>2}", counter.strength);
        let body_width = width - plate.len();
        let (colour, background) = self.body_colours(counter);
        let text = format!("{:<body_width$}", words::first_characters(body, body_width));
        self.write(
            x,
            y,
            &TextRun { text, colour, background: Some(background), bold: !counter.is_done },
            CellUse::Solid,
        );
        self.badge(x + body_width as i32, y, plate, self.plate_colours(hex, counter));
    }

    fn draw_normal(&mut self, hex: Hex, counter: &MapCounter, is_under_aircraft: bool) {
        let (x, y) = self.viewport.position(hex);
        let mut mark = self.mark(counter);
        if is_under_aircraft && mark == ' ' {
            mark = counter.supply_warning.or(counter.status).unwrap_or(' ');
        }
        self.draw_line(hex, (x, y + 1), 6, counter, &format!("{:<3}{mark}", counter.code));
        if is_under_aircraft {
            return;
        }

        // The rarer signs stand above the counter, as does the mark if a stack's men have taken its place. They keep
        // clear of the hex's edge, where they would seem to belong to the next column's counter.
        let body = self.body_colours(counter);
        let displaced_mark = (counter.strength.len() > 2 && mark != ' ').then_some(mark);
        let signs = [(counter.supply_warning, WARNING), (displaced_mark, body), (counter.status, body)];
        let mut x = x + 4;
        if counter.is_core {
            self.sign(x, y, CORE, theme::ACCENT);
            x -= 1;
        }
        for (sign, colours) in signs {
            if let Some(sign) = sign {
                self.badge(x, y, sign, colours);
                x -= 1;
            }
        }
    }

    fn draw_close(&mut self, hex: Hex, counter: &MapCounter) {
        let (x, y) = self.viewport.position(hex);
        let mark = self.mark(counter);
        let status = counter.status.unwrap_or(' ');
        let core = if counter.is_core { CORE } else { ' ' };
        let (body, details) = if counter.is_troops {
            (format!("{:<4}{mark}", counter.code), status.to_string())
        } else {
            (format!("{core}{:<3}{status}{mark}", counter.code), "*".repeat(counter.stars.min(5).into()))
        };
        self.draw_line(hex, (x, y + 1), 8, counter, &body);

        let entrenchment = match counter.entrenchment {
            0 => String::new(),
            level => format!("e{}", level.min(9)),
        };
        let (colour, background) = self.body_colours(counter);
        let text = format!(" {details:<5}{entrenchment:>2}");
        self.write(x, y + 2, &TextRun { text, colour, background: Some(background), bold: false }, CellUse::Solid);
        if let Some(warning) = counter.supply_warning {
            self.badge(x, y + 2, warning, WARNING);
        }
    }

    fn draw_aircraft(&mut self, hex: Hex, counter: &MapCounter) {
        let (x, y) = self.viewport.position(hex);
        let x = x + (self.viewport.pitch.0 - 6) / 2;
        let mark = match self.mark(counter) {
            ' ' if counter.status.is_some_and(|status| status.is_ascii_digit()) => '&',
            ' ' => '^',
            mark => mark,
        };
        self.draw_line(hex, (x, y), 6, counter, &format!("{:<3}{mark}", counter.code));
        if let Some(warning) = counter.supply_warning {
            self.badge(x + 3, y, warning, WARNING);
        }
    }

    /// A hex has one line, so it shows one counter. A surface unit under an aircraft takes that aircraft's colour.
    fn draw_compact(&mut self, hex: Hex, surface: Option<MapCounter>, air: Option<MapCounter>) {
        let air_colours = air.as_ref().map(|counter| self.body_colours(counter));
        let shown = if air.as_ref().is_some_and(|counter| counter.is_selected) { air } else { surface.or(air) };
        let Some(counter) = shown else { return };
        let (x, y) = self.viewport.position(hex);
        let (foreground, mut background) =
            air_colours.filter(|_| !counter.is_selected).unwrap_or(self.body_colours(&counter));
        if hex.row % 2 == 1 && self.canvas.appearance().has_shades() {
            background = background.shaded();
        }
        let letter = if counter.is_done { counter.letter.to_lowercase() } else { counter.letter.to_owned() };
        self.badge(x, y, letter, (foreground, background));
        let strength = match counter.strength.strip_suffix('k') {
            Some(thousands) if thousands.len() > 1 => "9+",
            None if counter.is_troops => "<k",
            _ => &counter.strength,
        };
        let (colour, plate) = self.plate_colours(hex, &counter);
        let text = format!("{strength:>2}");
        self.write(x + 1, y, &TextRun { text, colour, background: Some(plate), bold: false }, CellUse::Solid);
    }
}

//! Draws the flags of places, and the names of places and regions.

use unicode_width::UnicodeWidthStr;

use super::painter::{CellUse, MapPainter};
use super::symbols;
use super::viewport::HexScale;
use crate::content::schema::{Layer, Look};
use crate::game::Place;
use crate::grid::Hex;
use crate::ui::kit::page::TextRun;
use crate::ui::kit::theme::{self, ColourRole, Season, TintBrightness};
use crate::ui::text::words;

/// An objective's name is shortened to fit a crowd, but not to fewer letters than this.
const SHORTEST_NAME: usize = 3;

impl MapPainter<'_, '_> {
    /// Shows a place's owner, where no counter covers it.
    pub fn draw_flag(&mut self, hex: Hex, place: &Place) {
        let view = self.scene.view;
        // A counter of the owner's colour already says whose an ordinary place is.
        if !place.objective && view.stack(hex, Layer::Surface).any(|unit| Some(unit.side) == place.side()) {
            return;
        }
        let (x, y) = self.viewport.position(hex);
        let spots = match self.viewport.scale {
            HexScale::Close => [(x + 1, y + 3); 4],
            HexScale::Normal => [(x, y), (x, y + 1), (x - 1, y), (x - 1, y + 1)],
            HexScale::Compact => [(x + 1, y), (x - 1, y), (x + 3, y), (x + 1, y - 1)],
        };
        let own_spots = if place.objective { &spots[..] } else { &spots[..1] };
        if let Some(&(x, y)) = own_spots.iter().find(|&&(x, y)| self.use_of(x, y) != Some(CellUse::Solid)) {
            let (glyph, foreground, background) = symbols::flag(self.canvas.appearance(), view, place);
            self.badge(x, y, glyph, (foreground, background));
        }
    }

    /// Objectives are named first, so that they get the best positions. The compact zoom names nothing else.
    pub fn draw_names(&mut self, places: &[(Hex, &Place)]) {
        let view = self.scene.view;
        if let Some(hex) = self.scene.overlay.pointer {
            self.keep_clear(hex);
        }
        let named = places.iter().copied().filter(|(hex, place)| *place.name != view.terrain(*hex).name);
        let (objectives, others): (Vec<_>, Vec<_>) = named.partition(|(_, place)| place.objective);
        for (hex, place) in objectives {
            self.draw_objective_name(hex, &place.name);
        }
        if self.viewport.scale == HexScale::Compact {
            return;
        }
        for (hex, place) in others {
            self.draw_plain_name(hex, &place.name, theme::WHITE);
        }
        for (&hex, label) in view.scenario.map.labels.iter().filter(|(hex, _)| self.viewport.is_near(**hex)) {
            let is_water = matches!(view.terrain(hex).look, Look::River | Look::Sea | Look::Shallows);
            self.draw_plain_name(hex, label, if is_water { theme::WATER_LABEL } else { theme::ROAD });
        }
    }

    fn keep_clear(&mut self, hex: Hex) {
        let (x, y) = self.viewport.position(hex);
        for row in 0..self.viewport.pitch.1 {
            for col in -1..=self.viewport.pitch.0 {
                self.reserve(x + col, y + row, CellUse::Name);
            }
        }
    }

    fn draw_objective_name(&mut self, hex: Hex, name: &str) {
        // With few colours, a name on a background of its own would look like a counter.
        let background = if self.canvas.appearance().has_shades() { theme::BAR } else { theme::BACKGROUND };
        let letters = name.chars().count();
        for length in (SHORTEST_NAME.min(letters)..=letters).rev() {
            let text = if length == letters {
                name.to_owned()
            } else {
                format!("{}.", words::first_characters(name, length).trim_end())
            };
            if let Some((x, y)) = self.find_room(hex, text.width() as i32) {
                return self.write_name(
                    x,
                    y,
                    TextRun { text, colour: theme::ACCENT, background: Some(background), bold: true },
                );
            }
        }
    }

    /// Writes a name straight on the terrain, if there is room for all of it.
    fn draw_plain_name(&mut self, hex: Hex, name: &str, usual_colour: ColourRole) {
        let Some((x, y)) = self.find_room(hex, name.width() as i32) else { return };
        let view = self.scene.view;
        let hex = self.viewport.hex_at(x + name.width() as i32 / 2, y);
        let is_on_snow = super::season(view) == Season::Snow && super::front::is_land(view, hex);
        let is_lit = self.scene.tint(hex).brightness() == TintBrightness::Lit;
        let is_on_pale = self.canvas.appearance().has_shades() && (is_on_snow || is_lit);
        let colour = if is_on_pale { theme::BLACK } else { usual_colour };
        self.write_name(x, y, TextRun { text: name.into(), colour, background: None, bold: false });
    }

    fn write_name(&mut self, x: i32, y: i32, run: TextRun) {
        self.write(x, y, &run, CellUse::Name);
        self.reserve(x - 1, y, CellUse::Name);
        self.reserve(x + run.text.width() as i32, y, CellUse::Name);
    }

    /// The best free position beside a hex for a name of this width.
    fn find_room(&self, hex: Hex, width: i32) -> Option<(i32, i32)> {
        let (x, y) = self.viewport.position(hex);
        let across = self.viewport.pitch.0;
        let centred = x + (across - width + 1) / 2;
        let spots = match self.viewport.scale {
            HexScale::Close => [
                (x + 2, y + 3),
                (centred, y + 3),
                (x + 1 - width, y + 3),
                (centred, y),
                (centred, y + 4),
                (centred, y - 1),
            ],
            HexScale::Normal => {
                [(x + 1, y), (centred, y), (x - width, y), (centred, y + 1), (centred, y + 2), (centred, y - 1)]
            }
            HexScale::Compact => {
                [(x + 2, y), (x + 3, y), (x - 1 - width, y), (x - width, y), (centred, y + 1), (centred, y - 1)]
            }
        };
        let is_free = |x: i32, y: i32| (x..x + width).all(|x| self.use_of(x, y) == Some(CellUse::Free));
        spots.into_iter().find(|&(x, y)| is_free(x, y))
    }
}

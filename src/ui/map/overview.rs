//! Draws the whole map at whatever scale fits, for the overview zoom and the minimap.

use std::ops::Range;

use ratatui::layout::{Position, Rect};
use ratatui::symbols::pixel::QUADRANTS;

use super::tiles::letter;
use super::viewport::MapViewport;
use super::{MapScene, symbols};
use crate::content::schema::{Layer, Look};
use crate::game::Unit;
use crate::grid::{Hex, Size};
use crate::ui::Canvas;
use crate::ui::kit::canvas::PaintedCell;
use crate::ui::kit::page::Row;
use crate::ui::kit::theme::{self, ColourRole, Season, TerminalColour, Tint, TintBrightness};
use crate::ui::text::words;

/// The position and size of hexes, in pixels. A pixel is a quarter of a cell, twice as tall as it is wide.
#[derive(Clone, Copy, Debug)]
pub struct OverviewScale {
    pub area: Rect,
    left: f32,
    top: f32,
    hex_width: f32,
    hex_height: f32,
}

/// How far a column is below the even ones, in rows.
fn column_offset(col: i16) -> f32 {
    0.5 * f32::from(col & 1)
}

impl OverviewScale {
    pub fn fit(area: Rect, size: Size) -> Self {
        const ASPECT: f32 = 1.732;
        let width = 2.0 * f32::from(area.width);
        let height = 2.0 * f32::from(area.height);
        let cols = f32::from(size.width);
        let rows = f32::from(size.height) + 0.5;
        let tall = (height / rows).min(width / cols / ASPECT);
        let wide = tall * ASPECT;
        Self {
            area,
            left: (width - cols * wide) / 2.0,
            top: (height - rows * tall) / 2.0,
            hex_width: wide,
            hex_height: tall,
        }
    }

    fn hex_at(&self, x: f32, y: f32) -> Hex {
        // The shift makes truncation round down, which is much quicker than `f32::floor`.
        let floor = |value: f32| ((value + 1.0).max(0.0) as i16) - 1;
        let col = floor((x - self.left) / self.hex_width);
        Hex::new(col, floor((y - self.top) / self.hex_height - column_offset(col)))
    }

    pub fn hex_in(&self, cell: Position) -> Hex {
        self.hex_at(2.0 * f32::from(cell.x - self.area.x) + 1.0, 2.0 * f32::from(cell.y - self.area.y) + 1.0)
    }

    fn corner(&self, hex: Hex) -> (f32, f32) {
        (
            self.left + f32::from(hex.col) * self.hex_width,
            self.top + (f32::from(hex.row) + column_offset(hex.col)) * self.hex_height,
        )
    }

    /// The columns and rows of a hex's pixels. Every hex has at least one, however small the scale.
    fn pixels(&self, hex: Hex) -> (Range<usize>, Range<usize>) {
        let span = |from: f32, length: f32, cells: u16| {
            let limit = 2 * usize::from(cells);
            let first = (from.round().max(0.0) as usize).min(limit.saturating_sub(1));
            first..((from + length).round() as usize).max(first + 1).min(limit)
        };
        let (x, y) = self.corner(hex);
        (span(x, self.hex_width, self.area.width), span(y, self.hex_height, self.area.height))
    }

    /// The cell at the middle of a hex.
    pub fn cell(&self, hex: Hex) -> Rect {
        let (x, y) = self.corner(hex);
        let x = (x + self.hex_width / 2.0) / 2.0;
        let y = (y + self.hex_height / 2.0) / 2.0;
        Rect::new(self.area.x + x as u16, self.area.y + y as u16, 1, 1).intersection(self.area)
    }
}

/// The units to show, in drawing order, each with its hex and colour.
fn units<'a>(scene: MapScene<'a>) -> impl Iterator<Item = (&'a Unit, Hex, ColourRole)> {
    let layers: &[Layer] = if scene.overlay.ground_only { &[] } else { &[Layer::Air, Layer::Surface] };
    let in_order = layers.iter().flat_map(move |&layer| scene.view.units().filter(move |unit| unit.layer() == layer));
    in_order.filter_map(move |unit| {
        let colours = symbols::colours(scene.view, unit.side, unit.nation);
        Some((unit, unit.hex()?, if unit.layer() == Layer::Air { colours.aircraft } else { colours.counter }))
    })
}

fn ground(scene: MapScene, hex: Hex, season: Season) -> ColourRole {
    let tint = scene.tint(hex);
    let terrain = scene.view.terrain(hex);
    if terrain.look == Look::River && !scene.view.board.has_road(hex) && matches!(tint, Tint::Plain | Tint::Fog) {
        // A whole hex in the colour of a thin river would outshine the counters.
        return ColourRole::ground(Look::Shallows, 0, Tint::Plain);
    }
    let shade = if scene.view.board.has_road(hex) { 2 } else { 0 };
    ColourRole::ground(terrain.look, shade, tint).recoloured(terrain.colour).in_season(season)
}

/// The cell that best matches the colours of its four quarters. Its background is the more common colour.
fn blend(quarters: [TerminalColour; 4]) -> PaintedCell {
    let bits =
        |test: &dyn Fn(TerminalColour) -> bool| (0..4).map(|at| usize::from(test(quarters[at])) << at).sum::<usize>();
    if quarters[1..].iter().all(|quarter| quarter.colour == quarters[0].colour) {
        return PaintedCell::new(' ', quarters[0], quarters[0]);
    }
    let count = |colour: &TerminalColour| quarters.iter().filter(|other| other.colour == colour.colour).count();
    let background = quarters.into_iter().max_by_key(count).unwrap_or(quarters[0]);
    let foreground = quarters.into_iter().max_by_key(|quarter| quarter.distance(background)).unwrap_or(background);
    let glyph = QUADRANTS[bits(&|quarter| quarter.distance(foreground) < quarter.distance(background))];
    PaintedCell::new(glyph, foreground, background)
}

fn draw_with_blocks(canvas: &mut Canvas, scale: &OverviewScale, scene: MapScene) {
    let area = scale.area;
    let size = scene.view.size();
    let season = super::season(scene.view);
    let beyond = canvas.tone(theme::BACKGROUND);
    let width = 2 * usize::from(area.width);
    // Caches the last hex and colour of each pixel column, since neighbouring pixels are mostly in the same hex.
    let mut above = vec![(Hex::new(-1, -1), beyond); width];
    let mut pixels = Vec::with_capacity(4 * area.area() as usize);
    for y in 0..2 * area.height {
        for x in 0..width {
            let hex = scale.hex_at(x as f32 + 0.5, f32::from(y) + 0.5);
            above[x] = match [above[x], above[x.saturating_sub(1)]].into_iter().find(|&(last, _)| last == hex) {
                Some(known) => known,
                None => (hex, if size.contains(hex) { canvas.tone(ground(scene, hex, season)) } else { beyond }),
            };
            pixels.push(above[x].1);
        }
    }
    let marks = units(scene).map(|(_, hex, foreground)| (hex, foreground));
    // A target must show even where a unit stands.
    let targets = scene.overlay.tints.iter().filter(|(_, tint)| **tint == Tint::Target);
    let marks = marks.chain(targets.map(|(&hex, &tint)| (hex, ColourRole::ground(Look::Plain, 0, tint))));
    for (hex, foreground) in marks.chain(scene.cursor.map(|cursor| (cursor, theme::ACCENT))) {
        let (columns, rows) = scale.pixels(hex);
        let colour = canvas.tone(foreground);
        for y in rows {
            pixels[y * width..][columns.clone()].fill(colour);
        }
    }
    let mut cells = Vec::with_capacity(area.area() as usize);
    for position in area.positions() {
        let index = 2 * usize::from(position.y - area.y) * width + 2 * usize::from(position.x - area.x);
        cells.push(blend([pixels[index], pixels[index + 1], pixels[index + width], pixels[index + width + 1]]));
    }
    canvas.put_cells(area, &cells);
}

/// Draws one character in each cell, for terminals without block glyphs or enough colours.
fn draw_with_letters(canvas: &mut Canvas, scale: &OverviewScale, scene: MapScene) {
    let view = scene.view;
    let appearance = canvas.appearance();
    let season = super::season(view);
    canvas.fill(scale.area, theme::BACKGROUND);
    for at in scale.area.positions() {
        let hex = scale.hex_in(at);
        if !view.size().contains(hex) {
            continue;
        }
        let look = view.terrain(hex).look;
        let tint = scene.tint(hex);
        let open = match look {
            _ if appearance.has_shades() => " ",
            Look::River => "≈",
            Look::Shallows | Look::Sea => "~",
            _ => "·",
        };
        let mark = appearance.tint_mark(tint).chars().next();
        let glyph = mark.or(letter(look, open).chars().next()).unwrap_or(' ');
        let is_bare = mark.is_some() || (glyph == '·' && tint.brightness() == TintBrightness::Dark);
        let background =
            if appearance.has_shades() { ground(scene, hex, season) } else { ColourRole::ground(look, 0, tint) };
        let foreground = if is_bare { ColourRole::outline(look, tint) } else { ColourRole::markings(look, tint) };
        canvas.cell(at.x, at.y, glyph, foreground.in_season(season), background);
    }
    for (unit, hex, colour) in units(scene) {
        let own = if scale.hex_width >= 2.0 { words::class(view.rules(), unit.class()).letter } else { "•" };
        let glyph = if unit.side == view.side() { own.to_owned() } else { symbols::ENEMY.to_string() };
        let foreground = if unit.layer() == Layer::Air { theme::BLACK } else { theme::WHITE };
        let background = symbols::background(appearance, view, Some(unit.side), colour);
        canvas.row(scale.cell(hex), &Row::new().badge(glyph, foreground, background));
    }
}

/// `window` is the part that the main map shows, if this is a minimap.
pub(super) fn draw(canvas: &mut Canvas, scale: &OverviewScale, scene: MapScene, window: Option<&MapViewport>) {
    let view = scene.view;
    let appearance = canvas.appearance();
    if appearance.is_outlined() {
        draw_with_letters(canvas, scale, scene);
    } else {
        draw_with_blocks(canvas, scale, scene);
    }
    if let Some(viewport) = window {
        let right = i32::from(viewport.area.width) - 1;
        let bottom = i32::from(viewport.area.height) - 1;
        for (x, y, corner) in [(0, 0, "┏"), (right, 0, "┓"), (0, bottom, "┗"), (right, bottom, "┛")] {
            let hex = super::clamp(viewport.hex_at(x, y), view.size());
            // Odd columns are lower, which would put the corners out of line.
            let cell = Rect { y: scale.cell(Hex::new(0, hex.row)).y, ..scale.cell(hex) };
            canvas.row(cell, &Row::new().bold(corner, theme::WHITE));
        }
    }
    for (hex, place) in view.objectives().filter(|&(hex, _)| scene.cursor != Some(hex)) {
        let (glyph, foreground, background) = symbols::flag(appearance, view, place);
        canvas.row(scale.cell(hex), &Row::new().badge(glyph, foreground, background));
    }
    if appearance.is_outlined()
        && let Some(cursor) = scene.cursor
    {
        let cursor = scale.cell(cursor);
        for (x, bracket) in [(cursor.x.saturating_sub(1), "["), (cursor.x + 1, "]")] {
            canvas.row(
                Rect { x, ..cursor }.intersection(scale.area),
                &Row::new().badge(bracket, theme::BLACK, theme::ACCENT),
            );
        }
    }
}

//! The whole map at a glance, at whatever scale fits: the widest zoom, and the minimap.

use std::ops::Range;

use ratatui::layout::{Position, Rect};

use super::camera::Lens;
use super::ground::blend;
use super::{Scene, symbols};
use crate::content::schema::{Layer, Look};
use crate::game::Unit;
use crate::grid::{Hex, Size};
use crate::ui::page::Row;
use crate::ui::theme::{self, Ink, Light, Wash};
use crate::ui::{Screen, words};

/// Where the hexes fall, in pixels. A pixel is a quarter of a cell, twice as tall as it is wide.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub area: Rect,
    left: f32,
    top: f32,
    wide: f32,
    tall: f32,
}

/// How far a column hangs below the even ones, in rows.
fn sag(col: i16) -> f32 {
    0.5 * f32::from(col & 1)
}

impl Scale {
    pub fn fit(area: Rect, size: Size) -> Self {
        const ASPECT: f32 = 1.732;
        let (width, height) = (2.0 * f32::from(area.width), 2.0 * f32::from(area.height));
        let (cols, rows) = (f32::from(size.width), f32::from(size.height) + 0.5);
        let tall = (height / rows).min(width / cols / ASPECT);
        let wide = tall * ASPECT;
        Self { area, left: (width - cols * wide) / 2.0, top: (height - rows * tall) / 2.0, wide, tall }
    }

    fn hex_at(&self, x: f32, y: f32) -> Hex {
        // Shifted so that cutting off the fraction rounds down, which is much the quicker.
        let floor = |value: f32| ((value + 1.0).max(0.0) as i16) - 1;
        let col = floor((x - self.left) / self.wide);
        Hex::new(col, floor((y - self.top) / self.tall - sag(col)))
    }

    pub fn hex_in(&self, cell: Position) -> Hex {
        self.hex_at(2.0 * f32::from(cell.x - self.area.x) + 1.0, 2.0 * f32::from(cell.y - self.area.y) + 1.0)
    }

    fn corner(&self, hex: Hex) -> (f32, f32) {
        (self.left + f32::from(hex.col) * self.wide, self.top + (f32::from(hex.row) + sag(hex.col)) * self.tall)
    }

    /// The columns and rows of a hex's pixels. However tiny the scale, it has one.
    fn pixels(&self, hex: Hex) -> (Range<usize>, Range<usize>) {
        let span = |from: f32, length: f32, cells: u16| {
            let limit = 2 * usize::from(cells);
            let first = (from.round().max(0.0) as usize).min(limit.saturating_sub(1));
            first..((from + length).round() as usize).max(first + 1).min(limit)
        };
        let (x, y) = self.corner(hex);
        (span(x, self.wide, self.area.width), span(y, self.tall, self.area.height))
    }

    /// The cell at the middle of a hex.
    pub fn cell(&self, hex: Hex) -> Rect {
        let (x, y) = self.corner(hex);
        let (x, y) = ((x + self.wide / 2.0) / 2.0, (y + self.tall / 2.0) / 2.0);
        Rect::new(self.area.x + x as u16, self.area.y + y as u16, 1, 1).intersection(self.area)
    }
}

/// The units to show, those that should end up on top last.
fn units<'a>(scene: Scene<'a>) -> impl Iterator<Item = (&'a Unit, Hex, Ink)> {
    let layers = [Layer::Air, Layer::Surface].into_iter().filter(move |_| !scene.overlay.ground_only);
    layers.flat_map(move |layer| scene.view.units().filter(move |unit| unit.layer() == layer)).filter_map(|unit| {
        let livery = theme::livery(unit.side);
        Some((unit, unit.hex()?, if unit.layer() == Layer::Air { livery.aircraft } else { livery.counter }))
    })
}

fn ground(scene: Scene, hex: Hex) -> Ink {
    let (wash, look) = (scene.wash(hex), scene.view.terrain(hex).look);
    match look {
        _ if matches!(wash, Wash::Plain | Wash::Fog) && scene.view.scenario.map.has_road(hex) => {
            Ink::ground(look, 2, wash)
        }
        Look::River => Ink::river(wash),
        _ => Ink::ground(look, 0, wash),
    }
}

fn paint(screen: &mut Screen, scale: &Scale, scene: Scene) {
    let (area, size, beyond) = (scale.area, scene.view.size(), screen.tone(theme::PAPER));
    let width = 2 * usize::from(area.width);
    // Each column remembers its last hex, which is mostly also its next.
    let mut above = vec![(Hex::new(-1, -1), beyond); width];
    let mut pixels = Vec::with_capacity(4 * area.area() as usize);
    for y in 0..2 * area.height {
        for x in 0..width {
            let hex = scale.hex_at(x as f32 + 0.5, f32::from(y) + 0.5);
            above[x] = match [above[x], above[x.saturating_sub(1)]].into_iter().find(|&(last, _)| last == hex) {
                Some(known) => known,
                None => (hex, if size.contains(hex) { screen.tone(ground(scene, hex)) } else { beyond }),
            };
            pixels.push(above[x].1);
        }
    }
    let marks = units(scene).map(|(_, hex, ink)| (hex, ink));
    for (hex, ink) in marks.chain(scene.cursor.map(|cursor| (cursor, theme::ACCENT))) {
        let ((columns, rows), tone) = (scale.pixels(hex), screen.tone(ink));
        rows.for_each(|y| pixels[y * width..][columns.clone()].fill(tone));
    }
    for position in area.positions() {
        let index = 2 * usize::from(position.y - area.y) * width + 2 * usize::from(position.x - area.x);
        let tones = [pixels[index], pixels[index + 1], pixels[index + width], pixels[index + width + 1]];
        let (glyph, ink, paper) = blend(&tones);
        screen.put(position.x, position.y, glyph, tones[ink], tones[paper]);
    }
}

fn letter(look: Look) -> char {
    match look {
        Look::Plain | Look::Sand => '·',
        Look::Fields => '┼',
        Look::Forest => '♣',
        Look::Hills | Look::Dunes => '∩',
        Look::Mountain | Look::Cliff => '▲',
        Look::Swamp => '"',
        Look::River => '≈',
        Look::Shallows | Look::Sea => '~',
        Look::City | Look::Port | Look::Fort => '■',
        Look::Airfield => '═',
        Look::Void => ' ',
    }
}

/// The map with a character to a cell, where there are no block glyphs or shades to paint it with.
fn chart(screen: &mut Screen, scale: &Scale, scene: Scene) {
    let (view, appearance) = (scene.view, screen.appearance());
    screen.fill(scale.area, theme::PAPER);
    for (at, hex) in
        scale.area.positions().map(|at| (at, scale.hex_in(at))).filter(|&(_, hex)| view.size().contains(hex))
    {
        let (look, wash) = (view.terrain(hex).look, scene.wash(hex));
        let glyph = match appearance.mark(wash).chars().next() {
            Some(mark) => mark,
            None if appearance.has_shades() && matches!(letter(look), '·' | '~' | '≈') => ' ',
            None => letter(look),
        };
        let is_bare = glyph != letter(look) || (glyph == '·' && wash.light() == Light::Dark);
        let paper = if appearance.has_shades() { ground(scene, hex) } else { Ink::ground(look, 0, wash) };
        screen.cell(
            at.x,
            at.y,
            glyph,
            if is_bare { Ink::outline(look, wash) } else { Ink::markings(look, wash) },
            paper,
        );
    }
    for (unit, hex, colour) in units(scene) {
        let own = if scale.wide >= 2.0 { &words::class(unit.class()).2[..1] } else { "•" };
        let glyph = if unit.side == view.side() { own } else { symbols::ENEMY };
        let ink = if unit.layer() == Layer::Air { theme::BLACK } else { theme::WHITE };
        screen.row(
            scale.cell(hex),
            &Row::new().badge(glyph, ink, symbols::paper(appearance, view, Some(unit.side), colour)),
        );
    }
}

/// `window` is the part that the main map shows, if this is a minimap.
pub(super) fn draw(screen: &mut Screen, scale: &Scale, scene: Scene, window: Option<&Lens>) {
    let (view, appearance) = (scene.view, screen.appearance());
    if appearance.is_outlined() {
        chart(screen, scale, scene);
    } else {
        paint(screen, scale, scene);
    }
    if let Some(lens) = window {
        let (right, bottom) = (i32::from(lens.area.width) - 1, i32::from(lens.area.height) - 1);
        for (x, y, corner) in [(0, 0, "┏"), (right, 0, "┓"), (0, bottom, "┗"), (right, bottom, "┛")] {
            let hex = super::clamp(lens.hex_at(x, y), view.size());
            // Odd columns hang lower, which would put the corners out of line.
            let cell = Rect { y: scale.cell(Hex::new(0, hex.row)).y, ..scale.cell(hex) };
            screen.row(cell, &Row::new().bold(corner, theme::WHITE));
        }
    }
    for (hex, place) in view.objectives().filter(|&(hex, _)| scene.cursor != Some(hex)) {
        let (glyph, ink, paper) = symbols::flag(appearance, view, place);
        screen.row(scale.cell(hex), &Row::new().badge(glyph, ink, paper));
    }
    if let Some(cursor) = scene.cursor.filter(|_| appearance.is_outlined()).map(|cursor| scale.cell(cursor)) {
        for (x, bracket) in [(cursor.x.saturating_sub(1), "["), (cursor.x + 1, "]")] {
            screen.row(
                Rect { x, ..cursor }.intersection(scale.area),
                &Row::new().badge(bracket, theme::BLACK, theme::ACCENT),
            );
        }
    }
}

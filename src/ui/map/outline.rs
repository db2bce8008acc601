//! Draws terrain as hexagons of `/`, `\` and `_`, for terminals that cannot fill them. They are the same size as the
//! filled ones.

use super::camera::MapViewport;
use super::tiles::{HexTile, VisibleTiles};
use super::{MapScene, roads, samples};
use crate::content::schema::Look;
use crate::grid::{Direction, Hex};
use crate::sort::StableSort;
use crate::ui::kit::theme::{self, ColourRole, TerminalColour, Tint, TintBrightness};
use crate::ui::{Appearance, Canvas};

/// For each row of a hex, the columns of its left and right sides.
const CLOSE: [(i32, i32); 4] = [(0, 7), (-1, 8), (-1, 8), (0, 7)];
const NORMAL: [(i32, i32); 2] = [(-1, 5), (-1, 5)];

/// A cell's glyph is overwritten only by one of the same or a higher priority.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum DrawPriority {
    Ground,
    Outline,
    Markings,
    River,
    Road,
    Buildings,
    Frame,
    Convoy,
    Sign,
}

#[derive(Clone, Copy)]
struct OutlineCell {
    glyph: char,
    foreground: TerminalColour,
    background: TerminalColour,
    priority: DrawPriority,
    tint: Tint,
}

struct OutlineGrid<'a> {
    viewport: &'a MapViewport,
    appearance: &'a Appearance,
    cells: Vec<OutlineCell>,
}

/// Markings that tell terrain apart without the help of colour, and are not mistaken for an outline.
fn texture(tile: &HexTile, close: bool) -> [&'static str; 2] {
    let (large, small) = match tile.look {
        Look::Plain | Look::River => (["", ""], ""),
        Look::Fields => ([" ┼ ┼ ┼", "┼ ┼ ┼ "], "┼ ┼ "),
        Look::Forest => (["♣ ♣ ♣ ", " ♣ ♣ ♣"], "♣♣♣ "),
        Look::Hills => ([" ∩  ∩ ", "∩  ∩  "], "∩ ∩ "),
        Look::Mountain => ([" ▲ ▲▲ ", "▲▲▲ ▲▲"], "▲▲▲ "),
        Look::Sand => ([" ·   ·", "   ·  "], " ·  "),
        Look::Dunes => ([" ∩ · ∩", "· ∩ · "], "·∩· "),
        Look::Cliff => (["TTTTTT", " TTTT "], "TTT "),
        Look::Swamp => ([" \" \" \"", "\" \" \" "], "\"\"\" "),
        Look::Shallows => ([" ~ - ~", "- ~ - "], "~-~ "),
        Look::Sea => (["~ ~ ~ ", " ~ ~ ~"], "~ ~ "),
        Look::City => ([" ■■■■ ", "■■■■■■"], "■■■■"),
        Look::Port => ([" ■■■■ ", "■═■═■═"], "■═■═"),
        Look::Airfield => (["  ╲╱  ", "══╪╪══"], "═╪══"),
        Look::Fort => (["[╦══╦]", "[════]"], "[══]"),
        Look::Void => (["XXXXXX", "XXXXXX"], "XXX "),
    };
    if close { large } else { [small, ""] }
}

/// Neighbouring hexes share an outline. Hexes are drawn in this order, so the more important one's outline shows.
fn rank(tile: &HexTile) -> impl Ord + use<> {
    let tint = tile.tint;
    let is_land = !matches!(tile.look, Look::Sea | Look::Shallows);
    (tint == Tint::Cursor, tint == Tint::Target, tint == Tint::Path, tint.brightness(), tint != Tint::Plain, is_land)
}

impl OutlineGrid<'_> {
    fn terminal_colour(&self, foreground: ColourRole) -> TerminalColour {
        self.appearance.theme.terminal_colour(foreground, self.appearance.depth)
    }

    fn sides(&self) -> &'static [(i32, i32)] {
        if self.viewport.is_close { &CLOSE } else { &NORMAL }
    }

    fn write_at(&mut self, index: usize, glyph: char, foreground: TerminalColour, priority: DrawPriority) {
        let mark = &mut self.cells[index];
        if priority >= mark.priority {
            mark.glyph = glyph;
            mark.foreground = foreground;
            mark.priority = priority;
        }
    }

    fn write(&mut self, x: i32, y: i32, glyph: char, foreground: TerminalColour, priority: DrawPriority) {
        if let Some(index) = self.viewport.index(x, y) {
            self.write_at(index, glyph, foreground, priority);
        }
    }

    fn text(&mut self, x: i32, y: i32, text: &str, foreground: TerminalColour, priority: DrawPriority) {
        for (x, glyph) in (x..).zip(text.chars()) {
            if glyph != ' ' {
                self.write(x, y, glyph, foreground, priority);
            }
        }
    }

    /// The cells of a hex's outline, each with its hexside and its glyph.
    fn outline_cells(&self, hex: Hex, floor: char) -> impl Iterator<Item = (i32, i32, Direction, char)> + use<> {
        let (x, y) = self.viewport.position(hex);
        let sides = self.sides();
        let depth = sides.len() as i32;
        let (left, right) = sides[0];
        let slopes = (0..).zip(sides).flat_map(move |(row, &(left, right))| {
            if 2 * row < depth {
                [(x + left, y + row, Direction::NorthWest, '/'), (x + right, y + row, Direction::NorthEast, '\\')]
            } else {
                [(x + left, y + row, Direction::SouthWest, '\\'), (x + right, y + row, Direction::SouthEast, '/')]
            }
        });
        let flats = move |x| [(x, y - 1, Direction::North, floor), (x, y + depth - 1, Direction::South, floor)];
        slopes.chain((x + left + 1..x + right).flat_map(flats))
    }

    fn draw_ground(&mut self, hex: Hex, tile: &HexTile) {
        let (x, y) = self.viewport.position(hex);
        let outline = self.terminal_colour(ColourRole::outline(tile.look, tile.tint));
        let is_lit = tile.tint.brightness() == TintBrightness::Lit;
        let fill = if is_lit { self.appearance.tint_mark(tile.tint).chars().next() } else { None };
        let blank = OutlineCell {
            glyph: fill.unwrap_or(' '),
            foreground: outline,
            background: tile.ground,
            priority: DrawPriority::Ground,
            tint: tile.tint,
        };
        for (y, &(left, right)) in (y..).zip(self.sides()) {
            for index in (x + left..=x + right).filter_map(|x| self.viewport.index(x, y)) {
                self.cells[index] = blank;
            }
        }
        for (x, y, side, glyph) in self.outline_cells(hex, self.appearance.bottom_edge(tile.tint)) {
            // At normal zoom the bottom edge is in one of the hex's two rows, so a filled hex leaves that edge out.
            if !(side == Direction::South && fill.is_some() && !self.viewport.is_close) {
                self.write(x, y, glyph, outline, DrawPriority::Outline);
            }
        }
    }

    fn draw_details(&mut self, hex: Hex, tile: &HexTile, has_way: bool) {
        let (x, y) = self.viewport.position(hex);
        let close = self.viewport.is_close;
        let priority = if tile.is_built_up() { DrawPriority::Buildings } else { DrawPriority::Markings };
        // At normal zoom a road takes the upper row, so the markings move to the lower one.
        let top = y + i32::from(close || (has_way && !tile.is_built_up()));
        for (y, line) in (top..).zip(texture(tile, close)) {
            self.text(x + 1, y, line, tile.markings, priority);
        }

        let outline = self.terminal_colour(ColourRole::outline(tile.look, tile.tint));
        self.text(x, y + i32::from(close), self.appearance.tint_mark(tile.tint), outline, DrawPriority::Sign);
        if let Some((sides, foreground)) = tile.frame {
            let mark = if self.appearance.is_colourless() { foreground.mark() } else { None };
            for (x, y, _, glyph) in
                self.outline_cells(hex, '_').filter(|&(_, _, side, _)| sides & (1 << side as u8) != 0)
            {
                self.write(x, y, mark.unwrap_or(glyph), self.terminal_colour(foreground), DrawPriority::Frame);
            }
        }
        if let Some(brackets) = tile.tint.brackets() {
            for (y, &(left, right)) in (y..).zip(self.sides()) {
                for (x, glyph) in [x + left, x + right].into_iter().zip(brackets) {
                    let mark = OutlineCell {
                        glyph,
                        foreground: outline,
                        background: tile.ground,
                        priority: DrawPriority::Sign,
                        tint: tile.tint,
                    };
                    if let Some(index) = self.viewport.index(x, y) {
                        self.cells[index] = mark;
                    }
                }
            }
        }
    }

    fn draw_rivers(&mut self, tiles: &VisibleTiles) {
        samples::visit(self.viewport, |index, _, samples| {
            let is_wet = |sample: &&samples::QuarterCell| {
                tiles.at(sample.hex).is_some_and(|tile| tile.river_arms & sample.river_arms != 0)
            };
            if samples.iter().filter(is_wet).count() >= 3 {
                let water = self.terminal_colour(ColourRole::river(self.cells[index].tint));
                let mark = self.cells[index];
                let ripple = if self.appearance.has_shades() {
                    self.terminal_colour(theme::TEXT.over(mark.tint))
                } else {
                    water
                };
                self.write_at(index, '≈', ripple, DrawPriority::River);
                if self.appearance.has_shades() && mark.priority < DrawPriority::Sign {
                    self.cells[index].background = water;
                }
            }
        });
    }
}

pub(super) fn draw(screen: &mut Canvas, viewport: &MapViewport, scene: MapScene) {
    let tiles = VisibleTiles::new(screen, viewport, scene);
    let background = screen.tone(theme::BACKGROUND);
    let map = &scene.view.board;
    let blank = OutlineCell {
        glyph: ' ',
        foreground: background,
        background,
        priority: DrawPriority::Ground,
        tint: Tint::Plain,
    };
    let mut grid =
        OutlineGrid { viewport, appearance: screen.appearance(), cells: vec![blank; viewport.area.area() as usize] };
    let mut hexes: Vec<_> = viewport.hexes().filter_map(|hex| Some((hex, tiles.at(hex)?))).collect();
    hexes.stable_sort_by_key(|(_, tile)| rank(tile));
    for &(hex, tile) in &hexes {
        grid.draw_ground(hex, tile);
    }
    for &(hex, tile) in &hexes {
        grid.draw_details(hex, tile, map.has_road(hex) || map.has_railway(hex));
    }
    grid.draw_rivers(&tiles);
    let lines = roads::road_glyphs(viewport, scene).into_iter().zip(roads::convoy_glyphs(viewport, scene, &[]));
    for (index, (road, convoy)) in lines.enumerate() {
        if let Some(road) = road {
            grid.write_at(index, road, screen.tone(theme::ROAD.over(grid.cells[index].tint)), DrawPriority::Road);
        }
        if let Some(convoy) = convoy {
            grid.write_at(index, convoy, screen.tone(theme::WHITE), DrawPriority::Convoy);
        }
    }
    for (position, mark) in viewport.area.positions().zip(grid.cells) {
        screen.put(position.x, position.y, mark.glyph, mark.foreground, mark.background);
    }
}

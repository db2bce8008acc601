//! Terrain as filled hexagons. Each cell is sampled at its four quarters and drawn as the block glyph that matches.

use super::camera::MapViewport;
use super::samples::{self, QuarterCell};
use super::tiles::{HexTile, VisibleTiles};
use super::{MapScene, roads};
use crate::ui::Canvas;
use crate::ui::kit::theme::{self, ColourRole, TerminalColour, TintBrightness};

/// Block glyphs, indexed by the quarters in the foreground colour: 1 upper left, 2 upper right, 4 lower left, 8 lower
/// right.
pub const QUADRANTS: [char; 16] = [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];

/// The glyph that best matches the colours of four quarters, and the indices of the quarters to take its foreground and
/// background from. The background is the more common colour.
pub(super) fn blend(quarters: &[TerminalColour; 4]) -> (char, usize, usize) {
    // A bit for each quarter that has this colour.
    let like = |tone: TerminalColour| {
        (0..4).fold(0usize, |bits, at| bits | (usize::from(quarters[at].colour == tone.colour) << at))
    };
    let first = like(quarters[0]);
    if first == 15 {
        return (' ', 0, 0);
    }
    let other = first.trailing_ones() as usize;
    if first | like(quarters[other]) == 15 {
        return if first.count_ones() > 2 { (QUADRANTS[15 - first], other, 0) } else { (QUADRANTS[first], 0, other) };
    }
    let background = (0..4).max_by_key(|&at| like(quarters[at]).count_ones()).unwrap_or(0);
    let foreground = (0..4).max_by_key(|&at| quarters[at].distance(quarters[background])).unwrap_or(0);
    let is_inked =
        |at: usize| quarters[at].distance(quarters[foreground]) < quarters[at].distance(quarters[background]);
    (QUADRANTS[(0..4).map(|at| usize::from(is_inked(at)) << at).sum::<usize>()], foreground, background)
}

fn markings(viewport: &MapViewport, tiles: &VisibleTiles) -> Vec<char> {
    let mut markings = vec![' '; viewport.area.area() as usize];
    for (hex, tile) in viewport.hexes().filter_map(|hex| Some((hex, tiles.at(hex)?))) {
        let (x, y) = viewport.position(hex);
        for (line, y) in tile.texture(viewport.is_close).into_iter().zip(y + i32::from(viewport.is_close)..) {
            for (x, glyph) in (x + 1..).zip(line.chars()) {
                if let Some(index) = viewport.index(x, y) {
                    markings[index] = glyph;
                }
            }
        }
    }
    markings
}

fn frame(tile: Option<&HexTile>, sample: &QuarterCell) -> Option<ColourRole> {
    let (sides, colour) = tile?.frame?;
    (sides & sample.hexsides != 0).then_some(colour)
}

pub(super) fn draw(canvas: &mut Canvas, viewport: &MapViewport, scene: MapScene) {
    let tiles = VisibleTiles::new(canvas, viewport, scene);
    let beyond = canvas.tone(theme::BACKGROUND);
    let markings = markings(viewport, &tiles);
    let roads = roads::road_glyphs(viewport, scene);
    let convoys = roads::convoy_glyphs(viewport, scene, &scene.overlay.route);
    samples::visit(viewport, |index, (x, y), samples| {
        // A fast path: most cells lie within one hex, or between two, with nothing on them but markings.
        let is_bare = |tile: &&HexTile| tile.frame.is_none() && tile.river_arms == 0;
        let first = samples[0].hex;
        let other = samples.iter().rfind(|sample| sample.hex != samples[0].hex);
        if let (Some(tile), None, None) = (tiles.at(first).filter(is_bare), roads[index], convoys[index]) {
            let Some(other) = other.map(|sample| sample.hex) else {
                return canvas.put(x, y, markings[index], tile.markings, tile.ground);
            };
            let quarters = |hex| (0..4).fold(0, |bits, at| bits | usize::from(samples[at].hex == hex) << at);
            let ours = quarters(first);
            let theirs = quarters(other);
            let differs = |next: &&HexTile| ours | theirs == 15 && next.ground.colour != tile.ground.colour;
            match tiles.at(other).filter(is_bare).filter(differs) {
                Some(next) if ours.count_ones() > 2 => {
                    return canvas.put(x, y, QUADRANTS[theirs], next.ground, tile.ground);
                }
                Some(next) => return canvas.put(x, y, QUADRANTS[ours], tile.ground, next.ground),
                None => {}
            }
        }
        let mut tones = [beyond; 4];
        let mut is_framed = false;
        for (tone, sample) in tones.iter_mut().zip(&samples) {
            let tile = tiles.at(sample.hex);
            match (tile, frame(tile, sample)) {
                (_, Some(frame)) => {
                    *tone = canvas.tone(frame);
                    is_framed = true;
                }
                (Some(tile), _) if tile.river_arms & sample.river_arms != 0 => {
                    *tone = canvas.tone(ColourRole::river(tile.tint))
                }
                (Some(tile), _) => *tone = tile.ground,
                (None, _) => {}
            }
        }
        let (mut glyph, foreground, beneath) = blend(&tones);
        let mut foreground = tones[foreground];
        let background = tones[beneath];
        if let Some(convoy) = convoys[index] {
            let is_lit =
                tiles.at(samples[beneath].hex).is_some_and(|tile| tile.tint.brightness() == TintBrightness::Lit);
            glyph = convoy;
            foreground = canvas.tone(if is_lit || background.is_pale() { theme::BLACK } else { theme::WHITE });
        } else if !is_framed && let Some(tile) = tiles.at(samples[beneath].hex) {
            let is_marked = glyph == ' ' && markings[index] != ' ';
            if let Some(road) = roads[index]
                && !(is_marked && tile.is_built_up())
            {
                glyph = road;
                foreground = canvas.tone(theme::ROAD.over(tile.tint));
            } else if is_marked {
                glyph = markings[index];
                foreground = tile.markings;
            }
        }
        canvas.put(x, y, glyph, foreground, background);
    });
}

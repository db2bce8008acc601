//! What is to be drawn of each hex on the screen, worked out once a frame.

use super::MapScene;
use super::front::HeldGround;
use super::ground_colours::{GroundColours, TerrainColours};
use super::samples::RIVER_CENTRE;
use super::viewport::{HexScale, MapViewport};
use crate::content::schema::Look;
use crate::game::View;
use crate::grid::{Direction, Hex, Size};
use crate::ui::Canvas;
use crate::ui::kit::theme::{self, ColourRole, Season, TerminalColour, Tint};
use crate::ui::text::logistics;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct HexTile {
    pub look: Look,
    pub tint: Tint,
    pub ground: TerminalColour,
    pub markings: TerminalColour,
    /// The hexsides along which a supply band, an area or the enemy's ground ends, a bit for each, and the line's
    /// colour.
    pub frame: Option<(u8, ColourRole)>,
    /// These three have a bit for each direction in which such a line leaves the hex.
    pub river_arms: u8,
    pub roads: u8,
    pub railways: u8,
}

#[derive(PartialEq, Eq)]
pub struct VisibleTiles {
    pub season: Season,
    corner: Hex,
    size: Size,
    /// Row by row. `None` is off the map.
    tiles: Vec<Option<HexTile>>,
}

fn direction_bits(test: impl Fn(Direction) -> bool) -> u8 {
    Direction::ALL.into_iter().filter(|&direction| test(direction)).map(|direction| 1 << direction as u8).sum()
}

impl VisibleTiles {
    pub fn new(canvas: &Canvas, viewport: &MapViewport, scene: MapScene) -> Self {
        let MapScene { view, overlay, .. } = scene;
        let (corner, window) = viewport.window();
        let mut colours = GroundColours::new(canvas, view);
        let season = colours.season;
        let shows_front = !overlay.ground_only && !overlay.control;
        let held_ground = shows_front.then(|| HeldGround::of(view, corner, window));
        let tiles = window.hexes().map(|at| {
            let hex = Hex::new(at.col + corner.col, at.row + corner.row);
            if !view.size().contains(hex) {
                return None;
            }
            let look = view.terrain(hex).look;
            let tint = scene.tint(hex);
            let TerrainColours { ground, markings } = colours.of(view.board.terrain(hex), hex.shade(), tint);
            let front = held_ground.as_ref().map_or(0, |ground| ground.front_sides(hex));
            let board = &view.board;
            Some(HexTile {
                look,
                tint,
                ground,
                markings,
                frame: frame(scene, hex).or((front != 0).then_some((front, theme::FRONT))),
                river_arms: if look == Look::River { river_arms(view, hex) } else { 0 },
                roads: if board.has_road(hex) { direction_bits(|way| board.road_leads(hex, way)) } else { 0 },
                railways: if board.has_railway(hex) { direction_bits(|way| board.railway_leads(hex, way)) } else { 0 },
            })
        });
        Self { season, corner, size: window, tiles: tiles.collect() }
    }

    pub fn at(&self, hex: Hex) -> Option<&HexTile> {
        let at = Hex::new(hex.col - self.corner.col, hex.row - self.corner.row);
        if !self.size.contains(at) {
            return None;
        }
        self.tiles[at.row as usize * usize::from(self.size.width) + at.col as usize].as_ref()
    }

    /// The tile of a hex that is given relative to `base`.
    pub fn beside(&self, base: Hex, relative: Hex) -> Option<&HexTile> {
        self.at(Hex::new(base.col + relative.col, base.row + relative.row))
    }
}

impl HexTile {
    /// Whether its markings are drawn over a road through it.
    pub fn is_built_up(&self) -> bool {
        matches!(self.look, Look::City | Look::Port | Look::Airfield | Look::Fort)
    }

    /// Markings for its middle two rows.
    pub fn texture(&self, scale: HexScale) -> [&'static str; 2] {
        let (large, small) = match self.look {
            Look::Plain | Look::River => (["", ""], ["", ""]),
            Look::Fields => (["┼──┼─┼", "┼─┼──┼"], ["┼─┼ ", " ┼─┼"]),
            Look::Forest => (["♣ ♣ ♣ ", " ♣ ♣ ♣"], ["♣ ♣ ", " ♣ ♣"]),
            Look::Hills => ([" ∩  ∩ ", "∩  ∩  "], [" ∩  ", "∩  ∩"]),
            Look::Mountain => (["  /\\  ", "/\\  /\\"], [" /\\ ", "/  \\"]),
            Look::Sand => ([" .   .", "   .  "], [" .  ", "   ."]),
            Look::Dunes => ([" ∩ . ∩", ". ∩ . "], [" ∩ .", ". ∩ "]),
            Look::Cliff => (["┬┬┬┬┬┬", " ┬┬┬┬ "], ["┬┬┬┬", ""]),
            Look::Swamp => ([" \" _\" ", "_\"  \"_"], ["\" \" ", " \"_\""]),
            Look::Shallows => ([" ~  ~ ", "  ~   "], [" ~  ", "  ~ "]),
            Look::Sea => (["  ~   ", "    ~ "], ["", " ~  "]),
            Look::City => ([" ▪■▪■ ", "■▪■■▪■"], ["▪■■▪", "■▪▪■"]),
            Look::Port => ([" ▪■▪■ ", "╥═╥═╥ "], ["▪■■▪", "╥═╥ "]),
            Look::Airfield => (["  ╲╱  ", "══╪╪══"], ["═╪══", ""]),
            Look::Fort => (["╔╦══╦╗", "╚════╝"], ["╔╦╦╗", "╚══╝"]),
            Look::Void => (["", ""], ["", ""]),
        };
        match scale {
            HexScale::Close => large,
            HexScale::Normal => small,
            HexScale::Compact => [letter(self.look, ""), ""],
        }
    }
}

/// The one character that stands for a look. `open` is that of ground and water with nothing on them.
pub fn letter(look: Look, open: &'static str) -> &'static str {
    match look {
        Look::Plain | Look::Sand | Look::River | Look::Shallows | Look::Sea => open,
        Look::Fields => "┼",
        Look::Forest => "♣",
        Look::Hills | Look::Dunes => "∩",
        Look::Mountain | Look::Cliff => "▲",
        Look::Swamp => "\"",
        Look::City | Look::Port | Look::Fort => "■",
        Look::Airfield => "═",
        Look::Void => " ",
    }
}

/// The arms along which a river leaves its hex: to each river beside it, and at its end to the sea or the map's edge.
fn river_arms(view: &View, hex: Hex) -> u8 {
    let look = |direction| {
        let next = hex.neighbour(direction);
        view.size().contains(next).then(|| view.terrain(next).look)
    };
    let rivers: Vec<Direction> =
        Direction::ALL.into_iter().filter(|&direction| look(direction) == Some(Look::River)).collect();
    let outlets = Direction::ALL
        .into_iter()
        .filter(|&direction| matches!(look(direction), None | Some(Look::Sea | Look::Shallows | Look::Void)));
    let onward =
        |direction: &Direction| rivers.first().map(|&source| hex.neighbour(source).distance(hex.neighbour(*direction)));
    let mouth = if rivers.len() < 2 { outlets.max_by_key(onward) } else { None };
    rivers.iter().copied().chain(mouth).fold(RIVER_CENTRE, |arms, direction| arms | (1 << direction as u8))
}

fn frame(scene: MapScene, hex: Hex) -> Option<(u8, ColourRole)> {
    let outlined = &scene.overlay.outlined;
    if outlined.contains(&hex) {
        return Some((direction_bits(|side| !outlined.contains(&hex.neighbour(side))), theme::ACCENT));
    }
    let band = *scene.overlay.bands.get(&hex)?;
    let ends = |side: Direction| {
        scene.view.size().contains(hex.neighbour(side))
            && scene.overlay.bands.get(&hex.neighbour(side)).is_none_or(|&beyond| beyond > band)
    };
    Some((direction_bits(ends), logistics::band_colour(band)))
}

//! What is to be drawn of each hex on the screen, worked out once a frame.

use super::MapScene;
use super::camera::MapViewport;
use super::samples::RIVER_CENTRE;
use crate::content::schema::Look;
use crate::grid::{Direction, Grid, Hex};
use crate::ui::Canvas;
use crate::ui::kit::theme::{self, ColourRole, TerminalColour, Tint};
use crate::ui::text::logistics;

#[derive(Clone, Copy)]
pub struct HexTile {
    /// The hexsides along which a supply band or an area ends, a bit for each, and the line's colour.
    pub frame: Option<(u8, ColourRole)>,
    pub look: Look,
    pub tint: Tint,
    pub ground: TerminalColour,
    pub markings: TerminalColour,
    /// A bit for each direction in which its river leaves it.
    pub river_arms: u8,
}

pub struct VisibleTiles {
    corner: Hex,
    grid: Grid<Option<HexTile>>,
}

impl VisibleTiles {
    pub fn new(canvas: &Canvas, viewport: &MapViewport, scene: MapScene) -> Self {
        let (corner, window) = viewport.window();
        let grid = Grid::from_fn(window, |at| {
            let hex = Hex::new(at.col + corner.col, at.row + corner.row);
            if !scene.view.size().contains(hex) {
                return None;
            }
            let look = scene.view.terrain(hex).look;
            let tint = scene.tint(hex);
            // On an outline map the route is a tint, since a line would be lost among the outlines and roads.
            let is_path = canvas.appearance().is_outlined() && scene.overlay.route.iter().skip(1).any(|&on| on == hex);
            let tint = if is_path && tint != Tint::Cursor { Tint::Path } else { tint };
            Some(HexTile {
                frame: frame(scene, hex),
                look,
                tint,
                ground: canvas
                    .tone(ColourRole::ground(look, hex.shade(), tint).recoloured(scene.view.terrain(hex).colour)),
                markings: canvas.tone(ColourRole::markings(look, tint)),
                river_arms: if look == Look::River { river_arms(scene, hex) } else { 0 },
            })
        });
        Self { corner, grid }
    }

    pub fn at(&self, hex: Hex) -> Option<&HexTile> {
        self.grid.get(Hex::new(hex.col - self.corner.col, hex.row - self.corner.row))?.as_ref()
    }
}

impl HexTile {
    /// Whether its markings are drawn over a road through it.
    pub fn is_built_up(&self) -> bool {
        matches!(self.look, Look::City | Look::Port | Look::Airfield | Look::Fort)
    }

    /// Markings for its middle two rows, at close and at normal zoom.
    pub fn texture(&self, close: bool) -> [&'static str; 2] {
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
        if close { large } else { small }
    }
}

/// The arms along which a river leaves its hex: to each river beside it, and at its end to the sea or the map's edge.
fn river_arms(scene: MapScene, hex: Hex) -> u8 {
    let look = |direction| {
        let next = hex.neighbour(direction);
        scene.view.size().contains(next).then(|| scene.view.terrain(next).look)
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
        let borders = Direction::ALL.into_iter().filter(|&side| !outlined.contains(&hex.neighbour(side)));
        return Some((borders.map(|side| 1 << side as u8).sum(), theme::ACCENT));
    }
    let band = *scene.overlay.bands.get(&hex)?;
    let ends = |side: &Direction| {
        scene.view.size().contains(hex.neighbour(*side))
            && scene.overlay.bands.get(&hex.neighbour(*side)).is_none_or(|&beyond| beyond > band)
    };
    let side_bits = Direction::ALL.into_iter().filter(ends).map(|side| 1 << side as u8).sum();
    Some((side_bits, logistics::band_colour(band)))
}

//! Drawing the map.

mod camera;
mod counters;
mod filled;
mod outline;
mod overview;
mod projection;
mod roads;
mod samples;
mod symbols;
mod tiles;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

pub use camera::{Camera, Zoom};
pub use filled::QUADRANTS;
pub use projection::MapProjection;
use ratatui::layout::Rect;
pub use symbols::{ENEMY, icon};

use super::Canvas;
use super::kit::click_targets::ClickTarget;
use super::kit::page::Row;
use super::kit::theme::{self, ColourRole, Tint};
use crate::content::Library;
use crate::content::schema::Look;
use crate::game::rules::logistics::SupplyBand;
use crate::game::{State, UnitId, View};
use crate::grid::{Hex, Size};
use camera::MapViewport;
use overview::OverviewScale;
use projection::DrawnMap;

/// What is shown on the map besides the view itself.
#[derive(Clone, Debug, Default)]
pub struct MapOverlay {
    pub tints: BTreeMap<Hex, Tint>,
    pub selected: Option<UnitId>,
    /// The hex that a lesson's arrows are round, which names must keep off.
    pub pointer: Option<Hex>,
    /// Short notes over hexes, such as the losses of a fight.
    pub flashes: Vec<(Hex, String)>,
    /// Numbers the columns and rows.
    pub rulers: bool,
    /// Tints each hex by who controls it, in place of the fog.
    pub control: bool,
    /// Each band is framed along the hexsides where it ends.
    pub bands: BTreeMap<Hex, SupplyBand>,
    /// The steps of supply paths, lower hex first.
    pub convoys: BTreeSet<(Hex, Hex)>,
    /// The hexes of a move being weighed, from where it starts. It changes with each step of the cursor, so it is a thin
    /// line, which costs far less to send than a wash.
    pub route: Vec<Hex>,
    /// Leaves the armies off the overview.
    pub ground_only: bool,
}

impl MapOverlay {
    pub fn add_convoy(&mut self, path: &[Hex]) {
        self.convoys.extend(path.windows(2).map(|step| (step[0].min(step[1]), step[0].max(step[1]))));
    }
}

/// The hex itself, or else the one on the map's edge that is level with it.
pub fn clamp(Hex { col, row }: Hex, size: Size) -> Hex {
    Hex::new(col.clamp(0, size.width as i16 - 1), row.clamp(0, size.height as i16 - 1))
}

pub fn middle(size: Size) -> Hex {
    Hex::new(size.width as i16 / 2, size.height as i16 / 2)
}

/// A scrap of open ground under a wash, for a key to the map.
pub fn swatch(tint: Tint, width: usize) -> Row {
    Row::new().badge(" ".repeat(width), theme::TEXT, ColourRole::ground(Look::Plain, 0, tint))
}

#[derive(Clone, Copy)]
pub struct MapScene<'a> {
    pub view: &'a View,
    pub overlay: &'a MapOverlay,
    pub cursor: Option<Hex>,
}

impl MapScene<'_> {
    fn tint(&self, hex: Hex) -> Tint {
        match self.overlay.tints.get(&hex) {
            _ if self.cursor == Some(hex) => Tint::Cursor,
            Some(&tint) => tint,
            None if self.overlay.control => self.view.holder(hex).map_or(Tint::Fog, Tint::Held),
            None if self.view.sees(hex) => Tint::Plain,
            None => Tint::Fog,
        }
    }
}

/// Draws the map and, if there is a place for it, the minimap. Both answer to the mouse.
pub fn draw(canvas: &mut Canvas, area: Rect, minimap: Option<Rect>, camera: &mut Camera, scene: MapScene) {
    let spot = |drawn| ClickTarget::Map(MapProjection { drawn, size: scene.view.size(), cursor: scene.cursor });
    let viewport = draw_without_clicks(canvas, area, camera, scene);
    canvas.add_click_target(
        area,
        spot(viewport.map_or(DrawnMap::Overview(OverviewScale::fit(area, scene.view.size())), DrawnMap::Hexes)),
    );
    if let Some((area, viewport)) = minimap.zip(viewport) {
        let scale = OverviewScale::fit(area, scene.view.size());
        // It shows the window and not the cursor, so that only a scroll changes it.
        overview::draw(
            canvas,
            &scale,
            MapScene { overlay: &MapOverlay::default(), cursor: None, ..scene },
            Some(&viewport),
        );
        canvas.add_click_target(area, spot(DrawnMap::Minimap(scale)));
    }
}

/// Draws the map, only to be looked at. Gives the lens, unless it is the overview.
pub fn draw_without_clicks(
    canvas: &mut Canvas,
    area: Rect,
    camera: &mut Camera,
    scene: MapScene,
) -> Option<MapViewport> {
    let viewport = camera.viewport(area, scene.view.size(), scene.cursor, canvas.appearance().zoom);
    match &viewport {
        Some(viewport) => {
            draw_terrain(canvas, viewport, scene);
            counters::draw(canvas, viewport, scene);
        }
        None => draw_overview(canvas, area, scene),
    }
    viewport
}

/// The whole map without its armies.
pub fn draw_terrain_overview(canvas: &mut Canvas, area: Rect, view: &View) {
    let overlay = &MapOverlay { ground_only: true, ..MapOverlay::default() };
    draw_overview(canvas, area, MapScene { view, overlay, cursor: None });
}

fn draw_overview(canvas: &mut Canvas, area: Rect, scene: MapScene) {
    overview::draw(canvas, &OverviewScale::fit(area, scene.view.size()), scene, None);
}

fn draw_terrain(canvas: &mut Canvas, viewport: &MapViewport, scene: MapScene) {
    if canvas.appearance().is_outlined() {
        outline::draw(canvas, viewport, scene)
    } else {
        filled::draw(canvas, viewport, scene)
    }
}

/// A stretch of a built-in battlefield, as a picture.
pub fn draw_backdrop(canvas: &mut Canvas, area: Rect) {
    static FIELD: LazyLock<Option<View>> =
        LazyLock::new(|| Some(View::omniscient(State::new(Library::builtin().scenario("kursk").ok()?))));
    let Some(view) = &*FIELD else { return };
    if let Some(viewport) = Camera::close().viewport(area, view.size(), Some(middle(view.size())), None) {
        draw_terrain(canvas, &viewport, MapScene { view, overlay: &MapOverlay::default(), cursor: None });
    }
}

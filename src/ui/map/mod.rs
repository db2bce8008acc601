//! Draws the map.
//!
//! `camera` chooses the part that is shown. `filled` or `outline` draws the terrain, depending on what the terminal can
//! show, and `counters` draws the units and names on top. `overview` draws the whole map at once.

mod camera;
mod counters;
mod event_marks;
mod filled;
mod outline;
mod overview;
mod projection;
mod roads;
mod samples;
mod symbols;
mod tiles;
mod unit_work;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use ratatui::layout::Rect;

use self::camera::MapViewport;
use self::overview::OverviewScale;
use self::projection::DrawnMap;
use super::Canvas;
use super::kit::click_targets::ClickTarget;
use super::kit::page::Row;
use super::kit::theme::{self, ColourRole, Tint};
use crate::content::Library;
use crate::content::schema::Look;
use crate::game::rules::logistics::SupplyBand;
use crate::game::{State, UnitId, View};
use crate::grid::{Hex, Size};

pub use camera::Camera;
pub use event_marks::mark_event;
pub use filled::QUADRANTS;
pub use projection::MapProjection;
pub use symbols::{ENEMY, icon};
pub use unit_work::has_work;

/// What is shown on the map besides the view itself.
#[derive(Clone, Debug, Default)]
pub struct MapOverlay {
    pub tints: BTreeMap<Hex, Tint>,
    pub selected: Option<UnitId>,
    /// The hex that a lesson's arrows point at. Names are kept off it.
    pub pointer: Option<Hex>,
    /// Short notes over hexes, such as the losses of a fight.
    pub flashes: Vec<(Hex, String)>,
    /// Whether the columns and rows are numbered.
    pub rulers: bool,
    /// Whether each hex is tinted by the side that controls it, in place of the fog.
    pub control: bool,
    /// The supply band of each hex. A line is drawn along the hexsides where a band ends.
    pub bands: BTreeMap<Hex, SupplyBand>,
    /// The hexes of areas that matter to the player. A line is drawn around them.
    pub outlined: BTreeSet<Hex>,
    /// The steps of supply paths, lower hex first.
    pub convoys: BTreeSet<(Hex, Hex)>,
    /// The hexes of the move being considered, from its start. It changes with each step of the cursor, so it is drawn
    /// as a thin line, which takes far fewer bytes to send than a tint.
    pub route: Vec<Hex>,
    /// Whether units are left off the overview.
    pub ground_only: bool,
}

impl MapOverlay {
    pub fn add_convoy(&mut self, path: &[Hex]) {
        self.convoys.extend(path.windows(2).map(|step| (step[0].min(step[1]), step[0].max(step[1]))));
    }
}

/// The hex on the map that is nearest to this one.
pub fn clamp(Hex { col, row }: Hex, size: Size) -> Hex {
    Hex::new(col.clamp(0, size.width as i16 - 1), row.clamp(0, size.height as i16 - 1))
}

pub fn middle(size: Size) -> Hex {
    Hex::new(size.width as i16 / 2, size.height as i16 / 2)
}

/// A sample of open ground under a tint, for the map's legend.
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
        if self.cursor == Some(hex) {
            return Tint::Cursor;
        }
        if let Some(&tint) = self.overlay.tints.get(&hex) {
            return tint;
        }
        if self.overlay.control {
            return self.view.holder(hex).map_or(Tint::Fog, Tint::Held);
        }
        if self.view.sees(hex) { Tint::Plain } else { Tint::Fog }
    }
}

/// Draws the map and, if it is given an area, the minimap. Both can be clicked.
pub fn draw(canvas: &mut Canvas, area: Rect, minimap: Option<Rect>, camera: &mut Camera, scene: MapScene) {
    let spot =
        |drawn| ClickTarget::Map(Box::new(MapProjection { drawn, size: scene.view.size(), cursor: scene.cursor }));
    let viewport = draw_without_clicks(canvas, area, camera, scene);
    let drawn = match viewport {
        Some(viewport) => DrawnMap::Hexes(viewport),
        None => DrawnMap::Overview(OverviewScale::fit(area, scene.view.size())),
    };
    canvas.add_click_target(area, spot(drawn));
    if let Some((area, viewport)) = minimap.zip(viewport) {
        let scale = OverviewScale::fit(area, scene.view.size());
        // The minimap shows the viewport and not the cursor, so that it changes only when the map scrolls.
        overview::draw(
            canvas,
            &scale,
            MapScene { overlay: &MapOverlay::default(), cursor: None, ..scene },
            Some(&viewport),
        );
        canvas.add_click_target(area, spot(DrawnMap::Minimap(scale)));
    }
}

/// Draws a map that cannot be clicked. Returns the viewport, or `None` at the overview zoom.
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

/// Draws the whole map without its units.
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

/// Draws part of a built-in battlefield, as a decoration.
pub fn draw_backdrop(canvas: &mut Canvas, area: Rect) {
    static KURSK: LazyLock<Option<View>> = LazyLock::new(|| {
        let scenario = Library::builtin().scenario("kursk").ok()?;
        Some(View::omniscient(State::new(scenario)))
    });
    let Some(view) = &*KURSK else { return };
    let size = view.size();
    if let Some(viewport) = Camera::close().viewport(area, size, Some(middle(size)), None) {
        draw_terrain(canvas, &viewport, MapScene { view, overlay: &MapOverlay::default(), cursor: None });
    }
}

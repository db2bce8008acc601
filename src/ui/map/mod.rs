//! Draws the map.
//!
//! `camera` chooses the part that is shown. `filled` or `outline` draws the terrain, depending on what the terminal can
//! show. A `MapPainter` then draws `counters`, `names`, `marks` and `effects` on top. `overview` draws the whole map at
//! once, and `briefing` adds the plan of a battle to that.

mod briefing;
mod camera;
mod counter_contents;
mod counters;
mod effects;
mod event_marks;
mod filled;
mod front;
mod ground_colours;
mod jump_labels;
mod legend;
mod marks;
mod names;
mod outline;
mod overlay;
mod overview;
mod painter;
mod projection;
mod roads;
mod samples;
mod symbols;
mod tiles;
mod unit_work;
mod viewport;

use std::sync::LazyLock;

use ratatui::layout::Rect;

use self::overview::OverviewScale;
use self::painter::MapPainter;
use self::projection::DrawnMap;
use super::Canvas;
use super::kit::appearance::Zoom;
use super::kit::click_targets::ClickTarget;
use super::kit::theme::{Season, Tint};
use crate::content::Library;
use crate::content::schema::{Ground, Look};
use crate::game::{State, View};
use crate::grid::{Hex, Size};

pub use briefing::draw as draw_briefing;
pub use camera::Camera;
pub use counter_contents::{CORE, MOVES_AND_FIRES, ONLY_FIRES, ONLY_MOVES};
pub use effects::{EffectStage, MapEffect};
pub use event_marks::{effects_of, mark_event};
pub use jump_labels::{JumpLabels, JumpStep};
pub use legend::LegendSign;
pub use overlay::{MapNote, MapOverlay};
pub use projection::MapProjection;
pub use symbols::{ENEMY, icon};
pub use unit_work::has_work;
pub use viewport::MapViewport;

/// The hex on the map that is nearest to this one.
pub fn clamp(Hex { col, row }: Hex, size: Size) -> Hex {
    Hex::new(col.clamp(0, size.width as i16 - 1), row.clamp(0, size.height as i16 - 1))
}

pub fn middle(size: Size) -> Hex {
    Hex::new(size.width as i16 / 2, size.height as i16 / 2)
}

/// The one of some hexes that is nearest to their mean.
pub fn middle_of(hexes: &[Hex]) -> Option<Hex> {
    let mean = |axis: fn(&Hex) -> i16| {
        let total: i64 = hexes.iter().map(|hex| i64::from(axis(hex))).sum();
        (total / hexes.len().max(1) as i64) as i16
    };
    let mean = Hex::new(mean(|hex| hex.col), mean(|hex| hex.row));
    hexes.iter().copied().min_by_key(|hex| hex.distance(mean))
}

/// What covers the open ground: snow or mud if the weather says so, and dust where most of the land is desert.
pub fn season(view: &View) -> Season {
    match view.weather.ground {
        Ground::Frozen => Season::Snow,
        Ground::Muddy => Season::Mud,
        Ground::Dry if is_desert(view) => Season::Desert,
        Ground::Dry => Season::Green,
    }
}

/// Looks at a hundred hexes spread over the map, so that the cost is the same for a map of any size.
fn is_desert(view: &View) -> bool {
    let size = view.size();
    let tenth = |length: u16, step: u16| (length * (2 * step + 1) / 20) as i16;
    let mut lead_of_sand = 0;
    for step in 0..100 {
        match view.terrain(Hex::new(tenth(size.width, step % 10), tenth(size.height, step / 10))).look {
            Look::Sand | Look::Dunes => lead_of_sand += 1,
            Look::Plain | Look::Fields | Look::Forest => lead_of_sand -= 1,
            _ => {}
        }
    }
    lead_of_sand > 0
}

#[derive(Clone, Copy)]
pub struct MapScene<'a> {
    pub view: &'a View,
    pub overlay: &'a MapOverlay,
    pub cursor: Option<Hex>,
}

impl MapScene<'_> {
    fn tint(&self, hex: Hex) -> Tint {
        if let Some(&tint) = self.overlay.tints.get(&hex) {
            return tint;
        }
        if self.overlay.control {
            return self.view.holder(hex).map_or(Tint::Fog, Tint::Held);
        }
        if self.overlay.ground_only || self.view.sees(hex) { Tint::Plain } else { Tint::Fog }
    }
}

/// Draws the map and, if it is given an area, the minimap. Both can be clicked. Returns the viewport, or `None` at the
/// overview zoom.
pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    minimap: Option<Rect>,
    camera: &mut Camera,
    scene: MapScene,
) -> Option<MapViewport> {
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
    viewport
}

/// Draws an overlay's legend at the bottom of `area`.
pub fn draw_legend(canvas: &mut Canvas, area: Rect, scene: MapScene) {
    legend::draw(canvas, area, &scene.overlay.legend, season(scene.view));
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
            draw_terrain(canvas, viewport, camera, scene);
            draw_over_terrain(&mut MapPainter::new(canvas, viewport, scene));
        }
        None => draw_overview(canvas, area, scene),
    }
    viewport
}

fn draw_over_terrain(painter: &mut MapPainter) {
    let MapScene { view, overlay, .. } = painter.scene;
    painter.draw_remembered_enemies();
    for hex in painter.viewport.hexes() {
        painter.draw_counters(hex);
    }
    let places = painter.viewport.within(&view.places);
    for &(hex, place) in &places {
        painter.draw_flag(hex, place);
    }
    painter.draw_bridges_and_battles();
    painter.draw_notes();
    if overlay.jump_labels.is_none() {
        painter.draw_names(&places);
    }
    painter.draw_route();
    painter.draw_cursor();
    for &(effect, frame) in &overlay.effects {
        painter.draw_effect(effect, frame);
    }
    if let Some(labels) = &overlay.jump_labels {
        painter.draw_jump_labels(labels);
    }
    if overlay.rulers {
        painter.draw_rulers();
    }
}

/// Draws the whole map without its units.
pub fn draw_terrain_overview(canvas: &mut Canvas, area: Rect, view: &View) {
    let overlay = &MapOverlay { ground_only: true, ..MapOverlay::default() };
    draw_overview(canvas, area, MapScene { view, overlay, cursor: None });
}

fn draw_overview(canvas: &mut Canvas, area: Rect, scene: MapScene) {
    overview::draw(canvas, &OverviewScale::fit(area, scene.view.size()), scene, None);
}

fn draw_terrain(canvas: &mut Canvas, viewport: &MapViewport, camera: &mut Camera, scene: MapScene) {
    if canvas.appearance().is_outlined() {
        outline::draw(canvas, viewport, scene)
    } else {
        filled::draw(canvas, viewport, scene, &mut camera.last_terrain)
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
    let mut camera = Camera::at_zoom(Zoom::Close);
    if let Some(viewport) = camera.viewport(area, size, Some(middle(size)), None) {
        let overlay = &MapOverlay { ground_only: true, ..MapOverlay::default() };
        draw_terrain(canvas, &viewport, &mut camera, MapScene { view, overlay, cursor: None });
    }
}

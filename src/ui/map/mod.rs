//! Drawing the map.

mod camera;
mod counters;
mod ground;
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
pub use ground::QUADRANTS;
pub use projection::Projection;
use ratatui::layout::Rect;
pub use symbols::{ENEMY, icon};

use self::camera::Lens;
use self::overview::Scale;
use self::projection::Drawn;
use super::Screen;
use super::page::Row;
use super::spots::Spot;
use super::theme::{self, Ink, Wash};
use crate::content::Library;
use crate::content::schema::Look;
use crate::game::logistics::Band;
use crate::game::{State, UnitId, View};
use crate::grid::{Hex, Size};

/// What is shown on the map besides the view itself.
#[derive(Clone, Debug, Default)]
pub struct Overlay {
    pub washes: BTreeMap<Hex, Wash>,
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
    pub bands: BTreeMap<Hex, Band>,
    /// The steps of supply paths, lower hex first.
    pub convoys: BTreeSet<(Hex, Hex)>,
    /// The hexes of a move being weighed, from where it starts. It changes with each step of the cursor, so it is a thin
    /// line, which costs far less to send than a wash.
    pub route: Vec<Hex>,
    /// Leaves the armies off the overview.
    pub ground_only: bool,
}

impl Overlay {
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
pub fn swatch(wash: Wash, width: usize) -> Row {
    Row::new().badge(" ".repeat(width), theme::TEXT, Ink::ground(Look::Plain, 0, wash))
}

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub view: &'a View,
    pub overlay: &'a Overlay,
    pub cursor: Option<Hex>,
}

impl Scene<'_> {
    fn wash(&self, hex: Hex) -> Wash {
        match self.overlay.washes.get(&hex) {
            _ if self.cursor == Some(hex) => Wash::Cursor,
            Some(&wash) => wash,
            None if self.overlay.control => self.view.holder(hex).map_or(Wash::Fog, Wash::Held),
            None if self.view.sees(hex) => Wash::Plain,
            None => Wash::Fog,
        }
    }
}

/// Draws the map and, if there is a place for it, the minimap. Both answer to the mouse.
pub fn draw(screen: &mut Screen, area: Rect, minimap: Option<Rect>, camera: &mut Camera, scene: Scene) {
    let spot = |drawn| Spot::Map(Projection { drawn, size: scene.view.size(), cursor: scene.cursor });
    let lens = draw_picture(screen, area, camera, scene);
    screen.spot(area, spot(lens.map_or(Drawn::Overview(Scale::fit(area, scene.view.size())), Drawn::Hexes)));
    if let Some((area, lens)) = minimap.zip(lens) {
        let scale = Scale::fit(area, scene.view.size());
        // It shows the window and not the cursor, so that only a scroll changes it.
        overview::draw(screen, &scale, Scene { overlay: &Overlay::default(), cursor: None, ..scene }, Some(&lens));
        screen.spot(area, spot(Drawn::Minimap(scale)));
    }
}

/// Draws the map, only to be looked at. Gives the lens, unless it is the overview.
pub fn draw_picture(screen: &mut Screen, area: Rect, camera: &mut Camera, scene: Scene) -> Option<Lens> {
    let lens = camera.aim(area, scene.view.size(), scene.cursor, screen.appearance().zoom);
    match &lens {
        Some(lens) => {
            draw_terrain(screen, lens, scene);
            counters::draw(screen, lens, scene);
        }
        None => draw_overview(screen, area, scene),
    }
    lens
}

/// The whole map without its armies.
pub fn draw_sketch(screen: &mut Screen, area: Rect, view: &View) {
    let overlay = &Overlay { ground_only: true, ..Overlay::default() };
    draw_overview(screen, area, Scene { view, overlay, cursor: None });
}

fn draw_overview(screen: &mut Screen, area: Rect, scene: Scene) {
    overview::draw(screen, &Scale::fit(area, scene.view.size()), scene, None);
}

fn draw_terrain(screen: &mut Screen, lens: &Lens, scene: Scene) {
    if screen.appearance().is_outlined() {
        outline::draw(screen, lens, scene)
    } else {
        ground::draw(screen, lens, scene)
    }
}

/// A stretch of a built-in battlefield, as a picture.
pub fn draw_backdrop(screen: &mut Screen, area: Rect) {
    static FIELD: LazyLock<Option<View>> =
        LazyLock::new(|| Some(View::all_seeing(State::new(Library::builtin().scenario("kursk").ok()?))));
    let Some(view) = &*FIELD else { return };
    if let Some(lens) = Camera::close().aim(area, view.size(), Some(middle(view.size())), None) {
        draw_terrain(screen, &lens, Scene { view, overlay: &Overlay::default(), cursor: None });
    }
}

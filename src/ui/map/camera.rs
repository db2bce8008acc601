//! Which part of the map is on the screen, and at what zoom.

use ratatui::layout::Rect;

use crate::grid::{Hex, Size};
use crate::ui::kit::appearance::Zoom;

#[derive(Clone, Debug, Default)]
pub struct Camera {
    /// The zoom that the player chose, which overrides their settings and the size of the screen.
    chosen_zoom: Option<Zoom>,
    /// As last drawn.
    zoom: Zoom,
    /// The map cell at the top left. `None` until the next frame chooses it.
    corner: Option<(i32, i32)>,
    /// A hex to centre on in place of the cursor, the next time that `corner` is chosen.
    centre: Option<Hex>,
    /// Where the cursor was when the mouse last moved the map. The camera does not follow the cursor until it leaves
    /// this hex.
    held_at: Option<Hex>,
}

/// The part of the map that one frame shows. Map cells count from the top left of hex 0,0.
#[derive(Clone, Copy, Debug)]
pub struct MapViewport {
    pub area: Rect,
    pub is_close: bool,
    /// The size of a hex: the cells from one column to the next, and from one row to the next.
    pub pitch: (i32, i32),
    pub corner: (i32, i32),
    size: Size,
}

impl Camera {
    pub(super) fn close() -> Self {
        Self { chosen_zoom: Some(Zoom::Close), ..Self::default() }
    }

    pub fn zoom(&self) -> Zoom {
        self.chosen_zoom.unwrap_or(self.zoom)
    }

    pub fn next_zoom(&mut self) {
        self.chosen_zoom = Some(match self.zoom() {
            Zoom::Normal => Zoom::Close,
            Zoom::Close => Zoom::Overview,
            Zoom::Overview => Zoom::Normal,
        });
    }

    pub fn zoom_in(&mut self) {
        self.chosen_zoom = Some(if self.zoom() == Zoom::Overview { Zoom::Normal } else { Zoom::Close });
    }

    pub fn zoom_out(&mut self) {
        self.chosen_zoom = Some(if self.zoom() == Zoom::Close { Zoom::Normal } else { Zoom::Overview });
    }

    pub fn centre_on(&mut self, hex: Hex) {
        self.corner = None;
        self.centre = Some(hex);
        self.held_at = None;
    }

    /// Moves by a number of cells, and stays there until the cursor leaves its hex or `follow` is called.
    pub fn pan(&mut self, right: i16, down: i16, cursor: Hex) {
        self.corner = self.corner.map(|(x, y)| (x + i32::from(right), y + i32::from(down)));
        self.held_at = Some(cursor);
    }

    pub fn follow(&mut self) {
        self.held_at = None;
    }

    /// The viewport for a frame, with `focus` in view, or `None` at the overview zoom. The map scrolls in jumps,
    /// because every scroll redraws all of it.
    pub(super) fn viewport(
        &mut self,
        area: Rect,
        size: Size,
        focus: Option<Hex>,
        usual: Option<Zoom>,
    ) -> Option<MapViewport> {
        let fitting = if area.width >= 96 && area.height >= 34 { Zoom::Close } else { Zoom::Normal };
        let zoom = self.chosen_zoom.or(usual).unwrap_or(fitting);
        if self.zoom != zoom {
            self.zoom = zoom;
            self.corner = None;
            self.held_at = None;
        }
        let pitch = match zoom {
            Zoom::Close => (8, 4),
            Zoom::Normal => (6, 2),
            Zoom::Overview => return None,
        };
        let mut viewport = MapViewport { area, is_close: zoom == Zoom::Close, pitch, corner: (0, 0), size };
        let focus = focus.unwrap_or_default();
        if self.held_at != Some(focus) {
            self.held_at = None;
        }
        let (focus_x, focus_y) = viewport.origin(focus);
        let (centre_x, centre_y) = viewport.origin(self.centre.take().unwrap_or(focus));
        let (hex_width, hex_height) = pitch;
        let horizontal =
            ScrollAxis { hex: hex_width, window: area.width.into(), map: i32::from(size.width) * hex_width };
        let map_height = i32::from(size.height) * hex_height + hex_height / 2;
        let vertical = ScrollAxis { hex: hex_height, window: area.height.into(), map: map_height };

        let (mut x, mut y) = self.corner.unwrap_or((horizontal.centred_on(centre_x), vertical.centred_on(centre_y)));
        if self.held_at.is_none() {
            x = horizontal.following(x, focus_x);
            y = vertical.following(y, focus_y);
        }
        viewport.corner = (horizontal.clamped(x), vertical.clamped(y));
        self.corner = Some(viewport.corner);
        Some(viewport)
    }
}

/// The lengths, in cells, of a hex, the window and the whole map in one direction. Each method returns the map cell at
/// which the window starts.
struct ScrollAxis {
    hex: i32,
    window: i32,
    map: i32,
}

impl ScrollAxis {
    fn centred_on(&self, cell: i32) -> i32 {
        cell + (self.hex - self.window) / 2
    }

    /// Jumps to centre on `focus` if it is near an edge of the window.
    fn following(&self, start: i32, focus: i32) -> i32 {
        let margin = self.hex.max(self.window / 8);
        let before = focus - start;
        let after = self.window - before - self.hex;
        if before < margin || after < margin { self.centred_on(focus) } else { start }
    }

    /// Keeps the window on the map, or centres a map that is smaller than the window.
    fn clamped(&self, start: i32) -> i32 {
        if self.map <= self.window {
            return (self.map - self.window) / 2;
        }
        start.clamp(-1, self.map - self.window + 1)
    }
}

impl MapViewport {
    fn origin(&self, hex: Hex) -> (i32, i32) {
        let col = i32::from(hex.col);
        let row = i32::from(hex.row);
        (col * self.pitch.0, row * self.pitch.1 + (col & 1) * self.pitch.1 / 2)
    }

    /// The top left of a hex's box, in cells from the top left of the area.
    pub fn position(&self, hex: Hex) -> (i32, i32) {
        let (x, y) = self.origin(hex);
        (x - self.corner.0, y - self.corner.1)
    }

    /// The hex, on the map or off it, whose box holds a cell of the area.
    pub fn hex_at(&self, x: i32, y: i32) -> Hex {
        let col = (x + self.corner.0).div_euclid(self.pitch.0);
        Hex::new(col as i16, (y + self.corner.1 - (col & 1) * self.pitch.1 / 2).div_euclid(self.pitch.1) as i16)
    }

    /// The index of a cell of the area, row by row.
    pub fn index(&self, x: i32, y: i32) -> Option<usize> {
        let width = i32::from(self.area.width);
        let height = i32::from(self.area.height);
        if !(0..width).contains(&x) || !(0..height).contains(&y) {
            return None;
        }
        Some((y * width + x) as usize)
    }

    /// The top left hex and the size of a block of hexes that covers the area, with a margin.
    pub fn window(&self) -> (Hex, Size) {
        let first = |corner: i32, pitch: i32| (corner.div_euclid(pitch) - 2) as i16;
        let count = |cells: u16, pitch: i32| cells / pitch as u16 + 6;
        let size = Size { width: count(self.area.width, self.pitch.0), height: count(self.area.height, self.pitch.1) };
        (Hex::new(first(self.corner.0, self.pitch.0), first(self.corner.1, self.pitch.1)), size)
    }

    /// The hexes in that block that are on the map.
    pub fn hexes(&self) -> impl Iterator<Item = Hex> {
        let (corner, window) = self.window();
        let size = self.size;
        let hexes = window.hexes().map(move |hex| Hex::new(hex.col + corner.col, hex.row + corner.row));
        hexes.filter(move |&hex| size.contains(hex))
    }
}

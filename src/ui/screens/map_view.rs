//! The layout that every map screen shares: a top bar, the map with its cursor, and a side panel.

use ratatui::layout::Rect;

use crate::game::{Phase, View};
use crate::grid::{Direction, Hex, Size};
use crate::ui::kit::action::Action;
use crate::ui::kit::appearance::Zoom;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::theme;
use crate::ui::map::{self, Camera, MapOverlay, MapScene};
use crate::ui::text::words;
use crate::ui::{Canvas, Key, Keymap, MapGesture};

#[derive(Clone, Debug, Default)]
pub struct MapView {
    pub cursor: Hex,
    pub camera: Camera,
    /// The player has toggled the minimap away from what their settings say.
    minimap_flipped: bool,
}

impl MapView {
    /// Starts with the cursor in the middle of the viewer's army.
    pub fn centred_on_army(view: &View) -> Self {
        let own: Vec<Hex> = view.units_on_map(view.side()).map(|(_, hex)| hex).collect();
        let own = if own.is_empty() { view.scenario.side(view.side()).deployment.clone() } else { own };
        let mean = |axis: fn(&Hex) -> i16| {
            let total: i64 = own.iter().map(|hex| i64::from(axis(hex))).sum();
            (total / own.len().max(1) as i64) as i16
        };
        let middle = Hex::new(mean(|hex| hex.col), mean(|hex| hex.row));
        let mut map_view = Self {
            cursor: own.iter().copied().min_by_key(|hex| hex.distance(middle)).unwrap_or(middle),
            ..Self::default()
        };
        map_view.camera.centre_on(middle);
        map_view
    }

    /// Moves the cursor or the camera. Returns false for a key that does neither.
    pub fn handle_key(&mut self, key: Key, size: Size, keymap: &Keymap) -> bool {
        if let Key::Map(gesture) = key {
            self.handle_mouse(gesture, size);
            return true;
        }
        // A key acts at the cursor, so the cursor must be in sight. Enter is left out because a second click sends it.
        if key != Key::Enter {
            self.camera.follow();
        }
        let Some(action) = keymap.action(key) else { return false };
        match action {
            Action::Zoom => self.camera.next_zoom(),
            Action::ZoomIn => self.camera.zoom_in(),
            Action::ZoomOut => self.camera.zoom_out(),
            Action::Minimap => self.minimap_flipped = !self.minimap_flipped,
            _ => {
                let Some(to) = self.cursor_after(action) else { return false };
                self.move_cursor(to, size);
            }
        }
        true
    }

    fn cursor_after(&self, action: Action) -> Option<Hex> {
        const LEAP: i16 = 6;
        let Hex { col, row } = self.cursor;
        let toward = |direction| self.cursor.neighbour(direction);
        Some(match action {
            Action::North => toward(Direction::North),
            Action::South => toward(Direction::South),
            Action::West => Hex::new(col - 1, row),
            Action::East => Hex::new(col + 1, row),
            Action::NorthWest => toward(Direction::NorthWest),
            Action::NorthEast => toward(Direction::NorthEast),
            Action::SouthWest => toward(Direction::SouthWest),
            Action::SouthEast => toward(Direction::SouthEast),
            Action::LeapNorth => Hex::new(col, row - LEAP),
            Action::LeapSouth => Hex::new(col, row + LEAP),
            Action::LeapWest => Hex::new(col - LEAP, row),
            Action::LeapEast => Hex::new(col + LEAP, row),
            _ => return None,
        })
    }

    fn move_cursor(&mut self, to: Hex, size: Size) {
        self.cursor = map::clamp(to, size);
    }

    fn handle_mouse(&mut self, pointing: MapGesture, size: Size) {
        match pointing {
            MapGesture::At(hex) => {
                self.move_cursor(hex, size);
                self.camera.pan(0, 0, self.cursor);
            }
            MapGesture::Centre(hex) => {
                self.move_cursor(hex, size);
                self.camera.centre_on(self.cursor);
            }
            MapGesture::Pan(right, down) => self.camera.pan(right, down, self.cursor),
        }
    }

    /// Draws everything except the hints. `panel` writes the side panel, and is told how many lines it has.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        view: &View,
        overlay: &MapOverlay,
        message: &Row,
        panel: impl FnOnce(&mut Page, usize),
    ) {
        let Rect { width, height, .. } = canvas.area();
        let panel_width = (width * 3 / 11).clamp(25, 38);
        let map_area = Rect::new(0, 1, width - panel_width - 1, height - 3);
        let scene = MapScene { view, overlay, cursor: Some(self.cursor) };
        let mut side = Rect { x: map_area.right() + 1, width: panel_width, ..map_area };
        let is_wanted = canvas.appearance().minimap.unwrap_or(side.height >= 33) != self.minimap_flipped;
        let rows = side.height.saturating_sub(24).clamp(7, 14);
        let minimap = is_wanted.then_some(Rect { y: side.bottom() - rows, height: rows, ..side });
        map::draw(canvas, map_area, minimap, &mut self.camera, scene);
        if is_wanted && self.camera.zoom() != Zoom::Overview {
            side.height -= rows + 1;
        }
        let mut page = Page::new(side.width - u16::from(panel_width > 25));
        panel(&mut page, side.height.into());
        canvas.page(side, page.rows());
        canvas.row(Rect::new(1, height - 2, width - 1, 1), &message.clone().truncated((width - 1).into()));
        draw_top_bar(canvas, view);
    }
}

fn draw_top_bar(canvas: &mut Canvas, view: &View) {
    let side = view.side();
    let wide = canvas.area().width >= 110;
    let name = crate::ui::kit::page::fit(words::side(view, side), if wide { 24 } else { 12 });
    let turn = if view.phase == Phase::Deployment {
        "Deployment".into()
    } else {
        format!("Turn {}/{}", view.turn, view.last_turn)
    };
    let mut left = Row::new().badge(format!(" {} ", name.trim_end()), theme::WHITE, theme::side_colours(side).counter);
    let date = view.date.in_words();
    left = left.text(format!(" {turn}  ")).faint(format!("{date}  ")).text(words::weather(view.weather));
    let tally = format!("{}/{}", view.objectives_held(side), view.objectives().count());
    let right = Row::new().faint("Prestige ").text(format!("{}  ", view.sides[side].prestige));
    let right = right.coloured(if wide { "★ Objectives " } else { "★ " }, theme::ACCENT).text(tally);
    canvas.bar(0, &left, &right);
}

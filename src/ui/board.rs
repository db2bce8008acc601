//! The frame that every map screen shares: a top bar, the map and its cursor, and a side panel.

use ratatui::layout::Rect;

use super::keymap::Action;
use super::map::{self, Camera, Overlay, Scene, Zoom};
use super::page::{Page, Row};
use super::{Key, Pointing, Screen, theme, words};
use crate::game::{Phase, View};
use crate::grid::{Direction, Hex, Size};

#[derive(Clone, Debug, Default)]
pub struct Board {
    pub cursor: Hex,
    pub camera: Camera,
    /// Whether the player has asked for the opposite of the minimap that their settings give.
    minimap_flipped: bool,
}

impl Board {
    /// Opens on the middle of the viewer's army.
    pub fn on_army(view: &View) -> Self {
        let own: Vec<Hex> = view.fielded(view.side()).map(|(_, hex)| hex).collect();
        let own = if own.is_empty() { view.scenario.side(view.side()).deployment.clone() } else { own };
        let mean = |axis: fn(&Hex) -> i16| {
            (own.iter().map(|hex| i64::from(axis(hex))).sum::<i64>() / own.len().max(1) as i64) as i16
        };
        let middle = Hex::new(mean(|hex| hex.col), mean(|hex| hex.row));
        let mut board = Self {
            cursor: own.iter().copied().min_by_key(|hex| hex.distance(middle)).unwrap_or(middle),
            ..Self::default()
        };
        board.camera.centre_on(middle);
        board
    }

    /// Moves the cursor or the camera. False for a key that does neither.
    pub fn steer(&mut self, key: Key, size: Size) -> bool {
        if let Key::Map(pointing) = key {
            self.point(pointing, size);
            return true;
        }
        // Whatever a key does, it does at the cursor, so that must be in sight. Enter is also a second click.
        if key != Key::Enter {
            self.camera.follow();
        }
        match Action::of(key) {
            Some(Action::Zoom) => self.camera.next_zoom(),
            Some(Action::ZoomIn) => self.camera.zoom_in(),
            Some(Action::ZoomOut) => self.camera.zoom_out(),
            Some(Action::Minimap) => self.minimap_flipped = !self.minimap_flipped,
            action => return action.and_then(|action| self.step(action)).map(|to| self.go(to, size)).is_some(),
        }
        true
    }

    fn step(&self, action: Action) -> Option<Hex> {
        const LEAP: i16 = 6;
        let (Hex { col, row }, toward) = (self.cursor, |direction| self.cursor.neighbour(direction));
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

    fn go(&mut self, to: Hex, size: Size) {
        self.cursor = map::clamp(to, size);
    }

    fn point(&mut self, pointing: Pointing, size: Size) {
        match pointing {
            Pointing::At(hex) => {
                self.go(hex, size);
                self.camera.pan((0, 0), self.cursor);
            }
            Pointing::Centre(hex) => {
                self.go(hex, size);
                self.camera.centre_on(self.cursor);
            }
            Pointing::Pan(right, down) => self.camera.pan((right, down), self.cursor),
        }
    }

    /// Draws all but the hints. `panel` fills a page of which so many lines will show.
    pub fn draw(
        &mut self,
        screen: &mut Screen,
        view: &View,
        overlay: &Overlay,
        message: &Row,
        panel: impl FnOnce(&mut Page, usize),
    ) {
        let Rect { width, height, .. } = screen.area();
        let panel_width = (width * 3 / 11).clamp(25, 38);
        let map_area = Rect::new(0, 1, width - panel_width - 1, height - 3);
        let scene = Scene { view, overlay, cursor: Some(self.cursor) };
        let mut side = Rect { x: map_area.right() + 1, width: panel_width, ..map_area };
        let is_wanted = screen.appearance().minimap.unwrap_or(side.height >= 33) != self.minimap_flipped;
        let rows = side.height.saturating_sub(24).clamp(7, 14);
        let minimap = is_wanted.then_some(Rect { y: side.bottom() - rows, height: rows, ..side });
        map::draw(screen, map_area, minimap, &mut self.camera, scene);
        if is_wanted && self.camera.zoom() != Zoom::Overview {
            side.height -= rows + 1;
        }
        let mut page = Page::new(side.width - u16::from(panel_width > 25));
        panel(&mut page, side.height.into());
        screen.page(side, page.rows());
        screen.row(Rect::new(1, height - 2, width - 1, 1), &message.clone().within((width - 1).into()));
        top_bar(screen, view);
    }
}

fn top_bar(screen: &mut Screen, view: &View) {
    let (side, wide) = (view.side(), screen.area().width >= 110);
    let name = super::page::fit(words::side(view, side), if wide { 24 } else { 12 });
    let turn = if view.phase == Phase::Deployment {
        "Deployment".into()
    } else {
        format!("Turn {}/{}", view.turn, view.scenario.turns)
    };
    let mut left = Row::new().badge(format!(" {} ", name.trim_end()), theme::WHITE, theme::livery(side).counter);
    left =
        left.text(format!(" {turn}  ")).faint(format!("{}  ", view.date.in_words())).text(words::weather(view.weather));
    let tally = format!("{}/{}", view.objectives_held(side), view.objectives().count());
    let right = Row::new().faint("Prestige ").text(format!("{}  ", view.sides[side].prestige));
    let right = right.ink(if wide { "★ Objectives " } else { "★ " }, theme::ACCENT).text(tally);
    screen.bar(0, &left, &right);
}

//! What can be clicked in a frame. Screens leave these behind as they draw, so the mouse works on all of them.

use ratatui::layout::{Position, Rect};

use super::map::Projection;
use super::{Button, Key, Mouse, Pointing};

/// How many lines of text, or rows of the map, a notch of the wheel moves.
const NOTCH: i16 = 3;

#[derive(Clone, Debug)]
pub(super) enum Spot {
    Key(Key),
    Keys(Vec<Key>),
    /// An item so many places below the chosen one in a list, and the key to press once there.
    Item(isize, Option<Key>),
    Map(Projection),
}

#[derive(Debug, Default)]
pub struct Spots(Vec<(Rect, Spot)>);

/// The left button, between its press and its release.
#[derive(Default)]
pub struct Hand(Option<Position>);

impl Spots {
    pub(super) fn add(&mut self, area: Rect, spot: Spot) {
        self.0.push((area, spot));
    }

    /// Forgets what is about to be drawn over.
    pub(super) fn cover(&mut self, area: Rect) {
        self.0.retain(|(spot, _)| area.intersection(*spot) != *spot);
    }

    pub(super) fn move_line(&mut self, from: u16, to: u16) {
        self.0.iter_mut().filter(|(area, _)| area.y == from).for_each(|(area, _)| area.y = to);
    }

    pub(super) fn maps(&self) -> impl Iterator<Item = &Projection> {
        self.0.iter().filter_map(|(_, spot)| if let Spot::Map(map) = spot { Some(map) } else { None })
    }

    fn at(&self, position: Position) -> Option<&Spot> {
        self.0.iter().rfind(|(area, _)| area.contains(position)).map(|(_, spot)| spot)
    }

    /// The keys that do what the mouse asks. A first click points, and a second on the same thing is Enter.
    pub fn keys(&self, hand: &mut Hand, mouse: Mouse) -> Vec<Key> {
        let (here, has) =
            (Position::new(mouse.x, mouse.y), |is: fn(&Spot) -> bool| self.0.iter().any(|(_, spot)| is(spot)));
        match mouse.button {
            Button::Left => {
                hand.0 = Some(here);
                Vec::new()
            }
            Button::Released => hand.0.take().map_or(Vec::new(), |pressed| self.stroke(pressed, here)),
            Button::Right => vec![Key::Esc],
            Button::Wheel(right, down) if has(|spot| matches!(spot, Spot::Map(_))) => {
                vec![Key::Map(Pointing::Pan(right * NOTCH * 4, down * NOTCH * 2))]
            }
            Button::Wheel(0, down) => {
                let lines = if has(|spot| matches!(spot, Spot::Item(..))) { 1 } else { NOTCH as usize };
                vec![if down > 0 { Key::Down } else { Key::Up }; lines]
            }
            Button::Wheel(..) => Vec::new(),
        }
    }

    fn stroke(&self, pressed: Position, released: Position) -> Vec<Key> {
        let back = |from: u16, to: u16| (i32::from(from) - i32::from(to)).clamp(-1000, 1000) as i16;
        let (right, down) = (back(pressed.x, released.x), back(pressed.y, released.y));
        // A hand that slips by a cell still means a click.
        let is_drag = right.abs() > 2 || down.abs() > 1;
        match self.at(pressed) {
            Some(Spot::Map(_)) if is_drag => vec![Key::Map(Pointing::Pan(right, down))],
            _ if is_drag => Vec::new(),
            Some(Spot::Map(projection)) => Vec::from_iter(projection.click(pressed)),
            Some(&Spot::Key(key)) => vec![key],
            Some(Spot::Keys(keys)) => keys.clone(),
            Some(Spot::Item(0, None)) => vec![Key::Enter],
            Some(&Spot::Item(steps, then)) => {
                let step = if steps > 0 { Key::Down } else { Key::Up };
                std::iter::repeat_n(step, steps.unsigned_abs()).chain(then).collect()
            }
            None => Vec::new(),
        }
    }
}

//! Whose ground each hex is, as far as the viewer can tell. The front line runs where the two sides' ground meets.

use std::collections::VecDeque;

use crate::content::schema::{Domain, Look};
use crate::game::rules::logistics;
use crate::game::{Side, View};
use crate::grid::{Direction, Grid, Hex, Size};

/// Without logistics nobody controls hexes, so a hex counts for the side with the nearest land unit or place. This is
/// the farthest that one counts.
const INFLUENCE: i16 = 6;

/// The holders of a block of hexes.
pub struct HeldGround {
    corner: Hex,
    holders: Grid<Option<Side>>,
}

pub fn is_land(view: &View, hex: Hex) -> bool {
    view.size().contains(hex) && !matches!(view.terrain(hex).look, Look::Sea | Look::Shallows | Look::Void)
}

impl HeldGround {
    /// For the block of this size whose top left hex is `corner`.
    pub fn of(view: &View, corner: Hex, size: Size) -> Self {
        // The margin makes the line the same wherever the block is.
        let margin = if logistics::is_on(view) { 1 } else { INFLUENCE + 1 };
        let corner = Hex::new(corner.col - margin, corner.row - margin);
        let size = Size { width: size.width + 2 * margin as u16, height: size.height + 2 * margin as u16 };
        if logistics::is_on(view) {
            let holders = Grid::from_fn(size, |at| {
                let hex = Hex::new(at.col + corner.col, at.row + corner.row);
                view.holder(hex).filter(|_| is_land(view, hex))
            });
            return Self { corner, holders };
        }
        let mut ground = Self { corner, holders: Grid::filled(size, None) };
        ground.spread_influence(view);
        ground
    }

    fn spread_influence(&mut self, view: &View) {
        let mut sources = Vec::new();
        // The enemy comes first, so that ground at an equal distance is not taken for safe.
        for side in [view.side().enemy(), view.side()] {
            let troops = view.units_on_map(side).filter(|(unit, _)| unit.domain() == Domain::Land);
            sources.extend(troops.map(|(_, hex)| (hex, side)));
        }
        sources.extend(view.remembered_enemies().map(|sighting| (sighting.contact.hex, view.side().enemy())));
        sources.extend(view.places.iter().filter_map(|(&hex, place)| Some((hex, place.side()?))));

        let mut frontier = VecDeque::new();
        for (hex, side) in sources {
            if self.claim(view, hex, side) {
                frontier.push_back((hex, side, 0));
            }
        }
        while let Some((hex, side, distance)) = frontier.pop_front() {
            for next in hex.neighbours() {
                if distance < INFLUENCE && self.claim(view, next, side) {
                    frontier.push_back((next, side, distance + 1));
                }
            }
        }
    }

    /// Gives a free hex of land to a side. Returns false for any other hex.
    fn claim(&mut self, view: &View, hex: Hex, side: Side) -> bool {
        match self.holders.get_mut(self.relative(hex)) {
            Some(holder @ None) if is_land(view, hex) => {
                *holder = Some(side);
                true
            }
            _ => false,
        }
    }

    fn relative(&self, hex: Hex) -> Hex {
        Hex::new(hex.col - self.corner.col, hex.row - self.corner.row)
    }

    pub fn holder(&self, hex: Hex) -> Option<Side> {
        *self.holders.get(self.relative(hex))?
    }

    /// A bit for each of a hex's three upper sides that the front runs along. The lower ones are left to the hexes
    /// below, since a counter would hide the line there.
    pub fn front_sides(&self, hex: Hex) -> u8 {
        let Some(holder) = self.holder(hex) else { return 0 };
        let upper_sides = [Direction::NorthWest, Direction::North, Direction::NorthEast].into_iter();
        let borders = upper_sides.filter(|&side| self.holder(hex.neighbour(side)) == Some(holder.enemy()));
        borders.map(|side| 1 << side as u8).sum()
    }
}

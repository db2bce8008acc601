//! Whether a player could work out the other army's make-up and positions.

use super::geometry::MapGeometry;
use crate::dice::Dice;
use crate::grid::{Grid, Hex};

/// The limit of the random amount added to a hex's deployment score. A hex further from the front adds about six.
const JITTER: u32 = 18;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Secrecy {
    /// The armies stand on the best hexes, and on a mirrored map one is a copy of the other.
    Open,
    /// Neither the map nor a player's own army tells where the other army stands or what is in it.
    Concealed,
}

pub struct ArmyLayout {
    pub secrecy: Secrecy,
    /// The second side's forces are the first side's, mirrored.
    pub is_copied: bool,
    jitter: Grid<u32>,
}

impl ArmyLayout {
    pub fn new(secrecy: Secrecy, geometry: MapGeometry, dice: &mut Dice) -> Self {
        let jitter = match secrecy {
            Secrecy::Open => Grid::filled(geometry.size, 0),
            Secrecy::Concealed => Grid::from_fn(geometry.size, |_| dice.below(JITTER)),
        };
        Self { secrecy, is_copied: geometry.mirror && secrecy == Secrecy::Open, jitter }
    }

    /// A random amount to add to a hex's score when hexes are chosen for units. It is zero in an open layout.
    pub fn jitter(&self, hex: Hex) -> u32 {
        self.jitter[hex]
    }
}

//! A map's size, and a value for each of its hexes.

use std::ops::{Index, IndexMut};

use super::Hex;

/// A map's extent in hexes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub width: u16,
    pub height: u16,
}

impl Size {
    pub fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    pub fn contains(self, hex: Hex) -> bool {
        (hex.col as u16) < self.width && (hex.row as u16) < self.height
    }

    /// Every hex, row by row.
    pub fn hexes(self) -> impl Iterator<Item = Hex> {
        (0..self.height as i16).flat_map(move |row| (0..self.width as i16).map(move |col| Hex::new(col, row)))
    }

    /// The neighbours of `hex` that are on the map.
    pub fn around(self, hex: Hex) -> impl Iterator<Item = Hex> {
        hex.neighbours().into_iter().filter(move |&next| self.contains(next))
    }

    /// The hexes of the map up to `radius` from `hex`.
    pub fn within(self, hex: Hex, radius: u32) -> impl Iterator<Item = Hex> {
        hex.within(radius).filter(move |&near| self.contains(near))
    }
}

/// One value for each hex of a map.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, cells: vec![value; size.area()] }
    }

    pub fn from_fn(size: Size, value: impl FnMut(Hex) -> T) -> Self {
        Self { size, cells: size.hexes().map(value).collect() }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    fn offset(&self, hex: Hex) -> Option<usize> {
        self.size.contains(hex).then(|| hex.row as usize * usize::from(self.size.width) + hex.col as usize)
    }

    pub fn get(&self, hex: Hex) -> Option<&T> {
        self.offset(hex).map(|offset| &self.cells[offset])
    }

    pub fn get_mut(&mut self, hex: Hex) -> Option<&mut T> {
        self.offset(hex).map(|offset| &mut self.cells[offset])
    }

    pub fn iter(&self) -> impl Iterator<Item = (Hex, &T)> {
        self.size.hexes().zip(&self.cells)
    }
}

impl<T> Index<Hex> for Grid<T> {
    type Output = T;

    fn index(&self, hex: Hex) -> &T {
        self.get(hex).expect("hexes are checked against the map where they enter the program")
    }
}

impl<T> IndexMut<Hex> for Grid<T> {
    fn index_mut(&mut self, hex: Hex) -> &mut T {
        self.get_mut(hex).expect("hexes are checked against the map where they enter the program")
    }
}

//! The kinds of terrain that the generator draws, and the catalog's terrain for each.

use strum::VariantArray;

use super::GenerateError;
use crate::content::schema::{Cost, Feature, Ground, Look, MapDef};
use crate::content::{Catalog, Terrain, UnitType};
use crate::grid::{Grid, Hex};

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum TerrainKind {
    Plain,
    Hedges,
    Forest,
    Hills,
    Mountain,
    Sand,
    Dunes,
    Marsh,
    River,
    Shallows,
    Sea,
    Town,
    Port,
    Airfield,
}

impl TerrainKind {
    pub fn is_sea(self) -> bool {
        matches!(self, Self::Shallows | Self::Sea)
    }

    pub fn is_dry(self) -> bool {
        !self.is_sea() && self != Self::River
    }

    pub fn is_open(self) -> bool {
        matches!(self, Self::Plain | Self::Sand)
    }

    /// Whether a town can be built on it, or a unit can start on it.
    pub fn is_firm(self) -> bool {
        self.is_dry() && !matches!(self, Self::Mountain | Self::Marsh)
    }

    fn description(self) -> (Look, char, &'static [Feature]) {
        match self {
            Self::Plain => (Look::Plain, '.', &[]),
            Self::Hedges => (Look::Fields, 'b', &[]),
            Self::Forest => (Look::Forest, 'f', &[]),
            Self::Hills => (Look::Hills, 'h', &[]),
            Self::Mountain => (Look::Mountain, 'M', &[]),
            Self::Sand => (Look::Sand, 'd', &[]),
            Self::Dunes => (Look::Dunes, 'D', &[]),
            Self::Marsh => (Look::Swamp, 's', &[]),
            Self::River => (Look::River, 'r', &[]),
            Self::Shallows => (Look::Shallows, '-', &[]),
            Self::Sea => (Look::Sea, '~', &[]),
            Self::Town => (Look::City, 'C', &[Feature::City]),
            Self::Port => (Look::Port, 'P', &[Feature::City, Feature::Port]),
            Self::Airfield => (Look::Airfield, 'A', &[Feature::Airfield]),
        }
    }

    fn symbol(self) -> char {
        self.description().1
    }
}

/// The catalog's terrain for each `TerrainKind`.
pub struct TerrainSet<'a> {
    catalog: &'a Catalog,
    /// Indexed by `TerrainKind`.
    terrain: Vec<&'a Terrain>,
}

impl<'a> TerrainSet<'a> {
    /// For each kind, takes the first terrain that has the right look and features.
    pub fn new(catalog: &'a Catalog) -> Result<Self, GenerateError> {
        let find = |cover: &TerrainKind| {
            let (look, _, features) = cover.description();
            let mut known = catalog.terrains().map(|(_, terrain)| terrain);
            known
                .find(|terrain| terrain.look == look && features.iter().all(|&feature| terrain.has(feature)))
                .ok_or(GenerateError::NoTerrain { look, features })
        };
        Ok(Self { catalog, terrain: TerrainKind::VARIANTS.iter().map(find).collect::<Result<_, _>>()? })
    }

    pub fn can_enter(&self, cover: TerrainKind, kind: &UnitType) -> bool {
        self.terrain[cover as usize].costs(kind.moves_as).on(Ground::Dry) != Cost::Barred
    }

    /// The grid, with a legend for any symbol that a mod has given another meaning.
    pub fn to_map_def(&self, cover: &Grid<TerrainKind>) -> MapDef {
        let size = cover.size();
        let mut map = MapDef::default();
        for row in 0..size.height as i16 {
            for col in 0..size.width as i16 {
                map.grid.push(cover[Hex::new(col, row)].symbol());
                map.grid.push(if col + 1 == size.width as i16 { '\n' } else { ' ' });
            }
        }
        for (cover, terrain) in TerrainKind::VARIANTS.iter().zip(&self.terrain) {
            let users = self.catalog.terrains().filter(|(_, other)| other.symbol == Some(cover.symbol()));
            if !users.map(|(_, user)| &user.id).eq([&terrain.id]) {
                map.legend.insert(terrain.id.clone(), cover.symbol());
            }
        }
        map
    }
}

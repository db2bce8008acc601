//! The colours of each terrain in one frame. Working a colour out takes longer than drawing it, so each is kept.

use crate::content::TerrainId;
use crate::game::View;
use crate::ui::Canvas;
use crate::ui::kit::theme::{ColourRole, Season, TerminalColour, Tint};

#[derive(Clone, Copy)]
pub struct TerrainColours {
    pub ground: TerminalColour,
    pub markings: TerminalColour,
}

pub struct GroundColours<'a> {
    canvas: &'a Canvas<'a>,
    view: &'a View,
    pub season: Season,
    /// For each terrain, the shades and tints that have been asked for.
    known: Vec<Vec<(usize, Tint, TerrainColours)>>,
}

impl<'a> GroundColours<'a> {
    pub fn new(canvas: &'a Canvas<'a>, view: &'a View) -> Self {
        let known = vec![Vec::new(); view.scenario.catalog.terrains().count()];
        Self { canvas, view, season: super::season(view), known }
    }

    pub fn of(&mut self, id: TerrainId, shade: usize, tint: Tint) -> TerrainColours {
        let known = &mut self.known[id.index()];
        if let Some(&(.., colours)) = known.iter().find(|entry| (entry.0, entry.1) == (shade, tint)) {
            return colours;
        }
        let terrain = self.view.scenario.catalog.terrain(id);
        let ground = ColourRole::ground(terrain.look, shade, tint).recoloured(terrain.colour);
        let markings = ColourRole::markings(terrain.look, tint);
        let [ground, markings] = [ground, markings].map(|role| self.canvas.tone(role.in_season(self.season)));
        let colours = TerrainColours { ground, markings };
        known.push((shade, tint, colours));
        colours
    }
}

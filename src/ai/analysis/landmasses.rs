//! Which land is which, where the fighting is, and where to go ashore.

use std::collections::BTreeSet;

use super::role::{TacticalRole, speed};
use super::situation::Situation;
use crate::ai::analysis::best;
use crate::content::schema::{Class, Domain, Feature, Stance};
use crate::game::Unit;
use crate::game::rules::classic::movement;
use crate::game::rules::{logistics, navy};
use crate::grid::{Grid, Hex, Paths};

/// In turns: what a port of its own is worth as a place to land, with logistics and without.
const OWN_PORT_BONUS: [f64; 2] = [8.0, 2.0];
/// What it is worth to land by an enemy's port, which can then be taken.
const NEAR_PORT_BONUS: f64 = 1.5;
/// What each enemy that has been seen near a beach costs it.
const DEFENDER_PENALTY: f64 = 0.7;
/// A land takes one unit for so many of its hexes' room, which keeps an army off an islet.
const HEXES_PER_UNIT: usize = 4;

/// A land is known by its first place.
pub type LandmassId = Hex;

pub struct Landmasses<'a> {
    situation: &'a Situation<'a>,
    /// What the army walks like.
    typical_unit: &'a Unit,
    landmass_of: Grid<Option<LandmassId>>,
    /// The objectives that call for troops.
    targets: Vec<Hex>,
    /// The lands with such an objective.
    fronts: BTreeSet<LandmassId>,
}

impl<'a> Landmasses<'a> {
    pub fn of(situation: &'a Situation) -> Option<Self> {
        let view = situation.view;
        let size = situation.view.size();
        let line = situation.army.iter().copied().filter(|unit| TacticalRole::of(unit).is_line());
        let soldier = line.min_by_key(|unit| !unit.kind.is(Class::Infantry))?;
        let mut lands = Grid::filled(size, None);
        for &place in view.places.keys() {
            if lands[place].is_none() {
                let firm = |hex| size.contains(hex) && movement::can_stand(view, &soldier.kind, hex);
                let land = Paths::search(size, &[place], u32::MAX - 1, |step| firm(step.to).then_some(1));
                land.reached().iter().for_each(|&hex| lands[hex] = Some(place));
            }
        }
        let foes = situation.enemies.iter().filter(|(enemy, _)| enemy.domain() == Domain::Land);
        let invaded: BTreeSet<LandmassId> = foes.filter_map(|&(_, hex)| lands[hex]).collect();
        let (held, mut targets): (Vec<Hex>, Vec<Hex>) =
            situation.objectives().partition(|&hex| view.owner(hex) == Some(situation.side));
        // A defender goes only to land where it has something to keep.
        let has_stake = |hex: Hex| held.iter().any(|&own| lands[own] == lands[hex]);
        targets.retain(|&hex| situation.stance == Stance::Attack || has_stake(hex));
        let fronts: BTreeSet<LandmassId> = targets.iter().filter_map(|&hex| lands[hex]).collect();
        let beset = |land: LandmassId| invaded.contains(&land) && !fronts.contains(&land);
        targets.extend(held.iter().filter(|&&hex| lands[hex].is_some_and(beset)));
        let fronts = targets.iter().filter_map(|&hex| lands[hex]).collect();
        Some(Self { situation, typical_unit: soldier, landmass_of: lands, targets, fronts })
    }

    pub fn landmass(&self, hex: Hex) -> Option<LandmassId> {
        self.landmass_of[hex]
    }

    /// Whether troops on this hex can walk to an objective that needs them.
    pub fn is_front(&self, hex: Hex) -> bool {
        self.landmass(hex).is_some_and(|land| self.fronts.contains(&land))
    }

    /// How many more units the land of this hex has a use for.
    pub fn room(&self, hex: Hex) -> usize {
        let view = self.situation.view;
        let land = self.landmass(hex);
        let area = self.landmass_of.iter().filter(|(_, other)| **other == land).count();
        let present = self.situation.army.iter().filter(|unit| unit.domain() == Domain::Land).filter(|unit| {
            let bound_for = view.mission_of(unit).map(|mission| mission.sailing.destination());
            bound_for.or(unit.hex()).is_some_and(|hex| self.landmass(hex) == land)
        });
        (area * view.scenario.stacking_limit()).div_ceil(HEXES_PER_UNIT).saturating_sub(present.count())
    }

    /// The shore from which troops that sail from `port` will soonest be at an objective.
    pub fn best_beach(&self, ship: &Unit, port: Hex) -> Option<Hex> {
        let targets: Vec<Hex> = self.targets.iter().copied().filter(|&hex| self.room(hex) > 0).collect();
        self.best_beach_for(ship, port, &targets)
    }

    /// The same, for one of these objectives.
    pub fn best_beach_for(&self, ship: &Unit, port: Hex, targets: &[Hex]) -> Option<Hex> {
        let view = self.situation.view;
        let side = self.situation.side;
        let sail = movement::distances(view, &ship.kind, side, &[port]);
        let march = movement::distances(view, &self.typical_unit.kind, side, targets);
        let enemies: Vec<Hex> = view.sightings().map(|sighting| sighting.contact.hex).collect();
        let own_port = OWN_PORT_BONUS[usize::from(!logistics::is_on(view))];
        let cost = |&hex: &Hex| {
            let offing = view.size().around(hex).filter(|&next| navy::is_water(view, &ship.kind, next));
            let passage = offing.filter_map(|next| sail.cost(next)).min()?;
            let ours = view.owns(side, hex, Feature::Port);
            let by_port = hex.within(1).any(|near| view.size().contains(near) && view.terrain(near).has(Feature::Port));
            let defenders = enemies.iter().filter(|enemy| enemy.distance(hex) <= 2).count() as f64;
            let turns = f64::from(passage) / f64::from(ship.kind.movement.max(1))
                + f64::from(march.cost(hex)?) / f64::from(speed(self.typical_unit).clamp(1, 4));
            let haven = if ours { own_port } else { f64::from(by_port) * NEAR_PORT_BONUS };
            let fit = !navy::is_water(view, &ship.kind, hex) && !view.terrain(hex).has(Feature::River);
            let open = ours || view.owner(hex) != Some(side.enemy()) || !enemies.contains(&hex);
            (fit && open).then_some((haven - turns - DEFENDER_PENALTY * defenders, hex))
        };
        best(march.reached().iter().filter_map(cost)).map(|(_, hex)| hex)
    }
}

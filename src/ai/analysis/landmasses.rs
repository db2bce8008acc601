//! The map's islands and continents: which of them need troops, and where to land on them.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::overview::BattleOverview;
use super::role::{TacticalRole, speed};
use crate::ai::analysis::best;
use crate::content::schema::{Class, Domain, Feature, Stance};
use crate::game::Unit;
use crate::game::rules::{logistics, navy};
use crate::grid::{Grid, Hex};

/// What landing in a friendly port is worth, in turns saved: with logistics, and without.
const OWN_PORT_BONUS: [f64; 2] = [8.0, 2.0];
/// What landing beside any other port is worth, since that port can then be captured.
const NEAR_PORT_BONUS: f64 = 1.5;
/// The cost, in turns, of each enemy that has been seen near a beach.
const DEFENDER_PENALTY: f64 = 0.7;
/// A landmass is sent at most one unit for this many hexes, which keeps an army off a tiny island.
const HEXES_PER_UNIT: usize = 4;

/// A landmass is identified by the hex of its first place.
pub type LandmassId = Hex;

pub struct Landmasses<'a> {
    overview: &'a BattleOverview<'a>,
    /// The unit whose movement stands for the whole army's.
    typical_unit: &'a Unit,
    landmass_of: Arc<Grid<Option<LandmassId>>>,
    /// The objectives that need troops.
    targets: Vec<Hex>,
    /// The landmasses that have such an objective.
    fronts: BTreeSet<LandmassId>,
}

impl<'a> Landmasses<'a> {
    /// `None` if the side has no unit of the line.
    pub fn of(overview: &'a BattleOverview) -> Option<Self> {
        let view = overview.view;
        let line = overview.army.iter().copied().filter(|unit| TacticalRole::of(unit).is_line());
        let typical_unit = line.min_by_key(|unit| !unit.kind.is(Class::Infantry))?;
        let landmass_of = overview.distances.landmasses(view, &typical_unit.kind);
        let landmasses_of = |hexes: &[Hex]| hexes.iter().filter_map(|&hex| landmass_of[hex]).collect::<BTreeSet<_>>();

        let (held, mut targets): (Vec<Hex>, Vec<Hex>) =
            overview.objectives().partition(|&hex| view.owner(hex) == Some(overview.side));
        if overview.stance != Stance::Attack {
            // A defender sends troops only to a landmass where it holds an objective.
            targets.retain(|&hex| held.iter().any(|&own| landmass_of[own] == landmass_of[hex]));
        }

        // On an invaded landmass with no objective to take, the side's own objectives need the troops.
        let with_targets = landmasses_of(&targets);
        let invaded: BTreeSet<LandmassId> = overview.enemy_troops().filter_map(|(_, hex)| landmass_of[hex]).collect();
        for hex in held {
            if let Some(landmass) = landmass_of[hex]
                && invaded.contains(&landmass)
                && !with_targets.contains(&landmass)
            {
                targets.push(hex);
            }
        }
        let fronts = landmasses_of(&targets);
        Some(Self { overview, typical_unit, landmass_of, targets, fronts })
    }

    pub fn landmass(&self, hex: Hex) -> Option<LandmassId> {
        self.landmass_of[hex]
    }

    /// Whether troops on this hex can walk to an objective that needs them.
    pub fn is_front(&self, hex: Hex) -> bool {
        self.landmass(hex).is_some_and(|land| self.fronts.contains(&land))
    }

    /// How many more units can be sent to the landmass of this hex.
    pub fn room(&self, hex: Hex) -> usize {
        let view = self.overview.view;
        let land = self.landmass(hex);
        let area = self.landmass_of.iter().filter(|(_, other)| **other == land).count();
        let present = self.overview.army.iter().filter(|unit| unit.domain() == Domain::Land).filter(|unit| {
            let bound_for = view.mission_of(unit).map(|mission| mission.sailing.destination());
            bound_for.or(unit.hex()).is_some_and(|hex| self.landmass(hex) == land)
        });
        (area * view.scenario.stacking_limit()).div_ceil(HEXES_PER_UNIT).saturating_sub(present.count())
    }

    /// The beach from which troops that sail from `port` will reach an objective soonest.
    pub fn best_beach(&self, ship: &Unit, port: Hex) -> Option<Hex> {
        let targets: Vec<Hex> = self.targets.iter().copied().filter(|&hex| self.room(hex) > 0).collect();
        self.best_beach_for(ship, port, &targets)
    }

    /// Like `best_beach`, for one of the given objectives.
    pub fn best_beach_for(&self, ship: &Unit, port: Hex, targets: &[Hex]) -> Option<Hex> {
        let view = self.overview.view;
        let side = self.overview.side;
        let sailing = self.overview.distances.to_goals(view, &ship.kind, &[port]);
        let marching = self.overview.distances.to_goals(view, &self.typical_unit.kind, targets);
        let enemies: Vec<Hex> = view.sightings().map(|sighting| sighting.contact.hex).collect();
        let own_port_bonus = OWN_PORT_BONUS[usize::from(!logistics::is_on(view))];

        let score = |&hex: &Hex| {
            let waters = view.size().around(hex).filter(|&next| navy::is_water(view, &ship.kind, next));
            let sailing_cost = waters.filter_map(|next| sailing.cost(next)).min()?;
            let is_own_port = view.owns(side, hex, Feature::Port);
            let is_dry = !navy::is_water(view, &ship.kind, hex) && !view.terrain(hex).has(Feature::River);
            let is_defended = !is_own_port && view.owner(hex) == Some(side.enemy()) && enemies.contains(&hex);
            if !is_dry || is_defended {
                return None;
            }

            let sailing_turns = f64::from(sailing_cost) / f64::from(ship.kind.movement.max(1));
            let marching_turns = f64::from(marching.cost(hex)?) / f64::from(speed(self.typical_unit).clamp(1, 4));
            let is_near_port = view.size().within(hex, 1).any(|near| view.terrain(near).has(Feature::Port));
            let bonus = if is_own_port { own_port_bonus } else { f64::from(is_near_port) * NEAR_PORT_BONUS };
            let defenders = enemies.iter().filter(|enemy| enemy.distance(hex) <= 2).count() as f64;
            let target = targets.iter().min_by_key(|target| target.distance(hex));
            let delay = target.and_then(|it| self.overview.intentions.landing_delays.get(it)).unwrap_or(&0.0);
            Some((bonus - (sailing_turns + marching_turns + delay) - DEFENDER_PENALTY * defenders, hex))
        };
        best(marching.reached().iter().filter_map(score)).map(|(_, hex)| hex)
    }
}

//! Guesses what the fog hides, from the view alone.

use std::collections::BTreeSet;

use crate::ai::analysis::role::{TacticalRole, speed};
use crate::content::schema::{Domain, Layer};
use crate::dice::Dice;
use crate::game::rules::classic::movement;
use crate::game::{EnemyGuess, Position, Unit, View};
use crate::grid::Hex;

/// A unit that was never seen is put within this distance of something that is known to be the enemy's.
const SCATTER: u32 = 3;
/// No remembered unit is put farther than this from where it was last seen.
const MAX_DRIFT: u32 = 5;

struct Guesser<'a> {
    view: &'a View,
    dice: &'a mut Dice,
    /// The hexes that have been given a unit.
    taken: BTreeSet<(Hex, Layer)>,
}

/// One of the armies that the enemy might have out of sight.
pub fn guess(view: &View, dice: &mut Dice) -> EnemyGuess {
    let mut guesser = Guesser { view, dice, taken: BTreeSet::new() };
    let remembered = guesser.remembered_units();
    let invented = guesser.invented_units(&remembered);
    EnemyGuess { remembered, invented, prestige: view.sides[view.side()].prestige }
}

impl Guesser<'_> {
    /// Each unit that has gone out of sight, on or near the hex where it was last seen.
    fn remembered_units(&mut self) -> Vec<Unit> {
        let view = self.view;
        let mut units = Vec::new();
        for sighting in view.sightings() {
            let Some(lost) = sighting.lost else { continue };
            let Ok(mut unit) = sighting.contact.to_unit(view.side().enemy(), &view.scenario) else { continue };
            unit.mounted = false;
            let hex = sighting.contact.hex;
            let is_fresh = view.turn <= lost.after(1) || unit.entrenchment.level > 1 || speed(&unit) == 0;
            if is_fresh && !sighting.hex_seen_empty && self.has_room(&unit, hex) {
                self.taken.insert((hex, unit.layer()));
                units.push(unit);
            } else {
                let drift = u32::from(speed(&unit)).min(MAX_DRIFT);
                units.extend(self.place_near(unit, hex, drift));
            }
        }
        units
    }

    /// The enemy is taken to have had as many units as the side itself, and of the same kinds.
    fn invented_units(&mut self, remembered: &[Unit]) -> Vec<Unit> {
        let view = self.view;
        let side = view.side();
        let enemy = side.enemy();
        let lost_by = |owner| view.losses.iter().filter(move |loss| loss.side == owner).count();
        let own_total = view.units_on_map(side).count() + lost_by(side);
        let unseen = own_total.saturating_sub(view.sightings().count() + lost_by(enemy));

        let fights = |unit: &&Unit| TacticalRole::of(unit) != TacticalRole::Rear && unit.embarked.is_none();
        let models: Vec<&Unit> = view.units_on_map(side).map(|(unit, _)| unit).filter(fights).collect();
        let nation =
            view.scenario.side(enemy).nations.first().and_then(|id| view.scenario.catalog.nation_named(id.as_str()));
        let Some(nation) = nation else { return Vec::new() };

        let objectives = view.objectives().filter(|(_, place)| place.side() == Some(enemy));
        let objectives: Vec<Hex> = objectives.map(|(hex, _)| hex).collect();
        let mut anchors = objectives.clone();
        anchors.extend(view.units_on_map(enemy).map(|(_, hex)| hex));
        anchors.extend(remembered.iter().filter_map(Unit::hex));

        let mut units = Vec::new();
        for _ in 0..unseen {
            let Some(model) = self.dice.pick(&models) else { break };
            let Some(&anchor) = self.dice.pick(&anchors) else { break };
            let unit = Unit::new(model.id, enemy, nation, model.kind.clone(), None, Position::Reserve);
            let can_garrison = unit.domain() == Domain::Land && TacticalRole::of(&unit).is_line();
            let empty_objective = objectives.iter().find(|&&hex| can_garrison && self.has_room(&unit, hex));
            units.extend(match empty_objective {
                Some(&hex) => self.place_near(unit, hex, 0),
                None => self.place_near(unit, anchor, SCATTER),
            });
        }
        units
    }

    fn has_room(&self, unit: &Unit, hex: Hex) -> bool {
        let view = self.view;
        !view.sees(hex)
            && !self.taken.contains(&(hex, unit.layer()))
            && view.stack(hex, unit.layer()).next().is_none()
            && view.owner(hex) != Some(view.side())
            && movement::can_stand(view, unit.stats(), hex)
    }

    /// The unit on some unseen hex within `radius` of `centre`, if there is one.
    fn place_near(&mut self, mut unit: Unit, centre: Hex, radius: u32) -> Option<Unit> {
        let hexes: Vec<Hex> =
            self.view.size().within(centre, radius).filter(|&hex| self.has_room(&unit, hex)).collect();
        let &hex = self.dice.pick(&hexes)?;
        self.taken.insert((hex, unit.layer()));
        unit.relocate(hex);
        Some(unit)
    }
}

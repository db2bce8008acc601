//! Builds a `Sim` from what one side knows, so that a computer player can try orders without seeing through the fog.

use crate::dice::Dice;
use crate::game::model::intel::Intel;
use crate::game::rules::classic::purchase;
use crate::game::{Side, Sim, State, Unit};

impl Sim {
    /// A position in which the view is taken to be the truth. Both sides can be played in it, to the end of the battle.
    ///
    /// The enemy has only its spotted units, as they were seen, with no prestige and no orders. Since it may have more,
    /// it never loses for having no units, and none of its units is isolated or relieved. Each side's orders are
    /// checked against the whole position. `dice` must not be the game's own.
    pub fn from_view(view: &State, dice: Dice) -> Self {
        let Some(side) = view.viewer else { return Self::new(State::clone(view), dice) };
        let enemy = side.enemy();
        let mut state = State::clone(view);
        state.viewer = None;
        state.intel[enemy] = Intel::empty(view.size());
        state.sides[enemy].bought = known_purchases(view, enemy);
        for (unit, _) in view.units_on_map(enemy) {
            state.unit_index.insert(Unit { formation: view.formation_of(unit), ..unit.clone() });
        }
        state.logistics.guess_enemy(view, enemy);
        state.command.guess_enemy(view, enemy);
        state.navy.guess_enemy(view, enemy);
        state.strikes.guess_enemy(view, enemy);

        let mut sim = Self::new(state, dice);
        sim.partly_known_side = Some(enemy);
        sim
    }
}

/// How many units the enemy must have bought, going by the ids seen. Its next purchase then takes an unused id.
pub(super) fn known_purchases(view: &State, enemy: Side) -> u32 {
    let sighted = view.sightings().map(|sighting| sighting.contact.unit);
    let lost = view.losses.iter().filter(|loss| loss.side == enemy).map(|loss| loss.unit);
    sighted.chain(lost).map(|id| purchase::purchases_up_to(view, id)).max().unwrap_or(0)
}

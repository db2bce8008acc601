//! A battle that a computer player plays in its head, fog and all, from what its side knows and guesses.

use super::execute;
use super::sim::{Observers, SeenEvents, Sim};
use super::view::View;
use crate::dice::Dice;
use crate::game::rules::classic::purchase;
use crate::game::rules::command;
use crate::game::{Order, Prestige, Refusal, Side, State, Unit};

/// What a side supposes the enemy to have, beyond the units in sight.
#[derive(Clone, Debug, Default)]
pub struct EnemyGuess {
    /// Units that were seen earlier. Each must have room on a hex that is out of sight.
    pub remembered: Vec<Unit>,
    /// The same for units that were never seen. Their ids are replaced.
    pub invented: Vec<Unit>,
    pub prestige: Prestige,
}

/// Unlike a plain `Sim`, it keeps a view for each side, so that computer players act in it as they do in a game.
#[derive(Clone)]
pub struct TrialBattle {
    sim: Sim,
}

impl TrialBattle {
    /// The side that `view` belongs to keeps that view. Its enemy remembers nothing from earlier turns.
    pub fn new(view: &View, guess: &EnemyGuess) -> Self {
        let side = view.side();
        let enemy = side.enemy();
        let mut supposed = State::clone(view);
        for unit in &guess.remembered {
            supposed.unit_index.insert(unit.clone());
        }
        // The ids of the scenario's own units would bring their tags and formations with them, which are secret.
        supposed.sides[enemy].bought = super::sim_from_view::known_purchases(view, enemy);
        for unit in &guess.invented {
            let id = purchase::next_id(&supposed, enemy);
            supposed.unit_index.insert(Unit { id, ..unit.clone() });
            supposed.sides[enemy].bought += 1;
        }

        let mut sim = Sim::from_view(&supposed, Dice::new(0));
        sim.state.sides[enemy].bought = supposed.sides[enemy].bought;
        sim.state.sides[enemy].prestige = guess.prestige;
        let mut views = [view.clone(), View::of_imagined_enemy(&sim.state, enemy)];
        views.swap(0, side as usize);
        sim.observers = Some(Box::new(Observers { views, seen: SeenEvents::default() }));

        // The rules count on both sides seeing every unit that is in an assault.
        if command::is_on(&sim.state) {
            command::reveal_engaged_units(&mut sim);
            sim.events.clear();
        }
        Self { sim }
    }

    /// The whole of the supposed position.
    pub fn state(&self) -> &State {
        self.sim.state()
    }

    pub fn view(&self, side: Side) -> &View {
        &self.sim.observers.as_ref().expect("a trial keeps both views").views[side]
    }

    /// Carries out an order for the side to move with these dice, or refuses it and changes nothing.
    pub fn give(&mut self, order: &Order, dice: Dice) -> Result<(), Refusal> {
        let side = self.state().active;
        let checked = self.sim.check(order)?;
        self.sim.dice = dice;
        execute::carry_out(&mut self.sim, order, checked);

        let observers = self.sim.observers.as_mut().expect("a trial keeps both views");
        observers.seen = SeenEvents::default();
        observers.views[side].count_order();
        for view in &mut observers.views {
            view.snapshot_turn_start();
        }
        Ok(())
    }
}

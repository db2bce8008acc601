//! Applies the events that a scenario's events cause, and checks everything that they name.

use std::sync::Arc;

use super::{ComputerOrders, EventHistory, ScenarioEvent};
use crate::content::schema::{FixedWeather, Id, Location, OrdersDef};
use crate::game::model::validate::ensure;
use crate::game::{ApplyError, Position, State, UnitId};

impl State {
    pub(in crate::game) fn apply_scenario_event(&mut self, event: &ScenarioEvent) -> Result<(), ApplyError> {
        let scenario = self.scenario.clone();
        match *event {
            ScenarioEvent::EventFired { ref event, .. } => self.record_firing(event)?,
            ScenarioEvent::EventMissed { ref event, .. } => {
                let turn = self.turn;
                let history = self.history_mut(event)?;
                history.missed = history.missed.saturating_add(1);
                history.last_tried = Some(turn);
            }
            ScenarioEvent::Signalled { side, ref message } => {
                self.history_mut(message)?;
                if scenario.all_events[message].is_message() {
                    self.record_firing(message)?;
                }
                self.scenario_events.messages.push((message.clone(), side));
            }
            ScenarioEvent::Summoned { unit, turn, hex } => {
                self.check_hexes(&hex)?;
                self.update_unit(unit, |unit| match (unit.position, hex) {
                    (Position::Arriving { hex: own, .. }, _) => {
                        unit.position = Position::Arriving { turn, hex: hex.unwrap_or(own) }
                    }
                    (Position::Delayed(_), Some(hex)) => unit.position = Position::Arriving { turn, hex },
                    _ => {}
                })?;
            }
            ScenarioEvent::Asked { ref event, .. } => {
                let has_question = scenario.events.get(event).is_some_and(|def| def.ask.is_some());
                ensure(has_question, || format!("the event `{event}` asks nothing"))?;
                self.scenario_events.questions.push(event.clone());
            }
            ScenarioEvent::Answered { ref event, choice, .. } => self.record_answer(event, choice)?,
            ScenarioEvent::ObjectiveSet { ref objective, status, .. } => {
                if !scenario.objectives.contains_key(objective) {
                    return Err(ApplyError::UnknownId("bonus objective", objective.clone()));
                }
                self.scenario_events.objectives.insert(objective.clone(), status);
            }
            ScenarioEvent::OrdersGiven { ref units, ref orders, .. } => self.record_orders(units, orders)?,
            ScenarioEvent::WaypointPassed { unit, passed } => {
                let orders = self.scenario_events.orders.get_mut(&unit).ok_or(ApplyError::NoSuchUnit(unit))?;
                orders.passed = passed;
            }
            ScenarioEvent::TerrainChanged { ref terrain, ref hexes } => {
                let id = scenario.catalog.terrain_named(terrain.as_str());
                let id = id.ok_or_else(|| ApplyError::UnknownId("terrain", terrain.clone()))?;
                self.check_hexes(hexes)?;
                let board = Arc::make_mut(&mut self.board);
                for &hex in hexes {
                    board.set_terrain(hex, id);
                }
            }
            ScenarioEvent::BridgeSet { hex, repairs_needed } => self.apply_bridge(hex, repairs_needed)?,
            ScenarioEvent::WeatherSet { weather, until, fixes_ground } => {
                self.weather = weather;
                let fixed = FixedWeather { sky: weather.sky, ground: fixes_ground.then_some(weather.ground) };
                self.fixed_weather = Some((fixed, until));
            }
            ScenarioEvent::LastTurnSet { turn } => {
                ensure((1..=999).contains(&turn.0), || format!("{turn} is not a possible last turn"))?;
                self.last_turn = turn.0;
            }
        }
        Ok(())
    }

    fn history_mut(&mut self, event: &Id) -> Result<&mut EventHistory, ApplyError> {
        let index = self.scenario.all_events.get_index_of(event);
        let index = index.ok_or_else(|| ApplyError::UnknownId("event or message", event.clone()))?;
        Ok(&mut self.scenario_events.histories[index])
    }

    fn record_firing(&mut self, event: &Id) -> Result<(), ApplyError> {
        let turn = self.turn;
        let history = self.history_mut(event)?;
        history.fired = history.fired.saturating_add(1);
        history.first_fired.get_or_insert(turn);
        history.last_tried = Some(turn);
        Ok(())
    }

    fn record_answer(&mut self, event: &Id, choice: u8) -> Result<(), ApplyError> {
        let questions = &mut self.scenario_events.questions;
        let index = questions.iter().position(|open| open == event);
        questions.remove(index.ok_or_else(|| ApplyError::UnknownId("open question", event.clone()))?);

        let mut choices = self.scenario.events[event].ask.iter().flat_map(|question| &question.choices);
        let chosen = choices.nth(usize::from(choice).wrapping_sub(1));
        let chosen = chosen.ok_or(ApplyError::BadValue(choice.into(), "choice"))?;
        self.scenario_events.choices_made.insert(chosen.id.clone());
        Ok(())
    }

    fn record_orders(&mut self, units: &[UnitId], orders: &OrdersDef) -> Result<(), ApplyError> {
        for (_, location) in orders.locations() {
            match location {
                Location::Hex(hex) => self.check_hexes([hex])?,
                Location::Area(id) if self.scenario.areas.contains_key(id) => {}
                Location::Area(id) => return Err(ApplyError::UnknownId("area", id.clone())),
            }
        }
        let def = Arc::new(orders.clone());
        for &unit in units {
            self.existing_unit(unit)?;
            if def.is_free() {
                self.scenario_events.orders.remove(&unit);
            } else {
                self.scenario_events.orders.insert(unit, ComputerOrders { def: def.clone(), passed: 0 });
            }
        }
        Ok(())
    }
}

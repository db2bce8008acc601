//! What has become of a scenario's events, bonus objectives and questions, as JSON.

use indexmap::IndexMap;
use serde::Serialize;

use crate::content::schema::Id;
use crate::game::rules::scenario_events::ObjectiveStatus;
use crate::game::{Side, State, Turn};

#[derive(Serialize)]
pub struct ScenarioEventsJson<'a> {
    /// A view lists only those that its side knows to have fired.
    pub events: IndexMap<&'a Id, EventJson>,
    /// Those that have been given.
    pub bonus_objectives: IndexMap<&'a Id, ObjectiveStatus>,
    /// The one that the side to move has to answer.
    pub question: Option<QuestionJson<'a>>,
}

#[derive(Serialize)]
pub struct EventJson {
    pub fired: u16,
    pub missed: u16,
    /// When it first fired.
    pub turn: Option<Turn>,
}

#[derive(Serialize)]
pub struct QuestionJson<'a> {
    pub event: &'a Id,
    pub text: &'a str,
    pub choices: Vec<ChoiceJson<'a>>,
}

#[derive(Serialize)]
pub struct ChoiceJson<'a> {
    pub text: &'a str,
    pub cost: u16,
}

impl<'a> ScenarioEventsJson<'a> {
    pub fn of(state: &'a State) -> Self {
        let is_truth = Side::BOTH.into_iter().all(|side| state.knows(side));
        let mut events = IndexMap::new();
        for id in state.scenario.all_events.keys() {
            let history = state.event_history(id);
            if is_truth || history.fired > 0 {
                events
                    .insert(id, EventJson { fired: history.fired, missed: history.missed, turn: history.first_fired });
            }
        }
        let objectives = state.scenario.objectives.keys().filter_map(|id| Some((id, state.objective_status(id)?)));
        let question = state.open_question(state.active).map(|(event, question)| QuestionJson {
            event,
            text: &question.text,
            choices: question
                .choices
                .iter()
                .map(|choice| ChoiceJson { text: &choice.text, cost: choice.cost })
                .collect(),
        });
        Self { events, bonus_objectives: objectives.collect(), question }
    }
}

//! The order `answer`, with which a side takes a choice that an event has put to it.

use super::ScenarioEvent;
use crate::game::rules::classic::purchase::check_affordable;
use crate::game::{Event, PaymentReason, Prestige, Refusal, Side, Sim, State};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AnswerRefusal {
    #[error("you have been asked nothing")]
    NoQuestion,
    #[error("the choices are 1 to {0}")]
    NoSuchChoice(usize),
}

/// The events of answering the side's oldest question. Choices count from 1.
pub(in crate::game) fn check_answer(state: &State, side: Side, choice: u8) -> Result<Vec<Event>, Refusal> {
    let (event, question) = state.open_question(side).ok_or(AnswerRefusal::NoQuestion)?;
    let chosen = question.choices.get(usize::from(choice).wrapping_sub(1));
    let price = Prestige(chosen.ok_or(AnswerRefusal::NoSuchChoice(question.choices.len()))?.cost.into());
    check_affordable(state, side, price)?;

    let mut events = vec![ScenarioEvent::Answered { side, event: event.clone(), choice }.into()];
    if price.0 > 0 {
        events.push(Event::charged(side, price, PaymentReason::Event));
    }
    Ok(events)
}

/// A side that ends its half-turn takes the first free choice of each question that it has left open.
pub(in crate::game) fn take_default_answers(sim: &mut Sim, side: Side) {
    while let Some((event, question)) = sim.state.open_question(side) {
        let choice = 1 + question.choices.iter().position(|choice| choice.cost == 0).unwrap_or(0) as u8;
        sim.emit(ScenarioEvent::Answered { side, event: event.clone(), choice }.into());
    }
}

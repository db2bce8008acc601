//! A computer player that thinks with other weights than the battle's, so that two sets of weights can play each other.

use std::sync::Arc;

use crate::ai::bot::Bot;
use crate::content::Scenario;
use crate::content::schema::GeneralRules;
use crate::game::{Order, View};

pub struct ReweightedBot {
    bot: Box<dyn Bot>,
    /// The battle, with the other weights in its rules.
    scenario: Arc<Scenario>,
}

impl ReweightedBot {
    /// It can play only this battle.
    pub fn new(bot: Box<dyn Bot>, scenario: &Scenario, weights: &GeneralRules) -> Self {
        let mut scenario = scenario.clone();
        scenario.catalog.rules.general = weights.clone();
        Self { bot, scenario: Arc::new(scenario) }
    }
}

impl Bot for ReweightedBot {
    fn order(&mut self, view: &View) -> Order {
        self.bot.order(&view.with_scenario(self.scenario.clone()))
    }
}

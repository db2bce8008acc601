//! A computer player that thinks with other weights than the battle's, so that two sets of weights can play each other.

use std::sync::Arc;

use crate::ai::bot::Bot;
use crate::content::Scenario;
use crate::content::schema::{GeneralRules, MarshalRules};
use crate::game::{Order, View};

pub struct ReweightedBot {
    bot: Box<dyn Bot>,
    /// The battle, with the other weights in its rules.
    scenario: Arc<Scenario>,
}

impl ReweightedBot {
    /// It can play only this battle.
    pub fn new(bot: Box<dyn Bot>, scenario: &Scenario, general: &GeneralRules, marshal: &MarshalRules) -> Self {
        let mut scenario = scenario.clone();
        scenario.catalog.rules.general = general.clone();
        scenario.catalog.rules.marshal = marshal.clone();
        Self { bot, scenario: Arc::new(scenario) }
    }
}

impl Bot for ReweightedBot {
    fn order(&mut self, view: &View) -> Order {
        let mut view = view.clone();
        view.set_scenario(self.scenario.clone());
        self.bot.order(&view)
    }
}

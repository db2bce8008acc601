//! Choosing a campaign, with a look at the battles that it can lead to.

use std::sync::Arc;

use super::browser;
use crate::content::schema::System;
use crate::content::{Campaign, Library, Summary};
use crate::ui::page::{Page, Row};
use crate::ui::widgets::Choice;
use crate::ui::{Key, Screen, theme, words};

pub struct Campaigns {
    summaries: Vec<Summary>,
    choice: Choice,
    /// The chosen campaign, or why it cannot be played.
    shown: Result<Arc<Campaign>, String>,
}

fn load(library: &Library, summary: Option<&Summary>) -> Result<Arc<Campaign>, String> {
    library.campaign(&summary.ok_or("There are no campaigns.")?.id).map_err(|problems| problems.to_string())
}

impl Campaigns {
    pub fn new(library: &Library) -> Self {
        let summaries: Vec<Summary> = library.campaign_summaries().collect();
        Self { shown: load(library, summaries.first()), summaries, choice: Choice(0) }
    }

    pub fn campaign(&self) -> Option<Arc<Campaign>> {
        self.shown.clone().ok()
    }

    pub fn steer(&mut self, key: Key, library: &Library) {
        let before = self.choice.0;
        self.choice.steer(key, self.summaries.len());
        if self.choice.0 != before {
            self.shown = load(library, self.summaries.get(self.choice.0));
        }
    }

    pub fn draw(&self, screen: &mut Screen) {
        let (list, right) = browser::split(screen.sheet("Campaign", &Row::new()), 21, 90);
        self.choice.draw(screen, list, self.summaries.iter().map(|summary| browser::name(summary, 19)));

        let mut page = Page::new(right.width);
        match &self.shown {
            Ok(campaign) => describe(&mut page, campaign, right.height.into()),
            Err(trouble) => page.wrap(trouble, theme::BAD, ""),
        }
        screen.page(right, page.rows());
        screen.hints(&[("↑↓", "choose"), ("Enter", "go on"), ("Esc", "back")]);
    }
}

fn describe(page: &mut Page, campaign: &Campaign, height: usize) {
    let endings = campaign.steps.values().filter(|step| step.ending.is_some()).count();
    let size = format!("{}, {}", words::count(campaign.battles().len(), "battle"), words::count(endings, "ending"));
    page.ends(Row::new().bold(&campaign.name, theme::ACCENT), Row::new().faint(size));
    page.text(&campaign.description);
    page.gap();
    let mut battles: Vec<_> = campaign.battles().collect();
    battles.sort_by_key(|battle| battle.date);
    let room = height.saturating_sub(page.rows().len());
    let shown = if battles.len() > room { room.saturating_sub(1) } else { room };
    for battle in battles.iter().take(shown) {
        let systems = battle.systems.iter().filter(|&&system| system != System::Classic).map(System::to_string);
        let row = Row::new().faint(format!("{:>11}  ", battle.date.in_words())).text(&battle.name);
        page.ends(row, Row::new().faint(systems.collect::<Vec<_>>().join(", ")));
    }
    if battles.len() > shown {
        page.note(format!("{:13}and {} more", "", battles.len() - shown));
    }
}

//! A campaign's progress, as JSON.

use serde::Serialize;

use crate::content::schema::Id;
use crate::game::Prestige;
use crate::game::rules::campaign::{CampaignProgress, CampaignStage, CoreFormation, CoreUnit, VisitedStep};

#[derive(Serialize)]
pub struct CampaignJson<'a> {
    pub id: &'a Id,
    pub name: &'a str,
    pub stage: CampaignStage,
    pub path: &'a [VisitedStep],
    /// The army's prestige at the last debriefing or choice.
    pub prestige: Prestige,
    pub core: &'a [CoreUnit],
    pub formations: &'a [CoreFormation],
}

impl<'a> CampaignJson<'a> {
    pub fn of(progress: &'a CampaignProgress) -> Self {
        let CampaignProgress { campaign, path, prestige, core: roll, formations, .. } = progress;
        Self {
            id: &campaign.id,
            name: &campaign.name,
            stage: progress.stage(),
            path,
            prestige: *prestige,
            core: roll,
            formations,
        }
    }
}

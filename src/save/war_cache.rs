//! Lets saves of the same battle share one copy of its data, which saves a server both memory and loading time.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use crate::content::{Campaign, Diagnostics, Library, Scenario, SourceFile, War};

/// It keeps a war only while some game uses it.
#[derive(Default)]
pub struct WarCache(Mutex<HashMap<String, WeakWar>>);

struct WeakWar {
    battles: Vec<Weak<Scenario>>,
    campaign: Option<Weak<Campaign>>,
}

impl WeakWar {
    fn of(war: &War) -> Self {
        Self {
            battles: war.battles.iter().map(Arc::downgrade).collect(),
            campaign: war.campaign.as_ref().map(Arc::downgrade),
        }
    }

    fn upgrade(&self) -> Option<War> {
        let battles = self.battles.iter().map(Weak::upgrade).collect::<Option<_>>()?;
        let campaign = match &self.campaign {
            Some(campaign) => Some(campaign.upgrade()?),
            None => None,
        };
        Some(War { battles, campaign })
    }
}

impl WarCache {
    /// The war in a save's header.
    pub(super) fn war_in(&self, header: &Arc<SourceFile>) -> Result<War, Diagnostics> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = without_seed_and_players(&header.text);
        if let Some(war) = lock().get(&key).and_then(WeakWar::upgrade) {
            return Ok(war);
        }
        let war = Library::builtin().saved_war(header)?;
        let mut wars = lock();
        wars.retain(|_, war| war.upgrade().is_some());
        wars.insert(key, WeakWar::of(&war));
        Ok(war)
    }
}

/// Those keys come before the first table.
fn without_seed_and_players(header: &str) -> String {
    let (keys, tables) = header.split_at(header.find("\n[").unwrap_or(0));
    let other_keys = keys.lines().filter(|line| !line.starts_with("seed = ") && !line.starts_with("players = "));
    other_keys.chain([tables]).collect::<Vec<_>>().join("\n")
}

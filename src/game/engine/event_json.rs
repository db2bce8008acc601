//! Events as saves and JSON hold them: one flat list of kinds, whichever system an event belongs to.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use strum::VariantNames;

use crate::game::Event;
use crate::game::rules::campaign::CampaignEvent;
use crate::game::rules::command::CommandEvent;
use crate::game::rules::navy::NavyEvent;
use crate::game::rules::strikes::StrikesEvent;

impl Event {
    pub(crate) fn kinds() -> Vec<&'static str> {
        let systems = [CommandEvent::VARIANTS, NavyEvent::VARIANTS, StrikesEvent::VARIANTS, CampaignEvent::VARIANTS];
        // The last variants only hold the events of those systems.
        [&Self::VARIANTS[..Self::VARIANTS.len() - systems.len()], &systems.concat()].concat()
    }

    /// Passes if some event is of this `kind`.
    pub(crate) fn check_kind(kind: &str) -> Result<(), String> {
        let kinds = Self::kinds();
        match crate::content::closest(kind, kinds.iter().copied()) {
            _ if kinds.contains(&kind) => Ok(()),
            Some(near) => Err(format!("there is no event `{kind}`: did you mean `{near}`?")),
            None => Err(format!("there is no event `{kind}`")),
        }
    }
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Command(event) => event.serialize(serializer),
            Self::Navy(event) => event.serialize(serializer),
            Self::Strikes(event) => event.serialize(serializer),
            Self::Campaign(event) => event.serialize(serializer),
            _ => Self::serialize(self, serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Event {
    // An untagged enum would do this too, but could not say what is wrong with a damaged event.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = serde_json::Value::deserialize(deserializer)?;
        let kind = fields["kind"].as_str().unwrap_or_default();
        let event = if CommandEvent::VARIANTS.contains(&kind) {
            CommandEvent::deserialize(fields).map(Self::Command)
        } else if NavyEvent::VARIANTS.contains(&kind) {
            NavyEvent::deserialize(fields).map(Self::Navy)
        } else if StrikesEvent::VARIANTS.contains(&kind) {
            StrikesEvent::deserialize(fields).map(Self::Strikes)
        } else if CampaignEvent::VARIANTS.contains(&kind) {
            CampaignEvent::deserialize(fields).map(Self::Campaign)
        } else {
            Self::deserialize(fields)
        };
        event.map_err(D::Error::custom)
    }
}

//! Events as saves and JSON hold them: one flat list of kinds, whichever system an event belongs to.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use strum::VariantNames;

use crate::game::Event;
use crate::game::rules::campaign::CampaignEvent;
use crate::game::rules::command::CommandEvent;
use crate::game::rules::logistics::LogisticsEvent;
use crate::game::rules::navy::NavyEvent;
use crate::game::rules::scenario_events::ScenarioEvent;
use crate::game::rules::strikes::StrikesEvent;

/// The kinds that a variant of `Event` stands for, if it only wraps a system's events.
fn wrapped_kinds(variant: &str) -> Option<&'static [&'static str]> {
    match variant {
        "logistics" => Some(LogisticsEvent::VARIANTS),
        "command" => Some(CommandEvent::VARIANTS),
        "navy" => Some(NavyEvent::VARIANTS),
        "strikes" => Some(StrikesEvent::VARIANTS),
        "scenario" => Some(ScenarioEvent::VARIANTS),
        "campaign" => Some(CampaignEvent::VARIANTS),
        _ => None,
    }
}

impl Event {
    /// The event's `kind` in saves and JSON.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Logistics(event) => event.into(),
            Self::Command(event) => event.into(),
            Self::Navy(event) => event.into(),
            Self::Strikes(event) => event.into(),
            Self::Scenario(event) => event.into(),
            Self::Campaign(event) => event.into(),
            _ => self.into(),
        }
    }

    pub(crate) fn kinds() -> Vec<&'static str> {
        let mut kinds = Vec::new();
        for &variant in Self::VARIANTS {
            match wrapped_kinds(variant) {
                Some(wrapped) => kinds.extend(wrapped),
                None => kinds.push(variant),
            }
        }
        kinds
    }

    /// Fails, with a suggestion if there is one, unless some event has this `kind`.
    pub(crate) fn check_kind(kind: &str) -> Result<(), String> {
        let kinds = Self::kinds();
        if kinds.contains(&kind) {
            return Ok(());
        }
        match crate::content::closest(kind, kinds.iter().copied()) {
            Some(near) => Err(format!("there is no event `{kind}`: did you mean `{near}`?")),
            None => Err(format!("there is no event `{kind}`")),
        }
    }
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Logistics(event) => event.serialize(serializer),
            Self::Command(event) => event.serialize(serializer),
            Self::Navy(event) => event.serialize(serializer),
            Self::Strikes(event) => event.serialize(serializer),
            Self::Scenario(event) => event.serialize(serializer),
            Self::Campaign(event) => event.serialize(serializer),
            // This is the derived function, which `#[serde(remote = "Self")]` makes inherent.
            _ => Self::serialize(self, serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Event {
    // An untagged enum would do this too, but could not say what is wrong with a damaged event.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = serde_json::Value::deserialize(deserializer)?;
        let kind = fields["kind"].as_str().unwrap_or_default();
        let event = if LogisticsEvent::VARIANTS.contains(&kind) {
            LogisticsEvent::deserialize(fields).map(Self::Logistics)
        } else if CommandEvent::VARIANTS.contains(&kind) {
            CommandEvent::deserialize(fields).map(Self::Command)
        } else if NavyEvent::VARIANTS.contains(&kind) {
            NavyEvent::deserialize(fields).map(Self::Navy)
        } else if StrikesEvent::VARIANTS.contains(&kind) {
            StrikesEvent::deserialize(fields).map(Self::Strikes)
        } else if ScenarioEvent::VARIANTS.contains(&kind) {
            ScenarioEvent::deserialize(fields).map(Self::Scenario)
        } else if CampaignEvent::VARIANTS.contains(&kind) {
            CampaignEvent::deserialize(fields).map(Self::Campaign)
        } else {
            Self::deserialize(fields)
        };
        event.map_err(D::Error::custom)
    }
}

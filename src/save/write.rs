//! The text of a save.

use indexmap::IndexMap;
use serde::Serialize;

use super::layout::{BANNER, HEADING, MARKER};
use super::{FORMAT, Record};
use crate::content::schema::CampaignDef;
use crate::content::write::{document, inline};
use crate::game::OrderEntry;
use crate::player::Player;

#[derive(Serialize)]
struct HeaderToWrite<'a, Battle> {
    format: i64,
    /// It is text, because TOML's integers have only 63 bits.
    seed: String,
    players: [Player; 2],
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    copy: bool,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    campaigns: IndexMap<&'a str, &'a CampaignDef>,
    battles: IndexMap<&'a str, Battle>,
}

pub fn header(record: &Record) -> String {
    header_with_mark(record, false)
}

/// The header of a copy. The game never writes over a copy.
pub fn copy_header(record: &Record) -> String {
    header_with_mark(record, true)
}

fn header_with_mark(record: &Record, copy: bool) -> String {
    let battles = record.game.battles().iter().map(|battle| (battle.id.as_str(), battle.standalone())).collect();
    let campaign = record.game.state().campaign().map(|progress| &*progress.campaign);
    let campaigns = campaign.into_iter().map(|campaign| (campaign.id.as_str(), &**campaign)).collect();
    let seed = record.header.seed.to_string();
    let players = record.header.players;
    let head = HeaderToWrite { format: FORMAT, seed, players, copy, campaigns, battles };
    format!("{BANNER}\n{}", document(&head))
}

/// Each event has a line to itself, so that an error or a diff points at one.
pub fn entry(number: usize, entry: &OrderEntry) -> String {
    let events: String = entry.events.iter().map(|event| format!("  {},\n", inline(event))).collect();
    let dice = entry.dice.map(|position| format!("dice = {position}\n")).unwrap_or_default();
    let digest = entry.digest.map(|digest| format!("digest = \"{digest:016x}\"\n")).unwrap_or_default();
    let order = inline(&entry.order.to_string());
    format!("\n{HEADING}\nnumber = {number}\norder = {order}\nevents = [\n{events}]\n{dice}{digest}{MARKER}\n")
}

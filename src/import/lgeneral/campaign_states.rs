//! The states of a campaign's file, and what each means after a given battle and result.

use std::collections::{HashMap, HashSet};

use super::syntax::LGeneralNode;
use crate::content::schema::Verdict;
use crate::import::notes::{ImportNote, ImportNotes};
use crate::import::text;

const MAX_CHOICES: usize = 9;

pub struct CampaignStates<'a>(HashMap<&'a str, &'a LGeneralNode>);

/// The battle that was fought last before a state is reached.
#[derive(Clone, Copy)]
pub struct LastBattle<'a> {
    /// Its file, as the campaign names it.
    pub scenario: &'a str,
    pub result: Verdict,
}

/// What the last battle decides about a battle or an ending that follows it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Consequence {
    CoreTransfers(bool),
    Ends(Verdict),
}

pub fn is_battle(state: &LGeneralNode) -> bool {
    state.get("scenario").is_some()
}

/// Whether the last battle's core replaces this battle's own.
pub fn core_transfers(state: &LGeneralNode, last: Option<LastBattle>) -> bool {
    let Some(last) = last else { return false };
    let rule = state.text("coretransfer");
    rule == "allowed" || rule.strip_prefix("from:") == Some(last.scenario)
}

impl<'a> CampaignStates<'a> {
    pub fn new(states: &[&'a LGeneralNode]) -> Self {
        Self(states.iter().map(|&state| (state.name.as_str(), state)).collect())
    }

    /// The state that an entry of `next` leads to.
    pub fn target(&self, link: &LGeneralNode) -> Result<&'a LGeneralNode, ImportNote> {
        let unknown = || link.at.note(format!("there is no state `{}`", text::name(link.value())));
        self.0.get(link.value()).copied().ok_or_else(unknown)
    }

    /// One of a state's texts. A text of the form `@STATE` refers to the same text of that state, which may refer to
    /// another.
    pub fn text(&self, state: &LGeneralNode, section: Option<&str>, key: &str, notes: &mut ImportNotes) -> String {
        let mut current = state;
        for _ in 0..=self.0.len() {
            let table = match section {
                Some(name) => current.get(name),
                None => Some(current),
            };
            let text = table.map(|table| table.prose(key)).unwrap_or_default();
            match text.strip_prefix('@').and_then(|name| self.0.get(name)) {
                Some(&referenced) => current = referenced,
                None => return text,
            }
        }
        notes.warn(
            &state.at,
            format!("the `@` references of `{}` go round in a circle; it is left empty", text::name(key)),
        );
        String::new()
    }

    /// The verdict of an ending. LGeneral's endings are only texts, so it is taken from the state's name, or else from
    /// the result that led there.
    pub fn ending(&self, state: &LGeneralNode, last: Option<LastBattle>) -> Verdict {
        let result = last.map_or(Verdict::Draw, |last| last.result);
        let name = text::slug(&state.name, 80);
        let is_named = |words: &[&str]| name.split('_').any(|word| words.contains(&word));
        let is_game_over = name.replace('_', "") == "gameover";
        if name.ends_with("defeat") || is_named(&["defeat", "lost", "loss"]) {
            return Verdict::Defeat;
        }
        if is_named(&["draw", "tie", "stalemate"]) {
            return Verdict::Draw;
        }
        if is_game_over && result != Verdict::Major {
            return Verdict::Defeat;
        }
        if matches!(result, Verdict::Draw | Verdict::Defeat) {
            return result;
        }
        if name.contains("major") {
            return Verdict::Major;
        }
        let briefing = state.prose("briefing").to_lowercase();
        let tells_of_minor = briefing.contains("minor victory") || briefing.contains("minor success");
        if name.contains("minor") || tells_of_minor { Verdict::Minor } else { result }
    }

    /// The consequences of the last battle for every battle and ending that can be reached from `from` with no battle
    /// between.
    pub fn consequences(
        &self,
        from: &'a LGeneralNode,
        last: Option<LastBattle>,
    ) -> Result<Vec<Consequence>, ImportNote> {
        let mut consequences = Vec::new();
        let mut seen = HashSet::new();
        let mut waiting = vec![from];
        while let Some(state) = waiting.pop() {
            if !seen.insert(&state.name) {
                continue;
            }
            let links = state.section("next");
            if is_battle(state) {
                consequences.push(Consequence::CoreTransfers(core_transfers(state, last)));
            } else if links.is_empty() {
                consequences.push(Consequence::Ends(self.ending(state, last)));
            } else if links.len() > MAX_CHOICES {
                return Err(state.at.note(format!("a choice may have {} options", MAX_CHOICES)));
            } else {
                for link in links {
                    waiting.push(self.target(link)?);
                }
            }
        }
        Ok(consequences)
    }
}

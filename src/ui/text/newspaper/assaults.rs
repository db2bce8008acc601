//! Stories of assaults: the battles that the `command` system fights by the hour.

use super::prose::{WordingPicker, counted, locality, paragraph, roughly};
use super::{NewsStory, NewspaperIssue};
use crate::game::rules::command::{AssaultResult, Fraction, HexBattle};
use crate::game::{Side, Turn, View};
use crate::grid::Hex;
use crate::ui::text::words;

/// A battle as it stood at some moment.
#[derive(Clone, Debug)]
pub struct AssaultSummary {
    hex: Hex,
    attacker: Side,
    began: Turn,
    ambush: bool,
    hours: usize,
    /// For each side: who fought, how many men they brought, and how many were lost.
    names: [String; 2],
    men: [u32; 2],
    lost: [u32; 2],
    /// The name of the commander of our formation, if there is a named one.
    commander: Option<String>,
    /// Whether the attacker is ahead, if either is.
    attacker_is_ahead: Option<bool>,
    verdict: Option<AssaultResult>,
}

impl AssaultSummary {
    pub fn new(view: &View, battle: &HexBattle, verdict: Option<AssaultResult>) -> Self {
        let participants = |side| battle.participants.iter().filter(move |participant| participant.side == side);
        let own = participants(view.side())
            .filter(|participant| !participant.is_gun)
            .filter_map(|participant| view.unit(participant.unit));
        let formation =
            view.common_formation(own.map(|unit| view.formation_of(unit))).and_then(|id| view.formation(id));
        let name = |side| {
            let count = participants(side).count();
            let is_ours = side == view.side();
            if is_ours
                && count > 1
                && let Some(formation) = formation
            {
                format!("troops of {}", formation.name)
            } else if count <= 2 {
                words::list(participants(side).map(|participant| participant.title.to_string()).collect())
            } else if is_ours {
                format!("{} of ours", counted(count, "unit"))
            } else {
                counted(count, "enemy unit")
            }
        };
        let commander = formation.and_then(|formation| match formation.post {
            crate::game::rules::command::CommandPost::Held(id) => Some(view.commander(id)?.0.name.clone()),
            _ => None,
        });
        let men_at_start = |side| {
            participants(side)
                .map(|participant| participant.men.saturating_add(participant.lost))
                .fold(0, u32::saturating_add)
        };
        let situation = battle.situation();
        Self {
            hex: battle.hex,
            attacker: battle.attacker,
            began: battle.began,
            ambush: battle.ambush,
            hours: battle.hours.len(),
            names: Side::BOTH.map(name),
            men: Side::BOTH.map(men_at_start),
            lost: Side::BOTH.map(|side| battle.losses(side)),
            commander,
            attacker_is_ahead: (situation != Fraction::default()).then(|| situation > Fraction::default()),
            verdict,
        }
    }

    fn story(&self, view: &View, turn: Turn, wording: WordingPicker) -> NewsStory {
        let us = view.side();
        let there = locality(view, self.hex);
        let attacking = self.attacker == us;
        let (headline, outcome) = match (self.verdict, attacking) {
            (Some(AssaultResult::Carried), true) => {
                (wording.pick(["Breakthrough", "Position stormed"]), "the enemy broke, and the ground is ours")
            }
            (Some(AssaultResult::Carried), false) => {
                (wording.pick(["Line broken", "Driven back"]), "our line gave way")
            }
            (Some(AssaultResult::Abandoned), true) => ("Enemy slips away", "the enemy would stay no longer"),
            (Some(AssaultResult::Abandoned), false) => ("Withdrawal", "we gave up the ground"),
            (Some(AssaultResult::Delayed), true) => ("Rearguard action", "the enemy held us up, and then slipped away"),
            (Some(AssaultResult::Delayed), false) => {
                ("Fighting withdrawal", "we made them pay in time, and left in good order")
            }
            (Some(AssaultResult::Repulsed), true) => {
                (wording.pick(["Assault fails", "Repulse"]), "our men could do no more")
            }
            (Some(AssaultResult::Repulsed), false) => {
                (wording.pick(["They did not pass", "Assault beaten off"]), "the enemy broke and ran")
            }
            (Some(AssaultResult::Stalled), _) => ("Deadlock", "both sides lay exhausted where they had begun"),
            (Some(AssaultResult::CalledOff), true) => ("Attack called off", "the attack was broken off"),
            (Some(AssaultResult::CalledOff), false) => ("Enemy gives up", "the enemy thought better of it"),
            (None, _) => (
                wording.pick(["Battle rages", "Locked in battle"]),
                match self.attacker_is_ahead.map(|gaining| gaining == attacking) {
                    Some(true) => "the fight goes on, and goes our way",
                    Some(false) => "the fight goes on, and the news is not good",
                    None => "the fight goes on, with no ground yet won or lost",
                },
            ),
        };
        let [attacker, defender] = [self.attacker, self.attacker.enemy()].map(|side| &self.names[side]);
        let opening = if self.began < turn {
            format!("{attacker} renewed the attack on {defender}.")
        } else if self.ambush {
            format!("{attacker} stumbled on {defender}, and a battle flared.")
        } else {
            format!("{attacker} {} {defender}.", wording.pick(["went forward against", "advanced on", "closed with"]))
        };
        let led = self.commander.as_ref().map_or(String::new(), |name| format!(" under {name}"));
        let odds = format!("we had {} men{led}, and they {}.", roughly(self.men[us]), roughly(self.men[us.enemy()]));
        let length =
            if self.hours > 0 { format!("after {}", counted(self.hours, "hour")) } else { "almost at once".into() };
        let [ours, theirs] = [us, us.enemy()].map(|side| self.lost[side]);
        let cost = (ours.max(theirs) > 0)
            .then(|| format!("it has cost us {} and the enemy {}.", roughly(ours), roughly(theirs)));
        NewsStory {
            importance: 50 + 30 * u32::from(self.verdict.is_some()) + (ours.saturating_add(theirs) / 15).min(60),
            headline: format!("{headline} {there}"),
            is_good_news: self.verdict.map(|verdict| verdict.attacker_won() == attacking),
            paragraphs: vec![
                paragraph([Some(opening), Some(odds)]),
                paragraph([Some(format!("{length} {outcome}.")), cost]),
            ],
        }
    }
}

/// Stories of the assaults decided in the turn, and of the `open` ones that are still being fought.
pub fn stories(view: &View, issue: &NewspaperIssue, open: &[AssaultSummary]) -> Vec<NewsStory> {
    let decided = issue.facts().filter_map(|fact| match fact {
        super::NewsFact::Assault(assault) => Some(&**assault),
        _ => None,
    });
    let all = decided.chain(open).enumerate();
    all.map(|(index, assault)| assault.story(view, issue.turn, WordingPicker::new(issue.turn, index))).collect()
}

//! Stories of the battles that are fought by the hour.

use super::prose::{Pen, counted, locality, paragraph, roughly};
use super::{Issue, Story};
use crate::game::command::{Battle, Share, Verdict};
use crate::game::{Side, Turn, View};
use crate::grid::Hex;
use crate::ui::words;

/// A battle as it stood at some moment.
#[derive(Clone, Debug)]
pub struct Assault {
    hex: Hex,
    attacker: Side,
    began: Turn,
    ambush: bool,
    hours: usize,
    /// By side: who fought, the men that they brought, and those lost.
    names: [String; 2],
    men: [u32; 2],
    lost: [u32; 2],
    /// The commander of our leading formation, if he has a name.
    commander: Option<String>,
    /// Whether the attacker is ahead, if either is.
    gaining: Option<bool>,
    verdict: Option<Verdict>,
}

impl Assault {
    pub fn of(view: &View, battle: &Battle, verdict: Option<Verdict>) -> Self {
        let of = |side| battle.participants.iter().filter(move |one| one.side == side);
        let own = of(view.side()).filter(|one| !one.is_gun).filter_map(|one| view.unit(one.unit));
        let formation =
            view.common_formation(own.map(|unit| view.formation_of(unit))).and_then(|id| view.formation(id));
        let name = |side| match (formation.filter(|_| side == view.side() && of(side).count() > 1), of(side).count()) {
            (Some(formation), _) => format!("troops of {}", formation.name),
            (None, ..=2) => words::list(of(side).map(|one| one.title.to_string()).collect()),
            (None, count) if side == view.side() => format!("{} of ours", counted(count, "unit")),
            (None, count) => counted(count, "enemy unit"),
        };
        let commander = formation.and_then(|it| match it.post {
            crate::game::command::Post::Held(id) => Some(view.commander(id)?.0.name.clone()),
            _ => None,
        });
        let situation = battle.situation();
        Self {
            hex: battle.hex,
            attacker: battle.attacker,
            began: battle.began,
            ambush: battle.ambush,
            hours: battle.hours.len(),
            names: Side::BOTH.map(name),
            men: Side::BOTH
                .map(|side| of(side).fold(0u32, |sum, one| sum.saturating_add(one.men).saturating_add(one.lost))),
            lost: Side::BOTH.map(|side| battle.losses(side)),
            commander,
            gaining: (situation != Share::default()).then(|| situation > Share::default()),
            verdict,
        }
    }

    fn story(&self, view: &View, turn: Turn, pen: Pen) -> Story {
        let (us, there) = (view.side(), locality(view, self.hex));
        let attacking = self.attacker == us;
        let (headline, outcome) = match (self.verdict, attacking) {
            (Some(Verdict::Carried), true) => {
                (pen.pick(["Breakthrough", "Position stormed"]), "the enemy broke, and the ground is ours")
            }
            (Some(Verdict::Carried), false) => (pen.pick(["Line broken", "Driven back"]), "our line gave way"),
            (Some(Verdict::Abandoned), true) => ("Enemy slips away", "the enemy would stay no longer"),
            (Some(Verdict::Abandoned), false) => ("Withdrawal", "we gave up the ground"),
            (Some(Verdict::Repulsed), true) => (pen.pick(["Assault fails", "Repulse"]), "our men could do no more"),
            (Some(Verdict::Repulsed), false) => {
                (pen.pick(["They did not pass", "Assault beaten off"]), "the enemy broke and ran")
            }
            (Some(Verdict::Stalled), _) => ("Deadlock", "both sides lay exhausted where they had begun"),
            (Some(Verdict::CalledOff), true) => ("Attack called off", "the attack was broken off"),
            (Some(Verdict::CalledOff), false) => ("Enemy gives up", "the enemy thought better of it"),
            (None, _) => (
                pen.pick(["Battle rages", "Locked in battle"]),
                match self.gaining.map(|gaining| gaining == attacking) {
                    Some(true) => "the fight goes on, and goes our way",
                    Some(false) => "the fight goes on, and the news is not good",
                    None => "the fight goes on, with no ground yet won or lost",
                },
            ),
        };
        let [attacker, defender] = [self.attacker, self.attacker.enemy()].map(|side| &self.names[side]);
        let opening = match (self.began < turn, self.ambush) {
            (true, _) => format!("{attacker} renewed the attack on {defender}."),
            (false, true) => format!("{attacker} stumbled on {defender}, and a battle flared."),
            (false, false) => {
                format!("{attacker} {} {defender}.", pen.pick(["went forward against", "advanced on", "closed with"]))
            }
        };
        let led = self.commander.as_ref().map_or(String::new(), |name| format!(" under {name}"));
        let odds = format!("we had {} men{led}, and they {}.", roughly(self.men[us]), roughly(self.men[us.enemy()]));
        let length =
            if self.hours > 0 { format!("after {}", counted(self.hours, "hour")) } else { "almost at once".into() };
        let [ours, theirs] = [us, us.enemy()].map(|side| self.lost[side]);
        let cost = (ours.max(theirs) > 0)
            .then(|| format!("it has cost us {} and the enemy {}.", roughly(ours), roughly(theirs)));
        Story {
            weight: 50 + 30 * u32::from(self.verdict.is_some()) + (ours.saturating_add(theirs) / 15).min(60),
            headline: format!("{headline} {there}"),
            cheer: self.verdict.map(|verdict| verdict.attacker_won() == attacking),
            paragraphs: vec![
                paragraph([Some(opening), Some(odds)]),
                paragraph([Some(format!("{length} {outcome}.")), cost]),
            ],
        }
    }
}

/// The battles decided in the turn, and those that were `open` when it went to press.
pub fn stories(view: &View, issue: &Issue, open: &[Assault]) -> Vec<Story> {
    let decided = issue.facts().filter_map(|fact| match fact {
        super::Fact::Assault(assault) => Some(&**assault),
        _ => None,
    });
    let all = decided.chain(open).enumerate();
    all.map(|(index, assault)| assault.story(view, issue.turn, Pen::new(issue.turn, index))).collect()
}

//! Stories of the fighting: one for each sector of the front, and one for the air.

use indexmap::IndexMap;

use super::facts::{FightFact, NewsFact, NewsUnit};
use super::prose::{
    WordingPicker, class_noun, counted, landmark, locality, mention, mention_all, paragraph, roughly, times,
    whereabouts,
};
use super::{NewsStory, NewspaperIssue};
use crate::content::schema::Domain;
use crate::game::{Fate, Side, View};
use crate::grid::Hex;
use crate::ui::text::words::{self, adjective};

#[derive(Default)]
struct SectorNews<'a> {
    fights: Vec<&'a FightFact>,
    retreats: Vec<&'a NewsUnit>,
    destroyed: Vec<&'a NewsUnit>,
}

pub fn stories(view: &View, issue: &NewspaperIssue) -> Vec<NewsStory> {
    // The outer `Option` is `None` for air combat, which is one sector. The inner one is the nearest landmark, if any.
    let mut sectors: IndexMap<Option<Option<Hex>>, SectorNews> = IndexMap::new();
    let key =
        |unit_info: &NewsUnit, hex| (unit_info.domain() != Domain::Air).then(|| landmark(view, hex).map(|(at, _)| at));
    for fact in issue.facts() {
        match fact {
            NewsFact::Fight(fight) => sectors.entry(key(&fight.defender, fight.hex)).or_default().fights.push(fight),
            NewsFact::Retreat(unit_info, hex) => {
                sectors.entry(key(unit_info, *hex)).or_default().retreats.push(unit_info)
            }
            NewsFact::Loss(loss) if loss.fate == Fate::Destroyed && loss.unit.domain() != Domain::Sea => {
                let took_part = |sector: &&mut SectorNews| sector.fights.iter().any(|fight| fight.involves(&loss.unit));
                if let Some(sector) = sectors.values_mut().rfind(took_part) {
                    sector.destroyed.push(&loss.unit);
                }
            }
            _ => {}
        }
    }
    let numbered = sectors.iter().enumerate();
    numbered
        .filter_map(|(index, (key, sector))| sector.story(view, key.is_none(), WordingPicker::new(issue.turn, index)))
        .collect()
}

impl FightFact {
    pub fn involves(&self, unit_info: &NewsUnit) -> bool {
        self.attacker.iter().chain([&self.defender]).any(|other| other.id == unit_info.id)
    }

    /// One sentence about the most notable thing in the fight.
    fn anecdote(&self, view: &View, wording: WordingPicker) -> String {
        let defender = mention(view, &self.defender);
        let there = whereabouts(view, self.hex);
        let Some(attacker) = self.attacker.as_ref().map(|unit_info| mention(view, unit_info)) else {
            return format!("{defender} was fired on {there} by an enemy that it never saw.");
        };
        if self.ambush {
            return format!("{attacker} ran headlong into {defender} {there}.");
        }
        if self.rugged {
            return wording.pick([
                format!("{defender} stood like a rock against {attacker}."),
                format!("{defender} let {attacker} come close, and held every yard."),
            ]);
        }
        let [lost, dealt] = self.points;
        let class = self.attacker.as_ref().map(|unit| unit.class);
        if lost == 0 && dealt == 0 {
            format!("{attacker} and {defender} came away unhurt.")
        } else if lost > dealt {
            wording.pick([
                format!("{attacker} paid dearly for a blow at {defender}."),
                format!("{defender} gave {attacker} the worst of it."),
                format!("{attacker} was roughly handled by {defender}."),
            ])
        } else if lost == dealt {
            format!("{attacker} and {defender} traded blow for blow {there}.")
        } else if self.defender.domain() == Domain::Air {
            format!("{attacker} tore into {defender} {there}.")
        } else if class.is_some_and(|class| class.domain() == Domain::Air) {
            format!("{attacker} fell on {defender} from the air.")
        } else if class.is_some_and(|class| class.domain() == Domain::Sea || class.is_artillery()) {
            format!("{attacker} found the range of {defender}.")
        } else {
            wording.pick([
                format!("the sharpest blow fell {there}, where {attacker} mauled {defender}."),
                format!("{attacker} cut deep into {defender} {there}."),
                format!("{defender} bore the brunt, at the hands of {attacker}."),
            ])
        }
    }
}

impl SectorNews<'_> {
    /// What a side lost, in strength points and in men.
    fn losses(&self, side: Side) -> (u32, u32) {
        let mut points = 0;
        let mut men = 0;
        for fight in &self.fights {
            let index = usize::from(fight.defender.side == side);
            points += u32::from(fight.points[index]);
            men += fight.men[index];
        }
        (points, men)
    }

    fn attacks(&self, side: Side) -> impl Iterator<Item = &FightFact> {
        self.fights.iter().copied().filter(move |fight| fight.side() == side)
    }

    /// As in "our tanks and guns" or "French bombers".
    fn attackers(&self, view: &View, side: Side) -> String {
        let actors: Vec<&NewsUnit> = self.attacks(side).filter_map(|fight| fight.attacker.as_ref()).collect();
        let arms: indexmap::IndexSet<&str> = actors.iter().map(|unit_info| class_noun(view, unit_info.class)).collect();
        let arms = words::list(arms.into_iter().take(3).map(String::from).collect());
        match actors.first() {
            None => "unseen guns".into(),
            Some(_) if side == view.side() => format!("our {arms}"),
            Some(first) => format!("{} {arms}", adjective(view, first.nation)),
        }
    }

    fn headline(
        &self,
        view: &View,
        there: &str,
        is_good_news: Option<bool>,
        is_air: bool,
        wording: WordingPicker,
    ) -> String {
        if is_air {
            let wordings = match is_good_news {
                Some(true) => ["Enemy swept from the sky", "A good day in the air"],
                Some(false) => ["Our airmen hard pressed", "A costly day in the air"],
                None => ["Duels in the air", "The war overhead"],
            };
            return wording.pick(wordings).into();
        }
        let words = if self.fights.iter().all(|fight| fight.defender.domain() == Domain::Sea) {
            wording.pick(["Naval action", "Ships under fire"])
        } else if self.points_lost() < 4 {
            wording.pick(["Skirmish", "Shots exchanged", "Patrols clash"])
        } else {
            let side = view.side();
            let we_attacked = self.attacks(side).count() >= self.attacks(side.enemy()).count();
            match (is_good_news, we_attacked) {
                (Some(true), true) => wording.pick(["Enemy reels", "We strike hard", "Hammer blows", "Foe battered"]),
                (Some(true), false) => wording.pick(["Attack shattered", "The line holds", "Enemy thrown back"]),
                (Some(false), true) => wording.pick(["Attack falters", "A costly day", "We are checked"]),
                (Some(false), false) => wording.pick(["Hard pressed", "Heavy blows", "Grim stand", "The storm breaks"]),
                (None, _) => wording.pick(["Bitter fighting", "No quarter", "Battle sways", "Blow for blow"]),
            }
        };
        format!("{words} {there}")
    }

    /// The strength points that both sides lost.
    fn points_lost(&self) -> u32 {
        self.fights.iter().flat_map(|fight| fight.points).map(u32::from).sum()
    }

    fn story(&self, view: &View, is_air: bool, wording: WordingPicker) -> Option<NewsStory> {
        let us = view.side();
        let them = us.enemy();
        let sharpest = self.fights.iter().max_by_key(|fight| {
            let [lost, dealt] = fight.points.map(u32::from);
            lost + dealt + 3 * u32::from(fight.rugged)
        })?;
        let (our_points, our_men) = self.losses(us);
        let (their_points, their_men) = self.losses(them);
        let ours = self.attacks(us).count();
        let theirs = self.attacks(them).count();
        let is_good_news = if 2 * their_points > 3 * our_points + 2 {
            Some(true)
        } else if 2 * our_points > 3 * their_points + 2 {
            Some(false)
        } else {
            None
        };
        let headline = self.headline(view, &locality(view, sharpest.hex), is_good_news, is_air, wording);

        let we = self.attackers(view, us);
        let they = self.attackers(view, them);
        let opening = match (ours, theirs) {
            (_, 0) => wording
                .pick([format!("{we} went in {}.", times(ours)), format!("{we} made {}.", counted(ours, "attack"))]),
            (0, _) => wording.pick([
                format!("{they} came on {}.", times(theirs)),
                format!("we met {} by {they}.", counted(theirs, "attack")),
            ]),
            _ => wording.pick([
                format!("{we} attacked {}, and {they} {}.", times(ours), times(theirs)),
                format!("{} by {we} drew {} from {they}.", counted(ours, "attack"), super::prose::number(theirs)),
            ]),
        };
        let named = |actors: &[&NewsUnit], side| {
            let names = mention_all(view, actors.iter().copied().filter(|unit_info| unit_info.side == side), 3);
            (!names.is_empty()).then_some(names)
        };
        let cost = match (their_men, our_men) {
            (0, 0) => None,
            (0, _) => Some(format!("it cost us {} men.", roughly(our_men))),
            (_, 0) => Some(format!("the enemy lost {} men, and we none.", roughly(their_men))),
            _ => Some(wording.pick([
                format!("the enemy lost {} men, and we {}.", roughly(their_men), roughly(our_men)),
                format!("our casualties are {}, against {} of theirs.", roughly(our_men), roughly(their_men)),
            ])),
        };
        let first = paragraph([Some(opening), Some(sharpest.anecdote(view, wording))]);
        let second = paragraph([
            named(&self.retreats, them)
                .map(|who| format!("{who} {}.", wording.pick(["gave ground", "fell back in disorder"]))),
            named(&self.destroyed, them)
                .map(|who| format!("{} {who}.", wording.pick(["we have seen the last of", "nothing is left of"]))),
            named(&self.retreats, us)
                .map(|who| format!("{who} {}.", wording.pick(["withdrew to new positions", "had to give ground"]))),
            named(&self.destroyed, us)
                .map(|who| format!("{} {who}.", wording.pick(["we mourn", "there is no further word of"]))),
            cost,
        ]);
        let importance = 10 + 2 * self.points_lost() + 15 * self.destroyed.len() as u32;
        Some(NewsStory { importance: importance.min(140), headline, is_good_news, paragraphs: vec![first, second] })
    }
}

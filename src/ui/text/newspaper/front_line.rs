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
    // Aircraft fight in a sector of their own, with no landmark.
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
                let fought = |it: &&mut SectorNews| it.fights.iter().any(|fight| fight.involves(&loss.unit));
                sectors.values_mut().rfind(fought).into_iter().for_each(|sector| sector.destroyed.push(&loss.unit));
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

    /// The most notable thing that can be said of it.
    fn anecdote(&self, view: &View, wording: WordingPicker) -> String {
        let defender = mention(view, &self.defender);
        let there = whereabouts(view, self.hex);
        let Some(attacker) = self.attacker.as_ref().map(|unit_info| mention(view, unit_info)) else {
            return format!("{defender} was fired on {there} by an enemy that it never saw.");
        };
        let from = self.attacker.as_ref().map(|unit_info| (unit_info.domain(), unit_info.class.is_artillery()));
        match (self.points, from) {
            _ if self.ambush => format!("{attacker} ran headlong into {defender} {there}."),
            _ if self.rugged => wording.pick([
                format!("{defender} stood like a rock against {attacker}."),
                format!("{defender} let {attacker} come close, and held every yard."),
            ]),
            ([0, 0], _) => format!("{attacker} and {defender} came away unhurt."),
            ([lost, dealt], _) if lost > dealt => wording.pick([
                format!("{attacker} paid dearly for a blow at {defender}."),
                format!("{defender} gave {attacker} the worst of it."),
                format!("{attacker} was roughly handled by {defender}."),
            ]),
            ([lost, dealt], _) if lost == dealt => format!("{attacker} and {defender} traded blow for blow {there}."),
            _ if self.defender.domain() == Domain::Air => format!("{attacker} tore into {defender} {there}."),
            (_, Some((Domain::Air, _))) => format!("{attacker} fell on {defender} from the air."),
            (_, Some((Domain::Sea, _) | (_, true))) => format!("{attacker} found the range of {defender}."),
            _ => wording.pick([
                format!("the sharpest blow fell {there}, where {attacker} mauled {defender}."),
                format!("{attacker} cut deep into {defender} {there}."),
                format!("{defender} bore the brunt, at the hands of {attacker}."),
            ]),
        }
    }
}

impl SectorNews<'_> {
    /// What a side lost, in strength points and in men.
    fn losses(&self, side: Side) -> (u32, u32) {
        let own = self.fights.iter().map(|fight| (fight, usize::from(fight.defender.side == side)));
        own.fold((0, 0), |(points, men), (fight, index)| {
            (points + u32::from(fight.points[index]), men + fight.men[index])
        })
    }

    fn attacks(&self, side: Side) -> impl Iterator<Item = &FightFact> {
        self.fights.iter().copied().filter(move |fight| fight.side() == side)
    }

    /// As in "our tanks and guns" or "French bombers".
    fn attackers(&self, view: &View, side: Side) -> String {
        let actors: Vec<&NewsUnit> = self.attacks(side).filter_map(|fight| fight.attacker.as_ref()).collect();
        let arms: indexmap::IndexSet<&str> = actors.iter().map(|unit_info| class_noun(unit_info.class)).collect();
        let arms = words::list(arms.into_iter().take(3).map(String::from).collect());
        match actors.first() {
            None => "unseen guns".into(),
            Some(_) if side == view.side() => format!("our {arms}"),
            Some(first) => format!("{} {arms}", adjective(view, first.nation)),
        }
    }

    fn story(&self, view: &View, aloft: bool, wording: WordingPicker) -> Option<NewsStory> {
        let us = view.side();
        let them = view.side().enemy();
        let sharpest = self.fights.iter().max_by_key(|fight| {
            fight.points.into_iter().chain([3 * u8::from(fight.rugged)]).map(u32::from).sum::<u32>()
        })?;
        let (our_points, our_men) = self.losses(us);
        let (their_points, their_men) = self.losses(them);
        let ours = self.attacks(us).count();
        let theirs = self.attacks(them).count();
        let there = locality(view, sharpest.hex);
        let blood = our_points + their_points;
        let is_good_news = match (their_points, our_points) {
            (gain, loss) if 2 * gain > 3 * loss + 2 => Some(true),
            (gain, loss) if 2 * loss > 3 * gain + 2 => Some(false),
            _ => None,
        };

        let at_sea = self.fights.iter().all(|fight| fight.defender.domain() == Domain::Sea);
        let headline = match (is_good_news, ours >= theirs) {
            (Some(true), _) if aloft => wording.pick(["Enemy swept from the sky", "A good day in the air"]).into(),
            (Some(false), _) if aloft => wording.pick(["Our airmen hard pressed", "A costly day in the air"]).into(),
            _ if aloft => wording.pick(["Duels in the air", "The war overhead"]).into(),
            _ if at_sea => format!("{} {there}", wording.pick(["Naval action", "Ships under fire"])),
            _ if blood < 4 => format!("{} {there}", wording.pick(["Skirmish", "Shots exchanged", "Patrols clash"])),
            (Some(true), true) => {
                format!("{} {there}", wording.pick(["Enemy reels", "We strike hard", "Hammer blows", "Foe battered"]))
            }
            (Some(true), false) => {
                format!("{} {there}", wording.pick(["Attack shattered", "The line holds", "Enemy thrown back"]))
            }
            (Some(false), true) => {
                format!("{} {there}", wording.pick(["Attack falters", "A costly day", "We are checked"]))
            }
            (Some(false), false) => {
                format!("{} {there}", wording.pick(["Hard pressed", "Heavy blows", "Grim stand", "The storm breaks"]))
            }
            (None, _) => {
                format!("{} {there}", wording.pick(["Bitter fighting", "No quarter", "Battle sways", "Blow for blow"]))
            }
        };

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
            Some(mention_all(view, actors.iter().copied().filter(|unit_info| unit_info.side == side), 3))
                .filter(|it| !it.is_empty())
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
        let weight = 10 + 2 * blood + 15 * self.destroyed.len() as u32;
        Some(NewsStory { importance: weight.min(140), headline, is_good_news, paragraphs: vec![first, second] })
    }
}

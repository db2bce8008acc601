//! Stories of the fighting: one for each sector of the front, and one for the air.

use indexmap::IndexMap;

use super::facts::{Actor, Clash, Fact};
use super::prose::{Pen, arm, counted, landmark, locality, mention, paragraph, roll_call, roughly, times, whereabouts};
use super::{Issue, Story};
use crate::content::schema::Domain;
use crate::game::{Fate, Side, View};
use crate::grid::Hex;
use crate::ui::words::{self, adjective};

#[derive(Default)]
struct Sector<'a> {
    clashes: Vec<&'a Clash>,
    retreats: Vec<&'a Actor>,
    destroyed: Vec<&'a Actor>,
}

pub fn stories(view: &View, issue: &Issue) -> Vec<Story> {
    // Aircraft fight in a sector of their own, with no landmark.
    let mut sectors: IndexMap<Option<Option<Hex>>, Sector> = IndexMap::new();
    let key = |actor: &Actor, hex| (actor.domain() != Domain::Air).then(|| landmark(view, hex).map(|(at, _)| at));
    for fact in issue.facts() {
        match fact {
            Fact::Clash(clash) => sectors.entry(key(&clash.defender, clash.hex)).or_default().clashes.push(clash),
            Fact::Retreat(actor, hex) => sectors.entry(key(actor, *hex)).or_default().retreats.push(actor),
            Fact::Loss(loss) if loss.fate == Fate::Destroyed && loss.actor.domain() != Domain::Sea => {
                let fought = |it: &&mut Sector| it.clashes.iter().any(|clash| clash.involves(&loss.actor));
                sectors.values_mut().rfind(fought).into_iter().for_each(|sector| sector.destroyed.push(&loss.actor));
            }
            _ => {}
        }
    }
    let numbered = sectors.iter().enumerate();
    numbered
        .filter_map(|(index, (key, sector))| sector.story(view, key.is_none(), Pen::new(issue.turn, index)))
        .collect()
}

impl Clash {
    pub fn involves(&self, actor: &Actor) -> bool {
        self.attacker.iter().chain([&self.defender]).any(|other| other.id == actor.id)
    }

    /// The most notable thing that can be said of it.
    fn anecdote(&self, view: &View, pen: Pen) -> String {
        let (defender, there) = (mention(view, &self.defender), whereabouts(view, self.hex));
        let Some(attacker) = self.attacker.as_ref().map(|actor| mention(view, actor)) else {
            return format!("{defender} was fired on {there} by an enemy that it never saw.");
        };
        let from = self.attacker.as_ref().map(|actor| (actor.domain(), actor.class.is_artillery()));
        match (self.points, from) {
            _ if self.ambush => format!("{attacker} ran headlong into {defender} {there}."),
            _ if self.rugged => pen.pick([
                format!("{defender} stood like a rock against {attacker}."),
                format!("{defender} let {attacker} come close, and held every yard."),
            ]),
            ([0, 0], _) => format!("{attacker} and {defender} came away unhurt."),
            ([lost, dealt], _) if lost > dealt => pen.pick([
                format!("{attacker} paid dearly for a blow at {defender}."),
                format!("{defender} gave {attacker} the worst of it."),
                format!("{attacker} was roughly handled by {defender}."),
            ]),
            ([lost, dealt], _) if lost == dealt => format!("{attacker} and {defender} traded blow for blow {there}."),
            _ if self.defender.domain() == Domain::Air => format!("{attacker} tore into {defender} {there}."),
            (_, Some((Domain::Air, _))) => format!("{attacker} fell on {defender} from the air."),
            (_, Some((Domain::Sea, _) | (_, true))) => format!("{attacker} found the range of {defender}."),
            _ => pen.pick([
                format!("the sharpest blow fell {there}, where {attacker} mauled {defender}."),
                format!("{attacker} cut deep into {defender} {there}."),
                format!("{defender} bore the brunt, at the hands of {attacker}."),
            ]),
        }
    }
}

impl Sector<'_> {
    /// What a side lost, in strength points and in men.
    fn losses(&self, side: Side) -> (u32, u32) {
        let own = self.clashes.iter().map(|clash| (clash, usize::from(clash.defender.side == side)));
        own.fold((0, 0), |(points, men), (clash, index)| {
            (points + u32::from(clash.points[index]), men + clash.men[index])
        })
    }

    fn attacks(&self, side: Side) -> impl Iterator<Item = &Clash> {
        self.clashes.iter().copied().filter(move |clash| clash.side() == side)
    }

    /// As in "our tanks and guns" or "French bombers".
    fn attackers(&self, view: &View, side: Side) -> String {
        let actors: Vec<&Actor> = self.attacks(side).filter_map(|clash| clash.attacker.as_ref()).collect();
        let arms: indexmap::IndexSet<&str> = actors.iter().map(|actor| arm(actor.class)).collect();
        let arms = words::list(arms.into_iter().take(3).map(String::from).collect());
        match actors.first() {
            None => "unseen guns".into(),
            Some(_) if side == view.side() => format!("our {arms}"),
            Some(first) => format!("{} {arms}", adjective(view, first.nation)),
        }
    }

    fn story(&self, view: &View, aloft: bool, pen: Pen) -> Option<Story> {
        let (us, them) = (view.side(), view.side().enemy());
        let sharpest = self.clashes.iter().max_by_key(|clash| {
            clash.points.into_iter().chain([3 * u8::from(clash.rugged)]).map(u32::from).sum::<u32>()
        })?;
        let ((our_points, our_men), (their_points, their_men)) = (self.losses(us), self.losses(them));
        let (ours, theirs) = (self.attacks(us).count(), self.attacks(them).count());
        let (there, blood) = (locality(view, sharpest.hex), our_points + their_points);
        let cheer = match (their_points, our_points) {
            (gain, loss) if 2 * gain > 3 * loss + 2 => Some(true),
            (gain, loss) if 2 * loss > 3 * gain + 2 => Some(false),
            _ => None,
        };

        let at_sea = self.clashes.iter().all(|clash| clash.defender.domain() == Domain::Sea);
        let headline = match (cheer, ours >= theirs) {
            (Some(true), _) if aloft => pen.pick(["Enemy swept from the sky", "A good day in the air"]).into(),
            (Some(false), _) if aloft => pen.pick(["Our airmen hard pressed", "A costly day in the air"]).into(),
            _ if aloft => pen.pick(["Duels in the air", "The war overhead"]).into(),
            _ if at_sea => format!("{} {there}", pen.pick(["Naval action", "Ships under fire"])),
            _ if blood < 4 => format!("{} {there}", pen.pick(["Skirmish", "Shots exchanged", "Patrols clash"])),
            (Some(true), true) => {
                format!("{} {there}", pen.pick(["Enemy reels", "We strike hard", "Hammer blows", "Foe battered"]))
            }
            (Some(true), false) => {
                format!("{} {there}", pen.pick(["Attack shattered", "The line holds", "Enemy thrown back"]))
            }
            (Some(false), true) => {
                format!("{} {there}", pen.pick(["Attack falters", "A costly day", "We are checked"]))
            }
            (Some(false), false) => {
                format!("{} {there}", pen.pick(["Hard pressed", "Heavy blows", "Grim stand", "The storm breaks"]))
            }
            (None, _) => {
                format!("{} {there}", pen.pick(["Bitter fighting", "No quarter", "Battle sways", "Blow for blow"]))
            }
        };

        let (we, they) = (self.attackers(view, us), self.attackers(view, them));
        let opening = match (ours, theirs) {
            (_, 0) => {
                pen.pick([format!("{we} went in {}.", times(ours)), format!("{we} made {}.", counted(ours, "attack"))])
            }
            (0, _) => pen.pick([
                format!("{they} came on {}.", times(theirs)),
                format!("we met {} by {they}.", counted(theirs, "attack")),
            ]),
            _ => pen.pick([
                format!("{we} attacked {}, and {they} {}.", times(ours), times(theirs)),
                format!("{} by {we} drew {} from {they}.", counted(ours, "attack"), super::prose::number(theirs)),
            ]),
        };
        let named = |actors: &[&Actor], side| {
            Some(roll_call(view, actors.iter().copied().filter(|actor| actor.side == side), 3))
                .filter(|it| !it.is_empty())
        };
        let cost = match (their_men, our_men) {
            (0, 0) => None,
            (0, _) => Some(format!("it cost us {} men.", roughly(our_men))),
            (_, 0) => Some(format!("the enemy lost {} men, and we none.", roughly(their_men))),
            _ => Some(pen.pick([
                format!("the enemy lost {} men, and we {}.", roughly(their_men), roughly(our_men)),
                format!("our casualties are {}, against {} of theirs.", roughly(our_men), roughly(their_men)),
            ])),
        };
        let first = paragraph([Some(opening), Some(sharpest.anecdote(view, pen))]);
        let second = paragraph([
            named(&self.retreats, them)
                .map(|who| format!("{who} {}.", pen.pick(["gave ground", "fell back in disorder"]))),
            named(&self.destroyed, them)
                .map(|who| format!("{} {who}.", pen.pick(["we have seen the last of", "nothing is left of"]))),
            named(&self.retreats, us)
                .map(|who| format!("{who} {}.", pen.pick(["withdrew to new positions", "had to give ground"]))),
            named(&self.destroyed, us)
                .map(|who| format!("{} {who}.", pen.pick(["we mourn", "there is no further word of"]))),
            cost,
        ]);
        let weight = 10 + 2 * blood + 15 * self.destroyed.len() as u32;
        Some(Story { weight: weight.min(140), headline, cheer, paragraphs: vec![first, second] })
    }
}

//! Gives each core unit a starting position in a battle. The player can rearrange them while deploying.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{CampaignProgress, CoreNumber, Veteran, setup};
use crate::content::schema::{Class, CorePartDef, Domain, StepDef, Trait, is_default};
use crate::content::{Placement, UnitType};
use crate::game::State;
use crate::game::rules::classic::movement::can_stand;
use crate::grid::Hex;
use crate::sort::StableSort;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Posting {
    pub number: CoreNumber,
    /// The scenario's unit, counted from 1, whose transport, stocks, tag and time of arrival it takes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub like: Option<u16>,
    /// Without one it waits in reserve.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hex: Option<Hex>,
}

/// A veteran who can serve in this battle.
struct PostCandidate<'a> {
    number: CoreNumber,
    unit: &'a Veteran,
    kind: &'a UnitType,
}

impl PostCandidate<'_> {
    /// Whether it could travel and stand as the unit that holds a post does.
    fn suits(&self, post: &Placement, without_core: &State) -> bool {
        let boards = post.embarked.as_ref().is_none_or(|carrier| match carrier.class {
            Class::AirTransport => self.kind.has(Trait::AirTransport) && self.unit.transport.is_none(),
            _ => self.kind.has(Trait::SeaTransport),
        });
        self.kind.class.domain() == post.kind.class.domain()
            && boards
            && post
                .def
                .hex
                .is_none_or(|hex| can_stand(without_core, post.embarked.as_deref().unwrap_or(self.kind), hex))
    }

    /// How much it differs from the unit that holds a post, from 0 for the same name to 4 for nothing in common.
    fn mismatch_score(&self, post: &Placement) -> u8 {
        let shoots_far = |kind: &UnitType| kind.range > 1;
        let likenesses = [
            post.def.name.as_ref() == Some(&self.unit.name),
            post.kind.id == self.kind.id,
            post.kind.class == self.kind.class,
            shoots_far(&post.kind) == shoots_far(self.kind),
        ];
        likenesses.into_iter().take_while(|alike| !alike).count() as u8
    }
}

/// Keeps the candidates that a step takes.
fn keep_part(candidates: &mut Vec<PostCandidate>, part: &CorePartDef, progress: &CampaignProgress) {
    // The player may have reorganised since the start, so a formation is known by its name.
    let wanted = part.formations.iter().filter_map(|id| progress.campaign.formations.get(id));
    let wanted: Vec<&str> = wanted.map(|formation| formation.name.as_str()).collect();
    let formation_at = |index: Option<u16>| progress.formations.get(usize::from(index?));
    let is_under_wanted = |unit: &Veteran| {
        let mut chain = std::iter::successors(formation_at(unit.formation), |formation| formation_at(formation.parent));
        chain.any(|formation| wanted.contains(&formation.name.as_str()))
    };
    if *part != (CorePartDef { at_most: part.at_most, ..CorePartDef::default() }) {
        candidates.retain(|candidate| {
            part.classes.contains(&candidate.kind.class)
                || part.traits.iter().any(|&wanted| candidate.kind.has(wanted))
                || part.names.contains(&candidate.unit.name)
                || is_under_wanted(candidate.unit)
        });
    }
    if let Some(most) = part.at_most {
        candidates.stable_sort_by_key(|candidate| std::cmp::Reverse(candidate.unit.experience));
        candidates.truncate(most.into());
    }
}

/// Decides where each core unit starts. `without_core` is the opening state of the unchanged scenario.
pub(super) fn assign(progress: &CampaignProgress, step: &StepDef, without_core: &State) -> Vec<Posting> {
    let battle = &without_core.scenario;
    let posts = progress.campaign.replaced_units(step);
    if step.detached {
        return Vec::new();
    }
    let serving = progress.survivors().filter_map(|member| {
        let (_, kind, _) = setup::equipment(battle, &member.unit).ok()?;
        Some(PostCandidate { number: member.number, unit: &member.unit, kind })
    });
    let mut candidates: Vec<PostCandidate> = serving.collect();
    if let Some(part) = &step.takes {
        keep_part(&mut candidates, part, progress);
    }
    let like = |post: usize| u16::try_from(post + 1).ok();

    let pairs = candidates.iter().flat_map(|unit| posts.iter().map(move |&post| (unit, post)));
    let mut pairs: Vec<_> = pairs.filter(|&(unit, post)| unit.suits(&battle.placements[post], without_core)).collect();
    pairs.stable_sort_by_key(|&(unit, post)| unit.mismatch_score(&battle.placements[post]));
    let mut postings = Vec::<Posting>::new();
    let mut filled = BTreeSet::new();
    let is_posted = |postings: &[Posting], number| postings.iter().any(|posting| posting.number == number);
    for &(unit, post) in &pairs {
        if !filled.contains(&post) && !is_posted(&postings, unit.number) {
            filled.insert(post);
            postings.push(Posting { number: unit.number, like: like(post), hex: battle.placements[post].def.hex });
        }
    }

    // Those left over line up beside the post that is most like them.
    let staying =
        battle.placements.iter().enumerate().filter(|(index, _)| filled.contains(index) || !posts.contains(index));
    let layer = |unit: &Placement| unit.embarked.as_ref().unwrap_or(&unit.kind).class.layer();
    let mut taken: BTreeSet<_> = staying.filter_map(|(_, unit)| Some((unit.def.start()?, layer(unit)))).collect();
    let zone = setup::deployment_zone(battle, step, &posts);
    for unit in &candidates {
        let post = pairs.iter().find(|(other, _)| other.number == unit.number).map(|&(_, post)| post);
        let model = post.map(|post| &battle.placements[post]);
        let mover = model.and_then(|model| model.embarked.as_deref()).unwrap_or(unit.kind);
        let mut ground = zone.iter().copied().filter(|&hex| can_stand(without_core, mover, hex)).peekable();
        let landlocked = model.is_none()
            && unit.kind.class.domain() == Domain::Sea
            && (!posts.is_empty() || ground.peek().is_none());
        if landlocked || is_posted(&postings, unit.number) {
            continue;
        }
        let near = model.and_then(|model| model.def.hex);
        let hex = match model {
            Some(model) if model.def.hex != model.def.start() => near,
            _ => ground
                .filter(|&hex| !taken.contains(&(hex, mover.class.layer())))
                .min_by_key(|hex| near.map(|near| hex.distance(near))),
        };
        taken.extend(hex.map(|hex| (hex, mover.class.layer())));
        postings.push(Posting { number: unit.number, like: post.and_then(like), hex });
    }
    postings.stable_sort_by_key(|posting| posting.number);
    postings
}

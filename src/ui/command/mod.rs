//! The screens of the command system.

mod assault;
mod chart;
pub mod news;
mod orbat;
mod outline;
mod pick;
mod proposal;
mod report;
pub mod stack;

pub use assault::{Assault, reserves, write_brief};
pub use orbat::Orbat;
pub use pick::Pick;
pub use proposal::Proposal;
pub use report::Report;

use super::theme::{self, Ink};
use super::words::thousands;
use super::{Input, Screen};
use crate::game::command::{self, Estimate, Lineup, Member, Post, Share};
use crate::game::{Order, State, Unit, UnitId, View};

/// How many trial battles an estimate comes from.
pub const TRIALS: u32 = 400;

/// One of the screens, open over the map.
pub enum Sheet {
    Orbat(Orbat),
    /// A change of organisation, and the order of battle that it was proposed from.
    Proposal(Proposal, Option<Orbat>),
    Assault(Assault),
    Report(Report),
    Pick(Pick),
}

/// What a screen makes of a key.
#[derive(Default)]
pub struct Reply {
    /// What is open afterwards.
    pub sheet: Option<Sheet>,
    pub deed: Option<Deed>,
}

pub enum Deed {
    Give(Order),
    Undo,
    /// Takes these units in hand on the map.
    Select(Vec<UnitId>),
}

impl From<Sheet> for Reply {
    fn from(sheet: Sheet) -> Self {
        Self { sheet: Some(sheet), deed: None }
    }
}

impl From<Deed> for Reply {
    fn from(deed: Deed) -> Self {
        Self { sheet: None, deed: Some(deed) }
    }
}

impl Sheet {
    pub fn answer(self, input: &Input, view: &View) -> Reply {
        match (self, input) {
            (Self::Proposal(proposal, back), _) => proposal.answer(input, view, back),
            (Self::Orbat(orbat), &Input::Key(key)) => orbat.answer(key, view),
            (Self::Assault(assault), &Input::Key(key)) => assault.answer(key, view),
            (Self::Report(report), &Input::Key(key)) => report.answer(key, view),
            (Self::Pick(pick), &Input::Key(key)) => pick.answer(key, view),
            (sheet, Input::Paste(_)) => sheet.into(),
        }
    }

    pub fn fills_screen(&self) -> bool {
        !matches!(self, Self::Pick(_) | Self::Proposal(_, None))
    }

    /// The battle that it wants an estimate of.
    pub fn lineup(&self, view: &View) -> Option<Lineup> {
        match self {
            Self::Assault(assault) => assault.lineup(view).ok(),
            Self::Report(report) => report.open_battle(view).map(|battle| Lineup::of_battle(view, battle)),
            _ => None,
        }
    }

    pub fn draw(&mut self, screen: &mut Screen, view: &View, estimate: Option<Estimate>) {
        match self {
            Self::Orbat(orbat) => orbat.draw(screen, view),
            Self::Proposal(proposal, back) => {
                back.iter().for_each(|orbat| orbat.draw(screen, view));
                proposal.draw(screen, view);
            }
            Self::Assault(assault) => assault.draw(screen, view, estimate),
            Self::Report(report) => report.draw(screen, view, estimate),
            Self::Pick(pick) => pick.draw(screen, view),
        }
    }
}

fn may_order(view: &View) -> bool {
    view.active == view.side() && !view.is_over()
}

fn men_of<'a>(state: &State, units: impl IntoIterator<Item = &'a Unit>) -> u64 {
    units.into_iter().map(|unit| u64::from(command::men(state, unit))).sum()
}

fn name(state: &State, member: Member) -> &str {
    match member {
        Member::Formation(id) => state.formation(id).map_or("", |formation| &formation.name),
        Member::Unit(id) => state.unit(id).map_or("", Unit::title),
    }
}

/// Who holds a post, and his grade.
fn holder(state: &State, post: Post) -> (&str, String) {
    match post {
        Post::Held(id) => {
            state.commander(id).map_or(("", String::new()), |(def, _)| (&def.name, def.ability.to_string()))
        }
        Post::Unknown => ("unknown officer", String::new()),
        Post::Vacant => ("vacant", String::new()),
    }
}

fn penalty_ink(penalty: Share) -> Ink {
    match penalty.percent() {
        ..30 => theme::GOOD,
        30..100 => theme::TEXT,
        _ => theme::BAD,
    }
}

pub fn unit_members(units: impl IntoIterator<Item = UnitId>) -> Vec<Member> {
    units.into_iter().map(Member::Unit).collect()
}

/// The name that some units go by, which is that of the lowest formation with most of their men, and whether it leaves
/// any of them out.
fn leading<'a>(state: &'a State, units: &[&'a Unit]) -> (&'a str, bool) {
    if let [unit] = units {
        return (unit.title(), false);
    }
    let (chain, all) = (command::Hierarchy::of(state, units, &[]), men_of(state, units.iter().copied()));
    let bulk = chain.layers.iter().rfind(|layer| 3 * u64::from(layer.men) > 2 * all);
    bulk.or(chain.layers.get(chain.leader))
        .map_or(("", false), |layer| (name(state, layer.head), u64::from(layer.men) < all))
}

fn title<'a>(state: &'a State, units: &[&'a Unit]) -> String {
    let (name, others) = leading(state, units);
    format!("{name}{}", if others { " and others" } else { "" })
}

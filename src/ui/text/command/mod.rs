//! The screens of the command system.

pub mod chart;
pub mod log;
pub mod outline;
pub mod stack;

pub use crate::ui::screens::battle::command::assault::{AssaultScreen, available_units, write_brief};
pub use crate::ui::screens::battle::command::assault_report::AssaultReportScreen;
pub use crate::ui::screens::battle::command::order_of_battle::OrderOfBattleScreen;
pub use crate::ui::screens::battle::command::reorganise::ReorganiseScreen;
pub use crate::ui::screens::battle::command::unit_picker::UnitPickerScreen;

use super::words::thousands;
use crate::game::rules::command::{self, AssaultEstimate, CommandPost, Fraction, Lineup, UnitOrFormation};
use crate::game::{Order, State, Unit, UnitId, View};
use crate::ui::kit::theme::{self, ColourRole};
use crate::ui::{Canvas, Input};

/// How many trial battles an estimate comes from.
pub const TRIALS: u32 = 400;

/// One of the screens, open over the map.
pub enum CommandPopup {
    Orbat(OrderOfBattleScreen),
    /// A change of organisation, and the order of battle that it was proposed from.
    Proposal(ReorganiseScreen, Option<OrderOfBattleScreen>),
    Assault(AssaultScreen),
    Report(AssaultReportScreen),
    Pick(UnitPickerScreen),
}

/// What a screen makes of a key.
#[derive(Default)]
pub struct CommandReply {
    /// What is open afterwards.
    pub sheet: Option<CommandPopup>,
    pub deed: Option<CommandDeed>,
}

pub enum CommandDeed {
    Give(Order),
    Undo,
    /// Takes these units in hand on the map.
    Select(Vec<UnitId>),
}

impl From<CommandPopup> for CommandReply {
    fn from(sheet: CommandPopup) -> Self {
        Self { sheet: Some(sheet), deed: None }
    }
}

impl From<CommandDeed> for CommandReply {
    fn from(deed: CommandDeed) -> Self {
        Self { sheet: None, deed: Some(deed) }
    }
}

impl CommandPopup {
    pub fn answer(self, input: &Input, view: &View) -> CommandReply {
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

    pub fn draw(&mut self, canvas: &mut Canvas, view: &View, estimate: Option<AssaultEstimate>) {
        match self {
            Self::Orbat(orbat) => orbat.draw(canvas, view),
            Self::Proposal(proposal, back) => {
                back.iter().for_each(|orbat| orbat.draw(canvas, view));
                proposal.draw(canvas, view);
            }
            Self::Assault(assault) => assault.draw(canvas, view, estimate),
            Self::Report(report) => report.draw(canvas, view, estimate),
            Self::Pick(pick) => pick.draw(canvas, view),
        }
    }
}

pub(crate) fn may_order(view: &View) -> bool {
    view.active == view.side() && !view.is_over()
}

pub(crate) fn men_of<'a>(state: &State, units: impl IntoIterator<Item = &'a Unit>) -> u64 {
    units.into_iter().map(|unit| u64::from(command::men(state, unit))).sum()
}

pub(crate) fn name(state: &State, member: UnitOrFormation) -> &str {
    match member {
        UnitOrFormation::Formation(id) => state.formation(id).map_or("", |formation| &formation.name),
        UnitOrFormation::Unit(id) => state.unit(id).map_or("", Unit::title),
    }
}

/// Who holds a post, and his grade.
pub(crate) fn commander_and_grade(state: &State, post: CommandPost) -> (&str, String) {
    match post {
        CommandPost::Held(id) => {
            state.commander(id).map_or(("", String::new()), |(def, _)| (&def.name, def.ability.to_string()))
        }
        CommandPost::Unknown => ("unknown officer", String::new()),
        CommandPost::Vacant => ("vacant", String::new()),
    }
}

pub(crate) fn penalty_colour(penalty: Fraction) -> ColourRole {
    match penalty.percent() {
        ..30 => theme::GOOD,
        30..100 => theme::TEXT,
        _ => theme::BAD,
    }
}

pub fn unit_members(units: impl IntoIterator<Item = UnitId>) -> Vec<UnitOrFormation> {
    units.into_iter().map(UnitOrFormation::Unit).collect()
}

/// The name that some units go by, which is that of the lowest formation with most of their men, and whether it leaves
/// any of them out.
fn main_formation_name<'a>(state: &'a State, units: &[&'a Unit]) -> (&'a str, bool) {
    if let [unit] = units {
        return (unit.title(), false);
    }
    let hierarchy = command::ChainOfCommand::of(state, units, &[]);
    let all = men_of(state, units.iter().copied());
    let bulk = hierarchy.layers.iter().rfind(|layer| 3 * u64::from(layer.men) > 2 * all);
    bulk.or(hierarchy.layers.get(hierarchy.leader))
        .map_or(("", false), |layer| (name(state, layer.head), u64::from(layer.men) < all))
}

fn group_title<'a>(state: &'a State, units: &[&'a Unit]) -> String {
    let (name, others) = main_formation_name(state, units);
    format!("{name}{}", if others { " and others" } else { "" })
}

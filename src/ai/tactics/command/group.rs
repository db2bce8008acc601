//! The troops that act as one: those who share a hex and a pace, less a garrison. Without stacks, a single unit.

use std::cmp::Reverse;

use crate::ai::analysis::role::{TacticalRole, speed};
use crate::ai::analysis::situation::Situation;
use crate::content::FormationId;
use crate::content::schema::{Class, Domain, Layer};
use crate::game::rules::command::{self, UnitOrFormation};
use crate::game::{Unit, UnitId, View};
use crate::grid::Hex;

pub struct UnitGroup<'a> {
    pub hex: Hex,
    /// The strongest of the line first.
    pub units: Vec<&'a Unit>,
    /// It is a garrison, or some of it has been told to stay.
    pub stands_fast: bool,
    pub is_garrison: bool,
}

impl<'a> UnitGroup<'a> {
    /// `None` for a unit that keeps to itself: a store, or one that is carried, engaged, to be shipped or cannot move.
    pub fn of(situation: &Situation<'a>, unit: &Unit, hex: Hex) -> Option<Self> {
        let view = situation.view;
        let own = || view.stack(hex, Layer::Surface).filter(|it| it.side == unit.side && it.domain() == Domain::Land);
        let is_free = |it: &&Unit| {
            it.embarked.is_none()
                && speed(it) > 0
                && !it.kind.is(Class::Store)
                && view.battle_of(it.id).is_none()
                && view.mission_of(it).is_none()
        };
        let mut units: Vec<&Unit> = own().filter(is_free).filter(|it| view.mission_of(it).is_none()).collect();
        units.sort_by_key(|it| (!TacticalRole::of(it).is_line(), Reverse(command::men(view, it))));
        let usual = speed(units.first()?);

        let is_post = (situation.is_objective(hex) && view.owner(hex) == Some(unit.side))
            || own().any(|it| it.kind.is(Class::Store) && speed(it) == 0);
        let line = units.iter().filter(|it| is_post && TacticalRole::of(it).is_line());
        let keeper = line.min_by_key(|it| (speed(it), command::men(view, it))).map(|it| it.id);
        let part = |it: &Unit| (Some(it.id) == keeper, it.moved, speed(it) < usual);
        units.retain(|it| part(it) == part(unit) && situation.may_order(it));
        let is_garrison = Some(unit.id) == keeper;
        let stands_fast = is_garrison || units.iter().any(|it| it.skipped);
        units.iter().any(|it| it.id == unit.id).then_some(Self { hex, units, stands_fast, is_garrison })
    }

    pub fn leader(&self) -> &'a Unit {
        self.units[0]
    }

    pub fn can_march(&self) -> bool {
        !self.stands_fast && !self.leader().moved
    }
}

/// Names `units` as shortly as can be: by its formation wherever they are all of it that is `able`.
pub fn shortest_member_list(view: &View, units: &[UnitId], able: &dyn Fn(&Unit) -> bool) -> Vec<UnitOrFormation> {
    let formation = |id: &UnitId| view.unit(*id).and_then(|unit| unit.formation);
    let head = view.common_formation(units.iter().map(formation));
    let is_whole = |id: &FormationId| view.units_under(*id).all(|it| units.contains(&it.id) || !able(it));
    if let Some(id) = head.filter(|_| units.len() > 1).filter(is_whole) {
        return vec![UnitOrFormation::Formation(id)];
    }
    let branch = |id: &UnitId| {
        view.formation_and_parents(formation(id)).map(|it| it.id).take_while(|&it| Some(it) != head).last()
    };
    let mut sorted = units.to_vec();
    sorted.sort_by_cached_key(branch);
    let name = |part: &[UnitId]| match branch(&part[0]) {
        Some(_) => shortest_member_list(view, part, able),
        None => part.iter().copied().map(UnitOrFormation::Unit).collect(),
    };
    sorted.chunk_by(|a, b| branch(a) == branch(b)).flat_map(name).collect()
}

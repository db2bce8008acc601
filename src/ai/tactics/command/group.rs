//! Units that act as one: those on the same hex with the same speed and the same orders from the scenario. A garrison
//! is a group of its own. Where units do not stack, every group is a single unit.

use std::cmp::Reverse;

use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::ai::analysis::supply::troops_on;
use crate::content::schema::Class;
use crate::game::rules::command::{self, UnitOrFormation};
use crate::game::{Unit, UnitId, View};
use crate::grid::Hex;
use crate::sort::StableSort;

pub struct UnitGroup<'a> {
    pub hex: Hex,
    /// Units of the line come first, the largest first.
    pub units: Vec<&'a Unit>,
    /// The group is a garrison, or one of its units has been skipped.
    pub stands_fast: bool,
    pub is_garrison: bool,
}

impl<'a> UnitGroup<'a> {
    /// The group that `unit` is in. `None` for a store, and for a unit that is carried, in a battle, on a naval mission
    /// or unable to move.
    pub fn of(overview: &BattleOverview<'a>, unit: &Unit, hex: Hex) -> Option<Self> {
        let view = overview.view;
        let is_free = |it: &&Unit| {
            it.embarked.is_none()
                && speed(it) > 0
                && !it.kind.is(Class::Store)
                && view.battle_of(it.id).is_none()
                && view.mission_of(it).is_none()
        };
        let mut units: Vec<&Unit> = troops_on(view, unit.side, hex).filter(is_free).collect();
        units.stable_sort_by_key(|it| (!TacticalRole::of(it).is_line(), Reverse(command::men(view, it))));
        let leader_speed = speed(units.first()?);

        // An objective or a fixed store keeps its slowest and smallest unit of the line as a garrison.
        let is_own_objective = overview.is_objective(hex) && view.owner(hex) == Some(unit.side);
        let has_fixed_store = troops_on(view, unit.side, hex).any(|it| it.kind.is(Class::Store) && speed(it) == 0);
        let mut garrison = None;
        if is_own_objective || has_fixed_store {
            let line =
                units.iter().filter(|it| TacticalRole::of(it).is_line() && view.computer_orders(it.id).is_none());
            garrison = line.min_by_key(|it| (speed(it), command::men(view, it))).map(|it| it.id);
        }

        let group_key = |it: &Unit| {
            let goals = (view.computer_orders(it.id), overview.intentions.stack_goals.get(&it.id));
            (Some(it.id) == garrison, it.moved, speed(it) < leader_speed, goals)
        };
        units.retain(|it| group_key(it) == group_key(unit) && overview.may_order(it));
        if units.iter().all(|it| it.id != unit.id) {
            return None;
        }
        let is_garrison = Some(unit.id) == garrison;
        let stands_fast = is_garrison || units.iter().any(|it| it.skipped);
        Some(Self { hex, units, stands_fast, is_garrison })
    }

    pub fn leader(&self) -> &'a Unit {
        self.units[0]
    }

    pub fn can_march(&self) -> bool {
        !self.stands_fast && !self.leader().moved
    }
}

/// Lists `units` for an order. A formation is named in place of its units if they are all of it that is `able` to
/// obey the order.
pub fn shortest_member_list(view: &View, units: &[UnitId], able: &dyn Fn(&Unit) -> bool) -> Vec<UnitOrFormation> {
    let formation_of = |id: &UnitId| view.unit(*id).and_then(|unit| unit.formation);
    let common = view.common_formation(units.iter().map(formation_of));
    if let Some(id) = common
        && units.len() > 1
        && view.units_under(id).all(|unit| units.contains(&unit.id) || !able(unit))
    {
        return vec![UnitOrFormation::Formation(id)];
    }

    // The formation directly under the common one that a unit belongs to.
    let branch_of = |id: &UnitId| {
        let parents = view.formation_and_parents(formation_of(id)).map(|formation| formation.id);
        parents.take_while(|&parent| Some(parent) != common).last()
    };
    let mut sorted = units.to_vec();
    sorted.stable_sort_by_key(branch_of);
    let mut members = Vec::new();
    for branch in sorted.chunk_by(|a, b| branch_of(a) == branch_of(b)) {
        if branch_of(&branch[0]).is_some() {
            members.extend(shortest_member_list(view, branch, able));
        } else {
            members.extend(branch.iter().copied().map(UnitOrFormation::Unit));
        }
    }
    members
}

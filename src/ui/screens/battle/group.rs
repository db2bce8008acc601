//! Taking several units in hand as one: a stack, a part of one, or a formation.

use super::intent::{CursorPreview, Intent};
use super::{BattleRequest, BattleScreen, has_work, unit_orders};
use crate::content::schema::{Class, Domain, Layer};
use crate::game::rules::command::{self, CommandOrder, Lineup, MarchColumn};
use crate::game::{Order, Phase, Side, StandingOrder, Unit, UnitId, View};
use crate::grid::Hex;
use crate::ui::kit::action::Action;
use crate::ui::kit::theme::Tint;
use crate::ui::text::command::{self as screens, unit_members};

/// What Enter would do with the units in hand.
pub enum GroupIntent {
    /// The march, and whether it gets there in this half-turn.
    March {
        order: Order,
        goal: Hex,
        arrives: bool,
    },
    Assault(Box<Lineup>),
    /// They are in a battle, which is all that there is to look at.
    Battle,
    Split,
}

/// Whether it belongs to the counter on its hex. A store is moved only on purpose.
pub(super) fn is_troops(view: &View, unit: &Unit) -> bool {
    command::is_strategic(view)
        && unit.side == view.side()
        && unit.domain() == Domain::Land
        && !unit.kind.is(Class::Store)
}

/// The viewer's troops on a hex, which share its counter.
fn troops_at(view: &View, hex: Hex) -> impl Iterator<Item = &Unit> {
    view.stack(hex, Layer::Surface).filter(|unit| is_troops(view, unit))
}

/// Whether land units of a side's enemy stand on a hex.
pub(super) fn is_held_against(view: &View, side: Side, hex: Hex) -> bool {
    view.enemy_troops_at(hex, side).is_some()
}

/// Whether it could go into an assault or an open battle beside it.
pub(super) fn can_assault(view: &View, unit: &Unit) -> bool {
    let held = |hex| is_held_against(view, unit.side, hex);
    let beside = unit.hex().filter(|_| command::is_strategic(view) && !unit.fired && unit.standing_order.is_none());
    let open = |hex| held(hex) && !command::is_gun(unit) && command::check_attacker(view, unit, hex).is_ok();
    beside.into_iter().flat_map(Hex::neighbours).any(open)
}

/// Whether a unit with work to do stands for its counter, so that a stack is called on once.
pub(super) fn represents_stack(view: &View, unit: &Unit) -> bool {
    let stack = unit.hex().filter(|_| is_troops(view, unit)).into_iter().flat_map(|hex| troops_at(view, hex));
    stack.take_while(|other| other.id != unit.id).all(|other| !has_work(view, other))
}

impl BattleScreen {
    /// The units in hand: the selected one, with any that go with it.
    pub(super) fn in_hand(&self) -> Vec<&Unit> {
        let grouped = self.selected.is_some_and(|id| self.staff.group.contains(&id));
        let group = self.staff.group.iter().filter_map(|&id| self.view.unit(id)).filter(|unit| unit.hex().is_some());
        if grouped { group.collect() } else { self.selected_unit().into_iter().collect() }
    }

    pub(super) fn ids_in_hand(&self) -> Vec<UnitId> {
        self.in_hand().iter().map(|unit| unit.id).collect()
    }

    /// Whether selecting the unit would take others with it.
    pub(super) fn heads_stack(&self, id: UnitId) -> bool {
        let hex = self.view.unit(id).filter(|unit| is_troops(&self.view, unit)).and_then(Unit::hex);
        hex.is_some_and(|hex| troops_at(&self.view, hex).count() > 1)
    }

    /// Takes the selected unit's counter with it: those on its hex with something to do, or else all of them.
    pub(super) fn take_counter(&mut self) {
        let view = &self.view;
        let hex = self
            .selected_unit()
            .filter(|unit| is_troops(view, unit) && view.phase == Phase::Battle)
            .and_then(Unit::hex);
        let stack = || hex.into_iter().flat_map(|hex| troops_at(view, hex));
        let busy = || stack().filter(|unit| has_work(view, unit));
        // A stack that has marched and can still assault keeps its guns and staff with it.
        let all = busy().next().is_none();
        let arrived = busy().all(|unit| unit.moved);
        let came_along = |unit: &Unit| arrived && unit.moved && view.battle_of(unit.id).is_none();
        self.staff.group =
            stack().filter(|unit| all || came_along(unit) || has_work(view, unit)).map(|unit| unit.id).collect();
        self.selected = self.staff.group.first().copied().or(self.selected);
    }

    pub(super) fn take(&mut self, units: Vec<UnitId>) {
        self.select(units.first().copied());
        if self.placing.is_none() && self.selected.is_some() {
            (self.selected, self.staff.group) = (units.first().copied(), units);
        }
    }

    /// Takes the smallest formation that holds more than what is in hand, or else just the selected unit again.
    pub(super) fn take_formation(&mut self) {
        let view = &self.view;
        let held = self.in_hand();
        let fielded =
            |id| view.units_under(id).filter(|unit| unit.hex().is_some()).map(|unit| unit.id).collect::<Vec<_>>();
        let above = view.formation_and_parents(view.common_formation(held.iter().map(|unit| unit.formation)));
        let larger = above
            .map(|formation| (formation.name.clone(), fielded(formation.id)))
            .find(|(_, units)| units.len() > held.len());
        match larger {
            Some((name, units)) => {
                let key = Action::Formation.key();
                self.inform(format!("{name}: Enter marches it to the cursor, and {key} takes the next formation up."));
                self.staff.group = units;
            }
            None if held.len() > 1 => self.staff.group.clear(),
            None => self.warn("it is in no formation with other units on the map"),
        }
    }

    fn march(&self, goal: Hex) -> Order {
        let able = |unit: &&Unit| MarchColumn::of(&self.view, &unit_members([unit.id])).is_ok();
        let mut units: Vec<&Unit> = self.in_hand().into_iter().filter(able).collect();
        if units.is_empty() {
            units = self.in_hand();
        }
        CommandOrder::March { members: unit_members(units.iter().map(|unit| unit.id)), goal }.into()
    }

    /// Gives the order of a key to each unit in hand that can take it. `None` if there is only one, or it is no order.
    pub(super) fn direct_group(&mut self, action: Action) -> Option<Option<BattleRequest>> {
        let view = &self.view;
        let cursor = self.map_view.cursor;
        let units = self.in_hand();
        match action {
            _ if units.len() < 2 => return None,
            Action::Disband | Action::Upgrade => {
                self.warn(format!("that is for one unit at a time: {} picks one", Action::Split.key()));
                return Some(None);
            }
            Action::GoTo => return Some(Some(BattleRequest::Give(self.march(cursor)))),
            _ => {}
        }
        let each: Vec<(Order, &str)> =
            units.iter().filter_map(|unit| unit_orders::order_for(view, action, unit, cursor)).collect();
        // A key can mean opposite things to two units, such as sleep and wake, and the first to take it decides.
        let (first, meaning) = each.iter().find(|(order, _)| view.check(order).is_ok()).or(each.first())?.clone();
        self.staff.queue = each
            .into_iter()
            .filter(|(order, its)| *its == meaning && *order != first)
            .map(|(order, _)| order)
            .collect();
        Some(Some(BattleRequest::Give(first)))
    }
}

impl CursorPreview {
    /// What several units in hand could do. False if there are not several.
    pub(super) fn command_group(&mut self, battle: &BattleScreen) -> bool {
        let view = &battle.view;
        let cursor = battle.map_view.cursor;
        let units = battle.in_hand();
        if units.len() < 2 {
            return false;
        }
        let own: Vec<Hex> = units.iter().filter_map(|unit| unit.hex()).collect();
        let enemy = view.enemy_at(cursor, Layer::Surface, view.side()).is_some();
        let Order::Command(CommandOrder::March { members, .. }) = battle.march(cursor) else { return false };
        let mut goal = cursor;
        let mut arrives = false;
        if let Ok(column) = MarchColumn::of(view, &members) {
            let from = column.hexes().min_by_key(|hex| hex.distance(cursor)).unwrap_or(cursor);
            let leg = column.leg(view, from);
            let together = column.hexes().count() == 1;
            self.tints.extend(leg.destinations.iter().filter(|_| together).map(|&hex| (hex, Tint::Reach)));
            let beside = column
                .next_stop(view, &leg, from, cursor)
                .filter(|halt| enemy && together && halt.distance(cursor) == 1);
            goal = beside.unwrap_or(cursor);
            arrives = together && leg.destinations.contains(&goal);
            let standing = units.iter().find_map(|unit| {
                if let Some(StandingOrder::GoTo(goal)) = unit.standing_order { Some(goal) } else { None }
            });
            let path = match leg.route(view, goal) {
                Some(route) => Some(route.path),
                None if own.contains(&cursor) => standing.and_then(|goal| column.itinerary(view, from, goal)),
                None => column.itinerary(view, from, goal),
            };
            self.tints.extend(path.into_iter().flatten().map(|hex| (hex, Tint::Path)));
        }
        self.tints.extend(own.iter().map(|&hex| (hex, Tint::Source)));

        let order = battle.march(goal);
        let friend = view.units_at(cursor).find(|unit| unit.side == view.side());
        let in_battle = units.iter().any(|unit| view.battle_of(unit.id).is_some());
        self.intent = match (view.check(&order), friend) {
            (Err(_), _) if in_battle && (enemy || own.contains(&cursor)) => Intent::Command(GroupIntent::Battle),
            _ if own.iter().all(|&hex| hex == cursor) => Intent::Command(GroupIntent::Split),
            (_, Some(friend)) if !arrives && !own.contains(&cursor) => Intent::Select(friend.id),
            (Ok(()), _) => Intent::Command(GroupIntent::March { order, goal, arrives }),
            (Err(refusal), _) => Intent::Refused(refusal),
        };
        self.offer_assault(battle);
        true
    }

    /// Lights the hexes that those in hand could assault, and aims at one that is under the cursor.
    pub(super) fn offer_assault(&mut self, battle: &BattleScreen) {
        let view = &battle.view;
        let units = battle.in_hand();
        if !command::is_strategic(view) && units.len() < 2 {
            return;
        }
        let mut beside: Vec<Hex> = units.iter().filter_map(|unit| unit.hex()).flat_map(Hex::neighbours).collect();
        beside.sort_unstable();
        beside.dedup();
        for (hex, enemy) in beside.into_iter().filter_map(|hex| Some((hex, view.enemy_troops_at(hex, view.side())?))) {
            let fought_for = battle.battle_about(hex).unwrap_or(hex);
            let able = screens::available_units(view, fought_for).into_iter().filter(|unit| units.contains(unit));
            let Ok(lineup) = Lineup::ordered(view, &unit_members(able.map(|unit| unit.id)), fought_for) else {
                continue;
            };
            self.tints.insert(hex, Tint::Target);
            self.targets.push(enemy.id);
            if hex == battle.map_view.cursor {
                self.intent = Intent::Command(GroupIntent::Assault(Box::new(lineup)));
            }
        }
    }
}

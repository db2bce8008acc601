//! The desk's part in the command system: its keys, its screens, and the trial battles behind an estimate.

use std::collections::VecDeque;

use crate::content::schema::{Domain, Layer};
use crate::game::rules::command::{
    self, AssaultEstimate, AssaultTrials, CommandEvent, CommandOrder, Lineup, UnitOrFormation,
};
use crate::game::{Event, Order, Turn, Unit, UnitId};
use crate::grid::Hex;
use crate::ui::Input;
use crate::ui::kit::action::Action;
use crate::ui::kit::page::{Page, Row};
use crate::ui::screens::battle::group::{GroupIntent, is_held_against};
use crate::ui::screens::battle::intent::Intent;
use crate::ui::screens::battle::popup::BattlePopup;
use crate::ui::screens::battle::{BattleRequest, BattleScreen};
use crate::ui::text::command::{
    self as screens, AssaultReportScreen, AssaultScreen, CommandDeed, CommandPopup, OrderOfBattleScreen,
    ReorganiseScreen, TRIALS, UnitPickerScreen, stack,
};
use crate::ui::text::{panel, words};

/// The trials that are fought between one look at the keyboard and the next.
const BATCH: u32 = 10;

#[derive(Default)]
pub struct CommandUiState {
    /// The units that are in hand together, while one of them is selected.
    pub group: Vec<UnitId>,
    /// Orders for the rest of the group, to follow the one just given.
    pub queue: VecDeque<Order>,
    trials: Option<((Turn, Lineup), AssaultTrials)>,
    /// The hex of a battle that has been fought since the player last had the move.
    fought: Option<Hex>,
}

impl BattleScreen {
    fn show(&mut self, sheet: CommandPopup) {
        self.popup = Some(BattlePopup::Command(Box::new(sheet)));
    }

    /// The open battle for the hex, or that the troops on it are assaulting from.
    pub(crate) fn battle_about(&self, hex: Hex) -> Option<Hex> {
        let from_it = || self.view.battles().find(|battle| battle.attackers().any(|one| one.hex == hex));
        self.view.battle_at(hex).or_else(from_it).map(|battle| battle.hex)
    }

    pub(crate) fn staff_action(&mut self, action: Action) -> Option<BattleRequest> {
        let cursor = self.map_view.cursor;
        if let (None, Intent::Select(id), Action::Formation | Action::Aid) = (self.selected, &self.focus.intent, action)
        {
            self.select(Some(*id));
        }
        match action {
            _ if !command::is_on(&self.view) => {
                self.inform("This battle is played without command: units fight one by one.")
            }
            Action::OrderOfBattle => {
                let pointed = self.view.units_at(cursor).find(|unit| unit.side == self.view.side());
                self.show(CommandPopup::Orbat(OrderOfBattleScreen::on(&self.view, self.selected_unit().or(pointed))));
            }
            Action::Battles => match AssaultReportScreen::near(&self.view, cursor) {
                Some(report) => self.show(CommandPopup::Report(report)),
                None => self.inform(format!("There has been no battle yet: {} opens one.", Action::Assault.key())),
            },
            _ if !self.is_my_move() => {}
            Action::Assault => self.plan_assault(),
            Action::Split => {
                let own = |hex: &Hex| self.view.units_at(*hex).filter(|unit| unit.side == self.view.side()).count() > 1;
                match [Some(cursor), self.selected_unit().and_then(Unit::hex)].into_iter().flatten().find(own) {
                    Some(hex) => self.show(CommandPopup::Pick(UnitPickerScreen::split(&self.view, hex))),
                    None => self.warn("put the cursor on a stack of yours to split it"),
                }
            }
            _ if self.selected.is_none() => self.ask_for_unit(),
            Action::Formation => self.take_formation(),
            _ => {
                let units = self.ids_in_hand();
                let view = &self.view;
                let aid = !units.iter().any(|&unit| view.gives_aid(unit));
                let members = screens::unit_members(units.into_iter().filter(|&unit| view.gives_aid(unit) != aid));
                return Some(BattleRequest::Give(CommandOrder::Aid { members, aid }.into()));
            }
        }
        None
    }

    /// Opens the plan for the hex under the cursor, or else for one beside the units in hand.
    fn plan_assault(&mut self) {
        let view = &self.view;
        let target = |hex| self.battle_about(hex).or(is_held_against(view, view.side(), hex).then_some(hex));
        let around =
            self.in_hand().into_iter().filter_map(Unit::hex).chain([self.map_view.cursor]).flat_map(Hex::neighbours);
        let beside = || around.filter_map(target).find(|&hex| !screens::available_units(view, hex).is_empty());
        let Some(hex) = target(self.map_view.cursor).or_else(beside) else {
            return self.warn("put the cursor on an enemy that your troops are next to");
        };
        // A single battalion seldom assaults alone, so then all who can are offered.
        let first = Some(self.ids_in_hand()).filter(|units| units.len() > 1 || command::is_strategic(view));
        if !screens::available_units(view, hex).is_empty() {
            let plan = AssaultScreen::new(view, hex, &first.unwrap_or_default());
            self.map_view.cursor = hex;
            return self.show(CommandPopup::Assault(plan));
        }
        let own = self.selected_unit().and_then(|unit| command::check_attacker(view, unit, hex).err());
        let why = own.map_or("nobody is next to it and free".into(), |refusal| refusal.to_string());
        self.warn(format!("no assault on {}: {why}", words::place(view, hex)));
    }

    pub(crate) fn pursue(&mut self, aim: GroupIntent) -> Option<BattleRequest> {
        match aim {
            GroupIntent::March { order, .. } => Some(BattleRequest::Give(order)),
            GroupIntent::Assault(_) => self.staff_action(Action::Assault),
            GroupIntent::Battle => self.staff_action(Action::Battles),
            GroupIntent::Split => self.staff_action(Action::Split),
        }
    }

    pub(crate) fn answer_sheet(&mut self, sheet: CommandPopup, input: &Input) -> Option<BattleRequest> {
        let reply = sheet.answer(input, &self.view);
        reply.sheet.into_iter().for_each(|sheet| self.show(sheet));
        match reply.deed? {
            CommandDeed::Give(order) => return Some(BattleRequest::Give(order)),
            CommandDeed::Undo => return Some(BattleRequest::Undo),
            CommandDeed::Select(units) => self.take(units),
        }
        None
    }

    /// Moves on from an accepted order. False if the usual way serves.
    pub(crate) fn staff_accepted(&mut self, order: &Order) -> bool {
        let view = &self.view;
        match order {
            Order::Buy { .. } => {
                let recruit = view.units().filter(|unit| view.is_recruit(unit.id)).last();
                if let Some(unit) = recruit.filter(|unit| unit.formation.is_some()) {
                    self.show(CommandPopup::Proposal(
                        ReorganiseScreen::assign(view, view, vec![UnitOrFormation::Unit(unit.id)]),
                        None,
                    ));
                }
                false
            }
            Order::Command(CommandOrder::March { goal, .. }) => {
                self.map_view.cursor = self.selected_unit().and_then(Unit::hex).unwrap_or(*goal);
                true
            }
            Order::Command(_) => true,
            Order::Skip { .. } | Order::Sleep { .. } => self.staff.queue.iter().any(|next| view.check(next).is_ok()),
            _ => self.in_hand().len() > 1 && self.in_hand().iter().any(|unit| Some(unit.id) == order.unit()),
        }
    }

    /// The next of the group's orders that can still be given.
    pub(crate) fn next_queued(&mut self) -> Option<Order> {
        std::iter::from_fn(|| self.staff.queue.pop_front()).find(|order| self.view.check(order).is_ok())
    }

    /// Whether the event is an hour of battle, which is worth watching whoever has the move.
    pub(crate) fn note_battle(&mut self, event: &Event) -> bool {
        let Event::Command(CommandEvent::HourFought { hex, .. }) = *event else { return false };
        self.staff.fought.get_or_insert(hex);
        true
    }

    /// Opens the turn with the battles that have been fought since the last.
    pub(crate) fn report_battles(&mut self) {
        let report = self.staff.fought.take().and_then(|hex| AssaultReportScreen::near(&self.view, hex));
        if let Some(report) = report.filter(|_| !self.view.is_over()) {
            self.cover(BattlePopup::Command(Box::new(CommandPopup::Report(report))));
        }
    }

    /// Sets trials going for whatever battle is on show, unless they are going already.
    pub(crate) fn start_trials(&mut self) {
        let lineup = match (&self.popup, &self.focus.intent) {
            (Some(BattlePopup::Command(sheet)), _) => sheet.lineup(&self.view),
            (_, Intent::Command(GroupIntent::Assault(lineup))) => Some(Lineup::clone(lineup)),
            _ => None,
        };
        let wanted = lineup.filter(|_| self.pending.is_empty()).map(|lineup| (self.view.turn, lineup));
        if self.staff.trials.as_ref().map(|(subject, _)| subject) != wanted.as_ref() {
            self.staff.trials = wanted.map(|subject| (subject.clone(), subject.1.trials(&self.view)));
        }
    }

    pub(crate) fn estimate(&self) -> Option<AssaultEstimate> {
        self.staff.trials.as_ref().map(|(_, trials)| trials.estimate())
    }

    pub(crate) fn is_estimating(&self) -> bool {
        self.pending.is_empty() && self.estimate().is_some_and(|estimate| estimate.trials < TRIALS)
    }

    pub(crate) fn fight_trials(&mut self) {
        if let Some((_, trials)) = &mut self.staff.trials {
            trials.run(BATCH);
        }
    }

    pub(crate) fn aim_prompt(&self, aim: &GroupIntent) -> Row {
        let at = |hex| words::place(&self.view, hex);
        let speed = |unit: &&Unit| unit.transport.as_ref().unwrap_or(unit.stats()).movement;
        let units = self.in_hand();
        let laggard = units
            .iter()
            .copied()
            .min_by_key(speed)
            .filter(|slowest| 2 * units.iter().filter(|unit| speed(unit) > speed(slowest)).count() > units.len());
        let pace =
            laggard.map_or("over as many turns as it takes".into(), |unit| format!("at the pace of {}", unit.title()));
        let (before, what) = match *aim {
            GroupIntent::March { goal, arrives: true, .. } => ("", format!("march to {}", at(goal))),
            GroupIntent::March { goal, .. } => ("", format!("march on {}, {pace}", at(goal))),
            GroupIntent::Assault(ref lineup) if self.view.battle_at(lineup.hex).is_some() => {
                ("", format!("reserves for {}", at(lineup.hex)))
            }
            GroupIntent::Assault(ref lineup) => ("", format!("plan an assault on {}", at(lineup.hex))),
            GroupIntent::Battle => ("They are in battle. ", "see how it stands, or withdraw".into()),
            GroupIntent::Split => ("Point at where to march, or at an enemy. ", "split the stack".into()),
        };
        Row::new().text(before).enter_hint(what)
    }

    /// The side panel for several units in hand, or for an assault. False if it is neither.
    pub(crate) fn write_group_panel(&self, page: &mut Page, height: usize) -> bool {
        let view = &self.view;
        let cursor = self.map_view.cursor;
        let units = self.in_hand();
        let assault =
            if let Intent::Command(GroupIntent::Assault(lineup)) = &self.focus.intent { Some(lineup) } else { None };
        if (units.len() < 2 && assault.is_none()) || self.show_supply {
            return false;
        }
        let at_home = units.iter().any(|unit| unit.hex() == Some(cursor));
        let crowded = !at_home && view.units_at(cursor).next().is_some();
        stack::write(
            page,
            view,
            &units,
            if crowded { height.saturating_sub(21) } else { height.saturating_sub(11).min(24) },
        );
        self.selected
            .into_iter()
            .filter(|_| !crowded)
            .for_each(|unit| self.focus.supply.write_summary(page, view, unit));
        match assault {
            Some(lineup) => {
                panel::write_terrain(page, view, cursor);
                stack::write(
                    page,
                    view,
                    &view.stack(cursor, Layer::Surface).collect::<Vec<_>>(),
                    height.saturating_sub(18),
                );
                screens::write_brief(page, view, lineup, self.estimate());
            }
            None if at_home => {
                panel::write_terrain(page, view, cursor);
                let others = view.units_at(cursor).filter(|unit| !units.contains(unit)).count();
                if others > 0 {
                    page.note(format!("{} more here, not in hand", others));
                }
                stack::write_battle(page, view, cursor);
            }
            None => panel::write_hex(page, view, cursor, None),
        }
        panel::write_recent_log(page, &self.log, height);
        true
    }

    /// Puts this system's keys among the hints.
    pub(crate) fn add_staff_hints(&self, hints: &mut Vec<(Action, &'static str)>) {
        let view = &self.view;
        if !command::is_on(view) || !self.is_my_move() {
            return;
        }
        let on_land = |id| view.unit(id).is_some_and(|unit: &Unit| unit.domain() == Domain::Land);
        let could_assault = matches!(&self.focus.intent, Intent::Attack { forecast, route: None, .. }
            if on_land(forecast.attack.likeliest().attacker.id) && on_land(forecast.attack.likeliest().defender.id));
        let own = [
            could_assault.then_some((Action::Assault, "assault")),
            view.battles().next().map(|_| (Action::Battles, "battles")),
            (self.in_hand().len() > 1 && command::is_strategic(view)).then_some((Action::Split, "split")),
            self.selected.is_none().then_some((Action::OrderOfBattle, "army")),
        ];
        hints.splice(1..1, own.into_iter().flatten());
        hints.extend(self.selected_unit().and_then(|unit| unit.formation).map(|_| (Action::Formation, "formation")));
    }
}
